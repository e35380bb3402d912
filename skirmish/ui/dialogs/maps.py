"""Choosing a map: one of the library's, a file, or an export, which is first imported."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from platformdirs import user_downloads_path

from skirmish.editing.saving import is_shipped, own_path
from skirmish.files.importing.converting import SUFFIXES, import_map
from skirmish.files.library import library_files
from skirmish.generator.filing import is_export
from skirmish.rules.schema import title_of
from skirmish.ui.app import App
from skirmish.ui.dialogs.files import FileDialog
from skirmish.ui.dialogs.messages import guarded
from skirmish.ui.dialogs.pickers import Picker

_ANOTHER_FILE = ""


def pick_map(app: App, title: str, now: object, take: Callable[[Path], object]) -> None:
    def chosen(name: str) -> None:
        if name == _ANOTHER_FILE:
            kinds, given = (".toml", *SUFFIXES), partial(take_map, app, take=take)
            app.open(FileDialog(app, "A map, or a Universal VTT export", kinds, given, user_downloads_path()))
        else:
            take_map(app, Path(name), take)

    files = sorted(library_files("maps").items(), key=lambda each: (is_shipped(each[1]), each[0]))
    maps = [(str(path), title_of(name), "" if is_shipped(path) else "yours") for name, path in files]
    app.open(Picker(app, title, [(_ANOTHER_FILE, "A file or export…", ""), *maps], chosen, str(now)))


def take_map(app: App, path: Path, take: Callable[[Path], object]) -> None:
    def use() -> None:
        plan = path
        if is_export(path):
            plan = import_map(path, own_path("maps", path.stem)).path
            app.toast(f"It is now among your own maps, as {plan.name}.")
        take(plan)

    guarded(app, "That map cannot be imported", use)
