"""How a scene's marks look: their lines, and their captions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
import shapely

from skirmish.draw import vector
from skirmish.draw.palette import CREAM, GOLD, INK, TEAL, WHITE, Colour, code, mix, rgb
from skirmish.draw.pen import Pen, Stroke
from skirmish.draw.regions import AMBER, AQUA, HOT
from skirmish.draw.shades import SHADES
from skirmish.draw.tokens import sprite_of
from skirmish.engine.scene import JUNCTION, Area, Ghost, Line, Mark, Ring, Style, Token
from skirmish.engine.values import Path, Point

WAYS: tuple[Style, ...] = ("route", "hurry", "risky", "ruinous", "barred")
"""The styles of the way that a figure would go."""
ROUNDS: tuple[Style, ...] = ("hearing", "patrol", "next")
"""Those of what a watcher will hear, walk and see."""
_ICONS: dict[Style, str] = {"hearing": "volume-2", "goal": "flag", "viewed": "telescope"}
_WARNINGS: dict[Style, str] = {"risky": "?", "ruinous": "!", "barred": "x"}
"""What a ghost wears, so that his way does not differ by colour alone."""
_GHOST_TURN = 30
"""A ghost faces in steps of so many degrees, since each facing is a miniature to be painted."""


class Look(NamedTuple):
    """How one style of mark is drawn. Each style differs in its line as well as its colour."""

    colour: Colour
    width: float
    dash: tuple[float, float] | None = None
    fill: int = 0


_WATCH = Look(HOT, 1, None, 60)
_SHADE = Look(rgb("#8fa8ff"), 1, (3, 5))
LOOKS: dict[Style, Look] = {
    "dark": _SHADE,
    "lit": _SHADE,
    "restricted": _SHADE,
    "goal": Look(TEAL, 1.5, None, 40),
    "smoke": Look(rgb("#d5dae3"), 1.5, (2, 4), 110),
    "later": Look(CREAM, 2.5, (3, 6)),
    "viewed": Look(AQUA, 1.5, (9, 5)),
    "next": Look(mix(HOT, WHITE, 0.7), 1.3, (6, 5)),
    "glance": _WATCH,
    "watch": _WATCH,
    "camera": _WATCH,
    "hearing": Look(AMBER, 1.6),
    "heard": Look(HOT, 2, (8, 5)),
    "patrol": Look(mix(CREAM, INK, 0.12), 1.6, (2, 5)),
    "route": Look(mix(AQUA, WHITE, 0.4), 3.6),
    "hurry": Look(GOLD, 3.6, (11, 5)),
    "risky": Look(mix(GOLD, WHITE, 0.35), 3.6),
    "ruinous": Look(HOT, 3.6, (7, 4)),
    "barred": Look(rgb("#b9c0cf"), 2.4, (3, 6)),
    "shot": Look(CREAM, 2.4),
    "band": Look(CREAM, 1, (10, 5)),
    "blast": Look(HOT, 2, None, 85),
    "witness": Look(HOT, 1.5, (3, 4)),
    "fire": Look(HOT, 2, (9, 4)),
}
_RUNNING = LOOKS["route"]._replace(dash=(18, 5))
"""A ring in a hurry asks for attention. A way in one is as safe as any other, unless it is said to be risky."""


def _look_of(mark: Mark) -> Look:
    return _RUNNING if mark.style == "hurry" and not isinstance(mark, Ring) else LOOKS[mark.style]


@lru_cache(256)
def middle_of(outline: Path) -> Point:
    middle = shapely.Polygon(outline).point_on_surface()
    return (middle.x, middle.y)


def strokes_of(line: Line) -> list[Stroke]:
    """A line's strokes. A wide line has a dark edge, so that it shows on any floor."""
    look = _look_of(line)
    stroke = Stroke(line.points, look.colour, look.width, look.dash)
    if look.width <= 2:
        return [stroke]
    if look.width < 3:
        return [Stroke(line.points, INK, look.width + 2, look.dash), stroke]
    # Its dashes lie on a duller line, so that the way is unbroken.
    under = [Stroke(line.points, mix(look.colour, INK, 0.45), look.width)] if look.dash else []
    return [Stroke(line.points, INK, look.width + 3.5), *under, stroke]


@lru_cache(32)
def _stand(colour: Colour, zoom: int, radius: float) -> pygame.Surface:
    """Where a way ends."""
    shade = vector.disc(0, 0, radius + 0.06, vector.paint(code(INK), 0.6))
    return vector.centred(shade + vector.disc(0, 0, radius, vector.paint("none", 1, code(colour), 0.08)), 0.7, zoom)


