"""Checks: a die that may explode, the group's points before it, and Fate or luck after it. Initiative is here too."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from skirmish.engine.odds import outcomes_of
from skirmish.engine.questions import Choose, Option, Order, Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, signed
from skirmish.rules.dice import modifier_rows, when
from skirmish.rules.mission.previews import chance_preview
from skirmish.rules.reactions import Reaction
from skirmish.rules.verbs import ask
from . import book
from .state import SHARED, Agent, Game, change, record, spend_fate, use_up

UNBOUNDED = 10**6
"""For a roll that another will be set against, so that every point matters."""
REROLL, BOOST, LUCKY = "reroll", "boost", "lucky"
WORTH_FATE = ("stealth", "hacking", "drive")
"""The checks whose failure may cost the mission. For any other, Fate is better kept against a killing shot."""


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
        return [Row("A die that explodes on a 6" if self.explodes else "A die", "d6"), *modifier_rows(self.modifiers)]


@lru_cache(2048)
def _totals(bonus: int, explodes: bool, enough: int) -> Mapping[int, Fraction]:
    """The explosions that are too rare to follow count as the highest that is, so that the chances sum to one."""
    found = outcomes_of(partial(thrown, Check("", "", "", "", "", (Modifier("", bonus),), explodes, 0, 0, enough)))
    found[max(found)] += 1 - sum(found.values())
    return found


def check_of(table: Game, agent: Agent, skill: str, *more: Modifier, attribute: str = "") -> Check:
    """With no `attribute` it is the skill's own. With no skill it is a bare attribute check."""
    own = agent.dossier
    attribute = attribute or own.attribute_for(skill)
    skilled = bool(skill) and own.knows(skill)
    borrowed = min(agent.borrowed, table.ledger.group[book.ATTRIBUTES.index(attribute)])
    parts = (
        when(skilled, book.title(skill), book.SKILLED),
        Modifier("The group’s training", borrowed),
        when(agent.seriously_wounded, "Seriously wounded", book.SERIOUS_WOUNDS),
        when(agent.side == book.OPPOSITION, "Difficulty", table.setting.campaign.bonus),
        *more,
    )
    modifiers = (Modifier(book.title(attribute), own.level(attribute)), *(part for part in parts if part.amount))
    return Check(agent.id, agent.name, agent.side, attribute, skill, modifiers, skilled, borrowed)


def best_check(table: Game, agent: Agent, skills: tuple[str, ...], *more: Modifier, attribute: str = "") -> Check:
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
        prompt=f"{check.name}: {book.title(check.skill or check.attribute)}{'' if first else ', and the 6 explodes'}",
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


def draw_on_the_group(table: Game, check: Check) -> None:
    if table[check.figure].borrowed:
        group = list(table.ledger.group)
        group[book.ATTRIBUTES.index(check.attribute)] -= check.borrowed
        record(table, group=tuple(group))
        change(table, check.figure, borrowed=0)


def attempt(table: Game, check: Check) -> Rule[int]:
    """The total. A check with a number to reach may be saved by Fate or luck."""
    who = check.figure
    draw_on_the_group(table, check)
    total = yield from thrown(check)
    if total >= check.need or not (ways := list(_remedies(table[who], check, total))):
        return total
    if (answer := (yield from _second_chance(table[who], check, total, ways))) is None:
        return total
    if answer.way == LUCKY:
        use_up(table, who, book.LUCKY_DEVIL)
    else:
        spend_fate(table, who)
    if answer.way != BOOST:
        return max(total, (yield from thrown(check)))
    table.note(who, f"{check.name} {check.words[1]} after all", f"A point of Fate makes it {total + book.FATE_BOOST}.")
    return total + book.FATE_BOOST


def passes(table: Game, check: Check) -> Rule[bool]:
    return (yield from attempt(table, check)) >= check.need


def beats(table: Game, check: Check, other: Check, failure: str, success: str) -> Rule[bool]:
    """An opposed check. He who acts rolls second, and a tie gains him nothing."""
    theirs = yield from attempt(table, other)
    return (yield from passes(table, check.against(theirs + 1, failure, success)))


