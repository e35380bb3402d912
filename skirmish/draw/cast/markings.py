"""What is drawn round a miniature: the ring that tells his state, his gauge, his badge and his number.

Rings are in inches about his middle, and go under every figure. `size` is always a number of pixels.
"""

from functools import lru_cache
from math import cos, radians, sin

import pygame

from skirmish.draw.palette import CREAM, DIM, GOLD, INK, VERMILION, Colour, code, mix
from skirmish.draw.vector import centred, disc, glyph, numbered, paint, trace
from skirmish.engine.looks import Mood
from skirmish.engine.values import Point

_RING = 0.6
_SHOUTS = {"?": (GOLD, INK), "!": (VERMILION, CREAM)}
"""The badges that are filled with colour, and their ink. The rest are quieter."""


def _rim(bearing: float, radius: float) -> Point:
    return radius * sin(radians(bearing)), -radius * cos(radians(bearing))


def _arcs(spans: list[tuple[float, float]], radius: float, colour: Colour, width: float, alpha: float = 1) -> str:
    """Each from one bearing to another, with a dark edge so that it shows on any floor."""
    lines = [[_rim(start + (end - start) * n / 12, radius) for n in range(13)] for start, end in spans]
    styles = (paint("none", 0.55 * alpha, code(INK), width + 0.045), paint("none", alpha, code(colour), width))
    return "".join(trace(line, f'{style} stroke-linecap="round"', closed=False) for style in styles for line in lines)


def _dashes(count: int, share: float) -> list[tuple[float, float]]:
    """Evenly round a ring, with a gap at its top. They take up that share of it."""
    pitch = 360 / count
    return [(pitch * (n + (1 - share) / 2), pitch * (n + (1 + share) / 2)) for n in range(count)]


@lru_cache(32)
def brackets(size: int, colour: Colour, *, acting: bool = True) -> pygame.Surface:
    """Round whoever is acting, in a pool of his side's colour. One who is only chosen has a thinner ring of dashes."""
    if not acting:
        return centred(_arcs(_dashes(12, 0.5), 0.69, CREAM, 0.035), 0.8, size)
    pool = f'<circle r="0.61" {paint("none", 0.35, code(colour), 0.2)}/>'
    return centred(pool + _arcs(_dashes(4, 0.62), 0.71, CREAM, 0.06), 0.8, size)


@lru_cache(64)
def mood_ring(mood: Mood, size: int) -> pygame.Surface:
    if mood == "alerted":
        spikes = [_rim(11.25 * n, 0.55 if n % 2 else 0.76) for n in range(32)]
        ring = trace(spikes, paint(code(VERMILION), 1, code(INK), 0.025)) + disc(0, 0, 0.55, paint(code(INK)))
    elif mood == "suspicious":
        ring = _arcs(_dashes(4, 1), _RING, GOLD, 0.05)
    elif mood == "dazed":
        stars = ([_rim(45 * n, 0.045 if n % 2 else 0.12) for n in range(8)], [_rim(72 * n, 0.64) for n in range(5)])
        style = paint(code(CREAM), 1, code(INK), 0.02)
        ring = "".join(trace([(x + dx, y + dy) for dx, dy in stars[0]], style) for x, y in stars[1])
    else:
        ring = _arcs(_dashes(16, 0.12), _RING, CREAM, 0.05)
    return centred(ring, 0.8, size)


@lru_cache(16)
def empty_base(size: int) -> pygame.Surface:
    """Where someone who is only remembered would stand."""
    return centred(
        disc(0, 0, 0.5, paint(code(INK), 0.35)) + _arcs(_dashes(14, 0.45), 0.5, CREAM, 0.035, 0.8), 0.6, size
    )


@lru_cache(128)
def gauge(level: int, most: int, size: int) -> pygame.Surface:
    """A ring of segments, one lit for each level, clockwise from the top."""
    segments = _dashes(most, 1 - min(0.5, most / 22))
    lit = mix(GOLD, VERMILION, min(1, max(0, level - 1) / max(1, most - 1)))
    ring = _arcs(segments[level:], _RING, mix(DIM, INK, 0.3), 0.03) + _arcs(segments[:level], _RING, lit, 0.085)
    return centred(ring, 0.7, size)


@lru_cache(128)
def badge(name: str, size: int) -> pygame.Surface:
    fill, ink = _SHOUTS.get(name, (INK, GOLD))
    face = disc(0, 0, 0.47, paint(code(fill), 1, code(ink if fill == INK else INK), 0.06))
    return centred(face + glyph(name, ink, 0.66, 3.8 if name in _SHOUTS else 2.6), 0.55, size)


@lru_cache(128)
def number_tag(number: int, size: int) -> pygame.Surface:
    face = centred(disc(0, 0, 0.47, paint(code(CREAM), 1, code(INK), 0.07)), 0.55, size)
    return numbered(face, number, size * (0.72 if number < 10 else 0.58 if number < 100 else 0.42), INK)
