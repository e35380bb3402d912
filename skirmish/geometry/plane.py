"""Points, bearings and paths on an empty table. A bearing is in degrees clockwise from north."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, ceil, cos, degrees, dist, radians, sin, sqrt

from skirmish.engine.values import Path, Point

BASE = 0.5
"""The radius of a figure's base."""

CLEARANCE = 0.48
"""How far a moving base stays from walls. Real maps have doors of 0.99", which a full 0.5" would seal."""

CONTACT = 0.1
"""Bases this near each other are touching."""

SLACK = 0.002
"""Allowed in every comparison of lengths, because stored positions are rounded to 1/1000"."""


def rounded(x: float, y: float) -> Point:
    """A point as it is stored: rounded, and with no minus zero, so that equal worlds are equal on every machine."""
    return (round(x, 3) + 0.0, round(y, 3) + 0.0)


def gap(a: Point, b: Point) -> float:
    """The distance between two bases, edge to edge."""
    return max(0.0, dist(a, b) - 2 * BASE)


@lru_cache(4_000)
def bearing(a: Point, b: Point) -> float:
    """The direction from `a` to `b`."""
    return round(degrees(atan2(b[0] - a[0], a[1] - b[1])), 2) % 360


def turn_between(first: float, second: float) -> float:
    """The signed turn from one bearing to another, from -180 to 180."""
    return (second - first + 180) % 360 - 180


def compass(facing: float) -> str:
    """The nearest of the eight points of the compass."""
    names = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
    return names[round(facing / 45) % 8]


@lru_cache(4_000)
def ahead(a: Point, facing: float, length: float) -> Point:
    """The point so far from `a` on a bearing."""
    return rounded(a[0] + length * sin(radians(facing)), a[1] - length * cos(radians(facing)))


def between(a: Point, b: Point, share: float) -> Point:
    """The point that is some share of the way from `a` to `b`."""
    return rounded(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def length(path: Path) -> float:
    return sum(map(dist, path, path[1:]))


def point_along(path: Path, walked: float) -> tuple[Point, float]:
    """The point `walked` inches along a path, and the bearing there."""
    last = None
    for a, b in pairwise(path):
        if leg := dist(a, b):
            if walked <= leg + 1e-9:
                return between(a, b, max(0.0, walked) / leg), bearing(a, b)
            walked, last = walked - leg, (a, b)
    return path[-1], bearing(*last) if last else 0.0


@lru_cache(3_000)
def part_of(path: Path, start: float, end: float) -> Path:
    """The stretch of a path between two distances along it; backwards if `end` is the nearer."""
    if end < start:
        return part_of(path, end, start)[::-1]
    points, walked = [point_along(path, start)[0]], 0.0
    for a, b in pairwise(path):
        walked += dist(a, b)
        if start + 1e-6 < walked < end - 1e-6:
            points.append(b)
    return (*points, point_along(path, end)[0])


@lru_cache(16_000)
def nearest_on(path: Path, p: Point) -> tuple[float, float]:
    """How near a path comes to `p`, and how far along it that is."""
    best, walked = (dist(path[0], p), 0.0), 0.0
    for (ax, ay), (bx, by) in pairwise(path):
        dx, dy = bx - ax, by - ay
        if leg := sqrt(dx * dx + dy * dy):
            along = min(leg, max(0.0, ((p[0] - ax) * dx + (p[1] - ay) * dy) / leg))
            near = dist(p, (ax + dx * along / leg, ay + dy * along / leg))
            if near < best[0]:
                best = (near, walked + along)
            walked += leg
    return best


@lru_cache(6_000)
def stretches_within(path: Path, centre: Point, radius: float) -> Sequence[tuple[float, float]]:
    """From and to what distances along it a path lies inside a circle."""
    found: list[tuple[float, float]] = []
    walked = 0.0
    for (ax, ay), (bx, by) in pairwise(path):
        leg = dist((ax, ay), (bx, by))
        if not leg:
            continue
        along = ((centre[0] - ax) * (bx - ax) + (centre[1] - ay) * (by - ay)) / leg
        inside = radius * radius - (dist(centre, (ax, ay)) ** 2 - along * along)
        if inside >= 0:
            start, end = max(0.0, along - sqrt(inside)), min(leg, along + sqrt(inside))
            if start <= end:
                if found and start == 0 and abs(found[-1][1] - walked) < 1e-9:
                    found[-1] = (found[-1][0], walked + end)  # The last stretch goes on round a bend.
                else:
                    found.append((walked + start, walked + end))
        walked += leg
    if not walked and dist(path[0], centre) <= radius:
        return [(0.0, 0.0)]
    return found


@lru_cache(500)
def samples(path: Path, spacing: float) -> Path:
    """Points along a path, its ends included, no further apart than `spacing`."""
    total = length(path)
    count = ceil(total / spacing)
    return tuple(point_along(path, total * n / count)[0] for n in range(count + 1)) if count else path[:1]


def last_heading(path: Path, otherwise: float = 0.0) -> float:
    """The bearing on which a path ends, if it goes anywhere."""
    for before in reversed(path):
        if before != path[-1]:
            return bearing(before, path[-1])
    return otherwise
