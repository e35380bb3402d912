"""Grenades of each type."""

import pytest

from skirmish.engine.events import Burst, Fired
from tests.spy.positions import Position, agent, cover, figure, goon, partition, wall

SAVED = 6


def thrower(*others, x=5, **keys):
    return Position(agent(x, 10, grenades={"frag": 2, "gas": 2, "stun": 1}, weapons=["smg"]), *others, **keys)


@pytest.mark.parametrize(("die", "status"), [(5, "dead"), (6, "active")])
def test_only_a_six_survives(die, status):
    assert thrower(goon(20, 10)).play("vale throw frag 15,10", dice=[SAVED, die]).mark.status == status


def test_the_thrower_and_his_friends_take_one_ordinary_hit():
    position = thrower(agent(20, 10, "kay"), figure("henchman", "ho", 20, 14, brawn=6))
    game = position.play("vale throw frag 15.5,10", dice=[1, 1, 1])
    assert (game.vale.brawn, game.kay.brawn, game.ho.brawn) == (3, 3, 3)


@pytest.mark.parametrize("kind", ["frag", "gas", "stun"])
@pytest.mark.parametrize(("rules", "radius"), [({}, 10), ({"grenade_radius": 6}, 6)])
def test_a_blast_reaches_any_part_of_a_base_within_its_radius_which_is_half_for_stun(kind, rules, radius):
    reach = radius / 2 if kind == "stun" else radius
    position = thrower(goon(15.45 + reach, 10), goon(15, 10.55 + reach, "clear"), rules=rules)
    caught = ["vale", "mark"] if reach == 10 else ["mark"]
    assert position.play(f"vale throw {kind} 15,10", dice=[SAVED] * len(caught)).asked(f"save:{kind}") == caught


@pytest.mark.parametrize("kind", ["frag", "gas", "stun"])
def test_every_grenade_raises_the_alarm_and_is_spent(kind):
    game = thrower().play(f"vale throw {kind} 6,10", dice=[SAVED])
    assert (game.alarm, len(game.vale.grenades)) == ("A grenade", 4)


def test_a_grenade_goes_ten_inches():
    assert not thrower().play("vale throw frag 15.6,10", refused="10″").events(Burst)


def test_a_grenade_must_be_carried():
    assert Position(agent(5, 10)).play("vale throw gas 8,10", refused="no gas").alarm is None


def test_one_grenade_is_thrown_in_a_turn():
    game = thrower().play("vale throw frag 15,10; vale throw gas 15,10", dice=[SAVED], refused="one grenade")
    assert len(game.events(Burst)) == 1


def test_a_grenade_goes_round_a_corner_which_shelters_the_thrower():
    game = thrower(goon(9, 5), walls=[wall((7, 0), (7, 12))]).play("vale throw frag 9,9", dice=[1])
    assert (game.mark.status, game.vale.brawn) == ("dead", 4)


def test_a_grenade_does_not_bend_twice():
    maze = [wall((6, 0), (6, 11)), wall((7, 9), (7, 40))]
    assert not thrower(walls=maze).play("vale throw frag 8,10.5", refused="one bend").events(Burst)


@pytest.mark.parametrize(
    ("state", "stops", "caught"), [("closed", True, False), ("open", True, True), ("closed", False, True)]
)
def test_walls_and_shut_doors_stop_a_blast_unless_the_house_rule_is_off(state, stops, caught):
    position = thrower(goon(23, 10), rules={"walls_stop_blast": stops}, **partition(state))
    game = position.play("vale throw frag 15,10", dice=[SAVED] + [1] * caught)
    assert game.mark.status == ("dead" if caught else "active")


def test_low_cover_does_not_stop_a_blast():
    position = thrower(goon(20, 10), cover=[cover("hard", 17, 5, 1, 10)])
    assert position.play("vale throw frag 15,10", dice=[SAVED, 1]).mark.status == "dead"


def test_the_grenade_bursts_before_the_throwers_gunshot():
    game = thrower(goon(40, 10)).play("vale shoot mark; vale throw frag 15,10", dice=[SAVED, 6])
    assert (game.alarm, game.mark.status) == ("A grenade", "dead")


@pytest.mark.parametrize("kind", ["gas", "stun"])
def test_a_thrower_overcome_by_his_own_grenade_loses_his_shot(kind):
    assert not thrower(goon(40, 10)).play(f"vale throw {kind} 8,10; vale shoot mark", dice=[1, 1]).events(Fired)


def test_a_victim_of_equal_cool_still_fires():
    position = thrower(goon(20, 10, cool=6, weapons=["smg"]), alarm=True)
    game = position.play("vale throw frag 15,10; mark shoot vale", dice=[SAVED, 1, 6])
    assert (game.mark.status, game.vale.brawn) == ("dead", 3)


@pytest.mark.parametrize(("kind", "status"), [("gas", "unconscious"), ("stun", "blinded")])
def test_gas_and_stun_do_not_wound_and_last_for_turns_rolled_per_figure(kind, status):
    position = thrower(goon(18, 10), goon(18, 12, "other"))
    dice = [SAVED] * (kind == "gas") + [1, 1, 1, 2]
    first = position.play(f"vale throw {kind} 15,10", dice=dice)
    assert (first.mark.status, first.mark.brawn) == (status, 2)
    second = position.play(f"vale throw {kind} 15,10", "", dice=dice)
    assert (second.mark.status, second.other.status) == ("active", status)


def test_blindness_is_rolled_on_a_d3():
    odds = thrower(goon(18, 10)).odds("vale throw stun 15,10", "", "")
    assert odds["mark.status"]["blinded"] * 18 == 5


def test_of_two_sleeps_the_longer_is_kept():
    gas = "vale throw gas 15,10"
    assert thrower(goon(20, 10)).play(gas, gas, "", "", dice=[SAVED, 1, 4, SAVED, 1, 1]).mark.status == "unconscious"


@pytest.mark.parametrize("order", ["mark move 30,10", "mark shoot vale"])
def test_the_blinded_neither_move_nor_shoot(order):
    game = thrower(goon(18, 10, weapons=["smg"])).play(
        "vale throw stun 15,10", order, dice=[1, 3], refused="is blinded"
    )
    assert (game.mark.at, game.vale.brawn) == ((18, 10), 4)


def test_the_blinded_defend_in_melee_as_normal():
    game = thrower(goon(18, 10)).play("vale throw stun 15,10", "vale charge mark", dice=[1, 3, 1, 6])
    assert game.vale.brawn == 3
