"""A review's chances, where the true ones are known: in One Try the expert wins one game in two."""

import pytest

from skirmish.ai.expert.ways import IMPROVISED
from skirmish.engine.questions import PASS, Order
from skirmish.play import review
from skirmish.play.autosaves import branched, saved
from skirmish.play.mind import Mind
from skirmish.play.moments import Moment
from skirmish.play.review import Estimate, Played, reviewing
from tests.games import bots, people, shipped
from tests.thinking import ONE_TRY, written

pytestmark = pytest.mark.usefixtures("quick_plans")


@pytest.fixture(scope="module")
def mind(tmp_path_factory):
    return Mind(written(tmp_path_factory.mktemp("one-try"), ONE_TRY))


def played(mind, face, dawdling_in=0):
    """The advice is taken, but for a turn of doing nothing. The lock's die shows `face`."""
    match, ways = people(mind.loaded, 1), mind.best_ways("agents", 0)
    match.dice = lambda game, roll: (face,) * len(roll.dice)
    match.play()
    while question := match.waiting:
        dawdles = match.game.world.turn == dawdling_in
        match.give(Order(PASS) if dawdles else mind.advice(Moment.of(match.game, question), ways).order)
        match.play()
    return match


def reviews(mind, match):
    return list(reviewing(mind.loaded, Played.of(match, "agents", {"agents": (mind.best_ways("agents", 0),)})))


def holds(estimate, truth):
    return abs(estimate.value - truth) <= estimate.margin < 0.15


def test_a_game_that_was_played_as_the_expert_would_is_all_luck(mind):
    games = [played(mind, face) for face in (1, 6)]
    assert {match.game.world.result == "agents" for match in games} == {True, False}
    for match in games:
        last = reviews(mind, match)[-1]
        assert last.finished and not last.cruxes
        assert holds(last.stretches[0].chance, 0.5)
        assert holds(last.split.choices, 0) and holds(last.split.luck, 0.5 if last.won else -0.5)
        assert [stretch.turn for stretch in last.stretches if stretch.split.luck.is_clear] == [2]


def test_a_turn_thrown_away_is_named_and_can_be_played_again(mind):
    match = played(mind, 1, dawdling_in=1)
    rough, *_, last = reviews(mind, match)
    assert (rough.games, rough.split, rough.finished) == (1, None, False)
    assert holds(last.split.choices, -0.5) and holds(last.split.luck, 0)
    (crux,) = last.cruxes
    assert (crux.turn, crux.who) == (1, "Quill") and holds(crux.effect, -0.5) and crux.advised.startswith("Move")
    again = branched(saved(match), crux.position)
    again.play()
    assert (again.game.world.turn, again.waiting.figure, again.marks) == (1, "quill", [])
    assert match.game.world.over
    assert reviews(mind, match)[-1] == last


def test_a_difference_that_the_noise_could_have_made_is_not_clear():
    assert not Estimate.of([-1, -1, -1, *[0] * 37]).is_clear
    assert not Estimate.of([*[-1] * 12, *[1] * 8, *[0] * 20]).is_clear
    assert Estimate.of([*[-1] * 8, *[0] * 32]).is_clear


def test_with_too_little_work_for_every_turn_the_greatest_fall_is_weighed(mind, monkeypatch):
    monkeypatch.setattr(review, "FINE_WORK", 20)
    last = reviews(mind, played(mind, 1, dawdling_in=1))[-1]
    assert [stretch.split is not None for stretch in last.stretches] == [True, False, False]
    assert last.games == review.FEWEST_GAMES and [crux.turn for crux in last.cruxes] == [1]


@pytest.mark.parametrize("name", ["pier-four", "ring-road"])
def test_the_start_the_choices_and_the_luck_add_up_to_the_result(name, monkeypatch):
    monkeypatch.setattr(review, "ROUGH_GAMES", 2)
    monkeypatch.setattr(review, "MOST_GAMES", 2)
    loaded = shipped(name, "turn_limit=2")
    match, side = bots(loaded, 2, "random"), next(iter(loaded.scenario.sides))
    match.play()
    monkeypatch.setattr("skirmish.ai.expert.expert.StageExpert.bot", lambda expert, way: expert.briefing.careful[side])
    *_, last = reviewing(loaded, Played.of(match, side, {side: ((IMPROVISED,),)}))
    assert last.departures
    assert last.stretches[0].chance.value + last.split.choices.value + last.split.luck.value == last.won
    assert sum(stretch.split.choices.value for stretch in last.stretches) == last.split.choices.value
