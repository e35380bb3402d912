"""Moving, and opening and closing doors."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.questions import Order, PickPath, Refused
from skirmish.engine.values import Id, Path, inches
from skirmish.systems.common.cones import standing_at
from skirmish.systems.common.doors import door_named, swing_door, swing_options, swung_state
from skirmish.systems.common.fog import observe
from skirmish.systems.common.objectives import review_objectives, try_to_escape
from skirmish.systems.common.offers import Action, Offer, Plan
from skirmish.systems.common.state import active, change
from skirmish.systems.common.triggers import spring
from skirmish.systems.common.walking import locked_to, route_within, snapped, stride
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.mission.hazards import hazards_on, perils
from skirmish.systems.pointman.mission.sneaking import notices
from skirmish.systems.pointman.mission.state import MOVE, STEPS, Job
from skirmish.systems.pointman.tables import AGENTS


def _offers(table: Job, agent: Agent) -> Iterator[Offer]:
    if not agent.moved:
        flags = (("shut", "Shut doors behind"),) * bool(table.setting.board.plan.doors)
        snap = partial(snapped, table, agent, allowance=MOVE)
        pick = PickPath(agent.at, snap, ((MOVE, "move"),), flags, locked_to(table, agent))
        yield Offer("Move", "footprints", f"Up to {inches(MOVE)}, before his action or after it.", pick=pick)


def _accept(table: Job, agent: Agent, order: Order) -> Plan:
    if agent.moved:
        raise Refused(f"{agent.name} has moved this turn")
    return (walk(agent.id, route_within(table, agent, order.points, MOVE).points, "shut" in order.words),)


@STEPS.add
def walk(table: Job, who: Id, path: Path, shut_behind: bool) -> None:
    """The whole move is made first; then come its hazards, and each watcher's chance to notice it."""
    route, trail = stride(table, who, path, lambda _: "moves", shut=shut_behind)
    agent = change(table, who, moved=True)
    if route.cost:
        agent = change(table, who, hacking="", strangling="")
        observe(table, who, route.points)
        table.then(*perils(who, hazards_on(table, route.points)), *notices(table, agent, trail), arrive(who))


@STEPS.add
def arrive(table: Job, who: Id) -> None:
    if table[who].side == AGENTS and table[who].standing:
        for zone in table.setting.board.zones_at(table[who].at):
            spring(table, "enter", zone)
    review_objectives(table)
    try_to_escape(table, who)


def _swing_offers(table: Job, agent: Agent, verb: str) -> Iterator[Offer]:
    return (Offer(o.label, o.icon, o.hint, words=o.words) for o in swing_options(table, agent, verb))


def _accept_swing(table: Job, agent: Agent, order: Order) -> Plan:
    return (swing(agent.id, door_named(table, order), swung_state(table, agent, order)),)


@STEPS.add
def swing(table: Job, who: Id, door: int, state: str) -> None:
    swing_door(table, who, door, state)
    observe(table)
    for agent in active(table, AGENTS) if state == "open" else ():
        table.then(*notices(table, agent, standing_at(table, agent.at)))


MOVES = {"move": Action(_offers, _accept, free=True)}
DOORS = {verb: Action(partial(_swing_offers, verb=verb), _accept_swing, free=True) for verb in ("open", "close")}
