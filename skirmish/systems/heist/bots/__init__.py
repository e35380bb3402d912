"""The bots."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import Table
from skirmish.rules.system import Bot
from ..book import CREW, END, SECURITY
from ..state import HeistWorld, Setting
from .planning import CAREFUL, STYLES, Style
from .tactics import casing, crew_turn, security_turn


def scripted(setting: Setting, view: HeistWorld, question: Choose[Any], key: int, style: Style = CAREFUL) -> Order:
    table = Table(setting, view)
    ideas: Iterable[Order] = ()
    if question.key == "turn" and table[question.figure].step < END:
        figure = table[question.figure]
        ideas = crew_turn(table, figure, style) if question.seat == CREW else security_turn(table, figure)
    elif question.key == "plan":
        ideas = casing(table)
    elif question.key == "reroll":
        ideas = [Order("reroll")]
    return first_legal(question, ideas)


_USUAL: dict[str, Bot] = {"careful": scripted, "random": random_bot}
BOTS = {CREW: _USUAL | {name: partial(scripted, style=style) for name, style in STYLES.items()}, SECURITY: _USUAL}
