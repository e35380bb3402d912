"""Soft light and soft clouds, cheap enough to draw by the dozen in every frame."""

from functools import lru_cache
from math import log

import numpy as np
import pygame

from skirmish.draw.palette import Colour
from skirmish.draw.pen import Pen
from skirmish.engine.values import Point
from skirmish.geometry.segments import Floats

_SIDE = 96
"""Of the pictures that all sizes are scaled from."""
_LARGEST = 240
"""The greatest radius, in pixels, which bounds both the time and the memory that one takes."""
_LEVELS = 8
_GROWTH = 1.12
"""Radii go up by this factor, so that something that swells needs few sprites."""


def _stepped(radius: float) -> int:
    return max(2, min(_LARGEST, round(_GROWTH ** round(log(max(2, radius), _GROWTH)))))


@lru_cache(1)
def _nearness() -> Floats:
    """From 1 in the middle of a square to 0 at the circle within it."""
    along = np.linspace(-1, 1, _SIDE)
    nearness: Floats = np.clip(1 - np.hypot(along[:, None], along), 0, 1)
    return nearness


@lru_cache(96)
def _light(colour: Colour, radius: int, level: int) -> pygame.Surface:
    small = pygame.Surface((_SIDE, _SIDE), depth=32)
    pygame.surfarray.pixels3d(small)[:] = _nearness()[..., None] ** 2 * tuple(colour) * (level / _LEVELS)
    return pygame.transform.smoothscale(small, (2 * radius, 2 * radius))


@lru_cache(96)
def _cloud(colour: Colour, radius: int) -> pygame.Surface:
    """It is lit from the top left, like everything else."""
    small, along = pygame.Surface((_SIDE, _SIDE), pygame.SRCALPHA), np.linspace(0.16, -0.16, _SIDE)
    pygame.surfarray.pixels3d(small)[:] = np.minimum(255, (1 + along[:, None] + along)[..., None] * tuple(colour))
    dense = np.minimum(1, 1.5 * _nearness())
    pygame.surfarray.pixels_alpha(small)[:] = 255 * dense**2 * (3 - 2 * dense)
    return pygame.transform.smoothscale(small, (2 * radius, 2 * radius))


def glow(pen: Pen, at: Point, radius: float, colour: Colour, strength: float = 1) -> None:
    """Light that is added to whatever is there, and fades to nothing at `radius` inches."""
    if (level := min(_LEVELS, round(strength * _LEVELS))) > 0:
        sprite = _light(colour, _stepped(radius * pen.camera.zoom), level)
        pen.surface.blit(sprite, sprite.get_rect(center=pen.camera.pixel(at)), special_flags=pygame.BLEND_RGB_ADD)


def puff(pen: Pen, at: Point, radius: float, colour: Colour, opacity: float) -> None:
    if opacity > 0.02:
        sprite = _cloud(colour, _stepped(radius * pen.camera.zoom))
        sprite.set_alpha(round(255 * min(1.0, opacity)))
        pen.stamp(sprite, at)
