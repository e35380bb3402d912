"""Checking a backdrop's kind and size from its header, before anything decodes it."""

import base64
import struct
import zlib
from contextlib import suppress
from pathlib import Path

from skirmish.files.errors import BadInput
from skirmish.files.text import MOST_BYTES, read_bytes

MOST_PIXELS = 150_000_000
_HEAD = 1_000_000


def read_picture(path: Path) -> bytes:
    return _checked(read_bytes(path, MOST_BYTES), str(path))


def check_head(text: str, source: str) -> None:
    """Refuse a picture in base64 that is too large, without waiting to decode the rest."""
    with suppress(ValueError):
        _allowed_size(base64.b64decode(text[:_HEAD] + "=="), source)


def decoded_picture(text: str, source: str) -> bytes:
    try:
        return _checked(base64.b64decode(text + "=="), source)
    except ValueError:
        raise BadInput(f"{source} is damaged or cut short. Copy or export it again.") from None


def _allowed_size(data: bytes, source: str) -> tuple[int, ...] | None:
    size = None
    with suppress(struct.error, IndexError):
        size = size_of(data)
    if size and size[0] * size[1] > MOST_PIXELS:
        raise BadInput(f"{source} is {size[0]} by {size[1]} pixels, and the limit is 150 megapixels.")
    return size


def _checked(data: bytes, source: str) -> bytes:
    if not (size := _allowed_size(data, source)):
        raise BadInput(f"{source} is not a PNG, JPEG or WEBP picture.")
    if not all(size) or _cut_short(data) or not _intact(data):
        raise BadInput(f"{source} is damaged or cut short. Copy or export it again.")
    return data


def suffix_of(data: bytes) -> str:
    return ".png" if data.startswith(b"\x89PNG") else ".webp" if data.startswith(b"RIFF") else ".jpg"


def _intact(data: bytes) -> bool:
    """Whether a PNG's checksums hold. The other kinds have none."""
    at, view = 8, memoryview(data)
    while data.startswith(b"\x89PNG") and data[at + 4 : at + 8] != b"IEND":
        end = at + 8 + int.from_bytes(data[at : at + 4], "big")
        # Decoders overlook damage to the optional chunks, whose names begin in lower case.
        if end + 4 > len(data) or (
            data[at + 4 : at + 5].isupper() and zlib.crc32(view[at + 4 : end]).to_bytes(4, "big") != data[end : end + 4]
        ):
            return False
        at = end + 4
    return True


def _cut_short(data: bytes) -> bool:
    if data.startswith(b"RIFF"):
        return len(data) < int.from_bytes(data[4:8], "little") + 8
    return data.rfind(b"IEND" if data.startswith(b"\x89PNG") else b"\xff\xd9") < 0


def size_of(data: bytes) -> tuple[int, ...] | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        if data[12:16] == b"VP8X":
            return tuple(int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
        if data[12:16] == b"VP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    at = 2
    while data.startswith(b"\xff\xd8") and data[at] == 0xFF:
        if 0xC0 <= data[at + 1] <= 0xCF and data[at + 1] not in (0xC4, 0xC8, 0xCC):
            return struct.unpack_from(">HH", data, at + 5)[::-1]
        at += 1 if data[at + 1] == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
    return None
