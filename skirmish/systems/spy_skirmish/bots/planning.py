"""What each Agent should be doing, what the watchers threaten, and the quietest move towards his goal."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np

from skirmish.ai import keys
from skirmish.ai.caching import kept
from skirmish.ai.cones import Gaze, faced, gaze, watched
from skirmish.ai.goals import unmet
from skirmish.ai.ground import InCones, Near, Shunned, Spots, Ways, in_inches
from skirmish.ai.positioning import best_few, safest_walks, waypoints
from skirmish.ai.searching import search_spot
from skirmish.engine.questions import PASS, Order
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point
from skirmish.geometry.lattice import Flags, Lattice
from skirmish.geometry.plane import ahead, bearing, samples
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules.mission.darkness import has_darkness, shortened
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.objectives import ready
from skirmish.rules.mission.patrols import patrol_stop
from skirmish.rules.mission.reacting import poses_ahead
from skirmish.rules.mission.state import THING_RADIUS, VEHICLE_RADIUS, Thing, active, standing, things, untouched
from skirmish.rules.mission.stealth import SURELY, Pace, Risk, Stealth, all_round
from ..book import AGENTS, QUIET_MOVE, RUN, STEP_ASIDE, STEP_OUT, TETHER, WALK
from ..guards import EARSHOT, camera_cone, cone_of, noise, stride_of
from ..state import Figure, Spy, hostile, lookouts

IDEAS = 5  # How many of its best spots a bot tries before it gives up and stands still.
LOCK = 14.0  # The inches of detour that are worth making to avoid a lock.
_SEEN = 20.0  # And to save one inch in a cone.
_SEEN_BY_A_GOON = 3.0  # Less, since his cone can be put out with one silenced shot.
_HEARD = 3.0  # And one inch in earshot of a Guard.
_ON_A_BEAT = 0.4  # And one inch near where a Guard will pass.


class Hazards(NamedTuple):
    """Cones now, as they are and with doors opened; cones later this turn, each with its chance; cones next turn;
    and ears, with their bonuses.
    """

    gazes: tuple[tuple[Gaze, Gaze], ...]
    later: tuple[tuple[Gaze, float], ...]
    next_turn: tuple[Gaze, ...]
    ears: tuple[tuple[Point, int, int], ...]


@kept(256)
def _within_a_run(lattice: Lattice, start: int, locked: int) -> Flags:
    return lattice.walk(lattice.point(start), locked, RUN) <= RUN


@kept(16_000)
def _matters(lattice: Lattice, start: int, locked: int, at: Point, reach: float) -> bool:
    """Whether a watcher is near enough to anywhere that a move from `start` could go."""
    return bool(_within_a_run(lattice, start, locked)[lattice.within(at, reach)].any())


@kept(16_000)
def _crosses(lattice: Lattice, start: int, locked: int, looking: Gaze) -> bool:
    near = _within_a_run(lattice, start, locked)
    # The first test saves tracing the walls for a cone that points elsewhere.
    return bool(near[faced(lattice, looking)].any() and (near & watched(lattice, looking)).any())


@kept(512)
def _static_gazes(
    lattice: Lattice, at: Point, facing: float, post: Point, outward: float, cone: Cone
) -> list[tuple[Gaze, float]]:
    """Roughly where a Static Guard's roll may leave him looking: to the nearest node, with every door shut."""
    away = bearing(post, at) if dist(at, post) > 0.01 else outward
    found = []
    for turned, far, sixths in ((away, STEP_OUT, 2), (facing - 90, STEP_ASIDE, 1), (facing + 90, STEP_ASIDE, 1)):
        end = ahead(at, turned, far)
        if dist(end, post) > TETHER:
            turned = bearing(end, post)
            end = ahead(end, turned, 2 * (dist(end, post) - TETHER))
        end = lattice.point(lattice.entry(lattice.board.footing.slide(at, end, -1))[0])
        found.append((gaze(lattice, end, round(turned / 10) * 10 % 360, cone, -1), sixths / 6))
    return found


