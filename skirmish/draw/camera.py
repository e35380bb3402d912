"""Between inches on the board and pixels on the screen."""

from collections.abc import Sequence
from math import ceil, dist, exp

import pygame

from skirmish.engine.values import Point
from skirmish.geometry.plan import Box
from skirmish.geometry.storeys import NO_STOREY, Storeys, holds

CLOSEST = 160.0
"""The greatest zoom."""
PLAYING = 46 / 1080
"""The zoom at which a game opens, for each pixel of the window's height. A base is an inch across."""
ELBOW_ROOM = 0.16
"""The share of the clear area, at each edge, that whatever is brought into view is kept out of."""
BLEED = 1.5
"""The inches at each edge that may go under the panels, of a board whose scenery goes on beyond it."""
_WITHIN = 0.1
SPRING = 11.0
"""How stiffly a glide is drawn to its end. It has all but arrived in half a second."""


class Camera:
    """A view of a board.

    `zoom` is pixels to the inch. The board's corner stays on a whole pixel, so tiles need no resampling.

    The board is drawn in `viewport`, and `clear` is the part of that which no panel floats over. A camera that `glides`
    moves only as it is told that time has passed; any other jumps.

    One that has been given `storeys` shows one of them at a time, and turns to another to keep a point in view.
    """

    def __init__(self, size: Point, viewport: pygame.Rect, margin: float = 0) -> None:
        self.size, self.viewport, self.clear, self.margin = size, viewport, viewport, margin
        self.nooks: Sequence[pygame.Rect] = ()
        """Other parts of the viewport that no panel covers, such as the room beneath a short one."""
        self._storeys: Storeys | None = None
        self.storey = NO_STOREY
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
    def part(self) -> Box | None:
        """That of the storey that is shown. With none, it is the whole sheet."""
        return self._storeys.all[self.storey].box if self._storeys else None

    @property
    def _bounds(self) -> Box:
        return self.part or (0, 0, *self.size)

    def holds(self, p: Point, margin: float = 0) -> bool:
        """Whether a point is on the storey that is shown, or within a margin of it."""
        if self._storeys is None or self._storeys.number(p) == self.storey:
            return True
        return bool(margin) and holds(self._bounds, p, margin)

    def turn_to(self, storey: int) -> None:
        """Show the same part of another storey, as though the floor had been lifted off."""
        if self._storeys and storey not in (self.storey, NO_STOREY):
            was, self.storey = self._bounds, storey
            if self.fitted:
                self.fit()
            else:
                x, y = (self.centre[axis] + self._bounds[axis] - was[axis] for axis in (0, 1))
                self.look_at((x, y) if was[2:] == self._bounds[2:] else self._within_edges((x, y)))

    def _turned_to(self, points: Sequence[Point]) -> Sequence[Point]:
        """Turn to the storey of the first of some points. Gives those that are on it."""
        if self._storeys and points:
            self.turn_to(self._storeys.number(points[0]))
        return [p for p in points if self.holds(p)]

    @property
    def framed(self) -> pygame.Rect:
        """The pixels of the board, or of the storey that is shown."""
        x, y, width, height = self._bounds
        (left, top), (right, bottom) = (map(ceil, self.pixel(p)) for p in ((x, y), (x + width, y + height)))
        return pygame.Rect(left, top, right - left, bottom - top) if self.part else self.board_rect

    @property
    def shown(self) -> pygame.Rect:
        """The part of the board that is in view, with any scenery beyond its edges."""
        if self.part:
            return self.framed.clip(self.board_rect).clip(self.viewport)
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
        sides = [max(1.0, side - 2 * min(far, BLEED)) for side, far in zip(self._bounds[2:], self._beyond, strict=True)]
        return max(0.1, min((self.clear.size[n] - 2 * self.margin) / sides[n] for n in (0, 1)))

    def _centre_for(self, p: Point) -> Point:
        """The centre that puts a point in the middle of the clear area."""
        x, y = (p[n] + (self.viewport.center[n] - self.clear.center[n]) / self.zoom for n in (0, 1))
        return (x, y)

    def fit(self) -> None:
        self.zoom, self.fitted, self._goal = self._fitting_zoom, True, None
        x, y, width, height = self._bounds
        self.centre = self._centre_for((x + width / 2, y + height / 2))

    def open_on(self, points: Sequence[Point]) -> None:
        """Come close enough to play, with some points in view. A board that is small enough is shown whole."""
        points = self._turned_to(points)
        self.fit()
        if points and self.zoom < 0.85 * PLAYING * self.viewport.height:
            self.zoom = PLAYING * self.viewport.height
            self.look_at(self._showing(points, self._centre_for(points[0])))

    def frame(self, size: Point, beyond: Point = (0, 0), storeys: Storeys | None = None) -> None:
        """Turn to another board, which has scenery for so many inches `beyond` it, across and down."""
        self.size, self._beyond = size, beyond
        self._storeys = storeys if storeys and storeys.all[1:] else None
        self.storey = self._storeys.from_the_top[-1] if self._storeys else NO_STOREY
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

    def pointed(self, pixel: Point) -> Point:
        """`inches`, but never on a storey that is hidden."""
        p = self.inches(pixel)
        if self.holds(p):
            return p
        x, y, width, height = self._bounds
        return (min(max(p[0], x + _WITHIN), x + width - _WITHIN), min(max(p[1], y + _WITHIN), y + height - _WITHIN))

    def look_at(self, p: Point) -> None:
        self.centre, self.fitted, self._goal = self._on_the_board(p), False, None

    def _on_the_board(self, p: Point) -> Point:
        x, y, width, height = self._bounds
        return (min(max(p[0], x), x + width), min(max(p[1], y), y + height))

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
        points = tuple(self._turned_to(points))
        if self.fitted or not points:
            return
        centre = self._goal or self.centre
        if self._with_room(points, centre, ELBOW_ROOM / 3) == centre or self._in_the_open(points, centre):
            return
        self._go_to(self._showing(points, centre))

    def uncover(self, p: Point, panel: pygame.Rect) -> None:
        """Move so that a figure at a place is above a panel, if he would otherwise be under it."""
        centre = self._goal or self.centre
        x, y = (self.viewport.center[n] + (p[n] - centre[n]) * self.zoom for n in (0, 1))
        room = panel.inflate(2 * self.zoom, 2 * self.zoom)
        if not self.fitted and room.collidepoint(x, y):
            self._go_to((centre[0], centre[1] + (y - room.top) / self.zoom + 1))

    def _go_to(self, centre: Point) -> None:
        if self.glides:
            self._speed = self._speed if self._goal else (0.0, 0.0)
            self._goal = self._on_the_board(centre)
        else:
            self.look_at(centre)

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
        return self._filling(points, self._within_edges(self._with_room(points, centre, ELBOW_ROOM)))

    def _within_edges(self, centre: Point) -> Point:
        """There is nothing to see beyond the board's edge, so that comes no further in than the panels."""
        found = list(centre)
        for axis in (0, 1):
            low, high = self._clear_span(axis)
            edge, side = self._bounds[axis::2]
            first, last = edge - low, edge + side - high
            found[axis] = min(max(found[axis], first), last) if first < last else (first + last) / 2
        return (found[0], found[1])

    def _filling(self, points: Sequence[Point], centre: Point) -> Point:
        """The board's edge goes on out to the window's, as far as that leaves the points in the open."""
        for axis in (0, 1):
            edge, side = self._bounds[axis::2]
            half = min(self.viewport.size[axis] / self.zoom, side) / 2
            spare = min(max(centre[axis], edge + half), edge + side - half) - centre[axis]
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
