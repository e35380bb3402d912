"""Paying for one more member."""

from collections.abc import Iterator

from skirmish.campaign.book import Book, Errand
from skirmish.campaign.changes import announce
from skirmish.campaign.people import book_recruit, join
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.values import listed


def recruiting(
    book: Book, campaign: Campaign, counter: str, cost: int, shelf: str = "", *, candidate: Member | None = None
) -> Iterator[Errand]:
    """This week's candidate, if there is room. A bot takes him on if the team is smaller than it began."""
    size = sum(member.status in ("free", "captured") for member in campaign.members)
    if size >= book.terms.team[2]:
        return
    recruit = candidate or book_recruit(campaign, "hired")
    profile = book.profile(campaign, recruit)
    yield Errand(
        "recruit",
        counter,
        f"Take on {recruit.name}",
        f"{', '.join(' '.join(stat) for stat in profile.stats)}. {listed(profile.traits)}.",
        lambda after, _: announce(join(after, recruit), "joins", "ours", name=recruit.name),
        cost=cost,
        shelf=shelf,
        icon="user-plus",
        worth=1.5 if size < book.terms.team[1] else 0,
    )
