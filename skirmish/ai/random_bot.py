"""A bot for any system: it picks at random among what it is offered."""

from random import Random
from typing import Any

from skirmish.engine.questions import PASS, Choose, Option, Order, PickPath, PickPoint, PickTarget
from skirmish.engine.values import Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import ahead

TRIES = 6


def random_bot(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
    chance = Random(key)
    options = [option for option in question.options() if not option.barred]
    piece = view.pieces.get(question.figure)
    for _ in range(TRIES):
        option = chance.choice([*options, None])
        if option is None:
            break
        order = _filled_in(option, piece.at if piece else (0.0, 0.0), chance)
        if not question.refusal(order):
            return order
    return Order(PASS)


def _filled_in(option: Option, near: Point, chance: Random) -> Order:
    pick = option.pick
    if isinstance(pick, PickTarget):
        target = chance.choice([target for target in pick.targets if not target.barred])
        return Order(option.verb, (target.id, *option.words))
    if isinstance(pick, PickPoint | PickPath):
        far = max(length for length, _ in pick.reach) if isinstance(pick, PickPath) and pick.reach else 10
        return Order(option.verb, option.words, (ahead(near, chance.uniform(0, 360), chance.uniform(0, far)),))
    return Order(option.verb, option.words)
