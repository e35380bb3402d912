"""The search for the smallest change that meets a target."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from skirmish.engine.dice import derive
from skirmish.files.errors import BadInput
from skirmish.lab.batch import Batch
from skirmish.lab.lineup import Lineup, effort_for
from skirmish.lab.planning import THOROUGH
from skirmish.lab.workers import Work, Workers
from skirmish.play.seats import side_named
from skirmish.rules.system import Scenario

TOLERANCE = 0.05
"""How near to a target is near enough, unless the user says."""
_FIRST_LOOK = 40
"""Enough games to tell that a candidate is far off."""


class Target(NamedTuple):
    """How often a side should win."""

    side: str
    share: float = 0.5
    tolerance: float = TOLERANCE

    def miss(self, batch: Batch) -> float:
        return abs(batch.share(self.side).value - self.share)

    def met_by(self, batch: Batch) -> bool:
        return batch.played > batch.errors and self.miss(batch) <= self.tolerance + 1e-9

    def within_reach(self, batch: Batch) -> bool:
        low, high = batch.share(self.side).bounds
        return low <= self.share + self.tolerance and high >= self.share - self.tolerance


def target_of(scenario: Scenario, text: str, tolerance: float = TOLERANCE) -> Target:
    side, _, number = (part.strip() for part in text.partition("="))
    try:
        share = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise BadInput(f"--target {text}: write SIDE=SHARE, from 0 to 1, such as {next(iter(scenario.sides))}=0.5")
    return Target(side_named(scenario, side, "--target"), share, tolerance)


class Trial(NamedTuple):
    """The games of one candidate. `fresh` is played only if `search` meets the target."""

    changes: tuple[str, ...]
    search: Batch
    fresh: Batch


class Tuning:
    """A search among candidate changes.

    Candidates are tried in the order given, all on the same seeds.

    The first to meet the target may only have been lucky, so it must do so again in twice as many fresh games.
    """

    def __init__(self, lineup: Lineup, games: int, *, target: Target, candidates: Sequence[tuple[str, ...]]) -> None:
        self.lineup, self.loaded, self.games = lineup, lineup.loaded, games
        self.target, self.candidates = target, candidates
        self.trials: list[Trial] = []
        self.found: Trial | None = None
        self.finished = False

    def work(self, workers: Workers) -> Work:
        """Play until a candidate is confirmed, or all have been tried.

        If it is cancelled, another call goes on from where it stopped.
        """
        for place, changes in enumerate(self.candidates):
            if place == len(self.trials):
                self.trials.append(self._trial(changes, place))
            trial = self.trials[place]
            yield from workers.play([trial.search])
            # A candidate that is plainly far off is dropped without playing all its games.
            while trial.search.games < self.games and self.target.within_reach(trial.search):
                trial.search.games = min(self.games, 2 * trial.search.games)
                yield from workers.play([trial.search])
            if self.target.met_by(trial.search):
                yield from workers.play([trial.fresh])
                if self.target.met_by(trial.fresh):
                    self.found = trial
                    break
        self.finished = True

    def _trial(self, changes: tuple[str, ...], place: int) -> Trial:
        lineup, effort, label = self.lineup, effort_for(len(self.candidates)), ", ".join(changes) or "No change"
        search = lineup.variant(label, min(self.games, _FIRST_LOOK), changes, effort)
        planning = search.planning
        if effort != THOROUGH and lineup.at_least:  # A brisk search may have missed a better way.
            planning = lineup.planning_of(changes, base=planning)
        fresh = lineup.job(changes)._replace(seed=derive("fresh", lineup.seed, place) % 10**9)
        return Trial(changes, search, Batch(lineup.scenario, fresh, 2 * self.games, label, planning))

    @property
    def batches(self) -> list[Batch]:
        return [batch for trial in self.trials for batch in (trial.search, trial.fresh)]

    @property
    def closest(self) -> tuple[Trial, Batch] | None:
        """The trial that came nearest, with the best evidence that there is of it."""
        tried = [(t, t.fresh if t.fresh.played else t.search) for t in self.trials if t.search.played]
        return min(tried, key=lambda pair: self.target.miss(pair[1]), default=None)

    def document(self) -> dict[str, Any]:
        def told(batch: Batch) -> dict[str, Any] | None:
            share = batch.share(self.target.side)
            figures = {"seed": batch.job.seed, "share": share.value, "interval": list(share.bounds)}
            return figures | batch.document() if batch.played else None

        return {
            "target": self.target._asdict(),
            "at_least": self.lineup.at_least,
            "met": self.found is not None,
            "changes": list(self.found.changes) if self.found else None,
            "confirmed": told(self.found.fresh) if self.found else None,
            "tried": [
                {
                    "changes": list(t.changes),
                    "search": told(t.search),
                    "fresh": told(t.fresh),
                    "refusal": t.search.refusal,
                }
                for t in self.trials
            ],
        }
