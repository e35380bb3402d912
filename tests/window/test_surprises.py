"""What would catch a new player out."""

import pygame
import pytest

from skirmish.draw.palette import INK
from skirmish.draw.surround import SPILL, spill_over
from skirmish.engine.questions import Order
from skirmish.ui.app import Dialog
from skirmish.ui.hud.odds import tone_of
from skirmish.ui.routes import ToMenu


def to_the_shooting(window):
    window.click_at((7, 22.5))
    window.settle()
    window.key(pygame.K_RETURN)
    window.settle()
    assert window.screen.ordering.option.verb == "shoot"
    return window.screen.ordering


def test_a_likely_shot_that_raises_the_alarm_is_not_shown_as_good(table):
    ordering = to_the_shooting(table())
    loud = next(o for t in ordering.option.pick.targets if ordering.asked.ruin(o := Order("shoot", (t.id,))))
    shown = ordering.asked.preview(loud)
    assert (tone_of(shown._replace(perils=())), tone_of(shown)) == ("ours", "theirs")


def test_whoever_may_shoot_is_shown_his_nearest_target(table):
    window = table()
    screen = window.screen
    (target,) = to_the_shooting(window).nearest_target()
    screen.camera.look_at((-20, 22.5))
    screen.ordering = None
    window.settle()
    window.frames(3, 5.0)
    pixel = screen.camera.pixel(target)
    assert any(area.collidepoint(pixel) for area in (screen.camera.clear, *screen.camera.nooks))


def test_a_sheet_does_not_open_on_a_figure_who_walks_under_the_pointer(table):
    window = table()
    window.click_at((5, 25))
    window.settle()
    assert (window.screen.pointed_token.id, window.screen.panels.inspector.subject) == ("okoro", "")
    window.point_at((5.1, 25))
    assert window.screen.panels.inspector.subject == "okoro"


def test_the_pointer_to_a_goal_keeps_to_the_edge_and_off_the_panels(table):
    window = table()
    pointer = window.hot("pointer to Microfilm").area
    assert pointer.top < 70 and not pointer.colliderect(window.hot("panel goals").area)


def test_saving_says_where_to_find_the_game_and_gives_no_path(table, monkeypatch):
    window, said = table(), []
    monkeypatch.setattr(window.app, "toast", said.append)
    window.screen.save()
    assert said == ["Saved. It is under “Saves and replays” in the menu."]


def test_a_length_is_given_to_a_tenth_unless_that_would_hide_a_change_of_pace(table):
    ordering = table().screen.ordering
    x, y = ordering.origin
    tags = [ordering.asked.preview(Order("move", (), ((x, y - far),))).tag for far in (2.004, 5.004)]
    assert [tag.split(" · ")[0] for tag in tags] == ["2″", "5.004″"]


@pytest.mark.parametrize("guided", [True, False])
def test_a_form_leaves_the_coach_bright_and_other_dialogs_do_not(table, guided):
    class Empty(Dialog):
        def draw(self, ui):
            pass

    window = table(name="first-night")
    face = window.app.ui.px(window.screen.guidance).move(30, 30).topleft
    before, Empty.guided = window.app.surface.get_at(face), guided
    window.app.open(Empty(window.app))
    window.frames()
    assert (window.app.surface.get_at(face) == before) == guided


def test_the_menu_comes_back_on_the_game_that_it_was_left_on(window):
    menu = window(ToMenu())
    menu.screen.system = "heist"
    menu.key(pygame.K_RETURN)
    menu.click("Back")
    assert menu.screen.system == "heist"


def test_the_board_s_colours_spill_over_its_edge_and_fade_to_ink():
    surface, board = pygame.Surface((900, 700), depth=32), pygame.Rect(300, -50, 200, 350)
    surface.fill((255, 0, 255))
    surface.fill((0, 200, 0), board)
    spill_over(surface, surface.get_rect(), board.clip(surface.get_rect()), 1)
    greens = [surface.get_at((400, board.bottom + far)).g for far in (-1, 5, SPILL // 2, SPILL + 5)]
    assert greens[0] == 200 > greens[1] > greens[2] > greens[3] == INK[1]
    assert pygame.surfarray.array_red(surface).max() <= INK[0]
