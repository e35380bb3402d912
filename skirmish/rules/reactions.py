"""Reactions: the yes-or-no question that offers one, and an attack's chances once they are allowed for."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from skirmish.engine.odds import Decide
from skirmish.engine.questions import PASS, Choose, Option, Order, Rule, choose
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.rules.system import Bot

T = TypeVar("T")


def yes_or_no(
    seat: str,
    figure: Id,
    prompt: str,
    *,
    yes: Option,
    no: str,
    accept: Callable[[Order], T],
    key: str = "",
    forced: bool = False,
    weighty: bool = False,
) -> Rule[T | None]:
    """Ask a question that has one answer besides passing. It gives what `accept` does, or None for a pass.

    `no` is the label of the pass. The key is the verb of `yes`, unless one is given.
    """
    return choose(
        Choose(
            key=key or yes.verb,
            seat=seat,
            figure=figure,
            prompt=prompt,
            verbs=frozenset({yes.verb}),
            options=lambda: (yes,),
            accept=accept,
            pass_label=no,
            forced=forced,
            weighty=weighty,
        )
    )


class Harm(NamedTuple):
    """The chances that an attack tells on someone at all, and that it puts him out of the fight."""

    hurt: Fraction = Fraction(0)
    felled: Fraction = Fraction(0)

    @staticmethod
    def over(parts: Iterable[tuple["Harm", Fraction]]) -> "Harm":
        """The whole, from the harm and the chance of each way that it can go."""
        hurt = felled = Fraction(0)
        for harm, share in parts:
            hurt += share * harm.hurt
            felled += share * harm.felled
        return Harm(hurt, felled)


def reacting(setting: object, react: Bot, *, but_for: Callable[[Choose[Any]], bool] | None = None) -> Decide:
    """A forecast's way of choosing: as `react` would, except that the questions picked by `but_for` are passed."""

    def decide(world: AnyWorld, question: Choose[Any], note: Hashable) -> tuple[Order, Hashable]:
        if but_for and but_for(question):
            return Order(PASS), note
        return react(setting, world, question, 0), note

    return decide
