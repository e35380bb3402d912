"""Rough ways across a map with too many corners to try in pairs. They tell which few corners a path can need."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.values import Point
from skirmish.geometry.footing import Footing
from skirmish.geometry.segments import Floats, Indices, Shapes, lengths, pieces_of

Discs = tuple[tuple[Point, float], ...]
"""The centres and radii of circles that a base's centre may not enter."""

_SPACING = 2.5
"""How far apart the nodes are on open ground, and at most along an obstacle."""

_STRIDE = 0.8
"""Along an obstacle, only one node in this distance takes part in the triangulation."""

_ENTRIES = (16, 128, 1024)
"""How many of the nodes nearest to a point are tried, in turn, as its way onto the mesh."""

_LEEWAY = 1.5
"""A rough way is longer than a taut one, so a corner that looks this much out of the way may still be on it."""

_LEEWAY_SHARE = 0.1
"""A long way has this share of its length as more leeway, up to twice as much again."""

_FIRST_RADIUS = 20.0
"""A search covers the ground this near its start, and then twice as far each time until that is enough."""


class Rough(NamedTuple):
    """A legal way by the mesh's links, and the corners on ways nearly as short, the likeliest first."""

    way: Floats
    corners: Indices


class _Links(NamedTuple):
    """One-way links as the rows of a sparse matrix: those that leave node n are from `rows[n]` to `rows[n + 1]`."""

    costs: Floats
    arrives: NDArray[np.int32]
    rows: NDArray[np.int32]

    def search(self, starts: Indices, costs: Floats, limit: float) -> tuple[Floats, NDArray[np.int32]]:
        """Distances and predecessors from one more node, numbered last, which leads to `starts` at `costs`."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        source = len(self.rows) - 1
        weights = np.concatenate([self.costs, costs + 1e-9])
        arrives = np.concatenate([self.arrives, starts], dtype=np.int32)
        rows = np.concatenate([self.rows, [len(weights)]], dtype=np.int32)
        graph = csr_array((weights, arrives, rows), shape=(source + 1, source + 1))
        distances, before = dijkstra(graph, indices=[source], return_predecessors=True, limit=limit)
        return distances[0], before[0]


class _Spread(NamedTuple):
    """The ways from one point to the `nodes` near it. The other fields number those nodes from 0.

    `wasted` weighs each link by how much it adds to the shortest way.
    """

    nodes: Indices
    distances: Floats
    before: NDArray[np.int32]
    wasted: _Links


def clear_of(discs: Discs, a: Floats, b: Floats) -> NDArray[np.bool_]:
    """Which of the lines from `a` to `b` enter none of some discs."""
    (x, y), (dx, dy) = a.T, (b - a).T
    free = np.ones(len(b), dtype=bool)
    for centre, radius in discs:
        ex, ey = centre[0] - x, centre[1] - y
        share = ((ex * dx + ey * dy) / (dx * dx + dy * dy + 1e-12)).clip(0, 1)
        free &= (dx * share - ex) ** 2 + (dy * share - ey) ** 2 >= radius**2
    return free


def distinct(pairs: Indices, count: int) -> Indices:
    """Each pair of different nodes once, of `count` nodes."""
    low, high = np.minimum(*pairs.T), np.maximum(*pairs.T)
    keys = np.sort((low * count + high)[low < high])
    return np.stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], count), axis=1)


def _among(nodes: Indices, chosen: Indices, costs: Floats) -> tuple[Indices, Floats]:
    """Those of the `chosen` nodes that are among some sorted `nodes`, by their places there, and their costs."""
    places = nodes.searchsorted(chosen)
    present = nodes.searchsorted(chosen, "right") > places
    return places[present], costs[present]


class Mesh:
    """A sparse net of legal walks, about three to a node. `at` begins with the corners, in their order.

    Links round every obstacle keep the narrowest ways open, and a triangulation spans the ground between.
    """

    def __init__(self, footing: Footing, corners: Floats, outlines: Shapes) -> None:
        from scipy.spatial import KDTree

        self._footing, self._corners = footing, len(corners)
        edges = np.concatenate([pieces_of(shapely.segmentize(outlines, _SPACING)), footing.thresholds()]).round(3)
        grid = np.stack(np.meshgrid(*(np.arange(0.5, side, _SPACING) for side in footing.size)), -1).reshape(-1, 2)
        grid = grid[~footing.in_solid(shapely.points(grid))]
        self.at, node = self._merged(np.concatenate([corners, edges.reshape(-1, 2), grid]))
        _, edge_ends, grid_nodes = np.split(node, [len(corners), len(node) - len(grid)])
        edge_ends = edge_ends.reshape(-1, 2)
        # Most nodes crowd round the ends of walls, and triangulating a few of those does as well as all.
        sizes = lengths(edges)
        spaced = np.diff(sizes.cumsum() // _STRIDE, prepend=-1) > 0
        hubs = np.concatenate([edge_ends[spaced, 1], edge_ends[sizes > _STRIDE, 0], grid_nodes])
        pairs = [edge_ends[(edge_ends >= 0).all(axis=1)], self._triangulated(np.unique(hubs[hubs >= 0]))]
        links = distinct(np.concatenate(pairs), len(self.at))
        self._legs = footing.legs(self.at[links])
        self.pairs: Indices = links[self._legs.kept]
        self._tree = KDTree(self.at)
        self.rough = lru_cache(8)(self._rough)
        self._links = lru_cache(3)(self._links_with)
        self._spread = lru_cache(10)(self._spread_from)
        self._ways_on = lru_cache(256)(self._ways_on_from)

    def _merged(self, points: Floats) -> tuple[Floats, Indices]:
        """The nodes that some points make, and each point's node: -1 off the table. A corner is never dropped."""
        kept = np.flatnonzero(self._footing.on_table(*points.T))
        _, first, same = np.unique(points[kept] @ (1, 1j), return_index=True, return_inverse=True)
        own = (first[same] == np.arange(len(kept))) | (kept < self._corners)
        node = np.full(len(points), -1)
        node[kept] = (own.cumsum() - 1)[first[same]]
        return points[kept[own]], node

    def _triangulated(self, nodes: Indices) -> Indices:
        """The sides of the triangles between some nodes."""
        from scipy.spatial import Delaunay

        if len(nodes) <= 3:
            return np.empty((0, 2), np.intp)
        # Shaken, because points in rows and circles are the triangulation's worst case.
        shaken = self.at[nodes] + np.sin(np.arange(2 * len(nodes)) ** 2.0).reshape(-1, 2) * 1e-3
        triangles = nodes[Delaunay(shaken).simplices]
        return np.concatenate([triangles[:, side] for side in ([0, 1], [1, 2], [2, 0])])

    def _rough(self, a: Point, b: Point, locked: int, discs: Discs) -> Rough | None:
        """The shortest way by the mesh from `a` to `b`, if there is one."""
        exits = self._entries(b, locked, discs)
        if not len(exits[0]):
            return None
        for radius in self._radii(dist(a, b) + 2 * _LEEWAY):
            spread = self._spread(a, locked, discs, radius)
            lasts, home = _among(spread.nodes, *exits)
            totals = spread.distances[lasts] + home
            best = totals.min(initial=np.inf)
            leeway = _LEEWAY + min(_LEEWAY_SHARE * best, 2 * _LEEWAY)
            # No way that is shorter than the radius can leave the ground that was searched.
            if best + leeway < radius:
                break
        if best == np.inf:
            return None
        way = [int(lasts[totals.argmin()])]
        while (node := int(spread.before[way[-1]])) < len(spread.nodes):
            way.append(node)
        corners = spread.nodes.searchsorted(self._corners)
        detours = spread.wasted.search(lasts, totals - best, leeway)[0][:corners]
        near = np.flatnonzero(detours < np.inf)
        return Rough(self.at[spread.nodes[way[::-1]]], spread.nodes[near[np.argsort(detours[near], kind="stable")]])

    def _radii(self, least: float) -> Iterator[float]:
        """How far to search, in turn. A circle as wide as the map is no cheaper than all of it."""
        radius = _FIRST_RADIUS
        while 2 * radius < max(self._footing.size):
            if radius >= least:
                yield radius
            radius *= 2
        yield np.inf

    def _links_with(self, locked: int) -> _Links:
        """The links that need no locked door, each both ways."""
        from scipy.sparse import csr_array

        usable = self._legs.passable(locked)
        first, second = self.pairs[usable].T.astype(np.int32)
        ends = (np.concatenate([first, second]), np.concatenate([second, first]))
        graph = csr_array((np.tile(self._legs.costs[usable] + 1e-9, 2), ends), shape=(len(self.at),) * 2)
        return _Links(graph.data, graph.indices, graph.indptr)

    def _links_among(self, nodes: Indices, locked: int) -> tuple[_Links, Indices]:
        """The links between some sorted nodes, which are numbered afresh from 0, and the node that each leaves."""
        every = self._links(locked)
        if len(nodes) == len(self.at):
            return every._replace(costs=every.costs.copy()), nodes.repeat(np.diff(every.rows))
        starts = every.rows[nodes]
        counts = every.rows[nodes + 1] - starts
        leaves = np.arange(len(nodes)).repeat(counts)
        chosen = np.arange(len(leaves)) + (starts + counts - counts.cumsum())[leaves]
        renumbered = np.full(len(self.at), -1, np.int32)
        renumbered[nodes] = np.arange(len(nodes))
        arrives = renumbered[every.arrives[chosen]]
        inside = arrives >= 0
        leaves = leaves[inside]
        rows = leaves.searchsorted(np.arange(len(nodes) + 1)).astype(np.int32)
        return _Links(every.costs[chosen[inside]], arrives[inside], rows), leaves

    def _spread_from(self, a: Point, locked: int, discs: Discs, radius: float) -> _Spread:
        x, y = self.at.T
        nodes = np.flatnonzero((x - a[0]) ** 2 + (y - a[1]) ** 2 <= radius**2)
        links, leaves = self._links_among(nodes, locked)
        if discs:
            # A rare longer link is missed, which does no harm: the exact search tests each again.
            at, near = self.at[nodes], np.zeros(len(nodes), dtype=bool)
            for centre, room in discs:
                near |= np.hypot(*(at - centre).T) <= room + 2 * _SPACING
            tried = np.flatnonzero(near[leaves])
            links.costs[tried[~clear_of(discs, at[leaves[tried]], at[links.arrives[tried]])]] = np.inf
        distances, before = links.search(*_among(nodes, *self._entries(a, locked, discs)), np.inf)
        known = np.minimum(distances, 1e9)
        # Searching back from a goal by these weights gives each node's detour, and visits only those of little.
        wasted = np.maximum(links.costs + known.take(links.arrives) - known.take(leaves), 1e-9)
        return _Spread(nodes, distances, before, links._replace(costs=wasted))

    def _entries(self, p: Point, locked: int, discs: Discs) -> tuple[Indices, Floats]:
        """Some near nodes that a base at `p` can walk straight to, outside some discs, and the cost to each."""
        for count in _ENTRIES:
            nodes, costs = self._ways_on(p, locked, count)
            if discs:
                free = clear_of(discs, np.array(p), self.at[nodes])
                nodes, costs = nodes[free], costs[free]
            if len(nodes):
                break
        return nodes, costs

    def _ways_on_from(self, p: Point, locked: int, count: int) -> tuple[Indices, Floats]:
        """Which of the `count` nearest nodes a base at `p` can walk straight to, and the cost to each."""
        nodes = np.asarray(self._tree.query(p, k=min(count, len(self.at)))[1])
        lines = np.empty((len(nodes), 2, 2))
        lines[:, 0], lines[:, 1] = p, self.at[nodes]
        usable, costs = self._footing.walkable(lines, locked)
        return nodes[usable], costs
