"""Whether a power is worth its points, and how hard to push for it."""

from collections.abc import Iterator
from functools import lru_cache

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Refused
from skirmish.systems.psirarchy.psi import aim_of, cost_of, steps_of, wish_of
from skirmish.systems.psirarchy.state import Figure, Op
from skirmish.systems.psirarchy.stress import push_roll
from skirmish.systems.psirarchy.tables import Power

MOST_DICE = 8
_STRESS, _BURNING = 0.12, 2.5
"""What a stress and a burn-out weigh against a power that works."""


@lru_cache(1024)
def _best_push(short: int, room: int, cap: int, worth: float) -> int:
    """`room` is the stress that can be taken without burning out."""

    def value(dice: int) -> float:
        roll = push_roll(Figure("", "", "", "", "", (0, 0)), dice, short)
        works, burns = roll.chance(roll.good), roll.chance(lambda push: push.stress > room)
        return worth * works - _BURNING * burns - _STRESS * dice / 3

    best = max(range(1, min(cap, MOST_DICE) + 1), key=value, default=0)
    return best if best and value(best) > 0 else 0


def using(table: Op, user: Figure, power: Power, *words: Id, most: int = 99, worth: float = 0.0) -> Iterator[Order]:
    """The order, if it costs no more than `most`. One that he cannot afford is pushed for, if it is `worth` that."""
    order = Order("psi", (power.word, *words))
    if user.acted or cost_of(table, user, power, ()) > most:
        return
    try:
        wish = wish_of(table, user, order)
        cost = cost_of(table, user, power, steps_of(table, user, wish, aim_of(table, user, wish)))
    except Refused:
        return
    rules = table.setting.rules
    if cost <= min(most, user.points):
        yield order
    elif cost <= most and (
        dice := _best_push(cost - user.points, rules.burnout_at - 1 - user.stress, rules.push_cap, worth)
    ):
        yield order._replace(words=(*order.words, f"push={dice}"))
