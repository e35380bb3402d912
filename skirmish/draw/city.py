"""The city between a chart's roads, as drawings in inches. It is only scenery, and the same for the same chart."""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, degrees, dist, sin
from random import Random

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from skirmish.draw.floors import Drawing
from skirmish.draw.streets import LAMP, paved, street_drawings
from skirmish.draw.vector import box, disc, paint, trace
from skirmish.engine.scene import Chart
from skirmish.engine.values import Point
from skirmish.geometry.plane import between

GROUND = "#0d121c"
WATER = "#0c2436"
LAWN = "#12261f"
_ROOFS = ("#1a2233", "#1d2638", "#182030", "#20273a", "#1b2836", "#25232f", "#222a3c")
_TREES = ("#17362b", "#1b3f31", "#153028")
_NEONS = ("#19b3a6", "#e8503a", "#c4508a")
_LOT = 2.3
"""About how wide a building is, in inches."""
_MOST_LOTS = 500
"""More buildings than this would be slow to draw."""


def city_drawings(chart: Chart) -> Iterator[Drawing]:
    (width, height), chance = chart.size, Random(repr([junction.at for junction in chart.junctions]))
    whole, streets = shapely.box(0, 0, width, height), paved(chart)
    yield whole, box(-1, -1, width + 2, height + 2, paint(GROUND))
    sea = _sea(chart.size, chance)
    yield from _water(sea, chance)
    # On a very large chart the buildings grow, so that their number does not.
    lot = max(_LOT, (width * height / _MOST_LOTS) ** 0.5)
    blocks = _polygons(whole.buffer(0.6).difference(streets.buffer(0.14, 2)).difference(sea.buffer(0.3, 2)))
    inner = sorted((b for b in blocks if b.area > 6 and whole.contains(b)), key=lambda b: b.area)
    parks = chance.sample(inner[: len(inner) * 2 // 3], len(inner) // 5)
    for block in blocks:
        if block in parks:
            yield from _park(block, lot, chance, pond=block is max(parks, key=lambda park: park.area))
        else:
            for footprint in _lots(block, lot, chance):
                yield from _park(footprint, lot, chance) if chance.random() < 0.05 else _building(footprint, chance)
    yield from street_drawings(chart)


def _polygons(shape: BaseGeometry) -> list[Polygon]:
    parts = (shape,) if isinstance(shape, Polygon) else shapely.get_parts(shape)
    return [part for part in parts if isinstance(part, Polygon) and part.area > 0.3]


def _filled(shape: BaseGeometry, style: str) -> str:
    return "".join(trace(shapely.get_coordinates(part.exterior).tolist(), style) for part in _polygons(shape))


def _sea(size: Point, chance: Random) -> Polygon:
    """A bay along the foot of the chart, deepest toward one corner."""
    (width, height), phase, mirrored = size, chance.uniform(0, 6), chance.random() < 0.5
    shore = [
        (
            width * (1 - n / 40 if mirrored else n / 40),
            height * (0.8 + 0.24 * max(0, n / 40) ** 0.6) + 0.4 * sin(phase + n / 2),
        )
        for n in range(-1, 42)
    ]
    return Polygon([*shore, (shore[-1][0], 1.1 * height + 1), (shore[0][0], 1.1 * height + 1)])


def _scattered(shape: BaseGeometry, each: float, chance: Random) -> list[Point]:
    """About one point in every so many square inches."""
    if shape.is_empty:
        return []
    left, top, right, bottom = shape.bounds
    count = min(_MOST_LOTS, round((right - left) * (bottom - top) / each))
    points = [(chance.uniform(left, right), chance.uniform(top, bottom)) for _ in range(count)]
    return [p for p in points if shapely.contains_xy(shape, *p)]


def _water(shape: BaseGeometry, chance: Random) -> Iterator[Drawing]:
    yield shape, _filled(shape, paint(WATER, 1, "#27394d", 0.14))
    for x, y in _scattered(shape.buffer(-0.45), 0.9, chance):
        long, glint = chance.uniform(0.25, 0.7), paint(LAMP, 0.22) if chance.random() < 0.2 else paint("#3f7ea0", 0.25)
        yield shapely.Point(x, y), box(x - long / 2, y, long, 0.05, glint)


def _park(block: Polygon, lot: float, chance: Random, *, pond: bool = False) -> Iterator[Drawing]:
    yield block, _filled(block, paint(LAWN))
    wooded: BaseGeometry = block.buffer(-0.35)
    if pond and not (water := block.buffer(-1.3).buffer(0.5)).is_empty:
        yield from _water(water, chance)
        wooded = wooded.difference(water.buffer(0.25))
    for x, y in _scattered(wooded, lot**2 / 8, chance):
        radius = chance.uniform(0.2, 0.38)
        tree = disc(x + 0.05, y + 0.08, radius, paint("#000000", 0.3)) + disc(
            x, y, radius, paint(chance.choice(_TREES))
        )
        yield shapely.Point(x, y), tree + disc(x - radius / 4, y - radius / 4, radius / 2, paint("#2f6048", 0.3))


def _lots(block: Polygon, lot: float, chance: Random) -> Iterator[Polygon]:
    """The block cut into footprints that are square to its longest side."""
    sides = pairwise(block.exterior.simplify(0.2).coords)
    (ax, ay), (bx, by) = max(sides, key=lambda side: dist(*side))
    turn = degrees(atan2(by - ay, bx - ax))
    waiting = [affinity.rotate(block, -turn, (0, 0))]
    while waiting:
        left, top, right, bottom = (part := waiting.pop()).bounds
        if max(right - left, bottom - top) < lot * chance.uniform(0.8, 1.25):
            for footprint in _polygons(part.buffer(-0.27, join_style="mitre").buffer(0.18, join_style="mitre")):
                yield from _polygons(affinity.rotate(footprint.simplify(0.04), turn, (0, 0)))
            continue
        x, y = between((left, top), (right, bottom), chance.uniform(0.38, 0.62))
        if right - left > bottom - top:
            halves = ((left, top, x, bottom), (x, top, right, bottom))
        else:
            halves = ((left, top, right, y), (left, y, right, bottom))
        for half in halves:
            waiting += _polygons(part.intersection(shapely.box(*half)))


def _building(footprint: Polygon, chance: Random) -> Iterator[Drawing]:
    """A building, seen a little from the south, so that a wall of windows shows beneath the roof."""
    storeys = chance.choice((1, 1, 2, 2, 3)) if footprint.area > 1.6 else 1
    roof = footprint.intersection(affinity.translate(footprint, 0, -0.1 - 0.17 * storeys))
    wall, lit = footprint.difference(roof), chance.uniform(0.15, 0.6)
    panes = []
    for a, b in pairwise(shapely.get_coordinates(footprint.exterior).tolist()):
        count = int(abs(a[0] - b[0]) / 0.2)
        for x, y in (between(a, b, (n + 0.5) / count) for n in range(count)):
            panes += [(x, y - 0.14 - 0.17 * storey) for storey in range(storeys) if chance.random() < lit]
    windows = "".join(
        f"M{x - 0.045:.2f} {y - 0.04:.2f}h.09v.08h-.09z" for x, y in panes if shapely.contains_xy(wall, x, y)
    )
    body = _filled(footprint, paint("#121826")) + _filled(roof, paint(chance.choice(_ROOFS), 1, "#283248", 0.04))
    light = paint(LAMP, chance.uniform(0.4, 0.7))
    if windows:
        body += f'<path d="{windows}" {light}/>'
    for x, y in _scattered(roof.buffer(-0.3), 0.6, chance)[:2]:
        if chance.random() < 0.08:
            neon = chance.choice(_NEONS)
            body += box(x - 0.3, y - 0.12, 0.6, 0.24, paint(neon, 0.12), round_by=0.12) + box(
                x - 0.22, y - 0.03, 0.44, 0.06, paint(neon, 0.6)
            )
        elif chance.random() < 0.3:
            body += disc(x, y, 0.14, paint("#141b29", 1, "#2c374e", 0.04))
        else:
            body += box(x - 0.15, y - 0.1, 0.3, 0.2, paint("#2a344a"))
    yield footprint, body
