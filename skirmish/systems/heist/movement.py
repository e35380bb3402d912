"""Walking, sneaking and swinging from square to square."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from skirmish.engine.events import Moved, Noted
from skirmish.engine.questions import Order, PickPath, PickPoint, Rule
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.geometry.plane import bearing
from skirmish.geometry.squares import Way, apart, around, centre, outlines
from skirmish.rules.mission.objectives import review_objectives, try_to_escape
from skirmish.rules.mission.squares import check_free, snapped, squares_until_locked, to_free_square, way_by
from skirmish.rules.mission.state import standing, whereabouts
from skirmish.rules.mission.triggers import spring, spring_entered
from skirmish.rules.verbs import Offer, Plan
from skirmish.systems.heist.burden import squares_for
from skirmish.systems.heist.checks import attempt, check_of, darkness
from skirmish.systems.heist.noticing import be_noticed, notices, observe
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, Trap, board_of, change, needs, record
from skirmish.systems.heist.tables import CREW, ITEM, MOVE, SECURITY
from skirmish.systems.heist.traps import fire_trap, threats, tread

SHUT = "shut"
SWING = 4


def barred_doors(table: Heist, figure: Figure) -> int:
    """The locked doors to which he has no key. The police get through all but a safe's."""
    locked, index = table.ledger.doors.locked, table.setting.board.door_index
    if figure.role == "police":
        return locked & sum(1 << index[d] for d, kind in table.setting.locks.items() if kind == "safe" and d in index)
    return locked & ~sum(1 << index[key] for key in figure.keys if key in index) if figure.keys else locked


def in_the_way(table: Heist, figure: Figure) -> Path:
    """People pass one another, unless one of them is hostile."""
    return tuple(
        f.at for f in table.pieces.values() if f.side != figure.side and f.standing and (f.hostile or figure.hostile)
    )


def _shunned(table: Heist, figure: Figure) -> Path:
    return tuple(p for trap in threats(table, figure) if trap.located for p in trap.squares)


def way_through(table: Heist, figure: Figure, waypoints: Path) -> Way:
    limits = (barred_doors(table, figure), in_the_way(table, figure), _shunned(table, figure))
    return way_by(board_of(table).squares, figure.at, waypoints, *limits)


def allowance(table: Heist, figure: Figure, *, sneaking: bool = False) -> float:
    """An NPC who suspects nothing has no reason to hurry."""
    squares = squares_for(table, figure, sneaking=sneaking)
    strolling = figure.side == SECURITY and table.setting.objectives and not figure.suspicion
    return min(squares, table.setting.rules.patrol_speed) if strolling else squares


def _accept_move(table: Heist, figure: Figure, order: Order) -> Plan:
    if not order.points:
        raise Refused("Name a square")
    way, sneaking = way_through(table, figure, order.points), order.verb == "sneak"
    check_free(table, figure, way.path[-1])
    if way.cost > (most := allowance(table, figure, sneaking=sneaking)):
        raise Refused(f"That is {in_squares(way.cost)}, and {figure.name} can {order.verb} {most:g}")
    return (walk(figure.id, way.path, sneaking, SHUT in order.words or figure.side == SECURITY),)


def reachable(table: Heist, figure: Figure, far: float) -> list[Point]:
    squares = board_of(table).squares
    costs = squares.spread(figure.at, barred_doors(table, figure), in_the_way(table, figure))[0]
    return [squares.points[n] for n in (costs <= far).nonzero()[0].tolist()]


def in_squares(length: float) -> str:
    return f"{length:g} square{'s' * (length != 1)}"


def _move_offers(table: Heist, figure: Figure, *, sneaking: bool) -> Iterator[Offer]:
    if sneaking and figure.side != CREW:
        return
    far, label = allowance(table, figure, sneaking=sneaking), "Sneak" if sneaking else "Move"
    pick = PickPath(
        figure.at,
        partial(snapped, table, figure, partial(way_through, table, figure), far),
        ((far, label),),
        ((SHUT, "Shut doors behind"),) * (figure.side == CREW),
        frontiers=lambda: [(f"{label} {far:g}", outlines(reachable(table, figure, far)))],
    )
    watched = figure.side == CREW and not table.ledger.alarm
    openly = "Walk openly. Being seen on restricted ground takes a Clothing check." if watched else "Walk to a square."
    quietly = "Half speed. An NPC within 2 squares takes a Sneak check. It hides no restricted gun."
    hint = quietly if sneaking else openly
    yield Offer(label, "eye-off" if sneaking else "footprints", hint, pick=pick)


