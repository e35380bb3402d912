"""The colours.

The accents, and whatever is mixed from them, follow the palette that is in use, so they can be imported and kept like
any constant. Their channels must be read only when something is drawn. A picture that outlives a frame is either in a
module's `lru_cache`, which a change of palette empties, or has `in_use()` in its key.
"""

import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import cast

from skirmish.engine.scene import Tone
from skirmish.files.settings import COLOUR_BLIND, USUAL, read_settings

Colour = tuple[int, int, int]

_PAINTERS = ("skirmish.draw.", "skirmish.ui.")
_COLOURLESS = ("skirmish.draw.fonts", "skirmish.draw.runs", "skirmish.draw.lettering", "skirmish.draw.cast.parts")
"""These are told their colours, and what they remember is slow to make again."""
_in_use = read_settings()[0].palette


class Accent:
    """A colour that differs from one palette to another. It reads as the tuple that it is in the one in use."""

    __slots__ = ("shades",)

    def __init__(self, shades: dict[str, Colour]) -> None:
        self.shades = shades

    def __len__(self) -> int:
        return 3

    def __getitem__(self, channel: int) -> int:
        return self.shades[_in_use][channel]

    def __iter__(self) -> Iterator[int]:
        return iter(self.shades[_in_use])

    def __eq__(self, other: object) -> bool:
        return self.shades[_in_use] == other

    def __hash__(self) -> int:
        return hash(self.shades[_in_use])

    def __repr__(self) -> str:
        return repr(self.shades[_in_use])


def accent(shades: dict[str, Colour]) -> Colour:
    """A colour with a shade for each palette. pygame and numpy take it as they would a tuple."""
    return cast(Colour, Accent(shades))


def in_use() -> str:
    """The name of the palette."""
    return _in_use


def use(palette: str) -> None:
    """Change the palette, and forget every sprite that a module has remembered."""
    global _in_use
    if palette == _in_use:
        return
    _in_use = palette
    for name, module in list(sys.modules.items()):
        if name.startswith(_PAINTERS) and name not in _COLOURLESS:
            for member in vars(module).values():
                if hasattr(member, "cache_clear") and member.__module__ == name:
                    member.cache_clear()


def rgb(code: str) -> Colour:
    return (int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16))


def code(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    if type(a) is not tuple or type(b) is not tuple:
        return accent({palette: mix(_shade(a, palette), _shade(b, palette), share) for palette in PALETTES})
    return _mixed(a, b, share)


@lru_cache(1024)
def _mixed(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return (red, green, blue)


def _shade(colour: Colour | Accent, palette: str) -> Colour:
    return colour.shades[palette] if isinstance(colour, Accent) else (colour[0], colour[1], colour[2])


# Backgrounds, from the darkest up.
INK = rgb("#10151f")
PANEL = rgb("#171e2b")
CARD = rgb("#202a3b")
RAISED = rgb("#2d3a51")

# Lettering, from the brightest down.
CREAM = rgb("#f3ead7")
DIM = rgb("#9aa5b8")
FAINT = rgb("#5a667d")

WHITE = (255, 255, 255)
BLACK = (0, 0, 0)

PALETTES = {
    USUAL: tuple(map(rgb, ("#19b3a6", "#e8503a", "#f0b429", "#a52a56", "#6f86c9"))),
    # The first three are after Okabe and Ito. All five differ in lightness as well as in hue.
    COLOUR_BLIND: tuple(map(rgb, ("#45a9f5", "#e2660f", "#f0e442", "#6b1a3c", "#86898f"))),
}
TEAL, VERMILION, GOLD, _CHIEF, _NEUTRAL = (
    accent(dict(zip(PALETTES, shades, strict=True))) for shades in zip(*PALETTES.values(), strict=True)
)

TONES: dict[Tone, Colour] = {
    "ours": TEAL,
    "theirs": VERMILION,
    "chief": _CHIEF,
    "neutral": _NEUTRAL,
    "attention": GOLD,
    "plain": DIM,
}
