"""Choosing a move before the Alarm, by weighing ground gained against the risk of being noticed."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from skirmish.ai.scouting import watched
from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import Path, Point
from skirmish.geometry.lattice import Flags, Lattice
from skirmish.geometry.paths import shortest, way_back
from skirmish.geometry.plane import nearest_on
from skirmish.geometry.segments import Floats, Indices
from skirmish.systems.spy_skirmish.bots.estimates import IDEAS
from skirmish.systems.spy_skirmish.bots.hazards import Hazards
from skirmish.systems.spy_skirmish.bots.missions import Heading, distances_to
from skirmish.systems.spy_skirmish.noticing import EARSHOT
from skirmish.systems.spy_skirmish.tables import QUIET_MOVE, RUN

_SEEN, _HEARD = 20.0, 3.0
"""How many inches of detour are worth it to save one in a cone, or in earshot."""


@lru_cache(16)
def _at_a_lock(lattice: Lattice, locked: int) -> Flags:
    at_lock = np.zeros(len(lattice.at), dtype=bool)
    for door in (door for n, door in enumerate(lattice.board.plan.doors) if locked >> n & 1):
        at_lock[lattice.within(door.at, 1.0)] = True
    return at_lock


@lru_cache(1024)
def _prospects(lattice: Lattice, at: Point, locked: int, hazards: Hazards) -> tuple[Indices, Floats, Indices]:
    """The spots within a run, the chance of reaching each and staying there unnoticed, and the ways there."""
    start, lead_in = lattice.entry(at)
    seen, dread = np.zeros(len(lattice.at), dtype=bool), np.ones(len(lattice.at))
    for looking, opened in hazards.gazes:
        # He shuts doors behind him, so an open one shows him only while he is passing it.
        seen |= watched(lattice, looking) | watched(lattice, opened) & lattice.by_door
    dread += _SEEN * seen
    for ear, _, _ in hazards.ears:
        dread[lattice.within(ear, EARSHOT + 0.15)] += _HEARD
    dread[lattice.walk(lattice.point(start), locked) > RUN] = 1e9
    cost, before = shortest(lattice.weighted(lattice.graph(locked), dread), start, RUN * (1 + _HEARD) + 8 * _SEEN)

    # A bit for each way of being noticed. Bits and lengths are gathered along every path at once.
    marks = seen.astype(np.int64)
    marks[start] = 0
    ears = hazards.ears[:30]
    for number, (ear, _, shut) in enumerate(ears):
        heard = lattice.within(ear, EARSHOT + 0.15)
        marks[heard] |= (1 + 2 * lattice.glimpsed(ear, EARSHOT + 1, shut)[heard].astype(np.int64)) << 2 * number + 1
    nodes = np.flatnonzero(cost < np.inf)
    cost, previous = cost[nodes], before[nodes]
    parent = np.searchsorted(nodes, np.where(previous < 0, nodes, previous))
    walked, marks = (cost - cost[parent]) / dread[nodes], marks[nodes]
    for _ in range(6):
        walked, marks, parent = walked + walked[parent], marks | marks[parent], parent[parent]
    kept = (nodes == start) | (lattice.standable[nodes] & ~lattice.in_doorway[nodes] & (walked + lead_in <= RUN - 0.1))
    nodes, marks, dash = nodes[kept], marks[kept], walked[kept] + lead_in > QUIET_MOVE
    quiet = 1.0 - (marks & 1)
    for number, (_, bonus, _) in enumerate(ears):
        heard, in_sight = marks >> 2 * number + 1 & 1, marks >> 2 * number + 2 & 1
        # Even a roll that cannot raise the Alarm leaves him stopped and listening.
        quiet *= 1 - heard * np.maximum(0.2, 1 + in_sight + dash - bonus) / 6
    quiet[nodes == start] = not seen[start]
    # A lock keeps him standing there for another turn.
    exposed = 0.1 + 0.9 * _at_a_lock(lattice, locked)[nodes]
    for looking in hazards.next_turn:
        quiet *= 1 - exposed * watched(lattice, looking)[nodes]
    return nodes.astype(np.int16), quiet.astype(np.float32), before.astype(np.int16)


@lru_cache(2048)
def quiet_moves(
    lattice: Lattice, at: Point, hazards: Hazards, heading: Heading, fear: float, taken: tuple[Point, ...]
) -> tuple[Order, ...]:
    """The best few moves. `fear` is the inches of progress that a certain Alarm would have to buy."""
    nodes, quiet, before = _prospects(lattice, at, heading.locked, hazards._replace(later=()))
    nodes = nodes.astype(np.intp)  # Once, instead of at every use as an index.
    for looking, weight in hazards.later:
        quiet = quiet * (1 - weight * watched(lattice, looking)[nodes])
    start, to_go = lattice.entry(at)[0], distances_to(lattice, heading)[0][nodes]
    scores = -to_go + 6 * (to_go == 0) - (1 - quiet) * fear
    scores[nodes == start] += 1 if to_go[nodes == start].any() == 0 else -0.5
    for other in taken:
        scores[(lattice.apart(other)[nodes] < 1.15) & (nodes != start)] = -np.inf
    orders: list[Order] = []
    for node in nodes[np.argsort(-scores, kind="stable")[:IDEAS]].tolist():
        if node == start:
            return (*orders, Order(PASS))
        orders.append(Order("move", ("shut",), _straightened([lattice.point(n) for n in way_back(before, node)])))
    return tuple(orders)


def _straightened(points: list[Point]) -> Path:
    kept = points[:1]
    for point, following in pairwise(points[1:]):
        if nearest_on((kept[-1], following), point)[0] > 1e-3:
            kept.append(point)
    return (*kept, points[-1])
