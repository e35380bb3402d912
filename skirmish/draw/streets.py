"""A chart's roads and junctions as drawings in inches: lit, marked, and bridged where they cross."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import dist
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.floors import Drawing
from skirmish.draw.vector import disc, paint, placed, trace
from skirmish.engine.scene import JUNCTION, Chart, Road
from skirmish.engine.values import Path, Point
from skirmish.geometry.plane import ahead, length, nearest_on, part_of, point_along

WIDTH = 1.2
"""Of a road, in inches, between its kerbs."""
KERB = 0.16
ASPHALT = "#394358"
PAVEMENT = "#566178"
PAINT = "#f3ead7"
LAMP = "#ffd27a"
_LAMP_PITCH = 2.9
"""From one street lamp to the next."""
_SPAN = 1.7
"""How far a bridge reaches each way from the crossing."""
_DECK = WIDTH + 2 * KERB + 0.1
"""The width of a bridge."""
_ARROW = ((0, -0.5), (0.38, 0.02), (0.13, 0.02), (0.13, 0.5), (-0.13, 0.5), (-0.13, 0.02), (-0.38, 0.02))


def _stroke(points: Path, colour: str, width: float, alpha: float = 1) -> str:
    return trace(points, paint("none", alpha, colour, width) + ' stroke-linejoin="round"', closed=False)


def _shape(points: Path, reach: float = 1.0) -> BaseGeometry:
    return shapely.LineString(points).buffer(reach, 1)


def paved(chart: Chart) -> BaseGeometry:
    """All the ground that the roads and junctions take, kerbs included."""
    roads = [shapely.LineString(road.points).buffer(WIDTH / 2 + KERB, 4) for road in _roads(chart)]
    return shapely.union_all([*roads, *(shapely.Point(j.at).buffer(JUNCTION + KERB, 8) for j in chart.junctions)])


def _roads(chart: Chart) -> list[Road]:
    """The roads, from the bottom up.

    The later one passes over, so two that cross are bridged even if neither says so.
    """
    return sorted((road for road in chart.roads if length(road.points) > 0), key=lambda road: road.over)


def street_drawings(chart: Chart) -> Iterator[Drawing]:
    roads = _roads(chart)
    crossings = [_crossings(chart, road, roads) for road in roads]
    for colour, width in ((PAVEMENT, WIDTH + 2 * KERB), (ASPHALT, WIDTH)):
        yield from ((_shape(road.points), _stroke(road.points, colour, width)) for road in roads)
    for place, (road, met) in enumerate(zip(roads, crossings, strict=True)):
        yield from (_bridge(road, along) for along, other in met if other < place)
        yield from _markings(road, [along for along, other in met if other > place])
    for road, met in zip(roads, crossings, strict=True):
        yield from _lamps(road, [along for along, _ in met])
    yield from (_junction(junction.at) for junction in chart.junctions)


def _crossings(chart: Chart, road: Road, roads: list[Road]) -> list[tuple[float, int]]:
    """How far along it each other road crosses, away from any junction, with that road's number."""
    line = shapely.LineString(road.points)
    return [
        (line.project(point), number)
        for number, other in enumerate(roads)
        if other is not road and line.crosses(shapely.LineString(other.points))
        for point in shapely.get_parts(line.intersection(shapely.LineString(other.points)))
        if isinstance(point, shapely.Point) and not point.is_empty
        if all(dist((point.x, point.y), junction.at) > JUNCTION for junction in chart.junctions)
    ]


def _stretch(road: Road, along: float, reach: float) -> Path:
    return part_of(road.points, max(0.0, along - reach), min(length(road.points), along + reach))


class Overpass(NamedTuple):
    """The stretch of road that a bridge carries, and the road beneath it."""

    span: Path
    beneath: Path


