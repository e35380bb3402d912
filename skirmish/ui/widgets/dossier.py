"""A sheet of paper in a manila folder, on which the menu and the debrief keep a player's medals."""

from pygame import FRect

from skirmish.draw.palette import BLACK, CREAM, INK, VERMILION, mix, rgb
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, padded

MANILA = rgb("#c9a45c")
PAPER = mix(CREAM, MANILA, 0.1)
SHADED = mix(CREAM, MANILA, 0.36)
"""Paper under a clipping, and the rules across it."""
PENCIL = mix(INK, PAPER, 0.32)
"""Lesser words on paper."""
FADED = mix(INK, PAPER, 0.58)
STAMP = mix(VERMILION, BLACK, 0.28)
_TAB = 22


def draw_dossier(ui: Ui, area: FRect, label: str) -> FRect:
    """Gives the room on the paper."""
    paper = padded(area, top=_TAB, right=6, bottom=6)
    ui.plate(paper.move(6, 6), MANILA, 8)
    ui.plate(FRect(area.x + 8, area.y, ui.measure(label, 11, "caps") + 30, _TAB + 10), MANILA, 7)
    ui.text(label, area.x + 23, area.y + _TAB / 2 + 1, 11, INK, face="caps")
    ui.plate(paper, PAPER, 6)
    return padded(paper, x=14, y=14)


def heading(ui: Ui, stack: Stack, text: str, aside: str = "") -> None:
    line = stack.take(16, gap=8)
    ui.label(line, text, 11, STAMP, "caps")
    ui.label(line, aside, 12, PENCIL, "medium", anchor="right")
