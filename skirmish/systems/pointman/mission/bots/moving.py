"""Where a figure is needed, and where he stands: ground gained, against being seen or being shot."""

from collections.abc import Iterator
from math import dist, inf

import numpy as np

from skirmish.ai.cones import Gaze, Pose, gaze, walked_on, watched
from skirmish.ai.goals import Errand, Goals
from skirmish.ai.ground import InCones, InZone, Near, Ways, in_inches
from skirmish.ai.positioning import best_few, nearest_few, within_reach
from skirmish.engine.questions import Order
from skirmish.engine.values import Point
from skirmish.geometry.lattice import Lattice
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.inches import locked_to
from skirmish.rules.mission.patrols import KEEP_OFF, patrol_stop
from skirmish.rules.mission.state import Thing, active, foes, things
from skirmish.rules.mission.watching import Glimpse, best_glimpse
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.checks import best_check
from skirmish.systems.pointman.kit import CLOSE, COVERS, REACHES, WEAPONS
from skirmish.systems.pointman.mission.alarm import CAMERA
from skirmish.systems.pointman.mission.fighting import guns
from skirmish.systems.pointman.mission.hacking import awake, hack_check, host_of, systems
from skirmish.systems.pointman.mission.hazards import hazards_on
from skirmish.systems.pointman.mission.sneaking import PASSIVE, fooled, guard_cone, guards, perception, sneak_check
from skirmish.systems.pointman.mission.state import MOVE, Job
from skirmish.systems.pointman.mission.tasks import task_check
from skirmish.systems.pointman.tables import AGENTS, CHALLENGING, CIVILIANS

LOCK = 8.0  # The inches of detour that are worth making to avoid a lock.
IN_A_CONE = 2.0  # And to avoid one inch in a cone that never moves, since he may sneak past.
IN_A_HAZARD = 8.0  # And one inch in a hazard, which he cannot.
CAUTION = 0.45  # What a hit taken weighs against a hit given. With more, nobody advances.
LURKING = 0.4  # The chance of a hit from an enemy who is just round a corner.
FEAR = 2.5  # The inches that being spotted costs, for each turn that there is to spare.
WHIM = 1.2  # The inches by which chance may sway a choice.
TRIES = 5  # Each spot tried costs a route, to see what cones it crosses.
STANDS = 0.4  # Under fog, the chance that a guard stays as he is, since about half have no patrol.
WALKS_ON = 0.4  # That he walks straight on.
TURNS = 0.2  # That he turns, and happens to face any one place.
FAR_OFF = 200.0  # Further than any walk, in place of infinity.


class JobGoals(Goals[Job, Agent]):
    shooting = Errand(near=REACHES[CLOSE] - 1, urge=0.06)  # A gun does its work from afar, so cover comes first.

    def towards(self, goal: Objective) -> Errand | None:
        target = self.table.pieces.get(goal.target)
        if target and target.captive:
            return self.finding.to(self.beside(target.at), Order("free", (target.id,)))
        return super().towards(goal)

    def aptitude(self, figure: Agent, thing: Thing) -> float:
        task, computer = self.table.setting.tasks[thing.id], figure.dossier.computer
        if task.rating:
            return hack_check(self.table, figure, thing).bonus + computer if computer else -inf
        if task.needs and task.needs not in figure.dossier.gear:
            return -inf
        return check.bonus if (check := task_check(self.table, figure, thing)) else 0

    def operate(self, thing: Thing) -> Errand:
        """A system's hunters are dealt with before the system."""
        table, errand = self.table, super().operate(thing)
        hunters = [s.id for s in systems(table) if s != thing and host_of(table, s) == thing and awake(table, s)]
        hacks = (Order("hack", (which,)) for which in (*hunters, thing.id))
        return errand._replace(orders=(*hacks, *errand.orders), vital=bool(table.setting.tasks[thing.id].rating))

    def post(self) -> Point | None:
        return None if self.table.ledger.met else self.table.setting.posts.get(self.figure.id)

    def hunt(self, at: Point) -> Errand:
        armed = any(WEAPONS[weapon].band and not WEAPONS[weapon].held for weapon in self.figure.weapons)
        return (self.shooting if armed else self.hunting).to(self.beside(at))


