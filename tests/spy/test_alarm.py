"""Raising the Alarm: noise, witnesses and bodies."""

import pytest

from tests.spy.positions import STILL, Position, agent, figure, goon, guard, partition, thing, wall

QUIET = ["silenced smg"]
CORNER = [wall((20, 0), (20, 14))]
"""The patrol below comes round this on its third move."""
ROUNDS = guard(23, 4, patrol=[[23, 4], [23, 19]])


@pytest.mark.parametrize(
    ("gun", "die", "alarm"), [("smg", 6, "A gunshot"), ("silenced smg", 1, "A missed shot"), ("silenced smg", 6, None)]
)
def test_only_a_silenced_kill_is_quiet(gun, die, alarm):
    assert Position(agent(5, 10, weapons=[gun]), goon(10, 10)).play("vale shoot mark", dice=[die]).alarm == alarm


def test_a_silenced_hit_that_does_not_kill_raises_the_alarm():
    position = Position(agent(5, 10, weapons=QUIET), figure("henchman", "ho", 10, 10))
    assert position.play("vale shoot ho", dice=[6]).alarm == "A survivor"


@pytest.mark.parametrize(("cool", "alarm"), [(6, None), (7, "A survivor")])
def test_two_agents_of_equal_cool_can_silence_a_henchman(cool, alarm):
    team = agent(5, 10, weapons=QUIET), agent(5, 14, "kay", weapons=QUIET, cool=cool)
    game = Position(*team, figure("henchman", "ho", 10, 10)).play("vale shoot ho; kay shoot ho", dice=[6, 6])
    assert (game.ho.status, game.alarm) == ("dead", alarm)


@pytest.mark.parametrize(("walls", "alarm"), [([], "A witness"), ([wall((30, 0), (30, 40))], None)])
def test_a_killing_is_seen_all_round_and_at_any_distance(walls, alarm):
    position = Position(agent(5, 10, weapons=QUIET), goon(10, 10), goon(55, 10, "far", facing=90), walls=walls)
    assert position.play("vale shoot mark", dice=[6]).alarm == alarm


@pytest.mark.parametrize(("cool", "alarm"), [(6, None), (7, "A witness")])
def test_those_who_die_together_witness_nothing(cool, alarm):
    team = agent(5, 10, weapons=QUIET), agent(5, 14, "kay", weapons=QUIET, cool=cool)
    position = Position(*team, goon(10, 10), goon(10, 14, "other"))
    assert position.play("vale shoot mark; kay shoot other", dice=[6, 6]).alarm == alarm


def ambush(**keys):
    return Position(agent(16, 16, weapons=QUIET), goon(16, 10), ROUNDS, walls=CORNER, **keys)


def test_a_body_raises_the_alarm_the_turn_after_it_is_found():
    turns = ("vale shoot mark", "", "")
    assert ambush().play(*turns, dice=[6]).alarm is None
    game = ambush().play(*turns, "gate move 30,30", dice=[6])
    assert (game.alarm, game.gate.at) == ("A body found", (30, 30))


def test_silencing_the_finder_stops_the_alarm():
    assert ambush().play("vale shoot mark", "", "vale shoot gate", "", dice=[6, 6]).alarm is None


def test_an_unconscious_figure_is_a_body_and_a_sentry_can_find_it():
    position = Position(agent(15, 10), goon(16, 10), goon(30, 10, "sentry"), **partition("closed"))
    game = position.play("", "vale move 19.5,10; vale open vault", "", dice=[4, 2, 6])
    assert (game.mark.status, game.alarm) == ("unconscious", "A body found")


def dead_at_his_feet(*others, **keys):
    return Position(agent(15, 10, weapons=QUIET), goon(16, 10), *others, **keys)


def test_a_body_is_dragged_five_inches_a_turn():
    game = dead_at_his_feet().play("vale shoot mark", "vale drag mark 10,10", dice=[6])
    assert (game.vale.at, game.mark.at) == ((10, 10), (10.8, 10))
    too_far = dead_at_his_feet().play("vale shoot mark", "vale drag mark 9.9,10", dice=[6], refused="the most is 5″")
    assert too_far.mark.at == (16, 10)


def test_dragging_starts_in_contact():
    game = ambush().play("vale shoot mark", "vale drag mark 16,18", dice=[6], refused="touching")
    assert game.mark.at == (16, 10)


@pytest.mark.parametrize(("order", "reason"), [("drag mark 6,11", "already been dragged"), ("search mark", "start")])
def test_a_body_dragged_to_a_second_agent_is_not_his_until_next_turn(order, reason):
    position = Position(agent(15, 10, weapons=QUIET), goon(16, 10, weapons=["smg"]), agent(10.8, 11, "kay"))
    game = position.play("vale shoot mark", f"vale drag mark 10,10; kay {order}", dice=[6], refused=reason)
    assert game.mark.at == (10.8, 10)


def test_dragging_is_heard():
    position = dead_at_his_feet(guard(21, 14), walls=[wall((18, 0), (18, 40))])
    assert position.play("vale shoot mark", "vale drag mark 16,13", dice=[STILL, 6, 1, STILL]).alarm == "Heard"


def test_a_body_dragged_out_of_sight_is_not_found():
    position = Position(agent(16, 9, weapons=QUIET), goon(16, 10), ROUNDS, walls=CORNER)
    assert position.play("vale shoot mark", "vale drag mark 16.5,4.1", "", "", dice=[6]).alarm is None


def test_a_body_in_a_hiding_place_is_not_found():
    position = dead_at_his_feet(ROUNDS, walls=CORNER, containers=[thing("locker", 12, 10)])
    game = position.play("vale shoot mark", "vale drag mark 13.5,10", "", "", dice=[6])
    assert (game.mark.hidden, game.alarm) == (True, None)
