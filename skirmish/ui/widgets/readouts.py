"""Small things that several screens show: the logo, a title, a die and a list of goals."""

from collections.abc import Sequence

import pygame

from skirmish.draw import vector
from skirmish.draw.palette import CREAM, DIM, GOLD, INK, TEAL, VERMILION
from skirmish.engine.scene import Goal
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, padded, row, square_at

_SIDE = 420


def logo(ui: Ui, x: float, y: float, radius: float) -> None:
    for share, colour in ((1, VERMILION), (0.58, INK), (0.25, CREAM)):
        ui.plate(square_at(x, y, 2 * radius * share), colour, radius)


def page_and_side(ui: Ui, gap: float = 30) -> list[pygame.FRect]:
    """The two parts of a screen on which a game is got ready."""
    return row(padded(ui.area, x=30, top=20, bottom=22), REST, _SIDE, gap=gap)


def masthead(ui: Ui, area: pygame.FRect, kicker: str, title: str, back: Action) -> None:
    words, button = row(area, REST, 104, gap=10)
    above, below = column(words, 18, REST)
    ui.label(above, kicker, 12, TEAL, "caps")
    ui.label(below, title.upper(), 42, CREAM, "title")
    ui.button(aligned(button, button.width, 40), "Back", back, icon="arrow-left", size=14)


def die_face(face: int, size: int, sides: int = 6, digit: int | None = None) -> pygame.Surface:
    """`digit` is its place among percentile dice. Those show a 10 as 0, and the tens die is gold."""
    return vector.die(face if digit is None else face % 10, size, sides, GOLD if digit == 0 else CREAM)


def goals(ui: Ui, shown: Sequence[Goal], stack: Stack) -> None:
    looks = {"open": ("circle", DIM, CREAM), "met": ("circle-check", TEAL, DIM), "failed": ("circle-x", VERMILION, DIM)}
    for goal in shown:
        icon, colour, ink = looks[goal.state]
        ui.icon(icon, stack.x + 9, stack.y + 10, 18, colour)
        stack.y = ui.paragraph(goal.text, stack.x + 27, stack.y, stack.width - 27, 14, colour=ink) + 8
