"""The Psirarchy between missions."""

from functools import cache

import pytest

from skirmish.campaign import offers
from skirmish.campaign.beginning import with_team
from skirmish.campaign.books.conspiracy import assets
from skirmish.campaign.books.conspiracy.tables import OWN
from skirmish.campaign.changes import change_member, note
from skirmish.campaign.choices import lie_low
from skirmish.campaign.parties import picked_afresh
from skirmish.campaign.showing import epilogue, overview
from skirmish.engine.values import Refused
from skirmish.systems.psirarchy import book
from tests.campaign.bare import bare, errand, facing, one_place, piece, run  # noqa: F401
from tests.campaign.errands import game
from tests.campaign.staging import ended

pytestmark = pytest.mark.usefixtures("one_place")


@cache
def cell():
    """With no offer, $50,000, no lieutenant's trait, and an agenda that needs the police."""
    return note(bare("psirarchy")._replace(money=50_000), agenda="Sanctuary")


def with_assets(campaign, **worths):
    for line, worth in worths.items():
        campaign = assets.with_worth(campaign, line, worth)
    return campaign


@cache
def mission(kind="small", **worths):
    campaign = offers._with_new(with_assets(cell(), **worths)._replace(steps=6), kind, "")._replace(steps=0)
    return picked_afresh(campaign._replace(offers=(campaign.offers[0]._replace(last_week=1),)))


def at_hand(campaign):
    return {asset.name: asset.tags for asset in game(campaign).start.ledger.assets}


def roles(stage):
    return [figure.role for figure in stage.start.pieces.values() if figure.side == "opposition"]


@pytest.mark.parametrize(("kind", "worth"), [("small", 1), ("medium", 2), ("large", 3)])
def test_an_assets_worth_is_the_number_of_operations_that_win_it(kind, worth):
    campaign = mission(kind)
    assert len(game(campaign).stages) == worth
    grade = assets.grade_of(campaign.offers[0].own["line"], worth)
    assert grade.name not in at_hand(campaign)
    won, lost = (
        ended(campaign, won=won)._replace(offers=campaign.offers, chosen=campaign.chosen) for won in (True, False)
    )
    assert (at_hand(won)[grade.name], at_hand(lost)) == (grade.tags, at_hand(campaign))


def test_the_small_assets_are_the_books_and_each_grade_does_more():
    assert {small.name: small.tags for small, *_ in OWN.assets.values()} == book.ASSETS
    for small, medium, large in OWN.assets.values():
        assert set(small.tags) < set(medium.tags) < set(large.tags) <= set(book.TAGS)


def test_a_cell_has_only_its_own_assets_and_a_greater_replaces_a_lesser():
    assert list(at_hand(mission())) == ["Criminal Contact"]
    assert list(at_hand(assets.gain(mission(), "crime", 3))) == ["Crime Boss"]


def test_a_kept_cell_keeps_its_assets_and_burn_outs():
    kept = {"assets": ["Security Agency", {"name": "Night Porter", "tags": ["lock"]}]}
    kept["members"] = [{"name": "Ana", "tp": 1, "burnouts": 1}]
    campaign = with_team(mission()._replace(members=(), party=("ana",)), kept)
    assert (list(at_hand(campaign)), piece(campaign, 0).burnouts) == (["Security Agency", "Night Porter"], 1)
    assert assets.worth_of(campaign, "security") == 1


def test_a_threat_that_is_left_costs_an_asset_a_grade_and_a_large_one_takes_two_operations():
    campaign = mission("raid", crime=3)
    assert (len(game(campaign).stages), overview(campaign).offers[0].price) == (
        2,
        ("The Crime Boss falls a grade",),
    )
    after = (ended(campaign), ended(campaign, won=False), lie_low(campaign))
    assert [assets.worth_of(each, "crime") for each in after] == [3, 2, 2]


def test_security_turns_a_threat_aside_by_its_worth():
    kept = [
        sum(assets.worth_of(assets.strike_at(guarded._replace(seed=n), "crime"), "crime") for n in range(90))
        for guarded in (with_assets(cell(), security=worth) for worth in range(4))
    ]
    assert (kept[0], kept[3], kept == sorted(set(kept))) == (0, 90, True)


def test_a_stalker_who_is_ignored_joins_one_mission():
    stalked = lie_low(mission("stalker"))._replace(offers=mission().offers, chosen=mission().chosen)
    assert ("stalker" in roles(game(mission())), "stalker" in roles(game(stalked))) == (False, True)
    assert not ended(picked_afresh(stalked)).own["stalked"]


