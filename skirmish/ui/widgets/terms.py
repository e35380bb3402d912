"""How the terms in a text are marked. `Canvas.explaining` draws with these."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from skirmish.draw.palette import Colour
from skirmish.play.terms import Term

_DOT_OPACITY = 130


class Manner(NamedTuple):
    named: bool
    marked: bool


def by_line(lines: Sequence[str], found: Sequence[Term]) -> Iterator[list[Term]]:
    """Each line's share of the terms in all the lines, joined by spaces. A term may run on to the next line."""
    start = 0
    for line in lines:
        end = start + len(line)
        within = (term for term in found if term.start < end and start < term.end)
        yield [term._replace(start=max(term.start, start) - start, end=min(term.end, end) - start) for term in within]
        start = end + 1


@lru_cache(512)
def dots(width: int, colour: Colour, size: int) -> pygame.Surface:
    """The dotted line under a term."""
    line = pygame.Surface((max(0, width), size), pygame.SRCALPHA)
    for x in range(0, width, 3 * size):
        line.fill((*colour, _DOT_OPACITY), (x, 0, size, size))
    return line
