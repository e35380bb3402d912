"""The plainest kinds of roll. `key` is what seeded dice are derived from, so it must not depend on any wording."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from typing import Protocol, TypeVar

from skirmish.engine.rolls import D6, Modifier, Roll
from skirmish.engine.scene import Row
from skirmish.engine.values import Faces, Id, sentence, signed

H = TypeVar("H", bound=Hashable)


def when(holds: object, reason: str, amount: int) -> Modifier:
    """A modifier that counts only if something holds. A check leaves out those that come to nothing."""
    return Modifier(reason, amount if holds else 0)


def modifier_rows(modifiers: Iterable[Modifier]) -> list[Row]:
    """For a preview."""
    return [Row(reason, signed(amount)) for reason, amount in modifiers]


def total_of(
    dice: tuple[int, ...],
    key: str,
    who: Id,
    prompt: str,
    text: Callable[[int], str],
    *,
    detail: str = "",
    done: Callable[[int], int] = int,
) -> Roll[int]:
    """Dice that are added up. `done` turns their sum into the result, and `text` words that for the log."""
    return Roll(
        key=key,
        figure=who,
        prompt=prompt,
        dice=dice,
        read=lambda total, _: done(total),
        tell=lambda result: (text(result), detail),
        summed=True,
    )


def damage_of_dice(dice: tuple[int, ...], who: Id, weapon: str, done: Callable[[int], int], how: str) -> Roll[int]:
    """`done` turns the sum of the dice into the damage, and `how` explains that in the log."""
    prompt, name = f"Damage of the {weapon}", sentence(weapon)
    return total_of(dice, "damage", who, prompt, lambda amount: f"{name}: {amount} damage", detail=how, done=done)


def die_of(
    results: Sequence[H],
    key: str,
    who: Id,
    prompt: str,
    text: Callable[[H], str],
    *,
    detail: str | Callable[[H], str] = "",
    side: str = "",
) -> Roll[H]:
    """One die, with a face for each of some results. `text` words the result for the log.

    If it is rolled for a `side`, any result but nothing is good luck.
    """
    return Roll(
        key=key,
        figure=who,
        prompt=prompt,
        dice=(len(results),),
        read=lambda face, _: results[face - 1],
        tell=lambda result: (text(result), detail if isinstance(detail, str) else detail(result)),
        side=side,
    )


def mishap(side: str, key: str, who: Id, prompt: str, words: tuple[str, str], detail: str) -> Roll[bool]:
    """Whether something goes wrong for a side, which it does on a 1. `words` are for when it does, and when not."""
    wrong, well = words
    return Roll(
        key=key,
        figure=who,
        prompt=prompt,
        read=lambda total, _: total == 1,
        tell=lambda happens: (wrong if happens else well, detail),
        side=side,
        good=lambda happens: not happens,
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
