"""Reading files of a limited size, and text as people's editors save it."""

import stat
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from skirmish.files.errors import BadInput

MEGABYTE = 1_000_000
MOST_BYTES = 200 * MEGABYTE
"""Of a save, an export or a picture."""
MOST_TEXT = 10 * MEGABYTE
"""Of a TOML or orders file."""
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""In order of preference."""


def read_bytes(path: Path, most: int) -> bytes:
    """An ordinary file of at `most` so many bytes."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadInput(f"{path}: this is {'a folder' if path.is_dir() else 'a device or pipe'}, not a file.")
        if status.st_size > most:
            raise BadInput(f"{path}: it is {status.st_size / MEGABYTE:.1f} MB, and the limit is {most // MEGABYTE} MB.")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: it cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def read_text(path: Path, most: int = MOST_TEXT) -> str:
    """A text file in any usual encoding, with each line ended by a newline."""
    # Every reading that decodes is wanted, however odd it looks: the likeliest by its looks may garble "©€" in UTF-8.
    readings = from_bytes(read_bytes(path, most), cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    reading = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if reading is None or "\0" in (text := str(reading)):
        raise BadInput(f"{path}: this is not a text file. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
