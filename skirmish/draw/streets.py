"""A chart's roads and junctions as drawings in inches: lit, marked, and bridged where they cross."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import dist
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.floors import Drawing
from skirmish.draw.palette import rgb
from skirmish.draw.scenery import LAMP, Light, Scenery, near
from skirmish.draw.vector import box, disc, glyph, paint, placed, trace
from skirmish.engine.scene import FAST, JUNCTION, SLOW, STREET, Chart, Road
from skirmish.engine.values import Path, Point
from skirmish.geometry.plane import ahead, bearing, length, nearest_on, part_of, point_along, turn_between

WIDTH = 1.3
"""Of a road, in inches, between its kerbs."""
KERB = 0.3
"""The width of a pavement."""
ASPHALT, PAVEMENT, KERBSTONE, SETTS, PAINT = "#697084", "#99958f", "#c4c0b6", "#78777f", "#fffaf0"
_SKY_GLOW = rgb("#aab8e8")
"""A cool light along every road, so that none is lost between its lamps."""
_LAMP_PITCH = 2.4
"""From one street lamp to the next."""
_SPAN = 1.7
"""How far a bridge reaches each way from the crossing."""
_DECK = WIDTH + 0.45
"""The width of a bridge."""
_ARROW = ((0, -0.42), (0.3, 0.02), (0.1, 0.02), (0.1, 0.42), (-0.1, 0.42), (-0.1, 0.02), (-0.3, 0.02))
_CROSSING = JUNCTION + 0.4
"""How far from the middle of a junction each road has its zebra crossing."""
_WIDTHS = {FAST: 2.0, STREET: WIDTH, SLOW: 0.85}
_SURFACES = {FAST: "#3b4156", STREET: ASPHALT, SLOW: "#a8835c"}
_AMBER, _LEAF, _SIGN_INK = "#f7b733", "#8fd9a8", "#141925"


def _stroke(points: Path, colour: str, width: float, alpha: float = 1) -> str:
    return trace(points, paint("none", alpha, colour, width) + ' stroke-linejoin="round"', closed=False)


def _layer(road: Road, colour: str, more: float) -> str:
    """Its pavement, kerb or surface, which is so much wider on each side than the road itself."""
    return _stroke(road.points, colour if more else _SURFACES[road.kind], _WIDTHS[road.kind] + 2 * more)


def _shape(points: Path, reach: float = 1.5) -> BaseGeometry:
    return shapely.LineString(points).buffer(reach, 1)


def paved(chart: Chart) -> BaseGeometry:
    """All the ground that the roads and junctions take, kerbs included."""
    roads = [shapely.LineString(road.points).buffer(_WIDTHS[road.kind] / 2 + KERB, 4) for road in _roads(chart)]
    return shapely.union_all([*roads, *(shapely.Point(j.at).buffer(JUNCTION + KERB, 8) for j in chart.junctions)])


def _roads(chart: Chart) -> list[Road]:
    """The roads, from the bottom up.

    The later one passes over, so two that cross are bridged even if neither says so.
    """
    return sorted((road for road in chart.roads if length(road.points) > 0), key=lambda road: road.over)


def add_streets(scenery: Scenery, chart: Chart) -> None:
    roads, ground = _roads(chart), scenery.ground
    lines = _lines(roads)
    crossings = [_crossings(chart, road, lines) for road in roads]
    # Each colour is laid everywhere before the next, so that roads and junctions run into each other.
    for colour, more in ((PAVEMENT, KERB), (KERBSTONE, 0.06), (ASPHALT, 0)):
        ground += ((_shape(road.points), _layer(road, colour, more)) for road in roads)
        ground += ((near(j.at, JUNCTION + KERB), disc(*j.at, JUNCTION + more, paint(colour))) for j in chart.junctions)
    for place, (road, met) in enumerate(zip(roads, crossings, strict=True)):
        ground += (_bridge(road, along) for along, other in met if other < place)
        covered = [along for along, other in met if other > place]
        _mark(scenery, road, covered)
        if road.kind != STREET:
            _mark_its_kind(scenery, road, covered)
        _light_road(scenery, road, [along for along, _ in met])
    for junction in chart.junctions:
        ends = (points for road in roads for points in (road.points, road.points[::-1]) if points[0] == junction.at)
        _add_junction(scenery, junction.at, [bearing(junction.at, point_along(way, JUNCTION)[0]) for way in ends])


def _lines(roads: list[Road]) -> shapely.STRtree:
    return shapely.STRtree([shapely.LineString(road.points) for road in roads])


def _crossings(chart: Chart, road: Road, lines: shapely.STRtree) -> list[tuple[float, int]]:
    """How far along it each other road crosses, away from any junction, with that road's number."""
    line = shapely.LineString(road.points)
    return [
        (line.project(point), number)
        for number in lines.query(line, "crosses").tolist()
        for point in shapely.get_parts(line.intersection(lines.geometries[number]))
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
    lines = _lines(roads := _roads(chart))
    return [
        Overpass(_stretch(road, along, _SPAN), roads[other].points)
        for place, road in enumerate(roads)
        for along, other in _crossings(chart, road, lines)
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
    span, width = partial(_stretch, road, along), _DECK + _WIDTHS[road.kind] - WIDTH
    shadow = "".join(_stroke(span(_SPAN - 0.3), "#05070c", WIDTH + more, 0.3) for more in (1.7, 1.3, 0.9))
    deck = _stroke(span(_SPAN), PAINT, width) + _stroke(span(_SPAN + 0.02), _SURFACES[road.kind], width - 0.35)
    piers = ""
    for end in (along - _SPAN, along + _SPAN):
        at, facing = point_along(road.points, end)
        piers += "".join(disc(*ahead(at, facing + side, width / 2), 0.17, paint(PAINT)) for side in (90, -90))
    return _shape(span(_SPAN), 1.6), shadow + deck + piers


def _mark(scenery: Scenery, road: Road, covered: list[float]) -> None:
    """Crossings, and a broken centre line, or arrows if it is one way. Arrows keep from under bridges at `covered`."""
    whole = length(road.points)
    ends = (_CROSSING, whole - _CROSSING) if whole > 2 * _CROSSING + 1.5 and road.kind == STREET else ()
    stripes = "".join(box(0.22 * n - 0.5, -0.18, 0.12, 0.36, paint(PAINT, 0.6)) for n in range(5))
    for at, facing in (point_along(road.points, along) for along in ends):
        scenery.ground.append((near(at, WIDTH), placed(stripes, *at, facing)))
    start = _CROSSING + 0.3 if ends else JUNCTION
    clear = whole - 2 * start
    count = max(1, round(clear / (1.4 if road.one_way else 0.75)))
    places = [start + clear * (n + 0.5) / count for n in range(count)]
    if road.one_way:
        for along in [p for p in places if all(abs(p - under) > 1.2 for under in covered)] or places:
            at, facing = point_along(road.points, along)
            # They matter to the rules, and so are as bright between the lamps as under them.
            scenery.above.append(
                (near(at, 0.6), placed(trace(_ARROW, paint(PAINT, 0.9, "#30323c", 0.03)), *at, facing))
            )
    elif clear > 0 and road.kind != SLOW:
        dashes = (part_of(road.points, along - 0.19, along + 0.19) for along in places)
        scenery.ground.append((_shape(road.points), "".join(_stroke(dash, PAINT, 0.06, 0.7) for dash in dashes)))


def _mark_its_kind(scenery: Scenery, road: Road, covered: list[float]) -> None:
    """A fast road is wide and edged in amber, and a slow one narrow and cobbled. Each has a sign, clear of bridges."""
    whole = length(road.points)
    if whole <= 2 * JUNCTION:
        return
    if road.kind == FAST:
        line = shapely.LineString(part_of(road.points, JUNCTION - 0.15, whole - JUNCTION + 0.15))
        bridges = shapely.MultiPoint([point_along(road.points, along)[0] for along in covered]).buffer(_DECK * 0.75)
        for side in (1, -1):
            for edge in shapely.get_parts(line.offset_curve(side * (_WIDTHS[FAST] / 2 - 0.16)).difference(bridges)):
                if not edge.is_empty:
                    scenery.above.append((_shape(road.points), _stroke(tuple(edge.coords), _AMBER, 0.11, 0.9)))
    else:
        places = (point_along(road.points, JUNCTION + 0.26 * n) for n in range(int((whole - 2 * JUNCTION) / 0.26) + 1))
        row = "".join(box(0.26 * n - 0.37, -0.1, 0.22, 0.2, paint("#e2c398", 0.55), 0.07) for n in range(3))
        scenery.ground.append((_shape(road.points), "".join(placed(row, *at, facing) for at, facing in places)))
    spots = (whole / 2, whole / 2 - _SPAN, whole / 2 + _SPAN)
    along = next((spot for spot in spots if all(abs(spot - under) > _SPAN - 0.1 for under in covered)), whole / 2)
    at, facing = point_along(road.points, along)
    # On a one-way road it stands at the side, clear of the arrows.
    at = ahead(at, facing + 90, _WIDTHS[road.kind] / 2 + 0.35) if road.one_way else at
    colour, icon = (_AMBER, "zap") if road.kind == FAST else (_LEAF, "shield")
    sign = disc(0, 0, 0.46, paint(colour, 1, _SIGN_INK, 0.07)) + glyph(icon, rgb(_SIGN_INK), 0.58, 2.6)
    scenery.above.append((near(at, 0.6), placed(sign, *at, 0)))


def add_lamp(scenery: Scenery, post: Point, pool: Point, strength: float = 1) -> None:
    scenery.lamps.append(Light(pool, 1.75, LAMP, 1.1 * strength))
    scenery.above.append((near(post, 0.2), disc(*post, 0.075, paint("#fff6dc"))))
    scenery.halos.append(Light(post, 0.5, LAMP, 0.55 * strength))


def _light_road(scenery: Scenery, road: Road, crossings: list[float]) -> None:
    clear = length(road.points) - 2 * JUNCTION
    count = max(0, round(clear / _LAMP_PITCH))
    for number in range(count):
        along = JUNCTION + clear * (number + 0.5) / count
        at, facing = point_along(road.points, along)
        side = facing + (90 if number % 2 else -90)
        if all(abs(along - crossing) > _SPAN for crossing in crossings):
            add_lamp(scenery, ahead(at, side, (_WIDTHS[road.kind] + KERB) / 2), ahead(at, side, WIDTH / 4))
        scenery.lamps.append(Light(at, _LAMP_PITCH, _SKY_GLOW, 0.2))


def _add_junction(scenery: Scenery, at: Point, roads: list[float]) -> None:
    """A round place, paved with rings of setts and lit from between its `roads`, which are given by their bearings."""
    body = disc(*at, JUNCTION - 0.12, paint(SETTS, 1, KERBSTONE, 0.04))
    joints = ""
    for ring in range(4):
        inner, count = 0.66 + 0.23 * ring, 16 + 6 * ring
        body += disc(*at, inner, paint("none", 0.22, "#000000", 0.025))
        for turn in (360 * (n + ring / 2) / count for n in range(count)):
            joints += "M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*ahead(at, turn, inner), *ahead(at, turn, inner + 0.23))
    body += f'<path d="{joints}" {paint("none", 0.18, "#000000", 0.025)}/>'
    scenery.ground.append((near(at, JUNCTION), body + disc(*at, 0.62, paint("#3c4258", 1, KERBSTONE, 0.06))))
    scenery.lamps.append(Light(at, 2 * JUNCTION, _SKY_GLOW, 0.3))
    lit: list[float] = []
    for turn in range(15, 360, 30):
        if all(abs(turn_between(turn, road)) > 32 for road in roads) and all(
            abs(turn_between(turn, other)) > 80 for other in lit
        ):
            lit.append(turn)
            add_lamp(scenery, ahead(at, turn, JUNCTION + KERB / 2), ahead(at, turn, JUNCTION - 0.3), 0.8)
