"""Holding Ctrl+C back until a moment when it can do no harm.

Raised just anywhere, it could leave a game half counted, or a lock taken that a worker's thread waits for.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class _Hold:
    """The signal's handler."""

    def __init__(self) -> None:
        self.pressed = self.welcome = False

    def __call__(self, *_: object) -> None:
        self.pressed = True
        if self.welcome:
            self.welcome = False
            raise KeyboardInterrupt


def _handler() -> object:
    """The handler of Ctrl+C. Only the main thread is ever interrupted."""
    return signal.getsignal(signal.SIGINT) if threading.current_thread() is threading.main_thread() else None


@contextmanager
def held(*, to_the_end: bool = False) -> Iterator[None]:
    """A block in which Ctrl+C is held back.

    Ctrl+C is raised only inside `welcome`, or on leaving. A program's own handler is left to do as it does.

    `to_the_end` is for a command that ends with the block, and so has nothing left to stop on leaving it.
    """
    before = _handler()
    if before is not signal.default_int_handler and not (to_the_end and before is signal.SIG_IGN):
        yield
        return
    signal.signal(signal.SIGINT, hold := _Hold())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if hold.pressed and not to_the_end:
        raise KeyboardInterrupt


@contextmanager
def welcome() -> Iterator[None]:
    """A block of work that may be dropped at any point."""
    hold = _handler()
    if not isinstance(hold, _Hold):
        yield
        return
    try:
        hold.welcome = True
        check()
        yield
    finally:
        hold.welcome = False


def check() -> None:
    """Raise a Ctrl+C that is being held back."""
    hold = _handler()
    if isinstance(hold, _Hold) and hold.pressed:
        raise KeyboardInterrupt
