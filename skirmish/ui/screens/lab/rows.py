"""What the parts of the lab's right-hand panel are made of."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from skirmish.draw.palette import CARD, DIM
from skirmish.lab.batch import Batch
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack, padded

Change = Callable[[str, Sequence[str]], None]
Watch = Callable[[Batch, int], None]
"""It is given a batch, and the number of one of its games."""

_CLICK = "Click to watch such a game."


def watchable(ui: Ui, area: FRect, name: str, tip: str, watch: Watch, game: tuple[Batch, int | None]) -> bool:
    """Makes a result lead to a game of its kind, if there has been one. Gives whether it is pointed at."""
    batch, number = game
    if number is None or not batch.played:
        return ui.hot(area, name, tip=tip)
    over = ui.hot(area, name, partial(watch, batch, number), f"{tip.rstrip()}\n{_CLICK}".strip())
    if over:
        ui.plate(area, CARD, 6)
    return over


def line(ui: Ui, area: FRect, name: str, tip: str, watch: Watch, game: tuple[Batch, int | None]) -> FRect:
    """A line of a table. Gives the room for its words."""
    watchable(ui, padded(area, x=-6), name, tip, watch, game)
    return padded(area, top=1)


def note(ui: Ui, stack: Stack, words: str) -> None:
    """Under some figures, or in place of those that there are none of."""
    stack.skip(4)
    ui.write(stack, words, 13, DIM)
    stack.skip(10)