def overpasses_of(chart: Chart) -> list[Overpass]:
    roads = _roads(chart)
    return [
        Overpass(_stretch(road, along, _SPAN), roads[other].points)
        for place, road in enumerate(roads)
        for along, other in _crossings(chart, road, roads)
        if other < place
    ]


def decks_over(overpasses: Iterable[Overpass], at: Point, facing: float) -> Iterator[Path]:
    """The outlines of the bridges that a car is passing under. Its nose and tail tell which road it is on."""
    ends = (ahead(at, facing, 0.7), ahead(at, facing, -0.7))
    for span, beneath in overpasses:
        off_span, off_road = (sum(nearest_on(road, end)[0] for end in ends) for road in (span, beneath))
        if off_road < min(off_span, WIDTH) and nearest_on(span, at)[0] < _SPAN + WIDTH:
            deck = shapely.LineString(span).buffer(_DECK / 2, cap_style="flat")
            yield tuple((x, y) for x, y in shapely.get_coordinates(deck).tolist())


def _bridge(road: Road, along: float) -> Drawing:
    span = partial(_stretch, road, along)
    shadow = "".join(_stroke(span(_SPAN - 0.3), "#05070c", WIDTH + more, 0.3) for more in (1.5, 1.1, 0.7))
    deck = _stroke(span(_SPAN), "#b9bdc4", _DECK) + _stroke(span(_SPAN + 0.02), "#414c63", WIDTH + 0.1)
    piers = ""
    for end in (along - _SPAN, along + _SPAN):
        at, facing = point_along(road.points, end)
        piers += "".join(disc(*ahead(at, facing + side, WIDTH / 2 + KERB), 0.15, paint(PAINT)) for side in (90, -90))
    return _shape(span(_SPAN), 1.6), shadow + deck + piers


def _markings(road: Road, covered: list[float]) -> Iterator[Drawing]:
    """A broken centre line, or arrows if it is one way. Arrows keep from under the bridges at `covered`."""
    start, clear = JUNCTION + 0.25, length(road.points) - 2 * JUNCTION - 0.5
    count = max(1, round(clear / (1.6 if road.one_way else 0.85)))
    places = [start + clear * (n + 0.5) / count for n in range(count)]
    if road.one_way:
        for along in [p for p in places if all(abs(p - under) > 1.2 for under in covered)] or places:
            at, facing = point_along(road.points, along)
            yield shapely.Point(at).buffer(0.6, 1), placed(trace(_ARROW, paint(PAINT, 0.9)), *at, facing)
    elif clear > 0:
        dashes = (part_of(road.points, along - 0.22, along + 0.22) for along in places)
        yield _shape(road.points), "".join(_stroke(dash, PAINT, 0.07, 0.5) for dash in dashes)


def _lamps(road: Road, crossings: list[float]) -> Iterator[Drawing]:
    clear = length(road.points) - 2 * JUNCTION
    count = max(0, round(clear / _LAMP_PITCH))
    for number in range(count):
        along = JUNCTION + clear * (number + 0.5) / count
        if all(abs(along - crossing) > _SPAN for crossing in crossings):
            at, facing = point_along(road.points, along)
            side = facing + (90 if number % 2 else -90)
            post, pool = ahead(at, side, WIDTH / 2 + KERB / 2), ahead(at, side, WIDTH / 2 - 0.15)
            light = "".join(disc(*pool, radius, paint(LAMP, 0.04)) for radius in (1.1, 0.9, 0.7, 0.5))
            lamp = disc(*post, 0.18, paint(LAMP, 0.3)) + disc(*post, 0.08, paint("#fff1c9"))
            yield shapely.Point(pool).buffer(1.5, 1), light + lamp


def _junction(at: Point) -> Drawing:
    body = disc(*at, JUNCTION + KERB / 2, paint("#2c3548", 1, "#7c879d", KERB))
    return shapely.Point(at).buffer(JUNCTION + 0.6, 2), body + disc(*at, JUNCTION - 0.2, paint("#323c51"))
