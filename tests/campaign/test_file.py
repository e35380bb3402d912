import json
import zipfile

import pytest

from skirmish.campaign import choices, file
from skirmish.campaign.file import CampaignFile, Damaged
from skirmish.campaign.listings import kept_campaigns
from skirmish.campaign.state import Measure
from skirmish.engine.questions import PASS, Order
from skirmish.files.errors import BadInput
from skirmish.play.autosaves import saved
from tests.campaign.staging import begun

pytestmark = pytest.mark.usefixtures("undrafted")


def under_way(campaign):
    kept = CampaignFile.create(campaign)
    kept.keep(choices.set_out(campaign))
    match = kept.match()
    match.play()
    match.give(Order(PASS))
    match.play()
    kept.keep_game(saved(match))
    return kept, match


def test_a_campaign_comes_back_as_it_was_kept():
    campaign = begun()._replace(foreseen={1: Measure("a", "b", True, ("c",), 1, 2, 3, 4)})
    kept = CampaignFile.create(campaign)
    assert CampaignFile.open(kept.path).campaign == campaign
    assert [(each.title, each.week) for each in kept_campaigns()] == [(campaign.title, "Week 1 of 13")]
    with pytest.raises(BadInput, match="already"):
        CampaignFile.create(campaign, kept.path)


def test_a_mission_is_resumed_called_off_replayed_and_taken_back():
    kept, match = under_way(begun())
    kept = CampaignFile.open(kept.path)
    again = kept.match()
    assert (again.game.position, again.game.world) == (match.game.position, match.game.world)
    kept.finish(saved(again))
    kept = CampaignFile.open(kept.path)
    kept.check()
    assert (kept.campaign.week, kept.campaign.reports[0].verdict, len(kept.campaign.team)) == (2, "Called off", 4)
    assert kept.replay(0).game.world == match.game.world
    kept.take_back()
    assert (kept.campaign, kept.has_replay(0), kept.can_take_back) == (begun(), False, False)


def test_ironman_has_no_way_back():
    kept, match = under_way(begun()._replace(ironman=True))
    assert (kept.can_take_back, match.stakes.rewinds_left, kept.match().stakes.rewinds_left) == (False, 0, 0)


def test_the_oldest_replays_go_when_there_is_no_room(monkeypatch):
    monkeypatch.setattr(file, "MOST_REPLAYS", 10)
    kept, match = under_way(begun())
    kept.finish(saved(match))
    assert (len(kept.campaign.reports), kept.has_replay(0)) == (1, False)


@pytest.mark.parametrize("spoil", [lambda b: b[: len(b) // 2], lambda b: b[:900] + bytes(9) + b[909:], lambda b: b""])
def test_a_damaged_file_offers_the_last_good_one_and_is_kept(spoil):
    kept = CampaignFile.create(begun())
    kept.keep(begun()._replace(money=1))
    kept.path.write_bytes(spoilt := spoil(kept.path.read_bytes()))
    with pytest.raises(Damaged) as raised:
        CampaignFile.open(kept.path)
    assert raised.value.last_good
    assert CampaignFile.recover(kept.path).campaign == begun()
    assert kept.path.with_suffix(".bak").read_bytes() == spoilt


def test_a_newer_format_is_refused_and_not_called_damaged(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "new.campaign", "w") as archive:
        archive.writestr("campaign.json", json.dumps({"format": 2}))
    with pytest.raises(BadInput, match="Upgrade Skirmish"):
        CampaignFile.open(path)


def test_one_window_does_not_write_over_another():
    kept = CampaignFile.create(begun())
    CampaignFile.open(kept.path).keep(begun()._replace(money=1))
    with pytest.raises(BadInput, match="another window"):
        kept.keep(begun()._replace(money=2))
    assert CampaignFile.open(kept.path).campaign.money == 1
