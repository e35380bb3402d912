"""Bluffing before the Alarm, and threatening after it. Both are opposed checks; their effects are house rules."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.previews import chance_preview
from skirmish.rules.mission.state import foes, sees, target_of
from skirmish.rules.verbs import Grammar, Offer, Plan, simple_verb
from skirmish.systems.pointman.book import CLOSE
from skirmish.systems.pointman.checks import Check, beats, chance_to_beat, check_of
from skirmish.systems.pointman.mission.fighting import take_out
from skirmish.systems.pointman.mission.sneaking import charm, perception, raise_alarm
from skirmish.systems.pointman.mission.state import STEPS, Job, band_between
from skirmish.systems.pointman.state import Agent, change

BLUFF, THREATEN = "bluff", "threaten"
_IF_FOOLED = "If it works, that guard ignores him from then on. If not, the Alarm is raised."
_IF_SHAKEN = "If it works, a seriously wounded enemy gives up, and any other loses his next action."
_BUTTONS = {BLUFF: Offer("Bluff", "message-circle", _IF_FOOLED), THREATEN: Offer("Threaten", "megaphone", _IF_SHAKEN)}


def contest(table: Job, agent: Agent, foe: Agent, verb: str) -> tuple[Check, Check]:
    if verb == BLUFF:
        return check_of(table, agent, "deception", charm(agent)), perception(table, foe).first("weighs him up")
    ways = (check_of(table, agent, "intimidate"), check_of(table, agent, "coerce", charm(agent)))
    return max(ways, key=lambda way: way.bonus), check_of(table, foe, "determination").first("steels himself")


def _accept_talk(table: Job, agent: Agent, order: Order) -> Plan:
    foe = target_of(table, agent, order)
    if table.ledger.alarm != (order.verb == THREATEN):
        raise Refused("It is too late to bluff" if table.ledger.alarm else "A threat is for after the Alarm")
    if order.verb == BLUFF and foe.id in agent.fooled:
        raise Refused(f"{agent.name} has fooled {foe.name} already")
    if order.verb == THREATEN and foe.id in agent.threatened:
        raise Refused(f"{agent.name} has threatened {foe.name} already")
    if band_between(table, agent.at, foe.at) > CLOSE or not sees(table, agent.at, foe.at):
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
        take_out(table, whom, "surrendered", f"{foe.name} gives up")
    elif verb == THREATEN and won:
        change(table, whom, forfeited=True)
        table.emit(Noted(figure=whom, text=f"{foe.name} loses his next action"))


def _talk_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    ours, theirs = contest(table, agent, table[plan[-1].args[1]], order.verb)
    against = Row(f"To beat {theirs.name}’s", f"d6 + {theirs.bonus}", strong=True)
    rows = (*ours.itemised(), against, Row(_BUTTONS[order.verb].hint))
    return chance_preview(chance_to_beat(ours, theirs), f"to {order.verb} him", rows)


TALK = tuple(
    simple_verb(Grammar(f"{verb} guard", "id"), button, _accept_talk, targets=foes, preview=_talk_preview)
    for verb, button in _BUTTONS.items()
)
