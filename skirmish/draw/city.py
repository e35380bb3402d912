"""A chart as a city at night, drawn an area at a time."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
import pygame
import shapely

from skirmish.draw.districts import add_districts
from skirmish.draw.layers import Layer, part_of_picture
from skirmish.draw.palette import INK, RAISED
from skirmish.draw.scenery import Light, Scenery
from skirmish.draw.streets import WIDTH, add_streets
from skirmish.draw.vector import rasterise
from skirmish.engine.scene import JUNCTION, Chart
from skirmish.geometry.segments import Floats

OUTSKIRTS = (18.0, 9.0)
"""How far the city goes on beyond its chart, across and down, so that it fills a wide window."""
MOONLIGHT = (0.25, 0.31, 0.5)
"""The share of each channel of the ground's colour that shows where there is no lamp."""
_OVERVIEW = 700
"""Its longer side, in pixels."""
_DUSK = 0.62
"""How much of the outskirts' light is left, so that the eye keeps to the chart."""


class _Town(NamedTuple):
    ground: Layer
    lamps: list[Light]
    above: Layer
    halos: list[Light]


@lru_cache(2)
def _laid_out(chart: Chart) -> _Town:
    (width, height), (across, down), scenery = chart.size, OUTSKIRTS, Scenery()
    add_districts(scenery, chart, shapely.box(-across, -down, width + across, height + down))
    add_streets(scenery, chart)
    return _Town(Layer(scenery.ground), scenery.lamps, Layer(scenery.above), scenery.halos)


class City:
    """Laying it out takes a good part of a second, and is left to the first `drawn`, which is called off the frame.

    An `area` is in pixels from the chart's corner, and may lie beyond the chart.
    """

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self.overview: pygame.Surface | None = None
        self._awaited = False
        """Whether anyone has needed a stand-in, and so may need one again after a zoom."""

    def drawn(self, zoom: float, area: pygame.Rect) -> pygame.Surface:
        if self._awaited and self.overview is None:
            self.overview = self._lit(self._overview_zoom, extent_of(self._chart, self._overview_zoom))
        return self._lit(zoom, area)

    def stand_in(self, zoom: float, area: pygame.Rect) -> pygame.Surface:
        """What can be had at once: a part of the overview, or until there is one, only the roads."""
        self._awaited, whole = True, extent_of(self._chart, zoom)
        if self.overview:
            return part_of_picture(self.overview, whole.size, area.move(-whole.x, -whole.y), smooth=False)
        surface = pygame.Surface(area.size, depth=32)
        surface.fill(INK)
        for road in self._chart.roads:
            points = [(x * zoom - area.x, y * zoom - area.y) for x, y in road.points]
            pygame.draw.lines(surface, RAISED, False, points, round(WIDTH * zoom))
        for (x, y), *_ in self._chart.junctions:
            pygame.draw.circle(surface, RAISED, (x * zoom - area.x, y * zoom - area.y), JUNCTION * zoom)
        return surface

    @property
    def _overview_zoom(self) -> float:
        return _OVERVIEW / max(extent_of(self._chart, 1).size)

    def _lit(self, zoom: float, area: pygame.Rect) -> pygame.Surface:
        town, surface = _laid_out(self._chart), pygame.Surface(area.size, depth=32)
        xs, ys = ((np.arange(area.size[n], dtype=np.float32) + area[n] + 0.5) / zoom for n in (0, 1))
        surface.blit(rasterise(town.ground.within(zoom, area), area.size, (-area.x, -area.y), zoom))
        _set(surface, pygame.surfarray.array3d(surface) * (_light_of(town.lamps, xs, ys) + _channels(MOONLIGHT)))
        surface.blit(rasterise(town.above.within(zoom, area), area.size, (-area.x, -area.y), zoom))
        shining = pygame.surfarray.array3d(surface) + 255 * _light_of(town.halos, xs, ys)
        kept = self._fade(xs, 0)[:, None, None] * self._fade(ys, 1)[None, :, None]
        _set(surface, (shining - _channels(INK)) * kept + _channels(INK))
        return surface

    def _fade(self, inches: Floats, axis: int) -> Floats:
        """From 1 on the chart to 0 where the city ends."""
        beyond = np.maximum(-inches, inches - self._chart.size[axis]) / OUTSKIRTS[axis]
        kept: Floats = np.interp(beyond, (0, 0.3, 0.8, 1), (1, _DUSK, 0.8 * _DUSK, 0)).astype(np.float32)
        return kept


def extent_of(chart: Chart, zoom: float) -> pygame.Rect:
    """The pixels of a whole city, from its chart's corner."""
    board = pygame.Rect(0, 0, *(ceil(side * zoom) for side in chart.size))
    return board.inflate([2 * int(far * zoom) for far in OUTSKIRTS])


def _channels(colour: Sequence[float]) -> Floats:
    channels: Floats = np.array(colour, np.float32)
    return channels


def _set(surface: pygame.Surface, pixels: Floats) -> None:
    pygame.surfarray.blit_array(surface, np.minimum(pixels, 255).astype(np.uint8))


def _light_of(lights: Sequence[Light], xs: Floats, ys: Floats) -> Floats:
    """What some lights add to each channel, at each of a grid of places."""
    total: Floats = np.zeros((len(xs), len(ys), 3), np.float32)
    left, right, top, bottom = float(xs[0]), float(xs[-1]), float(ys[0]), float(ys[-1])
    for (x, y), radius, colour, strength in lights:
        if left - radius < x < right + radius and top - radius < y < bottom + radius:
            across, down = (
                slice(*np.searchsorted(line, (at - radius, at + radius))) for line, at in ((xs, x), (ys, y))
            )
            within = np.maximum(0, 1 - ((xs[across, None] - x) ** 2 + (ys[down] - y) ** 2) / radius**2)
            total[across, down] += (within * within * within)[..., None] * (_channels(colour) * strength / 255)
    return total
