"""Attacks, cover, rates of fire, damage, reactions and Fate."""

from fractions import Fraction

import pytest

from skirmish.engine.dice import ScriptedDice
from skirmish.engine.events import Rolled
from skirmish.engine.questions import Order
from skirmish.engine.values import percent
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN
from tests.pointman.missions import TORSO, agent, duel, enemy, fight, totals
from tests.positions import Tabletop, cover, wall

FIRST = [6, 1]
"""Initiative to the agents."""
RIFLEMAN = {"skills": ["rifles"]}


def test_initiative_is_rolled_again_on_a_tie_and_perception_adds_two():
    table = duel(agent(), enemy(skills=["perception"], weapons=["pistol"]))
    game = table.play("ann shoot bob; bob shoot ann", dice=[5, 3, 4, 3, 1, 1])
    assert game.asked("turn")[0] == "bob"
    assert totals(game) == ["6 against 7", "6 against 8"]


@pytest.mark.parametrize(("skills", "dice", "total"), [(["pistols"], [6, 6, 1], 18), ([], [6], 9)])
def test_an_attack_explodes_only_with_the_skill(skills, dice, total):
    game = fight(agent(skills=skills), enemy(defense=30)).play("ann shoot bob", dice=dice)
    assert totals(game) == [f"{total} against 30"]


def test_a_skill_is_no_use_with_its_attribute_at_nought():
    assert totals(fight(agent(pointman=0), enemy()).play("ann shoot bob", dice=[6])) == ["6 against 8"]


def test_each_damage_die_explodes_and_only_the_margin_is_capped():
    game = fight(agent(), enemy(hp=99)).play("ann shoot bob", dice=[6, 6, 6, TORSO, 6, 6, 6, 1, 2])
    assert game.bob.hp == 99 - 12 - 21


@pytest.mark.parametrize(
    ("weapon", "die", "damage"), [("unarmed", 3, 2), ("combat knife", 1, 0), ("police baton", 1, 3)]
)
def test_hand_weapons(weapon, die, damage):
    table = fight(agent(weapons=[weapon]), enemy(at=(11, 10)))
    assert table.play("ann strike bob", dice=[4, TORSO, die]).bob.hp == 11 - damage


def test_he_walks_up_to_strike():
    game = fight(agent(), enemy(at=(15, 10))).play("ann strike bob", dice=[1])
    assert game.ann.at == (14, 10)
    assert totals(game) == ["5 against 8"]


@pytest.mark.parametrize(
    ("weapon", "furthest"), [("shotgun", 5), ("pistol", 15), ("assault rifle", 50), ("sniper rifle", 150)]
)
def test_a_weapon_reaches_its_band_and_no_further(weapon, furthest):
    fight(agent(weapons=[weapon]), enemy(at=(11 + furthest, 10))).play("ann shoot bob", dice=[1])
    fight(agent(weapons=[weapon]), enemy(at=(11.1 + furthest, 10))).play("ann shoot bob", refused="range")


@pytest.mark.parametrize(
    ("ground", "need"),
    [
        ({"cover": [cover("soft", 18, 8, 1, 4)]}, 10),
        ({"cover": [cover("hard", 18, 8, 1, 4)]}, 12),
        ({"cover": [cover("hard", 18, 8, 1, 4), cover("soft", 16, 8, 1, 4)]}, 14),
        ({"walls": [wall((19.4, 2), (19.4, 9.8))]}, 12),
        ({"walls": [wall((19.4, 2), (19.4, 10.2))]}, 14),
    ],
)
def test_the_three_grades_of_cover(ground, need):
    assert totals(fight(agent(), enemy(), **ground).play("ann shoot bob", dice=[1])) == [f"6 against {need}"]


@pytest.mark.parametrize(("wounds", "total"), [(5, 6), (6, 3)])
def test_strictly_below_half_is_a_serious_wound(wounds, total):
    game = fight(agent(hp=10, wounds=wounds), enemy()).play("ann shoot bob", dice=[1])
    assert totals(game) == [f"{total} against 8"]


