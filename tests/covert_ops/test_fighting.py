"""Shots, blows, grenades, wounds and maneuvers."""

from fractions import Fraction

import pytest

from tests.covert_ops.fights import agent, d00, enemy, fight, needed
from tests.positions import cover, wall, zone

LOW_WALL = [cover("hard", 7, 3, 1, 5)]
LOCATED = {"hit_locations": True}


@pytest.mark.parametrize(("gun", "reach"), [("shotgun", 10), ("pistol", 25), ("rifle", 60)])
def test_range_bands(gun, reach):
    assert needed(fight(agent(weapons=[gun]), enemy(at=(2 + reach, 5))).play("ann shoot bob", dice=d00(90))) == [60]
    assert not needed(fight(agent(weapons=[gun]), enemy(at=(3 + reach, 5))).play("ann shoot bob", refused="range"))


def test_a_shot_uses_the_first_gun_that_reaches_unless_it_names_another():
    table = fight(agent(weapons=["shotgun", "smg", "rifle"]), enemy(at=(20, 5)))
    game = table.play("ann shoot bob; ann shoot bob rifle; ann shoot bob smg burst", dice=d00(90, 90, 90))
    assert game.ann.guns == (("Shotgun", 6), ("Submachine Gun", 24), ("Rifle", 9))
    assert needed(game) == [60, 40, 30]


def test_a_burst_adds_a_die_and_tracers_help_the_next():
    table = fight(agent(weapons=["smg"], ammunition="tracer"), enemy())
    game = table.play("ann shoot bob burst; ann shoot bob burst", dice=[*d00(90, 10), 1, 1, 1])
    assert (needed(game), game.bob.bp) == ([70, 60], 5)


@pytest.mark.parametrize(
    ("maneuver", "others", "keys", "at", "orders", "without", "known"),
    [
        ("Point Blank Shot", (), {}, (4, 5), "", 60, 70),
        ("Signature Weapon", (), {}, (8, 5), "", 60, 65),
        ("Fire from Melee", (enemy("cy", (2, 6)),), {}, (8, 5), "", 40, 60),
        ("Fire into Melee", (agent("cy", (8, 6)),), {}, (8, 5), "", 40, 60),
        ("Shot in the Dark", (), {"zones": [zone("night", 5, 0, 9, 9)], "dark": ["night"]}, (7, 5), "", 40, 60),
        ("Fire-on-the-run", (), {}, (20, 5), "ann move 14,5;", 40, 60),
    ],
)
def test_maneuvers_that_change_the_roll(maneuver, others, keys, at, orders, without, known):
    for maneuvers, target in (([], without), ([maneuver], known)):
        table = fight(agent(maneuvers=maneuvers), enemy(at=at), *others, **keys)
        assert needed(table.play(f"{orders}ann shoot bob", dice=d00(90))) == [target]


def test_cover_is_minus_twenty_and_a_trick_shot_ignores_it_for_half_damage():
    table = fight(agent(maneuvers=["trick shot"]), enemy(), cover=LOW_WALL)
    game = table.play("ann shoot bob", "ann shoot bob trick", dice=[*d00(90, 10), 4, 5])
    assert (needed(game), game.bob.bp) == ([40, 60], 4)


def test_a_wall_stops_a_shot():
    assert (
        fight(agent(), enemy(), walls=[wall((5, 0), (5, 12))]).play("ann shoot bob", refused="cannot see").bob.bp == 10
    )


def test_rapid_fire_spends_two_rounds_for_ten():
    game = fight(agent(maneuvers=["rapid fire"]), enemy()).play("ann shoot bob rapid", dice=d00(90))
    assert (needed(game), game.facts["ann.rounds"]) == ([70], 8)


def test_aiming_costs_the_move_and_extends_range():
    table = fight(agent(maneuvers=["extended range"]), enemy(at=(50, 5)))
    assert needed(table.play("ann aim; ann shoot bob; ann move 3,5", dice=d00(90), refused="has moved")) == [70]


def test_dead_to_rights_is_surrender_or_the_bullet():
    table = fight(agent(maneuvers=["dead to rights"]), enemy())
    yielded = table.play("ann shoot bob hold; bob surrender", dice=d00(10))
    assert (yielded.bob.status, yielded.result, yielded.facts["ann.rounds"]) == ("surrendered", "agents", 10)
    assert table.play("ann shoot bob hold", dice=[*d00(10), 1, 2]).bob.bp == 5


def test_a_quick_draw_cannot_be_dodged():
    table = fight(agent(maneuvers=["quick draw"]), enemy())
    assert table.play("ann shoot bob; bob dodge", dice=[*d00(10, 10), 1, 1], refused="Only a bone").bob.bp == 6


def test_taking_it_in_the_shoulder_uses_full_soldier_for_half_damage():
    table = fight(agent(), enemy(maneuvers=["take it in the shoulder"]))
    game = table.play("ann shoot bob; bob shoulder", dice=[*d00(10, 60), 5, 5])
    assert (needed(game), game.bob.bp) == ([60, 60], 4)


def test_a_well_maintained_gun_is_excused_one_critical_failure():
    game = fight(agent(maneuvers=["well maintained firearm"]), enemy()).play(
        *["ann shoot bob"] * 2, dice=d00(88, 90, 88)
    )
    assert len(needed(game)) == 3


def test_guns_akimbo_and_casting_add_ammunition():
    ann = fight(agent(maneuvers=["guns akimbo", "casting"], weapons=["pistol", "rifle"]), enemy()).play().ann
    assert (ann.guns, ann.reloads) == ((("Semi-Auto Pistol", 20), ("Rifle", 10)), 2)


