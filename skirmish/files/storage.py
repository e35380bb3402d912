"""Naming files in ways that every system takes, and writing them so that a failure loses nothing."""

import filecmp
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from skirmish.files.errors import BadInput
from skirmish.rules.schema import fold, words_in

RECENT_BACKUPS = 3
"""How many numbered backups of a file are kept, beside the oldest."""
_PART = ".skirmish-{}.part"
_ABANDONED_SECONDS = 24 * 60 * 60
"""A half-written file that is this old is no longer being written."""
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)
"""Seconds between tries at replacing a file."""
_DEVICES = re.compile(r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)\d")
_MOST_LETTERS = 60
_MOST_BYTES = 180
"""Of a name that we make. Disks allow 255, and a suffix and a backup's number are still to be added."""


def is_reserved(file_name: str) -> bool:
    """Whether Windows takes a name for a device, as it does whatever follows the first dot."""
    return bool(_DEVICES.fullmatch(fold(file_name.partition(".")[0])))


def stem_for(name: str, kind: str) -> str:
    """A file's name, without its suffix. `kind`, such as "crew", makes up for a name that will not do."""
    stem = "-".join(words_in(re.sub("['’]", "", fold(name))))[:_MOST_LETTERS]
    stem = stem.encode()[:_MOST_BYTES].decode(errors="ignore").strip("-") or kind
    return f"{stem}-{kind}" if is_reserved(stem) else stem


def check_destination(path: Path) -> None:
    """Refuse a place that no file can be written to, which is worth knowing before long work."""
    if sys.platform == "win32" and is_reserved(path.name):
        raise BadInput(f"{path}: Windows keeps that name for a device. Choose another.")
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path}: this is {'a folder' if path.is_dir() else 'a device or pipe'}. Name a file.")
        if not path.parent.is_dir():
            raise BadInput(f"{path}: it cannot be written: there is no folder {path.parent}. Make it first.")
        for place, what in ((path.resolve().parent, "its folder"), (path, "it")):
            if place.exists() and not os.access(place, os.W_OK):
                raise BadInput(f"{path}: it cannot be written: {what} is read-only.")
    except (OSError, RuntimeError) as error:
        raise BadInput(f"{path}: it cannot be written: {getattr(error, 'strerror', None) or error}.") from None


def made(folder: Path) -> Path:
    """A folder, made if it was not there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: it cannot be made: {error.strerror or error}.") from None
    return folder


def unused(folder: Path, stem: str, suffix: str) -> Path:
    """A name in `folder`, which is made if need be, that no file has yet."""
    made(folder)
    if is_reserved(stem):
        stem = f"my-{stem}"
    try:
        paths = (folder / (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix) for n in count(1))
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise BadInput(f"{folder}: it cannot be written to: {error.strerror or error}.") from None


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Write a file. The old one stays whole until the new one is safely on disk."""
    with _replacing(path, data):
        pass


@contextmanager
def _replacing(path: Path, data: bytes | Iterable[bytes]) -> Iterator[Path]:
    """Yields the new file, written under a passing name. It takes the old one's place when the block ends well."""
    check_destination(path)
    target = path.resolve()  # A link stays a link.
    part = target.with_name(_PART.format(secrets.token_hex(6)))
    try:
        with part.open("xb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # There may be no old file, and a memory stick keeps no modes.
            shutil.copymode(target, part)
        yield part
        _replace(part, target)
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            part.unlink()
    _flush_names(target.parent)


def _replace(part: Path, target: Path) -> None:
    """Put a new file in an old one's place.

    Windows refuses while either file is open, as it is for a moment to a virus scanner or a syncing program.
    """
    for pause in _PAUSES:
        try:
            part.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    part.replace(target)


def write_with_backup(path: Path, data: bytes | Iterable[bytes]) -> Path | None:
    """Write a file that the user named. Gives the backup that was made, if a different file was there."""
    with _replacing(path, data) as new:
        backup = _back_up(path) if path.is_file() and not _same_contents(path, new) else None
    if backup:
        _prune_backups(path)
    return backup


def _same_contents(path: Path, other: Path) -> bool:
    try:
        return filecmp.cmp(path, other, shallow=False)
    except OSError as error:
        raise BadInput(f"{path}: it cannot be read, so it is not replaced: {error.strerror or error}.") from None


def _backups(path: Path) -> dict[int, Path]:
    """A file's numbered backups, the oldest first. They bear its whole name, so none is another file's."""
    pattern = re.compile(rf"{re.escape(path.name)}\.([1-9][0-9]{{0,8}})\.bak")
    found = {int(match[1]): other for other in path.parent.iterdir() if (match := pattern.fullmatch(other.name))}
    return dict(sorted(found.items()))


def _back_up(path: Path) -> Path:
    try:
        backup = path.with_suffix(".bak")
        if os.path.lexists(backup):
            backup = path.with_name(f"{path.name}.{max(_backups(path), default=1) + 1}.bak")
        with path.open("rb") as old:
            write_atomically(backup, iter(lambda: old.read(1 << 20), b""))
        with suppress(OSError):  # A memory stick keeps no modes.
            shutil.copymode(path, backup)  # What was private stays so.
    except OSError as error:
        raise BadInput(f"{path}: it cannot be backed up, so it is not replaced: {error.strerror or error}.") from None
    return backup


def _prune_backups(path: Path) -> None:
    """Remove all but the latest backups.

    The oldest always stays: it may be what was there before Skirmish wrote anything.
    """
    with suppress(OSError):
        for backup in list(_backups(path).values())[1:-RECENT_BACKUPS]:
            backup.unlink()


def _flush_names(folder: Path) -> None:
    """Put a folder's list of names on the disk.

    Else a power cut could undo the renaming, yet keep the removal of an older save. Windows offers no way.
    """
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def sweep(folder: Path) -> None:
    """Remove the half-written files that killed processes left. A recent one may still be in use."""
    with suppress(OSError):
        for part in folder.glob(_PART.format("*")):
            if time.time() - part.stat().st_mtime > _ABANDONED_SECONDS:
                part.unlink()
