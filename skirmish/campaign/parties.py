"""Who goes this week, and where. Both are always filled in, so that one click can set out."""

from skirmish.campaign.books import book_of
from skirmish.campaign.state import BEDRIDDEN, FINALE, FINALE_WEEKS, HOURS, Campaign, Member, Offer
from skirmish.engine.values import Id, counted


def is_last_chance(campaign: Campaign) -> bool:
    """Whether nothing is left but the finale, and losing that loses the campaign."""
    first, last = FINALE_WEEKS
    return not campaign.written and (campaign.week >= last or (campaign.week >= first and campaign.clock >= HOURS))


def may_lie_low(campaign: Campaign) -> bool:
    return not (campaign.written or is_last_chance(campaign))


def why_not(member: Member) -> str:
    """Why he cannot be sent; empty if he can."""
    if member.status != "free":
        return member.fate
    if member.wounds >= BEDRIDDEN:
        return f"Out for {counted(max(member.away, member.wounds - BEDRIDDEN + 1), 'week')}"
    if member.away > 1:
        return f"{member.away_for} for {member.away} weeks"
    return member.away_for if member.away else ""


def fittest(campaign: Campaign, offer: Offer | None = None) -> tuple[Id, ...]:
    """As many as may go: any whom the offer's scenario names, and then the least hurt and the strongest."""
    book = book_of(campaign.system)
    named = {sheet["name"] for sheet in book.cast_of(offer.scenario)} if offer and campaign.written else set()
    able = [member for member in campaign.members if member.available]
    able.sort(key=lambda member: (member.name not in named, member.wounds, -book.power(member)))
    return in_order(campaign, [member.id for member in able[: book.seats(offer) if offer else book.terms.party[1]]])


def in_order(campaign: Campaign, party: list[Id]) -> tuple[Id, ...]:
    return tuple(member.id for member in campaign.members if member.id in party)


def fewest_for(campaign: Campaign, offer: Offer) -> int:
    """A written scenario may name any of its own people, so each of their parts must be filled."""
    book = book_of(campaign.system)
    cast = book.cast_of(offer.scenario) if campaign.written else ()
    return len(cast) or min(book.terms.party[0], book.seats(offer))


def too_few(campaign: Campaign) -> bool:
    """Whether a party must go this week, and cannot be made up."""
    fewest = (fewest_for(campaign, offer) for offer in campaign.offers)
    needed = 0 if may_lie_low(campaign) else max(fewest, default=book_of(campaign.system).terms.party[0])
    return sum(member.available for member in campaign.members) < needed


def party_for(campaign: Campaign, offer: Offer) -> tuple[Id, ...]:
    """Those who would go if it were chosen now."""
    if offer.id == campaign.chosen and campaign.party:
        return campaign.party
    if campaign.written or not campaign.party:
        return fittest(campaign, offer)
    return campaign.party[: book_of(campaign.system).seats(offer)]


def bar_on(campaign: Campaign, offer: Offer) -> str:
    """Why it cannot be taken. Nothing is barred in a week when a party must go."""
    return book_of(campaign.system).barred(campaign, offer) if may_lie_low(campaign) else ""


def picked_afresh(campaign: Campaign) -> Campaign:
    """The finale is never picked for the player while there is anything else."""
    offer = min(campaign.offers, key=lambda each: (bool(bar_on(campaign, each)), each.kind == FINALE), default=None)
    return campaign._replace(chosen=offer.id if offer else "", party=fittest(campaign, offer))


def hindrance(campaign: Campaign) -> str:
    """Why the party cannot set out as things are picked; empty if it can."""
    if not campaign.chosen:
        return "There is no mission on offer"
    offer = campaign.offer(campaign.chosen)
    if len(campaign.party) < (fewest := fewest_for(campaign, offer)):
        return f"At least {fewest} must go" if fewest > 1 else "Somebody must go"
    return bar_on(campaign, offer)
