"""The bots. They may estimate in choosing, but every order is checked by the rules."""

from collections.abc import Iterable, Iterator
from typing import Any

from skirmish.ai.jams import doors_first
from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import Table
from skirmish.rules.system import Bot
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.mission.bots.tactics import ideas_for
from skirmish.systems.pointman.mission.defending import SHIELD
from skirmish.systems.pointman.mission.state import MissionWorld, Setting
from skirmish.systems.pointman.reactions import careful_reactions

WORTH_AN_ACTION = 0.3


def _defences(agent: Agent, question: Choose[Any]) -> Iterator[Order]:
    ways = sorted(
        (question.accept(Order(verb)) for verb in sorted(question.verbs)), key=lambda way: -way.check.chance()
    )
    for way in ways:
        if (way.free or way.check.chance() >= WORTH_AN_ACTION) and (way.verb != SHIELD or agent.hp == agent.dossier.hp):
            yield Order(way.verb)


def careful(setting: Setting, view: MissionWorld, question: Choose[Any], key: int) -> Order:
    """Gives the best of its ideas that the rules accept."""
    table = Table(setting, view)
    found: Iterable[Order] = ()
    if question.key == "turn":
        agent = table[question.figure]
        found = doors_first(table, agent, ideas_for(table, agent, key))
    elif question.figure in view.pieces:
        found = (_defences if question.key == "defend" else careful_reactions)(table[question.figure], question)
    return next((order for order in found if not question.refusal(order)), Order(PASS))


BOTS: dict[str, Bot] = {"careful": careful, "random": random_bot}
