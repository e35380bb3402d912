"""The bots."""

from collections.abc import Iterable
from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.ai.jams import doors_first
from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import Table
from skirmish.rules.system import Bot
from skirmish.systems.psirarchy.book import CELL
from skirmish.systems.psirarchy.bots.tactics import agent_ideas, growth, hunter_ideas
from skirmish.systems.psirarchy.state import PsiWorld, Setting


def careful(setting: Setting, view: PsiWorld, question: Choose[Any], key: int) -> Order:
    """It decides on a push before it orders a power."""
    table = Table(setting, view)
    figure = table[question.figure]
    ideas: Iterable[Order] = ()
    if question.key == "go":
        ideas = agent_ideas(table, figure) if figure.side == CELL else hunter_ideas(table, figure, key)
        ideas = doors_first(table, figure, ideas)
    elif question.key == "advance":
        ideas = growth(figure)
    return first_legal(question, ideas)


BOTS: dict[str, Bot] = {"careful": careful, "random": random_bot}
