"""Smooth lines, washes and labels on the board, given in inches."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, product
from math import cos, dist, sin, tau
from typing import NamedTuple

import numpy as np
import pygame

from skirmish.draw import vector
from skirmish.draw.camera import Camera
from skirmish.draw.fonts import Face
from skirmish.draw.lettering import set_in, shortened
from skirmish.draw.palette import CREAM, INK, Colour, mix
from skirmish.engine.values import Path, Point
from skirmish.geometry.plane import runs_of, takes_stairs
from skirmish.geometry.segments import Floats

Wash = tuple[Path, Colour, int]

_LONGEST_TAG = 420
"""In the interface's units."""
_TAG_LIFT = 1.0
"""A tag is written up to so many inches from what it is about, and so may be just off the storey that is shown."""
_NUDGES = sorted(product(range(-10, 11), range(-7, 8)), key=lambda by: (1.6 * by[0] ** 2 + by[1] ** 2, by[1]))
"""Where a tag is tried, in halves of its height from where it is wanted: the nearest first, and above before below."""


class Stroke(NamedTuple):
    """What `Pen.line` takes."""

    points: Path
    colour: Colour
    width: float = 1
    dash: tuple[float, float] | None = None


class Stamp(NamedTuple):
    sprite: pygame.Surface
    at: Point


