"""Percentile checks, with extra actions, bones, contests and initiative."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from skirmish.engine.questions import Option, Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Faces, Id, counted, percent
from skirmish.rules.dice import PERCENTILE, best_of, d00, modifier_rows, when
from skirmish.rules.mission.previews import skill_preview
from skirmish.rules.verbs import Grammar, ask, by_word
from .book import ABILITIES, MINOR_INITIATIVE, hampered
from .people import L, People, Person, S, change

EXTRA_ACTION = -20
"""On a check, for each earlier action in the turn."""
ALWAYS = 5
"""A roll of this or less always passes."""
NEVER = 95
"""A roll of this or more always fails."""
WORTH_A_TRY = 20
"""The least score on which a bot spends a further action to reload or pick a lock."""


class Result(NamedTuple):
    """`ones` is the ones die, kept only where it matters, since each value is another fork for the odds."""

    passed: bool
    critical: bool
    ones: int = 0

    def __bool__(self) -> bool:
        return self.passed


_OUTCOMES: dict[object, dict[Result, tuple[Faces, int]]] = {}


@dataclass(slots=True, kw_only=True)
class Check(Roll[Result]):
    kind: str
    skill: str
    score: int
    parts: tuple[Modifier, ...]
    excusable: bool = False
    """A critical failure is rolled again, once a mission."""
    fumbled: bool = False
    """On the offer of a reroll: the roll to be replaced failed critically."""

    @property
    def target(self) -> int:
        return self.score + sum(part.amount for part in self.parts)

    @property
    def hopeless(self) -> bool:
        """Only the rolls that always pass would. Written orders may retry such a check, but nobody is invited to."""
        return self.target <= ALWAYS

    def outcomes(self) -> dict[Result, tuple[Faces, int]]:
        """Checks against one number share a reader, so their hundred throws are read once."""
        if self.read not in _OUTCOMES:
            _OUTCOMES[self.read] = Roll.outcomes(self)
        return _OUTCOMES[self.read]

    def itemised(self) -> list[Row]:
        rows = [Row(title(self.skill), str(self.score)), *modifier_rows(self.parts)]
        floor = ", which always passes" if self.hopeless else ""
        return [*rows, Row(f"00–{needed(self.target):02} on d00{floor}", percent(self.chance(bool)), True)]

    def preview(self, caption: str = "") -> Preview:
        return skill_preview(self.chance(bool), title(self.skill), self.itemised(), caption)


def needed(target: int) -> int:
    """The highest roll that passes."""
    return max(ALWAYS, min(NEVER - 1, target))


def title(skill: str) -> str:
    return skill.upper() if skill in ABILITIES else skill.title()


def extra_actions(person: Person) -> Modifier:
    return Modifier(f"After {counted(person.actions, 'action')}", EXTRA_ACTION * person.actions)


def talent(person: Person, circumstance: str) -> Modifier:
    return when(person.dossier.talent == circumstance, "Talented", 10)


@cache
def _reader(most: int, located: bool) -> Callable[[int, Faces], Result]:
    def read(_: int, faces: Faces) -> Result:
        tens, ones = divmod(rolled := d00(faces), 10)
        return Result(rolled <= most, tens == ones, ones if located else 0)

    return read


def check_of(
    person: Person,
    skill: str,
    doing: str,
    words: tuple[str, str],
    *parts: Modifier,
    kind: str,
    against: Id = "",
    located: bool = False,
) -> Check:
    """`doing` and `words` (for failure, and for success) follow his name in the log, and decide nothing.

    Seeded dice are derived from the ids: the `kind` of check, and whom or what it is `against`.
    """
    failure, success = words
    parts = (*parts, *hampered(person.body, person.scores["bp"], skill))
    base, parts = person.scores[skill], tuple(part for part in parts if part.amount)
    most = needed(base + sum(part.amount for part in parts))

    def tell(result: Result) -> tuple[str, str]:
        sums = ", ".join((f"{title(skill)} {base}", *map(str, parts)))
        detail = f"Needed {most:02} or less: {sums}."
        return f"{person.name} {success if result else failure}", f"Critical! {detail}" if result.critical else detail

    return Check(
        key=f"check:{kind}:{against}",
        figure=person.id,
        prompt=f"{person.name} {doing}",
        dice=PERCENTILE,
        read=_reader(most, located),
        tell=tell,
        side=person.side,
        percentile=True,
        kind=kind,
        skill=skill,
        score=base,
        parts=parts,
    )


def spend_bone(table: People[S, L], who: Id, on: str) -> None:
    person = change(table, who, bones=table[who].bones - 1)
    table.note(who, f"{person.name} spends a bone {on}", f"{counted(person.bones, 'bone')} left.")


REROLL_FORMS = by_word(Grammar("reroll"))


def _reroll(person: Person, check: Check) -> Rule[Check | None]:
    bones = f"1 of {person.bones} bones" if person.bones > 1 else "the last bone"
    prompt = f"{check.prompt}, and fails{' critically' if check.fumbled else ''}. Spend {bones}?"
    again = Option("reroll", "Reroll", "dices", "Roll the same check again.")
    return ask(
        person,
        prompt,
        again,
        accept=lambda _: check,
        otherwise="Let it stand",
        key="bone",
        forced=check.hopeless,
        weighty=True,
    )


def attempt(table: People[S, L], check: Check) -> Rule[Result]:
    """Each failure may be rolled again for a bone. The question's plan is the check, for the preview and the bots."""
    result, who = (yield from roll(check)), check.figure
    if check.excusable and result.critical and not result and not table[who].excused:
        table.note(who, f"{change(table, who, excused=True).name}’s gun is too well kept for that")
        result = yield from roll(check)
    while not result and table[who].bones:
        if not (yield from _reroll(table[who], replace(check, fumbled=result.critical))):
            break
        spend_bone(table, who, "to roll again")
        result = yield from roll(check)
    return result


def count_action(table: People[S, L], who: Id) -> Person:
    return change(table, who, actions=table[who].actions + 1)


def action(table: People[S, L], check: Check) -> Rule[Result]:
    """A check that counts as an action. It must have `extra_actions` among its parts, so that previews show it."""
    count_action(table, check.figure)
    return attempt(table, check)


def contest(table: People[S, L], first: Check, second: Check) -> Rule[int]:
    """1 if the first wins, −1 if the second does, and 0 if both pass or both fail."""
    passed = bool((yield from attempt(table, first)))
    # Whether a bone is worth spending on the second depends on the first, so its offer must say.
    second = replace(second, prompt=f"{second.prompt}, against a {'success' if passed else 'failure'}")
    return passed - bool((yield from attempt(table, second)))


def initiative_dice(person: Person) -> int:
    """Or cards."""
    return person.scores["init"] + (1 if person.snapped else 0)


def initiative(person: Person) -> Rule[int]:
    if person.dossier.minor:
        return MINOR_INITIATIVE
    dice, name = (10,) * initiative_dice(person), person.name
    best = best_of(dice, "initiative", person.id, f"{name}’s initiative", lambda best: f"{name} has initiative {best}")
    return (yield from roll(best))
