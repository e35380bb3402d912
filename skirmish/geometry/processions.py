"""A one-way road on which vehicles follow a leader, each at one of a few stops behind it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from skirmish.engine.scene import Chart, Junction, Road
from skirmish.engine.values import Path, Point
from skirmish.geometry.plane import ahead, bearing

LANE = 1.0
"""Inches between vehicles that are abreast."""
ROW = 1.7
"""And from one row of them to the next."""
MOST_ABREAST = 3


class Procession(NamedTuple):
    """The leader is at `head`, and `stops` run back from there. A stop is given by its number, and the head as None."""

    head: Point
    stops: Path

    def chart(self, size: Point, head_name: str, names: Iterable[str]) -> Chart:
        stops = (Junction(at, "", name) for at, name in zip(self.stops, names, strict=True))
        roads = (Road((behind, before), one_way=True) for before, behind in pairwise((self.head, *self.stops)))
        return Chart(size, (Junction(self.head, "", head_name), *stops), tuple(roads), rolling=True)

    def heading(self, stop: int | None) -> float:
        return 90.0 if stop is None else bearing(self.stops[stop], (self.head, *self.stops)[stop])

    def place(self, stop: int | None, lane: int, lanes: int) -> Point:
        if stop is None:
            return self.head
        across = min(MOST_ABREAST, lanes)
        row, column = divmod(lane, across)
        abreast = ahead(self.stops[stop], self.heading(stop) + 90, LANE * (column - (across - 1) / 2))
        front = 0.5 if lanes > across else 0.0
        return ahead(abreast, self.heading(stop), ROW * (front - row))

    def way_between(self, start: int, end: int, lane: int, lanes: int) -> Path:
        step = 1 if end > start else -1
        return tuple(self.place(stop, lane, lanes) for stop in range(start, end + step, step))
