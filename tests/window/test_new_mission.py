"""New mission and Fill this map, by mouse and key events."""

import multiprocessing

import pygame
import pytest

from skirmish.files import library
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.listings import listings
from skirmish.generator import recent, workshop
from skirmish.generator.codes import code_in
from skirmish.generator.commissions import Commission
from skirmish.generator.workshop import ANY_SEED, Workshop
from skirmish.play.autosaves import keep
from skirmish.ui.routes import ToDebrief, ToMenu, ToNewMission, ToNewScenario
from skirmish.ui.screens.briefing import Briefing
from skirmish.ui.screens.new_mission import SETTLING, NewMission
from tests.files.samples import write
from tests.generator.stand_ins import benches, draft_with
from tests.generator.test_command import export
from tests.play.test_medals import begun, won
from tests.thinking import ONE_TRY, until
from tests.window.driver import match_of


@pytest.fixture
def started(monkeypatch, tmp_path):
    """The processes that the window starts, which work only when told to."""
    monkeypatch.setattr(library, "SHIPPED", tmp_path)
    draft_with(monkeypatch)
    return benches(monkeypatch)


def unmeasured(window, started):
    opened = window(ToMenu())
    for name in ("New mission", "Difficulty: Unmeasured", "Make the mission"):
        opened.click(name)
    started[-1].finish()
    opened.frames(2)
    return opened


def test_one_is_prepared_hurried_cancelled_and_taken_up_again(window, started, monkeypatch):
    monkeypatch.setattr(workshop, "_REPORTING_SECONDS", -1)
    opened = window(ToNewMission())
    opened.click("Difficulty: Easy")
    assert not started
    opened.frames(2, SETTLING)
    while not opened.app.workshop.under_way(opened.screen.wanted).notes:
        started[0].step()
    opened.click("Make the mission")
    first = opened.app.dialog.making
    until(lambda: started[0].stopped)
    assert [each.urgent for each in started] == [False, True] and not started[1].stopped
    assert started[1].tasks[0][2][1] == first.notes
    opened.click("Cancel")
    until(lambda: started[1].stopped)
    assert isinstance(opened.screen, NewMission)
    monkeypatch.setattr(workshop, "_REPORTING_SECONDS", 1000)
    started[2].finish()
    opened.click("Make the mission")
    opened.frames()
    assert "Measured when it was made: easy" in opened.screen.scenario.file.briefing
    assert [each.urgent for each in started[3:]] == [False], "the next is prepared, and this one needed no process"


def test_a_mission_is_on_the_menu_only_once_it_is_kept(window, started):
    opened = unmeasured(window, started)
    title = opened.screen.loaded.title
    assert isinstance(opened.screen, Briefing) and not listings()
    opened.click("Keep")
    assert [each.title for each in listings()] == [title] and not recent.recent_missions()
    assert not opened.hot("Keep")
    opened.click("Begin")
    assert match_of(opened.screen).stakes.edition


def test_a_code_gives_the_same_mission_and_a_wrong_one_says_so(window, started):
    opened = unmeasured(window, started)
    first = opened.screen.loaded
    opened.click("Copy the code")
    code = code_in(first.scenario.file.briefing)
    assert code in opened.app._toast[0]
    opened.app.replace(ToNewMission())
    opened.frames()
    opened.click("Code")
    opened.type(code[:-1])
    opened.key(pygame.K_RETURN)
    assert "16 letters" in opened.screen._problem and not opened.app.dialog
    opened.type(code[-1])
    opened.click("Open the code")
    started[-1].finish()
    opened.frames(2)
    assert opened.screen.loaded.document.source == first.document.source


def test_unkept_missions_do_not_pile_up_but_an_unfinished_one_stays_and_resumes(window, started, monkeypatch):
    monkeypatch.setattr(recent, "MOST_RECENT", 2)
    loaded = unmeasured(window, started).screen.loaded
    (match := begun(loaded)).play()
    keep(match, automatic=True)
    names = [recent.add_recent(f"{ONE_TRY}# {number}").stem for number in range(4)]
    assert len(recent.recent_missions()) == 3 and names[:3] == ["one-try", "one-try-2", "one-try-3"]
    menu = window(ToMenu())
    menu.click(f"Continue {loaded.title}, turn 1")
    assert match_of(menu.screen).loaded.title == loaded.title


def test_the_debrief_keeps_the_mission_and_leads_to_another(window, started):
    opened = unmeasured(window, started)
    opened.app.push(ToDebrief(won(opened.screen.loaded)))
    opened.frames()
    opened.click("Keep the mission")
    opened.click("Keep as a plan")
    assert "[[plans]]" in next(iter(library.library_files("scenarios").values())).read_text()
    opened.key(pygame.K_ESCAPE)
    opened.click("Next")
    assert isinstance(opened.screen, NewMission)


def test_an_export_is_filled_for_another_game_and_that_can_be_undone(window, monkeypatch, tmp_path):
    started, opened = benches(monkeypatch), window(ToNewScenario("spy-skirmish"))
    write(tmp_path / "house.dd2vtt", export())
    opened.send(pygame.DROPFILE, file=str(tmp_path / "house.dd2vtt"))
    for name in ("Fill this map", "Game: HEIST", "Difficulty: Unmeasured", "Fill it"):
        opened.click(name)
    started[0].finish()
    opened.frames(3)
    work = opened.screen.work
    assert work.system.id == "heist" and work.tree["objectives"] and work.draft.dirty
    assert not work.build.built.faults and work.build.built.ground.board.plan.image
    opened.click("Undo (Ctrl+Z)")
    assert work.draft.bare


def test_a_map_with_no_room_is_left_alone_and_the_reason_is_given(window, monkeypatch):
    started, opened = benches(monkeypatch), window(ToNewScenario("heist"))
    opened.click("Fill this map")
    opened.click("Fill it")
    started[0].finish()
    opened.frames()
    assert "it has no walls" in opened.app.dialog.text and not opened.screen.work.draft.dirty


def test_a_real_process_hands_back_a_refusal_and_none_is_left(tmp_path):
    shop, wanted = Workshop(), Commission("heist", ANY_SEED, map={"size": [9, 9]})
    before = set(multiprocessing.active_children())
    making = shop.order(wanted)
    until(lambda: making.over)
    assert "it has no walls" in making.fault
    with pytest.raises(BadInput):
        shop.collect(wanted)
    shop.prepare(wanted._replace(map=None))
    shop.close()
    until(lambda: set(multiprocessing.active_children()) <= before)
