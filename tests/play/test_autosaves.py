"""Which autosaves stay."""

import pytest

from skirmish.files.saves.file import read_save
from skirmish.play import autosaves
from skirmish.play.autosaves import keep, kept_saves, resumed, unfinished
from tests.games import bots, shipped


@pytest.fixture(autouse=True)
def few_kept(monkeypatch):
    monkeypatch.setattr(autosaves, "GAMES_KEPT", 2)
    monkeypatch.setattr(autosaves, "TRIALS_KEPT", 2)


def game(turns, *, trial=False):
    match = bots(shipped("villa-volkov" if turns else "first-night"), 1)
    match.trial = trial
    match.play(turns)
    return match


def play_on(match, turns):
    paths = []
    for _ in range(turns):
        match.play(1)
        paths.append(keep(match, automatic=True))
    return paths


def test_trials_and_finished_games_never_push_out_an_unfinished_game():
    real = play_on(game(1), 3)
    for _ in range(4):
        keep(game(1, trial=True), automatic=True)
        keep(game(None), automatic=True)
    assert all(path.exists() for path in real)
    assert [(kept.trial, kept.over) for kept in kept_saves()][:-3] == [(False, True), (True, False)] * 2
    assert [kept.path for kept in unfinished(kept_saves())] == real[-1:]


def test_an_old_unfinished_game_keeps_its_last_autosave():
    first = play_on(game(1), 3)
    for _ in range(3):
        keep(game(1), automatic=True)
    assert [path.exists() for path in first] == [False, False, True]


def test_a_trial_is_still_one_when_it_is_resumed():
    again = resumed(read_save(keep(game(1, trial=True), automatic=True)))
    keep(again, automatic=True)
    assert [kept.trial for kept in kept_saves()] == [True, True]


def test_playing_on_from_an_earlier_save_leaves_the_later_autosaves():
    match = game(1)
    own = keep(match, automatic=False)
    later = play_on(match, 4)[-3:]
    again = resumed(read_save(own))
    for _ in range(4):
        keep(again, automatic=True)
    assert all(path.exists() for path in later)


def test_the_furthest_autosave_outlasts_a_rewind():
    match = game(1)
    early = match.game.position
    furthest = play_on(match, 3)[-1]
    match.game.go_to(early)
    for _ in range(4):
        keep(match, automatic=True)
    assert furthest.exists()
    assert len(kept_saves()) == 4


def test_a_game_that_was_finished_is_not_offered_to_continue():
    match = game(1)
    keep(match, automatic=True)
    match.play()
    keep(match, automatic=True)
    assert unfinished(kept_saves()) == []
