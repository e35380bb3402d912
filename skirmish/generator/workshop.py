"""Making missions in another process, so that the window never waits, and having the next one ready."""

import multiprocessing
import os
import pickle
import secrets
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from skirmish import __version__
from skirmish.engine.dice import derive
from skirmish.files.errors import BadInput
from skirmish.files.library import home, stamp_of
from skirmish.files.storage import made, write_atomically
from skirmish.files.text import read_text
from skirmish.generator.codes import Decoded
from skirmish.generator.commissions import DRAFT_SEEDS, Commission, Progress
from skirmish.generator.recent import remove_all_but
from skirmish.play.executors import Local, give_way

if TYPE_CHECKING:  # Only the other process imports the generator itself.
    from skirmish.generator.generating import Generation
    from skirmish.lab.workers import Work

ANY_SEED = -1
"""For a commission that any new mission of its sort will meet."""
_MOST_READY = 16
_REPORTING_SECONDS = 0.15
_DIED = "The process that was making it has died. Memory may be short."

Request = Commission | Decoded


class _Report(NamedTuple):
    """`notes` are the results so far, which the window only passes on. They are None if nothing is new."""

    progress: Progress
    notes: bytes | None
    over: bool


class _Bench:
    """The work of the other process."""

    def __init__(self, generation: "Generation", steps: "Work", path: Path) -> None:
        self._generation, self._steps, self._path, self._noted = generation, steps, path, 0

    def advance(self) -> _Report:
        generation, until = self._generation, monotonic() + _REPORTING_SECONDS
        for _ in self._steps:
            if monotonic() > until:
                news, self._noted = len(generation.notes) > self._noted, len(generation.notes)
                return _Report(generation.progress, pickle.dumps(generation.notes) if news else None, over=False)
        assert generation.result
        write_atomically(made(self._path.parent) / self._path.name, generation.result.text().encode(errors="replace"))
        remove_all_but(_MOST_READY, self._path.parent)
        return _Report(generation.progress, None, over=True)


_bench: _Bench | None = None
"""Only in the other process, whose tasks arrive as plain functions."""


def _begin(request: Request, notes: bytes, path: Path, *, urgent: bool) -> _Report:
    global _bench
    if not urgent:
        give_way()
    from skirmish.generator.generating import Generation

    # A daemon may start no workers. These end with this process, however that ends.
    multiprocessing.current_process().daemon = False
    generation = Generation(request, pickle.loads(notes) if notes else None)
    _bench = _Bench(generation, generation.work(None if urgent else 1), path)
    return _advance()


def _advance() -> _Report:
    assert _bench
    return _bench.advance()


class Making:
    """One mission on its way to `path`. It goes on by itself, and once it is `over` it has a `fault` or is there."""

    def __init__(self, path: Path, request: Request, notes: bytes = b"") -> None:
        self.path, self.request, self.notes = path, request, notes
        self.progress, self.over, self.fault = Progress(), False, ""
        self._process: Local | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and not self.over

    def start(self, *, urgent: bool) -> None:
        """From its latest results. A process cannot be given back its priority, so hurrying takes a new one."""
        self.stop()
        try:
            self._process = process = Local(1, polite=True, urgent=True)
        except BrokenExecutor:
            self.fault, self.over = "No process could be started to make it in.", True
            return
        first = process.submit(_begin, self.request, self.notes, self.path, urgent=urgent)
        first.add_done_callback(partial(self._hear, process))

    def _hear(self, process: Local, future: Future[_Report]) -> None:
        """On the thread that carries the process's replies, so that no screen need attend to it."""
        if process is not self._process:
            return
        if error := future.exception():
            self.fault = _in_words(error)
        else:
            self.progress, notes, over = future.result()
            self.notes = notes or self.notes
            if not over:
                process.submit(_advance).add_done_callback(partial(self._hear, process))
                return
        # It would otherwise hold on to all that the expert has learnt.
        process.submit(os._exit, 0)
        self.over = True

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            # On a busy machine, a process of the lowest priority is slow even to die.
            Thread(target=process.shutdown).start()


def _in_words(error: BaseException) -> str:
    if isinstance(error, BadInput):
        return "\n\n".join(error.messages)
    if isinstance(error, BrokenExecutor):
        return _DIED
    return f"Skirmish met a fault of its own ({type(error).__name__}: {error})."


def _place_of(request: Request) -> Path:
    """A mission that is ready is known by all that it depends on, so that none is stale."""
    stamps = [stamp_of(part) for part in request if isinstance(part, Path)]
    return home() / "cache" / "missions" / f"{derive(__version__, ascii(request), *stamps):032x}.toml"


def _is_for_any(request: Request) -> bool:
    return isinstance(request, Commission) and request.seed == ANY_SEED


class Workshop:
    """It makes one mission at a time. Those that are ready wait on disk, from one run to the next."""

    def __init__(self) -> None:
        self._making: Making | None = None

    def is_ready(self, request: Request) -> bool:
        return bool(stamp_of(_place_of(request)))

    def under_way(self, request: Request) -> Making | None:
        making = self._making
        return making if making and making.path == _place_of(request) else None

    def prepare(self, request: Request) -> None:
        """Have one ready for later, giving way to all else. One that has failed is not tried again unasked."""
        making = self.under_way(request)
        if not (self.is_ready(request) or (making and (making.running or making.fault))):
            self._take_up(request).start(urgent=False)

    def order(self, request: Request) -> Making:
        """Make one with all speed, going on from whatever has been prepared."""
        if self.is_ready(request):
            ready = Making(_place_of(request), request)
            ready.over = True
            return ready
        making = self._take_up(request)
        making.start(urgent=True)
        return making

    def _take_up(self, request: Request) -> Making:
        making = self.under_way(request)
        if making is None or making.over:
            self.close()
            path = _place_of(request)
            if isinstance(request, Commission) and _is_for_any(request):
                request = request._replace(seed=secrets.randbelow(DRAFT_SEEDS))
            making = self._making = Making(path, request)
        return making

    def collect(self, request: Request) -> str:
        """The text of one that is ready. One for any seed is given only once."""
        path = _place_of(request)
        try:
            return read_text(path)
        finally:
            if _is_for_any(request):
                with suppress(OSError):
                    path.unlink()

    def close(self) -> None:
        if self._making:
            self._making.stop()
        self._making = None
