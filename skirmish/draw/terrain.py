"""The part of the board that seldom changes, drawn in tiles at whatever zoom is wanted."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from math import ceil, dist, floor
from typing import NamedTuple

import pygame
import shapely

from skirmish.draw import furniture
from skirmish.draw.camera import Camera
from skirmish.draw.city import City, extent_of
from skirmish.draw.floors import Drawing, floor_drawings
from skirmish.draw.layers import Layer, part_of_picture
from skirmish.draw.palette import INK
from skirmish.draw.render_queue import RenderQueue
from skirmish.draw.shades import tape_drawings
from skirmish.draw.stairs import stairs_drawings, void_drawings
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
MOST_TILES = 200
"""How many a terrain keeps, which bounds its memory."""
_MOST_TERRAINS = 4
_OVERVIEW = 900
"""Pixels along its longer side."""
_STEADY = 20
"""Frames without a change of zoom."""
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
    """A drawn part of the terrain, by day. The `tape` and the walls are kept apart, since no light falls on them."""

    ground: pygame.Surface
    tape: pygame.Surface | None
    walls: pygame.Surface | None
    holes: frozenset[Point]
    restricted: tuple[Area, ...]


class Terrain:
    """The floors, furniture and walls of a plan, or the city of a chart, with the tiles drawn of them so far.

    Its layers are made with the first tile, and so on that one's thread.
    """

    def __init__(self, plan: Plan, squares: bool, chart: Chart | None = None, earlier: "Terrain | None" = None) -> None:
        """It shares the picture of an `earlier` one if it can, since the editor makes a new plan with each wall."""
        self._plan, self._squares, self._chart = plan, squares, chart
        self.city = City(chart) if chart else None
        self.overpasses: list[Overpass] = overpasses_of(chart) if chart else []
        zoom = _OVERVIEW / max(plan.size)
        self.overview: Place = (zoom, (0, 0, ceil(plan.size[0] * zoom), ceil(plan.size[1] * zoom)))
        """The whole board, small. It stands in for tiles that are not yet drawn, unless a city does that itself."""
        self._edited = earlier is not None and earlier._plan.size == plan.size
        self._holes: Path = ()
        self._restricted: tuple[Area, ...] = ()
        self._walls = lru_cache(1)(self._walls_with)
        self._tape = lru_cache(1)(lambda areas: Layer(tape_drawings(areas)))
        self._tiles: dict[Place, Tile] = {}
        self._queue = RenderQueue(self._tile)
        self._zoom, self._steady = 0.0, 0
        self._view: tuple[object, ...] = ()
        self._places: tuple[list[Place], list[Place]] = ([], [])
        self._backdrop: Backdrop | None = None
        if earlier and earlier._plan.image == plan.image:
            self._backdrop = earlier._backdrop
        elif plan.image:
            self._backdrop = _decoded(plan.image)

    @cached_property
    def _underlay(self) -> Layer:
        return Layer(_bare_floor(self._plan) if self._backdrop and self._backdrop.clear else ())

    @cached_property
    def _floors(self) -> Layer:
        return Layer(_floors(self._plan))

    @cached_property
    def _furniture(self) -> Layer:
        pieces = (*self._plan.decor, *self._plan.cover)
        drawn = [(shapely.Polygon(piece.outline), furniture.drawn(piece)) for piece in pieces]
        return Layer((*drawn, *stairs_drawings(self._plan), *void_drawings(self._plan)))

    def _walls_with(self, holes: Path) -> tuple[Layer, Layer]:
        """Their shadows and rubble, and the walls themselves."""
        standing = with_holes(self._plan, holes) if holes else self._plan
        return Layer((*shadow_drawings(standing), *rubble_drawings(self._plan, holes))), Layer(wall_drawings(standing))

    @property
    def has_overview(self) -> bool:
        return bool(self.city.overview if self.city else self.tile(self.overview))

    def show(self, holes: Path, restricted: tuple[Area, ...]) -> None:
        """Set the holes and the restricted areas. Each tile that they outdate is mended when it is next wanted."""
        if (holes, restricted) != (self._holes, self._restricted):
            self._queue.finish()
            self._holes, self._restricted = holes, restricted

    def sharpen(self, camera: Camera, *, wait: bool) -> tuple[list[Place], list[Place]]:
        """Have the tiles in view drawn, at once or behind the scenes. Gives them, from the middle out.

        Once the zoom has been steady for a while, so are those round about, ready for a pan. It gives those second.
        """
        self._zoom, self._steady = camera.zoom, self._steady + 1 if camera.zoom == self._zoom else 0
        view = (tuple(camera.board_rect), tuple(camera.shown), camera.zoom, self._steady > _STEADY and not wait)
        if view != self._view:
            self._view, self._places = view, self._places_for(camera, beyond=view[-1])
        shown, around = self._places
        if wait:
            self._queue.finish()
        self._tiles.update(self._queue.take(MOST_TILES))
        if wait:
            self._tiles.update({place: self._tile(place) for place in shown if place not in self._tiles})
        # An edited map is drawn over its old picture, and so has less need of a stand-in.
        rough = [] if self.city else [self.overview]
        wanted = [*shown, *rough, *around] if self._edited else [*rough, *shown, *around]
        self._queue.want(() if wait else (place for place in wanted if place not in self._tiles))
        for place in wanted:  # The least lately seen is the first to be dropped.
            if place in self._tiles:
                self._tiles[place] = self._tiles.pop(place)
        for place in list(self._tiles)[: -max(MOST_TILES, len(wanted))]:
            del self._tiles[place]
        return shown, around

    def _places_for(self, camera: Camera, *, beyond: bool) -> tuple[list[Place], list[Place]]:
        x, y = (camera.viewport.center[n] - camera.board_rect[n] - TILE / 2 for n in (0, 1))
        shown = sorted(self.tiles_under(camera, camera.shown), key=lambda place: dist(place[1][:2], (x, y)))
        near = self.tiles_under(camera, camera.shown.inflate(2 * TILE, 2 * TILE)) if beyond else ()
        return shown, sorted(set(near).difference(shown))

    def tiles_under(self, camera: Camera, pixels: pygame.Rect) -> Iterator[Place]:
        board = camera.board_rect
        whole = extent_of(self._chart, camera.zoom) if self._chart else pygame.Rect((0, 0), board.size)
        shown = pixels.move(-board.x, -board.y).clip(whole)
        if not shown:
            return
        for y in range(shown.top // TILE * TILE, shown.bottom, TILE):
            for x in range(shown.left // TILE * TILE, shown.right, TILE):
                tile = whole.clip(x, y, TILE, TILE)
                yield camera.zoom, (tile.x, tile.y, tile.width, tile.height)

    def unmended(self, place: Place) -> Tile | None:
        return self._tiles.get(place)

    def tile(self, place: Place) -> Tile | None:
        """If it has been drawn."""
        tile = self._tiles.get(place)
        if tile and (tile.restricted is not self._restricted or tile.holes or self._holes):
            self._tiles[place] = tile = self._mended(tile, place[0], pygame.Rect(place[1]))
        return tile

    def _holes_in(self, zoom: float, area: pygame.Rect) -> frozenset[Point]:
        return frozenset(panel for panel in self._holes if area.colliderect(_round_hole(panel, zoom)))

    def _mended(self, tile: Tile, zoom: float, area: pygame.Rect) -> Tile:
        """Only the pixels round a hole that has come or gone are drawn again."""
        if tile.restricted is not self._restricted:
            tile = tile._replace(tape=self._taped(zoom, area), restricted=self._restricted)
        if (holes := self._holes_in(zoom, area)) != tile.holes:
            changed = [_round_hole(panel, zoom) for panel in holes ^ tile.holes]
            patch = changed[0].unionall(changed).clip(area)
            tile.ground.blit(self._ground(zoom, patch), patch.move(-area.x, -area.y))
            tile = tile._replace(walls=self._walled(zoom, area), holes=holes)
        return tile

    def _tile(self, place: Place) -> Tile:
        zoom, area = place[0], pygame.Rect(place[1])
        layers = self._ground(zoom, area), self._taped(zoom, area), self._walled(zoom, area)
        return Tile(*layers, self._holes_in(zoom, area), self._restricted)

    def _taped(self, zoom: float, area: pygame.Rect) -> pygame.Surface | None:
        return _drawn(self._tape(self._restricted).within(zoom, area), zoom, area)

    def _walled(self, zoom: float, area: pygame.Rect) -> pygame.Surface | None:
        return _drawn(self._walls(self._holes)[1].within(zoom, area), zoom, area)

    def _ground(self, zoom: float, area: pygame.Rect) -> pygame.Surface:
        if self.city:
            return self.city.drawn(zoom, area)
        surface = pygame.Surface(area.size, depth=32)
        surface.fill(INK)
        if underlay := _drawn(self._underlay.within(zoom, area), zoom, area):
            surface.blit(underlay)
        if self._backdrop:
            whole = (ceil(self._plan.size[0] * zoom), ceil(self._plan.size[1] * zoom))
            blend = pygame.BLEND_PREMULTIPLIED if self._backdrop.clear else 0
            surface.blit(part_of_picture(self._backdrop.surface, whole, area, smooth=True), special_flags=blend)
        body = self._floors.within(zoom, area) + (_grid(zoom, area) if self._squares and zoom >= FINEST_GRID else "")
        litter = self._walls(self._holes)[0].within(zoom, area)
        if ground := _drawn(body + self._furniture.within(zoom, area) + litter, zoom, area):
            surface.blit(ground)
        return surface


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
