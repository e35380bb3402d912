"""Cones, CCTV and civilians."""

import pytest

from skirmish.engine.events import Rolled
from tests.spy.positions import STILL, Position, agent, civilian, cover, goon, guard, partition, thing, wall

CONES = {"guard_sight": 10}
HEDGE = [cover("soft", 15, 5, 1, 10)]
EYE = [thing("eye", 30, 10, facing=270)]
GUN = ["silenced pistol"]
SOUTH = [1, 3]
"""A civilian's dice for 1" towards 6 o'clock."""


def test_by_the_book_a_guard_does_not_see_an_agent_in_plain_view():
    assert Position(agent(13.8, 10), guard(20, 10, facing=270)).play("", dice=[STILL]).alarm is None


@pytest.mark.parametrize(("x", "alarm"), [(9.6, "Seen"), (9.4, None)])
def test_a_cone_runs_from_the_guards_centre_to_any_part_of_a_base(x, alarm):
    assert Position(agent(x, 10), guard(20, 10, facing=270), rules=CONES).play("", dice=[STILL]).alarm == alarm


@pytest.mark.parametrize(("arc", "alarm"), [(90, None), (180, "Seen")])
def test_a_cone_is_as_wide_as_the_house_rule_says(arc, alarm):
    position = Position(agent(17, 2), goon(20, 10, facing=270), rules=CONES | {"guard_arc": arc})
    assert position.play("").alarm == alarm


def test_crossing_a_cone_is_seen_though_the_move_ends_outside_it():
    position = Position(agent(12, 1), guard(20, 10, facing=270), rules=CONES)
    assert position.play("vale move 12,19", dice=[STILL]).alarm == "Seen"


def test_a_guard_looks_at_the_end_of_his_move():
    assert Position(agent(10, 10), guard(20, 10), rules=CONES).play("", dice=[3]).alarm == "Seen"


def test_a_wall_stops_a_cone():
    position = Position(agent(14, 10), goon(20, 10, facing=270), rules=CONES, walls=[wall((17, 0), (17, 30))])
    assert position.play("").alarm is None


@pytest.mark.parametrize(("dice", "alarm"), [([STILL, 5], None), ([STILL, 2], "Heard, then seen")])
def test_cover_in_a_cone_forces_a_disturbed_roll(dice, alarm):
    position = Position(agent(12, 10), guard(20, 10, facing=270), rules=CONES, cover=HEDGE)
    assert position.play("", dice=dice).alarm == alarm


def test_being_glimpsed_and_heard_is_one_roll():
    position = Position(agent(12, 10), guard(20, 10, facing=270), rules=CONES, cover=HEDGE)
    assert position.play("vale move 14.3,10", dice=[6, STILL]).asked("disturbed") == ["gate"]


@pytest.mark.parametrize(("hedge", "alarm"), [([], "Seen"), (HEDGE, None)])
def test_a_sentry_sees_only_an_agent_without_cover(hedge, alarm):
    assert Position(agent(12, 10), goon(20, 10, facing=270), rules=CONES, cover=hedge).play("").alarm == alarm


def test_a_vehicle_is_cover_from_a_cone():
    patrol = guard(26, 10, patrol=[[26, 10], [20, 10]])
    position = Position(agent(10, 10), patrol, vehicles=[thing("car", 12, 10)], rules=CONES)
    game = position.play("vale board car", dice=[5])
    assert (game.alarm, game.asked("disturbed")) == (None, ["gate"])


def test_opening_a_door_shows_an_agent_to_a_cone():
    position = Position(agent(19.5, 10), goon(26, 10, facing=270), rules=CONES, **partition("closed"))
    assert position.play("").alarm is None
    assert position.play("vale open vault; vale close vault").alarm == "Seen"


@pytest.mark.parametrize(("y", "alarm"), [(10, "On camera"), (18.5, "On camera"), (19.2, None)])
def test_a_camera_watches_forty_five_degrees_in_all_at_any_range(y, alarm):
    assert Position(agent(10, 25), cameras=EYE).play(f"vale move 10,{y}").alarm == alarm


def test_only_the_end_of_a_move_is_on_camera():
    assert Position(agent(24, 3), cameras=EYE).play("vale move 24,17").alarm is None


def test_an_agent_who_stays_put_is_on_camera():
    assert Position(agent(24, 10), cameras=EYE).play("").alarm == "On camera"


def test_walls_and_shut_doors_stop_a_camera():
    assert Position(agent(15, 10), cameras=EYE, **partition("closed")).play("vale move 19.5,10").alarm is None


def test_opening_a_door_at_the_end_of_a_move_is_on_camera():
    position = Position(agent(15, 10), cameras=EYE, **partition("closed"))
    assert position.play("vale move 19.5,10; vale open vault").alarm == "On camera"


def test_a_camera_ignores_a_body():
    position = Position(agent(26, 14, weapons=GUN), goon(26, 10), cameras=EYE)
    assert position.play("vale shoot mark", "", "", dice=[6]).alarm is None


@pytest.mark.parametrize(("die", "disabled"), [(2, True), (1, False)])
def test_a_silenced_shot_at_a_camera_is_silent_hit_or_miss(die, disabled):
    game = Position(agent(30, 13, weapons=GUN), cameras=EYE).play("vale shoot eye", dice=[die])
    assert (game.alarm, game.facts["eye.disabled"]) == (None, disabled)


