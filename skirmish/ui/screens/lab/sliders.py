"""The lab's sliders, one for each of the numbers that a stage offers."""

from collections.abc import Iterable

import pygame

from skirmish.draw.palette import CREAM, GOLD, RAISED, TEAL
from skirmish.engine.values import Point
from skirmish.rules.parameters import Parameter
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, column, padded, row, square_at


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
        span = parameter.span
        value = round((span.least + share * (span.most - span.least)) / span.step) * span.step
        return min(span.most, max(span.least, value))

    def draw(self, ui: Ui, stack: Stack) -> None:
        for parameter in self.parameters:
            words, track = column(stack.take(45), 18, 6, gap=8)
            self.tracks[parameter.key] = ui.px(padded(track, x=-2, top=-10, bottom=-12)).clip(ui.surface.get_clip())
            span, value = parameter.span, self.reading(ui, parameter)
            filled = row(track, 8 + (track.width - 16) * (value - span.least) / ((span.most - span.least) or 1))[0]
            ui.label(padded(words, right=50), parameter.label, 13)
            ui.label(words, span.reading(value), 13, GOLD if parameter == self.held else CREAM, "bold", anchor="right")
            ui.plate(track, RAISED, 3)
            ui.plate(filled, TEAL, 3)
            ui.plate(square_at(filled.right, track.centery, 16), CREAM, 8)
