"""Where the money comes from and who gets it: cuts, the fence, and advances on contracts."""

from collections.abc import Iterator
from functools import partial

from skirmish.campaign.book import Errand, Outcome
from skirmish.campaign.books.underworld.tables import BLACK_MARKET, FENCE, OWN
from skirmish.campaign.changes import announce, earn, lots_for, note, note_member, with_offer
from skirmish.campaign.state import Campaign, Member, Offer
from skirmish.engine.forms import Draft
from skirmish.engine.values import counted, listed
from skirmish.files.document import Data
from skirmish.systems.heist.crew import loot_kept
from skirmish.systems.heist.planning import BLACK

_IN_NEED = 3000
"""With less than this, a bot sells loot that has not cooled."""
_RISKY = 3
"""And with so much heat."""


def cut_of(member: Member) -> int:
    """In per cent."""
    return int(member.own.get("cut", OWN.cut))


def cuts(campaign: Campaign) -> int:
    return sum(map(cut_of, campaign.team))


def saved(member: Member) -> int:
    return int(member.own.get("saved", 0))


def put_by(campaign: Campaign, member: Member, amount: int) -> Campaign:
    return note_member(campaign, member.id, saved=saved(member) + amount)


def after_cuts(campaign: Campaign, amount: int) -> int:
    return amount - sum(amount * cut_of(member) // 100 for member in campaign.team)


def take_cuts(campaign: Campaign, amount: int) -> Campaign:
    """Out of money that has just come in. Everyone who is free has his, whether or not he went."""
    for member in campaign.team:
        campaign = put_by(campaign, member, amount * cut_of(member) // 100)
    return earn(campaign, after_cuts(campaign, amount) - amount)


def bring_in(campaign: Campaign, amount: int) -> Campaign:
    return take_cuts(earn(campaign, amount), amount)


# The fence.


def stash(campaign: Campaign) -> list[Data]:
    """The loot that is unsold. Each piece has a `name`, a `value` and the `week` in which it was stolen."""
    return list(campaign.own.get("stash", ()))


def stow(campaign: Campaign, outcome: Outcome) -> Campaign:
    share = 2 if outcome.world.ledger.ditched else 1
    pieces: list[Data] = [
        {"name": thing.name, "value": thing.value // share, "week": campaign.week}
        for thing in loot_kept(outcome.world)
        if thing.value
    ]
    if not pieces:
        return campaign
    names, value = listed(f"the {piece['name']}" for piece in pieces), sum(piece["value"] for piece in pieces)
    campaign = note(campaign, stash=[*stash(campaign), *pieces])
    return announce(campaign, "stowed", "ours", things=names, amount=f"${value:,}")


def _weeks_to_cool(campaign: Campaign, piece: Data) -> int:
    """The fence first sees a piece in the week after it was stolen."""
    fence = OWN.fence
    return max(0, (fence.cold - fence.hot) // fence.weekly - (campaign.week - int(piece["week"]) - 1))


def _fetches(campaign: Campaign, piece: Data, weeks_to_cool: int) -> int:
    share = OWN.fence.cold - OWN.fence.weekly * weeks_to_cool - OWN.fence.squeezed * campaign.faces("fences")
    haggled = 200 - campaign.own.get("prices", {}).get(BLACK, 100)
    return int(piece["value"] * share * haggled // 10_000)


def _sell(piece: Data, campaign: Campaign, draft: Draft) -> Campaign:
    price, rest = _fetches(campaign, piece, _weeks_to_cool(campaign, piece)), stash(campaign)
    rest.remove(piece)
    facts = {"thing": piece["name"], "amount": f"${price:,}", "left": f"${after_cuts(campaign, price):,}"}
    return announce(bring_in(note(campaign, stash=rest), price), "fenced", "ours", **facts)


def raid_chance(campaign: Campaign) -> int:
    """In per cent."""
    return campaign.heat * OWN.fence.raid


def fence_errands(campaign: Campaign) -> Iterator[Errand]:
    for number, piece in enumerate(stash(campaign)):
        weeks = _weeks_to_cool(campaign, piece)
        price = _fetches(campaign, piece, weeks)
        detail = f"Worth ${piece['value']:,}. He offers ${price:,}, before the crew’s cuts."
        if weeks:
            detail += f" In {counted(weeks, 'week')} he would pay ${_fetches(campaign, piece, 0):,}."
        if raid_chance(campaign):
            detail += f" Keep it, and the police have a {raid_chance(campaign)}% chance a week of finding it."
        yield Errand(
            f"sell {number}",
            FENCE,
            f"Sell the {piece['name']}",
            detail,
            partial(_sell, piece),
            price=f"+${after_cuts(campaign, price):,}",
            icon="gem",
            worth=20 if not weeks or campaign.money < _IN_NEED or campaign.heat >= _RISKY else 0,
        )


def mind_the_stash(campaign: Campaign) -> Campaign:
    """As a week ends. What has gone cold is sold, and what was kept back from the fence may be found."""
    for piece in stash(campaign):
        if not _weeks_to_cool(campaign, piece):
            campaign = _sell(piece, campaign, {})
    kept = [piece for piece in stash(campaign) if piece["week"] < campaign.week]
    if not kept or not lots_for(campaign, "raid").chance(raid_chance(campaign) / 100):
        return campaign
    campaign = note(campaign, stash=[piece for piece in stash(campaign) if piece not in kept])
    return announce(campaign, "raided", "theirs", things=listed(f"the {piece['name']}" for piece in kept))


# Contracts.


def _take_advance(offer: Offer, amount: int, campaign: Campaign, draft: Draft) -> Campaign:
    prize = offer.prize._replace(money=offer.prize.money - amount)
    price = offer.price._replace(money=offer.price.money - amount, heat=offer.price.heat + 2)
    campaign = with_offer(campaign, offer._replace(prize=prize, price=price, own=offer.own | {"signed": True}))
    return announce(bring_in(campaign, amount), "signed", title=offer.title, amount=f"${amount:,}")


def contract_errands(campaign: Campaign) -> Iterator[Errand]:
    for offer in campaign.offers:
        if offer.own.get("contract") and not offer.own.get("signed"):
            amount = offer.prize.money * OWN.advance // 100
            yield Errand(
                f"sign {offer.id}",
                BLACK_MARKET,
                "Sign, for an advance",
                f"${amount:,} of the fee now. If the job is not done, the client takes it back and talks: heat +2.",
                partial(_take_advance, offer, amount),
                price=f"+${after_cuts(campaign, amount):,}",
                offer=offer.id,
                shelf=offer.title,
                icon="handshake",
                worth=10 if offer.id == campaign.chosen and campaign.money < _IN_NEED else 0,
            )
