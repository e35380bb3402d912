"""What the games of a batch take over from each other changes none of them."""

import pytest

from skirmish.ai.expert.expert import expert_of
from skirmish.engine.game import Game
from skirmish.play import stretches
from skirmish.play.match import Match
from skirmish.play.plans import Strategy, played
from skirmish.play.seats import seating
from tests.files.samples import ONE_OF_EACH
from tests.games import shipped


@pytest.fixture
def taken_over(monkeypatch):
    entries, extend = [], Game.extend
    monkeypatch.setattr(Game, "extend", lambda game, more: (entries.extend(more), extend(game, more)))
    return entries


def assert_as_played_alone(loaded, bot, seeds, plan=None):
    seats = seating(loaded.scenario, [f"{next(iter(loaded.scenario.sides))}={bot}"])
    for seed in seeds:
        alone = Match(loaded, seats, seed)
        alone.plan = plan
        alone.play()
        assert played(loaded, seats, seed, Strategy(plan)).game.journal == alone.game.journal


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_game_is_the_same_after_others(name, taken_over):
    assert_as_played_alone(shipped(name).changed(["turn_limit=2"]), "careful", (1, 1, 1, 2))
    assert taken_over


def test_the_experts_orders_are_taken_over_only_by_the_same_plan(taken_over):
    loaded = shipped("first-night").changed([])
    ways = expert_of(loaded.scenario, "agents").stages[0].find_ways()
    for way in (ways[0], ways[-1]):
        assert_as_played_alone(loaded, "expert", range(8), (way,))
    assert any(given.answer.verb == "move" for entry in taken_over for given in entry.answers)


def test_nothing_is_taken_over_where_a_bot_might_be_cut_short(taken_over, monkeypatch):
    monkeypatch.setattr(stretches, "MOST_ASKED", 0)
    assert_as_played_alone(shipped("first-night").changed(["turn_limit=2"]), "careful", (1, 1, 1))
    assert not taken_over
