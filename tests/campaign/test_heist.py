"""HEIST between jobs."""

from functools import cache

import pytest

from skirmish.campaign import offers
from skirmish.campaign.aftermath import finish
from skirmish.campaign.auto import made_ready, play_sortie
from skirmish.campaign.beginning import with_team
from skirmish.campaign.books.heist import BOOK
from skirmish.campaign.books.underworld import hideout, takings
from skirmish.campaign.books.underworld.tables import OWN
from skirmish.campaign.changes import change_member, change_sheet, note
from skirmish.campaign.choices import lie_low
from skirmish.campaign.parties import hindrance, picked_afresh
from skirmish.campaign.people import book_recruit, join
from skirmish.campaign.showing import epilogue, overview
from skirmish.engine.values import Refused
from tests.campaign.bare import bare, errand, facing, one_place, piece, run  # noqa: F401
from tests.campaign.errands import game
from tests.campaign.staging import ended

pytestmark = pytest.mark.usefixtures("one_place")
TALKER, LOCKS, WIRES, DRIVER = range(4)


@cache
def job(kind="funds"):
    """With one offer, which is hard enough to have traps, $50,000, and no lieutenant's trait."""
    campaign = offers._with_new(bare("heist")._replace(steps=8), kind, "")._replace(steps=0, money=50_000)
    return picked_afresh(campaign)._replace(party=tuple(member.id for member in campaign.members[:3]))


@pytest.fixture
def dice(monkeypatch):
    """Settles what every check between jobs rolls."""
    return lambda *faces: monkeypatch.setattr(hideout, "thrown", lambda *_: faces)


def seen(campaign):
    """The patrols and traps in the crew's view."""
    played = game(campaign)
    view = played.view(played.start, "crew")
    return sum(bool(figure.beat) for figure in view.pieces.values()), len(view.ledger.traps)


def robbed(campaign, **more):
    """After a win in which the prize was carried off."""
    start, holder = game(campaign).start, piece(campaign, TALKER).id
    prize = max(start.ledger.things, key=lambda thing: thing.value)
    return ended(campaign, things=(prize._replace(holder=holder),), **more), prize.value


def test_a_new_crew_stakes_a_fifth_of_its_2d10_thousand_each():
    campaign = bare("heist")
    pips = sum(sum(hideout.thrown(campaign, "money", member.id)) for member in campaign.members)
    assert campaign.money == min(12_000, pips * 200) > 0


def test_a_kept_crew_brings_its_own_gun_and_some_of_its_money():
    members = [{"name": "Ada", "jobs": 2, "weapons": ["zip gun"], "ammo": {}, "wounds": 5}]
    crew = {"money": 174_000, "members": members, "weapons": {"zip gun": {"like": "Glock 17", "magazine": 2}}}
    campaign = with_team(job()._replace(members=(), party=("ada",)), crew)
    assert campaign.money == 12_000
    ada = piece(run(campaign, "restock"), 0)
    assert (ada.guns, ada.stock, ada.health) == ((("Zip Gun", 2),), (("9mm", 2),), 17.5)


# Intel and casing.


def test_patrols_and_traps_are_hidden_until_they_are_bought():
    campaign, traps = job(), len(job().offers[0].scenario["traps"])
    assert seen(campaign) == (0, 0)
    rota, wiring = run(campaign, "rota"), run(campaign, "wiring")
    assert (seen(rota)[0] > 0, seen(rota)[1], rota.money) == (True, 0, 48_500)
    assert seen(wiring) == (0, traps)
    assert "The patrols are known" in overview(rota).offers[0].notes
    with pytest.raises(Refused, match="You have it"):
        run(rota, "rota")


def test_every_job_has_a_day_of_casing_and_a_room_gives_two_more():
    assert [game(each).start.ledger.days for each in (job(), run(job(), "room"))] == [1, 3]


def test_the_best_intel_takes_standing_and_changes_the_job():
    with pytest.raises(Refused, match="standing of 3"):
        run(job(), "keys")
    known = note(job(), wins=3)
    before, after = game(known), game(run(run(run(known, "keys"), "sick"), "dispatcher"))
    locked = {door.id for door in before.board.plan.doors if door.state == "locked"}
    assert locked == set(next(iter(after.start.pieces.values())).keys) != set()
    assert len(after.start.pieces) == len(before.start.pieces) - 1
    assert after.setting.police_delay == before.setting.police_delay + 3


def test_heat_frightened_informers_and_connections_move_the_price_of_intel():
    connected = change_sheet(job(), job().members[0].id, perks=["I Know a Guy", "Veteran"])
    campaigns = (job(), job()._replace(heat=4), facing(job(), "ears"), connected)
    assert [errand(each, "wiring").cost for each in campaigns] == [2000, 2800, 2500, 1400]
    assert hideout.standing(connected) == 1


