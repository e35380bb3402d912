"""Where a base may stand, and where it may walk in a straight line.

Each obstacle is grown by a base's clearance, so that only the base's centre need be tested. `solid` is the walls,
windows and impassable ground, so grown; `hurdles` is the low cover; and `doorways` are the doors.
"""

from functools import cached_property, lru_cache
from math import dist, tau
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Path, Point
from skirmish.geometry.jambs import eased
from skirmish.geometry.obstacles import Obstacle
from skirmish.geometry.plan import Plan, doors_in, mask_of
from skirmish.geometry.plane import BASE, CLEARANCE, SLACK, between, length, rounded, runs_of, takes_stairs
from skirmish.geometry.segments import (
    Floats,
    Indices,
    Shapes,
    door_segments,
    lengths,
    line_through,
    lines_of,
    pieces_of,
    prepared,
    segments_of,
)
from skirmish.geometry.storeys import edges_of, holds, outline_of, voids_of

CROSSING = 2.0
"""What crossing low cover adds to a move."""

ROOMY = CLEARANCE + 0.003
"""The clearance of points that we choose, so that rounding them cannot make them illegal."""

_LINES_AT_ONCE = 40_000
"""A cluttered map has millions of lines to try, which as shapes all at once would take gigabytes."""

_CROWDED = 1_500
"""The edges of walls and cover from which a map is worked on in parts."""

_MANY_LINES = 30
"""From so many lines at once, it pays to drop those that plainly cross a wall before shapely sees them."""

_BLOCK = 8
"""The side of the parts in which a crowded map's free ground is worked out."""

_FURTHEST_NUDGE = 4
"""How far from a point a place to stand is looked for."""

_TIGHT = CLEARANCE - 1e-6
"""What obstacles are grown by, so that a base at exactly its clearance is legal."""

_CAP = (np.arange(16) + 0.5) * tau / 16 - tau / 4
"""The directions of a capsule's corners: eight round each end."""

_CELL = 0.2
"""A raster's cell. One beside a cell that a wall passes through lies within 0.45" of it, which is inside `solid`."""

_MOST_MARKS = 200
"""A longer wall is marked on the raster with gaps, which only lets more lines through."""

_PROBES = (np.arange(32, dtype=np.float32)[:, None] + 0.5) / 32
"""The shares of its length at which a line is looked up in the raster."""


class Leg(NamedTuple):
    """A straight walk that no wall stops: how often it steps on or off cover, and the doors it needs."""

    hurdles: int
    doors: int


class Legs(NamedTuple):
    """Many legs at once. `kept` says which of the lines given they are, and `doors` pairs legs with their doors."""

    kept: Indices
    costs: Floats
    doors: Indices

    def passable(self, locked: int) -> Indices:
        """Which of the legs need none of the `locked` doors."""
        if not locked or not self.doors.size:
            return np.arange(len(self.kept))
        legs, doors = self.doors
        barred = np.zeros(doors.max() + 1, dtype=bool)
        barred[doors_in(locked, len(barred))] = True
        usable = np.ones(len(self.kept), dtype=bool)
        usable[legs[barred[doors]]] = False
        return np.flatnonzero(usable)


def capsules(segments: Floats, radius: float) -> Shapes:
    """Each segment grown by `radius`. The rounded ends are drawn outside the true circle, never inside."""
    run = segments[:, 1] - segments[:, 0]
    turns = np.arctan2(run[:, 1], run[:, 0])[:, None] + _CAP
    rim = np.stack([np.cos(turns), np.sin(turns)], axis=2) * radius / np.cos(tau / 32)
    rings = rim + np.repeat(segments[:, ::-1], 8, axis=1)
    return np.asarray(shapely.polygons(rings)) if len(rings) else np.empty(0, dtype=object)


def grown(lines: list[Path], outlines: list[Path], radius: float) -> BaseGeometry:
    """Everywhere within `radius` of some lines and filled outlines."""
    edges = segments_of([*lines, *((*outline, outline[0]) for outline in outlines)])
    pieces = [*capsules(edges, radius), *map(shapely.Polygon, outlines)]
    if len(pieces) > _CROWDED and shapely.geos_version >= (3, 12):
        return shapely.disjoint_subset_union_all(pieces)
    return shapely.union_all(pieces)


