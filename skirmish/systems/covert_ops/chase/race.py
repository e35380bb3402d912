"""A bot's model of a race to a destination: the quarry and one pursuer on the real chart, and nobody shooting.

It works back from the last turn, for every position at once. An array holds the chances of the car whose go it is,
by our bones, our knocks, its circle, whether the other car is stuck, and the other's circle. Only our own car has bones
and knocks, or is pushed.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.scene import FAST, ROAD_KINDS, SLOW, STREET
from skirmish.engine.values import Id
from skirmish.geometry.cities import City
from ..checks import ALWAYS, EXTRA_ACTION, NEVER
from . import book
from .state import Onward

Chances = NDArray[np.float32]

A_KNOCK = book.DAMAGED  # Whatever takes off Pilot for good is counted in these.
MOST_BONES, MOST_KNOCKS = 3, 4
LARGE = 64  # Circles. On a larger chart neither bones nor knocks are counted, or the arrays would be too slow to fill.
FAST_ROADS = 2  # In a row, that are looked along in one go.
MISHAPS = 0.02  # The chance in each turn of losing in some way that is not modelled, which makes haste worth while.
BLOCKED = 0.3  # The share of Potential Hazards that a pursuer finds made into real ones.


class Driver(NamedTuple):
    pilot: int
    help: int
    """What his lookouts add on the road."""
    villain: bool


class Terms(NamedTuple):
    """`holds` has only what is known for the whole race. We are the quarry if `fleeing`."""

    city: City
    holds: tuple[str, ...]
    quarry: Driver
    pursuer: Driver
    fleeing: bool
    pushing: bool
    bystanders: bool
    shuns: str
    """A kind of road that we keep off."""


class Arrival(NamedTuple):
    """The chances on entering a circle, for each thing that it may hold."""

    clear: Chances
    hazard: Chances
    innocents: Chances


class Go(NamedTuple):
    """One car's go. `start` and `end` have first an index for whether the car itself is stuck."""

    start: Chances
    may_push: Chances
    arrivals: Mapping[Onward, Arrival]
    end: Chances


@lru_cache(64)
def open_roads(city: City, shuns: str) -> dict[Id, list[Id]]:
    """For a car that keeps off one kind of road, except where no other way leads to a destination."""
    left = city.costs_to(city.destinations, lambda start, end: float(city.kinds[start, end] == shuns))
    return {
        start: [end for end in ends if left.get(start, 1) or (city.kinds[start, end] != shuns and left.get(end) == 0)]
        for start, ends in city.exits.items()
    }


def hazards_in(kind: str, *, fleeing: bool) -> float:
    """The chance that a circle holds a Hazard for a car, as the model has it."""
    if kind == book.UNKNOWN:
        return sum(hazards_in(each, fleeing=fleeing) for each in book.ON_A_ROUTE) / len(book.ON_A_ROUTE)
    return BLOCKED if kind == book.POTENTIAL and not fleeing else float(kind == book.HAZARD)


def innocents_in(kind: str) -> float:
    faces = book.ON_A_ROUTE if kind == book.UNKNOWN else (kind,)
    return faces.count(book.INNOCENTS) / len(faces)


def _passing(targets: NDArray[np.int64]) -> Chances:
    return ((np.clip(targets, ALWAYS, NEVER - 1) + 1) / 100).astype(np.float32)


def _by_circle(values: Iterable[float]) -> Chances:
    return np.array(list(values), np.float32)[:, None, None]


def _for_the_other(chances: Chances) -> Chances:
    """The `start` or `end` of a go, as the other car sees it."""
    return np.ascontiguousarray(1 - chances.transpose(4, 1, 2, 5, 0, 3))


class _Roads(NamedTuple):
    """Some of the roads from each circle. Those with fewer than the most are made up with some that are `barred`."""

    ends: NDArray[np.int64]
    passing: Chances
    barred: Chances
    """1 for a road that is not taken, which puts it below any that is."""


