"""Checks on 2d10, with their rerolls and the stress of failing, and rolls for damage."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from skirmish.engine.questions import Choose, Option, Rule, choose, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.values import Id, Point, sentence
from skirmish.geometry.squares import apart
from skirmish.rules.mission.state import sees
from skirmish.systems.heist.character import Rating, rating
from skirmish.systems.heist.kit import Damage
from skirmish.systems.heist.state import Figure, Heist, change
from skirmish.systems.heist.tables import CHECK, DARK, DAY, HOUR, PERKS, SKILLS

FLARE_LIGHT = 4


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
    extra: tuple[Modifier, ...] = (),
    purpose: str = "",
    against: Id = "",
) -> Check:
    """`words` follow his name in the log: for failure, and for success."""
    rated = rating(figure.character, skill, purpose, extra)
    under = rated.value + table.setting.rules.roll_equal_succeeds
    return Check(
        key=f"{SKILLS[skill].id} {against}".strip(),
        figure=figure.id,
        prompt=f"{figure.name} {prompt}",
        dice=CHECK,
        read=lambda total, _: total < under,
        tell=lambda passed: (f"{figure.name} {words[passed]}", f"Needed under {under}: {rated}."),
        side=figure.side,
        summed=True,
        rating=rated,
        under=under,
        against=against,
        reroll=_reroll_for(figure, skill),
    )


def attempt(table: Heist, check: Check) -> Rule[bool]:
    who, passed = check.figure, (yield from roll(check))
    if not passed and (perk := check.reroll):
        again = yield from choose(
            Choose(
                key="reroll",
                seat=check.side,
                figure=who,
                prompt=f"{check.prompt}, and fails the {check.rating.skill} check. Use {perk}?",
                verbs=frozenset({"reroll"}),
                options=lambda: (Option("reroll", "Reroll", "dices", PERKS[perk].effect),),
                accept=lambda _: replace(check, reroll=""),
                pass_label="Let it stand",
            )
        )
        if again:
            change(table, who, spent=(*table[who].spent, perk))
            passed = yield from roll(check)
    if not passed:
        strain(table, who, 1, attacking=SKILLS[check.rating.skill].stat == "mind")
    return passed


def strain(table: Heist, who: Id, stress: int, *, attacking: bool = False) -> None:
    figure = table[who]
    perks = figure.character.perks
    calm = "Cool Head" in perks and (attacking or any(f.hostile and f.standing for f in table.pieces.values()))
    if table.turn and not calm and not ("Night Owl" in perks and table.setting.file.night):
        change(table, who, stress=min(figure.conditions.stress, figure.stress + stress))


def is_dark(table: Heist, at: Point) -> bool:
    return at in table.setting.dark and not any(
        apart(flare, at) <= FLARE_LIGHT and sees(table, flare, at) for flare in table.ledger.flares
    )


def darkness(table: Heist, figure: Figure, at: Point) -> tuple[Modifier, ...]:
    """The penalty for working on, or attacking into, an unlit square."""
    if not is_dark(table, at) or figure.has("Flashlight") or "Night Vision Goggles" in figure.conditions.garments:
        return ()
    return (Modifier("Dark, by a lighter", DARK // 2) if figure.has("Lighter") else Modifier("Dark", DARK),)


def damage_words(damage: Damage, percent: int = 0, halved: bool = False) -> str:
    return f"{damage}{', halved' * halved}{f', +{percent}%' * bool(percent)}"


@lru_cache(512)
def damage_roll(who: Id, what: str, damage: Damage, percent: int = 0, halved: bool = False) -> Roll[int]:
    """`halved` rounds up, before the percentage, which rounds down."""
    how = f"{damage_words(damage, percent, halved)}."

    def read(total: int, _: object) -> int:
        total += damage.plus
        return ((total + 1) // 2 if halved else total) * (100 + percent) // 100

    return Roll(
        key="damage",
        figure=who,
        prompt=f"Damage of the {what}",
        dice=damage.dice,
        read=read,
        tell=lambda amount: (f"{sentence(what)}: {amount} damage", how),
        summed=True,
    )
