"""A roll of dice, and every way that it can fall."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import Generic, NamedTuple, TypeVar

from skirmish.engine.events import Rolled
from skirmish.engine.values import Faces, Id, Refused, signed

H = TypeVar("H", bound=Hashable)

D6 = (6,)


class Modifier(NamedTuple):
    reason: str
    amount: int

    def __str__(self) -> str:
        return f"{self.reason} {signed(self.amount)}"


@dataclass(slots=True, kw_only=True)
class Roll(Generic[H]):
    """Dice, and how their faces are read. The rule is given the reading, never the faces.

    `read` takes the sum of the faces and modifiers, then the bare faces. `tell` words a reading for
    the log. `good` says whether a reading favours `side`, so that the debrief can weigh their luck.
    `summed` promises that `read` looks only at the sum, which makes a handful of dice cheap to fork.
    `pooled` promises that the dice are alike and their order does not count, which does nearly as much.
    `percentile` dice are shown as tens and ones, with a 10 as 0. Faces count up from `lowest`.
    """

    key: str
    figure: Id
    prompt: str
    dice: tuple[int, ...] = D6
    modifiers: tuple[Modifier, ...] = ()
    read: Callable[[int, Faces], H]
    tell: Callable[[H], tuple[str, str]]
    side: str = ""
    good: Callable[[H], bool] = bool
    summed: bool = False
    pooled: bool = False
    percentile: bool = False
    lowest: int = 1

    def faces(self, sides: int) -> range:
        return range(self.lowest, self.lowest + sides)

    @property
    def _bonus(self) -> int:
        return sum([modifier.amount for modifier in self.modifiers]) if self.modifiers else 0

    def reading(self, faces: Faces) -> H:
        if len(faces) != len(self.dice):
            raise Refused(f"This roll takes {len(self.dice)} dice, not {len(faces)}")
        for face, sides in zip(faces, self.dice, strict=True):
            if face not in self.faces(sides):
                odd = "" if self.lowest == 1 else f" numbered from {self.lowest}"
                raise Refused(f"A d{sides}{odd} cannot show {face}")
        return self.read(sum(faces) + self._bonus, faces)

    def outcomes(self) -> dict[H, tuple[Faces, int]]:
        """Each distinct reading, with one throw that gives it and the number of equally likely throws that do."""
        bonus = self._bonus
        found: dict[H, tuple[Faces, int]] = {}
        throws = _pools(self.dice, self.lowest) if self.pooled else _throws(self.dice, self.summed, self.lowest)
        for faces, ways in throws:
            reading = self.read(sum(faces) + bonus, faces)
            example, before = found.get(reading, (faces, 0))
            found[reading] = (example, before + ways)
        return found

    def chance(self, wanted: Callable[[H], bool]) -> Fraction:
        return Fraction(self._ways(wanted), prod(self.dice))

    def _ways(self, wanted: Callable[[H], bool]) -> int:
        return sum([ways for reading, (_, ways) in self.outcomes().items() if wanted(reading)])

    def record(self, faces: Faces, reading: H) -> Rolled:
        text, meaning = self.tell(reading)
        sums = f"Roll: {', '.join(map(str, self.modifiers))}." if self.modifiers else ""
        return Rolled(
            figure=self.figure,
            text=text,
            detail=f"{meaning} {sums}".strip(),
            faces=faces,
            dice=self.dice,
            side=self.side,
            chance=self._ways(self.good) / prod(self.dice) if self.side else 0.0,
            good=bool(self.side) and self.good(reading),
            percentile=self.percentile,
            lowest=self.lowest,
        )


@cache
def _pools(dice: tuple[int, ...], lowest: int) -> tuple[tuple[Faces, int], ...]:
    shown = range(lowest, lowest + dice[0])
    return tuple(
        (faces, factorial(len(dice)) // prod(factorial(faces.count(face)) for face in shown))
        for faces in combinations_with_replacement(shown, len(dice))
    )


@cache
def _throws(dice: tuple[int, ...], summed: bool, lowest: int) -> tuple[tuple[Faces, int], ...]:
    if not summed or not dice:
        return tuple((faces, 1) for faces in product(*(range(lowest, lowest + sides) for sides in dice)))
    sums: dict[int, tuple[Faces, int]] = {}
    for (faces, ways), face in product(_throws(dice[:-1], summed, lowest), range(lowest, lowest + dice[-1])):
        example, before = sums.get(total := sum(faces) + face, ((*faces, face), 0))
        sums[total] = (example, before + ways)
    return tuple(sums.values())
