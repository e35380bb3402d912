"""What each Agent should be doing, and how far every place is from doing it."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np

from skirmish.ai.scouting import nodes_touching, watched
from skirmish.engine.values import Point
from skirmish.geometry.lattice import Lattice
from skirmish.geometry.paths import way_back
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.objectives import KEPT, met, ready, required
from skirmish.rules.mission.state import THING_RADIUS, VEHICLE_RADIUS, Thing, active, standing, things
from skirmish.systems.spy_skirmish.bots.hazards import Fixtures, fixtures
from skirmish.systems.spy_skirmish.noticing import EARSHOT
from skirmish.systems.spy_skirmish.state import Figure, Spy, hostile
from skirmish.systems.spy_skirmish.tables import AGENTS, RUN

LOCK = 14.0
"""A lock is worth walking this much further to avoid."""


class Heading(NamedTuple):
    goals: tuple[int, ...]
    locked: int
    shunned: Fixtures


class Mission(NamedTuple):
    """An Agent who does not `lead` has no job of his own: he follows where it is safe, to be at hand."""

    goal: Objective | None
    heading: Heading
    leads: bool


@lru_cache(64)
def distances_to(lattice: Lattice, heading: Heading) -> tuple[Floats, Indices]:
    dread = np.ones(len(lattice.at))
    for looking, weight in heading.shunned.gazes:
        dread += weight * watched(lattice, looking)
    for post in heading.shunned.beats:
        dread[lattice.within(post, EARSHOT)] += 0.4
    return lattice.towards(heading.goals, heading.locked, LOCK, dread)


def way_ahead(lattice: Lattice, at: Point, heading: Heading) -> list[int]:
    return way_back(distances_to(lattice, heading)[1], lattice.entry(at)[0])[::-1]


def mission(table: Spy, lattice: Lattice, figure: Figure, key: int, *, wary: bool) -> Mission:
    goal, leads = _goal(table, figure)
    shunned = fixtures(table, lattice) if wary and not table.ledger.alarm else Fixtures()
    return Mission(
        goal, Heading(_goal_nodes(table, lattice, figure, goal, key), table.ledger.doors.locked, shunned), leads
    )


def _goal(table: Spy, figure: Figure) -> tuple[Objective | None, bool]:
    """While all is quiet the Agents split the jobs that can be done now, the best lock-picker choosing first."""
    goals = [goal for goal in required(table, AGENTS) if goal.kind not in KEPT and not met(table, goal)]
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
    place = sorted(agents, key=lambda agent: (-min(5, agent.brains), "softly softly" not in agent.abilities)).index(
        figure
    )
    return (jobs[place], True) if place < len(jobs) and not table.ledger.alarm else (jobs[0], table.ledger.alarm)


def getaway_car(table: Spy, figure: Figure, goal: Objective) -> Thing | None:
    """A vehicle that is a better way out than his feet."""
    cars = things(table, "vehicle") if goal.kind == "escape" and not figure.riding else []
    for car in cars:
        for way_out in table.setting.board.stands_in(goal.target)[:1]:
            if dist(figure.at, car.at) + RUN / 2 < dist(figure.at, way_out) and dist(car.at, way_out) > RUN:
                return car
    return None


def _goal_nodes(table: Spy, lattice: Lattice, figure: Figure, goal: Objective | None, key: int) -> tuple[int, ...]:
    here = (lattice.entry(figure.at)[0],)
    if goal and goal.kind == "survive":
        return here
    if goal and (car := getaway_car(table, figure, goal)):
        return nodes_touching(lattice, car.at, VEHICLE_RADIUS + 0.5)
    if goal and (goal.kind in ("reach", "escape") or goal.target == figure.id):
        return lattice.inside(goal.to or goal.target) or here
    if thing := next((t for t in table.ledger.things if goal and t.id == goal.target), None):
        return nodes_touching(lattice, thing.at, THING_RADIUS)
    quarry = [f for f in standing(table) if (f.id == goal.target if goal else hostile(figure, f))]
    if quarry:
        return nodes_touching(lattice, min(quarry, key=lambda f: dist(f.at, figure.at)).at, 1.5)
    # Under fog he makes for where his quarry was last seen, or else searches.
    leads = [lead.at for lead in table.ledger.sightings if goal and lead.figure == goal.target]
    return nodes_touching(lattice, leads[0], 1.5) if leads else (key % lattice.spots,)
