"""Saves, autosaves and what can go wrong with them."""

import json

import pytest
from click.testing import CliRunner

from skirmish.cli import skirmish
from skirmish.engine.events import Noted
from skirmish.engine.game import Position
from skirmish.engine.questions import Order
from skirmish.files.errors import BadInput
from skirmish.files.saves import file as saves
from skirmish.files.saves.file import read_save, write_save
from skirmish.play.autosaves import KEPT_PER_GAME, first_difference, keep, kept_saves, open_save, resumed, saved
from skirmish.systems.spy_skirmish.state import STEPS
from tests.games import bots, people, shipped


def played(turns=2, seed=1):
    match = bots(shipped("first-night"), seed)
    match.play(turns)
    return match


def rewritten(path, change):
    document = json.loads(path.read_text())
    change(document["stages"][0])
    path.write_text(json.dumps(document | {"checksum": saves._checksum(document["stages"])}))


def test_run_save_and_run_again_give_the_game_played_through(tmp_path):
    def run(*args):
        return json.loads(CliRunner().invoke(skirmish, ["run", *args, "--json"], catch_exceptions=False).stdout)

    path = str(tmp_path / "game.json")
    assert run("villa-volkov", "--seed", "5", "--turns", "3", "--save", path)["facts"]["turn"] == 3
    assert run(path, "--turns", "1")["facts"]["turn"] == 4
    assert run(path) == run("villa-volkov", "--seed", "5")


def test_a_resumed_game_keeps_its_seats_dice_and_rewinds(tmp_path):
    match = people(shipped("first-night"), 1)
    match.play()
    start = match.game.world
    match.give(Order("move", points=((4.0, 17.0),)))
    match.play()
    match.dice = None
    write_save(tmp_path / "game.json", saved(match))
    again = resumed(read_save(tmp_path / "game.json"))
    again.play()
    again.undo()
    assert (again.seats, again.dice, again.game.world) == (match.seats, None, start)


def test_finished_steps_are_not_run_again_so_a_corrected_rule_does_not_break_a_save(tmp_path, monkeypatch):
    match, path = played(3), tmp_path / "game.json"
    write_save(path, saved(match))
    monkeypatch.setitem(STEPS, "guard_move", lambda table, who: None)
    game = read_save(path).game
    assert game.world == match.game.world
    assert first_difference(game) is not None


def test_an_answer_that_no_longer_fits_restarts_its_step_and_says_so(tmp_path):
    match, path = people(shipped("first-night"), 1), tmp_path / "game.json"
    match.play()
    write_save(path, saved(match))
    rewritten(path, lambda stage: stage.update(answers=[["vale", "move", {"verb": "move", "points": [[27, 1]]}]]))
    save = read_save(path)
    assert "starts again" in save.notice
    assert (save.game.world, save.game.position) == (match.game.world, match.game.position)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "not complete JSON"),
        (lambda text: "", "not complete JSON"),
        (lambda text: text.replace('"brawn":5', '"brawn":9', 1), "checksum"),
        (lambda text: text.replace('"format":2', '"format":7', 1), "format 7, and this Skirmish reads up to format 2"),
        (lambda text: "[1, 2]", "not a Skirmish save"),
    ],
)
def test_a_damaged_save_is_named_with_its_cause_and_the_last_good_autosave(damage, cause):
    good = keep(played(1), automatic=True)
    bad = keep(played(2), automatic=True)
    bad.write_text(damage(bad.read_text()))
    with pytest.raises(BadInput) as raised:
        open_save(bad)
    assert all(part in str(raised.value) for part in (str(bad), cause, str(good)))


def test_autosaves_rotate_but_a_players_own_saves_and_an_older_game_of_the_same_seed_are_safe():
    old_game, match = keep(played(1), automatic=True), played(1)
    own, newer = keep(match, automatic=False), []
    for _ in range(5):
        newer.append(keep(match, automatic=True))
        match = resumed(read_save(newer[-1]))
    assert {kept.path for kept in kept_saves()} == {old_game, own, *newer[-KEPT_PER_GAME:]}
    assert kept_saves()[0].path == newer[-1]


def test_a_second_save_encodes_only_the_new_steps_and_heeds_undo_and_notes(tmp_path, monkeypatch):
    match, path, encoded = played(1), tmp_path / "game.json", []
    game, entry_data = match.game, saves.entry_data
    monkeypatch.setattr(saves, "entry_data", lambda entry, before: encoded.append(entry) or entry_data(entry, before))

    def newly_encoded():
        encoded.clear()
        write_save(path, saved(match))
        assert read_save(path).game.journal == game.journal
        return encoded

    first = len(newly_encoded())
    match.play(1)
    assert newly_encoded() == game.journal[first:]
    game.go_to(Position(first - 1))
    assert newly_encoded() == []
    game.note(Noted(text="Later"))
    assert newly_encoded() == game.journal[-1:]


def test_a_save_too_large_to_open_is_not_written(monkeypatch):
    good = keep(match := played(1), automatic=True)
    monkeypatch.setattr(saves, "MOST_BYTES", 100)
    with pytest.raises(BadInput, match="a smaller one"):
        keep(match, automatic=True)
    assert [kept.path for kept in kept_saves()] == [good]
