"""H34: what NPCs notice, what they do about it, and talking to them."""

from fractions import Fraction

import pytest

from tests.heist.positions import (
    FAIL,
    PASS,
    Position,
    checks,
    crook,
    idle,
    npc,
    partition,
    percent,
    robbery,
    staff_only,
    unlit,
    weakling,
)
from tests.heist.test_attacks import GUNS
from tests.positions import wall

GLOCK = {"weapons": ["Glock 17"]}
EVERYTHING = {"restricted": ["pistol", "revolver", "smg", "rifle", "shotgun", "sniper", "lmg", "heavy"]}
FRETS = 2
"""The d6 on which a concerned NPC does not call."""


def test_walking_openly_on_public_ground_raises_nothing():
    assert Position(crook(**GLOCK), npc(8, 6)).odds("ada move 12,5")["mark.suspicion"] == {0: 1}


@pytest.mark.parametrize(("y", "chance"), [(7, 64), (8, 0)])
def test_a_sneak_takes_one_check_for_each_npc_passed_within_two_squares(y, chance):
    odds = Position(crook(), npc(8, y), npc(7, 4, name="other")).odds("ada sneak 11,5")
    assert (odds["mark.suspicion"].get(1, 0), odds["other.suspicion"][1]) == (percent(chance), percent(64))


def test_a_sneak_is_heard_through_a_wall_but_nobody_is_questioned_through_one():
    game = Position(crook(), npc(10), **partition()).play("ada sneak 9,5", "", dice=[FAIL])
    assert game.mark.suspicion == 1


def test_a_patrol_that_comes_upon_a_sneak_may_notice_him():
    position = Position(crook(), npc(14, patrol=[[14, 5], [6, 5]]))
    assert position.play("ada sneak 5,6", "", dice=[FAIL]).mark.suspicion == 1


@pytest.mark.parametrize(
    ("ada", "keys", "order", "skill"),
    [
        ({}, {}, "crouch", 11),
        ({}, {}, "prone", 12),
        ({}, unlit(), "stand", 12),
        ({"tools": ["Flashlight"]}, unlit(), "stand", 10),
    ],
)
def test_stance_and_darkness_help_a_sneak(ada, keys, order, skill):
    game = Position(crook(**ada), npc(6), **keys).play(f"ada {order}; ada sneak 5,6", dice=[PASS])
    assert checks(game) == [("Sneak", skill)]


def test_being_seen_on_restricted_ground_takes_a_clothing_check_each_round():
    position = Position(crook(), npc(15), **staff_only())
    assert position.odds("ada move 9,5")["mark.suspicion"] == {0: percent(36), 1: percent(64)}
    game = position.play("ada move 9,5", "", dice=[PASS, FAIL])
    assert (checks(game), game.mark.suspicion) == ([("Clothing", 10)] * 2, 1)
    assert position.odds("ada sneak 9,5")["mark.suspicion"] == {0: 1}


@pytest.mark.parametrize(
    ("rules", "facing", "seen"),
    [({"sight": 4}, 0, 0), ({"sight": 6}, 0, 1), ({"arc": 90}, 90, 0), ({"arc": 90}, 270, 1)],
)
def test_house_rules_limit_what_an_npc_sees(rules, facing, seen):
    position = Position(crook(), npc(15, facing=facing), rules=rules, **staff_only())
    assert position.play("ada move 9,5", dice=[FAIL] * seen).mark.suspicion == seen


def test_a_disguise_is_helped_by_the_right_clothes_and_spoilt_by_armour():
    ada = crook(wears=["Dress Shirt", "Dress Shoes", "Armored Pants"])
    game = Position(ada, npc(15), **staff_only("dress shirt", "dress shoes")).play("ada move 9,5", dice=[PASS])
    assert checks(game) == [("Clothing", 12)]


def test_crouching_looks_odd_even_in_public():
    assert Position(crook(), npc(15)).play("ada crouch", dice=[FAIL]).mark.suspicion == 1


