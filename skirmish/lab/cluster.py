"""Playing games on a dask.distributed scheduler's workers, and telling why that has stopped."""

import logging
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from time import monotonic, sleep
from typing import Any, TypeVar, cast

from skirmish.files.errors import BadInput
from skirmish.lab import interrupts

T = TypeVar("T")

CONNECTING_SECONDS = 10
PATIENCE_SECONDS = 30
"""How long the scheduler, or all of its workers, may be silent."""
_LOOK_SECONDS = 0.5
_CLOSING_SECONDS = 2
_LOGS = ("distributed", "distributed.client", "tornado.application")
"""They fill the terminal with tracebacks when a connection is lost."""
_SCHEDULER_LOST = "the connection to the scheduler was lost. Check that it is running, and can be reached."


class Cluster(Executor):
    """A connection to a scheduler.

    The scheduler plays again whatever a lost worker had in hand. Dask would wait for ever, so `watch` does not.
    """

    def __init__(self, address: str) -> None:
        try:
            import distributed
            from distributed.versions import VersionMismatchWarning, get_versions
        except ImportError:
            raise BadInput('--cluster needs dask. In Skirmish’s folder, run: pip install ".[cluster]"') from None
        for log in _LOGS:
            logging.getLogger(log).setLevel(logging.CRITICAL)
        # Versions that differ often work together, so they are named only if something fails.
        warnings.simplefilter("ignore", VersionMismatchWarning)
        self._address, self._versions, self.size = address, _versions_in(get_versions()), 0
        self._others: dict[str, str] = {}
        """The versions of the scheduler and of each worker."""
        self._beats: dict[str, float] = {}
        self._looked = self._heard = self._answered = monotonic()
        # It is made in two steps so that one which fails to connect can still be asked why, and closed.
        self._client = cast(Any, object.__new__(distributed.Client))
        try:
            self._connect()
            self._executor: Executor = self._client.get_executor(pure=False)
            self._look()
            while not self.size:
                interrupts.check()
                sleep(0.05)
                self.watch()
        except BaseException:
            self.shutdown()
            raise

    def _connect(self) -> None:
        try:
            with interrupts.welcome():
                self._client.__init__(self._address, timeout=CONNECTING_SECONDS, set_as_default=False)
        except OSError as error:
            raise self._unanswered(error) from None
        except Exception as error:
            with suppress(BadInput):
                self._others["the scheduler"] = _versions_in(self._ask("versions"))
            if self._others:
                raise self._stopped(f"the scheduler cannot be used ({error}).") from None
            raise self._unanswered(error) from None

    def _unanswered(self, error: Exception) -> BadInput:
        return self._stopped(
            f"no scheduler answers there ({error}). Give the address that `dask scheduler` prints, such as "
            f"tcp://127.0.0.1:8786, and check that it has the versions here: {self._versions}."
        )

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        try:
            # Dask would search plain arguments for tasks of its own, so they travel inside the callable.
            future = self._executor.submit(_Call(fn, args, kwargs))
        except Exception as error:
            raise self.failure(error) from None
        future.add_done_callback(self._note_answer)
        return future

    def _note_answer(self, _: object) -> None:
        self._answered = monotonic()

    def watch(self) -> None:
        """Check on the cluster.

        Call it often while games are out. It raises `BadInput` once they are not going to come back.
        """
        if monotonic() - self._looked < _LOOK_SECONDS:
            return
        self._look()
        if monotonic() - self._heard > PATIENCE_SECONDS:
            if self._beats:
                raise self._stopped("its workers have stopped answering. Check that they can be reached.")
            lost = "every worker was lost, and " if self.size else ""
            raise self._stopped(f"{lost}it has no workers. Start one with `dask worker {self._address}`.")
        if self._mismatch() and monotonic() - self._answered > 2 * PATIENCE_SECONDS:
            raise self._stopped("no games come back.")

    def _look(self) -> None:
        workers = self._ask("identity")["workers"]
        beats = {address: worker["last_seen"] for address, worker in workers.items()}
        if not self._others:
            self._others["the scheduler"] = _versions_in(self._ask("versions"))
        if new := [address for address in beats if address not in self._beats]:
            with suppress(BadInput):  # A worker that does not answer is the scheduler's to deal with.
                replies = self._ask("broadcast", msg={"op": "versions"}, workers=new, on_error="ignore")
                self._others |= {f"the worker {address}": _versions_in(reply) for address, reply in replies.items()}
        if beats.items() - self._beats.items():
            self._heard = monotonic()
        self._beats, self._looked, self.size = beats, monotonic(), len(beats) or self.size

    def _ask(self, question: str, **details: object) -> Any:
        """Put a question to the scheduler. The client's own methods for these have no time limit."""
        try:
            with interrupts.welcome():
                call = getattr(self._client.scheduler, question)
                return self._client.sync(call, callback_timeout=PATIENCE_SECONDS, **details)
        except (Exception, CancelledError):
            raise self._stopped(_SCHEDULER_LOST) from None

    def failure(self, error: BaseException) -> BadInput:
        """Why some games came back as this error."""
        from distributed import KilledWorker

        if isinstance(error, KilledWorker):
            return self._stopped("the workers keep dying. Their logs say why; memory may be short.")
        if isinstance(error, CancelledError | OSError) or self._client.status != "running":
            return self._stopped(_SCHEDULER_LOST)
        if isinstance(error, BadInput):
            return self._stopped(str(error))
        advice = "" if self._mismatch() else " Check that the scheduler and every worker have this version of Skirmish."
        told = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        return self._stopped(f"the games could not be played ({told}).{advice}")

    def _mismatch(self) -> str:
        for who, versions in self._others.items():
            if versions != self._versions:
                return f" The versions differ: {who} has {versions}, and this machine has {self._versions}."
        return ""

    def _stopped(self, cause: str) -> BadInput:
        if mismatch := self._mismatch():
            cause += f"{mismatch} Install the same on all."
        return BadInput(f"--cluster {self._address}: {cause}")

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Only this connection ends, and the scheduler drops its games. The cluster is left running."""
        with suppress(Exception):
            self._client.close(timeout=_CLOSING_SECONDS)
        self._client.status = "closed"  # If that ran out of time, dask would wait again as the program ends.


def _versions_in(report: dict[str, Any]) -> str:
    """The versions that must agree for work to travel."""
    packages = report["packages"]
    python = ".".join(packages["python"].split(".")[:2])
    return f"Python {python}, dask {packages['dask']} and distributed {packages['distributed']}"


class _Call:
    """A function with its arguments."""

    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.function, self.args, self.kwargs, self.__name__ = function, args, kwargs, function.__name__

    def __call__(self) -> Any:
        return self.function(*self.args, **self.kwargs)
