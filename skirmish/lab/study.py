"""A study of one scenario: its own batch, and those that it is compared with on the same seeds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import ceil
from time import perf_counter
from typing import Any

from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.overrides import value_of
from skirmish.lab import findings, probes
from skirmish.lab.batch import Batch, Shift
from skirmish.lab.entrants import Entrant
from skirmish.lab.findings import RANDOM, Caution, Rung, Trick, WayIn
from skirmish.lab.footprints import Feature
from skirmish.lab.lineup import Lineup, effort_for
from skirmish.lab.planning import BRISK, DEPRIVED
from skirmish.lab.tuning import Target, Tuning
from skirmish.lab.workers import Work, Workers
from skirmish.play.seats import DEFAULT_BOT
from skirmish.rules.system import WrittenPlan

_FIRST_ROUND = 20
"""The fewest games that say anything of a batch."""
_TRACKED = 40
"""The games of each way whose footprints are taken."""
_FEW_WAYS, _MANY_WAYS = 2, 5
"""How many of the expert's other ways are measured: in a plain study, and in one that has styles."""
_COMBINED = 8
"""How many of the most helpful single changes are tried in combination."""
_MOST_AT_ONCE = 4
"""The most changes in one piece of advice."""
_MOST_CANDIDATES = 8
"""How many combinations are played."""


