"""The operative builder before a chase."""

from skirmish.files.scenarios import load_scenario
from tests.games import people


def test_the_player_is_asked_to_build_before_the_chase():
    game = people(load_scenario("harbour-run", ["build.abilities=fixed"]), 1).game
    game.advance()
    assert (game.question.key, game.question.seat) == ("build", "quarry")
