"""Armour, unconsciousness, dying and the kits."""

import pytest

from tests.heist.positions import FAIL, PASS, Position, checks, crook, idle, npc, partition, weakling

GUN = {"weapons": ["FN F90"]}
"""1d10."""
SHOT = "ada shoot mark"


@pytest.mark.parametrize(
    ("garment", "damage", "armor", "lost"),
    [
        ("Combat Boots", 3, 0.5, 0),
        ("Combat Boots", 4, 0, 0),
        ("Combat Boots", 9, 0, 5),
        ("Bulletproof Vest", 7, 1.5, 0),
    ],
)
def test_h25_a_point_of_armour_soaks_two(garment, damage, armor, lost):
    mark = Position(crook(**GUN), npc(9, wears=[garment])).play(SHOT, dice=[PASS, damage]).mark
    assert (mark.armor, mark.conditions.health - mark.health) == (armor, lost)


@pytest.mark.parametrize(
    ("mind", "damage", "health", "status"),
    [
        (8, 4, 4, "active"),
        (10, 5, 3.5, "unconscious"),
        (10, 8, 0.5, "unconscious"),
        (8, 8, 0, "dying"),
        (8, 10, -2, "dying"),
    ],
)
def test_h27_unconscious_under_four_and_dying_at_nothing(mind, damage, health, status):
    game = Position(crook(**GUN), npc(9, body=4, mind=mind)).play(
        SHOT, dice=[PASS, damage, *[1] * (status != "active")]
    )
    assert (game.mark.health, game.mark.status) == (health, status)


@pytest.mark.parametrize(("face", "rules", "health"), [(1, {}, 7), (6, {}, 7), (1, {"wake_health": 0.1}, 4)])
def test_h28_the_unconscious_wake_after_three_rounds_a_pip(face, rules, health):
    position, dice = Position(crook(**GUN), weakling(9), rules=rules), [PASS, 5, face]
    assert position.play(SHOT, *idle(3 * face - 1), dice=dice).mark.status == "unconscious"
    mark = position.play(SHOT, *idle(3 * face), dice=dice).mark
    assert (mark.status, mark.health) == ("active", health)


def test_the_dying_die_after_two_rounds_a_pip():
    position = Position(crook(**GUN), weakling(9))
    assert [position.play(SHOT, *idle(n), dice=[PASS, 8, 2]).mark.status for n in (3, 4)] == ["dying", "dead"]


def test_the_unconscious_can_be_hurt_further():
    game = Position(crook(**GUN), weakling(9)).play(SHOT, SHOT, *idle(2), dice=[PASS, 5, 6, PASS, 3, 1])
    assert game.mark.status == "dead"


def test_an_npc_felled_at_once_calls_nobody_until_he_comes_round():
    position, dice = Position(crook(**GUN), weakling(9)), [PASS, 5, 1]
    assert not position.play(SHOT, *idle(2), dice=dice).alarm
    game = position.play(SHOT, *idle(3), dice=dice)
    assert (game.mark.suspicion, game.alarm) == (4, "A victim come round")


def test_whoever_is_stood_over_gets_up_on_his_own_side_of_the_wall():
    walls = [*partition()["walls"], {"points": [[0, 5], [10, 5]]}, {"points": [[0, 6], [10, 6]]}]
    game = Position(crook(**GUN), weakling(9), walls=walls).play(SHOT, "ada move 9,5", *idle(2), dice=[PASS, 5, 1])
    assert game.mark.at == (8.5, 5.5)


def test_a_plain_fight_ends_when_a_side_has_nobody_who_could_wake():
    position = Position(crook(**GUN), weakling(9), spare=False)
    assert [position.play(SHOT, dice=[PASS, damage, 1]).result for damage in (5, 8)] == ["none", "crew"]


def tended(tool, damage, order, dice, waits=0, refused=None):
    """Bo is shot in the first round, and Ada sees to him afterwards."""
    position = Position(crook(tools=[tool]), weakling(6, name="bo", side="crew"), npc(9, **GUN))
    dice = [PASS, damage, *[1] * (damage > 4), *dice]
    return position.play("mark shoot bo", *idle(waits), f"ada {order}", dice=dice, refused=refused)


@pytest.mark.parametrize(
    ("tool", "damage", "order", "dice", "after"),
    [
        ("First Aid Kit", 3, "aid bo", [PASS, 2], ("active", 7)),
        ("First Aid Kit", 3, "aid bo", [PASS, 10], ("active", 8)),
        ("First Aid Kit", 7, "aid bo", [PASS, 2], ("unconscious", 3)),
        ("First Aid Kit", 7, "aid bo", [PASS, 3], ("active", 4)),
        ("First Aid Kit", 7, "aid bo", [FAIL], ("unconscious", 1)),
        ("Surgeons Kit", 10, "operate bo", [PASS], ("active", 4)),
        ("Surgeon's Kit", 10, "operate bo", [FAIL], ("dying", -2)),
        ("Surgeon’s Kit", 7, "operate bo", [PASS], ("active", 4)),
        ("smelling salts", 7, "rouse bo", [], ("active", 4)),
    ],
)
def test_h29_h35_a_kit_is_used_once(tool, damage, order, dice, after):
    game = tended(tool, damage, order, dice)
    assert ((game.bo.status, game.bo.health), game.ada.stock) == (after, ())
    assert checks(game)[1:] == [("Light Tool", 10)] * bool(dice)


@pytest.mark.parametrize(
    ("tool", "damage", "order", "waits"),
    [
        ("First Aid Kit", 10, "aid bo", 0),
        ("First Aid Kit", 3, "aid ada", 0),
        ("Smelling Salts", 10, "rouse bo", 0),
        ("Surgeon’s Kit", 3, "operate bo", 0),
        ("Surgeon’s Kit", 10, "operate bo", 2),
    ],
)
def test_h29_a_kit_is_not_wasted_and_the_dead_stay_dead(tool, damage, order, waits):
    assert tended(tool, damage, order, [], waits, refused="can do nothing").ada.has(tool) == 1
