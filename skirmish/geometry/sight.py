"""Sight, cover, cones, blasts and throws. shapely decides each; answers are remembered."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain
from math import dist
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Path, Point
from skirmish.geometry.plan import Plan
from skirmish.geometry.plane import BASE, CLEARANCE, SLACK, ahead, bearing, nearest_on, rounded
from skirmish.geometry.segments import (
    Floats,
    line_through,
    lines_of,
    prepared,
    seals,
    segments_of,
    split_at_crossings,
)
from skirmish.geometry.sweep import columns, sweep

HALF_WIDTH = CLEARANCE - 0.005
"""Sight lines start just inside a base, whose rim may overhang a wall that it touches."""

LEANING = 1.0
"""Low cover this near a shooter's base is ignored: he shoots over it."""

_STAND_OFF = 0.02
_ROUND_THE_RIM = [side * turn for turn in range(10, 121, 10) for side in (1, -1)]
_ACROSS = np.linspace(-HALF_WIDTH, HALF_WIDTH, 5)
_OFFSETS = np.stack([np.repeat(_ACROSS, 5), np.tile(_ACROSS, 5)], axis=1)[:, :, None]
_BITS = 1 << np.arange(25)
_FROM_FIRST = tuple(0b11111 << 5 * n for n in range(5))
_FROM_SECOND = tuple(0b100001000010000100001 << n for n in range(5))


class Cover(NamedTuple):
    hard: bool = False
    soft: bool = False

    @property
    def name(self) -> str:
        return ("none", "soft", "hard", "both")[2 * self.hard + self.soft]


OPEN_GROUND = Cover()


class Ray(NamedTuple):
    """One sight line for the ruler: `stop` is where something blocks it, if anything does."""

    start: Point
    end: Point
    stop: Point | None


class Field:
    """Ground that is watched or blasted. Only its shape is kept, since an outline takes five times the memory."""

    __slots__ = ("corners", "shape")

    def __init__(self, outline: Path) -> None:
        self.corners = len(outline)
        self.shape: BaseGeometry = shapely.Polygon(np.fromiter(chain.from_iterable(outline), float).reshape(-1, 2))

    @property
    def outline(self) -> Path:
        return _outline(self)


@lru_cache(256)
def _outline(field: Field) -> Path:
    return tuple(zip(*shapely.get_coordinates(field.shape)[: field.corners].T.tolist(), strict=True))


def rays_between(a: Point, b: Point) -> Floats:
    """The 25 lines joining five points across one base to five across the other."""
    apart = dist(a, b) or 1.0
    square = np.array([(a[1] - b[1]) / apart, (b[0] - a[0]) / apart])
    rays: Floats = np.array([a, b]) + _OFFSETS * square
    return rays


