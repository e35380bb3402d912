"""Choosing among some entrants by playing games with each, and ever more with those that do best.

A race only says which games it wants and takes their results, so they may be played anywhere and in any order.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import ceil, log2, sqrt
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)

BUDGET = 60_000  # In steps of the rules, over all its games.
FIRST_GAMES = 4  # Each entrant plays so many before anything is known of what a game costs.
MOST_GAMES = 160
QUIET = 0.02  # What a silent win is worth over a loud one, which only settles a tie.
DOUBT = 1.5  # An entrant is dropped once it is so many standard errors behind the leader.
PRECEDENCE = 1.5  # The wins by which the first entrant starts ahead of the last, for they come in a likely order.


class Run(NamedTuple):
    """How one game went."""

    won: bool
    silent: bool
    steps: int

    @property
    def score(self) -> float:
        return self.won + QUIET * self.silent


class Heat(NamedTuple, Generic[T]):
    """Some games that one entrant is to play. Games of the same number have the same dice."""

    entrant: T
    games: range


class Race(Generic[T]):
    """`entrants` come with the likeliest first. Once one is chosen, its `variations` are raced against it."""

    def __init__(
        self, entrants: Sequence[T], budget: int = BUDGET, variations: Callable[[T], Iterable[T]] | None = None
    ) -> None:
        self.runs: dict[T, dict[int, Run]] = {entrant: {} for entrant in entrants}
        self._left, self._budget, self._variations = list(self.runs), budget, variations
        self._dropped: list[T] = []
        self._games = 0

    def heats(self) -> list[Heat[T]]:
        """Those of the next round, all of which must be recorded before it is asked again. None once it is over."""
        if self._games:
            self._drop_the_worse()
        while not self._begin_a_round():
            self._dropped, self._left = self._left[1:] + self._dropped, self._left[:1]
            variations, self._variations = self._variations, None
            new = [each for each in variations(self._left[0]) if each not in self.runs] if variations else []
            if not new:
                return []
            self.runs |= {each: {} for each in new}
            self._left, self._games = self._left + new, 0
        heats = (Heat(entrant, range(len(self.runs[entrant]), self._games)) for entrant in self._left)
        return [heat for heat in heats if heat.games]

    def record(self, heat: Heat[T], runs: Iterable[Run]) -> None:
        """A heat may be recorded in parts."""
        self.runs[heat.entrant].update(zip(heat.games, runs, strict=True))

    def standings(self) -> list[T]:
        """The winner first, and then the rest by how long they lasted."""
        return self._left + self._dropped

    def _begin_a_round(self) -> bool:
        """Share what is left of the budget among the rounds that halving the field would take."""
        if len(self._left) == 1:
            return False
        if not self._games:
            self._games = FIRST_GAMES
            return True
        everything = [run for runs in self.runs.values() for run in runs.values()]
        spent = sum(run.steps for run in everything)
        rounds = ceil(log2(len(self._left))) + bool(self._variations)
        more = (self._budget - spent) * len(everything) // max(1, spent * rounds * len(self._left))
        games = min(MOST_GAMES, self._games + min(more, 3 * self._games))
        if games < self._games + 2:
            return False
        self._games = games
        return True

    def _drop_the_worse(self) -> None:
        places = {entrant: place for place, entrant in enumerate(self.runs)}
        scores = {each: [self.runs[each][game].score for game in range(self._games)] for each in self._left}
        ranked = sorted(self._left, key=lambda each: PRECEDENCE * places[each] / len(places) - sum(scores[each]))
        best = scores[ranked[0]]
        most = len(ranked) if self._games == FIRST_GAMES else max(2, ceil(len(ranked) / 2))
        rivals = [each for each in ranked[1:] if _may_be_better(scores[each], best)]
        self._left = [ranked[0], *rivals][:most]
        self._dropped = [each for each in ranked if each not in self._left] + self._dropped


def _may_be_better(ours: list[float], best: list[float]) -> bool:
    """Game is set against game, so that the luck which both share cancels."""
    gaps = [theirs - mine for mine, theirs in zip(ours, best, strict=True)]
    if len(gaps) >= 6 * FIRST_GAMES and min(gaps) >= 0 and (min(best) >= 1 or not any(gaps)):
        return False  # In many games it has never done better, and either cannot or does just the same.
    return sum(gaps) <= DOUBT * sqrt(1 + sum(gap**2 for gap in gaps))
