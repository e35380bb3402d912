"""Where a team comes and goes, and the ways from there to a room."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from skirmish.engine.values import Id
from skirmish.generator.missions.rooms import Room, Survey
from skirmish.generator.missions.walks import Mask, Route

_FOUND_ARRIVALS = 3
_APART = 12.0
"""The least walk between two arrivals."""
_WELL_OUTSIDE = 5.0
_DOOR_TOLL = 20.0
"""How far a second way goes round, to miss one of the first's doors."""
_DETOUR = 45.0
"""The most that a second way is longer than the first."""
_ASIDE = 4.0
"""Two ways that pass the same doors differ if they part by this much."""


class Arrival(NamedTuple):
    """`zone` is empty if the map has none there."""

    square: int
    zone: Id = ""


class Way(NamedTuple):
    """`door` is the first that the other way does not pass, and `gate` is how far along the route that is.

    A way that differs by no door has its gate where it goes indoors, or is furthest from the other.
    """

    route: Route
    door: int | None
    gate: int
    room: Room | None
    """The first that the other way does not pass through, if there is one."""


def arrivals_of(survey: Survey) -> list[Arrival]:
    """Those that the map has zones for, and then others that are far from them and from the buildings."""
    walks, found = survey.walks, []
    for zone in survey.arrivals:
        if len(inside := np.flatnonzero(survey.squares_in(zone) & survey.spots)):
            off_centre = np.square(walks.at[inside] - walks.at[inside].mean(axis=0)).sum(axis=1).round(3)
            found.append(Arrival(int(inside[off_centre.argmin()]), zone))
    if found and survey.site.arrivals:
        return found
    among = _fit_for_arriving(survey)
    while len(found) < _FOUND_ARRIVALS:
        far = walks.spread([each.square for each in found] or [int(np.flatnonzero(survey.spots)[0])]).far
        square = int(np.where(among, far, -1).argmax())
        if found and far[square] < _APART:
            break
        found.append(Arrival(square))
    return found


def _fit_for_arriving(survey: Survey) -> Mask:
    """The edge of the grounds; or else an opening in the map's edge; or else anywhere, as if by a trapdoor."""
    walks, spots = survey.walks, survey.spots & ~survey.walks.busy
    grounds = spots & survey.outdoors
    if grounds.any():
        grounds &= walks.storey == np.bincount(walks.storey[grounds] + 1).argmax() - 1
    indoors = np.flatnonzero(spots & ~survey.outdoors).tolist()
    away = walks.spread(indoors).far >= _WELL_OUTSIDE if indoors else spots
    choices = (grounds & survey.edge & away, grounds & away, spots & survey.edge, grounds, spots, survey.spots)
    return next(choice for choice in choices if choice.any())


def ways_to(survey: Survey, start: int, end: int, *, leeway: float = 0) -> tuple[Way, ...]:
    """The shortest way, and another that shares as little with it as may be, if the map has one.

    With some `leeway`, the second may be so much longer than is usually allowed.
    """
    walks = survey.walks
    first = walks.spread([start]).route(end)
    doors = walks.doors_on(first)
    trodden = np.where(walks.crow(first) < _ASIDE, np.where(survey.outdoors, 0.25, 1.5), 0.0)
    tolls = dict.fromkeys(doors, _DOOR_TOLL)
    # Another entrance is worth more than another door further in, so it is sought first.
    for tried in (tolls | dict.fromkeys(doors[:1], 10 * _DOOR_TOLL), tolls):
        second = walks.spread([start], tried, trodden).route(end)
        if walks.crow(first)[list(second)].max() >= _ASIDE and len(second) <= len(first) + _DETOUR + leeway:
            return (_way(survey, first, second), _way(survey, second, first))
    return (_way(survey, first, ()),)


def _way(survey: Survey, route: Route, other: Route) -> Way:
    walks = survey.walks
    shared = walks.doors_on(other)
    own = ((n, door) for n, step in enumerate(pairwise(route)) for door in walks.doors_on(step) if door not in shared)
    gate, door = next(own, (-1, None))
    if door is None:
        inside = np.flatnonzero(~survey.outdoors[list(route)])
        aside = walks.crow(other)[list(route)]
        gate = int(aside.argmax() if other or not len(inside) else inside[0])
    theirs = survey.rooms_on(other)
    return Way(route, door, gate, next((room for room in survey.rooms_on(route) if room not in theirs), None))
