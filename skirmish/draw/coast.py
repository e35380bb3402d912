"""The chart of a campaign's region: a coast with its hills and soundings, made from a seed.

A place on it is from 0 to 1 each way. The land is to the north, and the team's base is on an island in a bay.
"""

from collections.abc import Iterable
from math import tau
from random import Random

import numpy as np
import pygame
from contourpy import contour_generator

from skirmish.draw.palette import INK, TEAL, code, mix, rgb
from skirmish.draw.vector import paint, rasterise, trace
from skirmish.engine.values import Point
from skirmish.geometry.segments import Floats

HOME = (0.325, 0.8)
_ASPECT = 3.8
"""About how much wider than high it is shown, so that hills come out round."""
_SEA = mix(INK, rgb("#0d2c42"), 0.45)
_HILLS = (0.0, 0.06, 0.13, 0.21, 0.3, 0.42)
_SOUNDINGS = (-0.04, -0.09, -0.15, -0.23)
_CELL = 5
"""The pixels between the points at which the height is worked out."""
_GRID = 0.19


class Coast:
    def __init__(self, seed: int) -> None:
        lots = Random(seed)
        self._bends = [(lots.uniform(0.8, 1.2) * pitch, lots.uniform(0, tau)) for pitch in (7, 15, 26)]
        self._waves = [
            (pitch * lots.uniform(0.8, 1.25), lots.uniform(0, tau), lots.uniform(0, tau))
            for pitch in (4, 7, 12, 21, 38, 64)
            for _ in range(4)
        ]

    def height(self, x: Floats, y: Floats) -> Floats:
        """Below 0 is sea."""
        bay = np.exp(-(((x - HOME[0]) / 0.085) ** 2))
        shore = 0.76 + sum(0.04 * np.sin(pitch * x + phase) for pitch, phase in self._bends)
        inland = shore * (1 - bay) + 0.58 * bay - y
        rough = sum(
            np.sin(pitch * (x * _ASPECT * np.cos(way) + y * np.sin(way)) + phase) / pitch
            for pitch, way, phase in self._waves
        )
        island = 0.055 - 0.5 * np.hypot((x - HOME[0] + 0.02) * _ASPECT * 0.75, (y - HOME[1]) * 1.6) + 0.07 * rough
        return np.asarray(np.maximum(0.7 * inland + rough * (0.06 + 0.9 * np.clip(inland - 0.14, 0, 0.4)), island))

    def shore(self, x: float) -> float:
        """How far south the mainland reaches."""
        down = np.linspace(0.4, 0.95, 56)
        wet = self.height(np.full_like(down, x), down) < 0
        return float(down[wet.argmax() if wet.any() else -1])

    def best_stretch(self, starts: Iterable[float], length: float, y: float, *, wet: bool) -> float:
        """Of some places to begin writing a name, the one that keeps it furthest out to sea, or else inland."""

        def margin(start: float) -> float:
            along = np.linspace(start, start + length, 12)
            heights = self.height(along, np.full_like(along, y))
            return float(-heights.max() if wet else heights.min())

        return max(starts, key=margin)

    def picture(self, size: tuple[int, int], unit: Point) -> pygame.Surface:
        """`unit` is the pixel of the place 1,1. The chart runs on past that, and fades out at the top and bottom."""
        across, down = (np.arange(-_CELL, side + 2 * _CELL, _CELL, dtype=float) for side in size)
        heights = self.height(across[None] / unit[0], down[:, None] / unit[1])
        contours = contour_generator(across, down, heights, name="serial", line_type="Separate")
        thin = max(1.0, unit[1] / 330)
        body = ""
        for step, level in enumerate(_HILLS):
            rings = (
                points[start:end]
                for points, ends in zip(*contours.filled(level, 9), strict=True)
                for start, end in zip(ends, ends[1:], strict=False)  # noqa: RUF007 - an array
            )
            style = paint(code(mix(mix(_SEA, TEAL, 0.2 + 0.04 * step), rgb("#8fb3a2"), 0.02 + 0.05 * step)))
            body += f'<path d="{_closed(rings)}" fill-rule="evenodd" {style}/>'
        for level in (0.0, *_SOUNDINGS):
            style = paint("none", 0.2 + 0.55 * level if level else 0.9, code(TEAL), thin if level else 1.5 * thin)
            body += "".join(trace(np.asarray(line).tolist(), style, closed=False) for line in contours.lines(level))
        style, pitch = paint("none", 0.06, code(TEAL), thin), round(_GRID * unit[1]) + 1
        body += "".join(trace([(x, 0), (x, size[1])], style, closed=False) for x in range(pitch, size[0], pitch))
        body += "".join(trace([(0, y), (size[0], y)], style, closed=False) for y in range(pitch, size[1], pitch))
        chart = pygame.Surface(size, depth=32)
        chart.fill(_SEA)
        chart.blit(rasterise(body, size))
        chart.blit(_fade(size, unit[1]))
        return chart


def _closed(rings: Iterable[Floats]) -> str:
    return "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in ring.tolist()) + "Z" for ring in rings)


def _fade(size: tuple[int, int], unit: float) -> pygame.Surface:
    strip = pygame.Surface((1, size[1]), pygame.SRCALPHA)
    strip.fill(INK)
    depths = (0, 0.16 * unit, 0.4 * unit, unit, size[1])
    pygame.surfarray.pixels_alpha(strip)[:] = np.interp(np.arange(size[1]), depths, (235, 185, 0, 0, 255))
    return pygame.transform.scale(strip, size)
