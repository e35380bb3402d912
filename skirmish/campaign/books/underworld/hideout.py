"""What every errand asks of the crew: a member as the rules see him, his checks, and the crew's name in town."""

from collections.abc import Iterable
from fractions import Fraction

from skirmish.campaign.changes import lots_for
from skirmish.campaign.home import ROOM, at_home, with_sheet
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.values import Id
from skirmish.systems.heist import book
from skirmish.systems.heist.checks import Check, check_of
from skirmish.systems.heist.crew import member_data
from skirmish.systems.heist.state import Figure, Heist, record

CONNECTED = "I Know a Guy"


def hideout(campaign: Campaign, member: Member) -> tuple[Heist, Figure]:
    """With the crew's money and this week's prices, and the dress that passes at the job that is chosen."""
    chosen = [offer.scenario for offer in campaign.offers if offer.id == campaign.chosen]
    dress = [{"zones": [ROOM], "dress": each.get("dress", [])} for job in chosen for each in job.get("restricted", ())]
    table, figure = at_home(campaign, member, restricted=dress)
    record(table, money=campaign.money, prices=tuple(campaign.own.get("prices", {}).items()))
    return table, figure


def keep(campaign: Campaign, who: Id, figure: Figure) -> Campaign:
    return with_sheet(campaign, who, member_data(figure, 0, jobs=0))


def check_for(campaign: Campaign, member: Member, skill: str) -> Check:
    return check_of(*hideout(campaign, member), skill, "", ("", ""))


def chance_of(campaign: Campaign, member: Member, skill: str) -> Fraction:
    return check_for(campaign, member, skill).chance(bool)


def thrown(campaign: Campaign, *topic: object) -> tuple[int, ...]:
    """The faces of 2d10."""
    lots = lots_for(campaign, "dice", *topic)
    return tuple(lots.one(range(1, sides + 1)) for sides in book.CHECK)


def passes(campaign: Campaign, member: Member, skill: str, *topic: object) -> bool:
    return check_for(campaign, member, skill).reading(thrown(campaign, *topic))


def has(members: Iterable[Member], name: str) -> bool:
    """Whether any of them has a perk, tool or garment."""
    lists = (member.sheet.get(key, ()) for member in members for key in ("perks", "tools", "wears"))
    return any(each.endswith(name) for names in lists for each in names)


def standing(campaign: Campaign) -> int:
    """The proof of skill, and the connections, that the black market asks for."""
    return int(campaign.own.get("wins", 0)) + has(campaign.team, CONNECTED)


def unproven(campaign: Campaign, needed: int) -> str:
    """Why something is not for this crew yet; empty if it is."""
    return f"It takes a standing of {needed}" if standing(campaign) < needed else ""
