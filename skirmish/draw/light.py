"""Night, lamps, dark zones and fog, as one small picture by which the ground is multiplied."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from shapely.geometry.base import BaseGeometry

from skirmish.draw.palette import Colour, rgb
from skirmish.draw.shades import dark_ground
from skirmish.engine.scene import Area, Fog, Ring, Scene
from skirmish.engine.slices import Steps
from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.footing import capsules
from skirmish.geometry.outlook import fields_from
from skirmish.geometry.plan import Lamp
from skirmish.geometry.raster import polygons_of
from skirmish.geometry.segments import segments_of

Gains = NDArray[np.float32]
"""What each channel of the ground is multiplied by."""

_FINEST = 12
"""Pixels to the inch. Light is soft, and a wall is thick enough to hide where it stops."""
_LONGEST = 720
"""The most pixels along a side, however large the table."""
_SMOOTHING = 3
"""Edges are drawn at so many times the size, and reduced."""

_AMBIENT = {
    ("day", False): (1.0, 1.0, 1.0),
    ("day", True): (0.9, 0.6, 0.62),
    ("night", False): (0.3, 0.39, 0.66),
    ("night", True): (0.47, 0.26, 0.45),
}
"""By the time of day, and whether the Alarm is up."""
_INDOORS = (0.52, 0.58, 0.74)
"""The share of daylight that gets into a building that has lamps."""
_MOST_WALLS = 2_000
"""Finding what more than so many enclose would be slow."""
_MOONLIT = 1.15
"""Where the rules know darkness, the rest of the night is so much brighter, lest it be taken for that."""
_DARK = (0.18, 0.22, 0.5)
_FLARE = (1.3, 0.8, 0.62)
_LAMP = 1.75
"""The gain beside a lamp of full brightness."""
_BRIGHTEST = 1.42
_KNEE = 1.0
"""Gains above this are eased towards the brightest, so that pale floors keep their pattern."""
_ALARM = rgb("#b8382c")
"""Dim enough that a red base still stands out on a pale floor."""
_SHADOW = 120
"""How much of 255 of a lamp's light gets behind low cover."""
_UNSEEN = {False: ((88, 102, 134), (4, 6, 12)), True: ((112, 90, 118), (6, 5, 11))}
"""What grey ground is multiplied by, and what is then added, without the Alarm and with it."""


class Mood(NamedTuple):
    """All that the light on a board depends on. It is taken from a side's scene, so it holds no secret."""

    time: str
    alarm: bool
    shut: int
    holes: Path
    areas: tuple[Area, ...]
    """Those that are dark or lit."""
    squares: bool
    fog: Fog | None
    viewed: tuple[Ring, ...]


def mood_of(board: Board, scene: Scene) -> Mood:
    areas = tuple(mark for mark in scene.marks if isinstance(mark, Area) and mark.style in ("dark", "lit"))
    viewed = tuple(mark for mark in scene.marks if isinstance(mark, Ring) and mark.style == "viewed")
    time = "day" if scene.chart else scene.time or board.plan.time
    mood = Mood(time, scene.alarm, scene.shut, scene.breaches, areas, scene.squares, scene.fog, viewed)
    return mood if mood.fog or board.plan.lamps else mood._replace(shut=0, holes=())


def colour_of(lamp: Lamp, *, alarm: bool) -> Colour:
    """At the Alarm every lamp turns red, but for the cold glow of such things as pools and screens."""
    colour = rgb(lamp.colour)
    return _ALARM if alarm and (not lamp.bare or colour[0] >= colour[2]) else colour