def test_a_pistol_takes_two_targets_with_one_roll_at_minus_two():
    table = fight(agent(), enemy(), enemy("cy", (20, 13), defense=9), enemy("di", (20, 5)))
    game = table.play("ann split bob", dice=[5, TORSO, 1, 1])
    assert (game.bob.hp, game.cy.hp, game.di.hp) == (9, 11, 11)
    assert table.play("ann split bob; ann add di", dice=[5, *[TORSO, 1, 1] * 2]).di.hp == 9


def test_a_burst_also_takes_a_friend_between_its_targets():
    team = (agent(weapons=["assault rifle"], **RIFLEMAN), agent("al", (15, 10)), agent("amy", (15, 18)))
    game = fight(*team, enemy(at=(20, 8)), enemy("cy", (20, 12))).play("ann burst bob cy", dice=[5, TORSO, 1, 1, 1])
    assert (game.al.hp, game.amy.hp, game.bob.hp) == (6, 9, 11)


def test_a_spray_is_two_worse_for_each_after_the_nearest():
    marks = (enemy(at=(22, 10)), enemy("cy", (16, 11)), enemy("di", (19, 8)), enemy("ed", (15, 15)))
    game = fight(agent(weapons=["uzi"], **RIFLEMAN), *marks).play("ann spray bob", dice=[5, *[TORSO, 1, 1, 1] * 2])
    assert (game.cy.hp, game.di.hp, game.bob.hp, game.ed.hp) == (5, 7, 11, 11)


def test_a_shotgun_takes_up_to_three_who_stand_together():
    marks = [
        enemy(name, at) for name, at in (("bob", (14, 10)), ("cy", (14, 11.2)), ("di", (14, 8.8)), ("ed", (15.2, 10)))
    ]
    game = fight(agent(weapons=["shotgun"], **RIFLEMAN), *marks).play("ann shoot bob", dice=[3, *[TORSO, 1, 1] * 3])
    assert [game.bob.hp, game.cy.hp, game.di.hp, game.ed.hp] == [6, 6, 6, 11]


def test_a_grenade_takes_everyone_close_whom_no_wall_shields():
    marks = (enemy(at=(19, 10)), enemy("cy", (15, 14)), enemy("di", (23, 10)))
    table = fight(agent(weapons=["grenade"]), *marks, walls=[wall((12, 13), (18, 13))])
    game = table.play("ann throw 15,10", dice=[5, *[TORSO, 1, 1, 1, 1] * 2])
    assert (game.ann.hp, game.bob.hp, game.cy.hp, game.di.hp, game.ann.weapons) == (4, 7, 11, 11, ())


def test_a_called_shot_is_at_minus_four_and_rolls_no_location():
    game = fight(agent(), enemy(defense=5)).play("ann call at=legs; ann shoot bob", dice=[4, 1, 1])
    assert (totals(game), game.bob.hp) == (["5 against 5"], 9)
    assert "Bob is hit in the legs" in game.log


def brawl(**bob):
    return duel(agent(), enemy(at=(11, 10), **bob))


def test_a_parry_wins_a_tie_and_costs_the_next_action():
    table = brawl(weapons=["police baton"])
    game = table.play("ann strike bob; bob parry; bob strike ann", dice=[*FIRST, 4, 3], refused="no action left")
    assert (totals(game), game.bob.hp) == (["8 against 8", "8 against 8"], 11)


def test_a_dodge_loses_a_tie():
    assert brawl().play("ann strike bob; bob dodge", dice=[*FIRST, 4, 5, TORSO, 2]).bob.hp == 10
    assert brawl().play("ann strike bob; bob dodge", dice=[*FIRST, 4, 6]).bob.hp == 11


@pytest.mark.parametrize(
    ("bob", "verb", "die"),
    [
        ({"talents": ["nimble"]}, "dodge", 6),
        ({"talents": ["dual wielding"], "weapons": ["pistol", "knife"]}, "parry", 3),
    ],
)
def test_a_talent_makes_the_reaction_free(bob, verb, die):
    game = brawl(**bob).play(f"ann strike bob; bob {verb}; bob strike ann", dice=[*FIRST, 4, die, 1])
    assert totals(game)[-1] == "6 against 7"


