"""Pictures that are drawn on another thread. SDL_image frees the interpreter while it works, so no frame waits."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from threading import Thread
from threading import enumerate as threads
from typing import Generic, TypeVar

import pygame

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

_NAME = "render queue"


def finish_all() -> None:
    """Wait for all that is wanted, as pygame must not be shut down under a thread that is drawing."""
    for thread in threads():
        if thread.name == _NAME:
            thread.join()


class RenderQueue(Generic[K, T]):
    """Makes what is wanted on a thread of its own.

    Its thread lasts only while there is work, since a process with two cannot safely fork.
    """

    def __init__(self, make: Callable[[K], T]) -> None:
        self._make = make
        self._wanted: tuple[K, ...] = ()
        self._made: dict[K, T] = {}
        self._faults: deque[Exception] = deque()
        self._thread: Thread | None = None

    def want(self, keys: Iterable[K]) -> None:
        """Ask for these, in order, in place of whatever was wanted before."""
        self._wanted = tuple(keys)
        if self._next() is not None and not (self._thread and self._thread.is_alive()):
            # pygame loads this module at its first use, and a second thread that comes meanwhile finds it empty.
            vars(pygame.surfarray)
            self._thread = Thread(target=self._work, name=_NAME)
            self._thread.start()

    def take(self, most: int) -> list[tuple[K, T]]:
        if self._faults:
            raise self._faults.popleft()
        keys = list(self._made)[:most]
        self._wanted = tuple(key for key in self._wanted if key not in keys)
        return [(key, self._made.pop(key)) for key in keys]

    def finish(self) -> None:
        """Stop after the one in hand, so that what it is made from can safely change."""
        self._wanted = ()
        if self._thread:
            self._thread.join()

    def _next(self) -> K | None:
        return next((key for key in self._wanted if key not in self._made), None)

    def _work(self) -> None:
        try:
            while (key := self._next()) is not None:
                self._made[key] = self._make(key)
        except Exception as fault:  # It is raised again where the window can save the game and report it.
            self._faults.append(fault)
