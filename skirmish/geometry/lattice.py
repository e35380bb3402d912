"""A coarse table of places, distances and sight, for bots to search. It estimates; the rules decide.

Its places are numbered nodes, and most answers are arrays with an entry for each. `within`, `within_walk` and `in_view`
list only the nodes concerned, and so stay cheap on a large map.
"""

from collections.abc import Callable
from copy import copy
from functools import cached_property, lru_cache, partial
from math import dist, inf, sqrt
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Id, Point
from skirmish.geometry.board import Board
from skirmish.geometry.paths import Graph, graph_of, shortest
from skirmish.geometry.plan import ALL_DOORS
from skirmish.geometry.plane import BASE, SLACK, ahead, bearing
from skirmish.geometry.segments import Floats, Indices, lengths, lines_of, prepared
from skirmish.geometry.storeys import ELSEWHERE
from skirmish.geometry.sweep import may_be_within

Flags = NDArray[np.bool_]
Nodes = NDArray[np.int32]

MOST_SPOTS = 4000
"""Spots are an inch apart, or further on a map that would otherwise have more than this."""

_NEIGHBOURS = 2.3
"""Spots up to this many spacings apart are linked. That takes in a knight's move, which keeps walks nearly straight."""

_BESIDE = 1.2
"""A corner is linked to the spots and corners within this many spacings."""

_BY_A_DOOR = 1.3
"""A node this near the middle of a door is one from which it may be opened."""

_SHORTEST_SEARCH = 10.0
"""On a large map a search goes this far, or twice as far until that is enough, so that one serves many limits."""

_ENTRIES = 12
"""How many of the nodes nearest to a point are tried as its way onto the lattice."""

_SHORT_SIGHTS = (8.0, 16.0, 32.0)
"""On a large map a view is traced only to the first of these that is far enough, if one is."""

_REMEMBERED = 3_000_000
"""The entries in all the answers of one kind that are kept, however many nodes each answer has."""


class _View(NamedTuple):
    """What a node sees with every door open. `behind` has, by each door's mask, the part that the door would hide."""

    nodes: Nodes
    behind: dict[int, Nodes]
    doors: int


class Strides(NamedTuple):
    """The links that are long enough to pass over a node, with an entry for each such node.

    A link is known by its `names`, which are in order: its start times the number of `nodes`, plus its end.
    """

    nodes: int
    names: Indices
    passed: Indices

    def over(self, starts: NDArray[Any], ends: NDArray[Any]) -> tuple[Indices, Indices]:
        """The nodes that some steps pass over, and for each the number of its step."""
        names = starts.astype(np.intp) * self.nodes + ends
        first, last = self.names.searchsorted(names), self.names.searchsorted(names, "right")
        steps = [np.flatnonzero(last > first + nth) for nth in range(2)]
        return np.concatenate([self.passed[first[each] + nth] for nth, each in enumerate(steps)]), np.concatenate(steps)


