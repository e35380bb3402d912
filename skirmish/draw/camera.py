"""Between inches on the board and pixels on the screen."""

from math import ceil

import pygame

from skirmish.engine.values import Point

CLOSEST = 160.0
"""The greatest zoom."""


class Camera:
    """A view of a board.

    `zoom` is pixels to the inch. The board's corner stays on a whole pixel, so tiles need no resampling.
    """

    def __init__(self, size: Point, viewport: pygame.Rect, margin: float = 0) -> None:
        self.size, self.viewport, self.margin = size, viewport, margin
        self.fit()

    @property
    def board_rect(self) -> pygame.Rect:
        return pygame.Rect(self._corner, (ceil(self.size[0] * self.zoom), ceil(self.size[1] * self.zoom)))

    @property
    def shown(self) -> pygame.Rect:
        """The part of the board that is in view."""
        return self.board_rect.clip(self.viewport)

    @property
    def _corner(self) -> tuple[int, int]:
        x, y = self.viewport.center
        return round(x - self.centre[0] * self.zoom), round(y - self.centre[1] * self.zoom)

    @property
    def _fitting_zoom(self) -> float:
        return max(0.1, min((self.viewport.size[n] - 2 * self.margin) / self.size[n] for n in (0, 1)))

    def fit(self) -> None:
        self.zoom, self.centre, self.fitted = self._fitting_zoom, (self.size[0] / 2, self.size[1] / 2), True

    def frame(self, size: Point) -> None:
        """Turn to another board."""
        self.size = size
        self.fit()

    def resize(self, viewport: pygame.Rect, margin: float) -> None:
        self.viewport, self.margin = viewport, margin
        if self.fitted:
            self.fit()

    def pixel(self, p: Point) -> Point:
        x, y = self._corner
        return (x + p[0] * self.zoom, y + p[1] * self.zoom)

    def pixels(self, points: tuple[Point, ...] | list[Point]) -> list[Point]:
        (x, y), zoom = self._corner, self.zoom
        return [(x + px * zoom, y + py * zoom) for px, py in points]

    def inches(self, pixel: Point) -> Point:
        x, y = self._corner
        return ((pixel[0] - x) / self.zoom, (pixel[1] - y) / self.zoom)

    def look_at(self, p: Point) -> None:
        self.centre, self.fitted = (min(max(p[0], 0), self.size[0]), min(max(p[1], 0), self.size[1])), False

    def pan(self, dx: float, dy: float) -> None:
        self.look_at((self.centre[0] - dx / self.zoom, self.centre[1] - dy / self.zoom))

    def zoom_by(self, factor: float, pixel: Point) -> None:
        """Zoom in or out. The point under `pixel` stays there."""
        x, y = self.inches(pixel)
        self.zoom = min(max(self.zoom * factor, self._fitting_zoom * 0.7), max(CLOSEST, self._fitting_zoom))
        middle = self.viewport.center
        self.look_at((x - (pixel[0] - middle[0]) / self.zoom, y - (pixel[1] - middle[1]) / self.zoom))

    def keep_in_view(self, p: Point) -> None:
        if not self.fitted and not self.viewport.collidepoint(self.pixel(p)):
            self.look_at(p)
