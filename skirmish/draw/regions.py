"""Ground that is tinted and patterned: what is watched, and a move's reach. No two differ by colour alone."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw import vector
from skirmish.draw.palette import CREAM, GOLD, PALETTES, TEAL, VERMILION, WHITE, Colour, accent, code, mix, rgb
from skirmish.draw.pen import Pen, Stroke, scratch
from skirmish.engine.slices import Steps
from skirmish.engine.values import Point
from skirmish.files.settings import COLOUR_BLIND, USUAL
from skirmish.geometry.raster import paths_of, polygons_of
from skirmish.geometry.segments import Floats
from skirmish.geometry.sight import Field
from skirmish.play.reach.survey import Reach

AQUA = accent({USUAL: rgb("#2fe0cd"), COLOUR_BLIND: mix(rgb("#45a9f5"), WHITE, 0.25)})
AMBER = mix(GOLD, WHITE, 0.12)
HOT = mix(VERMILION, rgb("#ff8a66"), 0.45)
"""The three accents as light: they must show on a floor by night."""

_PITCH = 7
"""From one line of a pattern to the next, in the interface's units."""
_REPEATS = 24
_GLOW = ((0, 255), (0.13, 190), (0.3, 146), (0.52, 116))
"""How far within a region's edge each band begins, and how much of 255 of the tint it has."""
_STEP = 0.5
_PIECE = 24
"""A long outline is drawn in pieces of so many points, so that a patch can skip most of it."""
_LENS = ((99, 50), (7.5, 85), (3.75, 140), (1.25, 255))
"""A camera's beam fades with distance, as no carpet does: how far each band reaches, and its strength."""
_WATCHED_EDGE = 1.5
_RIPPLE = 1.25
_MOST_RIPPLES = 14


class Tint(NamedTuple):
    """`alpha` is that of the fill where it is strongest, and `ink` that of the pattern."""

    colour: Colour
    alpha: int
    pattern: Literal["", "dots", "hatch"] = ""
    ink: int = 255


_DOUBTFUL = accent({USUAL: PALETTES[USUAL][2], COLOUR_BLIND: rgb("#b5ad4a")})
_CERTAIN = accent({USUAL: PALETTES[USUAL][1], COLOUR_BLIND: rgb("#ff7a14")})
"""The colour-blind palette's own yellow would outshine its orange, and the lesser risk look the greater."""
GRADES = (Tint(mix(TEAL, rgb("#00a0b4"), 0.3), 104), Tint(_DOUBTFUL, 80, "dots"), Tint(_CERTAIN, 132, "hatch", 225))
EDGES = (AQUA, AMBER, HOT)
UNGRADED = Tint(CREAM, 56)
WATCHED = Tint(VERMILION, 50, "hatch", 84)
FILMED = Tint(mix(VERMILION, rgb("#ff7ab8"), 0.5), 120)


class _Ring:
    """An outline, cut into steps so short that its points can simply be pulled in to the edge of a patch."""

    def __init__(self, ring: BaseGeometry, strength: int) -> None:
        self.strength, self.bounds = strength, ring.bounds
        corners, self._points = (shapely.get_coordinates(line) for line in (ring, shapely.segmentize(ring, _STEP)))
        self._x, self._y = self._points.T.copy()
        known = set(map(tuple, corners.tolist()))
        self._is_corner = np.array([tuple(point) in known for point in self._points.tolist()])

    def within(self, low: Point, high: Point) -> Floats:
        """A polygon that is the same between two corners, and has few points beyond them."""
        x, y = self._x, self._y
        beyond = (x < low[0]).view(np.uint8) + 2 * (x > high[0]).view(np.uint8)
        beyond += 4 * (y < low[1]).view(np.uint8) + 8 * (y > high[1]).view(np.uint8)
        kept, crosses = self._is_corner & (beyond == 0), beyond[1:] != beyond[:-1]
        kept[1:] |= crosses
        kept[:-1] |= crosses
        near: Floats = np.minimum(np.maximum(self._points[kept], low), high)
        return near


