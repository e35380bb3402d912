"""Under fog a side knows the table as it last saw it: its doors, holes, things and bodies.

Only what differs from a side's memory is looked for, so a table on which little changes costs little.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import dist

from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import BASE, ahead, bearing, between, samples
from skirmish.geometry.sight import HALF_WIDTH, Sight
from skirmish.rules.mission.file import ALWAYS, Effects, Objective, Variation
from skirmish.rules.mission.state import (
    AWAY,
    DOWN,
    UNKNOWN,
    Drawn,
    Figure,
    Memory,
    MissionTable,
    Status,
    Thing,
    active,
    record,
    stage_turn,
    thing_named,
)
from skirmish.rules.mission.varying import DOORS, EXIT, PLACE, as_briefed, found_out
from skirmish.rules.mission.vigil import lurk_of

GLANCES = 2.0
"""Someone on the move looks round once in this many inches."""


_STAND_OFF = 0.1
"""A door or a thing may be part of a wall, so a look stops this far short of it."""


def _recent_looks(board: Board) -> Callable[[Point, Point, int], bool]:
    return lru_cache(8_000)(partial(_makes_out, board.sight))


def _makes_out(sight: Sight, eye: Point, at: Point, shut: int) -> bool:
    """Whether there is a clear line to a point from the middle of a base, or from either edge."""
    apart = dist(eye, at)
    if apart <= BASE:
        return True
    short = between(at, eye, _STAND_OFF / apart)
    edges = (ahead(eye, bearing(eye, at) + turn, HALF_WIDTH) for turn in (90, -90))
    return sight.sees(eye, short, shut) and any(sight.clear(start, short, shut) for start in (eye, *edges))


class Look:
    """What can be seen from some places, on the board as it really is."""

    def __init__(self, table: MissionTable, eyes: Sequence[Point]) -> None:
        self._board, self._shut, self._eyes = table.setting.board_in(table.ledger), table.ledger.doors.shut, eyes

    def base(self, at: Point) -> bool:
        return any(self._board.sight.sees(eye, at, self._shut) for eye in self._eyes)

    def point(self, at: Point) -> bool:
        makes_out = self._board.cache(_recent_looks)
        return any(makes_out(eye, at, self._shut) for eye in self._eyes)

    def thing(self, thing: Thing) -> bool:
        if thing.kind == "vehicle":
            return self.base(thing.at)
        # A camera that hangs on a wall does not show from behind it.
        return self.point(ahead(thing.at, thing.facing, 2 * _STAND_OFF) if thing.kind == "camera" else thing.at)

    def door(self, number: int) -> bool:
        first, last = self._board.plan.doors[number].ends
        points = samples((between(first, last, 0.05), between(first, last, 0.95)), 1.0)
        return any(map(self.point, points))


def eyes_of(table: MissionTable, side: str) -> list[Point]:
    """Set-up is done in secret."""
    return [figure.at for figure in onlookers(table, side)] if stage_turn(table) else []


def onlookers(table: MissionTable, side: str) -> list[Figure]:
    """Those through whom a side sees. Someone who peeks through a door is there twice, once on its far side."""
    figures = active(table, side)
    if not table.setting.vigilance:
        return figures
    peepholes = ((figure, lurk_of(table, figure).peephole) for figure in figures)
    return [*figures, *(figure._replace(at=at) for figure, at in peepholes if at)]


def remember(table: MissionTable, side: str, mover: Id = "", path: Path = ()) -> None:
    """Keep what a side can see now, and what `mover` saw along `path` if he is one of them."""
    eyes = eyes_of(table, side)
    if path and table[mover].side == side:
        eyes += samples(path, GLANCES)
    memory = recalled(table, side, Look(table, eyes))
    _keep(table, memory)


def remember_door(table: MissionTable, side: str, door: int) -> None:
    """A side knows what it has done to a door, even from afar."""
    memory = recalled(table, side, Look(table, eyes_of(table, side)))
    _keep(table, memory._replace(doors=memory.doors.with_state(door, table.ledger.doors.state(door))))


def _keep(table: MissionTable, memory: Memory) -> None:
    if memory not in table.ledger.memories:
        others = (each for each in table.ledger.memories if each.side != memory.side)
        record(table, memories=tuple(sorted((*others, memory), key=lambda each: each.side)))


def recalled(table: MissionTable, side: str, look: Look) -> Memory:
    """A side's memory, put right wherever it is looking."""
    memory = next((each for each in table.ledger.memories if each.side == side), None) or _briefed(table, side)
    if memory.drawn:
        memory = found_out(table, memory, partial(_shows, table, side, look))
    things = tuple(_things(table, memory, look))
    effects = list(_known_effects(table, side, things))
    if any(each.disable for each in effects):
        really = {thing.id: thing for thing in table.ledger.things}
        things = tuple(really[thing.id] if thing.kind == "camera" else thing for thing in things)
    doors, jammed = _doors(table, memory, look, effects)
    holes = tuple(at for at in table.setting.holes(table.ledger) if at in memory.holes or look.base(at))
    memory = memory._replace(doors=doors, jammed=jammed, holes=holes, things=things)
    memory = memory._replace(
        bodies=tuple(_bodies(table, memory, look)), fallen=tuple(sorted(_fallen(table, memory, look)))
    )
    return memory._replace(met=_met(table, memory, look))


