"""The part of the board that seldom changes, drawn in tiles at whatever zoom is wanted."""

from collections.abc import Iterable, Iterator
from math import ceil, dist, floor
from typing import NamedTuple

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.draw import furniture
from skirmish.draw.camera import Camera
from skirmish.draw.city import City, extent_of
from skirmish.draw.floors import Drawing, floor_drawings
from skirmish.draw.layers import Layer, part_of_picture
from skirmish.draw.palette import INK
from skirmish.draw.render_queue import RenderQueue
from skirmish.draw.shades import shade_drawings, shaded_ground
from skirmish.draw.streets import Overpass, overpasses_of
from skirmish.draw.vector import box, paint, rasterise
from skirmish.draw.walls import RUBBLE_REACH, rubble_drawings, shadow_drawings, wall_drawings
from skirmish.engine.scene import Area, Chart, Scene
from skirmish.engine.values import Path, Point
from skirmish.files.pictures import as_shown
from skirmish.geometry.board import Board
from skirmish.geometry.breaches import with_holes
from skirmish.geometry.plan import Plan

TILE = 192
"""The side of a tile, in pixels."""
MOST_TILES = 400
"""How many a terrain keeps, which bounds its memory."""
_MOST_TERRAINS = 4
FINEST_GRID = 5
"""Squares of fewer pixels than this would only grey the floor."""


Place = tuple[float, tuple[int, int, int, int]]
"""A tile's zoom, and its pixels from the board's corner."""


def _bare_floor(plan: Plan) -> Iterable[Drawing]:
    width, height = plan.size
    return floor_drawings(plan.floor, ((0, 0), (width, 0), (width, height), (0, height)))


def _floors(plan: Plan) -> Iterator[Drawing]:
    if not plan.image:
        yield from _bare_floor(plan)
    for zone in plan.zones:
        if zone.floor or not zone.passable:
            yield from floor_drawings(zone.floor or "water", zone.outline)


def _grid(zoom: float, area: pygame.Rect) -> str:
    """Each line is on whole pixels, so that all weigh the same, and is dark beside light, to show on any floor."""
    pixel, lines = 1 / zoom, []
    left, top, width, height = (side * pixel for side in area)
    for shift, style in ((0, paint("#ffffff", 0.11)), (-1, paint("#000000", 0.17))):
        for n in range(floor(left), ceil(left + width) + 1):
            lines.append(box((round(n * zoom) + shift) * pixel, top, pixel, height, style))
        for n in range(floor(top), ceil(top + height) + 1):
            lines.append(box(left, (round(n * zoom) + shift) * pixel, width, pixel, style))
    return "".join(lines)


class Backdrop(NamedTuple):
    """A map's picture.

    If it is `clear` in places, its alpha is premultiplied, so that no hidden colour shows when it is scaled.
    """

    surface: pygame.Surface
    clear: bool


def _decoded(image: bytes) -> Backdrop:
    shown = as_shown(image, "The map’s picture")
    if shown.mode == "RGBA" and shown.getchannel("A").getextrema() != (255, 255):
        pixels = pygame.image.frombuffer(shown.tobytes(), shown.size, "RGBA")
        return Backdrop(pixels.premul_alpha(), clear=True)
    pixels = pygame.image.frombuffer(shown.tobytes("raw", "RGB"), shown.size, "RGB")
    return Backdrop(pixels.convert(pygame.Surface((1, 1), depth=32)), clear=False)


def _drawn(body: str, zoom: float, area: pygame.Rect) -> pygame.Surface | None:
    return rasterise(body, area.size, (-area.x, -area.y), zoom) if body else None


def _round_hole(panel: Point, zoom: float) -> pygame.Rect:
    """The pixels that a hole may change."""
    side = ceil(2 * RUBBLE_REACH * zoom)
    return pygame.Rect([floor((along - RUBBLE_REACH) * zoom) for along in panel], (side, side))


class Tile(NamedTuple):
    """A drawn part of the terrain.

    The walls are kept apart, to be laid again over the cones, and so is the ground, to be shaded afresh.
    """

    ground: pygame.Surface
    walls: pygame.Surface | None
    whole: pygame.Surface
    holes: frozenset[Point]
    shades: Layer | None


