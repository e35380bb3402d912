"""What a cone of sight gets a look at."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import asin, degrees, dist
from typing import NamedTuple

from skirmish.engine.scene import Cone
from skirmish.engine.values import Point
from skirmish.geometry.board import Board
from skirmish.geometry.plane import BASE, SLACK, bearing, part_of, samples, stretches_within, turn_between
from skirmish.geometry.sight import OPEN_GROUND, Sight
from skirmish.rules.mission.darkness import dark_zones, is_dim, lit_and_dark
from skirmish.rules.mission.state import MissionTable, Trail

SPACING = 0.25
"""Cover and sight are judged at points this far apart along a path. Cones test the whole line."""


class Glimpse(NamedTuple):
    at: Point
    in_the_open: bool


def may_touch(eye: Point, facing: float, cone: Cone, at: Point) -> bool:
    """Whether a base could be in a cone if there were no walls. It only saves drawing the cone."""
    apart = dist(eye, at)
    if apart > cone.reach + BASE + SLACK:
        return False
    return apart < 1 or abs(turn_between(facing, bearing(eye, at))) <= cone.arc / 2 + degrees(asin(0.7 / apart))


def best_glimpse(sight: Sight, eye: Point, facing: float, cone: Cone, trail: Trail) -> Glimpse | None:
    """The best look that a cone gets at someone who follows `trail`."""
    return sight.cache(_recent_glimpses)(eye, facing, cone, trail)


def glimpse_by(table: MissionTable, eye: Point, facing: float, cone: Cone, trail: Trail) -> Glimpse | None:
    """As `best_glimpse`, allowing for darkness."""
    sight = table.setting.board.sight
    seen = best_glimpse(sight, eye, facing, cone, trail)
    if not (seen and table.setting.dark_sight and dark_zones(table)):
        return seen
    lit, dark = lit_and_dark(table, trail)
    looks = (best_glimpse(sight, eye, facing, cone, lit), best_glimpse(sight, eye, facing, _dim(table, cone), dark))
    return max(filter(None, looks), key=lambda look: look.in_the_open, default=None)


def _dim(table: MissionTable, cone: Cone) -> Cone:
    return cone._replace(reach=min(cone.reach, table.setting.dark_sight))


def _recent_glimpses(sight: Sight) -> Callable[[Point, float, Cone, Trail], Glimpse | None]:
    return lru_cache(20_000)(partial(_best_glimpse, sight))


def _best_glimpse(sight: Sight, eye: Point, facing: float, cone: Cone, trail: Trail) -> Glimpse | None:
    best = None
    for path, shut in trail:
        for start, end in stretches_within(path, eye, cone.reach + BASE + SLACK):
            stretch = part_of(path, start, end)
            field = sight.field(eye, facing, cone.arc, cone.reach, shut)
            if not sight.touches(field, stretch, shut):
                continue
            along = samples(stretch, SPACING)
            points = [p for p in along if may_touch(eye, facing, cone, p)] or along
            seen = [p for p in points if sight.touches(field, (p,), shut)]
            for p in seen:
                if sight.cover(eye, p, shut) == OPEN_GROUND:
                    return Glimpse(p, True)
            best = best or Glimpse((seen or points)[0], False)
    return best


def squares_watched(board: Board, eye: Point, facing: float, cone: Cone, shut: int) -> frozenset[Point]:
    """The squares in a cone."""
    if not cone.reach:
        return frozenset()
    near = shut & board.sight.doors_near(eye, cone.reach + 1)
    return board.cache(_recent_cones)(eye, facing if cone.arc < 360 else 0, cone, near)


def _recent_cones(board: Board) -> Callable[[Point, float, Cone, int], frozenset[Point]]:
    def covered(eye: Point, facing: float, cone: Cone, shut: int) -> frozenset[Point]:
        return board.squares.covered_by(board.sight.field(eye, facing, cone.arc, cone.reach, shut))

    return lru_cache(6_000)(covered)


def in_cone(table: MissionTable, eye: Point, facing: float, cone: Cone, at: Point) -> bool:
    sight: Sight = table.setting.board.sight
    shut = table.ledger.doors.shut
    if is_dim(table, at):
        cone = _dim(table, cone)
    return may_touch(eye, facing, cone, at) and sight.touches(
        sight.field(eye, facing, cone.arc, cone.reach, shut), (at,), shut
    )
