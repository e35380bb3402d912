"""With these rules on, a shipped scenario of each system still passes the tests that all scenarios must."""

import pytest

from tests.games import bots, shipped
from tests.play import test_conformance, test_views

NAMES = ["villa-volkov", "heron-lake", "parlour-trick", "petty-cash"]


def with_the_rules(name, *changes):
    unease = [] if shipped(name).scenario.system.id == "heist" else ["rules.unease=2"]
    return shipped(name, "rules.guards_react=true", *unease, *changes)


@pytest.fixture(autouse=True)
def _rules_on(monkeypatch):
    monkeypatch.setattr(test_conformance, "shipped", with_the_rules)
    monkeypatch.setattr(test_views, "shipped", with_the_rules)


@pytest.mark.parametrize("name", NAMES)
def test_a_wild_game_is_shown_and_played_to_its_end(name):
    match = bots(with_the_rules(name), 1, "random")
    while match.tick():
        if len(match.game.journal) % 10 == 0:
            match.scenario.presenter.scene(match.scenario.view(match.game.world, next(iter(match.scenario.sides))))
    assert match.game.world.over


@pytest.mark.parametrize("name", NAMES)
def test_options_are_accepted_and_previewed(name):
    test_conformance.test_every_offered_option_is_accepted_and_previewed(name)


@pytest.mark.parametrize("name", NAMES)
def test_fog_keeps_its_secrets(name):
    test_views.test_a_sample_looks_like_its_view_and_gives_the_seat_the_same_of_everything(name)


def test_a_save_plays_on_alike(tmp_path):
    test_conformance.test_a_fork_and_a_save_equal_the_original_and_play_on_alike("villa-volkov", tmp_path)


def test_move_previews_stay_exact():
    test_conformance.test_a_move_preview_gives_the_odds_that_the_whole_turn_would("villa-volkov")
