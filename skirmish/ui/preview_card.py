"""The card that says what an order risks."""

from math import inf

from pygame import FRect

from skirmish.draw.fonts import Face
from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, TONES, VERMILION, mix
from skirmish.engine.scene import Preview, Row
from skirmish.ui.kit import Ui

_SETTINGS = ((13, 5), (12, 2), (11, 0))
"""The size of the rows and the gap between them, from roomy to tight."""


def _face(row: Row) -> Face:
    return "bold" if row.strong else "text"


def _label_room(ui: Ui, row: Row, width: float, size: int) -> float:
    return width - ui.measure(row.value, size, "bold") - 8 * bool(row.value)


def _depth(ui: Ui, rows: tuple[Row, ...], width: float, size: int, gap: int) -> float:
    return sum(ui.depth(row.label, _label_room(ui, row, width, size), size, _face(row)) + gap for row in rows)


def _fitted(ui: Ui, rows: tuple[Row, ...], width: float, tallest: float) -> tuple[tuple[Row, ...], int, int]:
    """The pointer is on the board while this is read, so it cannot scroll. Details give way before totals."""
    for size, gap in _SETTINGS:
        if _depth(ui, rows, width, size, gap) <= tallest:
            return rows, size, gap
    kept, shown = list(rows), rows
    while kept and _depth(ui, shown, width, size, gap) > tallest:
        del kept[max(range(len(kept)), key=lambda place: (not kept[place].strong, place))]
        shown = (*kept, Row(f"And {len(rows) - len(kept)} more"))
    return shown, size, gap


def draw_preview(ui: Ui, shown: Preview, x: float, y: float, width: float, tallest: float = inf) -> float:
    """Gives the `y` below it."""
    inner = width - 30
    if shown.refusal:
        area = FRect(x, y, width, ui.depth(f"{shown.refusal}.", inner - 28) + 26)
        ui.plate(area, CARD)
        ui.icon("circle-x", x + 24, y + 23, 18, VERMILION)
        ui.paragraph(f"{shown.refusal}.", x + 43, y + 13, inner - 28)
        return area.bottom + 10
    beside = inner - ui.measure(shown.headline, 42, "title") - 14 * bool(shown.headline)
    head = max(46.0 * bool(shown.headline), ui.depth(shown.caption, beside))
    bare = 26 + head + 22 * bool(shown.bar)
    rows, size, gap = _fitted(ui, shown.rows, inner, tallest - bare)
    area = FRect(x, y, width, bare + _depth(ui, rows, inner, size, gap))
    ui.plate(area, CARD)
    ui.text(shown.headline, x + 15, y + 13 + head / 2, 42, TONES[shown.tone], "title")
    ui.paragraph(shown.caption, x + 15 + inner - beside, y + 13 + (head - ui.depth(shown.caption, beside)) / 2, beside)
    y += 17 + head
    if shown.bar:
        ui.plate(FRect(x + 15, y, inner, 10), mix(FAINT, CARD, 0.3), 5)
        left = x + 15
        for share in shown.bar:
            ui.plate(FRect(left, y, inner * float(share.chance), 10), TONES[share.tone], 5)
            left += inner * float(share.chance)
        y += 22
    for row in rows:
        ui.text(row.value, x + 15 + inner, y + size * 0.71, size, CREAM, "bold", "right")
        room, ink = _label_room(ui, row, inner, size), CREAM if row.strong else DIM
        y = ui.paragraph(row.label, x + 15, y, room, size, ink, _face(row)) + gap
    return area.bottom + 10
