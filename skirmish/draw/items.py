"""The things that are drawn on the kept ground, and the pixels that each may touch."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pygame import Rect

from skirmish.draw.dimming import dimmed
from skirmish.draw.marks import LOOKS, outline
from skirmish.draw.pen import Pen, Stamp, Stroke, Wash
from skirmish.draw.regions import Region, filmed_items
from skirmish.draw.shades import SHADES
from skirmish.engine.scene import Area, Ghost, Line, Mark, Ring, Scene, Token
from skirmish.engine.values import Path
from skirmish.geometry.board import Board
from skirmish.geometry.plane import samples, takes_stairs
from skirmish.geometry.sight import Field

_STYLES = {style: place for place, style in enumerate(LOOKS)}


class Flood(NamedTuple):
    """A wash, and the line round it."""

    wash: Wash
    edge: Stroke


Item = Flood | Region | Stroke | Stamp | Line | Ring | Ghost


def fields_of(board: Board, scene: Scene, watcher: Token | Ghost) -> tuple[Field, ...]:
    """The same ground that the rules test. Darkness may cut it into pieces."""
    if not (cone := watcher.cone):
        return ()
    sight = board.breached(scene.breaches).sight
    whole = sight.field(watcher.at, watcher.facing, cone.arc, cone.reach, scene.shut)
    is_cut = 0 < scene.dark_sight < cone.reach
    dark = tuple(mark for mark in scene.marks if isinstance(mark, Area) and mark.style == "dark") if is_cut else ()
    if not dark:
        return (whole,)
    return dimmed(whole, sight.field(watcher.at, watcher.facing, cone.arc, scene.dark_sight, scene.shut), dark)


def watched_fields(board: Board, scene: Scene) -> list[Field]:
    watchers = (token for token in scene.tokens if token.cone and token.cone.style != "camera")
    return [field for token in watchers for field in fields_of(board, scene, token)]


def camera_items(board: Board, scene: Scene) -> Iterator[Item]:
    for token in scene.tokens:
        if token.cone and token.cone.style == "camera":
            yield from (item for field in fields_of(board, scene, token) for item in filmed_items(field, token.at))


def with_views(board: Board, scene: Scene, marks: Iterable[Mark]) -> Iterator[Mark]:
    """Some marks, each ghost after what he would watch. A next view is only outlined, since nobody has it yet."""
    for mark in marks:
        if isinstance(mark, Ghost) and mark.cone:
            for field in fields_of(board, scene, mark):
                edge, style = field.outline, mark.cone.style
                yield Line((*edge, *edge[:1]), style) if style == "next" else Area(edge, style)
        yield mark


def floods(marks: Iterable[Mark]) -> Iterator[Flood]:
    """The areas among some marks, from the bottom up."""
    areas = (mark for mark in marks if isinstance(mark, Area) and mark.style not in SHADES)
    for area in sorted(areas, key=lambda area: _STYLES[area.style]):
        look = LOOKS[area.style]
        edge = Stroke((*area.points, *area.points[:1]), look.colour, look.width, look.dash)
        yield Flood((area.points, look.colour, look.fill), edge)


def draw_washed(pen: Pen, items: list[Item]) -> bool:
    """Draw those that lie flat on the floor, under the walls. False if there were none."""
    regions = [item for item in items if isinstance(item, Region)]
    flooded = [item for item in items if isinstance(item, Flood)]
    for region in regions:
        region.draw(pen)
    pen.wash(flood.wash for flood in flooded)
    for item in items:
        if isinstance(item, Flood):
            pen.line(*item.edge)
        elif isinstance(item, Stroke):
            pen.line(*item)
    return bool(items)


def draw_raised(pen: Pen, items: Iterable[Item]) -> None:
    for item in items:
        if isinstance(item, Stroke):
            pen.line(*item)
        elif isinstance(item, Stamp):
            pen.stamp(*item)
        elif isinstance(item, Line | Ring | Ghost):
            outline(pen, item)


def pixels_of(item: Item, pen: Pen) -> Rect:
    """The pixels that an item may touch, from the board's corner."""
    zoom, spare = pen.camera.zoom, 8 * pen.scale
    if isinstance(item, Stamp):
        return box_round((item.at,), zoom, max(item.sprite.size) / 2)
    if isinstance(item, Ring | Ghost):
        return box_round((item.at,), zoom, spare + zoom * (item.radius if isinstance(item, Ring) else 1))
    if isinstance(item, Region):
        return box_round(item.corners, zoom, 0)
    stroke = item.edge if isinstance(item, Flood) else item
    spare = max(spare, stroke.width * pen.scale) if isinstance(stroke, Stroke) else spare
    if takes_stairs(stroke.points):
        return box_round(samples(stroke.points, 0.5), zoom, spare + zoom / 2)
    return box_round(stroke.points or ((0, 0),), zoom, spare)


def box_round(points: Path, zoom: float, spare: float) -> Rect:
    (xs, ys), spare = zip(*points, strict=True), spare + 2
    left, top = min(xs) * zoom - spare, min(ys) * zoom - spare
    return Rect(left, top, max(xs) * zoom + spare - left, max(ys) * zoom + spare - top)