def chance_to_beat(check: Check, other: Check) -> Fraction:
    return _chance_to_beat(check.bonus - other.bonus, check.explodes, other.explodes)


@lru_cache(256)
def _chance_to_beat(lead: int, explodes: bool, theirs_explodes: bool) -> Fraction:
    ours, theirs = _totals(0, explodes, UNBOUNDED), _totals(0, theirs_explodes, UNBOUNDED)
    shares = (share * sum(ours[n] for n in ours if n + lead > total) for total, share in theirs.items())
    return sum(shares, Fraction(0))


def check_preview(check: Check, caption: str, number: str = "Difficulty") -> Preview:
    return chance_preview(check.chance(), caption, (*check.itemised(), Row(number, str(check.need), strong=True)))


@SHARED.add("initiative")
def initiative(table: Game) -> Rule[None]:
    """Once for the whole fight: the agents' die, then the opposition's."""
    alert = {agent.side for agent in table.pieces.values() if agent.standing and agent.dossier.knows("perception")}
    ours, theirs = (book.SKILLED if side in alert else 0 for side in book.SIDES)

    def read(_: int, faces: tuple[int, ...]) -> str:
        lead = faces[0] + ours - faces[1] - theirs
        return book.AGENTS if lead > 0 else book.OPPOSITION if lead else ""

    news = {book.AGENTS: "The agents have the initiative", book.OPPOSITION: "The opposition has the initiative"}
    edge = f"Perception gives the {book.AGENTS if ours else book.OPPOSITION} +2." if ours != theirs else ""
    question = Roll(
        key="initiative",
        figure="",
        prompt="Initiative: the agents’ die, then the opposition’s",
        dice=(6, 6),
        read=read,
        tell=lambda side: (news.get(side, "Initiative is tied"), edge),
        side=book.AGENTS,
        good=lambda side: side == book.AGENTS,
    )
    while not (first := (yield from roll(question))):
        pass
    record(table, first=first)


# A second chance.


class Remedy(NamedTuple):
    way: str
    check: Check


def _remedies(agent: Agent, check: Check, total: int) -> Iterator[Option]:
    """Only those that could turn the failure into a success."""
    possible = check.explodes or check.bonus + 6 >= check.need
    left = f"He has {agent.fate} Fate, which does not come back."
    if possible and agent.may_use(book.LUCKY_DEVIL):
        yield Option(LUCKY, "Lucky Devil", "clover", "Roll again, for nothing. Once a mission.")
    if agent.fate and total + book.FATE_BOOST >= check.need:
        yield Option(BOOST, f"Fate: {signed(book.FATE_BOOST)}", "plus", f"Spend a point to succeed. {left}")
    if agent.fate and possible:
        yield Option(REROLL, "Fate: reroll", "dices", f"Spend a point to roll again. {left}")


def _second_chance(agent: Agent, check: Check, total: int, remedies: list[Option]) -> Rule[Remedy | None]:
    def accept(order: Order) -> Remedy:
        return Remedy(order.verb, check)

    prompt = f"{agent.name} {check.words[0]}: {total} against {check.need}"
    return ask(agent, prompt, *remedies, accept=accept, otherwise="Let it stand", key="fate", weighty=True)


def _careful_remedies(agent: Agent, question: Choose[Remedy]) -> Iterator[Order]:
    check = question.accept(Order(REROLL)).check
    yield Order(LUCKY)
    if check.skill in WORTH_FATE and agent.fate > 1:
        yield Order(BOOST)
        if check.chance() >= 0.5:
            yield Order(REROLL)


def _remedy_preview(question: Choose[Remedy], remedy: Remedy | None) -> Preview:
    if remedy is None:
        return Preview()
    if remedy.way == BOOST:
        return chance_preview(Fraction(1), "to succeed")
    return check_preview(remedy.check, "to succeed", "To reach")


SECOND_CHANCE = Reaction((REROLL, BOOST, LUCKY), "Spend Fate on checks for me", _careful_remedies, _remedy_preview)
