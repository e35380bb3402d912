"""What development points buy: skills, abilities, strings, and rank with its benefits. They are a member's `merit`."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from skirmish.campaign.book import ADVANCES, Errand
from skirmish.campaign.books.covert.tables import BENEFITS, RANKS, STRINGS, has, person_of, rank_number, table
from skirmish.campaign.changes import change_member, change_sheet, lots_for, note_member, tell
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.forms import Draft, sole
from skirmish.engine.values import Id, counted
from skirmish.rules.builders import choice_form
from skirmish.systems.covert_ops import book
from skirmish.systems.covert_ops.checks import title
from skirmish.systems.covert_ops.operatives import HIGHEST_LEVEL
from skirmish.systems.covert_ops.people import Person

PER_LEVEL = 3
"""A level of a skill or a string costs so many points, times its number."""
RISE = 5
"""What an ability gains, for as many points."""
HIGHEST_ABILITY = 90
FALSE_IDENTITY, TRAINER, CHOOSE_ONE = "False Identity", "Personal Trainer", "Choose One"
SKILL_USES = table("skills", dict[str, str])
_ABILITY_USES = book.TABLES.read("abilities", dict[str, str])
_BOTS_MANEUVERS = (book.SIGNATURE, book.RAPID_FIRE, book.POINT_BLANK, book.SWIFT_LOAD, book.ON_THE_RUN)


class Course(NamedTuple):
    cost: int
    about: str


Learn = Callable[[Campaign, Member, str], Campaign]


def _spend(campaign: Campaign, who: Id, points: int) -> Campaign:
    member = campaign.member(who)
    return change_member(campaign, who, merit=member.merit - points, advances=member.advances + bool(points))


def _course(
    member: Member, heading: str, detail: str, courses: Mapping[str, Course], learn: Learn, wanted: str = ""
) -> Iterator[Errand]:
    """An errand on which one of some courses is picked. A bot takes the one `wanted`, once he can afford it."""
    within = {name: course for name, course in courses.items() if course.cost <= member.merit}
    choices = [(name, f"{cost} DP · {about}" if cost else about) for name, (cost, about) in within.items()]

    def do(campaign: Campaign, draft: Draft) -> Campaign:
        name = sole(draft, "pick")
        campaign = _spend(campaign, member.id, within[name].cost)
        return learn(campaign, campaign.member(member.id), name)

    if courses:
        least = min(course.cost for course in courses.values())
        yield Errand(
            f"{heading.split()[-1]}:{member.id}",
            ADVANCES,
            heading,
            detail,
            do,
            price=f"From {least} DP" if least else "Earned",
            barred="" if within else f"{member.name} has {member.merit} DP",
            member=member.id,
            icon="graduation-cap",
            form=lambda: choice_form("pick", heading, choices, f"{member.name} has {member.merit} DP"),
            worth=3 if wanted in within else 0,
            draft=lambda: {"pick": (wanted,)},
        )


# Skills, abilities, maneuvers and strings.


def _learn_skill(campaign: Campaign, member: Member, name: str) -> Campaign:
    levels = dict(person_of(campaign, member).dossier.levels)
    levels[name.lower()] = level = levels.get(name.lower(), 0) + 1
    return tell(change_sheet(campaign, member.id, levels=levels), f"{member.name} reaches {name} {level}.", "ours")


def _raise_ability(campaign: Campaign, member: Member, name: str) -> Campaign:
    """Scores that his sheet gives in place of the formulas keep their lead over them."""
    was, key = person_of(campaign, member).dossier, name.lower()
    plain = was._replace(given=())
    abilities = tuple(score + RISE * (each == key) for each, score in zip(book.ABILITIES, was.abilities, strict=True))
    before, after = book.scores(plain), book.scores(plain._replace(abilities=abilities))  # type: ignore[arg-type]
    given = {each: value + after[each] - before[each] for each, value in was.given}
    if "init" in given:
        given["init"] = min(4, given["init"])
    campaign = change_sheet(campaign, member.id, **{key: after[key]}, **given)
    return tell(campaign, f"{member.name}’s {name} is now {after[key]}.", "ours")


def _learn_maneuver(campaign: Campaign, member: Member, name: str) -> Campaign:
    known = person_of(campaign, member).dossier.maneuvers
    return tell(change_sheet(campaign, member.id, maneuvers=[*known, name]), f"{member.name} learns {name}.", "ours")


def _gain_string(campaign: Campaign, member: Member, name: str) -> Campaign:
    strings = member.own.get("strings", {})
    campaign = note_member(campaign, member.id, strings=strings | {name: strings.get(name, 0) + 1})
    return tell(campaign, f"{member.name} has a number to ring about {name}.", "ours")


def _skills(person: Person) -> Iterator[tuple[str, Course]]:
    own = person.dossier
    for skill, use in SKILL_USES.items():
        if (level := own.level(skill) + 1) <= HIGHEST_LEVEL:
            after = book.scores(own._replace(levels=tuple((dict(own.levels) | {skill: level}).items())))
            yield title(skill), Course(PER_LEVEL * level, f"From {person.scores[skill]} to {after[skill]}. {use}")


def _strings(member: Member) -> Iterator[tuple[str, Course]]:
    held = member.own.get("strings", {})
    for name, edge in STRINGS.items():
        level = held.get(name, 0) + 1
        if level <= HIGHEST_LEVEL and (name in held or len(held) < rank_number(member) - 1):
            yield name, Course(PER_LEVEL * level, f"Level {level}. {edge.about}")


def _unlearned(person: Person) -> dict[str, Course]:
    own = person.dossier
    ranks = {"primary": own.primary == "soldier", "secondary": own.secondary == "soldier"}
    if len(own.maneuvers) >= book.maneuvers_allowed(own.level("soldier"), **ranks):
        return {}
    return {name: Course(0, about) for name, about in book.MANEUVERS.items() if not person.knows(name)}


def _bots_skill(person: Person) -> str:
    """The cheapest of those that most missions call for. Untrained, he could not work a terminal at all."""
    own = person.dossier
    skills = ("technician", "thief", "soldier")
    return title(min(skills, key=lambda skill: own.level(skill) - (skill == own.primary and bool(own.level(skill)))))


# Rank.


def _open_benefits(member: Member) -> list[str]:
    held = member.own.get("benefits", [])
    return [name for name in BENEFITS if held.count(name) < (2 if name == FALSE_IDENTITY else 1)]


def grant(campaign: Campaign, member: Member, name: str) -> Campaign:
    """One of the rank benefits."""
    campaign = note_member(campaign, member.id, benefits=[*member.own.get("benefits", ()), name])
    campaign = tell(campaign, f"{member.name} gains {name}. {BENEFITS[name].about}", "ours")
    if name == TRAINER:
        lowest = min(book.ABILITIES, key=person_of(campaign, member).scores.__getitem__)
        return _raise_ability(campaign, campaign.member(member.id), lowest.upper())
    return note_member(campaign, member.id, offshore=1) if name == "Offshore Account" else campaign


def _choose_benefit(campaign: Campaign, member: Member, name: str) -> Campaign:
    campaign = note_member(campaign, member.id, benefits=[n for n in member.own["benefits"] if n != CHOOSE_ONE])
    return grant(campaign, campaign.member(member.id), name)


def _promote(who: Id, campaign: Campaign, _: Draft) -> Campaign:
    """The benefit goes by who he is and not by the week, so nothing is gained by waiting for another roll."""
    rank = rank_number(campaign.member(who)) + 1
    campaign = note_member(_spend(campaign, who, RANKS[rank - 1].cost), who, rank=rank)
    member = campaign.member(who)
    benefit = lots_for(campaign._replace(week=0), "benefit", who, rank).one(_open_benefits(member))
    return grant(tell(campaign, f"{member.name} is promoted to rank {rank}.", "ours"), member, benefit)


def _promotion(member: Member) -> Iterator[Errand]:
    number = rank_number(member)
    if number == len(RANKS):
        return
    rank, barred = RANKS[number], ""
    if member.missions < rank.missions:
        barred = f"It takes {counted(rank.missions, 'mission')}, and {member.name} has {member.missions}"
    elif member.merit < rank.cost:
        barred = f"{member.name} has {member.merit} DP"
    yield Errand(
        f"rank:{member.id}",
        ADVANCES,
        f"Promotion to rank {number + 1}",
        f"An allowance of {rank.allowance}, {rank.bones} bones, ${rank.rate:,} a day, room for one more string, "
        "and a roll for a rank benefit.",
        partial(_promote, member.id),
        price=f"{rank.cost} DP",
        barred=barred,
        member=member.id,
        icon="star",
        worth=4,
    )


def development(member: Member, person: Person) -> Iterator[Errand]:
    yield from _promotion(member)
    if has(member, CHOOSE_ONE):
        benefits = {name: Course(0, BENEFITS[name].about) for name in _open_benefits(member) if name != CHOOSE_ONE}
        wanted = "Computer Guy" if "Computer Guy" in benefits else next(iter(benefits))
        yield from _course(member, "Choose a benefit", "Any one of the table’s.", benefits, _choose_benefit, wanted)
    maneuvers = _unlearned(person)
    wanted = next((name for name in (*_BOTS_MANEUVERS, *maneuvers) if name in maneuvers), "")
    yield from _course(member, "Learn a maneuver", "It comes with Soldier.", maneuvers, _learn_maneuver, wanted)
    skills = dict(_skills(person))
    yield from _course(member, "Train a skill", "A level is +10.", skills, _learn_skill, _bots_skill(person))
    abilities = {
        name.upper(): Course(RISE, f"From {score} to {score + RISE}. {_ABILITY_USES[name]}")
        for name in book.ABILITIES
        if (score := person.scores[name]) + RISE <= HIGHEST_ABILITY
    }
    yield from _course(member, "Raise an ability", f"+{RISE}, and half that to its skills.", abilities, _raise_ability)
    wanted = "Satellite Access" if rank_number(member) > 2 and not member.own.get("strings") else ""
    detail = "Somebody high up who can be asked one favor a mission."
    yield from _course(member, "Cultivate a string", detail, dict(_strings(member)), _gain_string, wanted)
