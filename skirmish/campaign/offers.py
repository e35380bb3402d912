"""Drafting each week's offers."""

import re
from functools import partial

from skirmish.campaign.books import book_of
from skirmish.campaign.changes import facts_about, lots_for
from skirmish.campaign.parties import fittest, is_last_chance
from skirmish.campaign.people import namer_for
from skirmish.campaign.state import FINALE, FINALE_WEEKS, Campaign, Lieutenant, Offer
from skirmish.campaign.terms import Kind, terms_of
from skirmish.engine.dice import derive
from skirmish.engine.values import Id, sentence
from skirmish.files.errors import BadInput
from skirmish.generator.missions import Foe, Mission, Person, Wishes, draft_mission, shapes_of
from skirmish.generator.missions.books import Premise, words_of
from skirmish.generator.missions.casting import facts_of
from skirmish.generator.places import KINDS
from skirmish.systems import system_named

MOST_OFFERS = 3
_FULL_BOARD = 0.75
"""The share of weeks that have the most."""
_TRIES = 8
_FRESH = 12
"""The offers that go by before a place's name is used again, for what will be another map."""
_DANGER_MONEY = 0.3
_GRUDGE = 0.04
"""The pressure that a lieutenant adds to a try at him for each that he has escaped."""
_HAUNTING = 0.5
"""How often one who has escaped turns up in some other mission."""
_NOTABLE = 2
"""The least heat, or hours on the clock, that a mission is offered against."""


def subject(campaign: Campaign, kind: Kind) -> Id | None:
    """Whom an offer of some kind would be about, which may be nobody. None if there is no call for one."""
    terms = terms_of(campaign.system)
    if kind.needs == "captive":
        return next((member.id for member in campaign.members if member.status == "captured"), None)
    if kind.needs in ("hidden", "known"):
        fitting = [each for each in campaign.villain.lieutenants if each.status == kind.needs]
        return min(fitting, key=lambda each: each.escapes).id if fitting else None
    called_for = {
        "": True,
        "heat": campaign.heat >= _NOTABLE,
        "clock": campaign.clock >= _NOTABLE,
        "room": sum(member.status in ("free", "captured") for member in campaign.members) < terms.team[2],
        "lack": not campaign.stock.keys() & kind.prize.stock.keys(),
    }
    return "" if called_for[kind.needs] else None


def still_stands(campaign: Campaign, offer: Offer) -> bool:
    """Whether whoever it is about is still as he was."""
    match offer.prize.does:
        case "unmask":
            return campaign.lieutenant(offer.about).status == "hidden"
        case "take":
            return campaign.lieutenant(offer.about).at_large
        case "free":
            return campaign.member(offer.about).status == "captured"
    return True


def present(campaign: Campaign, offer: Offer) -> list[Lieutenant]:
    """The known lieutenants who are in its scenario."""
    names = [entry.get("name") for entry in offer.scenario.get("figures", ())]
    return [each for each in campaign.villain.lieutenants if each.status == "known" and each.person.name in names]


def restocked(campaign: Campaign) -> Campaign:
    """With this week's new offers. A finale or a rescue pushes out one of the old, which then has no price."""
    terms = terms_of(campaign.system)
    if is_last_chance(campaign):
        return _with_new(campaign._replace(offers=()), FINALE, "")
    offered = {offer.kind for offer in campaign.offers}
    subjects = {name: subject(campaign, kind) for name, kind in terms.kinds.items() if kind.weight}
    called_for = [name for name, about in subjects.items() if about is not None and name not in offered]
    urgent = [name for name in called_for if terms.kinds[name].needs == "captive"]
    urgent += [FINALE] if campaign.week >= FINALE_WEEKS[0] else []
    # Each kind has its own lot, so that one more or less of them seldom changes which others are drawn.
    lots = {name: lots_for(campaign, "kind", name).share() ** (1 / terms.kinds[name].weight) for name in called_for}
    drawn = sorted((name for name in called_for if name not in urgent), key=lambda name: -lots[name])
    kept = sorted(campaign.offers, key=lambda offer: offer.prize.does != "free")[: MOST_OFFERS - max(1, len(urgent))]
    wanted = MOST_OFFERS if campaign.week == 1 or lots_for(campaign, "board").chance(_FULL_BOARD) else MOST_OFFERS - 1
    campaign = campaign._replace(offers=tuple(kept))
    for name in (*urgent, *drawn)[: max(1, len(urgent), wanted - len(kept))]:
        campaign = _with_new(campaign, name, subjects.get(name) or "")
    return campaign._replace(offers=tuple(sorted(campaign.offers, key=lambda offer: offer.at)))


