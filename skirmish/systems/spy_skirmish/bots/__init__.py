"""The bots. They may estimate in choosing, but every order is checked by the rules."""

from typing import Any

from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import Table
from skirmish.systems.spy_skirmish import fog
from skirmish.systems.spy_skirmish.bots.agents import agent_move
from skirmish.systems.spy_skirmish.bots.antagonists import antagonist_move
from skirmish.systems.spy_skirmish.bots.fighting import attacks, looting
from skirmish.systems.spy_skirmish.state import Setting, SpyWorld
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS


def careful(setting: Setting, view: SpyWorld, question: Choose[Any], key: int) -> Order:
    """Gives the best of its ideas that the rules accept."""
    if question.seat == ANTAGONISTS and not setting.rules.fog and question.key == "move":
        # Even with the whole table in view, defenders act only on what their figures have seen.
        view = fog.view(setting, view, ANTAGONISTS, fog=True)
    table = Table(setting, view)
    thinkers = {"move": agent_move if question.seat == AGENTS else antagonist_move, "shoot": attacks, "loot": looting}
    if question.key == "camera" and not question.refusal(Order("suggested")):
        return Order("suggested")
    if question.key not in thinkers:
        return Order(PASS)
    ideas = thinkers[question.key](table, table[question.figure], key)
    return next((order for order in ideas if not question.refusal(order)), Order(PASS))
