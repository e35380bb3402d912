"""The sprites of a chart: cars and road signs."""

from functools import lru_cache

import pygame

from skirmish.draw.palette import BLACK, CREAM, INK, WHITE, Colour, code, mix
from skirmish.draw.vector import box, centred, disc, glyph, paint, placed, trace

_GLASS = "#141c2b"
_BEAM = "#fff1c9"


@lru_cache(512)
def car(colour: Colour, scale: float, facing: int, *, lit: bool = True) -> pygame.Surface:
    """A finned saloon, 1.5" long. One that is not `lit` has dropped out."""
    colour = colour if lit else mix(colour, INK, 0.45)
    shell, trim = paint(code(colour), 1, code(INK), 0.04), paint(code(mix(colour, BLACK, 0.3)))
    beams = "".join(
        trace(
            [(x - 0.07, -0.7), (x - far * 0.24, -0.7 - far), (x + far * 0.24, -0.7 - far), (x + 0.07, -0.7)],
            paint(_BEAM, 0.075),
        )
        for x in (-0.22, 0.22)
        for far in (0.35, 0.6, 0.85, 1.1)
    )
    body = box(-0.44, -0.8, 0.88, 1.62, paint("#000000", 0.35), round_by=0.3)
    body += "".join(box(-0.42, y, 0.84, 0.28, paint("#07090e"), round_by=0.06) for y in (-0.56, 0.28))
    body += box(-0.37, -0.75, 0.74, 1.5, shell, round_by=0.2) + box(-0.025, -0.7, 0.05, 0.36, trim)
    body += "".join(trace([(x, 0.3), (x * 1.2, 0.78), (x * 0.75, 0.72)], trim) for x in (-0.32, 0.32))
    body += trace([(-0.3, -0.26), (0, -0.33), (0.3, -0.26), (0.27, 0.44), (-0.27, 0.44)], paint(_GLASS))
    body += box(-0.25, -0.1, 0.5, 0.4, paint(code(mix(colour, WHITE, 0.7 if lit else 0.1))), round_by=0.08)
    if lit:
        for x in (-0.23, 0.23):
            body += disc(x, -0.69, 0.075, paint(_BEAM)) + disc(x * 1.3, 0.76, 0.13, paint("#ff3b2a", 0.3))
            body += disc(x * 1.3, 0.75, 0.055, paint("#ff6a55"))
        body = beams + body
    return centred(placed(body, 0, 0, facing), 1.9, scale)


@lru_cache(128)
def sign(name: str, colour: Colour, scale: float) -> pygame.Surface:
    """A diamond plate, 1.1" across, so that it is not taken for a figure's base."""
    plate = box(-0.44, -0.44, 0.88, 0.88, paint(code(colour), 1, code(INK), 0.05), round_by=0.14)
    plate += box(-0.385, -0.385, 0.77, 0.77, paint("none", 0.7, code(CREAM), 0.025), round_by=0.1)
    return centred(placed(plate, 0, 0, 45) + glyph(name, INK, 0.56, 2.6), 0.7, scale)
