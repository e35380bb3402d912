"""Bots play a campaign, by the same choices that a player has."""

from collections.abc import Iterator

from skirmish.ai.expert.haste import hasty_plan
from skirmish.campaign.aftermath import finish
from skirmish.campaign.choices import best_errand, best_offer, choose_offer, lie_low, run_errand, set_out
from skirmish.campaign.file import CampaignFile
from skirmish.campaign.measuring import seats_for
from skirmish.campaign.parties import fittest
from skirmish.campaign.sorties import loaded_for
from skirmish.campaign.state import Campaign
from skirmish.engine.values import Refused
from skirmish.play.autosaves import saved
from skirmish.play.match import Match
from skirmish.play.plans import Strategy, played
from skirmish.rules.system import EXPERT

MOST_WEEKS = 40
"""A written campaign may go round and round while its missions are lost."""
_MOST_ERRANDS = 60


def made_ready(campaign: Campaign) -> Campaign:
    """With a week's choices made: either the party has set out, or the week has gone by."""
    campaign, refused = _picked(campaign), frozenset[str]()
    for _ in range(_MOST_ERRANDS):
        if not (errand := best_errand(campaign, refused)):
            break
        try:
            campaign = run_errand(campaign, errand.id, errand.draft() if errand.draft else None)
        except Refused:
            refused |= {errand.id}
    campaign = _picked(campaign)
    return set_out(campaign) if best_offer(campaign) else lie_low(campaign)


def _picked(campaign: Campaign) -> Campaign:
    offer = best_offer(campaign)
    return choose_offer(campaign, offer.id)._replace(party=fittest(campaign, offer)) if offer else campaign


def play_sortie(campaign: Campaign, bot: str = EXPERT) -> Match:
    """The mission under way, from its start. The expert plans it hastily."""
    assert campaign.sortie
    loaded = loaded_for(campaign, campaign.sortie.offer)
    plan = hasty_plan(loaded.scenario) if bot == EXPERT else None
    return played(loaded, seats_for(loaded.scenario, bot), campaign.sortie.seed, Strategy(plan))


def play_out(campaign: Campaign, bot: str = EXPERT, file: CampaignFile | None = None) -> Iterator[Campaign]:
    """The campaign after each week, to its end. It is kept in any `file`."""
    while not campaign.result and campaign.week <= MOST_WEEKS:
        campaign = campaign if campaign.sortie else made_ready(campaign)
        if file:
            file.keep(campaign)
        if campaign.sortie:
            match = play_sortie(campaign, bot)
            if file:
                file.finish(saved(match))
            campaign = file.campaign if file else finish(campaign, match.scenario, match.game.world)
        yield campaign