class Region:
    """Some ground in one tint. Each of its `bands` lies within the one before, and has its own strength."""

    def __init__(self, tint: Tint, bands: Sequence[tuple[BaseGeometry, int]]) -> None:
        self.tint, self._rings, under = tint, list[_Ring](), 0
        left, top, right, bottom = (0, 0, 0, 0) if bands[0][0].is_empty else bands[0][0].bounds
        self.corners = ((left, top), (right, bottom))
        for shape, strength in bands:
            # An island is smaller than the part in whose hole it lies, and so is drawn after that hole.
            for part in sorted(polygons_of(shape), key=lambda part: -part.envelope.area):
                self._rings += [_Ring(part.exterior, strength), *(_Ring(hole, under) for hole in part.interiors)]
            under = strength

    def joined(self, shapes: Sequence[BaseGeometry]) -> "Region":
        """This, and some more ground that has no holes. Where they overlap it is no stronger."""
        whole = copy(self)
        whole._rings = [*self._rings, *(_Ring(shape.boundary, 255) for shape in shapes)]
        if whole._rings:
            lefts, tops, rights, bottoms = zip(*(ring.bounds for ring in whole._rings), strict=True)
            whole.corners = ((min(lefts), min(tops)), (max(rights), max(bottoms)))
        return whole

    def draw(self, pen: Pen) -> None:
        camera = pen.camera
        (left, top), (right, bottom) = camera.pixels(self.corners)
        area = pygame.Rect(left - 1, top - 1, right - left + 3, bottom - top + 3).clip(pen.surface.get_clip())
        (left, top), (right, bottom) = camera.inches(area.topleft), camera.inches(area.bottomright)
        rings = [
            ring
            for ring in self._rings
            if ring.bounds[0] < right and ring.bounds[1] < bottom and ring.bounds[2] > left and ring.bounds[3] > top
        ]
        if not area or not rings:
            return
        layer, origin = scratch(pen.surface.size), camera.pixel((0, 0))
        low, high = (left - 1.2 * _STEP, top - 1.2 * _STEP), (right + 1.2 * _STEP, bottom + 1.2 * _STEP)
        layer.set_clip(area)
        layer.fill((0, 0, 0, 0))
        for ring in rings:
            if len(corners := ring.within(low, high)) > 2:
                pygame.draw.polygon(layer, (*WHITE, ring.strength), (corners * camera.zoom + origin).tolist())
        texture, board = _texture(self.tint, pen.scale), camera.board_rect
        side = texture.width
        columns, rows = (range(area[n] - (area[n] - board[n]) % side, area.bottomright[n], side) for n in (0, 1))
        layer.fblits([(texture, corner) for corner in product(columns, rows)], pygame.BLEND_RGBA_MULT)
        pen.surface.blit(layer, area, area)


