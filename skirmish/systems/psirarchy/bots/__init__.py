"""The bots. They may estimate in choosing, but every order is checked by the rules."""

from collections.abc import Iterable
from typing import Any

from skirmish.ai.jams import doors_first
from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import Table
from skirmish.rules.system import Bot
from skirmish.systems.psirarchy.bots.agents import agent_ideas, growth
from skirmish.systems.psirarchy.bots.hunters import hunter_ideas
from skirmish.systems.psirarchy.state import PsiWorld, Setting
from skirmish.systems.psirarchy.tables import CELL


def careful(setting: Setting, view: PsiWorld, question: Choose[Any], key: int) -> Order:
    """Gives the best of its ideas that the rules accept. It decides on a push before it orders a power."""
    table = Table(setting, view)
    figure = table[question.figure]
    ideas: Iterable[Order] = ()
    if question.key == "go":
        ideas = agent_ideas(table, figure) if figure.side == CELL else hunter_ideas(table, figure, key)
        ideas = doors_first(table, figure, ideas)
    elif question.key == "advance":
        ideas = growth(figure)
    return next((order for order in ideas if not question.refusal(order)), Order(PASS))


BOTS: dict[str, Bot] = {"careful": careful, "random": random_bot}