class Terrain:
    """The floors, furniture and walls of a plan, or the city of a chart, with the tiles drawn of them so far."""

    def __init__(self, plan: Plan, squares: bool, chart: Chart | None = None, earlier: "Terrain | None" = None) -> None:
        """It shares the picture of an `earlier` one if it can, since the editor makes a new plan with each wall."""
        self._plan, self._squares, self._chart = plan, squares, chart
        self._city = City(chart) if chart else None
        self.overpasses: list[Overpass] = overpasses_of(chart) if chart else []
        self.unlit: BaseGeometry = shaded_ground((), "dark")
        self._floors = Layer(() if chart else _floors(plan))
        pieces = (*plan.decor, *plan.cover)
        self._furniture = Layer((shapely.Polygon(piece.outline), furniture.drawn(piece)) for piece in pieces)
        self._holes: Path = ()
        self._areas: tuple[Area, ...] = ()
        self._shades: Layer | None = None
        self._build_walls()
        self._tiles: dict[Place, Tile] = {}
        self._queue = RenderQueue(self._tile)
        self._overview: Tile | None = None
        self._backdrop: Backdrop | None = None
        if earlier and earlier._plan.image == plan.image:
            self._backdrop = earlier._backdrop
        elif plan.image:
            self._backdrop = _decoded(plan.image)
        self._underlay = Layer(_bare_floor(plan) if self._backdrop and self._backdrop.clear else ())

    def show(self, holes: Path, areas: tuple[Area, ...]) -> None:
        """Set the holes and the shaded areas. Each tile that they outdate is mended when it is next painted."""
        if (holes, areas) != (self._holes, self._areas):
            self._queue.finish()
        if holes != self._holes:
            self._holes = holes
            self._build_walls()
        if areas != self._areas:
            self._areas, self.unlit = areas, shaded_ground(areas, "dark")
            self._shades = Layer(shade_drawings(areas)) if areas else None

    def _build_walls(self) -> None:
        standing = with_holes(self._plan, self._holes) if self._holes else self._plan
        self._litter = Layer((*shadow_drawings(standing), *rubble_drawings(self._plan, self._holes)))
        self._walls = Layer(wall_drawings(standing))

    @property
    def overview(self) -> pygame.Surface:
        """The whole board, small. It stands in for tiles that are not yet drawn."""
        zoom = 900 / max(self._plan.size)
        area = pygame.Rect(0, 0, *(ceil(side * zoom) for side in self._plan.size))
        tile = self._overview or self._region(zoom, area)
        self._overview = self._mended(tile, zoom, area)
        return self._overview.whole

    def sharpen(self, camera: Camera, most: int = 0, *, wait: bool) -> set[Place]:
        """Have the tiles in view drawn: at once, or behind the scenes, taking in at `most` so many each call.

        Gives those that are still to come.
        """
        self._tiles.update(self._queue.take(most))
        missing, shown = [], list(self._tiles_under(camera, camera.shown))
        for place in shown:
            if place in self._tiles:
                self._tiles[place] = self._tiles.pop(place)  # The least lately seen is the first to be dropped.
            elif wait:
                self._tiles[place] = self._tile(place)
            else:
                missing.append(place)
        x, y = (camera.viewport.center[n] - camera.board_rect[n] - TILE / 2 for n in (0, 1))
        self._queue.want(sorted(missing, key=lambda place: dist(place[1][:2], (x, y))))
        # Never those in view, however many that is.
        for place in list(self._tiles)[: -max(MOST_TILES, len(shown))]:
            del self._tiles[place]
        return set(missing)

    def paint(self, surface: pygame.Surface, camera: Camera) -> list[tuple[pygame.Surface, pygame.Rect]]:
        """Paints within the surface's clip, and gives the walls. The overview stands in for tiles not yet drawn."""
        walls, board = [], camera.board_rect
        for key in self._tiles_under(camera, camera.shown.clip(surface.get_clip())):
            area = pygame.Rect(key[1])
            if tile := self._tiles.get(key):
                self._tiles[key] = tile = self._mended(tile, camera.zoom, area)
            place = area.move(board.topleft)
            surface.blit(tile.whole if tile else self._stand_in(camera, area), place)
            if tile and tile.walls:
                walls.append((tile.walls, place))
        return walls

    def _tiles_under(self, camera: Camera, pixels: pygame.Rect) -> Iterator[Place]:
        board = camera.board_rect
        whole = extent_of(self._chart, camera.zoom) if self._chart else pygame.Rect((0, 0), board.size)
        shown = pixels.move(-board.x, -board.y).clip(whole)
        if not shown:
            return
        for y in range(shown.top // TILE * TILE, shown.bottom, TILE):
            for x in range(shown.left // TILE * TILE, shown.right, TILE):
                tile = whole.clip(x, y, TILE, TILE)
                yield camera.zoom, (tile.x, tile.y, tile.width, tile.height)

    def _stand_in(self, camera: Camera, area: pygame.Rect) -> pygame.Surface:
        if self._city:
            return self._city.stand_in(camera.zoom, area)
        return part_of_picture(self.overview, camera.board_rect.size, area, smooth=False)

    def _holes_in(self, zoom: float, area: pygame.Rect) -> frozenset[Point]:
        return frozenset(panel for panel in self._holes if area.colliderect(_round_hole(panel, zoom)))

    def _mended(self, tile: Tile, zoom: float, area: pygame.Rect) -> Tile:
        """Only the pixels round a hole that has come or gone are drawn again."""
        holes = self._holes_in(zoom, area)
        if holes == tile.holes and tile.shades is self._shades:
            return tile
        walls = tile.walls
        if changed := [_round_hole(panel, zoom) for panel in holes ^ tile.holes]:
            patch = changed[0].unionall(changed).clip(area)
            tile.ground.blit(self._ground(zoom, patch), patch.move(-area.x, -area.y))
            walls = _drawn(self._walls.within(zoom, area), zoom, area)
        return self._finished(tile.ground, walls, zoom, area)

    def _tile(self, place: Place) -> Tile:
        return self._region(place[0], pygame.Rect(place[1]))

    def _region(self, zoom: float, area: pygame.Rect) -> Tile:
        return self._finished(self._ground(zoom, area), _drawn(self._walls.within(zoom, area), zoom, area), zoom, area)

    def _ground(self, zoom: float, area: pygame.Rect) -> pygame.Surface:
        if self._city:
            return self._city.drawn(zoom, area)
        surface = pygame.Surface(area.size, depth=32)
        surface.fill(INK)
        if underlay := _drawn(self._underlay.within(zoom, area), zoom, area):
            surface.blit(underlay)
        if self._backdrop:
            whole = (ceil(self._plan.size[0] * zoom), ceil(self._plan.size[1] * zoom))
            blend = pygame.BLEND_PREMULTIPLIED if self._backdrop.clear else 0
            surface.blit(part_of_picture(self._backdrop.surface, whole, area, smooth=True), special_flags=blend)
        body = self._floors.within(zoom, area) + (_grid(zoom, area) if self._squares and zoom >= FINEST_GRID else "")
        if ground := _drawn(body + self._furniture.within(zoom, area) + self._litter.within(zoom, area), zoom, area):
            surface.blit(ground)
        return surface

    def _finished(self, ground: pygame.Surface, walls: pygame.Surface | None, zoom: float, area: pygame.Rect) -> Tile:
        shades = _drawn(self._shades.within(zoom, area), zoom, area) if self._shades else None
        whole = ground.copy() if shades or walls else ground
        whole.blits([(layer, (0, 0)) for layer in (shades, walls) if layer])
        return Tile(ground, walls, whole, self._holes_in(zoom, area), self._shades)


class Terrains:
    """The terrains lately drawn on a board. There may be several, since a chart can change from game to game."""

    def __init__(self, board: Board) -> None:
        self._plan = board.plan
        self._kept: dict[tuple[bool, Chart | None], Terrain] = {}

    def of(self, scene: Scene, earlier: Terrain | None) -> Terrain:
        key = (scene.squares, scene.chart)
        terrain = self._kept.pop(key, None) or Terrain(self._plan, scene.squares, scene.chart, earlier)
        self._kept[key] = terrain  # The least lately seen is the first to be dropped.
        if len(self._kept) > _MOST_TERRAINS:
            del self._kept[next(iter(self._kept))]
        return terrain
