"""Work that is done a slice at a time, so that no frame waits for it.

It stays on the caller's thread, because a board's prepared shapes are not safe to share.
"""

from collections.abc import Generator, Iterator
from math import inf
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")

FRAME = 1 / 60
_LATEST = 0.06
"""A frame that is later than so many seconds counts as no more."""

Steps = Generator[None, None, T]
"""Part of such work. It yields wherever it could be put down, and returns its result."""


class FrameClock:
    """How far a frame has got, so that the work that can wait shares what is left of it."""

    def __init__(self) -> None:
        self._began, self._late = perf_counter(), 0.0

    def begin(self) -> None:
        now = perf_counter()
        self._began, self._late = now, min(_LATEST, max(0.0, now - self._began - FRAME))

    def left(self, of: float) -> float:
        """The seconds until the frame is so old, or less than none.

        Where frames are late anyway there are more, or on a busy machine the work would never be done.
        """
        return max(self._began + of - perf_counter(), self._late / 3 if self._late > FRAME else -inf)


class Sliced(Generic[T]):
    """Runs a generator that yields None between its steps, and a result whenever it has a better one."""

    def __init__(self, work: Iterator[T | None]) -> None:
        self._work = work
        self.result: T | None = None
        self.done = False

    def advance(self, seconds: float) -> T | None:
        """Take one step, and more until the time is up. Gives the best result so far."""
        deadline = perf_counter() + seconds
        for result in self._work:
            self.result = self.result if result is None else result
            if perf_counter() >= deadline:
                return self.result
        self.done = True
        return self.result
