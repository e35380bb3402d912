"""Guns, rounds, blows and explosives."""

from fractions import Fraction

import pytest

from skirmish.engine.world import Table
from skirmish.systems.heist.combat import load
from tests.heist.positions import FAIL, PASS, Position, checks, crook, dice_of, npc, partition, robbery, unlit
from tests.positions import cover, wall

GLOCK = {"weapons": ["Glock 17"]}
TOUGH = {"body": 20, "mind": 0}
"""Health 30."""
SCREEN = {"windows": [wall((10, 0), (10, 16), material="bulletproof glass")]}

# Dice, what is added, and ounces.
ROUNDS = {
    "9mm": ((6,), 0, 3), ".38": ((6,), 3, 3), ".357": ((6,), 4, 3), ".45 ACP": ((6,), 5, 3), "5.56": ((10,), 0, 5),
    "7.62": ((10,), 2, 7), "20 ga.": ((6, 6), 0, 8), "12 ga.": ((6, 6), 3, 10), ".70 mm": ((10, 10), 3, 12),
    ".308": ((10,), 2, 7), ".50 BMG": ((10, 10), 0, 10), "propelled grenade": ((10,) * 4, 0, 24),
}  # fmt: skip
# Size, pounds, skill, range, rounds held, calibres, whether it fires bursts, and dollars.
GUNS = {
    "Glock 17": ("small", 4, "Handgun", 10, 13, ["9mm"], False, 350),
    "P220": ("small", 4, "Handgun", 10, 15, ["9mm", ".38"], False, 450),
    "Beretta 92": ("small", 5, "Handgun", 10, 18, ["9mm"], False, 600),
    "Colt SAA": ("small", 4, "Handgun", 10, 6, [".308", ".357"], False, 400),
    "S&W  Model 29": ("small", 6, "Handgun", 10, 6, [".357", ".45 ACP"], False, 650),
    "Skorpion": ("small", 6, "SMG", 20, 15, ["9mm", ".38"], True, 600),
    "UMP 45": ("medium", 7, "SMG", 20, 30, [".45 ACP"], True, 1000),
    "FN F90": ("medium", 8, "Rifle", None, 20, ["5.56"], True, 1800),
    "Mossberg 500": ("large", 6, "Rifle", 10, 5, ["20 ga.", "12 ga."], False, 750),
    "SPAS-12": ("medium", 6, "Rifle", 10, 12, ["20 ga."], False, 1500),
    "AA-12": ("large", 8, "Rifle", 10, 24, ["20 ga."], True, 3500),
    "AR-15": ("large", 8, "Rifle", None, 28, [".308", "7.62", ".45 ACP"], True, 1500),
    "AK-47": ("large", 7, "Rifle", None, 32, ["7.62"], True, 1800),
    "VSS Vintorez": ("large", 8, "Rifle", None, 15, ["7.62"], True, 4000),
    "Marrett M82": ("huge", 10, "Rifle", None, 8, [".50 BMG"], False, 5500),
    "Stoner 63": ("large", 12, "Heavy Weapons", None, 150, ["7.62"], True, 2500),
    "RPD": ("huge", 13, "Heavy Weapons", None, 125, ["5.56"], True, 3000),
    "M1918 BAR": ("huge", 10, "Heavy Weapons", None, 100, ["5.56"], True, 2000),
    "Anti-Tank Rifle": ("huge", 15, "Heavy Weapons", None, 1, [".70 mm"], False, 10000),
    "Panzerfaust": ("huge", 20, "Heavy Weapons", None, 1, ["propelled grenade"], False, 10000),
}
AUTO_ONLY = ("Skorpion", "AA-12", "M1918 BAR")


@pytest.mark.parametrize("gun", GUNS)
def test_h17_h18_h19_h32_each_gun_in_play(gun):
    _, pounds, skill, reach, holds, calibres, bursts, _ = GUNS[gun]
    far = reach or 30
    position = Position(crook(weapons=[gun]), npc(5 + far), npc(6 + far, name="beyond"))
    shots, under = (3, 8) if gun in AUTO_ONLY else (1, 10)
    game = position.play("ada shoot mark", dice=[FAIL] * shots)
    assert (checks(game), game.ada.guns[0][1], game.mark.health) == ([(skill, under)] * shots, holds - shots, 17.5)
    carried = load(Table(position.scenario.setting, game.world), game.ada)
    assert carried == pounds + (holds - shots) * ROUNDS[calibres[0]][2] / 16
    position.play("ada shoot beyond", dice=[] if reach else [FAIL] * shots, refused=reach and "out of range")
    game = position.play("ada shoot mark burst", dice=[FAIL] * 3 * bursts, refused=not bursts and "only single shots")
    assert checks(game) == [(skill, 8)] * 3 * bursts


