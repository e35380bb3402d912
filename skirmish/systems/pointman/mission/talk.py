"""Bluffing before the Alarm, and threatening after it. Both are opposed checks; their effects are house rules."""

from collections.abc import Iterator

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.values import Id, Refused
from skirmish.geometry.plane import gap
from skirmish.rules.mission.state import foe_named, foes, sees
from skirmish.rules.verbs import Action, Offer, Plan, placed
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.checks import Check, beats, check_of
from skirmish.systems.pointman.kit import CLOSE, band_at
from skirmish.systems.pointman.mission.alarm import charm, raise_alarm
from skirmish.systems.pointman.mission.defending import put_out
from skirmish.systems.pointman.mission.sneaking import perception
from skirmish.systems.pointman.mission.state import STEPS, Job, ids_in

BLUFF, THREATEN = "bluff", "threaten"
EFFECTS = {
    BLUFF: "If it works, that guard ignores him from then on. If not, the Alarm is raised.",
    THREATEN: "If it works, a seriously wounded enemy gives up, and any other loses his next action.",
}


def contest(table: Job, agent: Agent, foe: Agent, verb: str) -> tuple[Check, Check]:
    if verb == BLUFF:
        return check_of(table, agent, "deception", charm(agent)), perception(table, foe).first("weighs him up")
    ways = (check_of(table, agent, "intimidate"), check_of(table, agent, "coerce", charm(agent)))
    return max(ways, key=lambda way: way.bonus), check_of(table, foe, "determination").first("steels himself")


def _bluff_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    yield Offer("Bluff", "message-circle", EFFECTS[BLUFF], placed(foes(table, agent)))


def _threat_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    yield Offer("Threaten", "megaphone", EFFECTS[THREATEN], placed(foes(table, agent)))


def _accept(table: Job, agent: Agent, order: Order) -> Plan:
    foe = foe_named(table, agent, ids_in(order)[0])
    if table.ledger.alarm != (order.verb == THREATEN):
        raise Refused("It is too late to bluff" if table.ledger.alarm else "A threat is for after the Alarm")
    if order.verb == BLUFF and foe.id in agent.fooled:
        raise Refused(f"{agent.name} has fooled {foe.name} already")
    if order.verb == THREATEN and foe.id in agent.threatened:
        raise Refused(f"{agent.name} has threatened {foe.name} already")
    if band_at(gap(agent.at, foe.at)) > CLOSE or not sees(table, agent.at, foe.at):
        raise Refused(f"{foe.name} must be in sight, at Close range")
    return (talk(agent.id, foe.id, order.verb),)


@STEPS.add("talk")
def talk(table: Job, who: Id, whom: Id, verb: str) -> Rule[None]:
    agent, foe = table[who], table[whom]
    if verb == BLUFF:
        agent = change(table, who, fooled=(*agent.fooled, whom))
    else:
        agent = change(table, who, threatened=(*agent.threatened, whom))
    words = (f"fails to {verb} {foe.name}", f"{'fools' if verb == BLUFF else 'shakes'} {foe.name}")
    won = yield from beats(table, *contest(table, agent, foe, verb), *words)
    if verb == BLUFF and not won:
        raise_alarm(table, "A failed bluff", whom, agent.at, f"{foe.name} sees through {agent.name}.")
    elif verb == THREATEN and won and foe.seriously_wounded:
        put_out(table, whom, "surrendered", f"{foe.name} gives up")
    elif verb == THREATEN and won:
        change(table, whom, forfeited=True)
        table.emit(Noted(figure=whom, text=f"{foe.name} loses his next action"))


ACTIONS = {BLUFF: Action(_bluff_offers, _accept), THREATEN: Action(_threat_offers, _accept)}
