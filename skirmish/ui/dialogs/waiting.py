"""A second or two of work on a thread, behind a dialog, so that the window goes on answering."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import sin
from typing import Generic, TypeVar

from skirmish.draw.palette import CREAM, GOLD, PANEL, RAISED, mix
from skirmish.engine.values import Refused
from skirmish.files.errors import BadInput
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.messages import Message
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import aligned, column, equal, padded, row

T = TypeVar("T")


class Waiting(Dialog, Generic[T]):
    """It closes by itself, and hands the result to `take`. `word` puts any bad input into words."""

    stills = True
    closing_keys = ()

    def __init__(
        self, app: App, title: str, work: Callable[[], T], take: Callable[[T], object], word: Callable[[BadInput], str]
    ) -> None:
        super().__init__(app)
        self.title, self._take, self._word, self._seconds = title, take, word, 0.0
        self._thread = ThreadPoolExecutor(1)
        self._future = self._thread.submit(work)

    def leave(self) -> str:
        self._thread.shutdown()
        return ""

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if not self._future.done():
            return
        self.close()
        try:
            self._take(self._future.result())
        except Refused as reason:
            self.app.toast(f"{reason}.")
        except BadInput as error:
            self.app.open(Message(self.app, "That could not be done", self._word(error), icon="circle-x"))

    def draw(self, ui: Ui) -> None:
        box = aligned(ui.area, 420, 124)
        ui.plate(box, PANEL, 16, RAISED)
        title, dots = column(padded(box, x=20, y=26), 40, 12, gap=14)
        ui.label(title, self.title.upper(), 26, CREAM, "title", anchor="centre")
        for place, dot in enumerate(row(dots, *equal(5, 12), gap=10, align="centre")):
            ui.plate(dot, mix(RAISED, GOLD, round(max(0, sin(5 * self._seconds - 0.7 * place)), 1)), 6)
