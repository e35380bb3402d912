"""How the terms in a text are marked. `Canvas.explaining` draws with these."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from skirmish.draw.palette import Colour
from skirmish.play.terms import Glossary, Term

_DOT_OPACITY = 130
_MOST_FOOTNOTES = 3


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


def with_footnotes(tip: str, glossary: Glossary) -> str:
    """Nothing in a tip can be pointed at, so it spells out its own initials and dice."""
    cryptic = (term for term in glossary.find(tip) if term.words.isupper() or term.words.replace("d", "")[:2].isdigit())
    notes = dict.fromkeys(f"{term.words}: {term.meaning}" for term in cryptic)
    return "\n\n".join((tip, *list(notes)[:_MOST_FOOTNOTES]))


@lru_cache(512)
def dots(width: int, colour: Colour, size: int) -> pygame.Surface:
    """The dotted line under a term."""
    line = pygame.Surface((max(0, width), size), pygame.SRCALPHA)
    for x in range(0, width, 3 * size):
        line.fill((*colour, _DOT_OPACITY), (x, 0, size, size))
    return line
