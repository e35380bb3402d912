"""Running an errand, and reading its effect from the game that would follow."""

from skirmish.campaign.beginning import with_team
from skirmish.campaign.choices import errands_of, run_errand
from skirmish.campaign.sorties import loaded_for
from tests.campaign.staging import begun


def with_kept_team(system, **team):
    campaign = with_team(begun(system)._replace(members=()), team)
    return campaign._replace(party=tuple(member.id for member in campaign.members))


def game(campaign):
    return loaded_for(campaign, campaign.chosen).scenario


def piece(campaign, who):
    return next(each for each in game(campaign).start.pieces.values() if each.name == campaign.member(who).name)


def helpers(campaign):
    return [each for each in game(campaign).start.pieces.values() if (each.side, each.status) == ("agents", "reserve")]


def errand(campaign, which):
    return next(each for each in errands_of(campaign) if each.id == which)


def filled_in(campaign, which, **draft):
    return errand(campaign, which).form().draft | {key.replace("_", "-"): value for key, value in draft.items()}


def run(campaign, which, **draft):
    return run_errand(campaign, which, filled_in(campaign, which, **draft) if draft else None)
