"""Where the panels float. Nothing here depends on what they show, so the board never shifts for them."""

from typing import NamedTuple

from pygame import FRect

from skirmish.ui.widgets.layout import REST, column, padded, row

MARGIN = 14
GAP = 8
TOOL = 34
"""The side of a small square button."""
TOOLS = 7
PILL = 48
STRIP = 40
BAR = 72
_LEFT = 244
_RIGHT = 262
_MAIN = 336
_FOOT = 124
"""The depth of all that stands along the bottom."""


class Places(NamedTuple):
    left: FRect
    """For the team, and a sheet beneath it."""
    top: FRect
    right: FRect
    """For the objectives, the log and advice."""
    tools: FRect
    bar: FRect
    main: FRect
    """For the gold button, and the lesser ones above it."""
    clear: FRect
    """What no panel covers for long."""


def places_in(window: FRect) -> Places:
    inside = padded(window, x=MARGIN, y=MARGIN)
    body, foot = column(inside, REST, _FOOT - MARGIN, gap=GAP)
    left, middle, right = row(body, _LEFT, REST, _RIGHT, gap=GAP)
    top, clear = column(middle, PILL, REST, gap=GAP)
    tools, bar, main = row(foot, TOOLS * TOOL + 12, REST, _MAIN, gap=GAP)
    return Places(left, top, right, tools, column(bar, REST, BAR)[1], main, clear)


def centred_in(area: FRect, room: FRect, window: FRect) -> FRect:
    """In the middle of the window if it can be, and in any case within its room, whose bottom it stands on."""
    return area.move_to(centerx=window.centerx, bottom=room.bottom).clamp(room.inflate(0, 2 * area.height))