@pytest.mark.parametrize("allowed", [False, True])
def test_bullets_are_dodged_only_by_a_house_rule_and_on_hacker(allowed):
    table = duel(agent(), enemy(hacker=4), rules={"dodge_bullets": allowed})
    dice, refused = ([5], None) if allowed else ([TORSO, 1, 1], "chance")
    assert table.play("ann shoot bob; bob dodge", dice=[*FIRST, 3, *dice], refused=refused).bob.hp == 9 + 2 * allowed


def test_the_surprised_cannot_react():
    game = fight(agent(), enemy(at=(11, 10))).play("ann strike bob", dice=[4, TORSO, 2])
    assert game.asked("defend") == []


def test_look_out_takes_the_hit_on_his_own_armor():
    friend = enemy("cy", (20, 12), talents=["look out"], hacker=6, defense=9)
    game = duel(agent(), enemy(), friend).play("ann shoot bob; cy shield", dice=[*FIRST, 5, 5, TORSO, 1, 1])
    assert (game.bob.hp, game.cy.hp) == (11, 8)


def test_sixth_sense_acts_first_and_only_once():
    table = fight(agent(), enemy(talents=["sixth sense"]))
    assert table.play("", dice=[4]).asked("turn") == ["bob", "ann"]
    assert table.play("", dice=[3]).asked("turn") == ["ann", "bob"]


@pytest.mark.parametrize(
    ("ann", "bob", "orders", "die", "hp"),
    [
        ({}, {"talents": ["body of steel"]}, "", 3, 9),
        ({"talents": ["champion"], "causes": ["justice"]}, {"enemy_of": ["justice"]}, "", 1, 5),
        ({"talents": ["clever shot"], "hacker": 5}, {}, "", 1, 7),
        ({"talents": ["precise shot"]}, {}, "ann press", 3, 3),
    ],
)
def test_talents_in_a_gunfight(ann, bob, orders, die, hp):
    assert fight(agent(**ann), enemy(**bob)).play(f"ann shoot bob; {orders}", dice=[die, TORSO, 2, 2]).bob.hp == hp


def test_massive_attack_adds_pointman_once():
    table = fight(agent(talents=["massive attack"]), enemy(at=(11, 10)))
    game = table.play(*["ann strike bob; ann press"] * 2, dice=[4, TORSO, 2] * 2, refused="chance")
    assert game.bob.hp == 11 - 4 - 1


@pytest.mark.parametrize(("way", "dice", "fate"), [("boost", [1], 1), ("reroll", [1, 3], 1), ("lucky", [1, 3], 2)])
def test_fate_or_luck_saves_a_check(way, dice, fate):
    table = fight(agent(fate=2, talents=["lucky devil"]), enemy())
    game = table.play(f"ann shoot bob; ann {way}", dice=[*dice, TORSO, 1, 1])
    assert (game.bob.hp, game.ann.fate) == (9, fate)


def test_fate_is_spent_once_on_a_roll():
    game = fight(agent(fate=2), enemy()).play("ann shoot bob; ann reroll; ann boost", dice=[1, 2], refused="chance")
    assert (game.bob.hp, game.ann.fate) == (11, 1)


@pytest.mark.parametrize(("order", "after"), [("bob cheat", ("active", 11, 0)), ("", ("dead", 0, 1))])
def test_fate_turns_a_killing_attack_into_a_miss(order, after):
    game = fight(agent(), enemy(fate=1)).play(f"ann shoot bob; {order}", dice=[5, TORSO, 5, 5])
    assert (game.bob.status, game.bob.hp, game.bob.fate) == after


