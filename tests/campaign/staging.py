"""Campaigns whose missions are given an ending without being played."""

from functools import cache

from skirmish.campaign import offers
from skirmish.campaign.aftermath import finish
from skirmish.campaign.beginning import begin
from skirmish.campaign.choices import set_out
from skirmish.campaign.sorties import loaded_for


@cache
def begun(system="spy-skirmish", seed=1):
    """Drafting offers is the slow part, so tests share this. Nothing changes a campaign in place."""
    return begin(system, seed)


def ended(campaign, *, won=True, loud=False, pieces=None, **ledger):
    """The campaign after its chosen mission. The party gets away, but for `pieces`: changes to each, by his name."""
    campaign = campaign if campaign.sortie else set_out(campaign)
    scenario = loaded_for(campaign, campaign.sortie.offer).scenario
    world, (ours, theirs) = scenario.start, scenario.sides
    changes = {campaign.member(who).name: {"status": "escaped"} for who in campaign.party}
    for name, change in (pieces or {}).items():
        changes[name] = changes.get(name, {}) | change
    world = world._replace(
        pieces={who: piece._replace(**changes.get(piece.name, {})) for who, piece in world.pieces.items()},
        ledger=world.ledger._replace(alarm=loud, **ledger),
        agenda=(),
        result=ours if won else theirs,
        grade=("loud" if loud else "silent") if won else "loss",
    )
    return finish(campaign, scenario, world)


def in_week(week, **fields):
    """The spy campaign in a later week, with nothing on offer."""
    return begun()._replace(week=week, offers=(), chosen="", **fields)


def offering(campaign, kind):
    """A spy campaign with one offer, of some kind, which is chosen."""
    offer = _first_offer(kind)._replace(last_week=campaign.week)
    return campaign._replace(offers=(offer,), chosen=offer.id)


@cache
def _first_offer(kind):
    about = begun().villain.lieutenants[0].id if kind == "lieutenant" else ""
    return offers._with_new(in_week(1), kind, about).offers[0]
