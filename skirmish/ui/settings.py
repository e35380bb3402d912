"""The dialog for the settings."""

from functools import partial

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, DIM, GOLD, PALETTE, PALETTES
from skirmish.files.settings import COLOUR_BLIND, USUAL
from skirmish.ui.app import Screen
from skirmish.ui.dialogs import frame
from skirmish.ui.kit import Ui

WIDTH, ROW, LABEL = 640, 50, 170
_ROWS: dict[str, tuple[str, tuple[tuple[object, str], ...]]] = {
    "scale": ("Size of the panels", ((0.8, "80%"), (0.9, "90%"), (1, "100%"), (1.1, "110%"))),
    "speed": ("Animation", ((0.6, "Slow"), (1, "Normal"), (2, "Fast"), (4, "Very fast"))),
    "sound": ("Sound", ((True, "On"), (False, "Off"))),
    "palette": ("Colours", ((USUAL, "Usual"), (COLOUR_BLIND, "Colour-blind"))),
}
_SAMPLES = (
    ("You", "glasses"),
    ("Them", "shield"),
    ("Attention", "briefcase"),
    ("A chief", "crown"),
    ("Others", "user"),
)


class SettingsDialog(Screen):
    def key(self, key: int, mods: int) -> None:
        if key in (pygame.K_ESCAPE, pygame.K_RETURN):
            self.app.open(None)

    def draw(self, ui: Ui) -> None:
        room, settings = frame(ui, "Settings", WIDTH, ROW * len(_ROWS) + 140, "settings"), self.app.settings
        for place, (key, (label, choices)) in enumerate(_ROWS.items()):
            area = FRect(room.x + LABEL, room.y + ROW * place, room.width - LABEL, ROW - 12)
            ui.text(label, room.x, area.centery, 15, CREAM, room=LABEL - 8)
            ui.choice(area, label, choices, getattr(settings, key), partial(self.app.change_setting, key))
        y, each = room.y + ROW * len(_ROWS) + 22, (room.width - LABEL) / len(_SAMPLES)
        for place, ((label, icon), colour) in enumerate(zip(_SAMPLES, PALETTES[settings.palette], strict=True)):
            x = room.x + LABEL + each * (place + 0.5)
            ui.plate(FRect(x - 18, y - 18, 36, 36), colour, 18)
            ui.icon(icon, x, y, 20)
            ui.text(label, x, y + 33, 12, DIM, anchor="centre")
        if PALETTES[settings.palette] != PALETTE:
            ui.text("The colours change when Skirmish next starts.", room.x, room.bottom - 22, 14, GOLD)
        ui.button(FRect(room.right - 140, room.bottom - 44, 140, 44), "Done", partial(self.app.open, None), "main")
