"""Checks: a die that may explode, the group's points before it, and Fate or luck after it."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from skirmish.engine.events import Noted
from skirmish.engine.odds import outcomes_of
from skirmish.engine.questions import Choose, Option, Order, Rule, choose, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, Refused, counted, signed
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.state import SHARED, AnyGame, record, use_up
from skirmish.systems.pointman.tables import (
    AGENTS,
    ATTRIBUTES,
    FATE_BOOST,
    LUCKY_DEVIL,
    OPPOSITION,
    SERIOUS_WOUNDS,
    SKILLED,
    title,
)

UNBOUNDED = 10**6
"""For a roll that another will be set against, so that every point matters."""
REROLL, BOOST, LUCKY = "reroll", "boost", "lucky"


class Check(NamedTuple):
    """`words` tell of a failure and of a success. A die stops exploding at `enough`, past which nothing changes."""

    figure: Id
    name: str
    side: str
    attribute: str
    skill: str
    modifiers: tuple[Modifier, ...]
    explodes: bool
    borrowed: int
    need: int = 0
    enough: int = UNBOUNDED
    words: tuple[str, str] = ("", "")

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    def against(self, need: int, failure: str, success: str, enough: int = 0) -> "Check":
        return self._replace(need=need, enough=max(need, enough), words=(failure, success))

    def first(self, doing: str) -> "Check":
        """As the first roll of an opposed check."""
        return self._replace(words=(doing, doing))

    def totals(self) -> Mapping[int, Fraction]:
        return _totals(self.bonus, self.explodes, self.enough)

    def chance(self, need: int | None = None) -> Fraction:
        """Of reaching its number, or a lower one, before any Fate."""
        wanted = self.need if need is None else need
        return sum((share for total, share in self.totals().items() if total >= wanted), Fraction(0))

    def itemised(self) -> list[Row]:
        die = Row("A die that explodes on a 6" if self.explodes else "A die", "d6")
        return [die, *(Row(reason, signed(amount)) for reason, amount in self.modifiers)]


@lru_cache(2048)
def _totals(bonus: int, explodes: bool, enough: int) -> Mapping[int, Fraction]:
    """The explosions that are too rare to follow count as the highest that is, so that the chances sum to one."""
    found = outcomes_of(partial(thrown, Check("", "", "", "", "", (Modifier("", bonus),), explodes, 0, 0, enough)))
    found[max(found)] += 1 - sum(found.values())
    return found


def check_of(table: AnyGame, agent: Agent, skill: str, *more: Modifier, attribute: str = "") -> Check:
    """With no `attribute` it is the skill's own. With no skill it is a bare attribute check."""
    own = agent.dossier
    attribute = attribute or own.attribute_for(skill)
    skilled = bool(skill) and own.knows(skill)
    borrowed = min(agent.borrowed, table.ledger.group[ATTRIBUTES.index(attribute)])
    parts = (
        Modifier(title(skill), SKILLED * skilled),
        Modifier("The group’s training", borrowed),
        Modifier("Seriously wounded", SERIOUS_WOUNDS * agent.seriously_wounded),
        Modifier("Difficulty", table.setting.bonus * (agent.side == OPPOSITION)),
        *more,
    )
    modifiers = (Modifier(title(attribute), own.level(attribute)), *(part for part in parts if part.amount))
    return Check(agent.id, agent.name, agent.side, attribute, skill, modifiers, skilled, borrowed)


def best_check(table: AnyGame, agent: Agent, skills: tuple[str, ...], *more: Modifier, attribute: str = "") -> Check:
    """Only one skill ever counts."""
    checks = (check_of(table, agent, skill, *more, attribute=attribute) for skill in skills)
    return max(checks, key=lambda check: (check.bonus, check.explodes))


def _goes_on(check: Check, face: int, total: int) -> bool:
    return check.explodes and face == 6 and total < check.enough


def _die(check: Check, so_far: int, *, first: bool) -> Roll[int]:
    def tell(face: int) -> tuple[str, str]:
        total = so_far + face
        if _goes_on(check, face, total):
            return f"{check.name}’s die explodes", f"{total} so far."
        sums = f"{total} against {check.need}." if check.need else f"{total} in all."
        return f"{check.name} {check.words[total >= check.need]}", sums

    return Roll(
        key=check.skill or check.attribute,
        figure=check.figure,
        prompt=f"{check.name}: {title(check.skill or check.attribute)}{', and the 6 explodes' * (not first)}",
        modifiers=check.modifiers if first else (),
        read=lambda _, faces: faces[0],
        tell=tell,
        side=check.side if first and check.need else "",
        good=lambda face: so_far + face >= check.need or _goes_on(check, face, so_far + face),
    )


