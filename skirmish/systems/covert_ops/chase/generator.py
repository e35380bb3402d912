"""A city of twenty circles from a seed.

The circles keep near the points of a grid, and roads join neighbours, so no road grazes a circle that it does not
serve. The only crossing is the overpass. Only `random()` is drawn on, which gives the same numbers in every Python.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import TypeVar

from skirmish.engine.values import Id
from skirmish.systems.covert_ops.chase.city import Circle, City, Street, roads_from

T = TypeVar("T")

ACROSS, DOWN = 5, 4
PITCH, EDGE, JITTER = (8.6, 7.4), 4.3, 1.1
SIZE = (round(2 * EDGE + (ACROSS - 1) * PITCH[0]), round(2 * EDGE + (DOWN - 1) * PITCH[1]))
FEWEST, MOST = 2, 4
"""Roads at a circle."""
ROADS, ONE_WAYS = 30, 4
START = str(ACROSS + 2)
IDS = tuple(str(n) for n in range(1, ACROSS * DOWN + 1))

_NAMES = (
    "Fish Market", "Opera", "Gasworks", "Cathedral", "Tram Depot", "Old Mint", "Tanneries", "Zoo Gate", "Exchange",
    "Barracks", "Grand Hotel", "Ropewalk", "Observatory", "Brewery", "Embassy Row", "Clock Tower", "Coal Quay",
    "Velodrome", "Law Courts", "North Station", "Flower Market", "Arsenal", "University", "Lido", "Customs House",
    "Radio Mast", "Casino", "Printworks",
)  # fmt: skip


def _shuffled(items: Sequence[T], dice: Random) -> list[T]:
    return sorted(items, key=lambda _: dice.random())


def _at(column: int, row: int) -> Id:
    return IDS[row * ACROSS + column]


def _streets(dice: Random) -> list[Street]:
    """Every street of the grid and a few diagonals, thinned at random while the chart stays whole."""
    streets = [Street(_at(x, y), _at(x + 1, y)) for y in range(DOWN) for x in range(ACROSS - 1)]
    streets += [Street(_at(x, y), _at(x, y + 1)) for y in range(DOWN - 1) for x in range(ACROSS)]
    (x, y), *blocks = _shuffled([(x, y) for y in range(DOWN - 1) for x in range(ACROSS - 1)], dice)[:4]
    crossing = [Street(_at(x, y), _at(x + 1, y + 1)), Street(_at(x + 1, y), _at(x, y + 1), overpass=True)]
    streets += [Street(_at(x + (flip := dice.random() < 0.5), y), _at(x + 1 - flip, y + 1)) for x, y in blocks]
    links: dict[Id, list[Id]] = {circle: [] for circle in IDS}
    for a, b, *_ in (*streets, *crossing):
        links[a].append(b)
        links[b].append(a)
    # The crowded circles are thinned first, or there might be no roads left to spare for them.
    for crowded_only in (True, False):
        for street in _shuffled(streets, dice):
            a, b = ends = street[:2]
            wanted = max(len(links[end]) for end in ends) > MOST if crowded_only else len(streets) + 2 > ROADS
            if wanted and min(len(links[end]) for end in ends) > FEWEST + (START in ends):
                rest = links | {a: [c for c in links[a] if c != b], b: [c for c in links[b] if c != a]}
                if b in roads_from(rest, a):
                    links = rest
                    streets.remove(street)
    return [*streets, *crossing] if max(map(len, links.values())) <= MOST else _streets(dice)


@lru_cache(16)
def generated(seed: int) -> City:
    dice = Random(f"city {seed}")
    places = [(x, y) for y in range(DOWN) for x in range(ACROSS)]
    circles = [
        Circle(circle, (_placed(dice, x, PITCH[0]), _placed(dice, y, PITCH[1])), name)
        for circle, (x, y), name in zip(IDS, places, _shuffled(_NAMES, dice), strict=False)
    ]
    streets = _streets(dice)
    city = City(circles, streets, SIZE)
    for number in _shuffled([n for n, street in enumerate(streets) if START not in street[:2]], dice)[:ONE_WAYS]:
        a, b = _shuffled(streets[number][:2], dice)
        trial = [*streets[:number], Street(a, b, True, streets[number].overpass), *streets[number + 1 :]]
        if (signed := City(circles, trial, SIZE)).holds_together():
            streets, city = trial, signed
    return city


def _placed(dice: Random, step: int, pitch: float) -> float:
    return round(EDGE + step * pitch + JITTER * (2 * dice.random() - 1), 1)


def starts_in(city: City, cars: int) -> list[Id]:
    """The quarry's circle, and then the pursuers', all one road behind. They come from the nearest edge."""
    behind = sorted(city.entrances[START], key=lambda circle: city.circles[circle].at)[:2]
    return [START, *(behind[n % len(behind)] for n in range(cars - 1))]
