"""The scenarios in the library, as the menu and `skirmish list` show them."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from skirmish.files.document import Document, key_of
from skirmish.files.errors import BadInput
from skirmish.files.library import library_files, stamp_of
from skirmish.files.scenarios.loading import is_map
from skirmish.files.scenarios.rosters import is_roster
from skirmish.rules.schema import title_of
from skirmish.systems import SYSTEMS

UNREADABLE = "unreadable"
"""Stands for the system of a scenario that cannot be read."""
_LAST = 1000
"""The place on the menu of a scenario that asks for none."""


class Listing(NamedTuple):
    name: str
    title: str
    system: str
    path: str
    blurb: str
    order: int
    tutorial: bool = False
    """Whether it is a first scenario, which teaches its system."""
    players: int = 1


def _printable(value: object) -> str:
    return "".join(c for c in str(value)[:120] if c.isprintable())


@lru_cache(1024)
def _listing(name: str, path: Path, stamp: str) -> Listing | None:
    """None if the file is no scenario. It is read again only when its `stamp` changes, as parsing all takes frames."""
    try:
        data = Document.read(path).data
    except BadInput:
        data = {}
    if is_map(data) or is_roster(data):
        return None
    return Listing(
        name=_printable(name),
        title=_printable(data.get("name") or title_of(name)),
        system=next((s for s in SYSTEMS if key_of(s) == key_of(str(data.get("system")))), UNREADABLE),
        path=str(path),
        blurb=_printable(data.get("blurb", "")),
        order=int(rank) if isinstance(rank := data.get("order"), int | float) and abs(rank) < 1e9 else _LAST,
        tutorial=data.get("tutorial") is True,
        players=2 if data.get("players") == 2 else 1,
    )


def listing_of(path: Path) -> Listing | None:
    """For a file that is not in the library."""
    return _listing(path.stem, path, stamp_of(path))


def listings() -> list[Listing]:
    """Every scenario that can be given by name. One that cannot be read is listed, so that it is not lost."""
    found = (_listing(name, path, stamp_of(path)) for name, path in library_files("scenarios").items())
    return [listing for listing in found if listing]
