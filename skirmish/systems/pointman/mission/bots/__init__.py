"""The bots."""

from collections.abc import Iterable
from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.ai.jams import doors_first
from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import Table
from skirmish.rules.system import Bot
from skirmish.systems.pointman.mission.bots.tactics import defences, ideas_for
from skirmish.systems.pointman.mission.state import MissionWorld, Setting
from skirmish.systems.pointman.reactions import careful_reactions


def careful(setting: Setting, view: MissionWorld, question: Choose[Any], key: int) -> Order:
    table = Table(setting, view)
    ideas: Iterable[Order] = ()
    if question.key == "turn":
        agent = table[question.figure]
        ideas = doors_first(table, agent, ideas_for(table, agent, key))
    elif question.figure in view.pieces:
        ideas = (defences if question.key == "defend" else careful_reactions)(table[question.figure], question)
    return first_legal(question, ideas)


BOTS: dict[str, Bot] = {"careful": careful, "random": random_bot}
