"""What hangs on the walls: doors, shut or swung open, and the fittings of lamps."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import dist

import pygame
import shapely

from skirmish.draw import vector
from skirmish.draw.light import Light, colour_of
from skirmish.draw.palette import BLACK, GOLD, INK, WHITE, Colour, code, mix, rgb
from skirmish.draw.pen import Stamp, Stroke
from skirmish.draw.walls import broken_doors
from skirmish.engine.scene import Scene
from skirmish.engine.values import Point
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Door, Lamp
from skirmish.geometry.plane import ahead, bearing, between
from skirmish.geometry.segments import lines_of, segments_of

TIMBER = rgb("#b9793c")
PADLOCK = 0.62
"""How wide one is, in inches."""

_LEAF = 0.15
"""How thick a door is."""
_SWING = 112
"""The degrees that an open one has turned through."""
_DOUBLE = 1.3
"""A door that is wider than this has two leaves."""
_LONGEST_LEAF = 1.0
"""An open leaf is no longer, since a wide gate would seem to bar the way that it has swung into."""
_ON_THE_WALL = 0.55
"""A lamp this near to a wall hangs on it."""


def leaves(door: Door, share: float, zoom: float, scale: float, colour: Colour = TIMBER) -> Iterator[Stroke]:
    """A door that is some share of the way open."""
    (a, b), thick = door.ends, max(1.5, _LEAF * zoom / scale)
    hinges = ((a, b, 1), (b, a, -1)) if dist(a, b) > _DOUBLE else ((a, b, 1),)
    shut = dist(a, b) / len(hinges)
    long = shut + (min(shut, _LONGEST_LEAF) - shut) * share
    for hinge, other, turn in hinges:
        hinge = between(hinge, other, 0.1 / dist(a, b))
        tip = ahead(hinge, bearing(hinge, other) + turn * _SWING * share, long - 0.1 - 0.1 * (len(hinges) == 1))
        yield Stroke((hinge, tip), INK, thick * (1 - 0.2 * share) + 3)
        yield Stroke((hinge, between(hinge, tip, 0.96)), colour, thick * (1 - 0.2 * share))


def padlock_size(zoom: float, scale: float) -> int:
    return max(1, round(min(zoom * 0.95, max(zoom * PADLOCK, 20 * scale))))


def door_items(board: Board, scene: Scene, zoom: float, scale: float) -> list[Stroke | Stamp]:
    """All but those in mid-swing, which are drawn afresh in each frame."""
    doors, items = board.plan.doors, list[Stroke | Stamp]()
    gone = broken_doors(doors, scene.breaches) if scene.breaches else 0
    swinging = dict(scene.ajar)
    for number, door in enumerate(doors):
        if gone >> number & 1 or number in swinging:
            continue
        if scene.locked >> number & 1:
            items += leaves(door, 0, zoom, scale, mix(GOLD, BLACK, 0.15))
            items.append(Stamp(vector.marker("lock", GOLD, padlock_size(zoom, scale)), door.at))
        elif scene.shut >> number & 1:
            items += leaves(door, 0, zoom, scale, mix(TIMBER, BLACK, 0.22))
        else:
            items += leaves(door, 1, zoom, scale)
    return items


def _mounts(board: Board) -> Callable[[Lamp], tuple[Point, int | None]]:
    walls = shapely.STRtree(lines_of(segments_of(wall.points for wall in board.plan.walls)))
    return lru_cache(None)(partial(_mount, walls))


def _mount(walls: shapely.STRtree, lamp: Lamp) -> tuple[Point, int | None]:
    """Where a lamp's fitting is, and if it hangs on a wall, the way that it faces."""
    middle = shapely.Point(lamp.at)
    for wall in walls.geometries[walls.query_nearest(middle, _ON_THE_WALL)[:1]]:
        x, y = shapely.get_coordinates(shapely.shortest_line(wall, middle))[0].tolist()
        if dist((x, y), lamp.at) > 0.02:
            return ahead((x, y), bearing((x, y), lamp.at), 0.16), round(bearing((x, y), lamp.at))
    return lamp.at, None


@lru_cache(64)
def _fitting(colour: Colour, facing: int | None, zoom: int) -> pygame.Surface:
    def shape(radius: float, style: str) -> str:
        if facing is None:
            return vector.disc(0, 0, radius * 0.7, style)
        return f'<path d="M{-radius} 0A{radius} {radius} 0 0 1 {radius} 0Z" {style}/>'

    pale = code(mix(colour, WHITE, 0.3))
    halo = "".join(shape(0.2 + 0.055 * ring, vector.paint(pale, 0.055)) for ring in range(1, 9))
    bulb = shape(0.21, vector.paint(pale)) + shape(0.16, vector.paint(code(mix(colour, WHITE, 0.8))))
    return vector.centred(vector.placed(halo + bulb, 0, 0, facing or 0), 0.7, zoom)


def lamp_items(board: Board, light: Light, zoom: float) -> Iterator[Stamp]:
    """The lamps that are alight, and in sight."""
    for lamp in board.plan.lamps:
        if not lamp.bare and light.shows(lamp.at) and light.is_alight(board, lamp):
            at, facing = board.cache(_mounts)(lamp)
            yield Stamp(_fitting(colour_of(lamp, alarm=light.mood.alarm), facing, max(1, round(zoom))), at)
