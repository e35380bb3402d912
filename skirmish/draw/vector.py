"""Smooth shapes, written as SVG and rasterised by SDL_image, and the sprites made that way."""

import io
from collections.abc import Iterable
from functools import cache, lru_cache

import pygame

from skirmish.draw.lettering import set_in
from skirmish.draw.palette import CREAM, FAINT, INK, Colour, code, mix
from skirmish.engine.values import Point
from skirmish.files.library import ASSETS

_PIPS = {
    0: "", 1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568",
}  # fmt: skip
"""Where the pips of each face are, on a grid of three by three that is numbered row by row."""


def paint(fill: str = "none", alpha: float = 1, stroke: str = "", width: float = 0.05) -> str:
    """The attributes that give an SVG shape its fill and line."""
    line = f' stroke="{stroke}" stroke-width="{width:.3f}" stroke-opacity="{alpha:.2f}"' if stroke else ""
    return f'fill="{fill}" fill-opacity="{alpha:.2f}"{line}'


def box(x: float, y: float, width: float, height: float, style: str, round_by: float = 0) -> str:
    size = f'width="{max(0.0, width):.3f}" height="{max(0.0, height):.3f}"'
    return f'<rect x="{x:.3f}" y="{y:.3f}" {size} rx="{round_by:.3f}" {style}/>'


