"""An attack's chances, once its target's reactions are allowed for."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from skirmish.engine.odds import Decide
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import AnyWorld
from skirmish.rules.system import Bot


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
