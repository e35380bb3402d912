"""Following a drill: standing orders that come before a bot's own ideas."""

from collections.abc import Iterator
from math import dist
from typing import Any

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.fights.foresight import Foresight, Moment
from skirmish.ai.expert.ways import Drill
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import AnyWorld
from skirmish.rules.system import Bot

LONGEST_ROUND = 12  # So many orders in a row with no dice are followed, to see whether they come back to the start.
TAKEN = 0.3  # A post is taken by anyone or anything so near it.


def cued(drill: Drill, world: AnyWorld, question: Choose[Any]) -> Iterator[Order]:
    """The orders that a drill has for a question, the first choice first. Some may be refused."""
    turn = world.turn - world.ledger.began
    for cue in drill:
        if cue.key == question.key and cue.figure in ("", question.figure) and cue.turn in (None, turn):
            yield cue.order


def drilled(foresight: Foresight, drill: Drill, moment: Moment, question: Choose[Any]) -> Order | None:
    """The first of those that is accepted and gets somewhere, as shutting a door that he will open again does not."""
    orders = _open_to(foresight, drill, moment, question)
    return next((order for order in orders if not _goes_round(foresight, drill, moment, order)), None)


def _open_to(foresight: Foresight, drill: Drill, moment: Moment, question: Choose[Any]) -> Iterator[Order]:
    for order in cued(drill, moment.world, question):
        if foresight.allows(moment, question, order) and foresight.after(moment, order) is not moment:
            yield order


def _goes_round(foresight: Foresight, drill: Drill, start: Moment, order: Order) -> bool:
    moment = start
    for _ in range(LONGEST_ROUND):
        moment = foresight.after(moment, order)
        question = moment.question
        if moment is start:
            return True
        if not isinstance(question, Choose) or moment.world.turn != start.world.turn:
            return False
        if start.question and question.figure != start.question.figure:
            return False
        order = next(_open_to(foresight, drill, moment, question), None) or foresight.carefully(moment, question)
    return True


class Drilled:
    """A bot that follows a drill, and leaves it to an `improviser` wherever that says nothing."""

    def __init__(self, briefing: Briefing, drill: Drill, improviser: Bot) -> None:
        self.briefing, self.drill, self._improviser = briefing, drill, improviser

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        return self.order(view, question) or self._improviser(setting, view, question, key)

    def order(self, view: AnyWorld, question: Choose[Any]) -> Order | None:
        legal = (order for order in cued(self.drill, view, question) if not question.refusal(order))
        order = next((order for order in legal if not _is_taken(view, question, order)), None)
        if order is None or question.key not in self.briefing.setting.activation.keys:
            return order
        foresight = Foresight(self.briefing)
        moment = foresight.at(view)
        asked = moment.question
        if isinstance(asked, Choose) and (asked.figure, asked.key) == (question.figure, question.key):
            order = drilled(foresight, self.drill, moment, asked)
            return order if order and not question.refusal(order) else None
        return None


def _is_taken(view: AnyWorld, question: Choose[Any], order: Order) -> bool:
    """Whether it would set something up where something is already, which the rules may well allow."""
    if view.turn > view.ledger.began or not order.points:
        return False
    return any(dist(thing.at, order.points[0]) < TAKEN for thing in view.ledger.things)
