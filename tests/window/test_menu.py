"""The menu: what it remembers, what it puts forward, unfinished games, and its covers."""

import multiprocessing

import pygame
import pytest

from skirmish.draw import covers
from skirmish.files import library
from skirmish.files.record import read_record, record_path
from skirmish.files.saves.file import read_save
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.autosaves import keep, kept_saves, unfinished
from skirmish.play.executors import Local
from skirmish.ui.routes import ToDebrief, ToMenu, ToTable
from skirmish.ui.screens.debrief import STRAY_CLICKS, Debrief
from skirmish.ui.screens.menu import Menu
from tests.games import advice
from tests.play.test_medals import begun, to_a_rewind, won
from tests.thinking import ONE_TRY, Doomed, Forgiving, until
from tests.window.driver import match_of


@pytest.fixture(autouse=True)
def small_library(own_home, tmp_path, monkeypatch):
    """Three scenarios of the user's own, and none shipped."""
    monkeypatch.setattr(library, "SHIPPED", tmp_path)
    monkeypatch.setattr(covers, "Local", Forgiving)
    monkeypatch.setattr(covers, "SIZE", (160, 160))
    (folder := own_home / "scenarios").mkdir()
    for name, keys, place in (
        ("duel", "order = 1\nplayers = 2", 2),
        ("job", "order = 2", 3),
        ("lesson", "tutorial = true", 4),
    ):
        text = ONE_TRY.replace('name = "One Try"', f'name = "The {name.title()}"\n{keys}')
        (folder / f"{name}.toml").write_text(text.replace("at = [2, 5]", f"at = [{place}, 5]"))
    return folder


def opened(window):
    menu = window(ToMenu())
    menu.frames(5)
    return menu


def tips(menu, name):
    return [hot.tip for hot in menu.app.ui.hots if hot.name == name]


def win(name, **how):
    keep(won(load_scenario(name), **how), automatic=True)


def begin(name, seed=1):
    match = begun(load_scenario(name), seed, "three")
    match.play()
    match.give(advice(match))
    keep(match, automatic=True)
    return match


def test_next_is_the_tutorial_and_then_the_first_for_one_player_that_is_not_won(window):
    for name in ("lesson", "job"):
        menu = opened(window)
        menu.click("Play")
        assert menu.screen.loaded.name == name
        win(name)
    assert opened(window).screen.shelf.next_for("spy-skirmish") is None


def test_a_card_has_its_medals_until_the_scenario_is_edited(window, small_library):
    def earned():
        return [tip for tip in tips(opened(window), "medal silent") if "Not yet" not in tip]

    win("job", rewinds="three")
    told = ["Silent: Win without the Alarm being raised.\nEarned with three rewinds."]
    assert earned() == told
    text = (small_library / "job.toml").read_text()
    (small_library / "job.toml").write_text(text.replace('"locked"', '"open"'))
    assert earned() == []
    assert "edited" in opened(window).names
    (small_library / "job.toml").write_text(f"# As it was.\n{text}")
    assert earned() == told


def test_every_unfinished_game_is_listed_and_discarding_one_asks_first(window):
    begin("job")
    keep(second := begin("job", 2), automatic=False)
    begin("duel")
    win("lesson")
    menu = opened(window)
    assert len([name for name in menu.names if name.startswith("Continue The")]) == 3
    for name in ("Discard The Duel, turn 1", "Keep it"):
        menu.click(name)
    assert len(unfinished(kept_saves())) == 3
    for name in ("Discard The Duel, turn 1", "Discard it"):
        menu.click(name)
    assert [kept.scenario for kept in unfinished(kept_saves())] == ["job", "job"]
    menu.click("Continue")
    assert match_of(menu.screen).seed == second.seed


def test_restart_gives_up_the_game_and_keeps_its_set_up(window):
    match = begin("job")
    match.stakes = match.stakes.after_a_rewind()
    table = window(ToTable(match))
    table.settle()
    table.screen.pause()
    table.frames()
    for name in ("Restart", "Give up and restart"):
        table.click(name)
    again = match_of(table.screen)
    assert (again.marks, again.stakes.rewinds_left, again.stakes.edition) == ([], 3, match.stakes.edition)
    assert kept_saves() == []


