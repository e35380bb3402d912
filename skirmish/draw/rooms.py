"""The names of rooms, in quiet spaced capitals that fit within them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
import shapely

from skirmish.draw.floors import FLOORS
from skirmish.draw.fonts import is_own
from skirmish.draw.lettering import set_in, shortened, width_of
from skirmish.draw.light import Light
from skirmish.draw.palette import CREAM, INK, Colour, rgb
from skirmish.draw.pen import Stamp
from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Zone
from skirmish.geometry.raster import polygons_of
from skirmish.geometry.segments import lines_of, segments_of

_TYPE = 0.3
"""The size of the letters, in inches."""
_SIZES = (8.5, 13)
"""The least and the most that they are, in the interface's units."""
_SMALLEST = 7
"""In pixels. A name that would fit only if it were smaller is cut short."""
_LEAST_ZOOM = 12
_TRACKING = 0.24
_PADDING = 0.35
"""Between a name and the walls of its room."""
_ROUND_A_PIECE = 0.7
_LOOSE = 7.0
"""The room for a name that has been put outside its zone."""
_PALE = 132
"""A floor that is brighter than this, of 255, takes dark letters."""


class Plaque(NamedTuple):
    """Where a name goes, and the inches that it has across and down. `floor` is the brightness under it, by day."""

    name: str
    at: Point
    room: Point
    floor: float


def plaques_of(board: Board) -> list[Plaque]:
    plan = board.plan
    walls = shapely.STRtree(lines_of(segments_of(wall.points for wall in (*plan.walls, *plan.windows))))
    clutter = shapely.STRtree([shapely.Polygon(piece.outline) for piece in (*plan.cover, *plan.decor)])
    found = []
    for zone in plan.zones:
        if zone.name and (zone.floor or zone.label):
            at = zone.label or _clearest(shapely.Polygon(zone.outline), clutter)
            (x, across), (y, down) = (_span(zone, walls, at, axis) for axis in (0, 1))
            red, green, blue = rgb(FLOORS[zone.floor or plan.floor][0])
            # Nothing is known of the colours of a map's picture.
            floor = 0 if plan.image and not zone.floor else 0.3 * red + 0.6 * green + 0.1 * blue
            found.append(Plaque(zone.name, (x, y), (across, down), floor))
    return found


def _clearest(room: shapely.Polygon, clutter: shapely.STRtree) -> Point:
    """The middle of the widest stretch of bare floor."""
    bare = room.difference(shapely.union_all(clutter.geometries[clutter.query(room)]))
    # Squeezed, so that the circle that fits stands for something three times as wide as it is high.
    squeezed = shapely.transform(room if bare.is_empty else bare, lambda points: points / (3, 1))
    x, y = shapely.maximum_inscribed_circle(shapely.MultiPolygon(polygons_of(squeezed)), 0.1).coords[0]
    return (3 * x, y)


def _span(zone: Zone, walls: shapely.STRtree, at: Point, axis: int) -> tuple[float, float]:
    """Along one axis: the middle for a name at a point, and how long it may be, within its walls and its zone."""
    room = shapely.Polygon(zone.outline)
    if not shapely.contains_xy(room, *at):
        return at[axis], _LOOSE
    reach = np.eye(2)[axis] * 500
    line = shapely.LineString([at - reach, at + reach])
    stops = [room.exterior, *walls.geometries[walls.query(line, "intersects")]]
    crossed = shapely.get_coordinates(shapely.intersection(line, stops))[:, axis]
    low, high = crossed[crossed <= at[axis]].max(), crossed[crossed >= at[axis]].min()
    # Tight against a wall there would be no room at all, so it is drawn a little way out.
    least = min(1.6 if axis == 0 else 0.5, (high - low) / 2)
    middle = float(min(max(at[axis], low + least), high - least))
    return middle, max(0.3, 2 * (min(middle - low, high - middle) - _PADDING))


def _width(text: str, size: int) -> int:
    return width_of(text.upper(), "bold", size) + (round(size * _TRACKING) * (len(text) - 1) if is_own(text) else 0)


def _line(text: str, size: int, colour: Colour) -> pygame.Surface:
    whole = set_in(text.upper(), "bold", size, colour)
    if not is_own(text):
        return whole  # The letters of other scripts may be joined.
    letters = [set_in(letter, "bold", size, colour) for letter in text.upper()]
    gap = round(size * _TRACKING)
    line, x = pygame.Surface((sum(each.width + gap for each in letters) - gap, whole.height), pygame.SRCALPHA), 0
    for letter in letters:
        line.blit(letter, (x, 0), special_flags=pygame.BLEND_RGBA_MAX)
        x += letter.width + gap
    return line


def _fitted(name: str, size: int, across: int, down: int) -> tuple[list[str], int, bool]:
    """Its lines, their size, and whether they are turned on end."""
    words = name.split()
    halves = [[" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words))]
    layouts = [[name], *sorted(halves, key=lambda lines: max(map(len, lines)))[:1]]
    for smaller in range(size, min(size, _SMALLEST) - 1, -1):
        for turned in (False, True) if smaller < 0.8 * size or smaller <= _SMALLEST else (False,):
            long, deep = (down, across) if turned else (across, down)
            for lines in layouts:
                if max(_width(line, smaller) for line in lines) <= long and (len(lines) - 1) * 2.4 * smaller <= deep:
                    return lines, smaller, turned
    room = round(max(across, down) / (1 + 1.6 * _TRACKING))
    return [shortened(name.upper(), "bold", _SMALLEST, room)], _SMALLEST, down > across


@lru_cache(256)
def _lettered(name: str, size: int, across: int, down: int, *, dark: bool) -> pygame.Surface:
    texts, size, turned = _fitted(name, size, across, down)
    lines = [_line(text, size, INK if dark else CREAM) for text in texts]
    whole = pygame.Surface((max(line.width for line in lines), sum(line.height for line in lines)), pygame.SRCALPHA)
    for number, line in enumerate(lines):
        whole.blit(line, ((whole.width - line.width) // 2, number * line.height), special_flags=pygame.BLEND_RGBA_MAX)
    whole.fill((255, 255, 255, 195 if dark else 175), special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.rotate(whole, 90) if turned else whole


def room_names(board: Board, light: Light, zoom: float, scale: float, taken: Path = ()) -> Iterator[Stamp]:
    """None, if they would be too small to read. Each keeps clear of the places that are `taken`, if it can."""
    size = max(_SMALLEST, round(min(max(zoom * _TYPE, _SIZES[0] * scale), _SIZES[1] * scale)))
    for name, at, room, floor in board.cache(plaques_of) if zoom >= _LEAST_ZOOM else ():
        across, down = (round(side * zoom) for side in room)
        letters = _lettered(name, size, across, down, dark=floor * light.brightness(at) > _PALE)
        yield Stamp(letters, _clear_of(taken, at, (letters.width / zoom, letters.height / zoom), room[1]))


def _clear_of(taken: Path, at: Point, size: Point, deep: float) -> Point:
    """The nearest place above or below at which no piece would cover a name, within the depth that it has."""
    x, y = at
    apart = size[1] / 2 + _ROUND_A_PIECE
    in_line = [p[1] for p in taken if abs(p[0] - x) < size[0] / 2 + _ROUND_A_PIECE]
    rows = [y, *(row + way * apart for row in in_line for way in (-1.01, 1.01))]
    free = (row for row in rows if abs(row - y) <= deep / 2 and all(abs(row - other) >= apart for other in in_line))
    return (x, min(free, key=lambda row: abs(row - y), default=y))