@lru_cache(64)
def _next_stand(zoom: int, facing: int) -> pygame.Surface:
    chevrons = vector.placed(vector.glyph("chevrons-down", CREAM, 0.6, 2.4), 0, 0, facing + 180)
    ring = vector.disc(0, 0, 0.45, vector.paint("none", 1, code(CREAM), 0.045))
    return vector.centred(vector.disc(0, 0, 0.45, vector.paint(code(INK), 0.55)) + ring + chevrons, 0.55, zoom)


@lru_cache(16)
def _warning(sign: str, colour: Colour, size: int) -> pygame.Surface:
    disc = vector.disc(0, 0, 0.48, vector.paint(code(colour), 1, code(INK), 0.08))
    return vector.centred(disc + vector.glyph(sign, INK, 0.68, 3.6), 0.55, size)


def outline(pen: Pen, mark: Mark) -> None:
    look, zoom = _look_of(mark), max(1, round(pen.camera.zoom))
    if isinstance(mark, Line):
        for stroke in strokes_of(mark):
            pen.line(*stroke)
    elif isinstance(mark, Ring):
        # Broad dashes would make a polygon of it.
        pen.ring(mark.at, mark.radius, look.colour, look.width, look.dash if look.width < 3 else None)
    elif isinstance(mark, Ghost) and mark.style == "next":
        pen.stamp(_next_stand(zoom, round(mark.facing / 5) * 5), mark.at)
    elif isinstance(mark, Ghost):
        pen.stamp(_stand(look.colour, zoom, 0.18 if mark.style == "shot" else 0.55), mark.at)


def draw_marks(pen: Pen, marks: Sequence[Mark], tokens: Iterable[Token]) -> None:
    """Those that come and go with the pointer. At the end of a way stands the ghost of whoever would take it."""
    for mark in sorted(marks, key=lambda mark: (isinstance(mark, Ghost), mark.style in WAYS)):
        outline(pen, mark)
    figures = {token.at: token for token in tokens if token.shape == "figure"}
    mover = None
    for mark in marks:
        if isinstance(mark, Line) and mark.style in WAYS and mark.points:
            mover = figures.get(mark.points[0], mover)
        elif isinstance(mark, Ghost) and mark.style in WAYS and mover and mark.at != mover.at:
            turned = mover._replace(facing=round(mark.facing / _GHOST_TURN) * _GHOST_TURN)
            ghost = sprite_of(turned, max(1, round(pen.camera.zoom * 0.88)), wait=False).copy()
            ghost.set_alpha(80 if mark.style == "barred" else 170)
            pen.stamp(ghost, mark.at)
            if warning := _WARNINGS.get(mark.style):
                sign = _warning(warning, LOOKS[mark.style].colour, max(1, round(pen.camera.zoom * 0.45)))
                pen.stamp(sign, (mark.at[0] + 0.5, mark.at[1] - 0.5))


def name_areas(pen: Pen, marks: Iterable[Mark]) -> None:
    """Write the labels of areas. A shade is too wide, and is named only under the pointer."""
    for area in marks:
        if isinstance(area, Area) and area.label and area.style not in SHADES:
            at = middle_of(area.points)
            if pen.camera.viewport.collidepoint(pen.camera.pixel(at)):
                pen.tag(area.label, at, AQUA, 11, icon=_ICONS.get(area.style, ""))


def caption(pen: Pen, mark: Ring | Ghost, *, charted: bool) -> None:
    (x, y), look, camera = mark.at, LOOKS[mark.style], pen.camera
    radius = mark.radius if isinstance(mark, Ring) else 0
    if charted:
        # The room beneath is taken by a junction's name.
        # A car fills its ring, so a caption on the rim would hide it.
        above = radius if radius >= JUNCTION else radius + 9 * pen.scale / camera.zoom
        if pen.surface.get_clip().collidepoint(camera.pixel(at := (x, y - above))):
            pen.label(mark.label, at, look.colour, 11 if look.width < 2 else 15)
        return
    rim = ((x, y + radius), (x, y - radius), (x - radius, y), (x + radius, y))
    view = camera.clear.clip(camera.shown) if radius > 1 else camera.shown
    if seen := next((p for p in rim if view.collidepoint(camera.pixel(p))), None):
        colour = look.colour if mark.style in _ICONS else CREAM
        pen.tag(mark.label, seen, colour, 10.5, icon=_ICONS.get(mark.style, ""))
