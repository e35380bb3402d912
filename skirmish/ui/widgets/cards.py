"""A figure's card."""

from math import ceil, inf

from pygame import FRect

from skirmish.draw.cast.portraits import portrait
from skirmish.draw.palette import CREAM, DIM, FAINT, GOLD, RAISED, TONES, VERMILION, Colour
from skirmish.engine.looks import Look
from skirmish.engine.scene import Sheet, Tone
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, Stretch, column, equal, padded, row

MOST_PIPS = 6

# The heights of the parts of a sheet.
_STATS = 53
_BAR = 28
_LINE = 13 * 1.42


def _bare_height(sheet: Sheet) -> float:
    return (_STATS if sheet.stats else 0) + _BAR * ceil(len(sheet.bars) / 2)


def _notes(ui: Ui, sheet: Sheet, width: float, tallest: float) -> tuple[list[tuple[str, Colour]], bool]:
    """The paragraphs under the numbers, and whether any were cut. The longest gives way first."""
    texts = (sheet.traits, sheet.kit, sheet.state)
    notes = [list(ui.lines(text, width, 13)) for text in texts]
    cut = set[int]()
    while _bare_height(sheet) + _LINE * sum(map(len, notes)) > tallest and len(longest := max(notes, key=len)) > 1:
        longest[-2:] = [longest[-2].rstrip(" ·,…")[:-1] + "…"]
        cut.add(notes.index(longest))
    shown = ["\n".join(notes[place]) if place in cut else text for place, text in enumerate(texts)]
    return list(zip(shown, (GOLD, DIM, CREAM), strict=True)), bool(cut)


def draw_portrait(ui: Ui, area: FRect, look: Look, tone: Tone, *, out: bool = False, radius: float = 8) -> None:
    box = ui.px(area)
    ui.surface.blit(portrait(look, box.size, tone, out=out, radius=round(radius * ui.scale)), box)


def face(ui: Ui, sheet: Sheet, area: FRect, *, faded: bool = False) -> None:
    """His portrait. A vehicle has only its icon."""
    if sheet.look:
        box = ui.px(area)
        ui.surface.blit(portrait(sheet.look, box.size, sheet.tone, out=faded, radius=box.height // 8), box)
        return
    ui.plate(area, FAINT if faded else TONES[sheet.tone], area.height / 7)
    ui.icon(sheet.icon, *area.center, area.height * 0.56)


def sheet_body(ui: Ui, sheet: Sheet, body: Stack, tallest: float = inf) -> None:
    """His numbers, traits, kit and state. Notes that would make it too tall are cut, and shown whole in a tip."""
    with ui.explaining(named=False):
        if sheet.stats:
            _stats(ui, sheet.stats, padded(body.take(_STATS), x=-8))
        for cell, (label, level, most) in zip(body.grid(len(sheet.bars), 2, _BAR, 12, 0), sheet.bars, strict=True):
            words, bar = column(cell, 14, 4, gap=3)
            wide = ui.label(words, _out_of(level, most), 11, GOLD if level > most else CREAM, "bold", anchor="right")
            ui.label(padded(words, right=wide + 2), label, 11, DIM)
            _bar(ui, level, most, bar, GOLD if level > most else DIM)
    notes, cut = _notes(ui, sheet, body.width, tallest)
    if cut:
        whole = "\n".join(filter(None, (sheet.traits, sheet.kit, sheet.state)))
        deep = sum(ui.depth(text, body.width, 13) for text, _ in notes)
        ui.hot(FRect(body.x, body.y, body.width, deep), f"notes of {sheet.id}", tip=whole)
    with ui.explaining():
        for text, ink in notes:
            ui.write(body, text, 13, ink)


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
    ui.plate(area, RAISED, 3)
    if level > 0 and most > 0:
        ui.plate(row(area, max(area.height, area.width * min(1, level / most)))[0], colour, 3)


def health(ui: Ui, level: float, most: float, area: FRect) -> None:
    """What he has lost is hollow."""
    if most > MOST_PIPS or level % 1 or most % 1:
        wide = ui.text(_out_of(level, most), area.right, area.centery, 11, CREAM, face="bold", anchor="right")
        bar = padded(area, right=max(wide, 34) + 6)
        if level < most:
            ui.plate(bar, None, 3, VERMILION)
        if level > 0:
            ui.plate(row(bar, max(bar.height, bar.width * min(1, level / most)))[0], CREAM, 3)
        return
    pitch = min(17.0, area.width / max(1, most))
    for number, pip in enumerate(row(area, *equal(int(most), pitch - 4), gap=4)):
        ui.plate(pip, CREAM if number < level else None, 3, None if number < level else VERMILION)
