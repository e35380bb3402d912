"""What can be seen from where: sight between bases, cover, cones, blasts and throws.

Sight between two bases is 25 lines, from five points across one to five across the other. A set of those lines is
an int with a bit for each. shapely decides which lines meet what, and its answers are remembered with the board.
"""

from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from functools import cached_property, lru_cache, partial
from itertools import chain
from math import dist
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Path, Point
from skirmish.geometry.caches import HasCaches
from skirmish.geometry.plan import Plan, doors_in, mask_of
from skirmish.geometry.plane import BASE, CLEARANCE, SLACK, ahead, bearing, nearest_on, rounded
from skirmish.geometry.segments import (
    Floats,
    Shapes,
    door_segments,
    lengths,
    line_through,
    lines_of,
    prepared,
    seals,
    segments_of,
    split_at_crossings,
)
from skirmish.geometry.storeys import edges_of
from skirmish.geometry.sweep import columns, sweep

HALF_WIDTH = CLEARANCE - 0.005
"""Sight lines start just inside a base, whose rim may overhang a wall that it touches."""

LEANING = 1.0
"""Low cover this near a shooter's base is ignored: he shoots over it."""

_STAND_OFF = 0.02
"""How far in front of a wall a cone starts, if it is mounted exactly on it."""

_ROUND_THE_RIM = [side * turn for turn in range(10, 121, 10) for side in (1, -1)]
"""Where on his base a thrower's hand may be, in degrees from his aim, the likeliest first."""

_BLOCK = 4
"""Points in one block of this side share a list of the long walls near them."""

_LONG_WALLS = 12
"""The length of that list. Trying more would cost what tracing the lines does."""

_MOST_ONLOOKERS = 1_000
"""How many of either kind are remembered for one place. It is twice the most figures that there can be."""

_ACROSS = np.linspace(-HALF_WIDTH, HALF_WIDTH, 5)
_OFFSETS = np.stack([np.repeat(_ACROSS, 5), np.tile(_ACROSS, 5)], axis=1)[:, :, None]
"""Line number 5m + n joins point m of the first base to point n of the second."""

_BITS = 1 << np.arange(25)
_FANS_FROM_FIRST = tuple(sum(1 << 5 * m + n for n in range(5)) for m in range(5))
_FANS_FROM_SECOND = tuple(sum(1 << 5 * m + n for m in range(5)) for n in range(5))
"""A fan is the five lines that leave one point of a base."""


class Cover(NamedTuple):
    """What shelters a target. Less cover sorts first."""

    hard: bool = False
    soft: bool = False

    @property
    def name(self) -> str:
        if self.hard:
            return "both" if self.soft else "hard"
        return "soft" if self.soft else "none"


OPEN_GROUND = Cover()


class Ray(NamedTuple):
    """One sight line for the ruler: `stop` is where something blocks it, if anything does."""

    start: Point
    end: Point
    stop: Point | None


class _Onlookers(NamedTuple):
    """The places that are known to see one place, and those that are known not to."""

    seeing: set[Point]
    blind: set[Point]


class Field:
    """Ground that is watched or blasted. Its outline takes five times the memory of its shape, so it is made late."""

    def __init__(self, outline: Path) -> None:
        self.corners = len(outline)
        self.shape: BaseGeometry = shapely.Polygon(np.fromiter(chain.from_iterable(outline), float).reshape(-1, 2))

    @cached_property
    def outline(self) -> Path:
        xs, ys = shapely.get_coordinates(self.shape)[: self.corners].T.tolist()
        return tuple(zip(xs, ys, strict=True))


def rays_between(a: Point, b: Point) -> Floats:
    """The 25 lines joining five points across one base to five across the other."""
    apart = dist(a, b) or 1.0
    square = np.array([(a[1] - b[1]) / apart, (b[0] - a[0]) / apart])
    rays: Floats = np.array([a, b]) + _OFFSETS * square
    return rays


@lru_cache(8)
def _lines_between(a: Point, b: Point) -> Shapes:
    """The 25 lines as shapes. One shot tests them against walls, then cover, then figures."""
    return lines_of(rays_between(min(a, b), max(a, b)))


