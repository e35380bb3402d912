"""Rows and columns. Each cuts an area into cells, in the interface's units.

    words, button = row(area, REST, 140, gap=10)
    body, foot = column(area, REST, 44, gap=12)

Where a height is known only once its contents are drawn, a `Stack` hands out one cell after another.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from typing import Literal, NamedTuple

from pygame import FRect


class Stretch(NamedTuple):
    """A cell that shares what the fixed ones leave, by weight. Its share includes a gap."""

    weight: float = 1


REST = Stretch()
Cell = float | Stretch
Align = Literal["start", "centre", "end"]

_SHARE_BEFORE = {"start": 0, "centre": 0.5, "end": 1}


def _spans(length: float, cells: Sequence[Cell], gap: float, align: Align) -> Iterator[tuple[float, float]]:
    """Where each cell begins, and its size."""
    spare = length + gap - sum(cell + gap for cell in cells if not isinstance(cell, Stretch))
    weights = sum(cell.weight for cell in cells if isinstance(cell, Stretch))
    start = 0 if weights else spare * _SHARE_BEFORE[align]
    for cell in cells:
        size = spare * cell.weight / weights - gap if isinstance(cell, Stretch) else cell
        yield start, size
        start += size + gap


def row(area: FRect, *cells: Cell, gap: float = 0, align: Align = "start") -> list[FRect]:
    """Cells side by side, each given by its width. `align` places them if none stretches."""
    return [FRect(area.x + x, area.y, width, area.height) for x, width in _spans(area.width, cells, gap, align)]


def column(area: FRect, *cells: Cell, gap: float = 0, align: Align = "start") -> list[FRect]:
    """Cells one under another, each given by its height."""
    return [FRect(area.x, area.y + y, area.width, height) for y, height in _spans(area.height, cells, gap, align)]


def equal(count: int, cell: Cell = REST) -> list[Cell]:
    """So many cells of one size."""
    return [cell for _ in range(count)]


def padded(
    area: FRect, *, x: float = 0, y: float = 0, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
) -> FRect:
    """The room inside an area. `x` comes off both sides, and `y` off the top and the bottom."""
    left, right, top, bottom = left + x, right + x, top + y, bottom + y
    return FRect(area.x + left, area.y + top, area.width - left - right, area.height - top - bottom)


def aligned(area: FRect, width: float, height: float, across: Align = "centre", down: Align = "centre") -> FRect:
    """A box of some size, aligned in an area."""
    return column(row(area, width, align=across)[0], height, align=down)[0]


def square_at(x: float, y: float, side: float) -> FRect:
    """Centred on a point."""
    return FRect(x - side / 2, y - side / 2, side, side)


class Stack:
    """A column that is filled from the top. `y` is where its next cell will begin."""

    def __init__(self, area: FRect) -> None:
        self.x, self.y, self.width = area.x, area.y, area.width

    def take(self, height: float, gap: float = 0) -> FRect:
        """The next cell, with a gap after it."""
        cell = FRect(self.x, self.y, self.width, height)
        self.y += height + gap
        return cell

    def skip(self, height: float) -> None:
        self.y += height

    def grid(
        self, count: int, across: int, height: float, gap: float = 0, gap_below: float | None = None
    ) -> list[FRect]:
        """Equal cells in reading order. `gap_below` follows each row, if that is not the same as `gap`."""
        lines = [self.take(height, gap if gap_below is None else gap_below) for _ in range(ceil(count / across))]
        return [cell for line in lines for cell in row(line, *equal(across), gap=gap)][:count]

    @contextmanager
    def narrowed(self, margin: float) -> Iterator[None]:
        """For a while, its cells keep in from both sides."""
        self.x, self.width = self.x + margin, self.width - 2 * margin
        yield
        self.x, self.width = self.x - margin, self.width + 2 * margin
