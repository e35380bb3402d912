"""Fire between cars, armour and gadgets."""

import pytest

from tests.chases.charts import FAIL, PASS, Chase, percent
from tests.covert_ops.fights import needed

PISTOL = {"weapons": ["Semi-Auto Pistol"]}


@pytest.mark.parametrize(("gun", "reach"), [("Shotgun", 0), ("Semi-Auto Pistol", 1), ("Rifle", 2)])
@pytest.mark.parametrize(("circle", "gap"), [("c", 0), ("b", 1), ("a", 2)])
def test_a_gun_reaches_its_band_or_nearer(gun, reach, circle, gap):
    odds = Chase(cop={"weapons": [gun]}, them={"at": circle}).odds("cop shoot mav")
    assert odds["mav.bp"][33] == (percent(44) if gap <= reach else 1)


def test_driving_is_an_action_that_a_shot_then_pays_for():
    odds = Chase(cop=PISTOL, them={"at": "b"}, us={"at": "d"}).odds("them drive c; cop shoot us")
    assert 1 - odds["mav.bp"][33] == percent(56) * percent(36)


@pytest.mark.parametrize(("armor", "left"), [("Light Armor", 21), ("Medium Armor", 31), ("Heavy Armor", 33)])
def test_a_cars_armor_is_taken_from_the_damage(armor, left):
    assert Chase(cop=PISTOL, us={"upgrades": [armor]}).facts("cop shoot mav", dice=[PASS, 10, 10])["mav.bp"] == left


@pytest.mark.parametrize(("upgrades", "left"), [(["Medium Armor"], 13), (["Medium Armor", "Hardened"], 33)])
def test_armor_piercing_rounds_are_stopped_only_by_a_hardened_car(upgrades, left):
    chase = Chase(cop=PISTOL | {"ammunition": "Armor Piercing"}, us={"upgrades": upgrades})
    assert chase.facts("cop shoot mav", dice=[PASS, 10, 10])["mav.bp"] == left


def test_a_car_whose_driver_is_out_is_finished():
    facts = Chase(mav=PISTOL).facts("mav shoot cop", dice=[PASS, 5, 5])
    assert (facts["them.status"], facts["result"]) == ("stopped", "quarry")
    assert Chase(cop=PISTOL, mav={"bp": 5}).facts("cop shoot mav", dice=[PASS, 5, 5])["result"] == "pursuers"


def test_initiative_orders_the_shooting_and_an_operative_wins_a_tie():
    chase = Chase(mav=PISTOL | {"bp": 5, "dex": 60}, cop=PISTOL)
    orders = "mav shoot cop; cop shoot mav"
    for initiative, winner in ((5, "quarry"), (4, "pursuers")):
        assert chase.facts(orders, dice=[initiative, PASS, 9, 9], refused="range")["result"] == winner


def test_a_bone_dodges_with_no_roll():
    facts = Chase(cop=PISTOL, mav={"bones": 1}).facts("cop shoot mav; mav bone", dice=[PASS])
    assert (facts["mav.bp"], facts["mav.bones"]) == (33, 0)


def test_only_a_bone_dodges_a_critical_hit():
    facts = Chase(cop=PISTOL).facts("cop shoot mav; mav dodge", dice=[(2, 2), 1, 1], refused="Only a bone")
    assert facts["mav.bp"] == 29


def test_a_shoulder_halves_the_damage():
    chase = Chase(cop=PISTOL, mav={"maneuvers": ["Take it in the Shoulder"]})
    assert chase.facts("cop shoot mav; mav shoulder", dice=[PASS, PASS, 5, 5])["mav.bp"] == 27


def test_rapid_fire_and_tracers_work_from_a_car():
    rapid = Chase(cop=PISTOL | {"maneuvers": ["Rapid-fire"]}).play("cop shoot mav rapid", dice=FAIL)
    assert (needed(rapid), rapid.cop.guns[0][1]) == ([65], 8)
    chase, burst = Chase(cop={"weapons": ["smg"], "ammunition": "Tracer"}), "cop shoot mav burst;"
    assert needed(chase.play(burst * 2, burst, dice=FAIL * 3)) == [65, 55, 65]


def test_reloading_takes_a_dex_check_and_a_spare_and_fills_a_pair_of_pistols():
    chase = Chase(cop=PISTOL | {"maneuvers": ["Guns Akimbo"]})
    turns = ("cop shoot mav; cop reload; cop reload", "cop shoot mav; cop reload")
    game = chase.play(*turns, dice=FAIL + FAIL + PASS + FAIL, refused="no spare")
    assert (needed(game), game.cop.guns[0][1]) == ([55, 35, 15, 55], 19)


def test_a_man_with_no_rounds_left_is_not_asked_to_shoot():
    chase = Chase(cop={"weapons": ["Revolver"], "reloads": 0})
    turns = ["cop shoot mav;" * 3] * 2
    assert chase.play(*turns, "", dice=FAIL * 6).asked("shoot") == chase.play(*turns, dice=FAIL * 6).asked("shoot")


def test_oil_waits_for_the_next_pursuer_and_works_once():
    chase = Chase(us={"upgrades": ["Oil Slick"]})
    assert chase.odds("us use oil; them drive c")["them.stuck"][True] == percent(56) * percent(64)
    assert chase.facts("us use oil", "us use oil", refused="no such upgrade")["turn"] == 2


@pytest.mark.parametrize(("upgrades", "dice", "reached"), [([], [FAIL], "c"), (["Auto Tire Repair"], [], "d")])
def test_spikes_leave_a_car_at_minus_twenty_unless_it_mends_its_tires(upgrades, dice, reached):
    chase = Chase(us={"upgrades": ["Spikestrip"]}, them={"upgrades": upgrades})
    turns = ("us use spikestrip; us drive d; them drive c", "us drive e; them drive d")
    assert chase.facts(*turns, dice=[PASS, PASS, *dice, PASS, (4, 5)])["them.circle"] == reached


def test_smoke_hinders_driving_and_shooting_for_one_turn():
    chase = Chase(us={"upgrades": ["Smoke Screen"]}, cop=PISTOL)
    assert chase.odds("us use smoke; them drive a")["them.circle"]["a"] == percent(36)
    assert chase.odds("us use smoke; cop shoot mav")["mav.bp"][33] == percent(84)
    assert chase.odds("us use smoke", "them drive a")["them.circle"]["a"] == percent(56)


def test_a_performance_boost_is_plus_ten():
    assert Chase(us={"upgrades": ["Performance Boost"]}).odds("us drive d")["us.circle"]["d"] == percent(77)
