"""Playing through a written campaign. `written` reads its file into the records that are here."""

from typing import NamedTuple

from skirmish.campaign.books import book_of
from skirmish.campaign.changes import lots_for, tell
from skirmish.campaign.people import join, member_from
from skirmish.campaign.state import CHAPTER, Campaign, Effect, Offer
from skirmish.engine.values import Id
from skirmish.files.document import Data


class Branch(NamedTuple):
    """It leads `to` one ending, or to the chapters that are on offer next."""

    to: list[Id]
    say: str


def offering(campaign: Campaign, chapters: list[Id]) -> Campaign:
    """With some chapters on offer. Their scenarios' own people join the team, unless they have before."""
    book, offers = book_of(campaign.system), []
    for column, which in enumerate(chapters):
        chapter = campaign.written["chapters"][which]
        scenario: Data = chapter["scenario"]
        for sheet in book.cast_of(scenario):
            if all(member.name != sheet["name"] for member in campaign.members):
                campaign = join(campaign, member_from(campaign, sheet))
        at = ((column + 0.5) / len(chapters), 0.2 + 0.6 * lots_for(campaign, "pin", which).share())
        prize = Effect(money=chapter["pay"], says=chapter["prize"])
        title, place = chapter["name"], chapter["place"]
        offers.append(Offer(which, CHAPTER, title, place, scenario, prize, Effect(), campaign.week, at=at))
    return campaign._replace(offers=tuple(offers))


def branch_of(campaign: Campaign, chapter: Id, *, won: bool, loud: bool) -> Branch:
    branches = campaign.written["chapters"][chapter]["branches"]
    return Branch(**branches["lost" if not won else "silent" if not loud and "silent" in branches else "won"])


def followed(campaign: Campaign, branch: Branch) -> Campaign:
    """With the branch's words told, and the result if it leads to an ending."""
    campaign = tell(campaign, branch.say, "attention") if branch.say else campaign
    if ending := campaign.written["endings"].get(branch.to[0]):
        return campaign._replace(result="won" if ending["won"] else "lost", ending=ending["text"], offers=())
    return campaign
