"""Drawing a scene on its board."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import pygame

from skirmish.draw import furniture, traffic, vector
from skirmish.draw.camera import Camera
from skirmish.draw.ground import Ground, board_under
from skirmish.draw.marks import caption, name_area, outline
from skirmish.draw.palette import BLACK, DIM, INK, TONES, mix
from skirmish.draw.pen import Pen, Stroke
from skirmish.draw.places import name_junctions
from skirmish.draw.streets import Overpass, decks_over
from skirmish.engine.scene import Area, Ghost, Mark, Ring, Scene, Token
from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board


def paint(
    pen: Pen,
    board: Board,
    scene: Scene,
    marks: Iterable[Mark] = (),
    ground: Ground | None = None,
    underlay: Callable[[Pen], None] | None = None,
    strokes: Iterable[Stroke] = (),
    *,
    wait: bool = False,
) -> None:
    """Draw a scene on its board.

    `marks` are drawn over the scene's own. With a `ground` to keep, the terrain sharpens later unless you `wait`.

    `strokes` are kept with the ground, and `underlay` draws between that and the figures.
    """
    surface, camera, marks = pen.surface, pen.camera, list(marks)
    frame = round(5 * pen.scale)
    surface.set_clip(camera.viewport)
    pygame.draw.rect(surface, mix(INK, BLACK, 0.6), camera.board_rect.inflate(2 * frame, 2 * frame), frame + 1, frame)
    surface.set_clip(camera.shown)
    washed = tuple(mark for mark in marks if isinstance(mark, Area) or (isinstance(mark, Ghost) and mark.cone))
    if ground is None:
        ground, wait = Ground(), True
    ground.paint(pen, board_under(board, scene), scene, washed, tuple(strokes), wait=wait)
    if underlay:
        underlay(pen)
    for mark in marks:
        outline(pen, mark)
    name_junctions(pen, scene.chart)
    every = (*scene.marks, *marks)
    for mark in every:
        if isinstance(mark, Area):
            name_area(pen, mark, scene.tokens)
    for token in scene.tokens:
        draw_token(pen, token, ground.terrain.overpasses if ground.terrain else ())
    for token in scene.tokens:
        _signs(pen, token)
    # Of two rings round one junction, only the later has room for its caption.
    captioned = {
        mark.at if scene.chart and isinstance(mark, Ring) else place: mark
        for place, mark in enumerate(every)
        if isinstance(mark, Ring | Ghost) and mark.label
    }
    for mark in captioned.values():
        caption(pen, mark, charted=scene.chart is not None)
    surface.set_clip(None)


@lru_cache(64)
def _vehicle(facing: int, zoom: float) -> pygame.Surface:
    return vector.centred(furniture.vehicle(facing), 2.3, zoom)


def draw_token(pen: Pen, token: Token, overpasses: Iterable[Overpass] = ()) -> None:
    """Draw a piece. A car is hidden where it passes under a bridge."""
    zoom, colour = max(1, round(pen.camera.zoom)), TONES[token.tone]
    if not pen.camera.viewport.inflate(5 * zoom, 5 * zoom).collidepoint(pen.camera.pixel(token.at)):
        return
    if token.shape == "figure":
        sprite = vector.figure(token.icon, colour, zoom, round(token.facing / 5) * 5)
    elif token.shape == "vehicle":
        sprite = _vehicle(round(token.facing), zoom)
    elif token.shape == "car":
        sprite = traffic.car(colour, zoom, round(token.facing / 5) * 5 % 360, lit=token.tone != "plain")
        for deck in decks_over(overpasses, token.at, token.facing):
            sprite = _hidden_by(deck, sprite, token.at, pen.camera.zoom)
    elif token.shape == "sign":
        sprite = traffic.sign(token.icon, colour, zoom)
    elif token.shape == "thing":
        sprite = vector.marker(token.icon, colour, zoom)
    else:
        sprite = vector.marker(token.icon, mix(colour, DIM, 0.4), zoom, 0.7)
    pen.stamp(sprite, token.at)


def _hidden_by(outline: Path, sprite: pygame.Surface, at: Point, zoom: float) -> pygame.Surface:
    corners = [((x - at[0]) * zoom + sprite.width / 2, (y - at[1]) * zoom + sprite.height / 2) for x, y in outline]
    sprite = sprite.copy()
    pygame.draw.polygon(sprite, (0, 0, 0, 0), corners)
    return sprite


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
    board = board_under(board, scene) if scene else board
    zoom = min(size[n] / board.plan.size[n] for n in (0, 1))
    surface = pygame.Surface([max(1, round(side * zoom)) for side in board.plan.size], depth=32)
    surface.fill(INK)
    pen = Pen(surface, Camera(board.plan.size, surface.get_rect()), min(2.0, max(0.6, zoom / 24)))
    paint(pen, board, scene or Scene(shut=board.doors.shut, locked=board.doors.locked))
    return surface
