"""What a player may choose between missions. Each gives a new campaign, or raises `Refused` and changes nothing."""

from skirmish.campaign.book import Errand
from skirmish.campaign.books import book_of
from skirmish.campaign.changes import add_heat, announce, pay, shortfall
from skirmish.campaign.effects import in_words
from skirmish.campaign.offers import still_stands
from skirmish.campaign.parties import (
    bar_on,
    fewest_for,
    fittest,
    hindrance,
    in_order,
    may_lie_low,
    party_for,
    picked_afresh,
    too_few,
    why_not,
)
from skirmish.campaign.sorties import scenario_for
from skirmish.campaign.state import FINALE, FINALE_WEEKS, HOURS, Campaign, Offer, Sortie
from skirmish.campaign.weeks import next_week
from skirmish.engine.dice import derive
from skirmish.engine.forms import Draft
from skirmish.engine.values import Id, Refused, listed

COOLING = 2
"""The heat that a week of lying low takes off."""
_DOES = {"": 0, "unmask": 1.2, "take": 2.5, "free": 4, "lose": -2, "recruit": 1.5}
"""What each is worth to a bot, where a fee is worth about 0.7."""


def _check_at_home(campaign: Campaign) -> None:
    if campaign.result:
        raise Refused("The campaign is over")
    if campaign.sortie:
        raise Refused("A mission is under way")


def choose_offer(campaign: Campaign, which: Id) -> Campaign:
    _check_at_home(campaign)
    if all(offer.id != which for offer in campaign.offers):
        raise Refused("That mission is not on offer")
    return campaign._replace(chosen=which, party=party_for(campaign, campaign.offer(which)))


def toggle_member(campaign: Campaign, who: Id) -> Campaign:
    _check_at_home(campaign)
    book, member = book_of(campaign.system), campaign.member(who)
    if who in campaign.party:
        return campaign._replace(party=tuple(each for each in campaign.party if each != who))
    if reason := why_not(member):
        raise Refused(f"{member.name} cannot go. {reason}")
    most = book.seats(campaign.offer(campaign.chosen)) if campaign.chosen else book.terms.party[1]
    if len(campaign.party) >= most:
        raise Refused(f"Only {most} can go. Leave somebody behind first")
    return campaign._replace(party=in_order(campaign, [*campaign.party, who]))


def errands_of(campaign: Campaign) -> list[Errand]:
    """The book's, each with its price in words and any want of money."""
    book = book_of(campaign.system)
    return [
        errand._replace(
            price=errand.price or (book.terms.cash(errand.cost) if errand.cost else ""),
            barred=errand.barred or shortfall(campaign, errand.cost),
        )
        for errand in (() if campaign.result or campaign.sortie else book.errands(campaign))
    ]


def run_errand(campaign: Campaign, which: str, draft: Draft | None = None) -> Campaign:
    """With no `draft`, any form is taken as it is offered."""
    _check_at_home(campaign)
    errand = next((each for each in errands_of(campaign) if each.id == which), None)
    if errand is None or errand.barred:
        raise Refused(errand.barred if errand else "That is not on offer")
    filled: Draft = {}
    if errand.form:
        form = errand.form()
        filled = form.filled(form.words(draft or form.draft))
    after = errand.do(pay(campaign, errand.cost), filled)
    if too_few(after):
        raise Refused("That would leave too few for this week’s mission")
    after = after._replace(offers=tuple(offer for offer in after.offers if still_stands(after, offer)))
    if all(offer.id != after.chosen for offer in after.offers):
        return picked_afresh(after)
    party = tuple(who for who in after.party if after.member(who).available)
    return after._replace(party=party or fittest(after, after.offer(after.chosen)))


def lie_low(campaign: Campaign) -> Campaign:
    """Let a week go by with no mission."""
    _check_at_home(campaign)
    if not may_lie_low(campaign):
        raise Refused("There is no time to lie low")
    return next_week(announce(add_heat(campaign, -COOLING), "lay_low"))


def set_out(campaign: Campaign) -> Campaign:
    """The dice are settled by the campaign's seed, the week and the offer."""
    _check_at_home(campaign)
    if reason := hindrance(campaign):
        raise Refused(reason)
    offer = campaign.offer(campaign.chosen)
    seed = derive("sortie", campaign.seed, campaign.week, offer.id) % 1_000_000
    sortie = Sortie(offer.id, campaign.party, scenario_for(campaign, offer, campaign.party), seed)
    return campaign._replace(sortie=sortie)


# What a bot would choose.


def _worth(campaign: Campaign, offer: Offer) -> float:
    terms = book_of(campaign.system).terms
    if offer.kind == FINALE:
        # It is better tried while a failure would leave time for another try, by a party that is not badly hurt.
        party = [campaign.member(who) for who in fittest(campaign, offer)]
        ready = len(party) >= min(terms.party[1], terms.team[0]) and sum(member.wounds for member in party) <= len(
            party
        )
        return 9 if ready or campaign.week >= FINALE_WEEKS[1] - 1 else 0
    worth = 0.0
    for effect, share in ((offer.prize, 1), (offer.price, -1 if offer.last_week <= campaign.week else -0.3)):
        own = _DOES[effect.does] + 0.7 * effect.money / max(1, terms.fee) + 1.5 * sum(effect.stock.values())
        own -= effect.clock * (0.3 + campaign.clock / HOURS) + effect.heat * 0.15 * campaign.heat
        worth += share * (own + bool(effect.says))
    measure = offer.measure
    return worth * (measure.wins / measure.games if measure else 1 - offer.pressure)


def best_offer(campaign: Campaign) -> Offer | None:
    """None if no mission can be taken."""
    offers = [offer for offer in campaign.offers if not bar_on(campaign, offer)]
    offers = [offer for offer in offers if len(fittest(campaign, offer)) >= fewest_for(campaign, offer)]
    return max(offers, key=lambda offer: _worth(campaign, offer), default=None)


def best_errand(campaign: Campaign, but: frozenset[str] = frozenset()) -> Errand | None:
    errands = (each for each in errands_of(campaign) if each.worth > 0 and not each.barred and each.id not in but)
    return max(errands, key=lambda errand: errand.worth, default=None)


def advice(campaign: Campaign) -> str:
    """What a bot would do this week, in words."""
    offer = best_offer(campaign)
    if offer is None:
        return "No mission can be taken as things stand. Lie low for a week."
    party = listed(campaign.member(who).name for who in fittest(campaign, offer))
    words = [f"Send {party} to {offer.place}."]
    if offer.kind == FINALE:
        words.append("The sooner you strike, the more time is left to try again." if may_lie_low(campaign) else "")
    elif prize := in_words(campaign, offer.prize, offer.about):
        words.append(f"It offers the most for its risk. {prize[0]}.")
    if errand := best_errand(campaign._replace(chosen=offer.id, party=fittest(campaign, offer))):
        whom = f" ({campaign.member(errand.member).name})" if errand.member else ""
        counter = book_of(campaign.system).terms.counters.get(errand.counter)
        words.append(f"Before you go, look under {counter.title if counter else 'Advances'}: {errand.title}{whom}.")
    return " ".join(filter(None, words))
