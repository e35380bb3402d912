"""Damage, the drop, and disabled limbs."""

from fractions import Fraction

import pytest

from tests.covert_ops.fights import agent, d00, enemy, fight

HIT, MISS = d00(1), d00(98)
HOLDER = {"maneuvers": ["Dead-to-Rights"], "grenades": {"flash": 1}}


@pytest.mark.parametrize(
    ("keys", "bonus"),
    [({"dex": 60}, 0), ({"dex": 61}, 1), ({"dex": 65}, 1), ({"dex": 66}, 2), ({"dex": 71}, 3), ({"dex": 20}, 0),
     ({"score": 90}, 0), ({"dex": 71, "damage_bonus": 0}, 0), ({"score": 50, "damage_bonus": 4}, 4)],
)  # fmt: skip
def test_the_damage_bonus_follows_dex_unless_the_file_gives_one(keys, bonus):
    left = fight(agent(**keys), enemy(bp=60)).odds("ann shoot bob")["bob.bp"]
    assert 60 - min(left) == 22 + bonus


@pytest.mark.parametrize(
    ("ammunition", "dr", "lost"),
    [("Hollow Point", 0, 13), ("Hollow Point", 2, 5), ("Armor Piercing", 5, 11), ("Soft Point", 0, 13),
     ("Soft Point", 2, 8), ("Glaser", 2, 9), ("Full Metal Jacket", 2, 10)],
)  # fmt: skip
def test_ammunition_is_part_of_the_damage_that_is_halved(ammunition, dr, lost):
    ann = agent(weapons=["Revolver"], ammunition=ammunition, maneuvers=["Trick Shot"])
    table = fight(ann, enemy(bp=60, dr=dr, maneuvers=["Take it in the Shoulder"]))
    assert table.play("ann shoot bob trick", dice=[*HIT, 10, 10]).bob.bp == 60 - lost
    assert table.play("ann shoot bob; bob shoulder", dice=[*HIT, *HIT, 10, 10]).bob.bp == 60 - lost


def test_a_stray_trick_shot_does_half_damage_too():
    table = fight(agent(maneuvers=["Trick Shot"]), enemy(), enemy("cy", (8, 6), bp=60))
    assert table.play("ann shoot bob trick", dice=[*d00(99), 10, 10]).cy.bp == 49


@pytest.mark.parametrize(
    ("order", "status"),
    [("shoot bob", "surrendered"), ("strike bob", "surrendered"), ("shoot bob hold", "surrendered"),
     ("shoot cy", "active"), ("strike cy", "active")],
)  # fmt: skip
def test_only_an_attack_on_someone_else_loses_the_drop(order, status):
    table = fight(agent(**HOLDER), enemy(at=(3, 5)), enemy("cy", (2, 6)))
    refused = None if status == "surrendered" else "without a chance"
    game = table.play(f"ann shoot bob hold; ann {order}; bob surrender", dice=HIT + MISS, refused=refused)
    assert game.bob.status == status


def test_the_held_shot_can_be_fired_at_once_with_no_roll_and_no_dodge():
    game = fight(agent(**HOLDER), enemy(bp=60)).play("ann shoot bob hold; ann fire", dice=[*HIT, 5, 5])
    assert (game.bob.bp, game.ann.drop, game.facts["ann.rounds"], game.asked("dodge")) == (48, None, 9, [])
    fight(agent(**HOLDER), enemy()).play("ann fire", refused="nobody in sight dead to rights")


def lamed():
    ann = agent(dex=60, wil=0, bp=4, init=4, primary="thief", levels={"thief": 1})
    safe = {"id": "safe", "at": [3, 5], "points": 1}
    return fight(ann, enemy(score=200), terminals=[safe], rules={"hit_locations": True})


LAMING = "ann work safe; bob call area=left-leg; bob shoot ann"
TURN_ONE = [*[9] * 4, *HIT, 5, 5]


def test_a_disabled_limbs_check_comes_before_an_extended_action():
    assert lamed().odds(LAMING, "")["safe.used"][True] == Fraction(100_677_023, 1_562_500_000)


def test_one_check_for_the_pain_serves_the_whole_turn():
    game = lamed().play(LAMING, "ann move 4,5", dice=[*TURN_ONE, *HIT, *HIT, *[9] * 4])
    assert (game.facts["safe.used"], game.ann.at, game.asked("check:pain")) == (True, (4.5, 5.5), ["ann"])


def test_someone_overcome_by_pain_cannot_dodge():
    dice = [*TURN_ONE, *MISS, *[9] * 4, *HIT, 5, 5]
    assert lamed().play(LAMING, "bob shoot ann; ann dodge", dice=dice, refused="Only a bone").ann.bp == 0
