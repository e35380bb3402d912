"""The rules that every book shares, as the spy game has them."""

import pytest

from skirmish.campaign import choices, measuring
from skirmish.campaign.beginning import begin
from skirmish.campaign.changes import change_member, with_lieutenant
from skirmish.campaign.offers import pressure_of
from skirmish.campaign.showing import epilogue, overview
from skirmish.campaign.sorties import digest_of, loaded_for, scenario_for
from skirmish.campaign.state import FINALE, Measure
from skirmish.engine.values import Refused
from tests.campaign.staging import begun, ended, in_week, offering


def first(campaign):
    return campaign.member(campaign.party[0])


def test_a_seed_gives_the_same_campaign_and_one_click_sets_out():
    campaign = begun()
    assert begin("Spy Skirmish", 1) == campaign
    shown = overview(campaign)
    assert (len(shown.offers), shown.barred, sum(card.going for card in shown.members)) == (3, "", 3)
    pieces = loaded_for(choices.set_out(campaign), campaign.chosen).scenario.start.pieces.values()
    assert [each.name for each in pieces if each.side == "agents"] == [campaign.member(w).name for w in campaign.party]


def test_a_party_has_its_limits():
    campaign = begun()
    spare = next(member.id for member in campaign.members if member.id not in campaign.party)
    with pytest.raises(Refused, match="Only 3 can go"):
        choices.toggle_member(campaign, spare)
    for who in campaign.party:
        campaign = choices.toggle_member(campaign, who)
    with pytest.raises(Refused, match="Somebody must go"):
        choices.set_out(campaign)
    with pytest.raises(Refused, match="Out for 2 weeks"):
        choices.toggle_member(change_member(campaign, spare, wounds=4), spare)
    with pytest.raises(Refused, match="under way"):
        choices.lie_low(choices.set_out(begun()))


@pytest.mark.usefixtures("undrafted")
class TestAWeek:
    def test_a_win_brings_its_prize_and_merit_and_a_loud_one_heat(self):
        before = offering(in_week(2, clock=2), "setback")
        after = ended(before, loud=True)
        assert (after.week, after.clock, after.heat) == (3, 1, 2)
        assert after.money == before.money + before.offers[0].prize.money > before.money
        assert [member.merit for member in after.members] == [2, 2, 2, 0]
        assert pressure_of(after, "funds") == pytest.approx(pressure_of(after._replace(heat=0), "funds") + 0.05)

    def test_an_offer_that_is_lost_or_lapses_has_its_price(self):
        before = offering(in_week(2, clock=0), "setback")
        assert ended(before, won=False).clock == 2
        lasting = before._replace(offers=(before.offers[0]._replace(last_week=3),))
        assert choices.lie_low(lasting).clock == 1
        assert choices.lie_low(choices.lie_low(lasting)).clock == 3

    def test_wounds_heal_only_at_home(self):
        before = begun()
        name, who = first(before).name, first(before).id
        hurt = ended(before, pieces={name: {"brawn": 3}})
        assert hurt.member(who).wounds == 2
        assert choices.lie_low(hurt).member(who).wounds == 1
        sent = offering(hurt, "setback")._replace(party=(who,))
        assert [each["brawn"] for each in choices.set_out(sent).sortie.scenario["figures"] if each["name"] == name] == [
            3
        ]
        assert ended(sent).member(who).wounds == 2

    def test_the_dead_stay_dead_and_a_team_that_is_wiped_out_goes_on(self):
        before = begun()
        after = ended(before, won=False, pieces={before.member(who).name: {"status": "dead"} for who in before.party})
        assert not after.result
        assert [member.status for member in after.members] == ["dead"] * 3 + ["free"] * 3
        assert after.members[0].fate == f"Killed at {before.offer(before.chosen).place} in week 1"

    def test_a_lieutenant_is_taken_and_talks_or_escapes_and_hardens(self):
        before = offering(begun(), "lieutenant")
        sought = before.lieutenant(before.offers[0].about)
        assert [each.status for each in ended(before).villain.lieutenants] == ["taken", "known", "hidden"]
        killed = ended(before, pieces={sought.person.name: {"status": "dead"}})
        assert [each.status for each in killed.villain.lieutenants] == ["dead", "hidden", "hidden"]
        assert ended(before, won=False).lieutenant(sought.id).escapes == 1

    def test_the_third_step_breaks_a_prisoner_out(self):
        before = in_week(7, clock=8, steps=2)
        sprung = choices.lie_low(with_lieutenant(before, before.villain.lieutenants[0]._replace(status="taken")))
        assert (sprung.steps, *sprung.villain.lieutenants[0][3:]) == (3, "known", 8, 1)

    def test_a_clock_that_strikes_early_costs_a_step(self):
        after = choices.lie_low(in_week(6, clock=11, steps=3))
        assert (after.clock, after.steps, after.result) == (9, 4, "")

    def test_only_the_last_finale_can_lose_a_campaign(self):
        early = offering(in_week(9, clock=5), FINALE)
        fled = ended(early, won=False)
        assert (fled.result, fled.clock, fled.villain.escapes) == ("", 9, 1)
        last = early._replace(clock=12)
        with pytest.raises(Refused):
            choices.lie_low(last)
        lost, won = ended(last, won=False), ended(early)
        assert (lost.result, won.result) == ("lost", "won")
        assert epilogue(won).paragraphs[0] != epilogue(lost).paragraphs[0]
        assert [each.record for each in epilogue(won).roll] == ["1 mission, 1 won"] * 3
        assert overview(won).barred


