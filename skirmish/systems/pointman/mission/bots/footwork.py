"""Choosing where to stand: ground gained, against being seen before the Alarm and being shot after it."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

import numpy as np

from skirmish.ai.scouting import Gaze, gaze, watched
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.lattice import Lattice
from skirmish.geometry.paths import way_back
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules.mission.patrols import KEEP_OFF, patrol_stop
from skirmish.rules.mission.state import active, foes, standing, things
from skirmish.rules.mission.walking import locked_to
from skirmish.rules.mission.watching import Glimpse, best_glimpse
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.checks import best_check
from skirmish.systems.pointman.kit import COVERS, REACHES, WEAPONS
from skirmish.systems.pointman.mission.alarm import CAMERA
from skirmish.systems.pointman.mission.bots.errands import Errand
from skirmish.systems.pointman.mission.fighting import guns
from skirmish.systems.pointman.mission.hazards import hazards_on
from skirmish.systems.pointman.mission.sneaking import PASSIVE, fooled, guard_cone, guards, perception, sneak_check
from skirmish.systems.pointman.mission.state import MOVE, Job
from skirmish.systems.pointman.tables import AGENTS, CHALLENGING, CIVILIANS

LOCK, IN_A_CONE, IN_A_HAZARD = 8.0, 2.0, 8.0
"""A lock is worth so many inches of detour, and an inch in a fixed cone or a hazard counts so many more times."""
CAUTION, LURKING, FEAR, WHIM, TRIES, FAR_OFF = 0.45, 0.4, 2.5, 1.2, 5, 200.0


@lru_cache(256)
def _to_go(
    lattice: Lattice,
    goals: tuple[int, ...],
    locked: int,
    shunned: tuple[Gaze, ...],
    hazards: tuple[Id, ...],
    bystanders: Path,
) -> tuple[Floats, Indices]:
    dread = np.ones(len(lattice.at))
    for looking in shunned:
        dread += IN_A_CONE * watched(lattice, looking)
    for zone in hazards:
        dread[list(lattice.inside(zone))] += IN_A_HAZARD
    for at in bystanders:
        dread[lattice.within(at, 1.0)] += FAR_OFF
    return lattice.towards(goals, locked, LOCK, dread)


def to_go(table: Job, lattice: Lattice, agent: Agent, errand: Errand) -> tuple[Floats, Indices]:
    """How far every node is from an errand, and the next node on the way."""
    shut, sneaking = table.setting.board.doors.shut, agent.side == AGENTS and not table.ledger.alarm
    fixed = [(guard.at, guard.facing, guard_cone(table)) for guard in guards(table) if not guard.duty]
    fixed += [(camera.at, camera.facing, CAMERA) for camera in things(table, "camera") if not camera.done]
    shunned = tuple(gaze(lattice, *eye, shut) for eye in fixed if sneaking)
    hazards = tuple(hazard.zone for hazard in table.setting.hazards)
    bystanders = tuple(each.at for each in active(table, CIVILIANS) if not each.captive)
    goals = errand.goals or (lattice.entry(agent.at)[0],)
    return _to_go(lattice, goals, locked_to(table, agent), shunned, hazards, bystanders)


def way_ahead(table: Job, lattice: Lattice, agent: Agent, errand: Errand) -> list[int]:
    return way_back(to_go(table, lattice, agent, errand)[1], lattice.entry(agent.at)[0])[::-1]


def _odds(bonus: float | Floats, need: float | Floats) -> Floats:
    chance: Floats = np.clip((np.asarray(bonus) + 7 - need) / 6, 0.04, 1)
    return chance


def _watchers(table: Job, lattice: Lattice, agent: Agent) -> list[tuple[Gaze, Gaze, float]]:
    """Each cone near him, as it is and as it will be, with the chance that it spots him in the open."""
    shut, found = table.ledger.doors.shut, []
    stealth = sneak_check(table, agent, agent.at, Glimpse((-FAR_OFF, 0), True), dark=False).bonus - 1
    for guard in guards(table):
        cone, duty = guard_cone(table), guard.duty
        if dist(guard.at, agent.at) < cone.reach + 2 * MOVE + 1 and not fooled(agent, guard.id):
            later = patrol_stop(duty.patrol, duty.along, duty.forward, MOVE) if duty else (guard.at, guard.facing)
            spotted = 1 - float(_odds(stealth, perception(table, guard).bonus + PASSIVE + 1))
            found.append(
                (gaze(lattice, guard.at, guard.facing, cone, shut), gaze(lattice, *later, cone, shut), spotted)
            )
    for camera in things(table, "camera"):
        if not camera.done and dist(camera.at, agent.at) < CAMERA.reach + MOVE + 1:
            looking = gaze(lattice, camera.at, camera.facing, CAMERA, shut)
            found.append((looking, looking, 1 - float(_odds(stealth, CHALLENGING))))
    return found


def _next_steps(table: Job, agent: Agent) -> Iterator[Point]:
    for guard in guards(table):
        if (duty := guard.duty) and dist(guard.at, agent.at) < 2 * MOVE + 2:
            yield from (patrol_stop(duty.patrol, duty.along, duty.forward, far)[0] for far in range(1, int(MOVE) + 1))


def chance_of_being_spotted(table: Job, lattice: Lattice, agent: Agent) -> float:
    """If he stays where he is."""
    here = lattice.entry(agent.at)[0]
    return max(
        (spotted for _, later, spotted in _watchers(table, lattice, agent) if watched(lattice, later)[here]), default=0
    )


def _best_gun(table: Job, agent: Agent) -> tuple[int, float]:
    """His bonus with it, and its reach."""
    kinds = [WEAPONS[gun] for gun in guns(agent) if not WEAPONS[gun].held]
    return max(((best_check(table, agent, k.skills).bonus, REACHES[k.band] + 1) for k in kinds), default=(0, 0.0))


def _under_fire(table: Job, lattice: Lattice, agent: Agent, nodes: Indices, caution: float) -> Floats:
    """His best shot from each node, if he still has one to take, less the shots that he invites."""
    (bonus, reach), shut = _best_gun(table, agent), table.ledger.doors.shut
    best, danger = np.zeros(len(nodes)), np.zeros(len(nodes))
    for foe in foes(table, agent):
        apart, seen = lattice.apart(foe.at)[nodes], lattice.seen(foe.at, shut)[nodes]
        if dist(foe.at, agent.at) < 3 * MOVE:
            # He may step round a corner, or through a door, before he shoots.
            danger += LURKING * (~seen & (lattice.walk(foe.at)[nodes] < 2 * MOVE))
        if not seen.any():
            continue
        theirs, their_reach = _best_gun(table, foe)
        best = np.maximum(best, _odds(bonus, foe.dossier.defense + 1) * (seen & (apart <= reach)))
        need = agent.dossier.defense + COVERS[2][1] * lattice.sheltered(lattice.entry(foe.at)[0])[nodes]
        danger += _odds(theirs, need) * (seen & (apart <= their_reach + MOVE / 2))
    worth: Floats = best * (0.3 if agent.acted else 1) - caution * danger
    return worth


def better_spots(table: Job, lattice: Lattice, agent: Agent, errand: Errand, key: int) -> list[Point]:
    """The best few that are better than standing still."""
    here, locked = lattice.entry(agent.at)[0], locked_to(table, agent)
    free = (lattice.walk(agent.at, locked) <= MOVE) & lattice.standable & ~lattice.in_doorway
    for other in standing(table):
        if other.id != agent.id and dist(other.at, agent.at) < MOVE + 1.1:
            free[lattice.within(other.at, 1.05)] = False
    for hazard in table.setting.hazards:
        free[list(lattice.inside(hazard.zone))] = False
    free[here] = True
    nodes = np.flatnonzero(free)
    away = np.nan_to_num(to_go(table, lattice, agent, errand)[0][nodes], posinf=FAR_OFF)
    worth = errand.urge * ((away == 0) * (not errand.near) - np.maximum(0, away - errand.near)) + WHIM * errand.urge * (
        nodes == here
    )
    # Or every game would be the same until its first die, and a scenario would be judged on one approach.
    worth += WHIM * errand.urge * np.random.default_rng(key).random(len(nodes))
    watchers = [] if table.ledger.alarm else _watchers(table, lattice, agent)
    # The less time there is to spare, the more risk is worth running.
    spare = table.setting.turn_limit - table.turn - 2 * away.min() / MOVE - 4
    fear = errand.urge * FEAR * min(8.0, max(1.0, spare))
    for now, later, spotted in watchers:
        worth -= fear * spotted * (watched(lattice, later)[nodes] | (watched(lattice, now)[nodes] & (nodes != here)))
    # A guard who finds someone in his way stops, and is looking straight at him.
    for step in _next_steps(table, agent):
        worth -= fear / 2 * (lattice.apart(step)[nodes] < KEEP_OFF)
    if table.ledger.alarm:
        leisure = min(1.0, max(0.1, (spare + 4) / 8)) if agent.side == AGENTS else 1.0
        worth += _under_fire(table, lattice, agent, nodes, CAUTION * leisure * (1 + 3 * errand.vital))
    staying, found = worth[nodes == here][0], []
    for n in np.argsort(-worth.round(6), kind="stable")[: TRIES if watchers else 3].tolist():
        if worth[n] > staying and nodes[n] != here:
            spot = lattice.point(nodes[n])
            found.append((worth[n] - _on_the_way(table, lattice, agent, nodes[n], watchers, fear), spot))
    return [spot for value, spot in sorted(found, key=lambda pair: -pair[0]) if value > staying]


def _on_the_way(
    table: Job, lattice: Lattice, agent: Agent, node: int, watchers: list[tuple[Gaze, Gaze, float]], fear: float
) -> float:
    """What a move loses by the cones and hazards that it crosses but does not end in."""
    if not watchers and not table.setting.hazards:
        return 0.0
    board = table.setting.board
    route = board.paths.route((agent.at, lattice.point(node)), locked_to(table, agent))
    if route is None:
        return FAR_OFF
    trail = ((route.points, table.ledger.doors.shut & ~route.doors),)
    crossed = (
        spotted
        for now, later, spotted in watchers
        if not (watched(lattice, now)[node] or watched(lattice, later)[node])
        if best_glimpse(board.sight, now.at, now.facing, now.cone, trail)
    )
    return fear * sum(crossed) + len(hazards_on(table, route.points))