@pytest.mark.parametrize(("wounds", "status"), [(6, "surrendered"), (0, "active")])
def test_a_threat_makes_the_seriously_wounded_give_up(wounds, status):
    game = fight(agent(), enemy(at=(14, 10), wounds=wounds)).play("ann threaten bob", dice=[1, 4])
    assert game.bob.status == status
    assert ("Bob can only move this turn" in game.log) == (not wounds)


@pytest.mark.parametrize("weapon", ["pistol", "rpg", "heavy machine gun"])
def test_a_preview_gives_the_odds_of_play(weapon):
    table = fight(agent(weapons=[weapon]), enemy(hp=16), cover=[cover("soft", 18, 8, 1, 4)])
    odds, shown = table.odds("ann shoot bob")["bob.hp"], table.preview(Order("shoot", ("bob",)))
    assert shown.tag == f"{percent(1 - odds[16])} to hit · {percent(odds.get(0, 0))} to kill"
    assert [mark.label for mark in shown.marks[1:3]] == ["Close", "Medium"]


def test_the_odds_of_a_shot_leave_no_remainder():
    """Worked out apart from the rules, from the distribution of an exploding die."""
    table = fight(agent(), enemy())
    assert Tabletop.odds(table, "ann shoot bob")["bob.status"]["dead"] == Fraction(383, 1296)


@pytest.mark.parametrize("fate", [0, 2])
def test_a_civilian_in_a_blast_is_asked_nothing(fate):
    civilian = enemy("pat", (19, 10), side="civilians", hacker=9, fate=fate)
    table = fight(agent(weapons=["grenade"], pointman=6, defense=30), enemy(at=(40, 10)), civilian)
    game = table.play("ann throw 15,10", dice=[2, TORSO, 5, 5, 5, 5])
    assert (game.pat.status, game.pat.fate) == ("dead", fate)


def test_a_parry_must_meet_a_champions_bonus_too():
    champion = agent(talents=["champion"], causes=["justice"], weapons=["police baton"], skills=[])
    table = duel(champion, enemy(at=(11, 10), weapons=["police baton"], enemy_of=["justice"]))
    game = table.play("ann strike bob; bob parry", dice=[*FIRST, 4, 5])
    assert totals(game) == ["8 against 6", "10 against 10"]


def thrown_round_the_corner(bob, die):
    thrower = agent(at=(12, 10), weapons=["grenade"], skills=["explosives"], talents=["precise shot"], fate=1)
    table = fight(thrower, bob, walls=[wall((9, 11), (14, 11))], rules={"fog": True})
    match = Match(table.loaded, dict.fromkeys(table.scenario.sides, HUMAN), 0)
    match.dice = ScriptedDice([die, 1, 1, 1, 1, 1])
    match.play()
    assert "bob" not in table.scenario.view(match.game.world, "agents").pieces
    match.give(Order("throw", points=((13, 12.5),)))
    match.play()
    return match


def test_a_grenade_does_not_name_someone_whom_fog_hides():
    match = thrown_round_the_corner(enemy(at=(11, 14)), 5)
    assert match.waiting.key == "press"
    assert "someone unseen" in match.waiting.prompt


@pytest.mark.parametrize("bob", [enemy(at=(11, 14)), enemy(at=(11, 14), defense=12), enemy(at=(10, 21))])
def test_a_grenade_that_misses_tells_nothing_of_someone_unseen(bob):
    match = thrown_round_the_corner(bob, 1)
    assert match.waiting.key == "turn"
    assert [(each.text, each.detail) for each in match.game.events() if isinstance(each, Rolled)] == [
        ("Ann throws blind", "6 in all. Roll: Pointman +3, Explosives +2.")
    ]


def test_a_civilian_in_the_only_gap_can_be_passed_but_an_enemy_cannot():
    walls = [wall((12, 0), (12, 9.3)), wall((12, 10.7), (12, 24))]
    table = fight(agent(), enemy(), enemy("cy", (12, 10), side="civilians"), walls=walls)
    assert table.play("ann move 14,10").ann.at == (14, 10)
    assert fight(agent(), enemy(at=(12, 10)), walls=walls).preview(Order("move", points=((14, 10),))).refusal
