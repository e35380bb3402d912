"""Drawing what is in a text box, and finding the letter under the pointer. Lengths here are in pixels."""

from bisect import bisect_right
from typing import NamedTuple

import pygame

from skirmish.draw.fonts import Face
from skirmish.draw.lettering import as_part_of, broken, caret_at, place_at, set_in, stretches, width_of
from skirmish.draw.palette import CREAM, GOLD, INK, TEAL, mix
from skirmish.draw.runs import runs_backwards
from skirmish.ui.widgets.text_box import TextBox

_FACE: Face = "medium"


class Row(NamedTuple):
    """A line of a box. `shown` is its text from `start` to `end`, perhaps after a mark that sets its direction."""

    start: int
    end: int
    shown: str
    size: int
    left: float = 0

    @property
    def _origin(self) -> int:
        return self.end - len(self.shown)

    @property
    def width(self) -> int:
        return width_of(self.shown, _FACE, self.size)

    def x_of(self, place: int) -> float:
        return self.left + caret_at(self.shown, _FACE, self.size, min(place, self.end) - self._origin)

    def place_at(self, x: float) -> int:
        return max(self.start, self._origin + place_at(self.shown, _FACE, self.size, x - self.left))

    def strips(self, start: int, end: int, top: float, height: float) -> list[pygame.FRect]:
        start, end = max(start, self.start), min(end, self.end)
        found = stretches(self.shown, _FACE, self.size, start - self._origin, end - self._origin) if start < end else []
        return [pygame.FRect(self.left + left, top, right - left, height) for left, right in found]


def as_shown(box: TextBox) -> tuple[str, int]:
    """The text and the caret, with what is being composed in place of the selection."""
    if not box.composing:
        return box.text, box.caret
    start, end = box.selection
    return box.text[:start] + box.composing + box.text[end:], start + len(box.composing)


def one_row(box: TextBox, size: int, within: pygame.Rect, *, focused: bool) -> Row:
    """Text too long for the box slides, but only as far as keeps the caret in sight."""
    text, caret = as_shown(box)
    row = Row(0, len(text), text.replace("\n", " "), size)
    x, room = row.x_of(caret), within.width - 2
    box.slid = max(0, min(max(box.slid, x - room), x, row.width - room)) if focused else 0
    return row._replace(left=within.x - box.slid)


def rows_of(box: TextBox, size: int, within: pygame.Rect) -> list[Row]:
    rows, start = [], 0
    for paragraph in as_shown(box)[0].split("\n"):
        for line in broken(paragraph, _FACE, size, within.width):
            row = Row(start, start + len(line), as_part_of(paragraph, line), size, within.x)
            rows.append(row._replace(left=within.right - row.width) if runs_backwards(paragraph) else row)
            start += len(line)
        start += 1
    return rows


def row_with(rows: list[Row], place: int) -> int:
    return bisect_right(rows, place, key=lambda row: row.start) - 1


def place_in(rows: list[Row], number: int, x: float) -> int:
    """Above the first row is the start, and below the last the end."""
    if not 0 <= number < len(rows):
        return 0 if number < 0 else rows[-1].end
    row = rows[number]
    place = row.place_at(x)
    # The place after the space at which a line wraps is on the next line.
    return place - 1 if row_with(rows, place) != number and row.shown.endswith(" ") else place


def draw_row(surface: pygame.Surface, box: TextBox, row: Row, y: float, *, focused: bool) -> None:
    """Centred on `y`."""
    start, end = box.selection
    if focused and box.composing:
        for strip in row.strips(start, start + len(box.composing), y + row.size * 0.6, max(1, row.size // 10)):
            surface.fill(GOLD, strip)
    elif focused:
        for strip in row.strips(start, end, y - row.size * 0.7, row.size * 1.4):
            surface.fill(mix(TEAL, INK, 0.55), strip.clip(surface.get_clip()))
    letters = set_in(row.shown, _FACE, row.size, CREAM)
    surface.blit(letters, (round(row.left), round(y - letters.height / 2)))


def draw_caret(surface: pygame.Surface, box: TextBox, row: Row, y: float) -> pygame.Rect:
    caret = pygame.Rect(row.x_of(as_shown(box)[1]), y - row.size * 0.65, max(2, row.size // 8), row.size * 1.3)
    surface.fill(GOLD, caret)
    return caret
