"""The ground that a whole base has sight of, as shapes. The rules test pairs of bases; these are for painting."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Point
from skirmish.geometry.board import Board
from skirmish.geometry.plane import BASE, ahead
from skirmish.geometry.sight import HALF_WIDTH, LEANING, Field


def fields_from(board: Board, at: Point, shut: int, reach: float | None = None) -> Iterator[Field]:
    """What is in sight from the middle of a base, and then from round its rim.

    Another base is seen if any of it lies in one of these.
    """
    reach = reach or float(np.hypot(*board.plan.size))
    yield board.sight.field(at, 0, 360, reach, shut)
    for turn in range(0, 360, 60):
        if board.sight.clear(at, rim := ahead(at, turn + 15, HALF_WIDTH), shut):
            yield board.sight.field(rim, 0, 360, reach, shut)


def open_ground(board: Board, eye: Point, facing: float, reach: float, shut: int) -> Iterator[BaseGeometry]:
    """For each of three points across a base, where another base would stand whole in sight, behind no cover."""
    middle = shapely.Point(eye)
    outlines = (shapely.Polygon(piece.outline) for piece in board.plan.cover)
    cover = [np.array(each.exterior.coords) for each in outlines if BASE + LEANING < each.distance(middle) < reach]
    for across in (-HALF_WIDTH, 0, HALF_WIDTH):
        point = ahead(eye, facing + 90, across)
        seen = board.sight.field(point, 0, 360, reach + 2 * BASE, shut).shape.buffer(0)
        shadows = [shapely.multipoints([*corners, *(corners + (corners - point) * reach)]) for corners in cover]
        yield seen.difference(shapely.union_all(shapely.convex_hull(shadows))).buffer(-HALF_WIDTH + 0.05, 2)
