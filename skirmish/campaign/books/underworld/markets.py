"""Kit, haggling and intel. The shops and their prices are those of the planning before a job."""

from collections.abc import Iterator
from functools import partial

from skirmish.campaign.book import Errand
from skirmish.campaign.books.underworld.hideout import chance_of, hideout, keep, passes, unproven
from skirmish.campaign.books.underworld.tables import BLACK_MARKET, MARKET, OWN
from skirmish.campaign.changes import announce, note, pay, tell
from skirmish.campaign.preparations import bought, make_bought, preparing
from skirmish.campaign.state import FINALE, Campaign, Member, Offer
from skirmish.engine.forms import Draft, PickForm
from skirmish.engine.values import listed, percent
from skirmish.files.document import Data
from skirmish.rules.kit import stocked
from skirmish.systems.heist import book
from skirmish.systems.heist.crew import refitted
from skirmish.systems.heist.planning import BARGAIN, BLACK, INSULT, OPEN, bill, outfitted, rate, shop
from skirmish.systems.heist.state import Figure

_RESERVE = 5000
"""What a bot keeps back from the shops, for intel and bail."""
_HOT_PRICES = 0.1
"""What each point of heat adds to the price of intel."""
_FRIGHTENED = 1.25
"""And what it is multiplied by while a lieutenant frightens the informers."""


def _shop(campaign: Campaign, member: Member) -> PickForm:
    return shop(*hideout(campaign, member))


def _buy(member: Member, campaign: Campaign, draft: Draft) -> Campaign:
    table, before = hideout(campaign, member)
    after = outfitted(table, before, draft)
    cost = bill(table, before, after)
    campaign = keep(pay(campaign, cost), member.id, after)
    return (
        tell(campaign, f"{member.name} {'spends' if cost > 0 else 'gets back'} ${abs(cost):,}.") if cost else campaign
    )


def _wish(campaign: Campaign, member: Member) -> Draft | None:
    """What a bot would buy for him next."""
    table, figure = hideout(campaign, member)
    form = shop(table, figure)
    for wish in OWN.wishes:
        draft = {**form.draft, **{key: (v,) if isinstance(v, str) else v for key, v in wish.items()}}
        if any(not form.draft[key] for key in wish) and not form.review(draft).problems:
            cost = bill(table, figure, outfitted(table, figure, draft))
            # Without a Lockpick most prizes cannot be had at all.
            return draft if "lockpick" in wish or campaign.money - cost >= _RESERVE else None
    return None


def _shopping(campaign: Campaign, member: Member) -> Errand:
    wish = _wish(campaign, member) if member.id in campaign.party else None
    return Errand(
        f"shop {member.id}",
        MARKET,
        f"Shop for {member.name}",
        "Tools, guns, rounds, clothes and styles, from both markets. What is sold fetches half.",
        partial(_buy, member),
        member=member.id,
        shelf="Kit",
        icon="shopping-bag",
        form=partial(_shop, campaign, member),
        worth=2 if wish else 0,
        draft=lambda: wish or {},
    )


def shortages(figure: Figure) -> dict[str, int]:
    """The rounds that he lacks for a full load of each gun."""
    short: dict[str, int] = {}
    for gun in (figure.gun(name) for name, _ in figure.guns):
        if (lacking := gun.magazine - sum(map(figure.has, gun.calibres))) > 0:
            short[gun.calibres[0]] = max(lacking, short.get(gun.calibres[0], 0))
    return short


