"""The marks that one game leaves on the board, as cells of a grid. Workers make these."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.events import Alerted, Event, Fell, Fired, Moved, Suspected
from skirmish.engine.game import Game
from skirmish.engine.scene import Cone
from skirmish.engine.values import Path, Point
from skirmish.engine.world import NEXT_TURN
from skirmish.geometry.board import Board
from skirmish.systems.base import Scenario

Cells = NDArray[np.int32]

ALARM, WON, LOST, FIRE, WATCHED = "alarm", "won", "lost", "fire", "watched"
SUSPICION = "suspicion"
FINER = 3
"""Points and lines are kept on a grid this many times finer than areas, which cover far more cells."""
_COARSE_CELLS = 106


def fell(side: str) -> str:
    return f"fell-{side}"


class Grid(NamedTuple):
    """Its cells are numbered row by row. Their number does not grow with the table."""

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
    """`weight` is what the game adds to the whole that shares are taken of: its falls, its turns, or just itself."""

    cells: Cells
    counts: Cells
    weight: int


def marks_of(scenario: Scenario, game: Game) -> Iterator[tuple[str, int, Path]]:
    """Each point or line that a finished game adds to a heat map: the map, the step, and the place."""
    first = next(iter(scenario.sides))
    # Whatever moves and is on no other side's cards, such as a getaway car, is part of the first side's route.
    others = {sheet.id for sheet in scenario.scene(game.world).sheets if sheet.side != first}
    route = WON if game.world.result == first else LOST

    alerted = False

    def mark(event: Event) -> tuple[str, Path]:
        nonlocal alerted
        alerted = alerted or isinstance(event, Alerted)
        if isinstance(event, Moved) and event.figure not in others:
            return route, event.path
        if isinstance(event, Fired):
            return FIRE, (event.start, event.end)
        if isinstance(event, Fell) and event.side in scenario.sides:
            return fell(event.side), (event.at,)
        # After the Alarm everyone in earshot turns hostile, which would drown what led up to it.
        if isinstance(event, Suspected) and not alerted:
            return SUSPICION, (event.at,)
        return (ALARM, (event.at,)) if isinstance(event, Alerted) else ("", ())

    for step, entry in enumerate(game.journal):
        for layer, place in map(mark, entry.events):
            if place:
                yield layer, step, place


def traces_of(scenario: Scenario, game: Game) -> dict[str, Trace]:
    grid = Grid.over(scenario.board.plan.size)
    places: dict[str, list[Path]] = {WON if game.world.result == next(iter(scenario.sides)) else LOST: [], FIRE: []}
    for layer, _, place in marks_of(scenario, game):
        places.setdefault(layer, []).append(place)
    traces = {WATCHED: _watched(scenario, game)}
    for layer, paths in places.items():
        if layer in (WON, LOST, FIRE):
            cells = _along(grid, paths)
            traces[layer] = Trace(cells, np.ones_like(cells), 1)
        else:
            traces[layer] = _counted(grid.cells(np.array([path[0] for path in paths], float)), len(paths))
    return traces


def _counted(cells: Cells, weight: int) -> Trace:
    distinct, counts = np.unique(cells, return_counts=True)
    return Trace(distinct, counts.astype(np.int32), weight)


def _along(grid: Grid, paths: list[Path]) -> Cells:
    legs = np.array([leg for path in paths for leg in pairwise(path)], float).reshape(-1, 2, 2)
    spans = legs[:, 1] - legs[:, 0]
    samples = (np.hypot(*spans.T) / grid.cell * 1.5).astype(int) + 2
    leg = np.repeat(np.arange(len(legs)), samples)
    share = (np.arange(len(leg)) - (samples.cumsum() - samples)[leg]) / (samples - 1)[leg]
    return np.unique(grid.cells(legs[leg, 0] + spans[leg] * share[:, None]))


def _watched(scenario: Scenario, game: Game) -> Trace:
    """What the cones cover as each turn begins, until the Alarm."""
    turns = []
    for entry in game.journal:
        if any(isinstance(event, Alerted) for event in entry.events):
            break
        if entry.world.agenda[:1] == (NEXT_TURN,):
            scene = scenario.scene(entry.world)
            board = scenario.board.breached(scene.breaches)
            cones = [_cone(board, t.at, t.facing, t.cone, scene.shut) for t in scene.tokens if t.cone]
            turns.append(np.unique(np.concatenate(cones)) if cones else np.empty(0, np.int32))
    return _counted(np.concatenate(turns) if turns else np.empty(0, np.int32), len(turns))


@lru_cache(2048)
def _cone(board: Board, at: Point, facing: float, cone: Cone, shut: int) -> Cells:
    grid, outline = Grid.over(board.plan.size, 1), board.sight.field(at, facing, cone.arc, cone.reach, shut).outline
    if len(outline) < 3:
        return np.empty(0, np.int32)
    shape = shapely.Polygon(outline)
    (top, bottom), (left, right) = np.divmod(grid.cells(np.reshape(shape.bounds, (2, 2))), grid.columns)
    box = (np.arange(top, bottom + 1)[:, None] * grid.columns + np.arange(left, right + 1)).ravel().astype(np.int32)
    inside: Cells = box[shapely.contains_xy(shape, grid.centres(box))]
    return inside
