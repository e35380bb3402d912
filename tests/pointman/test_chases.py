"""Chases on the track of range bands."""

import pytest

from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import percent
from skirmish.files.errors import BadInput
from tests.pointman.missions import TORSO, Chase, agent, enemy, totals

FIRST = [6, 1]
LEVEL = [3, 3, *FIRST]
"""The pursuer's die and the quarry's, which leave the gap alone, and then initiative."""


def chase(ours="sedan", theirs="sedan", *riders, ann=None, car=None, **tail):
    """Both drivers have Pointman 3 and no Drive."""
    vehicles = [
        {"id": "car", "kind": ours, "driver": "ann", "passengers": [r["id"] for r in riders], **(car or {})},
        {"id": "tail", "kind": theirs, "driver": "bob", **tail},
    ]
    return Chase([agent(**ann or {}), enemy(pointman=3), *riders], vehicles)


def test_equal_unskilled_drivers_change_nothing_two_rounds_in_three():
    assert chase().odds("")["tail.gap"]["medium"] * 3 == pytest.approx(2)


@pytest.mark.parametrize(
    ("dice", "gap", "result"),
    [([1, 4, *FIRST], "long", "none"), ([6, 1], "melee", "opposition"), ([5, 2, *FIRST], "close", "none")],
)
def test_the_difference_moves_the_gap(dice, gap, result):
    game = chase().play("", dice=dice)
    assert (game.facts["tail.gap"], game.result) == (gap, result)


def test_seven_ends_it_at_once():
    assert chase(ann={"skills": ["drive"]}, start="close").play("", dice=[1, 6, 1]).result == "agents"


def test_a_chase_from_melee_is_not_over_before_the_roll():
    assert chase(start="melee").play("", dice=[1, 4, *FIRST]).facts["tail.gap"] == "close"


def test_a_car_is_four_faster_than_a_runner():
    game = chase("sedan", "on foot").play("", dice=[3, 1, *FIRST])
    assert game.facts["tail.gap"] == "long"


def test_each_pursuer_has_its_own_gap():
    vehicles = [{"id": name + "-car", "driver": name} for name in ("ann", "bob", "cy")]
    game = Chase([agent(), enemy(pointman=3), enemy("cy", pointman=3)], vehicles).play("", dice=[1, 6, 4, *FIRST])
    assert (game.facts["bob-car.gap"], game.facts["cy-car.gap"]) == ("long", "medium")


def test_the_group_a_gadget_and_fate_tip_the_roll():
    game = chase(ann={"fate": 1}).play(
        "ann borrow; ann reveal oil slick; ann boost", dice=[6, 1, *FIRST], refused="chance"
    )
    assert totals(game) == ["8 against 8"]
    assert chase(ann={"fate": 1}).play("ann boost", dice=[5, 1, *FIRST]).facts["tail.gap"] == "medium"


def test_armor_comes_off_and_half_body_costs_two_maneuver():
    table = chase("sedan", "sedan", agent("al"), start="close")
    game = table.play("al shoot tail", "al shoot tail", dice=[*LEVEL, 5, 5, 5, 3, 1, 1, 1, 2])
    assert (totals(game)[1], totals(game)[3]) == ("10 against 8", "6 against 6")
    assert game.facts["tail.body"] == 20 - 10 - 1


def test_a_pistol_does_not_reach_from_medium_but_a_mounted_one_does():
    chase("sedan", "sedan", agent("al")).play("al shoot tail", dice=LEVEL, refused="Long range")
    game = chase(car={"mounts": ["pistol"]}).play("ann shoot tail", dice=[*LEVEL, 1])
    assert totals(game)[-1] == "6 against 8"


def test_a_driver_shoots_at_minus_two_and_occupants_have_medium_cover():
    assert totals(chase(start="close").play("ann snipe tail", dice=[*LEVEL, 1]))[-1] == "4 against 11"


def test_a_passenger_takes_the_wheel_and_an_empty_car_is_out():
    vehicles = [{"id": "car", "driver": "ann"}, {"id": "tail", "driver": "bob", "passengers": ["cy"], "start": "close"}]
    table = Chase(
        [agent(pointman=9), enemy(pointman=9, hp=1, defense=1), enemy("cy", pointman=9, hp=1, defense=1)], vehicles
    )
    shot = [1, TORSO, 1, 1]
    assert "Cy takes the wheel" in table.play("ann snipe tail", dice=[*LEVEL, *shot]).log
    assert table.play(*["ann snipe tail"] * 2, dice=[*LEVEL, *shot, 3, 3, *shot]).result == "agents"


def test_the_preview_of_a_roll_gives_the_odds_of_play():
    table = chase(ann={"skills": ["drive"]})
    odds, shown = table.odds("")["tail.gap"], table.preview(Order(PASS), "drive")
    assert shown.headline == percent(odds["long"] + odds["far"] + odds["beyond far"])


@pytest.mark.parametrize(
    ("tail", "complaint"),
    [
        ({"mounts": ["rpg", "hmg"]}, "room for 2 guns, and 1 heavy"),
        ({"mounts": ["garrotte"]}, "only a gun"),
        ({"passengers": ["ann"]}, 'is in "car" already'),
        ({"start": "close", "apart": "far"}, "not both"),
        ({"kind": "sedna"}, 'Did you mean "sedan"'),
        ({"present": False}, "at least one to pursue"),
    ],
)
def test_a_bad_chase_is_refused(tail, complaint):
    with pytest.raises(BadInput, match=complaint):
        chase(**tail)