@pytest.mark.parametrize(("gun", "calibre"), [(gun, calibre) for gun, row in GUNS.items() for calibre in row[5]])
def test_h20_h23_h24_each_round_from_each_gun(gun, calibre):
    dice, plus, ounces = ROUNDS[calibre]
    misses = [FAIL, FAIL] if gun in AUTO_ONLY else []
    position = Position(crook(weapons=[gun], ammo={calibre: 17 + len(misses)}), npc(12, **TOUGH))
    game = position.play(f"ada shoot mark {calibre}", dice=[PASS, (2,) * len(dice), *misses])
    assert (dice_of(game)[1], game.mark.health) == (dice, 30 - 2 * len(dice) - plus)
    assert load(Table(position.scenario.setting, game.world), game.ada) == GUNS[gun][1] + ounces


def test_an_order_uses_the_first_gun_that_reaches_unless_it_names_another():
    position = Position(crook(weapons=["Glock 17", "AK-47"]), npc(9), npc(25, name="far"))
    for order, skill in (("mark", "Handgun"), ("far", "Rifle"), ("mark ak 47", "Rifle")):
        assert checks(position.play(f"ada shoot {order}", dice=[FAIL])) == [(skill, 10)]


def test_h17_sight_cover_and_aim():
    ada = crook(**GLOCK)
    Position(ada, npc(12), **partition()).play("ada shoot mark", refused="out of sight")
    for kind in ("hard", "soft"):
        covered = Position(ada, npc(12), cover=[cover(kind, 11, 3, 1, 5)])
        assert checks(covered.play("ada shoot mark", dice=[FAIL])) == [("Handgun", 8)]
    position = Position(ada, npc(12))
    assert checks(position.play("ada aim; ada shoot mark", "ada shoot mark", dice=[FAIL] * 2)) == [
        ("Handgun", 12),
        ("Handgun", 10),
    ]
    position.play("ada move 6,5; ada aim", refused="has moved")


@pytest.mark.parametrize(("stance", "skill"), [("crouch", 9), ("prone", 8)])
def test_a_low_stance_is_harder_to_shoot(stance, skill):
    game = Position(crook(**GLOCK), npc(9)).play(f"mark {stance}", "ada shoot mark", dice=[FAIL])
    assert checks(game) == [("Handgun", skill)]


def test_h18_a_burst_is_three_separate_attacks():
    odds = Position(crook(weapons=["Skorpion"]), npc(9, **TOUGH)).odds("ada shoot mark burst")
    assert odds["mark.health"][30] == Fraction(79, 100) ** 3


def test_h18_a_burst_stops_with_the_rounds():
    game = Position(crook(weapons=["Skorpion"], ammo={"9mm": 2}), npc(9)).play("ada shoot mark auto", dice=[FAIL] * 2)
    assert game.ada.stock == ()


def test_h18_reloading_takes_the_item_step_and_the_attack():
    position, shot = Position(crook(weapons=["Anti-Tank Rifle"], ammo={".70 mm": 2}), npc(9)), "ada shoot mark"
    position.play(shot, shot, dice=[FAIL], refused="must be reloaded")
    game = position.play(shot, f"ada move 6,5; ada reload; {shot}", shot, dice=[FAIL] * 2, refused="Attack step")
    assert (game.ada.at, game.ada.stock) == ((6.5, 5.5), ())
    position.play("ada reload", refused="nothing to reload")


@pytest.mark.parametrize(
    ("weapons", "skill"),
    [(["Glock 17"], 10), (["Glock 17", "P220"], 13), (["Glock 17", "Glock 17"], 13), (["Glock 17", "AK-47"], 13)],
)
def test_akimbo_takes_any_two_guns(weapons, skill):
    game = Position(crook(perks=["Akimbo"], weapons=weapons), npc(9)).play("ada shoot mark", dice=[FAIL])
    assert checks(game) == [("Handgun", skill)]