def thrown(check: Check) -> Rule[int]:
    total, first = check.bonus, True
    while True:
        face = yield from roll(_die(check, total, first=first))
        total, first = total + face, False
        if not _goes_on(check, face, total):
            return min(total, check.enough)


def attempt(table: AnyGame, check: Check) -> Rule[int]:
    """The total. A check with a number to reach may be saved by Fate or luck."""
    if table[check.figure].borrowed:
        place, group = ATTRIBUTES.index(check.attribute), table.ledger.group
        record(table, group=tuple(left - check.borrowed * (n == place) for n, left in enumerate(group)))
        change(table, check.figure, borrowed=0)
    total = yield from thrown(check)
    if total >= check.need or not (ways := _remedies(table[check.figure], check, total)):
        return total
    if (answer := (yield from choose(_second_chance(table[check.figure], check, total, ways)))) is None:
        return total
    if answer.way == LUCKY:
        use_up(table, check.figure, LUCKY_DEVIL)
    else:
        change(table, check.figure, fate=table[check.figure].fate - 1)
    if answer.way != BOOST:
        return max(total, (yield from thrown(check)))
    detail = f"A point of Fate makes it {total + FATE_BOOST}."
    table.emit(Noted(figure=check.figure, text=f"{check.name} {check.words[1]} after all", detail=detail))
    return total + FATE_BOOST


def passes(table: AnyGame, check: Check) -> Rule[bool]:
    return (yield from attempt(table, check)) >= check.need


def beats(table: AnyGame, check: Check, other: Check, failure: str, success: str) -> Rule[bool]:
    """An opposed check. He who acts rolls second, and a tie gains him nothing."""
    theirs = yield from attempt(table, other)
    return (yield from passes(table, check.against(theirs + 1, failure, success)))


def chance_to_beat(check: Check, other: Check) -> Fraction:
    shares = (share * check.against(theirs + 1, "", "").chance() for theirs, share in other.totals().items())
    return sum(shares, Fraction(0))


class Remedy(NamedTuple):
    way: str
    check: Check


def _remedies(agent: Agent, check: Check, total: int) -> tuple[str, ...]:
    """Only those that could turn the failure into a success."""
    possible = check.explodes or check.bonus + 6 >= check.need
    ways = {
        LUCKY: possible and agent.may_use(LUCKY_DEVIL),
        BOOST: agent.fate and total + FATE_BOOST >= check.need,
        REROLL: agent.fate and possible,
    }
    return tuple(way for way, open_to_him in ways.items() if open_to_him)


def _second_chance(agent: Agent, check: Check, total: int, ways: tuple[str, ...]) -> Choose[Remedy]:
    left = f"He has {agent.fate} Fate, which does not come back."
    options = {
        LUCKY: Option(LUCKY, "Lucky Devil", "clover", "Roll again, for nothing. Once a mission."),
        BOOST: Option(BOOST, f"Fate: {signed(FATE_BOOST)}", "plus", f"Spend a point to succeed. {left}"),
        REROLL: Option(REROLL, "Fate: reroll", "dices", f"Spend a point to roll again. {left}"),
    }
    return Choose(
        key="fate",
        seat=agent.side,
        figure=agent.id,
        prompt=f"{agent.name} {check.words[0]}: {total} against {check.need}",
        verbs=frozenset(ways),
        options=lambda: tuple(options[way] for way in ways),
        accept=lambda order: Remedy(order.verb, check),
        pass_label="Let it stand",
        weighty=True,
    )


def borrow_option(table: AnyGame, agent: Agent) -> list[Option]:
    if agent.side != AGENTS or not any(table.ledger.group):
        return []
    hint = "Add one of the group’s points to his next check, from that check’s attribute."
    barred = "The group has no more to lend" * (agent.borrowed >= max(table.ledger.group))
    return [Option("borrow", f"Group +{agent.borrowed + 1}", "users", hint, barred=barred)]


def points_to_borrow(table: AnyGame, agent: Agent, order: Order) -> int:
    """In all, once an order to `borrow` is carried out."""
    if order.words and not (order.words[0].isdecimal() and len(order.words[0]) < 4):
        raise Refused("Say how many points, such as 2")
    wanted = agent.borrowed + (int(order.words[0]) if order.words else 1)
    most = max(table.ledger.group) if agent.side == AGENTS else 0
    if wanted > most:
        raise Refused(f"The group can lend {counted(most, 'point')} at most")
    return wanted


@SHARED.add("borrow")
def borrow(table: AnyGame, who: Id, points: int) -> None:
    change(table, who, borrowed=points)
