"""Which font has a letter: one of Skirmish's own, or else one of the system's.

The libraries are imported only when they are wanted, so that Latin text pays for none of them.
"""

import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from skirmish.files.library import ASSETS

Face = Literal["text", "medium", "bold", "title", "caps"]
_FILES = {
    "text": "Inter-Regular", "medium": "Inter-Medium", "bold": "Inter-SemiBold", "caps": "Inter-SemiBold",
    "title": "LeagueSpartan-Bold",
}  # fmt: skip
OWN = {face: ASSETS / "fonts" / f"{name}.otf" for face, name in _FILES.items()}

_LATIN = re.compile("[\t\n -~\xa0-\xac\xae-\u0148\u014a-\u017e–—‘’“”„•…″€←↑→↓−≤≥]*")
"""Letters that the text faces are known to have, without opening them."""
_UNSEEN = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""Marks that only choose among the shapes of the letter before them."""
_EAST_ASIAN = ("Hani", "Hira", "Kana", "Hang", "Bopo")
_PLACEHOLDERS = ("lastresort", "adobeblank")
"""These claim every letter, and draw none."""
_MOST_NAMED = 8


def is_latin(text: str) -> bool:
    return _LATIN.fullmatch(text) is not None


def is_own(text: str) -> bool:
    """Whether Skirmish's own fonts can set it, letter by letter from left to right."""
    return is_latin(text) or all(
        ord(letter) in letters_of(OWN["text"]) and unicodedata.category(letter)[0] not in "MC" for letter in text
    )


def inked(text: str) -> str:
    """Text without the controls, joiners and selectors, which need no shape of their own."""
    return "".join(c for c in _UNSEEN.sub("", text) if unicodedata.category(c) not in ("Cc", "Cf", "Zl", "Zp"))


@cache
def letters_of(file: Path) -> frozenset[int]:
    """The letters that a font has. None, if the font is damaged or is made of pictures of one size."""
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    try:
        with file.open("rb") as data:
            font = TTFont(data, fontNumber=0, lazy=True)
            # Reading the glyphs' names would take most of the time, and only their numbers are wanted.
            font.setGlyphOrder([])
            if "sbix" in font or not any(outlines in font for outlines in ("glyf", "CFF ", "CFF2")):
                return frozenset()
            return frozenset(font.getBestCmap() or ())
    except Exception:  # fontTools has no one error for a damaged file.
        return frozenset()


def has(file: Path, letters: str) -> bool:
    return letters_of(file).issuperset(map(ord, inked(letters)))


@cache
def installed() -> dict[str, tuple[Path, Path]]:
    """The system's families, each with its regular and its bold file."""
    from pygame.font import get_fonts, match_font

    with warnings.catch_warnings(action="ignore"):  # That the system lists no fonts.
        found = {name: (match_font(name), match_font(name, bold=True)) for name in get_fonts()}
    return {
        name: (Path(regular), Path(bold))
        for name, (regular, bold) in found.items()
        if regular and bold and not any(word in name for word in _PLACEHOLDERS)
    }


@cache
def _likeliest(script: str) -> list[str]:
    """The families, with those first that are named for the script and look like Skirmish's own."""
    from fontTools.unicodedata import script_name  # type: ignore[import-untyped]

    if script in _EAST_ASIAN:
        words = ["cjk", "gothic", "yahei", "hiragino"]
    else:
        words = [script_name(script).lower().replace(" ", ""), "segoeui", "nirmala", "leelawadee"]

    def rank(name: str) -> tuple[bool, bool, bool, int, str]:
        return (not any(word in name for word in words), "sans" not in name, "mono" in name, len(name), name)

    return sorted(installed(), key=rank)


def script_of(letter: str) -> str:
    """A letter's script as an ISO 15924 code, or nothing for a sign that scripts share."""
    from fontTools.unicodedata import script, script_extension

    if (code := str(script(letter))) not in ("Zyyy", "Zinh", "Zzzz"):
        return code
    return "Hani" if unicodedata.east_asian_width(letter) in "WF" and script_extension(letter) & {*_EAST_ASIAN} else ""


@lru_cache(8192)
def family_for(letters: str, script: str) -> str | None:
    """The installed family that has them all."""
    return next((name for name in _likeliest(script or "Zyyy") if has(installed()[name][0], letters)), None)


def file_for(letters: str, script: str, face: Face) -> Path | None:
    """The font to set some letters in, if any has them."""
    if has(OWN[face], letters):
        return OWN[face]
    if (family := family_for(letters, script)) is None:
        return None
    regular, bold = installed()[family]
    return bold if face in ("bold", "caps", "title") and has(bold, letters) else regular


def missing(texts: Iterable[str]) -> str:
    """The letters of these texts that no font has, and that are drawn as boxes. Each is given once."""
    letters = dict.fromkeys(letter for text in texts if not is_latin(text) for letter in inked(text))
    return "".join(letter for letter in letters if file_for(letter, script_of(letter), "text") is None)


def _texts_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _texts_in(list(data.items()))
    elif isinstance(data, list | tuple):
        for each in data:
            yield from _texts_in(each)


def font_warnings(source: str, data: object) -> list[str]:
    """A warning if the text in a file's data has letters that cannot be drawn."""
    if not (letters := missing(_texts_in(data))):
        return []
    named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in letters[:_MOST_NAMED])
    if len(letters) > _MOST_NAMED:
        named += f" or {len(letters) - _MOST_NAMED} more"
    return [f"{source}: no font on this machine has {named}. Boxes are drawn instead, until one is installed."]
