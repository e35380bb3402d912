"""Users' own pictures of their figures. Each is shrunk as it is read, and from then on is known by its contents.

A look names one by that key, so that a world stays small plain data. Whoever draws or saves it finds it here.
"""

import base64
import hashlib
import io
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from skirmish.files.errors import BadInput
from skirmish.files.pictures import as_shown, claimed_size, decoded_picture, size_of
from skirmish.files.storage import made, stem_for, write_atomically
from skirmish.files.text import MOST_BYTES, read_bytes

LONGEST_SIDE = 400
"""In pixels. No portrait is shown much larger."""

_known: dict[str, bytes] = {}


def likeness(key: str) -> bytes:
    """A PNG; empty if this process has never met it, and then the figure's painted look is shown."""
    return _known.get(key, b"")


def read_likeness(path: Path) -> str:
    """Gives the key of the picture in a file. The editor asks after every change, so only a new one is read."""
    changed = None
    with suppress(OSError, ValueError):  # Reading it tells why.
        status = path.stat()
        changed = (status.st_ino, status.st_mtime_ns, status.st_size)
    return _read(path, changed)


@lru_cache(1000)
def _read(path: Path, changed: object) -> str:
    return _shrunk(read_bytes(path, MOST_BYTES), str(path))


@lru_cache(64)
def packed_likeness(data: bytes, name: str) -> str:
    """Gives the key of a picture from a pack. It was shrunk in packing, so a large one is not worth decoding."""
    if max(claimed_size(data, name)) > LONGEST_SIDE:
        raise BadInput(f"{name} is too large: in a pack, a figure’s picture is at most {LONGEST_SIDE} pixels a side")
    return _shrunk(data, name)


def _shrunk(data: bytes, source: str) -> str:
    pixels, shrunk = as_shown(data, source), io.BytesIO()
    pixels.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    pixels.info.clear()  # A photograph's notes, such as where it was taken, must not travel with a save.
    pixels.save(shrunk, "PNG")
    return _met(shrunk.getvalue())


def _met(data: bytes) -> str:
    key = hashlib.sha256(data).hexdigest()[:16]
    _known[key] = data
    return key


def stored(key: str) -> str:
    """As a save holds it."""
    return base64.b64encode(likeness(key)).decode()


def restore(text: str) -> None:
    """Take in one from a save. One that is spoilt never keeps the game from opening."""
    with suppress(BadInput):
        if max(size_of(data := decoded_picture(text, "A figure’s picture"))) <= LONGEST_SIDE:
            _met(data)


def write_likeness(key: str, folder: Path, name: str) -> Path:
    """Put one in a folder's `pictures`. Its key is in its file's name, so that it replaces no other."""
    path = made(folder / "pictures") / f"{stem_for(name, 'figure')}-{key[:8]}.png"
    write_atomically(path, likeness(key))
    return path