def test_a_captive_is_put_in_a_rescue():
    before = begun()
    held = ended(before, won=False, pieces={first(before).name: {"status": "unconscious"}})
    (rescue,) = (offer for offer in held.offers if offer.kind == "rescue")
    held = choices.choose_offer(held, rescue.id)
    assert [each["name"] for each in rescue.scenario["figures"] if each.get("captive")] == [first(before).name]
    assert ended(held).member(first(before).id).status == "free"


def test_the_finale_is_offered_in_week_9_and_is_alone_once_the_clock_strikes():
    assert [offer.kind for offer in choices.lie_low(in_week(9, clock=11, steps=3)).offers] == [FINALE]
    opened = choices.lie_low(in_week(8))
    assert FINALE in [offer.kind for offer in opened.offers]
    assert opened.offer(opened.chosen).kind != FINALE


def test_a_figure_says_whom_it_was_measured_with():
    campaign = begun()
    offer, requests = campaign.offer(campaign.chosen), measuring.wanted(campaign)
    assert [each.thorough for each in requests] == [False] * 3 + [True] * 3
    assert overview(campaign).offers[0].difficulty[:3] == ("unmeasured", "", None)
    found = Measure(
        offer.mark, digest_of(scenario_for(campaign, offer, campaign.party)), True, campaign.party, 71, 100, 5, 50
    )
    campaign = measuring.with_measure(campaign, requests[0], found)
    assert overview(campaign).offers[0].difficulty == ("measured", "fair", 0.71, 0.1, "100 test games with this party")
    assert len(measuring.wanted(campaign)) == 4
    assert measuring.with_measure(campaign, requests[0], found._replace(thorough=False, wins=1)) == campaign
    other = overview(choices.toggle_member(campaign, campaign.party[0])).offers[0].difficulty
    assert (other.state, other.words) == ("stale", "100 test games with another party")


def test_next_weeks_offers_are_measured_during_a_mission(monkeypatch):
    monkeypatch.setattr(measuring, "_GAMES", {True: (1, 1)})
    monkeypatch.setattr(measuring, "EXPERT", "careful")
    campaign = choices.set_out(offering(begun(), "setback"))
    request = measuring.wanted(campaign)[3]
    found = measuring.measure(request)
    after = ended(measuring.with_measure(campaign, request, found))
    assert (found.games, after.offers[0].measure, after.foreseen) == (1, found, {})
