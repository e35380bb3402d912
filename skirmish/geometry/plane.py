"""Points, bearings and paths on an empty table. A bearing is in degrees clockwise from north.

A path that takes stairs has a `flight` between their two ends. Everything here counts its length and passes over no
ground for it: whoever has gone only part of the way along a flight is still at its first end. Code that takes a path
apart for itself must do so by `legs_of` or `runs_of`.
"""

from collections.abc import Iterator, Sequence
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

_OFF_THE_SHEET = -1000.0
_A_HAIR = 1e-5


def flight(far: float) -> Point:
    """What stands in a path between the two ends of some stairs. It is no place, and holds only their length."""
    return (_OFF_THE_SHEET, far)


def takes_stairs(path: Path) -> bool:
    return len(path) > 2 and min(path)[0] == _OFF_THE_SHEET


def legs_of(path: Path) -> Iterator[tuple[Point, Point, float, bool]]:
    """The start, end and length of each leg, and whether it is a flight of stairs."""
    for number, (a, b) in enumerate(pairwise(path)):
        if b[0] == _OFF_THE_SHEET and path[number + 2 :]:
            yield a, path[number + 2], b[1], True
        elif a[0] != _OFF_THE_SHEET:
            yield a, b, dist(a, b), False


def runs_of(path: Path) -> list[tuple[float, Path]]:
    """The parts between its flights, each with how far along it begins. A part may be a single point."""
    if not takes_stairs(path):
        return [(0.0, path)]
    runs, walked = [(0.0, [path[0]])], 0.0
    for _, end, far, is_flight in legs_of(path):
        walked += far
        if is_flight:
            runs.append((walked, []))
        runs[-1][1].append(end)
    return [(start, tuple(points)) for start, points in runs]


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
    whole = sum(map(dist, path, path[1:]))
    return whole if whole < -_OFF_THE_SHEET else sum(far for _, _, far, _ in legs_of(path))


def point_along(path: Path, walked: float) -> tuple[Point, float]:
    """The point `walked` inches along a path, and the bearing there."""
    last = None
    for a, b in pairwise(path):
        if b[0] == _OFF_THE_SHEET and takes_stairs(path):
            if walked < b[1] - _A_HAIR:
                return a, bearing(*last) if last else 0.0
            walked -= b[1]
        elif a[0] != _OFF_THE_SHEET and (leg := dist(a, b)):
            if walked <= leg + 1e-9:
                return between(a, b, max(0.0, walked) / leg), bearing(a, b)
            walked, last = walked - leg, (a, b)
    return path[-1], bearing(*last) if last else 0.0


@lru_cache(3_000)
def part_of(path: Path, start: float, end: float) -> Path:
    """The stretch of a path between two distances along it; backwards if `end` is the nearer."""
    if end < start:
        return part_of(path, end, start)[::-1]
    if takes_stairs(path):
        return _part_with_stairs(path, start, end)
    points, walked = [point_along(path, start)[0]], 0.0
    for a, b in pairwise(path):
        walked += dist(a, b)
        if start + 1e-6 < walked < end - 1e-6:
            points.append(b)
    return (*points, point_along(path, end)[0])


def _part_with_stairs(path: Path, start: float, end: float) -> Path:
    runs = runs_of(path)
    first, last = (sum(begins <= far + _A_HAIR for begins, _ in runs[1:]) for far in (start, end))
    flights = [p for p in path if p[0] == _OFF_THE_SHEET]
    points: Path = ()
    for number in range(first, last + 1):
        begins, run = runs[number]
        part = part_of(run, *(min(max(0.0, far - begins), length(run)) for far in (start, end)))
        points += ((flights[number - 1],) if number > first else ()) + (part if length(part) else part[:1])
    return points if points[1:] else points * 2


@lru_cache(16_000)
def nearest_on(path: Path, p: Point) -> tuple[float, float]:
    """How near a path comes to `p`, and how far along it that is."""
    if takes_stairs(path):
        return min((near, begins + along) for begins, run in runs_of(path) for near, along in [nearest_on(run, p)])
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
    if takes_stairs(path):
        runs = runs_of(path)
        return [(begins + a, begins + b) for begins, run in runs for a, b in stretches_within(run, centre, radius)]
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
    """Points along a path, its ends included, no further apart than `spacing`. Both ends of a flight are among them."""
    if takes_stairs(path):
        return tuple(p for _, run in runs_of(path) for p in samples(run, spacing))
    total = length(path)
    count = ceil(total / spacing)
    return tuple(point_along(path, total * n / count)[0] for n in range(count + 1)) if count else path[:1]


def last_heading(path: Path, otherwise: float = 0.0) -> float:
    """The bearing on which a path ends, if it goes anywhere. Stairs leave a figure facing as he came to them."""
    if takes_stairs(path):
        for _, run in runs_of(path):
            otherwise = last_heading(run, otherwise)
        return otherwise
    for before in reversed(path):
        if before != path[-1]:
            return bearing(before, path[-1])
    return otherwise
