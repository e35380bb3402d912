"""A flowchart: its circles and roads, and how far apart they are."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from skirmish.engine.scene import Chart, Junction, Road
from skirmish.engine.values import Id, Path, Point
from skirmish.systems.covert_ops.chase.tables import CLEAR, DEAD_END, LOST_EM, NO_EARLY_END, STOCKING, UNKNOWN

FAR = 999
MARGIN = 4.0
Links = Mapping[Id, Sequence[Id]]


class Circle(NamedTuple):
    """With nothing that it `holds`, it is stocked by the table."""

    id: Id
    at: Point
    name: str = ""
    holds: str = ""


class Street(NamedTuple):
    start: Id
    end: Id
    one_way: bool = False
    overpass: bool = False
    via: Path = ()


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
        self._gaps: dict[Id, dict[Id, int]] = {}
        self._drives: dict[Id, dict[Id, int]] = {}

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
            tuple(Road(self.course(s.start, s.end), s.one_way, s.overpass) for s in self.streets),
        )

    def may_lose_them(self, circle: Id, start: Id) -> bool:
        """Whether the table could put a Lost 'em there, given the quarry's start."""
        return self.gap(start, circle) > NO_EARLY_END

    def may_end(self, circle: Id, holds: Iterable[str]) -> bool:
        """Whether a Dead End there would leave the chart whole, given what each circle holds so far."""
        shut = frozenset({circle, *(c for c, kind in zip(self.circles, holds, strict=True) if kind == DEAD_END)})
        return _stays_whole(self, shut)

    def faces(self, circle: Id, start: Id) -> tuple[str, ...]:
        """The stocking table, less the result that is rolled again so near the start."""
        return tuple(kind for kind in STOCKING if kind != LOST_EM or self.may_lose_them(circle, start))

    def stocked(self, starts: Sequence[Id], seed: int, wanted: Collection[Id]) -> tuple[str, ...]:
        """What each circle holds, with those that are `wanted` stocked from a seed. The quarry's start comes first."""
        dice = Random(f"stock {seed}")
        found = {c.id: c.holds or (CLEAR if c.id in starts else UNKNOWN) for c in self.circles.values()}
        for circle in self.circles:
            while circle in wanted and found[circle] == UNKNOWN:
                faces = self.faces(circle, starts[0])
                kind = faces[int(dice.random() * len(faces))]
                if kind != DEAD_END or self.may_end(circle, found.values()):
                    found[circle] = kind
        return tuple(found.values())


@lru_cache(2_000)
def _stays_whole(city: City, shut: frozenset[Id]) -> bool:
    return len(shut) < len(city.circles) and city.holds_together(shut)