class Pen:
    """Draws on a surface through a camera.

    Widths, dashes and lettering are in the interface's units, so they do not grow with the zoom.
    """

    def __init__(self, surface: pygame.Surface, camera: Camera, scale: float) -> None:
        self.surface, self.camera, self.scale = surface, camera, scale
        self.kept_clear: list[pygame.Rect] = []
        """The pixels that no tag may cover: figures, padlocks, paths and other tags."""

    def wash(self, washes: Iterable[Wash]) -> None:
        """Translucent fills in one pass. Where two overlap the later one shows, so colours never muddy."""
        shapes = [(self.camera.pixels(points), colour, alpha) for points, colour, alpha in washes if len(points) > 2]
        if not shapes:
            return
        xs, ys = zip(*(p for points, _, _ in shapes for p in points), strict=True)
        area = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2).clip(self.surface.get_clip())
        if not area:
            return
        layer = scratch(self.surface.size)
        layer.set_clip(area)
        layer.fill((0, 0, 0, 0))
        for points, colour, alpha in shapes:
            pygame.draw.polygon(layer, (*colour, alpha), points)
        self.surface.blit(layer, area, area)

    def line(self, points: Path, colour: Colour, width: float = 1, dash: tuple[float, float] | None = None) -> None:
        """A smooth line through some points. `dash` is the length of a dash and of a gap."""
        thick = max(1, round(width * self.scale))
        if len(points) < 2:
            return
        if takes_stairs(points):
            for _, run in runs_of(points):
                self.line(run, colour, width, dash)
        elif dash:
            self._dashed(points, colour, thick, dash)
        elif thick == 1 and len(points) == 2:
            # pygame's aalines looks at a third point even when there is none, and so shades the ends by chance.
            start, end = self.camera.pixels(points)
            pygame.draw.aaline(self.surface, colour, start, end)
        elif thick == 1:
            pygame.draw.aalines(self.surface, colour, False, self.camera.pixels(points))
        else:
            self._solid(self.camera.pixels(points), colour, thick)

    def _dashed(self, points: Path, colour: Colour, thick: int, dash: tuple[float, float]) -> None:
        zoom = self.camera.zoom
        on, period = dash[0] * self.scale / zoom, sum(dash) * self.scale / zoom
        dashes = _dashes(points, on, period) * zoom + self.camera.pixel((0, 0))
        shown, (x, y) = self.surface.get_clip().inflate(30, 30), dashes[:, 0].T
        in_view = (x > shown.left) & (x < shown.right) & (y > shown.top) & (y < shown.bottom)
        for start, end in dashes[in_view].tolist():
            pygame.draw.aaline(self.surface, colour, start, end, thick)

    def _solid(self, pixels: list[Point], colour: Colour, thick: int) -> None:
        surface = self.surface
        shown = surface.get_clip().inflate(2 * thick + 4, 2 * thick + 4)
        for start, end in pairwise(pixels):
            if not shown.clipline(start, end):
                continue
            if thick <= 3:
                pygame.draw.aaline(surface, colour, start, end, thick)
            elif leg := dist(start, end):
                # pygame's own thick smooth lines fray at short bends, so each piece is drawn as a polygon.
                x, y = (end[1] - start[1]) * (thick - 1) / 2 / leg, (start[0] - end[0]) * (thick - 1) / 2 / leg
                corners = [
                    (start[0] + x, start[1] + y),
                    (end[0] + x, end[1] + y),
                    (end[0] - x, end[1] - y),
                    (start[0] - x, start[1] - y),
                ]
                pygame.draw.polygon(surface, colour, [(px + 0.5, py + 0.5) for px, py in corners])
                pygame.draw.aalines(surface, colour, True, corners)
        if thick > 3:
            for joint in filter(shown.collidepoint, pixels[1:-1]):
                pygame.draw.aacircle(surface, colour, joint, (thick - 1) / 2)

    def ring(
        self, at: Point, radius: float, colour: Colour, width: float = 1, dash: tuple[float, float] | None = None
    ) -> None:
        if dash is None and radius * self.camera.zoom < 400:
            thick = max(1, round(width * self.scale))
            pygame.draw.aacircle(self.surface, colour, self.camera.pixel(at), radius * self.camera.zoom, thick)
        else:
            self.line(circle(at, radius, min(180, max(20, int(radius * self.camera.zoom / 4)))), colour, width, dash)

    def stamp(self, sprite: pygame.Surface, at: Point, offset: Point = (0, 0)) -> None:
        x, y = self.camera.pixel(at)
        self.surface.blit(sprite, (round(x + offset[0] - sprite.width / 2), round(y + offset[1] - sprite.height / 2)))

    def label(
        self, text: str, at: Point, colour: Colour = CREAM, size: float = 13, lift: float = 0, face: Face = "bold"
    ) -> None:
        """Lettering on a dark pill, `lift` inches above a point and always within the viewport."""
        if not self.camera.holds(at):
            return
        letters = set_in(text, face, round(size * self.scale), colour)
        pill = pygame.Rect(0, 0, letters.width + size * 1.3 * self.scale, size * 1.8 * self.scale)
        x, y = self.camera.pixel((at[0], at[1] - lift))
        pill.center = (round(x), round(y - pill.height / 2 if lift else y))
        clip = self.surface.get_clip()
        self.surface.set_clip(self.camera.viewport)
        pill.clamp_ip(self.camera.viewport)
        self.surface.blit(vector.plate(pill.size, INK, pill.height // 2), pill)
        self.surface.blit(letters, letters.get_rect(center=pill.center))
        self.surface.set_clip(clip)

    def keep_clear(self, at: Point, radius: float) -> None:
        side = 2 * radius * self.camera.zoom
        self.kept_clear.append(pygame.Rect(0, 0, side, side).move_to(center=self.camera.pixel(at)))

    def tag(
        self, text: str, at: Point, colour: Colour = CREAM, size: float = 12, *, icon: str = "", exactly: bool = False
    ) -> bool:
        """A label as near to a point as it can be without covering anything that is kept clear.

        One that must be there `exactly` is left out if it cannot be, and gives False.
        """
        if not self.camera.holds(at, _TAG_LIFT):
            return False
        sprite = _tag(text, icon, colour, round(size * self.scale), round(_LONGEST_TAG * self.scale))
        wanted, view = sprite.get_rect(center=self.camera.pixel(at)), self.camera.viewport
        # On a picture that ends with the board, nothing beyond it is drawn.
        room = self.camera.shown if self.camera.shown.width > wanted.width else view
        step = sprite.height / 2
        places = (wanted.move(x * step, y * step).clamp(room) for x, y in _NUDGES[: 1 if exactly else None])
        place = next((place for place in places if place.collidelist(self.kept_clear) < 0), None)
        if exactly and place != wanted:
            return False
        place, clip = place or wanted.clamp(room), self.surface.get_clip()
        self.surface.set_clip(view)
        self.surface.blit(sprite, place)
        self.surface.set_clip(clip)
        self.kept_clear.append(place)
        return True


@lru_cache(128)
def _tag(text: str, icon: str, colour: Colour, size: int, room: int) -> pygame.Surface:
    letters = set_in(shortened(text, "bold", size, room), "bold", size, colour)
    indent, height = round(size * (2.15 if icon else 0.75)), round(size * 1.9)
    pill = vector.plate((indent + letters.width + round(size * 0.75), height), INK, height // 2, mix(colour, INK, 0.55))
    pill = pill.copy()
    pill.blit(letters, letters.get_rect(midleft=(indent, height // 2)))
    if icon:
        glyph = vector.icon(icon, colour, round(size * 1.05))
        pill.blit(glyph, glyph.get_rect(center=(size * 1.25, height / 2)))
    return pill


@lru_cache(1)
def scratch(size: tuple[int, int]) -> pygame.Surface:
    """A spare layer. Clearing a layer is several times faster than being given a new one."""
    return pygame.Surface(size, pygame.SRCALPHA)


@lru_cache(256)
def _dashes(points: Path, on: float, period: float) -> Floats:
    """The two ends of each dash along a path."""
    at = np.array(points)
    walked = np.concatenate([[0], np.hypot(*np.diff(at, axis=0).T).cumsum()])
    along = np.arange(0, walked[-1], period)[:, None] + (0, on)
    return np.stack([np.interp(along, walked, at[:, n]) for n in (0, 1)], axis=2)


@lru_cache(128)
def circle(at: Point, radius: float, sides: int = 48) -> Path:
    return tuple(
        (at[0] + radius * cos(n * tau / sides), at[1] + radius * sin(n * tau / sides)) for n in range(sides + 1)
    )


def is_circle(outline: Path) -> bool:
    """Whether an outline stands for a circle. A map's circles are measured as 16-sided polygons, but drawn round."""
    across = [dist(a, b) for a, b in zip(outline[:8], outline[8:], strict=False)]
    return len(outline) == 16 and max(across) - min(across) < 0.01
