"""All that lies between and beyond a chart's roads: blocks of buildings, lanes, parks and the harbour.

It is only scenery, and the same for the same chart.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import dist, sin
from random import Random

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from skirmish.draw.buildings import add_building
from skirmish.draw.palette import rgb
from skirmish.draw.scenery import LAMP, Light, Scenery, filled, near, polygons_of
from skirmish.draw.streets import add_lamp, paved
from skirmish.draw.vector import box, disc, paint, placed, trace
from skirmish.engine.scene import Chart
from skirmish.engine.values import Point
from skirmish.geometry.plane import ahead, bearing, between

YARDS, WATER, LAWN, QUAY = "#4b4c58", "#2c6f93", "#4f8a52", "#a39c90"
_TREES = ("#3f7d48", "#4c8c4a", "#35704a")
_LOT = 2.1
"""About how wide a building is, in inches."""
_MOST_LOTS = 800
"""More buildings than this would be slow to draw."""
_LANE = 0.5
"""The width of a back lane: too narrow and too dim to be taken for a road."""


def add_districts(scenery: Scenery, chart: Chart, whole: Polygon) -> None:
    """`whole` is all the ground to be filled, which goes beyond the chart."""
    chance, streets = Random(repr([junction.at for junction in chart.junctions])), paved(chart)
    scenery.ground.append((whole, filled(whole.buffer(1, 1), paint(YARDS))))
    shore = _shore(chart.size, whole, chance)
    sea = Polygon([*shore, *((x, whole.bounds[3] + 2) for x, _ in (shore[-1], shore[0]))]).buffer(0)
    _add_harbour(scenery, shore, sea, streets, chance)
    # On a very large chart the buildings grow, so that their number does not.
    lot = max(_LOT, (whole.area / _MOST_LOTS) ** 0.5)
    # A roof is drawn north of its walls, so buildings stand back from the south side of a street.
    kept_clear = streets.union(affinity.translate(streets, 0, 0.22))
    blocks = polygons_of(whole.difference(kept_clear).difference(sea.buffer(0.6, 2)))
    inner = sorted((b for b in blocks if b.area > 6 and whole.contains_properly(b)), key=lambda b: b.area)
    parks = chance.sample(inner[: len(inner) * 2 // 3], len(inner) // 4)
    lots: list[tuple[Polygon, float]] = []
    for block in blocks:
        if block in parks:
            _add_park(scenery, block, lot, chance, pond=block is max(parks, key=lambda park: park.area))
        else:
            lots += _lots(scenery, block, lot, chance)
    # From the north, since a roof hides a little of what is behind it.
    for footprint, grain in sorted(lots, key=lambda each: each[0].centroid.y):
        if chance.random() < 0.07:
            _add_park(scenery, footprint, lot, chance)
        else:
            corners = shapely.get_coordinates(footprint.exterior)[:-1].tolist()
            outline = tuple((x, y) for x, y in (corners if footprint.exterior.is_ccw else corners[::-1]))
            add_building(scenery, outline, grain, chance)


def _scattered(shape: BaseGeometry, each: float, chance: Random) -> list[Point]:
    """About one point in every so many square inches."""
    if shape.is_empty:
        return []
    left, top, right, bottom = shape.bounds
    count = min(_MOST_LOTS, round((right - left) * (bottom - top) / each))
    points = [(chance.uniform(left, right), chance.uniform(top, bottom)) for _ in range(count)]
    return [p for p in points if shapely.contains_xy(shape, *p)]


def _lots(scenery: Scenery, block: Polygon, lot: float, chance: Random) -> Iterator[tuple[Polygon, float]]:
    """The block cut into footprints, with the bearing that they are square to. Lanes are lit as they are cut."""
    grain = bearing(*max(pairwise(block.exterior.simplify(0.2).coords), key=lambda side: dist(*side)))
    grain += 8 * bool(block.interiors)  # The town round the chart would look like graph paper if square to the window.
    waiting = [affinity.rotate(block, -grain, (0, 0))]
    while waiting:
        left, top, right, bottom = (part := waiting.pop()).bounds
        longer = max(right - left, bottom - top)
        if longer < lot * chance.uniform(0.85, 1.35):
            for footprint in polygons_of(part.buffer(-0.27, join_style="mitre").buffer(0.21, join_style="mitre")):
                yield from (
                    (each, grain) for each in polygons_of(affinity.rotate(footprint.simplify(0.1), grain, (0, 0)))
                )
            continue
        x, y = between((left, top), (right, bottom), chance.uniform(0.38, 0.62))
        gap = _LANE / 2 if longer > 3.6 * lot else 0
        if right - left > bottom - top:
            halves, cut = ((left, top, x - gap, bottom), (x + gap, top, right, bottom)), ((x, top), (x, bottom))
        else:
            halves, cut = ((left, top, right, y - gap), (left, y + gap, right, bottom)), ((left, y), (right, y))
        for half in halves:
            waiting += polygons_of(part.intersection(shapely.box(*half)))
        for _ in range(round(dist(*cut) / 1.6 / lot) if gap else 0):
            if part.contains(lamp := shapely.Point(between(*cut, chance.random()))):
                turned = affinity.rotate(lamp, grain, (0, 0))
                scenery.lamps.append(Light((turned.x, turned.y), 1.3, LAMP, 0.7))


def _add_park(scenery: Scenery, block: Polygon, lot: float, chance: Random, *, pond: bool = False) -> None:
    scenery.ground.append((block, filled(block, paint(LAWN))))
    wooded: BaseGeometry = block.buffer(-0.3)
    if not (walk := block.buffer(-1.15).buffer(0.4)).is_empty:
        scenery.ground.append((block, filled(walk, paint(LAWN, 1, "#c9b88f", 0.2))))
        wooded = wooded.difference(walk.boundary.buffer(0.3))
        for along in range(0, int(walk.length), 5):
            post = walk.boundary.interpolate(along)
            add_lamp(scenery, (post.x, post.y), (post.x, post.y), 0.7)
    if pond and not (water := block.buffer(-1.5).buffer(0.45)).is_empty:
        _add_water(scenery, water, chance)
        wooded = wooded.difference(water.buffer(0.25))
    for x, y in _scattered(wooded, lot**2 / 10, chance):
        radius, leaves = chance.uniform(0.24, 0.42), paint(chance.choice(_TREES), 1, "#28553a", 0.02)
        tree = disc(x + 0.12, y + 0.14, radius, paint("#000000", 0.35))
        tree += "".join(disc(*ahead((x, y), 72 * n + 99 * x, radius / 2), radius * 0.55, leaves) for n in range(5))
        scenery.ground.append((near((x, y), 0.6), tree + disc(x - 0.05, y - 0.05, radius / 2, paint("#6aa85a", 0.8))))


def _shore(size: Point, whole: Polygon, chance: Random) -> list[Point]:
    """Of a bay along the foot of the chart, which is deepest toward one corner. It runs from west to east."""
    (width, height), phase, mirrored = size, chance.uniform(0, 6), chance.random() < 0.5
    left, right = whole.bounds[0] - 1, whole.bounds[2] + 1
    shore = []
    for x in (left + (right - left) * n / 70 for n in range(71)):
        along = 1 - x / width if mirrored else x / width
        shore.append((x, height * (1.04 - 0.24 / (1 + 2 ** (12 * along - 2))) + 0.35 * sin(phase + x / 2.2)))
    return shore


def _add_water(scenery: Scenery, shape: BaseGeometry, chance: Random) -> None:
    scenery.ground.append((shape, filled(shape, paint(WATER, 1, QUAY, 0.12))))
    for x, y in _scattered(shape.buffer(-0.45), 0.8, chance):
        long = chance.uniform(0.25, 0.8)
        scenery.ground.append((near((x, y), 0.4), box(x - long / 2, y, long, 0.045, paint("#a8dcf5", 0.3))))


def _add_harbour(
    scenery: Scenery, shore: list[Point], sea: BaseGeometry, streets: BaseGeometry, chance: Random
) -> None:
    scenery.ground.append((sea.envelope.buffer(1, 1), trace(shore, paint("none", 1, QUAY, 1.1), closed=False)))
    _add_water(scenery, sea, chance)
    for number, (x, y) in enumerate(shore[1::3]):
        if streets.distance(shapely.Point(x, y + 1)) < 1.6:
            continue
        add_lamp(scenery, (x, y - 0.2), (x, y), 0.8)
        widths = [chance.uniform(0.15, 0.6) * (1 - n / 14) for n in range(11)]
        glints = (
            box(
                x - wide / 2 + chance.uniform(-0.1, 0.1),
                y + 0.35 + 0.17 * n,
                wide,
                0.05,
                paint("#ffc878", 0.6 - n / 20),
            )
            for n, wide in enumerate(widths)
        )
        scenery.above.append((near((x, y + 1), 1.5), "".join(glints)))
        if number % 3 == 1:
            _add_mooring(scenery, (x + 1.5, y), chance)


def _add_mooring(scenery: Scenery, at: Point, chance: Random) -> None:
    """A jetty, and a boat with a lamp in its cabin."""
    planks = "".join(box(-0.2, 0.2 * n - 0.3, 0.4, 0.17, paint("#b08a5c")) for n in range(13))
    hull = trace(((-0.3, -0.8), (0.3, -0.8), (0.34, 0.3), (0, 1), (-0.34, 0.3)), paint("#d9c39a", 1, "#f4f0e6", 0.07))
    cabin = box(-0.19, -0.45, 0.38, 0.6, paint(chance.choice(("#f4f0e6", "#b5483a", "#3d6fb0"))), round_by=0.06)
    scenery.ground.append((near(at, 3), placed(planks + placed(hull + cabin, 0.65, 1.6, chance.uniform(-6, 6)), *at)))
    scenery.lamps.append(Light((at[0] + 0.6, at[1] + 1.7), 1.4, rgb("#ffe0b0"), 0.6))
