"""The drawings of which people are made, and the colours that a look gives them.

A drawing has one stroke on each line, in SVG's own notation for paths:

    fill COLOUR PATH              line COLOUR WIDTH PATH        oval COLOUR X Y ACROSS [DOWN]
    band COLOUR WIDTH PATH        use NAME                      pair STROKE

A `band` is a line with square ends, `use` brings in one of the file's `[shared]` drawings, and `pair` draws a stroke
and its mirror image. A colour is `coat`, `trim`, `skin`, `hair`, `hat`, one of `_FIXED` or #rrggbb. Each `+` after it
lightens it and each `-` darkens it, and `@40` makes it 40% opaque.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from skirmish.draw.palette import code, mix, rgb
from skirmish.engine.looks import Look

Inks = Mapping[str, str]

_FIXED = {
    "ink": "#171522", "white": "#fbf6ea", "gold": "#f2b632", "steel": "#c6cfde", "iron": "#3d4459", "wood": "#a5673a",
    "red": "#d22f3c", "glass": "#cdeff5",
}  # fmt: skip
_LIGHT, _SHADE, _BLUSH = (255, 250, 236), (22, 16, 48), (96, 28, 44)
"""Shade is blue on cloth, and red on skin, which would otherwise look bruised."""
_COLOUR = re.compile(r"(#\w{6}|[a-z]+)([+-]*)(?:@(\d+))?")


@cache
def drawings(file: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{file}.toml").read_text(encoding="utf-8"))


def inks_of(look: Look) -> dict[str, str]:
    parts = {"coat": "colour", "trim": "trim", "skin": "skin", "hair": "hair_colour", "hat": "hat_colour"}
    return _FIXED | {ink: look.code(part) for ink, part in parts.items()}


def svg_of(file: str, drawing: str, inks: Inks) -> str:
    return "".join(_stroke(file, line.strip(), inks) for line in drawing.splitlines() if line.strip())


def stretched(svg: str, across: float, down: float = 1) -> str:
    return f'<g transform="scale({across} {down})">{svg}</g>'


def _stroke(file: str, line: str, inks: Inks) -> str:
    kind, rest = line.split(maxsplit=1)
    if kind == "pair":
        half = _stroke(file, rest, inks)
        return half + stretched(half, -1)
    if kind == "use":
        return svg_of(file, drawings(file)["shared"][rest], inks)
    written, shape = rest.split(maxsplit=1)
    name, steps, percent = _parsed(written)
    colour, opacity = _toned(inks.get(name, name), steps, skin=name == "skin"), percent / 100
    if kind == "fill":
        return f'<path d="{shape}" fill="{colour}" fill-opacity="{opacity}"/>'
    if kind == "oval":
        x, y, *radii = shape.split()
        return f'<ellipse cx="{x}" cy="{y}" rx="{radii[0]}" ry="{radii[-1]}" fill="{colour}" fill-opacity="{opacity}"/>'
    width, path = shape.split(maxsplit=1)
    ends = {"line": "round", "band": "butt"}[kind]
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-opacity="{opacity}" stroke-width="{width}" '
        f'stroke-linecap="{ends}" stroke-linejoin="round"/>'
    )


@cache
def _parsed(written: str) -> tuple[str, str, int]:
    match = _COLOUR.fullmatch(written)
    assert match, written
    return match[1], match[2], int(match[3] or 100)


@lru_cache(1024)
def _toned(colour: str, steps: str, *, skin: bool) -> str:
    toned = rgb(colour)
    for step in steps:
        toned = mix(toned, _LIGHT, 0.2) if step == "+" else mix(toned, _BLUSH if skin else _SHADE, 0.24)
    return code(toned)
