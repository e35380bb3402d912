"""A figure's card."""

from math import inf

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, RAISED, TEAL, TONES, VERMILION, Colour
from skirmish.engine.scene import Sheet
from skirmish.ui.kit import Action, Ui

MOST_PIPS = 6
_BRIEF, _HEAD, _STATS, _BAR, _LINE, _FOOT = 42, 56, 53, 26, 13 * 1.42, 11


def _bare_height(sheet: Sheet) -> float:
    return _HEAD + _STATS * bool(sheet.stats) + _BAR * -(-len(sheet.bars) // 2) + _FOOT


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
    x: float,
    y: float,
    width: float,
    *,
    chosen: bool = False,
    brief: bool = False,
    action: Action | None = None,
    tallest: float = inf,
) -> float:
    """Gives the `y` below it. Notes that would make it taller than `tallest` are cut, and shown whole in its tip."""
    notes, cut = ([], False) if brief else _notes(ui, sheet, width, tallest)
    area = FRect(x, y, width, _BRIEF if brief else _bare_height(sheet) + _LINE * len(notes))
    tip = "\n".join(filter(None, (sheet.traits, sheet.kit, sheet.state))) if cut else ""
    over = ui.hot(area, f"card {sheet.id}", action, tip)
    ui.plate(area, RAISED if over and action else CARD, 10, TEAL if chosen else None)
    size, middle = (26, y + 21) if brief else (36, y + 30)
    ui.plate(FRect(x + 12, middle - size / 2, size, size), FAINT if sheet.out else TONES[sheet.tone], size / 2)
    ui.icon(sheet.icon, x + 12 + size / 2, middle, size * 0.56)
    left = x + size + 22
    room, ink = area.right - left - 8, DIM if sheet.out else CREAM
    ui.text(sheet.name, left, middle - (7 if brief else 9), 13 if brief else 16, ink, "bold", room=room)
    _health(ui, *sheet.health, FRect(left, middle + 6, room - 2, 6))
    if brief:
        return area.bottom + 6
    y += _HEAD
    _stats(ui, sheet.stats, x + 4, y, width - 8)
    y += _STATS * bool(sheet.stats)
    half = (width - 40) / 2
    for place, (label, level, most) in enumerate(sheet.bars):
        bar = FRect(x + 14 + place % 2 * (half + 12), y + place // 2 * _BAR + 15, half, 4)
        wide = ui.text(_out_of(level, most), bar.right, bar.y - 8, 11, GOLD if level > most else CREAM, "bold", "right")
        ui.text(label, bar.x, bar.y - 8, 11, DIM, room=half - wide - 2)
        _bar(ui, level, most, bar, GOLD if level > most else DIM)
    y += _BAR * -(-len(sheet.bars) // 2)
    for place, (line, ink) in enumerate(notes):
        ui.text(line, x + 14, y + _LINE * (place + 0.5), 13, ink, room=width - 16)
    return area.bottom + 10


def _stats(ui: Ui, stats: tuple[tuple[str, str], ...], x: float, y: float, width: float) -> None:
    """Up to three share the width equally. More have columns as wide as their words need."""
    many = len(stats) > 3
    needs = [
        max(ui.measure(label, 10, "medium"), ui.measure(value, 24, "title")) + 6 if many else 1
        for label, value in stats
    ]
    for (label, value), need in zip(stats, needs, strict=True):
        each = width * need / sum(needs)
        ui.text(value, x + each / 2, y + 16, 24, CREAM, "title", "centre", each - 4)
        ui.text(label, x + each / 2, y + 38, 10, DIM, "medium" if many else "caps", "centre", each - 3)
        x += each


def _out_of(level: float, most: float) -> str:
    return f"{round(level, 1):g}/{round(most, 1):g}".replace("-", "−")


def _bar(ui: Ui, level: float, most: float, area: FRect, colour: Colour) -> None:
    ui.plate(area, INK, 3)
    if level > 0 and most > 0:
        ui.plate(FRect(area.topleft, (max(area.height, area.width * min(1, level / most)), area.height)), colour, 3)


def _health(ui: Ui, level: float, most: float, area: FRect) -> None:
    if most > MOST_PIPS or level % 1 or most % 1:
        wide = ui.text(_out_of(level, most), area.right, area.centery, 11, CREAM, "bold", "right")
        _bar(ui, level, most, FRect(area.topleft, (area.width - max(wide, 50) - 6, area.height)), VERMILION)
        return
    pitch = min(20.0, area.width / max(1, most))
    for pip in range(int(most)):
        ui.plate(FRect(area.x + pip * pitch, area.y, pitch - 4, area.height), VERMILION if pip < level else INK, 3)
