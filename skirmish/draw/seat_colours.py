"""The players' colours. They are the same in every palette, being far apart to every kind of eye."""

from skirmish.draw.palette import Colour, rgb
from skirmish.files.saves.party import COLOURS

_SHADES = ("#4392ff", "#f8ec30", "#f293cb", "#20855a", "#ffffff", "#f07400")
SEAT_COLOURS: dict[str, Colour] = dict(zip(COLOURS, map(rgb, _SHADES), strict=True))