def test_at_1_he_asks_a_question_and_suspicion_rises_once_a_round():
    position = Position(crook(), npc(8))
    assert position.odds("ada sneak 7,5")["mark.suspicion"] == {1: percent(64) ** 2, 0: 1 - percent(64) ** 2}
    game = position.play("ada sneak 7,5", "", dice=[FAIL, FAIL, FAIL])
    assert ([skill for skill, _ in checks(game)], game.mark.suspicion) == (["Sneak", "Speech", "Speech"], 2)


def test_at_2_he_calls_on_a_1_each_round():
    assert Position(crook(), npc(15, suspicion=2)).odds("", "")["alarm"][True] == Fraction(11, 36)


@pytest.mark.parametrize("order", ["sneak 5,6", "intimidate mark", "distract mark"])
def test_at_3_he_calls_at_any_failure(order):
    position = Position(crook(), npc(6, suspicion=3))
    assert position.odds(f"ada {order}")["alarm"][True] == percent(64)
    assert position.odds("")["alarm"] == {False: 1}


def test_at_4_he_calls_at_once_and_every_guard_turns_hostile():
    figures = crook(**GLOCK), npc(7), npc(12, name="guard", role="guard"), npc(13, name="clerk", role="employee")
    game = Position(*figures, rules={"earshot": 0}, **partition()).play("ada shoot mark", dice=[FAIL])
    assert (game.alarm, game.mark.suspicion, game.guard.suspicion, game.clerk.suspicion) == ("Violence seen", 4, 4, 0)


def test_a_body_found_sets_4():
    figures = crook(**GLOCK), weakling(8), npc(15, name="walker", patrol=[[15, 5], [9, 6]])
    position = Position(*figures, rules={"earshot": 0}, **partition("closed"))
    assert not position.play("ada shoot mark", dice=[PASS, 5, 6]).alarm
    game = position.play("ada shoot mark", "", dice=[PASS, 5, 6])
    assert (game.walker.suspicion, game.alarm) == (4, "A body found")


@pytest.mark.parametrize(("earshot", "suspicion"), [(0, 0), (6, 0), (7, 4)])
def test_gunfire_carries_through_walls_by_a_house_rule(earshot, suspicion):
    position = Position(crook(**GLOCK), npc(7), npc(12, name="far"), rules={"earshot": earshot}, **partition())
    assert position.play("ada shoot mark", dice=[FAIL]).far.suspicion == suspicion


@pytest.mark.parametrize("gun", GUNS)
def test_a_restricted_gun_sets_3_unless_it_can_be_hidden(gun):
    figures = (
        crook(weapons=[gun]),
        npc(8),
        crook(12, name="bo", weapons=[gun], wears=["Trench Coat"]),
        npc(15, name="pal"),
    )
    game = Position(*figures, city=EVERYTHING, **partition()).play("")
    assert (game.mark.suspicion, game.pal.suspicion) == {"small": (0, 0), "huge": (3, 3)}.get(GUNS[gun][0], (3, 0))


@pytest.mark.parametrize(("gun", "suspicion"), [("AK-47", 3), ("FN F90", 3), ("Mossberg 500", 0)])
def test_a_city_may_restrict_a_fire_rate(gun, suspicion):
    assert Position(crook(weapons=[gun]), npc(8), city={"restricted": ["auto"]}).play("").mark.suspicion == suspicion


def test_plastic_surgery_halves_gains():
    position = Position(crook(perks=["Plastic Surgery"]), npc(15), **staff_only())
    assert [position.play("ada move 9,5", *idle(n), dice=[FAIL] * (n + 1)).mark.suspicion for n in (0, 1)] == [0.5, 1]


@pytest.mark.parametrize(("x", "alarm"), [(11, None), (12, "Cover blown")])
def test_a_cell_jammer_stops_calls_within_six_squares(x, alarm):
    assert Position(crook(tools=["Cell Jammer"]), npc(x, suspicion=4)).play("").alarm == alarm


