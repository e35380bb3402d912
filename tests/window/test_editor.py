"""The editor, by mouse and key events."""

import json
import random
import time

import pygame
import pytest

from skirmish.editing import recovery
from skirmish.editing.draft import new_draft, open_draft
from skirmish.editing.shapes import lists_of
from skirmish.files.library import SHIPPED, home
from skirmish.files.scenarios.loading import load_scenario
from skirmish.systems import SYSTEMS
from skirmish.ui.routes import ToEditor, ToMenu, ToNewScenario
from skirmish.ui.screens.debrief import Debrief
from skirmish.ui.screens.editor.screen import Editor
from skirmish.ui.screens.table import TableScreen
from tests.files.samples import MAP, SCENARIO, png, write
from tests.window.monkey import fiddle
from tests.window.test_games import play

CTRL = pygame.KMOD_CTRL


class Hand:
    def __init__(self, window):
        self.window, self.click = window, window.click

    @property
    def tree(self):
        return self.window.screen.work.tree

    def at(self, *points):
        for p in points:
            self.window.click_pixel(self.window.screen.work.camera.pixel(p))

    def drag(self, a, b):
        pixel = self.window.screen.work.camera.pixel
        self.window.click_pixel(pixel(a), release=pixel(b))

    def press(self, *names):
        for name in names:
            self.click(name)

    def answer(self, text):
        self.window.type(text)
        self.click("Done")

    def problems(self):
        work = self.window.screen.work
        while not work.build.settled(work.tree):
            time.sleep(0.005)
            self.window.frames(1, 1.0)
        return [fault.text for fault in work.build.faults]


@pytest.fixture
def edit(window):
    return lambda draft=None: Hand(window(ToEditor(draft)))


def test_a_scenario_is_built_from_an_empty_table_saved_reopened_and_played(window):
    hand = Hand(window := window(ToMenu()))
    hand.press("Make your own", "Tool: Wall")
    hand.at((14, 4), (30, 4), (30, 16), (14, 16), (14, 4))
    hand.click("Tool: Door")
    hand.drag((14, 9), (14, 11))
    hand.click("Tool: Room")
    hand.drag((14, 4), (30, 16))
    hand.click("Tool: Cover")
    hand.at((20, 12), (23, 13))
    hand.click("Tool: Exit")
    hand.drag((1, 18), (5, 22))
    hand.click("Tool: Agent")
    hand.at((4, 10))
    hand.press("More Cool", "Tool: Item")
    hand.at((26, 8))
    hand.press("Goal: take this", "Tool: Patrol")
    hand.at((33, 4), (33, 16), (33, 16))
    hand.click("Tool: Guard")
    hand.drag((22, 20), (22, 23))
    hand.press("Back", "Briefing")
    window.type("Take it.")
    window.key(pygame.K_RETURN)
    hand.answer("Then run.")
    hand.press("Rules", "Premeasure: No")
    assert hand.problems() == []
    window.key(pygame.K_s, CTRL)
    hand.answer("The Shed")
    built = hand.tree
    hand.press("Files", "Leave for the menu", "Edit: The Shed")
    assert hand.tree == built
    file = load_scenario("the-shed").scenario.file
    assert ([f.guard for f in file.figures], file.figures[2].facing, file.briefing) == (
        [None, "mobile", "static"],
        180,
        "Take it.\nThen run.",
    )
    assert (file.figures[0].cool, file.figures[1].facing) == (7, 180)
    assert ([goal.kind for goal in file.objectives], file.rules.premeasure, len(built["map"]["walls"])) == (
        ["take", "escape"],
        False,
        2,
    )
    hand.click("Play")
    assert isinstance(window.screen, TableScreen)
    play(window)
    assert isinstance(window.screen, Debrief)
    hand.click("Editor")
    assert isinstance(window.screen, Editor)


def test_things_are_moved_turned_and_deleted_and_all_of_it_is_undone(edit):
    hand = edit(open_draft("villa-volkov"))
    before = hand.tree
    hand.drag((2, 27), (3, 24))
    hand.drag((3, 22.6), (5, 24))
    assert [hand.tree["figures"][0][key] for key in ("at", "facing")] == [[3, 24], 90]
    hand.window.key(pygame.K_DELETE)
    assert len(hand.tree["figures"]) == len(before["figures"]) - 1
    for _ in range(3):
        hand.window.key(pygame.K_z, CTRL)
    assert hand.tree is before
    hand.click("Redo")
    assert hand.tree["figures"][0]["at"] == [3, 24]


