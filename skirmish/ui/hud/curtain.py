"""The curtain that hides the table while the screen changes hands."""

from collections.abc import Sequence

from skirmish.draw.palette import DIM, INK, Colour
from skirmish.draw.seat_colours import SEAT_COLOURS
from skirmish.files.saves.party import Player
from skirmish.ui.widgets.backdrop import draw_backdrop
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, padded, row

_CHIP = 40
_ACROSS = 3


def draw_curtain(
    ui: Ui,
    title: str,
    colour: Colour,
    words: str,
    *,
    players: Sequence[Player] = (),
    lift: Action,
    others: Sequence[tuple[str, Action]] = (),
) -> None:
    """`title` says whom it is to be lifted for, and `players` names them."""
    draw_backdrop(ui)
    chips = (_CHIP + 8) * len(players[::_ACROSS])
    page = aligned(padded(ui.area, left=110), 480, 304 + chips, "start")
    kicker, name, people, text, buttons = column(page, 44, 100, chips, REST, 52)
    ui.label(kicker, "Eyes only", 16, DIM, "caps")
    ui.text(title.upper(), name.x, name.y + 42, 84, colour, face="title")
    for cell, player in zip(Stack(people).grid(len(players), _ACROSS, _CHIP, 8), players, strict=True):
        ui.plate(cell, SEAT_COLOURS[player.colour], 10)
        ui.label(padded(cell, x=10), player.name, 17, INK, "bold", anchor="centre")
    ui.write(Stack(text), words, 18)
    first, *rest = row(buttons, 300, *(max(120, ui.measure(label, 15, "bold") + 32) for label, _ in others), gap=12)
    ui.button(first, "Lift the curtain", lift, "main", "eye", size=17)
    for cell, (label, action) in zip(rest, others, strict=True):
        ui.button(cell, label, action)
