"""Choosing a file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from platformdirs import user_downloads_path
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, RAISED
from skirmish.files.library import SHIPPED, home
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs import frame
from skirmish.ui.kit import Ui
from skirmish.ui.text_box import TextBox

ROW = 34


class FileDialog(Screen):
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
                self.app.open(None)
                self.choose(path)
                return
            found = [each for each in path.iterdir() if not each.name.startswith(".")]
        except (OSError, ValueError) as error:
            self.app.toast(f"{path}: it cannot be opened: {getattr(error, 'strerror', None) or error}.")
            return
        self.folder, self.rows = path.absolute(), []
        for each in found:
            with suppress(OSError):
                self.rows += [(each.is_file(), each)] * (each.is_dir() or each.suffix.lower() in self.suffixes)
        self.rows.sort(key=lambda row: (row[0], row[1].name.casefold()))
        self.box = TextBox(str(self.folder), 4000)
        self.box.offered = True
        self.app.ui.forget_scrolling("files")

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.app.open(None)
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            with suppress(RuntimeError):
                self._go(self.folder / Path(self.box.text.strip().strip('"')).expanduser())

    def draw(self, ui: Ui) -> None:
        room = frame(ui, self.title, 880, 560, "folder-open")
        ui.focus = self.box
        ui.button(FRect(room.x, room.y, 44, 40), "Up a folder", partial(self._go, self.folder.parent), icon="arrow-up")
        ui.entry(FRect(room.x + 52, room.y, room.width - 52, 40), "path", self.box, 14)
        for n, (label, folder) in enumerate(self.places.items()):
            ui.button(FRect(room.x, room.y + 52 + 42 * n, 150, 36), label, partial(self._go, folder), size=13)
        area = FRect(room.x + 162, room.y + 52, room.width - 150, room.height - 110)
        with ui.scrolling("files", area) as y:
            for n, (is_file, path) in enumerate(self.rows):
                row = FRect(area.x, y[0] + ROW * n, area.width - 14, ROW - 3)
                if row.colliderect(area):
                    ui.plate(row, RAISED if ui.hot(row, path.name, partial(self._go, path)) else CARD, 6)
                    ui.icon("file-text" if is_file else "folder", row.x + 18, row.centery, 17, GOLD if is_file else DIM)
                    name = "".join(c if c.isprintable() else "?" for c in path.name)
                    ui.text(name, row.x + 38, row.centery, 14, CREAM, room=row.width - 48)
            y[0] += ROW * len(self.rows)
        ui.text(
            f"Showing {', '.join(self.suffixes)}. A file can also be dropped on the window.",
            room.x,
            room.bottom - 22,
            13,
            DIM,
            room=room.width - 140,
        )
        ui.button(FRect(room.right - 120, room.bottom - 44, 120, 44), "Cancel", partial(self.app.open, None))
