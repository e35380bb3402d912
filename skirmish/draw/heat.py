"""Heat maps over a dimmed board."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, floor

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray

from skirmish.draw.fittings import door_items
from skirmish.draw.ground import Ground, board_under
from skirmish.draw.items import draw_raised
from skirmish.draw.marks import name_areas
from skirmish.draw.palette import CREAM, DIM, GOLD, INK, TEAL, VERMILION, Colour, mix, rgb
from skirmish.draw.pen import Pen
from skirmish.draw.stairs import name_storeys
from skirmish.draw.tabletop import paint
from skirmish.draw.tokens import paint_tokens
from skirmish.engine.scene import Area, Scene, Token
from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board

Glow = tuple[NDArray[np.float32], str]
"""Values from 0 to 1 on a grid over the whole board, and the name of their ramp."""

_VIOLET = rgb("#7a2fd8")
_MOSS = rgb("#5f8f14")
_DUSK = (98, 104, 122)
"""What the colours of a map are multiplied by, to dim them."""
_NIGHT = (170, 170, 180)
"""A city is dark already."""
_MOST_WALLS_TRACED = 500
_LANE = 0.18
"""The inches between two ways that take the same route."""
_ROOM_FOR_A_NUMBER = 2.0
_ROUTES = (CREAM, *map(rgb, ("#58a6ff", "#e070f0", "#b5dc2e", "#fca50a", "#ff9aa8")))

RAMPS: dict[str, tuple[tuple[float, Colour, int], ...]] = {
    "gold": ((0, GOLD, 0), (0.08, GOLD, 36), (1, GOLD, 170)),
    "white": ((0, CREAM, 0), (0.1, CREAM, 70), (1, CREAM, 255)),
    "red": ((0, VERMILION, 0), (0.05, VERMILION, 60), (0.45, VERMILION, 220), (1, mix(VERMILION, CREAM, 0.45), 255)),
    "teal": ((0, TEAL, 0), (0.05, TEAL, 60), (0.45, TEAL, 220), (1, rgb("#8ff5e6"), 255)),
    "ice": ((0, rgb("#2f4fd8"), 0), (0.15, rgb("#2f4fd8"), 150), (0.55, rgb("#58a6ff"), 230), (1, rgb("#e6f4ff"), 255)),
    "rose": ((0, _VIOLET, 0), (0.15, _VIOLET, 150), (0.55, rgb("#e070f0"), 230), (1, rgb("#ffe6fb"), 255)),
    "lime": ((0, _MOSS, 0), (0.1, _MOSS, 150), (0.5, rgb("#b5dc2e"), 230), (1, rgb("#f8ffc9"), 255)),
    "flame": (
        (0, rgb("#781c6d"), 0), (0.1, rgb("#932667"), 160), (0.3, rgb("#dd513a"), 220), (0.6, rgb("#fca50a"), 245),
        (1, rgb("#fcf6a4"), 255),
    ),
}  # fmt: skip
"""Each stop is a value, a colour and its opacity. The later ramps are painted over the earlier."""


@lru_cache
def _shades(ramp: str) -> NDArray[np.uint8]:
    stops = np.array([(value, *colour, alpha) for value, colour, alpha in RAMPS[ramp]])
    shades = np.stack([np.interp(np.linspace(0, 1, 256), stops[:, 0], stops[:, n]) for n in range(1, 5)], axis=1)
    shades[:, :3] *= shades[:, 3:] / 255  # Premultiplied, so that scaling leaves no dark fringe.
    return shades.astype(np.uint8)


def tinted(glow: Glow) -> pygame.Surface:
    values, ramp = glow
    pixels = _shades(ramp).take((np.clip(values, 0, 1) * 255).astype(np.uint8), axis=0)
    return pygame.image.frombytes(pixels.tobytes(), (values.shape[1], values.shape[0]), "RGBA")


@lru_cache(32)
def legend(ramp: str, size: tuple[int, int]) -> pygame.Surface:
    """A strip that runs from rare to common."""
    strip = pygame.Surface(size, depth=32)
    strip.fill(rgb("#2a3038"))
    values = np.tile(np.linspace(0, 1, size[0], dtype=np.float32), (size[1], 1))
    strip.blit(tinted((values, ramp)), special_flags=pygame.BLEND_PREMULTIPLIED)
    return strip


def paint_dimmed(pen: Pen, board: Board, scene: Scene, ground: Ground | None = None) -> None:
    """The board without its figures, dark enough for any glow to show."""
    vehicles = tuple(token for token in scene.tokens if token.shape == "vehicle")
    goals = tuple(mark for mark in scene.marks if isinstance(mark, Area) and mark.style != "dark")
    unnamed = tuple(goal._replace(label="") for goal in goals)
    paint(pen, board, scene._replace(tokens=vehicles, marks=unnamed, time="day", alarm=False, fog=None), (), ground)
    pen.surface.fill(_NIGHT if scene.chart else _DUSK, pen.camera.shown, pygame.BLEND_RGB_MULT)
    board = board_under(board, scene)
    # Dark walls would be lost on the dimmed floor, so they are traced again in a light colour.
    pen.surface.set_clip(pen.camera.viewport)
    if len(board.plan.walls) <= _MOST_WALLS_TRACED:
        for wall in board.plan.walls:
            pen.line(wall.points, DIM, 0.12 * pen.camera.zoom / pen.scale)
    draw_raised(pen, door_items(board, scene, pen.camera.zoom, pen.scale))
    name_storeys(pen, board)
    name_areas(pen, goals)
    pen.surface.set_clip(None)


def paint_glows(pen: Pen, glows: Sequence[Glow]) -> None:
    if not glows:
        return
    whole, *others = map(tinted, sorted(glows, key=lambda glow: list(RAMPS).index(glow[1])))
    for other in others:
        whole.blit(other, special_flags=pygame.BLEND_PREMULTIPLIED)
    # Only the cells in view are enlarged, since the whole board may be many screens wide.
    board = pen.camera.board_rect
    shown = board.clip(pen.camera.viewport)
    wide, tall = board.width / whole.width, board.height / whole.height
    left, top = floor((shown.x - board.x) / wide), floor((shown.y - board.y) / tall)
    part = pygame.Rect(left, top, ceil(shown.width / wide) + 1, ceil(shown.height / tall) + 1).clip(whole.get_rect())
    if shown and part:
        enlarged = pygame.transform.smoothscale(whole.subsurface(part), (part.width * wide, part.height * tall))
        pen.surface.set_clip(shown)
        pen.surface.blit(enlarged, (board.x + left * wide, board.y + top * tall), None, pygame.BLEND_PREMULTIPLIED)
        pen.surface.set_clip(None)


def route_colour(number: int) -> Colour:
    return _ROUTES[number % len(_ROUTES)]


def paint_ways(pen: Pen, ways: dict[int, tuple[Path, ...]]) -> None:
    """The routes of some ways in, by their numbers from 0. The first is boldest, and lies on top."""
    laid_out = _laid_out(tuple(ways.items()))
    for number, routes, _ in reversed(laid_out):
        width = 3 if number == laid_out[0][0] else 2
        for colour, more in ((INK, 2), (route_colour(number), 0)):
            for route in routes:
                pen.line(route, colour, width + more)
    for number, _, at in laid_out:
        pen.label(str(number + 1), at, route_colour(number), 13)


@lru_cache(8)
def _laid_out(ways: tuple[tuple[int, tuple[Path, ...]], ...]) -> list[tuple[int, list[Path], Point]]:
    """Each way, shifted into a lane of its own, with a place for its number: where it is furthest from the rest."""
    lanes: dict[int, list[Path]] = {}
    for place, (number, routes) in enumerate(each for each in ways if each[1]):
        aside = _LANE * ceil(place / 2) * (-1) ** place
        lanes[number] = [tuple((x + aside, y + aside) for x, y in route) for route in routes]
    along = {
        number: shapely.get_coordinates(shapely.segmentize(shapely.MultiLineString(routes), 1.0))
        for number, routes in lanes.items()
    }
    found: list[tuple[int, list[Path], Point]] = []
    for number, points in along.items():
        others = [shapely.Point(points[0]), *(shapely.MultiLineString(lanes[n]) for n in lanes if n != number)]
        room = shapely.distance(shapely.points(points), shapely.GeometryCollection(others))
        for *_, taken in found:
            room = np.minimum(room, np.linalg.norm(points - taken, axis=1) - _ROOM_FOR_A_NUMBER)
        x, y = points[int(room.argmax())].tolist()
        found.append((number, lanes[number], (x, y)))
    return found


def paint_pieces(pen: Pen, tokens: Iterable[Token], *, wait: bool = True) -> None:
    paint_tokens(pen, [token for token in tokens if token.shape != "vehicle"], wait=wait)
