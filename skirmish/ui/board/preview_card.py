"""The card that says what an order risks."""

from math import inf

from skirmish.draw.fonts import Face
from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, TONES, VERMILION, mix
from skirmish.engine.scene import Preview, Row
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, aligned, padded, row

_SETTINGS = ((13, 5), (12, 2), (11, 0))
"""The size of the rows and the gap between them, from roomy to tight."""


def _face(line: Row) -> Face:
    return "bold" if line.strong else "text"


def _label_room(ui: Ui, line: Row, width: float, size: int) -> float:
    return width - ui.measure(line.value, size, "bold") - (8 if line.value else 0)


def _depth(ui: Ui, rows: tuple[Row, ...], width: float, size: int, gap: int) -> float:
    return sum(ui.depth(line.label, _label_room(ui, line, width, size), size, _face(line)) + gap for line in rows)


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


def draw_preview(ui: Ui, shown: Preview, stack: Stack, tallest: float = inf) -> None:
    inner = stack.width - 30
    if shown.refusal:
        area = stack.take(ui.depth(f"{shown.refusal}.", inner - 28) + 26, gap=10)
        ui.plate(area, CARD)
        ui.icon("circle-x", area.x + 24, area.y + 23, 18, VERMILION)
        ui.write(Stack(padded(area, x=15, left=28, top=13)), f"{shown.refusal}.")
        return
    beside = inner - ui.measure(shown.headline, 42, "title") - 14 if shown.headline else inner
    caption = ui.depth(shown.caption, beside)
    head = max(46.0 if shown.headline else 0, caption)
    bare = 26 + head + (22 if shown.bar else 0)
    rows, size, gap = _fitted(ui, shown.rows, inner, tallest - bare)
    area = stack.take(bare + _depth(ui, rows, inner, size, gap), gap=10)
    ui.plate(area, CARD)
    body = Stack(padded(area, x=15, top=13))
    top = body.take(head, gap=4)
    ui.text(shown.headline, top.x, top.centery, 42, TONES[shown.tone], face="title")
    ui.write(Stack(aligned(top, beside, caption, "end")), shown.caption)
    if shown.bar:
        bar = body.take(10, gap=12)
        ui.plate(bar, mix(FAINT, CARD, 0.3), 5)
        for part, share in zip(row(bar, *(inner * float(each.chance) for each in shown.bar)), shown.bar, strict=True):
            ui.plate(part, TONES[share.tone], 5)
    for line in rows:
        ui.text(line.value, body.x + inner, body.y + size * 0.71, size, CREAM, face="bold", anchor="right")
        room, ink = _label_room(ui, line, inner, size), CREAM if line.strong else DIM
        body.y = ui.paragraph(line.label, body.x, body.y, room, size, colour=ink, face=_face(line)) + gap