class Light:
    """The light of one mood. Its pixels are half the gains of blue, green and red, and then the fog."""

    def __init__(self, mood: Mood, pixels: NDArray[np.uint8], zoom: float, dark: BaseGeometry) -> None:
        self.mood, self.dark, self._pixels, self._zoom = mood, dark, pixels, zoom
        # Any mode of four channels will do that is not taken to have an alpha, by which Pillow would weigh the rest.
        self._image = Image.frombuffer("CMYK", pixels.shape[1::-1], pixels.tobytes(), "raw", "CMYK", 0, 1)

    def _at(self, p: Point) -> NDArray[np.uint8]:
        rows, columns, _ = self._pixels.shape
        column, row = (
            min(max(0, int(along * self._zoom)), most - 1) for along, most in zip(p, (columns, rows), strict=True)
        )
        found: NDArray[np.uint8] = self._pixels[row, column]
        return found

    def shows(self, p: Point) -> bool:
        """Whether a place is in sight."""
        return bool(self._at(p)[3] < 128)

    def is_alight(self, board: Board, lamp: Lamp) -> bool:
        """By day only those indoors are, and none ever is where the rules count it as dark."""
        wanted = self.mood.time == "night" or shapely.intersects_xy(board.cache(_indoors), *lamp.at)
        return bool(wanted and not shapely.intersects_xy(self.dark, *lamp.at))

    def brightness(self, p: Point) -> float:
        """About what the ground's is multiplied by."""
        blue, green, red, fog = self._at(p).tolist()
        return float((0.1 * blue + 0.6 * green + 0.3 * red) / 128 * (1 - fog / 450))

    def over(self, zoom: float, area: pygame.Rect) -> NDArray[np.uint8]:
        """The pixels that bear on an area of the board. If these are as they were, so is the area."""
        left, top, right, bottom = (edge * self._zoom / zoom for edge in (*area.topleft, *area.bottomright))
        return self._pixels[max(0, floor(top) - 1) : ceil(bottom) + 1, max(0, floor(left) - 1) : ceil(right) + 1]

    def shine_on(self, ground: pygame.Surface, zoom: float, area: pygame.Rect) -> None:
        """Light a picture of an area of the board."""
        pixels = self.over(zoom, area)
        if (pixels == (128, 128, 128, 0)).all():
            return
        left, top, right, bottom = (edge * self._zoom / zoom for edge in (*area.topleft, *area.bottomright))
        box = (left, top, min(right, self._image.width), min(bottom, self._image.height))
        enlarged = bytearray(self._image.resize(ground.size, Image.Resampling.BILINEAR, box).tobytes())
        light = pygame.image.frombuffer(enlarged, ground.size, "BGRA")
        ground.blit(light, special_flags=pygame.BLEND_RGB_MULT)
        ground.blit(ground.copy(), special_flags=pygame.BLEND_RGB_ADD)
        if pixels[..., 3].any():
            grey, (tint, lift) = pygame.transform.grayscale(ground), _UNSEEN[self.mood.alarm]
            grey.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
            # Only the light's alpha is kept, which is the fog.
            light.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
            light.fill(lift, special_flags=pygame.BLEND_RGB_ADD)
            light.blit(grey, special_flags=pygame.BLEND_RGB_ADD)
            ground.blit(light)


