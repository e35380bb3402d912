"""A mission's files: the map that it is asked for on, and the scenario that is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.files.importing.converting import SUFFIXES, import_map, place_for_picture
from skirmish.files.library import locate
from skirmish.files.pictures import read_picture
from skirmish.files.scenarios.links import Linker, links_of
from skirmish.files.storage import check_destination, stem_for, write_atomically, write_with_backup
from skirmish.files.toml_writer import fresh_text


def is_export(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def map_file(name: str) -> Path:
    """A map by its path or name, or a Universal VTT export by its path."""
    return Path(name) if is_export(Path(name)) else locate(name, "maps")


@contextmanager
def as_a_map(path: Path) -> Iterator[Path]:
    """An export is imported for the time being, and is what any error is said of."""
    if not is_export(path):
        yield path
        return
    with TemporaryDirectory() as folder:
        target = Path(folder) / f"{stem_for(path.stem, 'map')}.toml"
        try:
            yield import_map(path, target).path
        except BadInput as error:
            raise BadInput(*(message.replace(str(target), str(path)) for message in error.messages)) from None


def check_scenario_file(path: Path) -> None:
    """Refuse a place that no scenario can be written to, which is worth knowing before long work."""
    check_destination(path)
    if path.suffix.lower() != ".toml":
        raise BadInput(f"{path}: a scenario is a TOML file, so its name must end in .toml")


def write_mission(data: Data, path: Path, *, imported: bool = False) -> Path | None:
    """It names its pictures from where it is, and that of a map which was `imported` is put beside it.

    Gives the backup that was made, if a different file was there.
    """
    data, linker = deepcopy(data), Linker(path, bring=False)
    for link in list(links_of(data, path)):
        *outer, key = link.place
        target = link.target
        if imported and outer == ["map"]:
            target = place_for_picture(picture := read_picture(target), path)
            write_atomically(target, picture)
        reduce(getitem, outer, cast("Any", data))[key] = linker.name_for(None, link.kind, target)
    return write_with_backup(path, fresh_text(data).encode(errors="replace"))
