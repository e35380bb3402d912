"""Text: setting it, and making it fit."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

import pygame

from skirmish.draw.fonts import OWN, Face, is_own
from skirmish.draw.palette import Colour
from skirmish.draw.runs import LEFT_TO_RIGHT, RIGHT_TO_LEFT, letter_edges, runs_backwards, runs_of, set_runs

_TRACKING = 0.11
"""The space between capitals, as a share of their size."""
_WORD = re.compile(r"\s*\S+(?:(?<=\d) (?:k?g|[ck]?m|lb|sq|s|t)[,.:;]?(?!\S))?(?: ·(?!\S))?\s*")
"""A unit stays with its number, and the dot between the items of a list with its word, so no line starts with one."""
_IN_A_SYLLABLE = re.compile("(?<=[\u0e40-\u0e44\u0ec0-\u0ec4\u0e31])|(?=[\u0e30\u0e32\u0e46\u0eb0\u0eb2\u0ec6])")
"""Thai and Lao have vowels that stand before or after their consonant, and are never parted from it."""
_NOT_IN_TITLES = re.compile("[^\x00-\u0131\u0134-\u0148\u014a-\u017e’″–]")


@lru_cache(96)
def font(face: Face, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(OWN[face], max(4, size))


def as_set(text: str, face: Face) -> tuple[str, Face]:
    """The text and face that are really used.

    The title face has only Latin letters, and other scripts are not spaced out as capitals are.
    """
    if face == "title":
        return (text, "bold") if _NOT_IN_TITLES.search(text) else (text.replace("″", "”"), face)
    return (text.upper() if face == "caps" else text), face


@lru_cache(4096)
def width_of(text: str, face: Face, size: int) -> int:
    text, face = as_set(text, face)
    if not is_own(text):
        return sum(run.width(size) for run in runs_of(text, face))
    if face == "caps":
        return round(sum(font(face, size).size(letter)[0] + size * _TRACKING for letter in text))
    return font(face, size).size(text)[0]


@lru_cache(1024)
def set_in(text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
    """A picture of one line of text."""
    text, face = as_set(text, face)
    if not is_own(text):
        return set_runs(text, face, size, colour)
    typeface = font(face, size)
    if not width_of(text, face, size):
        return pygame.Surface((0, typeface.get_height()), pygame.SRCALPHA)
    if face != "caps":
        return typeface.render(text, True, colour)
    line, x = pygame.Surface((width_of(text, face, size) + 1, typeface.get_height()), pygame.SRCALPHA), 0.0
    for letter in text:
        if wide := typeface.size(letter)[0]:
            line.blit(typeface.render(letter, True, colour), (round(x), 0), special_flags=pygame.BLEND_RGBA_MAX)
        x += wide + size * _TRACKING
    return line


def as_part_of(whole: str, part: str) -> str:
    """Part of a text, with a mark before it if alone it would run the other way."""
    if runs_backwards(part) == runs_backwards(whole):
        return part
    return (RIGHT_TO_LEFT if runs_backwards(whole) else LEFT_TO_RIGHT) + part


def _fitting(text: str, face: Face, size: int, room: int, ending: str = "") -> int:
    """How much of the text fits before `ending`, in whole letters."""
    edges = letter_edges(text)

    def width(edge: int) -> int:
        return width_of(text[:edge].rstrip() + ending, face, size)

    # Doubling first keeps a long text from being measured whole for each of its lines.
    most = 32
    while most < len(edges) and width(edges[most]) <= room:
        most *= 2
    return edges[max(0, bisect_right(edges, room, hi=min(most, len(edges)), key=width) - 1)]


@lru_cache(2048)
def shortened(text: str, face: Face, size: int, room: int) -> str:
    if width_of(text, face, size) <= room:
        return text
    return as_part_of(text, text[: _fitting(text, face, size, room, "…")].rstrip() + "…")


def _unbroken(paragraph: str) -> Iterator[str]:
    """The pieces between which a line may break, each with the spaces after it."""
    for word in _WORD.findall(paragraph) or [paragraph]:
        if is_own(word) or word.rstrip().endswith(" ·"):
            yield word
        else:
            from uniseg.linebreak import line_break_units  # type: ignore[import-untyped]

            yield from line_break_units(word)


def _cut(word: str, most: int) -> int:
    """The last place up to `most` that is between syllables. At least one letter is taken."""
    edges = letter_edges(word)[1:]
    return max((edge for edge in edges if edge <= most and not _IN_A_SYLLABLE.match(word, edge)), default=edges[0])


@lru_cache(512)
def broken(paragraph: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    """Lines that join to make the paragraph, spaces and all. What is too long for a line is broken between letters."""
    lines, line = list[str](), ""
    for piece in _unbroken(paragraph):
        if line and width_of((line + piece).rstrip(), face, size) > room:
            lines.append(line)
            line = ""
        line += piece
        while width_of(line.rstrip(), face, size) > room:
            cut = _cut(line, _fitting(line, face, size, room))
            if not line[cut:].strip():
                break
            lines.append(line[:cut])
            line = line[cut:]
    return (*lines, line)


@lru_cache(2048)
def wrapped(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    paragraphs = (re.sub(r"[ \t\r]+", " ", paragraph).strip() for paragraph in text.split("\n"))
    return tuple(as_part_of(whole, line.rstrip()) for whole in paragraphs for line in broken(whole, face, size, room))


def stretches(text: str, face: Face, size: int, start: int, end: int) -> list[tuple[int, int]]:
    """Where some letters of a line are, as left and right edges. Where the direction changes they may lie apart."""
    if is_own(text):
        return [(width_of(text[:start], face, size), width_of(text[:end], face, size))]
    runs, found = runs_of(text, face), []
    for run, right in zip(runs, accumulate(run.width(size) for run in runs), strict=True):
        if run.start <= end and start <= run.end and (start == end or (run.start < end and start < run.end)):
            first, last, left = run.width(size, start), run.width(size, end), right - run.width(size)
            edges = (right - last, right - first) if run.backwards else (left + first, left + last)
            found.append((run.start, edges))
    return [edges for _, edges in sorted(found)]


def caret_at(text: str, face: Face, size: int, place: int) -> int:
    """How far from the line's left a place in it is: just after the letter before it."""
    return stretches(text, face, size, place, place)[0][0]


def place_at(text: str, face: Face, size: int, x: float) -> int:
    """The place between letters that is nearest to `x`."""
    edges = letter_edges(text)
    if not any(run.backwards for run in (() if is_own(text) else runs_of(text, face))):
        after = bisect_right(edges, x, key=lambda edge: caret_at(text, face, size, edge))
        edges = edges[max(0, after - 1) : after + 1]
    return min(edges, key=lambda edge: abs(caret_at(text, face, size, edge) - x))
