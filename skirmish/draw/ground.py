"""All that lies under the figures. Its picture is kept, and only the parts that change are drawn again."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

import pygame
from pygame import Rect

from skirmish.draw.camera import Camera
from skirmish.draw.fittings import door_items, lamp_items
from skirmish.draw.items import (
    Item,
    box_round,
    camera_items,
    draw_raised,
    draw_washed,
    floods,
    pixels_of,
    watched_fields,
)
from skirmish.draw.light import Light, mood_of
from skirmish.draw.lit_tiles import LitTiles
from skirmish.draw.marks import LOOKS
from skirmish.draw.palette import INK, in_use
from skirmish.draw.pen import Pen, Stroke
from skirmish.draw.places import junction_labels
from skirmish.draw.regions import Region, watched_items
from skirmish.draw.rooms import room_names
from skirmish.draw.terrain import Terrain, Terrains
from skirmish.engine.scene import Area, Mark, Scene
from skirmish.engine.slices import FrameClock
from skirmish.engine.values import Point
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.geometry.raster import paths_of
from skirmish.geometry.sight import Field

LIGHTING = 0.004
"""The seconds into a frame after which no more is done towards a new light, or on tiles under it."""
FIRST_LIGHTING = 0.01
"""The same while there is no light at all, and so nothing else of the board to draw."""
REDRAWING = 0.006
"""The seconds into a frame after which what has changed is left for the next, which then looks for no more changes."""
TILES_A_FRAME = 4
"""Lighting more would make a frame late."""
PIXELS_A_FRAME = 540_000
"""So many of those that have changed are drawn again in one frame. The rest wait for the next."""
_MOST_PUT_OFF = 2
"""So many frames in a row may be too full of other work for any change to be looked for."""
_ZOOMING = 6
"""For so many frames after a zoom another is likely, and nothing is drawn that it would throw away."""
_SETTLING = 30
"""A line drawn in two patches may differ by a shade from one drawn whole, so after so many still frames it is."""

_Placed = list[tuple[Item, Rect]]
"""Items, each with the pixels that it may touch, from the board's corner."""


def _bare_boards(_: Board) -> Callable[[Point], Board]:
    """An empty board of each size of chart that has lately been drawn in place of a board."""
    return lru_cache(4)(lambda size: Board(Plan(size)))


def board_under(board: Board, scene: Scene) -> Board:
    """The board to draw a scene on. A scene's chart takes the place of its scenario's map."""
    return board.cache(_bare_boards)(scene.chart.size) if scene.chart else board


class _Sharp(NamedTuple):
    """The picture as it was before a zoom began, and the view that it was of."""

    picture: pygame.Surface
    board: Rect
    shown: Rect
    zoom: float


class _Part:
    """Some items that are listed afresh only when what they follow from has changed."""

    def __init__(self) -> None:
        self.placed: _Placed = []
        self._given: object = None

    def update(self, pen: Pen, given: tuple[object, ...], items: Callable[[], Iterable[Item]]) -> list[Rect]:
        """Gives the places of whatever has come or gone."""
        zoom = pen.camera.zoom
        if (zoom, *given) == self._given:
            return []
        before = dict(self.placed) if isinstance(self._given, tuple) and self._given[0] == zoom else None
        self._given = (zoom, *given)
        self.placed = [(item, (before or {}).get(item) or pixels_of(item, pen)) for item in items()]
        if before is None:
            return []  # At a new zoom every tile is drawn anyway.
        now = dict(self.placed)
        return [*(before[item] for item in before if item not in now), *(now[i] for i in now if i not in before)]

    def within(self, area: Rect) -> list[Item]:
        return [item for item, pixels in self.placed if area.colliderect(pixels)]


