"""Conditions, skills and checks, and what clothes, styles and perks do to them."""

import pytest

from skirmish.systems.heist.book import GARMENTS
from tests.heist.positions import FAIL, PASS, Position, checks, crook, idle, npc, percent, staff_only, weakling

GLOCK = {"weapons": ["Glock 17"]}


def derived(figure):
    state = figure.conditions
    return state.strength, state.speed, state.endurance, state.intelligence, state.reaction, state.perception


def test_h4_h5_an_average_character_follows_the_formulas():
    ada = Position(crook()).play().ada
    assert (*derived(ada), ada.health, ada.conditions.stress) == (40, 9.5, 15, 20, 15, 15, 17.5, 20)


def test_h4_a_civilian_is_as_printed():
    mark = Position(crook(), npc(9, role="civilian")).play().mark
    assert (*derived(mark), mark.health, mark.conditions.stress) == (40, 10, 10, 20, 10, 10, 10, 10)


def test_h38_an_employee_follows_the_formulas():
    mark = Position(crook(), npc(9, role="employee")).play().mark
    assert (*derived(mark), mark.health, mark.conditions.stress) == (48, 11, 19.5, 30, 21, 16, 22, 27)


@pytest.mark.parametrize(
    ("stats", "fact", "value"),
    [
        ({"body": 13}, "strength", 49),
        ({"body": 14}, "strength", 50),
        ({"body": 11}, "speed", 10.5),
        ({"body": 13}, "speed", 11.5),
        ({"mind": 11}, "health", 18),
        ({"body": 11}, "reaction", 15.5),
        ({"sense": 15}, "strength", 45),
        ({"body": 20, "perks": ["Big Guy", "Veteran"]}, "speed", 19),
    ],
)
def test_h3_h6_h7_conditions_round_to_halves_and_stop_at_50(stats, fact, value):
    assert Position(crook(**stats)).play().facts[f"ada.{fact}"] == value


@pytest.mark.parametrize(
    ("skill", "lower", "or_equal"),
    [(2, 0, 1), (3, 1, 3), (5, 6, 10), (8, 21, 28), (10, 36, 45), (11, 45, 55), (12, 55, 64), (13, 64, 72),
     (15, 79, 85), (18, 94, 97), (20, 99, 100), (21, 100, 100)],
)  # fmt: skip
def test_h9_the_chance_of_a_check(skill, lower, or_equal):
    ada = crook(mind=min(skill, 20), tools=["Weapon Accessories"] * (skill > 20), **GLOCK)
    for equal, chance in ((False, lower), (True, or_equal)):
        odds = Position(ada, npc(9), rules={"roll_equal_succeeds": equal}).odds("ada shoot mark")
        assert odds["mark.health"].get(17.5, 0) == percent(100 - chance)


@pytest.mark.parametrize(
    ("order", "check"),
    [
        ("sneak 5,6", ("Sneak", 11)),
        ("shoot mark", ("Handgun", 12)),
        ("strike mark", ("Melee", 12)),
        ("bluff mark", ("Speech", 13)),
        ("locate", ("Trap", 14)),
        ("distract mark", ("Distraction", 14)),
    ],
)
def test_h7_h8_a_skill_is_the_stat_of_its_group(order, check):
    position = Position(crook(body=11, mind=12, sense=13, con=14, **GLOCK), npc(6, mind=20))
    assert checks(position.play(f"ada {order}", dice=[FAIL])) == [check]


def test_h10_flat_bonuses_come_before_percentages_which_round_down():
    ada = crook(mind=13, perks=["Akimbo"], weapons=["Glock 17", "P220"])
    game = Position(ada, npc(9)).play("ada aim; ada shoot mark", dice=[FAIL])
    assert checks(game) == [("Handgun", 19)]


def test_h12_there_are_no_crits():
    position = Position(crook(**GLOCK), npc(9))
    assert {position.play("ada shoot mark", dice=[roll, 3]).mark.health for roll in (PASS, (4, 5))} == {14.5}


