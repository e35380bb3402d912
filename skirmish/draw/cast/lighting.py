"""Giving a stack of flat layers depth, and lighting it from any side.

Each layer is rounded off from its own outline. That is done once, and what is left to do for a new facing is cheap.
"""

from collections.abc import Sequence
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pygame

from skirmish.draw.cast.sculpting import Layer
from skirmish.draw.vector import placed, rasterise

Grid = npt.NDArray[np.float32]

REACH = 0.88
"""How far a miniature may stretch from its middle, in bases."""
_CRISPING = 0.65
_LINE = np.array((12, 11, 24), np.float32)[:, None, None]
_LIGHT = np.array((255, 249, 230), np.float32)[:, None, None]
_SHADE = np.array((20, 16, 52), np.float32)[:, None, None]


class Relief(NamedTuple):
    """A miniature before it is lit. `slopes` are across and down, and `shadow` is that which the figure casts."""

    base: int
    colours: npt.NDArray[np.uint8]
    cover: npt.NDArray[np.uint8]
    slopes: npt.NDArray[np.int8]
    shadow: npt.NDArray[np.uint8]
    floor: npt.NDArray[np.uint8]
    """Where a shadow can fall: wherever the figure himself is not."""


def blurred(grids: Grid, radius: int) -> Grid:
    """A box blur over the last two axes."""
    for _ in range(2):
        total = grids.copy()
        for shift in range(1, radius + 1):
            total[..., shift:, :] += grids[..., :-shift, :]
            total[..., :-shift, :] += grids[..., shift:, :]
        grids = np.ascontiguousarray(total.swapaxes(-1, -2))
    return grids * np.float32(1 / (2 * radius + 1) ** 2)


def relief_of(layers: Sequence[Layer], base: int, reach: float = REACH) -> Relief:
    """The first layer is the ground, on which the rest cast their shadow. `base` is in pixels."""
    side, unit = 2 * round(reach * base), base / 100
    sheet = "".join(placed(layer.svg, side * (n + 0.5), side / 2, 0, unit) for n, layer in enumerate(layers))
    drawn = rasterise(sheet, (side * len(layers), side))
    paints = pygame.surfarray.array3d(drawn).reshape(-1, side, side, 3).transpose(0, 3, 1, 2)
    covers = pygame.surfarray.array_alpha(drawn).reshape(-1, side, side) * np.float32(1 / 255)
    near = blurred(covers, max(1, round(1.3 * unit)))
    rounding = max(1, round(4 * unit))
    far = blurred(blurred(near, rounding), max(1, rounding // 2))
    outlines = np.minimum(near * min(2.4, 2.4 * unit), 0.92)  # At a small size a full line would blacken him.
    colours = np.broadcast_to(_LINE, (3, side, side)).copy()
    slopes, cover = np.zeros((2, side, side), np.float32), np.zeros((side, side), np.float32)
    for number, layer in enumerate(layers):
        own, slope = covers[number], np.stack(np.gradient(far[number])) * (rounding * 2.6)
        # Each layer darkens what lies close under it, and is ringed by a line of ink.
        dark = np.maximum(outlines[number], far[number] * 0.4)
        colours += (_LINE - colours) * dark
        colours += (paints[number] - colours) * own
        slopes += (slope * layer.relief - slopes) * own + np.minimum(1 - own, cover) * slope * 0.35
        cover += (1 - cover) * np.maximum(own, outlines[number])
    # Turning and shrinking a sprite softens it, so its edges are overdone beforehand.
    colours += (colours - blurred(colours, max(1, round(2 * unit)))) * (_CRISPING if base < 128 else 0.1)
    return Relief(
        base,
        colours.clip(0, 255).astype(np.uint8),
        (cover * 255).astype(np.uint8),
        (slopes.clip(-1, 1) * 127).astype(np.int8),
        (np.maximum(far[1:].max(axis=0), far[0] * 0.5) * 255).astype(np.uint8),
        ((1 - covers[1:].max(axis=0)) * 255).astype(np.uint8),
    )


def lit(relief: Relief, facing: float) -> pygame.Surface:
    """Still facing up, but lit so that the light is from the top left once it is turned to `facing`."""
    x, y = sin(radians(140 - facing)), -cos(radians(140 - facing))
    slope = relief.slopes[0] * np.float32(x / 127) + relief.slopes[1] * np.float32(y / 127)
    throw = relief.base * 0.075
    shadow = np.roll(relief.shadow, (round(x * throw), round(y * throw)), (0, 1)) * np.float32(0.55 / 255)
    shadow *= relief.floor * np.float32(1 / 255)
    light, shade = np.maximum(slope, 0) * 0.55, np.maximum(np.maximum(-slope, 0) * 0.46, shadow)
    colours = relief.colours * (1 - light - shade).clip(0) + _LIGHT * light * (1 - shade) + _SHADE * shade
    sprite = pygame.Surface(relief.cover.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(sprite)[:] = np.minimum(colours, 255).transpose(1, 2, 0)
    pygame.surfarray.pixels_alpha(sprite)[:] = relief.cover + (255 - relief.cover) * shadow
    return sprite


def hollow(layers: Sequence[Layer], base: int, colour: tuple[int, int, int]) -> pygame.Surface:
    """Only the outlines of some layers, with a faint wash inside."""
    side = 2 * round(REACH * base)
    shown = np.zeros((side, side), np.float32)
    for layer in layers:
        drawn = rasterise(layer.svg, (side, side), (side / 2, side / 2), base / 100)
        cover = pygame.surfarray.array_alpha(drawn) * np.float32(1 / 255)
        outline = np.minimum(blurred(cover, max(1, round(base / 45))) * 3, 0.9)
        shown = np.maximum(shown, outline) * (1 - cover) + 0.16 * cover
    sprite = pygame.Surface((side, side), pygame.SRCALPHA)
    sprite.fill(colour)
    pygame.surfarray.pixels_alpha(sprite)[:] = shown * 255
    return sprite


def resized(sprite: pygame.Surface, scale: float, facing: int) -> pygame.Surface:
    """Turned, and cut back to the square that it had, which holds all of it at any facing."""
    side = max(2, 2 * round(sprite.width * scale / 2))
    if scale < 0.38:  # Turning samples too few pixels to shrink by more than that.
        sprite, scale = pygame.transform.smoothscale(sprite, (2 * side, 2 * side)), 0.5
    turned = pygame.transform.rotozoom(sprite, -facing, scale)
    square = pygame.Rect(0, 0, side, side).move_to(center=turned.get_rect().center)
    return turned.subsurface(square.clip(turned.get_rect())).copy()
