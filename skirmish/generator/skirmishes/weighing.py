"""How even a skirmish is, by the lab's games, and the smallest change to a force that evens it."""

from collections.abc import Iterator
from contextlib import closing
from math import exp, inf, log
from time import monotonic
from typing import NamedTuple

from skirmish.engine.odds import interval
from skirmish.engine.values import counted, percent
from skirmish.engine.world import DRAW
from skirmish.files.document import FORMAT
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.recipes import Recipe
from skirmish.generator.skirmishes.books import book_of
from skirmish.generator.skirmishes.drafting import NAME, Skirmish, draft_skirmish
from skirmish.generator.skirmishes.forces import Change, changes_to, points_of
from skirmish.lab.batch import Batch
from skirmish.lab.work import Job
from skirmish.lab.workers import Work, Workers
from skirmish.play.seats import DEFAULT_BOT
from skirmish.rules.phrases import the
from skirmish.rules.system import Scenario

GAMES = 100
SECONDS = 18.0
"""All that the window allows. The skirmish as it stands may take half, and changes to it the rest."""
EVEN = 0.1
"""How far from a half a side's share may be."""
_TRIES = 3
_LAST_TRY = 0.85
"""The share of the time after which no further change is begun."""
_MOST_CHANGED = 4
_LEAST_GAMES = 16
"""Fewer would tell nothing, so a machine that is too slow for these is given longer."""


class Odds(NamedTuple):
    """The first side's wins in some games. A draw counts as half."""

    wins: int = 0
    draws: int = 0
    games: int = 0

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def bounds(self) -> tuple[float, float]:
        return interval(round(self.share * self.games), self.games)

    @property
    def is_uneven(self) -> bool:
        """By enough to matter, and by more than luck explains."""
        low, high = self.bounds
        return abs(self.share - 0.5) > EVEN and not low <= 0.5 <= high

    @property
    def lean(self) -> float:
        """The log of the odds. A game is added to each side, so that it is never infinite."""
        won = self.share * self.games
        return log((won + 1) / (self.games - won + 1))


class Remedy(NamedTuple):
    """A `change` to the force of one `side`, the `skirmish` that it gives, and how that went."""

    side: int
    change: Change
    skirmish: Skirmish
    odds: Odds = Odds()


def odds_of(batch: Batch) -> Odds:
    return Odds(batch.share().hits, batch.results[DRAW], batch.share().games)


def _edge(skirmish: Skirmish) -> float:
    """The first side's lean, as the points alone would have it."""
    first, second = (points_of(skirmish.system, force.troops) for force in skirmish.forces)
    return book_of(skirmish.system).slope * log(first / second)


class Weighing:
    """Careful bots play both sides. `scenario` is the skirmish's own.

    With no limit of `seconds` the result depends only on the skirmish and the number of `games`.
    """

    def __init__(self, skirmish: Skirmish, scenario: Scenario, games: int = GAMES, seconds: float = inf) -> None:
        self.skirmish, self._scenario, self._games, self._seconds = skirmish, scenario, games, seconds
        self.odds, self.weighed, self.done = Odds(), False, False
        self.tried: list[Remedy] = []

    @property
    def remedy(self) -> Remedy | None:
        """The evenest change that has been tried, if it is better than none."""
        best = min(self.tried, key=lambda each: abs(each.odds.share - 0.5), default=None)
        return best if best and abs(best.odds.share - 0.5) < abs(self.odds.share - 0.5) else None

    @property
    def _names(self) -> list[str]:
        return list(self._scenario.sides.values())

    @property
    def words(self) -> str:
        """What has been found so far."""
        if not self.weighed:
            return "Still playing…"
        if not self.odds.is_uneven:
            return "An even fight." if abs(self.odds.share - 0.5) <= EVEN else "Too few games to be sure of an edge."
        edge = f"It favours {the(self._names[self.odds.share < 0.5])}."
        if not self.done:
            return f"{edge} Trying small changes…"
        return edge if self.remedy else f"{edge} No small change was found that helps."

    @property
    def remedy_words(self) -> str:
        if not (remedy := self.remedy):
            return ""
        share, games = percent(remedy.odds.share), counted(remedy.odds.games, "game")
        force = self.skirmish.forces[remedy.side].name
        force += f" ({self._names[remedy.side]})" if force == self.skirmish.forces[1 - remedy.side].name else ""
        return f"If {force} {remedy.change.words}: {self._names[0]} {share}, in {games}."

    def work(self, workers: Workers) -> Work:
        start = monotonic()
        batch = self._batch(self.skirmish)
        for progress in self._played(workers, batch, start + self._seconds / 2):
            self.odds = odds_of(batch)
            yield progress
        if batch.refusal or batch.faults:
            raise BadInput(batch.refusal or f"The rules could not finish a game: {batch.faults[0].error}")
        self.weighed, latest = True, (self.skirmish, self.odds)
        for left in range(_TRIES, 0, -1):
            is_late = self.tried and monotonic() > start + _LAST_TRY * self._seconds
            if is_late or not latest[1].is_uneven or not (remedy := self._likeliest(*latest)):
                break
            try:
                batch = self._batch(remedy.skirmish)
            except BadInput:  # The map has no room for more figures.
                break
            now = monotonic()
            yield from self._played(workers, batch, now + (start + self._seconds - now) / min(2, left))
            if not (odds := odds_of(batch)).games:
                break
            self.tried.append(remedy._replace(odds=odds))
            latest = (remedy.skirmish, odds)
        self.done = True

    def _batch(self, skirmish: Skirmish) -> Batch:
        data = draft_skirmish(skirmish)
        place = {"format": FORMAT} | data.pop("map")
        seats = dict.fromkeys(self._scenario.sides, DEFAULT_BOT)
        return Batch(self._scenario, Job(Recipe(NAME, data, place), seats, skirmish.seed), self._games)

    def _played(self, workers: Workers, batch: Batch, until: float) -> Iterator[bool]:
        with closing(workers.play([batch])) as steps:
            for progress in steps:
                yield progress
                if monotonic() >= until and batch.played >= _LEAST_GAMES:
                    return

    def _likeliest(self, played: Skirmish, odds: Odds) -> Remedy | None:
        """The change of the fewest figures that should even it, going by the points and by the latest games."""
        system, unexplained = self.skirmish.system, odds.lean - _edge(played)

        def miss(remedy: Remedy) -> float:
            return abs(1 / (1 + exp(-unexplained - _edge(remedy.skirmish))) - 0.5)

        remedies = (
            Remedy(
                side,
                change,
                self.skirmish.with_force(side, force._replace(troops=change.made_to(system, force.troops))),
            )
            for side, force in enumerate(self.skirmish.forces)
            for change in changes_to(system, force.troops, _MOST_CHANGED)
        )
        untried = (each for each in remedies if all(each.skirmish != other.skirmish for other in self.tried))
        return min(untried, key=lambda each: (max(miss(each), EVEN / 2), each.change.size, miss(each)), default=None)
