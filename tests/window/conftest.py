import pytest

from skirmish.draw.render_queue import finish_all
from skirmish.ui.routes import ToTable
from tests.games import people, shipped
from tests.window.driver import Window


@pytest.fixture
def window():
    opened = []

    def open_window(first, **how):
        opened.append(Window(first, **how))
        return opened[-1]

    yield open_window
    finish_all()
    for each in opened:
        each.app.window.destroy()


@pytest.fixture
def table(window):
    """A window on a game, at its first question."""

    def open_table(*changes, name="villa-volkov", seed=1, sides=(), **how):
        match = people(shipped(name, *changes), seed, *sides)
        opened = window(ToTable(match), **how)
        opened.settle()
        return opened

    return open_table
