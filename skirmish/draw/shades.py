"""Wide areas that seldom change, as drawings in inches. Laid on the terrain's tiles, they cost a frame nothing."""

from collections.abc import Iterator
from math import floor

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.floors import Drawing
from skirmish.draw.vector import paint
from skirmish.engine.scene import Area, Mark, Style
from skirmish.engine.values import Point

SHADES: tuple[Style, ...] = ("restricted", "dark")
NIGHT = "#0b1745"
BARRED = "#a3243b"
_PITCH = 1.0
"""Inches from one stripe of restricted ground to the next."""
_HEM = 0.32
"""The width of its border."""


def shaded_ground(areas: tuple[Area, ...], style: Style) -> BaseGeometry:
    """All the ground of one style.

    Areas are merged, so that an overlap is no darker and two that meet have no border between them.
    """
    shapes = [shapely.Polygon(area.points).buffer(0) for area in areas if area.style == style and len(area.points) > 2]
    return shapely.union_all(shapes)


def shades_at(marks: tuple[Mark, ...], p: Point) -> list[str]:
    """The labels of the shades over a point."""
    named = (
        mark for mark in marks if isinstance(mark, Area) and mark.style in SHADES and mark.label and mark.points[2:]
    )
    return list(dict.fromkeys(area.label for area in named if shapely.contains_xy(shapely.Polygon(area.points), *p)))


def _filled(shape: BaseGeometry, colour: str, alpha: float) -> Iterator[Drawing]:
    for part in shapely.get_parts(shape):
        if part.area:
            rings = ("L".join(f"{x:.3f} {y:.3f}" for x, y in ring.coords) for ring in shapely.get_rings(part))
            yield part, f'<path d="M{"ZM".join(rings)}Z" fill-rule="evenodd" {paint(colour, alpha)}/>'


def shade_drawings(areas: tuple[Area, ...]) -> Iterator[Drawing]:
    yield from _filled(shaded_ground(areas, "dark"), NIGHT, 0.52)
    if (restricted := shaded_ground(areas, "restricted")).is_empty:
        return
    inner = restricted.buffer(-_HEM, join_style="mitre")
    yield from _filled(restricted.difference(inner), BARRED, 0.42)
    left, top, right, bottom = restricted.bounds
    for stripe in range(floor((left + top) / _PITCH), floor((right + bottom) / _PITCH) + 1):
        near, far = stripe * _PITCH, (stripe + 0.3) * _PITCH
        band = shapely.Polygon([(near - top, top), (far - top, top), (far - bottom, bottom), (near - bottom, bottom)])
        yield from _filled(band.intersection(inner), BARRED, 0.11)