def test_reloading_takes_a_dex_check_and_a_spare_unless_it_is_swift():
    orders = ("ann shoot bob", "ann reload", "ann reload", "ann shoot bob; ann reload")
    game = fight(agent(), enemy()).play(*orders, dice=d00(90, 90, 10, 90), refused="no spare")
    assert game.facts["ann.rounds"] == 9
    assert fight(agent(maneuvers=["swift load"]), enemy()).play(*orders[:2], dice=d00(90)).facts["ann.rounds"] == 10


def test_only_a_bone_dodges_a_critical_hit():
    table = fight(agent(), enemy(bones=1))
    game = table.play("ann shoot bob; bob dodge; bob bone", dice=d00(22), refused="Only a bone")
    assert (game.bob.bp, game.bob.bones) == (10, 0)


def test_a_bone_buys_a_reroll():
    game = fight(agent(bones=2), enemy()).play("ann shoot bob; ann reroll", dice=[*d00(90, 10), 4, 4])
    assert (game.ann.bones, game.bob.status, game.result) == (1, "unconscious", "agents")


@pytest.mark.parametrize(("ammunition", "damage", "left"), [("full metal jacket", [1, 1], 6), ("glaser", [], 10)])
def test_a_critical_miss_hits_a_bystander_unless_it_is_a_safety_slug(ammunition, damage, left):
    table = fight(agent(ammunition=ammunition), enemy(), enemy("cy", (8, 7)))
    assert table.play("ann shoot bob", dice=[*d00(88), *damage]).cy.bp == left


def test_five_actions_are_the_most():
    game = fight(agent(), enemy()).play("ann shoot bob;" * 6, dice=d00(*[90] * 5), refused="no time")
    assert needed(game) == [60, 40, 20, 5, 5]


def test_two_shots_have_exact_odds():
    odds = fight(agent(), enemy(bp=50)).odds("ann shoot bob; ann shoot bob")
    assert odds["bob.bp"][50] == Fraction(39 * 59, 100 * 100)


@pytest.mark.parametrize(("weapons", "lost"), [([], 4), (["knife"], 7)])
def test_a_blow_is_half_a_die_or_a_whole_one_and_is_dodged_with_full_dex(weapons, lost):
    game = fight(agent(weapons=weapons), enemy(at=(3, 6))).play("ann strike bob; bob dodge", dice=[*d00(10, 61), 7])
    assert (needed(game), game.bob.bp) == ([60, 60], 10 - lost)


def test_a_grenade_does_four_dice_within_three_spaces_and_a_dodge_halves_it():
    table = fight(agent(grenades={"frag": 1}), enemy(), enemy("cy", (11, 5)), enemy("di", (12, 5)))
    game = table.play("ann throw frag 8,5; cy dodge", dice=[*d00(10), 2, 2, 2, 2, *d00(10), 2, 2, 2, 1])
    assert (game.bob.bp, game.cy.bp, game.di.bp, game.ann.grenades) == (2, 6, 10, ())


def test_a_bad_throw_rolls_three_spaces_and_a_flash_costs_a_go():
    table = fight(agent(grenades={"flash": 1}), enemy(at=(7, 5)), enemy("cy", (14, 5)))
    assert table.play("ann throw flash 8,5", dice=[*d00(90), 2]).asked("turn") == ["ann", "ann", "bob"]


def test_binding_restores_five_once_and_takes_a_medic_under_fire():
    table = fight(agent(str=50), enemy())
    hit = [1, *d00(10), 4, 4]
    assert table.play("bob shoot ann; ann bind", dice=hit, refused="Only a Medic").ann.bp == 15
    table = fight(agent(str=50), enemy(), enemy("cy", (60, 11)), walls=[wall((20, 0), (20, 12))])
    game = table.play(
        "bob shoot ann; ann shoot bob; ann bind; ann bind", dice=[*hit, *d00(10), 9, 9], refused="already"
    )
    assert game.ann.bp == 20


@pytest.mark.parametrize(("area", "target"), [("chest", 40), ("abdomen", 40), ("head", 20)])
def test_called_shots(area, target):
    game = fight(agent(), enemy(str=50), rules=LOCATED).play(
        f"ann call area={area}; ann shoot bob", dice=[1, *d00(9), 4, 4]
    )
    assert (needed(game), game.facts[f"bob.{area}"], game.bob.bp) == ([target], 15, 15)


def test_a_wounded_hand_is_minus_ten_and_a_disabled_one_takes_a_wil_check():
    table, orders = fight(agent(), enemy(str=40, wil=70), rules=LOCATED), "ann shoot bob; bob shoot ann"
    game = table.play(orders, "ann shoot bob", dice=[1, *d00(36), 4, 4, *d00(90), 1, *d00(36), 4, 4, *d00(90)])
    assert (needed(game), game.bob.status) == ([60, 15, 60, 70], "active")
    assert game.asked("turn").count("bob") == 2


def test_cover_takes_a_hit_to_the_legs_and_minor_npcs_have_one_pool():
    assert (
        fight(agent(), enemy(str=50), rules=LOCATED, cover=LOW_WALL).play("ann shoot bob", dice=[1, *d00(18)]).bob.body
        == (25,) * 9
    )
    assert fight(agent(), enemy(), rules=LOCATED).play("ann shoot bob", dice=[*d00(18), 1, 1]).bob.bp == 6
