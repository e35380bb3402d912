"""The questions that missions and chases put alike: their previews, and a careful bot's answers."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Row, Share
from skirmish.engine.values import percent
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.checks import BOOST, LUCKY, REROLL, Check, Remedy
from skirmish.systems.pointman.damage import CHEAT, chance_of_enough

WORTH_FATE = ("stealth", "hacking", "drive")
"""The checks whose failure may cost the mission. For any other, Fate is better kept against a killing shot."""


def chance_shown(chance: Fraction, caption: str, *rows: Row) -> Preview:
    shown = percent(chance)
    return Preview(
        shown, caption, "ours", (Share("Success", chance, "ours"),), rows, tag=f"{shown} {caption}", brief=shown
    )


def check_shown(check: Check, caption: str, number: str = "Difficulty") -> Preview:
    return chance_shown(check.chance(), caption, *check.itemised(), Row(number, str(check.need), strong=True))


def reaction_shown(question: Choose[Any], plan: object) -> Preview:
    if isinstance(plan, Remedy):
        return (
            chance_shown(Fraction(1), "to succeed")
            if plan.way == BOOST
            else check_shown(plan.check, "to succeed", "To reach")
        )
    if question.key == "press":
        without, pressed = map(chance_of_enough, question.accept(Order("press")))
        other = Row("Without it", percent(without)) if plan else Row("With it", percent(pressed))
        return chance_shown(pressed if plan else without, "to fell him", other)
    return Preview()


def careful_reactions(agent: Agent, question: Choose[Any]) -> Iterator[Order]:
    if question.key == "death":
        yield Order(CHEAT)
    elif question.key == "press":
        without, pressed = map(chance_of_enough, question.accept(Order("press")))
        yield from [Order("press")] * (pressed - without > 0.2)
    elif question.key == "fate":
        check = question.accept(Order(REROLL)).check
        yield Order(LUCKY)
        if check.skill in WORTH_FATE and agent.fate > 1:
            yield Order(BOOST)
            yield from [Order(REROLL)] * (check.chance() >= 0.5)
