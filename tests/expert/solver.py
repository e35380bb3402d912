"""The exact chances of a tiny chase against the careful bot, by trying everything, with no help from its system."""

from math import prod

from skirmish.engine.questions import PASS, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Running
from skirmish.play.seats import bot_order, seating

RARE = 1e-4
"""Where an exploding die is given up."""


def chance_of_winning(scenario, side, bot=None, without=""):
    """With no `bot`, by the best answer to every question, but for the orders that begin `without`."""
    seats, known = seating(scenario) | {side: bot}, {}

    def from_world(world):
        if world.over:
            return float(world.result == side)
        if (key := world.key()) not in known:
            known[key] = 0.0
            known[key] = from_answers(world, (), 1.0)
        return known[key]

    def from_answers(world, answers, share):
        running = Running(scenario, world, recording=False)
        for answer in answers:
            running.give(answer)
        question = running.question
        if question is None:
            return from_world(running.finished())
        if isinstance(question, Roll):
            throws = [(faces, ways / prod(question.dice)) for faces, ways in question.outcomes().values()]
            return sum(p * from_answers(world, (*answers, faces), share * p) for faces, p in throws if share * p > RARE)
        if seats[question.seat] or question.forced:
            orders = [bot_order(scenario, seats, 0, world, question)]
        else:
            legal = [Order(PASS), *(order for order in question.candidates() if question.allows(order))]
            orders = [order for order in legal if not (without and str(order).startswith(without))]
        return max(from_answers(world, (*answers, order), share) for order in orders)

    return from_world(scenario.start)
