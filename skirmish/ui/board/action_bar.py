"""What a question offers: the bar of numbered buttons, their lists, a dial, or a few answers above the bar."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, RAISED, TEAL, VERMILION
from skirmish.engine.questions import Knob, Option
from skirmish.ui.board.ordering import Ordering
from skirmish.ui.hud.buttons import Button, fits_a_tile, strip, strip_width, tile
from skirmish.ui.hud.places import BAR, GAP, centred_in
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row

MOST_NOTCHES = 7
"""To a row, where they have prices."""
MOST_NAMES = 4
"""To a row, where they do not."""
LONGEST_COLUMN = 7
_SLOT, _LESSER, _RULE = 76, 52, 5
_PAD, _BETWEEN = 6, 4
_LINE = 34
_DIAL = 440
_ANSWERS = 620


def looks(buttons: Sequence[Button]) -> list[tuple[object, ...]]:
    return [button.look for button in buttons]


def slot_label(ui: Ui, own: str, general: str) -> str:
    """An option's own name if it fits its button, and otherwise the slot's."""
    return own if fits_a_tile(ui, own, _SLOT) else general


def draw_bar(ui: Ui, owner: object, slots: Sequence[Button], lesser: Sequence[Button], room: FRect) -> FRect:
    """Its size depends only on how many buttons it has. `owner` is whatever their actions belong to."""

    def draw() -> FRect:
        rest = 2 * _PAD + len(lesser) * (_LESSER + _BETWEEN) + (_RULE if slots else -_BETWEEN)
        each = min(_SLOT, (room.width - rest) / max(1, len(slots)) - _BETWEEN)
        area = centred_in(FRect(0, 0, rest + len(slots) * (each + _BETWEEN), BAR), room, ui.area)
        inside = padded(area, x=_PAD, y=_PAD)
        cells = row(inside, *equal(len(slots), each), gap=_BETWEEN)
        cells += row(inside, *equal(len(lesser), _LESSER), gap=_BETWEEN, align="end")
        for cell, button in zip(cells, (*slots, *lesser), strict=True):
            tile(ui, cell, button)
        return area

    return ui.floating("bar", (owner, looks(slots), looks(lesser)), draw)


def draw_list(ui: Ui, owner: object, buttons: Sequence[Button], over: FRect) -> FRect:
    """The options that share a slot, standing on it. They are numbered down each column."""

    def draw() -> FRect:
        columns = ceil(len(buttons) / LONGEST_COLUMN)
        deep = ceil(len(buttons) / columns)
        width = max(150, *(strip_width(ui, button) for button in buttons)) + 8
        area = FRect(0, 0, columns * (width + 3) - 3 + 2 * _PAD, deep * (_LINE + 3) - 3 + 2 * _PAD)
        area = area.move_to(centerx=over.centerx, bottom=over.y - _PAD - GAP / 2).clamp(ui.area)
        for place, button in enumerate(buttons):
            x, y = area.x + _PAD + place // deep * (width + 3), area.y + _PAD + place % deep * (_LINE + 3)
            strip(ui, FRect(x, y, width, _LINE), button)
        return area

    return ui.floating("list", (owner, looks(buttons), tuple(over)), draw, look=Glass(12, TEAL))


def draw_answers(ui: Ui, owner: object, prompt: str, hint: str, buttons: Sequence[Button], bar: FRect) -> FRect:
    """A question that is no figure's go, with its answers."""

    def draw() -> FRect:
        each = max((strip_width(ui, button) + 8 for button in buttons), default=0)
        across = max(1, min(len(buttons), int(_ANSWERS // (each + _BETWEEN))))
        across = ceil(len(buttons) / ceil(len(buttons) / across)) if buttons else 1
        words = max(ui.measure(prompt, 15, "bold"), ui.measure(hint, 13)) + 4
        width = min(_ANSWERS, max(words, across * (each + _BETWEEN) - _BETWEEN))
        stack = Stack(FRect(34, 32, width, 0))
        with ui.explaining(marked=False):
            ui.write(stack, prompt, 15, CREAM, "bold")
            ui.write(stack, hint, 13, DIM)
        stack.skip(8 if buttons else 2)
        for cell, button in zip(stack.grid(len(buttons), across, 40, _BETWEEN), buttons, strict=True):
            strip(ui, cell, button)
        return FRect(20, 20, width + 28, stack.y - 10)

    shows = (owner, prompt, hint, looks(buttons))
    return ui.floating("answers", shows, draw, partial(_above, bar), look=Glass(12, TEAL))


def _above(bar: FRect, area: FRect) -> FRect:
    return area.move_to(centerx=bar.centerx, bottom=bar.y - GAP)


def draw_dial(ui: Ui, ordering: Ordering, option: Option, press: Callable[[Option], None], bar: FRect) -> FRect:
    """It is low and wide, so that the board stays in view while it is set."""
    refusal = "" if option.pick else ordering.preview.refusal

    def draw() -> FRect:
        stack = Stack(FRect(32, 30, _DIAL, 0))
        back, head, use = row(stack.take(32, gap=6), 36, REST, 210, gap=8)
        ui.button(back, "Back (Esc)", partial(ordering.select, ordering.default), icon="undo-2")
        with ui.explaining():
            ui.label(head, option.label, 15, TEAL, "bold")
        if option.pick is None:
            ui.button(use, f"Use {option.label}", partial(press, option), "on", option.icon, barred=refusal, size=13)
        else:
            ui.label(use, "Set it, then click on the board", 12, DIM, anchor="right")
        for knob in ordering.dialling.knobs:
            _draw_knob(ui, ordering, knob, stack)
        return FRect(20, 20, _DIAL + 24, stack.y - 14)

    shows = (ordering, option.label, ordering.dialling.knobs, refusal)
    return ui.floating("dial", shows, draw, partial(_above, bar), look=Glass(12, TEAL))


def _draw_knob(ui: Ui, ordering: Ordering, knob: Knob, stack: Stack) -> None:
    head = stack.take(17, gap=2)
    with ui.explaining(named=False, marked=False):
        wide = ui.label(head, knob.label, 11, DIM, "caps")
        ui.label(padded(head, left=wide + 8), knob.note, 12, DIM, anchor="right")
    priced = any(notch.price for notch in knob.notches)
    across, height = (min(len(knob.notches), MOST_NOTCHES), 36) if priced else (MOST_NAMES, 24)
    for place, cell in enumerate(stack.grid(len(knob.notches), across, height, gap=3)):
        notch, on = knob.notches[place], place == knob.at
        over = ui.hot(cell, f"{knob.label}: {notch.label}", partial(ordering.turn, knob, place))
        ui.plate(cell, TEAL if on else RAISED if over else CARD, 6, VERMILION if notch.dear else None)
        name, price = column(cell, 24, 6)
        ui.label(padded(name, x=2), notch.label, 12, INK if on else CREAM, "bold", anchor="centre")
        ink = INK if on else VERMILION if notch.dear else GOLD
        ui.label(padded(price, x=1), notch.price, 11, ink, "medium", anchor="centre")
    stack.skip(3)
