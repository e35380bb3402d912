"""How every careful bot answers. It may estimate in ranking its ideas, but the rules check each one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from skirmish.ai.battles import deploying
from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.mission.deploying import DEPLOYED, DEPLOYING
from skirmish.rules.mission.gadgets import LASER
from skirmish.rules.system import Bot

Ideas = Callable[[Any, Any, int], Iterable[Order]]
"""Orders worth trying, the best first. It is given the table, the piece that is asked or else the id of what is, and
the bot's key.
"""


def first_legal(question: Choose[Any], ideas: Iterable[Order]) -> Order:
    """The first of some ideas that the rules accept, or else a pass. Later ones are never worked out."""
    return next(filter(question.allows, ideas), None) or Order(PASS)


def _or_by_laser(ideas: Iterable[Order]) -> Iterator[Order]:
    """A lock that he wants open and cannot work, he cuts."""
    for order in ideas:
        yield order
        if order.verb in ("open", "pick"):
            yield Order(LASER, order.words[:1])


def careful_bot(ideas: Mapping[str, Ideas], otherwise: Bot | None = None) -> Bot:
    """One who has `ideas` for each kind of question, by its key. Any other is passed, or left to `otherwise`."""
    ideas = {DEPLOYING: deploying, DEPLOYED: always(PASS), **ideas}

    def careful(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        if think := ideas.get(question.key):
            asked = view.pieces.get(question.figure, question.figure)
            orders = think(Table(setting, view), asked, key)
            return first_legal(question, _or_by_laser(orders) if getattr(setting, "has_gadgets", False) else orders)
        return otherwise(setting, view, question, key) if otherwise else Order(PASS)

    return careful


def always(verb: str) -> Ideas:
    """For an offer that is taken whenever it is made."""
    return lambda *_: [Order(verb)]


def bots_with(careful: Bot, styles: Mapping[str, Mapping[str, Bot]] | None = None) -> Callable[[str], dict[str, Bot]]:
    """A system's `bots`: the two that every side has, and any other `styles` of play, by side and name."""
    return lambda side: {"careful": careful, "random": random_bot, **(styles or {}).get(side, {})}


def without(verb: str, bot: Bot) -> Bot:
    """The same bot, whom the rules seem to refuse one verb."""

    def denied(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        order = bot(setting, view, replace(question, verbs=question.verbs - {verb}), key)
        return Order(PASS) if order.verb == verb else order

    return denied
