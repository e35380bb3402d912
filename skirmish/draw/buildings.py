"""A city's buildings, seen a little from the south, so that a wall of windows shows beneath each roof."""

from itertools import pairwise
from math import cos, dist, radians
from random import Random

import shapely

from skirmish.draw.palette import BLACK, WHITE, Colour, code, mix, rgb
from skirmish.draw.scenery import LAMP, Light, Scenery
from skirmish.draw.vector import box, disc, glyph, paint, placed, trace
from skirmish.engine.values import Path, Point
from skirmish.geometry.plane import ahead, bearing, between

STOREY = 0.15
_PITCHED = tuple(map(rgb, ("#473043", "#4d333f", "#3d2d45", "#273456", "#2b3a5d", "#242f4c", "#22404f")))
"""Tile, slate and copper, by moonlight."""
_FLAT = tuple(map(rgb, ("#252e49", "#28314a", "#212b45", "#2c2f4e")))
_WALLS = tuple(map(rgb, ("#1b1f35", "#241f33", "#182238")))
_MOON = 320
"""Its bearing."""
_MOONLIGHT = rgb("#8fa6dd")
_PANES = ("#ffcf7a", "#ffb95e", "#ffe6ad")
_NEONS = tuple(map(rgb, ("#ff5fa8", "#7f8cff", "#c77dff", "#ff8fd0")))
"""None is a side's colour, or the gold of a choice."""
_SIGNS = ("martini", "star", "dices", "film", "heart", "anchor", "crown", "gem")


def add_building(scenery: Scenery, footprint: Path, grain: float, chance: Random) -> None:
    """`footprint` runs clockwise, and its sides are square to the bearing `grain` but where a street cuts them."""
    shape = shapely.Polygon(footprint)
    storeys = chance.choice((1, 2, 2, 3)) if shape.area > 1.3 else 1
    rise = STOREY * storeys + 0.05
    eaves = tuple((x, y - rise) for x, y in footprint)
    shadow = shapely.multipoints([*footprint, *((x + 0.7 * rise, y + 0.5 * rise) for x, y in footprint)]).convex_hull
    scenery.ground.append((shadow, trace(shapely.get_coordinates(shadow).tolist(), paint("#000000", 0.3))))
    ridge = _ridge(eaves, grain)
    body = _walls(footprint, storeys, chance)
    if chance.random() < 0.62 or shape.area < 1.3:
        body += _pitched_roof(eaves, ridge, chance)
    else:
        body += _flat_roof(scenery, eaves, ridge, grain, chance)
    scenery.above.append((shapely.multipoints([*footprint, *eaves]).envelope, body))


def _ridge(eaves: Path, grain: float) -> tuple[Point, Point]:
    """Along the longer way of the roof, and short of each end by half its width."""
    middle = shapely.Polygon(eaves).centroid
    at = (middle.x, middle.y)
    reaches = {
        way: min(max(dist(at, p) * cos(radians(bearing(at, p) - end)) for p in eaves) for end in (way, way + 180))
        for way in (grain, grain + 90)
    }
    way, half = max(reaches, key=reaches.__getitem__), abs(reaches[grain] - reaches[grain + 90]) + 0.08
    return ahead(at, way, -half), ahead(at, way, half)


def _walls(footprint: Path, storeys: int, chance: Random) -> str:
    body, panes, lit = "", "", chance.uniform(0.2, 0.75)
    colour, rise = chance.choice(_WALLS), STOREY * storeys + 0.05
    for a, b in pairwise((*footprint, footprint[0])):
        if a[0] > b[0]:  # It faces south.
            body += trace((a, b, (b[0], b[1] - rise), (a[0], a[1] - rise)), paint(code(colour)))
            count = int((a[0] - b[0]) / 0.19)
            for x, y in (between(a, b, (n + 0.5) / count) for n in range(count)):
                heights = (y - 0.13 - STOREY * storey for storey in range(storeys) if chance.random() < lit)
                panes += "".join(f"M{x - 0.045:.2f} {top:.2f}h.09v.09h-.09z" for top in heights)
    return body + (f'<path d="{panes}" {paint(chance.choice(_PANES), 0.9)}/>' if panes else "")