def keep_ruled_out(table: MissionTable, side: str, drawn: Drawn) -> None:
    """A system may leave the memory out of a view. What the side had learnt of the set-up must outlast that."""
    if not table.ledger.memories:
        _keep(table, _briefed(table, side)._replace(drawn=drawn))


def _briefed(table: MissionTable, side: str) -> Memory:
    """A side that has no memory yet knows the table as it stands, except for the defenders' secrets."""
    ledger, defends = table.ledger, side == table.setting.sides[1]
    things = tuple(thing for thing in ledger.things if defends or thing.kind != "camera")
    memory = Memory(
        side, ledger.doors, table.setting.jammed(ledger), table.setting.holes(ledger), things, (), ledger.met
    )
    if not (table.setting.variations and ledger.drawn):
        return memory
    return memory._replace(drawn=ledger.drawn) if defends else as_briefed(table, memory)


def _shows(table: MissionTable, side: str, look: Look, variation: Variation, number: int) -> bool:
    """Whether it can be seen if one of a variation's candidates was drawn. An empty post proves nothing."""
    board = table.setting.board
    if variation.kind == PLACE:
        item = thing_named(table, variation.target, "item")
        return look.point(variation.places[number]) or _is_plain(table, side, item, look)
    which = variation.among[number]
    if variation.kind == DOORS:
        return look.door(board.door_index[which])
    if variation.kind == EXIT:
        middle = board.zone_shapes[which].representative_point()
        return look.point((middle.x, middle.y)) or any(which in board.zones_at(at) for at in eyes_of(table, side))
    return which in table.pieces and is_seen(table[which], look)


def _known_effects(table: MissionTable, side: str, things: tuple[Thing, ...]) -> Iterator[Effects]:
    """What a side need not see to know of: the work of a terminal that it knows was used, and what it was told."""
    setting = table.setting
    yield from (setting.terminals[thing.id] for thing in things if thing.done and thing.id in setting.terminals)
    for number in table.ledger.sprung:
        trigger = setting.triggers[number]
        # One that went by chance may have done nothing.
        if trigger.do.say and trigger.when.chance == ALWAYS and is_told(table, side, number):
            yield trigger.do


def is_told(table: MissionTable, side: str, trigger: int) -> bool:
    """A trigger's message is for the side that sets it off. All hear one that waits for a time or the Alarm."""
    when, setting = table.setting.triggers[trigger].when, table.setting
    if when.event == "objective":
        return any((goal.id, goal.side) == (when.target, side) for goal in setting.objectives)
    if when.event == "fall" and when.target in table.pieces and table[when.target].side == side:
        return True
    return when.event in ("start", "turn", "alarm") or side == setting.sides[0]


def _doors(table: MissionTable, memory: Memory, look: Look, effects: list[Effects]) -> tuple[Doors, int]:
    """The doors, and the mask of those whose locks are ruined."""
    doors, really, jammed = memory.doors, table.ledger.doors, memory.jammed
    spoilt = table.setting.jammed(table.ledger) ^ jammed
    stale = (doors.shut ^ really.shut) | (doors.locked ^ really.locked) | spoilt
    for number in range(stale.bit_length()):
        if not stale >> number & 1:
            continue
        name, locked = table.setting.board.plan.doors[number].id, really.state(number) == "locked"
        if look.door(number):
            doors, jammed = doors.with_state(number, really.state(number)), jammed ^ (spoilt & 1 << number)
        elif locked and any(name in each.lock for each in effects):
            doors = doors.with_state(number, "locked")
        elif not locked and doors.state(number) == "locked" and any(name in each.unlock for each in effects):
            doors = doors.with_state(number, "closed")
    return doors, jammed