class Lattice:
    """`at` holds the spots where a base may stand, then the corners that keep narrow ways connected.

    Every link is a legal walk, so a spot within some distance here is truly within it.
    """

    def __init__(self, board: Board) -> None:
        from scipy.spatial import KDTree

        self.board = board
        width, height = board.plan.size
        self._spacing = spacing = max(1.0, sqrt(width * height / MOST_SPOTS))
        spots = _spots_on(board, spacing)
        self.spots = len(spots)
        self.at: Floats = np.concatenate([spots, board.paths.network[0]])
        self.x, self.y = self.at[:, 0].copy(), self.at[:, 1].copy()
        self._points: list[Point] = list(zip(self.x.tolist(), self.y.tolist(), strict=True))
        self._spot_at = {point: spot for spot, point in enumerate(self._points[: self.spots])}
        self._tree = KDTree(self.at)
        self._storey = board.storeys.numbers(self.at) if board.storeys.all else None
        self.standable: Flags = np.arange(len(self.at)) < self.spots
        self.in_doorway = self._flags(board.footing.doorways_at(self.at))
        self.by_door = np.zeros(len(self.at), dtype=bool)
        for door in board.plan.doors:
            self.by_door[self._within(door.at, _BY_A_DOOR)] = True
        pairs = self._links(spacing)
        self._legs = board.footing.legs(self.at[pairs])
        self._pairs = pairs[self._legs.kept]
        self._add_stairs()

        self._least_walk: Callable[[Point, Point], float] = board.storeys.least_walk if board.plan.stairs else dist

        answers = _REMEMBERED // max(1, len(self.at)) + 1
        self._keeps_every_walk = len(self.at) <= answers
        self._sights = [far for far in _SHORT_SIGHTS if spacing > 1 and 2 * far < max(width, height)]
        self.graph = lru_cache(16)(self._graph)
        self.entry = lru_cache(4_000)(self._entry)
        self.within = lru_cache(8_000)(self._within)
        self.within_walk = lru_cache(3_000)(self._within_walk)
        self.inside = lru_cache(64)(self._inside)
        self.apart = lru_cache(min(512, answers))(self._apart)
        self.glimpsed = lru_cache(min(2_000, answers))(self._glimpsed)
        self.sheltered = lru_cache(min(512, answers))(self._sheltered)
        self._walks = lru_cache(min(2_000, answers))(self._walk_from)
        self._short_walks = lru_cache(1_000)(self._short_walks_from)
        self._seen = lru_cache(min(1_000, answers))(self._seen_from)
        self._view = lru_cache(1_000)(self._view_from)

    def _links(self, spacing: float) -> Indices:
        """The pairs of nodes that may be joined: neighbours, and the further corners that nothing else joins."""
        from scipy.sparse.csgraph import connected_components
        from scipy.spatial import KDTree

        spots, corners = KDTree(self.at[: self.spots]), KDTree(self.at[self.spots :])
        beside = spots.sparse_distance_matrix(corners, _BESIDE * spacing + SLACK, output_type="ndarray")
        to_corners = np.stack([beside["i"], beside["j"] + self.spots], axis=1)
        to_corners = to_corners[lengths(self.at[to_corners]) < _BESIDE * spacing]
        near = np.concatenate([spots.query_pairs(_NEIGHBOURS * spacing, output_type="ndarray"), to_corners])
        near = near[self.board.footing.legs(self.at[near]).kept]
        # A long link would step over the hazards between its ends, so it is used only where nothing else joins them.
        tangents = self.board.paths.network[1] + self.spots
        near = np.concatenate([near, tangents[lengths(self.at[tangents]) < _BESIDE * spacing]])
        part = connected_components(graph_of(len(self.at), near, np.ones(len(near))))[1]
        return np.concatenate([near, tangents[part[tangents[:, 0]] != part[tangents[:, 1]]]])

    @cached_property
    def strides(self) -> Strides:
        pairs = np.concatenate([self._pairs, self._pairs[:, ::-1]])
        apart, near = self._tree.query(self.at[pairs].mean(axis=1), k=2)
        long = lengths(self.at[pairs])[:, None]
        # A flight of stairs is longer than any other link, and passes over nothing.
        links, nth = np.nonzero((apart < long / 4) & (long < _NEIGHBOURS * self._spacing))
        names, passed = pairs[links] @ (len(self.at), 1), np.asarray(near)[links, nth]
        order = names.argsort(kind="stable")
        return Strides(len(self.at), names[order], passed[order])

    def _add_stairs(self) -> None:
        """Each is one more link, between the spots at its ends."""
        longest_first = sorted(self.board.plan.stairs, key=lambda stairs: -stairs.length)
        flights = {tuple(sorted(self._spot_at[end] for end in each.ends)): each.length for each in longest_first}
        if flights:
            self._pairs = np.concatenate([self._pairs, list(flights)])
            costs = np.concatenate([self._legs.costs, list(flights.values())])
            self._legs = self._legs._replace(kept=np.arange(len(costs)), costs=costs)

    def _flags(self, nodes: Indices | Nodes) -> Flags:
        flags = np.zeros(len(self.at), dtype=bool)
        flags[nodes] = True
        return flags

    def point(self, node: int) -> Point:
        return self._points[node]

    def _entry(self, p: Point) -> tuple[int, float]:
        """The nearest node that a base at `p` can walk straight to, and how far it is."""
        if p in self._spot_at:
            return self._spot_at[p], 0.0
        apart, nodes = self._tree.query(p, k=list(range(1, min(_ENTRIES, len(self.at)) + 1)))
        found = list(zip(np.asarray(nodes).tolist(), np.asarray(apart).tolist(), strict=True))
        for node, far in found:
            if (leg := self.board.footing.leg(p, self.point(node))) and not leg.hurdles:
                return node, far
        return next(((n, far) for n, far in found if self.board.sight.clear(p, self.point(n), ALL_DOORS)), found[0])

    def _apart(self, p: Point) -> Floats:
        """The straight distance from a point to every node."""
        return self.apart_from(p, slice(None))

    def apart_from(self, p: Point, nodes: Indices | slice) -> Floats:
        """`apart`, for only some nodes."""
        dx, dy = self.x[nodes] - p[0], self.y[nodes] - p[1]
        apart: Floats = np.sqrt(dx * dx + dy * dy)
        if self._storey is not None:
            apart[self._storey[nodes] != self.board.storeys.number(p)] += ELSEWHERE
        return apart

    def _within(self, p: Point, radius: float) -> Nodes:
        """The nodes that are nearer to a point than `radius`, in order."""
        column = np.flatnonzero(np.abs(self.x - p[0]) <= radius)
        return column[self.apart_from(p, column) < radius].astype(np.int32)

    def _inside(self, zone: Id) -> tuple[int, ...]:
        """The spots in a zone."""
        inside = shapely.intersects_xy(self.board.zone_shapes[zone], self.x, self.y) & self.standable
        return tuple(np.flatnonzero(inside).tolist())

    def walk(self, p: Point, locked: int = 0, limit: float = inf) -> Floats:
        """The walking distance from a point to every node. It is infinite for those further than `limit`."""
        if limit < inf:
            nodes, near = self.within_walk(p, locked, limit)
            distances = np.full(len(self.at), inf)
            distances[nodes] = near
            return distances
        node, lead_in = self.entry(p)
        return self._walks(node, locked) + lead_in if lead_in else self._walks(node, locked)

    def _walk_from(self, node: int, locked: int) -> Floats:
        return shortest(self.graph(locked), node)[0]

    def _within_walk(self, p: Point, locked: int, limit: float) -> tuple[Nodes, Floats]:
        """The nodes that are no more than a short walk from a point, in order, and the distance to each."""
        node, lead_in = self.entry(p)
        if self._keeps_every_walk:
            distances = self._walks(node, locked) + lead_in
            nodes = (distances <= limit).nonzero()[0]
            return nodes.astype(np.int32), distances[nodes]
        far = _SHORTEST_SEARCH
        while far < limit:
            far *= 2
        searched, distances = self._short_walks(node, locked, far)
        near = distances + lead_in <= limit
        return searched[near], distances[near] + lead_in

    def _short_walks_from(self, node: int, locked: int, far: float) -> tuple[Nodes, Floats]:
        distances = shortest(self.graph(locked), node, far)[0]
        nodes = (distances < inf).nonzero()[0]
        return nodes.astype(np.int32), distances[nodes]

    def nearest(self, p: Point, places: list[Point]) -> Point:
        """The one of some places that is the shortest walk from a point. Of equals, it is the earliest."""
        start, nodes = self.entry(p)[0], [self.entry(place)[0] for place in places]
        best = (inf, 0)
        # The search is from each place, since many make for the same few.
        least = partial(self._least_walk, self.point(start))
        for apart, number in sorted([(least(self.point(node)), n) for n, node in enumerate(nodes)]):
            if apart > best[0]:
                break
            best = min(best, (self._walks(nodes[number], 0).item(start), number))
        return places[best[1]]

    def reaches(self, p: Point, node: int, locked: int, limit: float) -> bool:
        """Whether a node is no more than a short walk from a point. One that is plainly too far costs no search."""
        return self._least_walk(p, self.point(node)) <= limit + SLACK and node in self.within_walk(p, locked, limit)[0]

    def _graph(self, locked: int, toll: float = 0.0) -> Graph:
        """The links that can be walked. With a `toll`, locked doors can be passed at that price."""
        usable = self._legs.passable(locked)
        if not toll:
            return graph_of(len(self.at), self._pairs[usable], self._legs.costs[usable])
        costs = self._legs.costs + toll
        costs[usable] = self._legs.costs[usable]
        return graph_of(len(self.at), self._pairs, costs)

    def weighted(self, graph: Graph, dread: Floats) -> Graph:
        """A graph in which each inch walked towards a node counts `dread` times."""
        weighted = copy(graph)  # Shallow, since only the weights differ.
        weighted.data = graph.data * dread.take(graph.indices)
        return weighted

    def towards(self, goals: tuple[int, ...], locked: int, toll: float, dread: Floats) -> tuple[Floats, Indices]:
        """The distance from every node to the nearest of some goals, and the next node on the way."""
        from scipy.sparse.csgraph import dijkstra

        graph = self.graph(locked, toll)
        if (dread != 1).any():
            graph = self.weighted(graph, dread)
        distances, following, _ = dijkstra(graph, indices=list(goals), return_predecessors=True, min_only=True)
        return distances, following.astype(np.intp)

    def seen(self, p: Point, shut: int) -> Flags:
        """For every node, whether its centre can be seen from near a point."""
        node = self.entry(p)[0]
        return self._seen(node, inf, shut & self._view(node, inf).doors)

    def in_view(self, p: Point, shut: int, reach: float = inf) -> Nodes:
        """The nodes that are `seen`, in order. Those beyond `reach` may be left out."""
        node, lead_in = self.entry(p)
        # The rim of a view is drawn in chords, so it must be well beyond what is wanted.
        far = next((far for far in self._sights if reach + lead_in < far - BASE), inf)
        view = self._view(node, far)
        return view.nodes[self._seen(node, far, shut & view.doors)[view.nodes]]

    def _seen_from(self, node: int, far: float, shut: int) -> Flags:
        view = self._view(node, far)
        seen = self._flags(view.nodes)
        for door, hidden in view.behind.items():
            if shut & door:
                seen[hidden] = False
        return seen

    def _view_from(self, node: int, far: float) -> _View:
        eye = self.point(node)
        shape = prepared(self.board.sight.field(eye, 0, 360, min(far, sum(self.board.plan.size)), 0).shape)
        nodes = self._within(eye, far) if far < inf else self._maybe_in(shape, eye)
        nodes = nodes[shapely.intersects_xy(shape, self.x[nodes], self.y[nodes])]
        doors = self.board.footing.doorways.query(shape, "intersects").tolist()
        shapely.destroy_prepared(shape)  # The field is remembered, and its index is larger than it is.
        dx, dy, behind = self.x[nodes] - eye[0], self.y[nodes] - eye[1], {}
        for door in doors:
            (ax, ay), (bx, by) = ((x - eye[0], y - eye[1]) for x, y in self.board.plan.doors[door].ends)
            between_posts = (dx * ay - dy * ax) * (dx * by - dy * bx) <= 0
            beyond = ((bx - ax) * (dy - ay) - (by - ay) * (dx - ax)) * (ax * by - ay * bx) < 0
            if (hidden := nodes[between_posts & beyond]).size:
                behind[1 << door] = hidden
        return _View(nodes, behind, sum(behind))

    def _maybe_in(self, field: BaseGeometry, eye: Point) -> Nodes:
        left, _, right, _ = field.bounds
        strip = np.flatnonzero((self.x >= left) & (self.x <= right))
        near = may_be_within(shapely.get_coordinates(field) - eye, self.x[strip] - eye[0], self.y[strip] - eye[1])
        return strip[near].astype(np.int32)

    def _glimpsed(self, p: Point, reach: float, shut: int) -> Flags:
        """For every node, whether any part of a base there might be seen from exactly `p`."""
        outline = self.board.sight.field(p, 0, 360, reach, shut).shape.simplify(0.1, preserve_topology=False)
        widened = prepared(outline.buffer(0.45, 1))  # By nearly the radius of a base.
        nodes = self.within(p, reach)
        return self._flags(nodes[shapely.intersects_xy(widened, self.x[nodes], self.y[nodes])])

    def _sheltered(self, node: int) -> Flags:
        """For every node, whether it is a spot close behind low cover, as seen from one node."""
        if not self.board.plan.cover:
            return np.zeros(len(self.at), dtype=bool)
        nodes = self._view(node, inf).nodes
        spots = nodes[nodes < self.spots]
        towards = self.at[node] - self.at[spots]
        far = np.hypot(*towards.T)[:, None] + 1e-9
        # Cover counts within 2.5" of a spot, but not in the last 1.5", where the watcher leans over it.
        ends = self.at[spots] + towards / far * np.clip(far - 1.5, 0.01, 2.5)
        lines = lines_of(np.stack([self.at[spots], ends], axis=1))
        return self._flags(spots[shapely.intersects(self.board.low_cover, lines)])


def _spots_on(board: Board, spacing: float) -> Floats:
    """Where a base fits, of a grid of points, those on both sides of each door, and the ends of stairs."""
    grid = np.stack(np.meshgrid(*(np.arange(spacing / 2, side, spacing) for side in board.plan.size)), -1)
    at_doors = [ahead(d.at, bearing(*d.ends) + side, BASE + 0.02) for d in board.plan.doors for side in (90, -90)]
    spots = np.concatenate([grid.reshape(-1, 2).round(3), np.array(at_doors).reshape(-1, 2)])
    free: Floats = spots[board.footing.fits(spots) & ~shapely.intersects_xy(board.footing.hurdles, *spots.T)]
    taken = set(map(tuple, free.tolist())) if board.plan.stairs else set()
    landings = [at for at in dict.fromkeys(end.at for end in board.storeys.ends) if at not in taken]
    return np.concatenate([free, np.array(landings).reshape(-1, 2)])


def lattice_of(board: Board) -> Lattice:
    return board.cache(Lattice)
