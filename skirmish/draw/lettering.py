"""Text: setting it, and making it fit."""

import re
from functools import lru_cache
from typing import Literal

import pygame

from skirmish.draw.palette import Colour
from skirmish.files.library import ASSETS

Face = Literal["text", "medium", "bold", "title", "caps"]
_FILES = {
    "text": "Inter-Regular", "medium": "Inter-Medium", "bold": "Inter-SemiBold", "caps": "Inter-SemiBold",
    "title": "LeagueSpartan-Bold",
}  # fmt: skip
_TRACKING = 0.11
_WORD = re.compile(r"\S+(?: ·(?!\S))?")
"""The dot between the items of a list stays with the word before it, so that no line starts with one."""


@lru_cache(96)
def font(face: Face, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(ASSETS / "fonts" / f"{_FILES[face]}.otf", max(4, size))


def _face_for(text: str, face: Face) -> Face:
    """The title face has only Latin letters."""
    return "bold" if face == "title" and any(ord(c) > 0x17F and c not in "’″–" for c in text) else face


@lru_cache(4096)
def width_of(text: str, face: Face, size: int) -> int:
    if face == "caps":
        return round(sum(font(face, size).size(letter)[0] + size * _TRACKING for letter in text.upper()))
    return font(_face_for(text, face), size).size(text.replace("″", "”") if face == "title" else text)[0]


@lru_cache(1024)
def set_in(text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
    typeface = font(_face_for(text, face), size)
    if not width_of(text, face, size):
        return pygame.Surface((0, typeface.get_height()), pygame.SRCALPHA)
    if face != "caps":
        return typeface.render(text.replace("″", "”") if face == "title" else text, True, colour)
    line, x = pygame.Surface((width_of(text, face, size) + 1, typeface.get_height()), pygame.SRCALPHA), 0.0
    for letter in text.upper():
        if wide := typeface.size(letter)[0]:
            line.blit(typeface.render(letter, True, colour), (round(x), 0), special_flags=pygame.BLEND_RGBA_MAX)
        x += wide + size * _TRACKING
    return line


@lru_cache(2048)
def shortened(text: str, face: Face, size: int, room: int) -> str:
    if width_of(text, face, size) <= room:
        return text
    while text and width_of(text + "…", face, size) > room:
        text = text[:-1].rstrip()
    return text + "…"


@lru_cache(2048)
def wrapped(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _WORD.findall(paragraph):
            if line and width_of(f"{line} {word}", face, size) > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else shortened(word, face, size, room)
        lines.append(line)
    return tuple(lines)
