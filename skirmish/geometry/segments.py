"""Walls as arrays of segments, shaped (n, 2, 2): measuring them, sealing their joints, and finding their gaps."""

from collections.abc import Iterable
from itertools import pairwise
from math import dist
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Path, Point
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import CLEARANCE, SLACK, runs_of, takes_stairs

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Shapes = NDArray[Any]
"""An array of shapely's shapes."""

JOINT = 0.05
"""Ends that miss a wall by less than this are taken to meet it."""

SAME_GAP = 0.1
"""A place that is given for a gap may miss its middle by this much."""

_IN_LINE = np.cos(np.radians(30))
"""Lines are in line with each other if the cosine of the angle between them is more than this."""

_OVERLAP = 0.002
"""How far a line is carried past the wall that it must meet, so that rounding cannot leave it short."""

_POCKET = 2.0
"""Only the walls this near a gap are looked at, to tell whether it leads anywhere."""


def segments_of(paths: Iterable[Path]) -> Floats:
    """The straight pieces of some paths, without those that have no length or repeat another."""
    pairs = {(min(a, b), max(a, b)): None for path in paths for a, b in pairwise(path) if a != b}
    return np.array(list(pairs), dtype=float).reshape(-1, 2, 2)


def door_segments(doors: Iterable[Door]) -> Floats:
    """A segment for each door, in their order."""
    return np.array([door.ends for door in doors], dtype=float).reshape(-1, 2, 2)


def lengths(segments: Floats) -> Floats:
    found: Floats = np.hypot(*(segments[:, 1] - segments[:, 0]).T)
    return found


def headings(segments: Floats) -> Floats:
    """The unit vector along each segment."""
    found: Floats = (segments[:, 1] - segments[:, 0]) / lengths(segments)[:, None]
    return found


def in_line(first: Floats, second: Floats) -> NDArray[np.bool_]:
    """For each pair of segments, whether they run the same way, more or less."""
    found: NDArray[np.bool_] = np.abs((headings(first) * headings(second)).sum(axis=1)) > _IN_LINE
    return found


def lines_of(segments: Floats) -> Shapes:
    """Segments as shapes."""
    return np.asarray(shapely.linestrings(segments)) if len(segments) else np.empty(0, dtype=object)


def line_through(path: Path) -> BaseGeometry:
    """A path as a shape, which is a point if it goes nowhere. Its flights of stairs are gaps in it."""
    if takes_stairs(path):
        return shapely.GeometryCollection([line_through(run) for _, run in runs_of(path)])
    return shapely.linestrings(path) if len(set(path)) > 1 else shapely.points(path[0])


def prepared(shape: BaseGeometry) -> BaseGeometry:
    """The same shape, indexed for being tested many times."""
    shapely.prepare(shape)
    return shape


def beside_path(path: Path, points: Path, radius: float) -> list[int]:
    """Which of some points may be within `radius` of a path. None is missed, so only these need `nearest_on`."""
    if not points:
        return []
    near = shapely.dwithin(prepared(line_through(path)), shapely.points(points), radius + SLACK)
    return np.flatnonzero(near).tolist()


def pieces_of(shape: BaseGeometry | Shapes) -> Floats:
    """Every straight piece of some lines, as segments."""
    points, part = shapely.get_coordinates(shapely.get_parts(shape), return_index=True)
    pieces: Floats = np.stack([points[:-1], points[1:]], axis=1)[part[:-1] == part[1:]]
    return pieces


def _near_misses(segments: Floats, within: float) -> tuple[Floats, Floats, Floats]:
    """Ends that lie near a segment without being one of its ends: the end, the nearest point, the segment."""
    ends = np.unique(segments.reshape(-1, 2), axis=0)
    tree = shapely.STRtree(lines_of(segments))
    end, other = tree.query(shapely.points(ends), predicate="dwithin", distance=within)
    p, near = ends[end], segments[other]
    apart = (p[:, None] != near).any(axis=2).all(axis=1)
    p, near = p[apart], near[apart]
    run = near[:, 1] - near[:, 0]
    share = np.clip(((p - near[:, 0]) * run).sum(axis=1) / (run * run).sum(axis=1), 0, 1)
    return p, near[:, 0] + run * share[:, None], near


