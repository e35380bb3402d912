"""Whatever the builder sells has a use in a shipped firefight. `test_fighting.py` holds what each thing does."""

from skirmish.systems.covert_ops import book
from skirmish.systems.covert_ops.operatives import PRICES
from tests.games import scenarios_of, shipped

FIREFIGHTS = [shipped(name).scenario for name in scenarios_of("covert-ops")]
WARES = [scenario.setting.recruiting.wares for scenario in FIREFIGHTS]


def test_each_skill_that_no_rule_rolls_is_wanted_for_a_task():
    rolled = {"soldier", "martial arts", "medic", "thief", "pilot"}
    wanted = {task.skill for scenario in FIREFIGHTS for task in scenario.setting.tasks.values() if task.points}
    if any(entry.knows for scenario in FIREFIGHTS for entry in scenario.file.figures):
        wanted.add("detective")
    assert rolled | wanted == set(book.SKILLS)


def test_what_is_sold_only_where_it_has_a_use_is_sold_somewhere():
    assert {name for wares in WARES for name in wares.maneuvers} == set(book.MANEUVERS)
    assert any(wares.silencer for wares in WARES) and any(wares.lifestyle for wares in WARES)


def test_the_dearest_thing_can_be_afforded():
    assert max(price.points for price in PRICES.values()) <= max(each.file.build.allowance for each in FIREFIGHTS)


def test_each_kind_of_ammunition_changes_the_damage_to_somebody():
    worn = {p.dr for scenario in FIREFIGHTS for p in scenario.start.pieces.values() if p.side == "opposition"}
    for kind in set(book.AMMUNITION) - {book.FULL_METAL, book.TRACER}:
        assert any(book.through(12, kind, dr) != book.through(12, book.FULL_METAL, dr) for dr in worn), kind
