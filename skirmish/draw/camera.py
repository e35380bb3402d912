"""Between inches on the board and pixels on the screen."""

from collections.abc import Sequence
from math import ceil, dist, exp

import pygame

from skirmish.engine.values import Point

CLOSEST = 160.0
"""The greatest zoom."""
PLAYING = 46 / 1080
"""The zoom at which a game opens, for each pixel of the window's height. A base is an inch across."""
ELBOW_ROOM = 0.16
"""The share of the clear area, at each edge, that whatever is brought into view is kept out of."""
BLEED = 1.5
"""The inches at each edge that may go under the panels, of a board whose scenery goes on beyond it."""
SPRING = 11.0
"""How stiffly a glide is drawn to its end. It has all but arrived in half a second."""


class Camera:
    """A view of a board.

    `zoom` is pixels to the inch. The board's corner stays on a whole pixel, so tiles need no resampling.

    The board is drawn in `viewport`, and `clear` is the part of that which no panel floats over. A camera that `glides`
    moves only as it is told that time has passed; any other jumps.
    """

    def __init__(self, size: Point, viewport: pygame.Rect, margin: float = 0) -> None:
        self.size, self.viewport, self.clear, self.margin = size, viewport, viewport, margin
        self.nooks: Sequence[pygame.Rect] = ()
        """Other parts of the viewport that no panel covers, such as the room beneath a short one."""
        self.glides = False
        self.handled = 0
        """How many times it has been panned or zoomed."""
        self.jolt = (0, 0)
        """The pixels by which the picture is shaken."""
        self._beyond: Point = (0, 0)
        self._goal: Point | None = None
        self._speed = (0.0, 0.0)
        self.fit()

    @property
    def board_rect(self) -> pygame.Rect:
        return pygame.Rect(self._corner, (ceil(self.size[0] * self.zoom), ceil(self.size[1] * self.zoom)))

    @property
    def shown(self) -> pygame.Rect:
        """The part of the board that is in view, with any scenery beyond its edges."""
        return self.board_rect.inflate([2 * int(far * self.zoom) for far in self._beyond]).clip(self.viewport)

    @property
    def _corner(self) -> tuple[int, int]:
        x, y = self.viewport.move(self.jolt).center
        return round(x - self.centre[0] * self.zoom), round(y - self.centre[1] * self.zoom)

    @property
    def gliding(self) -> bool:
        return self._goal is not None

    @property
    def _fitting_zoom(self) -> float:
        sides = [max(1.0, side - 2 * min(far, BLEED)) for side, far in zip(self.size, self._beyond, strict=True)]
        return max(0.1, min((self.clear.size[n] - 2 * self.margin) / sides[n] for n in (0, 1)))

    def _centre_for(self, p: Point) -> Point:
        """The centre that puts a point in the middle of the clear area."""
        x, y = (p[n] + (self.viewport.center[n] - self.clear.center[n]) / self.zoom for n in (0, 1))
        return (x, y)

    def fit(self) -> None:
        self.zoom, self.fitted, self._goal = self._fitting_zoom, True, None
        self.centre = self._centre_for((self.size[0] / 2, self.size[1] / 2))

    def open_on(self, points: Sequence[Point]) -> None:
        """Come close enough to play, with some points in view. A board that is small enough is shown whole."""
        self.fit()
        if points and self.zoom < 0.85 * PLAYING * self.viewport.height:
            self.zoom = PLAYING * self.viewport.height
            self.look_at(self._showing(points, self._centre_for(points[0])))

    def frame(self, size: Point, beyond: Point = (0, 0)) -> None:
        """Turn to another board, which has scenery for so many inches `beyond` it, across and down."""
        self.size, self._beyond = size, beyond
        self.fit()

    def resize(self, viewport: pygame.Rect, margin: float, clear: pygame.Rect | None = None) -> None:
        """As much of the board's depth stays in view."""
        grown = max(1, viewport.height) / max(1, self.viewport.height)
        self.viewport, self.margin, self.clear = viewport, margin, clear or viewport
        if self.fitted:
            self.fit()
        else:
            self.zoom *= grown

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
        self.centre, self.fitted, self._goal = self._on_the_board(p), False, None

    def _on_the_board(self, p: Point) -> Point:
        return (min(max(p[0], 0), self.size[0]), min(max(p[1], 0), self.size[1]))

    def pan(self, dx: float, dy: float) -> None:
        self.handled += 1
        self.look_at((self.centre[0] - dx / self.zoom, self.centre[1] - dy / self.zoom))

    def zoom_by(self, factor: float, pixel: Point) -> None:
        """Zoom in or out. The point under `pixel` stays there."""
        x, y = self.inches(pixel)
        self.handled += 1
        self.zoom = min(max(self.zoom * factor, self._fitting_zoom * 0.7), max(CLOSEST, self._fitting_zoom))
        middle = self.viewport.center
        self.look_at((x - (pixel[0] - middle[0]) / self.zoom, y - (pixel[1] - middle[1]) / self.zoom))

    def keep_in_view(self, *points: Point) -> None:
        """Move, if any of these is out of the clear or near its edge. If not all can be shown, the first is."""
        if self.fitted or not points:
            return
        centre = self._goal or self.centre
        if self._with_room(points, centre, ELBOW_ROOM / 3) == centre or self._in_the_open(points, centre):
            return
        if self.glides:
            self._speed = self._speed if self._goal else (0.0, 0.0)
            self._goal = self._on_the_board(self._showing(points, centre))
        else:
            self.look_at(self._showing(points, centre))

    def _clear_span(self, axis: int) -> tuple[float, float]:
        """The edges of the clear area, in inches from the centre."""
        middle = self.viewport.center[axis]
        return (self.clear.topleft[axis] - middle) / self.zoom, (self.clear.bottomright[axis] - middle) / self.zoom

    def _with_room(self, points: Sequence[Point], centre: Point, room: float) -> Point:
        """The nearest centre to a given one from which the points are in the clear, with some room round them."""
        found = list(centre)
        for axis in (0, 1):
            low, high = self._clear_span(axis)
            spare = room * (high - low)
            for p in reversed(points):
                found[axis] = min(max(found[axis], p[axis] - high + spare), p[axis] - low - spare)
        return (found[0], found[1])

    def _showing(self, points: Sequence[Point], centre: Point) -> Point:
        """There is nothing to see beyond the board's edge, so that comes no further in than the panels."""
        found = list(self._with_room(points, centre, ELBOW_ROOM))
        for axis in (0, 1):
            low, high = self._clear_span(axis)
            first, last = -low, self.size[axis] - high
            found[axis] = min(max(found[axis], first), last) if first < last else (first + last) / 2
        return self._filling(points, (found[0], found[1]))

    def _filling(self, points: Sequence[Point], centre: Point) -> Point:
        """The board's edge goes on out to the window's, as far as that leaves the points in the open."""
        for axis in (0, 1):
            half = min(self.viewport.size[axis] / self.zoom, self.size[axis]) / 2
            spare = min(max(centre[axis], half), self.size[axis] - half) - centre[axis]
            shifts = (spare * step / 8 for step in range(8, 0, -1))
            tried = (
                (centre[0] + shift, centre[1]) if axis == 0 else (centre[0], centre[1] + shift) for shift in shifts
            )
            centre = next((each for each in tried if self._in_the_open(points, each)), centre)
        return centre

    def _in_the_open(self, points: Sequence[Point], centre: Point) -> bool:
        """Whether from a centre they would all be clear of the panels, with a figure's room round each."""
        areas = [area.inflate(-3 * self.zoom, -2.5 * self.zoom) for area in (self.clear, *self.nooks)]
        pixels = ([self.viewport.center[n] + (p[n] - centre[n]) * self.zoom for n in (0, 1)] for p in points)
        return all(any(area.collidepoint(pixel) for area in areas) for pixel in pixels)

    def advance(self, seconds: float) -> None:
        """Glide on, as a spring that never overshoots, so that a change of goal on the way is smooth."""
        if self._goal is None:
            return
        decay, places, speeds = exp(-SPRING * seconds), [], []
        for here, goal, speed in zip(self.centre, self._goal, self._speed, strict=True):
            push = (speed + SPRING * (here - goal)) * seconds
            places.append(goal + (here - goal + push) * decay)
            speeds.append((speed - SPRING * push) * decay)
        self.centre, self._speed = (places[0], places[1]), (speeds[0], speeds[1])
        if dist(self.centre, self._goal) * self.zoom < 1:
            self.look_at(self._goal)
