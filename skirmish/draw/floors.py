"""The textures of floors, as drawings in inches."""

from collections.abc import Callable, Iterator
from math import ceil, dist, floor
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw.pen import circle, is_circle
from skirmish.draw.vector import disc, paint, trace
from skirmish.engine.values import Path, Point
from skirmish.geometry.raster import polygons_of

Drawing = tuple[BaseGeometry, str]
"""Where something is drawn, so that a tile can skip it, and its SVG."""

Bounds = tuple[float, float, float, float]
Patch = tuple[float, float, float, float, str, float]
"""A rectangle laid over a floor: x, y, width, height, colour and opacity."""

LARGEST_TEXTURED = 8_000
"""A floor of more square inches than this is plain, since its pattern would be slow to draw."""
LARGEST_RIPPLED = 1_200
DARK = "#000000"
LIGHT = "#ffffff"


def _cells(bounds: Bounds, width: float, height: float) -> Iterator[tuple[int, int]]:
    for row in range(floor(bounds[1] / height), ceil(bounds[3] / height)):
        for column in range(floor(bounds[0] / width) - 1, ceil(bounds[2] / width)):
            yield column, row


def _stripes(bounds: Bounds, chance: Random) -> Iterator[Patch]:
    for column in range(floor(bounds[0] / 3), ceil(bounds[2] / 3)):
        yield column * 3, bounds[1], 1.5, bounds[3] - bounds[1], LIGHT, 0.035


def _slabs(width: float, height: float, stagger: float, joint: float) -> Callable[[Bounds, Random], Iterator[Patch]]:
    def patches(bounds: Bounds, chance: Random) -> Iterator[Patch]:
        for column, row in _cells(bounds, width, height):
            x, y = (column + row * stagger % 1) * width, row * height
            yield x, y, width, height, chance.choice((DARK, LIGHT)), chance.uniform(0, 0.055)
            yield x, y, width, 0.035, DARK, joint
            yield x, y, 0.035, height, DARK, joint

    return patches


def _chequers(bounds: Bounds, chance: Random) -> Iterator[Patch]:
    return ((x, y, 1, 1, "#33404f", 0.22) for x, y in _cells(bounds, 1, 1) if (x + y) % 2)


def _parquet(bounds: Bounds, chance: Random) -> Iterator[Patch]:
    for x, y in _cells(bounds, 1.5, 1.5):
        for strip in range(3):
            across = (
                (x * 1.5, y * 1.5 + strip / 2, 1.5, 0.47) if (x + y) % 2 else (x * 1.5 + strip / 2, y * 1.5, 0.47, 1.5)
            )
            yield *across, LIGHT, chance.uniform(0.03, 0.13)


def _ripples(shape: BaseGeometry, chance: Random) -> Iterator[Drawing]:
    """The net of light on the bed of a pool."""
    seeds = [((x + chance.random()) * 0.7, (y + chance.random()) * 0.6) for x, y in _cells(shape.bounds, 0.7, 0.6)]
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(seeds)))
    inside = shapely.intersection(cells, shape.buffer(-0.06))
    rounded = shapely.buffer(shapely.buffer(inside, -0.14, quad_segs=1), 0.11, quad_segs=2)
    for cell in polygons_of(shapely.GeometryCollection(list(rounded))):
        yield cell, trace(shapely.get_coordinates(cell).tolist(), paint("#0b6f9e", chance.uniform(0.14, 0.3)))


def _tuft(at: Point, chance: Random) -> str:
    x, y = at
    blades = "".join(f"M{x:.2f} {y:.2f}l{lean + chance.uniform(-0.02, 0.02):.2f} -.13" for lean in (-0.06, 0.05))
    return f'<path d="{blades}" {paint("none", 0.4, chance.choice(("#86b57c", "#27452f")), 0.028)}/>'


def _speck(at: Point, chance: Random) -> str:
    return disc(*at, chance.uniform(0.025, 0.06), paint(chance.choice((DARK, LIGHT)), 0.1))


FLOORS: dict[str, tuple[str, Callable[[Bounds, Random], Iterator[Patch]] | None, float]] = {
    "baize": ("#3f6354", None, 0),
    "grass": ("#4b7053", _stripes, 2.5),
    "gravel": ("#97907f", None, 5),
    "sand": ("#cbb78c", None, 2),
    "snow": ("#dbe4ec", None, 0.6),
    "asphalt": ("#555b66", None, 2),
    "paving": ("#b3aa98", _slabs(1.5, 1, 0.5, 0.14), 0),
    "wood": ("#c39a69", _slabs(3, 0.5, 0.37, 0.13), 0),
    "parquet": ("#a5764a", _parquet, 0),
    "tile": ("#b5c5c6", _slabs(1, 1, 0, 0.1), 0),
    "marble": ("#e6dfcc", _chequers, 0),
    "concrete": ("#9d9d99", _slabs(4, 4, 0, 0.12), 0.8),
    "metal": ("#7d8797", _slabs(2, 2, 0, 0.22), 0),
    "carpet": ("#566a86", None, 3),
    "stone": ("#85817c", _slabs(1.2, 0.8, 0.43, 0.2), 0),
    "water": ("#55bfd9", None, 0),
}
"""Each floor's colour, its pattern, and how many specks it has to the square inch."""


def floor_drawings(kind: str, outline: Path) -> Iterator[Drawing]:
    colour, pattern, specks = FLOORS[kind]
    if is_circle(outline):
        centre = shapely.Polygon(outline).centroid
        outline = circle((centre.x, centre.y), dist(outline[0], outline[8]) / 2, 96)
    shape, chance = shapely.Polygon(outline), Random(kind)
    left, top, right, bottom = shape.bounds
    if kind == "water":
        yield shape.buffer(0.3), trace(outline, paint("none", 1, "#e6dfcc", 0.5) + ' stroke-linejoin="round"')
    yield shape, trace(outline, paint(colour))
    area = (right - left) * (bottom - top)
    if area > LARGEST_TEXTURED:
        return
    shapely.prepare(shape)
    if kind == "water" and area < LARGEST_RIPPLED:
        yield from _ripples(shape, chance)
    patches = list(pattern(shape.bounds, chance)) if pattern else []
    if patches:
        x, y, width, height = np.array([patch[:4] for patch in patches]).T
        boxes = shapely.box(x, y, x + width, y + height)
        for patch, clipped in zip(patches, shapely.intersection(boxes, shape), strict=True):
            for part in getattr(clipped, "geoms", (clipped,)):
                if part.area:
                    yield part, trace(shapely.get_coordinates(part).tolist()[:-1], paint(patch[4], patch[5]))
    for _ in range(int(area * specks)):
        at = (chance.uniform(left, right), chance.uniform(top, bottom))
        if shapely.contains_xy(shape, *at):
            yield shapely.Point(at), (_tuft if kind == "grass" else _speck)(at, chance)
