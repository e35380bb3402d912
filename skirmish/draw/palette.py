"""The colours."""

from skirmish.engine.scene import Tone

Colour = tuple[int, int, int]


def rgb(code: str) -> Colour:
    return (int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16))


def code(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return (red, green, blue)


INK, PANEL, CARD = rgb("#10151f"), rgb("#171e2b"), rgb("#202a3b")
CREAM, DIM, FAINT = rgb("#f3ead7"), rgb("#9aa5b8"), rgb("#5a667d")
TEAL, VERMILION, GOLD = rgb("#19b3a6"), rgb("#e8503a"), rgb("#f0b429")
RAISED, WHITE, BLACK = rgb("#2d3a51"), (255, 255, 255), (0, 0, 0)

TONES: dict[Tone, Colour] = {
    "ours": TEAL,
    "theirs": VERMILION,
    "chief": rgb("#a52a56"),
    "neutral": rgb("#6f86c9"),
    "attention": GOLD,
    "plain": DIM,
}
