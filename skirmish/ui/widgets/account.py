"""Rows of labels and values, set out as an account."""

from collections.abc import Sequence

from pygame import FRect

from skirmish.draw.fonts import Face
from skirmish.draw.palette import CREAM, DIM, GOLD, RAISED
from skirmish.engine.scene import Row
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack

HEADING = 32
SIZE = 14
MOST_AT_FIRST = 10
"""A longer account is `abridged` until it is asked for."""


def _is_heading(row: Row) -> bool:
    return row.strong and not row.value


def _face(row: Row) -> Face:
    return "bold" if row.strong else "text"


def _rooms(ui: Ui, row: Row, width: float) -> tuple[float, float]:
    """The widths for a label and its value. A long value wraps too, rather than crowd its label out."""
    label, value = ui.measure(row.label, SIZE, _face(row)) + 3, ui.measure(row.value, SIZE, "bold") + 3
    value = min(value, max(width * 0.5, width - label - 12))
    return width - value - (12 if row.value else 0), value


def _depth(ui: Ui, row: Row, width: float) -> float:
    if _is_heading(row):
        return HEADING
    label, value = _rooms(ui, row, width)
    return max(ui.depth(row.label, label, SIZE, _face(row)), ui.depth(row.value, value, SIZE, "bold")) + 3


def abridged(rows: Sequence[Row], before: Sequence[Row]) -> Sequence[Row]:
    """Its first part, if that is short, and of the rest only the totals and what is not as it was `before`."""
    if len(rows) <= MOST_AT_FIRST:
        return rows
    first = next((place for place, row in enumerate(rows[: MOST_AT_FIRST + 1]) if place and _is_heading(row)), 0)
    kept, heading = list(rows[:first]), list[Row]()
    for row in rows[first:]:
        if _is_heading(row):
            heading = [row]
        elif row.strong or row not in before:
            kept, heading = [*kept, *heading, row], []
    return kept


def account_depth(ui: Ui, rows: Sequence[Row], width: float) -> float:
    return sum(_depth(ui, row, width) for row in rows)


def draw_account(ui: Ui, rows: Sequence[Row], stack: Stack) -> None:
    """A strong row is a heading if it has no value, and otherwise a total."""
    with ui.explaining():
        _draw_rows(ui, rows, stack)


def _draw_rows(ui: Ui, rows: Sequence[Row], stack: Stack) -> None:
    for row in rows:
        x, y, width = stack.x, stack.y, stack.width
        if _is_heading(row):
            wide = ui.text(row.label, x, y + 18, 11, GOLD, face="caps", room=width) + 10
            ui.fill(FRect(x + wide, y + 18, width - wide, 1.2), RAISED)
        else:
            label, value = _rooms(ui, row, width)
            ui.paragraph(row.label, x, y + 1, label, SIZE, colour=CREAM if row.strong else DIM, face=_face(row))
            for place, line in enumerate(ui.lines(row.value, value, SIZE, "bold")):
                middle = y + 1 + SIZE * (0.71 + 1.42 * place)
                ui.text(line, x + width, middle, SIZE, GOLD if row.strong else CREAM, face="bold", anchor="right")
        stack.skip(_depth(ui, row, width))
