"""The files that a scenario names, and bringing them along when it is copied to another folder."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from os.path import relpath
from pathlib import Path
from typing import Any, NamedTuple, cast

from skirmish.files.document import Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import SHIPPED, beside, home, locate
from skirmish.files.packs import is_pack
from skirmish.files.scenarios.loading import find_map, is_map, system_of
from skirmish.files.scenarios.rosters import find_roster, library_kind
from skirmish.files.scenarios.sitters import pictures_named
from skirmish.files.storage import made, stem_for, unused, write_atomically
from skirmish.files.text import MOST_BYTES, read_bytes
from skirmish.rules.schema import Place
from skirmish.rules.stages import LATER, NEXT

PICTURE = "picture"


class Link(NamedTuple):
    """One file's mention of another.

    `given` is what a file says at `place`. `kind` is `PICTURE`, or the library's kind for such a name.
    """

    place: Place
    given: str
    kind: str
    target: Path


def links_of(data: Data, source: Path) -> Iterator[Link]:
    """The files that a scenario or map names and that are there, with those of the stages written within it."""
    if is_map(data):
        yield from _picture_of(data, source, ())
        return
    plan, terms = data.get("map"), data.get(NEXT)
    if isinstance(plan, dict):
        yield from _picture_of(plan, source, ("map",))
    elif isinstance(plan, str):
        with suppress(BadInput):
            yield Link(("map",), plan, "maps", find_map(plan, source))
    with suppress(BadInput):
        roster = system_of(Document("", data)).carry_over.roster
        for place, name in pictures_named(data, roster.key if roster else ""):
            yield Link(place, name, PICTURE, beside(source.parent, name))
        if roster and isinstance(given := data.get(roster.key), str):
            yield Link((roster.key,), given, library_kind(roster), find_roster(given, roster, [source.parent], source))
    sequel = terms.get("scenario") if isinstance(terms, dict) else None
    if isinstance(sequel, dict):
        yield from (link._replace(place=(*LATER, *link.place)) for link in links_of(sequel, source))
    elif isinstance(sequel, str):
        with suppress(BadInput):
            yield Link(LATER, sequel, "scenarios", locate(sequel, "scenarios", folder=source.parent, but=source))


def _picture_of(plan: Data, source: Path, place: Place) -> Iterator[Link]:
    if isinstance(image := plan.get("image"), str) and image:
        yield Link((*place, "image"), image, PICTURE, beside(source.parent, image))


def way_to(folder: Path, to: Path) -> str:
    """The path from a folder to a file."""
    try:
        return Path(relpath(to.resolve(), folder.resolve())).as_posix()
    except ValueError:  # Windows has no relative path between two drives.
        return to.resolve().as_posix()


class Linker:
    """Names the files that one to be written at `path` needs. If it may `bring` them, it copies any from other folders.

    The copies have a folder of their own beside it, so that they hide nothing in the library and are not on the menu.
    """

    def __init__(self, path: Path, *, bring: bool) -> None:
        self.path, self._bring = path, bring
        self.folder: Path | None = None
        """Where the copies are, once there are any."""
        self._copies: dict[Path, Path] = {}

    def name_for(self, given: object, kind: str, target: Path, within: Path | None = None) -> str:
        """What a file must say in place of `given`, which stays if it will do. That file is `path`, or `within`."""
        within, target = within or self.path, self._brought(target, kind)
        if isinstance(given, str):
            with suppress(BadInput, OSError):
                folder = within.parent
                found = beside(folder, given) if kind == PICTURE else locate(given, kind, folder=folder, but=within)
                if found.samefile(target):
                    return given
        return way_to(within.parent, target)

    def _brought(self, target: Path, kind: str) -> Path:
        """A file, or its copy if it has to be brought."""
        real, library = target.resolve(), "maps" if kind == PICTURE else kind
        lasting = (self.path.parent, home() / library, SHIPPED / library)
        if not self._bring or not real.is_file() or any(real.is_relative_to(each.resolve()) for each in lasting):
            return target
        if real not in self._copies:
            self.folder = self.folder or made(unused(self.path.parent, f"{self.path.stem}-files", ""))
            copy = self._copies[real] = unused(self.folder, stem_for(target.stem, "file"), target.suffix.lower())
            write_atomically(copy, read_bytes(target, MOST_BYTES))
            if kind != PICTURE and not is_pack(target):
                self._relink(copy, target)
        return self._copies[real]

    def _relink(self, copy: Path, original: Path) -> None:
        """Have a copy name the files that its original names, from where it now is."""
        from skirmish.files.toml_writer import fresh_text, merged_text

        try:
            document = Document.read(original)
        except BadInput:
            return  # It is copied as it is, to be mended.
        data = deepcopy(document.data)
        for link in links_of(document.data, original):
            *outer, key = link.place
            reduce(getitem, outer, cast("Any", data))[key] = self.name_for(link.given, link.kind, link.target, copy)
        if data != document.data:
            write_atomically(copy, (merged_text(document.text, document.data, data) or fresh_text(data)).encode())
