"""The ground that a base can walk on, cut up by the lines between squares and by doorways.

Only the ground near what is drawn off the grid is cut up. Elsewhere the centres of the squares tell the whole story.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Point
from skirmish.geometry.footing import Footing
from skirmish.geometry.plan import Plan
from skirmish.geometry.plane import CLEARANCE
from skirmish.geometry.segments import lines_of, segments_of

Square = tuple[int, int]
"""A column and a row."""

_ON_THE_GRID = 0.011
_AROUND = 2.0
_HAIR = 1e-7


class Patch(NamedTuple):
    """`doors` is the mask of the doorways that it lies in. `beside` has the numbers of the patches that it meets."""

    square: Square
    shape: BaseGeometry
    middle: Point
    doors: int
    beside: list[int]


def patches_of(plan: Plan, footing: Footing) -> list[Patch]:
    squares = _awkward_squares(plan)
    if not squares:
        return []
    width, height = plan.size
    ground = shapely.box(CLEARANCE, CLEARANCE, width - CLEARANCE, height - CLEARANCE).difference(footing.solid)
    found = [
        (square, shape, doors)
        for square, part in _by_square(ground, squares)
        for shape, doors in _by_doorway(part, footing.doorways)
    ]
    if not found:
        return []
    shapes = np.array([shape for _, shape, _ in found])
    beside = defaultdict(list)
    for one, other in shapely.STRtree(shapes).query(shapes, "dwithin", _HAIR).T.tolist():
        if one != other:
            beside[one].append(other)
    middles = shapely.get_coordinates(shapely.centroid(shapes)).tolist()
    return [
        Patch(square, shape, (x, y), doors, sorted(beside[n]))
        for n, ((square, shape, doors), (x, y)) in enumerate(zip(found, middles, strict=True))
    ]


def _awkward_squares(plan: Plan) -> list[Square]:
    drops = [(*zone.outline, zone.outline[0]) for zone in plan.zones if not zone.passable]
    drawn = segments_of([*(w.points for w in (*plan.walls, *plan.windows)), *(d.ends for d in plan.doors), *drops])
    whole = (np.abs(drawn - drawn.round()) < _ON_THE_GRID).all(axis=(1, 2))
    level = (np.abs(drawn[:, 1] - drawn[:, 0]) < _ON_THE_GRID).any(axis=1)
    awkward = drawn[~(whole & level)]
    if not len(awkward):
        return []
    every = np.indices((ceil(plan.size[0]), ceil(plan.size[1]))).reshape(2, -1).T
    near = shapely.STRtree(lines_of(awkward)).query(shapely.points(every + 0.5), "dwithin", _AROUND)[0]
    return [(x, y) for x, y in every[np.unique(near)].tolist()]


def _by_square(ground: BaseGeometry, squares: list[Square]) -> Iterator[tuple[Square, shapely.Polygon]]:
    """By halving, so that no square is cut from the outline of a whole large map."""
    columns, rows = zip(*squares, strict=True)
    left, top, right, bottom = min(columns), min(rows), max(columns) + 1, max(rows) + 1
    parts = _areas(ground.intersection(shapely.box(left, top, right, bottom)))
    if len(squares) == 1:
        yield from ((squares[0], part) for part in parts)
    elif parts:
        axis, half = (0, (left + right) // 2) if right - left > bottom - top else (1, (top + bottom) // 2)
        ground = shapely.MultiPolygon(parts)
        yield from _by_square(ground, [square for square in squares if square[axis] < half])
        yield from _by_square(ground, [square for square in squares if square[axis] >= half])


def _by_doorway(ground: shapely.Polygon, doorways: shapely.STRtree) -> list[tuple[shapely.Polygon, int]]:
    pieces = [(ground, 0)]
    for door in sorted(doorways.query(ground, "intersects").tolist()):
        doorway = doorways.geometries[door]
        inside = [(part, doors | 1 << door) for piece, doors in pieces for part in _areas(piece.intersection(doorway))]
        pieces = inside + [(part, doors) for piece, doors in pieces for part in _areas(piece.difference(doorway))]
    return pieces


def _areas(shape: BaseGeometry) -> list[shapely.Polygon]:
    parts = getattr(shape, "geoms", [shape])
    return [part for part in parts if isinstance(part, shapely.Polygon) and part.area > _HAIR**2]
