"""How every careful bot answers. It may estimate in ranking its ideas, but the rules check each one."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import AnyWorld
from skirmish.rules.system import Bot


def first_legal(question: Choose[Any], ideas: Iterable[Order]) -> Order:
    """The first of some ideas that the rules accept, or else a pass. Later ones are never worked out."""
    return next(filter(question.allows, ideas), None) or Order(PASS)


def without(verb: str, bot: Bot) -> Bot:
    """The same bot, whom the rules seem to refuse one verb."""

    def denied(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        order = bot(setting, view, replace(question, verbs=question.verbs - {verb}), key)
        return Order(PASS) if order.verb == verb else order

    return denied
