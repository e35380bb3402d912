"""The players' colours. They are the same in every palette, being far apart to every kind of eye."""

from skirmish.draw.palette import Colour, rgb
from skirmish.files.saves.party import COLOURS

_SHADES = ("#4f8dff", "#f5e63c", "#f7b0d8", "#14946a", "#ffffff", "#e0740f")
SEAT_COLOURS: dict[str, Colour] = dict(zip(COLOURS, map(rgb, _SHADES), strict=True))
