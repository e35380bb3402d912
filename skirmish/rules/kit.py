"""What figures carry, kept as plain tuples: of names, or of names with their counts."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from skirmish.engine.values import Refused
from skirmish.rules.schema import fold

T = TypeVar("T")


def count_of(stock: Iterable[tuple[str, int]], name: str) -> int:
    return next((count for held, count in stock if held == name), 0)


def stocked(counts: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    """In one order, so that equal stocks compare equal."""
    return tuple(sorted((name, count) for name, count in counts.items() if count > 0))


def kit_named(word: str, names: Iterable[str], missing: str) -> str:
    for name in names:
        if fold(name) == fold(word):
            return name
    raise Refused(missing)


def without(kit: tuple[T, ...], piece: T) -> tuple[T, ...]:
    """Some kit, less one such piece if it has any."""
    if piece not in kit:
        return kit
    place = kit.index(piece)
    return kit[:place] + kit[place + 1 :]


def first_given(key: str, *sources: object) -> Any:
    """A key's value in the first of some entries of a file that gives it, such as a figure's and then his role's."""
    return next((value for source in sources if (value := getattr(source, key, None)) is not None), None)
