"""Choosing where to stand: find the spots within reach, let the system weigh them, and try the best few."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

import numpy as np

from skirmish.ai.ground import Ground
from skirmish.engine.values import Path, Point
from skirmish.geometry.lattice import Flags, Lattice
from skirmish.geometry.paths import shortest, way_back
from skirmish.geometry.plane import nearest_on
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules.mission.state import F, Figure, MissionTable, standing

MOST_WEIGHED = 24  # Enemies weighed against every spot. Without a limit, a crowd costs its number squared.
_DOUBLINGS = 6  # Enough to gather along a way of 64 spots, which is longer than any move.


def nearest_few(figures: Sequence[F], at: Point) -> Sequence[F]:
    """Those who are worth weighing, in the order given."""
    if len(figures) <= MOST_WEIGHED:
        return figures
    nearest = sorted(range(len(figures)), key=lambda n: dist(figures[n].at, at))[:MOST_WEIGHED]
    return [figures[n] for n in sorted(nearest)]


def within_reach(table: MissionTable, ground: Ground, figure: Figure, far: float, locked: int) -> Flags:
    """The spots that a figure can walk to and find room on."""
    free = (ground.walk(figure.at, locked, far) <= far) & ground.stops
    for other in standing(table):
        if other.id != figure.id and ground.board.storeys.least_walk(figure.at, other.at) < far + 2:
            free[ground.filled_by(other.at)] = False
    return free


def best_few(worth: Floats, most: int, above: float = -inf) -> Iterator[int]:
    """Where the highest values are, the best first. Of equals, the earlier comes first."""
    worth = worth.copy()
    for _ in range(min(most, len(worth))):
        best = int(worth.argmax())
        if worth[best] <= above:
            return
        yield best
        worth[best] = -inf


class Walks(NamedTuple):
    """The least dreaded way to each of some `spots`: its length, and all the marks of the spots that it crosses."""

    spots: Indices
    lengths: Floats
    marks: Indices
    before: Indices


def safest_walks(lattice: Lattice, start: int, locked: int, *, dread: Floats, marks: Indices, limit: float) -> Walks:
    """An inch towards a spot counts `dread` times, up to `limit` in all. Each bit of `marks` is one kind of risk."""
    cost, before = shortest(lattice.weighted(lattice.graph(locked), dread), start, limit)
    spots = np.flatnonzero(cost < np.inf)
    cost, previous = cost[spots], before[spots]
    parent = np.searchsorted(spots, np.where(previous < 0, spots, previous))
    lengths, marks = (cost - cost[parent]) / dread[spots], marks[spots]
    for _ in range(_DOUBLINGS):
        lengths, marks, parent = lengths + lengths[parent], marks | marks[parent], parent[parent]
    return Walks(spots, lengths, marks, before.astype(np.intp))


def waypoints(lattice: Lattice, before: Indices, end: int) -> Path:
    """The bends of a walk on the lattice, from its start to its end."""
    points = [lattice.point(spot) for spot in way_back(before, end)]
    bends = points[:1]
    for point, following in pairwise(points[1:]):
        if nearest_on((bends[-1], following), point)[0] > 1e-3:
            bends.append(point)
    return (*bends, points[-1])


def corners(way: Path) -> Path:
    """The bends of a walk on squares, and its end."""
    bends = zip(way, way[1:], way[2:], strict=False)
    return (*(b for a, b, c in bends if (b[0] - a[0], b[1] - a[1]) != (c[0] - b[0], c[1] - b[1])), way[-1])
