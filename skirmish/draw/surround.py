"""What lies beyond the board's edge: its own colours, spilling over and fading into the dark."""

import numpy as np
import pygame
from pygame import Rect, Surface

from skirmish.draw.ground import round_about
from skirmish.draw.palette import INK

SPILL = 230
"""How far the colours reach, in the interface's units."""
_STRENGTH = 0.62
"""At the edge itself. It is well short of the board's, so that nobody takes it for ground."""
_CELL = 80
_SAMPLED = 12
"""The pixels within the edge from which the colours are taken."""
_COARSE = 3
"""It is smoothed at this fraction of its size, which is several times faster and looks the same."""


def spill_over(surface: Surface, window: Rect, board: Rect, scale: float) -> None:
    """Fill all of a window that a painted board leaves bare. It copies only what is shown, so it betrays nothing."""
    if min(board.size) < _SAMPLED:
        surface.fill(INK, window)
        return
    lit = board.inflate(2 * SPILL * scale, 2 * SPILL * scale).clip(window)
    for dark in filter(None, round_about(window, lit)):
        surface.fill(INK, dark)
    for strip in filter(None, round_about(lit, board)):
        cells = _cells(surface, strip, board, scale)
        coarse = pygame.transform.smoothscale(cells, [max(2, side // _COARSE) for side in strip.size])
        pygame.transform.scale(coarse, strip.size, surface.subsurface(strip))


def _cells(surface: Surface, strip: Rect, board: Rect, scale: float) -> Surface:
    """A small picture of a strip, each pixel of which has the colour of the nearest part of the edge."""
    beyond, nearest, which = [], [], []
    for axis in (0, 1):
        low, high = board.topleft[axis], board.bottomright[axis]
        places = np.linspace(strip.topleft[axis], strip.bottomright[axis], 3 + int(strip.size[axis] / _CELL / scale))
        within = places.clip(low, high)
        distinct, index = np.unique(within, return_inverse=True)
        beyond.append(places - within)
        nearest.append(distinct.tolist())
        which.append(index)
    along = _CELL * scale
    probe = Rect(0, 0, _SAMPLED, along) if len(nearest[0]) == 1 else Rect(0, 0, along, _SAMPLED)
    probes = [[probe.move_to(center=(x, y)).clamp(board).clip(board) for y in nearest[1]] for x in nearest[0]]
    colours = np.array([[pygame.transform.average_color(surface, each)[:3] for each in line] for line in probes])
    left = (1 - np.hypot(beyond[0][:, None], beyond[1]) / (SPILL * scale)).clip(0)
    mixed = INK + (colours[np.ix_(which[0], which[1])] - INK) * _STRENGTH * left[..., None] ** 1.5
    cells = Surface(left.shape, 0, surface)
    pygame.surfarray.blit_array(cells, mixed.astype(np.uint8))
    return cells
