"""Choosing a move, by weighing ground gained against being noticed, as many turns ahead as are foreseen."""

from functools import lru_cache

import numpy as np

from skirmish.engine.questions import Order
from skirmish.engine.values import Path, Point
from skirmish.geometry.lattice import Flags, Lattice
from skirmish.geometry.paths import shortest, way_back
from skirmish.geometry.plan import Doors
from skirmish.geometry.segments import Floats, Indices
from skirmish.systems.psirarchy.bots.hazards import Hazards, exposed
from skirmish.systems.psirarchy.bots.jobs import TOLL
from skirmish.systems.psirarchy.tables import MOVE

IDEAS = 3
_SEEN = 12.0
"""How many inches of detour are worth it to save one in a cone that never moves."""
_DEEPEST, _WIDEST = 6, 32
_DELAY = 0.25
"""The share of the way still to go that each turn counts, so that of two safe plans the sooner wins."""


@lru_cache(8192)
def _moves(lattice: Lattice, start: int, far: float, locked: int) -> Indices:
    cost, before = shortest(lattice.graph(locked), start, far)
    spots = np.flatnonzero((cost < np.inf) & (cost > 0) & lattice.standable & ~lattice.in_doorway)
    rows = [np.concatenate([[start], spots[np.argsort(-cost[spots], kind="stable")]])]
    for _ in range(_DEEPEST):
        previous = before[rows[-1]]
        rows.append(np.where(previous < 0, start, previous))
    return np.stack(rows).astype(np.int32)


def moves_from(lattice: Lattice, at: Point, locked: int) -> Indices:
    """A column for staying, then one for each spot within a move, the furthest first: the spot, and the way back."""
    start, lead_in = lattice.entry(at)
    return _moves(lattice, start, max(0.0, MOVE - lead_in), locked)


@lru_cache(12)
def _every_move(lattice: Lattice, locked: int) -> tuple[Indices, Indices, Indices]:
    """For later turns, a spread of the moves from every spot: where each ends, and two nodes on its way."""
    ends, near, far = np.tile(np.arange(len(lattice.at)), (3, _WIDEST, 1))
    for start in np.flatnonzero(lattice.standable & ~lattice.in_doorway).tolist():
        ways = _moves(lattice, start, MOVE, locked)
        ways = ways[:, ((ways.shape[1] - 1) * np.linspace(0, 1, _WIDEST) ** 1.3).round().astype(np.intp)]
        ways[:, 0] = start
        ends[:, start], far[:, start], near[:, start] = ways[:3]
    return ends, near, far


@lru_cache(256)
def distances_to(lattice: Lattice, goals: tuple[int, ...], locked: int, fixed: Hazards | None = None) -> Floats:
    """With `fixed`, the long way round the cones that never move."""
    dread = np.ones(len(lattice.at))
    if not goals:
        return 0 * dread
    if fixed:
        dread += _SEEN * exposed(lattice, fixed.fixed, fixed.cone, fixed.doors)[1]
    return np.minimum(lattice.towards(goals, locked, 5 * TOLL, dread)[0], 1e4)


@lru_cache(256)
def _onward(lattice: Lattice, goals: tuple[int, ...], locked: int) -> Indices:
    return lattice.towards(goals, locked, 5 * TOLL, np.ones(len(lattice.at)))[1]


def way_ahead(lattice: Lattice, at: Point, goals: tuple[int, ...], locked: int) -> Path:
    nodes = way_back(_onward(lattice, goals, locked), lattice.entry(at)[0]) if goals else []
    return tuple(map(lattice.point, reversed(nodes)))


def only_fixed(dangers: Hazards) -> Hazards:
    return dangers._replace(doors=Doors(dangers.doors.locked, dangers.doors.locked), poses=(), hunters=())


def _exposed(lattice: Lattice, dangers: Hazards, turn: int) -> tuple[Flags, Flags]:
    return exposed(lattice, (*dangers.fixed, *dangers.poses[turn]), dangers.cone, dangers.doors)


@lru_cache(1024)
def _prospects(lattice: Lattice, goals: tuple[int, ...], dangers: Hazards, fear: float) -> Floats:
    """What it would cost, from then on, to end this turn's move at each node."""
    to_go = distances_to(lattice, goals, dangers.doors.locked, only_fixed(dangers))
    to_go = (to_go - 2.0 * (to_go == 0)).astype(np.float32)
    ends, near, far = _every_move(lattice, dangers.doors.locked)
    cost: Floats = to_go
    for turn in range(len(dangers.poses) - 1, 0, -1):
        standing, passing = _exposed(lattice, dangers, turn)
        if turn < len(dangers.poses) - 1:
            seen = passing.take(ends) | passing.take(near) | passing.take(far)
            seen[0] = False
            cost = (cost.take(ends) + seen * np.float32(fear)).min(axis=0) + _DELAY * to_go
        cost = cost + standing * np.float32(fear)
    return cost


@lru_cache(8192)
def best_moves(
    lattice: Lattice, at: Point, goals: tuple[int, ...], dangers: Hazards, fear: float, taken: tuple[Point, ...]
) -> tuple[Order, ...]:
    """Those that beat standing still. `fear` is the inches of progress that one notice would have to buy."""
    ways = moves_from(lattice, at, dangers.doors.locked)
    spots, seen = ways[0], np.logical_or.reduce(_exposed(lattice, dangers, 0)[1][ways])
    seen[0] = False
    costs = _prospects(lattice, goals, dangers._replace(hunters=()), fear)[spots] + fear * seen
    costs[0] -= 0.2
    for hunter in dangers.hunters:
        costs += 6.0 * (lattice.apart(hunter)[spots] < MOVE + 1.2)
    for other in taken:
        costs[1:][lattice.apart(other)[spots[1:]] < 1.0] = np.inf
    best = np.argsort(costs, kind="stable")[:IDEAS].tolist()
    return tuple(Order("move", ("shut",), (lattice.point(spots[n]),)) for n in best if costs[n] < costs[0])