@STEPS.add("walk")
def walk(table: Heist, who: Id, path: Path, sneaking: bool, shut: bool) -> Rule[None]:
    return follow(table, who, path, sneaking=sneaking, shut=shut)


def follow(table: Heist, who: Id, path: Path, *, sneaking: bool, shut: bool) -> Rule[None]:
    """It stops at a trap that fires, and short of anyone hidden who turns out to be in the way."""
    figure = table[who]
    path = squares_until_locked(table, figure, path, barred_doors(table, figure))
    blocked, traps, sprung = in_the_way(table, figure), threats(table, figure), list[Trap]()
    end = next((n for n, p in enumerate(path) if p in blocked), len(path))
    for n, square in enumerate(path[1:end] if traps else (), 2):
        sprung = yield from tread(table, who, traps, square)
        if sprung:
            end = n
            break
        traps = [trap for trap in traps if square not in trap.squares]
    path = to_free_square(table, figure, path[: max(1, end)])
    _pass_doors(table, figure, path, shut=shut)
    arrive(table, who, path, sneaking=sneaking)
    table.then(*(fire_trap(who, trap.id) for trap in sprung))
    table.then(*[settle(who)] * (figure.side == CREW))


def _pass_doors(table: Heist, figure: Figure, path: Path, *, shut: bool) -> None:
    """An NPC leaves a door as he found it. The crew leave it unlocked, and shut only if they are told to."""
    squares, doors = board_of(table).squares, table.ledger.doors
    for a, b in pairwise(path if figure.side == CREW else ()):
        if passed := squares.doors_between(a, b) & doors.shut:
            number = passed.bit_length() - 1
            if doors.state(number) == "locked":
                door = table.setting.board.plan.doors[number]
                table.emit(Noted(figure=figure.id, text=f"{figure.name} unlocks the {door.name} with its key"))
                spring(table, "unlock", door.id)
            doors = doors.with_state(number, "closed" if shut else "open")
    if doors != table.ledger.doors:
        record(table, doors=doors)


def arrive(table: Heist, who: Id, path: Path, *, sneaking: bool) -> None:
    facing = bearing(*path[-2:]) if path[1:] else table[who].facing
    figure = change(table, who, at=path[-1], facing=facing, moved=bool(path[1:]), sneaking=sneaking)
    if path[1:]:
        routine = figure.side == SECURITY and not figure.suspicion
        far = in_squares(sum(map(board_of(table).squares.step_cost, path, path[1:])))
        text = (
            "" if routine else f"{figure.name} {'sneaks' if sneaking else 'moves'} {far}{whereabouts(table, path[-1])}"
        )
        table.emit(Moved(figure=who, path=path, text=text))
    table.then(*(be_noticed(who, *notice) for notice in notices(table, figure, path)))
    observe(table, who, path)
    spring_entered(table, who, path)
    spring_entered(table, who)


@STEPS.add("settle")
def settle(table: Heist, who: Id) -> None:
    if table.setting.objectives and table[who].side == CREW:
        review_objectives(table)
        try_to_escape(table, who)


def _swing_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.has("Grappling Hook"):
        hint = f"Light Tool check: swing up to {SWING} squares, over drops, furniture and traps."
        yield Offer("Swing", "anchor", hint, pick=PickPoint())


def _accept_swing(table: Heist, figure: Figure, order: Order) -> Plan:
    needs(figure, "Grappling Hook")
    end = board_of(table).squares.place(order.points[0]) if order.points else figure.at
    if end == figure.at or centre(end) not in around(figure.at, SWING):
        raise Refused(f"A swing reaches another square within {SWING}")
    check_free(table, figure, end)
    if not board_of(table).in_contact(figure.at, end, table.ledger.doors.shut, apart(figure.at, end)):
        raise Refused("A wall, window or door is in the way")
    return (grapple(figure.id, end),)


@STEPS.add("grapple")
def grapple(table: Heist, who: Id, end: Point) -> Rule[None]:
    figure, words = table[who], ("misses with the hook", "swings across")
    check = check_of(table, figure, "Light Tool", "throws the hook", words, darkness(table, figure, end))
    if (yield from attempt(table, check)) and all(f.at != end for f in standing(table)):
        sprung = yield from tread(table, who, threats(table, figure), end)
        arrive(table, who, (figure.at, end), sneaking=figure.sneaking)
        table.then(*(fire_trap(who, trap.id) for trap in sprung), settle(who))


ACTIONS = {
    "move": Action(MOVE, partial(_move_offers, sneaking=False), _accept_move),
    "sneak": Action(MOVE, partial(_move_offers, sneaking=True), _accept_move),
    "swing": Action(ITEM, _swing_offers, _accept_swing),
}
