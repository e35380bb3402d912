"""Streaming batches through one set of workers.

Work is a generator that yields whenever it has made progress or must wait. The command line runs it to its end, the
window takes a few steps each frame, and closing it cancels it.
"""

import os
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from skirmish.files.errors import BadInput
from skirmish.files.scenarios.recipes import Recipe
from skirmish.lab import interrupts
from skirmish.lab.batch import Batch
from skirmish.lab.inquiry import Inquiry
from skirmish.lab.planning import Planning, kin_of, plan_and_play
from skirmish.lab.work import Done, Played, Task, Worker, do_elsewhere, play_games

if TYPE_CHECKING:  # Each way of playing elsewhere is imported only if it is chosen.
    from skirmish.lab.cluster import Cluster
    from skirmish.play.executors import Local

Work = Generator[bool, None, None]
"""It yields True after progress, and False when it is only waiting."""

CHUNK_SECONDS = 0.2
"""Long enough that sending a chunk costs little, and short enough that progress shows."""
LARGEST_CHUNK = 100
WITH_A_PLAN = 200
"""The most games that a worker plays straight after he has planned a variant by himself."""
AHEAD = 4
"""Chunks in hand for each worker. It bounds the memory, and keeps all busy while one chunk is slow."""
MOST_JOBS = 61
"""The most that Windows can wait for."""
_TRIES = 3
"""So many sets of workers may die in a row with nothing done."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Errand(NamedTuple):
    """A task, and what to do with its result. `numbers` are those of its games, or its place in its round."""

    owner: Batch | Inquiry[Any]
    numbers: range
    recipe: Recipe
    task: Task
    take: Callable[[Done], None]


_Out = dict[Batch | Inquiry[Any], int]
"""How far the errands of each owner have been sent."""
_ALL = sys.maxsize


class Workers:
    """Whatever plays the games: this process, others on this machine, or a cluster.

    `background` is for the window: nothing blocks, and even a single job is another process, which gives way to
    all else on the machine unless it is `urgent`.

    Inside its `with`, Ctrl+C is raised only between one game's counting and the next.
    """

    def __init__(
        self, jobs: int | None = None, cluster: str | None = None, *, background: bool = False, urgent: bool = False
    ) -> None:
        self.size = min(jobs or cores(), MOST_JOBS)
        self._address, self._background, self._urgent = cluster, background, urgent
        self._here = Worker() if self.size == 1 and cluster is None and not background else None
        """With a single job, the work is done in this process."""
        self._local: Local | None = None
        self._cluster: Cluster | None = None
        self._taken = 0
        self._leaving = ExitStack()
        self._pace = CHUNK_SECONDS
        """The seconds that a game has lately taken."""

    def __enter__(self) -> Self:
        self._leaving.enter_context(interrupts.held())
        self._leaving.callback(self.close)
        return self

    def __exit__(self, *error: Any) -> None:
        self._leaving.__exit__(*error)

    def close(self) -> None:
        executor = self._local or self._cluster
        self._local = self._cluster = None
        if executor:
            executor.shutdown(cancel_futures=True)

    def _start(self) -> None:
        if self._here or self._local or self._cluster:
            return
        if self._address is not None:
            from skirmish.lab.cluster import Cluster

            self._cluster = Cluster(self._address)
            self.size = self._cluster.size
        else:
            from skirmish.play.executors import Local

            self._local = Local(self.size, polite=self._background, urgent=self._urgent)

    def _send(self, errand: _Errand) -> Future[Done]:
        recipe, (work, kin, _) = errand.recipe, errand.task
        if self._cluster:
            return self._cluster.submit(do_elsewhere, recipe, work)
        if self._local:
            return self._local.send(partial(do_elsewhere, recipe, work), kin and hash((recipe.changes, kin)))
        assert self._here
        future = Future[Done]()
        with interrupts.welcome():
            future.set_result(self._here.do(recipe, work))
        return future

    def play(self, batches: Sequence[Batch]) -> Work:
        """Play what is left of each batch, planning first for any that needs it.

        The earlier come first, and the later use any worker that would be idle.
        """
        return self._persist(partial(self._next_of, batches))

    def answer(self, inquiry: Inquiry[Any]) -> Work:
        """Do what is left of an inquiry."""
        return self._persist(lambda out: None if inquiry.over else _next_in(inquiry, out))

    def _persist(self, supply: Callable[[_Out], _Errand | None]) -> Work:
        """If a local worker dies, what it had in hand is done again by new ones."""
        tries = 0
        while tries < _TRIES:
            before = self._taken
            try:
                yield from self._stream(supply)
                return
            except BrokenExecutor:
                self.close()
            tries = 0 if self._taken > before else tries + 1
        raise BadInput(
            "The workers keep dying. If memory is short, use fewer jobs. A script must start its batches "
            'under: if __name__ == "__main__":'
        )

    def _stream(self, supply: Callable[[_Out], _Errand | None]) -> Work:
        """Each owner's results are taken in the order of its errands, so no result depends on who was quickest."""
        sent: dict[Future[Done], _Errand] = {}
        try:
            while True:
                interrupts.check()
                self._fill(sent, supply)
                if not sent:
                    return
                firsts = {errand.owner: future for future, errand in reversed(sent.items())}.values()
                wait(firsts, 0 if self._background else 0.1, FIRST_COMPLETED)
                if ready := next((future for future in sent if future in firsts and future.done()), None):
                    done = self._outcome(ready)
                    sent.pop(ready).take(done)
                    self._taken += 1
                elif self._cluster:
                    self._cluster.watch()
                    self.size = self._cluster.size
                yield ready is not None
        finally:
            # On a cluster this would wait for the scheduler, which may be gone. Closing the connection does as much.
            if self._local:
                running = [errand for future, errand in sent.items() if not future.cancel() and not future.done()]
                # Planning takes longer than starting new workers would, and whatever is wanted next would wait for it.
                if any(isinstance(errand.owner, Inquiry) for errand in running):
                    self.close()

    def _fill(self, sent: dict[Future[Done], _Errand], supply: Callable[[_Out], _Errand | None]) -> None:
        while len(sent) < (1 if self._here else AHEAD * self.size):
            errand = supply({errand.owner: errand.numbers.stop for errand in sent.values()})
            if errand is None:
                return
            self._start()
            sent[self._send(errand)] = errand

    def _outcome(self, future: Future[Done]) -> Done:
        try:
            return future.result()
        except BrokenExecutor:
            raise
        except (Exception, CancelledError) as error:
            if self._cluster:
                raise self._cluster.failure(error) from None
            raise BadInput(f"A worker could not play its games ({type(error).__name__}: {error}).") from None

    def _next_of(self, batches: Sequence[Batch], out: _Out) -> _Errand | None:
        left = [batch for batch in batches if not batch.done]
        for batch in left:
            planning = batch.planning and batch.planning.unfinished
            if planning is None:
                errand = self._games(batch, left, out)
            elif planning is batch.planning and self._is_one_of_many(planning, left, out):
                errand = _whole(batch, planning)
            else:
                errand = _next_in(planning, out)
            if errand:
                return errand
        return None

    def _games(self, batch: Batch, left: Sequence[Batch], out: _Out) -> _Errand | None:
        """The games to send together.

        Their number follows the pace of play, which changes no result. Towards the end it shrinks.
        """
        if (start := out.get(batch, batch.played)) >= batch.games:
            return None
        unsent = sum(each.games - out.get(each, each.played) for each in left)
        size = min(round(CHUNK_SECONDS / self._pace), LARGEST_CHUNK, unsent // (2 * self.size))
        numbers, job = range(start, min(batch.games, start + max(1, size))), batch.job

        def take(done: Done) -> None:
            if done.refusal:
                batch.refuse(done.refusal)
            else:
                self._pace = max(1e-6, (self._pace + done.seconds / len(numbers)) / 2)
                _count(batch, done.result)

        kin = kin_of(job.strategy) if job.strategy.plan else None
        return _Errand(batch, numbers, job.recipe, Task(partial(play_games, job, numbers), kin), take)

    def _is_one_of_many(self, planning: Planning, left: Sequence[Batch], out: _Out) -> bool:
        """Whether there are enough variants to plan for every worker to have one to himself."""
        if self._here or planning.begun or planning in out:
            return False
        ready = {each.planning for each in left if each.planning and each.planning.unfinished is each.planning}
        return sum(not each.begun for each in ready) >= max(2, self.size)


def _count(batch: Batch, games: Sequence[Played]) -> None:
    for game in games:
        batch.add(game)


def _next_in(inquiry: Inquiry[Any], out: _Out) -> _Errand | None:
    place = out.get(inquiry, len(inquiry.results))
    if place == _ALL or place == len(inquiry.tasks):
        return None
    task = inquiry.tasks[place]
    # A task of no kin would wait behind the games that only fill in, and so hold up its whole round.
    task = task._replace(kin=task.kin or id(task))
    return _Errand(inquiry, range(place, place + 1), inquiry.recipe, task, inquiry.record)


def _whole(batch: Batch, planning: Planning) -> _Errand:
    def take(done: Done) -> None:
        if done.refusal:
            planning.record(done)
        else:
            planning.answer, games = done.result
            _count(batch, games)

    work = partial(plan_and_play, planning.terms, batch.job, range(min(batch.games, WITH_A_PLAN)))
    return _Errand(planning, range(_ALL), planning.recipe, Task(work), take)