class Ground:
    """The kept picture of one view of a board: its terrain and light, names, cones, doors and lines."""

    def __init__(self, clock: FrameClock | None = None) -> None:
        """With no `clock`, it takes each frame to begin as it is painted."""
        self._clock, self._own_clock = clock or FrameClock(), clock is None
        self._palette = in_use()
        self.terrain: Terrain | None = None
        """The one that was last painted."""
        self._picture = pygame.Surface((0, 0))
        self._setting: tuple[object, ...] = ()
        self._board = self._shown = Rect(0, 0, 0, 0)
        self._zoom, self._settling = 0.0, 0
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._tiles = LitTiles()
        self._forget_items()
        self._fields = self._moving = frozenset[Field]()
        self._owed: list[Rect] = []
        """What is yet to be drawn again, from the board's corner."""
        self._relit: list[Rect] = []
        """Tiles that wait to be shown until all the others have the new light too."""
        self._waiting = self._blank = True
        self._behind = False
        """Whether the last frame had no time to draw what had changed."""
        self._put_off = 0
        self._sharp: _Sharp | None = None
        self._spare: pygame.Surface | None = None
        self._zooming = 0

    def _forget_items(self) -> None:
        self._names, self._watch, self._washes, self._fittings, self._lines = (_Part() for _ in range(5))

    @property
    def settled(self) -> bool:
        """Whether painting the same again would give the same picture."""
        return not (self._waiting or self._owed or self._behind or self._put_off or self._settling)

    def paint(
        self,
        pen: Pen,
        board: Board,
        scene: Scene,
        areas: tuple[Mark, ...],
        kept: tuple[Item, ...],
        *,
        wait: bool,
    ) -> None:
        """`areas` are washed on beside the scene's own, and `kept` are further items that seldom change."""
        camera, plan = pen.camera, board.plan
        if self._own_clock:
            self._clock.begin()
        self.terrain = terrain = board.cache(Terrains).of(scene, self.terrain)
        terrain.show(scene.breaches, tuple(m for m in scene.marks if isinstance(m, Area) and m.style == "restricted"))
        # An edited map is drawn over its old picture. Nothing that one side has seen may stay for the other to see.
        viewer = scene.fog and scene.fog.side
        setting = (plan.size, plan.name, scene.chart, viewer, pen.scale, pen.surface.size)
        if self._picture.size != pen.surface.size:
            self._picture = pygame.Surface(pen.surface.size, 0, pen.surface)
        if setting != self._setting:
            self._start_afresh()
            bare = [camera.shown]
        elif camera.zoom != self._zoom:
            bare, self._zooming = self._stretch(camera), _ZOOMING
        else:
            bare, self._zooming = self._scroll(camera), max(0, self._zooming - 1)
        self._setting, self._zoom, self._board, self._shown = setting, camera.zoom, camera.board_rect, camera.shown
        owed, self._zooming = len(self._owed), 0 if wait else self._zooming
        if self._palette != in_use():  # The tiles have none of its colours.
            self._palette = in_use()
            self._forget_items()
            self._owed.append(camera.shown.move(-self._board.x, -self._board.y))
        crowded = not wait and self._put_off < _MOST_PUT_OFF and self._clock.left(LIGHTING) < 0
        self._put_off, behind = self._put_off + 1 if crowded else 0, self._behind and not wait
        if not (behind or crowded):
            left = self._clock.left(LIGHTING if self._tiles.light else FIRST_LIGHTING)
            self._tiles.light_up(board, mood_of(board, scene), inf if wait else left)
        if not (self._zooming or behind or crowded):
            # Listing everything for a new zoom is work enough for one frame.
            most = 0 if self._sharp else TILES_A_FRAME - 2 * (any(bare) or not self._tiles.is_current)
            self._take_tiles(terrain, camera, inf if wait else most, wait=wait)
            if light := self._tiles.light:
                self._take_items(pen, board, scene, light, areas=areas, kept=kept, wait=wait)
            self._sharp = None
        if not crowded:
            self._behind = not (wait or behind) and self._clock.left(REDRAWING) < 0 and bool(self._owed or self._blank)
        drawing = not (crowded or self._behind)
        if drawing and self._blank and terrain.has_overview and self._tiles.light:
            bare, self._blank = [camera.shown], False
        if self._settling == 1:
            self._owed, owed = [camera.shown.move(-self._board.x, -self._board.y)], 1
        changing = len(self._owed) > owed or self._waiting or any(bare)
        self._settling = 0 if wait else _SETTLING if changing else max(0, self._settling - 1)
        pixels = inf if wait else PIXELS_A_FRAME if drawing else 0
        self._draw_changes(Pen(self._picture, camera, pen.scale), terrain, bare, pixels)
        pen.surface.blit(self._picture, camera.shown, camera.shown)

    def _scroll(self, camera: Camera) -> list[Rect]:
        """Move the picture with the camera. Gives the strips that have come into view."""
        shift = (camera.board_rect.x - self._board.x, camera.board_rect.y - self._board.y)
        kept = self._shown.move(shift).clip(camera.shown)
        if kept and shift != (0, 0):
            self._picture.set_clip(kept.union(kept.move(-shift[0], -shift[1])))
            self._picture.scroll(*shift)
        return round_about(camera.shown, kept) if kept else [camera.shown]

    def _stretch(self, camera: Camera) -> list[Rect]:
        """Scale the last sharp picture to a new zoom, to serve until its tiles come. Gives the strips beyond it."""
        if self._sharp is None:
            self._sharp = _Sharp(self._picture, self._board, self._shown, self._zoom)
            self._picture, self._spare = self._spare or self._picture.copy(), self._picture
            self._tiles.forget()
        was, board, shown = self._sharp, camera.board_rect, camera.shown
        kept = _carried(was.shown, was.board, board, camera.zoom / was.zoom).clip(shown)
        source = _carried(kept, board, was.board, was.zoom / camera.zoom).clip(was.shown)
        self._owed, self._relit, self._waiting = [], [], True
        if not kept or not source:
            return [shown]
        pygame.transform.scale(was.picture.subsurface(source), kept.size, self._picture.subsurface(kept))
        return round_about(shown, kept)

    def _take_tiles(self, terrain: Terrain, camera: Camera, most: float, *, wait: bool) -> None:
        shown, around = terrain.sharpen(camera, wait=wait)
        new = {place for place in shown if not self._tiles.has(place)}
        seconds = inf if wait else self._clock.left(LIGHTING)
        changed, waiting = self._tiles.refresh(terrain, (*shown, *around), most, seconds)
        for place in changed:
            (self._owed if place in new else self._relit).append(Rect(place[1]))
        late = set(waiting).intersection(shown)
        self._waiting = bool(late) or not self._tiles.is_current
        if late <= new:
            self._owed, self._relit = self._owed + self._relit, []
        self._blank = self._blank and bool(late)

    def _take_items(
        self,
        pen: Pen,
        board: Board,
        scene: Scene,
        light: Light,
        *,
        areas: tuple[Mark, ...],
        kept: tuple[Item, ...],
        wait: bool,
    ) -> None:
        zoom, scale = pen.camera.zoom, pen.scale
        # Names make way only for what stays put, or they would hop about as people passed.
        lying = tuple(token.at for token in scene.tokens if token.shape in ("memory", "body"))

        def names() -> Iterable[Item]:
            yield from (
                junction_labels(scene.chart, zoom) if scene.chart else room_names(board, light, zoom, scale, lying)
            )
            hem, edges = LOOKS["dark"], () if light.dark.is_empty else paths_of(light.dark.boundary)
            yield from (Stroke(edge, hem.colour, hem.width, hem.dash) for edge in edges)

        def washes() -> Iterable[Item]:
            return (*cameras, *(item for item in kept if isinstance(item, Region)), *floods((*scene.marks, *areas)))

        def fittings() -> Iterable[Item]:
            return (*door_items(board, scene, zoom, scale), *lamp_items(board, light, zoom))

        def lines() -> Iterable[Item]:
            return (item for item in (*scene.marks, *kept) if not isinstance(item, Area | Region))

        cameras, fields = tuple(camera_items(board, scene)), frozenset(watched_fields(board, scene))
        doors = (scene.shut, scene.locked, scene.breaches, tuple(dict(scene.ajar)))
        self._owed += self._names.update(pen, (board, light, lying), names)
        self._owed += self._washes.update(pen, (cameras, kept, scene.marks, areas), washes)
        self._owed += self._fittings.update(pen, (board, light, doors), fittings)
        self._owed += self._lines.update(pen, (scene.marks, kept), lines)
        # When one watcher moves, the merged overlay is new all over, but looks different only where he is looking.
        moving = frozenset() if wait else fields - self._fields
        self._watch.update(pen, (fields, moving), lambda: watched_items(fields - moving, moving))
        changed = (fields ^ self._fields) | self._moving
        self._owed += [box_round(field.outline, zoom, 4 * scale) for field in changed if field.corners]
        self._fields, self._moving = fields, moving

    def _draw_changes(self, pen: Pen, terrain: Terrain, bare: list[Rect], most: float) -> None:
        """What is `bare` cannot wait."""
        shown, (x, y) = pen.camera.shown, self._board.topleft
        owed = _merged([area.move(x, y) for area in self._owed], shown)
        if most == inf:
            owed, bare = _merged([*owed, *bare], shown), []
        for strip in filter(None, bare):
            self._draw_bare(pen, terrain, strip)
            most -= _pixels(strip)
        self._owed = []
        for patch in owed:
            rows = int(min(patch.height, max(0, most) / patch.width))
            now, later = (
                Rect(patch.topleft, (patch.width, rows)),
                Rect(patch.x, patch.y + rows, patch.width, patch.height - rows),
            )
            self._draw_tiled(pen, terrain, now)
            most -= _pixels(now)
            if later:
                self._owed.append(later.move(-x, -y))

    def _draw_bare(self, pen: Pen, terrain: Terrain, strip: Rect) -> None:
        if not all(map(self._tiles.has, terrain.tiles_under(pen.camera, strip))):
            pen.surface.set_clip(strip)
            pen.surface.fill(INK)
            if rough := self._tiles.stand_in(terrain, pen.camera, strip):
                pen.surface.blit(rough, strip)
        self._draw_tiled(pen, terrain, strip)

    def _draw_tiled(self, pen: Pen, terrain: Terrain, patch: Rect) -> None:
        """As much of a patch as there are tiles for. The rest is drawn when they come."""
        places = list(terrain.tiles_under(pen.camera, patch))
        parts = [Rect(place[1]).move(self._board.topleft).clip(patch) for place in places if self._tiles.has(place)]
        for part in [patch] if parts and len(parts) == len(places) else parts:
            self._draw(pen, terrain, part)

    def _draw(self, pen: Pen, terrain: Terrain, patch: Rect) -> None:
        pen.surface.set_clip(patch)
        walls, within = self._tiles.paint(pen.surface, terrain, pen.camera), patch.move(-self._board.x, -self._board.y)
        if draw_washed(pen, self._watch.within(within) + self._washes.within(within)):
            pen.surface.blits(walls, False)
        draw_raised(pen, [item for part in (self._names, self._lines, self._fittings) for item in part.within(within)])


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
