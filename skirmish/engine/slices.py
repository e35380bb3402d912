"""Work that is done a slice at a time, so that no frame waits for it.

It stays on the caller's thread, because a board's prepared shapes are not safe to share.
"""

from collections.abc import Generator, Iterator
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")

Steps = Generator[None, None, T]
"""Part of such work. It yields wherever it could be put down, and returns its result."""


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