@pytest.mark.parametrize(("system", "tool"), [("heist", "Crew"), ("covert-ops", "Operative")])
def test_on_a_squared_board_a_figure_goes_to_the_square_that_was_clicked(edit, system, tool):
    hand = edit(new_draft(system))
    hand.click(f"Tool: {tool}")
    hand.at((5.9, 7.9))
    assert hand.tree["figures"][0]["at"] == [5.5, 7.5]


def test_a_problem_bars_play_and_a_click_on_it_selects_its_cause(edit):
    hand = edit(open_draft("villa-volkov"))
    hand.window.screen.work.set(("figures", 0, "at"), [8, 10])
    assert "Vesper Vale" in hand.problems()[0]
    assert not next(hot for hot in hand.window.app.ui.hots if hot.name == "Play").action
    hand.click("Problem 1")
    assert hand.window.screen.work.selected == ("figures", 0)
    hand.click("Find him room")
    assert hand.problems() == []


def test_quitting_asks_about_unsaved_work_and_a_crash_does_not_lose_it(edit):
    hand = edit()
    hand.click("Tool: Agent")
    hand.at((4, 10))
    hand.window.frames(2, 1.0)
    hand.window.send(pygame.QUIT)
    assert hand.window.app.running
    hand.window.screen.claim.release()  # As the system does when a process dies.
    after_a_crash = edit()
    after_a_crash.click("Carry on with it")
    assert after_a_crash.tree == hand.tree
    after_a_crash.window.send(pygame.QUIT)
    after_a_crash.click("Throw the changes away")
    after_a_crash.window.screen.leave()
    assert (after_a_crash.window.app.running, recovery.unsaved_drafts()) == (False, [])


def test_a_picture_is_put_underneath_and_scaled_by_two_clicks(edit):
    hand = edit()
    hand.click("Tool: Picture")
    hand.window.type(str(SHIPPED / "docs"))
    hand.window.key(pygame.K_RETURN)
    hand.press("table.png", "Tool: Scale")
    hand.at((5, 5), (15, 5))
    hand.answer("twenty")
    assert "Type a number" in hand.window.app.dialog.problem
    for _ in "twenty":
        hand.window.key(pygame.K_BACKSPACE)
    hand.answer("20")
    plan = hand.window.screen.work.build.built.ground.board.plan
    assert (plan.size[0], plan.image) == (pytest.approx(72, abs=0.5), (SHIPPED / "docs" / "table.png").read_bytes())


def test_a_dropped_export_is_imported_and_a_guess_can_be_changed(window, tmp_path):
    corners = [{"x": x, "y": y} for x, y in ((5, 2), (2, 2), (2, 8), (9, 8), (9, 2), (6, 2))]
    export = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 10}},
        "line_of_sight": [corners],
    }
    (path := tmp_path / "Crypt.dd2vtt").write_text(
        json.dumps(export | {"portals": [{"bounds": [corners[0], corners[-1]]}]})
    )
    hand = Hand(window(ToMenu()))
    hand.window.send(pygame.DROPFILE, file=str(path))
    hand.press("Choose the rules", "HEIST")
    hand.at((5.5, 2))
    hand.click("Make it a window")
    assert (hand.tree["system"], "doors" in hand.tree["map"], len(hand.tree["map"]["windows"])) == ("heist", False, 1)
    assert (home() / "maps" / "crypt.toml").is_file()


def test_an_enter_that_repeats_during_slow_work_does_not_dismiss_what_it_opened(window, tmp_path):
    (path := tmp_path / "bad.dd2vtt").write_text("{")
    hand = Hand(window(ToNewScenario("heist")))
    hand.press("Tool: Import")
    hand.window.send(pygame.TEXTINPUT, text=str(path))
    for _ in range(3):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
    hand.window.send(pygame.KEYUP, key=pygame.K_RETURN, mod=0)
    assert hand.window.app.dialog.title == "That map cannot be imported"
    hand.window.key(pygame.K_RETURN)
    assert hand.window.app.dialog is None


def test_the_first_of_a_crew_is_number_one(window):
    hand = Hand(window(ToNewScenario("heist")))
    hand.press("Tool: Crew")
    hand.at((3.5, 3.5))
    hand.at((6.5, 3.5))
    assert [figure["id"] for figure in hand.tree["figures"]] == ["crew-1", "crew-2"]


def test_a_broken_export_is_refused_and_the_draft_stays(edit, tmp_path):
    (path := tmp_path / "bad.dd2vtt").write_text("{")
    hand = edit(open_draft("villa-volkov"))
    hand.window.send(pygame.DROPFILE, file=str(path))
    assert (hand.window.app.dialog.title, hand.tree["name"]) == ("That map cannot be imported", "Villa Volkov")


