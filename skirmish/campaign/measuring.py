"""Measuring offers with the party that would go. It is slow, so it is asked for as plain data and done elsewhere."""

from typing import TYPE_CHECKING, NamedTuple

from skirmish.campaign.changes import with_offer
from skirmish.campaign.effects import bring_about
from skirmish.campaign.offers import MOST_OFFERS
from skirmish.campaign.parties import party_for
from skirmish.campaign.sorties import digest_of, load, scenario_for
from skirmish.campaign.state import FINALE, Campaign, Measure, Offer
from skirmish.campaign.weeks import next_week
from skirmish.engine.dice import derive
from skirmish.files.scenarios.loading import Loaded
from skirmish.play.plans import Strategy, played
from skirmish.play.seats import DEFAULT_BOT
from skirmish.rules.system import EXPERT, Scenario

if TYPE_CHECKING:  # A campaign's screen must open without the expert being imported.
    from skirmish.ai.expert.expert import Plan

_GAMES = {False: (10, 5), True: (100, 50)}
"""The expert's and careful play's, by whether the measure is thorough."""


class Request(NamedTuple):
    """For the offer that is at some place in the campaign's list; or if `ahead`, in the list that would come next."""

    campaign: Campaign
    number: int
    thorough: bool
    ahead: bool
    key: str
    """Two requests with the same key give the same measure."""


def seats_for(scenario: Scenario, bot: str) -> dict[str, str]:
    return dict.fromkeys(scenario.sides, DEFAULT_BOT) | {next(iter(scenario.sides)): bot}


def is_current(campaign: Campaign, offer: Offer) -> bool:
    """Whether its measure is of just the scenario that would be played."""
    return offer.measure is not None and offer.measure.digest == _digest(campaign, offer)


def _digest(campaign: Campaign, offer: Offer) -> str:
    return digest_of(scenario_for(campaign, offer, party_for(campaign, offer)))


def wanted(campaign: Campaign) -> list[Request]:
    """The most wanted first: a hasty figure for every offer, and then a thorough one.

    During a mission they are for the offers that would follow if it were won.
    """
    if campaign.result:
        return []
    if sortie := campaign.sortie:
        if campaign.written or campaign.offer(sortie.offer).kind == FINALE:
            return []
        had = {number: measure.thorough for number, measure in campaign.foreseen.items()}
        keys = {number: f"after {campaign.week} {sortie.offer} {number}" for number in range(MOST_OFFERS)}
    else:
        offers = [(n, offer) for n, offer in enumerate(campaign.offers) if party_for(campaign, offer)]
        offers.sort(key=lambda pair: (pair[1].measure is not None, pair[1].id != campaign.chosen))
        keys = {number: _digest(campaign, offer) for number, offer in offers}
        had = {n: offer.measure.thorough for n, offer in offers if offer.measure and offer.measure.digest == keys[n]}
    jobs = [(n, False) for n in keys if n not in had] + [(n, True) for n in keys if not had.get(n)]
    return [Request(campaign, n, thorough, bool(sortie), f"{keys[n]} {thorough}") for n, thorough in jobs]


def _after_a_win(campaign: Campaign) -> Campaign:
    """A guess at next week, in which nobody is hurt."""
    assert campaign.sortie
    taken, party = campaign.offer(campaign.sortie.offer), campaign.sortie.party
    campaign = campaign._replace(sortie=None, offers=tuple(each for each in campaign.offers if each.id != taken.id))
    return next_week(bring_about(campaign, taken.prize, taken.about), party)


def measure(request: Request) -> Measure:
    """It has no games if the list that would come next has no such offer, or nobody to send."""
    campaign = _after_a_win(request.campaign) if request.ahead else request.campaign
    if request.number >= len(campaign.offers) or not party_for(campaign, campaign.offers[request.number]):
        return Measure("", "", True, (), 0, 0, 0, 0)
    offer = campaign.offers[request.number]
    party = party_for(campaign, offer)
    data = scenario_for(campaign, offer, party)
    digest, loaded = digest_of(data), load(campaign, offer, data)
    games, careful_games = _GAMES[request.thorough]
    from skirmish.ai.expert.haste import hasty_plan

    wins = _wins(loaded, EXPERT, None if request.thorough else hasty_plan(loaded.scenario), games)
    careful = _wins(loaded, DEFAULT_BOT, None, careful_games)
    if careful / careful_games > wins / games:  # Careful play is one of his ways.
        wins, games = careful, careful_games
    return Measure(offer.mark, digest, request.thorough, party, wins, games, careful, careful_games)


def _wins(loaded: Loaded, bot: str, plan: "Plan | None", games: int) -> int:
    seats = seats_for(loaded.scenario, bot)
    ends = (played(loaded, seats, derive("measure", game) % 10**9, Strategy(plan)).game.world for game in range(games))
    return sum(end.result == next(iter(seats)) for end in ends)


def with_measure(campaign: Campaign, request: Request, found: Measure) -> Campaign:
    """The campaign may have moved on since the request. A measure never takes the place of a better one."""
    if request.ahead and campaign.sortie and campaign.sortie == request.campaign.sortie:
        return campaign._replace(foreseen=campaign.foreseen | {request.number: found})
    for offer in campaign.offers:
        if offer.mark == found.mark:
            digest, old = _digest(campaign, offer), offer.measure
            if old is None or (found.digest == digest, found.thorough) >= (old.digest == digest, old.thorough):
                return with_offer(campaign, offer._replace(measure=found))
    return campaign
