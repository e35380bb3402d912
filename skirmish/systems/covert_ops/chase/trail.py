"""A bot's rough model of a chase: the quarry and one pursuer on an endless road, with a function for each phase."""

from functools import cache, lru_cache
from math import ceil, prod
from typing import NamedTuple

from ..checks import EXTRA_ACTION, needed
from .book import HAZARD, POTENTIAL, SIGHT, STOCKING

MOST_BONES = 5
HAZARDS, POTENTIALS = (STOCKING.count(kind) / len(STOCKING) for kind in (HAZARD, POTENTIAL))
DEAD_ENDS = 0.05  # About half of those that are rolled would split the chart.
CORNERED = -20
USUAL_WAYS = 1.5
MISHAPS = 0.02  # The chance in each turn of losing in some way that is not modelled, which makes haste worth while.
KEPT = 12_000

Odds = tuple[float, ...]
"""The chance that the quarry evades him, for each number of bones that our own driver has."""


class Duel(NamedTuple):
    """Two Pilot scores, the chance of a Lost 'em where there can be one, and whether we are the quarry."""

    quarry: int
    pursuer: int
    hope: float
    fleeing: bool


class Trail(NamedTuple):
    snags: tuple[float, ...]
    """For each circle from the pursuer's next to the quarry's, the chance that it holds him up."""
    quarry_stuck: float
    pursuer_stuck: float
    """Each is the chance of getting free in a go, or 0 for a car that is not stuck."""
    ways: float
    """That lead the quarry on. With none, it must turn back."""
    to_go: int
    """The roads to the first circle that may be a Lost 'em."""
    turns: int
    known: int = 2
    """The turns after which the road is taken to be like any other, so that most trails are the same."""
    quarry_pace: float | None = None
    pursuer_pace: float | None = None
    """Each is the chance of moving in this turn, unless that is as usual."""


@cache
def chance(target: int) -> float:
    return (needed(target) + 1) / 100


@cache
def one_of(target: int, tries: float) -> float:
    return 1 - prod(1 - chance(target + EXTRA_ACTION * n) * min(1, tries - n) for n in range(ceil(tries)))


def mixed(share: float, some: Odds, rest: Odds) -> Odds:
    return tuple([share * a + (1 - share) * b for a, b in zip(some, rest, strict=True)])


def surely(odds: float) -> Odds:
    return (odds,) * (MOST_BONES + 1)


def _check(duel: Duel, passes: float, passed: Odds, failed: Odds, *, by_quarry: bool) -> Odds:
    """Our own driver spends a bone on a failure whenever that pays."""
    if by_quarry != duel.fleeing:
        return mixed(passes, passed, failed)
    better, found = max if by_quarry else min, list[float]()
    for good, bad in zip(passed, failed, strict=True):
        found.append(passes * good + (1 - passes) * (better(bad, found[-1]) if found else bad))
    return tuple(found)


def _usual_snag(duel: Duel) -> float:
    return (HAZARDS + POTENTIALS * chance(duel.quarry + EXTRA_ACTION)) * (1 - chance(duel.pursuer))


@lru_cache(KEPT)
def fleeing(duel: Duel, trail: Trail) -> Odds:
    moves = one_of(duel.quarry, trail.ways or 1) if trail.quarry_pace is None else trail.quarry_pace
    trail = trail._replace(quarry_pace=None)
    stays = following(duel, trail)
    if trail.quarry_stuck:
        return _check(duel, trail.quarry_stuck, following(duel, trail._replace(quarry_stuck=0)), stays, by_quarry=True)
    if trail.ways or not trail.snags:
        on = trail._replace(snags=(*trail.snags, _usual_snag(duel)), ways=USUAL_WAYS, to_go=max(1, trail.to_go - 1))
        moved = arriving(duel, on, duel.hope if trail.to_go == 1 else 0.0, DEAD_ENDS if trail.ways else 0.0, HAZARDS)
    else:
        moved = following(duel, trail._replace(snags=trail.snags[:-1], ways=1))
    return tuple(map(max, stays, _check(duel, moves, moved, stays, by_quarry=True)))


def arriving(duel: Duel, trail: Trail, lost_em: float, dead_end: float, hazard: float) -> Odds:
    """The quarry enters a circle, which has these chances of holding each thing."""
    odds, passes = following(duel, trail), chance(duel.quarry)
    if hazard:
        stuck = following(duel, trail._replace(quarry_stuck=passes))
        odds = mixed(hazard, _check(duel, passes, odds, stuck, by_quarry=True), odds)
    if dead_end:
        odds = mixed(dead_end, following(duel, trail._replace(ways=0)), odds)
    return mixed(lost_em, surely(1.0), odds) if lost_em else odds


@lru_cache(KEPT)
def following(duel: Duel, trail: Trail) -> Odds:
    moves = chance(duel.pursuer) if trail.pursuer_pace is None else trail.pursuer_pace
    trail = trail._replace(pursuer_pace=None)
    stays = closing(duel, trail)
    if trail.pursuer_stuck:
        return _check(duel, trail.pursuer_stuck, closing(duel, trail._replace(pursuer_stuck=0)), stays, by_quarry=False)
    if not trail.snags:
        return stays
    moved = snagged(duel, trail._replace(snags=trail.snags[1:]), trail.snags[0])
    return _check(duel, moves, moved, stays, by_quarry=False)


def snagged(duel: Duel, trail: Trail, snag: float) -> Odds:
    """The pursuer enters a circle."""
    if not snag:
        return closing(duel, trail)
    stuck = closing(duel, trail._replace(pursuer_stuck=chance(duel.pursuer)))
    return _check(duel, 1 - snag, closing(duel, trail), stuck, by_quarry=False)


@lru_cache(KEPT)
def closing(duel: Duel, trail: Trail) -> Odds:
    if len(trail.snags) > SIGHT:
        return surely(1.0)
    # Running out of time is no win for either side.
    later = surely(0.0 if duel.fleeing else 1.0)
    if trail.turns > 1:
        later = mixed(MISHAPS, later, fleeing(duel, _next_turn(duel, trail)))
    if trail.snags:
        return later
    fended = _check(duel, chance(duel.quarry + (0 if trail.ways else CORNERED)), later, surely(0.0), by_quarry=True)
    return _check(duel, chance(duel.pursuer), fended, later, by_quarry=False)


def _next_turn(duel: Duel, trail: Trail) -> Trail:
    if trail.known > 1:
        return trail._replace(turns=trail.turns - 1, known=trail.known - 1)
    return Trail(
        snags=(_usual_snag(duel),) * len(trail.snags),
        quarry_stuck=trail.quarry_stuck and chance(duel.quarry),
        pursuer_stuck=trail.pursuer_stuck and chance(duel.pursuer),
        ways=trail.ways and USUAL_WAYS,
        to_go=trail.to_go,
        turns=trail.turns - 1,
        known=0,
    )
