"""The bots."""

from collections.abc import Iterable
from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import Table
from skirmish.rules.system import Bot
from skirmish.systems.covert_ops.firefight.bots.tactics import ideas_for, reactions
from skirmish.systems.covert_ops.firefight.state import FightWorld, Setting


def careful(setting: Setting, view: FightWorld, question: Choose[Any], key: int) -> Order:
    table = Table(setting, view)
    person = table[question.figure]
    ideas: Iterable[Order] = ideas_for(table, person) if question.key == "turn" else reactions(table, person, question)
    return first_legal(question, ideas)


BOTS: dict[str, Bot] = {"careful": careful, "random": random_bot}
