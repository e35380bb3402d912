"""The scripted moves of watchers: their rounds, going to look at something, and coming back."""

from collections.abc import Iterator
from math import dist

from skirmish.engine.events import Moved, Noted
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import Table
from skirmish.geometry.plane import bearing, length, point_along
from skirmish.rules.mission.inches import route_within, snapped
from skirmish.rules.mission.patrols import Beat, mobile_beat
from skirmish.rules.mission.state import active
from skirmish.systems.psirarchy.noticing import is_looking, look
from skirmish.systems.psirarchy.secrets import observe_watcher
from skirmish.systems.psirarchy.state import STEPS, Figure, Op, change, has_a_will
from skirmish.systems.psirarchy.tables import MOVE, OPPOSITION, WATCHER

AT_HIS_POST = 1.1
"""He comes no nearer than this while somebody stands on it."""
NEAR_ENOUGH = 2.5
"""From here a watcher can see what made the noise."""


def lure(table: Op, at: Point, radius: float, turns: int) -> None:
    """Only plain watchers on their rounds are drawn. Nothing that psi does can move a Null."""
    for watcher in active(table, OPPOSITION):
        if watcher.role == WATCHER and not has_a_will(table, watcher) and dist(watcher.at, at) <= radius:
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
    duty, still = watcher.duty, Beat((watcher.at,), watcher.facing, watcher.duty)
    if duty is None or not is_looking(table, watcher):
        return still
    if watcher.lure and is_lured(table, watcher):
        spot = watcher.lure[0]
        beat = still if dist(watcher.at, spot) <= NEAR_ENOUGH else _towards(table, watcher, spot)
        return beat._replace(facing=bearing(beat.path[-1], spot)) if dist(beat.path[-1], spot) <= NEAR_ENOUGH else beat
    home = point_along(duty.patrol, duty.along)[0] if duty.patrol else duty.post
    if dist(watcher.at, home) > 0.05:
        beat = _towards(table, watcher, home)
        return (
            beat._replace(facing=duty.outward) if not duty.patrol and dist(beat.path[-1], home) <= AT_HIS_POST else beat
        )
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
        lured = is_lured(table, watcher)
        watcher = change(table, who, at=beat.path[-1], facing=beat.facing, duty=beat.duty)
        if length(beat.path):
            table.emit(Moved(figure=who, path=beat.path, text=f"{watcher.name} goes to look" * lured))
        observe_watcher(table, who, beat.path)
    look(table, watcher)