def test_a_pair_of_one_gun_are_emptied_and_reloaded_in_turn():
    position = Position(crook(weapons=["Colt SAA"] * 2, ammo={".308": 20}), npc(9))
    game = position.play(*["ada shoot mark"] * 7, "ada reload", dice=[FAIL] * 7)
    assert game.ada.guns == (("Colt SAA", 6), ("Colt SAA", 5))


def test_weapon_accessories_help_a_shot():
    game = Position(crook(tools=["Weapon Accessories"], **GLOCK), npc(9)).play("ada shoot mark", dice=[FAIL])
    assert checks(game) == [("Handgun", 11)]


@pytest.mark.parametrize(("trained", "damage"), [({}, 7), ({"trained": "9mm"}, 7), ({"trained": ".38"}, 6)])
def test_weapons_training_is_for_one_calibre(trained, damage):
    position = Position(crook(perks=["Weapons Training"], **trained, **GLOCK), npc(9))
    assert position.play("ada shoot mark", dice=[PASS, 6]).mark.health == 17.5 - damage


@pytest.mark.parametrize(
    ("kit", "skill", "dice", "damage"),
    [
        ({}, "Melee", (5,), 3),
        ({}, "Melee", (4,), 2),
        ({"perks": ["CQC"]}, "Melee", (4,), 3),
        ({"perks": ["Martial Arts"]}, "Melee", (5,), 6),
        ({"perks": ["CQC", "Martial Arts"]}, "Melee", (4,), 5),
        ({"tools": ["Crowbar"], "perks": ["Martial Arts"]}, "Impromptu", (5,), 5),
        ({"tools": ["Chainsaw"]}, "Melee", (5, 4), 9),
        ({"weapons": ["Chainsaw"], "perks": ["CQC"]}, "Melee", (4, 4), 12),
    ],
)
def test_h22_blows(kit, skill, dice, damage):
    game = Position(crook(**kit), npc(6, 6)).play("ada strike mark", dice=[PASS, dice])
    assert (checks(game), dice_of(game)[1], game.mark.health) == ([(skill, 10)], (6,) * len(dice), 17.5 - damage)


def test_a_blow_needs_the_next_square_and_nothing_between():
    assert not checks(Position(crook(), npc(7)).play("ada strike mark", refused="not on the next square"))
    Position(crook(9), npc(10), **partition("closed")).play("ada strike mark", refused="not on the next square")


def test_nobody_attacks_his_own_side_and_in_a_job_an_npc_waits_until_he_is_hostile():
    Position(crook(**GLOCK), crook(6, name="bo")).play("ada shoot bo", refused="no target")
    Position(crook(), npc(9, **GLOCK), **robbery()).play("mark shoot ada", refused="not hostile yet")
    game = Position(crook(), npc(9, suspicion=4, **GLOCK), **robbery()).play("mark shoot ada", dice=[PASS, 2])
    assert game.ada.health == 15.5


@pytest.mark.parametrize(
    ("kit", "skill"),
    [({}, 6), ({"tools": ["Lighter"]}, 8), ({"tools": ["Flashlight"]}, 10), ({"wears": ["Night Vision Goggles"]}, 10)],
)
def test_light_in_the_dark(kit, skill):
    game = Position(crook(**kit, **GLOCK), npc(9), **unlit()).play("ada shoot mark", dice=[FAIL])
    assert checks(game) == [("Handgun", skill)]


@pytest.mark.parametrize(("x", "skill"), [(15, 10), (16, 6)])
def test_a_flare_lights_four_squares(x, skill):
    position = Position(crook(weapons=["AK-47"], tools=["Flare"]), npc(x), **unlit())
    game = position.play("ada flare 11,5; ada shoot mark", dice=[PASS, FAIL])
    assert (checks(game), game.ada.has("Flare")) == ([("Light Tool", 10), ("Rifle", skill)], 0)


def test_h19_h21_a_frag_is_thrown_six_squares_and_reaches_two():
    position = Position(crook(weapons=["Frag Grenades"]), npc(13), npc(14, name="clear"))
    game = position.play("ada throw 11,5", dice=[PASS, (1, 2, 3)])
    assert (checks(game), dice_of(game)[1]) == ([("Impromptu", 10)], (10, 10, 10))
    assert (game.mark.health, game.clear.health, game.ada.stock) == (11.5, 17.5, ())
    position.play("ada throw 12,5", refused="reaches 6 squares")


