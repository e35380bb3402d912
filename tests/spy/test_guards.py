"""How Static and Mobile Guards move."""

from math import dist
from random import Random

import pytest

from skirmish.engine.world import Table
from skirmish.files.errors import BadInput
from skirmish.geometry.plane import bearing, turn_between
from skirmish.systems.spy_skirmish.guards import STATIC_MOVES, static_beat
from tests.spy.positions import Position, agent, goon, guard, partition, wall

FAR = agent(2, 38)
BEAT = [[10, 10], [22, 10]]


@pytest.mark.parametrize(
    ("die", "at", "facing"),
    [(1, (22, 10), 90), (2, (22, 10), 90), (3, (20, 7), 0), (4, (20, 13), 180), (5, (20, 10), 90), (6, (20, 10), 90)],
)
def test_static_guard_movement(die, at, facing):
    gate = Position(FAR, guard(20, 10, facing=90)).play("", dice=[die]).gate
    assert (gate.at, gate.facing) == (at, facing)


def test_off_his_post_he_steps_directly_away_from_it():
    gate = Position(FAR, guard(20, 10)).play("", "", dice=[4, 1]).gate
    assert (gate.at, gate.facing) == ((25, 10), 90)


def test_he_keeps_his_facing_between_turns():
    assert Position(FAR, guard(20, 10)).play("", "", "", dice=[4, 5, 4]).gate.at == (23, 13)


def test_five_inches_from_his_post_he_turns_and_spends_the_rest_walking_back():
    gate = Position(FAR, guard(20, 10)).play("", "", "", dice=[1, 1, 1]).gate
    assert (gate.at, gate.facing) == ((20, 6), 180)


def test_he_turns_towards_the_post_and_not_about_face():
    position = Position(FAR, guard(20, 10))
    gate = position.play("", "", "", "", dice=[1, 1, 4, 3]).gate
    assert (gate.at, gate.facing) == (pytest.approx((21.2, 8.4), abs=0.01), pytest.approx(216.87, abs=0.1))


@pytest.mark.parametrize(
    ("others", "keys", "x"),
    [([], {"walls": [wall((22, 0), (22, 30))]}, 21.5), ([goon(23, 10)], {}, 22), ([agent(23, 10, "kay")], {}, 21.85)],
)
def test_a_static_guard_stops_at_a_wall_or_a_figure_and_starts_no_melee(others, keys, x):
    assert Position(FAR, guard(20, 10), *others, **keys).play("", dice=[4]).gate.at[0] == pytest.approx(x, abs=0.05)


def test_in_open_ground_he_spends_most_turns_well_out_and_looking_in():
    scenario = Position(FAR, guard(20, 10), spare=False).scenario
    table, dice, turns = Table(scenario.setting, scenario.start), Random(1), 2000
    gate, far_out, looking_in = table["gate"], 0, 0
    for _ in range(turns):
        beat = static_beat(table, gate, gate.duty, dice.choice(STATIC_MOVES))
        gate = gate._replace(at=beat.path[-1], facing=beat.facing)
        assert dist(gate.at, (20, 10)) <= 5.01
        far_out += dist(gate.at, (20, 10)) > 3
        looking_in += abs(turn_between(gate.facing, bearing(gate.at, (20, 10)))) <= 45
    assert (far_out / turns, looking_in / turns) == pytest.approx((0.9, 0.68), abs=0.07)


def test_after_the_alarm_a_guard_leaves_his_post():
    assert Position(FAR, guard(20, 10), alarm=True).play("gate move 35,10").gate.at == (35, 10)


@pytest.mark.parametrize(("turns", "x", "facing"), [(1, 15, 90), (2, 20, 90), (3, 19, 270), (5, 11, 90)])
def test_a_mobile_guard_walks_up_and_down_five_inches_a_turn(turns, x, facing):
    gate = Position(FAR, guard(10, 10, patrol=BEAT)).play(*[""] * turns).gate
    assert (gate.at, gate.facing) == ((x, 10), facing)


@pytest.mark.parametrize("speed", [0, 3, 8])
def test_patrol_speed_is_a_house_rule(speed):
    position = Position(FAR, guard(10, 10, patrol=BEAT), rules={"patrol_speed": speed})
    assert position.play("").gate.at == (10 + speed, 10)


def test_a_patrol_may_bend():
    gate = Position(FAR, guard(10, 10, patrol=[[10, 10], [13, 10], [13, 20]])).play("").gate
    assert (gate.at, gate.facing) == ((13, 12), 180)


def test_a_patrol_is_at_most_fifteen_inches():
    assert Position(FAR, guard(10, 10, patrol=[[10, 10], [25, 10]])).play("", "", "").gate.at == (25, 10)
    with pytest.raises(BadInput, match="15″"):
        Position(FAR, guard(10, 10, patrol=[[10, 10], [25.1, 10]]))


def test_a_disturbed_patrol_resumes():
    position = Position(agent(10, 14), guard(10, 10, patrol=BEAT))
    assert position.play("vale move 10,15", "", "", dice=[5]).gate.at == (15, 10)


def test_a_patrol_passes_through_a_friend():
    assert Position(FAR, guard(10, 10, patrol=BEAT), goon(12, 10)).play("").gate.at == (15, 10)


def test_a_patrol_stops_short_of_an_agent_and_then_turns_back():
    position = Position(agent(14, 10), guard(10, 10, patrol=BEAT))
    assert position.play("").gate.at == pytest.approx((12.85, 10), abs=0.01)
    assert position.play("", "").gate.facing == 270


@pytest.mark.parametrize("state", ["open", "closed", "locked"])
def test_a_guard_leaves_a_door_as_he_found_it(state):
    game = Position(FAR, guard(18, 10, patrol=[[18, 10], [28, 10]]), **partition(state)).play("")
    assert (game.gate.at, game.facts["vault.state"]) == ((23, 10), state)
