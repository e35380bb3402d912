"""The ruler: distance, sight, cover and the walk between two bases, with the rays that decide them."""

from functools import lru_cache
from math import dist

from skirmish.draw.palette import CREAM, TEAL, VERMILION
from skirmish.draw.pen import Pen
from skirmish.engine.scene import Preview, Row, Scene
from skirmish.engine.values import Point, inches
from skirmish.geometry.board import Board, Measurement
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import BASE, rounded
from skirmish.geometry.sight import Ray


@lru_cache(2)
def _measured(
    board: Board, a: Point, b: Point, doors: Doors, others: tuple[Point, ...]
) -> tuple[Measurement, list[Ray]]:
    return board.measure(a, b, doors, others), board.sight.rays(a, b, doors.shut)


class Ruler:
    def __init__(self, board: Board, start: Point | None) -> None:
        self.board, self.start = board, start
        self.preview = Preview(caption="Click to set one end of the ruler, and point at the other.")

    def snapped(self, scene: Scene, p: Point) -> Point:
        return next((token.at for token in reversed(scene.tokens) if dist(token.at, p) < 0.6), rounded(*p))

    def draw(self, pen: Pen, scene: Scene, pointer: Point | None) -> None:
        if not self.start or not pointer or (end := self.snapped(scene, pointer)) == self.start:
            return
        others = tuple(t.at for t in scene.tokens if t.shape == "figure" and t.at not in (self.start, end))
        found, rays = _measured(self.board, self.start, end, Doors(scene.shut, scene.locked), others)
        pen.surface.set_clip(pen.camera.viewport)
        for ray in rays:
            pen.line((ray.start, ray.stop or ray.end), VERMILION if ray.stop else TEAL)
        for ray in rays:
            if ray.stop:
                pen.ring(ray.stop, 0.1, CREAM, 2)
        for at in (self.start, end):
            pen.ring(at, BASE, CREAM, 2)
        cover = {"none": "no cover", "both": "hard and soft cover"}.get(found.cover, f"{found.cover} cover")
        sight = f"in sight, {cover}" if found.sight else "out of sight"
        pen.label(f"{inches(found.distance)} · {sight}", end, lift=0.9)
        pen.surface.set_clip(None)
        rows = (
            Row("Clear lines of sight", f"{sum(ray.stop is None for ray in rays)} of {len(rays)}"),
            Row("Walk", "no way through" if found.path is None else inches(found.path)),
        )
        self.preview = Preview(inches(found.distance), f"edge to edge, {sight}", "attention", rows=rows)
