"""Reading text as people's editors save it, and writing files so that a failure loses nothing."""

import codecs
import os
import stat
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from skirmish.files.errors import BadInput

MEGABYTE = 1_000_000


def read_bytes(path: Path, most: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadInput(f"{path}: this is {'a folder' if path.is_dir() else 'a device or pipe'}, not a file.")
        if status.st_size > most:
            raise BadInput(f"{path}: it is {status.st_size / MEGABYTE:.1f} MB, and the limit is {most // MEGABYTE} MB.")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: it cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def read_text(path: Path, most: int = 10 * MEGABYTE) -> str:
    data = read_bytes(path, most)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{path}: this is not a text file. Save it as UTF-8.")


def check_destination(path: Path) -> None:
    """Refuse a place that no file can be written to, which is worth knowing before long work."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path}: this is {'a folder' if path.is_dir() else 'a device or pipe'}. Name a file.")
        if not path.parent.is_dir():
            raise BadInput(f"{path}: it cannot be written: there is no folder {path.parent}. Make it first.")
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {error.strerror or error}.") from None


def made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: it cannot be made: {error.strerror or error}.") from None
    return folder


def unused(folder: Path, stem: str, suffix: str) -> Path:
    """A name in `folder`, which is made if need be, that no file has yet."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise BadInput(f"{folder}: it cannot be written to: {error.strerror or error}.") from None


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """The old file stays whole until the new one is safely on disk."""
    temporary = None
    check_destination(path)
    try:
        handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=".skirmish-", suffix=".part")
        with os.fdopen(handle, "wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        Path(temporary).chmod(path.stat().st_mode & 0o777 if path.is_file() else 0o644)
        Path(temporary).replace(path)
    except OSError as error:
        if temporary:
            with suppress(OSError):
                Path(temporary).unlink()
        raise BadInput(f"{path}: it cannot be written: {error.strerror or error}.") from None
