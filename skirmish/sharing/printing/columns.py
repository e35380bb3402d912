"""Text that runs down a page in columns, and on to further pages."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from skirmish.sharing.printing.paper import GREY, MARGIN, PALE, Ink, Paper, Type

TOP, BOTTOM = 0.55, 0.45
GUTTER = 0.25
_GAP = 0.04


class Entry(NamedTuple):
    """A paragraph, with a `term` in bold before it. `badge` draws something in its margin, about a point."""

    text: str
    term: str = ""
    badge: Callable[[float, float], None] | None = None


class Section(NamedTuple):
    heading: str
    entries: Sequence[Entry]


class _Line(NamedTuple):
    bold: str
    plain: str


def _lines_of(entry: Entry, room: float, style: Type) -> list[_Line]:
    """The text follows its term on the same line, if the term is short."""
    bold = style._replace(face="bold")
    terms, left = bold.lines(entry.term, room), room - bold.width(f"{entry.term}  ")
    first = style.lines(entry.text, left)[:1] if len(terms) == 1 and left > room / 3 else ()
    # The space at which the line broke shows that no word was cut, and that the rest may be broken afresh.
    if first and f"{entry.text} ".startswith(f"{first[0]} "):
        rest = style.lines(entry.text[len(first[0]) :].strip(), room)
        return [_Line(terms[0], first[0]), *(_Line("", line) for line in rest)]
    return [*(_Line(term, "") for term in terms), *(_Line("", line) for line in style.lines(entry.text, room))]


def column_width(paper: Paper, count: int) -> float:
    return (paper.upright[0] - 2 * MARGIN - GUTTER * (count - 1)) / count


def _indent(entry: Entry, style: Type) -> float:
    return 1.6 * style.leading if entry.badge else 0


def depth_of(sections: Iterable[Section], room: float, style: Type) -> float:
    """In one column."""
    return sum(
        2 * style.leading
        + sum(len(_lines_of(each, room - _indent(each, style), style)) * style.leading + _GAP for each in entries)
        for _, entries in sections
        if entries
    )


class Columns:
    """They begin at `top` of the present page. `turn_over` begins another."""

    def __init__(self, paper: Paper, top: float, style: Type, turn_over: Callable[[], None], count: int = 2) -> None:
        self._paper, self._style, self._turn_over, self._count = paper, style, turn_over, count
        self._width = column_width(paper, count)
        self._top = self._y = top
        self._column = 0
        self._even = 0.0
        """The depth at which a column has had its share."""

    @property
    def _x(self) -> float:
        return MARGIN + self._column * (self._width + GUTTER)

    def _make_room(self, depth: float, *, at_a_break: bool = True) -> None:
        has_share = at_a_break and self._column + 1 < self._count and self._y - self._top > self._even
        if self._y + depth <= self._paper.upright[1] - BOTTOM and not has_share:
            return
        self._column += 1
        if self._column == self._count:
            self._turn_over()
            self._column, self._top = 0, TOP
        self._y = self._top + 0.08

    def write(self, sections: Sequence[Section]) -> None:
        paper, style = self._paper, self._style
        self._even = depth_of(sections, self._width, style) / self._count
        for heading, entries in (section for section in sections if section.entries):
            self._make_room(4.5 * style.leading)
            self._y += 1.5 * style.leading
            paper.text(heading.upper(), self._x, self._y, Type(style.size * 0.9, "bold", GREY), room=self._width)
            paper.lines([((self._x, self._y + 0.035), (self._x + self._width, self._y + 0.035))], Ink(PALE))
            self._y += 0.5 * style.leading
            for number, entry in enumerate(entries):
                self._entry(entry, first=not number)

    def _entry(self, entry: Entry, *, first: bool) -> None:
        paper, style = self._paper, self._style
        indent, bold = _indent(entry, style), style._replace(face="bold")
        lines = _lines_of(entry, self._width - indent, style)
        self._make_room(min(len(lines), 2) * style.leading, at_a_break=not first)
        if entry.badge:
            entry.badge(self._x + 0.55 * style.leading, self._y + 0.5 * style.leading)
        for line in lines:
            self._make_room(style.leading, at_a_break=False)
            x, y = self._x + indent, self._y + 0.75 * style.leading
            if line.bold:
                x += paper.text(line.bold, x, y, bold) + bold.width("  ")
            paper.text(line.plain, x, y, style)
            self._y += style.leading
        self._y += _GAP
