"""The questions that missions and chases put alike: their previews, and a careful bot's answers."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from skirmish.engine.odds import Decide
from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import chance_that, next_is
from skirmish.engine.scene import Preview, Row
from skirmish.engine.steps import Rules
from skirmish.engine.values import percent
from skirmish.engine.world import Step
from skirmish.rules.mission.previews import chance_preview
from skirmish.rules.system import Bot
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.checks import BOOST, LUCKY, REROLL, Check, Remedy
from skirmish.systems.pointman.damage import CHEAT, chance_of_enough, wound
from skirmish.systems.pointman.state import AnyGame

WORTH_FATE = ("stealth", "hacking", "drive")
"""The checks whose failure may cost the mission. For any other, Fate is better kept against a killing shot."""
WORTH_PRESSING = 0.2
"""What a talent that works once a mission must add to the chance of a kill."""


def check_shown(check: Check, caption: str, number: str = "Difficulty") -> Preview:
    return chance_preview(check.chance(), caption, (*check.itemised(), Row(number, str(check.need), strong=True)))


def reaction_shown(question: Choose[Any], plan: object) -> Preview:
    if isinstance(plan, Remedy):
        if plan.way == BOOST:
            return chance_preview(Fraction(1), "to succeed")
        return check_shown(plan.check, "to succeed", "To reach")
    if question.key == "press":
        without, pressed = map(chance_of_enough, question.accept(Order("press")))
        other = Row("Without it", percent(without)) if plan else Row("With it", percent(pressed))
        return chance_preview(pressed if plan else without, "to fell him", [other])
    return Preview()


class Harm(NamedTuple):
    """The chances that an attack hits someone, and that it kills him."""

    hit: Fraction
    kill: Fraction

    @staticmethod
    def over(parts: Iterable[tuple["Harm", Fraction]]) -> "Harm":
        """The whole, from the harm and the chance of each way that it can go."""
        hit = kill = Fraction(0)
        for harm, share in parts:
            hit += share * harm.hit
            kill += share * harm.kill
        return Harm(hit, kill)


def reacting(table: AnyGame, bot: Bot) -> Decide:
    """Every choice is made as `bot` would make it."""
    return lambda world, question, note: (bot(table.setting, world, question, 0), note)


def harm_of(table: AnyGame, damage: Step, victim: Agent, decide: Decide, rules: Rules | None = None) -> Harm:
    """What comes of a `damage` step. A killing hit that he cheats with Fate is a miss."""
    deadly = chance_of_enough(damage)
    taken = chance_that(next_is("harm"), table, wound(victim.id, victim.hp), decide=decide, rules=rules)
    return Harm(1 - deadly * (1 - taken), deadly * taken)


def harm_rows(victim: Agent, harm: Harm, rolled: Fraction) -> list[Row]:
    """`rolled` is the chance that the attack's roll is high enough."""
    rows = [Row(f"It kills him, with {victim.hp} HP", percent(harm.kill), strong=True)]
    if harm.hit != rolled:
        rows.append(Row("To hit, if nobody reacts", percent(rolled)))
    if victim.fate and victim.seated:
        rows.append(Row(f"He has {victim.fate} Fate"))
    return rows


def careful_reactions(agent: Agent, question: Choose[Any]) -> Iterator[Order]:
    if question.key == "death":
        yield Order(CHEAT)
    elif question.key == "press":
        without, pressed = map(chance_of_enough, question.accept(Order("press")))
        if pressed - without > WORTH_PRESSING:
            yield Order("press")
    elif question.key == "fate":
        check = question.accept(Order(REROLL)).check
        yield Order(LUCKY)
        if check.skill in WORTH_FATE and agent.fate > 1:
            yield Order(BOOST)
            if check.chance() >= 0.5:
                yield Order(REROLL)