def hazards(table: Spy, lattice: Lattice, agent: Figure) -> Hazards:
    doors, start = table.ledger.doors, lattice.entry(agent.at)[0]
    # He may open any door within his reach on the way.
    ajar = doors.locked | doors.shut & ~lattice.board.sight.doors_near(agent.at, RUN)
    gazes, later, next_turn, ears = [], [], list[Gaze](), []
    for watcher in lookouts(table):
        duty, cone = watcher.duty, cone_of(table.setting, watcher)
        stride = stride_of(table, watcher)
        reach = max(EARSHOT if duty else 0, cone.reach + stride if cone else 0)
        if watcher.id in dict(agent.charmed) or not _matters(lattice, start, doors.locked, watcher.at, reach + 1):
            continue
        if duty and _matters(lattice, start, doors.locked, watcher.at, EARSHOT + 0.2):
            bonus = int("softly softly" in agent.abilities) - int(duty.listening)
            ears.append((watcher.at, bonus, ajar & lattice.board.sight.doors_near(watcher.at, EARSHOT + 1)))
        if cone is None:
            continue
        now, opened = (gaze(lattice, watcher.at, watcher.facing, cone, shut) for shut in (doors.shut, ajar))
        gazes.append((now, opened))
        if poses := poses_ahead(table, watcher, duty, table.setting.rules.patrol_speed):
            later.append((gaze(lattice, *poses[0], cone, doors.shut), 1.0))
            next_turn += (gaze(lattice, *pose, cone, doors.shut) for pose in poses[1:])
        elif duty and duty.patrol:
            first = max(duty.paused + 1, table.turn)
            for turn in range(first, table.turn + 2):
                far = (turn - first + 1) * table.setting.rules.patrol_speed
                stop = gaze(lattice, *patrol_stop(duty.patrol, duty.along, duty.forward, far), cone, doors.shut)
                if turn == table.turn:
                    later.append((stop, 1.0))
                else:
                    next_turn.append(stop)
        elif duty and duty.paused < table.turn and dist(watcher.at, agent.at) < RUN + cone.reach:
            later += _static_gazes(lattice, watcher.at, watcher.facing, duty.post, duty.outward, cone)
        elif watcher.rank == "civilian":
            later.append((gaze(lattice, watcher.at, 0, cone._replace(arc=360), doors.shut), 0.3))
    cone = camera_cone(table.setting)
    later += [(gaze(lattice, c.at, c.facing, cone, doors.shut), 1.0) for c in things(table, "camera") if not c.done]
    # What cannot touch this move is left out, so that positions which differ only there share their answers.
    return Hazards(
        tuple(pair for pair in gazes if _crosses(lattice, start, doors.locked, pair[1])),
        tuple(entry for entry in later if _crosses(lattice, start, doors.locked, entry[0])),
        tuple(looking for looking in next_turn if _crosses(lattice, start, doors.locked, looking)),
        tuple(ears),
    )


def _fixtures(table: Spy, lattice: Lattice) -> Shunned:
    """What waiting will never clear: sentries' cones, and the ground that each Guard keeps returning to."""
    cones, beats = [], list[Point]()
    for watcher in lookouts(table):
        if watcher.duty:
            beats += samples(watcher.duty.patrol, 5.0) if watcher.duty.patrol else [watcher.duty.post] * 2
        elif (cone := cone_of(table.setting, watcher)) and cone.style == "glance":
            looking = gaze(lattice, watcher.at, watcher.facing, cone, table.setting.board.doors.shut)
            cones.append((InCones((looking,)), _SEEN_BY_A_GOON if watcher.rank == "goon" else _SEEN))
    return (*cones, *((Near(at, EARSHOT), _ON_A_BEAT) for at in beats))


class Heading(NamedTuple):
    goals: Spots
    locked: int
    shunned: Shunned

    def ways(self, lattice: Lattice) -> Ways:
        return in_inches(lattice.board).towards(self.goals, self.locked, LOCK, self.shunned)