def test_a_chases_circles_roads_and_cars_are_edited(edit):
    hand = edit(new_draft("covert-ops-chase"))
    hand.click("Tool: Circle")
    hand.at((20, 5))
    hand.press("Holds", "Hazard", "Tool: Road")
    hand.drag((12, 14), (20, 5))
    hand.press("One way: Yes", "Tool: Road")
    hand.at((20, 5), (38, 26))
    hand.click("Tool: Pursuer")
    hand.at((4, 14))
    assert (hand.tree["roads"][2], hand.tree["circles"][3]["holds"]) == (
        {"between": ["2", "4"], "one_way": True},
        "hazard",
    )
    assert (len(hand.tree["roads"]), len(hand.tree["cars"]), hand.problems()) == (4, 3, [])


def test_a_vehicle_with_no_place_is_added_manned_and_picked_on_the_board(edit):
    hand = edit(new_draft("pointman-chase"))
    hand.press("Tool: Sedan", "Passengers", "Add", "Someone new")
    assert (hand.tree["vehicles"][2]["passengers"], len(hand.tree["figures"]), hand.problems()) == (
        ["passenger"],
        4,
        [],
    )
    work = hand.window.screen.work
    hand.at(next(token.at for token in work.build.built.scene.tokens if token.id == "getaway"))
    assert work.selected == ("vehicles", 0)
    hand.click("Figures: Passenger")
    assert work.selected == ("figures", 3)


def test_a_room_is_walled_in_only_where_it_is_open_and_can_be_copied(edit):
    hand = edit()
    hand.click("Tool: Door")
    hand.drag((10, 5), (10, 7))
    hand.click("Tool: Room")
    hand.drag((4, 4), (10, 10))
    hand.press("Wall it in", "Wall it in", "Copy")
    (wall,) = hand.tree["map"]["walls"]
    assert sorted(wall["points"]) == [[4, 4], [4, 10], [10, 4], [10, 5], [10, 7], [10, 10]]
    assert [(zone["id"], zone["rect"][0]) for zone in hand.tree["map"]["zones"]] == [("room", 4), ("room-2", 6)]


LEAVING = ("Files", "Play", "Lab", "Tool: Import", "Tool: Picture")


def things_in(work):
    shapes = [shape for where in lists_of(work.system) for shape in work.finder.shapes(work.tree, where)[0]]
    pixels = (work.camera.pixel(shape.points[0]) for shape in (*shapes, *work.riders()))
    return [*filter(work.camera.viewport.collidepoint, pixels)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_random_clicks_and_keys_crash_nothing(edit, system):
    window = edit(new_draft(system)).window
    editor = window.screen
    fiddle(window, random.Random(system), 90, LEAVING, lambda: things_in(editor.work))
    assert window.screen is editor
    assert editor.work.draft.can_undo


@pytest.mark.parametrize(
    ("answer", "shared"), [("For this scenario only", False), ("For every scenario that uses the map", True)]
)
def test_a_change_to_a_maps_own_file_is_asked_about_once(edit, tmp_path, answer, shared):
    write(tmp_path / "yard.toml", MAP)
    write(job := tmp_path / "job.toml", SCENARIO)
    hand = edit(open_draft(str(job)))
    for state in ("open", "locked"):
        hand.window.screen.work.set(("map", "doors", 0, "state"), state)
        hand.window.key(pygame.K_s, CTRL)
        if state == "open":
            hand.click(answer)
    assert load_scenario(str(job)).scenario.board.plan.doors[0].state == "locked"
    assert (tmp_path / "yard.toml").read_text("utf-8") == (MAP.replace("closed", "locked") if shared else MAP)


def test_a_second_editor_is_not_offered_the_firsts_work(edit):
    hand = edit()
    hand.click("Tool: Agent")
    hand.at((4, 10))
    hand.window.frames(2, 1.0)
    assert (edit().window.app.dialog, hand.window.screen.claim.path.exists()) == (None, True)


def test_a_bad_picture_neither_closes_the_editor_nor_traps_a_draft(edit, tmp_path):
    (bad := tmp_path / "bad.png").write_bytes(png(50, 50))
    hand = edit()
    hand.window.send(pygame.DROPFILE, file=str(bad))
    assert ("damaged" in hand.window.app.dialog.text, "image" in hand.tree["map"]) == (True, False)
    draft = new_draft("heist")
    draft.change(draft.tree | {"map": draft.tree["map"] | {"image": str(bad)}})
    recovery.keep_unsaved(draft, recovery.new_path())
    hand = edit()
    hand.click("Carry on with it")
    assert "bad.png is damaged" in hand.problems()[0]
