"""The bots."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.ai.jams import doors_first
from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import Table
from skirmish.rules.system import Bot
from skirmish.systems.spy_skirmish.book import AGENTS, ANTAGONISTS
from skirmish.systems.spy_skirmish.bots.tactics import (
    CAREFUL,
    STYLES,
    Style,
    agent_move,
    antagonist_move,
    attacks,
    looting,
)
from skirmish.systems.spy_skirmish.state import Setting, SpyWorld


def scripted(setting: Setting, view: SpyWorld, question: Choose[Any], key: int, style: Style = CAREFUL) -> Order:
    table = Table(setting, view)
    ideas: Iterable[Order] = ()
    if question.key == "move":
        figure = table[question.figure]
        moves = agent_move(table, figure, key, style) if figure.side == AGENTS else antagonist_move(table, figure, key)
        ideas = doors_first(table, figure, moves)
    elif question.key == "shoot":
        ideas = attacks(table, table[question.figure], style)
    elif question.key == "loot":
        ideas = looting(table[question.figure])
    elif question.key == "camera":
        ideas = [Order("suggested")]
    return first_legal(question, ideas)


_USUAL: dict[str, Bot] = {"careful": scripted, "random": random_bot}
BOTS = {AGENTS: _USUAL | {name: partial(scripted, style=style) for name, style in STYLES.items()}, ANTAGONISTS: _USUAL}
