"""The small changes of which every rule between missions is made. Each gives a new campaign."""

from typing import Any

from skirmish.campaign.state import HOURS, MOST_HEAT, MOST_WOUNDS, Campaign, Lieutenant, Member, News, Offer
from skirmish.campaign.terms import terms_of
from skirmish.engine.scene import Tone
from skirmish.engine.values import Id, Refused
from skirmish.generator.missions.casting import facts_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.people import pronouns
from skirmish.generator.missions.templates import worded


def lots_for(campaign: Campaign, *topic: object) -> Lots:
    """Chance for one topic in this week. It falls the same way however often the campaign is opened."""
    return Lots("campaign", campaign.system, campaign.seed, campaign.week, *topic)


# Words.


def facts_about(campaign: Campaign) -> dict[str, str]:
    """What any line may use: `{villain}`, `{villain_short}`, `{he}`, `{org}`, `{week}` and the book's `words`."""
    villain = campaign.villain
    facts = terms_of(campaign.system).words | facts_of(villain.person, "villain")
    return facts | pronouns(female=villain.person.female) | {"org": villain.organisation, "week": str(campaign.week)}


def line(campaign: Campaign, topic: str, **facts: str) -> str:
    """One of the book's `lines` on a topic, filled in."""
    lots = lots_for(campaign, "line", topic, *facts.values())
    return worded(lots.one(terms_of(campaign.system).lines[topic]), facts_about(campaign) | facts, lots)


def tell(campaign: Campaign, text: str, tone: Tone = "plain") -> Campaign:
    """Add to the news. Good news is "ours", and bad "theirs"."""
    return campaign._replace(news=(*campaign.news, News(campaign.week, text, tone)))


def announce(campaign: Campaign, topic: str, tone: Tone = "plain", **facts: str) -> Campaign:
    return tell(campaign, line(campaign, topic, **facts), tone)


# What is counted.


def shortfall(campaign: Campaign, cost: int) -> str:
    """Why a cost cannot be met; empty if it can."""
    return f"You are {terms_of(campaign.system).cash(cost - campaign.money)} short" if cost > campaign.money else ""


def pay(campaign: Campaign, cost: int) -> Campaign:
    """Raises `Refused` if there is too little."""
    if reason := shortfall(campaign, cost):
        raise Refused(reason)
    return earn(campaign, -cost)


def earn(campaign: Campaign, amount: int) -> Campaign:
    """A loss takes no more than there is."""
    return campaign._replace(money=max(0, campaign.money + amount))


def add_heat(campaign: Campaign, amount: int) -> Campaign:
    return campaign._replace(heat=min(MOST_HEAT, max(0, campaign.heat + amount)))


def turn_clock(campaign: Campaign, hours: int) -> Campaign:
    """The plot takes its steps only as a week ends."""
    return campaign._replace(clock=min(HOURS, max(0, campaign.clock + hours)))


def add_stock(campaign: Campaign, item: str, amount: int = 1) -> Campaign:
    stock = campaign.stock | {item: campaign.stock.get(item, 0) + amount}
    return campaign._replace(stock={key: count for key, count in stock.items() if count > 0})


def note(campaign: Campaign, **own: Any) -> Campaign:
    """Set some of the book's own keys."""
    return campaign._replace(own=campaign.own | own)


# People and offers.


def with_member(campaign: Campaign, member: Member) -> Campaign:
    """In place of the one who has his id."""
    return campaign._replace(members=tuple(member if each.id == member.id else each for each in campaign.members))


def change_member(campaign: Campaign, who: Id, **fields: Any) -> Campaign:
    return with_member(campaign, campaign.member(who)._replace(**fields))


def change_sheet(campaign: Campaign, who: Id, **keys: Any) -> Campaign:
    return change_member(campaign, who, sheet=campaign.member(who).sheet | keys)


def note_member(campaign: Campaign, who: Id, **own: Any) -> Campaign:
    return change_member(campaign, who, own=campaign.member(who).own | own)


def wound(campaign: Campaign, who: Id, wounds: int) -> Campaign:
    """Fewer than none heal him."""
    return change_member(campaign, who, wounds=min(MOST_WOUNDS, max(0, campaign.member(who).wounds + wounds)))


def bench(campaign: Campaign, who: Id, weeks: int, reason: str) -> Campaign:
    """He cannot be sent for so many weeks, counting this one."""
    return change_member(campaign, who, away=weeks, away_for=reason)


def advance_cost(campaign: Campaign, member: Member) -> int:
    """The merit that his next advance takes; 0 if he can have no more, or the book counts its own way."""
    costs = terms_of(campaign.system).advance
    return costs[member.advances] if member.advances < len(costs) else 0


def can_advance(campaign: Campaign, member: Member) -> bool:
    return member.status == "free" and 0 < advance_cost(campaign, member) <= member.merit


def spend_advance(campaign: Campaign, who: Id) -> Campaign:
    member = campaign.member(who)
    if not can_advance(campaign, member):
        raise Refused(f"{member.name} has not earned an advance")
    merit = member.merit - advance_cost(campaign, member)
    return change_member(campaign, who, merit=merit, advances=member.advances + 1)


def with_lieutenant(campaign: Campaign, lieutenant: Lieutenant) -> Campaign:
    everyone = tuple(lieutenant if each.id == lieutenant.id else each for each in campaign.villain.lieutenants)
    return campaign._replace(villain=campaign.villain._replace(lieutenants=everyone))


def with_offer(campaign: Campaign, offer: Offer) -> Campaign:
    return campaign._replace(offers=tuple(offer if each.id == offer.id else each for each in campaign.offers))


def note_offer(campaign: Campaign, which: Id, **own: Any) -> Campaign:
    offer = campaign.offer(which)
    return with_offer(campaign, offer._replace(own=offer.own | own))
