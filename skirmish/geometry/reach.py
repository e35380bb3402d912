"""Every place that a walk can get to, and the way to each. It is a guide; the path preview decides.

A shortest way bends only at corners. Those are searched first, and each cell is then given the corner from which
it is soonest reached in a straight line. Lines are tried on a raster, by the thousand.
"""

from collections.abc import Iterator
from math import cos, radians

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.engine.slices import Steps
from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.footing import CROSSING, capsules
from skirmish.geometry.paths import graph_of, shortest
from skirmish.geometry.plan import doors_in
from skirmish.geometry.plane import BASE, CLEARANCE, ahead
from skirmish.geometry.raster import Flags, Raster, polygons_of
from skirmish.geometry.segments import Floats, Indices, door_segments, lines_of, segments_of
from skirmish.geometry.storeys import edges_of

Bits = NDArray[np.uint64]

FINE = 0.125
"""The side of a cell of the raster on which lines are tried."""
MARGIN = CLEARANCE - 1.2 * FINE
"""What obstacles are grown by on it. A legal line, which may graze its clearance, then meets none of their cells."""
BEYOND = 0.6
"""Cells are measured to this much past the end of the walk, so that its edge can be drawn between them."""

_WALL, _BARRED, _COVER = 1, 2, 4
_STRIDE = 0.5
"""A line is looked at once in so many inches, which is less than any obstacle is thick."""
_LINES_AT_ONCE = 3_000
_CORNERS_AT_ONCE = 12
_SHARPEST = cos(radians(45))
"""Corners are rounded off, so a taut way turns less than this at any one."""
_BESIDE = 0.6
"""A cell this near to a corner is tried from it whichever way it lies."""


class Obstacles:
    """What slows or stops a walk on one board. They are kept apart and indexed, since uniting them all is slow."""

    def __init__(self, board: Board) -> None:
        plan = board.plan
        self.walls = segments_of([*(wall.points for wall in (*plan.walls, *plan.windows)), *edges_of(plan)])
        self._walls = shapely.STRtree(lines_of(self.walls))
        self._drops = shapely.STRtree([shapely.Polygon(zone.outline) for zone in plan.zones if not zone.passable])
        self._cover = shapely.STRtree([shapely.Polygon(piece.outline) for piece in plan.cover])

    def walls_in(self, area: BaseGeometry, margin: float) -> list[BaseGeometry]:
        return list(capsules(self.walls[self._walls.query(area)], margin))

    def drops_in(self, area: BaseGeometry, margin: float) -> list[BaseGeometry]:
        return list(shapely.buffer(self._drops.geometries[self._drops.query(area)], margin, quad_segs=3))

    def cover_in(self, area: BaseGeometry, margin: float) -> list[BaseGeometry]:
        return list(shapely.buffer(self._cover.geometries[self._cover.query(area)], margin, quad_segs=3))


