"""Questions that are put in the middle of a check or an attack, and an attack's chances once they are allowed for."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from skirmish.engine.odds import Decide
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.scene import Preview
from skirmish.engine.world import AnyWorld
from skirmish.rules.system import Bot
from skirmish.rules.verbs import Grammar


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


class Reaction(NamedTuple):
    """A kind of question that is put to someone in the middle of a check or an attack."""

    verbs: tuple[str, ...]
    standing_order: str
    """The label of the switch that leaves it to a bot."""
    careful: Callable[[Any, Choose[Any]], Iterable[Order]]
    """What a careful player would answer for a figure, the best first. Bots do so, and forecasts expect it."""
    preview: Callable[[Choose[Any], Any], Preview] | None = None
    """Of an answer's plan, which is None for a pass."""


def react(reactions: Mapping[str, Reaction], setting: object, view: AnyWorld, question: Choose[Any], key: int) -> Order:
    """A careful player's answer to one of some reactions. Any other question is passed."""
    if question.key not in reactions:
        return Order(PASS)
    ideas = reactions[question.key].careful(view.pieces[question.figure], question)
    return next((order for order in ideas if not question.refusal(order)), Order(PASS))


def reaction_preview(reactions: Mapping[str, Reaction], question: Choose[Any], plan: object) -> Preview:
    reaction = reactions.get(question.key)
    return reaction.preview(question, plan) if reaction and reaction.preview else Preview()


def forms_of(reactions: Mapping[str, Reaction]) -> dict[str, Grammar]:
    return {verb: Grammar(verb) for reaction in reactions.values() for verb in reaction.verbs}


def standing_orders(reactions: Mapping[str, Reaction]) -> dict[str, str]:
    return {key: reaction.standing_order for key, reaction in reactions.items()}
