"""Thinking in another process, so that the window never waits.

A thread would not do: it would fight the window for the interpreter, and a board's caches are not safe to share.
"""

import gc
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from skirmish.files.scenarios.recipes import Recipe
from skirmish.play.executors import Local
from skirmish.play.mind import Mind

A = ParamSpec("A")
T = TypeVar("T")

MOST_DEATHS = 3
"""A process that dies is replaced, and asked the same again, until so many have."""
DYING = "The process in which he thinks keeps dying. Memory may be short."
RARE_COLLECTING = 100_000
"""Planning makes many small records and few cycles, so collecting them often only rescans its caches."""

_mind: Mind | None = None
"""Only in a thinker's process, whose tasks arrive as plain functions."""


def _begin(recipe: Recipe) -> None:
    global _mind
    gc.set_threshold(RARE_COLLECTING)
    _mind = Mind(recipe.build())


def _think(task: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    assert _mind
    return task(_mind, *args, **kwargs)


class Thought(Generic[T]):
    """Something that has been asked. Once it is `done` it has a `result`, or a `fault` that is fit to show."""

    def __init__(self, call: Callable[[], T]) -> None:
        self.call = call
        self.done, self.fault = False, ""
        self.result: T | None = None


class Thinker:
    """A process with a `Mind` in it, which starts when it is first asked anything, and answers in the order asked.

    Nothing here blocks. Unless it is `urgent`, it gives way to all else that the machine has to do.
    """

    def __init__(self, recipe: Recipe, *, urgent: bool = False) -> None:
        self._recipe, self._urgent = recipe, urgent
        self._executor: Executor | None = None
        self._asked = deque[tuple[Thought[Any], Future[Any]]]()
        self._deaths = 0

    def ask(self, task: Callable[Concatenate[Mind, A], T], *args: A.args, **kwargs: A.kwargs) -> Thought[T]:
        thought = Thought[T](partial(_think, task, *args, **kwargs))
        self._send(thought)
        return thought

    def _send(self, thought: Thought[Any]) -> None:
        if self._executor is None:
            with suppress(BrokenExecutor):
                self._executor = Local(1, polite=True, urgent=self._urgent)
                self._executor.submit(_begin, self._recipe)
        if self._executor:
            self._asked.append((thought, self._executor.submit(thought.call)))
        else:
            thought.done, thought.fault = True, "No process could be started for him to think in."

    def listen(self) -> None:
        """Take in whatever answers have come."""
        while self._asked and self._asked[0][1].done():
            thought, future = self._asked[0]
            error = future.exception()
            if isinstance(error, BrokenExecutor):
                self._replace()
                continue
            self._asked.popleft()
            thought.done = True
            if error:
                thought.fault = f"He met a fault of Skirmish’s own ({type(error).__name__}: {error})."
            else:
                thought.result = future.result()

    def _replace(self) -> None:
        unanswered = [thought for thought, _ in self._asked]
        self.close()
        self._deaths += 1
        for thought in unanswered:
            if self._deaths % MOST_DEATHS:
                self._send(thought)
            else:
                thought.done, thought.fault = True, DYING

    def close(self) -> None:
        """End the process, whatever it is doing. What it had been asked is never answered."""
        executor, self._executor = self._executor, None
        self._asked.clear()
        if executor:
            executor.shutdown(cancel_futures=True)
