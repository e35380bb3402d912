"""Choosing a file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from platformdirs import user_downloads_path

from skirmish.draw.palette import CARD, DIM, GOLD, RAISED
from skirmish.files.library import SHIPPED, home
from skirmish.ui.app import App, Dialog
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, padded, row
from skirmish.ui.widgets.text_box import TextBox

PICTURES = (".png", ".jpg", ".jpeg", ".webp")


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

    def dropped(self, path: Path) -> None:
        self._go(path)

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
