"""Prices, pushing, stress and burning out."""

from fractions import Fraction

import pytest

from tests.psirarchy.positions import EMPTY, FULL, agent, operation, watcher

SCAN = "ana psi mind-scan mark"


@pytest.mark.parametrize(("gap", "cost"), [(0, 1), (0.1, 1), (0.11, 2), (0.5, 2), (0.51, 3), (5.5, 3), (5.51, 4)])
def test_an_order_takes_the_least_distance_that_reaches(gap, cost):
    assert operation(agent(), watcher(at=(16 + gap, 10))).play(SCAN, dice=FULL).ana.points == 8 - cost


@pytest.mark.parametrize(("words", "cost"), [("time=100", 4), ("time=11", 4), ("distance=100 time=1000", 6)])
def test_a_dialled_measure_is_rounded_up_to_its_step(words, cost):
    assert operation(agent(), watcher()).play(f"ana psi Mind Scan mark {words}", dice=FULL).ana.points == 8 - cost


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("distance=1", "takes a distance of 10 m"),
        ("mass=10", "not mass"),
        ("time=soon", "plain number"),
        ("time=1e9", "The most time"),
        ("push=21", "20 at most"),
        ("push=1", "cannot make it up"),
        ("3,3", "not aimed at a point"),
    ],
)
def test_a_bad_dial_is_refused_with_its_reason(words, reason):
    assert operation(agent(), watcher()).play(f"{SCAN} {words}", dice=EMPTY, refused=reason).ana.stress == 0


def test_one_power_a_turn():
    game = operation(agent(), watcher()).play(f"{SCAN}; {SCAN}", SCAN, dice=FULL, refused="has used a power")
    assert game.ana.points == 2


def test_what_she_cannot_afford_and_will_not_push_for_costs_nothing():
    points = operation(agent(), watcher()).odds(SCAN)["ana.points"]
    assert [points[n] * 81 for n in range(6)] == [1 + 16, 4 + 19, 10 + 16, 10, 4, 1]


def test_she_is_asked_to_push_when_she_is_short():
    game = operation(agent(), watcher()).play(f"{SCAN}; ana push 2", dice=(1, 0, 0, 0, 1, 1))
    assert (game.asked("push"), "Ana uses Mind Scan" in game.log, game.ana.points) == (["ana", "ana"], True, 0)


@pytest.mark.parametrize(("faces", "left"), [((2, 2), 8), ((1, 0), 6)])
def test_pushed_points_go_first_and_are_never_kept(faces, left):
    assert operation(agent(), watcher()).play(f"{SCAN} push=2", dice=(*FULL, *faces)).ana.points == left


def test_a_push_that_falls_short_costs_its_stress_and_no_points():
    game = operation(agent(), watcher()).play(f"{SCAN} push=2", dice=(1, 0, 0, 0, 0, 1))
    assert (game.ana.points, game.ana.stress, game.world.ledger.lasting) == (1, 1, ())


def test_five_stress_is_safe():
    assert operation(agent(stress=4), watcher()).play(f"{SCAN} push=1", dice=(*FULL, 0)).ana.status == "active"


@pytest.mark.parametrize(("before", "status", "tp"), [(0, "unconscious", 1), (1, "unconscious", 0), (2, "dead", 0)])
def test_the_three_burn_outs_come_after_the_power_has_worked(before, status, tp):
    table = operation(agent(stress=5, burnouts=before, tp=1), watcher())
    game = table.play("ana psi psychic-strength mark push=2", dice=(*FULL, 0, 0))
    assert (game.ana.status, game.facts["ana.tp"], game.ana.stress, game.ana.burnouts) == (status, tp, 0, before + 1)
    assert game.mark.status == "unconscious"


def test_the_second_burn_out_s_penalty_is_taken_only_once():
    table = operation(agent(stress=5, burnouts=1, scarred=True), watcher())
    assert table.play(f"{SCAN} push=1", dice=(*FULL, 0)).facts["ana.tp"] == -1


def test_the_odds_of_a_large_push_are_exact():
    odds = operation(agent(), watcher()).odds(f"{SCAN} push=12")
    safe = sum(Fraction(ways * 2 ** (12 - blanks), 3**12) for blanks, ways in enumerate((1, 12, 66, 220, 495, 792)))
    assert odds["ana.burnouts"][0] == safe
