"""Disturbing a Guard."""

import pytest

from tests.spy.positions import NOTHING, STILL, Position, agent, figure, goon, guard, wall

SCREEN = [wall((18, 0), (18, 30))]
CREEP = "vale move 16,11"


def in_the_open(*others, **keys):
    return Position(agent(16, 10, **keys), guard(20, 10), *others)


def behind_a_wall(*others, **keys):
    return Position(agent(16, 10, **keys), guard(20, 10), *others, walls=SCREEN)


def test_a_one_raises_the_alarm_even_through_a_wall():
    assert behind_a_wall().play(CREEP, dice=[1, STILL]).alarm == "Heard"


def test_you_there_raises_the_alarm_on_an_agent_in_sight():
    assert in_the_open().play(CREEP, dice=[2, STILL]).alarm == "Heard, then seen"


def test_you_there_turns_the_guard_to_a_hidden_agent_and_costs_him_one_move():
    game = behind_a_wall().play(CREEP, "", dice=[2, STILL])
    assert (game.alarm, game.gate.facing, game.asked("static_guard")) == (None, 270, ["gate"])


def test_you_there_sees_an_agent_who_showed_himself_on_the_way():
    position = Position(agent(16, 7), guard(20, 10), walls=[wall((17, 9), (17, 20))])
    assert position.play("vale move 16,11.5", dice=[2, STILL]).alarm == "Heard, then seen"


def test_you_there_does_not_see_the_part_of_the_move_that_was_out_of_earshot():
    position = Position(agent(17, 1), guard(20, 14), walls=[wall((18, 7), (18, 30))])
    assert position.play("vale move 17,14", dice=[3]).alarm is None


@pytest.mark.parametrize(("die", "listening"), [(3, True), (4, True), (5, False)])
def test_a_guard_who_stops_loses_this_move_and_the_next(die, listening):
    game = in_the_open().play(CREEP, "", "", dice=[die, 1])
    assert (game.alarm, game.gate.at, game.gate.duty.listening) == (None, (20, 8), listening)


def test_it_was_nothing_and_the_guard_moves_as_normal():
    game = in_the_open().play(CREEP, dice=[NOTHING, 1])
    assert (game.alarm, game.gate.at) == (None, (20, 8))


def test_a_fresh_result_restarts_the_pause_and_does_not_add_to_it():
    assert in_the_open().play(CREEP, "vale move 16,10", "", "", dice=[5, 5, 1]).gate.at == (20, 8)


def test_the_alarm_ends_a_pause():
    assert in_the_open().play(CREEP, "vale move 16,10", dice=[5, 1, 1]).gate.at == (20, 8)


def test_a_listening_guard_takes_one_off_his_next_roll_however_late():
    game = behind_a_wall().play(CREEP, "", "", "vale move 16,10", dice=[3, STILL, 2, STILL])
    assert game.alarm == "Heard"


def test_listening_is_used_up_by_whichever_agent_comes_next():
    position = behind_a_wall(agent(16, 8, "kay"))
    assert not position.play(f"{CREEP}; kay move 16,7", dice=[3, 6]).gate.duty.listening
    assert position.play(f"{CREEP}; kay move 16,7", dice=[3, 2, STILL]).alarm == "Heard"


def test_listening_never_stacks():
    assert behind_a_wall().play(CREEP, "vale move 16,10", CREEP, dice=[3, 4, 3]).alarm is None


@pytest.mark.parametrize(("end", "alarm", "dice"), [("16,15", None, [2]), ("16,15.1", "Heard", [2, STILL])])
def test_moving_more_than_five_inches_takes_one_off(end, alarm, dice):
    assert behind_a_wall().play(f"vale move {end}", dice=dice).alarm == alarm


def test_softly_softly_adds_one():
    assert behind_a_wall(abilities=["softly softly"]).play(CREEP, dice=[1]).alarm is None


def test_a_total_over_six_is_nothing():
    assert in_the_open(abilities=["softly softly"]).play(CREEP, dice=[6, 1]).gate.at == (20, 8)


def test_a_total_under_one_is_the_alarm():
    assert behind_a_wall().play("vale move 16,20", dice=[1, STILL]).alarm == "Heard"


@pytest.mark.parametrize(("x", "dice"), [(14, [6]), (13.9, [STILL])])
def test_passing_at_exactly_five_inches_is_heard(x, dice):
    game = Position(agent(x, 2), guard(20, 10)).play(f"vale move {x},16", dice=dice)
    assert game.asked("disturbed") == ["gate"] * (x == 14)


def test_leaving_a_guard_is_heard():
    assert in_the_open().play("vale move 12,10", dice=[1, STILL]).alarm == "Heard"


def test_the_whole_move_is_counted_and_made_whatever_is_rolled():
    game = Position(agent(13.9, 10), guard(20, 10)).play("vale move 18,10 18,20", dice=[2, STILL])
    assert (game.alarm, game.vale.at) == ("Heard", (18, 20))


def test_each_guard_rolls_once_in_the_order_met():
    position = Position(agent(10, 10), guard(22, 14, "far"), guard(12, 14, "near"))
    game = position.play("vale move 14,10 14,5 19,10", dice=[6, 6])
    assert game.asked("disturbed") == ["near", "far"]


def test_a_guard_who_walks_up_to_a_motionless_agent_hears_nothing():
    game = Position(agent(20, 5), guard(20, 10)).play("", dice=[1])
    assert (game.alarm, game.gate.at) == (None, (20, 8))


def test_an_antagonist_who_is_not_a_guard_neither_hears_nor_moves():
    game = Position(agent(16, 10), goon(20, 10)).play("vale move 18,10")
    assert (game.alarm, game.mark.at) == (None, (20, 10))


def test_nobody_is_disturbed_once_the_alarm_is_up():
    assert not Position(agent(16, 10), guard(20, 10), alarm=True).play(CREEP).asked("disturbed")


@pytest.mark.parametrize(("x", "alarm", "dice"), [(31, "Heard", [2, STILL]), (31.1, None, [2])])
def test_a_paranoid_boss_takes_one_off_for_guards_within_ten_inches(x, alarm, dice):
    boss = figure("boss", "volkov", x, 10, abilities=["paranoid"])
    assert behind_a_wall(boss).play(CREEP, dice=dice).alarm == alarm


@pytest.mark.parametrize(("x", "alarm", "dice"), [(27, "Heard", [1, STILL]), (27.1, None, [1])])
def test_softly_softly_fails_within_ten_inches_of_one_who_knows_the_playbook(x, alarm, dice):
    rogue = figure("rogue", "yuri", x, 11, abilities=["knows the playbook"])
    assert behind_a_wall(rogue, abilities=["softly softly"]).play(CREEP, dice=dice).alarm == alarm
