"""The pack file: a ZIP of one scenario, with everything written in place, and its pictures.

It is read into memory, and no name in it is ever taken for a path until it has been found to be one of ours.
"""

import io
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from skirmish.files.errors import BadInput
from skirmish.files.text import MEGABYTE, MOST_BYTES, MOST_TEXT, read_bytes

if TYPE_CHECKING:  # zipfile is slow to import, and most files are not packs.
    from zipfile import ZipFile, ZipInfo

SUFFIX = ".skirmish"
FORMAT = 1
LABEL, SCENARIO = "pack.toml", "scenario.toml"
_PICTURE = re.compile(r"pictures/[0-9]{1,5}\.(png|jpg|webp)")
_MOST_LABEL = 10_000
_SIP = MEGABYTE
"""The most that is read at once. A list of contents that is longer than this has tens of thousands of files."""


class Pack(NamedTuple):
    text: str
    pictures: Mapping[str, bytes]
    """By the names that the scenario gives them."""


class _Unfit(Exception):
    """Why a file is refused as a pack."""


class _Sipped(io.BytesIO):
    """zipfile reads a list of contents in one piece, and would then take many seconds over an absurd one."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _SIP:
            raise _Unfit("it lists far more files than a scenario has")
        return super().read(size)


def is_pack(path: Path) -> bool:
    """It is told by its look too, since mail and chat programs rename files."""
    if path.suffix.lower() == SUFFIX:
        return True
    if not os.path.isfile(path):  # noqa: PTH113 - it never raises
        return False
    try:
        with path.open("rb") as file:
            return file.read(4) == b"PK\x03\x04"
    except OSError:
        return False


def picture_name(number: int, suffix: str) -> str:
    return f"pictures/{number}{suffix}"


def pack_bytes(pack: Pack, source: str) -> bytes:
    """The same pack always gives the same bytes, which tell nothing of when or where it was made."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

    members = {LABEL: f"format = {FORMAT}\n".encode(), SCENARIO: pack.text.encode(errors="replace"), **pack.pictures}
    try:
        _check_sizes({name: len(data) for name, data in members.items()})
    except _Unfit as fault:
        raise BadInput(f"{source}: it cannot be packed: {fault}. Use smaller maps or pictures.") from None
    whole = io.BytesIO()
    with ZipFile(whole, "w") as archive:
        for name, data in members.items():
            archive.writestr(ZipInfo(name), data, ZIP_STORED if name in pack.pictures else ZIP_DEFLATED)
    return whole.getvalue()


def read_pack(path: Path) -> Pack:
    from zipfile import ZipFile

    data = read_bytes(path, MOST_BYTES + MEGABYTE)
    try:
        with ZipFile(_Sipped(data)) as archive:
            return _contents(archive)
    except _Unfit as fault:
        raise BadInput(f"{path}: this pack is refused: {fault}.") from None
    except Exception:  # zipfile and zlib raise errors of many kinds.
        raise BadInput(f"{path}: this pack is damaged or cut short, or is no pack. Ask for it again.") from None


def _contents(archive: "ZipFile") -> Pack:
    entries = [entry for entry in archive.infolist() if entry.filename != "pictures/"]
    named = {entry.filename: entry for entry in entries}
    if LABEL not in named:
        raise _Unfit(f"it has no {LABEL}, so it is some other ZIP file")
    _check_sizes({name: entry.file_size for name, entry in named.items()})
    _check_format(_member(archive, named.pop(LABEL)))
    if SCENARIO not in named:
        raise _Unfit(f"it has no {SCENARIO}")
    if len(named) + 1 < len(entries):
        raise _Unfit("it has two files of one name")
    for name in named:
        if name != SCENARIO and not _PICTURE.fullmatch(name):
            raise _Unfit(f'it holds "{name}", and a pack holds only a scenario and its pictures')
    members = {name: _member(archive, entry) for name, entry in named.items()}
    return Pack(members.pop(SCENARIO).decode("utf-8-sig").replace("\r\n", "\n"), members)


def _check_sizes(sizes: Mapping[str, int]) -> None:
    limits = (("it", sum(sizes.values()), MOST_BYTES), ("its scenario", sizes.get(SCENARIO, 0), MOST_TEXT))
    for what, size, most in limits:
        if size > most:
            raise _Unfit(f"{what} is {size / MEGABYTE:,.1f} MB unpacked, and the limit is {most // MEGABYTE} MB")
    if sizes[LABEL] > _MOST_LABEL:
        raise _Unfit(f"its {LABEL} is far too large")


def _check_format(label: bytes) -> None:
    version = tomllib.loads(label.decode("utf-8-sig")).get("format")
    if type(version) is not int or version < FORMAT:
        raise _Unfit(f"its {LABEL} gives no format")
    if version > FORMAT:
        raise _Unfit(f"it is format {version}, and this Skirmish reads format {FORMAT}. Upgrade Skirmish to open it")


def _member(archive: "ZipFile", entry: "ZipInfo") -> bytes:
    """zipfile stops at the size that the entry claims, and checks its sum. Only deflating can be stopped so."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise _Unfit(f"its {entry.filename} is compressed in a way that packs never are")
    with archive.open(entry) as file:
        return b"".join(iter(lambda: file.read(_SIP), b""))
