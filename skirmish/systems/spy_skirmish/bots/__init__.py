"""The bots. They may estimate in choosing, but every order is checked by the rules.

Their budget is in work: a fixed number of searches of the lattice, and then a few ideas tried in turn.
"""

from collections.abc import Iterable
from typing import Any

from skirmish.ai.jams import doors_first
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import Table
from skirmish.systems.spy_skirmish.bots.agents import agent_move
from skirmish.systems.spy_skirmish.bots.antagonists import antagonist_move
from skirmish.systems.spy_skirmish.bots.fighting import attacks, looting
from skirmish.systems.spy_skirmish.bots.styles import CAREFUL, Style
from skirmish.systems.spy_skirmish.state import Setting, SpyWorld
from skirmish.systems.spy_skirmish.tables import AGENTS


def scripted(setting: Setting, view: SpyWorld, question: Choose[Any], key: int, style: Style = CAREFUL) -> Order:
    """Gives the best of its ideas that the rules accept."""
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
    return next((order for order in ideas if not question.refusal(order)), Order(PASS))