def test_the_hunters_change_the_missions():
    assert "null" in roles(game(facing(mission(), "nulls")))
    assert "stalker" in roles(game(facing(mission("finale"), "stalkers")).stages[-1])
    sight = game(mission()).setting.rules.watcher_sight
    assert game(facing(mission(), "wakeful")).setting.rules.watcher_sight == sight + 1


def test_a_firm_pays_every_week_and_half_under_audit():
    rich = with_assets(cell(), money=2)
    assert [lie_low(each).money - 50_000 for each in (cell(), rich, facing(rich, "audit"))] == [0, 1200, 600]


def test_the_agenda_thins_the_finale_and_has_its_say_in_the_epilogue():
    poor = mission("finale")
    rich = with_assets(poor, police=3, security=3)
    assert (assets.progress(poor), assets.progress(rich)) == (0, 6)
    stages = zip(game(poor).stages, game(with_assets(poor, police=2)).stages, strict=True)
    assert [len(roles(before)) - len(roles(after)) for before, after in stages] == [1, 1]
    agenda = OWN.agendas["Sanctuary"]
    assert agenda.met in epilogue(ended(rich)).paragraphs
    assert agenda.unmet in epilogue(ended(poor)).paragraphs


def test_the_agenda_is_chosen_before_the_first_mission():
    assert assets.progress(run(mission(), "agenda", agenda=("Quiet Money",))) == 1
    with pytest.raises(StopIteration):
        errand(ended(mission()), "agenda")


def test_groundwork_serves_in_every_operation_and_costs_more_for_each():
    campaign = before = mission("medium")
    for key in OWN.groundwork:
        campaign = run(campaign, key)
    assert campaign.money == 50_000 - 1.5 * sum(each.cost for each in OWN.groundwork.values())
    for old, new in zip(game(before).stages, game(campaign).stages, strict=True):
        rules = new.setting.rules
        assert (rules.notices - old.setting.rules.notices, rules.pool_dice, rules.fog) == (1, 5, False)
        assert len(roles(new)) == len(roles(old)) - 1
    assert "Borrowed Specialist" in at_hand(campaign)
    assert [entry["name"] for entry in ended(campaign, won=False).roster["assets"]] == ["Criminal Contact"]


def test_a_won_mission_gives_one_of_the_books_three_choices():
    who = mission().party[0]
    name = mission().member(who).name
    won = ended(mission(), pieces={name: {"burnouts": 1}})
    assert run(won, f"awaken {who}", talent=("Dowsing",)).member(who).sheet["talents"][-1] == "Dowsing"
    assert run(won, f"train {who}", talent=("Pilot",)).member(who).sheet["talents"][-1] == "Pilot"
    rested = run(won, f"recover {who}")
    assert (rested.member(who).sheet["burnouts"], overview(rested).members[0].may_advance) == (0, False)
    assert not any(card.may_advance for card in overview(ended(mission(), won=False)).members)
    with pytest.raises(Refused, match="no burn-out"):
        run(ended(mission()), f"recover {who}")


def test_hits_and_burn_outs_are_wounds_and_wounds_are_stress():
    first = mission().members[0]
    assert ended(mission(), pieces={first.name: {"hits": 1, "burnouts": 1}}).member(first.id).wounds == 2
    assert piece(change_member(mission(), first.id, wounds=2), 0).stress == 4


def test_whoever_is_down_after_a_loss_is_taken_and_a_third_burn_out_is_the_end():
    first = mission().members[0]

    def fate(status, campaign, *, won):
        return ended(campaign, won=won, pieces={first.name: {"status": status}}).member(first.id).status

    assert [fate("unconscious", mission(), won=won) for won in (True, False)] == ["free", "captured"]
    assert {fate("dead", mission()._replace(seed=n), won=True) for n in range(6)} == {"dead", "left"}


def test_the_newly_awakened_can_be_brought_in_and_rebuilt():
    campaign = run(mission(), "recruit")
    who = campaign.members[-1].id
    sheet = run(campaign, f"build {who}", best=("PK",), worst=("TP",), talents=("Thief",)).member(who).sheet
    assert (campaign.money, sheet["pk"], sheet["tp"], sheet["talents"]) == (46_000, 1, -1, ["Thief"])
