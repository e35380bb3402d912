"""Rough ways across a map with too many corners to try in pairs. They tell which few corners a path can need."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.values import Point
from skirmish.geometry.footing import Footing
from skirmish.geometry.segments import Floats, Indices, Shapes, pieces_of

Flags = NDArray[np.bool_]
Hindrance = tuple[tuple[Point, float], ...]
"""Discs that a base's centre may not enter."""

_SPACING = 2.5
_STRIDE = 0.8
_ENTRIES = (16, 128, 1024)
_LEEWAY, _LEEWAY_SHARE = 1.5, 0.1
"""A rough way is longer than a taut one, so a corner that looks this much out of the way may still be on it."""


class Rough(NamedTuple):
    """A legal way by the mesh's links, and the corners on ways nearly as short, the likeliest first."""

    way: Floats
    corners: Indices


class _Spread(NamedTuple):
    """The ways from one point. `wasted` weighs each link by how much it adds to the shortest way."""

    distances: Floats
    before: NDArray[np.int32]
    wasted: Any


def clear_of(discs: Hindrance, a: Floats, b: Floats) -> Flags:
    """Which of the lines from `a` to `b` enter none of some discs."""
    (x, y), (dx, dy) = a.T, (b - a).T
    free = np.ones(len(b), dtype=bool)
    for centre, radius in discs:
        ex, ey = centre[0] - x, centre[1] - y
        share = np.clip((ex * dx + ey * dy) / (dx * dx + dy * dy + 1e-12), 0, 1)
        free &= (dx * share - ex) ** 2 + (dy * share - ey) ** 2 >= radius**2
    return free


def distinct(pairs: Indices, count: int) -> Indices:
    """Each pair of different nodes once, of `count` nodes."""
    low, high = np.minimum(*pairs.T), np.maximum(*pairs.T)
    keys = np.sort((low * count + high)[low < high])
    return np.stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], count), axis=1)


