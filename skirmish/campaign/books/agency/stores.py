"""Kit that is bought for good, and kit that the agency lends for one mission."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from skirmish.campaign.book import Errand
from skirmish.campaign.books.agency.sheets import agent_for, anyone_has, with_agent
from skirmish.campaign.changes import note_member, pay, tell
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.forms import Draft, Field, PickForm, Review, picked
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, listed, signed
from skirmish.systems.pointman import book
from skirmish.systems.pointman.state import Agent
from skirmish.systems.pointman.team import MOST_GRENADES, derived_rows

COUNTER = "stores"
REQUISITION, FOR_EACH_WIN = 2000, 1000
"""The worth of what the agency will lend the whole team."""
WEAPON, ARMOR, COMPUTER, GEAR = PAGES = ("Weapons", "Armor", "Computers", "Gear")
_RATINGS = {f"rating {rating} computer": rating for rating in range(1, book.BEST_COMPUTER + 1)}
_OF_USE = (book.DISGUISE_KIT, book.SAFE_CRACKER, book.GOGGLES, book.ADVANCED_COMPUTER)
"""The rest of the gear is for falls and tasks that no generated mission has."""


class Ware(NamedTuple):
    page: str
    cost: int
    about: str


WARES = {
    **{
        name: Ware(WEAPON, each.cost, f"{each.code} · {book.BANDS[each.band]} · {book.title(each.skills[-1])}")
        for name, each in book.WEAPONS.items()
        if name != book.UNARMED
    },
    **{name: Ware(ARMOR, each.cost, f"Defense {signed(each.bonus)}") for name, each in book.ARMOR.items()},
    **{name: Ware(COMPUTER, n * book.COMPUTER_COST, f"{n} damage to a System") for name, n in _RATINGS.items()},
    **{name: Ware(GEAR, book.GEAR[name].cost, book.GEAR[name].effect) for name in _OF_USE},
}


def kit_of(agent: Agent) -> list[str]:
    own = agent.dossier
    computer = (name for name, rating in _RATINGS.items() if rating == own.computer)
    return [*agent.weapons, *filter(None, [own.armor]), *computer, *own.gear]


def given(agent: Agent, names: Iterable[str]) -> Agent:
    """Armor or a computer takes the place of the one that he had."""
    for name in names:
        own, page = agent.dossier, WARES[name].page
        if page == WEAPON:
            agent = agent._replace(weapons=(*agent.weapons, name))
        elif page == ARMOR:
            agent = agent._replace(dossier=own._replace(armor=name))
        elif page == COMPUTER:
            agent = agent._replace(dossier=own._replace(computer=_RATINGS[name]))
        else:
            agent = agent._replace(dossier=own._replace(gear=(*own.gear, name)))
    return agent


def _lacks(agent: Agent, name: str) -> bool:
    if name == book.GRENADE:
        return agent.weapons.count(name) < MOST_GRENADES
    return name not in kit_of(agent) and _RATINGS.get(name, book.BEST_COMPUTER + 1) > agent.dossier.computer


def _chosen(draft: Draft) -> list[str]:
    return [name for page in draft for name in picked(draft, page)]


def _as_draft(names: Iterable[str]) -> Draft:
    names = tuple(names)
    return {page.lower(): tuple(name for name in names if WARES[name].page == page) for page in PAGES}


def _form(agent: Agent, prices: dict[str, int], budget: int, held: Iterable[str] = ()) -> PickForm:
    def review(draft: Draft) -> Review:
        names = _chosen(draft)
        left = budget - sum(prices[name] for name in names)
        bill = (Row(book.title(name), f"${prices[name]:,}") for name in names)
        rows = (Row(agent.name, strong=True), *derived_rows(given(agent, names))[:2], *bill)
        return Review(f"${max(0, left):,} left", (f"That is ${-left:,} too much",) if left < 0 else (), rows)

    shelves = {
        page: tuple((n, f"${prices[n]:,} · {w.about}") for n, w in WARES.items() if w.page == page and _lacks(agent, n))
        for page in PAGES
    }
    most = {ARMOR: 1, COMPUTER: 1}
    fields = (Field(p.lower(), p, most.get(p, len(wares)), 0, wares, p) for p, wares in shelves.items() if wares)
    return PickForm(tuple(fields), _as_draft(held), review)


def _wishes(agent: Agent, prices: dict[str, int], budget: int) -> list[str]:
    """What a bot would add to his kit, as far as some money goes."""
    own, chosen = agent.dossier, []
    hacking = ("rating 5 computer", book.ADVANCED_COMPUTER) if own.knows("hacking") else ()
    for name in ("heavy tactical gear", book.DISGUISE_KIT, *hacking, book.SAFE_CRACKER, book.GOGGLES):
        if _lacks(agent, name) and prices[name] <= budget and (name != book.SAFE_CRACKER or own.thief > 3):
            chosen.append(name)
            budget -= prices[name]
    return chosen


# Buying.


def _prices(*, crafted: bool) -> dict[str, int]:
    return {name: each.cost // 2 if crafted and each.page != COMPUTER else each.cost for name, each in WARES.items()}


def _buy(who: Id, prices: dict[str, int], campaign: Campaign, draft: Draft) -> Campaign:
    member, names = campaign.member(who), _chosen(draft)
    if not names:
        return campaign
    agent = given(agent_for(campaign, member), names)
    campaign = with_agent(pay(campaign, sum(prices[name] for name in names)), agent)
    campaign = note_member(campaign, who, lent=[name for name in lent_to(member) if _lacks(agent, name)])
    return tell(campaign, f"{member.name} has new kit: {listed(map(book.title, names))}.")


# Requisition.


def lent_to(member: Member) -> list[str]:
    return list(member.own.get("lent", ()))


def left_to_requisition(campaign: Campaign) -> int:
    lent = sum(WARES[name].cost for member in campaign.team for name in lent_to(member))
    return REQUISITION + FOR_EACH_WIN * sum(report.won for report in campaign.reports) - lent


def _borrow(who: Id, campaign: Campaign, draft: Draft) -> Campaign:
    name, names = campaign.member(who).name, _chosen(draft)
    news = f"The agency lends {name}: {listed(map(book.title, names))}." if names else f"{name} has nothing on loan."
    return tell(note_member(campaign, who, lent=names), news)


def equipping(campaign: Campaign, reserve: int) -> Iterator[Errand]:
    """A bot keeps a `reserve` of money."""
    crafted, left = anyone_has(campaign, book.CRAFTSMAN), left_to_requisition(campaign)
    prices, listed_at = _prices(crafted=crafted), _prices(crafted=False)
    for member in campaign.team:
        agent, lent = agent_for(campaign, member), lent_to(member)
        wanted = _wishes(agent, prices, min(2000, campaign.money - reserve))
        yield Errand(
            f"buy:{member.id}",
            COUNTER,
            f"Buy kit for {member.name}",
            f"{listed(map(book.title, kit_of(agent))) or 'Nothing yet'}.",
            partial(_buy, member.id, prices),
            price="Half price: a Craftsman" if crafted else "From $50",
            member=member.id,
            icon="shopping-bag",
            form=partial(_form, agent, prices, campaign.money),
            worth=2 if wanted else 0,
            draft=partial(_as_draft, wanted),
        )
        budget = left + sum(listed_at[name] for name in lent)
        wanted = _wishes(agent, listed_at, budget) if member.id in campaign.party and not lent else []
        yield Errand(
            f"requisition:{member.id}",
            COUNTER,
            f"Requisition for {member.name}",
            f"On loan: {listed(map(book.title, lent))}." if lent else "The agency lends it for the next mission.",
            partial(_borrow, member.id),
            price=f"Free, up to ${budget:,}",
            member=member.id,
            icon="file-text",
            form=partial(_form, agent, listed_at, budget, lent),
            worth=0.2 + agent.dossier.hacker / 100 if wanted else 0,
            draft=partial(_as_draft, wanted),
        )
