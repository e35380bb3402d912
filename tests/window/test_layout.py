"""Rows, columns and stacks."""

from pygame import FRect

from skirmish.ui.widgets.layout import REST, Stack, Stretch, aligned, column, padded, row

AREA = FRect(10, 20, 100, 60)


def test_stretching_cells_share_what_the_fixed_ones_leave():
    assert row(AREA, 20, REST, 30, gap=5) == [FRect(10, 20, 20, 60), FRect(35, 20, 40, 60), FRect(80, 20, 30, 60)]
    assert [cell.height for cell in column(AREA, REST, Stretch(2))] == [20, 40]


def test_fixed_cells_are_aligned():
    assert [row(AREA, 20, 10, gap=10, align=align)[0].x for align in ("start", "centre", "end")] == [10, 40, 70]
    assert aligned(padded(AREA, x=5, bottom=10), 30, 20, "end", "end") == FRect(75, 50, 30, 20)


def test_a_stack_goes_on_below_its_grid():
    stack = Stack(AREA)
    assert [cell.topleft for cell in stack.grid(3, 2, 10, gap=4)] == [(10, 20), (62, 20), (10, 34)]
    assert stack.take(5) == FRect(10, 48, 100, 5)