class Lighting:
    """Works out the light on one board. Each lamp's pool is kept until a door near it moves."""

    def __init__(self, board: Board) -> None:
        self._board, plan = board, board.plan
        self._zoom = min(_FINEST, _LONGEST / max(plan.size))
        self._size = (ceil(plan.size[0] * self._zoom) + 1, ceil(plan.size[1] * self._zoom) + 1)
        self._cover = shapely.STRtree([shapely.Polygon(piece.outline) for piece in plan.cover])
        self._pool = lru_cache(max(64, 3 * len(plan.lamps)))(self._pool_of)
        self._dark = lru_cache(2)(lambda areas, squares: dark_ground(board, areas, squares=squares))
        self._unfogged: tuple[Mood | None, NDArray[np.uint8]] = (None, np.zeros(0, np.uint8))
        self._last: Light | None = None

    def light(self, mood: Mood) -> Iterator[Light | None]:
        """For `Sliced`."""
        if self._last is None or self._last.mood != mood:
            clear = mood._replace(fog=None, viewed=())
            if self._unfogged[0] != clear:
                gains = yield from self._gains(mood)
                self._unfogged = (clear, _packed(gains))
                yield None
            pixels = self._unfogged[1]
            if mood.fog:
                pixels = _fogged(pixels, (yield from self._seen(mood, mood.fog)))
            self._last = Light(mood, pixels, self._zoom, self._dark(mood.areas, mood.squares))
        yield self._last

    def _gains(self, mood: Mood) -> Steps[Gains]:
        """A plane for each of red, green and blue."""
        lamps = np.zeros((3, *self._size[::-1]), dtype=np.float32)
        dark = self._dark(mood.areas, mood.squares)
        for lamp in (lamp for lamp in self._board.plan.lamps if not shapely.intersects_xy(dark, *lamp.at)):
            shut = mood.shut & self._board.sight.doors_near(lamp.at, lamp.radius + 1)
            rows, columns, pool = self._pool(lamp, shut, mood.holes)
            strength = _LAMP * lamp.brightness / 255 / 255
            lamps[:, rows, columns] += _planes(colour_of(lamp, alarm=mood.alarm), strength) * pool
            yield
        ambient = _planes(_AMBIENT[mood.time, mood.alarm], _MOONLIT if mood.areas and mood.time == "night" else 1)
        if mood.time == "day" and self._board.plan.lamps:
            # The sun drowns a lamp out of doors, and indoors leaves it something to do.
            indoors = self._share_in(self._board.cache(_indoors))
            ambient = ambient * (1 + (_planes(_INDOORS) - 1) * indoors)
            lamps *= 0.8 * indoors
            yield
        # The eye loses the blue of the night where a lamp is strong.
        gains: Gains = ambient / (1 + 0.45 * lamps.max(axis=0)) + lamps
        yield
        if self._board.plan.lamps:
            over = np.maximum(gains - _KNEE, 0)
            gains -= over * over / (over + _BRIGHTEST - _KNEE)
            yield
        if mood.areas:
            flared = shapely.MultiPolygon([shapely.Polygon(area.points) for area in mood.areas if area.style == "lit"])
            for shape, gain in ((dark, _DARK), (flared.buffer(0), _FLARE)):
                if not shape.is_empty:
                    gains += (_planes(gain) - gains) * self._share_in(shape)
                    yield
        return gains

    def _share_in(self, shape: BaseGeometry) -> Gains:
        """How much of each pixel lies in a shape."""
        image, zoom = Image.new("L", (2 * self._size[0], 2 * self._size[1])), 2 * self._zoom
        draw = ImageDraw.Draw(image)
        for part in sorted(polygons_of(shape), key=lambda part: -part.envelope.area):
            for place, ring in enumerate(shapely.get_rings(part)):
                draw.polygon((shapely.get_coordinates(ring) * zoom - 0.25).ravel().tolist(), 0 if place else 255)
        shares: Gains = np.asarray(image.reduce(2), dtype=np.float32) / np.float32(255)
        return shares

    def _pool_of(self, lamp: Lamp, shut: int, holes: Path) -> tuple[slice, slice, NDArray[np.uint8]]:
        """The rows and columns that a lamp lights, and how brightly."""
        zoom, at = self._zoom, np.array(lamp.at)
        corner = np.maximum(np.floor((at - lamp.radius) * zoom), 0).astype(int)
        (left, top), (right, bottom) = (
            corner,
            np.minimum(np.ceil((at + lamp.radius) * zoom) + 1, self._size).astype(int),
        )
        size = (int(right - left), int(bottom - top))
        field = self._board.breached(holes).sight.field(lamp.at, 0, 360, lamp.radius, shut)
        reached = Image.new("L", (size[0] * _SMOOTHING, size[1] * _SMOOTHING))
        outline = (shapely.get_coordinates(field.shape) * zoom - corner) * _SMOOTHING
        ImageDraw.Draw(reached).polygon(outline.ravel().tolist(), 255)
        shadows, middle = Image.new("L", size, 255), shapely.Point(lamp.at)
        draw = ImageDraw.Draw(shadows)
        near = self._cover.geometries[self._cover.query(middle, "dwithin", lamp.radius)]
        pieces = [shapely.get_coordinates(piece) for piece in near if not piece.contains(middle)]
        for corners in pieces:
            cast = shapely.multipoints([*corners, *(corners + (corners - at) * 0.3)]).convex_hull
            draw.polygon((shapely.get_coordinates(cast) * zoom - corner).ravel().tolist(), _SHADOW)
        for corners in pieces:
            draw.polygon((corners * zoom - corner).ravel().tolist(), 255)
        lit = ImageChops.multiply(reached.reduce(_SMOOTHING), shadows.filter(ImageFilter.BoxBlur(zoom / 10)))
        x, y = (((np.arange(count, dtype=np.float32) + 0.5 + corner[n]) / zoom - at[n]) for n, count in enumerate(size))
        spent = np.minimum(np.hypot(x, y[:, None]) / lamp.radius, 1)
        fading = (1 - spent) ** 1.55
        return slice(top, bottom), slice(left, right), (np.asarray(lit) * fading).astype(np.uint8)

    def _seen(self, mood: Mood, fog: Fog) -> Steps[NDArray[np.uint8]]:
        """How much of each pixel a side has in sight."""
        board, zoom = self._board.breached(mood.holes), 2 * self._zoom
        seen = Image.new("L", (2 * self._size[0], 2 * self._size[1]))
        draw = ImageDraw.Draw(seen)
        for eye in fog.eyes:
            for field in fields_from(board, eye, mood.shut):
                draw.polygon((shapely.get_coordinates(field.shape) * zoom).ravel().tolist(), 255)
                yield
        for ring in mood.viewed:
            draw.circle((ring.at[0] * zoom, ring.at[1] * zoom), ring.radius * zoom, 255)
        return np.asarray(seen.reduce(2).filter(ImageFilter.BoxBlur(0.6)))


def _indoors(board: Board) -> BaseGeometry:
    """All that walls, windows and doors enclose. A map's picture is left as it was painted."""
    plan = board.plan
    lines = segments_of([*(wall.points for wall in (*plan.walls, *plan.windows)), *(door.ends for door in plan.doors)])
    if plan.image or len(lines) > _MOST_WALLS:
        return shapely.Polygon()
    # Thickened first, so that a hairline gap lets no daylight in.
    solid = shapely.union_all(capsules(lines, 0.05))
    return shapely.union_all([shapely.Polygon(part.exterior) for part in polygons_of(solid)]).buffer(-0.1)


def _planes(channels: tuple[float, float, float], by: float = 1) -> Gains:
    return np.array([[[channel * by]] for channel in channels], dtype=np.float32)


def _packed(gains: Gains) -> NDArray[np.uint8]:
    pixels = np.zeros((*gains.shape[1:], 4), dtype=np.uint8)
    for place, plane in enumerate(gains[::-1]):
        pixels[..., place] = np.minimum(plane * 128, 255)
    return pixels


def _fogged(pixels: NDArray[np.uint8], seen: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Out of sight the light is evened out, so that the plan reads everywhere and no lit room looks seen."""
    fogged = pixels.copy()
    fogged[..., 3] = 255 - seen
    hidden = seen == 0
    for place in range(3):
        np.copyto(fogged[..., place], pixels[..., place] // 5 + 58, where=hidden)
    return fogged