def _restocking(campaign: Campaign, member: Member) -> Iterator[Errand]:
    """Damaged armour is sold for what it will fetch, and bought again."""
    table, figure = hideout(campaign, member)
    who, short = figure.character, shortages(figure)
    if not (who.armor_lost or short):
        return
    damaged = [garment for garment, _ in who.armor_lost]
    sound = tuple(worn for worn in who.wears if book.style_and_garment(worn)[1] not in damaged)
    bare = refitted(figure, who._replace(wears=sound))
    stock = stocked({**dict(figure.stock), **{name: figure.has(name) + more for name, more in short.items()}})
    whole = refitted(figure._replace(stock=stock), who._replace(armor_lost=()))
    wanted = listed([*(f"new {name}" for name in damaged), *(f"{more} of {name}" for name, more in short.items())])
    yield Errand(
        f"restock {member.id}",
        MARKET,
        f"Restock {member.name}",
        f"{wanted[0].upper()}{wanted[1:].removesuffix('.')}.",
        lambda campaign, _: tell(keep(campaign, member.id, whole), f"{member.name} is restocked."),
        cost=bill(table, figure, bare) + bill(table, bare, whole),
        member=member.id,
        shelf="Worn out or used up",
        icon="shield",
        worth=8 if member.id in campaign.party else 0,
    )


def _haggle(member: Member, market: str, campaign: Campaign, draft: Draft) -> Campaign:
    passed = passes(campaign, member, "Barter", "haggle", market)
    campaign = note(campaign, prices=campaign.own.get("prices", {}) | {market: BARGAIN if passed else INSULT})
    topic = f"{'bargain' if passed else 'insult'}_{market}"
    return announce(campaign, topic, "ours" if passed else "theirs", name=member.name)


def _haggling(campaign: Campaign) -> Iterator[Errand]:
    chances = {member.id: chance_of(campaign, member, "Barter") for member in campaign.team if not member.away}
    if not chances:
        return
    best, prices = campaign.member(max(chances, key=chances.__getitem__)), campaign.own.get("prices", {})
    for market, counter, also in ((OPEN, MARKET, ""), (BLACK, BLACK_MARKET, " The fence’s offers move likewise.")):
        yield Errand(
            f"haggle {market}",
            counter,
            "Haggle",
            f"{best.name} has a {percent(chances[best.id])} Barter check: 20% off this week, or 10% dearer.{also}",
            partial(_haggle, best, market),
            barred=f"Prices are {prices[market]}% of the usual this week" if market in prices else "",
            shelf="Prices",
            icon="handshake",
            worth=30 if chances[best.id] > 1 / 3 else 0,
        )


# Intel.


def _locked_doors(job: Data) -> list[str]:
    return [door["id"] for door in job["map"].get("doors", ()) if door.get("state") == "locked"]


def _intel(campaign: Campaign, offer: Offer, market: float) -> Iterator[Errand]:
    known, traps = bought(offer), offer.scenario.get("traps")
    useless = {"wiring": not traps, "keys": not _locked_doors(offer.scenario)}
    useless["room"] = "rota" in known and ("wiring" in known or not traps) and "room" not in known
    price = market * (1 + _HOT_PRICES * campaign.heat) * (2 if offer.kind == FINALE else 1)
    price *= _FRIGHTENED if campaign.faces("ears") else 1
    for key, what in OWN.intel.items():
        if not useless.get(key):
            barred = unproven(campaign, what.standing)
            yield preparing(campaign, offer, key, what, counter=BLACK_MARKET, rate=price, barred=barred)


def use_intel(offer: Offer, job: Data) -> None:
    make_bought(OWN.intel, offer, job)
    if "keys" in bought(offer):
        # The crew's first member takes them over with this figure's place.
        job["figures"][0]["keys"] = _locked_doors(job)


def market_errands(campaign: Campaign) -> Iterator[Errand]:
    yield from _haggling(campaign)
    for member in campaign.team:
        yield from _restocking(campaign, member)
    yield from (_shopping(campaign, member) for member in campaign.team)
    market = min((rate(*hideout(campaign, member), book.BLACK_MARKET) for member in campaign.team), default=1)
    # A designer's jobs are played as he wrote them.
    for offer in () if campaign.written else campaign.offers:
        yield from _intel(campaign, offer, market)