class Mesh:
    """About three legal links to a node. `at` begins with the corners, in their order.

    Links round every obstacle keep the narrowest ways open, and a triangulation spans the ground between.
    """

    def __init__(self, footing: Footing, corners: Floats, outlines: Shapes) -> None:
        from scipy.spatial import Delaunay, KDTree

        self._footing, self._corners = footing, len(corners)
        edges = np.concatenate([pieces_of(shapely.segmentize(outlines, _SPACING)), footing.thresholds()]).round(3)
        stones = np.stack(np.meshgrid(*(np.arange(0.5, side, _SPACING) for side in footing.size)), -1).reshape(-1, 2)
        stones = stones[~footing.in_solid(shapely.points(stones))]
        points = np.concatenate([corners, edges.reshape(-1, 2), stones])
        kept = np.flatnonzero(footing.on_table(*points.T))
        _, first, same = np.unique(points[kept] @ (1, 1j), return_index=True, return_inverse=True)
        own = (first[same] == np.arange(len(kept))) | (kept < len(corners))
        node = np.full(len(points), -1)
        node[kept] = (own.cumsum() - 1)[first[same]]
        self.at: Floats = points[kept[own]]
        self._tree = KDTree(self.at)
        ends = node[len(corners) : len(points) - len(stones)].reshape(-1, 2)
        # Most nodes crowd round the ends of walls, and triangulating a few of those does as well as all.
        lengths = np.hypot(*(edges[:, 1] - edges[:, 0]).T)
        apart = np.diff(lengths.cumsum() // _STRIDE, prepend=-1) > 0
        hubs = np.concatenate([ends[apart, 1], ends[lengths > _STRIDE, 0], node[len(points) - len(stones) :]])
        hubs = np.flatnonzero(np.bincount(hubs[hubs >= 0]))
        # Shaken, because points in rows and circles are the triangulation's worst case.
        shaken = self.at[hubs] + np.sin(np.arange(2 * len(hubs)) ** 2.0).reshape(-1, 2) * 1e-3
        triangles = hubs[Delaunay(shaken).simplices] if len(hubs) > 3 else np.empty((0, 3), np.intp)
        pairs = [ends[(ends >= 0).all(axis=1)], *(triangles[:, sides] for sides in ([0, 1], [1, 2], [2, 0]))]
        links = distinct(np.concatenate(pairs), len(self.at))
        self.legs = footing.legs(self.at[links])
        self.pairs: Indices = links[self.legs.kept]
        self._graph = lru_cache(3)(self._graph_with)
        self._spread = lru_cache(10)(self._spread_from)
        self.rough = lru_cache(8)(self._rough)

    def _rough(self, a: Point, b: Point, locked: int, discs: Hindrance) -> Rough | None:
        spread = self._spread(a, locked, discs)
        lasts, home = self._entries(b, locked, discs)
        totals = spread.distances[lasts] + home
        if not len(lasts) or totals.min() == np.inf:
            return None
        way = [int(lasts[totals.argmin()])]
        while (node := int(spread.before[way[-1]])) < len(self.at):
            way.append(node)
        leeway = _LEEWAY + min(_LEEWAY_SHARE * totals.min(), 2 * _LEEWAY)
        detours = _search(spread.wasted, lasts, totals - totals.min(), leeway)[0][: self._corners]
        near = np.flatnonzero(detours < np.inf)
        return Rough(self.at[way[::-1]], near[np.argsort(detours[near], kind="stable")])

    def _graph_with(self, locked: int) -> tuple[Any, Indices]:
        """The links both ways, and the node that each leaves."""
        from scipy.sparse import csr_array

        usable = self.legs.passable(locked)
        first, second = self.pairs[usable].T.astype(np.int32)
        ends = (np.concatenate([first, second]), np.concatenate([second, first]))
        graph = csr_array((np.tile(self.legs.costs[usable] + 1e-9, 2), ends), shape=(len(self.at),) * 2)
        return graph, np.repeat(np.arange(len(self.at)), np.diff(graph.indptr))

    def _spread_from(self, a: Point, locked: int, discs: Hindrance) -> _Spread:
        graph, leaves = self._graph(locked)
        graph = graph.copy()
        if discs:
            # A rare longer link is missed, which does no harm: the exact search tests each again.
            near = np.zeros(len(self.at), dtype=bool)
            for centre, radius in discs:
                near[self._tree.query_ball_point(centre, radius + 2 * _SPACING)] = True
            links = np.flatnonzero(near[leaves])
            graph.data[links[~clear_of(discs, self.at[leaves[links]], self.at[graph.indices[links]])]] = np.inf
        distances, before = _search(graph, *self._entries(a, locked, discs), np.inf)
        known = np.minimum(distances, 1e9)
        # Searching back from a goal by these weights gives each node's detour, and visits only those of little.
        graph.data = np.maximum(graph.data + known.take(graph.indices) - known.take(leaves), 1e-9)
        return _Spread(distances, before, graph)

    def _entries(self, p: Point, locked: int, discs: Hindrance) -> tuple[Indices, Floats]:
        """Some near nodes that a base at `p` can walk straight to, and the cost to each."""
        for count in _ENTRIES:
            nodes = np.asarray(self._tree.query(p, k=min(count, len(self.at)))[1])
            nodes = nodes[clear_of(discs, np.array(p), self.at[nodes])]
            legs = self._footing.legs(np.stack([np.broadcast_to(p, (len(nodes), 2)), self.at[nodes]], axis=1))
            if len(usable := legs.passable(locked)):
                break
        return nodes[legs.kept[usable]], legs.costs[usable]


def _search(graph: Any, starts: Indices, costs: Floats, limit: float) -> tuple[Floats, NDArray[np.int32]]:
    """Distances and predecessors from one more node, which leads to `starts` at `costs`."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    count, whole = graph.shape[0], graph.indices.dtype
    rows = np.append(graph.indptr, whole.type(len(graph.data) + len(starts)))
    parts = (np.concatenate([graph.data, costs + 1e-9]), np.concatenate([graph.indices, starts.astype(whole)]), rows)
    entered = csr_array(parts, shape=(count + 1, count + 1))
    distances, before = dijkstra(entered, indices=[count], return_predecessors=True, limit=limit)
    return distances[0], before[0]
