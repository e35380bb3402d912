"""A study of one scenario: its own batch, and those that it is compared with on the same seeds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from time import perf_counter
from typing import Any

from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.overrides import value_of
from skirmish.files.scenarios.recipes import Recipe
from skirmish.lab.batch import Batch, Shift
from skirmish.lab.tuning import Target, Tuning
from skirmish.lab.work import Job
from skirmish.lab.workers import Work, Workers
from skirmish.play.seats import DEFAULT_BOT

_FIRST_ROUND = 20
"""The fewest games that say anything of a batch."""
_COMBINED = 8
"""How many of the most helpful single changes are tried in combination."""
_MOST_AT_ONCE = 4
"""The most changes in one piece of advice."""
_MOST_CANDIDATES = 8
"""How many combinations are played."""


class Study:
    """A scenario's `base` batch, and the variants, styles and single changes that are set against it."""

    def __init__(
        self,
        loaded: Loaded,
        seats: Mapping[str, str],
        seed: int,
        games: int,
        *,
        heat: bool = False,
        facts: bool = False,
    ) -> None:
        self.loaded, self.scenario, self.seats, self.seed = loaded, loaded.scenario, dict(seats), seed
        self.side = next(iter(self.scenario.sides))
        self.base = Batch(self.scenario, Job(Recipe.of(loaded), self.seats, seed, heat, facts), games, "As given")
        self.careful = self.base
        self.variants: list[Batch] = []
        self.styles: list[Batch] = []
        self.single_changes: list[Batch] = []
        self.target = Target(self.side)
        self.tuning: Tuning | None = None
        self.seconds = 0.0

    def _batch(self, label: str, games: int, changes: Sequence[str] = (), bot: str = "", facts: bool = False) -> Batch:
        seats = self.seats | ({self.side: bot} if bot else {})
        job = Job(Recipe.of(self.loaded, changes), seats, self.seed, facts=facts)
        return Batch(self.scenario, job, min(games, self.base.games), label)

    def add_variants(self, variants: Sequence[Sequence[str]]) -> None:
        facts = self.base.job.facts
        self.variants = [self._batch(", ".join(each), self.base.games, each, facts=facts) for each in variants]

    def add_styles(self, games: int) -> None:
        """Add every other bot of the first side, to set against careful play."""
        if self.seats[self.side] != DEFAULT_BOT:
            self.careful = self._batch(DEFAULT_BOT, games, bot=DEFAULT_BOT)
        self.styles = [self._batch(bot, games, bot=bot) for bot in self.scenario.bots(self.side) if bot != DEFAULT_BOT]

    def add_single_changes(self, games: int) -> None:
        self.single_changes = [
            self._batch(change.label, games, [change.assignment]) for change in self.scenario.tuning.changes()
        ]

    @property
    def batches(self) -> list[Batch]:
        careful = [] if self.careful is self.base else [self.careful]
        return [self.base, *self.variants, *careful, *self.styles, *self.single_changes]

    @property
    def progress(self) -> tuple[int, int]:
        wanted = [batch for batch in self.batches if not batch.refusal]
        return sum(batch.played for batch in wanted), sum(batch.games for batch in wanted)

    @property
    def matchup(self) -> str:
        return " against ".join(f"{bot} {self.scenario.sides[side]}" for side, bot in self.seats.items())

    def work(self, workers: Workers) -> Work:
        """Play every batch to its end. Whatever cuts it short carries the games so far, as its `results`."""
        start, before = perf_counter(), self.seconds
        try:
            for progress in workers.play(self.batches):
                self.seconds = before + perf_counter() - start
                if refusal := next((batch.refusal for batch in (self.base, *self.variants) if batch.refusal), ""):
                    raise BadInput(refusal)
                yield progress
        except (BadInput, KeyboardInterrupt) as error:
            error.results = self.document()  # type: ignore[union-attr]
            raise

    def sharpen(self, workers: Workers, batches: Sequence[Batch]) -> Work:
        """Play in rounds of doubling size, so that a rough answer for all comes before a fine one for any."""
        wanted, size = [batch.games for batch in batches], _FIRST_ROUND
        try:
            while any(b.played < games and not b.refusal for b, games in zip(batches, wanted, strict=True)):
                for batch, games in zip(batches, wanted, strict=True):
                    batch.games = min(games, size)
                yield from workers.play(batches)
                size *= 2
        finally:
            for batch, games in zip(batches, wanted, strict=True):
                batch.games = games

    def ranking(self) -> list[tuple[Batch, Shift]]:
        """The single changes: first those whose effect is more than chance, and the largest first."""
        found = [(batch, batch.shift_from(self.base)) for batch in self.single_changes if batch.played]
        return sorted(found, key=lambda pair: (not pair[1].clear, -abs(pair[1].value)))

    def advise(self, workers: Workers, games: int) -> Work:
        """Search among the ranked changes for a few that together meet the target."""
        if self.tuning is None and not self.target.met_by(self.base):
            self.tuning = Tuning(
                self.loaded, self.seats, self.seed, games, target=self.target, candidates=self._candidates()
            )
        if self.tuning:
            yield from self.tuning.work(workers)

    def _candidates(self) -> list[tuple[str, ...]]:
        """The combinations of changes to try.

        Adding up single effects is only a guess at which are worth playing; the games decide.
        """
        gap = self.target.share - self.base.share().value
        helpful = [(b.job.recipe.changes[0], s.value) for b, s in self.ranking() if s.value * gap > 0][:_COMBINED]
        guesses = [
            (abs(sum(shift for _, shift in some) - gap), tuple(change for change, _ in some))
            for count in range(1, _MOST_AT_ONCE + 1)
            for some in combinations(helpful, count)
            if len({change.partition("=")[0] for change, _ in some}) == count
        ]
        guesses.sort(key=lambda guess: guess[0] + self.target.tolerance * len(guess[1]))
        return sorted((changes for _, changes in guesses[:_MOST_CANDIDATES]), key=len)

    def in_words(self, changes: Sequence[str]) -> list[str]:
        labels = {batch.job.recipe.changes[0]: batch.label for batch in self.single_changes}
        return [labels[change] for change in changes]

    def warning_of(self, style: Batch) -> str:
        """A warning that a careless style does too well.

        Empty if the style is clearly worse than careful play, or has hardly been tried.
        """
        shift = style.shift_from(self.careful)
        if shift.games < min(_FIRST_ROUND, self.base.games) or shift.high < 0:
            return ""
        verb = "does as well as" if shift.value >= 0 else "cannot yet be told from"
        return (
            f"The {style.label} style {verb} careful play: the {self.scenario.sides[self.side]} win "
            f"{style.share().text} with it, a shift of {shift.text} points ({shift.span})."
        )

    def warnings(self) -> Iterator[str]:
        return filter(None, map(self.warning_of, self.styles))

    def document(self) -> dict[str, Any]:
        def compared(batch: Batch, other: Batch) -> dict[str, Any]:
            shift = batch.shift_from(other)
            changes = {key: value_of(v) for key, _, v in (c.partition("=") for c in batch.job.recipe.changes)}
            told = {
                "label": batch.label,
                "set": changes,
                "shift": shift.value,
                "shift_interval": [shift.low, shift.high],
            }
            return told | batch.document()

        played, wanted = self.progress
        return {
            "scenario": self.loaded.name,
            "seed": self.seed,
            "bots": self.seats,
            "seconds": round(self.seconds, 3),
            "complete": played >= wanted,
            **self.base.document(),
            "variants": [compared(batch, self.base) for batch in self.variants],
            "styles": [compared(batch, self.careful) for batch in self.styles],
            "ranking": [compared(batch, self.base) for batch, _ in self.ranking()],
            "warnings": list(self.warnings()),
        }
