"""The book's own examples, and the tables of its dice."""

from fractions import Fraction

import pytest

from skirmish.engine.rolls import Roll
from skirmish.engine.world import Table
from skirmish.systems.psirarchy.book import DISTANCE, MIND_SCAN, PRECOGNITION, PSYCHIC_STRENGTH, TIME
from skirmish.systems.psirarchy.powers import cost_of
from skirmish.systems.psirarchy.stress import chance_to_burn
from tests.psirarchy.positions import EMPTY, FULL, agent, operation, watcher


def table_with(rules=None, **keys):
    scenario = operation(agent(**keys), watcher(), rules=rules or {}).scenario
    table = Table(scenario.setting, scenario.start)
    return table, table["ana"]


def totals(dice):
    roll = Roll(key="", figure="", prompt="", dice=(6,) * dice, summed=True, read=lambda total, _: total, tell=str)
    return {total: Fraction(ways, 6**dice) for total, (_, ways) in roll.outcomes().items()}


def mean(chances):
    return sum(value * chance for value, chance in chances.items())


@pytest.mark.parametrize(("dice", "least", "most", "average"), [(4, 4, 24, 14), (6, 6, 36, 21)])
def test_pools_of_plain_dice(dice, least, most, average):
    """The book gives 30 as the most of six."""
    assert (min(totals(dice)), max(totals(dice)), mean(totals(dice))) == (least, most, average)


def test_a_second_plain_die_doubles_the_pool_and_only_a_third_adds_the_book_s_half():
    assert [mean(totals(n + 1)) / mean(totals(n)) for n in (1, 2)] == [2, Fraction(3, 2)]


def test_one_plain_die_buys_up_to_two_hits_at_three_points():
    assert {total // 3 for total in totals(1)} == {0, 1, 2}


def test_the_starting_pool():
    points = operation(agent(), watcher()).odds()["ana.points"]
    assert [points[n] * 81 for n in range(9)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]
    assert mean(points) == 4


def test_reading_a_mind_for_one_to_five_points():
    table, ana = table_with()
    reach = {cost_of(table, ana, MIND_SCAN, (steps, 0)): label for steps, label in enumerate(DISTANCE.labels)}
    assert reach == {1: "10 cm", 2: "1 m", 3: "10 m", 4: "100 m", 5: "1 km"}


def test_lifting_100_grams_for_100_seconds_is_three_points():
    table = operation(agent(), watcher(), props=[{"id": "cup", "at": [16, 10], "grams": 100}])
    assert table.play("ana psi psychic-strength cup time=100", dice=FULL).ana.points == 8 - 3


@pytest.mark.parametrize(("pk", "cost"), [(1, 0), (0, 1), (-1, 2)])
def test_a_power_at_its_base(pk, cost):
    assert cost_of(*table_with(pk=pk), PSYCHIC_STRENGTH, (0, 0, 0)) == cost


@pytest.mark.parametrize(("esp", "points", "seconds"), [(0, 0, 10), (1, 0, 100), (1, 1, 1000)])
def test_how_far_the_talent_of_precognition_sees(esp, points, seconds):
    table, ana = table_with(esp=esp, talents=["precognition"])
    assert max(TIME.amount(n) for n in range(5) if cost_of(table, ana, PRECOGNITION, (n,)) <= points) == seconds


def test_a_push_of_0_0_1_2_is_three_points_and_two_stress():
    game = operation(agent(), watcher()).play("ana psi mind-scan mark push=4", dice=(*EMPTY, 0, 0, 1, 2))
    assert ("Ana uses Mind Scan" in game.log, game.ana.points, game.ana.stress) == (True, 0, 2)


@pytest.mark.parametrize(
    ("level", "chances"), [(5, [0, 0.4, 1.8, 8.8, 21.3, 59.6, 84.8]), (6, [0, 0, 0.1, 2, 7.7, 38.2, 70.3])]
)
def test_the_chance_of_burning_out_in_one_push(level, chances):
    table, ana = table_with({"burnout_at": level})
    assert [round(100 * float(chance_to_burn(table, ana, n)), 1) for n in (4, 5, 6, 8, 10, 15, 20)] == chances