class Sight:
    """`shut` is always the bit mask of doors that are not open."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._doors = np.array([door.ends for door in plan.doors], dtype=float).reshape(-1, 2, 2)
        walls = segments_of(wall.points for wall in plan.walls)
        self._walls = np.concatenate([walls, seals(np.concatenate([walls, self._doors]))])
        self._solid = prepared(shapely.MultiLineString(list(lines_of(self._walls))))
        self._door_tree = shapely.STRtree(lines_of(self._doors))
        self._cover = shapely.STRtree([shapely.Polygon(piece.outline) for piece in plan.cover])
        # Remembered per board, so that a board and its answers are forgotten together.
        self._rays = lru_cache(8_000)(self._trace)
        self._low_cover = lru_cache(3_000)(self._trace_cover)
        self._screens = lru_cache(128)(self._screens_with)
        self._fields = lru_cache(2_000)(self._field)
        self._masked = lru_cache(4_000)(self._trace_base)
        self.blasts = lru_cache(4_000)(self._blasts)
        self.doors_near = lru_cache(2_000)(self._doors_near)
        self.clear = lru_cache(1_500)(self._clear)

    def sees(self, a: Point, b: Point, shut: int) -> bool:
        """Whether any of the 25 lines between two bases is clear."""
        return self._open_rays(a, b, shut) != 0

    def field(self, eye: Point, facing: float, arc: float, reach: float, shut: int) -> Field:
        """A cone, or with a full arc a blast. Doors beyond its reach cannot change it, so they do not key it."""
        return self._fields(eye, facing, arc, reach, shut & self.doors_near(eye, reach + 1))

    def sees_any(self, a: Point, others: Path, shut: int) -> bool:
        return any(self.sees(a, b, shut) for b in others)

    def cover(self, shooter: Point, target: Point, shut: int, figures: Iterable[Point] = ()) -> Cover | None:
        """The target's cover from the shooter's best point, or None if he is wholly hidden."""
        return min((cover for cover, _ in self.vantages(shooter, target, shut, figures)), default=None)

    def vantages(
        self, shooter: Point, target: Point, shut: int, figures: Iterable[Point] = ()
    ) -> list[tuple[Cover, float]]:
        """From each of a shooter's points that sees the target: its cover, and the share of it that walls hide."""
        clear = self._open_rays(shooter, target, shut)
        if not clear:
            return []
        hard, soft = self._low_cover(shooter, target)
        apart = dist(shooter, target)
        for other in figures:
            if dist(shooter, other) + dist(other, target) < apart + 4 * BASE:
                soft |= self._masked(shooter, target, other)
        return [
            (Cover(bool(fan & (hard | ~clear)), bool(fan & clear & soft)), (fan & ~clear).bit_count() / len(_ACROSS))
            for fan in (_FROM_FIRST if shooter <= target else _FROM_SECOND)
            if fan & clear
        ]

    def rays(self, a: Point, b: Point, shut: int) -> list[Ray]:
        """Every sight line from `a` to `b`, as the rules trace them."""
        clear, found = self._open_rays(a, b, shut), []
        blockers = shapely.MultiLineString(list(lines_of(self._blockers(shut))))
        for n, ends in enumerate(rays_between(*sorted((a, b))).tolist()):
            start, end = map(tuple, ends if a <= b else ends[::-1])
            stop = None
            if not clear >> n & 1:
                hits = shapely.get_coordinates(shapely.intersection(line_through((start, end)), blockers))
                stop = min(map(tuple, hits.tolist()), key=lambda hit: dist(start, hit), default=end)
            found.append(Ray(start, end, stop))
        return found

    def touches(self, field: Field, path: Path, shut: int) -> bool:
        """Whether any part of a base lies in a field, anywhere along a path."""
        line = line_through(path)
        near = shapely.distance(field.shape, line)
        if near < CLEARANCE - SLACK or near > BASE + SLACK:
            return bool(near < BASE)
        # The rim of a base may overhang a wall, but is not seen or blasted through it.
        edge = shapely.get_point(shapely.shortest_line(field.shape, line), 0)
        doors = self._door_tree.query(edge, predicate="dwithin", distance=SLACK).tolist()
        return not shapely.dwithin(self._solid, edge, SLACK) and not any(shut >> n & 1 for n in doors)

    def throw(self, start: Point, end: Point, shut: int, reach: float) -> Path | None:
        """An open path within `reach`: straight from any part of the base, as a shot is, or else with one bend."""
        if dist(start, end) > reach + SLACK or not self.clear(end, end, shut):
            return None
        if self.clear(start, end, shut):
            return (start, end)
        aim = bearing(start, end)
        for turn in _ROUND_THE_RIM:
            hand = ahead(start, aim + turn, HALF_WIDTH)
            if dist(hand, end) <= reach + SLACK and self.clear(start, hand, shut) and self.clear(hand, end, shut):
                return (hand, end)
        # A bend must be in sight of both ends. Shrinking mends slivers and keeps it off the walls.
        seen = [self.field(at, 0, 360, reach, shut).shape.buffer(-0.02, 1) for at in (start, end)]
        corners = shapely.get_coordinates(shapely.intersection(seen[0], seen[1])).tolist()
        for length, bend in sorted((dist(start, p) + dist(p, end), rounded(*p)) for p in corners):
            if length <= reach + SLACK and self.clear(start, bend, shut) and self.clear(bend, end, shut):
                return (start, bend, end)
        return None

    def _field(self, eye: Point, facing: float, arc: float, reach: float, shut: int) -> Field:
        # From exactly on a wall both of its sides would show, so a cone mounted there starts just in front.
        if arc < 360 and shapely.dwithin(self._mounts, shapely.points(eye), SLACK):
            eye = ahead(eye, facing, _STAND_OFF)
        return Field(sweep(self._screens(shut), eye, facing, arc, reach))

    def _clear(self, a: Point, b: Point, shut: int) -> bool:
        """Whether the one line from `a` to `b` meets no wall or shut door."""
        line = line_through((a, b))
        doors = self._door_tree.query(line, predicate="intersects").tolist()
        return not shapely.intersects(self._solid, line) and not any(shut >> n & 1 for n in doors)

    def _open_rays(self, a: Point, b: Point, shut: int) -> int:
        # Tracing each pair in one order only makes sight symmetric to the last bit.
        clear, doors = self._rays(a, b) if a <= b else self._rays(b, a)
        for door, through in doors:
            if shut & door:
                clear &= ~through
        return clear

    def _trace(self, a: Point, b: Point) -> tuple[int, tuple[tuple[int, int], ...]]:
        """The lines that walls leave clear, and those that pass each door. No door's state can stale it."""
        lines = lines_of(rays_between(a, b))
        clear = ~shapely.intersects(self._solid, lines)
        if not clear.any():
            return 0, ()
        through: dict[int, int] = {}
        bits = _BITS[clear].tolist()
        for line, door in self._door_tree.query(lines[clear], predicate="intersects").T.tolist():
            through[1 << door] = through.get(1 << door, 0) | bits[line]
        return sum(bits), tuple(through.items())

    def _trace_base(self, shooter: Point, target: Point, other: Point) -> int:
        """The lines that cross another figure's base."""
        if nearest_on((shooter, target), other)[0] >= 2 * BASE:
            return 0
        lines = lines_of(rays_between(*sorted((shooter, target))))
        return int(_BITS[shapely.dwithin(lines, shapely.points(other), BASE - SLACK)].sum())

    def _blasts(self, burst: Point, radius: float, at: Point, shut: int) -> bool:
        """Whether a blast reaches any part of a base."""
        return self.touches(self.field(burst, 0, 360, radius, shut), (at,), shut)

    def _doors_near(self, p: Point, reach: float) -> int:
        return sum(1 << n for n in self._door_tree.query(shapely.points(p), "dwithin", reach).tolist())

    def _trace_cover(self, shooter: Point, target: Point) -> tuple[int, int]:
        """The lines that cross hard cover, and those that cross soft."""
        leaning = self._cover.query(shapely.points(shooter), predicate="dwithin", distance=BASE + LEANING)
        lines = lines_of(rays_between(*sorted((shooter, target))))
        crossed, ignored = {"hard": 0, "soft": 0}, set(leaning.tolist())
        for line, piece in self._cover.query(lines, predicate="intersects").T.tolist():
            if piece not in ignored:
                crossed[self._plan.cover[piece].kind] |= 1 << line
        return crossed["hard"], crossed["soft"]

    def _blockers(self, shut: int) -> Floats:
        return np.concatenate([self._walls, self._doors[[n for n in range(len(self._doors)) if shut >> n & 1]]])

    @cached_property
    def _mounts(self) -> BaseGeometry:
        """Every wall and door."""
        return prepared(shapely.MultiLineString(list(lines_of(self._blockers(-1)))))

    @cached_property
    def _split(self) -> tuple[Floats, list[int]]:
        """Walls and doors split wherever they cross, each piece with the doors it is (-1 for a wall)."""
        pieces = split_at_crossings(self._blockers(-1))
        middles = shapely.points(pieces.mean(axis=1))
        owners = [0] * len(pieces)
        for piece, door in self._door_tree.query(middles, predicate="dwithin", distance=1e-7).T.tolist():
            owners[piece] |= 1 << door
        doorways = [n for n, owner in enumerate(owners) if owner]
        for n, walled in zip(doorways, shapely.dwithin(self._solid, middles[doorways], 1e-7), strict=True):
            owners[n] = 0 if walled else owners[n]
        return pieces, [owner or -1 for owner in owners]

    def _screens_with(self, shut: int) -> Floats:
        pieces, owners = self._split
        return columns(pieces[[n for n, owner in enumerate(owners) if owner < 0 or owner & shut]])
