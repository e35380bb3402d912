"""Whole games through the window, by mouse and key events."""

import re

import pygame
import pytest

from skirmish.engine.game import Game
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import read_save
from skirmish.play.autosaves import keep, kept_saves
from skirmish.play.match import Match
from skirmish.play.story import log_lines
from skirmish.rules.schema import title_of
from skirmish.systems import SYSTEMS, system_named
from skirmish.ui.app import App
from skirmish.ui.dialogs.forms import FormDialog
from skirmish.ui.router import screen_for
from skirmish.ui.routes import ToMenu, ToTable
from skirmish.ui.screens import briefing
from skirmish.ui.screens.debrief import Debrief
from skirmish.ui.screens.menu import Menu
from skirmish.ui.screens.replay import Replay
from skirmish.ui.screens.table import TableScreen
from tests.games import advice, bots, moved, people, shipped
from tests.window.driver import match_of


@pytest.fixture(autouse=True)
def fixed_seed(monkeypatch):
    monkeypatch.setattr(briefing, "fresh_seed", lambda: 1)


def play(window, until=lambda: False):
    """Gives how many times the curtain was lifted."""
    curtains = 0
    window.settle()
    while isinstance(table := window.screen, TableScreen) and not until():
        if window.app.dialog:
            window.click("Take as written" if isinstance(window.app.dialog, FormDialog) else "Go on")
        elif table.ordering:
            window.give(advice(match_of(table), table.ordering.question))
        else:
            window.click("Lift the curtain")
            curtains += 1
        window.settle()
    return curtains


@pytest.mark.parametrize("title", ["Villa Volkov", "First Night", "Countdown"])
def test_a_whole_game_from_the_menu_to_the_debrief_is_the_one_that_a_headless_one_would_be(window, title):
    window = window(ToMenu())
    window.click(title)
    window.click("Begin")
    table = window.screen
    play(window)
    assert isinstance(window.screen, Debrief)
    game = match_of(table).game
    headless = Game(game.rules, game.start)
    for entry in game.journal:
        headless.advance()
        for given in entry.answers:
            headless.answer(given.answer)
    assert list(headless.events()) == list(game.events())
    seen = table.playback.viewpoint
    shown = (event for step in range(seen.steps) for event in seen.events_in(step))
    assert log_lines(table.playback.log) == log_lines(shown)
    assert len(match_of(table).marks) > 5
    assert window.app.ui.cut == set()
    window.click("Menu")
    assert isinstance(window.screen, Menu)


def test_the_menu_lists_one_system_at_a_time_and_opens_its_rules(window, own_home):
    (own_home / "scenarios").mkdir()
    (own_home / "scenarios" / "torn.toml").write_text("name = ")
    window = window(ToMenu())
    for system in SYSTEMS:
        window.click("HEIST" if system == "heist" else title_of(system).title())
        shown = {
            listing.system for listing in window.screen.listings if f"Balance lab: {listing.title}" in window.names
        }
        assert shown <= {system}
        window.click("How to play")
        assert window.app.dialog.title == system_named(system).title
        for topic in window.app.dialog.topics:
            window.click(topic.title)
        window.click("Close")
    for name in ("Unreadable", "Torn"):
        window.click(name)
    assert "not valid TOML" in window.app.dialog.text
    assert window.app.ui.cut == set()


def test_bots_can_be_watched_and_play_the_same_game_as_headless(window):
    window = window(ToMenu())
    window.click("First Night")
    window.click("Agents: Bot")
    window.click("Watch the bots")
    window.settle()
    headless = bots(shipped("first-night"), 1)
    headless.play()
    assert match_of(window.screen).game.journal == headless.game.journal


def test_the_set_up_screen_changes_seats_difficulty_and_rules(window):
    window = window(ToMenu())
    window.click("Villa Volkov")
    for name in ("Agents: Bot", "Antagonists: Person", "Difficulty: Easy", "House rules: By the book", "Begin"):
        window.click(name)
    match, usual = match_of(window.screen), shipped("villa-volkov").scenario.start.pieces
    rules, pieces = match.scenario.setting.rules, match.scenario.start.pieces
    assert (match.humans, rules.guard_sight, rules.premeasure) == (["antagonists"], 0, False)
    assert (pieces["gate"].cool, pieces["vale"].brawn) == (usual["gate"].cool + 1, usual["vale"].brawn - 1)
    play(window)
    assert isinstance(window.screen, Debrief)


