"""Working in other processes on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

_KIN_REMEMBERED = 12
_WINDOWS_IDLE = 0x40


class _Call(NamedTuple):
    future: Future[Any]
    call: Callable[[], Any]
    kin: int | None


class _Hand:
    """One process, with the kinds of call that it has lately had."""

    def __init__(self, process: BaseProcess, pipe: Connection) -> None:
        self.process, self.pipe, self.idle = process, pipe, True
        self.knows = deque[int](maxlen=_KIN_REMEMBERED)


class Local(Executor):
    """A pool of worker processes.

    `polite` workers give way to the window, unless they are `urgent`. None outlives its parent, however that ends.

    Each has a pipe of its own, which closes when it dies. The standard library's pool and loky's share one pipe among
    all, and so wait for ever for the rest of a reply whose sender was killed.
    """

    def __init__(self, size: int, polite: bool, urgent: bool = False) -> None:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        self._hands: list[_Hand] = []
        self._couriers: list[threading.Thread] = []
        self._waiting: list[_Call] = []
        self._news, self._closed = threading.Condition(), False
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
        self._couriers = [threading.Thread(target=self._carry, args=(hand,), daemon=True) for hand in self._hands]
        for courier in self._couriers:
            courier.start()

    def _start(self, context: Any, polite: bool) -> None:
        ours, theirs = context.Pipe()
        with theirs:  # It is closed here before the next fork, so that only this worker holds it.
            process = context.Process(target=_serve, args=(theirs, polite), daemon=True)
            process.start()
        self._hands.append(_Hand(process, ours))

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self.send(partial(fn, *args, **kwargs))

    def send(self, call: Callable[[], T], kin: int | None = None) -> Future[T]:
        """Calls of one `kin` go to the same process, unless another would be left with nothing to do."""
        future = Future[T]()
        with self._news:
            self._waiting.append(_Call(future, call, kin))
            self._news.notify_all()
        return future

    def _carry(self, hand: _Hand) -> None:
        """Take calls to one process, and bring back its replies."""
        while taken := self._take(hand):
            if not taken.future.set_running_or_notify_cancel():
                continue
            try:
                hand.pipe.send(taken.call)
                reply = hand.pipe.recv()
            except (EOFError, OSError):
                reply = BrokenExecutor()
            except Exception as error:
                reply = error
            if isinstance(reply, Exception):
                taken.future.set_exception(reply)
            else:
                taken.future.set_result(reply)

    def _take(self, hand: _Hand) -> _Call | None:
        """Wait for the call that suits a process best. None once the pool is shut down."""
        with self._news:
            hand.idle = True
            while not self._closed:
                ranks = ((self._reluctance(hand, each.kin), place) for place, each in enumerate(self._waiting))
                if best := min(((rank, place) for rank, place in ranks if rank is not None), default=None):
                    taken, hand.idle = self._waiting.pop(best[1]), False
                    if taken.kin is not None and taken.kin not in hand.knows:
                        hand.knows.append(taken.kin)
                    self._news.notify_all()
                    return taken
                self._news.wait()
        return None

    def _reluctance(self, hand: _Hand, kin: int | None) -> int | None:
        """Least for its own kin, then for nobody's, then for none. None if another who knows the kin is free."""
        if kin is None:
            return 2
        if kin in hand.knows:
            return 0
        others = [other for other in self._hands if kin in other.knows]
        if not others:
            return 1
        return None if any(other.idle for other in others) else 3

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """It also ends the work under way, whose results nobody will read."""
        with self._news:
            self._closed, waiting, self._waiting = True, self._waiting, []
            self._news.notify_all()
        for each in waiting:
            each.future.cancel()
        for hand in self._hands:
            hand.process.kill()
        for courier in self._couriers:
            courier.join()
        for hand in self._hands:
            hand.process.join()
            hand.pipe.close()


def give_way() -> None:
    """From now on this process gives way to everything, even the expert's planning at the table."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _WINDOWS_IDLE)
    else:
        os.nice(19)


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
