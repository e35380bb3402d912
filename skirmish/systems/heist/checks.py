"""Checks on 2d10, with their rerolls, previews and the stress of failing, and rolls for damage."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from skirmish.engine.questions import PASS, Choose, Option, Order, Rule, roll
from skirmish.engine.rehearsal import Rehearsal, lowest_or_pass, rehearse
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Point, percent, signed
from skirmish.engine.world import Step
from skirmish.rules.dice import damage_of_dice, modifier_rows
from skirmish.rules.mission.darkness import dark_squares
from skirmish.rules.mission.previews import skill_preview
from skirmish.rules.mission.state import distance, sees
from skirmish.rules.verbs import Grammar, ask
from .book import CHECK, DARK, DAY, HOUR, PERKS, SKILLS, Damage, Rating, rating
from .state import Figure, Heist, HeistWorld, change

FLARE_LIGHT = 4
"""The squares that a flare lights round it."""


class Reroll(NamedTuple):
    """A perk that gives one reroll in every so many `seconds`."""

    perk: str
    seconds: int


_REROLLS = {"mind": Reroll("Adrenaline", 12 * HOUR), "sense": Reroll("Saving Grace", DAY)}
"""By the stat that a skill belongs to: Mind's are the attacks, and Sense's the dealings with NPCs."""


@dataclass(slots=True, kw_only=True)
class Check(Roll[bool]):
    """`against` is whom it concerns, for the preview. `reroll` is an unspent perk that could repeat it."""

    rating: Rating
    under: int
    against: Id = ""
    reroll: str = ""

    def passes(self, tries: int = 1) -> Fraction:
        """The chance that any of some tries passes, with the reroll taken if it is needed."""
        if self.reroll:
            tries += 1
        return 1 - (1 - self.chance(bool)) ** tries


def best_at(figures: Iterable[Figure], skill: str) -> Figure:
    return max(figures, key=lambda figure: rating(figure.character, skill).value)


def _reroll_for(figure: Figure, skill: str) -> str:
    found = _REROLLS.get(SKILLS[skill].stat)
    return found.perk if found and found.perk in figure.character.perks and found.perk not in figure.spent else ""


def renew_rerolls(table: Heist, start: float, end: float) -> None:
    """Give back the rerolls that come due as time passes from one second to another."""
    due = {perk for perk, seconds in _REROLLS.values() if end // seconds > start // seconds}
    for figure in table.pieces.values():
        if due.intersection(figure.spent):
            change(table, figure.id, spent=tuple(name for name in figure.spent if name not in due))


def check_of(
    table: Heist,
    figure: Figure,
    skill: str,
    prompt: str,
    words: tuple[str, str],
    *,
    extra: tuple[Modifier, ...] = (),
    purpose: str = "",
    against: Id = "",
) -> Check:
    """`words` follow his name in the log: for failure, and for success."""
    rated = rating(figure.character, skill, purpose, extra)
    under = rated.value + 1 if table.setting.rules.roll_equal_succeeds else rated.value
    failure, success = words
    return Check(
        key=f"{SKILLS[skill].id} {against}".strip(),
        figure=figure.id,
        prompt=f"{figure.name} {prompt}",
        dice=CHECK,
        read=lambda total, _: total < under,
        tell=lambda passed: (f"{figure.name} {success if passed else failure}", f"Needed under {under}: {rated}."),
        side=figure.side,
        summed=True,
        rating=rated,
        under=under,
        against=against,
        reroll=_reroll_for(figure, skill),
    )


REROLL_GRAMMAR = Grammar("reroll")


def attempt(table: Heist, check: Check) -> Rule[bool]:
    """Roll a check, and offer any reroll. That question's plan is the check again, for `check_preview`."""
    who, passed = check.figure, (yield from roll(check))
    if not passed and (perk := check.reroll):
        prompt = f"{check.prompt}, and fails the {check.rating.skill} check. Use {perk}?"
        option, again = Option("reroll", "Reroll", "dices", PERKS[perk].effect), replace(check, reroll="")
        if (yield from ask(table[who], prompt, option, accept=lambda _: again, otherwise="Let it stand", weighty=True)):
            change(table, who, spent=(*table[who].spent, perk))
            passed = yield from roll(check)
    if not passed:
        strain(table, who, 1, attacking=SKILLS[check.rating.skill].stat == "mind")
    return passed


