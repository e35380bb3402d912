"""Smooth lines, washes and labels on the board, given in inches."""

from collections.abc import Iterable
from itertools import pairwise
from math import cos, dist, sin, tau

import pygame

from skirmish.draw import vector
from skirmish.draw.camera import Camera
from skirmish.draw.lettering import Face, set_in
from skirmish.draw.palette import CREAM, INK, Colour
from skirmish.engine.values import Path, Point

Wash = tuple[Path, Colour, int]


class Pen:
    """Widths, dashes and lettering are in the interface's units, so they do not grow with the zoom."""

    def __init__(self, surface: pygame.Surface, camera: Camera, scale: float) -> None:
        self.surface, self.camera, self.scale = surface, camera, scale

    def wash(self, washes: Iterable[Wash]) -> None:
        """Translucent fills in one pass. Where two overlap the later one shows, so colours never muddy."""
        shapes = [(self.camera.pixels(points), colour, alpha) for points, colour, alpha in washes if len(points) > 2]
        if not shapes:
            return
        xs, ys = zip(*(p for points, _, _ in shapes for p in points), strict=True)
        area = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2).clip(self.surface.get_clip())
        layer = pygame.Surface(area.size, pygame.SRCALPHA)
        for points, colour, alpha in shapes:
            pygame.draw.polygon(layer, (*colour, alpha), [(x - area.x, y - area.y) for x, y in points])
        self.surface.blit(layer, area)

    def line(self, points: Path, colour: Colour, width: float = 1, dash: tuple[float, float] | None = None) -> None:
        pixels, thick = self.camera.pixels(points), max(1, round(width * self.scale))
        if len(pixels) < 2:
            return
        if dash is None and thick == 1:
            pygame.draw.aalines(self.surface, colour, False, pixels)
            return
        for start, end in self._dashes(pixels, dash) if dash else pairwise(pixels):
            if thick == 1:
                pygame.draw.aaline(self.surface, colour, start, end)
            elif leg := dist(start, end):
                # pygame's own thick smooth lines fray where they are short, so each is drawn as a polygon.
                x, y = (end[1] - start[1]) * (thick - 1) / 2 / leg, (start[0] - end[0]) * (thick - 1) / 2 / leg
                corners = [
                    (p[0] + x * side, p[1] + y * side) for p, side in ((start, 1), (end, 1), (end, -1), (start, -1))
                ]
                if thick > 2:
                    pygame.draw.polygon(self.surface, colour, [(round(px), round(py)) for px, py in corners])
                pygame.draw.aalines(self.surface, colour, True, corners)
        if not dash and thick > 2:
            for joint in pixels[1:-1]:
                pygame.draw.aacircle(self.surface, colour, joint, (thick - 1) / 2)

    def _dashes(self, pixels: list[Point], dash: tuple[float, float]) -> Iterable[tuple[Point, Point]]:
        on, period, walked = dash[0] * self.scale, sum(dash) * self.scale, 0.0
        shown = self.surface.get_clip().inflate(8, 8)
        for a, b in pairwise(pixels):
            leg = dist(a, b)
            start = -(walked % period)
            walked += leg
            while leg and start < leg and shown.clipline(a, b):
                first, last = max(0.0, start) / leg, min(leg, start + on) / leg
                if last > first:
                    dx, dy = b[0] - a[0], b[1] - a[1]
                    yield (a[0] + dx * first, a[1] + dy * first), (a[0] + dx * last, a[1] + dy * last)
                start += period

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
        letters = set_in(text, face, round(size * self.scale), colour)
        pill = pygame.Rect(0, 0, letters.width + size * 1.3 * self.scale, size * 1.8 * self.scale)
        x, y = self.camera.pixel((at[0], at[1] - lift))
        pill.center = (round(x), round(y - pill.height / 2 * bool(lift)))
        clip = self.surface.get_clip()
        self.surface.set_clip(self.camera.viewport)
        pill.clamp_ip(self.camera.viewport)
        self.surface.blit(vector.plate(pill.size, INK, pill.height // 2), pill)
        self.surface.blit(letters, letters.get_rect(center=pill.center))
        self.surface.set_clip(clip)


def circle(at: Point, radius: float, sides: int = 48) -> Path:
    return tuple(
        (at[0] + radius * cos(n * tau / sides), at[1] + radius * sin(n * tau / sides)) for n in range(sides + 1)
    )


def is_circle(outline: Path) -> bool:
    """A map's circles are measured as 16-sided polygons, but drawn round."""
    across = [dist(a, b) for a, b in zip(outline[:8], outline[8:], strict=False)]
    return len(outline) == 16 and max(across) - min(across) < 0.01