@lru_cache(32)
def _texture(tint: Tint, scale: float) -> pygame.Surface:
    """A square of a tint that can be laid side by side."""
    pitch = max(4, round(_PITCH * scale))
    x, y = np.mgrid[: 2 * pitch, : 2 * pitch] + 0.5
    inked = np.zeros_like(x)
    if tint.pattern == "hatch":
        inked = np.clip(0.5 + 0.62 * scale - abs((x + y) % (2 * pitch) - pitch) * 0.71, 0, 1)
    elif tint.pattern == "dots":
        apart = np.minimum(*(np.hypot(x - pitch * at, y - pitch * at) for at in (0.5, 1.5)))
        inked = np.clip(0.5 + 1.15 * scale - apart, 0, 1)
    plain, bright = np.array([*tint.colour, tint.alpha]), np.array([*mix(tint.colour, WHITE, 0.45), tint.ink])
    pixels = np.tile(plain + (bright - plain) * inked[..., None], (_REPEATS // 2, _REPEATS // 2, 1)).astype(np.uint8)
    texture = pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "RGBA")
    return texture.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def edge_strokes(lines: BaseGeometry, colour: Colour, width: float) -> Iterator[Stroke]:
    for path in paths_of(lines):
        yield from (Stroke(path[n : n + _PIECE + 1], colour, width) for n in range(0, len(path) - 1, _PIECE))


def reach_items(reach: Reach) -> Steps[tuple[Region | Stroke, ...]]:
    """One region, which glows at its edge."""
    whole, items = reach.whole, list[Region | Stroke]()
    bands = []
    for inset, strength in _GLOW:
        bands.append((whole.buffer(-inset, 3).simplify(0.02) if inset else whole, strength))
        yield
    for ground, tint, edge in zip(reach.grades or (whole,), *_looks(reach), strict=False):
        if not ground.is_empty:
            items.append(Region(tint, [(band & ground, strength) for band, strength in bands]))
            yield
            items += edge_strokes(shapely.line_merge(ground.boundary), mix(edge, tint.colour, 0.6), 1)
            items += edge_strokes(shapely.line_merge(whole.boundary & ground.buffer(0.01, 1)), edge, 2)
            yield
    for _, curves in reach.paces[:-1]:
        items += (Stroke(curve, CREAM, 1, (2, 5)) for curve in curves)
    return tuple(items)


def _looks(reach: Reach) -> tuple[Sequence[Tint], Sequence[Colour]]:
    return (GRADES, EDGES) if reach.grades else ((UNGRADED,), (CREAM,))


class Key(NamedTuple):
    """An entry of the legend."""

    words: str
    grade: int


def legend_of(reach: Reach) -> tuple[Key, ...]:
    return tuple(Key(words, grade) for grade, words in enumerate(reach.legend)) if reach.grades else ()


@lru_cache(16)
def swatch(grade: int, size: int) -> pygame.Surface:
    """A small square that looks as that grade of reach does."""
    tint, edge = GRADES[grade], code(EDGES[grade])
    body = vector.box(-0.45, -0.45, 0.9, 0.9, vector.paint(code(tint.colour), 0.28), round_by=0.16)
    if tint.pattern == "dots":
        body += "".join(
            vector.disc(x, y, 0.075, vector.paint(edge)) for x, y in ((-0.19, -0.17), (0.19, -0.17), (0, 0.19))
        )
    elif tint.pattern == "hatch":
        lines = (((-0.45, 0.02), (0.02, -0.45)), ((-0.4, 0.4), (0.4, -0.4)), ((-0.02, 0.45), (0.45, -0.02)))
        body += "".join(vector.trace(line, vector.paint("none", 1, edge, 0.08), closed=False) for line in lines)
    rim = vector.box(-0.45, -0.45, 0.9, 0.9, vector.paint("none", 1, edge, 0.09), round_by=0.16)
    return vector.centred(body + rim, 0.5, size)


@lru_cache(256)
def _solid(field: Field) -> BaseGeometry:
    """A field's outline may touch itself, which no union would take."""
    return field.shape.buffer(0)


@lru_cache(2)
def _merged(fields: frozenset[Field]) -> tuple[Region, list[Stroke]]:
    whole = shapely.union_all([_solid(field) for field in fields if field.corners > 2])
    edges = [stroke for part in polygons_of(whole) for stroke in edge_strokes(part.boundary, HOT, _WATCHED_EDGE)]
    return Region(WATCHED, [(whole, 255)]), edges


def watched_items(still: frozenset[Field], moving: frozenset[Field]) -> list[Region | Stroke]:
    """All that anyone watches, as one overlay.

    A field that is `moving` keeps its whole outline until it stops, since merging them in each frame would be slow.
    """
    region, edges = _merged(still)
    passing = [field for field in moving if field.corners > 2]
    outlines = (Stroke((*field.outline, field.outline[0]), HOT, _WATCHED_EDGE) for field in passing)
    return [region.joined([field.shape for field in passing]), *edges, *outlines]


@lru_cache(64)
def filmed_items(field: Field, lens: Point) -> list[Region | Stroke]:
    """A camera's view, as a beam with ripples that spread from its lens."""
    if field.corners < 3 or (beam := _solid(field)).is_empty:
        return []
    middle, ripple = shapely.Point(lens), mix(FILMED.colour, WHITE, 0.25)
    items: list[Region | Stroke] = [
        Region(FILMED, [(beam & middle.buffer(far, 24) if n else beam, glow) for n, (far, glow) in enumerate(_LENS)])
    ]
    for number in range(1, _MOST_RIPPLES):
        arcs = shapely.line_merge(middle.buffer(number * _RIPPLE, 32).exterior & beam)
        items += (Stroke(arc, ripple, 1, (9, number) if number > 3 else None) for arc in paths_of(arcs))
    return [*items, *edge_strokes(beam.boundary, FILMED.colour, 1)]
