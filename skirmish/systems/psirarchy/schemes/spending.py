"""Which agent should use a power, and with how many dice. Worths are in what an ordinary useful power is worth."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.state import active, carried
from ..book import CELL, Power
from ..bots import MOST_DICE
from ..state import Figure, Op
from ..stress import push_roll
from ..verbs.psi import price_of

A_POINT = 0.06
A_DIE = 0.09  # For the stress that it may bring, which lasts the mission.
BURNING, BURNING_A_WALKER = 1.5, 5.0


class Bid(NamedTuple):
    merit: float
    who: Id
    order: Order


@lru_cache(4096)
def _best_dice(short: int, room: int, cap: int, worth: float, burning: float) -> tuple[float, int]:
    """With its merit. `room` is the stress that can be taken without burning out."""

    def merit(dice: int) -> float:
        roll = push_roll(Figure("", "", "", "", "", (0, 0)), dice, short)
        works, burns = roll.chance(roll.good), roll.chance(lambda push: push.stress > room)
        return worth * works - burning * burns - A_DIE * dice

    return max(((merit(dice), dice) for dice in range(1, min(cap, MOST_DICE) + 1)), default=(0.0, 0))


def bid(table: Op, agent: Figure, power: Power, words: Iterable[str], worth: float, *, is_walker: bool) -> Bid | None:
    """None if he cannot, or it is not worth its price."""
    order, rules = Order("psi", (power.word, *words)), table.setting.rules
    try:
        cost = price_of(table, agent, order)
    except Refused:
        return None
    merit = worth
    if cost > agent.points:
        burning = BURNING_A_WALKER if is_walker or carried(table, agent.id) else BURNING
        room = rules.burnout_at - 1 - agent.stress
        merit, dice = _best_dice(cost - agent.points, room, rules.push_cap, worth, burning)
        order = order._replace(words=(*order.words, f"push={dice}"))
    merit -= A_POINT * min(cost, agent.points)
    return Bid(merit, agent.id, order) if merit > 0 else None


def yet_to_go(table: Op, asked: Figure) -> list[Figure]:
    """He who is asked, and those of his friends whose goes are still to come in this turn."""
    waiting = {step.args[0] for step in table.agenda if step.name == "act"}
    return [asked, *(agent for agent in active(table, CELL) if agent.id in waiting and agent.id != asked.id)]
