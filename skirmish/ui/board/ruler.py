"""The ruler: distance, sight, cover and the walk between two bases, with the rays that decide them."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from skirmish.draw.palette import CREAM, INK, TEAL, VERMILION
from skirmish.draw.pen import Pen
from skirmish.engine.scene import Preview, Row, Scene
from skirmish.engine.values import Path, Point, inches
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import BASE, rounded
from skirmish.geometry.sight import Ray
from skirmish.geometry.squares import apart, centre

FEET = 5
"""To the square."""


class Reading(NamedTuple):
    distance: str
    caption: str
    cover: str | None
    walk: str
    rays: list[Ray]
    way: Path = ()


def _squares(count: float) -> str:
    return "1 square" if count == 1 else f"{count:g} squares"


def _between_storeys(walk: str, way: Path = ()) -> Reading:
    return Reading("–", "on another storey", None, walk, [], way)


def _in_inches(board: Board, a: Point, b: Point, doors: Doors, others: Path) -> Reading:
    found = board.measure(a, b, doors, others)
    walk = "" if found.path is None else inches(found.path)
    cover = found.cover if found.sight else None
    if found.distance is None:
        return _between_storeys(walk)
    return Reading(inches(found.distance), "edge to edge", cover, walk, board.sight.rays(a, b, doors.shut))


def _in_squares(board: Board, a: Point, b: Point, doors: Doors, others: Path) -> Reading:
    cover, count = board.sight.cover(a, b, doors.shut, others), apart(a, b)
    way = board.squares.way(a, b, doors.locked)
    walk = f"{_squares(way.cost)}, {way.cost * FEET:g} feet" if way else ""
    path = board.squares.marked(way.path) if way else ()
    if board.storeys.part(a, b):
        return _between_storeys(walk, path)
    return Reading(
        _squares(count),
        f"{count * FEET:g} feet",
        cover.name if cover else None,
        walk,
        board.sight.rays(a, b, doors.shut),
        path,
    )


class Ruler:
    def __init__(self, board: Board, start: Point | None) -> None:
        self.board, self.start = board, start
        self._in_inches, self._in_squares = lru_cache(2)(_in_inches), lru_cache(2)(_in_squares)
        self.preview = Preview(caption="Click to set one end of the ruler, and point at the other.")

    def snapped(self, scene: Scene, p: Point) -> Point:
        if scene.squares:
            return centre(p)
        return next((token.at for token in reversed(scene.tokens) if dist(token.at, p) < 0.6), rounded(*p))

    def draw(self, pen: Pen, scene: Scene, pointer: Point | None) -> None:
        if not self.start or not pointer:
            return
        start, end = centre(self.start) if scene.squares else self.start, self.snapped(scene, pointer)
        if start == end:
            return
        others = tuple(t.at for t in scene.tokens if t.shape == "figure" and t.at not in (start, end))
        measure = self._in_squares if scene.squares else self._in_inches
        found = measure(self.board.breached(scene.breaches), start, end, Doors(scene.shut, scene.locked), others)
        rays = found.rays
        pen.surface.set_clip(pen.camera.shown if pen.camera.part else pen.camera.viewport)
        pen.line(found.way, INK, 4)
        pen.line(found.way, CREAM, 2, (5, 4))
        for ray in rays:
            pen.line((ray.start, ray.stop or ray.end), VERMILION if ray.stop else TEAL)
        for ray in rays:
            if ray.stop:
                pen.ring(ray.stop, 0.1, CREAM, 2)
        for at in (start, end):
            pen.ring(at, BASE, CREAM, 2)
        cover = {"none": "no cover", "both": "hard and soft cover"}.get(found.cover or "", f"{found.cover} cover")
        sight = f"in sight, {cover}" if found.cover else "out of sight"
        pen.label(f"{found.distance} · {sight}" if rays else "On another storey", end, lift=0.9)
        pen.surface.set_clip(None)
        rows = (
            Row("Clear lines of sight", f"{sum(ray.stop is None for ray in rays)} of {len(rays)}" if rays else "none"),
            Row("Walk", found.walk or "no way through"),
        )
        # Only the number is set large, so a unit that is a word leads the caption.
        number, _, unit = found.distance.partition(" ")
        self.preview = Preview(number, ", ".join(filter(None, (unit, found.caption, sight))), "attention", rows=rows)