class Study:
    """A scenario's `base` batch, and all that is set against it. `plans` and `earlier` are as a `Lineup` has them."""

    def __init__(
        self,
        loaded: Loaded,
        seats: Mapping[str, str],
        seed: int,
        games: int,
        *,
        heat: bool = False,
        facts: bool = False,
        plans: Sequence[WrittenPlan] = (),
        earlier: Lineup | None = None,
    ) -> None:
        self.lineup = lineup = Lineup(loaded, seats, seed, plans, earlier)
        self.loaded, self.scenario, self.seed = loaded, loaded.scenario, seed
        self.seats, self.side, self.at_least = lineup.seats, lineup.side, lineup.at_least
        job = lineup.job()._replace(heat=heat, facts=facts, tracked=_TRACKED)
        self.base = Batch(self.scenario, job, games, "As given", lineup.planning)
        self.variants: list[Batch] = []
        self.bots: dict[str, Batch] = {}
        """The first side's other bots, for the ladder and the styles."""
        self.styles: list[Batch] = []
        self.other_ways: dict[Entrant, Batch] = {}
        self.single_changes: list[Batch] = []
        self.denials: list[Batch] = []
        self.nudges: list[Batch] = []
        self.target = Target(self.side)
        self.tuning: Tuning | None = None
        self.seconds, self._complete = 0.0, False
        self._helpful: list[Batch] = []
        self._each_way, self._each_probe = min(games, _FIRST_ROUND), 0
        if self.at_least:
            bots = self.scenario.bots(self.side)
            games_of = dict.fromkeys(bots, ceil(self._each_way / max(1, len(bots) - 2)))
            # Games at random are much the slowest, and are hardly ever won.
            self._add_bots(games_of | {DEFAULT_BOT: self._each_way, RANDOM: ceil(self._each_way / 2)})

    def _add_bots(self, games: Mapping[str, int]) -> None:
        self.bots = {bot: self.lineup.rival(bot, each, self.lineup.job(bot=bot)) for bot, each in games.items()}

    @property
    def careful(self) -> Batch:
        return self.bots.get(DEFAULT_BOT, self.base)

    def add_variants(self, variants: Sequence[Sequence[str]]) -> None:
        lineup, base, effort = self.lineup, self.base, effort_for(len(variants))
        for changes in variants:
            job, planning = lineup.job(changes)._replace(facts=base.job.facts), lineup.planning_of(changes, effort)
            self.variants.append(Batch(self.scenario, job, base.games, ", ".join(changes), planning))

    def add_styles(self, games: int) -> None:
        """Give so many games to every other bot of the first side, and to each other way in."""
        self._each_way = games = min(games, self.base.games)
        bots = dict.fromkeys(self.scenario.bots(self.side), games)
        if self.seats[self.side] == DEFAULT_BOT:
            del bots[DEFAULT_BOT]
        self._add_bots(bots)
        self.styles = [batch for bot, batch in self.bots.items() if bot != DEFAULT_BOT]

    def add_single_changes(self, games: int) -> None:
        for label, assignment, helps in self.scenario.tuning.changes():
            self.single_changes.append(batch := self.lineup.variant(label, min(games, self.base.games), [assignment]))
            if helps:
                self._helpful.append(batch)

    def add_probes(self, games: int) -> None:
        """Ask for denials and nudges, which `follow_up` adds."""
        self._each_probe = min(games, self.base.games)

    def follow_up(self) -> None:
        """Add the batches that depend on what the base has shown. Its tracked games must be in."""
        planning = self.base.planning
        if self.at_least and planning and planning.answer and not self.other_ways:
            others = planning.answer.ways[1:]
            found = [way for way in others if not way.strategy.orders][: _MANY_WAYS if self.styles else _FEW_WAYS]
            for way in (way for way in others if way in found or way.strategy.orders):
                job = self.lineup.job()._replace(strategy=way.strategy, tracked=_TRACKED)
                self.other_ways[way] = self.lineup.rival(way.name, self._each_way, job)
        if games := self._each_probe:
            denials = (each for each in probes.denials(self.loaded, self.base) if self.at_least or not each.denied)
            self.denials, self.nudges = (
                [self.lineup.variant(label, games, changes, effort, denied) for label, changes, denied in some]
                for some, effort in ((denials, DEPRIVED), (probes.nudges(self.scenario), BRISK))
            )
            self._each_probe = 0

    @property
    def batches(self) -> list[Batch]:
        """Those on the scenario itself come first, while the workers still know it."""
        own = (self.base, *self.other_ways.values(), *self.bots.values())
        return [*own, *self.variants, *self.single_changes, *self.denials, *self.nudges]

    @property
    def progress(self) -> tuple[int, int]:
        wanted = [batch for batch in self.batches if not batch.refusal]
        return sum(batch.played for batch in wanted), sum(batch.games for batch in wanted)

    @property
    def status(self) -> tuple[str, int, int]:
        """What is going on in words, and how much of how much is done."""
        if self.base.planning and not self.base.planning.over:
            return self.base.status
        return f"{self.scenario.sides[self.side]} win {self.verdict}", *self.progress

    @property
    def verdict(self) -> str:
        """How often the first side wins."""
        wins = self.base.share()
        return f"at least {wins.text}" if self.at_least and wins.games else wins.text

    def work(self, workers: Workers) -> Work:
        """Play every batch to its end. Whatever cuts it short carries the games so far, as its `results`."""
        start, before = perf_counter(), self.seconds
        try:
            for progress in self._steps(workers):
                self.seconds = before + perf_counter() - start
                if refusal := next((batch.refusal for batch in (self.base, *self.variants) if batch.refusal), ""):
                    raise BadInput(refusal)
                yield progress
            self._complete = True
        except (BadInput, KeyboardInterrupt) as error:
            error.results = self.document()  # type: ignore[union-attr]
            raise

    def _steps(self, workers: Workers) -> Work:
        yield from workers.play([self.base, *self.bots.values()])
        self.follow_up()
        yield from workers.play(self.batches)

    def sharpen(self, workers: Workers, batches: Sequence[Batch]) -> Work:
        """Play in rounds of doubling size, so that a rough answer for all comes before a fine one for any.

        Variants that must be planned are each played at one go, since a worker would have to learn them again.
        """
        if any(batch.planning and batch.planning is not self.base.planning for batch in batches):
            yield from workers.play(batches)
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

    def _against_base(self, batches: Sequence[Batch]) -> list[tuple[Batch, Shift]]:
        """First those whose effect is more than chance, and the largest first."""
        found = [(batch, batch.shift_from(self.base)) for batch in batches if batch.played]
        return sorted(found, key=lambda pair: (not pair[1].clear, -abs(pair[1].value)))

    def ranking(self) -> list[tuple[Batch, Shift]]:
        return self._against_base(self.single_changes)

    def worth(self) -> list[tuple[Batch, Shift]]:
        return self._against_base(self.denials)

    def nudged(self) -> list[tuple[Batch, Shift]]:
        return [(batch, batch.shift_from(self.base)) for batch in self.nudges if batch.played]

    def steadiness(self) -> str:
        return findings.steadiness(self.scenario, self.nudged())

    def ways(self) -> list[WayIn]:
        """The one that was chosen, and then the others as they came in the race."""
        if not (self.at_least and self.base.way):
            return []
        return [
            WayIn(way.name, way.steps, batch, way.stage, written=bool(way.strategy.orders))
            for way, batch in ((self.base.way, self.base), *self.other_ways.items())
            if batch.played
        ]

    def ladder(self) -> list[Rung]:
        return findings.ladder(self.bots, self.base) if self.at_least else []

    def tricks(self) -> list[Trick]:
        return list(findings.tricks(self.scenario, self.ways()))

    def unused(self) -> list[Feature]:
        return findings.unused(self.scenario, self.ways())

    def advise(self, workers: Workers, games: int) -> Work:
        """Search among the ranked changes for a few that together meet the target."""
        if self.tuning is None and not self.target.met_by(self.base):
            self.tuning = Tuning(self.lineup, games, target=self.target, candidates=self._candidates())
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

    def cautions(self) -> Iterator[Caution]:
        """Reasons to doubt the figures."""
        planning = self.base.planning
        for fault in planning.answer.faults if planning and planning.answer else ():
            yield Caution(f"The search for ways met a fault, so the result may be too low ({fault}).", self.base, 0)
        yield from findings.stalling(self.base)
        for batch in self._helpful:
            yield from findings.harm(batch, self.base)

    def warnings(self) -> Iterator[str]:
        yield from (caution.words for caution in self.cautions())
        yield from filter(None, map(self.warning_of, self.styles))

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

        return {
            "scenario": self.loaded.name,
            "seed": self.seed,
            "bots": self.seats,
            "seconds": round(self.seconds, 3),
            "complete": self._complete,
            "at_least": self.at_least,
            **self.base.document(),
            "variants": [compared(batch, self.base) for batch in self.variants],
            "styles": [compared(batch, self.careful) for batch in self.styles],
            "ranking": [compared(batch, self.base) for batch, _ in self.ranking()],
            "ways": [way.document() for way in self.ways()],
            "ladder": [findings.tally(*rung) for rung in self.ladder()],
            "tricks": [{"name": trick.way.name, "words": trick.words} for trick in self.tricks()],
            "unused": [{"kind": f.kind, "id": f.id, "name": f.name, "stage": f.stage + 1} for f in self.unused()],
            "worth": [compared(batch, self.base) for batch, _ in self.worth()],
            "nudges": [compared(batch, self.base) for batch, _ in self.nudged()],
            "warnings": list(self.warnings()),
        }
