"""Heat maps: the traces of many games added up, their hot spots, and which maps a scenario has."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.game import Game
from skirmish.engine.scene import JUNCTION, Chart
from skirmish.engine.values import Point, percent
from skirmish.geometry.board import Board
from skirmish.geometry.plane import nearest_on
from skirmish.lab.stages import Stage, stages_of
from skirmish.lab.traces import (
    ALARM,
    FINER,
    FIRE,
    LOST,
    SUSPICION,
    WATCHED,
    WON,
    Grid,
    Trace,
    ended,
    fell,
    marks_of,
    used,
)
from skirmish.rules.system import Scenario

Glow = NDArray[np.float32]
Shape = Literal["points", "lines", "area"]

_REACH = 14
"""The radius of a hot spot, in fine cells: about 2″ on a table of 42″."""
_BLOCK = 12
"""A line passes "here" if it enters the same square of this many fine cells a side."""


class Spot(NamedTuple):
    """A place on a heat map. `game` is the number in its batch of a game that helped to make it."""

    layer: str
    at: Point
    share: float
    game: int
    caption: str


class Layer:
    """One heat map. `ramp` names its colours, and `phrase` words a share of it."""

    def __init__(self, key: str, stage: Stage, shape: Shape, *, label: str, ramp: str, phrase: str) -> None:
        self.key, self.stage, self.shape = stage.key(key), stage, shape
        self.label, self.ramp, self.phrase = label, ramp, phrase
        self.grid = grid = Grid.over(stage.size, 1 if shape == "area" else FINER)
        self.reach = _REACH * Grid.over(stage.size).cell
        self.counts = np.zeros(grid.rows * grid.columns, np.int64)
        self.examples = np.full(grid.rows * grid.columns, -1, np.int32)
        """For each cell, the first game that marked it."""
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
        """How bright each cell is.

        From 0 to 1 on the fine grid. Only an area's is absolute; the others' hottest place is 1.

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
    """A matrix that blurs along one side of a grid."""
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


_LANE = 0.42
"""From the middle of a road to the middle of a seat's lane, in inches."""
_HALF_WIDTH = 0.18
"""Of a lane or a ring."""
_ON_ROAD = 0.8
"""A point this near to a road is on it."""
_RINGS = (JUNCTION - 0.02, JUNCTION - 0.44)
"""The radius of each seat's ring round a junction."""
_DISC = JUNCTION - 0.7
"""The radius of the disc within them, which shows endings."""
_LEAST = {"lines": 0.04, "points": 0.3}
"""The dimmest glow, so that what is seldom used can be told from what never is."""


class ChartLayer(Layer):
    """A heat map on a chart, where whole circles and roads are coloured.

    Two can show at once, since each `seat` has its own lane, its own ring, and its own half of a circle.
    """

    def __init__(self, key: str, stage: Stage, shape: Shape, *, label: str, ramp: str, phrase: str, seat: int) -> None:
        super().__init__(key, stage, shape, label=label, ramp=ramp, phrase=phrase)
        assert stage.chart
        self.chart, self.seat, self.reach = stage.chart, seat, JUNCTION + 0.3
        self._shapes = stage.scenario.board.cache(_recent_shapes)
        self.examples = np.full(len(stage.places), -1, np.int32)
        self.counts = np.zeros(len(stage.places), np.int64)

    def add(self, game: int, trace: Trace) -> None:
        self.count(game, trace)

    def glow(self, *, alone: bool = False) -> Glow:
        parts, depth = self._shapes(self.chart, self.seat, discs=self.shape == "points", whole=alone)
        shares = self.counts / max(1, self.counts.max())
        if self.shape == "points":
            # An ending's share shows in its area too, or the rare ones would fill the chart with colour.
            depth = depth - _DISC * (1 - np.sqrt(shares))[parts]
        least, cover = _LEAST[self.shape], np.clip(0.5 + depth / self.grid.cell, 0, 1) ** 2
        return np.asarray(np.where(shares > 0, least + (1 - least) * shares, 0)[parts] * cover, np.float32)

    def depth_at(self, p: Point) -> float:
        """How far a point lies inside what this layer colours; less than nought if it is outside."""
        depth = self._shapes(self.chart, self.seat, discs=self.shape == "points")[1]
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