def test_a_missed_throw_spares_its_mark_and_may_catch_the_thrower():
    assert Position(crook(tools=["frag"]), npc(11)).play("ada throw 11,5", dice=[FAIL]).mark.health == 17.5
    game = Position(crook(tools=["frag"]), npc(8)).play("ada throw 8,5", dice=[FAIL, (1, 1, 1)])
    assert (game.mark.health, game.ada.health) == (17.5, 14.5)


def test_h21_a_rocket_bursts_round_whoever_it_hits():
    position = Position(crook(weapons=["Panzerfaust"]), npc(20), npc(22, name="near"), npc(23, name="clear"))
    game = position.play("ada shoot mark", dice=[PASS, (1, 2, 3, 4)])
    assert (game.mark.health, game.near.health, game.clear.health) == (7.5, 7.5, 17.5)


def test_h21_walls_stop_throws_and_blasts():
    position = Position(crook(tools=["frag"]), npc(10), npc(8, name="near"), **partition(material="steel"))
    game = position.play("ada throw 9,5", dice=[PASS, (1, 1, 1)])
    assert (game.mark.health, game.near.health) == (17.5, 14.5)
    position.play("ada throw 10,6", refused="in the way")


def test_h21_a_claymore_covers_a_cone_of_four_squares():
    figures = crook(weapons=["Claymore Mines"]), npc(9), npc(10, name="far"), npc(5, 7, name="aside")
    game = Position(*figures, rules={"sight": 1}).play(
        "ada mine 9,5", "ada move 3,5; ada detonate", dice=[(1, 2, 3, 4)]
    )
    assert [f.health for f in (game.mark, game.far, game.aside, game.ada)] == [7.5, 17.5, 17.5, 17.5]


@pytest.mark.parametrize(("perks", "blast", "breached"), [([], 10, False), (["Demolition Training"], 12, True)])
def test_h21_c4_cuts_what_it_is_on_and_hurts_those_near(perks, blast, breached):
    vault = partition(material="reinforced steel")
    position = Position(crook(9, perks=perks, tools=["C4"]), npc(7), rules={"sight": 1}, **vault)
    game = position.play("ada plant east", "ada move 6,8; ada detonate", dice=[(1, 2, 3, 4), (7,) * 10])
    assert dice_of(game) == [(10,) * 4, (10,) * 10]
    assert (game.mark.health, game.ada.health, bool(game.world.ledger.breaches)) == (17.5 - blast, 17.5, breached)


def test_nothing_can_be_detonated_that_was_not_laid():
    assert not Position(crook(tools=["C4"])).play("ada detonate", refused="laid no charge").world.ledger.charges


def test_bulletproof_glass_stops_shots_throws_and_blasts_until_it_is_broken():
    position = Position(crook(9, weapons=["Marrett M82", "frag"]), npc(11), **SCREEN)
    position.play("ada shoot mark", refused="behind bulletproof glass")
    position.play("ada throw 12,5", refused="bulletproof glass")
    assert position.play("ada move 4,5; ada throw 9,5", dice=[PASS, (1, 1, 1)]).mark.health == 17.5
    game = position.play(*["ada breach east"] * 2, "ada shoot mark", dice=[*[PASS, (7, 7)] * 2, PASS, (1, 1)])
    assert game.mark.health == 15.5


def test_plain_glass_stops_no_shot():
    position = Position(crook(**GLOCK), npc(12), windows=[wall((10, 0), (10, 16))])
    assert position.play("ada shoot mark", dice=[PASS, 2]).mark.health == 15.5


def test_no_shot_gets_through_bulletproof_glass_at_its_very_edge():
    walls = [wall((10, 0), (10, 5)), wall((10, 6), (10, 16))]
    plain, proof = (
        Position(crook(8, 5, **GLOCK), npc(11, 7), walls=walls, windows=[wall((10, 5), (10, 6), material=material)])
        for material in ("glass", "bulletproof glass")
    )
    assert checks(plain.play("ada shoot mark", dice=[FAIL])) == [("Handgun", 8)]
    proof.play("ada shoot mark", refused="behind bulletproof glass")
