"""A board ruled into 1" squares: which can be stood on, the steps between them, and the shortest ways.

A square is known by its centre. A straight step costs 1 and a diagonal 1.5, and none cuts a corner.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import floor
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Path, Point
from skirmish.geometry.paths import shortest, way_back
from skirmish.geometry.plan import Plan
from skirmish.geometry.plane import CLEARANCE, SLACK
from skirmish.geometry.segments import Floats, lines_of, prepared, segments_of
from skirmish.geometry.sight import Field

DIAGONAL = 1.5
CLAMBER = 1.0
"""What a step onto low cover costs besides. Nobody can stop there."""

SHUNNED = 6.0
"""How many squares a walker goes out of his way to miss one that he shuns."""

SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_ROOM = CLEARANCE - SLACK
_GRAZE = 0.25
"""A step that passes this near a wall's end is taken to meet it."""


def centre(p: Point) -> Point:
    return (floor(p[0]) + 0.5, floor(p[1]) + 0.5)


def apart(a: Point, b: Point) -> float:
    """Squares between two centres, as they would be walked over open ground."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return dx + dy / 2 if dx > dy else dy + dx / 2


def around(p: Point, reach: float) -> Iterator[Point]:
    """Every square within `reach`, on the table or not."""
    span = range(-int(reach), int(reach) + 1)
    return (q for dy in span for dx in span if apart(p, q := (p[0] + dx, p[1] + dy)) <= reach)


def outlines(squares: Iterable[Point]) -> list[Path]:
    """The closed borders of some squares, those of their holes included."""
    x, y = np.array(list(squares), float).reshape(-1, 2).T
    whole = shapely.coverage_union_all(shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5))
    rings = shapely.get_rings(shapely.get_parts(whole))
    return [tuple(map(tuple, ring.simplify(0).coords)) for ring in rings]


class Way(NamedTuple):
    path: Path
    cost: float


class Squares:
    """`locked` is always the mask of doors that the walker cannot open; the others open as he passes."""

    def __init__(self, plan: Plan) -> None:
        self.columns, self.rows = max(1, floor(plan.size[0])), max(1, floor(plan.size[1]))
        row, column = np.divmod(np.arange(self.rows * self.columns), self.columns)
        self.at: Floats = np.stack([column + 0.5, row + 0.5], axis=1)
        self.points: list[Point] = [(x, y) for x, y in self.at.tolist()]
        self._centres = np.asarray(shapely.points(self.at))
        barriers = shapely.STRtree(lines_of(segments_of(w.points for w in (*plan.walls, *plan.windows))))
        doors = shapely.STRtree(lines_of(np.array([d.ends for d in plan.doors], float).reshape(-1, 2, 2)))
        drops = shapely.STRtree([shapely.Polygon(zone.outline) for zone in plan.zones if not zone.passable])
        furniture = shapely.STRtree([shapely.Polygon(piece.outline) for piece in plan.cover])
        self.walled = self._marked(barriers.query(self._centres, "dwithin", _ROOM))
        self.open = ~self.walled & ~self._marked(drops.query(self._centres, "intersects"))
        self.high = self._marked(furniture.query(self._centres, "dwithin", _GRAZE))
        self.standable = self.open & ~self.high & ~self._marked(doors.query(self._centres, "dwithin", _ROOM))
        self._doors: dict[tuple[int, int], int] = {}
        self._link(column, row, barriers, doors)
        self.graph = lru_cache(64)(self._graph)
        self.spread = lru_cache(600)(self._spread)
        self.way = lru_cache(8_000)(self._way)

    def _marked(self, hits: NDArray[np.intp]) -> NDArray[np.bool_]:
        marked = np.zeros(len(self.at), bool)
        marked[hits[0]] = True
        return marked

    def _link(self, column: NDArray[Any], row: NDArray[Any], barriers: shapely.STRtree, doors: shapely.STRtree) -> None:
        down, cells = self.columns, np.arange(len(self.at))

        def free(starts: NDArray[Any], step: int) -> NDArray[np.bool_]:
            starts = starts[self.open[starts] & self.open[starts + step]]
            lines = lines_of(np.stack([self.at[starts], self.at[starts + step]], axis=1))
            passable = np.zeros(len(self.at), bool)
            passable[np.delete(starts, barriers.query(lines, "dwithin", _GRAZE)[0])] = True
            for line, door in doors.query(lines, "intersects").T.tolist():
                key = (int(starts[line]), int(starts[line]) + step)
                self._doors[key] = self._doors.get(key, 0) | 1 << door
            return passable

        east, south = free(cells[column < self.columns - 1], 1), free(cells[row < self.rows - 1], down)
        # A diagonal needs all four sides of its block of squares, so it cuts no corner and passes no doorpost.
        blocks = cells[(column < self.columns - 1) & (row < self.rows - 1)]
        blocks = blocks[east[blocks] & east[blocks + down] & south[blocks] & south[blocks + 1]]
        steps = [(cells[east], 1), (cells[south], down)]
        steps += [(cells[free(blocks, down + 1)], down + 1), (cells[free(blocks + 1, down - 1)], down - 1)]
        pairs = np.concatenate([np.stack([starts, starts + step], axis=1) for starts, step in steps])
        costs = np.concatenate([np.full(len(s), DIAGONAL if n > 1 else 1.0) for n, (s, _) in enumerate(steps)])
        self._linked = set(map(tuple, pairs.tolist()))
        self._doorways = [(n, self._doors[a, b]) for n, (a, b) in enumerate(pairs.tolist()) if (a, b) in self._doors]
        self._pairs = np.concatenate([pairs, pairs[:, ::-1]])
        self._costs = np.tile(costs, 2) + CLAMBER * self.high[self._pairs[:, 1]]

    def index(self, p: Point) -> int:
        """A square's number, row by row; -1 off the table."""
        on_table = 0 <= p[0] < self.columns and 0 <= p[1] < self.rows
        return int(p[1]) * self.columns + int(p[0]) if on_table else -1

    def _indices(self, squares: Iterable[Point]) -> list[int]:
        """Those off the table are left out, since -1 would stand for the last square."""
        return [n for n in map(self.index, squares) if n >= 0]

    def obstacle(self, p: Point) -> str:
        """Why nobody can stop on a square; empty if somebody can."""
        n = self.index(p)
        if n < 0:
            return "off the table"
        if self.standable[n]:
            return ""
        if self.open[n]:
            return "on furniture" if self.high[n] else "in a doorway"
        return "in a wall" if self.walled[n] else "on ground that cannot be crossed"

    def nearest_stand(self, p: Point, taken: Iterable[Point] = ()) -> Point:
        away = np.where(self.standable, np.hypot(*(self.at - p).T), np.inf)
        away[self._indices(taken)] = np.inf
        return self.points[int(away.argmin())]

    def inside(self, shape: BaseGeometry) -> list[Point]:
        return [self.points[n] for n in np.flatnonzero(shapely.intersects(shape, self._centres)).tolist()]

    def doors_between(self, a: Point, b: Point) -> int:
        """The mask of doors that one step passes."""
        m, n = self.index(a), self.index(b)
        return self._doors.get((m, n) if m < n else (n, m), 0)

    def touching(self, a: Point, b: Point, shut: int) -> bool:
        """Whether two squares are the same, or neighbours with no wall, window or shut door between."""
        m, n = self.index(a), self.index(b)
        pair = (m, n) if m < n else (n, m)
        return m == n >= 0 or (pair in self._linked and not self._doors.get(pair, 0) & shut)

    def step_cost(self, a: Point, b: Point) -> float:
        return apart(a, b) + CLAMBER * bool(self.high[self.index(b)])

    def priced(self, tolls: Mapping[int, float]) -> tuple[NDArray[np.intp], Floats]:
        """Every step's two squares and its cost, with a toll on some doors. Those at an infinite toll are left out."""
        costs, tolled = self._costs.copy(), sum(1 << door for door in tolls)
        for n, doors in self._doorways:
            if doors & tolled:
                costs[[n, n + len(costs) // 2]] += sum(toll for door, toll in tolls.items() if doors >> door & 1)
        kept = np.isfinite(costs)
        return self._pairs[kept], costs[kept]

    def _graph(self, locked: int) -> Any:
        from scipy.sparse import csr_array

        pairs, costs = self.priced({door: np.inf for door in range(locked.bit_length()) if locked >> door & 1})
        return csr_array((costs, tuple(pairs.T)), shape=(len(self.at),) * 2)

    def _spread(self, start: Point, locked: int, blocked: Path = (), shunned: Path = ()) -> tuple[Floats, Any]:
        """The cost of reaching every square, and the square before each. `shunned` ones are walked only at need."""
        graph = self.graph(locked)
        if blocked or shunned:
            extra = np.zeros(len(self.at))
            extra[self._indices(shunned)] = SHUNNED
            extra[self._indices(blocked)] = np.inf
            graph = type(graph)((graph.data + extra[graph.indices], graph.indices, graph.indptr), graph.shape)
        return shortest(graph, self.index(start))

    def _way(self, start: Point, end: Point, locked: int, blocked: Path = (), shunned: Path = ()) -> Way | None:
        if (last := self.index(end)) < 0 or self.index(start) < 0:
            return None
        if blocked or shunned:
            plain = self.way(start, end, locked)
            if plain is None or {*blocked, *shunned}.isdisjoint(plain.path[1:]):
                return plain
        if start != end and apart(start, end) <= DIAGONAL and self.touching(start, end, locked) and end not in blocked:
            return Way((start, end), self.step_cost(start, end))
        costs, before = self.spread(start, locked, blocked, shunned)
        if not np.isfinite(costs[last]):
            return None
        path = tuple(self.points[n] for n in way_back(before, last))
        return Way(path, sum(map(self.step_cost, path, path[1:])))

    def covered_by(self, field: Field) -> frozenset[Point]:
        """The squares on which a base would be touched by a cone or a blast."""
        if len(field.outline) < 3:
            return frozenset()
        left, top, right, bottom = field.shape.bounds
        x, y = self.at.T
        near = np.flatnonzero((x > left - 0.5) & (x < right + 0.5) & (y > top - 0.5) & (y < bottom + 0.5))
        touched = shapely.dwithin(prepared(field.shape), self._centres[near], _ROOM)
        return frozenset(self.points[n] for n in near[touched].tolist())
