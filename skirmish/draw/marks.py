"""How a scene's marks look: their lines, and their captions."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

import shapely

from skirmish.draw.palette import CREAM, GOLD, INK, TEAL, VERMILION, Colour, mix, rgb
from skirmish.draw.pen import Pen, Stroke, Wash, circle
from skirmish.draw.shades import BARRED, NIGHT, SHADES
from skirmish.engine.scene import Area, Ghost, Line, Mark, Ring, Style, Token
from skirmish.engine.values import Path, Point
from skirmish.geometry.plane import BASE, ahead

OCHRE = rgb("#b9800f")
_CLEAR = 1.3
"""A figure nearer than this, in inches, would hide a name."""


class Look(NamedTuple):
    """How one style of mark is drawn. Each style differs in its line as well as its colour."""

    colour: Colour
    width: float
    dash: tuple[float, float] | None = None
    fill: int = 0
    edge: Colour | None = None


LOOKS: dict[Style, Look] = {
    "dark": Look(rgb(NIGHT), 1, None, 130),
    "restricted": Look(rgb(BARRED), 2, None, 24),
    "goal": Look(TEAL, 2, (9, 5), 36),
    "next": Look(mix(GOLD, CREAM, 0.3), 1, (3, 5), 26, OCHRE),
    "glance": Look(GOLD, 1, (9, 4), 46, OCHRE),
    "watch": Look(GOLD, 1, None, 104, OCHRE),
    "camera": Look(VERMILION, 2, (2, 4), 62),
    "hearing": Look(mix(VERMILION, INK, 0.15), 1, (5, 7)),
    "heard": Look(VERMILION, 2, (8, 5)),
    "patrol": Look(rgb("#7a4a08"), 2, (4, 5)),
    "route": Look(TEAL, 4, None, 150),
    "hurry": Look(GOLD, 4, (11, 5), 150),
    "barred": Look(VERMILION, 3, (4, 6), 70),
    "shot": Look(CREAM, 3, None, 200),
    "band": Look(CREAM, 1, (10, 5)),
    "blast": Look(VERMILION, 2, None, 95),
    "witness": Look(VERMILION, 2, (3, 4)),
    "fire": Look(VERMILION, 2, (9, 4)),
    "risky": Look(GOLD, 4, None, 150),
    "ruinous": Look(VERMILION, 4, None, 150),
    "lit": Look(GOLD, 1, None, 40),
    "viewed": Look(TEAL, 2, (9, 5)),
}


@lru_cache(256)
def middle_of(outline: Path) -> Point:
    middle = shapely.Polygon(outline).point_on_surface()
    return (middle.x, middle.y)


@lru_cache(64)
def _head_and_foot(outline: Path) -> tuple[Point, Point]:
    """The points of an outline straight above and below its middle."""
    (x, y), ring = middle_of(outline), shapely.LinearRing(outline)
    plumb = shapely.LineString([(x, ring.bounds[1] - 1), (x, ring.bounds[3] + 1)])
    crossed = shapely.get_coordinates(plumb & ring)[:, 1].tolist()
    return (x, max((c for c in crossed if c <= y), default=y)), (x, min((c for c in crossed if c > y), default=y))


def strokes_of(line: Line) -> list[Stroke]:
    """A line's strokes. A wide line has a dark edge, so that it shows on any floor."""
    look = LOOKS[line.style]
    edge = [Stroke(line.points, INK, look.width + 2, look.dash)] if look.width > 2 else []
    return [*edge, Stroke(line.points, look.colour, look.width, look.dash)]


def outline(pen: Pen, mark: Mark) -> None:
    look = LOOKS[mark.style]
    if isinstance(mark, Line):
        for stroke in strokes_of(mark):
            pen.line(*stroke)
    elif isinstance(mark, Ring):
        # Broad dashes would make a polygon of it.
        pen.ring(mark.at, mark.radius, look.colour, look.width, look.dash if look.width < 4 else None)
    elif isinstance(mark, Ghost) and mark.style == "next":
        pen.ring(mark.at, BASE, LOOKS["patrol"].colour, 2, (4, 3))
        pen.line((ahead(mark.at, mark.facing, BASE), ahead(mark.at, mark.facing, 0.85)), LOOKS["patrol"].colour, 2)
    elif isinstance(mark, Ghost):
        radius = 0.2 if mark.style == "shot" else BASE
        wash: Wash = (circle(mark.at, radius, 24), look.colour, look.fill)
        pen.wash([wash])
        pen.ring(mark.at, radius, CREAM, 2)


def name_area(pen: Pen, area: Area, tokens: Sequence[Token]) -> None:
    """Write an area's label.

    On its edge, at whichever end is clear of figures. A shade is too wide, and is named only under the pointer.
    """
    if area.label and area.style not in SHADES:
        at = min(_head_and_foot(area.points), key=lambda end: sum(dist(end, token.at) < _CLEAR for token in tokens))
        if pen.camera.viewport.collidepoint(pen.camera.pixel(at)):
            pen.label(area.label, at, TEAL, 12, face="caps")


def caption(pen: Pen, mark: Ring | Ghost, *, charted: bool) -> None:
    at = mark.at
    if isinstance(mark, Ring):
        # On a chart the room beneath is taken by a junction's name.
        at = (at[0], at[1] + (-mark.radius if charted else mark.radius))
    if not pen.surface.get_clip().collidepoint(pen.camera.pixel(at)):
        return
    if charted:
        pen.label(mark.label, at, LOOKS[mark.style].colour, 11 if LOOKS[mark.style].width < 2 else 15)
    else:
        pen.label(mark.label, at, CREAM, 10)
