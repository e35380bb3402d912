"""Shortest legal paths, over a graph of the tangents between obstacles' corners.

A map with few corners has one graph of them all. On a larger one, each path has a graph of those near its rough way.
"""

from functools import cached_property, lru_cache
from itertools import pairwise
from math import cos, dist, tau
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.values import Path, Point
from skirmish.geometry.footing import CROSSING, Footing, Legs
from skirmish.geometry.mesh import Hindrance, Mesh, clear_of, distinct
from skirmish.geometry.plane import BASE, CLEARANCE, ahead, length, nearest_on
from skirmish.geometry.segments import Floats, Indices, Shapes

_PASSING = BASE + CLEARANCE
"""How near the centre of a moving base may come to the centre of an enemy's."""

_ROUND_A_BASE = (_PASSING + 0.005) / cos(tau / 24)
_GRAZING = 0.02
_BESIDE = 0.6
_PAIRS_AT_ONCE = 1_000_000

MOST_CORNERS = 2_000
"""Trying every pair of more corners than this would take over a second."""

_SHORTLIST = 240


class Route(NamedTuple):
    """`cost` is the length plus any cover crossed; `doors` is the mask of those that the base passes."""

    points: Path
    cost: float
    doors: int


class Corners(NamedTuple):
    """The corners that a path may bend round, with unit vectors along the two edges of each."""

    at: Floats
    back: Floats
    on: Floats

    def tangent(self, towards: Floats, which: slice = slice(None)) -> NDArray[np.bool_]:
        """Whether a line from each corner, along `towards`, stays outside its obstacle."""
        x, y = towards[..., 0], towards[..., 1]
        slack = _GRAZING * np.hypot(x, y)
        first, second = (x * edge[which, 1] - y * edge[which, 0] for edge in (self.back, self.on))
        outside: NDArray[np.bool_] = (np.minimum(first, second) > -slack) | (np.maximum(first, second) < slack)
        return outside

    def facing(self) -> Indices:
        """The pairs whose line is a tangent at both ends."""
        count, found = len(self.at), [np.empty((0, 2), dtype=np.intp)]
        rows = max(1, _PAIRS_AT_ONCE // max(1, count))
        small = Corners._make(part.astype(np.float32) for part in self)
        for start in range(0, count, rows):
            later = slice(start, None)
            towards = small.at[start : start + rows, None] - small.at[None, later]
            first, second = np.nonzero(np.triu(small.tangent(towards, later), 1))
            ours = Corners(*(part[first + start] for part in small))
            found.append(np.stack([first, second], axis=1)[ours.tangent(towards[first, second])] + start)
        return np.concatenate(found)

    def pairs_with(self, points: Floats) -> Indices:
        """`facing` for a few corners, and the lines to them from some points, which are numbered after them."""
        from scipy.spatial.distance import cdist

        count, at = len(self.at), np.concatenate([self.at, points])
        # The test of `tangent`, as products of matrices, which are several times faster on so small a table.
        normals = (edge[:, ::-1] * (1, -1) for edge in (self.back, self.on))
        first, second = (at @ normal.T - (self.at * normal).sum(axis=1) for normal in normals)
        slack = _GRAZING * cdist(at, self.at)
        outside = (np.minimum(first, second) > -slack) | (np.maximum(first, second) < slack)
        outside[:count] &= outside[:count].T
        outside[count:] |= slack[count:] < _GRAZING * _BESIDE
        return np.stack(np.divmod(np.flatnonzero(outside), max(1, count)), axis=1)


def graph_of(count: int, pairs: Indices, costs: Floats) -> Any:
    """A two-way sparse graph. scipy is slow to import, so it waits until a path needs it."""
    from scipy.sparse import csr_array

    ends = (np.concatenate(list(pairs.T)), np.concatenate(list(pairs.T[::-1])))
    return csr_array((np.tile(costs + 1e-9, 2), ends), shape=(count, count))


def shortest(graph: Any, source: int, limit: float = np.inf) -> tuple[Floats, NDArray[np.int32]]:
    """The distance from `source` to each node, and the node before each on the way."""
    from scipy.sparse.csgraph import dijkstra

    distances, before = dijkstra(graph, indices=[source], return_predecessors=True, limit=limit)
    return distances[0], before[0]


def way_back(before: NDArray[Any], node: int) -> list[int]:
    nodes = [node]
    while before[nodes[-1]] >= 0:
        nodes.append(int(before[nodes[-1]]))
    return nodes[::-1]


class Paths:
    """`locked` is the mask of doors that the walker cannot open; the others open as he passes."""

    def __init__(self, footing: Footing) -> None:
        self._footing = footing
        self._links = lru_cache(3_000)(self._links_of)
        self._graph = lru_cache(16)(self._graph_with)
        self._from_corner = lru_cache(900)(lambda n, locked: shortest(self._graph(locked), n))
        self._way = lru_cache(2_500)(self._way_round_walls)
        self._unhindered = lru_cache(2_500)(self._hindered)
        self.along = lru_cache(2_500)(self._along)
        self._detour = lru_cache(1_000)(self._way_round_bases)

    def prepare(self) -> None:
        """Build the graph now, which otherwise waits for the first path that bends."""
        if self.mesh:
            x, y = self.corners.at[0].tolist()
            self.mesh.rough((x, y), (x, y), 0, ())
        elif len(self.corners.at):
            self._from_corner(0, 0)

    def route(self, waypoints: Path, locked: int = 0, enemies: tuple[Point, ...] = ()) -> Route | None:
        """The shortest legal way through `waypoints`, round the bases of `enemies`."""
        route = self._unhindered(waypoints, locked)
        if route and any(_bumps(route.points, enemy) for enemy in enemies):
            return self._hindered(waypoints, locked, enemies)
        return route

    def _hindered(self, waypoints: Path, locked: int, enemies: tuple[Point, ...] = ()) -> Route | None:
        points = [waypoints[0]]
        for a, b in pairwise(waypoints):
            way = self._way(a, b, locked) if a != b else (a,)
            # Only the bases that turn out to be in the way are routed round, which keeps detours cheap.
            met: tuple[Point, ...] = ()
            while way and (more := tuple(e for e in enemies if e not in met and _bumps(way, e))):
                met += more
                way = self._detour(a, b, locked, met)
            if way is None:
                return None
            points += way[1:]
        return self.along(tuple(points))

    def _along(self, points: Path) -> Route | None:
        """The route that follows `points` exactly, if no wall is in the way."""
        hurdles = doors = 0
        for a, b in pairwise(points):
            if (leg := self._footing.leg(a, b)) is None:
                return None
            hurdles, doors = hurdles + leg.hurdles, doors | leg.doors
        return Route(points, round(length(points) + CROSSING * (hurdles // 2), 3), doors)

    @cached_property
    def _outlines(self) -> Shapes:
        rims = [shapely.get_parts(shapely.orient_polygons(rim.simplify(5e-4))) for rim in self._footing.rims]
        return np.asarray(shapely.get_rings(np.concatenate(rims)))

    @cached_property
    def corners(self) -> Corners:
        points, ring = shapely.get_coordinates(self._outlines, return_index=True)
        starts = np.flatnonzero(ring[:-1] == ring[1:])
        # A ring's last point repeats its first, so the point before its first is its last but one.
        opens = np.diff(ring[starts], prepend=-1) != 0
        before = np.where(opens, ring.searchsorted(ring[starts], "right") - 2, starts - 1)
        at = points[starts]
        back, on = points[before] - at, points[starts + 1] - at
        back, on = back / np.hypot(*back.T)[:, None], on / np.hypot(*on.T)[:, None]
        rows = np.hstack([at.round(3), back, on])[on[:, 0] * back[:, 1] - on[:, 1] * back[:, 0] > 1e-6]
        x, y = rows[:, 0], rows[:, 1]
        rows = rows[self._footing.on_table(x, y) & ~self._footing.in_solid(shapely.points(x, y))]
        return Corners(rows[:, 0:2].copy(), rows[:, 2:4].copy(), rows[:, 4:6].copy())

    @cached_property
    def mesh(self) -> Mesh | None:
        """Only a map with very many corners has one."""
        return Mesh(self._footing, self.corners.at, self._outlines) if len(self.corners.at) > MOST_CORNERS else None

    @property
    def network(self) -> tuple[Floats, Indices]:
        """Points, and legal legs between them that keep every narrow way connected."""
        return (self.mesh.at, self.mesh.pairs) if self.mesh else (self.corners.at, self.tangents[0])

    @cached_property
    def tangents(self) -> tuple[Indices, Legs]:
        """The pairs of corners that a shortest path may run between, and what each such leg takes."""
        pairs = self.corners.facing()
        legs = self._footing.legs(self.corners.at[pairs])
        return pairs[legs.kept], legs

    def _graph_with(self, locked: int) -> Any:
        pairs, legs = self.tangents
        usable = legs.passable(locked)
        return graph_of(len(self.corners.at), pairs[usable], legs.costs[usable])

    def _links_of(self, p: Point, locked: int) -> tuple[Indices, Floats]:
        """The corners that a path from `p` may make for first, and the cost to each."""
        at = self.corners.at
        towards = p - at
        near = np.flatnonzero(self.corners.tangent(towards) | (np.hypot(*towards.T) < _BESIDE))
        segments = np.empty((len(near), 2, 2))
        segments[:, 0], segments[:, 1] = p, at[near]
        legs = self._footing.legs(segments)
        usable = legs.passable(locked)
        return near[legs.kept[usable]], legs.costs[usable]

    def _straight_cost(self, a: Point, b: Point, locked: int) -> float:
        leg = self._footing.leg(a, b)
        return np.inf if leg is None or leg.doors & locked else dist(a, b) + leg.hurdles * CROSSING / 2

    def _way_round_walls(self, a: Point, b: Point, locked: int) -> Path | None:
        straight = self._straight_cost(a, b, locked)
        if straight == dist(a, b):
            return (a, b)
        if self.mesh:
            return self._way_near_rough(self.mesh, [a, b], locked, ()) or ((a, b) if straight < np.inf else None)
        (firsts, out), (lasts, home) = self._links(a, locked), self._links(b, locked)
        if len(firsts) and len(lasts):
            rows = [self._from_corner(n, locked) for n in firsts.tolist()]
            costs = np.array([row[0][lasts] for row in rows]) + out[:, None] + home
            first, last = divmod(int(costs.argmin()), len(lasts))
            if costs[first, last] < straight:
                bends = self.corners.at[way_back(rows[first][1], int(lasts[last]))].tolist()
                return (a, *((x, y) for x, y in bends), b)
        return (a, b) if straight < np.inf else None

    def _way_round_bases(self, a: Point, b: Point, locked: int, enemies: tuple[Point, ...]) -> Path | None:
        rings = [ahead(enemy, 30 * n, _ROUND_A_BASE) for enemy in enemies for n in range(12)]
        extra = [a, b, *(p for p in rings if self._footing.leg(p, p))]
        discs = tuple((enemy, _room(a, enemy)) for enemy in enemies)
        if self.mesh:
            return self._way_near_rough(self.mesh, extra, locked, discs)
        count = len(self.corners.at)
        at = np.concatenate([self.corners.at, np.array(extra)])
        fixed, legs = self.tangents
        usable = legs.passable(locked)
        corners, to_corners = zip(*(self._links(p, locked) for p in extra), strict=True)
        linked = np.repeat(np.arange(count, len(at)), [len(each) for each in corners])
        pairs = [fixed[usable], np.stack([np.concatenate(corners), linked], axis=1)]
        costs = [legs.costs[usable], *to_corners]
        among = np.stack(np.triu_indices(len(extra), 1), axis=1) + count
        legs = self._footing.legs(at[among])
        usable = legs.passable(locked)
        edges = np.concatenate([*pairs, among[legs.kept[usable]]])
        weights = np.concatenate([*costs, legs.costs[usable]])
        free = clear_of(discs, at.take(edges[:, 0], axis=0), at.take(edges[:, 1], axis=0))
        return _way_over(at, edges[free], weights[free], count)

    def _way_near_rough(self, mesh: Mesh, loose: list[Point], locked: int, discs: Hindrance) -> Path | None:
        """From the first of some points to the second, by the rest of them and the corners near the rough way."""
        a, b = loose[:2]
        if not self._footing.leg(b, b):
            return None
        # The mesh may be too coarse to pass an enemy whom a base can pass, so the way that ignores him counts too.
        roughs = [rough for some in dict.fromkeys([(), discs]) if (rough := mesh.rough(a, b, locked, some))]
        if not roughs:
            return None
        # Taken in turn from each rough way, the likeliest first.
        ranks = np.concatenate([np.arange(len(rough.corners)) for rough in roughs])
        chosen = np.concatenate([rough.corners for rough in roughs])[ranks.argsort(kind="stable")]
        chosen = chosen[np.sort(np.unique(chosen, return_index=True)[1])[:_SHORTLIST]]
        corners, count = Corners(*(part[chosen] for part in self.corners)), len(chosen)
        at = np.concatenate([corners.at, np.array(loose)])
        pairs = [corners.pairs_with(at[count:]), np.stack(np.triu_indices(len(loose), 1), axis=1) + count]
        for rough in roughs:
            # The rough way itself, with its bends cut, serves wherever the shortlist falls short.
            chain = np.concatenate([[count], len(at) + np.arange(len(rough.way)), [count + 1]])
            pairs += [np.stack([chain[:-skip], chain[skip:]], axis=1) for skip in (1, 2, 3, 5, 8)]
            at = np.concatenate([at, rough.way])
        # A point that is both a corner and on a rough way must be one node, for a path to change between them.
        _, first, same = np.unique(at[:, 0] + 1j * at[:, 1], return_index=True, return_inverse=True)
        first[same[count : count + 2]] = count, count + 1
        edges = distinct(first[same][np.concatenate(pairs)], len(at))
        edges = edges[clear_of(discs, at[edges[:, 0]], at[edges[:, 1]])]
        legs = self._footing.legs(at[edges])
        usable = legs.passable(locked)
        return _way_over(at, edges[legs.kept[usable]], legs.costs[usable], count)


def _way_over(at: Floats, edges: Indices, costs: Floats, start: int) -> Path | None:
    """The shortest way from one node to the next in number."""
    distances, before = shortest(graph_of(len(at), edges, costs), start)
    if distances[start + 1] == np.inf:
        return None
    return tuple((x, y) for x, y in at[way_back(before, start + 1)].tolist())


def _room(start: Point, enemy: Point) -> float:
    """A base that starts too near an enemy may leave, but not come nearer."""
    return min(_PASSING, dist(start, enemy) - 1e-6)


def _bumps(way: Path, enemy: Point) -> bool:
    in_range = dist(way[0], enemy) + dist(enemy, way[-1]) < length(way) + 2 * _PASSING
    return in_range and nearest_on(way, enemy)[0] < _room(way[0], enemy)
