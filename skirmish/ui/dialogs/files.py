"""Choosing a file, and naming a new one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from platformdirs import user_downloads_path
from pygame import FRect

from skirmish.draw.palette import CARD, DIM, GOLD, RAISED
from skirmish.engine.values import listed
from skirmish.files.errors import BadInput
from skirmish.files.library import SHIPPED, home
from skirmish.files.storage import check_destination
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, padded, row
from skirmish.ui.widgets.text_box import TextBox

PICTURES = (".png", ".jpg", ".jpeg", ".webp")


def _printable(name: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in name)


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
            "My saves": home() / "saves",
            "Shipped": SHIPPED / "scenarios",
        }
        self.places = {label: folder for label, folder in places.items() if folder.is_dir()}
        self.folder, self.rows, self.box = start, list[tuple[bool, Path]](), TextBox("", 4000)
        self._go(start if start.is_dir() else Path.cwd())

    def _go(self, path: Path) -> None:
        try:
            if path.is_file():
                self._pick(path)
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
        self._entered()
        self.app.ui.forget_scrolling("files")

    def _entered(self) -> None:
        self._offer(str(self.folder))

    def _offer(self, text: str) -> None:
        self.box = TextBox(text, 4000)
        self.box.offered = True

    def _pick(self, file: Path) -> None:
        self.close()
        self.choose(file)

    def _take_typed(self) -> None:
        with suppress(RuntimeError):
            self._go(self._typed)

    @property
    def _typed(self) -> Path:
        return self.folder / Path(self.box.text.strip().strip('"')).expanduser()

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.close()
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._take_typed()

    def dropped(self, path: Path) -> None:
        self._go(path)

    def draw(self, ui: Ui) -> None:
        head, body, foot = column(ui.frame(self.title, 880, 560, "folder-open"), 40, REST, 44, gap=12)
        ui.focus = self.box
        up, path = row(head, 44, REST, gap=8)
        ui.button(up, "Up a folder", partial(self._go, self.folder.parent), icon="arrow-up")
        self._draw_path(ui, path)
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
                    ui.label(padded(cell, left=38, right=10), _printable(file.name))
        self._draw_foot(ui, foot)

    def _draw_path(self, ui: Ui, area: FRect) -> None:
        ui.entry(area, "path", self.box, 14)

    def _draw_foot(self, ui: Ui, area: FRect) -> None:
        note, cancel = row(area, REST, 120, gap=20)
        ui.label(note, f"Showing {', '.join(self.suffixes)}. A file can also be dropped on the window.", 13, DIM)
        ui.button(cancel, "Cancel", self.close)


class NameDialog(FileDialog):
    """A folder and a name for some new files, one of each suffix. It asks before any is replaced."""

    def __init__(
        self,
        app: App,
        title: str,
        name: str,
        suffixes: Sequence[str],
        write: Callable[[Sequence[Path]], object],
        start: Path | None = None,
    ) -> None:
        usual = user_downloads_path() if user_downloads_path().is_dir() else Path.home()
        super().__init__(app, title, suffixes, self._pick, start or usual)
        self.places.pop("Shipped", None)
        self._write = write
        self._offer(name + suffixes[0])

    def _entered(self) -> None:
        """The name stays."""

    def _pick(self, file: Path) -> None:
        self._offer(file.name)

    def dropped(self, path: Path) -> None:
        self._go(path if path.is_dir() else path.parent)

    def _take_typed(self) -> None:
        guarded(self.app, "That name will not do", self._confirm)

    def _confirm(self) -> None:
        try:
            typed = self._typed
            if typed == self.folder:
                raise BadInput("Type a name for it.")
            if typed.is_dir():
                self._go(typed)
                self._offer("")
                return
            stem = typed.stem if typed.suffix.lower() in self.suffixes else typed.name
            paths = [typed.with_name(stem + suffix) for suffix in self.suffixes]
            for path in paths:
                check_destination(path)
        except (OSError, ValueError, RuntimeError) as error:
            raise BadInput(f"No file can have that name: {getattr(error, 'strerror', None) or error}.") from None
        if taken := [_printable(path.name) for path in paths if path.exists()]:
            text = f"This folder already has {listed(taken)}. What you replace is kept as a backup."
            buttons: list[tuple[str, Action]] = [
                ("Choose another name", lambda: None),
                ("Replace it", partial(self._finish, paths)),
            ]
            self.app.open(Message(self.app, "Replace it?", text, buttons, "triangle-alert"))
        else:
            self._finish(paths)

    def _finish(self, paths: Sequence[Path]) -> None:
        self.close()
        guarded(self.app, "It was not written", partial(self._write, paths))

    def _draw_path(self, ui: Ui, area: FRect) -> None:
        ui.label(padded(area, left=8), _printable(str(self.folder)), 14, DIM)

    def _draw_foot(self, ui: Ui, area: FRect) -> None:
        label, name, cancel, done = row(area, 48, REST, 110, 130, gap=10)
        ui.label(label, "Name", 14, DIM)
        ui.entry(name, "name", self.box, 15)
        ui.button(cancel, "Cancel", self.close)
        ui.button(done, "Save", self._take_typed, "main")