def seals(segments: Floats) -> Floats:
    """Short extra segments that close every hairline joint. Nothing that was drawn is moved."""
    if not len(segments):
        return segments
    p, q, near = _near_misses(segments, JOINT)
    open_joint = ~shapely.intersects(shapely.points(p), lines_of(near))
    p, q, near = p[open_joint], q[open_joint], near[open_joint]
    run = near[:, 1] - near[:, 0]
    # A seal aimed at the middle of a wall runs a little past it, to both sides.
    side = np.stack([-run[:, 1], run[:, 0]], axis=1) / np.hypot(*run.T)[:, None] * _OVERLAP
    at_end = [np.hypot(*(q - near[:, n]).T)[:, None] < _OVERLAP for n in (0, 1)]
    far_ends = [np.where(at_end[0], near[:, 0], np.where(at_end[1], near[:, 1], q + s)) for s in (side, -side)]
    found = np.concatenate([np.stack([p, far], axis=1) for far in far_ends])
    return np.unique(found, axis=0) if len(found) else found


def split_at_crossings(segments: Floats) -> Floats:
    """The same walls, as segments that meet only at their ends."""
    if not len(segments):
        return segments
    return pieces_of(shapely.union_all(lines_of(segments)))


def gaps(segments: Floats, narrowest: float) -> list[tuple[Point, float]]:
    """The middle and width of each of the `cracks`."""
    return sorted({(middle_of(a, b), round(dist(a, b), 2)) for a, b in cracks(segments, narrowest)})


def middle_of(a: Point, b: Point) -> Point:
    """The place by which a gap is known."""
    return (round((a[0] + b[0]) / 2, 2), round((a[1] + b[1]) / 2, 2))


def is_among(gap: Point, places: Iterable[Point]) -> bool:
    return any(dist(gap, place) <= SAME_GAP for place in places)


def cracks(segments: Floats, narrowest: float) -> list[tuple[Point, Point]]:
    """Loose ends that miss a wall by more than a joint and under `narrowest`, and where they would meet it."""
    if not len(segments):
        return []
    ends, uses = np.unique(segments.reshape(-1, 2), axis=0, return_counts=True)
    loose = {(x, y) for x, y in ends[uses == 1].tolist()}
    own = {tuple(end): tuple(pair[1 - n]) for pair in segments.tolist() for n, end in enumerate(pair)}
    p, q, near = _near_misses(segments, narrowest)
    nearest: dict[Point, tuple[float, Point]] = {}
    for (x, y), (qx, qy), width, other in zip(
        p.tolist(), q.tolist(), np.hypot(*(q - p).T).tolist(), near.tolist(), strict=True
    ):
        if (x, y) in loose and list(own[x, y]) not in other:
            gap = (width, (qx, qy))
            nearest[x, y] = min(nearest.get((x, y), gap), gap)
    tree = shapely.STRtree(lines_of(segments))
    return [(end, to) for end, (width, to) in nearest.items() if width > JOINT and not _is_a_pocket(tree, end, to)]


def _is_a_pocket(walls: shapely.STRtree, end: Point, across: Point) -> bool:
    """Whether a gap leads only into a crevice too small for a base, as where a wall overshoots another."""
    start, run = np.array(end), np.array(across) - end
    mouth = shapely.LineString([start, start + run * (1 + _OVERLAP / np.hypot(*run))])
    near = walls.geometries[walls.query(mouth, "dwithin", _POCKET)]
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.union_all([*near, mouth]))))
    beside = faces[shapely.dwithin(shapely.boundary(faces), mouth.centroid, 1e-6)]
    return bool(shapely.is_empty(shapely.buffer(beside, -CLEARANCE)).any())
