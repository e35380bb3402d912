"""A city as a flowchart: its circles and roads, how far apart they are, and a whole city made from a seed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple, TypeVar

from skirmish.engine.scene import JUNCTION, STREET, Chart, Junction, Road
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.plane import ahead, length, part_of, rounded

FAR = 999
"""The gap between circles that no roads join."""
MARGIN = 4.0
"""Inches of table beyond the furthest circle."""
KERB = 1.1
"""How far from the middle of its circle a car stands."""

Links = Mapping[Id, Sequence[Id]]


class Circle(NamedTuple):
    id: Id
    at: Point
    name: str = ""
    destination: bool = False
    known: bool = False
    """Whether what it holds is marked on the chart from the start."""


class Street(NamedTuple):
    start: Id
    end: Id
    one_way: bool = False
    overpass: bool = False
    via: Path = ()
    kind: str = STREET


def roads_from(links: Links, start: Id, shut: Collection[Id] = ()) -> dict[Id, int]:
    """How many roads away each circle is that can be reached without entering a `shut` one."""
    found = {start: 0}
    for here in (queue := [start]):
        for there in links[here]:
            if there not in found and there not in shut:
                found[there] = found[here] + 1
                queue.append(there)
    return found


class City:
    def __init__(self, circles: Sequence[Circle], streets: Sequence[Street], size: Point | None = None) -> None:
        self.circles, self.streets = {circle.id: circle for circle in circles}, tuple(streets)
        self.index = {circle.id: n for n, circle in enumerate(circles)}
        points = [*(circle.at for circle in circles), *(p for street in streets for p in street.via)]
        self.size = size or (max(x for x, _ in points) + MARGIN, max(y for _, y in points) + MARGIN)
        self.exits, self.entrances, self.neighbours = (
            dict[Id, list[Id]]((c, []) for c in self.circles) for _ in range(3)
        )
        for start, end, one_way, *_ in streets:
            for a, b, legal in ((start, end, True), (end, start, not one_way)):
                self.neighbours[a].append(b)
                if legal:
                    self.exits[a].append(b)
                    self.entrances[b].append(a)
        self.destinations = tuple(circle.id for circle in circles if circle.destination)
        self.kinds = {ends: s.kind for s in streets for ends in ((s.start, s.end), (s.end, s.start))}
        """Of the road between two circles, either way round."""
        self._gaps: dict[Id, dict[Id, int]] = {}
        self._drives: dict[Id, dict[Id, int]] = {}
        self._stays_whole: dict[frozenset[Id], bool] = {}

    def gap(self, a: Id, b: Id) -> int:
        """By the shortest way, whatever the arrows say."""
        if a not in self._gaps:
            self._gaps[a] = roads_from(self.neighbours, a)
        return self._gaps[a].get(b, FAR)

    def drive(self, start: Id, end: Id) -> int:
        """By the shortest way that obeys the arrows."""
        if end not in self._drives:
            self._drives[end] = roads_from(self.entrances, end)
        return self._drives[end].get(start, FAR)

    def to_go(self, circle: Id) -> int:
        """The roads from a circle to the nearest destination."""
        return min((self.drive(circle, end) for end in self.destinations), default=FAR)

    def costs_to(self, ends: Iterable[Id], cost: Callable[[Id, Id], float]) -> dict[Id, float]:
        """The least that it costs to drive from each circle to one of some `ends`, given the cost of each road."""
        found: dict[Id, float] = {}
        waiting = sorted((0.0, end) for end in ends)
        while waiting:
            total, here = heappop(waiting)
            if here not in found:
                found[here] = total
                for there in self.entrances[here]:
                    heappush(waiting, (total + cost(there, here), there))
        return found

    def holds_together(self, shut: Collection[Id] = ()) -> bool:
        """Whether every circle can be driven to from every other that is not `shut`, without passing one that is."""
        start, wanted = next(c for c in self.circles if c not in shut), len(self.circles) - len(shut)
        whole = all(len(roads_from(links, start, shut)) == wanted for links in (self.exits, self.entrances))
        return whole and all(any(way not in shut for way in self.entrances[circle]) for circle in shut)

    def bends(self, start: Id, end: Id) -> Path:
        street = next(s for s in self.streets if (s.start, s.end) == (start, end) or (s.end, s.start) == (start, end))
        return street.via if street.start == start else street.via[::-1]

    def course(self, start: Id, end: Id) -> Path:
        return (self.circles[start].at, *self.bends(start, end), self.circles[end].at)

    def title(self, circle: Id) -> str:
        return self.circles[circle].name or f"circle {circle.upper()}"

    @cached_property
    def chart(self) -> Chart:
        return Chart(
            self.size,
            tuple(
                Junction(c.at, c.id.upper() if len(c.id) <= 3 else str(n), c.name)
                for n, c in enumerate(self.circles.values(), 1)
            ),
            tuple(Road(self.course(s.start, s.end), s.one_way, s.overpass, s.kind) for s in self.streets),
        )

    def stays_whole(self, shut: frozenset[Id]) -> bool:
        """Whether it holds together with some circles shut, and has any left."""
        if shut not in self._stays_whole:
            self._stays_whole[shut] = len(shut) < len(self.circles) and self.holds_together(shut)
        return self._stays_whole[shut]

    def lane(self, start: Id, end: Id) -> Path:
        """A road between the rims of its two circles."""
        course = self.course(start, end)
        whole = length(course)
        return tuple(rounded(*p) for p in part_of(course, JUNCTION, whole - JUNCTION)) if whole > 2 * JUNCTION else ()

    def kerb(self, circle: Id, place: int, places: int) -> Point:
        """One of some places that are evenly spaced round a circle."""
        return rounded(*ahead(self.circles[circle].at, 360 * place / places, KERB))


# A generated city. Its circles keep near the points of a grid, and roads join neighbours, so no road grazes a circle
# that it does not serve. The only crossing is the overpass. Only `random()` is drawn on, which gives the same numbers
# in every Python.

T = TypeVar("T")

PITCH = (8.6, 7.4)
"""Inches between the points of the grid."""
EDGE = 4.3
JITTER = 1.1
"""How far a circle may lie from its point."""
FEWEST, MOST = 2, 4
"""Roads at a circle."""
ONE_WAYS = 4


class Grid(NamedTuple):
    """Its circles are numbered from 1, row by row. The quarry is at `start`."""

    across: int
    down: int
    roads: int
    start: Id

    @property
    def ids(self) -> tuple[Id, ...]:
        return tuple(str(n) for n in range(1, self.across * self.down + 1))

    @property
    def size(self) -> Point:
        return (round(2 * EDGE + (self.across - 1) * PITCH[0]), round(2 * EDGE + (self.down - 1) * PITCH[1]))

    def at(self, column: int, row: int) -> Id:
        return str(row * self.across + column + 1)


TWENTY = Grid(across=5, down=4, roads=30, start="7")


_NAMES = (
    "Fish Market", "Opera", "Gasworks", "Cathedral", "Tram Depot", "Old Mint", "Tanneries", "Zoo Gate", "Exchange",
    "Barracks", "Grand Hotel", "Ropewalk", "Observatory", "Brewery", "Embassy Row", "Clock Tower", "Coal Quay",
    "Velodrome", "Law Courts", "North Station", "Flower Market", "Arsenal", "University", "Lido", "Customs House",
    "Radio Mast", "Casino", "Printworks",
)  # fmt: skip


def shuffled(items: Sequence[T], dice: Random) -> list[T]:
    return sorted(items, key=lambda _: dice.random())


def _streets(grid: Grid, dice: Random) -> list[Street]:
    """Every street of the grid and a few diagonals, thinned at random while the chart stays whole."""
    across, down, at = grid.across, grid.down, grid.at
    streets = [Street(at(x, y), at(x + 1, y)) for y in range(down) for x in range(across - 1)]
    streets += [Street(at(x, y), at(x, y + 1)) for y in range(down - 1) for x in range(across)]
    (x, y), *blocks = shuffled([(x, y) for y in range(down - 1) for x in range(across - 1)], dice)[:4]
    crossing = [Street(at(x, y), at(x + 1, y + 1)), Street(at(x + 1, y), at(x, y + 1), overpass=True)]
    streets += [Street(at(x + (flip := dice.random() < 0.5), y), at(x + 1 - flip, y + 1)) for x, y in blocks]
    links: dict[Id, list[Id]] = {circle: [] for circle in grid.ids}
    for a, b, *_ in (*streets, *crossing):
        links[a].append(b)
        links[b].append(a)
    # The crowded circles are thinned first, or there might be no roads left to spare for them.
    for crowded_only in (True, False):
        for street in shuffled(streets, dice):
            a, b = ends = street[:2]
            wanted = max(len(links[end]) for end in ends) > MOST if crowded_only else len(streets) + 2 > grid.roads
            if wanted and min(len(links[end]) for end in ends) > FEWEST + (grid.start in ends):
                rest = links | {a: [c for c in links[a] if c != b], b: [c for c in links[b] if c != a]}
                if b in roads_from(rest, a):
                    links = rest
                    streets.remove(street)
    return [*streets, *crossing] if max(map(len, links.values())) <= MOST else _streets(grid, dice)


@lru_cache(16)
def generated(seed: int) -> City:
    return laid_out(TWENTY, Random(f"city {seed}"))


def laid_out(grid: Grid, dice: Random) -> City:
    places = [(x, y) for y in range(grid.down) for x in range(grid.across)]
    circles = [
        Circle(circle, (_placed(dice, x, PITCH[0]), _placed(dice, y, PITCH[1])), name)
        for circle, (x, y), name in zip(grid.ids, places, shuffled(_NAMES, dice), strict=False)
    ]
    streets = _streets(grid, dice)
    city = City(circles, streets, grid.size)
    for number in shuffled([n for n, street in enumerate(streets) if grid.start not in street[:2]], dice)[:ONE_WAYS]:
        a, b = shuffled(streets[number][:2], dice)
        trial = [*streets[:number], Street(a, b, True, streets[number].overpass), *streets[number + 1 :]]
        if (signed := City(circles, trial, grid.size)).holds_together():
            streets, city = trial, signed
    return city


def _placed(dice: Random, step: int, pitch: float) -> float:
    return round(EDGE + step * pitch + JITTER * (2 * dice.random() - 1), 1)


def starts_in(city: City, cars: int, start: Id = TWENTY.start) -> list[Id]:
    """The quarry's circle, and then the pursuers', one road behind. They come from the nearest edge.

    Where there is a destination, every second pursuer has been sent ahead to it.
    """
    posts = sorted(city.entrances[start], key=lambda circle: city.circles[circle].at)[:2]
    if city.destinations:
        posts = [max(city.entrances[start], key=city.to_go), city.destinations[0]]
    return [start, *(posts[n % len(posts)] for n in range(cars - 1))]
