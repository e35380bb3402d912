"""A coarse table of places, distances and sight, for bots to search. It estimates; the rules decide."""

from copy import copy
from functools import lru_cache
from math import sqrt
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.values import Id, Point
from skirmish.geometry.board import Board
from skirmish.geometry.paths import graph_of, shortest
from skirmish.geometry.plane import BASE, ahead, bearing
from skirmish.geometry.segments import Floats, Indices, lines_of, prepared

Flags = NDArray[np.bool_]
MOST_SPOTS = 4000


class Lattice:
    """`at` holds the spots where a base may stand, then the corners that keep narrow ways connected.

    Every link is a legal walk, so a spot within some distance here is truly within it.
    """

    def __init__(self, board: Board) -> None:
        from scipy.sparse.csgraph import connected_components
        from scipy.spatial import KDTree

        self.board = board
        footing, (width, height) = board.footing, board.plan.size
        spacing = max(1.0, sqrt(width * height / MOST_SPOTS))
        grid = np.stack(np.meshgrid(*(np.arange(spacing / 2, side, spacing) for side in (width, height))), -1)
        at_doors = [ahead(d.at, bearing(*d.ends) + side, BASE + 0.02) for d in board.plan.doors for side in (90, -90)]
        spots = np.concatenate([grid.reshape(-1, 2).round(3), np.array(at_doors).reshape(-1, 2)])
        x, y = spots.T
        blocked = shapely.intersects_xy(footing.solid, x, y) | shapely.intersects_xy(footing.hurdles, x, y)
        spots = spots[footing.on_table(x, y) & ~blocked]
        self.spots = len(spots)
        corners, tangents = board.paths.network
        self.at: Floats = np.concatenate([spots, corners])
        self.x, self.y = self.at[:, 0].copy(), self.at[:, 1].copy()
        self._points: list[Point] = list(zip(self.x.tolist(), self.y.tolist(), strict=True))
        self.standable: Flags = np.arange(len(self.at)) < self.spots
        self.in_doorway = np.zeros(len(self.at), dtype=bool)
        self.in_doorway[footing.doorways_at(self.at)] = True
        self.by_door = np.zeros(len(self.at), dtype=bool)
        for door in board.plan.doors:
            self.by_door |= self._apart(door.at) < 1.3
        self._tree = KDTree(self.at)
        among = KDTree(spots)
        beside = among.sparse_distance_matrix(KDTree(corners), 1.3 * spacing, output_type="ndarray")
        near = among.query_pairs(2.3 * spacing, output_type="ndarray")
        near = np.concatenate([near, np.stack([beside["i"], beside["j"] + self.spots], axis=1)])
        near = near[np.lexsort(near.T)]
        apart = np.hypot(*(self.at[near[:, 0]] - self.at[near[:, 1]]).T)
        near = near[(near[:, 1] < self.spots) | ((near[:, 0] < self.spots) & (apart < 1.2 * spacing))]
        near = near[footing.legs(self.at[near]).kept]
        # A long link would step over the hazards between its ends, so it is used only where nothing else joins them.
        tangents = tangents + self.spots
        short = np.hypot(*(self.at[tangents[:, 0]] - self.at[tangents[:, 1]]).T) < 1.2 * spacing
        near = np.concatenate([near, tangents[short]])
        part = connected_components(graph_of(len(self.at), near, np.ones(len(near))))[1]
        pairs = np.concatenate([near, tangents[part[tangents[:, 0]] != part[tangents[:, 1]]]])
        self._legs = footing.legs(self.at[pairs])
        self._pairs = pairs[self._legs.kept]
        self.graph = lru_cache(16)(self._graph)
        self.entry = lru_cache(2_000)(self._entry)
        fewer = len(self.at) // (2 * MOST_SPOTS) + 1  # Each answer below is as long as the nodes are many.
        self._from = lru_cache(768 // fewer + 1)(lambda node, locked: shortest(self.graph(locked), node)[0])
        self._seen = lru_cache(256 // fewer + 1)(self._seen_from)
        self.apart = lru_cache(256 // fewer + 1)(self._apart)
        self.within = lru_cache(3_000)(lambda p, radius: np.flatnonzero(self._apart(p) < radius).astype(np.int32))
        self.glimpsed = lru_cache(1_200 // fewer + 1)(self._glimpsed)
        self.inside = lru_cache(64)(self._inside)
        self.sheltered = lru_cache(256 // fewer + 1)(self._sheltered)

    def point(self, node: int) -> Point:
        return self._points[node]

    def _apart(self, p: Point) -> Floats:
        """The straight distance from a point to every node."""
        dx, dy = self.x - p[0], self.y - p[1]
        apart: Floats = np.sqrt(dx * dx + dy * dy)
        return apart

    def walk(self, p: Point, locked: int = 0) -> Floats:
        """The walking distance from a point to every node."""
        node, cost = self.entry(p)
        distances: Floats = self._from(node, locked)
        return distances + cost if cost else distances

    def seen(self, p: Point, shut: int) -> Flags:
        """The nodes whose centres can be seen from near a point."""
        seen, doors = self._seen(self.entry(p)[0])
        for door, hidden in doors:
            if shut & door:
                seen = seen & ~hidden
        return seen

    def _glimpsed(self, p: Point, reach: float, shut: int) -> Flags:
        """The nodes where any part of a base might be seen from exactly `p`."""
        outline = self.board.sight.field(p, 0, 360, reach, shut).shape.simplify(0.1, preserve_topology=False)
        nodes, glimpsed = self.within(p, reach), np.zeros(len(self.at), dtype=bool)
        glimpsed[nodes] = shapely.intersects_xy(prepared(outline.buffer(0.45, 1)), self.x[nodes], self.y[nodes])
        return glimpsed

    def _inside(self, zone: Id) -> tuple[int, ...]:
        inside = shapely.intersects_xy(self.board.zone_shapes[zone], self.x, self.y) & self.standable
        return tuple(np.flatnonzero(inside).tolist())

    def _entry(self, p: Point) -> tuple[int, float]:
        """The nearest node that a base at `p` can walk straight to, and how far it is."""
        apart, nodes = self._tree.query(p, k=list(range(1, min(12, len(self.at)) + 1)))
        found = list(zip(np.asarray(nodes).tolist(), np.asarray(apart).tolist(), strict=True))
        for node, far in found:
            if (leg := self.board.footing.leg(p, self.point(node))) and not leg.hurdles:
                return node, far
        return next(((n, far) for n, far in found if self.board.sight.clear(p, self.point(n), -1)), found[0])

    def _graph(self, locked: int, toll: float = 0.0) -> Any:
        """With a `toll`, locked doors can be passed at that price."""
        usable = self._legs.passable(locked)
        if not toll:
            return graph_of(len(self.at), self._pairs[usable], self._legs.costs[usable])
        costs = self._legs.costs + toll
        costs[usable] = self._legs.costs[usable]
        return graph_of(len(self.at), self._pairs, costs)

    def weighted(self, graph: Any, dread: Floats) -> Any:
        """A graph in which each inch walked towards a node counts `dread` times."""
        weighted = copy(graph)  # Shallow, since only the weights differ.
        weighted.data = graph.data * dread.take(graph.indices)
        return weighted

    def towards(self, goals: tuple[int, ...], locked: int, toll: float, dread: Floats) -> tuple[Floats, Indices]:
        """The distance from every node to the nearest of some goals, and the next node on the way."""
        from scipy.sparse.csgraph import dijkstra

        graph = self.weighted(self.graph(locked, toll), dread)
        distances, following, _ = dijkstra(graph, indices=list(goals), return_predecessors=True, min_only=True)
        return distances, following.astype(np.intp)

    def _seen_from(self, node: int) -> tuple[Flags, list[tuple[int, Flags]]]:
        """What is seen with every door open, and the part of it that each door would hide."""
        eye, plan = self.point(node), self.board.plan
        shape = self.board.sight.field(eye, 0, 360, sum(plan.size), 0).shape
        seen = shapely.intersects_xy(prepared(shape), self.x, self.y)
        shapely.destroy_prepared(shape)  # The field is remembered, and its index is larger than it is.
        nodes = np.flatnonzero(seen)
        dx, dy, doors = self.x[nodes] - eye[0], self.y[nodes] - eye[1], []
        for number, door in enumerate(plan.doors):
            (ax, ay), (bx, by) = ((x - eye[0], y - eye[1]) for x, y in door.ends)
            between_posts = (dx * ay - dy * ax) * (dx * by - dy * bx) <= 0
            beyond = ((bx - ax) * (dy - ay) - (by - ay) * (dx - ax)) * (ax * by - ay * bx) < 0
            if (behind := nodes[between_posts & beyond]).size:
                hidden = np.zeros(len(self.at), dtype=bool)
                hidden[behind] = True
                doors.append((1 << number, hidden))
        return seen, doors

    def _sheltered(self, node: int) -> Flags:
        """The spots that stand close behind low cover, as seen from a node."""
        spots = np.flatnonzero(self._seen(node)[0] & self.standable)
        towards = self.at[node] - self.at[spots]
        far = np.hypot(*towards.T)[:, None] + 1e-9
        ends = self.at[spots] + towards / far * np.clip(far - 1.5, 0.01, 2.5)
        sheltered = np.zeros(len(self.at), dtype=bool)
        sheltered[spots] = shapely.intersects(self.board.low_cover, lines_of(np.stack([self.at[spots], ends], axis=1)))
        return sheltered


def lattice_of(board: Board) -> Lattice:
    return board.cache(Lattice)
