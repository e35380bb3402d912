"""Drawing a scene on its board."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import dist
from typing import NamedTuple

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw import furniture, vector
from skirmish.draw.camera import Camera
from skirmish.draw.lettering import set_in
from skirmish.draw.palette import BLACK, CREAM, DIM, GOLD, INK, TEAL, TONES, VERMILION, Colour, mix, rgb
from skirmish.draw.pen import Pen, Wash, circle
from skirmish.draw.shades import BARRED, NIGHT, SHADES, ground_of
from skirmish.draw.terrain import terrain_of
from skirmish.draw.walls import broken_doors
from skirmish.engine.scene import Area, Ghost, Line, Mark, Ring, Scene, Style, Token
from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Zone
from skirmish.geometry.plane import BASE, ahead, bearing, between

OCHRE, TIMBER = rgb("#b9800f"), rgb("#b9773a")
_DARK_FLOORS = ("baize", "grass", "asphalt", "carpet", "water")


class Look(NamedTuple):
    """Each style differs in its line as well as its colour."""

    colour: Colour
    width: float
    dash: tuple[float, float] | None = None
    fill: int = 0
    edge: Colour | None = None


LOOKS: dict[Style, Look] = {
    "dark": Look(rgb(NIGHT), 1, None, 130),
    "restricted": Look(rgb(BARRED), 2, None, 24),
    "goal": Look(TEAL, 2, (9, 5), 36),
    "next": Look(mix(GOLD, CREAM, 0.3), 1, (3, 5), 26, OCHRE),
    "glance": Look(GOLD, 1, (9, 4), 46, OCHRE),
    "watch": Look(GOLD, 1, None, 104, OCHRE),
    "camera": Look(VERMILION, 2, (2, 4), 62),
    "hearing": Look(mix(VERMILION, INK, 0.15), 1, (5, 7)),
    "heard": Look(VERMILION, 2, (8, 5)),
    "patrol": Look(rgb("#7a4a08"), 2, (4, 5)),
    "route": Look(TEAL, 4, None, 150),
    "hurry": Look(GOLD, 4, (11, 5), 150),
    "barred": Look(VERMILION, 3, (4, 6), 70),
    "shot": Look(CREAM, 3, None, 200),
    "band": Look(CREAM, 1, (10, 5)),
    "blast": Look(VERMILION, 2, None, 95),
    "witness": Look(VERMILION, 2, (3, 4)),
}


class Ground:
    """All that lies under the figures, kept from one frame to the next while nothing in it changes."""

    def __init__(self) -> None:
        self.shows: tuple[object, ...] = ()
        self.picture: pygame.Surface | None = None
        self.zoom = 0.0


def paint(
    pen: Pen,
    board: Board,
    scene: Scene,
    marks: Iterable[Mark] = (),
    seconds: float | None = None,
    ground: Ground | None = None,
    underlay: Callable[[Pen], None] | None = None,
) -> None:
    """`marks` are drawn over the scene's own. `seconds` is the time that may go on sharpening the terrain.

    `underlay` draws between the ground and the figures.
    """
    surface, camera, marks = pen.surface, pen.camera, list(marks)
    frame, shown = round(5 * pen.scale), camera.board_rect.clip(camera.viewport)
    surface.set_clip(camera.viewport)
    pygame.draw.rect(surface, mix(INK, BLACK, 0.6), camera.board_rect.inflate(2 * frame, 2 * frame), frame + 1, frame)
    surface.set_clip(shown)
    washed: list[Mark] = [mark for mark in marks if isinstance(mark, Area) or (isinstance(mark, Ghost) and mark.cone)]
    shows = ((camera.board_rect, shown), scene, washed)
    if ground and ground.picture and ground.shows == shows:
        surface.blit(ground.picture, shown)
    else:
        moving = bool(ground and ground.shows and ground.shows[0] != shows[0])
        zooming = ground is not None and ground.zoom not in (0, camera.zoom)
        sharp = _ground(pen, board, scene, washed, 0 if zooming else seconds, hurried=moving)
        if ground:
            settled, ground.zoom = sharp and ground.shows == shows, camera.zoom
            ground.shows, ground.picture = shows, surface.subsurface(shown).copy() if settled else None
    if underlay:
        underlay(pen)
    for mark in marks:
        _outline(pen, mark)
    for token in scene.tokens:
        _token(pen, token)
    for token in scene.tokens:
        _signs(pen, token)
    for mark in (*scene.marks, *marks):
        _caption(pen, mark)
    surface.set_clip(None)


def _ground(pen: Pen, board: Board, scene: Scene, marks: list[Mark], seconds: float | None, *, hurried: bool) -> bool:
    """Gives whether the terrain is sharp. While the camera moves, the cones go without their fine edges."""
    terrain = terrain_of(board.plan, scene.squares)
    shades = tuple(mark for mark in scene.marks if isinstance(mark, Area) and mark.style in SHADES)
    terrain.show(scene.breaches, shades)
    walls = terrain.paint(pen.surface, pen.camera, seconds)
    for zone in board.plan.zones:
        _zone_name(pen, zone, ground_of(shades, "dark"))
    every = [*(mark for mark in scene.marks if mark.style not in SHADES), *marks]
    areas = [*_cones(board, scene, every), *((m, LOOKS[m.style].fill) for m in every if isinstance(m, Area))]
    areas.sort(key=lambda pair: (list(LOOKS).index(pair[0].style), pair[1]))
    pen.wash((area.points, LOOKS[area.style].colour, fill) for area, fill in areas)
    for area, _ in areas:
        look = LOOKS[area.style]
        if not (hurried and look.edge):
            pen.line((*area.points, *area.points[:1]), look.edge or look.colour, look.width, look.dash)
    pen.surface.blits(walls if areas and not hurried else [], False)
    _doors(pen, board, scene)
    for mark in scene.marks:
        _outline(pen, mark)
    return terrain.sharp


def _cones(board: Board, scene: Scene, marks: list[Mark]) -> Iterable[tuple[Area, int]]:
    """The same polygons that the rules test, each with its opacity. A full circle floods a room, so it is paler."""
    for watcher in (*scene.tokens, *marks):
        if isinstance(watcher, Token | Ghost) and (cone := watcher.cone):
            field = board.breached(scene.breaches).sight.field(
                watcher.at, watcher.facing, cone.arc, cone.reach, scene.shut
            )
            yield Area(field.outline, cone.style), round(LOOKS[cone.style].fill * (0.6 if cone.arc >= 360 else 1))


@lru_cache(256)
def _middle(outline: Path) -> Point:
    middle = shapely.Polygon(outline).point_on_surface()
    return (middle.x, middle.y)


def _zone_name(pen: Pen, zone: Zone, unlit: BaseGeometry) -> None:
    size = round(min(pen.camera.zoom * 0.52, 22 * pen.scale))
    if zone.name and size >= 7 and (zone.floor or zone.label):
        at = zone.label or _middle(zone.outline)
        dark = zone.floor in _DARK_FLOORS or not zone.floor or shapely.intersects_xy(unlit, *at)
        letters = set_in(zone.name, "caps", size, CREAM if dark else INK).copy()
        letters.set_alpha(150)
        pen.stamp(letters, at)


def _doors(pen: Pen, board: Board, scene: Scene) -> None:
    thick = 0.2 * pen.camera.zoom / pen.scale
    broken = broken_doors(board.plan.doors, scene.breaches) if scene.breaches else 0
    for number, door in enumerate(board.plan.doors):
        a, b = door.ends
        if broken >> number & 1:
            continue
        if scene.locked >> number & 1:
            pen.line(door.ends, GOLD, thick)
            pen.stamp(vector.marker("lock", GOLD, max(1, round(pen.camera.zoom * 0.9))), door.at)
        elif scene.shut >> number & 1:
            pen.line(door.ends, mix(TIMBER, BLACK, 0.55), thick * 1.3)
            pen.line((between(a, b, 0.03), between(a, b, 0.97)), TIMBER, thick * 0.8)
        else:
            leaf = min(0.7, dist(a, b) / 2)
            for hinge, turn in ((a, 100), (b, 80)):
                pen.line((hinge, ahead(hinge, bearing(a, b) + turn, leaf)), mix(TIMBER, BLACK, 0.25), thick * 0.6)


def _outline(pen: Pen, mark: Mark) -> None:
    look = LOOKS[mark.style]
    if isinstance(mark, Line):
        if look.width > 2:
            pen.line(mark.points, INK, look.width + 2, look.dash)
        pen.line(mark.points, look.colour, look.width, look.dash)
    elif isinstance(mark, Ring):
        pen.ring(mark.at, mark.radius, look.colour, look.width, look.dash)
    elif isinstance(mark, Ghost) and mark.style == "next":
        pen.ring(mark.at, BASE, LOOKS["patrol"].colour, 2, (4, 3))
        pen.line((ahead(mark.at, mark.facing, BASE), ahead(mark.at, mark.facing, 0.85)), LOOKS["patrol"].colour, 2)
    elif isinstance(mark, Ghost):
        radius = 0.2 if mark.style == "shot" else BASE
        wash: Wash = (circle(mark.at, radius, 24), look.colour, look.fill)
        pen.wash([wash])
        pen.ring(mark.at, radius, CREAM, 2)


def _caption(pen: Pen, mark: Mark) -> None:
    """A shade is too wide for one label, and is named only under the pointer."""
    if isinstance(mark, Line) or not mark.label or mark.style in SHADES:
        return
    at = _middle(mark.points) if isinstance(mark, Area) else mark.at
    if isinstance(mark, Ring):
        at = (at[0], at[1] + mark.radius)
    if pen.surface.get_clip().collidepoint(pen.camera.pixel(at)):
        area = isinstance(mark, Area)
        pen.label(mark.label, at, TEAL if area else CREAM, 12 if area else 10, face="caps" if area else "bold")


@lru_cache(64)
def _vehicle(facing: int, zoom: float) -> pygame.Surface:
    return vector.centred(furniture.vehicle(facing), 2.3, zoom)


def _token(pen: Pen, token: Token) -> None:
    zoom, colour = max(1, round(pen.camera.zoom)), TONES[token.tone]
    if not pen.camera.viewport.inflate(5 * zoom, 5 * zoom).collidepoint(pen.camera.pixel(token.at)):
        return
    if token.shape == "figure":
        sprite = vector.figure(token.icon, colour, zoom, round(token.facing / 5) * 5)
    elif token.shape == "vehicle":
        sprite = _vehicle(round(token.facing), zoom)
    elif token.shape == "thing":
        sprite = vector.marker(token.icon, colour, zoom)
    else:
        sprite = vector.marker(token.icon, mix(colour, DIM, 0.4), zoom, 0.7)
    pen.stamp(sprite, token.at)


def _signs(pen: Pen, token: Token) -> None:
    """The gauge and the badge. They are drawn after every base, so that a neighbour hides neither."""
    zoom = max(1, round(pen.camera.zoom))
    small = max(round(13 * pen.scale), round(zoom * 0.6))
    if token.gauge:
        level, most = token.gauge
        size = round(max(17 * pen.scale, zoom * 0.62) * (1 + 0.25 * level / max(1, most) if level else 0.85))
        pen.stamp(vector.gauge(level, most, size), token.at, (0, -zoom * 0.48 - size * 0.4))
    if token.badge:
        corner = (zoom * 0.55, zoom * 0.4) if token.gauge else (zoom / 2, -zoom * 0.55)
        pen.stamp(vector.badge(token.badge, small), token.at, corner)


def picture(board: Board, scene: Scene | None, size: tuple[int, int]) -> pygame.Surface:
    """The whole board, as large as fits in `size`."""
    zoom = min(size[n] / board.plan.size[n] for n in (0, 1))
    surface = pygame.Surface([max(1, round(side * zoom)) for side in board.plan.size], depth=32)
    surface.fill(INK)
    pen = Pen(surface, Camera(board.plan.size, surface.get_rect()), min(2.0, max(0.6, zoom / 24)))
    paint(pen, board, scene or Scene(shut=board.doors.shut, locked=board.doors.locked))
    return surface
