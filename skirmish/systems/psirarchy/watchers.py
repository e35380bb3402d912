"""Who sees whom: what each side knows, by sight and by the powers that are at work, and what watchers notice."""

from collections.abc import Iterable, Iterator
from random import Random

from skirmish.engine.events import Alerted, Event, Moved, Rolled, Thought
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import Table
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import BASE, SLACK, bearing, length, point_along
from skirmish.rules.mission.fog import track
from skirmish.rules.mission.gadgets import is_blinded, is_fooled
from skirmish.rules.mission.inches import route_within, snapped
from skirmish.rules.mission.memory import onlookers
from skirmish.rules.mission.patrols import Beat, mobile_beat
from skirmish.rules.mission.reacting import react, reaction_of
from skirmish.rules.mission.ruses import is_hidden
from skirmish.rules.mission.signs import look_for_signs
from skirmish.rules.mission.state import (
    AWAY,
    NOWHERE,
    UNKNOWN,
    Thing,
    Trail,
    active,
    change_thing,
    distance,
    has_sight,
    standing_at,
    untouched,
    whereabouts,
)
from skirmish.rules.mission.subjects import gap_to
from skirmish.rules.mission.triggers import spring
from skirmish.rules.mission.vigil import Vigilance
from skirmish.rules.mission.watching import glimpse_by, in_cone
from . import book
from .book import CELL, MOVE, OPPOSITION, ROUSED_FOR, WATCHER
from .state import STEPS, Figure, Notice, Op, PsiWorld, Setting, Use, at_work, change, has_a_will, record


def is_viewed(table: Op, use: Use, at: Point) -> bool:
    return use.at is not None and distance(table, use.at, at) <= book.VIEWED + BASE


def _shows(table: Op, use: Use, figure: Figure) -> bool:
    if use.power == book.REMOTE_VIEWING.word:
        return is_viewed(table, use, figure.at)
    if use.power == book.NEURO_LOCATION.word:
        return use.target == figure.id and gap_to(table, table[use.user], figure) <= book.REACH[use.steps[0]] + SLACK
    return use.power == book.MIND_SCAN.word and use.target == figure.id


def _open_to_psi(figure: Figure) -> bool:
    return figure.role != book.NULL and figure.status not in AWAY


def is_sensed(table: Op, side: str, figure: Figure) -> bool:
    uses = (each.use for each in table.ledger.lasting if each.side == side)
    return _open_to_psi(figure) and any(_shows(table, use, figure) for use in uses)


def turns_foreseen(table: Op, figure: Figure) -> int:
    """How many of a watcher's moves the cell can see coming. Without fog his next is plain to all."""
    scans = [each for each in at_work(table, CELL, book.MIND_SCAN) if each.use.target == figure.id]
    visions = (*scans, *at_work(table, CELL, book.PRECOGNITION)) if _open_to_psi(figure) else ()
    return max((0 if table.setting.fog else 1, *(each.until - table.turn for each in visions)))


def follows(table: Op, side: str, event: Event) -> bool:
    """Whether a power shows a side what someone does, though he may be out of sight."""
    figure = table.pieces.get(event.figure)
    foreseen = figure and side == CELL and isinstance(event, Moved | Alerted) and _is_foreseen(table, figure)
    return bool(figure and (foreseen or is_sensed(table, side, figure)))


def is_private(table: Op, side: str, event: Event) -> bool:
    """The other side's powers and dice show only to a Mind Scan."""
    figure = table.pieces.get(event.figure)
    inward = table.setting.fog and isinstance(event, Thought | Rolled)
    return bool(inward and figure and figure.side != side and not _is_scanned(table, side, figure))


def _is_scanned(table: Op, side: str, figure: Figure) -> bool:
    return any(each.use.target == figure.id for each in at_work(table, side, book.MIND_SCAN))


def _is_foreseen(table: Op, figure: Figure) -> bool:
    return figure.standing and figure.role != book.NULL and bool(at_work(table, CELL, book.PRECOGNITION))