def test_a_damaged_record_is_told_of_and_set_aside_only_on_request(window, own_home):
    record_path().write_text("format = 1\ngames = 3")
    win("job")
    menu = opened(window)
    menu.click("Your record cannot be read")
    assert menu.app.dialog.text.startswith("record.toml, line 2: games")
    menu.click("Set it aside, and begin a new record")
    assert (own_home / "old-record.toml").read_text() == "format = 1\ngames = 3"
    assert ("Your record cannot be read" in menu.names, read_record().games) == (False, ())


def test_a_cover_shows_no_figure_thing_or_lock(small_library):
    other = ONE_TRY.replace("[2, 5]", "[4, 2]").replace("[14, 5]", "[12, 8]").replace('"locked"', '"closed"')
    pictures = []
    for text in (ONE_TRY, other, other.replace("[10, 10]", "[10, 8]")):
        (small_library / "job.toml").write_text(text)
        pictures.append(covers.make_cover(str(small_library / "job.toml")).jpeg)
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_cover_is_kept_until_its_files_change_or_it_is_damaged(small_library, own_home, monkeypatch):
    path = str(small_library / "job.toml")
    cover = covers.make_cover(path)
    assert covers.kept_cover(path) == cover
    (own_home / "cache" / "covers" / cover.facts.picture).write_bytes(cover.jpeg[:100])
    assert covers.kept_cover(path) is None
    assert covers.make_cover(path) == cover
    (own_home / "maps").mkdir()
    assert covers.kept_cover(path) is None
    monkeypatch.setattr(covers, "bare_board", None)
    assert covers.make_cover(path).jpeg == cover.jpeg


def test_a_faulty_scenario_is_never_next_and_a_dying_painter_harms_nothing(window, small_library, monkeypatch):
    (small_library / "lesson.toml").write_text('format = 1\nsystem = "spy-skirmish"\ntutorial = true')
    assert opened(window).screen.shelf.next_for("spy-skirmish").name == "job"
    (small_library / "job.toml").write_text(ONE_TRY)
    monkeypatch.setattr(covers, "Local", Doomed)
    menu = opened(window)
    menu.click("One Try")
    assert menu.screen.loaded.name == "job"


def test_covers_are_made_in_a_process_that_ends_with_the_menu(window, monkeypatch):
    monkeypatch.setattr(covers, "Local", Local)
    menu = window(ToMenu())
    until(lambda: menu.screen.update(0) or menu.screen.shelf.covers.made)
    menu.key(pygame.K_RETURN)
    assert not isinstance(menu.screen, Menu)
    assert not multiprocessing.active_children()


def test_a_click_meant_for_the_table_does_not_leave_the_debrief(window):
    match = won(load_scenario("lesson"))
    opened = window(ToDebrief(match))
    opened.hover(opened.hot("Next").area.center)
    opened.app.replace(ToDebrief(match))
    opened.frames()
    opened.click("Next")
    assert isinstance(opened.screen, Debrief)
    opened.frames(1, STRAY_CLICKS)
    opened.click("Next")
    assert not isinstance(opened.screen, Debrief)


def test_the_debrief_records_its_medals_and_leads_on_or_back(window):
    match = won(load_scenario("lesson"), rewinds="none")
    debrief = window(ToDebrief(match))
    assert read_record().games[0].medals == ("won", "silent", "unhurt")
    assert tips(debrief, "medal won") == ["Won: Win as the Agents.\nEarned with no rewinds."]
    assert [(sheet.id, fate) for sheet, fate in debrief.screen.team] == [("quill", "Fit")]
    debrief.click("Next")
    assert debrief.screen.loaded.name == "job"
    debrief = window(ToDebrief(match))
    debrief.click("Restart")
    assert (match_of(debrief.screen).stakes, len(read_record().games)) == (match.stakes, 1)


def test_the_briefing_sets_the_rewinds_and_the_table_counts_them(window):
    menu = opened(window)
    menu.click("Play")
    for name in ("Rewinds: Three", "Begin"):
        menu.click(name)
    match = match_of(menu.screen)
    assert (match.stakes.rewinds, match.stakes.no_medals) == ("three", "")
    table = window(ToTable(to_a_rewind(begun(match.loaded, won(match.loaded).seed, "three"))))
    table.settle()
    table.click("Rewind")
    table.settle()
    assert read_save(kept_saves()[0].path).stakes.rewinds_left == 2