def _risk(campaign: Campaign, name: str) -> float:
    """From -1 to 1: how much harder an offer is than is usual for its kind, and how much better paid."""
    return 2 * lots_for(campaign, "pressure", name).share() - 1


def pressure_of(campaign: Campaign, name: str, about: Id = "") -> float:
    """For an offer of some kind that is drafted now."""
    terms = terms_of(campaign.system)
    dial, lieutenants = terms.pressure, campaign.villain.lieutenants
    pressure = dial.start + dial.week * (campaign.week - 1) + dial.heat * campaign.heat + dial.step * campaign.steps
    pressure += terms.kinds[name].presses + sum(
        terms.traits[each.trait].presses for each in lieutenants if each.at_large
    )
    pressure += _GRUDGE * sum(each.escapes for each in lieutenants if each.id == about)
    if name == FINALE:
        pressure -= sum(
            terms.stock[item].eases * count for item, count in campaign.stock.items() if item in terms.stock
        )
    else:
        pressure += dial.luck * _risk(campaign, name)
    return round(min(dial.most, max(0, pressure)), 3)


def _with_new(campaign: Campaign, name: str, about: Id) -> Campaign:
    book, lots = book_of(campaign.system), lots_for(campaign, "offer", name)
    kind, pressure = book.terms.kinds[name], pressure_of(campaign, name, about)
    draft = partial(_draft, campaign, name, about, pressure)
    mission = draft(0)
    taken = [int(offer.at[0] * MOST_OFFERS) for offer in campaign.offers]
    column = lots.about("column").one([n for n in range(MOST_OFFERS) if n not in taken])
    at = (round((column + 0.3 + 0.4 * lots.share()) / MOST_OFFERS, 3), round(0.2 + 0.6 * lots.share(), 3))
    # To two figures, as a person would name a price.
    pay = (
        int(float(f"{kind.pay * book.terms.fee * (1 + _DANGER_MONEY * _risk(campaign, name)):.2g}"))
        if book.terms.currency
        else 0
    )
    offer = Offer(
        id=f"{name}-{campaign.week}",
        kind=name,
        title=mission.story.title,
        place=mission.story.place,
        scenario=mission.data,
        prize=kind.prize._replace(money=kind.prize.money + pay),
        price=kind.price,
        last_week=campaign.week + lots.one(kind.weeks) - 1,
        pressure=pressure,
        about=about,
        at=at,
        premise=_premise(campaign, name, 0).titles[0],
        own=kind.own,
    )
    # A lieutenant who only happens to be there might be taken elsewhere if it lasted.
    if name == FINALE or any(each.id != about for each in present(campaign, offer)):
        offer = offer._replace(last_week=campaign.week)
    offer = book.offered(campaign, offer, draft)
    measure = next((each for each in campaign.foreseen.values() if each.mark == offer.mark), None)
    if name != FINALE:
        campaign = campaign._replace(told=(*campaign.told, offer.premise), places=(*campaign.places, offer.place))
    return campaign._replace(offers=(*campaign.offers, offer._replace(measure=measure)))


def _topic(campaign: Campaign, name: str, number: int) -> int:
    """The seed of a draft. The finale stays where it is from week to week, until the villain flees."""
    when = campaign.villain.escapes if name == FINALE else campaign.week
    return derive("offer", campaign.system, campaign.seed, name, when, number) % 10**9


