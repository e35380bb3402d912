"""The part of the board that never changes, drawn in tiles at whatever zoom is wanted."""

import io
from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import ceil, floor
from time import perf_counter
from typing import NamedTuple

import pygame
import shapely

from skirmish.draw import furniture
from skirmish.draw.camera import Camera
from skirmish.draw.floors import Drawing, floor_drawings
from skirmish.draw.palette import INK
from skirmish.draw.vector import paint, placed, rasterise, trace
from skirmish.files.errors import BadInput
from skirmish.geometry.plan import Plan

TILE = 192
MOST_TILES = 400
WALL, WALL_WIDTH = "#1b2232", 0.3
_SQUARE = ' stroke-linecap="square" stroke-linejoin="miter" stroke-miterlimit="2"'


def _drawings(plan: Plan) -> Iterator[Drawing]:
    width, height = plan.size
    if not plan.image:
        yield from floor_drawings(plan.floor, ((0, 0), (width, 0), (width, height), (0, height)))
    for zone in plan.zones:
        if zone.floor or not zone.passable:
            yield from floor_drawings(zone.floor or "water", zone.outline)
    for piece in (*plan.decor, *plan.cover):
        yield shapely.Polygon(piece.outline), furniture.drawn(piece)
    for points in (wall.points for wall in plan.walls):
        blur = (trace(points, paint("none", 0.09, "#000000", w) + _SQUARE, closed=False) for w in (0.75, 0.55, 0.35))
        yield shapely.LineString(points), placed("".join(blur), 0.1, 0.16)


def _wall_drawings(plan: Plan) -> Iterator[Drawing]:
    for window in plan.windows:
        panes = (paint("none", 1, WALL, WALL_WIDTH), paint("none", 1, "#bfe6f0", WALL_WIDTH * 0.6))
        yield shapely.LineString(window.points), "".join(trace(window.points, s, closed=False) for s in panes)
    for points in (wall.points for wall in plan.walls):
        yield shapely.LineString(points), trace(points, paint("none", 1, WALL, WALL_WIDTH) + _SQUARE, closed=False)


class Layer:
    """Drawings that can be rasterised an area at a time."""

    def __init__(self, drawings: Iterator[Drawing]) -> None:
        shapes, self._drawings = zip(*[(shapely.Point(-9, -9), ""), *drawings], strict=True)
        self._index = shapely.STRtree(shapes)

    def region(self, zoom: float, area: pygame.Rect) -> pygame.Surface | None:
        left, top, right, bottom = (edge / zoom for edge in (*area.topleft, *area.bottomright))
        near = self._index.query(shapely.box(left - 0.7, top - 0.7, right + 0.4, bottom + 0.4))
        body = "".join(self._drawings[n] for n in sorted(near.tolist()))
        return rasterise(body, area.size, (-area.x, -area.y), zoom) if body else None


class Tile(NamedTuple):
    """The walls are kept apart too, so that they can be laid again over the cones."""

    whole: pygame.Surface
    walls: pygame.Surface | None


class Terrain:
    def __init__(self, plan: Plan) -> None:
        self._plan, self.sharp = plan, False
        self._ground, self._walls = Layer(_drawings(plan)), Layer(_wall_drawings(plan))
        self._tiles: dict[tuple[float, int, int], Tile] = {}
        try:
            self._backdrop = pygame.image.load(io.BytesIO(plan.image)) if plan.image else None
        except pygame.error as error:
            raise BadInput(f"The picture of the map “{plan.name}” is damaged: {error}.") from None
        if self._backdrop:
            self._backdrop = self._backdrop.convert(pygame.Surface((1, 1), depth=32))

    @cached_property
    def overview(self) -> pygame.Surface:
        """The whole board, small. It stands in for tiles that are not yet drawn."""
        zoom = 900 / max(self._plan.size)
        return self._region(zoom, pygame.Rect(0, 0, *(ceil(side * zoom) for side in self._plan.size))).whole

    def paint(
        self, surface: pygame.Surface, camera: Camera, seconds: float | None = None
    ) -> list[tuple[pygame.Surface, pygame.Rect]]:
        """Gives the walls. Tiles that a budget of `seconds` leaves undrawn are sharpened in later frames."""
        walls, self.sharp = [], True
        board, deadline = camera.board_rect, perf_counter() + (seconds or 0)
        shown = board.clip(camera.viewport).move(-board.x, -board.y)
        for row in range(shown.top // TILE, ceil(shown.bottom / TILE)):
            for column in range(shown.left // TILE, ceil(shown.right / TILE)):
                area = pygame.Rect(column * TILE, row * TILE, TILE, TILE).clip((0, 0), board.size)
                key = (camera.zoom, column, row)
                tile = self._tiles.pop(key, None)
                if tile is None and (seconds is None or perf_counter() < deadline):
                    tile = self._region(camera.zoom, area)
                self.sharp &= tile is not None
                if tile is not None:
                    self._tiles[key] = tile
                place = area.move(board.topleft)
                surface.blit(tile.whole if tile else _part_of(self.overview, board.size, area, smooth=False), place)
                walls += [(tile.walls, place)] if tile and tile.walls else []
        while len(self._tiles) > MOST_TILES:
            del self._tiles[next(iter(self._tiles))]
        return walls

    def _region(self, zoom: float, area: pygame.Rect) -> Tile:
        surface = pygame.Surface(area.size, depth=32)
        surface.fill(INK)
        if self._backdrop:
            whole = (ceil(self._plan.size[0] * zoom), ceil(self._plan.size[1] * zoom))
            surface.blit(_part_of(self._backdrop, whole, area, smooth=True))
        ground, walls = self._ground.region(zoom, area), self._walls.region(zoom, area)
        surface.blits([(layer, (0, 0)) for layer in (ground, walls) if layer])
        return Tile(surface, walls)


def _part_of(picture: pygame.Surface, whole: tuple[int, int], area: pygame.Rect, *, smooth: bool) -> pygame.Surface:
    """One area of a picture as it would be if stretched to `whole`."""
    across, down = picture.width / whole[0], picture.height / whole[1]
    left, top = floor(area.left * across), floor(area.top * down)
    source = pygame.Rect(left, top, ceil(area.right * across) - left, ceil(area.bottom * down) - top).clip(
        picture.get_rect()
    )
    size = (ceil(source.width / across), ceil(source.height / down))
    scaled = (pygame.transform.smoothscale if smooth else pygame.transform.scale)(picture.subsurface(source), size)
    offset = (area.left - round(left / across), area.top - round(top / down))
    return scaled.subsurface(pygame.Rect(offset, area.size).clip(scaled.get_rect()))


@lru_cache(8)
def terrain_of(plan: Plan) -> Terrain:
    return Terrain(plan)
