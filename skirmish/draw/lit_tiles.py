"""The terrain's tiles under the light of one side's scene."""

from collections.abc import Iterable
from math import inf
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from skirmish.draw.camera import Camera
from skirmish.draw.layers import part_of_picture
from skirmish.draw.light import Light, Lighting, Mood
from skirmish.draw.terrain import Place, Terrain, Tile
from skirmish.engine.slices import Sliced
from skirmish.geometry.board import Board


class _Lit(NamedTuple):
    tile: Tile
    light: Light
    picture: pygame.Surface


def _lit(tile: Tile, light: Light, place: Place) -> _Lit:
    picture = tile.ground.copy()
    light.shine_on(picture, place[0], Rect(place[1]))
    picture.blits([(layer, (0, 0)) for layer in (tile.tape, tile.walls) if layer], False)
    return _Lit(tile, light, picture)


def _is_as_it_was(lit: _Lit, tile: Tile, light: Light, place: Place) -> bool:
    if lit.tile is not tile or lit.light.mood.alarm != light.mood.alarm:
        return False
    zoom, area = place[0], Rect(place[1])
    return lit.light is light or np.array_equal(lit.light.over(zoom, area), light.over(zoom, area))


class LitTiles:
    """They show what one side sees, and so are never shared as the terrain is."""

    def __init__(self) -> None:
        self.light: Light | None = None
        """The latest that has been worked out."""
        self._wanted: tuple[Board, Mood] | None = None
        self._work = Sliced[Light](iter(()))
        self._tiles: dict[Place, _Lit] = {}
        self._overview: _Lit | None = None

    @property
    def is_current(self) -> bool:
        """Whether `light` is that which was last asked for."""
        return self._work.done

    def light_up(self, board: Board, mood: Mood, seconds: float) -> None:
        """Work towards the light of a mood for so long. Until it is ready, the last one serves."""
        # One that is begun is finished, or a mood that changed in every frame would never be seen.
        if (board, mood) != self._wanted and (self._work.done or self._wanted is None or seconds == inf):
            self._wanted, self._work = (board, mood), Sliced(board.cache(Lighting).light(mood))
        if not self._work.done:
            self.light = self._work.advance(seconds) or self.light

    def refresh(
        self, terrain: Terrain, places: Iterable[Place], most: float, seconds: float
    ) -> tuple[list[Place], list[Place]]:
        """Light at `most` so many of some tiles, and after the first only for so long.

        Gives those that have changed, and those that are still to be done.
        """
        changed, waiting, kept, deadline = list[Place](), list[Place](), {}, perf_counter() + seconds
        for place in places:
            if changed and perf_counter() > deadline:
                most = 0
            lit = self._tiles.get(place)
            tile = terrain.tile(place) if len(changed) < most else terrain.unmended(place)
            if lit and tile and self.light and _is_as_it_was(lit, tile, self.light, place):
                lit = lit if lit.light is self.light else lit._replace(light=self.light)
            elif tile and self.light and len(changed) < most:
                lit = _lit(tile, self.light, place)
                changed.append(place)
            else:
                waiting.append(place)
            if lit:
                kept[place] = lit
        self._tiles = kept
        return changed, waiting

    def forget(self) -> None:
        self._tiles = {}

    def has(self, place: Place) -> bool:
        return place in self._tiles

    def paint(self, surface: pygame.Surface, terrain: Terrain, camera: Camera) -> list[tuple[pygame.Surface, Rect]]:
        """Paints within the surface's clip, and gives the walls, to be laid again over what is washed on the floor."""
        walls, corner = [], camera.board_rect.topleft
        for place in terrain.tiles_under(camera, surface.get_clip()):
            if lit := self._tiles.get(place):
                surface.blit(lit.picture, area := Rect(place[1]).move(corner))
                if lit.tile.walls:
                    walls.append((lit.tile.walls, area))
        return walls

    def stand_in(self, terrain: Terrain, camera: Camera, area: Rect) -> pygame.Surface | None:
        """A rough picture of some pixels of the screen, for which there are no tiles yet."""
        board = camera.board_rect
        if terrain.city:
            return terrain.city.stand_in(camera.zoom, area.move(-board.x, -board.y))
        tile = terrain.tile(terrain.overview)
        if tile is None or self.light is None:
            return None
        # It is seen only for a moment, so any light will do that this side has had, unless the Alarm has changed.
        if (
            not self._overview
            or self._overview.tile is not tile
            or self._overview.light.mood[:2] != self.light.mood[:2]
        ):
            self._overview = _lit(tile, self.light, terrain.overview)
        return part_of_picture(self._overview.picture, board.size, area.move(-board.x, -board.y), smooth=False)