class Mission(NamedTuple):
    """An Agent who does not `lead` has no job of his own: he follows where it is safe, to be at hand."""

    goal: Objective | None
    heading: Heading
    leads: bool


def mission(table: Spy, lattice: Lattice, figure: Figure, *, wary: bool) -> Mission:
    goal, leads = _goal(table, figure)
    goal = goal and keys.before_the_lock(table, figure, goal)
    leads = leads or (goal is not None and goal.kind == keys.OPEN)
    shunned = _fixtures(table, lattice) if wary and not table.ledger.alarm else ()
    return Mission(goal, Heading(_goal_nodes(table, lattice, figure, goal), table.ledger.doors.locked, shunned), leads)


def _goal(table: Spy, figure: Figure) -> tuple[Objective | None, bool]:
    """While all is quiet the Agents split the jobs that can be done now, the best lock-picker choosing first."""
    goals = unmet(table, AGENTS)
    if own := [goal for goal in goals if (goal.kind, goal.target) == ("escort", figure.id)]:
        return own[0], True
    jobs = [
        goal
        for goal in goals
        if goal.kind not in ("escape", "survive") and ready(table, goal)
        if goal.kind != "escort" or goal.target not in table.pieces or table[goal.target].captive
    ]
    if not jobs or figure.rank != "agent":
        return next((goal for goal in goals if goal.kind in ("escape", "survive")), None), True
    agents = [agent for agent in active(table, AGENTS) if agent.rank == "agent"]
    agents.sort(key=lambda agent: (-min(5, agent.brains), "softly softly" not in agent.abilities))
    place = agents.index(figure)
    return (jobs[place], True) if place < len(jobs) and not table.ledger.alarm else (jobs[0], table.ledger.alarm)


def getaway_car(table: Spy, figure: Figure, goal: Objective) -> Thing | None:
    """A vehicle that is a better way out than his feet."""
    cars = things(table, "vehicle") if goal.kind == "escape" and not figure.riding else []
    for car in cars:
        for way_out in table.setting.board.stands_in(goal.target)[:1]:
            if dist(figure.at, car.at) + RUN / 2 < dist(figure.at, way_out) and dist(car.at, way_out) > RUN:
                return car
    return None


def _goal_nodes(table: Spy, lattice: Lattice, figure: Figure, goal: Objective | None) -> Spots:
    ground = in_inches(lattice.board)
    here = (ground.spot(figure.at),)
    if goal and goal.kind == "survive":
        return here
    if goal and goal.kind in (keys.OPEN, keys.WAIT, keys.SEARCH):
        return keys.spots_of(table, figure, goal) or here
    if goal and (car := getaway_car(table, figure, goal)):
        return ground.beside(car.at, VEHICLE_RADIUS + 0.5)
    if goal and (goal.kind in ("reach", "escape") or goal.target == figure.id):
        return lattice.inside(goal.to or goal.target) or here
    if thing := next((t for t in table.ledger.things if goal and t.id == goal.target), None):
        return ground.beside(thing.at, THING_RADIUS)
    quarry = [f for f in standing(table) if (f.id == goal.target if goal else hostile(figure, f))]
    if quarry:
        return ground.beside(min(quarry, key=lambda f: dist(f.at, figure.at)).at, 1.5)
    # Under fog he makes for where his quarry was last seen, or else searches.
    leads = [lead.at for lead in table.ledger.sightings if goal and lead.figure == goal.target]
    return ground.beside(leads[0], 1.5) if leads else (search_spot(table, figure.side, WALK),)


@kept(16)
def _at_a_lock(lattice: Lattice, locked: int) -> Flags:
    at_lock = np.zeros(len(lattice.at), dtype=bool)
    for door in (door for n, door in enumerate(lattice.board.plan.doors) if locked >> n & 1):
        at_lock[lattice.within(door.at, 1.0)] = True
    return at_lock


