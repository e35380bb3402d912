"""Stairs and storeys on the board: the flights, their signs, and the dark between one storey and the next."""

from collections.abc import Iterable, Iterator
from math import cos, radians, sin

import shapely

from skirmish.draw.floors import Drawing
from skirmish.draw.furniture import COLOURS
from skirmish.draw.palette import BLACK, CREAM, GOLD, INK, code, mix, rgb
from skirmish.draw.pen import Pen
from skirmish.draw.vector import box, disc, paint, placed, trace
from skirmish.engine.scene import Line, Mark, Scene
from skirmish.engine.values import Point, sentence
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.geometry.plane import ahead
from skirmish.geometry.storeys import End, Storeys, outline_of, voids_of

WIDTH, DEPTH = 1.8, 2.8
"""Of a flight as it is drawn, about the point at its end."""
_TREADS = 8
_LEGIBLE = 18
"""With fewer units than this to the inch, signs would cover the rooms."""
_STONE, _RAIL, _BRASS = rgb("#e4dac2"), "#4a2c1a", "#e5ad2c"
_ICONS = {"up": "arrow-up", "down": "arrow-down", "over": "arrow-right"}


def _treads(carpet: str, *, going_down: bool) -> str:
    """From south to north they sink into the dark, or rise into the light."""
    rise, parts = DEPTH / _TREADS, []
    for number in range(_TREADS):
        y, far = DEPTH / 2 - (number + 1) * rise, number / (_TREADS - 1)
        shade = 0.1 + 0.85 * far if going_down else 0.3 * (1 - far)
        for colour, width in ((_STONE, WIDTH), *([(rgb(carpet), WIDTH * 0.54)] if carpet else ())):
            parts.append(box(-width / 2, y, width, rise, paint(code(mix(colour, BLACK, shade)))))
        # Each lies in the shadow of the one above it, and catches the light on its lip.
        shadow, lip = (y + rise * 0.7, y) if going_down else (y, y + rise * 0.88)
        parts.append(box(-WIDTH / 2, shadow, WIDTH, rise * 0.3, paint("#000000", 0.3)))
        parts.append(box(-WIDTH / 2, lip, WIDTH, rise * 0.12, paint("#ffffff", 0.35 * (1 - shade))))
    return "".join(parts)


def _flight(carpet: str, *, going_down: bool) -> str:
    """It is entered from the south. One that goes down is a well, railed on its other three sides."""
    x, y = WIDTH / 2, DEPTH / 2
    corners = [(-x, y), (-x, -y), (x, -y), (x, y)]
    rails = [corners] if going_down else [corners[:2], corners[2:]]
    return "".join(
        (
            "" if going_down else trace([(x, y), (x, -y), (x + 0.45, -y + 0.15)], paint("#000000", 0.3)),
            _treads(carpet, going_down=going_down),
            *(trace(rail, paint("none", 1, _RAIL, 0.14), closed=False) for rail in rails),
            *(disc(*post, 0.13, paint(_BRASS, 1, _RAIL, 0.05)) for post in corners),
        )
    )


def stairs_drawings(plan: Plan) -> Iterator[Drawing]:
    storeys = Storeys(plan)
    for end in storeys.ends:
        stairs, climb = end.stairs, storeys.climb(end.at, end.leads_to)
        flight = _flight(COLOURS.get(stairs.colour, ""), going_down=climb < 0 if climb else end.at == stairs.ends[1])
        yield shapely.Point(end.at).buffer(DEPTH, 1), placed(flight, *end.at, stairs.facing)


def void_drawings(plan: Plan) -> Iterator[Drawing]:
    """The ground between storeys is blacked out, and each is edged so that two which touch can be told apart."""
    for void in voids_of(plan):
        yield shapely.Polygon(outline_of(void)), box(*void, paint(code(INK), 1, code(INK), 0.06))
    for storey in plan.storeys:
        yield shapely.Polygon(outline_of(storey.box)), box(*storey.box, paint("none", 1, code(INK), 0.1))


def stairs_at(storeys: Storeys, p: Point) -> End | None:
    """The end whose flight is drawn under a point."""
    for end in storeys.ends:
        dx, dy, turn = p[0] - end.at[0], p[1] - end.at[1], radians(end.stairs.facing)
        across, along = dx * cos(turn) + dy * sin(turn), dx * sin(turn) - dy * cos(turn)
        if abs(across) <= WIDTH / 2 and abs(along) <= DEPTH / 2 and not storeys.part(p, end.at):
            return end
    return None


def destination(board: Board, end: End) -> str:
    """Where some stairs lead: a storey, or failing that a room."""
    storey = board.storeys.of(end.leads_to)
    if storey and board.storeys.part(end.at, end.leads_to):
        return storey.name
    return board.place_name(end.leads_to) or sentence(end.stairs.name)


def name_storeys(pen: Pen, board: Board) -> None:
    """On a picture of the whole sheet. Each name is always in the same place, so it can be written over itself."""
    camera, plain = pen.camera, Pen(pen.surface, pen.camera, pen.scale)
    for storey in board.storeys.all if camera.part is None else ():
        x, y, width, _ = storey.box
        if camera.shown.collidepoint(camera.pixel(at := (x + width / 2, y + 13 * pen.scale / camera.zoom))):
            plain.tag(storey.name, at, GOLD, 12, icon="storeys")
    pen.kept_clear += plain.kept_clear


def sign_stairs(pen: Pen, board: Board) -> None:
    """Each end says where it leads."""
    storeys, camera = board.storeys, pen.camera
    for end in storeys.ends:
        if camera.zoom >= _LEGIBLE * pen.scale and camera.shown.collidepoint(camera.pixel(end.at)):
            icon = _ICONS[storeys.way_word(end.at, end.leads_to)]
            pen.tag(destination(board, end), ahead(end.at, end.stairs.facing, DEPTH * 0.42), CREAM, 10, icon=icon)


def with_gaps(board: Board, scene: Scene, marks: Iterable[Mark]) -> list[Mark]:
    """Some marks, in which a way on squares has a gap where it takes stairs."""
    if not (scene.squares and board.plan.stairs):
        return list(marks)
    return [m._replace(points=board.squares.marked(m.points)) if isinstance(m, Line) else m for m in marks]
