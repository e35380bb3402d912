"""The colours."""

from skirmish.engine.scene import Tone
from skirmish.files.settings import COLOUR_BLIND, USUAL, read_settings

Colour = tuple[int, int, int]


def rgb(code: str) -> Colour:
    return (int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16))


def code(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return (red, green, blue)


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
PALETTE = PALETTES[read_settings()[0].palette]
"""Chosen once, since every sprite and tile is remembered by its colours."""
TEAL, VERMILION, GOLD, _CHIEF, _NEUTRAL = PALETTE

TONES: dict[Tone, Colour] = {
    "ours": TEAL,
    "theirs": VERMILION,
    "chief": _CHIEF,
    "neutral": _NEUTRAL,
    "attention": GOLD,
    "plain": DIM,
}