def _cut_by_one_of(walls: list[list[float]], a: Point, b: Point) -> bool:
    """Whether a single wall runs right across the strip between two bases, and so stops all 25 lines."""
    (ax, ay), apart = a, dist(a, b)
    if not apart:
        return False
    ux, uy = (b[0] - ax) / apart, (b[1] - ay) / apart
    for x1, y1, x2, y2 in walls:
        aside1, aside2 = (x1 - ax) * uy - (y1 - ay) * ux, (x2 - ax) * uy - (y2 - ay) * ux
        if (aside1 > BASE and aside2 < -BASE) or (aside2 > BASE and aside1 < -BASE):
            along1, along2 = (x1 - ax) * ux + (y1 - ay) * uy, (x2 - ax) * ux + (y2 - ay) * uy
            slant = (along2 - along1) / (aside2 - aside1)
            margin = abs(slant) * BASE + SLACK
            if margin < along1 - aside1 * slant < apart - margin:
                return True
    return False


@lru_cache(2_000)
def _vantages(clear: int, hard: int, soft: int, fans: tuple[int, ...]) -> tuple[tuple[Cover, float], ...]:
    """For each fan with a clear line, the cover on it and the share of it that is blocked."""
    found = []
    for fan in fans:
        if fan & clear:
            blocked = fan & ~clear
            cover = Cover(hard=bool(blocked or fan & hard), soft=bool(fan & clear & soft))
            found.append((cover, blocked.bit_count() / len(_ACROSS)))
    return tuple(found)


