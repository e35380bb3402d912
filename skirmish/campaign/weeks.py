"""The turn of the week: what lapses, who heals, how far the plot gets, and what is offered next."""

from collections.abc import Sequence

from skirmish.campaign.books import book_of
from skirmish.campaign.changes import announce, with_lieutenant
from skirmish.campaign.chapters import offering
from skirmish.campaign.effects import bring_about
from skirmish.campaign.offers import restocked, still_stands
from skirmish.campaign.parties import is_last_chance, picked_afresh, too_few
from skirmish.campaign.people import book_recruit, join
from skirmish.campaign.state import FINALE, FINALE_WEEKS, HOURS, Campaign, Effect, Member, Offer
from skirmish.engine.values import Id
from skirmish.generator.missions.casting import facts_of

STEP_HOURS = (3, 6, 9, HOURS)
"""When each of a plot's steps is taken. The last is the villain's victory."""
_SPRINGING = 3
"""With this step, the villain breaks out the first of his lieutenants to have been taken alive."""


def forfeit(campaign: Campaign, offer: Offer) -> Campaign:
    """Pay the price of an offer that has lapsed or been lost."""
    return book_of(campaign.system).ignored(bring_about(campaign, offer.price, offer.about), offer)


def next_week(campaign: Campaign, went: Sequence[Id] = (), chapters: Sequence[Id] = ()) -> Campaign:
    """`went` are those who did not rest. A written campaign goes on to some `chapters`."""
    if not campaign.written:
        campaign = _lapsed(campaign)
    campaign = book_of(campaign.system).weekly(campaign)
    members = tuple(_a_week_on(member, rested=member.id not in went) for member in campaign.members)
    campaign = campaign._replace(members=members, week=campaign.week + 1)
    if campaign.written:
        return picked_afresh(reinforced(offering(campaign, list(chapters))))
    campaign = reinforced(_plotted(campaign._replace(clock=min(HOURS, campaign.clock + 1))))
    if is_last_chance(campaign):
        campaign = announce(campaign, "finale_forced", "attention")
    elif campaign.week == FINALE_WEEKS[0]:
        campaign = announce(campaign, "finale_opens", "attention")
    standing = tuple(offer for offer in campaign.offers if still_stands(campaign, offer))
    return picked_afresh(restocked(campaign._replace(offers=standing)))._replace(foreseen={})


def _lapsed(campaign: Campaign) -> Campaign:
    ending = [offer for offer in campaign.offers if offer.last_week <= campaign.week]
    campaign = campaign._replace(offers=tuple(offer for offer in campaign.offers if offer not in ending))
    for offer in ending:
        if offer.kind != FINALE and still_stands(campaign, offer):
            if offer.price != Effect():
                campaign = announce(campaign, "lapsed", place=offer.place)
            campaign = forfeit(campaign, offer)
    return campaign


def _a_week_on(member: Member, *, rested: bool) -> Member:
    away = max(0, member.away - 1)
    heals = rested and member.status == "free"
    return member._replace(wounds=max(0, member.wounds - heals), away=away, away_for=member.away_for if away else "")


def _plotted(campaign: Campaign) -> Campaign:
    """A clock that strikes before the finale is on offer costs a further step, and goes back to the one before."""
    while campaign.steps < len(STEP_HOURS) - 1 and campaign.clock >= STEP_HOURS[campaign.steps]:
        step = campaign.villain.plot.steps[campaign.steps]
        campaign = announce(campaign, "step", "theirs", step=step[:1].lower() + step[1:])
        campaign = campaign._replace(steps=campaign.steps + 1)
        held = sorted((each for each in campaign.villain.lieutenants if each.status == "taken"), key=lambda x: x.since)
        if campaign.steps == _SPRINGING and held:
            sprung = held[0]._replace(status="known", since=campaign.week, escapes=held[0].escapes + 1)
            campaign = with_lieutenant(campaign, sprung)
            campaign = announce(campaign, "lieutenant_sprung", "theirs", **facts_of(sprung.person, "target"))
    if campaign.clock >= HOURS and campaign.week < FINALE_WEEKS[0]:
        return announce(campaign._replace(clock=STEP_HOURS[-2], steps=campaign.steps + 1), "strikes", "theirs")
    return campaign


def reinforced(campaign: Campaign) -> Campaign:
    """With replacements, if the team is too few, or cannot field a party in a week when it must."""
    fewest = 0 if campaign.written else book_of(campaign.system).terms.team[0]
    while len(campaign.team) < fewest or too_few(campaign):
        campaign = join(campaign, book_recruit(campaign))
        campaign = announce(campaign, "replacement", name=campaign.members[-1].name)
    return campaign
