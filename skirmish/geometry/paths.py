"""Shortest legal paths, over a graph of the tangents between obstacles' corners.

A map with few corners has one graph of them all. On a larger one, each path has a graph of its own: of the corners
near the straight line if it is short, and else of those near its rough way.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from itertools import compress, pairwise
from math import cos, dist, inf, tau
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.values import Path, Point
from skirmish.geometry.footing import CROSSING, Footing, Legs
from skirmish.geometry.lazy_search import lazy_search
from skirmish.geometry.mesh import Discs, Mesh, clear_of, distinct
from skirmish.geometry.plane import BASE, CLEARANCE, SLACK, ahead, legs_of, length, nearest_on, takes_stairs
from skirmish.geometry.segments import Floats, Indices, Shapes
from skirmish.geometry.storeys import Storeys

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Graph: TypeAlias = "csr_array[np.float64, tuple[int, int]]"
"""The cost of the link from each node to each other. scipy is slow to import, so it waits until a path needs it."""

MOST_CORNERS = 2_000
"""Trying every pair of more corners than this would take over a second."""

_PASSING = BASE + CLEARANCE
"""How near the centre of a moving base may come to the centre of an enemy's."""

_ROUND_A_BASE = (_PASSING + 0.005) / cos(tau / 24)
"""A path rounds an enemy by twelve points this far from him, so that the lines between them just clear him."""

_GRAZING = 0.02
"""A line may turn this far into a corner, in radians, and still be a tangent, because corners are rounded off."""

_BESIDE = 0.6
"""From nearer to a corner than this, the test for a tangent is unsure, so the line is always tried."""

_PAIRS_AT_ONCE = 30_000
"""How many pairs of corners are tested together. More would not fit in the processor's cache."""

_SHORTLIST = 240
"""How many of the corners near a rough way are tried for the true one."""

_NEARBY = 96
"""How many of the corners near the straight line are tried, before a rough way is looked for."""

_ROUNDABOUT = 6.0
"""Only a way of at most twice the straight line and this much more is looked for among those."""

_SHORT_CUTS = (1, 2, 3, 5, 8)
"""Each point of a rough way is joined to those so many further on."""


class Route(NamedTuple):
    """A legal way. `cost` is its length plus any cover crossed, and `doors` the mask of those that it passes."""

    points: Path
    cost: float
    doors: int


class Corners(NamedTuple):
    """The corners that a path may bend round, with unit vectors along the two edges of each."""

    at: Floats
    back: Floats
    on: Floats

    def tangent(self, towards: Floats, which: slice = slice(None), beside: float = 0.0) -> NDArray[np.bool_]:
        """Whether a line from each corner, along `towards`, stays outside its obstacle or is shorter than `beside`."""
        x, y = towards[..., 0], towards[..., 1]
        apart = np.hypot(x, y)
        slack = _GRAZING * apart
        first, second = (x * edge[which, 1] - y * edge[which, 0] for edge in (self.back, self.on))
        outside: NDArray[np.bool_] = (np.minimum(first, second) > -slack) | (np.maximum(first, second) < slack)
        return outside | (apart < beside) if beside else outside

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


class _Links(NamedTuple):
    """Straight walks from some points to corners: the number of each one's point, its corner, and its cost."""

    points: Indices
    corners: Indices
    costs: Floats


def graph_of(count: int, pairs: Indices, costs: Floats) -> Graph:
    """The graph of `count` nodes in which each of some pairs is linked both ways."""
    from scipy.sparse import csr_array

    # scipy searches with 32-bit numbers, and would convert any others on every search.
    first, second = pairs.T.astype(np.int32)
    leaves, arrives = np.concatenate([first, second]), np.concatenate([second, first])
    # Sorted into rows here, which on a small graph takes half the time that scipy does.
    order = (leaves.astype(np.int64) * count + arrives).argsort()
    rows = leaves[order].searchsorted(np.arange(count + 1, dtype=np.int32)).astype(np.int32)
    # A link that cost nothing would be no link.
    return csr_array((np.concatenate([costs, costs])[order] + 1e-9, arrives[order], rows), shape=(count, count))