def _recent_shapes(_: Board) -> Callable[..., tuple[NDArray[np.intp], NDArray[np.float32]]]:
    """They are slow to work out, and the variants of a scenario share its board."""
    return lru_cache(8)(_shapes)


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


_WON_HERE = "{} of games won pass here"
_LOST_HERE = "{} of games not won pass here"


def layers_for(scenario: Scenario) -> dict[str, Layer]:
    """A scenario's heat maps, still empty, by their keys."""
    layers = (layer for stage in stages_of(scenario) for layer in (_on_chart if stage.chart else _on_map)(stage))
    return {layer.key: layer for layer in layers}


def first_shown(scenario: Scenario) -> set[str]:
    """The layers that are switched on to begin with."""
    shown = set()
    for stage in stages_of(scenario):
        rules = stage.scenario
        routes = map(used, rules.sides) if stage.chart else (WON,)
        if rules.system.suspicious:
            trouble = SUSPICION
        elif rules.stealthy:
            trouble = ALARM
        else:
            trouble = fell(next(iter(rules.sides)))
        shown |= {stage.key(layer) for layer in (*routes, trouble, *map(ended, rules.presenter.endings()))}
    return shown


def _endings(stage: Stage) -> Iterator[tuple[str, str, str, str, int]]:
    """Each one's key, label, ramp and phrase, and whether it is a loss for the first side."""
    for result, words in stage.scenario.presenter.endings().items():
        lost = result != next(iter(stage.scenario.sides))
        phrase = f"{words[:1].upper()}{words[1:]} here: {{}} of such endings"
        yield ended(result), f"Where {words}", "flame" if lost else "lime", phrase, lost


def _fire(stage: Stage) -> Layer:
    return Layer(FIRE, stage, "lines", label="Lanes of fire", ramp="white", phrase="Shots cross here in {} of games")


def _on_map(stage: Stage) -> Iterator[Layer]:
    rules = stage.scenario
    if rules.system.suspicious:
        yield Layer(
            SUSPICION, stage, "points", label="Where suspicion rises", ramp="lime", phrase="{} of suspicion rises here"
        )
    if rules.stealthy:
        words = rules.system.words.alarm
        yield Layer(
            ALARM, stage, "points", label=words.where, ramp="flame", phrase=f"{{}} of {words.plural} start here"
        )
    for key, label, ramp, phrase, _ in _endings(stage):
        yield Layer(key, stage, "points", label=label, ramp=ramp, phrase=phrase)
    yield Layer(WON, stage, "lines", label="Routes that won", ramp="teal", phrase=_WON_HERE)
    yield Layer(LOST, stage, "lines", label="Routes that lost", ramp="red", phrase=_LOST_HERE)
    for (side, name), ramp in zip(rules.sides.items(), ("ice", "rose"), strict=False):
        yield Layer(
            fell(side),
            stage,
            "points",
            label=f"Where {name} fall",
            ramp=ramp,
            phrase=f"{{}} of fallen {name} fall here",
        )
    yield _fire(stage)
    if rules.stealthy:
        yield Layer(
            WATCHED,
            stage,
            "area",
            label="Ground watched",
            ramp="gold",
            phrase=f"Watched in {{}} of quiet {rules.system.words.turn}s",
        )


def _on_chart(stage: Stage) -> Iterator[Layer]:
    for key, label, ramp, phrase, seat in _endings(stage):
        yield ChartLayer(key, stage, "points", label=label, ramp=ramp, phrase=phrase, seat=seat)
    for seat, ((side, name), ramp) in enumerate(zip(stage.scenario.sides.items(), ("teal", "red"), strict=False)):
        phrase = f"Used by the {name} in {{}} of chases"
        yield ChartLayer(
            used(side), stage, "lines", label=f"Roads used by the {name}", ramp=ramp, phrase=phrase, seat=seat
        )
    yield ChartLayer(WON, stage, "lines", label="Routes that won", ramp="ice", phrase=_WON_HERE, seat=0)
    yield ChartLayer(LOST, stage, "lines", label="Routes that lost", ramp="rose", phrase=_LOST_HERE, seat=1)
    yield _fire(stage)
