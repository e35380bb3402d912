"""Storeys, which lie side by side on one sheet, and the stairs between them.

The edge of a storey is a wall that is not drawn and cannot be breached. Any part of the sheet that is in no storey is
one more, the ground floor, if stairs lead there or only one is listed. Otherwise nobody can be there.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import pairwise, product
from math import dist, inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.values import Path, Point
from skirmish.geometry.plan import Box, Plan, Stairs, Storey
from skirmish.geometry.plane import flight

ELSEWHERE = 10_000.0
"""What is added to the distance between places on two storeys. Nothing reaches so far."""

GROUND_FLOOR = "Ground floor"

NO_STOREY = -1


class End(NamedTuple):
    """One end of some stairs, and the other end, which it `leads_to`."""

    stairs: Stairs
    at: Point
    leads_to: Point


class _Lead(NamedTuple):
    """In a search, a `path` and its `cost`, where it is to go next, and the least that the whole way could be."""

    least: float
    cost: float
    path: Path
    aim: Point


def outline_of(box: Box) -> Path:
    x, y, width, height = box
    return ((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def holds(box: Box, p: Point, margin: float = 0) -> bool:
    """A point on the line between two boxes is in the one to the east or south."""
    x, y, width, height = box
    return x - margin <= p[0] < x + width + margin and y - margin <= p[1] < y + height + margin


def with_flights(path: Path, flights: Mapping[tuple[Point, Point], float]) -> Path:
    """`flights` has the length of each step that takes stairs."""
    if not flights:
        return path
    points = list(path[:1])
    for step in pairwise(path):
        points += [flight(flights[step]), step[1]] if step in flights else [step[1]]
    return tuple(points)


def edges_of(plan: Plan) -> list[Path]:
    """The closed line round each storey."""
    return [(*outline, outline[0]) for outline in (outline_of(storey.box) for storey in plan.storeys)]


def leftovers(plan: Plan) -> list[Box]:
    """The part of the sheet that is in none of its listed storeys, in pieces."""
    corners = [(0.0, 0.0), plan.size, *(p for storey in plan.storeys for p in outline_of(storey.box))]
    xs, ys = (sorted({round(along, 3) for along in axis}) for axis in zip(*corners, strict=True))
    cells = ((x, y, right - x, bottom - y) for (x, right), (y, bottom) in product(pairwise(xs), pairwise(ys)))
    return [cell for cell in cells if not _is_listed(plan, (cell[0] + cell[2] / 2, cell[1] + cell[3] / 2))]


def _is_listed(plan: Plan, p: Point) -> bool:
    return any(holds(storey.box, p) for storey in plan.storeys)


def voids_of(plan: Plan) -> list[Box]:
    """The parts of the sheet where nobody can be, since they only lie between storeys."""
    if len(plan.storeys) < 2 or not all(_is_listed(plan, end) for stairs in plan.stairs for end in stairs.ends):
        return []
    return leftovers(plan)


def _ground_floor(plan: Plan) -> list[Storey]:
    """The storey that is made of what the listed ones leave, if there is one."""
    if not plan.storeys or voids_of(plan) or not (cells := leftovers(plan)):
        return []
    xs, ys = zip(*(p for cell in cells for p in outline_of(cell)), strict=True)
    return [Storey(GROUND_FLOOR, (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)), 0)]


class Storeys:
    """Those of one board, each known by its place in `all`. A board with none is all `NO_STOREY`."""

    def __init__(self, plan: Plan) -> None:
        self._size = plan.size
        self.all = (*plan.storeys, *_ground_floor(plan))
        """An unlisted ground floor comes last, since its box may take in the others."""
        self.ends = tuple(End(s, a, b) for s in plan.stairs for a, b in (s.ends, s.ends[::-1]))
        self.number = lru_cache(8_000)(self._number)
        self._by_stairs = lru_cache(2_000)(self._least_from_ends)

    def _number(self, p: Point) -> int:
        """The storey of a point. The sheet's own edges are in the storey that they bound."""
        p = (min(max(p[0], 0), self._size[0] - 1e-6), min(max(p[1], 0), self._size[1] - 1e-6))
        return next((n for n, storey in enumerate(self.all) if holds(storey.box, p)), NO_STOREY)

    def numbers(self, points: NDArray[np.float64]) -> NDArray[np.intp]:
        """`number`, for many points on the sheet."""
        found, (x, y) = np.full(len(points), NO_STOREY), points.T
        for number, storey in reversed(list(enumerate(self.all))):
            left, top, width, height = storey.box
            found[(x >= left) & (x < left + width) & (y >= top) & (y < top + height)] = number
        return found

    def of(self, p: Point) -> Storey | None:
        return self.all[number] if (number := self.number(p)) != NO_STOREY else None

    def part(self, a: Point, b: Point) -> bool:
        """Whether two places are on different storeys."""
        return bool(self.all) and self.number(a) != self.number(b)

    def climb(self, a: Point, b: Point) -> int:
        """How many levels higher `b` is than `a`."""
        lower, upper = self.of(a), self.of(b)
        return upper.level - lower.level if lower and upper else 0

    def way_word(self, a: Point, b: Point) -> str:
        """'up' or 'down', or 'over' where two places are on one level."""
        climb = self.climb(a, b)
        return "up" if climb > 0 else "down" if climb < 0 else "over"

    @cached_property
    def from_the_top(self) -> list[int]:
        return sorted(range(len(self.all)), key=lambda number: -self.all[number].level)

    def end_nearest(self, p: Point) -> End:
        return min(self.ends, key=lambda end: self._straight(p, end.at))

    def marked(self, path: Path) -> Path:
        """A path with a `flight` wherever it goes straight from one end of some stairs to the other."""
        return with_flights(path, {(end.at, end.leads_to): end.stairs.length for end in self.ends})

    # Walking. These take no notice of walls, so a real walk is never shorter.

    def _straight(self, a: Point, b: Point) -> float:
        return inf if self.part(a, b) else dist(a, b)

    def _least_from_ends(self, goal: Point) -> list[float]:
        """For each of the `ends`, the least that a walk to a point can cost if it begins by taking those stairs."""
        least = [end.stairs.length + self._straight(end.leads_to, goal) for end in self.ends]
        waiting = set(range(len(least)))
        while waiting:
            waiting.remove(nearest := min(waiting, key=least.__getitem__))
            for n in waiting:
                between = self._straight(self.ends[n].leads_to, self.ends[nearest].at)
                least[n] = min(least[n], self.ends[n].stairs.length + between + least[nearest])
        return least

    def least_walk(self, a: Point, b: Point) -> float:
        """The straight line, or straight lines by way of stairs if that is shorter or the only way."""
        if not self.ends:
            return self._straight(a, b)
        by_stairs = (self._straight(a, end.at) + rest for end, rest in zip(self.ends, self._by_stairs(b), strict=True))
        return min(self._straight(a, b), *by_stairs)

    def stairs_towards(self, storey: int, goal: Point, start: Point | None = None) -> End | None:
        """The stairs by which to leave a storey for a point on another, from a `start` if that is on it."""
        start = start if start and self.number(start) == storey else None
        ways = [
            (rest + (dist(start, end.at) if start else 0), end)
            for end, rest in zip(self.ends, self._by_stairs(goal), strict=True)
            if self.number(end.at) == storey != self.number(end.leads_to) and rest < inf
        ]
        return min(ways, key=lambda way: way[0])[1] if ways else None

    def shortest_way(
        self,
        a: Point,
        b: Point,
        on_the_flat: Callable[[Point, Point], tuple[Path, float] | None],
        is_blocked: Callable[[Point], bool],
    ) -> Path | None:
        """By any stairs or none. `on_the_flat` gives a way within one storey and its cost, and is asked seldom.

        It is A* over the ends of stairs. A walk is queued at the cost of its straight line, and found only if that
        comes to the front.
        """
        queue, done = [_Lead(0.0, 0.0, (a,), a)], set()
        while queue:
            _, cost, path, aim = heappop(queue)
            if aim in done:
                continue
            if aim != path[-1]:
                if found := on_the_flat(path[-1], aim):
                    cost += found[1]
                    heappush(queue, _Lead(cost + self.least_walk(aim, b), cost, (*path, *found[0][1:]), aim))
            elif aim == b:
                return path
            else:
                done.add(aim)
                for lead in self._onward(path, cost, b, is_blocked):
                    heappush(queue, lead)
        return None

    def _onward(self, path: Path, cost: float, goal: Point, is_blocked: Callable[[Point], bool]) -> Iterator[_Lead]:
        here = path[-1]
        for end in self.ends:
            if end.at == here and not is_blocked(end.leads_to):
                climbed, further = (*path, flight(end.stairs.length), end.leads_to), cost + end.stairs.length
                yield _Lead(further + self.least_walk(end.leads_to, goal), further, climbed, end.leads_to)
        for aim in dict.fromkeys((goal, *(end.at for end in self.ends))):
            if aim != here and (least := self._straight(here, aim) + self.least_walk(aim, goal)) < inf:
                yield _Lead(cost + least, cost, path, aim)