class Walks:
    """The shortest ways from `start` that are up to `far` long, round the bases of `enemies`. `search` finds them.

    Its arrays are over `cells`, row by row. A cell on low cover is walked over, but nobody can stop there.
    """

    def __init__(self, board: Board, start: Point, far: float, locked: int, enemies: Path) -> None:
        self._board, self._start, self._far, self._locked = board, np.array(start), far, locked
        self._enemies = [at for at in enemies if np.hypot(*(self._start - at)) < far + 1]
        self._limit = far + BEYOND
        self._area = shapely.Point(start).buffer(far + 2, 2)
        self.cells = Raster(start, self._limit + 0.5, board.plan.size, min(max(far / 60, 0.2), 0.5))
        self.fine = Raster(start, self._limit + 1.5, board.plan.size, FINE)
        self.at = self.cells.centres
        self.cost = np.full(len(self.at), np.inf)
        self._from = np.zeros(len(self.at), dtype=np.intp)
        """The corner that each cell is reached from."""
        self._under = self.fine.index(self.at)

    def search(self) -> Steps[None]:
        yield from self._lay_out()
        yield from self._search_corners()
        yield from self._search_cells()
        self.reached: Flags = self.cost <= self._far
        self.stands: Flags = self.reached & (self._ground[self._under] == 0)

    def _lay_out(self) -> Steps[None]:
        obstacles, doors = self._board.cache(Obstacles), self._board.plan.doors
        solid = [*obstacles.walls_in(self._area, MARGIN), *obstacles.drops_in(self._area, MARGIN)]
        self._ground = self.fine.covered(solid).astype(np.uint8) * _WALL
        yield
        self._locks = door_segments(doors)[doors_in(self._locked, len(doors))]
        bases = [shapely.Point(at).buffer(BASE + MARGIN, 4) for at in self._enemies]
        self._ground[self.fine.covered([*capsules(self._locks, MARGIN), *bases])] |= _BARRED
        self._ground[self.fine.covered(obstacles.cover_in(self._area, MARGIN))] |= _COVER
        yield

    def _lines(self, starts: Floats, ends: Floats) -> Iterator[tuple[Indices, NDArray[np.int32]]]:
        """Some lines in batches of like length: which they are, and the fine cells along each."""
        lengths = np.hypot(*(ends - starts).T)
        order = lengths.argsort()
        for first in range(0, len(order), _LINES_AT_ONCE):
            batch = order[first : first + _LINES_AT_ONCE]
            yield batch, self.fine.along(starts[batch], ends[batch], int(lengths[batch[-1]] / _STRIDE) + 2)

    def _priced(self, starts: Floats, ends: Floats, stopped_by: int) -> Steps[Floats]:
        """What each of some straight walks costs. That is infinite if it is stopped."""
        costs: Floats = np.hypot(*(ends - starts).T)
        for batch, cells in self._lines(starts, ends):
            ground = self._ground.take(cells, mode="clip")
            high = ground & _COVER
            costs[batch] += (high[1:] != high[:-1]).sum(axis=0) * CROSSING / 2
            costs[batch[np.bitwise_or.reduce(ground, axis=0) & stopped_by > 0]] = np.inf
            yield
        return costs

    def _search_corners(self) -> Steps[None]:
        """The start is corner 0. The points by which enemies are rounded come next, and then the board's own."""
        paths, start = self._board.paths, self._start
        network, pairs = paths.network
        near = np.flatnonzero(np.hypot(*(network - start).T) < self._far)
        rings = np.array([(ahead(at, turn, 2 * BASE + 0.02), at) for at in self._enemies for turn in range(0, 360, 30)])
        rings = rings.reshape(-1, 2, 2)
        rings = rings[self._board.footing.fits(rings[:, 0]) & (np.hypot(*(rings[:, 0] - start).T) < self._far)]
        at, loose = np.concatenate([[start], rings[:, 0], network[near]]), 1 + len(rings)
        inwards = np.zeros_like(network)
        inwards[: len(paths.corners.at)] = paths.corners.back + paths.corners.on
        self._inwards = np.concatenate([[(0, 0)], rings[:, 1] - rings[:, 0], inwards[near]])
        """From each corner, towards what it is a corner of."""
        number = np.full(len(network), -1)
        number[near] = np.arange(len(near)) + loose
        known = number[pairs]
        known = known[(known >= 0).all(axis=1)]
        apart = np.hypot(*(at[None] - at[:loose, None]).transpose(2, 0, 1))
        tried = np.argwhere(np.triu(apart + apart[0, :loose, None] < self._far, 1))
        yield
        known_costs = yield from self._priced(at[known[:, 0]], at[known[:, 1]], _BARRED)
        tried_costs = yield from self._priced(at[tried[:, 0]], at[tried[:, 1]], _WALL | _BARRED)
        links, costs = np.concatenate([known, tried]), np.concatenate([known_costs, tried_costs])
        usable = np.isfinite(costs)
        self._corners = at
        self._to_corner, before = shortest(graph_of(len(at), links[usable], costs[usable]), 0, self._far)
        self._before = np.maximum(before, 0)
        self._order = self._to_corner.argsort()[: np.isfinite(self._to_corner).sum()]
        """The corners that can be reached, the nearest first."""

    def _search_cells(self) -> Steps[None]:
        free = (self._ground[self._under] & (_WALL | _BARRED) == 0) & self._board.footing.on_table(*self.at.T)
        self._free: Flags = free
        cells = np.flatnonzero(free & (np.hypot(*(self.at - self._start).T) < self._limit))
        self.cost[cells] = yield from self._priced(self._corners[[0] * len(cells)], self.at[cells], _WALL | _BARRED)
        # Nothing betters a straight line over open ground.
        cells = cells[self.cost[cells] > np.hypot(*(self.at[cells] - self._start).T) + 0.01]
        x, y = self.at[cells].astype(np.float32).T
        for first in range(1, len(self._order), _CORNERS_AT_ONCE):
            corners = self._order[first : first + _CORNERS_AT_ONCE]
            corner, cell = self._worth_trying(corners, x, y, np.minimum(self.cost[cells] - 0.01, self._limit))
            corner, cell = corners[corner], cells[cell]
            costs = yield from self._priced(self._corners[corner], self.at[cell], _WALL | _BARRED)
            costs += self._to_corner[corner]
            np.minimum.at(self.cost, cell, costs)
            best = np.isfinite(costs) & (costs == self.cost[cell])
            self._from[cell[best]] = corner[best]
            yield

    def _worth_trying(
        self, corners: Indices, x: NDArray[np.float32], y: NDArray[np.float32], to_beat: Floats
    ) -> tuple[Indices, ...]:
        """The pairs of a corner and a point where the way would be taut, and might be shorter than it is so far."""
        at = self._corners[corners]
        heading = at - self._corners[self._before[corners]]
        heading /= np.maximum(np.hypot(*heading.T), 1e-9)[:, None]
        inwards = self._inwards[corners]
        side = np.sign(heading[:, 0] * inwards[:, 1] - heading[:, 1] * inwards[:, 0])
        columns = np.stack([*at.T, *heading.T, side, self._to_corner[corners]]).astype(np.float32)[:, :, None]
        corner_x, corner_y, east, south, turns, so_far = columns
        dx, dy = x - corner_x, y - corner_y
        apart = np.sqrt(dx * dx + dy * dy)
        taut = (dx * east + dy * south > _SHARPEST * apart) & ((east * dy - south * dx) * turns > -0.05 * apart)
        return np.nonzero((taut | (apart < _BESIDE)) & (apart + so_far < to_beat.astype(np.float32)))

    def at_the_end(self, marks: Bits) -> Bits:
        """For each cell, the bits that the fine raster has there."""
        return marks[self._under]

    def on_the_way(self, marks: Bits) -> Steps[Bits]:
        """For each cell, all the bits that the fine raster has anywhere on the way to it."""
        cells, order = np.flatnonzero(self.cost <= self._limit), self._order
        starts = self._corners[np.concatenate([self._before[order], self._from[cells]])]
        ends = np.concatenate([self._corners[order], self.at[cells]])
        legs = np.zeros(len(starts), dtype=np.uint64)
        for batch, along in self._lines(starts, ends):
            legs[batch] = np.bitwise_or.reduce(marks.take(along, mode="clip"), axis=0)
            yield
        to_corner = np.zeros(len(self._corners), dtype=np.uint64)
        for corner, leg in zip(order, legs, strict=False):
            to_corner[corner] = to_corner[self._before[corner]] | leg
        found = np.zeros(len(self.at), dtype=np.uint64)
        found[cells] = to_corner[self._from[cells]] | legs[len(order) :]
        return found

    def within(self, far: float) -> BaseGeometry:
        """The ground that is within so long a walk. It runs on up to the middle of whatever stops the walk."""
        left = np.clip(far - self.cost, -BEYOND, BEYOND)
        return self.cells.above_zero(left[self.cells.nearest(self._free)], 1.0)

    def trimmed(self, ground: BaseGeometry, margin: float) -> Steps[BaseGeometry]:
        """Some ground less all that stops a walk, and less any scrap of it that is cut off behind a wall."""
        obstacles = self._board.cache(Obstacles)
        solid = [*obstacles.walls_in(ground, margin), *obstacles.drops_in(ground, margin)]
        solids = np.array([*solid, *capsules(self._locks, margin)], dtype=object)
        shapely.prepare(ground)
        cut = shapely.union_all(solids[shapely.intersects(ground, solids)])
        yield
        x, y = self.at[self.reached].T
        parts = polygons_of(ground.difference(cut).intersection(shapely.box(0, 0, *self._board.plan.size)), 0.1)
        shapely.prepare(parts)
        return shapely.MultiPolygon([part for part in parts if shapely.contains_xy(part, x[::3], y[::3]).any()])