def _premise(campaign: Campaign, name: str, number: int) -> Premise:
    """One of those that have been told least."""
    kind, shapes = terms_of(campaign.system).kinds[name], shapes_of(campaign.system)
    ordinary = [each for each in words_of(campaign.system).premises if each.shape in shapes]
    ordinary = [each for each in ordinary if each.shape not in ("capture", "rescue")]
    premises = list(kind.premises) or [each for each in ordinary if each.shape in kind.shapes] or ordinary
    seed = _topic(campaign, name, 0)
    premises.sort(key=lambda each: (campaign.told.count(each.titles[0]), derive(seed, each.titles[0])))
    return premises[number % len(premises)]


def _naming(premise: Premise, facts: dict[str, str]) -> Premise:
    """With the campaign's own facts filled in, since the generator's villain may be only a lieutenant."""

    def fact(found: re.Match[str]) -> str:
        words = facts.get(found[1].lower(), found[0])
        return sentence(words) if found[1][0].isupper() else words

    def named(text: str) -> str:
        return re.sub(r"\{(\w+)\}", fact, text)

    texts = {key: named(getattr(premise, key)) for key in ("blurb", "hook", "goal")}
    return premise._replace(
        titles=list(map(named, premise.titles)), blurb=texts["blurb"], hook=texts["hook"], goal=texts["goal"]
    )


def _person(campaign: Campaign, kind: Kind, about: Id) -> Person | None:
    if kind.needs != "captive":
        return campaign.lieutenant(about).person if about else None
    member = campaign.member(about)
    look = member.sheet["look"]
    female = look.get("face") in words_of(campaign.system).lists["faces_women"]
    return Person(member.name, member.name.split()[-1], female, look)


def _second(campaign: Campaign, name: str, about: Id) -> Person:
    """Who leads the guards: a lieutenant with a grudge, or somebody of no account."""
    elsewhere = {offer.about for offer in campaign.offers}
    elsewhere |= {each.id for offer in campaign.offers for each in present(campaign, offer)}
    free = [each for each in campaign.villain.lieutenants if each.status == "known" and each.id not in elsewhere]
    grudging = [each for each in free if each.escapes]
    if grudging and not about and name != FINALE and lots_for(campaign, "haunts", name).chance(_HAUNTING):
        return grudging[0].person
    return namer_for(campaign, "second", name).person("lieutenant")


def _draft(campaign: Campaign, name: str, about: Id, pressure: float, number: int) -> Mission:
    book, villain = book_of(campaign.system), campaign.villain
    kind, target = book.terms.kinds[name], _person(campaign, book.terms.kinds[name], about)
    facts = facts_about(campaign) | (facts_of(target, "target") if target else {})
    premise = _naming(_premise(campaign, name, number), facts)
    quarry = target if target and premise.shape == "capture" else villain.person
    foe = Foe(villain.organisation, villain.colour, quarry, _second(campaign, name, about))
    names = (*(member.name for member in campaign.members), *(each.person.name for each in villain.lieutenants))
    getaways = 0 if name == FINALE else book.terms.getaways
    wishes = Wishes(premise, target if premise.shape == "rescue" else None, names, book.terms.seats, getaways)
    team = None
    if system_named(campaign.system).carry_over.roster:
        party = [campaign.member(who) for who in fittest(campaign)] or campaign.team[:1]
        team = campaign.roster | {"members": [book.fielded(campaign, member) for member in party]}
    places = kind.places or [each for each in KINDS if each not in book.terms.kinds[FINALE].places]
    first, faults = _topic(campaign, name, number), []
    for seed in range(first, first + _TRIES):
        place = places[seed % len(places)]
        try:
            mission = draft_mission(
                campaign.system, seed, pressure=pressure, kind=place, team=team, foe=foe, wishes=wishes
            )
        except BadInput as fault:  # Not every place has room for every shape.
            faults.append(fault)
            continue
        if name == FINALE or mission.story.place not in campaign.places[-_FRESH:] or seed == first + _TRIES - 1:
            return mission
    raise faults[-1]
