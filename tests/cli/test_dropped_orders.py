"""The odds of a plan say which of its orders were not carried out."""

import pytest

import skirmish
from skirmish.play import forecast
from tests.cli.running import document, invoke

SOMETIMES = "vale move 10,8 14.5,8\nvale shoot gate-guard\nturn 2\nvale shoot gate-guard"


def test_a_dropped_order_is_named_on_standard_error_and_in_json(folder):
    (folder / "plan.txt").write_text("vale move 12,5\nvale move 3,8\nvale move 4,8")
    assert "plan.txt, line 1: “vale move 12,5” is dropped always. A move cannot end in a wall." in (
        invoke("odds job --orders plan.txt").stderr
    )
    refused, lapsed = document("odds job --orders plan.txt")["dropped"]
    assert refused == {
        "line": 1,
        "turn": 1,
        "figure": "vale",
        "order": "move 12,5",
        "reason": "A move cannot end in a wall",
        "chance": "1",
    }
    assert (lapsed["line"], lapsed["chance"]) == (3, "1")


def test_an_order_that_only_some_dice_allow_has_its_chance():
    dead = skirmish.odds("job", SOMETIMES).facts["gate-guard.status"]["dead"]
    dropped = skirmish.odds("job", SOMETIMES, turns=2).dropped
    assert 0 < dead < 1
    assert dead <= sum(order.chance for order in dropped if order.line == 4) < 1


def test_sampled_odds_count_dropped_orders_too(monkeypatch):
    exact = sum(order.chance for order in skirmish.odds("job", SOMETIMES, turns=2).dropped)
    monkeypatch.setattr(forecast, "MOST_STEPS", 3)
    monkeypatch.setattr(forecast, "SAMPLES", 300)
    sampled = skirmish.odds("job", SOMETIMES, turns=2)
    assert not sampled.exact
    assert sum(order.chance for order in sampled.dropped) == pytest.approx(float(exact), abs=0.125)


def test_a_plan_that_is_carried_out_drops_nothing_and_one_cut_short_is_noted(folder):
    (folder / "plan.txt").write_text("vale move 3,8\nturn 2\nvale move 4,8")
    assert document("odds job --orders plan.txt --turns 2")["dropped"] == []
    assert "add --turns 2" in invoke("odds job --orders plan.txt").stderr


def test_orders_for_turns_that_a_save_has_played_are_named(folder):
    (folder / "plan.txt").write_text("vale move 3,8")
    invoke("run job --orders plan.txt --turns 1 --seed 1 --save game.json")
    assert "line 1: turn 1 has been played" in invoke("run game.json --orders plan.txt --turns 1").stderr
