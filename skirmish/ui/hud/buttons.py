"""The buttons of the floating panels."""

from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, RAISED, TEAL, WHITE, Colour, mix
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import padded


class Button(NamedTuple):
    """`name` tells it from others with its label. `key` is written in its corner, and with `more` it opens a list."""

    label: str
    icon: str
    action: Action
    tip: str = ""
    barred: str = ""
    on: bool = False
    key: str = ""
    name: str = ""
    more: bool = False
    idle: bool = False
    """It looks barred, but can be pressed to learn why."""

    @property
    def look(self) -> tuple[object, ...]:
        """All but its action, which is made anew in each frame."""
        return (*self[:2], *self[3:])


def _hot(ui: Ui, area: FRect, button: Button) -> bool:
    action = None if button.barred else button.action
    return ui.hot(area, button.name or button.label, action, button.barred or button.tip)


def _pressable(ui: Ui, area: FRect, button: Button, fill: Colour | None, radius: float = 8) -> Colour:
    """Draws its plate, and gives the colour for what is on that."""
    over = _hot(ui, area, button)
    if button.barred or (button.idle and not over):
        fill = fill and mix(fill, INK, 0.6)
    elif button.on:
        fill = mix(TEAL, WHITE, 0.15) if over else TEAL
    elif over:
        fill = RAISED
    if fill:
        ui.plate(area, fill, radius)
    return INK if button.on and not button.barred else FAINT if button.barred or button.idle else CREAM


def _explained(ui: Ui, button: Button) -> AbstractContextManager[None]:
    """One with no tip has its odds beside it, which a term's meaning would cover."""
    return ui.explaining(marked=False) if button.tip or button.barred else nullcontext()


def tool(ui: Ui, area: FRect, button: Button) -> None:
    """An icon alone, whose label is its tip."""
    ink = _pressable(ui, area, button._replace(tip=button.tip or button.label), None)
    ui.icon(button.icon, *area.center, 18, ink)


def tile(ui: Ui, area: FRect, button: Button) -> None:
    """An icon over a label."""
    ink = _pressable(ui, area, button, CARD)
    faint = DIM if ink == CREAM else ink
    if button.key:
        ui.text(button.key, area.x + 6, area.y + 10, 11, faint, face="medium")
    if button.more:
        ui.icon("chevron-up", area.right - 10, area.y + 10, 12, faint)
    ui.icon(button.icon, area.centerx, area.y + 23, 22, ink)
    with _explained(ui, button):
        ui.label(padded(area, x=2, top=38, bottom=4), button.label, 12, ink, "bold", anchor="centre")


def fits_a_tile(ui: Ui, label: str, width: float) -> bool:
    return ui.measure(label, 11, "bold") <= width - 4


def strip_width(ui: Ui, button: Button) -> float:
    return ui.measure(button.label, 13, "bold") + 22 + (23 if button.icon else 0) + (15 if button.key else 0)


def strip(ui: Ui, area: FRect, button: Button, fill: Colour | None = CARD) -> None:
    """A key, an icon and a label in a row."""
    ink, x = _pressable(ui, area, button, fill), area.x + 10
    if button.key:
        ui.text(button.key, x, area.centery, 11, DIM if ink == CREAM else ink, face="medium")
        x += 15
    if button.icon:
        ui.icon(button.icon, x + 8, area.centery, 17, ink)
        x += 23
    with _explained(ui, button):
        ui.text(button.label, x, area.centery, 13, ink, face="bold", room=area.right - x - 6)


def gold(ui: Ui, area: FRect, button: Button) -> None:
    """The one button of a screen that moves things on. While it is barred, it is a dark pane with its label."""
    over = _hot(ui, area, button)
    ui.glass(area, Glass(11))
    if button.barred:
        ui.label(padded(area, x=10), button.label, 13, DIM, anchor="centre")
        return
    ui.plate(area, mix(GOLD, WHITE, 0.2) if over else GOLD, 11)
    words = padded(area, left=area.height / 3, right=36)
    if ui.measure(button.label.upper(), 17, "title") <= words.width:
        ui.label(words, button.label.upper(), 20, INK, "title")
    else:
        top = area.centery - ui.depth(button.label, words.width, 13, "bold") / 2
        ui.paragraph(button.label, words.x, top, words.width, 13, colour=INK, face="bold")
    ui.icon(button.icon, area.right - 22, area.centery, 20, INK)
