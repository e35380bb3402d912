"""Every move of one length between waypoints, and the spots that each passes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skirmish.geometry.lattice import Flags, Strides
from skirmish.geometry.plane import SLACK
from skirmish.geometry.segments import Floats

Chances = NDArray[np.float32]
"""An entry for each waypoint, or for each move."""

EFFORT = 0.0002  # What an inch walked costs, so that nobody moves for nothing.
A_LITTLE = 0.1  # So small a difference in dread is not worth a longer way.


class Moves:
    """Every move of one length from each waypoint, by the shortest way and by any other that may be safer.

    They are in the order of their starts. Each waypoint has one that goes nowhere and is worth nothing. Some pass
    through locked doors, so that one set serves however many of those have been opened.
    """

    def __init__(
        self,
        graph: Callable[[int], Any],
        waypoints: NDArray[np.intp],
        far: float,
        dread: Floats,
        locked: int,
        *,
        strides: Strides | None,
    ) -> None:
        """`graph` gives the steps that can be taken with some doors barred. On squares there are no `strides`."""
        found = [_ways(graph(0), waypoints, far, np.ones(len(dread)))]
        for barred in dict.fromkeys((locked, 0)):
            found.append(_ways(_without_leaps(graph(barred), strides, dread), waypoints, far, dread))
        starts, ends, lengths = (np.concatenate([each[column] for each in found]) for column in range(3))
        depth = max(len(each[3]) for each in found)
        paths = np.concatenate([np.pad(each[3], ((0, depth - len(each[3])), (0, 0)), "edge") for each in found], axis=1)
        # Two ways of the same length between the same places are taken to be the same.
        names = (starts * len(waypoints) + ends) * 10_000 + np.rint(lengths * 10).astype(np.intp)
        kept = np.unique(names, return_index=True)[1]
        self.ends, self.is_direct, self.paths = ends[kept], kept < len(found[0][0]), paths[:, kept]
        self.first = np.searchsorted(starts[kept], np.arange(len(waypoints) + 1))
        """Where each waypoint's moves begin."""
        self.lengths = lengths[kept].astype(np.float32)
        self._ease = np.where(self.lengths > 0, 1 - EFFORT * self.lengths, 0).astype(np.float32)
        fresh = np.concatenate([np.ones((1, len(kept)), bool), self.paths[1:] != self.paths[:-1]])
        spots, moves = self.paths[fresh], np.nonzero(fresh)[1].astype(np.int32)
        if strides:  # Or else the corner of a cone could be stepped over.
            steps = fresh[1:]
            over, which = strides.over(self.paths[1:][steps], self.paths[:-1][steps])
            spots, moves = np.append(spots, over.astype(spots.dtype)), np.append(moves, moves[len(kept) :][which])
        by_spot = np.argsort(spots, kind="stable")
        self._through = np.split(moves[by_spot], np.searchsorted(spots[by_spot], np.arange(1, len(dread))))
        self._graph, self._doors = graph, dict[int, NDArray[np.intp]]()

    def possible(self, barred: int) -> Chances:
        """For each move, 0 if it passes a barred door, and else a little under 1: less, the longer it is."""
        ease = self._ease.copy()
        for door in range(barred.bit_length()):
            if barred >> door & 1:
                ease[self.passing_door(door)] = 0
        return ease

    def passing_door(self, door: int) -> NDArray[np.intp]:
        if door not in self._doors:
            size = len(self._through)
            leaves, arrives = ((self._graph(0) > 0) > (self._graph(1 << door) > 0)).nonzero()
            near = np.flatnonzero(self.touching(np.isin(np.arange(size), leaves)))
            paths = self.paths[:, near].astype(np.intp)
            steps = np.isin(paths[1:] * size + paths[:-1], leaves.astype(np.intp) * size + arrives)
            self._doors[door] = near[steps.any(axis=0)]
        return self._doors[door]

    def touching(self, spots: Flags) -> Flags:
        touched = np.zeros(len(self.ends), bool)
        if through := [self._through[spot] for spot in np.flatnonzero(spots).tolist()]:
            touched[np.concatenate(through)] = True
        return touched

    def spots(self, move: int) -> list[int]:
        """Those that a move passes, from its start."""
        return list(dict.fromkeys(self.paths[::-1, move].tolist()))


def _without_leaps(graph: Any, strides: Strides | None, dread: Floats) -> Any:
    """Less the strides that pass over a spot which is more dreaded than their ends."""
    if strides is None:
        return graph
    starts, ends = np.repeat(np.arange(len(dread)), np.diff(graph.indptr)), graph.indices
    over, which = strides.over(starts, ends)
    leaps = which[dread[over] > np.maximum(dread[starts], dread[ends])[which] + A_LITTLE]
    graph = graph.copy()
    graph.data[leaps] = np.inf
    return graph


def _ways(graph: Any, waypoints: NDArray[np.intp], far: float, dread: NDArray[np.float64]) -> tuple[Any, ...]:
    """The least dreaded ways between waypoints that are short enough: starts, ends, lengths, and spots from the end."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    weighted = csr_array((graph.data * dread[graph.indices], graph.indices, graph.indptr), shape=graph.shape)
    limit = (far + SLACK) * min(2.5, dread.max())
    found = dijkstra(weighted, indices=waypoints, limit=limit, return_predecessors=True)
    starts, ends = np.nonzero(found[0][:, waypoints] < np.inf)
    row, spots = starts * len(dread), waypoints[ends]
    costs, before = found[0].ravel(), found[1].ravel()
    lengths, paths = np.zeros(len(starts)), [spots.astype(np.int16)]
    while ((previous := before[row + spots]) >= 0).any() and (lengths[previous >= 0] <= far).any():
        previous = np.where(previous < 0, spots, previous)
        lengths += (costs[row + spots] - costs[row + previous]) / dread[spots]
        spots = previous
        paths.append(spots.astype(np.int16))
    short = (lengths <= far + SLACK) & (spots == waypoints[starts])
    return starts[short], ends[short], lengths[short], np.stack(paths)[:, short]