def _things(table: MissionTable, memory: Memory, look: Look) -> Iterator[Thing]:
    remembered = {thing.id: thing for thing in memory.things}
    for thing in table.ledger.things:
        old = remembered.get(thing.id)
        if thing == old or _is_plain(table, memory.side, thing, look) or (old and _is_own(table, memory.side, old)):
            yield thing
        elif old and not _is_plain(table, memory.side, old, look):
            yield old
        elif old and old.kind == "item":
            yield old._replace(holder=UNKNOWN)
        # A vehicle that has gone is nowhere until it is seen again.


def _is_own(table: MissionTable, side: str, thing: Thing) -> bool:
    return thing.holder in table.pieces and table[thing.holder].side == side


def _is_plain(table: MissionTable, side: str, thing: Thing, look: Look) -> bool:
    """Whether a side would see a thing if it were where this record has it."""
    if thing.holder:
        holder = table.pieces.get(thing.holder)
        return holder is not None and (holder.side == side or is_seen(holder, look))
    if thing.kind == "camera" and side == table.setting.sides[1]:
        return True
    signs = table.setting.shown_by(table, thing)
    return any(look.thing(each) if isinstance(each, Thing) else is_seen(each, look) for each in signs)


def is_seen(figure: Figure, look: Look) -> bool:
    return figure.status not in AWAY and not figure.hidden and look.base(figure.at)


def _bodies(table: MissionTable, memory: Memory, look: Look) -> Iterator[tuple[Id, Point, bool]]:
    """A side knows when one of its own falls, but not who drags him off."""
    remembered = {who: (at, missing) for who, at, missing in memory.bodies}
    for body in table.pieces.values():
        if body.side == memory.side and body.status in DOWN:
            at, missing = remembered.get(body.id, (body.at, body.hidden))
            if (at, missing) == (body.at, body.hidden) or is_seen(body, look):
                yield body.id, body.at, body.hidden
            else:
                yield body.id, at, missing or look.base(at)


def _fallen(table: MissionTable, memory: Memory, look: Look) -> Iterator[tuple[Id, Status, Point]]:
    """Enemies who were last seen down. A view leaves out those who are out of sight, but must not forget them."""
    remembered = {entry[0]: entry for entry in memory.fallen}
    for figure in table.pieces.values():
        if figure.side != memory.side and (figure.status in DOWN or figure.id in remembered):
            now = (figure.id, figure.status, figure.at)
            if remembered.get(figure.id) != now and is_seen(figure, look):
                remembered[figure.id] = now
    return (entry for entry in remembered.values() if entry[1] in DOWN)


def _met(table: MissionTable, memory: Memory, look: Look) -> tuple[Id, ...]:
    """Its own objectives, and those of the enemy's that it has seen done."""
    goals, met = table.setting.objectives, table.ledger.met
    known = (g.id for g in goals if (g.id in met if g.side == memory.side else _seems_met(table, memory, look, g)))
    return tuple(known)


def _seems_met(table: MissionTable, memory: Memory, look: Look, goal: Objective) -> bool:
    if goal.kind == "take":
        taken = [thing for thing in memory.things if thing.holder and not _is_own(table, memory.side, thing)]
        return sum(t.value for t in taken) >= goal.value if goal.value else any(t.id == goal.target for t in taken)
    if goal.id not in table.ledger.met:
        return False
    if goal.id in memory.met or goal.kind in ("defeat", "survive", "hold", "deliver"):
        return True
    if goal.kind == "use":
        return any(thing.id == goal.target and thing.done for thing in memory.things)
    theirs, zone = (f for f in table.pieces.values() if f.side == goal.side), goal.to or goal.target
    return goal.kind == "reach" and any(zone in table.setting.board.zones_at(f.at) and is_seen(f, look) for f in theirs)