def _doors_known(table: Op, seen: Doors) -> Doors:
    """The cell sees more doors by Remote Viewing."""
    doors, really = seen, table.ledger.doors
    viewing = [each.use for each in at_work(table, CELL, book.REMOTE_VIEWING)]
    for number, door in enumerate(table.setting.board.plan.doors):
        if any(is_viewed(table, use, door.at) for use in viewing):
            doors = doors.with_state(number, really.state(number))
    return doors


class Secrets(Setting):
    """The hooks that keep what each side does not know out of its view."""

    def senses(self, table: Op, side: str, figure: Figure) -> bool:
        """Whether a power puts someone in a side's view, though he may be out of sight."""
        return is_sensed(table, side, figure) or (side == CELL and _is_foreseen(table, figure))

    def outwardly(self, figure: Figure) -> Figure:
        """Without his rounds, his errand, and what a psychic has left to spend."""
        return figure._replace(duty=None, lure=None, points=0, stress=0, spent=())

    def _as_known(self, table: Op, side: str, figure: Figure, *, in_sight: bool) -> Figure | None:
        if figure.side == side or _is_scanned(table, side, figure):
            return figure
        present = in_sight or is_sensed(table, side, figure)
        if side == CELL and _is_foreseen(table, figure):
            return self.outwardly(figure)._replace(veiled=True, hidden=not present, duty=figure.duty, lure=figure.lure)
        return self.outwardly(figure)._replace(veiled=True) if present else None

    def conceal(self, table: Op, side: str, view: PsiWorld) -> PsiWorld:
        """What powers add to a view under fog, and what the cell has yet to find."""
        if not self.fog:
            return view
        seen, ledger = view.pieces, view.ledger
        shown = (self._as_known(table, side, figure, in_sight=who in seen) for who, figure in table.pieces.items())
        pieces = {figure.id: figure for figure in shown if figure}
        shields = (
            each for each in ledger.lasting if each.use.power == book.PSYCHIC_SHIELD.word and each.use.user in pieces
        )
        lasting = (*(each for each in ledger.lasting if each.side == side), *(s for s in shields if s.side != side))
        if side == CELL and not self.battle:
            # A goal that is yet to be found stays, without its place, since the objectives name it.
            varied = {each.target for each in self.variations if each.places}
            guesses = {thing.id: thing for thing in ledger.things if thing.id in varied}
            things = tuple(
                guesses.get(thing.id, thing) if thing.id in ledger.found else thing._replace(at=NOWHERE, holder=UNKNOWN)
                for thing in table.ledger.things
                if thing.id in ledger.found or thing.kind != book.CAMERA
            )
            ledger = ledger._replace(things=things, doors=_doors_known(table, ledger.doors), memories=())
        elif side != CELL:
            ledger = ledger._replace(found=tuple(thing.id for thing in ledger.things), codes=(), assets=())
        return view._replace(pieces=pieces, ledger=ledger._replace(lasting=lasting))

    def imagine(self, table: Op, side: str, chance: Random) -> None:
        """Make up what `conceal` took out: the other side's points, and the place of each goal within its room."""
        for figure in table.pieces.values():
            if self.fog and figure.side != side and not _is_scanned(table, side, figure):
                points = chance.randint(0, self.rules.pool_dice * book.BEST_FACE) if figure.psychic else 0
                change(table, figure.id, veiled=False, hidden=False, points=points)
        for thing in table.ledger.things:
            if thing.id not in table.ledger.found:
                places = self.board.stands_in(self.rooms[thing.id])
                unseen = [at for at in places if not any(has_sight(table, agent, at) for agent in active(table, CELL))]
                change_thing(table, thing.id, at=chance.choice(unseen or places), holder="")


def unfound(table: Op) -> list[Thing]:
    return [thing for thing in table.ledger.things if thing.id not in table.ledger.found and not thing.holder]


def find(table: Op, who: Id, things: Iterable[Thing]) -> None:
    for thing in things:
        record(table, found=tuple(sorted((*table.ledger.found, thing.id))))
        table.emit(Thought(figure=who, text=f"{table[who].name} finds the {thing.name}{whereabouts(table, thing.at)}"))


# Watchers and cameras: what they notice, and the moves that watchers make until they are roused.

Eye = Figure | Thing

