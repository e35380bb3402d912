"""Getting rid of Exposure: a holiday, or a death."""

from collections.abc import Iterator
from functools import partial

from skirmish.campaign.book import Errand
from skirmish.campaign.books.agency.sheets import agent_for, with_agent
from skirmish.campaign.changes import add_heat, announce, bench, note_member
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.forms import Draft
from skirmish.engine.values import Id
from skirmish.systems.pointman.book import SURVIVALIST
from skirmish.systems.pointman.state import Agent

COUNTER = "cover"
HOLIDAY, COOLED = 1500, 2
"""What a week away costs, and the Exposure that it takes off."""
FUNERAL, MOURNING = 6000, 2
"""What a faked death costs, and the weeks that it takes."""


def _cooled_by_a_holiday(agent: Agent) -> int:
    return 2 * COOLED if agent.has(SURVIVALIST) else COOLED


def _holiday(who: Id, campaign: Campaign, _: Draft) -> Campaign:
    agent = agent_for(campaign, campaign.member(who))
    exposure, fate = max(0, agent.exposure - _cooled_by_a_holiday(agent)), max(agent.fate, agent.dossier.fate)
    campaign = bench(with_agent(campaign, agent._replace(exposure=exposure, fate=fate)), who, 1, "On holiday")
    return announce(campaign, "wilderness" if agent.has(SURVIVALIST) else "holiday", name=agent.name)


def _fake_a_death(who: Id, campaign: Campaign, _: Draft) -> Campaign:
    agent = agent_for(campaign, campaign.member(who))
    campaign = bench(with_agent(campaign, agent._replace(exposure=0)), who, MOURNING, "Officially dead")
    return announce(add_heat(note_member(campaign, who, has_died=True), -1), "faked_death", name=agent.name)


def lying_low(campaign: Campaign, member: Member, agent: Agent) -> Iterator[Errand]:
    busy = member.away_for if member.away else ""
    room, spent = agent.dossier.most_exposure - agent.exposure, agent.dossier.fate - agent.fate
    is_due = room <= 4 or (member.id not in campaign.party and (agent.exposure >= COOLED or spent > 1))
    yield Errand(
        f"holiday:{member.id}",
        COUNTER,
        "A week in the wilds" if agent.has(SURVIVALIST) else "A holiday",
        f"A week away takes off {_cooled_by_a_holiday(agent)} Exposure, and gives back all Fate.",
        partial(_holiday, member.id),
        cost=0 if agent.has(SURVIVALIST) else HOLIDAY,
        price="Free" if agent.has(SURVIVALIST) else "",
        barred=busy or ("" if agent.exposure or spent > 0 else "There is nothing to recover from"),
        member=member.id,
        icon="plane",
        worth=2.5 if is_due and (member.id not in campaign.party or _can_spare_one(campaign)) else 0,
    )
    once = "Nobody would believe it a second time" if member.own.get("has_died") else ""
    yield Errand(
        f"death:{member.id}",
        COUNTER,
        "A very public death",
        f"It ends all Exposure and takes off 1 heat. It takes {MOURNING} weeks, and works only once.",
        partial(_fake_a_death, member.id),
        cost=FUNERAL,
        barred=once or busy or ("" if agent.exposure else "There is no Exposure to lose"),
        member=member.id,
        icon="skull",
        worth=5 if room <= 3 and agent.exposure > 2 * COOLED and _can_spare_one(campaign) else 0,
    )


def _can_spare_one(campaign: Campaign) -> bool:
    return sum(member.available for member in campaign.team) > len(campaign.party)
