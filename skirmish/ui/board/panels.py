"""The fixed panels round the board of the editor and the lab."""

from typing import NamedTuple

from pygame import FRect

from skirmish.draw.palette import CREAM, DIM
from skirmish.ui.widgets import readouts
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, column, padded, row

TOP_BAR = 62


class Regions(NamedTuple):
    """The parts of a screen with a board in its middle."""

    top: FRect
    left: FRect
    board: FRect
    tools: FRect
    right: FRect


def regions_of(ui: Ui, *, left: float = 252, right: float = 306, tools: float = 48) -> Regions:
    top, body = column(ui.area, TOP_BAR, REST)
    left_panel, middle, right_panel = row(body, left, REST, right)
    board, below = column(middle, REST, tools)
    return Regions(top, left_panel, board, below, right_panel)


def draw_title(ui: Ui, area: FRect, title: str, subtitle: str) -> None:
    """With the logo, at the left of the top bar."""
    readouts.logo(ui, area.x + 32, area.centery, 14)
    upper, lower = column(padded(area, left=58, top=13), 22, 22)
    ui.label(upper, title.upper(), 22, CREAM, "title")
    ui.label(lower, subtitle, 12, DIM)
