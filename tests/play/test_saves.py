"""Saves, autosaves and what can go wrong with them."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from skirmish.cli import skirmish
from skirmish.engine.questions import Order
from skirmish.files import saves
from skirmish.files.errors import BadInput
from skirmish.files.saves import read_save, write_save
from skirmish.play.keeping import KEPT_PER_GAME, first_difference, keep, kept_saves, open_save, resumed, saved
from skirmish.play.match import Match
from tests.games import bots, people, shipped

KEPT = sorted((Path(__file__).parent / "saves").glob("*.json"))


def played(turns=2, seed=1):
    match = bots(shipped("first-night"), seed)
    match.play(turns)
    return match


def rewritten(path, change):
    document = json.loads(path.read_text())
    change(document["stages"][0])
    path.write_text(json.dumps(document | {"checksum": saves._checksum(document["stages"])}))


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_a_kept_save_of_every_format_opens_whole_and_plays_on(path):
    save, stage = read_save(path), json.loads(path.read_text())["stages"][0]
    assert (len(save.game.journal), save.notice) == (len(stage["journal"]), "")
    assert not save.game.world.over
    match = Match(save.loaded, dict.fromkeys(save.seats, "careful"), save.seed, game=save.game)
    match.play()
    assert match.game.world.over


def test_saves_of_format_1_are_kept():
    assert any(path.name.startswith("format-1") for path in KEPT)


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
    monkeypatch.setitem(match.scenario.steps, "guard_move", lambda table, who: None)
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
        (lambda text: text.replace('"format":1', '"format":7', 1), "format 7, and this Skirmish reads format 1"),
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


def test_a_full_disk_loses_no_earlier_save(monkeypatch):
    paths = [keep(played(turns), automatic=True) for turns in range(KEPT_PER_GAME)]

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        keep(played(4), automatic=True)
    with pytest.raises(BadInput, match="No space left"):
        write_save(paths[0], saved(played(4)))
    assert sorted(paths[0].parent.iterdir()) == paths
    assert [read_save(path).game.world.turn for path in paths] == list(range(KEPT_PER_GAME))


def test_a_process_killed_while_saving_leaves_the_last_save_whole(tmp_path):
    path = tmp_path / "game.json"
    write_save(path, saved(played(1)))
    dying = "import os; os.fsync = lambda _: os._exit(9); from skirmish.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", dying, "run", "first-night", "--save", str(path)], check=False)
    assert done.returncode == 9
    assert read_save(path).game.world.turn == 1


def test_autosaves_rotate_but_a_new_game_and_a_players_own_saves_are_safe():
    old_game, own = keep(played(1, seed=1), automatic=True), keep(played(1, seed=2), automatic=False)
    newer = [keep(played(turns, seed=2), automatic=True) for turns in range(5)]
    assert {kept.path for kept in kept_saves()} == {old_game, own, *newer[-KEPT_PER_GAME:]}
    assert kept_saves()[0].path == newer[-1]