# Armor, Perception, Con, Endurance and Sneak.
WARDROBE = {
    "Hat/Cap": (0, 1, 0, 0, 0), "Baseball Helmet": (1, 0, 0, 0, 0), "Reading Glasses": (0, 0, 0, 0, 0),
    "Sunglasses": (0, 1, 1, 0, 0), "Tactical Helmet": (3, 0, 0, 1, -1), "Bulletproof Helmet": (3, 0, 0, 2, -1),
    "Scuba Cap": (0, 0, 0, 0, 0), "Blindfold": (0, -15, 0, 0, 0), "Thermal Goggles": (0, 0, 0, 0, 0),
    "Night Vision Goggles": (0, 0, 0, 0, 0), "T-Shirt": (0, 0, 0, 0, 0), "Dress Shirt": (0, 1, 0, 0, 0),
    "Dress Jacket": (1, 2, 1, 0, 0), "Leather Jacket": (1, 0, 1, 0, 0), "Bulletproof Vest": (5, 0, 0, 2, -2),
    "Ballistics Jacket": (10, 0, 0, 5, -3), "Trench Coat": (0, 0, 0, 0, 0), "Tactical Vest": (0, 0, 0, 0, 0),
    "Scuba Wear": (0, 0, 0, 0, 0), "Jeans": (0, 0, 0, 0, 0), "Work Pants": (0, 0, 0, 0, 1),
    "Professional Pants": (1, 2, 0, 0, 0), "Armored Pants": (5, 0, 0, 1, -1), "Skirt": (0, 0, 0, 0, 0),
    "Sneakers": (0, 0, 0, 0, 0), "Dress Shoes": (0, 1, 0, 0, 0), "Hard Slippers": (0, 0, 0, 0, 2),
    "Combat Boots": (2, 0, 0, 1, 0),
}  # fmt: skip


def test_the_wardrobe_is_the_books():
    assert len(GARMENTS) == len(WARDROBE)


@pytest.mark.parametrize("garment", WARDROBE)
def test_h5_h37_each_garment_in_play(garment):
    armor, perception, con, endurance, sneak = WARDROBE[garment]
    position = Position(crook(wears=[garment]), npc(7, **GLOCK), **staff_only(garment))
    game = position.play("ada sneak 5,6; ada locate", "ada move 8,6; mark shoot ada", dice=[*[PASS] * 4, 6])
    assert checks(game)[:3] == [("Sneak", 10 + sneak), ("Trap", 10 + con), ("Clothing", 12)]
    assert game.ada.conditions.perception == 15 + perception + con
    assert (game.ada.armor, game.ada.health) == (max(0, armor - 3), 17.5 + endurance / 2 - max(0, 6 - 2 * armor))


@pytest.mark.parametrize(
    ("wears", "armor"),
    [
        (["Hardened Bulletproof Vest"], 7),
        (["Hardened Ballistics Jacket"], 13),
        (["Hardened Ballistics Jacket", "Hardened Jeans"], 16),
        (["Ballistics Jacket", "Tactical Helmet", "Armored Pants", "Combat Boots"], 20),
    ],
)
def test_h26_hardened_adds_armour_that_still_wears_away(wears, armor):
    game = Position(crook(**GLOCK), npc(9, wears=wears)).play("ada shoot mark", dice=[PASS, 4])
    assert game.mark.armor == armor - 2


@pytest.mark.parametrize(("wears", "far"), [(["Well-Worn Jeans"], 13), (["well worn jeans", "Well_Worn Cap"], 15)])
def test_well_worn_stacks_speed(wears, far):
    position = Position(crook(wears=wears))
    assert position.play(f"ada move {5 + far},5").ada.at[0] == 5.5 + far
    position.play(f"ada move {6 + far},5", refused=f"can move {far}")


@pytest.mark.parametrize(
    ("face", "lucky", "bloody", "romantic"), [(3, 0, 0, 0), (4, 1, 5, 2), (5, 2, 5, 4), (6, 3, 5, 6)]
)
def test_styles_that_are_activated(face, lucky, bloody, romantic):
    def threat(style, words="", **mark):
        position = Position(crook(wears=[f"{style} Jeans"]), npc(8, **mark))
        return checks(position.play(f"ada activate {words}; ada intimidate mark", dice=[face, FAIL]))[0][1] - 10

    assert (threat("Lucky", "stat=sense"), threat("Bloody")) == (lucky, bloody)
    assert (threat("Romantic", female=True), threat("Romantic")) == (romantic, 0)


def test_h37_a_style_is_activated_once_a_job_however_many_are_worn():
    position = Position(crook(wears=["Lucky Jeans", "Lucky Cap"]))
    game = position.play("ada activate stat=body", "ada activate", dice=[6], refused="no style")
    assert (game.ada.health, game.facts["ada.strength"]) == (22, 49)


def test_iconic_stuns_whoever_grows_suspicious():
    for wears, asked in ((["Iconic Cap"], []), ([], ["mark"])):
        game = Position(crook(wears=wears), npc(6)).play("ada sneak 1,5", dice=[FAIL])
        assert (game.mark.suspicion, game.asked("turn")) == (1, ["ada", "ada", *asked, "spare"])


def test_timeless_stuns_the_first_time_only():
    position = Position(crook(wears=["Timeless Cap"], **GLOCK), npc(9))
    game = position.play("ada shoot mark", "ada shoot mark", dice=[PASS, 1, PASS, 1])
    assert game.asked("turn").count("mark") == 1
    assert not position.play("ada shoot mark", dice=[PASS, 1]).alarm