class WallRaster:
    """A quick first test of lines against walls. It may let a blocked line through, and never stops a clear one."""

    def __init__(self, walls: Floats, size: Point) -> None:
        run = walls[:, 1] - walls[:, 0]
        counts = np.minimum(np.hypot(*run.T) // _CELL + 2, _MOST_MARKS).astype(int)
        wall = np.repeat(np.arange(len(walls)), counts)
        shares = (np.arange(len(wall)) - (counts.cumsum() - counts)[wall]) / (counts[wall] - 1)
        marks = walls[wall, 0] + run[wall] * shares[:, None]
        on_table = ((marks >= 0) & (marks <= size)).all(axis=1)
        # A border of two cells goes round the table. Its outer cells stay clear, and stand for everywhere beyond.
        x, y = (marks[on_table] / _CELL).astype(int).T + 2
        self._solid = np.zeros([int(side / _CELL) + 5 for side in size], dtype=bool)
        for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
            self._solid[x + dx, y + dy] = True
        self._last = np.array(self._solid.shape, dtype=np.float32).reshape(2, 1, 1) - 1

    def passing(self, lines: Floats) -> Indices:
        """Which of some segments may be clear."""
        start, end = (lines / _CELL + 2).transpose(1, 2, 0).astype(np.float32, order="C")
        cells = start[:, None] + (end - start)[:, None] * _PROBES
        x, y = np.minimum(np.maximum(cells, 0, out=cells), self._last, out=cells).astype(np.int32)
        return np.flatnonzero(~self._solid.take(x * self._solid.shape[1] + y).any(axis=0))


class Footing:
    """Standing and straight walks on one board. `shut` and `locked` are masks of its doors."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self.size = plan, plan.size
        self._door_ends = door_segments(plan.doors)
        self._barriers = eased([wall.points for wall in (*plan.walls, *plan.windows)], self._door_ends)
        self._barriers += edges_of(plan)
        self._voids = voids_of(plan)
        self._drops = [*(zone.outline for zone in plan.zones if not zone.passable), *map(outline_of, self._voids)]
        self._crowded = sum(map(len, [*self._barriers, *(piece.outline for piece in plan.cover)])) > _CROWDED
        self.doorways = shapely.STRtree(capsules(self._door_ends, _TIGHT))
        self.leg = lru_cache(12_000)(self._leg)
        self.obstacle = lru_cache(6_000)(self._obstacle)
        self.doorway_stretch = lru_cache(2_000)(self._doorway_stretch)
        self.slide = lru_cache(4_000)(self._slide)
        self._barred = lru_cache(8)(self._doorways_of)
        self._free_ground = lru_cache(8)(self._ground_with)

    @cached_property
    def solid(self) -> BaseGeometry:
        """Where walls, windows and impassable ground leave no room for the centre of a base."""
        return prepared(grown(self._barriers, self._drops, _TIGHT))

    @cached_property
    def hurdles(self) -> BaseGeometry:
        """Low cover. Pieces with no room for a base between them are crossed as one."""
        return prepared(grown([], [piece.outline for piece in self._plan.cover], _TIGHT))

    @cached_property
    def raster(self) -> WallRaster:
        return WallRaster(segments_of(self._barriers), self.size)

    @cached_property
    def _hurdle_edges(self) -> shapely.STRtree:
        edges = pieces_of(shapely.boundary(self.hurdles)) if self._plan.cover else np.empty((0, 2, 2))
        return shapely.STRtree(lines_of(edges))

    @cached_property
    def rims(self) -> list[BaseGeometry]:
        """The obstacles as a path should round them: walls, cover, and doors that join no wall."""
        walls = grown(self._barriers, self._drops, ROOMY)
        cover = grown([], [piece.outline for piece in self._plan.cover], ROOMY)
        hung = shapely.intersects(self.solid, shapely.points(self._door_ends)).reshape(-1, 2).all(axis=1)
        return [walls, cover, *capsules(self._door_ends[~hung], ROOMY)]

    def thresholds(self) -> Floats:
        """For each door, the line straight through its middle from clear of one side to clear of the other."""
        run = self._door_ends[:, 1] - self._door_ends[:, 0]
        across = run[:, ::-1] * (1, -1) / np.hypot(*run.T)[:, None] * (ROOMY + 0.04)
        lines: Floats = self._door_ends.mean(axis=1)[:, None] + np.stack([across, -across], axis=1)
        return lines

    def on_table(self, x: Floats | float, y: Floats | float) -> Any:
        """Whether a base is wholly on the table, for one point or for arrays of them."""
        width, height = self._plan.size
        return (x >= _TIGHT) & (y >= _TIGHT) & (x <= width - _TIGHT) & (y <= height - _TIGHT)

    def fits(self, points: Floats) -> NDArray[np.bool_]:
        """At which of some points a base is on the table and outside `solid`."""
        x, y = points.T
        return np.asarray(self.on_table(x, y) & ~shapely.intersects_xy(self.solid, x, y))

    def in_solid(self, shapes: Any) -> NDArray[np.bool_]:
        """Which of some points or lines touch a wall or impassable ground, as grown."""
        if not self._crowded or len(shapes) < _CROWDED:
            return np.asarray(shapely.intersects(self.solid, shapes))
        # One test against the whole meets every wall level with the shape, so many are tested part by part.
        hit = np.zeros(len(shapes), dtype=bool)
        hit[shapely.STRtree(shapes).query(self._solid_parts, predicate="intersects")[1]] = True
        return hit

    @cached_property
    def _solid_parts(self) -> Shapes:
        return np.asarray(shapely.get_parts(self.solid))

    def legs(self, segments: Floats) -> Legs:
        """Those of some straight walks that no wall stops, with what each costs and the doors that it needs."""
        if len(segments) > _LINES_AT_ONCE:
            half = len(segments) // 2
            first, second = self.legs(segments[:half]), self.legs(segments[half:])
            return Legs(
                np.concatenate([first.kept, second.kept + half]),
                np.concatenate([first.costs, second.costs]),
                np.hstack([first.doors, second.doors + np.array([[len(first.kept)], [0]])]),
            )
        kept, lines, costs = self._past_walls(segments)
        return Legs(kept, costs, self.doorways.query(lines, predicate="intersects"))

    def _past_walls(self, segments: Floats) -> tuple[Indices, Shapes, Floats]:
        """Which of some straight walks no wall stops, those as shapes, and their costs."""
        kept = self.raster.passing(segments) if len(segments) > _MANY_LINES else np.arange(len(segments))
        lines = lines_of(segments.take(kept, axis=0))
        clear = ~self.in_solid(lines)
        kept, lines = kept[clear], lines[clear]
        costs = lengths(segments.take(kept, axis=0))
        if self._plan.cover and len(over := np.flatnonzero(shapely.intersects(self.hurdles, lines))):
            steps = self._hurdle_edges.query(lines[over], predicate="intersects")[0]
            costs[over] += np.bincount(steps, minlength=len(over)) * CROSSING / 2
        return kept, lines, costs

    def walkable(self, segments: Floats, locked: int) -> tuple[Indices, Floats]:
        """Which of some straight walks no wall or locked door stops, and what each of those costs."""
        kept, lines, costs = self._past_walls(segments)
        if not locked:
            return kept, costs
        usable = ~shapely.intersects(self._barred(locked), lines)
        return kept[usable], costs[usable]

    def _doorways_of(self, doors: int) -> BaseGeometry:
        """Some doorways as one shape."""
        return prepared(shapely.union_all(self.doorways.geometries[doors_in(doors, len(self._door_ends))]))

    def doorways_at(self, points: Floats) -> Indices:
        """Which of some points would hold a door open."""
        found: Indices = self.doorways.query(shapely.points(points), predicate="intersects")[0]
        return found

    def _doorway_stretch(self, path: Path, door: int) -> tuple[float, float]:
        """How far along a path a base first reaches a door, and how far along it is last in the doorway."""
        if takes_stairs(path):
            runs = (each for each in runs_of(path) if self.doorways.geometries[door].intersects(line_through(each[1])))
            inside_at = [begins + along for begins, run in runs for along in self._doorway_stretch(run, door)]
            return min(inside_at), max(inside_at)
        if not length(path):
            return 0.0, 0.0
        line = shapely.LineString(path)
        inside = shapely.get_coordinates(shapely.intersection(line, self.doorways.geometries[door]))
        along = np.asarray(shapely.line_locate_point(line, shapely.points(inside)))
        # A path that doubles back passes a point twice, so its far end is measured from the other end.
        back = np.asarray(shapely.line_locate_point(shapely.reverse(line), shapely.points(inside)))
        return float(along.min()), float(line.length - back.min())

    def wide_enough(self, path: Path, radius: float, shut: int) -> bool:
        """Whether a disc wider than a base can follow a path without crossing cover or opening a door."""
        line, extra = line_through(path), radius - CLEARANCE
        width, height = self._plan.size
        doors = mask_of(self.doorways.query(line, predicate="dwithin", distance=extra).tolist())
        return (
            all(radius <= x <= width - radius and radius <= y <= height - radius for x, y in path)
            and not any(shapely.dwithin(shape, line, extra) for shape in (self.solid, self.hurdles))
            and not shut & doors
        )

    def nearest_stand(self, p: Point, shut: int, others: tuple[Point, ...] = ()) -> Point:
        """The nearest point to `p` where a base fits, clear of the bases at `others`."""
        if not self.obstacle(p, shut) and all(dist(p, other) >= 2 * BASE for other in others):
            return p
        (x, y), far = p, _FURTHEST_NUDGE
        ground = self._free_ground(shut, self._block_of(p))
        near: BaseGeometry = shapely.clip_by_rect(ground, x - far, y - far, x + far, y + far).buffer(0)
        for other in others:
            if dist(p, other) < 7:  # From further off, no base reaches into a corner of that square.
                near = near.difference(shapely.Point(other).buffer(1.01))
        if near.is_empty:
            return p
        return rounded(*shapely.get_coordinates(shapely.shortest_line(near, shapely.Point(p)))[0].tolist())

    def _block_of(self, p: Point) -> Point | None:
        """On a crowded map the free ground is worked out a block at a time, or each door opened would stall it."""
        return (p[0] // _BLOCK * _BLOCK, p[1] // _BLOCK * _BLOCK) if self._crowded else None

    def _ground_with(self, shut: int, block: Point | None) -> BaseGeometry:
        """The ground where a base can stand, on the whole table or round one block."""
        width, height = self._plan.size
        table = shapely.box(ROOMY, ROOMY, width - ROOMY, height - ROOMY)
        doors = self._door_ends[doors_in(shut, len(self._door_ends))]
        if block is None:
            return table.difference(shapely.union_all([*self.rims[:2], *capsules(doors, ROOMY)]))
        low, high = np.array(block) - _FURTHEST_NUDGE, np.array(block) + _BLOCK + _FURTHEST_NUDGE
        near = ((doors.max(axis=1) > low - 1) & (doors.min(axis=1) < high + 1)).all(axis=1)
        ground: BaseGeometry = table.intersection(shapely.box(*low.tolist(), *high.tolist()))
        for taken in (*self.rims[:2], shapely.union_all(capsules(doors[near], ROOMY))):
            ground = ground.difference(taken)
        return ground

    def _obstacle(self, p: Point, shut: int) -> Obstacle | None:
        """What keeps a base from standing at `p`, if anything does."""
        if not self.on_table(*p):
            return Obstacle.EDGE
        if shapely.intersects_xy(self.solid, *p):
            if any(holds(void, p, BASE) for void in self._voids):
                return Obstacle.VOID
            drop = any(shapely.Polygon(zone).distance(shapely.Point(p)) < 0.5 for zone in self._drops)
            return Obstacle.DROP if drop else Obstacle.WALL
        if shapely.intersects_xy(self.hurdles, *p):
            return Obstacle.COVER
        if shut and shut & self._doors_met(shapely.points(p)):
            return Obstacle.SHUT_DOOR
        return None

    def _leg(self, a: Point, b: Point) -> Leg | None:
        """The straight walk from `a` to `b`, or None if a wall or the table's edge stops it."""
        line = line_through((a, b))
        if not self.on_table(*b) or shapely.intersects(self.solid, line):
            return None
        return Leg(self._hurdles_met(line), self._doors_met(line))

    def _hurdles_met(self, line: BaseGeometry) -> int:
        """How often a line steps onto cover or off it."""
        if self._plan.cover and shapely.intersects(self.hurdles, line):
            return len(self._hurdle_edges.query(line, predicate="intersects"))
        return 0

    def _doors_met(self, shape: BaseGeometry) -> int:
        """The mask of the doorways that a point or a line touches."""
        return mask_of(self.doorways.query(shape, predicate="intersects").tolist()) if self._plan.doors else 0

    def _slide(self, a: Point, b: Point, shut: int) -> Point:
        """How far towards `b` a base gets before a wall, a shut door, cover or the table's edge."""

        def free(p: Point) -> bool:
            line = line_through((a, p))
            if not self.on_table(*p) or shapely.intersects(self.solid, line) or self._hurdles_met(line):
                return False
            return not any(shapely.intersects(doorway, line) for doorway in doorways)

        near = self.doorways.query(line_through((a, b)), "dwithin", SLACK).tolist()
        doorways = [self.doorways.geometries[n] for n in near if shut >> n & 1]
        if free(b):
            return b
        good, bad = 0.0, 1.0
        while (bad - good) * dist(a, b) > SLACK:
            middle = (good + bad) / 2
            if free(between(a, b, middle)):
                good = middle
            else:
                bad = middle
        return between(a, b, good)