def ways_to(table: Job, agent: Agent, errand: Errand) -> Ways:
    ground, shunned = in_inches(table.setting.board), list[tuple[InCones | InZone | Near, float]]()
    if agent.side == AGENTS and not table.ledger.alarm:
        fixed = [(guard.at, guard.facing, guard_cone(table)) for guard in guards(table) if not guard.duty]
        fixed += [(camera.at, camera.facing, CAMERA) for camera in things(table, "camera") if not camera.done]
        shunned += [(InCones((gaze(ground.lattice, *eye, ground.board.doors.shut),)), IN_A_CONE) for eye in fixed]
    shunned += [(InZone(hazard.zone), IN_A_HAZARD) for hazard in table.setting.hazards]
    shunned += [(Near(each.at, 1.0), FAR_OFF) for each in active(table, CIVILIANS) if not each.captive]
    return ground.towards(errand.spots or (ground.spot(agent.at),), locked_to(table, agent), LOCK, tuple(shunned))


def _odds(bonus: float | Floats, need: float | Floats) -> Floats:
    chance: Floats = np.clip((np.asarray(bonus) + 7 - need) / 6, 0.04, 1)
    return chance


def _next_looks(table: Job, lattice: Lattice, guard: Agent) -> list[tuple[Pose, float, float]]:
    """Where a guard may be after his move, the arc that he may be watching from there, and the chance of each."""
    arc, here = guard_cone(table).arc, (guard.at, guard.facing)
    if duty := guard.duty:
        return [(patrol_stop(duty.patrol, duty.along, duty.forward, MOVE), arc, 1.0)]
    if not table.setting.fog:
        return [(here, arc, 1.0)]
    # Fog hides whether he has a patrol. He may stand, walk straight on, or turn on the way to face anywhere.
    halfway, onward = (walked_on(lattice, *here, far) for far in (MOVE / 2, MOVE))
    return [(here, arc, STANDS), (onward, arc, WALKS_ON), (halfway, 360, TURNS)]


def _watchers(table: Job, lattice: Lattice, agent: Agent) -> list[tuple[Gaze, Gaze, float]]:
    """Each cone near him, as it is and as it will be, with the chance that it spots him in the open."""
    shut, found = table.ledger.doors.shut, []
    stealth = sneak_check(table, agent, agent.at, Glimpse((-FAR_OFF, 0), True), dark=False).bonus - 1
    for guard in guards(table):
        cone = guard_cone(table)
        if dist(guard.at, agent.at) < cone.reach + 2 * MOVE + 1 and not fooled(agent, guard.id):
            spotted = 1 - float(_odds(stealth, perception(table, guard).bonus + PASSIVE + 1))
            now = gaze(lattice, guard.at, guard.facing, cone, shut)
            for pose, arc, chance in _next_looks(table, lattice, guard):
                found.append((now, gaze(lattice, *pose, cone._replace(arc=arc), shut), chance * spotted))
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
    for foe in nearest_few(foes(table, agent), agent.at):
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
    here = lattice.entry(agent.at)[0]
    free = within_reach(table, in_inches(lattice.board), agent, MOVE, locked_to(table, agent))
    for hazard in table.setting.hazards:
        free[list(lattice.inside(hazard.zone))] = False
    free[here] = True
    nodes = np.flatnonzero(free)
    away = np.nan_to_num(ways_to(table, agent, errand).costs[nodes], posinf=FAR_OFF)
    worth = errand.urge * ((away == 0) * (not errand.near) - np.maximum(0, away - errand.near))
    worth[nodes == here] += WHIM * errand.urge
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
    for n in best_few(worth.round(6), TRIES if watchers else 3):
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
