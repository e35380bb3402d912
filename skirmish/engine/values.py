"""The plain values that everything else is made of, and how they are worded."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

Id = str
Point = tuple[float, float]
Path = tuple[Point, ...]
Faces = tuple[int, ...]
Fact = str | int | float | bool

packed = tuple.__new__
"""`packed(Kind, fields)` makes a named tuple from all its fields, in half the time. It is for what every step makes."""


class Refused(Exception):
    """An answer that the rules do not allow. The message is the reason, fit to show a player."""


class RefusedLazily(Refused):
    """A refusal whose reason is slow to work out, which is put off until someone reads it. A bot never does."""

    def __init__(self, reason: Callable[[], str]) -> None:
        super().__init__()
        self._reason = reason

    def __str__(self) -> str:
        return self._reason()


@lru_cache(4_000, typed=True)
def inches(length: float) -> str:
    """7.44 is '7.4″' and 5.0 is '5″'. A length just past a whole number never reads as that number."""
    for places in (1, 2, 3):
        shown = round(length, places)
        if shown != int(shown) or shown >= round(length, 3):
            break
    return f"{shown:g}″"


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


def percent(chance: Fraction | float) -> str:
    """Only what is certain reads 0% or 100%."""
    whole = round(100 * chance)
    if whole == 0 and chance > 0:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"


def in_words(chance: Fraction) -> str:
    """'1 in 6' where that is short, and a percentage where it is not."""
    if 0 < chance < 1 and chance.denominator <= 36:
        return f"{chance.numerator} in {chance.denominator}"
    return percent(chance)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: Iterable[str], joint: str = "and") -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