def strain(table: Heist, who: Id, stress: int, *, attacking: bool = False) -> None:
    figure = table[who]
    perks = figure.character.perks
    calm = "Cool Head" in perks and (attacking or any(f.hostile and f.standing for f in table.pieces.values()))
    if table.turn and not calm and not ("Night Owl" in perks and table.setting.night):
        change(table, who, stress=min(figure.conditions.stress, figure.stress + stress))


def is_dark(table: Heist, at: Point) -> bool:
    lit = (distance(table, flare, at) <= FLARE_LIGHT and sees(table, flare, at) for flare in table.ledger.flares)
    return at in dark_squares(table) and not any(lit)


def darkness(table: Heist, figure: Figure, at: Point) -> tuple[Modifier, ...]:
    """The penalty for working on, or attacking into, an unlit square."""
    if not is_dark(table, at) or figure.has("Flashlight") or "Night Vision Goggles" in figure.conditions.garments:
        return ()
    return (Modifier("Dark, by a lighter", DARK // 2) if figure.has("Lighter") else Modifier("Dark", DARK),)


def tool_check(table: Heist, figure: Figure, prompt: str, words: tuple[str, str], at: Point) -> Rule[bool]:
    """A Light Tool check, for work that needs light on a square."""
    return attempt(table, check_of(table, figure, "Light Tool", prompt, words, extra=darkness(table, figure, at)))


# Damage.


def damage_words(damage: Damage, percent: int = 0, halved: bool = False) -> str:
    words = f"{damage}, halved" if halved else str(damage)
    return f"{words}, +{percent}%" if percent else words


@lru_cache(512)
def damage_roll(who: Id, what: str, damage: Damage, percent: int = 0, halved: bool = False) -> Roll[int]:
    """`halved` rounds up, before the percentage, which rounds down."""

    def done(total: int) -> int:
        total += damage.plus
        return ((total + 1) // 2 if halved else total) * (100 + percent) // 100

    return damage_of_dice(damage.dice, who, what, done, f"{damage_words(damage, percent, halved)}.")


# Previews.


def passing(table: Heist, *steps: Step) -> Rehearsal[Heist]:
    """A rehearsal in which every check that can be passed is."""
    return rehearse(table, *steps, answer=lowest_or_pass)


def checks_in(made: Rehearsal[Heist]) -> list[Check]:
    return [question for question in made.asked if isinstance(question, Check)]


def rerolling(world: HeistWorld, question: Choose[Any], note: Hashable) -> tuple[Order, Hashable]:
    """Every reroll is taken, as the bots take them, and everything else is passed."""
    return Order("reroll" if question.key == "reroll" else PASS), note


def itemised(check: Check) -> list[Row]:
    rated = check.rating
    rows = [Row(rated.skill, str(rated.base)), *modifier_rows(rated.flat)]
    rows += [Row(m.reason, f"{signed(m.amount)}%") for m in rated.percent]
    return [*rows, Row(f"Under {check.under} on 2d10", percent(check.chance(bool)), True)]


def reroll_rows(*checks: Check) -> list[Row]:
    return [Row(f"{perk} rerolls one failure") for perk in dict.fromkeys(check.reroll for check in checks) if perk]


def check_preview(check: Check, caption: str = "", tries: int = 1) -> Preview:
    return skill_preview(check.passes(tries), check.rating.skill, (*itemised(check), *reroll_rows(check)), caption)


def first_check_preview(made: Rehearsal[Heist]) -> Preview:
    checks = checks_in(made)
    return check_preview(checks[0]) if checks else Preview()
