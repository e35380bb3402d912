"""Streaming batches through one set of workers.

Work is a generator that yields whenever it has made progress or must wait. The command line runs it to its end, the
window takes a few steps each frame, and closing it cancels it.
"""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import ExitStack
from typing import Any, NamedTuple, Self

from skirmish.files.errors import BadInput
from skirmish.lab import interrupts
from skirmish.lab.batch import Batch
from skirmish.lab.cluster import Cluster
from skirmish.lab.executors import InProcess, Local, cores
from skirmish.lab.work import Chunk, play_chunk

Work = Generator[bool, None, None]
"""It yields True after progress, and False when it is only waiting."""

CHUNK_SECONDS = 0.2
LARGEST_CHUNK = 100
AHEAD = 4
"""Chunks in hand for each worker. It bounds the memory, and keeps all busy while one chunk is slow."""
MOST_JOBS = 61
"""The most that Windows can wait for."""
_TRIES = 3
"""So many sets of workers may die in a row with no game played."""


class _Sent(NamedTuple):
    batch: Batch
    numbers: range
    future: Future[Chunk]


class Workers:
    """`background` is for the window: nothing blocks, and even a single job is another process.

    Inside its `with`, Ctrl+C is raised only between one game's counting and the next.
    """

    def __init__(self, jobs: int | None = None, cluster: str | None = None, *, background: bool = False) -> None:
        self.size, self._cluster, self._background = min(jobs or cores(), MOST_JOBS), cluster, background
        self._executor: Executor | None = None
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
        executor, self._executor = self._executor, None
        if executor:
            executor.shutdown(cancel_futures=True)

    def _started(self) -> Executor:
        if self._executor is None:
            if self._cluster is not None:
                self._executor = cluster = Cluster(self._cluster)
                self.size = cluster.size
            else:
                alone = self.size == 1 and not self._background
                self._executor = InProcess() if alone else Local(self.size, polite=self._background)
        return self._executor

    def play(self, batches: Sequence[Batch]) -> Work:
        """Play what is left of each batch. If a local worker dies, its games are played again by new ones."""
        tries = 0
        while tries < _TRIES:
            before = sum(batch.played for batch in batches)
            try:
                yield from self._stream(batches)
                return
            except BrokenExecutor:
                self.close()
            tries = 0 if sum(batch.played for batch in batches) > before else tries + 1
        raise BadInput(
            "The workers keep dying. If memory is short, use fewer jobs. A script must start its batches "
            'under: if __name__ == "__main__":'
        )

    def _stream(self, batches: Sequence[Batch]) -> Work:
        if all(batch.done for batch in batches):
            return
        executor, chunks, sent = self._started(), self._chunks(batches), deque[_Sent]()
        try:
            while True:
                interrupts.check()
                room = 1 if isinstance(executor, InProcess) else AHEAD * self.size
                while len(sent) < room and (chunk := next(chunks, None)):
                    batch, numbers = chunk
                    sent.append(_Sent(batch, numbers, executor.submit(play_chunk, batch.job, numbers)))
                if not sent:
                    return
                wait([sent[0].future], 0 if self._background else 0.1)
                if ready := sent[0].future.done():
                    self._take(sent.popleft())
                elif isinstance(executor, Cluster):
                    executor.watch()
                    self.size = executor.size
                yield ready
        finally:
            # On a cluster this would wait for the scheduler, which may be gone. Closing the connection does as much.
            if not isinstance(executor, Cluster):
                for each in sent:
                    each.future.cancel()

    def _chunks(self, batches: Sequence[Batch]) -> Iterator[tuple[Batch, range]]:
        """Their size follows the pace of play, which changes no result. Towards the end they shrink."""
        left = sum(batch.games - batch.played for batch in batches if not batch.done)
        for batch in batches:
            start = batch.played
            while start < batch.games and not batch.refusal:
                size = min(round(CHUNK_SECONDS / self._pace), LARGEST_CHUNK, left // (2 * self.size))
                numbers = range(start, min(batch.games, start + max(1, size)))
                start, left = numbers.stop, left - len(numbers)
                yield batch, numbers

    def _take(self, sent: _Sent) -> None:
        try:
            chunk = sent.future.result()
        except BrokenExecutor:
            raise
        except (Exception, CancelledError) as error:
            if isinstance(self._executor, Cluster):
                raise self._executor.failure(error) from None
            raise BadInput(f"A worker could not play its games ({type(error).__name__}: {error}).") from None
        sent.batch.refusal = sent.batch.refusal or chunk.refusal
        if chunk.games and not sent.batch.refusal:
            self._pace = max(1e-6, (self._pace + chunk.seconds / len(chunk.games)) / 2)
            for game in chunk.games:
                sent.batch.add(game)
