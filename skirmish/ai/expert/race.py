"""Choosing among some entrants by playing games with each, and ever more with those that do best.

A race only says which games it wants and takes their results, so they may be played anywhere and in any order.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import ceil, log2, sqrt
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)

BUDGET = 60_000  # In steps of the rules, over all its games.
FIRST_GAMES = 4  # Each entrant plays so many before anything is known of what a game costs.
LEAST_GAMES = 24  # Whatever they cost, no fewer tell two good entrants apart.
VARIED_GAMES = 12  # The first round of the variations, which differ from the winner in only a few games.
MOST_GAMES = 160
QUIET = 0.02  # What a silent win is worth over a loud one, which only settles a tie.
IN_HAND = 1.0  # What all the turns would be worth, if a win left them to spare.
DOUBT = 1.5  # An entrant is dropped once it is so many standard errors behind the leader.
CLEARLY = 0.5  # The standard errors by which the holder must be beaten.
PRECEDENCE = 1.5  # The wins by which the first entrant starts ahead of the last, for they come in a likely order.


class Run(NamedTuple):
    """How one game went."""

    won: bool
    silent: bool
    steps: int
    in_hand: float = 0.0
    """The share of its turns that a win left, where it lacked dangers that the real game may have."""

    @property
    def score(self) -> float:
        return self.won + QUIET * self.silent + IN_HAND * self.in_hand


class Heat(NamedTuple, Generic[T]):
    """Some games that one entrant is to play. Games of the same number have the same dice."""

    entrant: T
    games: range


class Race(Generic[T]):
    """`entrants` come with the likeliest first. Once one is chosen, its `variations` are raced against it.

    A short race is often won by luck. So the `holder`, who is known to be sound, wins unless he is clearly beaten.
    """

    def __init__(
        self,
        entrants: Sequence[T],
        budget: int = BUDGET,
        variations: Callable[[T], Iterable[T]] | None = None,
        holder: T | None = None,
    ) -> None:
        self.runs: dict[T, dict[int, Run]] = {entrant: {} for entrant in entrants}
        self._left, self._budget, self._variations, self._holder = list(self.runs), budget, variations, holder
        self._dropped: list[T] = []
        self._games, self._first_games, self._margin = 0, FIRST_GAMES, CLEARLY

    def heats(self) -> list[Heat[T]]:
        """Those of the next round, all of which must be recorded before it is asked again. None once it is over."""
        if self._games:
            self._drop_the_worse()
        while not self._begin_a_round():
            winner = self._winner()
            self._dropped, self._left = [each for each in self._left if each != winner] + self._dropped, [winner]
            variations, self._variations = self._variations, None
            if self._is_beyond_bettering(winner):
                return []
            new = [each for each in variations(winner) if each not in self.runs] if variations else []
            if not new:
                return []
            self.runs |= {each: {} for each in new}
            self._left, self._holder = [winner, *new], winner
            self._games, self._first_games, self._margin = 0, VARIED_GAMES, 2 * CLEARLY
        heats = (Heat(entrant, range(len(self.runs[entrant]), self._games)) for entrant in self._left)
        return [heat for heat in heats if heat.games]

    def record(self, heat: Heat[T], runs: Iterable[Run]) -> None:
        """A heat may be recorded in parts."""
        self.runs[heat.entrant].update(zip(heat.games, runs, strict=True))

    def standings(self) -> list[T]:
        """The winner first, and then the rest by how long they lasted."""
        return self._left + self._dropped

    def _is_beyond_bettering(self, entrant: T) -> bool:
        runs = self.runs[entrant].values()
        return len(runs) >= VARIED_GAMES and all(run.won for run in runs)

    def _begin_a_round(self) -> bool:
        """Share what is left of the budget among the rounds that halving the field would take."""
        if len(self._left) == 1:
            return False
        if not self._games:
            self._games = self._first_games
            return True
        everything = [run for runs in self.runs.values() for run in runs.values()]
        if self._games >= 2 * FIRST_GAMES and not any(run.won for run in everything):
            return False  # Nothing tells them apart, and games that are lost are the slowest.
        spent = sum(run.steps for run in everything)
        rounds = ceil(log2(len(self._left))) + bool(self._variations)
        more = (self._budget - spent) * len(everything) // max(1, spent * rounds * len(self._left))
        games = min(MOST_GAMES, self._games + min(more, 3 * self._games))
        if self._variations and self._games < LEAST_GAMES:
            games = max(games, min(LEAST_GAMES, 2 * self._games))
        if games < self._games + 2:
            return False
        self._games = games
        return True

    def _scores(self, entrant: T) -> list[float]:
        return [self.runs[entrant][game].score for game in range(self._games)]

    def _drop_the_worse(self) -> None:
        places = {entrant: place for place, entrant in enumerate(self.runs)}
        ranked = sorted(self._left, key=lambda each: PRECEDENCE * places[each] / len(places) - sum(self._scores(each)))
        best = self._scores(ranked[0])
        ranked.sort(key=lambda each: not (each == self._holder and self._scores(each) == best))
        most = max(2, ceil(len(ranked) * (2 / 3 if self._games == FIRST_GAMES else 1 / 2)))
        rivals = [ranked[0], *(each for each in ranked[1:] if _may_be_better(self._scores(each), best))]
        self._left = [each for place, each in enumerate(rivals) if place < most or each == self._holder]
        self._dropped = [each for each in ranked if each not in self._left] + self._dropped

    def _winner(self) -> T:
        leader, holder = self._left[0], self._holder
        if holder is None or holder not in self._left:
            return leader
        gaps = [ours - theirs for ours, theirs in zip(self._scores(leader), self._scores(holder), strict=True)]
        return leader if sum(gaps) > self._margin * sqrt(sum(gap**2 for gap in gaps)) else holder


def _may_be_better(ours: list[float], best: list[float]) -> bool:
    """Game is set against game, so that the luck which both share cancels."""
    gaps = [theirs - mine for mine, theirs in zip(ours, best, strict=True)]
    if len(gaps) >= 6 * FIRST_GAMES and min(gaps) >= 0 and (min(best) >= 1 or not any(gaps)):
        return False  # In many games it has never done better, and either cannot or does just the same.
    return sum(gaps) <= DOUBT * sqrt(1 + sum(gap**2 for gap in gaps))
