"""The marks that one game leaves on the board, as cells of a grid. Workers make these."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.events import Alerted, Ended, Fell, Fired, Moved, Suspected
from skirmish.engine.game import Entry, Game
from skirmish.engine.scene import Cone, Scene
from skirmish.engine.values import Path, Point
from skirmish.engine.world import NEXT_TURN
from skirmish.geometry.board import Board
from skirmish.geometry.plane import legs_of
from skirmish.lab.stages import ELSEWHERE, Stage

Cells = NDArray[np.int32]

# The keys of the heat maps.
ALARM = "alarm"
WON = "won"
LOST = "lost"
FIRE = "fire"
WATCHED = "watched"
SUSPICION = "suspicion"
FINER = 3
"""Points and lines are kept on a grid this many times finer than areas, which cover far more cells."""
_COARSE_CELLS = 106
"""Along the longer side of a table."""


def fell(side: str) -> str:
    return f"fell-{side}"


def used(side: str) -> str:
    return f"used-{side}"


def ended(result: str) -> str:
    return f"ended-{result}"


class Grid(NamedTuple):
    """A grid over a board. Its cells are numbered row by row. Their number does not grow with the table."""

    size: Point
    columns: int
    rows: int

    @classmethod
    def over(cls, size: Point, finer: int = FINER) -> "Grid":
        columns, rows = (finer * max(1, round(_COARSE_CELLS * side / max(size))) for side in size)
        return cls(size, columns, rows)

    @property
    def cell(self) -> float:
        return self.size[0] / self.columns

    def cells(self, points: NDArray[np.float64]) -> Cells:
        shape = np.array((self.columns, self.rows))
        at = np.clip(points * (shape / self.size), 0, shape - 1).astype(np.int32)
        return np.asarray(at[:, 1] * self.columns + at[:, 0], np.int32)

    def centres(self, cells: Cells) -> NDArray[np.float64]:
        rows, columns = np.divmod(cells, self.columns)
        return np.stack([(columns + 0.5) * self.cell, (rows + 0.5) * self.size[1] / self.rows], axis=1)


class Trace(NamedTuple):
    """The cells that one game marked on one heat map, and how often.

    `weight` is what the game adds to the whole that shares are taken of: its falls, its turns, or just itself.
    """

    cells: Cells
    counts: Cells
    weight: int


def _steps_of(stage: Stage, game: Game) -> list[tuple[int, Entry]]:
    return [(step, entry) for step, entry in enumerate(game.journal) if entry.world.stage == stage.number]


def _last_scene(stage: Stage, game: Game) -> Scene | None:
    """None if the game never came to that stage."""
    ends = game.world.stage_ends()
    return stage.scenario.presenter.scene(ends[stage.number]) if stage.number < len(ends) else None


def marks_of(stage: Stage, game: Game, last: Scene | None = None) -> Iterator[tuple[str, int, Path]]:
    """Each point or line that a finished game adds to one of a stage's heat maps: the map, the step, and the place."""
    rules, last = stage.scenario, last or _last_scene(stage, game) or Scene()
    first, owners = next(iter(rules.sides)), {sheet.id: sheet.side for sheet in last.sheets}
    route, alerted = WON if stage.won_in(game.world) else LOST, False
    for step, entry in _steps_of(stage, game):
        for event in entry.events:
            if isinstance(event, Moved) and event.path:
                # Whatever moves and is on no side's cards, such as a getaway car, is part of the first side's route.
                if (side := owners.get(event.figure, first)) == first:
                    yield route, step, event.path
                if stage.chart:
                    yield used(side), step, event.path
            elif isinstance(event, Fired):
                yield FIRE, step, (event.start, event.end)
            elif isinstance(event, Fell) and event.side in rules.sides and not stage.chart:
                yield fell(event.side), step, (event.at,)
            elif isinstance(event, Ended) and event.at and event.result in rules.presenter.endings():
                yield ended(event.result), step, (event.at,)
            # After the Alarm everyone in earshot turns hostile, which would drown what led up to it.
            elif isinstance(event, Suspected) and not alerted:
                yield SUSPICION, step, (event.at,)
            elif isinstance(event, Alerted):
                alerted = True
                yield ALARM, step, (event.at,)


