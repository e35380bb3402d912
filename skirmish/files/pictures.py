"""Reading a backdrop. What is checked is decoded just as it is when drawn, so the two cannot disagree."""

import base64
import hashlib
import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from skirmish.files.errors import BadInput
from skirmish.files.text import MOST_BYTES, read_bytes

if TYPE_CHECKING:  # Pillow is slow to import, and most maps have no picture.
    from PIL.Image import Image as Pixels

MOST_PIXELS = 150_000_000
_HEAD = 1_000_000
"""So much of a picture in base64 is enough to tell its size."""
_MOST_REMEMBERED = 64
_FORMATS = ("PNG", "JPEG", "WEBP")
_ABOUT_PIXELS = {
    "dpi", "aspect", "gamma", "srgb", "chromaticity", "transparency", "interlace", "progressive", "progression",
    "jfif", "jfif_version", "jfif_unit", "jfif_density", "adobe", "adobe_transform", "background", "loop",
    "duration", "timestamp",
}  # fmt: skip
"""Of all that Pillow may find in a file besides its pixels, these say only how to show them."""
_SETTINGS = threading.Lock()
_DAMAGED = "is damaged or cut short. Copy or export it again."


class _Unfit(Exception):
    """What is wrong with a picture, in words that follow its name."""


class _Facts(NamedTuple):
    size: tuple[int, int]
    suffix: str


def read_picture(path: Path) -> bytes:
    return checked_picture(read_bytes(path, MOST_BYTES), str(path))


def check_head(text: str, source: str) -> None:
    """Refuse a picture in base64 that is too large, without waiting to decode the rest."""
    from PIL import Image

    try:
        with _pillow():
            size = Image.open(io.BytesIO(base64.b64decode(text[:_HEAD] + "==")), formats=_FORMATS).size
    except (ValueError, _Unfit):
        return  # Only the whole of it can tell.
    with _named(source):
        _check_size(size)


def decoded_picture(text: str, source: str) -> bytes:
    try:
        return checked_picture(base64.b64decode(text + "=="), source)
    except ValueError:
        raise BadInput(f"{source} {_DAMAGED}") from None


def stored_picture(text: str, source: str) -> bytes:
    """A picture from a save. Only its head is checked, so that spoilt pixels never keep a game from opening."""
    data = base64.b64decode(text)
    claimed_size(data, source)
    return data


def claimed_size(data: bytes, source: str) -> tuple[int, int]:
    """The size that a picture's head gives, which is known without decoding it."""
    from PIL import Image

    with _named(source), _pillow():
        size = Image.open(io.BytesIO(data), formats=_FORMATS).size
        _check_size(size)
    return size


def without_notes(data: bytes) -> bytes:
    """A picture that is fit to send. Cameras and paint programs note places, names and paths in theirs.

    One that has no notes is left as it is, and any other is written afresh as it is shown.
    """
    with _named("The picture"):
        image = _decoded(data)
    kind, plain = image.format, _ABOUT_PIXELS.issuperset(image.info) and not getattr(image, "is_animated", False)
    if plain:
        return data
    del image  # A large one is hundreds of megabytes.
    shown, clean = as_shown(data, "The picture"), io.BytesIO()
    shown.info.clear()
    if kind == "PNG":
        shown.save(clean, kind, compress_level=3)
    else:
        shown.save(clean, "WEBP" if kind == "WEBP" else "JPEG", quality=95)
    return clean.getvalue()


def size_of(data: bytes) -> tuple[int, int]:
    """A picture's size in pixels, the right way up."""
    with _named("The picture"):
        return _facts(data).size


def suffix_of(data: bytes) -> str:
    with _named("The picture"):
        return _facts(data).suffix


def as_shown(data: bytes, source: str) -> "Pixels":
    """The first frame, the right way up, in sRGB. It is RGBA if any of it may be clear, and else RGB."""
    from PIL import ImageCms

    with _named(source):
        image = _decoded(data)
    profile = image.info.get("icc_profile")
    if image.mode == "I;16":  # Converting would clip its greys, and not scale them.
        image = image.point(lambda grey: grey / 256).convert("L")
        if "transparency" in image.info:
            image.info["transparency"] //= 256
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in (mode, "CMYK"):
        image = image.convert(mode)
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # Viewers too pass over a profile that they cannot use.
            own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if "sRGB" not in ImageCms.getProfileDescription(own):
                image = ImageCms.profileToProfile(image, own, ImageCms.createProfile("sRGB"), outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)


@contextmanager
def _named(source: str) -> Iterator[None]:
    try:
        yield
    except _Unfit as fault:
        raise BadInput(f"{source} {fault}") from None


@contextmanager
def _pillow() -> Iterator[None]:
    """A block in which Pillow is used, and its errors become ours.

    Pillow's settings are global, so they are put back. Its limit on size gives way to ours.
    """
    from PIL import Image, ImageFile, UnidentifiedImageError

    with _SETTINGS, warnings.catch_warnings(action="ignore"):
        before = Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES
        # The second also has it overlook a PNG's damaged or outsize notes, as viewers do.
        Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = None, True
        try:
            yield
        except _Unfit:
            raise
        except UnidentifiedImageError:
            raise _Unfit("is damaged, or is not a PNG, JPEG or WEBP picture.") from None
        except MemoryError:
            raise _Unfit("is too large for the memory that is free. Use a smaller one.") from None
        except Exception:  # Its decoders raise errors of many kinds.
            raise _Unfit(_DAMAGED) from None
        finally:
            Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = before


def _check_size(size: tuple[int, int]) -> None:
    if size[0] * size[1] > MOST_PIXELS:
        raise _Unfit(f"is {size[0]} by {size[1]} pixels, and the limit is {MOST_PIXELS // 10**6} megapixels.")


def _decoded(data: bytes) -> "Pixels":
    from PIL import Image, ImageFile, ImageOps

    with _pillow():
        with Image.open(io.BytesIO(data), formats=_FORMATS) as head:
            _check_size(head.size)
            head.verify()
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        ImageFile.LOAD_TRUNCATED_IMAGES = False  # The pixels themselves must all be there.
        image.load()
        with suppress(Exception):  # Damaged EXIF data does not spoil the picture.
            ImageOps.exif_transpose(image, in_place=True)
        return image


_recent_facts: dict[bytes, _Facts] = {}
"""By each picture's digest. The editor reads the pictures of later stages again after each change."""


def _facts(data: bytes) -> _Facts:
    digest = hashlib.sha256(data).digest()
    if (facts := _recent_facts.get(digest)) is None:
        image = _decoded(data)
        facts = _Facts(image.size, {"PNG": ".png", "WEBP": ".webp"}.get(str(image.format), ".jpg"))
        if len(_recent_facts) >= _MOST_REMEMBERED:
            _recent_facts.clear()
        _recent_facts[digest] = facts
    return facts


def checked_picture(data: bytes, source: str) -> bytes:
    with _named(source):
        _facts(data)
    return data