@pytest.mark.parametrize(("wears", "left"), [([], 0.5), (["Scrappy Cap"], 0.25), (["Scrappy Cap", "Scrappy Jeans"], 0)])
def test_scrappy_sheds_suspicion_faster_at_rest(wears, left):
    position = Position(crook(wears=wears), npc(6), rules={"sight": 3})
    assert position.play("ada sneak 0,5", "ada rest", dice=[FAIL]).mark.suspicion == left


@pytest.mark.parametrize(
    ("perks", "order", "check"),
    [
        (["Big Guy"], "intimidate mark", ("Intimidation", 15)),
        (["Big Guy"], "sneak 5,6", ("Sneak", 12)),
        (["Wallflower"], "sneak 5,6", ("Sneak", 15)),
        (["Wallflower"], "move 8,8", ("Clothing", 15)),
        (["Sharp Dresser", "Wallflower"], "move 8,8", ("Clothing", 20)),
        (["Smooth Voice"], "bluff mark", ("Speech", 13)),
        (["Veteran"], "sneak 5,6", ("Sneak", 12)),
        (["Veteran"], "bluff mark", ("Speech", 10)),
    ],
)
def test_perks_that_raise_a_check(perks, order, check):
    game = Position(crook(perks=perks), npc(6), **staff_only()).play(f"ada {order}", dice=[PASS])
    assert checks(game) == [check]


def test_a_veteran_chooses_his_stats():
    ada = Position(crook(perks=["Veteran"], veteran=["sense", "con"])).play().ada
    assert list(ada.conditions.stats.values()) == [10, 10, 12, 12]


def test_bullet_sponge_raises_endurance_and_so_health():
    game = Position(crook(perks=["Bullet Sponge"])).play()
    assert (game.ada.conditions.endurance, game.ada.health) == (18, 19)


def test_h12_small_fry_acts_earlier():
    game = Position(crook(perks=["Small Fry"]), npc(9, mind=14)).play("")
    assert (game.facts["ada.reaction"], game.asked("turn")[:2]) == (20, ["ada", "mark"])


def test_h15_the_highest_reaction_goes_first_then_the_crew_then_the_order_of_the_file():
    figures = (
        npc(9, name="b"),
        npc(10, name="a"),
        crook(),
        crook(4, name="slow", mind=9),
        npc(11, name="quick", mind=11),
    )
    assert Position(*figures, spare=False).play("").asked("turn") == ["quick", "ada", "b", "a", "slow"]


@pytest.mark.parametrize(
    ("perk", "order", "second"), [("Aderanaline", "shoot mark", [1]), ("Saving Grace", "bluff mark", [])]
)
def test_a_reroll_comes_once_a_job(perk, order, second):
    position = Position(crook(perks=[perk], **GLOCK), npc(7, mind=20))
    turn = f"ada {order}; ada reroll"
    game = position.play(turn, turn, dice=[FAIL, PASS, *second, FAIL], refused="without a chance")
    assert (game.ada.stress, game.asked("reroll")) == (1, ["ada"])


def test_a_reroll_is_only_for_its_own_kind_of_check():
    position = Position(crook(perks=["Saving Grace"], **GLOCK), npc(9))
    assert position.play("ada shoot mark", dice=[FAIL]).asked("reroll") == []


def test_h33_at_full_stress_a_turn_is_lost_and_stress_halves():
    position = Position(crook(mind=2, sense=1))
    game = position.play(*["ada locate"] * 4, dice=[FAIL] * 3, refused="without a chance")
    assert (game.ada.stress, game.ada.fatigue) == (1, 0)


def test_h33_seeing_an_ally_fall_is_two_stress():
    position = Position(crook(**GLOCK), weakling(9), npc(12, name="pal"))
    game = position.play("ada shoot mark", dice=[PASS, 5, 1])
    assert (game.pal.stress, game.spare.stress, game.ada.stress) == (2, 0, 0)


def test_cool_head_holds_in_combat_and_not_while_the_police_are_still_away():
    position = Position(crook(perks=["Cool Head"], **GLOCK), npc(9), npc(20, name="cop", role="police"))
    assert position.play("ada locate", dice=[FAIL]).ada.stress == 1
    assert position.play("ada shoot mark", "ada locate", dice=[FAIL, FAIL]).ada.stress == 0


@pytest.mark.parametrize(("night", "stress"), [(True, 0), (False, 1)])
def test_night_owl(night, stress):
    assert Position(crook(perks=["Night Owl"]), night=night).play("ada locate", dice=[FAIL]).ada.stress == stress


@pytest.mark.parametrize(("perks", "stress"), [([], 5), (["Meditation"], 3)])
def test_rest_lowers_stress_and_meditation_halves_it(perks, stress):
    game = Position(crook(perks=perks)).play(*["ada locate"] * 6, "ada rest", *idle(1), dice=[FAIL] * 6)
    assert game.ada.stress == stress