def disc(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle cx="{x:.3f}" cy="{y:.3f}" r="{max(0.0, radius):.3f}" {style}/>'


def trace(points: Iterable[Point], style: str, *, closed: bool = True) -> str:
    steps = "L".join(f"{x:.3f} {y:.3f}" for x, y in points)
    end = "Z" if closed else ""
    return f'<path d="M{steps}{end}" {style}/>'


def placed(body: str, x: float, y: float, turn: float = 0, scale: float = 1) -> str:
    return f'<g transform="translate({x:.3f} {y:.3f}) rotate({turn:.1f}) scale({scale:.5f})">{body}</g>'


def rasterise(body: str, size: tuple[int, int], origin: Point = (0, 0), scale: float = 1) -> pygame.Surface:
    """A picture of some SVG. `origin` is the pixel at which the drawing's own 0,0 falls."""
    svg = f'<svg width="{size[0]}" height="{size[1]}">{placed(body, *origin, 0, scale)}</svg>'
    drawn = pygame.image.load(io.BytesIO(svg.encode()), "drawing.svg")
    return drawn.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def centred(body: str, half: float, scale: float) -> pygame.Surface:
    """A drawing about its own 0,0, reaching `half` units each way."""
    side = int(half * scale) + 2
    return rasterise(body, (2 * side, 2 * side), (side, side), scale)


@cache
def _icon_shapes(name: str) -> str:
    text = (ASSETS / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    return text[text.index(">") + 1 : text.rindex("</svg>")]


def glyph(name: str, colour: Colour, size: float, weight: float = 2.1) -> str:
    """An icon centred on 0,0. "?" and "!" are drawn bare, for badges."""
    bare = {"?": '<path d="M8 8a4 4 0 1 1 6 3.5c-1.500 .9-2 1.500-2 3"/>', "!": '<path d="M12 4v10"/>'}
    shapes = bare[name] + '<path d="M12 19.500v.1"/>' if name in bare else _icon_shapes(name)
    style = (
        f'fill="none" stroke="{code(colour)}" stroke-width="{weight}" stroke-linecap="round" stroke-linejoin="round"'
    )
    return placed(f"<g {style}>{shapes.replace('currentColor', code(colour))}</g>", -size / 2, -size / 2, 0, size / 24)


@lru_cache(512)
def icon(name: str, colour: Colour, size: int) -> pygame.Surface:
    return centred(glyph(name, colour, size), size / 2, 1)


@lru_cache(256)
def plate(
    size: tuple[int, int], fill: Colour | None, radius: int, edge: Colour | None = None, width: int = 1
) -> pygame.Surface:
    """A rounded rectangle. Only its corners are rasterised; the rest is stretched from them."""
    # An edge that was wider than the corner would reach the middle, and be stretched over the whole.
    radius = max(1, min(max(radius, width + 1 if edge else 0), size[0] // 2, size[1] // 2))
    side, inset = 2 * radius + 2, width / 2 if edge else 0
    style = paint(code(fill) if fill else "none", 1, code(edge) if edge else "", width)
    small = rasterise(
        box(inset, inset, side - 2 * inset, side - 2 * inset, style, round_by=radius - inset), (side, side)
    )
    return stretched(small, size)


def stretched(small: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """A larger picture with the corners of a square one, whose two middle rows and columns fill the rest."""
    whole, radius = pygame.Surface(size, pygame.SRCALPHA), small.width // 2 - 1
    spans = [
        ((0, radius, 0, radius), (radius, 2, radius, n - 2 * radius), (radius + 2, radius, n - radius, radius))
        for n in size
    ]
    for from_x, across, to_x, wide in spans[0]:
        for from_y, down, to_y, high in spans[1]:
            if wide > 0 and high > 0:
                part = pygame.transform.scale(small.subsurface(from_x, from_y, across, down), (wide, high))
                whole.blit(part, (to_x, to_y), special_flags=pygame.BLEND_RGBA_MAX)
    return whole


def _shadow(radius: float) -> str:
    return "".join(disc(0.06, 0.1, radius + grow, paint("#000000", 0.11)) for grow in (0.12, 0.07, 0.02))


@lru_cache(512)
def figure(name: str, colour: Colour, scale: float, facing: int | None) -> pygame.Surface:
    """A 1" base, with a pointer for its facing."""
    pointer = ""
    if facing is not None:
        pointer = placed(trace([(-0.24, -0.4), (0, -0.76), (0.24, -0.4)], paint(code(CREAM))), 0, 0, facing)
    base = disc(0, 0, 0.5, paint(code(CREAM))) + disc(0, 0, 0.435, paint(code(colour)))
    return centred(_shadow(0.5) + pointer + base + glyph(name, CREAM, 0.56, 2.4), 0.8, scale)


@lru_cache(256)
def marker(name: str, colour: Colour, scale: float, alpha: float = 1) -> pygame.Surface:
    """A dark disc with a coloured rim: things, bodies and memories."""
    base = disc(0, 0, 0.44, paint(code(INK), alpha, code(colour), 0.07))
    shadow = _shadow(0.44) if alpha == 1 else ""
    return centred(shadow + base + glyph(name, colour, 0.52), 0.7, scale)


def numbered(sprite: pygame.Surface, number: int, size: float, colour: Colour, shift: Point = (0, 0)) -> pygame.Surface:
    numeral = set_in(str(number), "bold", round(size), colour)
    # Centred by its ink, since a line of type has more room below a numeral than above.
    inked = numeral.get_bounding_rect()
    x, y = ((sprite.size[n] - inked.size[n]) / 2 - inked.topleft[n] + shift[n] for n in (0, 1))
    sprite.blit(numeral, (round(x), round(y)))
    return sprite


@lru_cache(256)
def die(face: int, size: int, sides: int = 6, colour: Colour = CREAM) -> pygame.Surface:
    """A die's face. Only a d6 has pips, and a d3, which is a d6 with each face twice."""
    if sides == 10:
        rim = [(0, -0.55), (0.53, -0.13), (0.53, 0.17), (0, 0.55), (-0.53, 0.17), (-0.53, -0.13)]
        kite = [(0, -0.53), (0.41, 0.14), (0, 0.42), (-0.41, 0.14)]
        body = trace(rim, paint(code(mix(colour, FAINT, 0.4)), 1, code(INK), 0.04)) + trace(kite, paint(code(colour)))
        return numbered(centred(body, 0.56, size), face, size * (0.5 if face > 9 else 0.58), INK, (0, size * 0.03))
    blank = box(-0.5, -0.5, 1, 1, paint(code(colour)), round_by=0.2)
    if sides not in (3, 6) or face not in _PIPS:
        return numbered(centred(blank, 0.5, size), face, size * 0.6, INK)
    places = [divmod(int(place), 3) for place in _PIPS[face]]
    pips = "".join(disc((x - 1) * 0.25, (y - 1) * 0.25, 0.085, paint(code(INK))) for y, x in places)
    return centred(blank + pips, 0.5, size)