@kept(2048)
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
    dread[~_within_a_run(lattice, start, locked)] = 1e9

    # A bit for each way of being noticed.
    marks = seen.astype(np.int64)
    marks[start] = 0
    ears = hazards.ears[:30]
    for number, (ear, _, shut) in enumerate(ears):
        heard = lattice.within(ear, EARSHOT + 0.15)
        marks[heard] |= (1 + 2 * lattice.glimpsed(ear, EARSHOT + 1, shut)[heard].astype(np.int64)) << 2 * number + 1
    limit = RUN * (1 + _HEARD) + 8 * _SEEN
    nodes, walked, marks, before = safest_walks(lattice, start, locked, dread=dread, marks=marks, limit=limit)
    ends = (nodes == start) | (lattice.standable[nodes] & ~lattice.in_doorway[nodes] & (walked + lead_in <= RUN - 0.1))
    nodes, marks, dash = nodes[ends], marks[ends], walked[ends] + lead_in > QUIET_MOVE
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


@kept(4096)
def quiet_moves(
    lattice: Lattice, at: Point, hazards: Hazards, heading: Heading, fear: float, taken: tuple[Point, ...]
) -> tuple[Order, ...]:
    """The best few moves. `fear` is the inches of progress that a certain Alarm would have to buy."""
    nodes, quiet, before = _prospects(lattice, at, heading.locked, hazards._replace(later=()))
    nodes = nodes.astype(np.intp)  # Once, instead of at every use as an index.
    for looking, weight in hazards.later:
        quiet = quiet * (1 - weight * watched(lattice, looking)[nodes])
    start, to_go = lattice.entry(at)[0], heading.ways(lattice).costs[nodes]
    scores = -to_go + 6 * (to_go == 0) - (1 - quiet) * fear
    scores[nodes == start] += 1 if to_go[nodes == start].any() == 0 else -0.5
    for other in taken:
        scores[(lattice.apart(other)[nodes] < 1.15) & (nodes != start)] = -np.inf
    orders: list[Order] = []
    for node in (int(nodes[n]) for n in best_few(scores, IDEAS)):
        if node == start:
            return (*orders, Order(PASS))
        orders.append(Order("move", ("shut",), waypoints(lattice, before, node)))
    return tuple(orders)


# Cones, ears and cameras, as the expert weighs them.


UNSETTLED = 0.02  # A Guard who hears anything may stop, which spoils the timing of his patrol.


class SpyStealth(Stealth):
    def risks(self, table: Spy, figure: Figure, pace: Pace) -> Iterator[Risk]:
        if table.ledger.alarm:
            return
        film, moving = camera_cone(table.setting), figure._replace(moved=pace.far)
        for camera in untouched(table, "camera"):
            yield from shortened(table, Risk(camera.id, camera.at, camera.facing, film, standing=SURELY))
        charmed, is_dark = dict(figure.charmed), has_darkness(table)
        for watcher in lookouts(table):
            who, at = watcher.id, watcher.at
            cone = None if who in charmed else cone_of(table.setting, watcher)
            sights = _sights(who, at, watcher.facing, cone, film.reach)
            yield from (each for risk in sights for each in shortened(table, risk)) if is_dark else sights
            if watcher.duty and who not in charmed:
                yield from _hearing(who, at, sum([modifier.amount for modifier in noise(table, watcher, moving)]))


@lru_cache(2000)
def _sights(who: Id, at: Point, facing: float, cone: Cone | None, furthest: float) -> tuple[Risk, ...]:
    """Of a body anywhere, and of an Agent in his cone."""
    finding = Risk(who, at, 0, all_round(furthest), finding=SURELY)
    return (finding, Risk(who, at, facing, cone, passing=SURELY, standing=SURELY)) if cone else (finding,)


@lru_cache(2000)
def _hearing(who: Id, at: Point, bonus: int) -> tuple[Risk, ...]:
    """On some faces a Guard shouts, and on one more he turns to look."""
    shouts = min(SURELY, max(0, 1 - bonus) / 6 + UNSETTLED)
    return (
        Risk(who, at, 0, all_round(EARSHOT), passing=shouts, through_walls=True),
        Risk(who, at, 0, all_round(EARSHOT), passing=1 / 6),
    )
