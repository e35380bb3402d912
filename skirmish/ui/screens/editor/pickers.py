"""The editor's dialogs: choosing from a list, typing a line or a page, and choosing a file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from pathlib import Path

import pygame
from platformdirs import user_downloads_path
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, RAISED, TEAL
from skirmish.files.library import SHIPPED, home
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


class FileDialog(Dialog):
    def __init__(
        self, app: App, title: str, suffixes: Sequence[str], choose: Callable[[Path], object], start: Path
    ) -> None:
        super().__init__(app)
        self.title, self.suffixes, self.choose = title, suffixes, choose
        places = {
            "Home": Path.home(),
            "Downloads": user_downloads_path(),
            "Here": Path.cwd(),
            "My scenarios": home() / "scenarios",
            "My maps": home() / "maps",
            "Shipped": SHIPPED / "scenarios",
        }
        self.places = {label: folder for label, folder in places.items() if folder.is_dir()}
        self.folder, self.rows, self.box = start, list[tuple[bool, Path]](), TextBox("", 4000)
        self._go(start if start.is_dir() else Path.cwd())

    def _go(self, path: Path) -> None:
        try:
            if path.is_file():
                self.close()
                self.choose(path)
                return
            found = [each for each in path.iterdir() if not each.name.startswith(".")]
        except (OSError, ValueError) as error:
            self.app.toast(f"{path}: it cannot be opened: {getattr(error, 'strerror', None) or error}.")
            return
        self.folder, self.rows = path.absolute(), []
        for each in found:
            with suppress(OSError):
                if each.is_dir() or each.suffix.lower() in self.suffixes:
                    self.rows.append((each.is_file(), each))
        self.rows.sort(key=lambda line: (line[0], line[1].name.casefold()))
        self.box = TextBox(str(self.folder), 4000)
        self.box.offered = True
        self.app.ui.forget_scrolling("files")

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.close()
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            with suppress(RuntimeError):
                self._go(self.folder / Path(self.box.text.strip().strip('"')).expanduser())

    def draw(self, ui: Ui) -> None:
        head, body, foot = column(ui.frame(self.title, 880, 560, "folder-open"), 40, REST, 44, gap=12)
        ui.focus = self.box
        up, path = row(head, 44, REST, gap=8)
        ui.button(up, "Up a folder", partial(self._go, self.folder.parent), icon="arrow-up")
        ui.entry(path, "path", self.box, 14)
        places, files = row(padded(body, right=2, bottom=2), 150, REST, gap=12)
        stack = Stack(places)
        for label, folder in self.places.items():
            ui.button(stack.take(36, gap=6), label, partial(self._go, folder), size=13)
        with ui.scrolling("files", files, gutter=14) as stack:
            for is_file, file in self.rows:
                if (cell := stack.take(31, gap=3)).colliderect(files):
                    ui.plate(cell, RAISED if ui.hot(cell, file.name, partial(self._go, file)) else CARD, 6)
                    ui.icon(
                        "file-text" if is_file else "folder", cell.x + 18, cell.centery, 17, GOLD if is_file else DIM
                    )
                    ui.label(padded(cell, left=38, right=10), "".join(c if c.isprintable() else "?" for c in file.name))
        note, cancel = row(foot, REST, 120, gap=20)
        ui.label(note, f"Showing {', '.join(self.suffixes)}. A file can also be dropped on the window.", 13, DIM)
        ui.button(cancel, "Cancel", self.close)
