"""Ctrl+C and dying workers, at the worst moments."""

import json
import multiprocessing
import os
import signal
import struct
import sys
from concurrent.futures import BrokenExecutor
from multiprocessing.connection import Connection

import pygame
import pytest

import skirmish
from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab import report, work, workers
from skirmish.lab.batch import Batch
from skirmish.lab.session import LabSession
from skirmish.play.executors import Local
from skirmish.ui.app import App
from tests.cli.running import invoke
from tests.lab.samples import CAREFUL, begun, finished, timeless

posix = pytest.mark.skipif(sys.platform == "win32", reason="Its pipes carry whole messages")


@pytest.fixture(autouse=True)
def usual_handler():
    """A run started in the background has Ctrl+C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert not multiprocessing.active_children()


def before_call(monkeypatch, owner, name, number, act):
    real, calls = getattr(owner, name), []

    def wrapped(*arguments):
        calls.append(None)
        if len(calls) == number:
            act()
        return real(*arguments)

    monkeypatch.setattr(owner, name, wrapped)


def ctrl_c_twice():
    signal.raise_signal(signal.SIGINT)
    signal.raise_signal(signal.SIGINT)


def die_while_replying():
    def half(pipe, reply):
        os.write(pipe.fileno(), struct.pack("!i", 1000) + b"half")
        os.kill(os.getpid(), signal.SIGKILL)

    Connection.send = half


def deadly_from_the_fifth_game(job, numbers, built):
    return work.play_games(job, numbers, built) if numbers.start < 4 else os._exit(1)


@posix
def test_a_worker_killed_in_the_middle_of_its_reply_is_not_waited_for():
    with Local(1, polite=False) as pool, pytest.raises(BrokenExecutor):
        pool.submit(die_while_replying).result(timeout=120)


def test_workers_that_keep_dying_leave_the_games_that_they_played(monkeypatch, folder):
    monkeypatch.setattr(workers, "play_games", deadly_from_the_fifth_game)
    monkeypatch.setattr(workers, "LARGEST_CHUNK", 1)
    monkeypatch.setattr(workers, "AHEAD", 1)
    result = invoke("balance duel --games 50 --bot agents=careful --jobs 2 --csv games.csv --json")
    assert result.exit_code == 1 and "keep dying" in result.stderr
    assert json.loads(result.stdout)["games"] == 4 == len((folder / "games.csv").read_bytes().splitlines()) - 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_while_a_game_is_counted_leaves_the_start_of_the_batch(monkeypatch, jobs):
    before_call(monkeypatch, Batch, "add", 5, ctrl_c_twice)
    with pytest.raises(KeyboardInterrupt) as caught:
        skirmish.balance("duel", 9_000_000, bots=CAREFUL, jobs=jobs)
    found = caught.value.results
    assert found["games"] >= 5
    assert timeless(found) == timeless(finished(begun(games=found["games"])).document()) | {"complete": False}


def test_ctrl_c_ends_a_game_in_the_commands_own_process(monkeypatch, folder):
    monkeypatch.setattr(workers, "LARGEST_CHUNK", 1)
    before_call(monkeypatch, work, "played", 4, ctrl_c_twice)
    before_call(monkeypatch, report, "write_report", 1, ctrl_c_twice)
    result = invoke("balance duel --games 50 --bot agents=careful --jobs 1 --no-styles --report a.html --csv a.csv")
    assert result.exit_code == 130 and "Stopped after 3 of 50 games" in result.stderr and "3 games in" in result.stdout
    assert "3 games of the 50 asked for" in (folder / "a.html").read_text(encoding="utf-8")
    assert len((folder / "a.csv").read_bytes().splitlines()) == 4


def test_ctrl_c_in_tune_prints_the_trials_so_far(monkeypatch):
    before_call(monkeypatch, Batch, "add", 5, ctrl_c_twice)
    result = invoke("tune duel --target agents=0.5 --vary turn_limit=2 --jobs 1 --json")
    found = json.loads(result.stdout)
    assert result.exit_code == 130 and found["path"] is None and found["tried"][0]["search"]["games"] >= 5


def test_ctrl_c_reaches_the_window_between_games(monkeypatch):
    before_call(monkeypatch, Batch, "add", 1, ctrl_c_twice)
    bench = LabSession(load_scenario("duel"), begun().seats, jobs=1)
    with pytest.raises(KeyboardInterrupt):
        while bench.running:
            bench.pump(0.01)
    bench.close()
    assert bench.study.base.played == bench.study.base.results.total() >= 1


def test_a_worker_with_another_skirmish_is_not_taken_for_a_refused_change(monkeypatch):
    monkeypatch.setattr(work, "__version__", "0.0.1")
    result = invoke("tune duel --target agents=0.5 --vary turn_limit=2 --jobs 1")
    assert result.exit_code == 1 and "a worker has Skirmish 0.0.1" in result.stderr


def test_ctrl_c_in_the_lab_prints_the_result_and_the_changes(monkeypatch):
    def frame(app, seconds):
        bench = app.screen.session
        if not bench.changes:
            bench.change("Longer", ["turn_limit=2"])
        bench.pump(0.01)
        if bench.study.base.played:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(App, "frame", frame)
    monkeypatch.setattr(pygame, "quit", lambda: None)  # Other tests share its fonts.
    printed = invoke("lab duel --jobs 1").stdout
    assert "The Agents win" in printed and "--set turn_limit=2" in printed
