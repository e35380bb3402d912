"""Playing one of a batch's games again, to be watched. A worker does it, since he may have to learn its way first."""

from functools import partial

from skirmish.engine.game import Entry, Game
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import Save
from skirmish.files.scenarios.loading import Loaded
from skirmish.lab.batch import Batch
from skirmish.lab.inquiry import Inquiry, Rounds
from skirmish.lab.work import Built, Job, Task, game_of
from skirmish.lab.workers import Workers


class Viewing:
    """`loaded` is the scenario of which the batch may be a variant."""

    def __init__(self, loaded: Loaded, batch: Batch, number: int, workers: Workers) -> None:
        self.batch, self.number, self._loaded = batch, number, loaded
        self._inquiry = Inquiry(batch.job.recipe, partial(_rounds, batch.job, number))
        self._work = workers.answer(self._inquiry)

    def poll(self) -> Save | None:
        """The game, once it has been played."""
        if not self._inquiry.over:
            next(self._work, None)
        if self._inquiry.refusal:
            raise BadInput(self._inquiry.refusal)
        if self._inquiry.answer is None:
            return None
        job = self.batch.job
        loaded = self._loaded.changed(job.recipe.changes) if job.recipe.changes else self._loaded
        game = Game(loaded.scenario, loaded.scenario.start, self._inquiry.answer)
        return Save(loaded, game, dict(job.seats), self.batch.seed_of(self.number))

    def cancel(self) -> None:
        self._work.close()


def _rounds(job: Job, number: int) -> Rounds[list[Entry]]:
    journals: list[list[Entry]] = yield [Task(partial(_journal, job, number))]
    return journals[0]


def _journal(job: Job, number: int, built: Built) -> list[Entry]:
    return game_of(job, number, built).journal
