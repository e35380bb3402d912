"""Answers that are remembered by the board, lattice or setting that they are about."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

C = TypeVar("C", bound=Callable[..., Any])


def kept(most: int) -> Callable[[C], C]:
    """Like `lru_cache`, but the cache is stored on the first argument, as `cached_property` does, and goes with it."""

    def decorate(function: C) -> C:
        name = f"{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def cached(owner: object, *args: Hashable) -> object:
            try:
                cache = owner.__dict__[name]
            except KeyError:
                cache = owner.__dict__[name] = lru_cache(most)(partial(function, owner))
            return cache(*args)

        return cast("C", cached)

    return decorate