def test_a_camera_that_is_shot_sees_nothing():
    position = Position(agent(30, 13, weapons=GUN), cameras=EYE)
    assert position.play("vale shoot eye", "vale move 24,10", dice=[2]).alarm is None


@pytest.mark.parametrize(("way", "end"), [(1, (40, 17)), (2, (43, 20)), (3, (40, 23)), (4, (37, 20))])
def test_a_civilian_rolls_for_distance_and_then_for_direction(way, end):
    assert Position(agent(2, 2), civilian(40, 20)).play("", dice=[3, way]).cook.at == end


@pytest.mark.parametrize(("way", "side"), [(5, "Agents"), (6, "Antagonists")])
def test_on_a_five_or_six_a_player_chooses_the_civilians_direction(way, side):
    game = Position(agent(2, 2), civilian(40, 20)).play("cook go west", dice=[3, way])
    assert (game.cook.at, game.events(Rolled)[0].detail) == ((37, 20), f"The {side} choose which way.")


def test_a_wall_stops_a_civilian():
    game = Position(agent(2, 2), civilian(40, 20), walls=[wall((42, 0), (42, 30))]).play("", dice=[6, 2])
    assert game.cook.at == pytest.approx((41.5, 20), abs=0.05)


def test_civilians_move_after_the_guards():
    game = Position(agent(2, 2), civilian(40, 20, brains=9), guard(20, 20)).play("", dice=[1, 3, 2])
    assert (game.gate.at, game.cook.at) == ((20, 18), (43, 20))


@pytest.mark.parametrize(("x", "way", "alarm"), [(28, 2, None), (29.8, 4, "Seen"), (28.2, 4, None), (36, 2, None)])
def test_a_civilian_sees_an_agent_within_ten_inches_ahead(x, way, alarm):
    assert Position(agent(x, 20), civilian(40, 20)).play("", dice=[1, way]).alarm == alarm


def test_a_civilian_sees_an_agent_who_crosses_in_front_even_behind_cover():
    position = Position(agent(12, 1), civilian(20, 10, facing=270), cover=[cover("soft", 15, 0, 1, 20)])
    assert position.play("vale move 12,19", dice=[1, 2]).alarm == "Seen"


def test_a_civilian_sees_a_fight_at_any_distance():
    position = Position(agent(5, 5, weapons=GUN), goon(8, 5), civilian(40, 30))
    assert position.play("vale shoot mark", dice=[*SOUTH, 6]).alarm == "A witness"


def test_a_civilian_who_finds_a_body_raises_the_alarm_at_once():
    position = Position(agent(2, 5, weapons=GUN), goon(5, 5), civilian(22, 5), walls=[wall((20, 0), (20, 9))])
    game = position.play("vale shoot mark", "", dice=[*SOUTH, 6, 6, 3])
    assert game.alarm == "A body found"


def test_shooting_a_civilian_loses_the_game_at_once():
    game = Position(agent(5, 5, weapons=GUN), civilian(8, 5, brawn=5)).play("vale shoot cook", dice=[*SOUTH, 6])
    assert (game.cook.status, game.result, game.grade) == ("dead", "antagonists", "loss")


@pytest.mark.parametrize(("dice", "result"), [([1, 1], "antagonists"), ([2, 1, 3], "none"), ([6, 1], "antagonists")])
def test_a_civilian_may_be_knocked_out_but_not_killed_in_melee(dice, result):
    position = Position(agent(5, 10), civilian(10, 10, facing=90), walls=[wall((10.5, 0), (10.5, 30))])
    assert position.play("vale charge cook", dice=[1, 2, *dice]).result == result


def test_fragmentation_on_a_civilian_in_sight_is_deliberate():
    position = Position(agent(5, 5, grenades={"frag": 1}), civilian(20, 5))
    assert position.play("vale throw frag 15,5", dice=[*SOUTH, 6, 1]).result == "antagonists"


def test_fragmentation_on_a_civilian_out_of_sight_is_an_accident():
    position = Position(agent(5, 5, grenades={"frag": 1}), civilian(14, 12), walls=[wall((0, 8), (11, 8))])
    game = position.play("vale throw frag 14,5", dice=[*SOUTH, 6, 1])
    assert (game.cook.status, game.result) == ("dead", "none")


def test_fragmentation_on_a_civilian_in_a_hiding_place_is_an_accident():
    figures = agent(5, 10, grenades={"frag": 1}), civilian(10, 10, facing=90)
    position = Position(*figures, walls=[wall((10.5, 0), (10.5, 30))], containers=[thing("locker", 4, 10)])
    turns = ("vale charge cook", "vale drag cook 5.5,10", "vale throw frag 6,10")
    game = position.play(*turns, dice=[1, 2, 2, 1, 6, 6, 1])
    assert (game.cook.status, game.result) == ("dead", "none")


def test_a_civilian_may_be_gassed():
    position = Position(agent(5, 5, grenades={"gas": 1}), civilian(20, 5))
    game = position.play("vale throw gas 15,5", dice=[*SOUTH, 6, 1, 3])
    assert (game.cook.status, game.result) == ("unconscious", "none")
