"""The dialog for the settings."""

from functools import partial

import pygame

from skirmish.draw.palette import CREAM, DIM, INK, TONES
from skirmish.engine.scene import Tone
from skirmish.files.settings import COLOUR_BLIND, USUAL
from skirmish.ui.app import Dialog
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row

WIDTH = 640
ROW = 50
LABEL = 170
_ROWS: dict[str, tuple[str, tuple[tuple[object, str], ...]]] = {
    "scale": ("Size of the panels", ((0.8, "80%"), (0.9, "90%"), (1, "100%"), (1.1, "110%"))),
    "speed": ("Animation", ((0.6, "Slow"), (1, "Normal"), (2, "Fast"), (4, "Very fast"))),
    "reduced_motion": ("Motion", ((False, "Full"), (True, "Reduced"))),
    "sound": ("Sound", ((True, "On"), (False, "Off"))),
    "music": ("Music", ((0, "Off"), (0.25, "Faint"), (0.5, "Quiet"), (1, "Full"))),
    "palette": ("Colours", ((USUAL, "Usual"), (COLOUR_BLIND, "Colour-blind"))),
}
_SAMPLES: tuple[tuple[str, str, Tone], ...] = (
    ("You", "glasses", "ours"),
    ("Them", "shield", "theirs"),
    ("Attention", "briefcase", "attention"),
    ("A chief", "crown", "chief"),
    ("Others", "user", "neutral"),
)


class SettingsDialog(Dialog):
    closing_keys = (pygame.K_ESCAPE, pygame.K_RETURN)

    def draw(self, ui: Ui) -> None:
        body, foot = column(ui.frame("Settings", WIDTH, ROW * len(_ROWS) + 140, "settings"), REST, 44)
        stack, settings = Stack(body), self.app.settings
        for key, (label, choices) in _ROWS.items():
            words, area = row(stack.take(ROW - 12, gap=12), LABEL - 8, REST, gap=8)
            ui.label(words, label, 15)
            ui.choice(area, label, choices, getattr(settings, key), partial(self.app.change_setting, key))
        cells = row(padded(stack.take(44), left=LABEL), *equal(len(_SAMPLES)))
        for cell, (label, icon, tone) in zip(cells, _SAMPLES, strict=True):
            ui.plate(aligned(cell, 36, 36), TONES[tone], 18)
            ui.icon(icon, *cell.center, 20, CREAM if tone == "chief" else INK)
            ui.text(label, cell.centerx, cell.bottom + 11, 12, DIM, anchor="centre")
        ui.button(row(foot, REST, 140)[1], "Done", self.close, "main")
