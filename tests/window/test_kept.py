"""What is kept between frames must look as it would if it were drawn afresh."""

import numpy as np
import pygame
import pytest

from skirmish.draw.ground import Ground
from skirmish.draw.render_queue import RenderQueue, finish_all
from tests.games import advice
from tests.window.driver import match_of


@pytest.fixture(autouse=True)
def never_drawn_whole(monkeypatch):
    """The ground is when it has been still for a while, which would mend whatever its patches had left behind."""
    monkeypatch.setattr("skirmish.draw.ground._SETTLING", 0)


def stray_pixels(window):
    """The share of the window that differs plainly from a frame drawn with nothing kept."""
    window.rest()
    kept = pygame.surfarray.array3d(window.app.surface).astype(int)
    window.screen._ground = Ground()
    window.app.ui.forget_pictures()
    window.app.surface.fill("magenta")
    window.rest()
    differs = np.abs(kept - pygame.surfarray.array3d(window.app.surface)).max(axis=2)
    on_board = (differs > 60).mean()
    for box in window.app.ui.covered:
        # A little of the board shows through a panel.
        panel = window.app.ui.hot_at(box.center)
        inside = panel.area.clip(box).inflate(-16, -16) if panel else pygame.Rect(0, 0, 0, 0)
        assert not (differs[inside.left : inside.right, inside.top : inside.bottom] > 12).any(), "a panel is stale"
    return on_board


@pytest.mark.parametrize("name", ["villa-volkov", "first-mercantile", "harbour-run"])
def test_play_panning_and_zooming_leave_nothing_behind(table, name):
    window = table(name=name)
    screen = window.screen
    moves = [
        lambda: screen.camera.zoom_by(1.7, (500, 300)),
        lambda: screen.camera.pan(-37, 22),
        lambda: screen.camera.zoom_by(0.8, (700, 400)),
        lambda: window.app.toast("A toast that is long enough to lie over the tools") or window.frames(2, 3),
        lambda: window.key(pygame.K_F1) or window.key(pygame.K_F1),
        lambda: window.key(pygame.K_m),
        lambda: window.key(pygame.K_m),
        screen.camera.fit,
    ]
    for move in moves:
        while window.app.dialog:
            window.key(pygame.K_RETURN)
            window.settle()
        move()
        assert stray_pixels(window) < 0.001
    for _ in range(3):
        window.give(advice(match_of(screen)))
        for _ in range(12):
            window.frames(1, 0.06)
        window.settle()
        assert window.app.dialog or window.screen is not screen or stray_pixels(window) < 0.001


def test_a_tip_and_a_tick_do_not_outstay_their_frames(table):
    window = table()
    for hot in [hot for hot in window.app.ui.hots if hot.tip][:6]:
        window.hover(hot.area.center)
        window.frames()
        window.hover((2, 2))
        assert stray_pixels(window) < 0.001
    match_of(window.screen).standing_by.add(window.screen.acting)
    assert stray_pixels(window) < 0.001


def test_a_fault_on_the_thread_is_raised_in_the_frame():
    queue = RenderQueue(lambda number: 1 / number)
    queue.want([2, 0])
    finish_all()
    with pytest.raises(ZeroDivisionError):
        queue.take(2)
    assert queue.take(2) == [(2, 0.5)]
