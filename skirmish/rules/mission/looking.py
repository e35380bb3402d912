"""Whether a side's eyes are on a figure, a thing or a door. Under fog a figure looks all round, at any distance."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist

from skirmish.engine.values import Point
from skirmish.geometry.plane import BASE, ahead, bearing, between, samples
from skirmish.geometry.sight import HALF_WIDTH, Sight
from skirmish.rules.mission.state import MissionTable, Thing

_STAND_OFF = 0.1
"""A door or a thing may be part of a wall, so a look stops this far short of it."""


@lru_cache(8_000)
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
        return any(_makes_out(self._board.sight, eye, at, self._shut) for eye in self._eyes)

    def thing(self, thing: Thing) -> bool:
        if thing.kind == "vehicle":
            return self.base(thing.at)
        # A camera that hangs on a wall does not show from behind it.
        return self.point(ahead(thing.at, thing.facing, 2 * _STAND_OFF) if thing.kind == "camera" else thing.at)

    def door(self, number: int) -> bool:
        first, last = self._board.plan.doors[number].ends
        points = samples((between(first, last, 0.05), between(first, last, 0.95)), 1.0)
        return any(map(self.point, points))
