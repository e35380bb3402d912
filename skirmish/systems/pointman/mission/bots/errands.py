"""Where a figure is needed, and what he is to do there."""

from math import dist
from typing import NamedTuple

from skirmish.ai.scouting import nodes_touching
from skirmish.engine.dice import derive
from skirmish.engine.questions import Order
from skirmish.geometry.lattice import Lattice
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.objectives import KEPT, met, ready, required
from skirmish.rules.mission.state import THING_RADIUS, Thing, active, foes, shut_in, thing_named
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.kit import CLOSE, REACHES, WEAPONS
from skirmish.systems.pointman.mission.hacking import awake, hack_check, host_of, systems
from skirmish.systems.pointman.mission.state import Job
from skirmish.systems.pointman.mission.tasks import task_check

GUARDING, SEARCH_TURNS = 3.0, 5


class Errand(NamedTuple):
    """To come within `near` of some nodes. `urge` is the worth of each inch gained, against that of a sure hit."""

    goals: tuple[int, ...]
    near: float
    urge: float
    orders: tuple[Order, ...] = ()
    vital: bool = False
    """Whether the mission falls with him."""


def errand_of(table: Job, lattice: Lattice, agent: Agent) -> Errand:
    wanted = [goal for goal in required(table, agent.side) if goal.kind not in KEPT and not met(table, goal)]
    for goal in sorted(wanted, key=lambda goal: (goal.kind, goal.target) != ("escort", agent.id)):
        if ready(table, goal) and (errand := _towards(table, lattice, agent, goal)):
            return errand
    post, enemies = table.setting.posts.get(agent.id), foes(table, agent)
    if post and not table.ledger.met:
        return Errand((lattice.entry(post)[0],), GUARDING, 0.15)
    leads = [lead.at for lead in table.ledger.sightings if lead.side == agent.side]
    if places := [foe.at for foe in enemies] or leads:
        reach = max((WEAPONS[w].band for w in agent.weapons if not WEAPONS[w].held), default=0)
        goals = nodes_touching(lattice, min(places, key=lambda place: dist(place, agent.at)), BASE)
        return Errand(goals, REACHES[CLOSE] - 1, 0.06) if reach else Errand(goals, 0, 0.3)
    # Somewhere new every few turns, the same for the whole side so that it keeps together.
    return Errand((derive(agent.side, table.turn // SEARCH_TURNS) % lattice.spots,), 2, 0.06)


def _towards(table: Job, lattice: Lattice, agent: Agent, goal: Objective) -> Errand | None:
    target = table.pieces.get(goal.target)
    if goal.kind == "use":
        return _to_work(table, lattice, agent, thing_named(table, goal.target, "terminal"))
    if goal.kind == "take":
        item = thing_named(table, goal.target, "item")
        if task := shut_in(table, item):
            return _to_work(table, lattice, agent, task)
        at = table[item.holder].at if item.holder in table.pieces else item.at
        return Errand(nodes_touching(lattice, at, THING_RADIUS), 0, 0.15, (Order("take", (item.id,)),))
    if target and (goal.kind == "defeat" or target.captive):
        near = 0 if target.captive else GUARDING
        return Errand(nodes_touching(lattice, target.at, BASE), near, 0.12, (Order("free", (target.id,)),))
    if goal.kind == "escort" and target and target.id != agent.id:
        # They go ahead of their charge, and wait for him at the way out.
        return Errand(lattice.inside(goal.to), GUARDING, 0.12)
    if goal.kind == "escort" and not target:
        lead = next((lead.at for lead in table.ledger.sightings if lead.figure == goal.target), None)
        return Errand(nodes_touching(lattice, lead, BASE), 0, 0.12) if lead else None
    if goal.kind in ("reach", "escape", "escort") and (goals := lattice.inside(goal.to or goal.target)):
        return Errand(goals, 0, 0.15, vital=target is not None)
    return None


def _aptitude(table: Job, agent: Agent, thing: Thing) -> int:
    task = table.setting.tasks[thing.id]
    if task.rating:
        return hack_check(table, agent, thing).bonus + agent.dossier.computer if agent.dossier.computer else -99
    if task.needs and task.needs not in agent.dossier.gear:
        return -99
    return check.bonus if (check := task_check(table, agent, thing)) else 0


def _to_work(table: Job, lattice: Lattice, agent: Agent, thing: Thing) -> Errand:
    """The best at it goes, and the rest keep near."""
    goals = nodes_touching(lattice, thing.at, THING_RADIUS)
    best = max(active(table, agent.side), key=lambda each: _aptitude(table, each, thing))
    if _aptitude(table, agent, thing) < _aptitude(table, best, thing):
        return Errand((lattice.entry(best.at)[0],), GUARDING, 0.08)
    hunters = [s.id for s in systems(table) if s != thing and host_of(table, s) == thing and awake(table, s)]
    orders = (*(Order("hack", (which,)) for which in (*hunters, thing.id)), Order("use", (thing.id,)))
    return Errand(goals, 0, 0.15, orders, vital=bool(table.setting.tasks[thing.id].rating))
