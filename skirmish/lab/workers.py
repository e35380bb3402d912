"""Streaming batches through one set of workers.

Work is a generator that yields whenever it has made progress or must wait. The command line runs it to its end, the
window takes a few steps each frame, and closing it cancels it.
"""

import os
import sys
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from skirmish.files.errors import BadInput
from skirmish.lab import interrupts
from skirmish.lab.batch import Batch
from skirmish.lab.work import Chunk, Player, play_chunk

if TYPE_CHECKING:  # Each way of playing elsewhere is imported only if it is chosen.
    from skirmish.lab.cluster import Cluster

Work = Generator[bool, None, None]
"""It yields True after progress, and False when it is only waiting."""

CHUNK_SECONDS = 0.2
"""Long enough that sending a chunk costs little, and short enough that progress shows."""
LARGEST_CHUNK = 100
AHEAD = 4
"""Chunks in hand for each worker. It bounds the memory, and keeps all busy while one chunk is slow."""
MOST_JOBS = 61
"""The most that Windows can wait for."""
_TRIES = 3
"""So many sets of workers may die in a row with no game played."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Sent(NamedTuple):
    batch: Batch
    numbers: range
    future: Future[Chunk]


class Workers:
    """Whatever plays the games: this process, others on this machine, or a cluster.

    `background` is for the window: nothing blocks, and even a single job is another process.

    Inside its `with`, Ctrl+C is raised only between one game's counting and the next.
    """

    def __init__(self, jobs: int | None = None, cluster: str | None = None, *, background: bool = False) -> None:
        self.size = min(jobs or cores(), MOST_JOBS)
        self._address, self._background = cluster, background
        self._player = Player() if self.size == 1 and cluster is None and not background else None
        """With a single job, the games are played in this process."""
        self._executor: Executor | None = None
        self._cluster: Cluster | None = None
        """The executor, if it is a cluster."""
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
        executor = self._executor
        self._executor = self._cluster = None
        if executor:
            executor.shutdown(cancel_futures=True)

    def _start(self) -> None:
        if self._player or self._executor:
            return
        if self._address is not None:
            from skirmish.lab.cluster import Cluster

            self._executor = self._cluster = Cluster(self._address)
            self.size = self._cluster.size
        else:
            from skirmish.play.executors import Local

            self._executor = Local(self.size, polite=self._background)

    def _send(self, batch: Batch, numbers: range) -> _Sent:
        if self._executor:
            return _Sent(batch, numbers, self._executor.submit(play_chunk, batch.job, numbers))
        assert self._player
        played = Future[Chunk]()
        with interrupts.welcome():
            played.set_result(self._player.play(batch.job, numbers))
        return _Sent(batch, numbers, played)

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
        self._start()
        cluster, chunks, sent = self._cluster, self._chunks(batches), deque[_Sent]()
        try:
            while True:
                interrupts.check()
                room = 1 if self._player else AHEAD * self.size
                while len(sent) < room and (chunk := next(chunks, None)):
                    sent.append(self._send(*chunk))
                if not sent:
                    return
                wait([sent[0].future], 0 if self._background else 0.1)
                if ready := sent[0].future.done():
                    self._take(sent.popleft())
                elif cluster:
                    cluster.watch()
                    self.size = cluster.size
                yield ready
        finally:
            # On a cluster this would wait for the scheduler, which may be gone. Closing the connection does as much.
            if not cluster:
                for each in sent:
                    each.future.cancel()

    def _chunks(self, batches: Sequence[Batch]) -> Iterator[tuple[Batch, range]]:
        """The games to send together.

        Their size follows the pace of play, which changes no result. Towards the end they shrink.
        """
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
            if self._cluster:
                raise self._cluster.failure(error) from None
            raise BadInput(f"A worker could not play its games ({type(error).__name__}: {error}).") from None
        sent.batch.refusal = sent.batch.refusal or chunk.refusal
        if chunk.games and not sent.batch.refusal:
            self._pace = max(1e-6, (self._pace + chunk.seconds / len(chunk.games)) / 2)
            for game in chunk.games:
                sent.batch.add(game)
