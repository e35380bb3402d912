"""Campaigns that are cheap to test: they have only the offers that are asked for, all in one place."""

from functools import cache

import pytest

from skirmish.campaign import beginning, offers
from skirmish.campaign.choices import errands_of
from skirmish.campaign.state import Lieutenant
from skirmish.files.scenarios import loading
from skirmish.generator.missions import draft_mission
from tests.campaign import errands

_BOARDS = {}


@pytest.fixture
def one_place(monkeypatch, undrafted):
    """Every mission is in the same place, whose board is built once, and only those that are asked for are drafted."""
    board_of = loading.board_of

    def remembered(document, picture):
        if (key := repr(document.data)) not in _BOARDS:
            _BOARDS[key] = board_of(document, picture)
        return _BOARDS[key]

    monkeypatch.setattr(loading, "board_of", remembered)
    monkeypatch.setattr(beginning, "restocked", lambda campaign: campaign)
    monkeypatch.setattr(
        offers, "draft_mission", lambda system, _, **more: draft_mission(system, 3, **more | {"kind": "bank"})
    )


@cache
def bare(system):
    """A new campaign with no lieutenants. Under `one_place` it has no offers."""
    campaign = beginning.begin(system, 1)
    return campaign._replace(villain=campaign.villain._replace(lieutenants=()))


def errand(campaign, start):
    """The first whose id starts so."""
    return next(each for each in errands_of(campaign) if each.id.startswith(start))


def run(campaign, start, **entries):
    return errands.run(campaign, errand(campaign, start).id, **entries)


def piece(campaign, number):
    return errands.piece(campaign, campaign.members[number].id)


def facing(campaign, trait):
    lieutenant = Lieutenant("x", campaign.villain.person._replace(name="X"), trait)
    return campaign._replace(villain=campaign.villain._replace(lieutenants=(lieutenant,)))
