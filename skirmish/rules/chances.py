"""Keeping exact odds cheap, by working out apart whatever cannot bear on the rest."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import chain
from math import prod
from typing import TypeVar

T = TypeVar("T")


def clusters(items: Iterable[T], linked: Callable[[T, T], object]) -> list[list[T]]:
    """The smallest groups in which no item is linked with one of another group."""
    groups: list[list[T]] = []
    for item in items:
        joined = [group for group in groups if any(linked(item, other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*chain.from_iterable(joined), item])
    return groups


def either(chances: list[Fraction]) -> Fraction:
    """The chance that at least one of some independent things happens."""
    return 1 - prod((1 - chance for chance in chances), start=Fraction(1))