def shortest(graph: Graph, source: int, limit: float = np.inf) -> tuple[Floats, NDArray[np.int32]]:
    """The distance from `source` to each node, infinite beyond `limit`, and the node before each on the way."""
    from scipy.sparse.csgraph import dijkstra

    distances, before = dijkstra(graph, indices=[source], return_predecessors=True, limit=limit)
    return distances[0], before[0]


def way_back(before: NDArray[np.integer], node: int) -> list[int]:
    """The nodes from the source of a search to one node, given the node before each."""
    nodes = [node]
    while before[nodes[-1]] >= 0:
        nodes.append(int(before[nodes[-1]]))
    return nodes[::-1]


class Paths:
    """The ways across one board. `locked` is the mask of doors that the walker cannot open; others open for him."""

    def __init__(self, footing: Footing, storeys: Storeys) -> None:
        self._footing, self._storeys = footing, storeys
        self.along = lru_cache(4_000)(self._along)
        self._unhindered = lru_cache(4_000)(self._route_round)
        self._way = lru_cache(4_000)(self._way_round_walls)
        self._detour = lru_cache(2_000)(self._way_round_bases)
        self._links = lru_cache(3_000)(self._links_from)
        self._ring = lru_cache(1_000)(self._ring_round)
        self._graph = lru_cache(16)(self._graph_with)
        self._from_corner = lru_cache(1_500)(self._search_from)

    def prepare(self) -> None:
        """Build the graph now, which otherwise waits for the first path that bends."""
        if self.mesh:
            x, y = self.corners.at[0].tolist()
            self.mesh.rough((x, y), (x, y), 0, ())
        elif len(self.corners.at):
            self._from_corner(0, 0)

    def route(self, waypoints: Path, locked: int = 0, enemies: Path = (), longest: float = inf) -> Route | None:
        """The shortest legal way through `waypoints`, round the bases of `enemies`.

        One that costs more than `longest` counts as none, which spares the search for a long way round.
        """
        # On a small map the limit would seldom save anything, and without it one answer serves every limit.
        limit = longest + SLACK if self.mesh else inf
        route = self._unhindered(waypoints, locked, limit)
        if route and enemies and route.cost <= longest and any(_bumped(route.points, enemies)):
            route = self._route_round(waypoints, locked, limit, enemies)
        return route if route and route.cost <= longest else None

    def gets_round(self, a: Point, b: Point, enemy: Point, longest: float) -> bool:
        """Whether `route` would find a way of only a few inches. This is quicker, as any such way will do."""
        # A way that starts or ends on cover is not charged for that half of a crossing, though a search counts it.
        route = self._route_round((a, b), 0, longest + CROSSING / 2 + SLACK, (enemy,))
        return route is not None and route.cost <= longest

    def _route_round(self, waypoints: Path, locked: int, longest: float, enemies: Path = ()) -> Route | None:
        points = [waypoints[0]]
        find = self._way_by_stairs if self._storeys.ends else self._way_on_the_flat
        for a, b in pairwise(waypoints):
            if (way := find(a, b, locked, longest, enemies)) is None:
                return None
            points += way[1:]
        return self.along(tuple(points))

    def _way_on_the_flat(self, a: Point, b: Point, locked: int, longest: float, enemies: Path) -> Path | None:
        way = self._way(a, b, locked, longest) if a != b else (a,)
        # Only the bases that turn out to be in the way are routed round, which keeps detours cheap.
        met: tuple[Point, ...] = ()
        while way and (more := tuple(enemy for enemy in _bumped(way, enemies) if enemy not in met)):
            met += more
            way = self._detour(a, b, locked, met, longest)
        return way

    def _way_by_stairs(self, a: Point, b: Point, locked: int, longest: float, enemies: Path) -> Path | None:
        """An enemy who stands at the far end of some stairs blocks them."""

        def on_the_flat(start: Point, end: Point) -> tuple[Path, float] | None:
            way = self._way_on_the_flat(start, end, locked, longest, enemies)
            route = self.along(way) if way else None
            return (route.points, route.cost) if route else None

        return self._storeys.shortest_way(
            a, b, on_the_flat, lambda end: any(dist(end, at) < _PASSING for at in enemies)
        )

    def _along(self, points: Path) -> Route | None:
        """The route that follows `points` exactly, if no wall is in the way."""
        hurdles = doors = 0
        for a, b, _, is_flight in legs_of(points):
            if is_flight:
                continue
            if (leg := self._footing.leg(a, b)) is None:
                return None
            hurdles, doors = hurdles + leg.hurdles, doors | leg.doors
        return Route(points, round(length(points) + CROSSING * (hurdles // 2), 3), doors)

    @cached_property
    def _outlines(self) -> Shapes:
        """The closed lines round every obstacle."""
        rims = [shapely.get_parts(shapely.orient_polygons(rim.simplify(5e-4))) for rim in self._footing.rims]
        return np.asarray(shapely.get_rings(np.concatenate(rims)))

    @cached_property
    def corners(self) -> Corners:
        """The outward corners of the obstacles at which a base fits."""
        points, ring = shapely.get_coordinates(self._outlines, return_index=True)
        starts = np.flatnonzero(ring[:-1] == ring[1:])
        # A ring's last point repeats its first, so the point before its first is its last but one.
        opens = np.diff(ring[starts], prepend=-1) != 0
        before = np.where(opens, ring.searchsorted(ring[starts], "right") - 2, starts - 1)
        at = points[starts]
        back, on = points[before] - at, points[starts + 1] - at
        back, on = back / np.hypot(*back.T)[:, None], on / np.hypot(*on.T)[:, None]
        outward = on[:, 0] * back[:, 1] - on[:, 1] * back[:, 0] > 1e-6
        rows = np.hstack([at.round(3), back, on])[outward]
        x, y = rows[:, 0], rows[:, 1]
        rows = rows[self._footing.on_table(x, y) & ~self._footing.in_solid(shapely.points(x, y))]
        return Corners(rows[:, 0:2].copy(), rows[:, 2:4].copy(), rows[:, 4:6].copy())

    @cached_property
    def mesh(self) -> Mesh | None:
        """The net that gives rough ways. Only a map with very many corners has one."""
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

    def _graph_with(self, locked: int) -> Graph:
        pairs, legs = self.tangents
        usable = legs.passable(locked)
        return graph_of(len(self.corners.at), pairs[usable], legs.costs[usable])

    def _search_from(self, corner: int, locked: int) -> tuple[Floats, NDArray[np.int32]]:
        return shortest(self._graph(locked), corner)

    def _links_from(self, points: Path, locked: int) -> _Links:
        """The corners that a path from each of some points may make for first."""
        starts = np.array(points, dtype=float).reshape(-1, 2)
        towards = starts[:, None] - self.corners.at
        point, corner = np.nonzero(self.corners.tangent(towards, beside=_BESIDE))
        usable, costs = self._footing.walkable(np.stack([starts[point], self.corners.at[corner]], axis=1), locked)
        return _Links(point[usable], corner[usable], costs)

    def _ring_round(self, enemy: Point) -> Path:
        """The points by which a path may round an enemy."""
        ring = [ahead(enemy, 30 * n, _ROUND_A_BASE) for n in range(12)]
        return tuple(compress(ring, self._footing.fits(np.array(ring))))

    def _straight_cost(self, a: Point, b: Point, locked: int) -> float:
        leg = self._footing.leg(a, b)
        return np.inf if leg is None or leg.doors & locked else dist(a, b) + leg.hurdles * CROSSING / 2

    def _way_round_walls(self, a: Point, b: Point, locked: int, longest: float) -> Path | None:
        """The shortest way from `a` to `b` on an empty board. Past `longest` it may give up."""
        straight = self._straight_cost(a, b, locked)
        if straight == dist(a, b):
            return (a, b)
        if self.mesh:
            way, settled = self._way_nearby([a, b], locked, (), longest)
            if not settled:
                way = self._way_near_rough(self.mesh, [a, b], locked, ())
            return way or ((a, b) if straight < np.inf else None)
        (_, firsts, out), (_, lasts, home) = self._links((a,), locked), self._links((b,), locked)
        if len(firsts) and len(lasts):
            rows = [self._from_corner(n, locked) for n in firsts.tolist()]
            costs = np.array([row[0][lasts] for row in rows]) + out[:, None] + home
            first, last = divmod(int(costs.argmin()), len(lasts))
            if costs[first, last] < straight:
                bends = self.corners.at[way_back(rows[first][1], int(lasts[last]))].tolist()
                return (a, *((x, y) for x, y in bends), b)
        return (a, b) if straight < np.inf else None

    def _way_round_bases(self, a: Point, b: Point, locked: int, enemies: Path, longest: float) -> Path | None:
        """The shortest way from `a` to `b` that also keeps clear of some enemies. Past `longest` it may give up."""
        groups = [(a,), (b,), *map(self._ring, enemies)]
        loose = [p for group in groups for p in group]
        discs = tuple((enemy, _room(a, enemy)) for enemy in enemies)
        if self.mesh or longest < inf:
            way, settled = self._way_nearby(loose, locked, discs, longest)
            if settled:
                return way
        if self.mesh:
            return self._way_near_rough(self.mesh, loose, locked, discs)
        # The nodes are the corners and then the loose points. Only the links among the latter are new each time.
        count = len(self.corners.at)
        at = np.concatenate([self.corners.at, np.array(loose)])
        tangents, legs = self.tangents
        usable = legs.passable(locked)
        pairs, costs, first = [tangents[usable]], [legs.costs[usable]], count
        for group in groups:
            links = self._links(group, locked)
            pairs.append(np.stack([links.corners, links.points + first], axis=1))
            costs.append(links.costs)
            first += len(group)
        known = np.concatenate(pairs)
        free = clear_of(discs, at.take(known[:, 0], axis=0), at.take(known[:, 1], axis=0))
        new, new_costs = self._walkable(at, _every_pair(len(loose)) + count, locked, discs)
        edges, weights = np.concatenate([known[free], new]), np.concatenate([np.concatenate(costs)[free], new_costs])
        return _way_over(at, edges, weights, count)

    def _walkable(self, at: Floats, pairs: Indices, locked: int, discs: Discs) -> tuple[Indices, Floats]:
        """The pairs of points that a base can walk straight between, outside some discs, and the cost of each."""
        if discs:
            pairs = pairs[clear_of(discs, at[pairs[:, 0]], at[pairs[:, 1]])]
        usable, costs = self._footing.walkable(at.take(pairs, axis=0), locked)
        return pairs[usable], costs

    def _way_nearby(self, loose: list[Point], locked: int, discs: Discs, longest: float) -> tuple[Path | None, bool]:
        """From the first of some points to the second, by the rest of them and the corners least out of the way.

        It also says whether that settles it: the way is the shortest, or there is none within `longest`.
        """
        a, b = loose[:2]
        if dist(a, b) > longest or not self._footing.leg(b, b):
            return None, True
        chosen, searched = self._corners_between(a, b, min(longest, 2 * dist(a, b) + _ROUNDABOUT))
        corners, count = Corners(*(part.take(chosen, axis=0) for part in self.corners)), len(chosen)
        at = np.concatenate([corners.at, np.array(loose)])
        pairs = corners.pairs_with(at[count:])
        pairs = np.concatenate([pairs[pairs[:, 0] > pairs[:, 1]], _every_pair(len(loose)) + count])
        pairs = pairs[self._footing.raster.passing(at.take(pairs, axis=0))]
        if discs:
            pairs = pairs[clear_of(discs, at[pairs[:, 0]], at[pairs[:, 1]])]
        # The search numbers the loose points first.
        points, renumbered = [*loose, *map(tuple, corners.at.tolist())], (pairs - count) % len(at)
        way = lazy_search(points, renumbered.tolist(), partial(self._straight_cost, locked=locked), searched)
        return way, way is not None or searched == longest

    def _corners_between(self, a: Point, b: Point, longest: float) -> tuple[Indices, float]:
        """The corners that a way of up to `longest` could pass, and that length, cut until they are few enough."""
        across, order = self._from_west
        middle = (a[0] + b[0]) / 2
        near = order[across.searchsorted(middle - longest / 2) : across.searchsorted(middle + longest / 2)]
        x, y = self.corners.at.take(near, axis=0).T
        by_way_of = np.sqrt((x - a[0]) ** 2 + (y - a[1]) ** 2) + np.sqrt((x - b[0]) ** 2 + (y - b[1]) ** 2)
        if np.count_nonzero(by_way_of < longest) > _NEARBY:
            longest = float(np.partition(by_way_of, _NEARBY)[_NEARBY])
        return near[by_way_of < longest], longest

    @cached_property
    def _from_west(self) -> tuple[Floats, Indices]:
        """The corners from west to east: how far east each is, and its number."""
        order = self.corners.at[:, 0].argsort(kind="stable")
        return self.corners.at[order, 0], order

    def _way_near_rough(self, mesh: Mesh, loose: list[Point], locked: int, discs: Discs) -> Path | None:
        """By the corners near the rough way."""
        a, b = loose[:2]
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
        pairs = [corners.pairs_with(at[count:]), _every_pair(len(loose)) + count]
        for rough in roughs:
            # The rough way itself, with its bends cut, serves wherever the shortlist falls short.
            chain = np.concatenate([[count], len(at) + np.arange(len(rough.way)), [count + 1]])
            pairs += [np.stack([chain[:-skip], chain[skip:]], axis=1) for skip in _SHORT_CUTS]
            at = np.concatenate([at, rough.way])
        # A point that is both a corner and on a rough way must be one node, for a path to change between them.
        _, first, same = np.unique(at[:, 0] + 1j * at[:, 1], return_index=True, return_inverse=True)
        first[same[count : count + 2]] = count, count + 1
        edges = distinct(first[same][np.concatenate(pairs)], len(at))
        return _way_over(at, *self._walkable(at, edges, locked, discs), count)


@lru_cache(16)
def _every_pair(count: int) -> Indices:
    return np.stack(np.triu_indices(count, 1), axis=1)


def _way_over(at: Floats, edges: Indices, costs: Floats, start: int) -> Path | None:
    """The shortest way from one node to the next in number."""
    distances, before = shortest(graph_of(len(at), edges, costs), start)
    if distances[start + 1] == np.inf:
        return None
    return tuple((x, y) for x, y in at[way_back(before, start + 1)].tolist())


def _room(start: Point, enemy: Point) -> float:
    """How near a walker may come to an enemy. One who starts too near may leave, but not come nearer."""
    return min(_PASSING, dist(start, enemy) - 1e-6)


def _bumped(way: Path, enemies: tuple[Point, ...]) -> Iterator[Point]:
    """The enemies that a base would run into on a way."""
    start, end, longest = way[0], way[-1], inf if takes_stairs(way) else length(way) + 2 * _PASSING
    for enemy in enemies:
        if dist(start, enemy) + dist(enemy, end) < longest and nearest_on(way, enemy)[0] < _room(start, enemy):
            yield enemy
