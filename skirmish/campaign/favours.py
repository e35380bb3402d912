"""Errands that any book may offer in its own words: a doctor, and a way to lose some heat."""

from skirmish.campaign.book import Errand
from skirmish.campaign.changes import add_heat, announce, note, wound
from skirmish.campaign.state import Campaign, Member
from skirmish.campaign.terms import terms_of


def doctor(campaign: Campaign, member: Member, counter: str, title: str, cost: int) -> Errand:
    """For one who has a wound. The book needs the line `treated`."""
    return Errand(
        f"doctor {member.id}",
        counter,
        title,
        "Heals one wound at once.",
        lambda after, _: announce(wound(after, member.id, -1), "treated", "ours", name=member.name),
        cost=cost,
        member=member.id,
        shelf="Trouble",
        icon="heart-pulse",
        worth=7 if member.id in campaign.party else 0,
    )


def hushing(campaign: Campaign, counter: str, title: str, cost: int) -> Errand:
    """The book needs the line `hushed`."""
    done = "It has been done this week" if campaign.own.get("hushed") == campaign.week else ""
    return Errand(
        "hush",
        counter,
        title,
        f"{terms_of(campaign.system).words['heat'].capitalize()} −1, once a week. What is on offer stays as it is.",
        lambda after, _: announce(note(add_heat(after, -1), hushed=after.week), "hushed", "ours"),
        cost=cost,
        barred=done if campaign.heat else "Nobody is looking for you",
        shelf="Trouble",
        icon="eraser",
        worth=campaign.heat - 1.5,
    )
