"""Choosing from a list, and typing a line or a page."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, RAISED, TEAL
from skirmish.ui.app import App, Dialog
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row
from skirmish.ui.widgets.text_box import TextBox

ROW = 38


class Picker(Dialog):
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
        self.close()
        self.choose(value)

    def draw(self, ui: Ui) -> None:
        across = 1 if len(self.choices) <= 10 else 3
        down = max(1, ceil(len(self.choices) / across))
        room = ui.frame(self.title, 420 if across == 1 else 820, ROW * down + 52)
        choices, foot = column(room, REST, 42, gap=10)
        with ui.scrolling("picker", choices, gutter=12) as stack:
            whole = stack.take(ROW * down)
            cells = [
                cell
                for part in row(whole, *equal(across), gap=6)
                for cell in column(part, *equal(down, ROW - 4), gap=4)
            ]
            for area, (value, label, note) in zip(cells, self.choices, strict=False):
                over, on = ui.hot(area, label, partial(self._pick, value)), value == self.now
                ui.plate(area, TEAL if on else RAISED if over else CARD, 7)
                wide = ui.label(padded(area, right=10), note, 12, INK if on else DIM, anchor="right")
                ui.label(padded(area, left=12, right=16 + wide), label, 14, INK if on else CREAM, "medium")
            if not self.choices:
                ui.label(column(whole, 32)[0], "There is nothing of that kind yet.", 14, DIM)
        ui.button(row(foot, 120, align="end")[0], "Cancel", self.close)


class Ask(Dialog):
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
            self.close()
            self.take(self.box.text.strip())
        except ValueError as error:
            self.app.open(self)
            self.problem = f"{error}."

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.close()
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._done()

    def draw(self, ui: Ui) -> None:
        words = self.problem or self.about
        room = ui.frame(self.title, 560, ui.depth(words, 504) + 122)
        ui.focus = self.box
        body, foot = column(room, REST, 44)
        stack = Stack(body)
        ui.write(stack, words, 14, GOLD if self.problem else DIM)
        stack.skip(12)
        ui.entry(stack.take(44), "answer", self.box)
        self._buttons(ui, foot)

    def _buttons(self, ui: Ui, area: FRect) -> None:
        cancel, done = row(area, 120, 140, gap=10, align="end")
        ui.button(done, "Done", self._done, "main")
        ui.button(cancel, "Cancel", self.close)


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
        room, ui.focus = ui.frame(self.title, 860, 520), self.box
        page, foot = column(room, REST, 44, gap=16)
        ui.page(page, "page", self.box)
        ui.label(foot, "Enter begins a new line.", 13, DIM)
        self._buttons(ui, foot)
