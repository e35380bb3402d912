"""Heat on a chart, where whole circles and roads are coloured."""

from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.scene import JUNCTION, Chart
from skirmish.engine.values import Point, percent
from skirmish.geometry.plane import nearest_on
from skirmish.lab.heat import Glow, Layer, Spot
from skirmish.lab.stages import Stage
from skirmish.lab.traces import Grid, Trace

_LANE, _HALF_WIDTH, _ON_ROAD = 0.42, 0.18, 0.8
_RINGS, _DISC = (JUNCTION - 0.02, JUNCTION - 0.44), JUNCTION - 0.7
_LEAST = {"lines": 0.04, "points": 0.3}
"""The dimmest glow, so that what is seldom used can be told from what never is."""


class ChartLayer(Layer):
    """Two can show at once, since each `seat` has its own lane, its own ring, and its own half of a circle."""

    def __init__(
        self, key: str, label: str, shape: Literal["points", "lines"], ramp: str, phrase: str, stage: Stage, seat: int
    ) -> None:
        super().__init__(key, label, shape, ramp, phrase, stage)
        assert stage.chart
        self.chart, self.seat, self.reach = stage.chart, seat, JUNCTION + 0.3
        self.examples = np.full(len(stage.places), -1, np.int32)
        self.counts = np.zeros(len(stage.places), np.int64)

    def add(self, game: int, trace: Trace) -> None:
        self.count(game, trace)

    def glow(self, *, alone: bool = False) -> Glow:
        parts, depth = _shapes(self.chart, self.seat, discs=self.shape == "points", whole=alone)
        shares = self.counts / max(1, self.counts.max())
        if self.shape == "points":
            # An ending's share shows in its area too, or the rare ones would fill the chart with colour.
            depth = depth - _DISC * (1 - np.sqrt(shares))[parts]
        least, cover = _LEAST[self.shape], np.clip(0.5 + depth / self.grid.cell, 0, 1) ** 2
        return np.asarray(np.where(shares > 0, least + (1 - least) * shares, 0)[parts] * cover, np.float32)

    def depth_at(self, p: Point) -> float:
        """How far a point lies inside what this layer colours; less than nought if it is outside."""
        depth = _shapes(self.chart, self.seat, discs=self.shape == "points")[1]
        return float(depth.flat[self.grid.cells(np.array([p]))[0]])

    def _spot(self, part: int) -> Spot:
        share = int(self.counts[part]) / self.total
        return Spot(
            self.key, self.stage.places[part], share, int(self.examples[part]), self.phrase.format(percent(share))
        )

    def spot_at(self, p: Point) -> Spot | None:
        part, junctions = self.stage.junction_near(p), len(self.chart.junctions)
        if dist(self.stage.places[part], p) > JUNCTION:
            roads = ((nearest_on(road.points, p)[0], n) for n, road in enumerate(self.chart.roads, junctions))
            away, part = min(roads, default=(JUNCTION, 0))
            if away > _ON_ROAD:
                return None
        return self._spot(part) if self.counts[part] else None

    def spots(self, most: int = 5) -> list[Spot]:
        busiest = np.argsort(-self.counts[: len(self.chart.junctions)], kind="stable")[:most]
        return [self._spot(part) for part in busiest.tolist() if self.counts[part]]


@lru_cache(8)
def _shapes(
    chart: Chart, seat: int, *, discs: bool, whole: bool = False
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """For each cell of the fine grid, the part that colours it, and how far inside that part it lies."""
    grid, side = Grid.over(chart.size), 2 * seat - 1
    x, y = grid.centres(np.arange(grid.rows * grid.columns, dtype=np.int32)).astype(np.float32).T.copy()
    parts, depth = np.zeros(len(x), np.intp), np.full(len(x), -9, np.float32)

    def claim(part: int, inside: NDArray[np.float32]) -> None:
        parts[inside > depth] = part
        np.maximum(depth, inside, out=depth)

    for part, road in enumerate(() if discs else chart.roads, len(chart.junctions)):
        for a, b in pairwise(road.points):
            if leg := dist(a, b):
                dx, dy = (b[0] - a[0]) / leg, (b[1] - a[1]) / leg
                along, across = (x - a[0]) * dx + (y - a[1]) * dy, (y - a[1]) * dx - (x - a[0]) * dy
                beyond = np.maximum(0, abs(along - leg / 2) - leg / 2)
                claim(part, _HALF_WIDTH - np.maximum(abs(across - side * _LANE), beyond))
    for part, ((across, down), *_) in enumerate(chart.junctions):
        away = np.sqrt((x - across) ** 2 + (y - down) ** 2)
        depth[away < JUNCTION] = -9
        half = np.where(whole | (side * (x - across) > 0), _DISC - away, -JUNCTION)
        claim(part, half if discs else _HALF_WIDTH - abs(away - _RINGS[seat]))
    return parts.reshape(grid.rows, grid.columns), depth.reshape(grid.rows, grid.columns)
