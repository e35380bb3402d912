"""Working in other processes on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class Local(Executor):
    """A pool of worker processes.

    `polite` workers give way to the window, unless they are `urgent`. None outlives its parent, however that ends.

    Each has a pipe of its own, which closes when it dies. The standard library's pool and loky's share one pipe among
    all, and so wait for ever for the rest of a reply whose sender was killed.
    """

    def __init__(self, size: int, polite: bool, urgent: bool = False) -> None:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        self._workers: list[tuple[BaseProcess, Connection]] = []
        self._idle = SimpleQueue[Connection]()
        self._couriers = ThreadPoolExecutor(size)
        forking = not polite and _can_fork()  # No worker may inherit the window.
        try:
            with _ctrl_c_blocked(forking):
                for _ in range(size):
                    self._start(multiprocessing.get_context("fork" if forking else "spawn"), polite and not urgent)
        except BaseException as error:
            self.shutdown()
            if isinstance(error, OSError):
                raise BrokenExecutor from error
            raise

    def _start(self, context: Any, polite: bool) -> None:
        ours, theirs = context.Pipe()
        with theirs:  # It is closed here before the next fork, so that only this worker holds it.
            process = context.Process(target=_serve, args=(theirs, polite), daemon=True)
            process.start()
        self._workers.append((process, ours))
        self._idle.put(ours)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self._couriers.submit(self._ask, partial(fn, *args, **kwargs))

    def _ask(self, call: Callable[[], T]) -> T:
        pipe = self._idle.get()
        try:
            pipe.send(call)
            reply: T | Exception = pipe.recv()
        except (EOFError, OSError) as error:
            raise BrokenExecutor from error
        finally:
            self._idle.put(pipe)
        if isinstance(reply, Exception):
            raise reply
        return reply

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """It also ends the work under way, whose results nobody will read."""
        for process, _ in self._workers:
            process.kill()
        self._couriers.shutdown(cancel_futures=True)
        for process, pipe in self._workers:
            process.join()
            pipe.close()


def _can_fork() -> bool:
    """A fork starts with everything imported, but it is safe only on Linux, in a process with no other thread."""
    try:
        return sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1
    except OSError:
        return False


@contextmanager
def _ctrl_c_blocked(forking: bool) -> Iterator[None]:
    """A worker inherits the mask, which covers the moments before it can choose to ignore Ctrl+C."""
    if sys.platform == "win32":
        yield
        return
    if not forking:
        resource_tracker.ensure_running()  # Else the first worker starts it, and that lifts the mask.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve(pipe: Connection, polite: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process, and the parent deals with it.
    if polite and sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            call = pipe.recv()
            try:
                reply = call()
            except Exception as error:
                reply = error
            pipe.send(reply)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
