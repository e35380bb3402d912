"""A card shows what has been spent, even part-way through a step."""

import pytest

from skirmish.engine.dice import ScriptedDice
from skirmish.engine.questions import Order
from skirmish.ui.routes import ToTable
from tests.chases.charts import FAIL, Chase
from tests.covert_ops.fights import agent, enemy, fight
from tests.games import people


@pytest.mark.parametrize(
    ("position", "order"),
    [(Chase(mav={"bones": 3}), Order("drive", ("d",))), (fight(agent(bones=3), enemy()), Order("shoot", ("bob",)))],
)
def test_the_prompt_and_the_card_count_the_same_bones(window, position, order):
    match = people(position.loaded, 0)
    match.dice = ScriptedDice(FAIL * 2)
    table = window(ToTable(match))
    for answer in (order, Order("reroll")):
        table.settle()
        table.screen.give(answer)
    table.settle()
    assert "1 of 2 bones" in match.waiting.prompt
    assert "2 bones" in table.screen.scene.sheets[0].traits
