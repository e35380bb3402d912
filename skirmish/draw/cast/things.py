"""Things as small painted pieces, lit like the miniatures. Each is on a six-sided plinth, which no figure has."""

from functools import lru_cache

import pygame

from skirmish.draw.cast.lighting import lit, relief_of, resized
from skirmish.draw.cast.parts import drawings, inks_of, svg_of
from skirmish.draw.cast.sculpting import Layer
from skirmish.draw.palette import TONES, code
from skirmish.draw.vector import glyph
from skirmish.engine.looks import Look
from skirmish.engine.scene import Tone

_CAMERA = "cctv"
_SCULPTED = 100
"""The pixels to the inch at which a thing is made, once."""
_REACH = 0.5


def thing(icon: str, tone: Tone, size: int, facing: float = 0) -> pygame.Surface:
    """At `size` pixels to the inch. One whose tone is plain has been dealt with, or wants nothing, and is dull."""
    return _sized(icon, tone, size, round(facing) % 360 if icon == _CAMERA else 0)


@lru_cache(128)
def _sized(icon: str, tone: Tone, size: int, facing: int) -> pygame.Surface:
    return resized(_painted(icon, tone, facing), size / _SCULPTED, facing)


@lru_cache(64)
def _painted(icon: str, tone: Tone, facing: int) -> pygame.Surface:
    art, inks = drawings("things"), inks_of(Look(colour=code(TONES[tone])))
    if icon == _CAMERA:
        layers = [Layer(""), Layer(svg_of("things", art[_CAMERA], inks))]
    else:
        shape = svg_of("things", art["painted"].get(icon, ""), inks) or glyph(icon, TONES[tone], 44, 2.5)
        layers = [Layer(svg_of("things", art["plinth"], inks), 0.6), Layer(shape, 0.5)]
    sprite = lit(relief_of(layers, _SCULPTED, _REACH), facing)
    return pygame.transform.hsl(sprite, 0, -0.7, -0.12) if tone == "plain" else sprite