def test_a_bluff_lowers_suspicion_and_passes_him_off_as_staff_for_five_rounds():
    position = Position(crook(7), npc(9, suspicion=1), **staff_only())
    game = position.play("ada bluff mark", "ada move 8,5", *idle(5), dice=[PASS, PASS])
    assert (checks(game), game.mark.suspicion) == ([("Speech", 10), ("Clothing", 10)], 0)
    Position(crook(), npc(8)).play("ada bluff mark", refused="within 2 squares")
    Position(crook(), npc(7, suspicion=4)).play("ada bluff mark", refused="past listening")


def test_a_con_borrows_keys_from_someone_who_suspects_nothing():
    position = Position(crook(), npc(7, keys=["vault"]), **partition("locked"))
    game = position.play("ada con mark", "ada move 12,5", dice=[PASS])
    assert (checks(game), game.facts["vault.state"]) == ([("Speech", 6)], "open")
    Position(crook(), npc(7, keys=["vault"], suspicion=1), **partition("locked")).play(
        "ada con mark", refused="too susp"
    )


def test_the_distracted_see_and_hear_no_work_for_two_rounds():
    figures = crook(), crook(9, name="bo", tools=["Crowbar"]), npc(8)
    position = Position(*figures, rules={"earshot": 12}, **partition("locked"))
    assert position.play("ada distract mark", "", "bo pry vault", dice=[PASS, PASS]).mark.suspicion == 0
    assert position.play("ada distract mark", "", "", "bo pry vault", dice=[PASS] * 2 + [FAIL]).mark.suspicion == 1


def test_a_threat_cows_him_takes_his_keys_and_worries_onlookers():
    figures = crook(**GLOCK), npc(8, keys=["vault"]), npc(2, name="pal")
    game = Position(*figures, **partition("locked")).play("ada intimidate mark", dice=[PASS, FRETS])
    assert checks(game) == [("Intimidation", 12)]
    assert (game.ada.keys, game.mark.suspicion, game.pal.suspicion, game.alarm) == (("vault",), 3, 2, None)
    assert "mark" not in game.asked("turn")


def test_no_keys_pass_through_a_window():
    screen = {"windows": [wall((7, 0), (7, 16))], **partition("locked")}
    position = Position(crook(), npc(7, keys=["vault"]), **screen)
    position.play("ada con mark", refused="through a window")
    game = position.play("ada intimidate mark", dice=[PASS])
    assert (game.mark.suspicion, game.ada.keys) == (3, ())


def test_a_threat_shows_a_restricted_pistol():
    game = Position(crook(**GLOCK), npc(8), npc(2, name="pal"), city=EVERYTHING).play(
        "ada intimidate mark", dice=[PASS]
    )
    assert game.pal.suspicion == 3


def test_rope_keeps_the_cowed_or_unconscious_quiet_for_good():
    position = Position(crook(tools=["Rope"], **GLOCK), weakling(6))
    position.play("ada tie mark", refused="cowed or unconscious")
    for first, dice in (("intimidate", [PASS]), ("shoot", [PASS, 5, 1])):
        game = position.play(f"ada {first} mark", "ada tie mark", *idle(8), dice=[*dice, PASS])
        assert (game.mark.status, game.alarm, game.ada.has("Rope")) == ("active", None, 0)
        assert "mark" not in game.asked("turn")


def test_taking_loot_in_sight_is_a_slip_with_no_check():
    assert Position(crook(), npc(15), **robbery()).odds("ada take gem")["mark.suspicion"] == {1: 1}


@pytest.mark.parametrize(("mind", "under"), [(10, 6), (11, 8)])
def test_the_higher_intelligence_helps_a_con(mind, under):
    position = Position(crook(mind=mind), npc(6, keys=["vault"]), **partition("locked"))
    assert checks(position.play("ada con mark", dice=[PASS])) == [("Speech", under)]


@pytest.mark.parametrize(("suspicion", "stress"), [(0, 1), (1, 2)])
def test_a_slip_that_leaves_an_npc_concerned_adds_stress(suspicion, stress):
    position = Position(crook(), npc(10, suspicion=suspicion, mind=20))
    assert position.play("ada distract mark", dice=[FAIL]).ada.stress == stress
