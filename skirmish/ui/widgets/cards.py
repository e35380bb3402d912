"""A figure's card."""

from math import ceil, inf

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, RAISED, TEAL, TONES, VERMILION, Colour
from skirmish.engine.scene import Sheet
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, Stretch, column, equal, padded, row, square_at

MOST_PIPS = 6

# The heights of a brief card, and of the parts of a whole one.
_BRIEF = 42
_HEAD = 56
_STATS = 53
_BAR = 26
_LINE = 13 * 1.42
_FOOT = 11


def _bare_height(sheet: Sheet) -> float:
    return _HEAD + (_STATS if sheet.stats else 0) + _BAR * ceil(len(sheet.bars) / 2) + _FOOT


def _notes(ui: Ui, sheet: Sheet, width: float, tallest: float) -> tuple[list[tuple[str, Colour]], bool]:
    """The lines under the numbers, and whether any were left out. The longest note gives way first."""
    notes = [list(ui.lines(text, width - 28, 13)) for text in (sheet.traits, sheet.kit, sheet.state)]
    cut = False
    while _bare_height(sheet) + _LINE * sum(map(len, notes)) > tallest and len(longest := max(notes, key=len)) > 1:
        longest[-2:], cut = [longest[-2].rstrip(" ·,…") + "…"], True
    return [(line, ink) for lines, ink in zip(notes, (GOLD, DIM, CREAM), strict=True) for line in lines], cut


def card_height(ui: Ui, sheet: Sheet, width: float, tallest: float = inf) -> float:
    return _bare_height(sheet) + _LINE * len(_notes(ui, sheet, width, tallest)[0])


def card(
    ui: Ui,
    sheet: Sheet,
    stack: Stack,
    *,
    chosen: bool = False,
    brief: bool = False,
    action: Action | None = None,
    tallest: float = inf,
) -> None:
    """Notes that would make it taller than `tallest` are cut, and shown whole in its tip."""
    notes, cut = ([], False) if brief else _notes(ui, sheet, stack.width, tallest)
    area = stack.take(_BRIEF, gap=6) if brief else stack.take(_bare_height(sheet) + _LINE * len(notes), gap=10)
    tip = "\n".join(filter(None, (sheet.traits, sheet.kit, sheet.state))) if cut else ""
    over = ui.hot(area, f"card {sheet.id}", action, tip)
    ui.plate(area, RAISED if over and action else CARD, 10, TEAL if chosen else None)
    size, middle = (26, area.y + 21) if brief else (36, area.y + 30)
    disc = square_at(area.x + 12 + size / 2, middle, size)
    ui.plate(disc, FAINT if sheet.out else TONES[sheet.tone], size / 2)
    ui.icon(sheet.icon, *disc.center, size * 0.56)
    left = disc.right + 10
    room, ink = area.right - left - 8, DIM if sheet.out else CREAM
    ui.text(sheet.name, left, middle - (7 if brief else 9), 13 if brief else 16, ink, face="bold", room=room)
    _health(ui, *sheet.health, FRect(left, middle + 6, room - 2, 6))
    if brief:
        return
    body = Stack(padded(area, x=14, top=_HEAD))
    if sheet.stats:
        _stats(ui, sheet.stats, padded(body.take(_STATS), x=-10))
    for cell, (label, level, most) in zip(body.grid(len(sheet.bars), 2, _BAR, 12, 0), sheet.bars, strict=True):
        words, bar = column(cell, 14, 4, gap=1)
        wide = ui.label(words, _out_of(level, most), 11, GOLD if level > most else CREAM, "bold", anchor="right")
        ui.label(padded(words, right=wide + 2), label, 11, DIM)
        _bar(ui, level, most, bar, GOLD if level > most else DIM)
    for line, ink in notes:
        ui.label(padded(body.take(_LINE), right=-12), line, 13, ink)


def _stats(ui: Ui, stats: tuple[tuple[str, str], ...], area: FRect) -> None:
    """Up to three share the width equally. More have columns as wide as their words need."""
    many = len(stats) > 3
    needs = [
        max(ui.measure(label, 10, "medium"), ui.measure(value, 24, "title")) + 6 if many else 1
        for label, value in stats
    ]
    for cell, (label, value) in zip(row(area, *map(Stretch, needs)), stats, strict=True):
        number, words = column(cell, 32, 12)
        ui.label(padded(number, x=2), value, 24, CREAM, "title", anchor="centre")
        ui.label(padded(words, x=1.5), label, 10, DIM, "medium" if many else "caps", anchor="centre")


def _out_of(level: float, most: float) -> str:
    return f"{round(level, 1):g}/{round(most, 1):g}".replace("-", "−")


def _bar(ui: Ui, level: float, most: float, area: FRect, colour: Colour) -> None:
    ui.plate(area, INK, 3)
    if level > 0 and most > 0:
        ui.plate(row(area, max(area.height, area.width * min(1, level / most)))[0], colour, 3)


def _health(ui: Ui, level: float, most: float, area: FRect) -> None:
    if most > MOST_PIPS or level % 1 or most % 1:
        wide = ui.text(_out_of(level, most), area.right, area.centery, 11, CREAM, face="bold", anchor="right")
        _bar(ui, level, most, padded(area, right=max(wide, 50) + 6), VERMILION)
        return
    pitch = min(20.0, area.width / max(1, most))
    for number, pip in enumerate(row(area, *equal(int(most), pitch - 4), gap=4)):
        ui.plate(pip, VERMILION if number < level else INK, 3)
