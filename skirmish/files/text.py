"""Reading files of a limited size, and text as people's editors save it."""

import codecs
import stat
from contextlib import suppress
from pathlib import Path

from skirmish.files.errors import BadInput

MEGABYTE = 1_000_000
MOST_BYTES = 200 * MEGABYTE
"""Of a save, an export or a picture."""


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
                return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    raise BadInput(f"{path}: this is not a text file. Save it as UTF-8.")
