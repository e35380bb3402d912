"""A board ruled into 1" squares: which can be stood on, the steps between them, and the shortest ways.

A square is known by its centre. A straight step costs 1 and a diagonal 1.5, and none cuts a corner. Where
the map is drawn off the grid, `off_grid` adds steps, and gives some squares a nook: a place to stand that is off the
centre. Such a square is known by that point instead.

Stairs are one step, between the squares of their ends. A way on squares has no `flight` in it until it is `marked`.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import cache, lru_cache
from math import floor, inf
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Path, Point
from skirmish.geometry.footing import Footing
from skirmish.geometry.obstacles import Obstacle
from skirmish.geometry.off_grid import Linker, Patch, Square, nooks_in, patches_of, span, survey
from skirmish.geometry.paths import Graph, shortest, way_back
from skirmish.geometry.plan import Plan, doors_in, mask_of
from skirmish.geometry.plane import BASE, CLEARANCE, SLACK
from skirmish.geometry.segments import Floats, Indices, door_segments, lines_of, prepared, segments_of
from skirmish.geometry.sight import Field
from skirmish.geometry.storeys import edges_of, outline_of, voids_of, with_flights

DIAGONAL = 1.5
"""What a diagonal step costs."""

CLAMBER = 1.0
"""What a step onto low cover costs besides. Nobody can stop there."""

SHUNNED = 6.0
"""How many squares a walker goes out of his way to miss one that he shuns."""

SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

_ROOM = CLEARANCE - SLACK
"""What is nearer than this to the centre of a square is under a base that stands there."""

_GRAZE = 0.25
"""A step that passes this near a wall's end is taken to meet it."""

_LARGE = 2_500
"""On a board of more squares than this, a short way is looked for near its start before the whole is searched."""

_NEARBY = 24.0
"""The length of walk that such a first search covers."""

_REMEMBERED = 5_000_000
"""The squares in all the searches that are kept for one board, at 12 bytes each."""


def centre(p: Point) -> Point:
    return (floor(p[0]) + 0.5, floor(p[1]) + 0.5)


