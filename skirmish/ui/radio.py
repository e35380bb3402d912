"""A message from the scenario. It keeps to one side, since it is usually about what is on the board."""

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, GOLD
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import Ui

WIDTH = 340


class Radio(Screen):
    veil = 40

    def __init__(self, app: App, text: str) -> None:
        super().__init__(app)
        self.text = text

    def key(self, key: int, mods: int) -> None:
        if key in (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_SPACE):
            self.app.open(None)

    def draw(self, ui: Ui) -> None:
        inner = WIDTH - 44
        box = FRect(10, 70, WIDTH, min(ui.height - 90, ui.depth(self.text, inner, 15) + 136))
        ui.plate(box, CARD, 14, GOLD)
        ui.icon("radio", box.x + 34, box.y + 31, 22, GOLD)
        ui.text("Message", box.x + 56, box.y + 31, 13, GOLD, "caps")
        with ui.scrolling("radio", FRect(box.x, box.y + 56, WIDTH - 6, box.height - 130)) as y:
            y[0] = ui.paragraph(self.text, box.x + 22, y[0], inner, 15)
        ui.button(FRect(box.x + 22, box.bottom - 64, inner, 44), "Go on", lambda: self.app.open(None), "main")