def test_the_fixers_change_every_job():
    usual = game(job())
    assert game(facing(job(), "police")).setting.police_delay == usual.setting.police_delay - 2
    assert game(facing(job(), "eyes")).setting.rules.sight == usual.setting.rules.sight + 1
    assert {f.armor for f in game(facing(job(), "armoury")).start.pieces.values() if f.role == "guard"} == {5}


# Money.


def test_loot_is_not_money_until_it_is_fenced_and_everyone_takes_a_cut():
    campaign, value = robbed(job())
    assert (campaign.money, takings.stash(campaign)[0]["value"]) == (50_000, value)
    sold, price = run(campaign, "sell"), value * 40 // 100
    assert [takings.saved(member) for member in sold.members] == [price * 8 // 100] * 4
    assert (sold.money, takings.stash(sold)) == (50_000 + price - 4 * (price * 8 // 100), [])


def test_loot_fetches_more_as_it_cools_and_is_sold_when_cold():
    campaign, value = robbed(job())
    for _ in range(4):
        assert campaign.money == 50_000
        campaign = lie_low(campaign)
    assert campaign.money == 50_000 + takings.after_cuts(campaign, value * 70 // 100)


def test_the_fence_pays_less_for_half_the_take_or_under_a_fixers_thumb():
    value = robbed(job())[1]
    assert takings.stash(robbed(job(), ditched=True)[0])[0]["value"] == value // 2
    assert f"offers ${value * 30 // 100:,}" in errand(facing(robbed(job())[0], "fences"), "sell").detail


def test_the_police_may_find_what_is_kept_back_only_while_there_is_heat():
    campaign = robbed(job())[0]
    found = [
        sum(not takings.stash(takings.mind_the_stash(campaign._replace(seed=n, heat=heat))) for n in range(200))
        for heat in (0, 6)
    ]
    assert found[0] == 0
    assert 40 <= found[1] <= 80


@pytest.mark.parametrize(("faces", "intel", "share"), [((1, 1), 1600, 48), ((10, 10), 2200, 36)])
def test_haggling_moves_intel_and_the_fence_for_a_week(dice, faces, intel, share):
    dice(*faces)
    haggled = run(job(), "haggle black")
    assert errand(haggled, "wiring").cost == intel
    assert errand(haggled, "haggle black").barred
    campaign, value = robbed(haggled)
    assert f"offers ${value * share // 100:,}" in errand(run(campaign, "haggle black"), "sell").detail


def test_a_contract_pays_its_fee_once_with_or_without_an_advance():
    campaign = job("contract")
    fee, signed = campaign.offers[0].prize.money, run(campaign, "sign")
    assert signed.money == 50_000 + takings.after_cuts(campaign, fee * 30 // 100)
    assert ended(signed).money == ended(campaign).money == 50_000 + takings.after_cuts(campaign, fee)
    failed = ended(signed, won=False)
    assert (failed.money, failed.heat > 0) == (signed.money - fee * 30 // 100, True)


def test_a_commission_wants_proof_of_skill():
    assert hindrance(job("commission")) == "It takes a standing of 3"
    assert hindrance(note(job("commission"), wins=3)) == ""


def test_the_last_job_is_split_among_the_crew():
    campaign, value = robbed(job("finale"))
    assert (campaign.result, campaign.money) == ("won", 50_000)
    assert {takings.saved(member) for member in campaign.team} == {value // 4}
    assert any(f"${value // 4:,}" in paragraph for paragraph in epilogue(campaign).paragraphs)


# Kit and points.


def test_armour_and_rounds_run_out_until_they_are_bought_again():
    talker = job().members[TALKER]
    campaign = run(job(), f"shop {talker.id}", upper=("Bulletproof Vest",))
    assert (campaign.money, piece(campaign, TALKER).armor) == (50_000 - 2500 + 35, 6)
    shot = {talker.name: {"armor": 2, "stock": (("9mm", 3), ("Lockpick", 1))}}
    after = ended(campaign, pieces=shot)._replace(offers=campaign.offers, chosen=campaign.chosen, party=campaign.party)
    assert (piece(after, TALKER).armor, piece(after, TALKER).has("9mm")) == (2, 3)
    assert "Short of rounds" in overview(after).members[TALKER].profile.traits
    again = run(after, f"restock {talker.id}")
    assert (piece(again, TALKER).armor, piece(again, TALKER).has("9mm")) == (6, 15)
    assert after.money - again.money == 2500 - 250 + 4


def test_nothing_is_bought_without_the_money():
    with pytest.raises(Refused, match="more than the crew has"):
        run(job()._replace(money=100), "shop", celljammer=1)


def test_points_are_earned_and_spent_by_the_books_table():
    picker = job().members[LOCKS].id
    won, lost = ended(job()), ended(job(), won=False)
    assert [each.member(picker).sheet["points"] for each in (won, lost)] == [5, 2]
    assert overview(won).members[LOCKS].may_advance
    grown = run(won, f"build {picker}", body=15).member(picker)
    assert (grown.sheet["body"], grown.sheet["points"]) == (15, 0)
    for entries, reason in (({"body": 16}, "6 points too many"), ({"con": 11}, "runs from 12")):
        with pytest.raises(Refused, match=reason):
            run(won, f"build {picker}", **entries)


def test_a_newcomer_may_be_renamed_but_not_after_another():
    assert piece(run(job(), "build", name="Ada Quill"), TALKER).name == "Ada Quill"
    with pytest.raises(Refused, match="Somebody else"):
        run(job(), "build", name=job().members[WIRES].name)


# The crew.


def test_nobody_is_hired_once_the_cuts_are_too_great():
    greedy = change_member(note(job(), wins=9), job().members[TALKER].id, own={"cut": 50})
    assert errand(greedy, "hire").barred == "The cuts would come to more than 75%"


def test_a_recruit_wants_his_cut_until_he_is_paid_off():
    campaign = note(job(), wins=9)
    hired = run(campaign, "hire")
    recruit = hired.members[-1]
    assert hired.money == 50_000 - recruit.own["fee"]
    assert takings.after_cuts(hired, 100) == 68 - recruit.own["cut"]
    assert takings.after_cuts(run(hired, f"pay off {recruit.id}"), 100) == 68


@pytest.mark.parametrize("template", OWN.hires, ids=lambda template: template["own"]["role"])
def test_everyone_who_can_be_hired_is_sound_and_carries_his_kit(template):
    campaign = join(job(), book_recruit(job(), "", template))
    assert "Lockpick" in BOOK.profile(campaign, campaign.members[-1]).kit


@pytest.mark.parametrize(("faces", "money", "wounds"), [((1, 1), 3400, 0), ((10, 10), 0, 2)])
def test_mercenary_work_takes_the_week_and_rounds_and_is_settled_by_a_check(dice, faces, money, wounds):
    dice(*faces)
    driver = job().members[DRIVER].id
    campaign = run(note(job(), wins=4), f"work {driver}", work=("Ride with a shipment",))
    assert not campaign.member(driver).available
    after = ended(campaign)
    assert (after.money - 50_000, after.member(driver).wounds, after.member(driver).sheet["ammo"]) == (
        money,
        wounds,
        {},
    )


def test_a_mark_parts_with_2d10_per_cent_of_a_civilians_money(dice):
    dice(1, 1)
    driver = job().members[DRIVER].id
    after = ended(run(job(), f"work {driver}", work=("Work a mark",)))
    assert takings.saved(after.member(driver)) in range(200 * 8 // 100, 2000 * 8 // 100 + 1, 8)


def test_wounds_cost_health_until_a_doctor_is_paid():
    talker, full = job().members[TALKER], piece(job(), TALKER).health
    assert ended(job(), pieces={talker.name: {"health": full * 0.6}}).member(talker.id).wounds == 2
    hurt = change_member(job(), talker.id, wounds=2)
    assert [piece(each, TALKER).health for each in (hurt, run(hurt, "doctor"))] == [full - 8, full - 4]


@pytest.mark.parametrize(
    ("status", "police", "faces", "fate", "armed"),
    [
        ("dying", False, (1, 1), "dead", True),
        ("dying", True, (10, 10), "captured", False),
        ("unconscious", True, (1, 1), "free", False),
        ("active", True, (1, 1), "free", True),
        ("active", True, (10, 10), "captured", False),
        ("active", False, (10, 10), "free", True),
    ],
)
def test_what_becomes_of_someone_left_behind(dice, status, police, faces, fate, armed):
    dice(*faces)
    talker, officer = (
        job().members[TALKER],
        next(f for f in game(job()).start.pieces.values() if f.role == "police"),
    )
    pieces = {talker.name: {"status": status}} | ({officer.name: {"status": "active"}} if police else {})
    after = ended(job(), won=False, pieces=pieces).member(talker.id)
    assert (after.status, bool(after.sheet["weapons"])) == (fate, armed)


def test_bail_comes_first_out_of_what_he_has_put_by():
    talker = job().members[TALKER].id
    held = change_member(job()._replace(heat=2), talker, status="captured", own={"saved": 1500})
    freed = run(held, "bail")
    assert (freed.money, freed.member(talker).status, takings.saved(freed.member(talker))) == (47_500, "free", 0)


def test_a_lawyer_takes_off_one_heat_a_week():
    campaign = run(job()._replace(heat=3), "hush")
    assert (campaign.heat, campaign.money, bool(errand(campaign, "hush").barred)) == (2, 47_500, True)


def test_a_bot_prepares_and_plays_a_job():
    campaign = made_ready(job()._replace(money=12_000))
    assert {"rota", "wiring"} <= set(campaign.offers[0].own["bought"])
    match = play_sortie(campaign, "careful")
    after = finish(campaign, match.scenario, match.game.world)
    assert (after.week, [after.member(who).missions for who in campaign.party]) == (2, [1, 1, 1])
