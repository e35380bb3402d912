"""The bots. They may estimate in choosing, but every order is checked by the rules."""

from collections.abc import Iterable
from typing import Any

from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import Table
from skirmish.rules.system import Bot
from skirmish.systems.covert_ops.firefight.bots.reactions import reactions
from skirmish.systems.covert_ops.firefight.bots.tactics import ideas_for
from skirmish.systems.covert_ops.firefight.state import FightWorld, Setting


def careful(setting: Setting, view: FightWorld, question: Choose[Any], key: int) -> Order:
    """Gives the best of its ideas that the rules accept."""
    table = Table(setting, view)
    person = table[question.figure]
    ideas: Iterable[Order] = ideas_for(table, person) if question.key == "turn" else reactions(table, person, question)
    return next((order for order in ideas if not question.refusal(order)), Order(PASS))


BOTS: dict[str, Bot] = {"careful": careful, "random": random_bot}
