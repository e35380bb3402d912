"""Making a pack of a scenario, installing one, and laying one out as files for whatever must change it."""

import hashlib
from copy import deepcopy
from functools import reduce
from itertools import count
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.files.library import home, library_files
from skirmish.files.likenesses import likeness
from skirmish.files.packs import SUFFIX, Pack, pack_bytes, picture_name, read_pack
from skirmish.files.pictures import suffix_of, without_notes
from skirmish.files.scenarios.loading import Loaded, load_scenario
from skirmish.files.scenarios.sitters import pictures_named, slot_of
from skirmish.files.storage import made, stem_for, write_atomically, write_with_backup
from skirmish.files.text import MEGABYTE, MOST_BYTES, read_bytes
from skirmish.rules.stages import NEXT


def packed(loaded: Loaded) -> bytes:
    """Only what the loader has read and found good goes in. So do no comments, and no name of any file."""
    from skirmish.files.toml_writer import fresh_text

    names: dict[bytes, str] = {}

    def enclosed(picture: bytes) -> str:
        return names.setdefault(picture, picture_name(len(names) + 1, suffix_of(picture)))

    whole = deepcopy(loaded.document.data)
    whole["name"] = loaded.title  # Else it would be named after whatever the pack is renamed to.
    data: Any = whole
    for number, (source, stage) in enumerate(zip(loaded.stages, loaded.scenario.stages, strict=True)):
        if number:
            data = data[NEXT]["scenario"]
        if stage.system.mapped:
            data["map"] = {key: value for key, value in source.map_document.data.items() if key != "image"}
            if backdrop := stage.board.plan.image:
                data["map"]["image"] = enclosed(without_notes(backdrop))
        roster = stage.system.carry_over.roster
        for place, name in list(pictures_named(data, roster.key if roster else "")):
            picture = likeness(loaded.sittings[slot_of(number, place, name)].key)
            reduce(getitem, place[:-1], data)["picture"] = enclosed(picture) if picture else ""
    pictures = {name: picture for picture, name in names.items()}
    return pack_bytes(Pack(fresh_text(whole), pictures), loaded.document.source)


def _unpacking_folder() -> Path:
    return home() / "drafts" / "packs"


def is_unpacked(path: Path) -> bool:
    return path.resolve().is_relative_to(_unpacking_folder().resolve())


def unpacked(path: Path) -> Path:
    """The scenario of a pack as an ordinary file, with its pictures beside it. It is only for making copies from."""
    load_scenario(str(path))  # It refuses one that names a file outside itself, which as an ordinary file it could.
    text, pictures = read_pack(path)
    files = {**pictures, f"{stem_for(path.stem, 'scenario')}.toml": text.encode()}
    digest = hashlib.sha256(b"".join(hashlib.sha256(data).digest() for data in files.values()))
    folder = _unpacking_folder() / digest.hexdigest()[:16]
    for name, data in files.items():
        made((folder / name).parent)
        write_atomically(folder / name, data)
    return folder / list(files)[-1]


class Arrival(NamedTuple):
    """A pack that has been found good, and is yet to be installed."""

    title: str
    data: bytes
    path: Path
    """Where it would go. That replaces no file, and hides none, unless this very pack is `installed` there."""
    installed: bool
    earlier: Path | None
    """Another pack of its name, which the user may want it to replace."""

    def install(self, *, replacing: bool = False) -> Path:
        """It is one file, so it is either all there or not there at all."""
        path = self.earlier if replacing and self.earlier else self.path
        made(path.parent)
        write_with_backup(path, self.data)
        return path


def arrival_of(path: Path) -> Arrival:
    title, data = load_scenario(str(path)).title, read_bytes(path, MOST_BYTES + MEGABYTE)
    stem = stem_for(path.stem, "scenario")
    # A scenario's name is looked for before a map's, so it could hide that too.
    taken = library_files("maps") | library_files("scenarios")
    packs = [file for file in taken.values() if file.suffix.lower() == SUFFIX]
    for file in packs:
        if file.is_file() and file.stat().st_size == len(data) and read_bytes(file, len(data)) == data:
            return Arrival(title, data, file, installed=True, earlier=None)
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    free = home() / "scenarios" / (next(each for each in stems if each not in taken) + SUFFIX)
    return Arrival(title, data, free, installed=False, earlier=taken[stem] if taken.get(stem) in packs else None)