class Sight(HasCaches):
    """Sight on one board. `shut` is always the mask of the doors that are not open."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan = plan
        self._doors = door_segments(plan.doors)
        walls = segments_of([*(wall.points for wall in plan.walls), *edges_of(plan)])
        self._walls = np.concatenate([walls, seals(np.concatenate([walls, self._doors]))])
        self._wall_lines = lines_of(self._walls)
        self._solid = prepared(shapely.MultiLineString(list(self._wall_lines)))
        self._door_tree = shapely.STRtree(lines_of(self._doors))
        self._cover = shapely.STRtree([shapely.Polygon(piece.outline) for piece in plan.cover])
        # This one holds every pair of enemies among 500 figures, in about 12 MB.
        self.sees = lru_cache(64_000)(self._sees)
        self._onlookers = lru_cache(1_000)(lambda at, shut: _Onlookers(set(), set()))
        self.clear = lru_cache(4_000)(self._clear)
        self.throw = lru_cache(2_000)(self._throw)
        self.blasts = lru_cache(8_000)(self._blasts)
        self.doors_near = lru_cache(4_000)(self._doors_near)
        self._past_walls = lru_cache(12_000)(self._trace_walls)
        self._over_cover = lru_cache(6_000)(self._trace_cover)
        self._over_base = lru_cache(8_000)(self._trace_base)
        self._long_walls = lru_cache(2_000)(self._long_walls_near)
        self._fields = lru_cache(4_000)(self._field)
        self._screens = lru_cache(128)(self._screens_with)

    def _sees(self, a: Point, b: Point, shut: int) -> bool:
        """Whether any of the 25 lines between two bases is clear."""
        return self._clear_lines(a, b, shut) != 0

    def sees_any(self, a: Point, others: Iterable[Point], shut: int) -> bool:
        """Whether a base sees any of some others, which is also whether any of them sees it."""
        sees = self.sees
        return any(sees(a, b, shut) for b in others)

    def seen_from(self, eyes: AbstractSet[Point], at: Point, shut: int) -> bool:
        """`sees_any` for a side that keeps looking at one place. Only the eyes that are new to it are tried."""
        seeing, blind = self._onlookers(at, shut)
        if not seeing.isdisjoint(eyes):
            return True
        if len(blind) > _MOST_ONLOOKERS:
            blind.clear()
        for eye in sorted(eyes - blind, key=partial(dist, at)):
            if self.sees(eye, at, shut):
                if len(seeing) > _MOST_ONLOOKERS:
                    seeing.clear()
                seeing.add(eye)
                return True
            blind.add(eye)
        return False

    def _clear(self, a: Point, b: Point, shut: int) -> bool:
        """Whether the one line from `a` to `b` meets no wall or shut door."""
        line = line_through((a, b))
        if shapely.intersects(self._solid, line):
            return False
        return not shut or not shut & mask_of(self._door_tree.query(line, "intersects").tolist())

    def _doors_near(self, p: Point, reach: float) -> int:
        """The mask of the doors within `reach` of a point."""
        if not len(self._doors):
            return 0
        return mask_of(self._door_tree.query(shapely.points(p), "dwithin", reach).tolist())

    def cover(self, shooter: Point, target: Point, shut: int, figures: Iterable[Point] = ()) -> Cover | None:
        """The target's cover from the shooter's best point, or None if he is wholly hidden."""
        vantages = self.vantages(shooter, target, shut, figures)
        return min(vantages)[0] if vantages else None

    def vantages(
        self, shooter: Point, target: Point, shut: int, figures: Iterable[Point] = ()
    ) -> list[tuple[Cover, float]]:
        """From each of a shooter's points that sees the target: its cover, and the share of it that walls hide."""
        clear = self._clear_lines(shooter, target, shut)
        if not clear:
            return []
        hard, soft = self._over_cover(shooter, target)
        longest = dist(shooter, target) + 4 * BASE
        for other in figures:
            if dist(shooter, other) + dist(other, target) < longest:
                soft |= self._over_base(shooter, target, other)
        return list(_vantages(clear, hard, soft, _FANS_FROM_FIRST if shooter <= target else _FANS_FROM_SECOND))

    def rays(self, a: Point, b: Point, shut: int) -> list[Ray]:
        """Every sight line from `a` to `b`, as the rules trace them."""
        clear, found = self._clear_lines(a, b, shut), []
        blockers = shapely.MultiLineString(list(lines_of(self._blockers(shut))))
        for n, ends in enumerate(rays_between(*sorted((a, b))).tolist()):
            start, end = map(tuple, ends if a <= b else ends[::-1])
            stop = None
            if not clear >> n & 1:
                hits = shapely.get_coordinates(shapely.intersection(line_through((start, end)), blockers))
                stop = min(map(tuple, hits.tolist()), key=lambda hit: dist(start, hit), default=end)
            found.append(Ray(start, end, stop))
        return found

    def _clear_lines(self, a: Point, b: Point, shut: int) -> int:
        """The lines between two bases that no wall or shut door stops."""
        # Tracing each pair in one order only makes sight symmetric to the last bit.
        clear, doors = self._past_walls(a, b) if a <= b else self._past_walls(b, a)
        for door, through in doors:
            if shut & door:
                clear &= ~through
        return clear

    def _trace_walls(self, a: Point, b: Point) -> tuple[int, tuple[tuple[int, int], ...]]:
        """The lines that walls leave clear, and those that pass each door. No door's state can stale it."""
        # Most pairs on a map are plainly hidden from each other, which is far cheaper to find out.
        for x, y in (a, b):
            if _cut_by_one_of(self._long_walls(x // _BLOCK, y // _BLOCK), a, b):
                return 0, ()
        lines = _lines_between(a, b)
        clear = ~shapely.intersects(self._solid, lines)
        bits = _BITS[clear].tolist()
        through: dict[int, int] = {}
        if bits and len(self._doors):
            for line, door in self._door_tree.query(lines[clear], "intersects").T.tolist():
                through[1 << door] = through.get(1 << door, 0) | bits[line]
        return sum(bits), tuple(through.items())

    def _long_walls_near(self, column: float, row: float) -> list[list[float]]:
        """The walls that hide most from a block, as x1, y1, x2, y2: the longest for their distance."""
        middle = shapely.points(((column + 0.5) * _BLOCK, (row + 0.5) * _BLOCK))
        near = self._wall_tree.query(middle, "dwithin", 4 * _BLOCK)
        looming = lengths(self._walls[near]) / (shapely.distance(middle, self._wall_lines[near]) + _BLOCK)
        walls: list[list[float]] = self._walls[near[np.argsort(-looming)[:_LONG_WALLS]]].reshape(-1, 4).tolist()
        return walls

    @cached_property
    def _wall_tree(self) -> shapely.STRtree:
        return shapely.STRtree(self._wall_lines)

    def _trace_cover(self, shooter: Point, target: Point) -> tuple[int, int]:
        """The lines that cross hard cover, and those that cross soft."""
        crossed = {"hard": 0, "soft": 0}
        if hits := self._cover.query(_lines_between(shooter, target), "intersects").T.tolist():
            leaning = self._cover.query(shapely.points(shooter), "dwithin", BASE + LEANING).tolist()
            for line, piece in hits:
                if piece not in leaning:
                    crossed[self._plan.cover[piece].kind] |= 1 << line
        return crossed["hard"], crossed["soft"]

    def _trace_base(self, shooter: Point, target: Point, other: Point) -> int:
        """The lines that cross another figure's base."""
        if nearest_on((shooter, target), other)[0] >= 2 * BASE:
            return 0
        crossing = shapely.dwithin(_lines_between(shooter, target), shapely.points(other), BASE - SLACK)
        return int(_BITS[crossing].sum())

    def field(self, eye: Point, facing: float, arc: float, reach: float, shut: int) -> Field:
        """A cone, or with a full arc a blast. Doors beyond its reach cannot change it, so they do not key it."""
        return self._fields(eye, facing, arc, reach, shut & self.doors_near(eye, reach + 1))

    def _field(self, eye: Point, facing: float, arc: float, reach: float, shut: int) -> Field:
        # From exactly on a wall both of its sides would show, so a cone mounted there starts just in front.
        if arc < 360 and shapely.dwithin(self._mounts, shapely.points(eye), SLACK):
            eye = ahead(eye, facing, _STAND_OFF)
        return Field(sweep(self._screens(shut), eye, facing, arc, reach))

    def touches(self, field: Field, path: Path, shut: int) -> bool:
        """Whether any part of a base lies in a field, anywhere along a path."""
        line = line_through(path)
        near = shapely.distance(field.shape, line)
        if near < CLEARANCE - SLACK or near > BASE + SLACK:
            return bool(near < BASE)
        # The rim of a base may overhang a wall, but is not seen or blasted through it.
        edge = shapely.get_point(shapely.shortest_line(field.shape, line), 0)
        doors = mask_of(self._door_tree.query(edge, "dwithin", SLACK).tolist())
        return not shapely.dwithin(self._solid, edge, SLACK) and not shut & doors

    def _blasts(self, burst: Point, radius: float, at: Point, shut: int) -> bool:
        """Whether a blast reaches any part of a base."""
        if dist(burst, at) > radius + BASE + SLACK:
            return False
        return self.touches(self.field(burst, 0, 360, radius, shut), (at,), shut)

    def _throw(self, start: Point, end: Point, shut: int, reach: float) -> Path | None:
        """An open path within `reach`: straight from any part of the base, as a shot is, or else with one bend."""
        if dist(start, end) > reach + SLACK or not self.clear(end, end, shut):
            return None
        if self.clear(start, end, shut):
            return (start, end)
        aim = bearing(start, end)
        hands = [ahead(start, aim + turn, HALF_WIDTH) for turn in _ROUND_THE_RIM]
        walled = shapely.intersects(self._solid, lines_of(np.array([(hand, end) for hand in hands])))
        for hand in (hands[n] for n in np.flatnonzero(~walled)):
            if dist(hand, end) <= reach + SLACK and self.clear(hand, end, shut) and self.clear(start, hand, shut):
                return (hand, end)
        # A bend must be in sight of both ends. Shrinking mends slivers and keeps it off the walls.
        seen = [self.field(at, 0, 360, reach, shut).shape.buffer(-0.02, 1) for at in (start, end)]
        corners = shapely.get_coordinates(shapely.intersection(seen[0], seen[1])).tolist()
        ways = ((dist(start, p) + dist(p, end), p) for p in corners)
        for _, bend in sorted((length, rounded(*p)) for length, p in ways if length <= reach + SLACK):
            if self.clear(start, bend, shut) and self.clear(bend, end, shut):
                return (start, bend, end)
        return None

    def _blockers(self, shut: int) -> Floats:
        """The walls and the shut doors."""
        return np.concatenate([self._walls, self._doors[doors_in(shut, len(self._doors))]])

    @cached_property
    def _mounts(self) -> BaseGeometry:
        """What a camera may be fixed to: every wall and door."""
        return prepared(shapely.MultiLineString([*self._wall_lines, *lines_of(self._doors)]))

    @cached_property
    def _pieces(self) -> tuple[Floats, list[int]]:
        """Walls and doors split wherever they cross, and for each piece the mask of the doors that it is part of.

        A piece of wall has none, even where a door lies along it.
        """
        pieces = split_at_crossings(np.concatenate([self._walls, self._doors]))
        middles = shapely.points(pieces.mean(axis=1))
        doors = [0] * len(pieces)
        for piece, door in self._door_tree.query(middles, "dwithin", 1e-7).T.tolist():
            if not shapely.dwithin(self._solid, middles[piece], 1e-7):
                doors[piece] |= 1 << door
        return pieces, doors

    def _screens_with(self, shut: int) -> Floats:
        """The pieces that stop sight, as `sweep` takes them."""
        pieces, doors = self._pieces
        return columns(pieces[[n for n, mask in enumerate(doors) if not mask or mask & shut]])
