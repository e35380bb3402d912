"""The names that are written on the board: of zones, and of a chart's junctions."""

from collections.abc import Iterator
from functools import lru_cache

import pygame
import shapely

from skirmish.draw.fonts import Face
from skirmish.draw.lettering import set_in, shortened
from skirmish.draw.marks import middle_of
from skirmish.draw.palette import CREAM, INK, Colour, mix, rgb
from skirmish.draw.pen import Pen, Stamp
from skirmish.draw.shades import ground_of
from skirmish.draw.vector import plate
from skirmish.engine.scene import JUNCTION, Area, Chart
from skirmish.geometry.plan import Zone

_DARK_FLOORS = ("baize", "grass", "asphalt", "carpet", "water")
_NIGHT, _LONGEST_NAME, _LEAST_ZOOM = rgb("#0d121c"), 7.5, 11


@lru_cache(256)
def _faint(text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
    letters = set_in(text, face, size, colour).copy()
    letters.set_alpha(150)
    return letters


@lru_cache(128)
def _name_plate(name: str, size: int, room: int) -> pygame.Surface:
    letters = set_in(shortened(name, "medium", size, room), "medium", size, mix(CREAM, INK, 0.2))
    whole = plate((letters.width + size, letters.height + 2), _NIGHT, size // 3).copy()
    whole.blit(letters, letters.get_rect(center=whole.get_rect().center))
    return whole


def zone_names(zones: tuple[Zone, ...], shades: tuple[Area, ...], zoom: float, scale: float) -> Iterator[Stamp]:
    size, unlit = round(min(zoom * 0.52, 22 * scale)), ground_of(shades, "dark")
    for zone in zones if size >= 7 else ():
        if zone.name and (zone.floor or zone.label):
            at = zone.label or middle_of(zone.outline)
            dark = zone.floor in _DARK_FLOORS or not zone.floor or shapely.intersects_xy(unlit, *at)
            yield Stamp(_faint(zone.name, "caps", size, CREAM if dark else INK), at)


def junction_labels(chart: Chart, zoom: float) -> Iterator[Stamp]:
    for (x, y), label, _ in chart.junctions:
        yield Stamp(_faint(label, "title", round(zoom * (1.1 if len(label) < 3 else 0.8)), CREAM), (x, y + 0.1))


def name_junctions(pen: Pen, chart: Chart | None) -> None:
    """They are written over the rings and routes, which would strike them through."""
    zoom = pen.camera.zoom
    size = round(min(max(zoom * 0.46, 10), 16 * pen.scale))
    for (x, y), _, name in chart.junctions if chart and zoom >= _LEAST_ZOOM else ():
        if name:
            pen.stamp(_name_plate(name, size, round(_LONGEST_NAME * round(zoom))), (x, y + JUNCTION + 0.25))