def apart(a: Point, b: Point) -> float:
    """Squares between two centres, as they would be walked over open ground."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return dx + dy / 2 if dx > dy else dy + dx / 2


def around(p: Point, reach: float) -> Iterator[Point]:
    """The centre of every square within `reach`, on the table or not."""
    p, offsets = centre(p), range(-int(reach), int(reach) + 1)
    return (q for dy in offsets for dx in offsets if apart(p, q := (p[0] + dx, p[1] + dy)) <= reach)


def outlines(squares: Iterable[Point]) -> list[Path]:
    """The closed borders of some squares, those of their holes included."""
    x, y = np.floor(np.array(list(squares), float)).reshape(-1, 2).T
    whole = shapely.coverage_union_all(shapely.box(x, y, x + 1, y + 1))
    rings = shapely.get_rings(shapely.get_parts(whole))
    return [tuple(map(tuple, ring.simplify(0).coords)) for ring in rings]


class Way(NamedTuple):
    """A walk from square to square, with its start."""

    path: Path
    cost: float


class Squares:
    """The squares of one board, numbered row by row.

    `open` ones can be walked over, `high` ones have low cover on them, and `standable` ones can be stopped on.
    `locked` is always the mask of doors that the walker cannot open; the others open as he passes.
    """

    def __init__(self, plan: Plan, footing: Footing, nooks: Mapping[Square, Point]) -> None:
        """`nooks` are any that it must have, needed or not."""
        self.columns, self.rows = max(1, floor(plan.size[0])), max(1, floor(plan.size[1]))
        row, column = np.divmod(np.arange(self.rows * self.columns), self.columns)
        self.at: Floats = np.stack([column + 0.5, row + 0.5], axis=1)
        self.points: list[Point] = [(x, y) for x, y in self.at.tolist()]
        self._centres = np.asarray(shapely.points(self.at))
        walls = [*(wall.points for wall in (*plan.walls, *plan.windows)), *edges_of(plan)]
        barriers = shapely.STRtree(lines_of(segments_of(walls)))
        doors = shapely.STRtree(lines_of(door_segments(plan.doors)))
        impassable = [*(zone.outline for zone in plan.zones if not zone.passable), *map(outline_of, voids_of(plan))]
        drops = shapely.STRtree([shapely.Polygon(outline) for outline in impassable])
        furniture = shapely.STRtree([shapely.Polygon(piece.outline) for piece in plan.cover])
        self.walled = self._marked(barriers.query(self._centres, "dwithin", _ROOM))
        self.open = ~self.walled & ~self._marked(drops.query(self._centres, "intersects"))
        self.high = self._marked(furniture.query(self._centres, "dwithin", _GRAZE))
        self._in_doorway: dict[int, int] = {}
        for n, door in doors.query(self._centres, "dwithin", _ROOM).T.tolist():
            self._in_doorway[n] = self._in_doorway.get(n, 0) | 1 << door
        self.standable = self.open & ~self.high
        self.standable[list(self._in_doorway)] = False
        # The doors on the step between two squares, and those that one square has on its side towards another.
        self._doors: dict[tuple[int, int], int] = {}
        self._facing: dict[tuple[int, int], int] = {}
        self.nooks: dict[Square, Point] = {}
        patches = patches_of(plan, footing)
        self._add_nooks(nooks)
        self._add_nooks(nooks_in(patches, footing, self._places(patches, self.standable), self._vacant))
        pairs = self._plain_steps(column, row, barriers, doors)
        self._linked = set(map(tuple, pairs.tolist()))
        if patches:
            solid = shapely.STRtree([*barriers.geometries, *drops.geometries])
            pairs = np.concatenate([pairs, self._add_passages(patches, solid, doors)])
        self._flights = self._flights_of(plan, footing)
        self._price(pairs)
        self.graph = lru_cache(64)(self._graph)
        self._spread = lru_cache(min(600, _REMEMBERED // len(self.at) + 1))(self._search)
        self.way = lru_cache(8_000)(self._way)

    def _marked(self, hits: Indices) -> NDArray[np.bool_]:
        """Which squares a query of their centres found."""
        marked = np.zeros(len(self.at), bool)
        marked[hits[0]] = True
        return marked

    def _places(self, patches: list[Patch], among: NDArray[np.bool_]) -> dict[Square, Point]:
        """The points of those squares with patches that are `among` some."""
        squares = {patch.square for patch in patches}
        return {square: self.points[n] for square in squares if (n := self.index(square)) >= 0 and among[n]}

    def _vacant(self, square: Square) -> bool:
        """Whether a square could take a nook."""
        return (n := self.index(square)) >= 0 and (not self.open[n] or n in self._in_doorway)

    def _add_nooks(self, nooks: Mapping[Square, Point]) -> None:
        for square, at in nooks.items():
            n = self.index(square)
            self.nooks[square] = self.points[n] = self.at[n] = at
            self._centres[n] = shapely.Point(at)
            self.open[n], self.standable[n], self.high[n] = True, True, False
            self._in_doorway.pop(n, None)

    def _plain_steps(self, column: Indices, row: Indices, barriers: shapely.STRtree, doors: shapely.STRtree) -> Indices:
        """The pairs of neighbouring squares whose centres a base can walk straight between. It notes their doors."""
        down, cells = self.columns, np.arange(len(self.at))
        in_doorway = np.isin(cells, list(self._in_doorway))

        def free(starts: Indices, step: int) -> NDArray[np.bool_]:
            starts = starts[self.open[starts] & self.open[starts + step]]
            lines = lines_of(np.stack([self.at[starts], self.at[starts + step]], axis=1))
            passable = np.zeros(len(self.at), bool)
            passable[np.delete(starts, barriers.query(lines, "dwithin", _GRAZE)[0])] = True
            for line, door in doors.query(lines, "intersects").T.tolist():
                key = (int(starts[line]), int(starts[line]) + step)
                self._doors[key] = self._doors.get(key, 0) | 1 << door
            # Stepping into a doorway takes its door, so that the door is at hand from the last square he can stop on.
            for n in starts[in_doorway[starts] | in_doorway[starts + step]].tolist():
                entered = self._in_doorway.get(n, 0) | self._in_doorway.get(n + step, 0)
                if passable[n]:
                    self._doors[n, n + step] = self._doors.get((n, n + step), 0) | entered
            return passable

        east, south = free(cells[column < self.columns - 1], 1), free(cells[row < self.rows - 1], down)
        # A diagonal needs all four sides of its block of squares, so it cuts no corner and passes no doorpost.
        blocks = cells[(column < self.columns - 1) & (row < self.rows - 1)]
        blocks = blocks[east[blocks] & east[blocks + down] & south[blocks] & south[blocks + 1]]
        steps = [(cells[east], 1), (cells[south], down)]
        for starts, step in ((blocks, down + 1), (blocks + 1, down - 1)):
            passable = free(starts, step)
            # A door is only ever passed from a square that it can be worked from.
            for (m, n), passed in self._doors.items():
                if n - m == step and passed & ~(self.doors_beside(self.points[m]) & self.doors_beside(self.points[n])):
                    passable[m] = False
            steps.append((cells[passable], step))
        return np.concatenate([np.stack([starts, starts + step], axis=1) for starts, step in steps])

    def _add_passages(self, patches: list[Patch], solid: shapely.STRtree, doors: shapely.STRtree) -> Indices:
        """The further steps that a map off the grid needs. It notes their doors."""

        @cache
        def plain(square: Square) -> dict[Square, int]:
            block = ((square[0] + dx, square[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
            return {other: self.doors_between(square, other) for other in block if self.touching(square, other, 0)}

        outside = self.open.copy()
        outside[list(self._in_doorway)] = False
        places, pairs = self._places(patches, outside), []
        passages, bordered = survey(patches, places, self.nooks)
        for start, steps in Linker(plain, places, solid, doors).steps(passages).items():
            for end, passed in steps.items():
                bordered[start] = bordered.get(start, 0) | passed
                if (pair := (self.index(start), self.index(end)))[0] < pair[1]:
                    pairs.append(pair)
                    self._doors[pair] = passed
        self._linked.update(pairs)
        for square, near in bordered.items():
            for door in doors_in(near, near.bit_length()):
                if not self.doors_beside(square) >> door & 1:
                    self._face(places[square], door, doors.geometries[door])
        return np.array(pairs, dtype=np.intp).reshape(-1, 2)

    def _face(self, at: Point, door: int, line: BaseGeometry) -> None:
        """Put a door on the nearest side of a square that is not a step."""
        sides = [p for dx, dy in SIDES.values() if not self.touching(at, p := (at[0] + dx, at[1] + dy), 0)]
        if sides:
            key = (self.index(at), self.index(min(sides, key=lambda p: line.centroid.distance(shapely.Point(p)))))
            self._facing[key] = self._facing.get(key, 0) | 1 << door

    def _flights_of(self, plan: Plan, footing: Footing) -> dict[tuple[Point, Point], float]:
        """The length of each step that is a flight of stairs, both ways."""

        def square_of(end: Point) -> Point:
            near = sorted(self.stands_round(end, DIAGONAL), key=lambda p: (p != self.place(end), apart(p, end)))
            return next((p for p in near if footing.leg(end, p)), self.place(end))

        flights = {}
        for stairs in sorted(plan.stairs, key=lambda stairs: -stairs.length):
            a, b = map(square_of, stairs.ends)
            if not self.touching(a, b, 0):
                flights[a, b] = flights[b, a] = stairs.length
        return flights

    def marked(self, path: Path) -> Path:
        """A way with a `flight` at each step that takes stairs, so that it can be measured and drawn as a line."""
        return with_flights(path, self._flights)

    def _price(self, pairs: Indices) -> None:
        """Set what each step costs, in both directions."""
        sizes = np.abs(np.floor(self.at[pairs[:, 0]]) - np.floor(self.at[pairs[:, 1]]))
        costs = sizes.max(axis=1) + sizes.min(axis=1) / 2
        if flights := {(self.index(a), self.index(b)): far for (a, b), far in self._flights.items() if a < b}:
            pairs, costs = np.concatenate([pairs, list(flights)]), np.concatenate([costs, list(flights.values())])
        self._doorways = [(n, self._doors[a, b]) for n, (a, b) in enumerate(pairs.tolist()) if (a, b) in self._doors]
        self._pairs = np.concatenate([pairs, pairs[:, ::-1]])
        self._costs = np.tile(costs, 2) + np.where(self.high[self._pairs[:, 1]], CLAMBER, 0)

    def index(self, p: Point) -> int:
        """A square's number, row by row; -1 off the table."""
        on_table = 0 <= p[0] < self.columns and 0 <= p[1] < self.rows
        return int(p[1]) * self.columns + int(p[0]) if on_table else -1

    def _indices(self, squares: Iterable[Point]) -> list[int]:
        """Those off the table are left out, since -1 would stand for the last square."""
        return [n for n in map(self.index, squares) if n >= 0]

    def place(self, p: Point) -> Point:
        """The point by which the square at `p` is known: its centre, or its nook."""
        return self.points[n] if (n := self.index(p)) >= 0 else centre(p)

    def obstacle(self, p: Point) -> Obstacle | None:
        """Why nobody can stop on a square, if nobody can. In a square with a nook, only the nook will do."""
        n = self.index(p)
        if n < 0:
            return Obstacle.EDGE
        if self.standable[n]:
            return None if self.nooks.get((int(p[0]), int(p[1])), p) == p else Obstacle.WALL
        if self.open[n]:
            return Obstacle.FURNITURE if self.high[n] else Obstacle.DOORWAY
        return Obstacle.WALL if self.walled[n] else Obstacle.DROP

    def stands_round(self, p: Point, reach: float) -> list[Point]:
        """The squares within `reach` that can be stood on."""
        return [self.points[n] for n in self._indices(around(p, reach)) if self.standable[n]]

    def nearest_stand(self, p: Point, taken: Iterable[Point] = ()) -> Point:
        """The nearest square as the crow flies that can be stood on and is not taken."""
        away = np.where(self.standable, np.hypot(*(self.at - p).T), np.inf)
        away[self._indices(taken)] = np.inf
        return self.points[int(away.argmin())]

    def inside(self, shape: BaseGeometry) -> list[Point]:
        """The squares whose points lie in a shape."""
        return [self.points[n] for n in np.flatnonzero(shapely.intersects(shape, self._centres)).tolist()]

    def doors_between(self, a: Point, b: Point) -> int:
        """The mask of doors that one step passes, or that `a` has on its side towards `b`."""
        m, n = self.index(a), self.index(b)
        return self._doors.get((m, n) if m < n else (n, m), 0) | self._facing.get((m, n), 0)

    def doors_beside(self, at: Point) -> int:
        """The mask of doors that can be worked from a square."""
        found = 0
        for dx, dy in SIDES.values():
            found |= self.doors_between(at, (at[0] + dx, at[1] + dy))
        return found

    def touching(self, a: Point, b: Point, shut: int) -> bool:
        """Whether two squares are the same, or a step apart with no wall, window or shut door between."""
        m, n = self.index(a), self.index(b)
        pair = (m, n) if m < n else (n, m)
        return m == n >= 0 or (pair in self._linked and not self._doors.get(pair, 0) & shut)

    def is_a_step(self, a: Point, b: Point, shut: int) -> bool:
        """Whether one step leads from a square to another. Stairs are a step, though no hand reaches up them."""
        return self.touching(a, b, shut) or (a, b) in self._flights

    def step_cost(self, a: Point, b: Point) -> float:
        if self._flights and (a, b) in self._flights:
            return self._flights[a, b]
        cost = span((int(a[0]), int(a[1])), (int(b[0]), int(b[1])))
        return cost + CLAMBER if self.high[self.index(b)] else cost

    def priced(self, tolls: Mapping[int, float]) -> tuple[Indices, Floats]:
        """Every step's two squares and its cost, with a toll on some doors. Those at an infinite toll are left out."""
        costs, tolled = self._costs.copy(), mask_of(tolls)
        for n, doors in self._doorways:
            if doors & tolled:
                costs[[n, n + len(costs) // 2]] += sum(toll for door, toll in tolls.items() if doors >> door & 1)
        kept = np.isfinite(costs)
        return self._pairs[kept], costs[kept]

    def _graph(self, locked: int) -> Graph:
        from scipy.sparse import csr_array

        pairs, costs = self.priced(dict.fromkeys(doors_in(locked, locked.bit_length()), inf))
        leaves, arrives = pairs.T.astype(np.int32)
        return csr_array((costs, (leaves, arrives)), shape=(len(self.at),) * 2)

    def spread(
        self, start: Point, locked: int, blocked: Path = (), shunned: Path = (), *, limit: float = inf
    ) -> tuple[Floats, NDArray[np.int32]]:
        """The cost of reaching every square, infinite beyond `limit`, and the square before each.

        `blocked` squares are never walked, and `shunned` ones only at need.
        """
        return self._spread(self.index(start), locked, blocked, shunned, limit)

    def _search(
        self, start: int, locked: int, blocked: Path, shunned: Path, limit: float
    ) -> tuple[Floats, NDArray[np.int32]]:
        graph = self.graph(locked)
        if blocked or shunned:
            extra = np.zeros(len(self.at))
            extra[self._indices(shunned)] = SHUNNED
            extra[self._indices(blocked)] = inf
            graph = copy(graph)  # Shallow, since only the weights differ.
            graph.data = graph.data + extra.take(graph.indices)
        return shortest(graph, start, limit)

    def _way(self, start: Point, end: Point, locked: int, blocked: Path = (), shunned: Path = ()) -> Way | None:
        """The cheapest walk from one square to another, if there is one."""
        if (last := self.index(end)) < 0 or self.index(start) < 0:
            return None
        if blocked or shunned:
            plain = self.way(start, end, locked)
            if plain is None or {*blocked, *shunned}.isdisjoint(plain.path[1:]):
                return plain
        if start != end and apart(start, end) <= DIAGONAL and self.touching(start, end, locked) and end not in blocked:
            return Way((start, end), self.step_cost(start, end))
        near_first = len(self.at) > _LARGE and apart(start, end) < _NEARBY
        for limit in (_NEARBY, inf) if near_first else (inf,):
            costs, before = self.spread(start, locked, blocked, shunned, limit=limit)
            if costs[last] < inf:
                path = tuple(self.points[n] for n in way_back(before, last))
                return Way(path, sum(map(self.step_cost, path, path[1:])))
        return None

    def covered_by(self, field: Field) -> frozenset[Point]:
        """The squares on which a base would be touched by a cone or a blast."""
        if field.corners < 3:
            return frozenset()
        left, top, right, bottom = field.shape.bounds
        columns = np.arange(max(0, floor(left - BASE)), min(self.columns, floor(right + BASE) + 1))
        rows = np.arange(max(0, floor(top - BASE)), min(self.rows, floor(bottom + BASE) + 1))
        near = (rows[:, None] * self.columns + columns).ravel()
        touched = shapely.dwithin(prepared(field.shape), self._centres[near], _ROOM)
        return frozenset(self.points[n] for n in near[touched].tolist())
