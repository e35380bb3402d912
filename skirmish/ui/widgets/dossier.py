"""A sheet of paper in a manila folder, on which the menu and the debrief keep a player's medals."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from skirmish.draw.palette import BLACK, CREAM, INK, TEAL, VERMILION, WHITE, Colour, mix, rgb
from skirmish.ui.widgets.canvas import Action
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
    _tab(ui, area.x + 8, area.y, label, MANILA)
    return _paper(ui, area)


def draw_tabbed(ui: Ui, area: FRect, labels: Sequence[str], shown: str, show: Callable[[str], object]) -> FRect:
    """A dossier of several pages, each with its tab."""
    x = area.x + 8
    for label in labels:
        tab = FRect(x, area.y - 6, ui.measure(label, 11, "caps") + 30, _TAB + 6)
        over = ui.hot(tab, f"Page: {label}", partial(show, label))
        _tab(ui, x, area.y, label, PAPER if label == shown else SHADED if over else MANILA)
        x = tab.right + 4
    return _paper(ui, area)


def _tab(ui: Ui, x: float, y: float, label: str, colour: Colour) -> None:
    ui.plate(FRect(x, y, ui.measure(label, 11, "caps") + 30, _TAB + 10), colour, 7)
    ui.text(label, x + 15, y + _TAB / 2 + 1, 11, INK, face="caps")


def _paper(ui: Ui, area: FRect) -> FRect:
    paper = padded(area, top=_TAB, right=6, bottom=6)
    ui.plate(paper.move(6, 6), MANILA, 8)
    ui.plate(paper, PAPER, 6)
    return padded(paper, x=14, y=14)


def inked(ui: Ui, area: FRect, name: str, label: str, action: Action, *, quiet: bool = False) -> None:
    """A button on paper. A `quiet` one is only an outline."""
    over = ui.hot(area, name, action)
    if quiet:
        ui.plate(area, mix(PAPER, WHITE, 0.5) if over else None, 7, FADED)
    else:
        ui.plate(area, mix(TEAL, WHITE, 0.18) if over else TEAL, 7)
    ui.label(padded(area, x=8), label, 14 if area.height > 32 else 13, INK, "bold", anchor="centre")


def tool(ui: Ui, area: FRect, name: str, icon: str, action: Action, tip: str) -> None:
    """A button on paper that is only an icon."""
    over = ui.hot(area, name, action, tip)
    ui.plate(area, PAPER if over else None, 7, FADED)
    ui.icon(icon, *area.center, 16, STAMP if over else PENCIL)


def heading(ui: Ui, stack: Stack, text: str, aside: str = "") -> None:
    line = stack.take(16, gap=8)
    ui.label(line, text, 11, STAMP, "caps")
    ui.label(line, aside, 12, PENCIL, "medium", anchor="right")
