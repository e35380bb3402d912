"""Commands keep what they replace, keep people's seats and secrets, and lose no sign."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from skirmish.cli.signs import PLAIN
from skirmish.files.library import SHIPPED
from skirmish.files.saves.file import read_save, write_save
from skirmish.play.autosaves import saved
from tests.cli.running import invoke
from tests.games import advice, people, shipped


def hot_seat(name):
    loaded = shipped(name)
    match = people(loaded, 1, *loaded.scenario.sides)
    match.number = 77
    for _ in range(3):
        match.play()
        match.give(advice(match))
    write_save(Path("game.json"), saved(match))
    return match


@pytest.mark.parametrize("line", ["run job --turns 0 --save mine.json", "render job --size 100 -o mine.png"])
def test_what_an_output_replaces_is_kept_and_named(folder, line):
    (folder / line.split()[-1]).write_text("a day's work")
    result = invoke(line)
    assert result.exit_code == 0
    assert "is now mine.bak" in result.stderr
    assert (folder / "mine.bak").read_text() == "a day's work"


@pytest.mark.parametrize("turns", [0, 1])
def test_run_gives_a_saved_game_back_to_its_people(turns):
    match = hot_seat("first-night")
    assert invoke(f"run game.json --turns {turns} --save game.json").exit_code == 0
    save = read_save(Path("game.json"))
    assert (save.seats, save.marks, save.number) == (match.seats, tuple(match.marks), 77)


def test_a_side_that_is_handed_to_a_bot_stays_with_it():
    hot_seat("first-night")
    invoke("run game.json --turns 0 --bot antagonists=random --save game.json")
    assert read_save(Path("game.json")).seats == {"agents": "human", "antagonists": "random"}


@pytest.mark.parametrize("line", ["run game.json --turns 0", "render game.json --size 100 -o board.png"])
def test_two_peoples_secrets_need_reveal(line):
    hot_seat("pier-four")
    refused = invoke(line)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "--reveal" in refused.stderr
    assert invoke(f"{line} --reveal").exit_code == 0


def test_a_terminal_without_our_signs_gets_plain_ones():
    line = [sys.executable, "-m", "skirmish", "run", "villa-volkov", "--seed", "1"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(SHIPPED)}
    log = subprocess.run(line, env=environment, capture_output=True, check=True).stdout.decode("cp1252")
    assert log == invoke("run villa-volkov --seed 1").stdout.replace("″", '"').replace("−", "-")
    assert '"' in log


def test_every_sign_that_the_rules_print_has_a_plain_spelling():
    sources = [
        path for part in ("engine", "rules", "systems", "play") for path in (SHIPPED / "skirmish" / part).rglob("*.py")
    ]
    signs = {sign for path in sources for sign in path.read_text("utf-8") if not sign.isascii() and not sign.isalpha()}
    assert signs <= set(PLAIN)
