"""Watchers and cameras: what they notice, and the moves that watchers make until they are roused."""

from collections.abc import Iterable, Iterator

from skirmish.engine.events import Alerted, Moved, Noted
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import Table
from skirmish.geometry.plane import bearing, length, point_along
from skirmish.rules.mission.fog import track
from skirmish.rules.mission.inches import route_within, snapped
from skirmish.rules.mission.patrols import Beat, mobile_beat
from skirmish.rules.mission.state import Thing, Trail, active, distance, untouched, whereabouts
from skirmish.rules.mission.triggers import spring
from skirmish.rules.mission.watching import best_glimpse, in_cone
from skirmish.systems.psirarchy.book import CELL, MOVE, OPPOSITION, ROUSED_FOR, WATCHER
from skirmish.systems.psirarchy.secrets import find
from skirmish.systems.psirarchy.state import STEPS, Figure, Notice, Op, change, has_a_will, record

Eye = Figure | Thing

AT_HIS_POST = 1.1  # He comes no nearer than this while somebody stands on it.
NEAR_ENOUGH = 2.5  # From here a watcher can see what made the noise.


# Being noticed.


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


def watch_move(table: Op, who: Id, trail: Trail) -> None:
    """Every cone that an agent's move touches."""
    agent, cone, sight = table[who], table.setting.cone, table.setting.board.sight
    for eye in eyes(table):
        near = distance(table, eye.at, agent.at) <= cone.reach + MOVE + 1
        if near and (glimpse := best_glimpse(sight, eye.at, eye.facing, cone, trail)):
            _notice(table, eye, agent, glimpse.at)


def look(table: Op, eye: Eye) -> None:
    """At the agents who stand in a cone. A watcher also notices a colleague who is down."""
    sights = active(table, CELL)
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
            table.emit(Noted(figure=watcher.id, text=f"{watcher.name} will go and look"))


def _towards(table: Op, watcher: Figure, goal: Point) -> Beat:
    try:
        path = route_within(table, watcher, snapped(table, watcher, (goal,), MOVE), MOVE).points
    except Refused:
        path = (watcher.at,)
    far = length(path)
    return Beat(path, point_along(path, far)[1] if far else watcher.facing, watcher.duty)


def is_lured(table: Op, watcher: Figure) -> bool:
    return watcher.lure is not None and watcher.lure[1] >= table.turn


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
        beat = beat_of(future, future[watcher.id])
        change(future, watcher.id, at=beat.path[-1], facing=beat.facing, duty=beat.duty)
        future.turn += 1
        yield beat


@STEPS.add("keep_watch")
def keep_watch(table: Op, who: Id) -> None:
    """He makes his move, and then looks before him."""
    watcher = table[who]
    if not is_looking(table, watcher):
        return
    beat = beat_of(table, watcher)
    if (beat.path[-1], beat.facing, beat.duty) != (watcher.at, watcher.facing, watcher.duty):
        text = f"{watcher.name} goes to look" if is_lured(table, watcher) else ""
        watcher = change(table, who, at=beat.path[-1], facing=beat.facing, duty=beat.duty)
        if length(beat.path):
            table.emit(Moved(figure=who, path=beat.path, text=text))
        if table.setting.fog:
            # A scripted move opens no door, so it changes only what he sees and who sees him.
            track(table, CELL, active(table, CELL), [watcher], who, beat.path)
            track(table, OPPOSITION, [watcher], active(table, CELL))
    look(table, watcher)
