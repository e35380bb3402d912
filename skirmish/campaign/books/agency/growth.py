"""Advancement, and the talents that bring other people along."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from skirmish.campaign.book import ADVANCES, Errand
from skirmish.campaign.books.agency.sheets import agent_for, table, with_agent
from skirmish.campaign.changes import advance_cost, bench, can_advance, lots_for, note_member, spend_advance, tell
from skirmish.campaign.state import Campaign, Member
from skirmish.campaign.support import AFTER_THE_ALARM, AT_ONCE, send_help
from skirmish.engine.forms import Draft, PickForm, sole
from skirmish.engine.values import Id, counted
from skirmish.files.document import Data
from skirmish.rules.builders import choice_form
from skirmish.systems.pointman import book
from skirmish.systems.pointman.state import Agent
from skirmish.systems.pointman.team import FIXED, FIXED_HP, ROLLED, advanced, with_hp

HIGHEST = 8
"""Of an attribute. The checks are made on one die, so much more would leave nothing to roll for."""
TRAINER = 2000
CAUSE = "justice"
"""That of a new Champion."""
AT_HOME = "Stays at home"
TALENTS = book.TALENTS | {book.CHAMPION: "+2 to attack and to damage against all the villain’s people."}
TALENTS |= table("talents", dict[str, str])
_SKILL_USES = {name: skill.use for name, skill in book.SKILLS.items()} | table("skills", dict[str, str])
_MEANS = book.TABLES.read("attributes", dict[str, str])
_NOTHING: Draft = dict.fromkeys(("attribute", "hp", "skill", "talent", "cause"), ())


class Specialist(NamedTuple):
    about: str
    sheet: Data


SPECIALISTS, _TROOPS = table("specialists", dict[str, Specialist]), table("troops", list[Data])


def _gains(agent: Agent) -> dict[str, tuple[str, str]]:
    """All that he might take but a talent, each with its kind and what it does."""
    own = agent.dossier
    raised = {name: level + 1 for name in book.ATTRIBUTES if (level := own.level(name)) < HIGHEST}
    skills = [s for s, use in _SKILL_USES.items() if use and s not in own.skills and own.level(own.attribute_for(s))]
    return {
        **{name: ("attribute", f"To {level}. {_MEANS[name]}.") for name, level in raised.items()},
        FIXED: ("hp", f"{FIXED_HP} more hit points."),
        ROLLED: ("hp", "From 1 to 6 more hit points."),
        **{skill: ("skill", f"A skill. {_SKILL_USES[skill]}.") for skill in skills},
    }


def _advance(who: Id, campaign: Campaign, draft: Draft) -> Campaign:
    member, gain = campaign.member(who), sole(draft, "gain")
    before = agent_for(campaign, member)
    kind, _ = _gains(before)[gain]
    agent = advanced(before, {**_NOTHING, kind: (gain,)})
    if gain == ROLLED:
        agent = with_hp(agent, lots_for(campaign, "hit points", who, member.advances).one(range(1, 7)))
    words = counted(agent.hp - before.hp, "hit point") if kind == "hp" else book.title(gain)
    return tell(with_agent(spend_advance(campaign, who), agent), f"{member.name} advances: {words}.", "ours")


def _train(who: Id, campaign: Campaign, draft: Draft) -> Campaign:
    member, talent = campaign.member(who), sole(draft, "gain")
    agent = advanced(agent_for(campaign, member), {**_NOTHING, "talent": (talent,), "cause": (CAUSE,)})
    campaign = bench(with_agent(spend_advance(campaign, who), agent), who, 1, "With a trainer")
    return tell(campaign, f"{member.name} has found somebody who teaches {book.title(talent)}.", "ours")


def _bots_gain(agent: Agent) -> str:
    own, gains = agent.dossier, _gains(agent)
    best = max(book.ATTRIBUTES, key=own.level)
    wishes = ("stealth", best if own.level(best) < 6 else "", book.THIEF if own.thief < 6 else "", book.POINTMAN)
    return next((wish for wish in wishes if wish in gains), FIXED)


def advancement(campaign: Campaign, member: Member, agent: Agent) -> Iterator[Errand]:
    if not (cost := advance_cost(campaign, member)):
        return
    barred = "" if can_advance(campaign, member) else f"It takes {cost} merit, and {member.name} has {member.merit}"
    gains = [(name, about) for name, (_, about) in _gains(agent).items()]
    yield Errand(
        f"advance:{member.id}",
        ADVANCES,
        "Advance",
        "Raise an attribute, gain hit points or learn a skill.",
        partial(_advance, member.id),
        price=f"{cost} merit",
        barred=barred,
        member=member.id,
        icon="star",
        form=lambda: choice_form("gain", f"{member.name} gains", gains, "Choose one"),
        worth=3,
        draft=lambda: {"gain": (_bots_gain(agent),)},
    )
    if talents := [(name, about) for name, about in TALENTS.items() if not agent.has(name)]:
        wanted = next((name for name in (book.BODY_OF_STEEL, book.LUCKY_DEVIL) if not agent.has(name)), "")
        yield Errand(
            f"talent:{member.id}",
            ADVANCES,
            "Train in a talent",
            "It takes an advancement, a trainer’s fee and this week.",
            partial(_train, member.id),
            cost=TRAINER,
            barred=barred or (member.away_for if member.away else ""),
            member=member.id,
            icon="graduation-cap",
            form=lambda: choice_form("gain", f"{member.name} learns", talents, "Choose one"),
            worth=4 if wanted and member.id not in campaign.party else 0,
            draft=lambda: {"gain": (wanted,)},
        )


# A Specialist's specialist, and a leader's troops.


def _call_on(who: Id, campaign: Campaign, draft: Draft) -> Campaign:
    kind, name = sole(draft, "kind"), campaign.member(who).name
    news = f"{name}’s specialist stays at home." if kind == AT_HOME else f"{name} will bring a {kind.lower()}."
    return tell(note_member(campaign, who, specialist=kind), news)


def calling_on_a_specialist(member: Member, counter: str) -> Errand:
    kind = member.own.get("specialist", AT_HOME)

    def form() -> PickForm:
        kinds = [(AT_HOME, "One fewer to be seen"), *((name, each.about) for name, each in SPECIALISTS.items())]
        return choice_form("kind", "The specialist", kinds, f"Comes on each of {member.name}’s missions", kind)

    return Errand(
        f"specialist:{member.id}",
        counter,
        "Call on a specialist",
        "Nobody is coming." if kind == AT_HOME else f"A {kind.lower()} comes along.",
        partial(_call_on, member.id),
        price="Free",
        member=member.id,
        icon="user-plus",
        form=form,
    )


def bring_followers(campaign: Campaign, party: Sequence[Member], data: Data) -> None:
    """Two leaders have only the one squad between them."""
    kinds = dict.fromkeys(member.own.get("specialist") for member in party)
    send_help(
        data, [each.sheet | {"name": f"The {k.lower()}"} for k, each in SPECIALISTS.items() if k in kinds], AT_ONCE
    )
    if any(agent_for(campaign, member).has(book.LEADERSHIP) for member in party):
        send_help(data, _TROOPS, AFTER_THE_ALARM, "Your troops are here, where you came in.")
