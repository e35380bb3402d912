"""Wide areas that seldom change: ground that is restricted, and ground that is dark."""

from collections.abc import Iterator
from math import floor

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.floors import Drawing
from skirmish.draw.vector import paint
from skirmish.engine.scene import Area, Mark, Style
from skirmish.engine.values import Point
from skirmish.geometry.board import Board
from skirmish.geometry.raster import polygons_of

SHADES: tuple[Style, ...] = ("restricted", "dark", "lit")
_TAPE = "#e9c8ff"
_BARRED = "#6b2a8c"
_PITCH = 0.5
"""Inches from one stripe of the tape round restricted ground to the next."""
_HEM = (0.2, 0.36)
"""How far within the edge it begins and ends. Any nearer, and a wall would hide it."""
_UNNAMED = {"restricted": "Restricted ground", "dark": "Dark"}


def shaded_ground(areas: tuple[Area, ...], style: Style) -> BaseGeometry:
    """All the ground of one style.

    Areas are merged, so that an overlap is no darker and two that meet have no border between them.
    """
    shapes = [shapely.Polygon(area.points).buffer(0) for area in areas if area.style == style and len(area.points) > 2]
    return shapely.union_all(shapes)


def dark_ground(board: Board, areas: tuple[Area, ...], *, squares: bool) -> BaseGeometry:
    """Where the rules count it as dark. On squares they go by whole ones."""
    dark = shaded_ground(areas, "dark")
    if squares and not dark.is_empty:
        corners = [(floor(x), floor(y)) for x, y in board.squares.inside(dark)]
        dark = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in corners]).simplify(0)
    return dark.difference(shaded_ground(areas, "lit"))


def shades_at(marks: tuple[Mark, ...], p: Point) -> list[str]:
    """The labels of the shades over a point."""
    areas = (mark for mark in marks if isinstance(mark, Area) and mark.style in SHADES and mark.points[2:])
    over = [area for area in areas if shapely.contains_xy(shapely.Polygon(area.points), *p)]
    hidden = ("lit", "dark") if any(area.style == "lit" for area in over) else ()
    return list(dict.fromkeys(area.label or _UNNAMED[area.style] for area in over if area.style not in hidden))


def _filled(shape: BaseGeometry, colour: str, alpha: float) -> Iterator[Drawing]:
    for part in polygons_of(shape):
        rings = ("L".join(f"{x:.3f} {y:.3f}" for x, y in ring.coords) for ring in shapely.get_rings(part))
        yield part, f'<path d="M{"ZM".join(rings)}Z" fill-rule="evenodd" {paint(colour, alpha)}/>'


def tape_drawings(areas: tuple[Area, ...]) -> Iterator[Drawing]:
    """Striped tape round restricted ground. The floor within is left clear, for cones and reach to be read on."""
    if (restricted := shaded_ground(areas, "restricted")).is_empty:
        return
    outer, inner = (restricted.buffer(-inset, join_style="mitre") for inset in _HEM)
    tape = outer.difference(inner)
    yield from _filled(tape, _BARRED, 0.75)
    left, top, right, bottom = restricted.bounds
    for stripe in range(floor((left + top) / _PITCH), floor((right + bottom) / _PITCH) + 1):
        near, far = stripe * _PITCH, (stripe + 0.45) * _PITCH
        band = shapely.Polygon([(near - top, top), (far - top, top), (far - bottom, bottom), (near - bottom, bottom)])
        yield from _filled(band.intersection(tape), _TAPE, 0.6)
