"""The bots."""

from collections.abc import Iterable
from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.ai.jams import doors_first
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import Table
from skirmish.systems.spy_skirmish.bots.styles import CAREFUL, Style
from skirmish.systems.spy_skirmish.bots.tactics import agent_move, antagonist_move, attacks, looting
from skirmish.systems.spy_skirmish.state import Setting, SpyWorld
from skirmish.systems.spy_skirmish.tables import AGENTS


def scripted(setting: Setting, view: SpyWorld, question: Choose[Any], key: int, style: Style = CAREFUL) -> Order:
    table = Table(setting, view)
    ideas: Iterable[Order] = ()
    if question.key == "move":
        figure = table[question.figure]
        ideas = (
            agent_move(table, figure, key, style) if question.seat == AGENTS else antagonist_move(table, figure, key)
        )
        ideas = doors_first(table, figure, ideas)
    elif question.key == "shoot":
        ideas = attacks(table, table[question.figure], style)
    elif question.key == "loot":
        ideas = looting(table[question.figure])
    elif question.key == "camera":
        ideas = [Order("suggested")]
    return first_legal(question, ideas)
