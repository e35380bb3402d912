"""The circles and roads of a flowchart, as a file writes them."""

from collections.abc import Container, Iterator, Sequence
from math import dist
from typing import Annotated

from pydantic import BeforeValidator, Field

from skirmish.engine.scene import JUNCTION, ROAD_KINDS, STREET
from skirmish.engine.values import Id
from skirmish.geometry.cities import FAR, Circle, City, Street
from skirmish.rules.schema import LONGEST_SIDE, Checks, Label, Model, Name, Problem, Spot, one_of


def _as_text(value: object) -> object:
    """Circles are often numbered."""
    return str(value).removesuffix(".0") if type(value) in (int, float) else value


def _two(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError('a road joins two circles, as in: between = ["a", "b"]')
    return value


CircleName = Annotated[str, BeforeValidator(_as_text)]


class CircleEntry(Model):
    id: Annotated[Name, BeforeValidator(_as_text)]
    at: Spot
    name: Label = ""
    destination: bool = False
    known: bool = False


class RoadEntry(Model):
    between: Annotated[tuple[CircleName, CircleName], BeforeValidator(_two)]
    kind: Annotated[str, one_of("kind of road", ROAD_KINDS)] = STREET
    one_way: bool = False
    overpass: bool = False
    via: Annotated[tuple[Spot, ...], Field(max_length=20)] = ()


def city_written(checks: Checks, circles: Sequence[CircleEntry], roads: Sequence[RoadEntry], *, routes: bool) -> City:
    """The city of a file's `circles` and `roads`, less any road that is at fault.

    Without `routes` it is the book's plain chart, on which all roads are alike and lead nowhere in particular.
    """
    for number, circle in enumerate(circles):
        checks.on_table(("circles", number, "at"), circle.at, (LONGEST_SIDE, LONGEST_SIDE))
        if twin := next((other for other in circles[:number] if other.at == circle.at), None):
            checks.add(("circles", number, "at"), f'"{twin.id}" is there already')
    ids = [circle.id for circle in circles]
    streets: dict[frozenset[Id], Street] = {}
    for number, road in enumerate(roads):
        place = ("roads", number, "between")
        a, b = (checks.find((*place, n), end, ids, "circle") for n, end in enumerate(road.between))
        if a and a == b:
            checks.add(place, "a road must join two circles")
        elif frozenset((a, b)) in streets:
            checks.add(place, f'"{a}" and "{b}" are joined already')
        elif a and b:
            streets[frozenset((a, b))] = Street(
                a, b, road.one_way, road.overpass, road.via, road.kind if routes else STREET
            )
        for n, bend in enumerate(road.via):
            checks.on_table(("roads", number, "via", n), bend, (LONGEST_SIDE, LONGEST_SIDE))
    places = [Circle(c.id, c.at, c.name, routes and c.destination, routes and c.known) for c in circles]
    return City(places, list(streets.values()))


def layout_warnings(city: City, start: Id, dead_ends: Container[Id]) -> Iterator[Problem]:
    """Circles that are cut off from `start`, that overlap, or that trap a car without being meant to."""
    circles = list(city.circles.values())
    for number, circle in enumerate(circles):
        if city.gap(start, circle.id) == FAR:
            yield Problem(("circles", number), f'no road joins "{circle.id}" to the rest of the chart')
        elif circle.destination:
            if city.drive(start, circle.id) == FAR:
                yield Problem(("circles", number), f'one-way roads keep the quarry from ever reaching "{circle.id}"')
        elif not city.exits[circle.id] and circle.id not in dead_ends:
            yield Problem(("circles", number), f'every road at "{circle.id}" is one-way, inwards, so no car can leave')
        if near := next((other for other in circles[:number] if dist(other.at, circle.at) < 2 * JUNCTION), None):
            yield Problem(("circles", number, "at"), f'it overlaps "{near.id}". Keep circles 4″ apart')
