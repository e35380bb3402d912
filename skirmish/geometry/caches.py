"""Where other code keeps what it has worked out about a board."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

T = TypeVar("T")


class HasCaches:
    """A board, or a part of one."""

    def __init__(self) -> None:
        self._caches: dict[object, Any] = {}

    def cache(self, kind: Callable[[Self], T]) -> T:
        """The one `kind(self)`, made when first asked for and forgotten with the board.

        Rules and bots keep their own tables about a board here. `kind` is a class or a module's function, never a
        lambda, since it is the key; and it must bound whatever it goes on to remember.
        """
        if kind not in self._caches:
            self._caches[kind] = kind(self)
        found: T = self._caches[kind]
        return found
