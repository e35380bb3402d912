"""Where games are played: in this process, in local processes, or on a cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar

from skirmish.files.errors import BadInput

T = TypeVar("T")

CONNECTING_SECONDS = 10
GATHERING_SECONDS = 30


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class InProcess(Executor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = Future[T]()
        future.set_result(fn(*args, **kwargs))
        return future


def _begin_worker(polite: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process, and the parent deals with it.
    if polite and sys.platform != "win32":
        os.nice(10)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _can_fork() -> bool:
    """A fork starts with everything imported, but it is safe only on Linux, in a process with no other thread."""
    try:
        return sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1
    except OSError:
        return False


class Local(ProcessPoolExecutor):
    """`polite` workers give way to the window. None outlives its parent, however that ends."""

    def __init__(self, size: int, polite: bool) -> None:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        method = "fork" if not polite and _can_fork() else "spawn"  # No worker may inherit the window.
        super().__init__(size, multiprocessing.get_context(method), _begin_worker, (polite,))
        self._mine: set[BaseProcess] = set()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        before = set(multiprocessing.active_children())
        if sys.platform != "win32":
            # A worker inherits the mask, which covers the moments before it can choose to ignore Ctrl+C.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            self._mine |= set(multiprocessing.active_children()) - before
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Cancelling also ends the games under way, whose results nobody will read."""
        for process in self._mine if cancel_futures else ():
            process.terminate()
        super().shutdown(wait, cancel_futures=cancel_futures)


class Cluster(Executor):
    """A dask.distributed scheduler, which plays again whatever a lost worker had in hand."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BadInput('--cluster needs dask. In Skirmish’s folder, run: pip install ".[cluster]"') from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=CONNECTING_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise BadInput(
                f"--cluster {address}: no scheduler answers there ({error}). Give the address that "
                "`dask scheduler` prints, such as tcp://127.0.0.1:8786"
            ) from None
        self._address = address
        self.await_a_worker()
        self.size = len(self._client.nthreads())
        self._executor: Executor = self._client.get_executor(pure=False)

    def await_a_worker(self) -> None:
        """Dask itself would keep games waiting for ever."""
        try:
            self._client.wait_for_workers(1, timeout=GATHERING_SECONDS)
        except (TimeoutError, OSError, RuntimeError):
            self.shutdown()
            raise BadInput(
                f"--cluster {self._address}: it has no workers. Start one with: dask worker {self._address}"
            ) from None

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # Dask would search plain arguments for tasks of its own, so they travel inside the callable.
        return self._executor.submit(_Call(fn, args, kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Only this connection ends. The cluster is left running."""
        with suppress(Exception):
            self._client.close()


class _Call:
    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.function, self.args, self.kwargs, self.__name__ = function, args, kwargs, function.__name__

    def __call__(self) -> Any:
        return self.function(*self.args, **self.kwargs)
