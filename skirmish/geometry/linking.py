"""Choosing which of the ways that a base can walk become steps between squares."""

from collections.abc import Callable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import product
from math import dist

import shapely

from skirmish.engine.values import Point
from skirmish.geometry.passages import Passage
from skirmish.geometry.patches import Square

Steps = dict[Square, dict[Square, int]]
"""From each square, the squares one step away, each with the mask of the doors on that step."""

_DETOUR = 4.0
"""A passage is left out if plain steps lead the same way with a detour of no more than so many squares."""

_LONGEST = 3.5
_END = 0.03
"""A line that passes this near the end of a wall goes round it."""


def span(a: Square, b: Square) -> float:
    """The cost of a step: a diagonal is a square and a half."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return max(dx, dy) + min(dx, dy) / 2


class Linker:
    """`plain` gives the steps between centres. `barriers` are the walls, windows and impassable ground."""

    def __init__(
        self,
        plain: Callable[[Square], dict[Square, int]],
        places: Mapping[Square, Point],
        barriers: shapely.STRtree,
        doors: shapely.STRtree,
    ) -> None:
        self._plain, self._places, self._barriers, self._doors = plain, places, barriers, doors
        self._added: Steps = {}

    def steps(self, passages: list[Passage]) -> Steps:
        """The fewest that serve: those with fewer doors first, and those that look right on the board."""
        wanted = [(p, self._clear(p.start, p.end, p.doors)) for p in passages if not self._near(*p[1:])]
        wanted.sort(key=lambda each: (each[0].doors.bit_count(), not each[1], span(each[0].start, each[0].end)))
        for (_, a, b, doors), clear in wanted:
            # A door that two rows of squares share is passed from both.
            straight = clear and (a[0] == b[0] or a[1] == b[1]) and not self._near(a, b, doors, 0)
            if straight or not self._near(a, b, doors):
                ends = [(a, b)] if clear else [*self._clear_lines(a, b, doors), (a, b)]
                if unused := next(((p, q) for p, q in ends if q not in self._from(p)), None):
                    for start, end in (unused, unused[::-1]):
                        self._added.setdefault(start, {})[end] = doors
        return self._added

    def _from(self, square: Square) -> dict[Square, int]:
        return self._plain(square) | self._added.get(square, {})

    def _near(self, start: Square, end: Square, doors: int, detour: float = _DETOUR) -> bool:
        """Whether there is a short way already, that needs no other doors."""
        queue, done, most = [(0.0, 0.0, start)], set(), span(start, end) + detour
        while queue:
            _, cost, square = heappop(queue)
            if square == end:
                return True
            if square not in done:
                done.add(square)
                for other, needed in self._from(square).items():
                    further = cost + span(square, other)
                    if not needed & ~doors and (least := further + span(other, end)) <= most:
                        heappush(queue, (least, further, other))
        return False

    def _clear(self, a: Square, b: Square, doors: int) -> bool:
        """Whether the line between two squares crosses no wall, and no door but those given."""
        line = shapely.LineString([self._places[a], self._places[b]])
        if any(not doors >> door & 1 for door in self._doors.query(line, "intersects").tolist()):
            return False
        sides = (line, line.offset_curve(_END), line.offset_curve(-_END))
        return any(not len(self._barriers.query(side, "intersects")) for side in sides)

    def _clear_lines(self, a: Square, b: Square, doors: int) -> Iterator[tuple[Square, Square]]:
        """Steps from beside one square to beside the other that are seen to go through the gap, the shortest first."""
        pairs = product([a, *self._fringe(a)], [b, *self._fringe(b)])
        ranked = sorted(pairs, key=lambda pair: (span(*pair), dist(pair[0], a) + dist(pair[1], b), pair))
        return ((p, q) for p, q in ranked if 0 < span(p, q) <= _LONGEST and self._clear(p, q, doors))

    def _fringe(self, square: Square) -> Iterator[Square]:
        """The neighbours of a square that do not stand in the open, and so may have a door on one side."""
        for other, needed in self._from(square).items():
            open_sides = sum(span(other, beyond) == 1 for beyond in self._from(other))
            if not needed and other in self._places and span(square, other) < 2 and open_sides < 4:
                yield other