def _toward(ridge: Path, p: Point, share: float) -> Point:
    """Some of the way from a point to the nearest part of a ridge."""
    (ax, ay), (bx, by), (x, y) = ridge[0], ridge[1], p
    along = min(1.0, max(0.0, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / dist(*ridge) ** 2))
    return (x + (ax + (bx - ax) * along - x) * share, y + (ay + (by - ay) * along - y) * share)


def _slope(colour: Colour, a: Point, b: Point) -> str:
    """The colour of the slope above an eave."""
    moon = cos(radians(bearing(a, b) - 90 - _MOON))
    return code(mix(colour, _MOONLIGHT, 0.17 * moon) if moon > 0 else mix(colour, BLACK, -0.4 * moon))


def _pitched_roof(eaves: Path, ridge: Path, chance: Random) -> str:
    """Hipped, or a mansard with a flat top."""
    colour, share = chance.choice(_PITCHED), chance.choice((1, 1, 0.42))
    body = trace(eaves, paint(code(colour), 1, "#0f1424", 0.03))
    courses = ""
    for a, b in pairwise((*eaves, eaves[0])):
        body += trace((a, b, _toward(ridge, b, share), _toward(ridge, a, share)), paint(_slope(colour, a, b)))
        for up in (0.25, 0.5, 0.75) if share == 1 else ():
            courses += "M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*_toward(ridge, a, up), *_toward(ridge, b, up))
    if courses:
        body += f'<path d="{courses}" {paint("none", 0.16, "#000000", 0.02)}/>'
    body += trace([_toward(ridge, p, share) for p in eaves], paint("none", 0.3, code(_MOONLIGHT), 0.025))
    x, y = _toward(ridge, chance.choice(eaves), 0.7)
    body += box(x - 0.04, y - 0.02, 0.2, 0.17, paint("#000000", 0.3)) + box(
        x - 0.07, y - 0.1, 0.14, 0.16, paint("#5d5670")
    )
    if chance.random() < 0.3:
        x, y = _toward(ridge, between(eaves[0], eaves[1], 0.5), 0.55)
        body += disc(x, y, 0.17, paint(_PANES[1], 0.14)) + box(x - 0.07, y - 0.05, 0.14, 0.1, paint(_PANES[0]))
    return body


def _flat_roof(scenery: Scenery, eaves: Path, ridge: tuple[Point, Point], grain: float, chance: Random) -> str:
    colour, luck, (x, y) = chance.choice(_FLAT), chance.random(), between(*ridge, 0.5)
    body = trace(eaves, paint(code(mix(colour, _MOONLIGHT, 0.22)), 1, "#0f1424", 0.03))
    body += trace([_toward(ridge, p, 0.12) for p in eaves], paint(code(colour), 1, code(mix(colour, BLACK, 0.3)), 0.04))
    if luck < 0.1:
        neon, sign = chance.choice(_NEONS), chance.choice(_SIGNS)
        scenery.halos.append(Light((x, y), 1.4, neon, 0.26))
        scenery.lamps.append(Light((x, y), 2.4, neon, 0.5))
        return body + placed(glyph(sign, neon, 0.7, 3.2) + glyph(sign, mix(neon, WHITE, 0.7), 0.7, 1.2), x, y)
    if luck < 0.45:  # A skylight, with someone working late under it.
        scenery.halos.append(Light((x, y), 0.8, LAMP, 0.12))
        glass = (box(0.17 * n - 0.33, -0.14, 0.14, 0.28, paint(_PANES[n % 2], 0.6)) for n in range(4))
        return body + placed("".join(glass), x, y, grain)
    if luck < 0.7:  # A water tank.
        body += disc(x + 0.1, y + 0.09, 0.24, paint("#000000", 0.3)) + disc(x, y, 0.23, paint("#4b4660"))
        return body + disc(x - 0.03, y - 0.03, 0.13, paint("#615c7c"))
    vents = (box(0.26 * n - 0.35, -0.1, 0.18, 0.22, paint("#414d72", 1, "#1a2138", 0.03)) for n in range(3))
    return body + placed("".join(vents), x, y, grain)
