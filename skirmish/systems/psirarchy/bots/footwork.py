"""Choosing a move, by weighing ground gained against being noticed."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np

from skirmish.engine.questions import Order
from skirmish.engine.values import Point
from skirmish.geometry.lattice import Lattice
from skirmish.geometry.paths import shortest
from skirmish.geometry.plane import ahead
from skirmish.geometry.segments import Floats, Indices
from skirmish.systems.common.patrols import patrol_stop
from skirmish.systems.common.scouting import Gaze, gaze, watched
from skirmish.systems.psirarchy.bots.jobs import TOLL
from skirmish.systems.psirarchy.noticing import Eye, cameras, is_looking
from skirmish.systems.psirarchy.secrets import turns_foreseen
from skirmish.systems.psirarchy.state import Figure, Op, is_roused
from skirmish.systems.psirarchy.tables import MOVE

IDEAS = 3
_SEEN = 12.0
"""How many inches of detour are worth it to save one in a cone that never moves."""
_DEEPEST = 8


class Hazards(NamedTuple):
    """Cones that a move must not cross; cones that it should not end in, each with its weight; and hunters."""

    now: tuple[Gaze, ...]
    later: tuple[tuple[Gaze, float], ...]
    hunters: tuple[Point, ...]


def _counts(table: Op, eye: str, agent: Figure) -> bool:
    return all(notice[:2] != (eye, agent.id) for notice in table.ledger.notices)


def fixed_gazes(table: Op, lattice: Lattice, agent: Figure) -> tuple[Gaze, ...]:
    """Of cameras, and of those who are at their posts, with every door open that could be."""
    cone, locked = table.setting.cone, table.ledger.doors.locked
    posted = [f for f in table.pieces.values() if is_looking(table, f) and f.duty and not f.duty.patrol]
    eyes: list[Eye] = [*cameras(table), *posted]
    return tuple(gaze(lattice, eye.at, eye.facing, cone, locked) for eye in eyes if _counts(table, eye.id, agent))


def hazards(table: Op, lattice: Lattice, agent: Figure) -> Hazards:
    cone, doors = table.setting.cone, table.ledger.doors
    # He may open any door within his reach on the way, and shuts it behind him.
    ajar = doors.locked | doors.shut & ~lattice.board.sight.doors_near(agent.at, MOVE)
    near = lattice.within(agent.at, MOVE + 0.1)
    now, later, hunters = (
        [gaze(lattice, c.at, c.facing, cone, ajar) for c in cameras(table) if _counts(table, c.id, agent)],
        [],
        [],
    )
    for watcher in table.pieces.values():
        if not is_looking(table, watcher) or dist(watcher.at, agent.at) > cone.reach + 3 * MOVE:
            continue
        if is_roused(table, watcher):
            hunters.append(watcher.at)
        if not _counts(table, watcher.id, agent):
            continue
        now.append(gaze(lattice, watcher.at, watcher.facing, cone, ajar))
        duty = watcher.duty
        if duty and duty.patrol:
            weights = (1.0, 0.4, 0.15)[: max(1, turns_foreseen(table, watcher))]
            stops = [
                (patrol_stop(duty.patrol, duty.along, duty.forward, MOVE * n), w) for n, w in enumerate(weights, 1)
            ]
        elif duty:
            stops = []
        else:
            onward = lattice.point(lattice.entry(ahead(watcher.at, watcher.facing, 0.1))[0])
            stops = [
                ((lattice.board.footing.slide(onward, ahead(onward, watcher.facing, MOVE), -1), watcher.facing), 0.5)
            ]
        later += [(gaze(lattice, at, facing, cone, doors.shut), weight) for (at, facing), weight in stops]
    return Hazards(
        tuple(each for each in now if watched(lattice, each)[near].any()),
        tuple(each for each in later if watched(lattice, each[0])[near].any()),
        tuple(hunters),
    )


@lru_cache(2048)
def moves_from(lattice: Lattice, at: Point, locked: int) -> tuple[Indices, Indices]:
    """The spots within a move, the one where he stands first; and for each a row of the nodes on the way."""
    start, lead_in = lattice.entry(at)
    cost, before = shortest(lattice.graph(locked), start, max(0.0, MOVE - lead_in))
    spots = np.flatnonzero((cost < np.inf) & (cost > 0) & lattice.standable & ~lattice.in_doorway)
    rows = [np.concatenate([[start], spots])]
    for _ in range(_DEEPEST):
        previous = before[rows[-1]]
        rows.append(np.where((previous < 0) | (previous == start), rows[-1], previous))
    return rows[0], np.stack(rows, axis=1).astype(np.int16)


@lru_cache(256)
def distances_to(lattice: Lattice, goals: tuple[int, ...], locked: int, fixed: tuple[Gaze, ...]) -> Floats:
    dread = np.ones(len(lattice.at))
    for looking in fixed:
        dread += _SEEN * watched(lattice, looking)
    return lattice.towards(goals, locked, 5 * TOLL, dread)[0]


class Heading(NamedTuple):
    goals: tuple[int, ...]
    locked: int
    fixed: tuple[Gaze, ...]


@lru_cache(8192)
def best_moves(
    lattice: Lattice, at: Point, heading: Heading, dangers: Hazards, fear: float, taken: tuple[Point, ...]
) -> tuple[Order, ...]:
    """Those that beat standing still. `fear` is the inches of progress that one notice would have to buy."""
    spots, ways = moves_from(lattice, at, heading.locked)
    to_go = np.minimum(distances_to(lattice, *heading)[spots], 1e6) if heading.goals else np.zeros(len(spots))
    scores = -to_go + 2.0 * (to_go == 0)
    scores[0] += 0.2
    for looking in dangers.now:
        scores -= fear * watched(lattice, looking)[ways].any(axis=1)
    for looking, weight in dangers.later:
        scores -= fear * weight * watched(lattice, looking)[spots]
    for hunter in dangers.hunters:
        scores -= 3.0 * (lattice.apart(hunter)[spots] < MOVE + 1.2)
    for other in taken:
        scores[1:][lattice.apart(other)[spots[1:]] < 1.0] = -np.inf
    best = np.argsort(-scores, kind="stable")[:IDEAS].tolist()
    return tuple(Order("move", ("shut",), (lattice.point(spots[n]),)) for n in best if scores[n] > scores[0])
