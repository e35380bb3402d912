"""The names that are written on a chart's junctions."""

from collections.abc import Iterator
from functools import lru_cache

import pygame

from skirmish.draw.fonts import Face
from skirmish.draw.lettering import set_in, shortened
from skirmish.draw.palette import CREAM, Colour, mix, rgb
from skirmish.draw.pen import Pen, Stamp
from skirmish.draw.vector import plate
from skirmish.engine.scene import JUNCTION, Chart, Junction
from skirmish.engine.values import Point

_ENAMEL = rgb("#16264d")
"""The blue of a street sign."""
_LONGEST_NAME = 7.5
"""In inches. A junction's name is shortened to this."""
_LEAST_ZOOM = 11
"""Further out than this, the names of junctions would run into each other."""


@lru_cache(256)
def _faint(text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
    letters = set_in(text, face, size, colour).copy()
    letters.set_alpha(150)
    return letters


@lru_cache(128)
def _name_plate(name: str, size: int, room: int) -> pygame.Surface:
    letters = set_in(shortened(name, "bold", size, room), "bold", size, CREAM)
    whole = plate(
        (letters.width + size, letters.height + size // 3), _ENAMEL, size // 3, mix(CREAM, _ENAMEL, 0.5)
    ).copy()
    whole.blit(letters, letters.get_rect(center=whole.get_rect().center))
    return whole


def junction_labels(chart: Chart, zoom: float) -> Iterator[Stamp]:
    for (x, y), label, _ in chart.junctions:
        yield Stamp(set_in(label, "title", round(zoom * (0.7 if len(label) < 3 else 0.48)), CREAM), (x, y + 0.06))


def name_place(junction: Junction) -> Point:
    return (junction.at[0], junction.at[1] + JUNCTION + 0.25)


def name_junctions(pen: Pen, chart: Chart | None) -> None:
    """Write the names of junctions. They are written over the rings and routes, which would strike them through."""
    zoom = pen.camera.zoom
    if not chart or zoom < _LEAST_ZOOM:
        return
    size = round(min(max(zoom * 0.44, 11), 14 * pen.scale))
    for junction in chart.junctions:
        if junction.name:
            pen.stamp(_name_plate(junction.name, size, round(_LONGEST_NAME * round(zoom))), name_place(junction))
