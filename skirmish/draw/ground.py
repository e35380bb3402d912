"""All that lies under the figures. Its picture is kept, and only the parts that change are drawn again."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise
from math import dist
from typing import NamedTuple

import pygame
from pygame import Rect

from skirmish.draw import vector
from skirmish.draw.camera import Camera
from skirmish.draw.marks import LOOKS, outline
from skirmish.draw.palette import BLACK, GOLD, in_use, mix, rgb
from skirmish.draw.pen import Pen, Stamp, Stroke, Wash
from skirmish.draw.places import junction_labels, zone_names
from skirmish.draw.shades import SHADES
from skirmish.draw.terrain import Place, Terrain, Terrains
from skirmish.draw.walls import broken_doors
from skirmish.engine.scene import Area, Ghost, Line, Mark, Ring, Scene, Token
from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Door, Doors, Plan
from skirmish.geometry.plane import ahead, bearing, between

TIMBER = rgb("#b9773a")
_STYLES = {style: place for place, style in enumerate(LOOKS)}
_BANDS = 3
"""After a zoom, the picture is drawn anew over so many frames."""
TILES_A_FRAME = 2
"""Taking in more would make a frame late."""
_SETTLING = 30
"""A line drawn in two patches may differ by a shade from one drawn whole, so after so many still frames it is."""


class _Flood(NamedTuple):
    """A wash, and the line round it."""

    wash: Wash
    edge: Stroke


_Item = _Flood | Stroke | Stamp | Line | Ring | Ghost


def _bare_boards(_: Board) -> Callable[[Point], Board]:
    """An empty board of each size of chart that has lately been drawn in place of a board."""
    return lru_cache(4)(lambda size: Board(Plan(size)))


def board_under(board: Board, scene: Scene) -> Board:
    """The board to draw a scene on. A scene's chart takes the place of its scenario's map."""
    return board.cache(_bare_boards)(scene.chart.size) if scene.chart else board


class Ground:
    """The kept picture of one view of a board: its terrain, names, cones, doors and lines."""

    def __init__(self) -> None:
        self.terrain: Terrain | None = None
        """The one that was last painted."""
        self._doors = lru_cache(8)(door_items)
        self._picture = pygame.Surface((0, 0))
        self._setting: tuple[object, ...] = ()
        self._given: tuple[object, ...] = ()
        self._names: list[Stamp] = []
        self._items: list[tuple[_Item, Rect]] = []
        self._reaches: dict[_Item, Rect] = {}
        """The pixels that each item may touch, from the board's corner."""
        self._board = self._shown = Rect(0, 0, 0, 0)
        self._missing: set[Place] = set()
        self._stretched: list[Rect] = []
        """What still shows the picture of an earlier zoom, from the board's corner."""
        self._zoom, self._settling = 0.0, 0

    @property
    def settled(self) -> bool:
        """Whether painting the same again would give the same picture."""
        return not self._missing and self._settling <= 1

    def paint(
        self,
        pen: Pen,
        board: Board,
        scene: Scene,
        marks: tuple[Mark, ...],
        strokes: tuple[Stroke, ...],
        *,
        wait: bool,
    ) -> None:
        camera = pen.camera
        self.terrain = terrain = board.cache(Terrains).of(scene, self.terrain)
        shades = tuple(mark for mark in scene.marks if isinstance(mark, Area) and mark.style in SHADES)
        terrain.show(scene.breaches, shades)
        setting = (terrain, scene.breaches, shades, pen.scale, pen.surface.size, in_use())
        afresh, zoomed = setting != self._setting, camera.zoom != self._zoom
        if self._picture.size != pen.surface.size:
            self._picture = pygame.Surface(pen.surface.size, 0, pen.surface)
        stale: list[Rect] = []
        if not afresh:
            stale = self._stretch(pen) if zoomed else self._scroll(camera)
        self._setting, self._zoom, self._board, self._shown = setting, camera.zoom, camera.board_rect, camera.shown
        if afresh or zoomed:
            self._names = list(zone_names(board.plan.zones, terrain.unlit, camera.zoom, pen.scale))
            if scene.chart:
                self._names += junction_labels(scene.chart, camera.zoom)
            self._reaches, self._missing, self._given = {}, set(), ()
        elif self._stretched:
            stale.append(self._stretched.pop().move(self._board.topleft))
        if (given := (scene, marks, strokes)) != self._given:
            self._given = given
            states = Doors(scene.shut, scene.locked)
            doors = self._doors(board.plan.doors, states, scene.breaches, camera.zoom, pen.scale)
            lines = (mark for mark in scene.marks if not isinstance(mark, Area))
            changed = self._take(pen, chain(_floods(board, scene, marks), doors, lines, strokes))
            if not zoomed:
                stale += changed
        missing = terrain.sharpen(camera, wait=wait, most=0 if zoomed or self._stretched else TILES_A_FRAME)
        stale += [Rect(area).move(self._board.topleft) for _, area in self._missing - missing]
        self._missing = missing
        self._settling = _SETTLING if any(stale) or zoomed else self._settling - 1
        if afresh or self._settling == 1 or (wait and self._stretched):
            stale, self._stretched, self._settling = [camera.shown], [], 0
        for patch in _merged(stale, camera.shown):
            self._draw(Pen(self._picture, camera, pen.scale), terrain, patch)
        pen.surface.blit(self._picture, camera.shown, camera.shown)

    def _scroll(self, camera: Camera) -> list[Rect]:
        """Move the picture with the camera. Gives the strips that have come into view."""
        shift = (camera.board_rect.x - self._board.x, camera.board_rect.y - self._board.y)
        kept = self._shown.move(shift).clip(camera.shown)
        if kept and shift != (0, 0):
            self._picture.set_clip(kept.union(kept.move(-shift[0], -shift[1])))
            self._picture.scroll(*shift)
        return round_about(camera.shown, kept) if kept else [camera.shown]

    def _stretch(self, pen: Pen) -> list[Rect]:
        """Scale the picture to a new zoom, to be drawn anew a band each frame. Gives the strips that come into view."""
        board, shown, by = pen.camera.board_rect, pen.camera.shown, pen.camera.zoom / self._zoom
        kept = _carried(self._shown, self._board, board, by).clip(shown)
        source = _carried(kept, board, self._board, 1 / by).clip(self._shown)
        self._stretched = []
        if not kept or not source:
            return [shown]
        # The screen is about to be painted over, and so can hold the new picture meanwhile.
        scaled = pygame.transform.scale(self._picture.subsurface(source), kept.size, pen.surface.subsurface(kept))
        self._picture.set_clip(None)
        self._picture.blit(scaled, kept)
        edges = [kept.top + kept.height * n // _BANDS - board.y for n in range(_BANDS + 1)]
        self._stretched = [Rect(kept.x - board.x, top, kept.width, bottom - top) for top, bottom in pairwise(edges)]
        return round_about(shown, kept)

    def _take(self, pen: Pen, items: Iterable[_Item]) -> list[Rect]:
        """Gives the places of whatever has come or gone."""
        before = self._reaches
        self._items = [(item, before.get(item) or _reach(item, pen)) for item in items]
        self._reaches = now = dict(self._items)
        changed = [*(before[item] for item in before if item not in now), *(now[i] for i in now if i not in before)]
        return [area.move(self._board.topleft) for area in changed]

    def _draw(self, pen: Pen, terrain: Terrain, patch: Rect) -> None:
        pen.surface.set_clip(patch)
        walls = terrain.paint(pen.surface, pen.camera)
        for name in self._names:
            pen.stamp(*name)
        within = patch.move(-self._board.x, -self._board.y)
        items = [item for item, reach in self._items if within.colliderect(reach)]
        if floods := [item for item in items if isinstance(item, _Flood)]:
            pen.wash(flood.wash for flood in floods)
            for flood in floods:
                pen.line(*flood.edge)
            pen.surface.blits(walls, False)
        for item in items:
            if isinstance(item, Stroke):
                pen.line(*item)
            elif isinstance(item, Stamp):
                pen.stamp(*item)
            elif not isinstance(item, _Flood):
                outline(pen, item)


def round_about(outer: Rect, inner: Rect) -> list[Rect]:
    """The four strips of one rectangle that another, within it, leaves bare."""
    return [
        Rect(outer.x, outer.y, outer.width, inner.top - outer.top),
        Rect(outer.x, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.x, inner.y, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.y, outer.right - inner.right, inner.height),
    ]


def _carried(area: Rect, was: Rect, now: Rect, by: float) -> Rect:
    """Where some pixels of the board go when it moves from one place to another, and grows `by` a factor."""
    left, right = (round(now.x + (x - was.x) * by) for x in (area.left, area.right))
    top, bottom = (round(now.y + (y - was.y) * by) for y in (area.top, area.bottom))
    return Rect(left, top, right - left, bottom - top)


def _merged(areas: list[Rect], shown: Rect) -> list[Rect]:
    """The patches to draw again. Two patches become one where that is hardly more to draw than both."""
    patches: list[Rect] = []
    for area in sorted(filter(None, (area.clip(shown) for area in areas)), key=_pixels, reverse=True):
        near = next((p for p in patches if _pixels(p.union(area)) < _pixels(p) + _pixels(area) + 20_000), None)
        if near:
            near.union_ip(area)
        else:
            patches.append(area)
    return [shown] if sum(map(_pixels, patches)) > _pixels(shown) else patches


def _pixels(area: Rect) -> int:
    return area.width * area.height


def _reach(item: _Item, pen: Pen) -> Rect:
    """The pixels that an item may touch, from the board's corner."""
    zoom, spare = pen.camera.zoom, 8 * pen.scale
    if isinstance(item, Stamp):
        points, spare = (item.at,), max(item.sprite.size) / 2
    elif isinstance(item, Ring | Ghost):
        points, spare = (item.at,), spare + zoom * (item.radius if isinstance(item, Ring) else 1)
    else:
        stroke = item.edge if isinstance(item, _Flood) else item
        spare = max(spare, stroke.width * pen.scale) if isinstance(stroke, Stroke) else spare
        return _box_round(stroke.points or ((0, 0),), zoom, spare)
    return _box_round(points, zoom, spare)


def _box_round(points: Path, zoom: float, spare: float) -> Rect:
    (xs, ys), spare = zip(*points, strict=True), spare + 2
    left, top = min(xs) * zoom - spare, min(ys) * zoom - spare
    return Rect(left, top, max(xs) * zoom + spare - left, max(ys) * zoom + spare - top)


def _floods(board: Board, scene: Scene, marks: tuple[Mark, ...]) -> list[_Flood]:
    """The cones and areas, from the bottom up."""
    every = [*(mark for mark in scene.marks if mark.style not in SHADES), *marks]
    areas = [*_cones(board, scene, every), *((m, LOOKS[m.style].fill) for m in every if isinstance(m, Area))]
    areas.sort(key=lambda pair: (_STYLES[pair[0].style], pair[1]))
    return [_flood(area, fill) for area, fill in areas]


def _flood(area: Area, fill: int) -> _Flood:
    look = LOOKS[area.style]
    edge = Stroke((*area.points, *area.points[:1]), look.edge or look.colour, look.width, look.dash)
    return _Flood((area.points, look.colour, fill), edge)


def _cones(board: Board, scene: Scene, marks: list[Mark]) -> Iterable[tuple[Area, int]]:
    """The same polygons that the rules test, each with its opacity. A full circle floods a room, so it is paler."""
    for watcher in (*scene.tokens, *marks):
        if isinstance(watcher, Token | Ghost) and (cone := watcher.cone):
            field = board.breached(scene.breaches).sight.field(
                watcher.at, watcher.facing, cone.arc, cone.reach, scene.shut
            )
            yield Area(field.outline, cone.style), round(LOOKS[cone.style].fill * (0.6 if cone.arc >= 360 else 1))


def door_items(doors: tuple[Door, ...], states: Doors, holes: Path, zoom: float, scale: float) -> list[_Item]:
    thick = 0.2 * zoom / scale
    broken = broken_doors(doors, holes) if holes else 0

    def drawn(door: Door, bit: int) -> Iterator[_Item]:
        a, b = door.ends
        if states.locked & bit:
            yield Stroke(door.ends, GOLD, thick)
            yield Stamp(vector.marker("lock", GOLD, max(1, round(zoom * 0.9))), door.at)
        elif states.shut & bit:
            yield Stroke(door.ends, mix(TIMBER, BLACK, 0.55), thick * 1.3)
            yield Stroke((between(a, b, 0.03), between(a, b, 0.97)), TIMBER, thick * 0.8)
        else:
            for hinge, turn in ((a, 100), (b, 80)):
                leaf = (hinge, ahead(hinge, bearing(a, b) + turn, min(0.7, dist(a, b) / 2)))
                yield Stroke(leaf, mix(TIMBER, BLACK, 0.25), thick * 0.6)

    return [item for n, door in enumerate(doors) if not broken >> n & 1 for item in drawn(door, 1 << n)]
