"""A designer at work on one scenario: the changes so far, the study under way, and the result before it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from threading import Thread
from time import perf_counter

from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.overrides import spelling_of
from skirmish.files.storage import unused, write_atomically
from skirmish.lab import interrupts
from skirmish.lab.batch import Batch
from skirmish.lab.lineup import Lineup, lab_seating
from skirmish.lab.study import Study
from skirmish.lab.workers import Work, Workers

GAMES = 1000
_FIRST = 200
"""Games of the scenario itself that are played before anything is compared with it."""
_EACH_CHANGE = 80
"""Games of each change, style and other way. There are many of them, and only their order is wanted."""
_EACH_CANDIDATE = 200
"""Games of each combination in the search for a fix."""
_WORTH_KEEPING = 10
"""A result of fewer games than this does not replace the last one as the thing to compare with."""


class LabSession:
    """What the lab window works on. Each change begins a new study, which `pump` carries forward."""

    def __init__(
        self,
        loaded: Loaded,
        seats: Mapping[str, str] | None = None,
        seed: int = 0,
        games: int = GAMES,
        jobs: int | None = None,
    ) -> None:
        self.original, self.seed, self.games = loaded, seed, games
        self.seats = seats or lab_seating(loaded.scenario)
        self.workers = Workers(jobs, background=True)
        self.viewer = Workers(1, background=True, urgent=True)
        """For a game that is to be watched, which should not wait for all the rest."""
        self.history: list[tuple[str, tuple[str, ...]]] = []
        """Each thing that the designer did: in words, and as `--set`s."""
        self.last: Batch | None = None
        self._lineups: list[Lineup] = []
        """That of the scenario as it was given, and of each step of the history. Their ways are carried forward."""
        self._work: Work | None = None
        self._stage: tuple[str, Sequence[Batch], int] = ("games", (), games)
        self._begin(loaded)

    @property
    def changes(self) -> list[str]:
        return [change for _, changes in self.history for change in changes]

    @property
    def running(self) -> bool:
        return self._work is not None

    @property
    def status(self) -> tuple[str, float]:
        """What is going on in words, and how much of it is done."""
        if self.finished:
            return f"Finished: {self.study.base.played:,} games", 1.0
        words, batches, wanted = self._stage
        if (planning := self.study.base.planning) and not planning.over:
            words, done, tasks = planning.status
            return f"{words}…", done / tasks
        if not batches and (tuning := self.study.tuning):
            tried, most = len(tuning.trials), max(1, len(tuning.candidates))
            return f"Searching for a fix: {tried} of {most}", tried / (most + 1)
        played = sum(batch.played for batch in batches)
        return f"{played:,} of {wanted:,} {words}", min(1.0, played / max(1, wanted))

    def _begin(self, loaded: Loaded) -> None:
        self.cancel()
        # After an undo the latest of these is this very scenario's, so nothing is planned again.
        earlier = self._lineups[: len(self.history) + 1][-1:]
        self.study = Study(loaded, self.seats, self.seed, self.games, heat=True, earlier=next(iter(earlier), None))
        self._lineups[len(self.history) :] = [self.study.lineup]
        self.finished = False
        self.study.add_styles(_EACH_CHANGE)
        self.study.add_single_changes(_EACH_CHANGE)
        self.study.add_probes(_EACH_CHANGE)
        self._stage = ("games", [self.study.base], self.games)
        self.resume()

    def change(self, words: str, changes: Sequence[str]) -> None:
        """Start the games again. If the scenario refuses the changes, nothing is altered."""
        self._go_to([*self.history, (words, tuple(changes))])

    def undo(self) -> None:
        self._go_to(self.history[:-1])

    def _go_to(self, history: list[tuple[str, tuple[str, ...]]]) -> None:
        loaded = self.original.changed([change for _, changes in history for change in changes])
        if self.study.base.played >= min(_WORTH_KEEPING, self.games):
            self.last = self.study.base
        self.history = history
        self._begin(loaded)

    def _stages(self) -> Work:
        """All the work of a study.

        The long run that narrows the interval comes last, unless the workers would then have to learn its way again.
        """
        study, base = self.study, self.study.base
        self._stage, base.games = ("games", [base], self.games), min(self.games, _FIRST)
        try:
            # The other bots' games only keep busy a worker that has no part in the planning.
            with closing(self.workers.play([base, *study.bots.values()] if base.planning else [base])) as steps:
                yield from takewhile(lambda _: not base.done, steps)
        finally:
            base.games = self.games
        if base.refusal:
            raise BadInput(base.refusal)
        study.follow_up()
        for words, batches in (
            ("games of other ways and styles", [*study.other_ways.values(), *study.bots.values()]),
            ("games", [base] if base.planning else []),
            ("games with things denied or nudged", [*study.denials, *study.nudges]),
            ("games of single changes", study.single_changes),
        ):
            self._stage = (words, batches, sum(batch.games for batch in batches))
            yield from study.sharpen(self.workers, batches)
        self._stage = ("games", [base], self.games)
        yield from self.workers.play([base])
        self._stage = ("", (), 0)
        yield from study.advise(self.workers, min(self.games, _EACH_CANDIDATE))
        self.finished = True

    def pump(self, seconds: float) -> None:
        """Take in the games that have arrived, spending about so long at most."""
        end = perf_counter() + seconds
        try:
            with interrupts.held():
                while self._work and next(self._work) and perf_counter() < end:
                    pass
        except StopIteration:
            self._work = None
        except BadInput:
            self._work = None
            raise

    def cancel(self) -> None:
        with interrupts.held():
            if self._work:
                self._work.close()
            self._work = None

    def resume(self) -> None:
        self._work = self._work or self._stages()

    def close(self) -> None:
        with interrupts.held():
            self.cancel()
            self.workers.close()
            self.viewer.close()

    def save_report(self) -> Iterator[Path | None]:
        """It goes a little at a time, and gives the file once that is written. No game may be counted meanwhile."""
        importing = Thread(target=import_module, args=("skirmish.lab.report",))  # That alone takes a second.
        importing.start()
        while importing.is_alive():
            yield None
        from skirmish.lab.report import composing

        for page in composing(study := self.study):
            if page:
                write_atomically(path := unused(home() / "reports", study.loaded.name, ".html"), page)
            yield path if page else None

    def save_copy(self) -> Path:
        """A new scenario among the user's own, so that it shows in the menu."""
        from skirmish.files.scenarios.copying import write_changed

        stem = self.original.name.partition("-tuned")[0]
        path = unused(home() / "scenarios", f"{stem}-tuned", ".toml")
        title = f"{self.original.title.partition(' (tuned')[0][:100]} ({path.stem[len(stem) + 1 :].replace('-', ' ')})"
        note = "\n".join([f"Tuned from {self.original.name} in the balance lab:", *(w for w, _ in self.history)])
        write_changed(self.study.loaded.changed([f"name={spelling_of(title)}"]), path, note)
        return path
