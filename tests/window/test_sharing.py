"""Packs, printing, reports and play by post, with the mouse."""

import pygame
import pytest

from skirmish.files.saves.file import read_save, write_save
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.autosaves import keep, resumed, saved
from skirmish.play.match import Match
from skirmish.ui.routes import ToDebrief, ToEditFile, ToMenu, ToTable
from skirmish.ui.screens.briefing import Briefing
from skirmish.ui.screens.table import TableScreen
from tests.games import people
from tests.thinking import ONE_TRY, Absent, AtOnce, written


@pytest.fixture(autouse=True)
def downloads(tmp_path, monkeypatch):
    (folder := tmp_path / "downloads").mkdir()
    for module in ("dialogs.files", "screens.menu"):
        monkeypatch.setattr(f"skirmish.ui.{module}.user_downloads_path", lambda: folder)
    monkeypatch.setattr("skirmish.ui.dialogs.sharing.Local", AtOnce)
    return folder


def drop(opened, path):
    opened.send(pygame.DROPFILE, file=str(path))
    opened.frames(2)


def click(opened, *names):
    for name in names:
        opened.click(name)
        opened.frames()


def test_a_scenario_is_sent_from_the_editor_and_installed_from_the_menu(window, tmp_path, downloads, own_home):
    written(tmp_path, ONE_TRY)
    opened = window(ToEditFile(str(tmp_path / "scenario.toml")))
    click(opened, "Share", "One file to send", "Save", "Done")
    sent = (pack := downloads / "one-try.skirmish").read_bytes()
    click(opened, "Share", "One file to send", "Save")
    assert opened.app.dialog.title == "Replace it?"
    opened.app.replace(ToMenu())
    opened.frames()
    pack.with_name("cut.skirmish").write_bytes(sent[:-9])
    drop(opened, pack.with_name("cut.skirmish"))
    assert (opened.app.dialog.title, (own_home / "scenarios").exists()) == ("That pack will not open", False)
    click(opened, "Go on", "Open a file", pack.name)
    assert "One Try" in [listing.title for listing in opened.screen.listings]
    click(opened, "Play it")
    assert isinstance(opened.screen, Briefing)
    assert load_scenario("one-try").sources[0] == str(own_home / "scenarios" / pack.name)


def test_giving_up_a_pdf_leaves_nothing(window, downloads, monkeypatch):
    monkeypatch.setattr("skirmish.ui.dialogs.sharing.Local", Absent)
    opened = window(ToMenu())
    click(opened, "Share: First Night", "Print on Letter", "Save", "Cancel")
    assert (opened.app.dialog, list(downloads.iterdir())) == (None, [])


def test_the_debrief_writes_a_page_and_a_gif(window, tmp_path, downloads, monkeypatch):
    monkeypatch.setattr("skirmish.sharing.reporting.chances._MOST_GAMES", 4)
    monkeypatch.setattr("skirmish.sharing.reporting.chances.Local", Absent)
    monkeypatch.setattr("skirmish.sharing.reporting.chances._GRACE", 0)
    monkeypatch.setattr("skirmish.sharing.reporting.pictures._STILL", (200, 150))
    match = Match(written(tmp_path, ONE_TRY), {"agents": "careful", "antagonists": "careful"}, 1)
    match.play()
    click(window(ToDebrief(match)), "Battle report", "Save")
    assert b"careful bots win" in (downloads / "one-try-report.html").read_bytes()
    assert (downloads / "one-try-report.gif").read_bytes().startswith(b"GIF89a")


def test_a_named_save_is_listed_and_opens_from_anywhere(window, tmp_path, own_home):
    opened = window(ToTable(people(written(tmp_path, ONE_TRY), 1)))
    opened.settle()
    opened.screen.pause()
    opened.frames()
    click(opened, "Save as")
    opened.type("For Zoë")
    click(opened, "Save", "Done")
    opened.app.replace(ToMenu())
    assert [path.name for path, _ in opened.screen.named_saves] == ["For Zoë.json"]
    drop(opened, (own_home / "saves" / "For Zoë.json").rename(tmp_path / "attachment.txt"))
    assert isinstance(opened.screen, TableScreen)


def test_a_game_that_comes_back_by_post_is_the_same_game(tmp_path):
    match = Match(written(tmp_path, ONE_TRY), {"agents": "careful", "antagonists": "careful"}, 1)
    match.play(turns=1)
    match.seats = both = dict.fromkeys(match.seats, "human")
    keep(match, automatic=True)
    match.seats = dict.fromkeys(both, "careful")
    match.play(turns=1)
    write_save(tmp_path / "reply.json", saved(match)._replace(seats=both))
    assert resumed(read_save(tmp_path / "reply.json")).number == match.number
