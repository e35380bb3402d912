"""The lab's board: the heat maps that are switched on, and their hot spots."""

from math import dist

import pygame

from skirmish.draw import heat
from skirmish.draw.palette import INK
from skirmish.draw.pen import Pen
from skirmish.engine.scene import Scene
from skirmish.engine.values import Point
from skirmish.lab.heat import Layer, Spot
from skirmish.lab.study import Study
from skirmish.lab.traces import ALARM, SUSPICION, WON
from skirmish.ui.board_screen import SHARPENING

REFRESH = 0.4
_SHARPENING_FRAMES = 70
_SHAPES = ("points", "lines", "area")


class HeatBoard:
    """Its pictures are kept between frames, and the heat is brought up to date only a few times a second."""

    def __init__(self, suspicious: bool) -> None:
        self.shown = {SUSPICION if suspicious else ALARM, WON}
        self.spots: list[Spot] = []
        self._layers: list[Layer] = []
        self._glows: list[heat.Glow] = []
        self._counted: tuple[object, int] = (None, 0)
        self._view: object = None
        self._age, self._frames = 0.0, 0
        self._dimmed = self._picture = pygame.Surface((0, 0))

    def toggle(self, layer: str) -> None:
        self.shown ^= {layer}

    def update(self, seconds: float) -> None:
        self._age += seconds

    def spot_at(self, p: Point) -> Spot | None:
        near = [spot for spot in self.spots if dist(spot.at, p) < self._layers[0].reach * 0.7]
        others = (spot for layer in self._layers if (spot := layer.spot_at(p)))
        return min(near, key=lambda spot: dist(spot.at, p)) if near else next(others, None)

    def draw(self, pen: Pen, study: Study, scene: Scene) -> None:
        camera, area = pen.camera, pen.camera.viewport
        view = (study.scenario.board, tuple(camera.board_rect), tuple(area))
        self._frames = self._frames + 1 if view == self._view else 0
        self._view = view
        # The terrain sharpens a little in each frame, and then stays as it is.
        if moving := self._frames < _SHARPENING_FRAMES:
            pen.surface.fill(INK, area)
            heat.paint_dimmed(pen, study.scenario.board, scene, SHARPENING)
            self._dimmed = pen.surface.subsurface(area).copy()
        if self._refresh(study) or moving:
            pen.surface.blit(self._dimmed, area)
            heat.paint_glows(pen, self._glows)
            self._picture = pen.surface.subsurface(area).copy()
        else:
            pen.surface.blit(self._picture, area)

    def _refresh(self, study: Study) -> bool:
        counted = ((study, frozenset(self.shown)), study.base.played)
        if counted == self._counted or (counted[0] == self._counted[0] and self._age < REFRESH):
            return False
        self._counted, self._age = counted, 0.0
        layers = (layer for layer in study.base.layers.values() if layer.key in self.shown and layer.total)
        self._layers = sorted(layers, key=lambda layer: _SHAPES.index(layer.shape))
        self._glows = [(layer.glow(), layer.ramp) for layer in self._layers]
        self.spots = [spot for layer in self._layers if layer.shape == "points" for spot in layer.spots()]
        return True
