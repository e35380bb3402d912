"""The editor: many things at once, gaps, free spots, and a map in any game."""

import pygame
import pytest

from skirmish.editing.draft import new_draft, open_draft
from skirmish.files.errors import BadInput
from skirmish.files.opening import check_any
from skirmish.ui.routes import ToEditor
from tests.files.samples import write
from tests.window.test_editor import CTRL, Hand

HUT = """
format = 1
system = "spy-skirmish"
figures = [{ id = "vale", rank = "agent", at = [2, 14] }, { id = "moss", rank = "goon", at = [5, 5] }]
terminals = [{ id = "lever", at = [7, 4], do = { unlock = ["gate", "far"] } }]
[map]
size = [30, 20]
walls = [{ points = [[3, 6], [3, 2], [9, 2], [9, 8], [3, 8]] }]
doors = [{ id = "gate", points = [[3, 6], [3, 8]] }, { id = "far", points = [[20, 16], [22, 16]] }]
zones = [{ id = "yard", rect = [0, 0, 30, 20], floor = "grass" }]
"""
LEAKY = """
format = 1
size = [20, 12]
walls = [{ points = [[2, 2], [6, 2]] }, { points = [[6.3, 2], [12, 2]] }, { points = [[9, 2.4], [9, 8]] }]
windows = [{ points = [[14, 6], [16, 6]] }, { points = [[16.2, 6], [18, 6]] }]
"""


@pytest.fixture
def edit(window, tmp_path):
    def opened(text, system=""):
        write(path := tmp_path / "file.toml", text)
        return Hand(window(ToEditor(open_draft(str(path), system))))

    return opened


def test_what_is_boxed_is_moved_copied_and_deleted_in_one_step_each(edit):
    hand = edit(HUT)
    start = hand.tree
    hand.drag((1, 1), (10, 9))
    assert hand.tree is start, "a drag from a room's floor moves no room"
    hand.drag((5, 5), (6, 7))
    shifted = hand.tree
    assert [figure["at"] for figure in shifted["figures"]] == [[2, 14], [6, 7]]
    assert (shifted["map"]["doors"][0]["points"], shifted["terminals"][0]["at"]) == ([[4, 8], [4, 10]], [8, 6])
    hand.click("Copy")
    copy = hand.tree["terminals"][1]
    assert (copy["at"], copy["do"]["unlock"], hand.problems()) == ([16, 6], ["gate-2", "far"], [])
    hand.window.key(pygame.K_DELETE)
    assert hand.tree == shifted
    for _ in range(3):
        hand.window.key(pygame.K_z, CTRL)
    assert hand.tree is start


def test_a_group_is_narrowed_by_kind_and_by_shift(edit):
    hand = edit(HUT)
    work = hand.window.screen.work
    hand.window.key(pygame.K_a, CTRL)
    hand.press("Without Zones", "Only Figures")
    assert work.group == (("figures", 0), ("figures", 1))
    pygame.key.set_mods(pygame.KMOD_SHIFT)
    try:
        hand.at((7, 4), (2, 14))
    finally:
        pygame.key.set_mods(0)
    assert work.group == (("figures", 1), ("terminals", 0))


def test_copied_roads_join_the_copied_circles(window):
    hand = Hand(window(ToEditor(new_draft("covert-ops-chase"))))
    before = hand.tree
    hand.window.screen.work.select_all([("circles", 0), ("circles", 1), ("roads", 0)])
    hand.window.key(pygame.K_d, CTRL)
    assert hand.tree["roads"][-1]["between"] == [circle["id"] for circle in hand.tree["circles"][-2:]]
    hand.window.key(pygame.K_DELETE)
    assert hand.tree == before


@pytest.mark.parametrize(("system", "tool"), [("spy-skirmish", "Agent"), ("heist", "Crew")])
def test_a_figure_who_is_dropped_where_he_cannot_stand_goes_beside_it(edit, system, tool):
    hand = edit("format = 1\nsize = [20, 12]\ncover = [{ rect = [8, 4, 2, 2] }]", system)
    hand.click(f"Tool: {tool}")
    hand.at((8.3, 5.4), (3.5, 3.5), (3.5, 3.5))
    placed = hand.tree
    assert 7 < placed["figures"][0]["at"][0] < 8
    hand.click("Tool: Select")
    hand.drag((3.5, 3.5), (9.5, 4.5))
    assert hand.tree != placed
    assert not hand.window.screen.work.build.built.faults
    hand.window.key(pygame.K_z, CTRL)
    assert hand.tree is placed


def test_gaps_are_ignored_or_joined_and_check_is_then_quiet(edit, tmp_path):
    hand, path = edit(LEAKY, "spy-skirmish"), str(tmp_path / "file.toml")
    assert "add [6.15, 2] to ignored_gaps" in check_any(path, lambda *_: [])[0]
    hand.problems()
    hand.window.frames()
    first = next(hot for hot in hand.window.app.ui.hots if hot.name == "Ignore")
    hand.window.click_pixel(first.area.center)
    hand.problems()
    hand.window.frames()
    hand.click("Join all 2 gaps")
    hand.window.key(pygame.K_s, CTRL)
    plan = hand.tree["map"]
    assert plan["ignored_gaps"] == [[6.15, 2]]
    assert [wall["points"] for wall in plan["walls"][:3]] == [
        [[2, 2], [6, 2]],
        [[6.3, 2], [12, 2]],
        [[9, 2], [9, 2.4], [9, 8]],
    ]
    assert sorted(plan["walls"][3]["points"]) == [[16, 6], [16.2, 6]]
    assert check_any(path, lambda *_: []) == []


def test_a_bare_map_opens_in_any_game_and_keeps_its_changes_in_another(edit):
    hand = edit(LEAKY)
    hand.click("HEIST")
    hand.problems()
    hand.window.frames()
    hand.press("Ignore all 3 gaps", "Files", "Use this map in another game", "The Psirarchy")
    assert (hand.tree["system"], len(hand.tree["map"]["ignored_gaps"])) == ("psirarchy", 3)
    assert hand.window.screen.work.draft.dirty


@pytest.mark.parametrize(
    ("text", "system", "words"), [(LEAKY, "pointman-chase", "without one"), (HUT, "heist", "Only a map")]
)
def test_a_game_that_does_not_fit_the_file_is_refused(edit, text, system, words):
    with pytest.raises(BadInput, match=words):
        edit(text, system)
