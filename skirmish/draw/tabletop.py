"""Drawing a scene on its board."""

from collections.abc import Callable, Iterable

import pygame

from skirmish.draw.camera import Camera
from skirmish.draw.ground import Ground, board_under
from skirmish.draw.marks import caption, name_area, outline
from skirmish.draw.palette import BLACK, INK, mix
from skirmish.draw.pen import Pen, Stroke
from skirmish.draw.places import name_junctions
from skirmish.draw.tokens import paint_tokens
from skirmish.draw.traffic import paint_road
from skirmish.engine.scene import Area, Ghost, Mark, Ring, Scene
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
    overpasses = ground.terrain.overpasses if ground.terrain else []
    if scene.chart:
        paint_road(pen, scene.chart, scene.tokens, overpasses)
    paint_tokens(pen, scene.tokens, overpasses, wait=wait)
    # Of two rings round one junction, only the later has room for its caption.
    captioned = {
        mark.at if scene.chart and isinstance(mark, Ring) else place: mark
        for place, mark in enumerate(every)
        if isinstance(mark, Ring | Ghost) and mark.label
    }
    for mark in captioned.values():
        caption(pen, mark, charted=scene.chart is not None)
    surface.set_clip(None)


def picture(board: Board, scene: Scene | None, size: tuple[int, int]) -> pygame.Surface:
    """The whole board, as large as fits in `size`."""
    board = board_under(board, scene) if scene else board
    zoom = min(size[n] / board.plan.size[n] for n in (0, 1))
    surface = pygame.Surface([max(1, round(side * zoom)) for side in board.plan.size], depth=32)
    surface.fill(INK)
    pen = Pen(surface, Camera(board.plan.size, surface.get_rect()), min(2.0, max(0.6, zoom / 24)))
    paint(pen, board, scene or Scene(shut=board.doors.shut, locked=board.doors.locked))
    return surface
