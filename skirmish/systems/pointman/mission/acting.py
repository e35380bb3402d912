"""The one question of a figure's go, which is put again until he has both moved and acted."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import dist

from skirmish.engine.questions import Choose, Option, Order, Rule, choose
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.moving import walk
from skirmish.rules.mission.state import foes
from skirmish.rules.mission.views import known
from skirmish.rules.verbs import Action, Offer, Plan, offered
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.checks import borrow, borrow_option, points_to_borrow
from skirmish.systems.pointman.mission import concealed, fighting, hacking, movement, talk, tasks
from skirmish.systems.pointman.mission.aiming import BLAST
from skirmish.systems.pointman.mission.state import STEPS, Job, Unreached


def _borrow_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    return (Offer(o.label, o.icon, o.hint) for o in borrow_option(table, agent) if not o.barred)


_BORROW = Action(_borrow_offers, lambda table, a, order: (borrow(a.id, points_to_borrow(table, a, order)),), free=True)

# The order of the buttons, which is also the order in which a click finds the obvious thing to do.
ACTIONS: dict[str, Action] = {
    **movement.MOVES,
    **fighting.ACTIONS,
    **hacking.ACTIONS,
    **tasks.ACTIONS,
    **talk.ACTIONS,
    **movement.DOORS,
    "borrow": _BORROW,
    **concealed.ACTIONS,
    **fighting.CALLS,
}
_VERBS = frozenset(ACTIONS)
_INCIDENTAL = ("borrow", "reveal", "call")


def plan_for(table: Job, agent: Agent, order: Order) -> Plan:
    action = ACTIONS[order.verb]
    if action.free:
        return action.accept(table, agent, order)
    if agent.acted:
        raise Refused(f"{agent.name} has no action left this turn")
    try:
        return (spend(agent.id), *action.accept(table, agent, order))
    except Unreached as unreached:
        if agent.moved:
            raise
        return (walk(agent.id, unreached.way().points, False), carry_on(agent.id, order.verb, order.words))


@STEPS.add("spend")
def spend(table: Job, who: Id) -> None:
    change(table, who, acted=True, strangling="")


@STEPS.add("carry_on")
def carry_on(table: Job, who: Id, verb: str, words: tuple[str, ...]) -> None:
    """What he walked over to do, unless something on the way has put a stop to it."""
    agent = table[who]
    if agent.standing and not table.ledger.interrupted:
        with suppress(Refused):
            table.then(*plan_for(known(table, agent.side), agent, Order(verb, words)))


def _options(table: Job, agent: Agent) -> Iterator[Option]:
    for verb, action in ACTIONS.items():
        # Before the Alarm an attack cannot be taken back, so a stray click must not make one.
        rash = verb in (*fighting.ACTIONS, *talk.ACTIONS, "blow") and not table.ledger.alarm
        for offer in action.offers(table, agent) if action.free or not agent.acted else ():
            yield from offered(verb, offer, lambda order: plan_for(table, agent, order), rash=rash)


def _nothing_left(table: Job, agent: Agent, options: tuple[Option, ...]) -> bool:
    """He has moved, and his action has nothing to work on."""
    in_reach = any(dist(foe.at, agent.at) <= 2 * BLAST + 1 for foe in foes(table, agent))
    return all(o.barred or o.verb in _INCIDENTAL or (o.verb == "throw" and not in_reach) for o in options)


def turn_question(table: Job, agent: Agent) -> Choose[Plan]:
    seen = known(table, agent.side)
    left = "" if agent.moved == agent.acted else ": an action left" if agent.moved else ": a move left"
    options = cache(lambda: tuple(_options(seen, agent)))
    return Choose(
        key="turn",
        seat=agent.side,
        figure=agent.id,
        prompt=f"{agent.name}’s go{left}",
        verbs=_VERBS,
        options=options,
        idle=lambda: agent.moved and _nothing_left(seen, agent, options()),
        accept=lambda order: plan_for(seen, agent, order),
        pass_label="Hold on" if agent.strangling else "End go",
        routine=True,
    )


@STEPS.add("act")
def act(table: Job, who: Id) -> Rule[None]:
    agent = table[who]
    if not agent.standing or table.ledger.interrupted or (agent.moved and agent.acted):
        return
    if plan := (yield from choose(turn_question(table, agent))):
        table.then(*plan, act(who))
