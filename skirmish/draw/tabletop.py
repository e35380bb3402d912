"""Drawing a scene on its board."""

from collections.abc import Iterable, Mapping

import pygame

from skirmish.draw.camera import Camera
from skirmish.draw.fittings import leaves
from skirmish.draw.ground import Ground, board_under
from skirmish.draw.items import Item, with_views
from skirmish.draw.marks import ROUNDS, WAYS, caption, draw_marks, name_areas
from skirmish.draw.palette import BLACK, INK, Colour, mix
from skirmish.draw.pen import Pen
from skirmish.draw.places import name_junctions
from skirmish.draw.stairs import name_storeys, sign_stairs, with_gaps
from skirmish.draw.tokens import paint_tokens, ring_bases
from skirmish.draw.traffic import paint_road
from skirmish.engine.scene import Area, Ghost, Line, Mark, Ring, Scene
from skirmish.engine.values import Id
from skirmish.geometry.board import Board
from skirmish.geometry.plan import doors_in
from skirmish.geometry.plane import samples

_ROUND_A_PIECE = {"vehicle": 1.4, "thing": 0.55}
"""How far from its middle a tag stays, in inches. A figure needs room for his badge and number."""


def paint(
    pen: Pen,
    board: Board,
    scene: Scene,
    marks: Iterable[Mark] = (),
    ground: Ground | None = None,
    kept: Iterable[Item] = (),
    *,
    wait: bool = False,
    bases: Mapping[Id, Colour] | None = None,
) -> None:
    """Draw a scene on its board.

    `marks` are drawn over the scene's own. With a `ground` to keep, the terrain sharpens later unless you `wait`.

    `kept` are further things on the ground that seldom change. It leaves in `pen` what later tags must keep clear of.
    `bases` are the colours of those figures that have a player of their own.
    """
    surface, camera, marks = pen.surface, pen.camera, with_gaps(board, scene, with_views(board, scene, marks))
    if board.plan.stairs:
        scene = scene._replace(marks=tuple(with_gaps(board, scene, scene.marks)))
    frame = round(5 * pen.scale)
    surface.set_clip(camera.viewport)
    pygame.draw.rect(surface, mix(INK, BLACK, 0.6), camera.framed.inflate(2 * frame, 2 * frame), frame + 1, frame)
    surface.set_clip(camera.shown)
    washed = tuple(mark for mark in marks if isinstance(mark, Area))
    if ground is None:
        ground, wait = Ground(), True
    board = board_under(board, scene)
    ground.paint(pen, board, scene, washed, tuple(kept), wait=wait)
    for number, share in scene.ajar:
        for leaf in leaves(board.plan.doors[number], share, camera.zoom, pen.scale):
            pen.line(*leaf)
    draw_marks(pen, marks, scene.tokens)
    name_junctions(pen, scene.chart)
    overpasses = ground.terrain.overpasses if ground.terrain else []
    if scene.chart:
        paint_road(pen, scene.chart, scene.tokens, overpasses)
    ring_bases(pen, scene.tokens, bases or {})
    paint_tokens(pen, tuple(token for token in scene.tokens if camera.holds(token.at)), overpasses, wait=wait)
    _keep_clear(pen, board, scene, marks)
    every = (*scene.marks, *marks)
    name_areas(pen, every)
    name_storeys(pen, board)
    sign_stairs(pen, board)
    # Of two rings round one junction, only the later has room for its caption.
    captioned = {
        mark.at if scene.chart and isinstance(mark, Ring) else place: mark
        for place, mark in enumerate(every)
        if isinstance(mark, Ring | Ghost) and mark.label and camera.holds(mark.at)
    }
    for mark in captioned.values():
        caption(pen, mark, charted=scene.chart is not None)
    surface.set_clip(None)


def _keep_clear(pen: Pen, board: Board, scene: Scene, marks: Iterable[Mark]) -> None:
    for token in scene.tokens:
        pen.keep_clear(token.at, _ROUND_A_PIECE.get(token.shape, 0.78))
    for door in doors_in(scene.locked, len(board.plan.doors)):
        pen.keep_clear(board.plan.doors[door].at, 0.5)
    for mark in marks:
        if isinstance(mark, Ghost):
            pen.keep_clear(mark.at, 0.62)
        elif isinstance(mark, Line) and mark.style in WAYS:
            for p in samples(mark.points, 0.6):
                pen.keep_clear(p, 0.15)


def patrols_of(scene: Scene) -> list[Line]:
    return [mark for _, mark in scene.details if isinstance(mark, Line) and mark.style == "patrol"]


def all_rounds(board: Board, scene: Scene) -> list[Item]:
    """Every watcher's ring, patrol and next view. Those that he only may have are labelled, and left out."""
    sure = (m for _, m in scene.details if m.style in ROUNDS and not (isinstance(m, Ghost) and m.label))
    return [mark for mark in with_gaps(board, scene, with_views(board, scene, sure)) if not isinstance(mark, Area)]


def picture(board: Board, scene: Scene | None, size: tuple[int, int]) -> pygame.Surface:
    """The whole board, as large as fits in `size`."""
    board = board_under(board, scene) if scene else board
    zoom = min(size[n] / board.plan.size[n] for n in (0, 1))
    surface = pygame.Surface([max(1, round(side * zoom)) for side in board.plan.size], depth=32)
    surface.fill(INK)
    pen = Pen(surface, Camera(board.plan.size, surface.get_rect()), min(2.0, max(0.6, zoom / 24)))
    scene = scene or Scene(shut=board.doors.shut, locked=board.doors.locked)
    paint(pen, board, scene, kept=[way for way in with_gaps(board, scene, patrols_of(scene)) if isinstance(way, Line)])
    return surface
