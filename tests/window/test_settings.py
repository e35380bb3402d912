"""Settings: each takes effect, and lasts from one run to the next."""

import subprocess
import sys
from itertools import combinations
from math import dist

import numpy as np
import pygame
import pytest

from skirmish.draw.palette import PALETTES
from skirmish.draw.seat_colours import SEAT_COLOURS
from skirmish.files.settings import COLOUR_BLIND, USUAL, Settings, read_settings, settings_path, write_settings
from skirmish.ui.routes import ToMenu

# Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def test_settings_made_with_the_mouse_are_there_in_the_next_run(window):
    first = window(ToMenu())
    usual = first.app.ui.scale
    for name in (
        "Settings",
        "Size of the panels: 80%",
        "Animation: Fast",
        "Sound: Off",
        "Colours: Colour-blind",
        "Done",
    ):
        first.click(name)
    second = window(ToMenu())
    assert second.app.settings == Settings(scale=0.8, speed=2, sound=False, palette=COLOUR_BLIND)
    assert second.app.ui.scale == pytest.approx(0.8 * usual)
    code = "from skirmish.draw.palette import TEAL; print(TEAL)"
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert shown.strip() == str(PALETTES[COLOUR_BLIND][0])


def test_the_table_has_the_same_settings(table):
    game = table()
    game.click("Sound on or off")
    game.key(pygame.K_ESCAPE)
    for name in ("Settings", "Animation: Very fast", "Done"):
        game.click(name)
    assert game.screen.hurried(1) == 4
    assert read_settings() == (Settings(speed=4, sound=False), "")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("format = 1\nsped = 2", 'Did you mean "speed"'),
        ("format = 2", "format 2"),
        ("format = 1\nscale = nan", "line 2"),
    ],
)
def test_a_bad_file_is_told_of_and_kept(text, fault):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(text)
    settings, told = read_settings()
    assert settings == Settings()
    assert fault in told
    write_settings(Settings(speed=2))
    assert settings_path().with_suffix(".bak").read_text() == text
    assert read_settings() == (Settings(speed=2), "")


@pytest.mark.parametrize("eye", EYES)
def test_the_colour_blind_palette_keeps_its_colours_further_apart(eye):
    def nearest(colours):
        seen = np.clip((np.array(colours) / 255) ** 2.2 @ np.array(EYES[eye]).T, 0, 1) ** (1 / 2.2)
        return min(dist(a, b) for a, b in combinations(seen, 2))

    assert nearest(PALETTES[COLOUR_BLIND]) > max(0.25, nearest(PALETTES[USUAL]))
    assert nearest(list(SEAT_COLOURS.values())) > 0.24