class _Car:
    def __init__(self, terms: Terms, knocks: int, *, fleeing: bool) -> None:
        city, holds = terms.city, terms.holds
        self.city, self.ours = city, fleeing == terms.fleeing
        self.driver = terms.quarry if fleeing else terms.pursuer
        self.shaken = self.ours and terms.bystanders
        self.pilot = self.driver.pilot + A_KNOCK * np.arange(knocks if self.ours else 1)[:, None, None, None]
        self.usual, self.swerving = _passing(self.pilot), _passing(self.pilot + EXTRA_ACTION)
        self.damaged, self.hurting = (
            np.minimum(np.arange(knocks) + price // A_KNOCK, knocks - 1) for price in (book.DAMAGED, book.SHAKEN)
        )
        """The knocks after one more mishap of each kind."""
        self.hazards = _by_circle(hazards_in(kind, fleeing=fleeing) for kind in holds)
        self.innocents = _by_circle(map(innocents_in, holds))
        self.wins = float(fleeing)
        """At a circle that is `final`."""
        final = (
            kind == book.LOST_EM or (fleeing and c.destination)
            for c, kind in zip(city.circles.values(), holds, strict=True)
        )
        self.final = np.flatnonzero(list(final))
        unseen = [[not fleeing and city.gap(a, b) > book.SIGHT for b in city.circles] for a in city.circles]
        self.radio = book.RADIO * np.array(unseen)[:, None, None, :]
        self.hounds = terms.fleeing and not fleeing
        """Whether it makes straight for us, as a careful pursuer does. Any other car does what is best for it."""
        self.drives = np.array([[city.drive(a, b) for b in city.circles] for a in city.circles])
        self.exits = dict(open_roads(city, terms.shuns) if self.ours and terms.shuns else city.exits)
        for circle, kind in zip(city.circles, holds, strict=True):
            if kind == book.DEAD_END:  # It is left by the way in, which is taken to be the worst.
                self.exits[circle] = sorted(city.neighbours[circle], key=city.to_go)[-1:]
        self.fast, self.streets, self.slow = self._roads(FAST), self._roads(STREET), self._roads(SLOW)
        self.pushes = self._roads(FAST, STREET) if self.ours and terms.pushing else None
        self.must_move = 1 - self._roads(*ROAD_KINDS).barred.min(axis=1) if self.hounds else np.float32(0)

    def _roads(self, *kinds: str) -> _Roads:
        city = self.city
        found = [[end for end in self.exits[start] if city.kinds[start, end] in kinds] for start in city.circles]
        ends, modifiers, real = np.zeros((3, len(found), max(1, *map(len, found))), np.int64)
        for row, (start, own) in enumerate(zip(city.circles, found, strict=True)):
            for column, end in enumerate(own):
                ends[row, column], real[row, column] = city.index[end], 1
                modifiers[row, column] = book.ROADS[city.kinds[start, end]].pilot
        targets = self.pilot[..., None] + self.driver.help + modifiers[..., None, None] + self.radio
        taken = real[..., None] > 0
        if self.hounds:
            taken = taken & (self.drives[ends] < self.drives[:, None])
        return _Roads(ends, _passing(targets), (~taken[:, :, None]).astype(np.float32))

    def check(self, passing: Chances, good: Chances, bad: Chances) -> Chances:
        """Our own driver spends a bone on a failure whenever that pays."""
        if not self.ours:
            return bad + passing * (good - bad)
        found, failing = passing * good, 1 - passing
        for bones in range(len(found)):
            found[bones] += failing * (np.maximum(bad[bones], found[bones - 1]) if bones else bad[0])
        return found

    def _best(self, roads: _Roads, arrival: Arrival, failed: Chances) -> Chances:
        clear = arrival.clear
        there = clear + self.hazards * (arrival.hazard - clear) + self.innocents * (arrival.innocents - clear)
        there[:, :, self.final] = self.wins
        tried = self.check(roads.passing, there.take(roads.ends, axis=2), failed[:, :, :, None])
        best: Chances = (tried - roads.barred).max(axis=3)
        return best

    def go(self, end: Chances) -> Go:
        free, stuck = end
        halted = free + self.usual * (stuck - free)  # One move lost is so much less than being stuck.

        def arrival(onward: Chances) -> Arrival:
            swerved = onward
            if self.shaken and not self.driver.villain:
                swerved = np.maximum(halted, self.check(self.swerving, onward, onward[:, self.hurting]))
            return Arrival(onward, self.check(self.usual, onward, stuck), swerved)

        last = pushing = arrival(free)
        if self.pushes:
            pushed = np.maximum(free, self._best(self.pushes, last, free[:, self.damaged]))
            pushed[:, book.MOST_DAMAGE :] = free[:, book.MOST_DAMAGE :]
            pushing = arrival(pushed)
        steady = np.maximum(self._best(self.streets, pushing, free), self._best(self.slow, last, free))
        start = steady = np.maximum(free - self.must_move, steady)
        for _ in range(FAST_ROADS):
            start = np.maximum(steady, self._best(self.fast, onward := arrival(np.maximum(start, free)), free))
        arrivals: dict[Onward, Arrival] = {"": last, "push": pushing, "free": onward}
        return Go(np.stack((start, self.check(self.usual, free, stuck))), pushing.clear, arrivals, end)


class Race:
    def __init__(self, terms: Terms) -> None:
        circles = len(terms.city.circles)
        self.bones, self.knocks = (MOST_BONES, MOST_KNOCKS) if circles <= LARGE else (0, 0)
        """The most of each that is counted."""
        self.terms = terms
        self._quarry, self._pursuer = (_Car(terms, self.knocks + 1, fleeing=each) for each in (True, False))
        # Running out of time is no win for either side.
        self._lost = np.float32(not terms.fleeing)
        self._starts = [np.full((2, self.bones + 1, self.knocks + 1, circles, 2, circles), self._lost)]
        """The quarry's, for each number of turns left."""

    def goes(self, turns: int) -> tuple[Go, Go]:
        """The quarry's and the pursuer's, in a turn that is one of so many left."""
        while len(self._starts) < turns:
            self._starts.append(goes_of(self, len(self._starts))[0].start)
        later = self._starts[turns - 1]
        pursuer = self._pursuer.go(_for_the_other(self._closing(later + MISHAPS * (self._lost - later))))
        return self._quarry.go(_for_the_other(pursuer.start)), pursuer

    def _closing(self, later: Chances) -> Chances:
        """With the Pilot contest, wherever the two are in one circle."""
        both = np.arange(later.shape[-1])
        spared = later[:, :, :, both, :, both].transpose(2, 3, 0, 1, 4)
        fended = self._quarry.check(self._quarry.usual, spared, np.zeros_like(spared))
        caught = self._pursuer.check(self._pursuer.usual, 1 - fended, 1 - spared)
        later[:, :, :, both, :, both] = 1 - caught.transpose(2, 3, 0, 1, 4)
        return later


race_on = lru_cache(6)(Race)
goes_of = lru_cache(20)(Race.goes)
"""Each is about 2 MB on a generated chart."""
