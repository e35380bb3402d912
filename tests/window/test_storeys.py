"""Storeys and stairs on the table and in the editor, by clicks."""

import pygame
import pytest

from skirmish.editing.draft import new_draft
from skirmish.ui.routes import ToEditor, ToTable
from tests.games import people
from tests.play.test_storeys import FOOT, HEAD, house
from tests.window.test_editor import Hand

GROUND, UPSTAIRS = 1, 0


@pytest.fixture
def at_the_foot(window):
    def opened(system="spy-skirmish", **keys):
        shown = window(ToTable(people(house(system, (3.5, 9.5), **keys).loaded, 1)))
        shown.settle()
        return shown

    return opened


def where(window):
    return next(token.at for token in window.screen.scene.tokens if token.id == "ann")


@pytest.mark.parametrize("system", ["spy-skirmish", "heist"])
def test_a_click_on_the_stairs_takes_them_and_the_camera_follows(at_the_foot, system):
    window = at_the_foot(system)
    camera = window.screen.camera
    assert camera.storey == GROUND
    assert camera.shown.right <= camera.pixel((20, 0))[0] + 1
    window.click_at(FOOT)
    window.settle()
    assert (where(window), camera.storey) == (HEAD, UPSTAIRS)
    window.click_at((HEAD[0], HEAD[1] - 1))
    window.settle()
    assert (where(window), camera.storey) == (FOOT, GROUND)


def test_a_tab_shows_a_storey_and_a_click_there_walks_to_it(at_the_foot):
    window = at_the_foot(foe={"at": [38, 1]})
    assert "1 of the other side" in window.hot("storey Upstairs").tip
    assert "Take the prize" in window.hot("storey Upstairs").tip
    assert "Here: Ann." in window.hot("storey Ground floor").tip
    window.click("storey Upstairs")
    window.key(pygame.K_PAGEDOWN)
    assert window.screen.camera.storey == GROUND
    window.key(pygame.K_PAGEUP)
    window.click_at((28, 8))
    window.settle()
    assert where(window) == pytest.approx((28, 8), abs=0.1)


def test_under_fog_a_tab_counts_nobody_who_has_not_been_seen(at_the_foot):
    window = at_the_foot(foe={"at": [38, 1]}, rules={"fog": True})
    assert window.hot("storey Upstairs").tip.startswith("Nobody is known to be here.")


def test_the_way_to_a_goal_upstairs_is_by_the_stairs(at_the_foot):
    [bearing] = at_the_foot().screen.bearings()
    assert (bearing.name, bearing.at) == ("Prize: up the stairs", FOOT)


def test_the_editor_adds_a_storey_and_stairs_and_moves_an_end(window):
    hand = Hand(window(ToEditor(new_draft("spy-skirmish"))))
    wide, deep = hand.tree["map"]["size"]
    hand.click("Tool: Add a storey")
    hand.window.frames(3)
    assert hand.tree["map"]["storeys"] == [
        {"name": "Ground floor", "rect": [0, 0, wide, deep]},
        {"name": "Upstairs", "rect": [wide + 1, 0, wide, deep]},
    ]
    assert any("no stairs join" in problem.lower() for problem in hand.problems())
    hand.click("Tool: Stairs")
    hand.at((10, 5), (wide + 11, 5))
    assert not any("stairs" in problem.lower() for problem in hand.problems())
    hand.click("Tool: Select")
    hand.drag((wide + 11, 5), (wide + 15, 9))
    assert hand.tree["map"]["stairs"] == [{"id": "stairs", "ends": [[10, 5], [wide + 15, 9]]}]
    hand.click("Tool: Mark a storey")
    hand.drag((2, 2), (8, 8))
    assert any("overlaps" in problem for problem in hand.problems())
