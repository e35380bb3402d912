"""A bot's models of the driving alone: one of our vehicles against one of theirs, with what we have left to spend."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.rolls import Modifier
from .. import book
from ..checks import Check
from .roads import HURTING_FACES, ROADS, SHAKEN
from .state import LOST
from .turn import AT_ONCE, bands_gained

MOST_POINTS, MOST_FATE = 12, 3  # More are of little use, and make the tables slow to fill.
MOST_AT_ONCE = 8  # Points on one roll.
SAVED_BY_A_REROLL = 0.3  # The share of bad rolls that a second one makes good.
RARE = 1e-4
_GAINS = sorted(set(map(bands_gained, range(-AT_ONCE, AT_ONCE + 1))))

Die = bool | None
"""Whether a driver's die explodes; None once it has been rolled."""


class Duel(NamedTuple):
    """One of our vehicles against one of theirs. `edge` is our bonus less theirs."""

    edge: int
    ours: Die
    theirs: Die
    fleeing: bool


@lru_cache(1024)
def _bands(duel: Duel, more: int) -> tuple[tuple[int, float], ...]:
    """The bands that we may gain with so many `more` points, and their chances."""
    bare = Check("", "", "", "", "", (Modifier("", 0),), False, 0)
    ours, theirs = (
        {0: 1.0} if die is None else {n: float(p) for n, p in bare._replace(explodes=die).totals().items() if p > RARE}
        for die in (duel.ours, duel.theirs)
    )
    found = defaultdict[int, float](float)
    for our_roll, share in ours.items():
        for their_roll, other in theirs.items():
            found[bands_gained(duel.edge + more + our_roll - their_roll)] += share * other
    return tuple((bands, share) for bands, share in found.items() if share > RARE)


class Means(NamedTuple):
    """What our driver has left."""

    points: int
    fate: int
    turns: int


@lru_cache(10_000)
def rolling(now: Duel, usual: Duel, gap: int, means: Means, most: int) -> float:
    """Our chance if nobody fires and we spend well, with up to `most` points to be added to this turn's roll."""
    best, (points, fate, turns) = 0.0, means
    for spent in range(min(points, most) + 1):
        after = _rolled(usual, gap, Means(points - spent, fate, turns - 1), now.ours is not None)
        best = max(best, sum([share * after[gained] for gained, share in _bands(now, spent)]))
    return best


@lru_cache(10_000)
def _rolled(usual: Duel, gap: int, means: Means, mendable: bool) -> dict[int, float]:
    """The same, for each number of bands that a roll gains. Fate may yet save one that is `mendable`."""
    held = _between_turns(usual, gap, means._replace(fate=means.fate - 1)) if means.fate and mendable else 0.0
    found = {}
    for gained in _GAINS:
        worth = _between_turns(usual, gap + (gained if usual.fleeing else -gained), means)
        saved = 0.0 if gained >= 0 else 1.0 if gained == -1 else SAVED_BY_A_REROLL
        found[gained] = worth + saved * max(0.0, held - worth)
    return found


def _between_turns(usual: Duel, gap: int, means: Means) -> float:
    if not book.MELEE < gap < LOST:
        return float((gap >= LOST) == usual.fleeing)
    return rolling(usual, usual, gap, means, MOST_AT_ONCE) if means.turns else 0.0


# A chase to a destination. An array holds our chances for every gap, and every number of points and of Fate.

Chances = NDArray[np.float64]

MOST_ON_A_ROUTE = 18  # Points. There are more rolls to spend them on.
UNDER_FIRE = 0.1  # The share of its chances that a turn at Close range, where every gun reaches, costs the quarry.
SAVED_ON_A_ROUTE = 0.6  # Fate is kept there for the worst rolls, which a second one most often betters.
MISHAPS = 0.01  # The chance in each turn of losing in some way that is not modelled, which makes haste worth while.
_SHAPE = (book.FAR + 1, MOST_ON_A_ROUTE + 1, MOST_FATE + 1)
_GAPS = np.arange(book.FAR + 1)


@lru_cache(1024)
def _shares(duel: Duel, most: int) -> Chances:
    """For each number of points spent, the chance of each of the `_GAINS`."""
    return np.array([[dict(_bands(duel, spent)).get(gained, 0.0) for gained in _GAINS] for spent in range(most + 1)])


def _helped(duel: Duel, points: int) -> Duel:
    """With so much added to the quarry's roll."""
    return duel._replace(edge=duel.edge + (points if duel.fleeing else -points))


@lru_cache(4096)
def ahead(usual: Duel, miles: int, roads: tuple[str, ...]) -> Chances:
    """Before the quarry chooses one of its `roads`."""
    if miles > 0:
        each = [on_a_road(usual, usual, miles, roads, road, MOST_AT_ONCE) for road in roads]
        found: Chances = (1 - MISHAPS) * (np.max if usual.fleeing else np.min)(each, axis=0)
        found[book.CLOSE] += UNDER_FIRE * ((not usual.fleeing) - found[book.CLOSE])
    else:
        found = np.full(_SHAPE, float(usual.fleeing))
    found[book.MELEE] = not usual.fleeing
    return found


@lru_cache(4096)
def on_a_road(now: Duel, usual: Duel, miles: int, roads: tuple[str, ...], word: str, most: int) -> Chances:
    """Once it has chosen, with up to `most` points to be added to this turn's roll."""
    road = ROADS[word]
    later = ahead(usual, miles - road.miles, roads)
    if road.crowded:
        later = later + HURTING_FACES / 6 * (ahead(_helped(usual, SHAKEN), miles - road.miles, roads) - later)
    gains = np.clip(_GAINS, -1, 1) if road.sure else np.array(_GAINS)
    after = later[np.clip(_GAPS + (gains if usual.fleeing else -gains)[:, None], book.MELEE, book.FAR)]
    if now.ours is not None:  # Fate may yet save the roll.
        saved = np.array([0.0 if gained >= 0 else 1.0 if gained == -1 else SAVED_ON_A_ROUTE for gained in _GAINS])
        after[..., 1:] += saved[:, None, None, None] * np.maximum(0, later[..., :-1] - after[..., 1:])
    # Once the quarry has rolled, the road is in its total.
    rolled = (now.ours if usual.fleeing else now.theirs) is None
    best, *spending = np.tensordot(_shares(now if rolled else _helped(now, road.bonus), most), after, 1)
    for spent, chances in enumerate(spending, 1):
        best[:, spent:] = np.maximum(best[:, spent:], chances[:, :-spent])
    found: Chances = best.copy()
    return found