AT_HIS_POST = 1.1  # He comes no nearer than this while somebody stands on it.
NEAR_ENOUGH = 2.5  # From here a watcher can see what made the noise.


def is_looking(table: Op, figure: Figure) -> bool:
    return figure.side == OPPOSITION and figure.standing and figure.dazed < max(1, table.turn)


def cameras(table: Op) -> list[Thing]:
    return untouched(table, "camera")


def eyes(table: Op) -> list[Eye]:
    return [*(figure for figure in table.pieces.values() if is_looking(table, figure)), *cameras(table)]


def add_notice(table: Op, notice: Notice, at: Point, cause: str, detail: str) -> None:
    record(table, notices=(*table.ledger.notices, notice), alarm=True)
    text = f"Noticed: {len(table.ledger.notices)} of {table.setting.rules.notices}"
    watcher = notice.by if notice.by in table.pieces else ""
    table.emit(Alerted(figure=watcher, at=at, cause=cause, text=text, detail=detail))
    spring(table, "alarm")


def forget(table: Op, notices: Iterable[Notice]) -> None:
    gone = set(notices)
    left = tuple(notice for notice in table.ledger.notices if notice not in gone)
    record(table, notices=left, alarm=bool(left))


def _notice(table: Op, eye: Eye, seen: Figure, at: Point) -> None:
    """Each eye counts each figure once, for as long as it remembers him."""
    if is_blinded(table, eye.id) or table.setting.battle:
        return
    remembered = any(notice[:2] == (eye.id, seen.id) for notice in table.ledger.notices)
    if seen.side == OPPOSITION and any(notice.of == seen.id for notice in table.ledger.notices):
        return
    if isinstance(eye, Figure):
        change(table, eye.id, roused=table.turn + ROUSED_FOR, lure=None)
    if remembered:
        return
    where = whereabouts(table, at)
    if isinstance(eye, Thing):
        cause, detail = "On camera", f"The {eye.name} catches {seen.name}{where}."
        if eye.id not in table.ledger.found:
            find(table, seen.id, [eye])
    elif seen.side == CELL:
        cause, detail = "Seen", f"{eye.name} sees {seen.name}{where}."
    else:
        cause, detail = "A body", f"{eye.name} finds {seen.name} out cold{where}."
    add_notice(table, Notice(eye.id, seen.id, table.turn), at, cause, detail)


def _overlooks(table: Op, eye: Eye, agent: Figure, trail: Trail) -> bool:
    fooled = isinstance(eye, Figure) and is_fooled(table, eye.at, agent.id, trail)
    return fooled or is_hidden(table, agent, eye.at, trail)


def watch_move(table: Op, who: Id, trail: Trail) -> None:
    """Every cone that an agent's move touches."""
    agent, cone = table[who], table.setting.cone
    for eye in eyes(table):
        near = distance(table, eye.at, agent.at) <= cone.reach + MOVE + 1
        if (
            near
            and not _overlooks(table, eye, agent, trail)
            and (glimpse := glimpse_by(table, eye.at, eye.facing, cone, trail))
        ):
            _notice(table, eye, agent, glimpse.at)


def look(table: Op, eye: Eye) -> None:
    """At the agents who stand in a cone. A watcher also notices a colleague who is down."""
    sights = [agent for agent in active(table, CELL) if not _overlooks(table, eye, agent, standing_at(table, agent.at))]
    if isinstance(eye, Figure):
        sights += [f for f in table.pieces.values() if f.status == "unconscious" and f.side == OPPOSITION]
    for figure in sights:
        if in_cone(table, eye.at, eye.facing, table.setting.cone, figure.at):
            _notice(table, eye, figure, figure.at)


def all_look(table: Op) -> None:
    for eye in eyes(table):
        look(table, eye)


# Their rounds.


def lure(table: Op, at: Point, radius: float, turns: int) -> None:
    """Only plain watchers on their rounds are drawn. Nothing that psi does can move a Null."""
    for watcher in active(table, OPPOSITION):
        near = distance(table, watcher.at, at) <= radius
        if near and watcher.role == WATCHER and not has_a_will(table, watcher):
            change(table, watcher.id, lure=(at, table.turn + turns - 1))
            table.note(watcher.id, f"{watcher.name} will go and look")