def test_hot_seat_builds_a_team_and_deploys_with_the_mouse(window):
    window = window(ToMenu())
    window.click("Pier Four")
    window.click("Begin hot-seat")
    window.settle()
    window.click("Lift the curtain")
    window.settle()
    window.click("More Brains")
    assert not next(hot for hot in window.app.ui.hots if hot.name == "Done").action
    for name in ("Less Cool", "Softly Softly", "Done"):
        window.click(name)
    table = window.screen
    play(window, lambda: table.ordering and table.ordering.question.key == "post")
    goon = table.acting
    window.click("Mobile")
    window.click_at((14, 12))
    window.click_at((14, 6))
    play(window, lambda: table.ordering and table.ordering.question.key == "camera")
    for point in ((11, 20), (0, 12)):
        window.click_at(point)
    assert table.ordering.question.key == "camera"  # That was outside the docks, and facing the start.
    window.key(pygame.K_ESCAPE)
    for point in ((43, 14), (43, 24)):
        window.click_at(point)
    world = match_of(table).game.world
    assert (world.pieces["vale"].brains, "softly softly" in world.pieces["vale"].abilities) == (4, True)
    assert len(world.pieces[goon].duty.patrol) == 2
    assert [round(thing.facing) for thing in world.ledger.things if thing.kind == "camera"] == [180]


def test_hot_seat_in_fog_can_stop_for_the_night_and_carry_on(window):
    first = window(ToMenu())
    first.click("Pier Four")
    first.click("Begin hot-seat")
    match = match_of(first.screen)
    play(first, lambda: match.game.world.turn == 3 and first.screen.ordering)
    first.click("Menu")
    first.click("Leave for the menu")
    first.click("Continue Pier Four, turn 3")
    first.settle()
    again = match_of(first.screen)
    assert again is not match
    assert again.game.world == match.game.world
    assert "Lift the curtain" in first.names
    again.delegated |= {(side, "shoot") for side in again.seats}
    curtains = play(first)
    assert isinstance(first.screen, Debrief)
    assert curtains <= 3 * (again.game.world.turn - 2)


def test_no_frame_of_the_curtain_or_the_table_depends_on_a_secret(window):
    loaded, frames = shipped("villa-volkov", "rules.fog=true"), []
    for secret in ((33.4, 17.2), (12.0, 18.5)):
        game = Game(loaded.scenario, moved(loaded.scenario.start, "boris", secret))
        match = Match(loaded, dict.fromkeys(loaded.scenario.sides, "human"), 1, game=game)
        opened = window(ToTable(match))
        opened.settle()
        curtain = opened.pixels()
        opened.click("Lift the curtain")
        opened.settle()
        opened.point_at((12, 18.5))
        frames.append((curtain, opened.pixels()))
    assert frames[0] == frames[1]
    assert frames[0][0] != frames[0][1]


def test_a_replay_plays_pauses_steps_scrubs_and_can_be_taken_over(window):
    match = bots(shipped("villa-volkov"), 1)
    match.play()
    keep(match, automatic=False)
    window = window(ToMenu())
    window.click("Saves and replays")
    window.click("Watch")
    replay = window.screen
    window.frames(3, 1.0)
    window.click("Play or pause")
    paused = replay.playback.steps
    window.frames(3, 5.0)
    assert 0 < replay.playback.steps == paused
    window.click("Step forward")
    window.frames(2, 5.0)
    assert replay.playback.steps > paused
    window.click("To the end")
    unnumbered = [re.sub(r" #\d+", "", line) for line in log_lines(replay.playback.log)]
    assert unnumbered == log_lines(match.game.events())
    window.click_pixel(replay._bar.center)
    steps = replay.playback.steps
    assert steps == pytest.approx(replay.total / 2, abs=3)
    window.click("Agents")
    window.settle()
    assert match_of(window.screen).humans == ["agents"]
    assert match_of(window.screen).game.journal[:steps] == match.game.journal[:steps]


def test_a_damaged_save_offers_the_last_good_autosave(window):
    match = people(shipped("villa-volkov"), 1)
    match.play()
    keep(match, automatic=True)
    keep(match, automatic=True).write_text("{")
    window = window(ToMenu())
    window.click("Continue Villa Volkov, turn 1")
    window.click("Open the last good autosave")
    assert match_of(window.screen).game.world == match.game.world


def test_an_unexpected_error_saves_the_game_before_it_is_reported(monkeypatch):
    match = people(shipped("villa-volkov"), 1)
    match.play()
    match.give(advice(match))
    monkeypatch.setattr(TableScreen, "draw", lambda self, ui: 1 / 0)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    with pytest.raises(BadInput, match=r"ZeroDivisionError.*was saved"):
        App(screen_for, (1280, 720)).run(ToTable(match))
    assert read_save(kept_saves()[0].path).game.world == match.game.world


def test_watching_an_unfinished_game_in_fog_asks_first(window):
    match = bots(shipped("pier-four"), 1)
    match.play(1)
    keep(match, automatic=False)
    window = window(ToMenu())
    window.click("Saves and replays")
    window.click("Watch")
    assert isinstance(window.screen, Menu)
    window.click("Show everything")
    assert isinstance(window.screen, Replay)
