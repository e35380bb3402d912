"""The lab's board: the heat maps that are switched on, and their hot spots."""

from math import dist

import pygame

from skirmish.draw import heat
from skirmish.draw.ground import Ground
from skirmish.draw.palette import INK, in_use
from skirmish.draw.pen import Pen
from skirmish.draw.places import name_junctions
from skirmish.engine.values import Point, percent
from skirmish.lab.heat import ChartLayer, Layer, Spot
from skirmish.lab.stages import Stage
from skirmish.lab.study import Study

REFRESH = 0.4
_WORTH_A_FIGURE = 0.03
_SHAPES = ("points", "lines", "area")


class HeatBoard:
    """Its pictures are kept between frames, and the heat is brought up to date only a few times a second."""

    def __init__(self, shown: set[str]) -> None:
        self.shown = shown
        self.spots: list[Spot] = []
        self._layers: list[Layer] = []
        self._glows: list[heat.Glow] = []
        self._counted: tuple[object, int] = (None, 0)
        self._view: object = None
        self._age, self._ground = 0.0, Ground()
        self._dimmed = self._picture = pygame.Surface((0, 0))

    @property
    def settled(self) -> bool:
        return self._ground.settled

    def toggle(self, layer: str) -> None:
        self.shown ^= {layer}

    def update(self, seconds: float) -> None:
        self._age += seconds

    def spot_at(self, p: Point) -> Spot | None:
        if rivals := [layer for layer in self._layers if isinstance(layer, ChartLayer)]:
            return next(
                (spot for layer in sorted(rivals, key=lambda r: -r.depth_at(p)) if (spot := layer.spot_at(p))), None
            )
        near = [spot for spot in self.spots if dist(spot.at, p) < self._layers[0].reach * 0.7]
        others = (spot for layer in self._layers if (spot := layer.spot_at(p)))
        return min(near, key=lambda spot: dist(spot.at, p)) if near else next(others, None)

    def draw(self, pen: Pen, study: Study, stage: Stage) -> None:
        camera, area = pen.camera, pen.camera.viewport
        view = (stage.scenario.board, stage.chart, tuple(camera.board_rect), tuple(area), in_use())
        moving, self._view = view != self._view or not self._ground.settled, view
        if moving:
            pen.surface.fill(INK, area)
            heat.paint_dimmed(pen, stage.scenario.board, stage.scene, self._ground)
            self._dimmed = pen.surface.subsurface(area).copy()
        if self._refresh(study, stage) or moving:
            pen.surface.blit(self._dimmed, area)
            heat.paint_glows(pen, self._glows)
            pen.surface.set_clip(area)
            name_junctions(pen, stage.chart)
            self._shares(pen)
            pen.surface.set_clip(None)
            self._picture = pen.surface.subsurface(area).copy()
        else:
            pen.surface.blit(self._picture, area)

    def _shares(self, pen: Pen) -> None:
        """On a chart the likeliest endings have their figures, each under its own half of the circle."""
        for layer in self._layers:
            if not isinstance(layer, ChartLayer) or layer.shape != "points":
                continue
            for spot in layer.spots(8):
                at = (spot.at[0] + (2 * layer.seat - 1) * 26 * pen.scale / pen.camera.zoom, spot.at[1] + 0.95)
                if spot.share >= _WORTH_A_FIGURE and pen.camera.viewport.collidepoint(pen.camera.pixel(at)):
                    pen.label(percent(spot.share), at, heat.RAMPS[layer.ramp][-2][1], 12)

    def _refresh(self, study: Study, stage: Stage) -> bool:
        counted = ((study, stage.number, frozenset(self.shown)), study.base.played)
        if counted == self._counted or (counted[0] == self._counted[0] and self._age < REFRESH):
            return False
        self._counted, self._age = counted, 0.0
        layers = (layer for layer in study.base.layers_of(stage) if layer.key in self.shown and layer.total)
        self._layers = sorted(layers, key=lambda layer: _SHAPES.index(layer.shape))
        self._glows = [(layer.glow(), layer.ramp) for layer in self._layers]
        self.spots = [spot for layer in self._layers if layer.shape == "points" for spot in layer.spots()]
        return True
