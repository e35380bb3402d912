"""A generated city with somewhere to get to: a fast way there, a slow way round, and the streets between them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

from skirmish.engine.scene import FAST, SLOW, STREET
from skirmish.engine.values import Id
from skirmish.geometry.cities import City, Grid, laid_out, shuffled

GRID = Grid(across=7, down=4, roads=38, start="2")
ROADS_TO_GO = range(9, 12)
"""By the shortest way. So many take about ten turns."""
MOST_SHARED = 2
"""The roads that the two ways may have in common."""
MOST_LONGER = 1
"""And those by which the slow way may be the longer."""
FAST_WAY = (STREET, FAST, FAST, STREET)
"""The kinds of its roads, over and over."""
ELSEWHERE = (FAST, SLOW, STREET, STREET, STREET)
KNOWN = 7
"""The circles whose contents are marked on the chart from the start."""
_ALREADY_TAKEN = 4.0
"""What a road of the fast way counts for, in looking for another."""

Ends = frozenset[Id]


def _way(city: City, goal: Id, taken: Sequence[Ends] = ()) -> list[Ends]:
    """The shortest way from the start, keeping off some roads where it can."""

    def cost(start: Id, end: Id) -> float:
        return _ALREADY_TAKEN if frozenset((start, end)) in taken else 1.0

    left, way = city.costs_to([goal], cost), [GRID.start]
    while (here := way[-1]) != goal:
        way.append(min((cost(here, end) + left[end], end) for end in city.exits[here])[1])
    return [frozenset(pair) for pair in pairwise(way)]


@lru_cache(16)
def with_routes(seed: int) -> City:
    """Cities are laid out until one has two ways that are long enough and unlike."""
    dice = Random(f"routes {seed}")
    while True:
        city = laid_out(GRID, dice)
        for goal in shuffled([c for c in city.circles if city.drive(GRID.start, c) in ROADS_TO_GO], dice):
            fast = _way(city, goal)
            slow = _way(city, goal, fast)
            if len(set(fast) & set(slow)) <= MOST_SHARED and len(slow) <= len(fast) + MOST_LONGER:
                return _signposted(city, goal, fast, slow, dice)


def _signposted(city: City, goal: Id, fast: Sequence[Ends], slow: Sequence[Ends], dice: Random) -> City:
    kinds = {ends: FAST_WAY[number % len(FAST_WAY)] for number, ends in enumerate(fast)}
    kinds |= {ends: STREET if ends in fast else SLOW for ends in slow}
    streets = [
        street._replace(kind=kinds.get(frozenset(street[:2])) or shuffled(ELSEWHERE, dice)[0])
        for street in city.streets
    ]
    known = shuffled([c for c in city.circles if c != goal and city.gap(GRID.start, c) > 1], dice)[:KNOWN]
    circles = [circle._replace(destination=c == goal, known=c in known) for c, circle in city.circles.items()]
    return City(circles, streets, city.size)
