"""The reach of the move that a person has chosen, on the board."""

from collections.abc import Iterator
from math import dist

from skirmish.draw.palette import CREAM, INK, TEAL, mix
from skirmish.draw.pen import Pen, Stroke
from skirmish.engine.scene import Ghost, Scene, Token
from skirmish.engine.values import Point
from skirmish.ui.board.ordering import Ordering


def reach_strokes(ordering: Ordering, scene: Scene) -> Iterator[Stroke]:
    frontiers = ordering.frontiers
    for place, (_, curves) in enumerate(frontiers, 1):
        for curve in curves:
            if scene.squares:  # A pale line would be lost among those of the grid.
                yield Stroke(curve, mix(TEAL, INK, 0.55), 4)
            yield Stroke(curve, CREAM, 2, (3, 5) if place == len(frontiers) else None)


def label_reach(pen: Pen, ordering: Ordering, scene: Scene, pointer: Point | None) -> None:
    frontiers, camera = ordering.frontiers, pen.camera
    taken = [m.at for m in (*scene.marks, *scene.tokens) if isinstance(m, Ghost | Token)]
    for label, curves in frontiers:
        if label and curves:
            at = ordering.label_place(tuple(curves))
            under_tag = pointer and dist(at, pointer) * camera.zoom < 150 * pen.scale
            if (
                camera.viewport.collidepoint(camera.pixel(at))
                and not under_tag
                and all(dist(at, p) >= 2 for p in taken)
            ):
                pen.label(label, at, CREAM, 10)
                taken.append(at)
