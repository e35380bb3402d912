"""The lab's sliders, one for each of the numbers that a stage offers."""

from collections.abc import Iterable

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, GOLD, RAISED, TEAL
from skirmish.engine.values import Point
from skirmish.rules.parameters import Parameter
from skirmish.ui.kit import Ui


class Sliders:
    def __init__(self, parameters: Iterable[Parameter[float]]) -> None:
        self.parameters = tuple(parameters)
        self.tracks = {parameter.key: pygame.Rect(0, 0, 0, 0) for parameter in self.parameters}
        """Where each can be taken hold of, in pixels."""
        self.held: Parameter[float] | None = None

    def grasp(self, pixel: Point) -> None:
        self.held = next(
            (parameter for parameter in self.parameters if self.tracks[parameter.key].collidepoint(pixel)), None
        )

    def reading(self, ui: Ui, parameter: Parameter[float]) -> float:
        if parameter != self.held:
            return parameter.value
        track, margin = self.tracks[parameter.key], 10 * ui.scale
        share = (ui.mouse[0] - track.x - margin) / max(1, track.width - 2 * margin)
        value = (
            round((parameter.span.least + share * (parameter.span.most - parameter.span.least)) / parameter.span.step)
            * parameter.span.step
        )
        return min(parameter.span.most, max(parameter.span.least, value))

    def draw(self, ui: Ui, x: float, y: float, width: float) -> float:
        for parameter in self.parameters:
            self.tracks[parameter.key] = ui.px(FRect(x - 2, y + 16, width + 4, 28)).clip(ui.surface.get_clip())
            value = self.reading(ui, parameter)
            along = 8 + (width - 16) * (value - parameter.span.least) / (
                (parameter.span.most - parameter.span.least) or 1
            )
            ui.text(parameter.label, x, y + 9, 13, room=width - 50)
            ui.text(
                parameter.span.reading(value),
                x + width,
                y + 9,
                13,
                GOLD if parameter == self.held else CREAM,
                "bold",
                "right",
            )
            ui.plate(FRect(x, y + 26, width, 6), RAISED, 3)
            ui.plate(FRect(x, y + 26, along, 6), TEAL, 3)
            ui.plate(FRect(x + along - 8, y + 21, 16, 16), CREAM, 8)
            y += 45
        return y
