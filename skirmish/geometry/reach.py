"""The lines that show how far a figure could walk. They are a guide; the path preview decides."""

from math import ceil, hypot

import numpy as np
import shapely

from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.footing import CROSSING, capsules, grown
from skirmish.geometry.paths import graph_of, shortest
from skirmish.geometry.segments import Floats, prepared, segments_of

CELL = 0.25
"""The side of a cell of the raster on which walks are measured."""

_MARGIN = 0.3
"""What walls are grown by: less than a clearance, or 1" doors would be missed; more than half the longest step."""

_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2))
"""From a cell to its neighbours and a knight's move away, each of which is also walked backwards."""

_STRETCH = 1.014
"""Walking by those steps is on average this much longer than walking straight."""


class Reach:
    """How far a walk gets on one board, measured on a raster round its start."""

    def __init__(self, board: Board) -> None:
        self._board = board
        plan = board.plan
        drops = [zone.outline for zone in plan.zones if not zone.passable]
        lines = [*(wall.points for wall in (*plan.walls, *plan.windows)), *((*drop, drop[0]) for drop in drops)]
        # Kept apart and indexed, since uniting a large map's walls takes longer than all its curves ever will.
        self._solids = shapely.STRtree([*capsules(segments_of(lines), _MARGIN), *map(shapely.Polygon, drops)])

    def frontiers(self, start: Point, lengths: list[float], locked: int) -> list[list[Path]]:
        """For each length, the curves at which a walk from `start` has used it up."""
        half = ceil((max(lengths) + 1) / CELL)
        offsets = np.arange(-half, half + 1) * CELL
        xs, ys = (start[n] + offsets for n in (0, 1))
        xs, ys = (line[(line > 0) & (line < self._board.plan.size[n])] for n, line in enumerate((xs, ys)))
        x, y = np.meshgrid(xs, ys, indexing="ij")
        walked = self._walked(x, y, start, locked, max(lengths) + 1)
        return [_contour(x, y, walked, length) for length in lengths]

    def _walked(self, x: Floats, y: Floats, start: Point, locked: int, limit: float) -> Floats:
        """The length of the walk to each cell; infinite where it cannot end."""
        doors: list[Path] = [door.ends for n, door in enumerate(self._board.plan.doors) if locked >> n & 1]
        barred = prepared(grown(doors, [], _MARGIN))
        free = ~shapely.intersects_xy(barred, x, y)
        near = self._solids.geometries[self._solids.query(shapely.box(x.min(), y.min(), x.max(), y.max()))]
        for solid, (left, top, right, bottom) in zip(near, shapely.bounds(near).tolist(), strict=True):
            under = (slice(*x[:, 0].searchsorted((left, right))), slice(*y[0].searchsorted((top, bottom))))
            free[under] &= ~shapely.intersects_xy(solid, x[under], y[under])
        high = shapely.intersects_xy(self._board.footing.hurdles, x, y)
        cells = np.arange(x.size).reshape(x.shape)
        pairs, costs = [], []
        for dx, dy in _STEPS:
            here = (slice(0, x.shape[0] - dx), slice(max(0, -dy), x.shape[1] - max(0, dy)))
            there = (slice(dx, None), slice(max(0, dy), x.shape[1] - max(0, -dy)))
            both = free[here] & free[there]
            pairs.append(np.stack([cells[here][both], cells[there][both]], axis=1))
            costs.append(hypot(dx, dy) * CELL / _STRETCH + (high[here] != high[there])[both] * CROSSING / 2)
        source = int(np.hypot(x - start[0], y - start[1]).argmin())
        graph = graph_of(x.size, np.concatenate(pairs), np.concatenate(costs))
        return np.where(high, np.inf, shortest(graph, source, limit)[0].reshape(x.shape))


def _contour(x: Floats, y: Floats, walked: Floats, level: float) -> list[Path]:
    """The curves where a walk is `level` long, by marching squares over the cells that can be stood on all round."""
    corners = [(slice(None, -1), slice(None, -1)), (slice(1, None), slice(None, -1))]
    corners += [(slice(1, None), slice(1, None)), (slice(None, -1), slice(1, None))]
    depth = np.stack([walked[corner] for corner in corners], axis=-1) - level + 1e-7
    crossed = np.isfinite(depth).all(axis=-1) & (depth.min(axis=-1) < 0) & (depth.max(axis=-1) > 0)
    depth = depth[crossed]
    at = np.stack([np.stack([x[c][crossed], y[c][crossed]], axis=-1) for c in corners], axis=1)
    following = np.roll(depth, -1, axis=1)
    cut = depth * following < 0
    share = (depth[cut] / (depth[cut] - following[cut]))[:, None]
    ends = (at[cut] + (np.roll(at, -1, axis=1)[cut] - at[cut]) * share).round(4).reshape(-1, 2, 2)
    curves = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(ends.tolist())))
    return [tuple(map(tuple, curve.simplify(0.03).coords)) for curve in curves if curve.length > 0.4]
