"""Walking about a map by its squares, which serve the books that measure in inches too.

scipy is imported where it is used, since a campaign's screen imports this and must open quickly.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.geometry.board import Board
from skirmish.geometry.plan import ALL_DOORS, doors_in
from skirmish.geometry.plane import CLEARANCE
from skirmish.geometry.segments import Floats, Indices

Mask = NDArray[np.bool_]
Route = tuple[int, ...]

_FAR = 1000.0
_LONGEST_STEP = 3.0
"""Two squares that are further apart than this, and yet one step, are the ends of some stairs."""


class Walks:
    """A square is known by its number. `spots` are those on which a figure of any book can be placed."""

    def __init__(self, board: Board) -> None:
        squares = board.squares
        self.board, self.points, self.at = board, squares.points, squares.at
        self.count = len(self.points)
        pairs, costs = squares.priced({})
        with_doors = squares.priced(dict.fromkeys(range(len(board.plan.doors)), 1.0))[1] > costs
        stairs = np.hypot(*(self.at[pairs[:, 0]] - self.at[pairs[:, 1]]).T) > _LONGEST_STEP
        storeys = board.storeys.numbers(self.at)
        stairs |= storeys[pairs[:, 0]] != storeys[pairs[:, 1]]
        ground = self._ground()
        kept = stairs | ((ground[pairs[:, 0]] == ground[pairs[:, 1]]) | (ground[pairs] < 0).any(axis=1))
        order = np.flatnonzero(kept)[np.lexsort(pairs[kept].T[::-1])]
        self.storey = storeys
        self._in_layers = np.column_stack([self.at, storeys * _FAR])
        self.pairs, self._costs = pairs[order], costs[order]
        self.stairs, self.doorways = stairs[order], with_doors[order]
        """Which of the steps in `pairs` are flights, and which pass a door."""
        self._first = np.searchsorted(self.pairs[:, 0], np.arange(self.count + 1))
        self.steps_through: dict[int, list[int]] = {}
        for step in np.flatnonzero(self.doorways).tolist():
            for door in self.doors_on(self.pairs[step].tolist()):
                self.steps_through.setdefault(door, []).append(step)
        self.spots: Mask = squares.standable & board.footing.fits(self.at)
        self.spots &= ~shapely.intersects_xy(board.footing.hurdles, *self.at.T)
        self.spots[board.footing.doorways_at(self.at)] = False
        self.busy: Mask = self.marked(self.pairs[self.doorways | self.stairs].ravel())
        """The squares that a figure would block a door or some stairs by keeping to."""

    def _ground(self) -> Indices:
        """The piece of free ground that each square is on, or -1. A step may slip through a gap that no base can."""
        width, height = self.board.plan.size
        table = shapely.box(CLEARANCE, CLEARANCE, width - CLEARANCE, height - CLEARANCE)
        found = np.full(self.count, -1)
        for number, piece in enumerate(shapely.get_parts(table.difference(self.board.footing.solid))):
            found[shapely.intersects_xy(piece, *self.at.T)] = number
        return found

    def marked(self, squares: Iterable[int] | Indices) -> Mask:
        mask = np.zeros(self.count, bool)
        mask[list(squares)] = True
        return mask

    def parts(self, steps: Mask) -> Indices:
        """For each square, the first of those that are joined to it by some of the steps."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import connected_components

        graph = csr_array((np.ones(steps.sum()), self.pairs[steps].T.astype(np.int32)), shape=(self.count,) * 2)
        labels = connected_components(graph, directed=False)[1]
        firsts: Indices = np.unique(labels, return_index=True)[1]
        return firsts[labels]

    def steps_from(self, square: int) -> range:
        return range(self._first[square], self._first[square + 1])

    def beside(self, square: int) -> list[int]:
        """The squares that are one step away, by no door or stairs."""
        steps = self.steps_from(square)
        return [int(self.pairs[step, 1]) for step in steps if not (self.doorways[step] or self.stairs[step])]

    def spread(
        self, starts: Sequence[int], tolls: Mapping[int, float] | None = None, dear: Floats | None = None
    ) -> "Spread":
        """Every walk from some squares. `tolls` are for passing doors, and `dear` for stepping on each square."""
        costs = self._costs.copy() if dear is None else self._costs + dear[self.pairs[:, 1]]
        for door, toll in (tolls or {}).items():
            costs[self.steps_through.get(door, [])] += toll
        return Spread(self, starts, costs)

    def doors_on(self, route: Sequence[int]) -> list[int]:
        """In the order in which they are passed."""
        squares, count = self.board.squares, len(self.board.plan.doors)
        # A square also tells of a door that it only borders, but then not from both sides.
        masks = (
            squares.doors_between(self.points[a], self.points[b])
            & squares.doors_between(self.points[b], self.points[a])
            for a, b in pairwise(route)
        )
        return list(dict.fromkeys(door for mask in masks if mask for door in doors_in(mask, count)))

    def crow(self, squares: Sequence[int] | Indices) -> Floats:
        """How far each square is from the nearest of some, through walls. Another storey is `_FAR`."""
        from scipy.spatial.distance import cdist

        if not len(squares):
            return np.full(self.count, _FAR)
        nearest: Floats = np.sqrt(cdist(self._in_layers[list(squares)], self._in_layers, "sqeuclidean").min(axis=0))
        return np.minimum(nearest.round(6), _FAR)

    def in_sight(self, square: int, reach: float, shut: int = ALL_DOORS) -> Mask:
        """The squares from which any of a base on one might be seen."""
        field = self.board.sight.field(self.points[square], 0, 360, reach, shut).shape
        near = np.flatnonzero(self.crow([square]) <= reach + 1)
        return self.marked(near[shapely.dwithin(field, shapely.points(self.at[near]), 0.45)])


class Spread:
    """`far` is the cost of the walk to each square."""

    def __init__(self, walks: Walks, starts: Sequence[int], costs: Floats) -> None:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        usable = np.isfinite(costs)
        graph = csr_array((costs[usable], walks.pairs[usable].T.astype(np.int32)), shape=(walks.count,) * 2)
        self.far: Floats = dijkstra(graph, indices=np.array(starts), min_only=True)
        self._walks, self._into = walks, graph.tocsc()

    def route(self, end: int) -> Route:
        """To a square that can be reached. Ties are broken here, since SciPy does not promise how it breaks them."""
        route = [end]
        while self.far[route[-1]] > 0:
            span = slice(*self._into.indptr[route[-1] : route[-1] + 2])
            before = self._into.indices[span]
            totals = (self.far[before] + self._into.data[span]).round(6)
            route.append(int(before[totals == totals.min()].min()))
        return tuple(reversed(route))
