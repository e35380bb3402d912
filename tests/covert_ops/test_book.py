"""The manual's own examples, and the basic roll."""

from fractions import Fraction

import pytest

from skirmish.systems.covert_ops.book import through
from tests.covert_ops.fights import MAVERICK, agent, d00, enemy, fight, needed

SAFE = {"id": "safe", "at": [3, 5], "points": 3}


def test_mavericks_dossier():
    game = fight(agent("mav", **MAVERICK, armor="bullet proof vest", bones=3), enemy()).play()
    wanted = {"academic": 55, "pilot": 66, "detective": 35, "scout": 35, "martial_arts": 33, "soldier": 36, "thief": 36}
    wanted |= {"leader": 0, "medic": 0, "technician": 0, "bp": 33, "init": 3, "mov": 10, "dr": 5}
    assert {name: game.facts[f"mav.{name}"] for name in wanted} == wanted
    assert (game.facts["bob.bp"], game.facts["bob.bones"]) == (10, 0)


@pytest.mark.parametrize(
    ("keys", "lost"),
    [
        ({"damage_bonus": 3}, 7),
        ({"heavier_caliber": True}, 6),
        ({"weapons": ["Glock 38"]}, 5),
        ({"weapons": ["Ruger SR22"]}, 1),
        ({"weapons": ["M1911"], "ammunition": "hollow point"}, 8),
    ],
)
def test_damage_codes_on_two_ones(keys, lost):
    assert fight(agent(**keys), enemy()).play("ann shoot bob", dice=[*d00(12), 1, 1]).bob.bp == 10 - lost


@pytest.mark.parametrize(("gun", "target", "rounds"), [("Glock 38", 55, 8), ("M1911", 65, 7), ("Walther PPK", 60, 10)])
def test_named_pistols(gun, target, rounds):
    game = fight(agent(weapons=[gun]), enemy()).play("ann shoot bob", dice=d00(90))
    assert (needed(game), game.facts["ann.rounds"]) == ([target], rounds - 1)


@pytest.mark.parametrize(
    ("ammunition", "bare", "vested"),
    [("Full Metal Jacket", 14, 9), ("Armor Piercing", 12, 12), ("Soft Point", 16, 4), ("Hollow Point", 17, 4),
     ("Glaser", 14, 8)],
)  # fmt: skip
def test_variant_ammunition_on_fourteen_damage(ammunition, bare, vested):
    assert (through(14, ammunition, 0), through(14, ammunition, 5)) == (bare, vested)


@pytest.mark.parametrize(("score", "passes"), [(60, 61), (0, 6), (120, 95)])
def test_the_basic_roll(score, passes):
    odds = fight(agent(score=score), enemy()).odds("ann shoot bob")
    assert odds["bob.bp"][10] == Fraction(100 - passes, 100)


def test_sixty_helped_by_forty_five_and_thirty_five_is_seventy():
    team = (agent(), agent("cy", (2, 4), score=45), agent("di", (2, 6), score=35))
    game = fight(*team, enemy(), terminals=[SAFE]).play("ann work safe; cy work safe; di work safe", "", dice=d00(70))
    assert (needed(game), game.facts["safe.points"]) == ([70], 1)


def test_a_three_point_safe_at_minus_twenty_needs_forty():
    table = fight(agent(), enemy(), terminals=[SAFE | {"modifier": -20}])
    game = table.play("ann work safe", *[""] * 5, dice=d00(41, 40, 41, 33, 12))
    assert needed(game) == [40] * 5
    assert [line for line in game.log if line.startswith("Safe:")] == [f"Safe: {n} of 3 points" for n in (0, 1, 0, 2)]
    assert game.facts["safe.used"]


def test_initiative_of_five_and_seven_then_eight_and_minor_npcs():
    game = fight(enemy(), agent("corbin", dex=65), agent("blackwater", (2, 7), dex=50)).play("", dice=[5, 7, 8])
    assert game.asked("turn") == ["blackwater", "corbin", "bob"]


def test_a_dodge_as_a_second_action_is_half_dex_less_twenty():
    game = fight(agent(score=70), enemy()).play("ann shoot bob; bob shoot ann; ann dodge", dice=d00(90, 10, 15))
    assert (needed(game), game.ann.bp) == ([70, 60, 15], 10)


def test_a_threat_at_gunpoint_and_then_two_shots():
    orders = "ann intimidate bob; ann shoot bob; ann shoot bob"
    game = fight(agent(), enemy()).play(orders, dice=d00(80, 20, 90, 90))
    assert needed(game) == [70, 60, 40, 20]
    assert "Bob is unmoved" in game.log


def test_strength_fifty_five_and_a_roll_of_thirty_six_in_the_right_hand():
    table = fight(agent(), enemy(str=55), rules={"hit_locations": True})
    facts = table.play("ann shoot bob", dice=[1, *d00(36), 4, 4]).facts
    assert (facts["bob.right_hand"], facts["bob.head"], facts["bob.left_leg"], facts["bob.bp"]) == (18, 28, 28, 28)


@pytest.mark.parametrize(
    ("area", "allowed"), [("abdomen", True), ("left hand", True), ("chest", False), ("right leg", False)]
)
def test_two_levels_bump_area_five_from_three_to_seven(area, allowed):
    table = fight(agent(levels={"martial arts": 2}), enemy(at=(3, 5), str=50), rules={"hit_locations": True})
    game = table.play(
        f"ann strike bob; ann bump {area}", dice=[9, 1, *d00(15), 9], refused=None if allowed else "that far"
    )
    assert game.facts[f"bob.{area.replace(' ', '_') if allowed else 'left_arm'}"] == 20


def test_ninety_nine_against_sixty_eight_is_a_critical_failure():
    game = fight(agent(score=68), enemy(), terminals=[SAFE]).play("ann work safe", "", "", dice=d00(10, 99))
    assert (game.facts["safe.points"], game.ann.botched) == (0, ("safe",))
