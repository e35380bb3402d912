"""The lab's sliders, one for each of a stage's levers."""

from collections.abc import Iterable

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, GOLD, RAISED, TEAL
from skirmish.engine.values import Point
from skirmish.rules.system import Lever
from skirmish.ui.kit import Ui


class Sliders:
    def __init__(self, levers: Iterable[Lever]) -> None:
        self.levers = tuple(levers)
        self.tracks = {lever.key: pygame.Rect(0, 0, 0, 0) for lever in self.levers}
        """Where each can be taken hold of, in pixels."""
        self.held: Lever | None = None

    def grasp(self, pixel: Point) -> None:
        self.held = next((lever for lever in self.levers if self.tracks[lever.key].collidepoint(pixel)), None)

    def reading(self, ui: Ui, lever: Lever) -> float:
        if lever != self.held:
            return lever.value
        track, margin = self.tracks[lever.key], 10 * ui.scale
        share = (ui.mouse[0] - track.x - margin) / max(1, track.width - 2 * margin)
        value = round((lever.least + share * (lever.most - lever.least)) / lever.step) * lever.step
        return min(lever.most, max(lever.least, value))

    def draw(self, ui: Ui, x: float, y: float, width: float) -> float:
        for lever in self.levers:
            self.tracks[lever.key] = ui.px(FRect(x - 2, y + 16, width + 4, 28)).clip(ui.surface.get_clip())
            value = self.reading(ui, lever)
            along = 8 + (width - 16) * (value - lever.least) / ((lever.most - lever.least) or 1)
            ui.text(lever.label, x, y + 9, 13, room=width - 50)
            ui.text(lever.reading(value), x + width, y + 9, 13, GOLD if lever == self.held else CREAM, "bold", "right")
            ui.plate(FRect(x, y + 26, width, 6), RAISED, 3)
            ui.plate(FRect(x, y + 26, along, 6), TEAL, 3)
            ui.plate(FRect(x + along - 8, y + 21, 16, 16), CREAM, 8)
            y += 45
        return y
