"""A mission of several stages in the window."""

import pygame
import pytest

from skirmish.engine.questions import Order
from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab.session import LabSession
from skirmish.lab.workers import Workers
from skirmish.play.autosaves import saved
from skirmish.play.seats import seating
from skirmish.ui.dialogs.messages import StageBriefing
from skirmish.ui.routes import ToBriefing, ToLab, ToReplay, ToTable
from skirmish.ui.screens.debrief import Debrief
from tests.games import bots, people
from tests.play.missions import SIZES, write_mission

TO_THE_GOAL = Order("move", points=((11, 4),))


@pytest.fixture
def mission(monkeypatch, tmp_path):
    gate = write_mission(monkeypatch, tmp_path)
    return lambda *changes: load_scenario(str(gate), changes)


def win_a_stage(window):
    window.settle()
    window.give(TO_THE_GOAL)
    window.settle()


def test_the_table_turns_to_each_stage_with_its_briefing_and_the_debrief_shows_all(window, mission):
    window = window(ToTable(people(mission(), 1)))
    table = window.screen
    for stage, said in zip(table.scenario.stages[1:], ("On to the yard.", "On to the vault."), strict=True):
        win_a_stage(window)
        dialog = window.app.dialog
        assert isinstance(dialog, StageBriefing) and (dialog.stage, dialog.said) == (stage, said)
        window.click("Go on")
        window.settle()
        window.key(pygame.K_m)
        assert table.board is table.ruler.board is table.ordering.scenario.board is stage.board
        assert table.camera.size == stage.board.plan.size
        window.key(pygame.K_m)
    win_a_stage(window)
    assert isinstance(window.screen, Debrief)
    assert [(part.board.plan.size, bool(part.routes)) for part in window.screen.parts] == [(s, True) for s in SIZES]


def test_undo_turns_back_to_the_earlier_map(window, mission):
    window = window(ToTable(people(mission(), 1)))
    win_a_stage(window)
    window.click("Go on")
    window.settle()
    window.key(pygame.K_z, pygame.KMOD_CTRL)
    window.settle()
    assert window.screen.camera.size == SIZES[0] and window.screen.ordering.origin == (2, 4)


def test_the_curtain_comes_and_goes_with_each_stages_fog(window, mission):
    loaded = mission("next.scenario.rules.fog=true")
    window = window(ToTable(people(loaded, 1, *loaded.scenario.sides)))
    table = window.screen
    assert table.session.taking_turns is False
    win_a_stage(window)
    assert table.session.curtain and "groom" not in [token.id for token in table.scene.tokens]
    window.click("Lift the curtain")
    window.settle()
    assert window.app.dialog.stage.title == "The Yard"
    window.click("Go on")
    win_a_stage(window)
    assert window.app.dialog.stage.title == "The Vault"
    window.click("Go on")
    window.settle()
    assert table.session.taking_turns is False and table.ordering and not window.app.dialog


def test_a_replay_is_scrubbed_from_map_to_map(window, mission):
    (match := bots(mission(), 1)).play()
    window = window(ToReplay(saved(match)))
    for button, size in (("To the end", SIZES[2]), ("To the start", SIZES[0])):
        window.click(button)
        window.frames()
        assert window.screen.camera.size == window.screen.board.plan.size == size


def test_the_set_up_reaches_every_stage(window, mission):
    window = window(ToBriefing(mission()))
    window.screen.values["rules.fog"] = True
    window.click("Then: The Vault: Skip it")
    window.click("Begin")
    loaded = window.screen.loaded
    assert all(stage.fog for stage in loaded.scenario.stages) and 'next.scenario.next.when="never"' in loaded.sets


def test_the_lab_shows_each_stage_on_its_own_map_and_changes_that_stage(window, mission):
    session = LabSession(mission(), seating(mission().scenario), games=2, jobs=1)
    session.viewer = Workers(1)
    session.cancel()
    with Workers(1) as workers:
        list(workers.play([session.study.base]))
    window = window(ToLab(session))
    lab = window.screen
    try:
        window.click("Stage: The Vault")
        window.frames()
        assert lab.camera.size == SIZES[2] and "Result of The Vault" in window.names
        window.click_at((7, 4))
        window.frames()
        assert window.screen.playback.stage.title == "The Vault"
        window.click("Back to the lab")
        window.click_pixel(lab.camera.pixel((15, 9)), release=lab.camera.pixel((8, 18)))
        assert [change.partition("=")[0] for change in session.changes] == ["next.scenario." * 2 + "figures.clerk.at"]
    finally:
        session.close()


def test_a_later_stage_has_its_own_heading_in_the_log_until_it_is_undone(window, mission):
    window = window(ToTable(people(mission(), 1)))
    table = window.screen
    win_a_stage(window)
    assert table.scenario.stages[1].title in [event.text for event in table.playback.lines]
    table.undo()
    assert table.playback.lines == table.playback.log