def traces_of(stages: Iterable[Stage], game: Game) -> dict[str, Trace]:
    """What a finished game adds to each heat map, by the map's key."""
    return {stage.key(layer): trace for stage in stages for layer, trace in _traces(stage, game)}


def _traces(stage: Stage, game: Game) -> Iterator[tuple[str, Trace]]:
    if (last := _last_scene(stage, game)) is None:
        return
    if last.chart != stage.chart:
        yield ELSEWHERE, _counted(np.empty(0, np.int32), 1)
        return
    grid, sides = Grid.over(stage.size), stage.scenario.sides
    # A game counts toward these whether or not it left a mark on them.
    lines = (WON if stage.won_in(game.world) else LOST, FIRE, *map(used, sides if stage.chart else ()))
    places: dict[str, list[Path]] = {layer: [] for layer in lines}
    for layer, _, place in marks_of(stage, game, last):
        places.setdefault(layer, []).append(place)
    if stage.scenario.stealthy:
        yield WATCHED, _watched(stage, game)
    for layer, paths in places.items():
        if stage.chart and layer != FIRE:
            yield layer, _counted(np.array([*{part for path in paths for part in stage.parts_of(path)}], np.int32), 1)
        elif layer in lines:
            cells = _along(grid, paths)
            yield layer, Trace(cells, np.ones_like(cells), 1)
        else:
            yield layer, _counted(grid.cells(np.array([path[0] for path in paths], float)), len(paths))


def _counted(cells: Cells, weight: int) -> Trace:
    distinct, counts = np.unique(cells, return_counts=True)
    return Trace(distinct, counts.astype(np.int32), weight)


def _legs(path: Path) -> Iterator[tuple[Point, Point]]:
    """A flight of stairs passes only its two ends."""
    for a, b, _, is_flight in legs_of(path):
        yield from ((a, a), (b, b)) if is_flight else ((a, b),)


def _along(grid: Grid, paths: list[Path]) -> Cells:
    """The cells that some paths pass through."""
    legs = np.array([leg for path in paths for leg in _legs(path)], float).reshape(-1, 2, 2)
    spans = legs[:, 1] - legs[:, 0]
    samples = (np.hypot(*spans.T) / grid.cell * 1.5).astype(int) + 2
    leg = np.repeat(np.arange(len(legs)), samples)
    share = (np.arange(len(leg)) - (samples.cumsum() - samples)[leg]) / (samples - 1)[leg]
    return np.unique(grid.cells(legs[leg, 0] + spans[leg] * share[:, None]))


def _watched(stage: Stage, game: Game) -> Trace:
    """What the cones cover as each turn begins, until the Alarm."""
    scenario, turns = stage.scenario, []
    for _, entry in _steps_of(stage, game):
        if any(isinstance(event, Alerted) for event in entry.events):
            break
        if entry.world.agenda[:1] == (NEXT_TURN,):
            scene = scenario.presenter.scene(entry.world)
            cells_in = scenario.board.breached(scene.breaches).cache(_recent_cones)
            cones = [cells_in(t.at, t.facing, t.cone, scene.shut) for t in scene.tokens if t.cone]
            turns.append(np.unique(np.concatenate(cones)) if cones else np.empty(0, np.int32))
    return _counted(np.concatenate(turns) if turns else np.empty(0, np.int32), len(turns))


def _recent_cones(board: Board) -> Callable[[Point, float, Cone, int], Cells]:
    """Guards stand in the same places in game after game."""
    return lru_cache(2048)(partial(_cone, board))


def _cone(board: Board, at: Point, facing: float, cone: Cone, shut: int) -> Cells:
    """The cells of the coarse grid that a cone covers."""
    grid, outline = Grid.over(board.plan.size, 1), board.sight.field(at, facing, cone.arc, cone.reach, shut).outline
    if len(outline) < 3:
        return np.empty(0, np.int32)
    shape = shapely.Polygon(outline)
    (top, bottom), (left, right) = np.divmod(grid.cells(np.reshape(shape.bounds, (2, 2))), grid.columns)
    box = (np.arange(top, bottom + 1)[:, None] * grid.columns + np.arange(left, right + 1)).ravel().astype(np.int32)
    inside: Cells = box[shapely.contains_xy(shape, grid.centres(box))]
    return inside
