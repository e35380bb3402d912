"""Small dialogs: choosing from a list, and typing a line or a page."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, RAISED, TEAL
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs import frame
from skirmish.ui.kit import Ui
from skirmish.ui.text_box import TextBox

ROW = 38


class Picker(Screen):
    """Each choice is its value, its label and a note."""

    def __init__(
        self,
        app: App,
        title: str,
        choices: Sequence[tuple[str, str, str]],
        choose: Callable[[str], object],
        now: object = None,
    ) -> None:
        super().__init__(app)
        self.title, self.choices, self.choose, self.now = title, choices, choose, now
        app.ui.forget_scrolling("picker")

    def _pick(self, value: str) -> None:
        self.app.open(None)
        self.choose(value)

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.app.open(None)

    def draw(self, ui: Ui) -> None:
        across = 1 if len(self.choices) <= 10 else 3
        down = max(1, -(-len(self.choices) // across))
        room = frame(ui, self.title, 420 if across == 1 else 820, ROW * down + 52)
        each = (room.width + 6) / across
        with ui.scrolling("picker", FRect(room.x, room.y, room.width + 12, room.height - 52)) as y:
            for n, (value, label, note) in enumerate(self.choices):
                area = FRect(room.x + n // down * each, y[0] + n % down * ROW, each - 6, ROW - 4)
                over, on = ui.hot(area, label, partial(self._pick, value)), value == self.now
                ui.plate(area, TEAL if on else RAISED if over else CARD, 7)
                wide = ui.text(note, area.right - 10, area.centery, 12, INK if on else DIM, anchor="right")
                ui.text(
                    label, area.x + 12, area.centery, 14, INK if on else CREAM, "medium", room=area.width - 28 - wide
                )
            if not self.choices:
                ui.text("There is nothing of that kind yet.", room.x, y[0] + 16, 14, DIM)
            y[0] += ROW * down
        ui.button(FRect(room.right - 120, room.bottom - 42, 120, 42), "Cancel", partial(self.app.open, None))


class Ask(Screen):
    """`take` raises a ValueError to say why an answer will not do."""

    def __init__(
        self, app: App, title: str, about: str, text: str, take: Callable[[str], object], most: int = 120
    ) -> None:
        super().__init__(app)
        self.title, self.about, self.take, self.problem = title, about, take, ""
        self.box = TextBox(text, most)
        self.box.offered = True

    def _done(self) -> None:
        try:
            self.app.open(None)
            self.take(self.box.text.strip())
        except ValueError as error:
            self.app.open(self)
            self.problem = f"{error}."

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.app.open(None)
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._done()

    def draw(self, ui: Ui) -> None:
        words = self.problem or self.about
        room = frame(ui, self.title, 560, ui.depth(words, 504) + 122)
        ui.focus = self.box
        y = ui.paragraph(words, room.x, room.y, room.width, 14, GOLD if self.problem else DIM)
        ui.entry(FRect(room.x, y + 12, room.width, 44), "answer", self.box)
        self._buttons(ui, room)

    def _buttons(self, ui: Ui, room: FRect) -> None:
        ui.button(FRect(room.right - 140, room.bottom - 44, 140, 44), "Done", self._done, "main")
        ui.button(FRect(room.right - 270, room.bottom - 44, 120, 44), "Cancel", partial(self.app.open, None))


class Page(Ask):
    """Several paragraphs. Enter begins a new line."""

    def __init__(
        self, app: App, title: str, about: str, text: str, take: Callable[[str], object], most: int = 120
    ) -> None:
        super().__init__(app, title, about, text, take, most)
        self.box.offered = False

    def key(self, key: int, mods: int) -> None:
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.box.break_line()
        else:
            super().key(key, mods)

    def draw(self, ui: Ui) -> None:
        room, ui.focus = frame(ui, self.title, 860, 520), self.box
        ui.page(FRect(room.x, room.y, room.width, room.height - 60), "page", self.box)
        ui.text("Enter begins a new line.", room.x, room.bottom - 22, 13, DIM)
        self._buttons(ui, room)