def _towards(table: Op, watcher: Figure, goal: Point) -> Beat:
    try:
        path = route_within(table, watcher, snapped(table, watcher, (goal,), MOVE), MOVE).points
    except Refused:
        path = (watcher.at,)
    far = length(path)
    return Beat(path, point_along(path, far)[1] if far else watcher.facing, watcher.duty)


def is_lured(table: Op, watcher: Figure) -> bool:
    return watcher.lure is not None and watcher.lure[1] >= table.turn


class PsiVigilance(Vigilance):
    def watchers(self, table: Op) -> list[Figure]:
        """Psi has the stronger hold on whoever it has lured."""
        looking = (figure for figure in table.pieces.values() if is_looking(table, figure))
        return [figure for figure in looking if not (has_a_will(table, figure) or is_lured(table, figure))]

    def cone(self, table: Op, watcher: Figure) -> Cone | None:
        return table.setting.cone

    def is_calm(self, table: Op) -> bool:
        """A notice rouses only the one who made it."""
        return True

    def pace(self, table: Op, watcher: Figure) -> float:
        return MOVE

    def shows_rounds(self, seen: Figure) -> bool:
        return seen.duty is not None


def _take_beat(table: Op, watcher: Figure) -> Beat:
    """His next move, with any search of his moved on."""
    beat = beat_of(table, watcher)
    if watcher.duty and is_looking(table, watcher) and not is_lured(table, watcher):
        react(table, watcher.id)
    return beat


def beat_of(table: Op, watcher: Figure) -> Beat:
    """His next move: to whatever has lured him, or back to where he left off, or on with his rounds."""
    duty, still = watcher.duty, Beat((watcher.at,), watcher.facing, watcher.duty)
    apart = table.setting.space.distance
    if duty is None or not is_looking(table, watcher):
        return still
    if watcher.lure and is_lured(table, watcher):
        spot = watcher.lure[0]
        beat = still if apart(watcher.at, spot) <= NEAR_ENOUGH else _towards(table, watcher, spot)
        return beat._replace(facing=bearing(beat.path[-1], spot)) if apart(beat.path[-1], spot) <= NEAR_ENOUGH else beat
    if reaction := reaction_of(table, watcher):
        return Beat(reaction.path, reaction.facing, duty)
    home = point_along(duty.patrol, duty.along)[0] if duty.patrol else duty.post
    if apart(watcher.at, home) > 0.05:
        beat = _towards(table, watcher, home)
        at_his_post = not duty.patrol and apart(beat.path[-1], home) <= AT_HIS_POST
        return beat._replace(facing=duty.outward) if at_his_post else beat
    return mobile_beat(table, watcher, duty, MOVE) if duty.patrol else still._replace(facing=duty.outward)


def beats_ahead(table: Op, watcher: Figure, turns: int) -> Iterator[Beat]:
    """His next moves, if nobody does anything about them."""
    future = Table(table.setting, table.frozen())
    for _ in range(0 if watcher.duty is None or has_a_will(table, watcher) else turns):
        beat = _take_beat(future, future[watcher.id])
        change(future, watcher.id, at=beat.path[-1], facing=beat.facing, duty=beat.duty)
        future.turn += 1
        yield beat


@STEPS.add("keep_watch")
def keep_watch(table: Op, who: Id) -> None:
    """He makes his move, and then looks before him."""
    watcher = table[who]
    if not is_looking(table, watcher):
        return
    beat = _take_beat(table, watcher)
    if (beat.path[-1], beat.facing, beat.duty) != (watcher.at, watcher.facing, watcher.duty):
        text = f"{watcher.name} goes to look" if is_lured(table, watcher) else ""
        watcher = change(table, who, at=beat.path[-1], facing=beat.facing, duty=beat.duty)
        if length(beat.path):
            table.emit(Moved(figure=who, path=beat.path, text=text))
        if table.setting.fog:
            # A scripted move opens no door, so it changes only what he sees and who sees him.
            track(table, CELL, onlookers(table, CELL), [watcher], who, beat.path)
            track(table, OPPOSITION, [watcher], active(table, CELL))
    look(table, watcher)
    look_for_signs(table, who)
