"""A look from the front, as a poster in flat inks."""

from functools import lru_cache
from math import cos, radians, sin

import pygame

from skirmish.draw.cast.parts import drawings, inks_of, stretched, svg_of
from skirmish.draw.cast.pictures import fitted
from skirmish.draw.palette import CREAM, INK, TONES, WHITE, Colour, code, mix
from skirmish.draw.vector import box, disc, paint, plate, rasterise, trace
from skirmish.engine.looks import SHAPES, Look
from skirmish.engine.scene import Tone
from skirmish.files.likenesses import likeness

_HEIGHT = 200
"""Of the poster, in the drawings' own units."""
_CLOSE_UP = 56
"""A portrait of fewer pixels than this shows little but the face."""
_SHOULDERS = {"slim": 0.86, "average": 1.0, "broad": 1.1, "huge": 1.28}
_HEADS = {"slim": 0.98, "average": 1.0, "broad": 1.03, "huge": 1.1}


def portrait(
    look: Look, size: int | tuple[int, int], tone: Tone = "plain", *, out: bool = False, radius: int = 0
) -> pygame.Surface:
    """A poster in the colour of a side, with corners of that `radius`. That of someone who is `out` is grey.

    It is kept, so it must not be drawn on.
    """
    width, height = (size, size) if isinstance(size, int) else size
    return _portrait(
        look._replace(held="", picture=look.picture if likeness(look.picture) else ""),
        (max(1, width), max(1, height)),
        TONES[tone],
        out=out,
        radius=radius,
    )


@lru_cache(256)
def _portrait(look: Look, size: tuple[int, int], colour: Colour, *, out: bool, radius: int) -> pygame.Surface:
    poster = _painted(look, size, colour)
    if out:
        poster = pygame.transform.grayscale(poster)
        poster.fill((140, 146, 164), special_flags=pygame.BLEND_RGB_MULT)
    if radius:
        poster.blit(plate(size, WHITE, radius), special_flags=pygame.BLEND_RGBA_MULT)
    return poster


def _painted(look: Look, size: tuple[int, int], colour: Colour) -> pygame.Surface:
    top, shown = (18, 152) if size[1] < _CLOSE_UP else (0, _HEIGHT)
    scale = size[1] / shown
    origin = (size[0] / 2, -top * scale)
    poster = rasterise(_backdrop(colour, size[0] / scale), size, origin, scale)
    if look.picture:
        poster.blit(fitted(look.picture, size))
        return poster
    sitter = rasterise(_sitter(look), size, origin, scale)
    # His own shadow and a rim of light lift him off a backdrop of any colour.
    for ink, opacity, shift in ((INK, 80, 7 * scale), (CREAM, 220, -max(1, 1.6 * scale))):
        shape = sitter.copy()
        shape.fill((0, 0, 0, opacity), special_flags=pygame.BLEND_RGBA_MULT)
        shape.fill(ink, special_flags=pygame.BLEND_RGB_ADD)
        poster.blit(shape, (round(shift), max(0, round(shift / 2))))
    poster.blit(sitter)
    return poster


def _backdrop(colour: Colour, width: float) -> str:
    """A sun with its rays."""
    rays = (
        [(0, 92), *((width * 2 * sin(radians(a)), 92 - width * 2 * cos(radians(a))) for a in (angle, angle + 12))]
        for angle in range(6, 360, 24)
    )
    return (
        box(-width, -10, 2 * width, _HEIGHT + 20, paint(code(mix(colour, INK, 0.28))))
        + "".join(trace(ray, paint(code(colour), 0.55)) for ray in rays)
        + disc(0, 92, 76, paint(code(colour)))
        + disc(-4, 88, 64, paint(code(mix(colour, CREAM, 0.24))))
    )


def _sitter(look: Look) -> str:
    art, inks = drawings("portraits"), inks_of(look)
    hat = art["hat"][look.hat]
    hair = {} if hat.get("close") else art["hair"][look.hair]
    # Hair that stands up behind the head would show round the crown of a hat.
    back = hair.get("back", "") if hat.get("open") or look.hair not in ("bun", "wild", "curls") else ""
    behind = (back, hat.get("back", ""))
    head = (
        art["face"][look.face],
        *(art["extras"][extra] for extra in SHAPES["extras"] if extra in look.extras),
        hair.get("sides", ""),
        hair.get("top", "") if hat.get("open") else "",
        hat.get("front", ""),
    )
    layers = ((behind, _HEADS), ((art["coat"][look.coat],), _SHOULDERS), (head, _HEADS))
    return "".join(stretched(svg_of("portraits", "\n".join(parts), inks), wide[look.body]) for parts, wide in layers)
