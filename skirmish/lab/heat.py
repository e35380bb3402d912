"""Heat maps: the traces of many games added up, and their hot spots."""

from functools import lru_cache
from math import dist
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.game import Game
from skirmish.engine.values import Point, percent
from skirmish.geometry.plane import nearest_on
from skirmish.lab.stages import Stage, stages_of
from skirmish.lab.traces import FINER, Grid, Trace, marks_of
from skirmish.rules.system import Scenario

Glow = NDArray[np.float32]

_REACH = 14
"""The radius of a hot spot, in fine cells: about 2″ on a table of 42″."""
_BLOCK = 12
"""A line passes "here" if it enters the same square of this many fine cells a side."""


class Spot(NamedTuple):
    """`game` is the number in its batch of a game that helped to make it."""

    layer: str
    at: Point
    share: float
    game: int
    caption: str


class Layer:
    """One heat map. `ramp` names its colours, and `phrase` words a share of it."""

    def __init__(
        self, key: str, label: str, shape: Literal["points", "lines", "area"], ramp: str, phrase: str, stage: Stage
    ) -> None:
        self.key, self.label, self.shape, self.ramp, self.phrase = stage.key(key), label, shape, ramp, phrase
        self.stage, size = stage, stage.size
        self.grid = grid = Grid.over(size, 1 if shape == "area" else FINER)
        self.reach = _REACH * Grid.over(size).cell
        self.counts = np.zeros(grid.rows * grid.columns, np.int64)
        self.examples = np.full(grid.rows * grid.columns, -1, np.int32)
        self.total = 0
        self._passes = np.zeros(grid.rows * grid.columns // _BLOCK + grid.columns, np.int64)

    def count(self, game: int, trace: Trace) -> None:
        self.counts[trace.cells] += trace.counts
        self.examples[trace.cells[self.examples[trace.cells] < 0]] = game
        self.total += trace.weight

    def add(self, game: int, trace: Trace) -> None:
        self.count(game, trace)
        if self.shape == "lines":
            # An index that is repeated is raised only once, so a game counts once in a square.
            self._passes[self._blocks(trace.cells)] += 1

    def _blocks(self, cells: NDArray[np.int32]) -> NDArray[np.int32]:
        rows, columns = np.divmod(cells, self.grid.columns)
        return np.asarray(rows // _BLOCK * (self.grid.columns // _BLOCK + 1) + columns // _BLOCK, np.int32)

    def glow(self, *, alone: bool = False) -> Glow:
        """From 0 to 1 on the fine grid. Only an area's is absolute; the others' hottest place is 1.

        A layer that is shown `alone` need leave no room for another.
        """
        values = self.counts.reshape(self.grid.rows, self.grid.columns).astype(np.float32)
        if self.shape == "area":
            values = np.asarray(values.repeat(FINER, 0).repeat(FINER, 1) / max(1, self.total), np.float32)
        spread = {"points": _REACH / 2.6, "lines": 1.0, "area": 1.5}[self.shape]
        blurred: Glow = _blur(values.shape[0], spread) @ values @ _blur(values.shape[1], spread)
        if self.shape != "area":
            blurred /= max(float(blurred.max()), 1e-9)
        return blurred

    def spot_at(self, p: Point) -> Spot | None:
        marked = np.flatnonzero(self.examples >= 0).astype(np.int32)
        if not len(marked):
            return None
        centres = self.grid.centres(marked)
        away = np.hypot(*(centres - p).T)
        nearest = int(away.argmin())
        if away[nearest] > (self.reach if self.shape == "points" else self.reach / 5):
            return None
        if self.shape == "points":
            count = self.counts[marked[away <= self.reach]].sum()
        else:
            cell = marked[nearest : nearest + 1]
            count = (self._passes[self._blocks(cell)] if self.shape == "lines" else self.counts[cell])[0]
        share = int(count) / self.total
        return Spot(self.key, p, share, int(self.examples[marked[nearest]]), self.phrase.format(percent(share)))

    def spots(self, most: int = 5) -> list[Spot]:
        """The hottest places, far enough apart that none counts what another does."""
        fine, glow, found = Grid.over(self.grid.size), self.glow(), []
        rows, columns = np.ogrid[: fine.rows, : fine.columns]
        for _ in range(most):
            row, column = divmod(peak := int(glow.argmax()), fine.columns)
            if glow[row, column] < 0.08:
                break
            x, y = fine.centres(np.array([peak], np.int32))[0]
            if spot := self.spot_at((round(float(x), 1), round(float(y), 1))):
                found.append(spot)
            glow[(rows - row) ** 2 + (columns - column) ** 2 <= (2 * _REACH + 1) ** 2] = 0
        return sorted(found, key=lambda spot: -spot.share)


@lru_cache(12)
def _blur(cells: int, spread: float) -> Glow:
    apart = np.subtract.outer(np.arange(cells), np.arange(cells)) / spread
    # The far tail is cut to nought, since arithmetic on numbers that small is many times slower.
    bell = np.where(abs(apart) < 4, np.exp(-(apart**2) / 2), 0)
    return np.asarray(bell / bell[cells // 2].sum(), np.float32)


def step_of(spot: Spot, scenario: Scenario, game: Game) -> int:
    """The step at which a game made its mark on a spot; 0 where no one step did."""
    found = [
        (nearest_on(place, spot.at)[0] if place[1:] else dist(place[0], spot.at), step)
        for stage in stages_of(scenario)
        for layer, step, place in marks_of(stage, game)
        if stage.key(layer) == spot.layer
    ]
    return min(found, default=(0, 0))[1]
