"""A line in any scripts, as runs that each have one font, script and direction."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import pygame

from skirmish.draw.fonts import OWN, Face, file_for, is_own, script_of
from skirmish.draw.palette import Colour

LEFT_TO_RIGHT = "\u200e"
RIGHT_TO_LEFT = "\u200f"
"""Unseen marks. One at the start of a line settles which way it runs."""
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_LOWER_CASE = re.compile(r"\b[a-z]+\b")
_BOX = 0.72
"""How wide a missing letter is, as a share of the size."""


class Run(NamedTuple):
    """Some letters that share a font, script and direction.

    `start` is where its text begins in the line. With no `file`, it is one letter that no font has.
    """

    start: int
    text: str
    file: Path | None
    script: str
    backwards: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def _font(self, file: Path, size: int) -> pygame.font.Font:
        font = _opened(file, size)
        font.set_script(self.script or "Zyyy")
        font.set_direction(pygame.DIRECTION_RTL if self.backwards else pygame.DIRECTION_LTR)
        return font

    def width(self, size: int, until: int | None = None) -> int:
        """The width of all of it, or of what comes before a place in the line."""
        text = self.text if until is None else self.text[: max(0, until - self.start)]
        if not text:
            return 0
        return self._font(self.file, size).size(text)[0] if self.file else round(size * _BOX)

    def drawn(self, size: int, colour: Colour) -> tuple[pygame.Surface, int]:
        """Its picture, and how far down that its baseline is."""
        if self.file:
            font = self._font(self.file, size)
            return font.render(self.text, True, colour), font.get_ascent()
        box = pygame.Surface((self.width(size), round(size * 0.76)), pygame.SRCALPHA)
        pygame.draw.rect(box, colour, box.get_rect().inflate(-max(2, size // 6), 0), max(1, size // 14))
        return box, box.height


@lru_cache(96)
def _opened(file: Path, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(file, max(4, size))


@lru_cache(256)
def letter_edges(text: str) -> tuple[int, ...]:
    """The places between what a reader takes for letters, with the two ends. A mark stays with its letter."""
    if is_own(text):
        return tuple(range(len(text) + 1))
    from uniseg.graphemecluster import grapheme_clusters  # type: ignore[import-untyped]

    return (0, *accumulate(map(len, grapheme_clusters(text))))


@lru_cache(1024)
def runs_backwards(text: str) -> bool:
    """Whether a line runs from right to left.

    Most letters decide, not the first, since many an English sentence starts with someone's name.

    Words in lower case count for more, being the sentence's own and not names in it.
    """
    if text.startswith((LEFT_TO_RIGHT, RIGHT_TO_LEFT)) or text.isascii():
        return text.startswith(RIGHT_TO_LEFT)
    kinds = [unicodedata.bidirectional(letter) for letter in text]
    return kinds.count("R") + kinds.count("AL") > kinds.count("L") + 3 * len("".join(_LOWER_CASE.findall(text)))


def _levels(text: str) -> list[int]:
    """How deep each character is in changes of direction. Odd levels run from right to left."""
    from bidi import get_display  # type: ignore[import-untyped]

    # Only this report gives the levels, one to a byte. Letters that are already reversed could not be shaped.
    report = str(get_display(text, base_dir="R" if runs_backwards(text) else "L", debug=True))
    levels = re.findall(r"\d+", report.rpartition("levels:")[2])
    return [int(levels[byte]) for byte in accumulate((len(letter.encode()) for letter in text[:-1]), initial=0)]


def _from_the_left(runs: list[tuple[int, Run]]) -> list[tuple[int, Run]]:
    """Rule L2 of Unicode's bidirectional algorithm, for whole runs."""
    for depth in range(max(level for level, _ in runs), 0, -1):
        turned: list[tuple[int, Run]] = []
        for deep, group in groupby(runs, key=lambda each: each[0] >= depth):
            turned += list(group)[:: -1 if deep else 1]
        runs = turned
    return runs


@lru_cache(2048)
def runs_of(text: str, face: Face) -> tuple[Run, ...]:
    """The runs of a line, from left to right."""
    if not text:
        return ()
    text = _UNFIT.sub(" ", text)
    levels, runs = _levels(text), list[tuple[int, Run]]()
    script = next(filter(None, map(script_of, text)), "")
    for start, end in pairwise(letter_edges(text)):
        letter, level = text[start:end], levels[start]
        script = script_of(letter[0]) or script
        run = Run(start, letter, file_for(letter, script, face), script, level % 2 == 1)
        if run.file and runs and runs[-1][0] == level and (last := runs[-1][1])[2:] == run[2:]:
            runs[-1] = (level, last._replace(text=last.text + letter))
        else:
            runs.append((level, run))
    return tuple(run for _, run in _from_the_left(runs))


def set_runs(text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
    """A picture of a line in any scripts.

    Its baseline is as far below its middle as that of Latin text, however tall the other fonts are.
    """
    own = _opened(OWN[face], size)
    pictures = [(*run.drawn(size, colour), wide) for run in runs_of(text, face) if (wide := run.width(size))]
    above, below = own.get_ascent(), own.get_height() - own.get_ascent()
    spare = max([0, *(max(base - above, picture.height - base - below) for picture, base, _ in pictures)])
    line = pygame.Surface((sum(wide for _, _, wide in pictures), own.get_height() + 2 * spare), pygame.SRCALPHA)
    x = 0
    for picture, base, wide in pictures:
        line.blit(picture, (x, spare + above - base), special_flags=pygame.BLEND_RGBA_MAX)
        x += wide
    return line
