"""The plainest kinds of roll. `key` is what seeded dice are derived from, so it must not depend on any wording."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Protocol, TypeVar

from skirmish.engine.rolls import D6, Roll
from skirmish.engine.values import Faces, Id

H = TypeVar("H", bound=Hashable)


def total_of(
    dice: tuple[int, ...], key: str, who: Id, prompt: str, text: Callable[[int], str], *, detail: str = ""
) -> Roll[int]:
    """Dice that are added up. `text` words the total for the log."""
    return Roll(
        key=key,
        figure=who,
        prompt=prompt,
        dice=dice,
        read=lambda total, _: total,
        tell=lambda total: (text(total), detail),
        summed=True,
    )


def die_of(
    results: Sequence[H], key: str, who: Id, prompt: str, text: Callable[[H], str], *, detail: str = ""
) -> Roll[H]:
    """One die, with a face for each of some results. `text` words the result for the log."""
    return Roll(
        key=key,
        figure=who,
        prompt=prompt,
        dice=(len(results),),
        read=lambda face, _: results[face - 1],
        tell=lambda result: (text(result), detail),
    )


class Roller(Protocol):
    @property
    def id(self) -> Id: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...


def trial(
    figure: Roller,
    key: str,
    prompt: str,
    words: tuple[str, str],
    *,
    passes: Callable[[int], bool],
    detail: str,
    dice: tuple[int, ...] = D6,
) -> Roll[bool]:
    """A roll that a figure hopes to pass. `words`, for failure and for success, follow his name in the log."""
    failure, success = words
    return Roll(
        key=key,
        figure=figure.id,
        prompt=prompt,
        dice=dice,
        read=lambda total, _: passes(total),
        tell=lambda passed: (f"{figure.name} {success if passed else failure}", detail),
        side=figure.side,
    )


# Percentile dice.

PERCENTILE = (10, 10)


def d00(faces: Faces) -> int:
    """A d10 showing 10 reads as 0."""
    return 10 * (faces[0] % 10) + faces[1] % 10


def percentile_table(
    rows: Sequence[tuple[int, H]], key: str, who: Id, prompt: str, tell: Callable[[H], tuple[str, str]]
) -> Roll[H]:
    """Each of `rows` is the highest d00 that gives a result, and the result. The lowest comes first."""
    return Roll(
        key=key,
        figure=who,
        prompt=prompt,
        dice=PERCENTILE,
        read=lambda _, faces: next(result for highest, result in rows if d00(faces) <= highest),
        tell=tell,
        percentile=True,
    )


# The best of several dice.


@cache
def _highest_faces(count: int, sides: int) -> dict[int, tuple[Faces, int]]:
    return {best: ((best,) * count, best**count - (best - 1) ** count) for best in range(1, sides + 1)}


class _BestOf(Roll[int]):
    """Counted and not thrown out in full, since the odds ask again in every world."""

    def outcomes(self) -> dict[int, tuple[Faces, int]]:
        return _highest_faces(len(self.dice), self.dice[0])


def best_of(dice: tuple[int, ...], key: str, who: Id, prompt: str, text: Callable[[int], str]) -> Roll[int]:
    """The highest face of some dice that are all alike."""
    return _BestOf(
        key=key, figure=who, prompt=prompt, dice=dice, read=lambda _, faces: max(faces), tell=lambda n: (text(n), "")
    )
