"""Covert Ops between missions. Each purchase is followed into the game that comes after it."""

from functools import cache

import pytest

from skirmish.campaign.auto import made_ready
from skirmish.campaign.books.covert.careers import grant
from skirmish.campaign.books.covert.gunsmith import designed, points_for
from skirmish.campaign.books.covert.outfitting import outfitter
from skirmish.campaign.books.covert.tables import BACKUP, BENEFITS, GADGETS, STRINGS
from skirmish.campaign.changes import change_member, note_member, with_offer
from skirmish.campaign.choices import errands_of
from skirmish.campaign.sorties import scenario_for
from skirmish.engine.values import Refused
from skirmish.generator.missions.books import book_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.templates import filled
from skirmish.rules.homemade import bonus_of
from skirmish.systems.covert_ops.book import GUNS
from tests.campaign.errands import errand, filled_in, game, helpers, piece, run, with_kept_team
from tests.campaign.staging import begun, ended
from tests.covert_ops.fights import MAVERICK

pytestmark = pytest.mark.usefixtures("undrafted")


def start(money=200_000, **own):
    """A campaign whose chosen mission has a getaway and reinforcements, and the first of its party."""
    campaign = begun("covert-ops")._replace(money=money)
    offer, who = campaign.offer(campaign.chosen), campaign.party[0]
    chase = filled(book_of("covert-ops").getaway, {"seed": 1, "say": "Go.", "title": "Away"}, 0.5, Lots())
    guard = next(entry for entry in offer.scenario["figures"] if entry["side"] == "opposition")
    late = {"id": "late", "side": "opposition", "at": guard["at"], "score": 40}
    call = {"id": "reinforcements", "when": {"event": "alarm"}, "do": {"arrive": ["late"]}}
    data = offer.scenario | {"next": chase, "figures": [*offer.scenario["figures"], late]}
    data["triggers"] = [*data.get("triggers", ()), call]
    return note_member(with_offer(campaign, offer._replace(scenario=data)), who, **own), who


def granted(benefit, **own):
    campaign, who = start(**own)
    return grant(campaign, campaign.member(who), benefit), who


def test_a_win_brings_points_and_pay_and_the_points_buy_a_level():
    campaign, who = start(0)
    after = ended(campaign)
    assert (after.member(who).merit, after.money - campaign.offer(campaign.chosen).prize.money) == (6, 600)
    trained = run(change_member(campaign, who, merit=6), f"skill:{who}", pick=("Soldier",))
    assert piece(trained, who).scores["soldier"] == piece(campaign, who).scores["soldier"] + 10
    assert trained.member(who).merit == 0
    assert piece(run(trained, f"maneuver:{who}", pick=("Trick Shot",)), who).knows("Trick Shot")


def test_rank_takes_missions_and_brings_allowance_bones_and_a_benefit():
    campaign, who = start(rank=2)
    with pytest.raises(Refused, match="3 missions"):
        run(change_member(campaign, who, merit=6), f"rank:{who}")
    after = run(change_member(campaign, who, merit=6, missions=3), f"rank:{who}")
    assert (outfitter(after, after.member(who)).budget, piece(after, who).bones) in [(12, 4), (18, 4)]
    assert len(after.member(who).own["benefits"]) == 1


def test_kit_is_held_to_the_allowance_and_goes_on_the_mission():
    campaign, who = start()
    with pytest.raises(Refused, match="3 points too much"):
        run(campaign, f"outfit:{who}", gadgets=("Watch laser",))
    after = run(campaign, f"outfit:{who}", gadgets=("Watch laser",), armor=())
    assert piece(after, who).dr == 0
    assert game(after).start.ledger.gadgets == ((piece(after, who).id, "laser"),)


def test_a_smaller_party_goes_alone_and_with_its_wounds():
    campaign, who = start()
    pieces = game(change_member(campaign, who, wounds=2)._replace(party=(who,))).start.pieces.values()
    (alone,) = (each for each in pieces if each.side == "agents")
    assert alone.bp == alone.scores["bp"] - alone.scores["bp"] // 3


def test_wounds_are_bound_after_the_fight_and_the_hospital_heals_two_a_week():
    campaign, who = start()
    at_home = next(member.id for member in campaign.members if member.id not in campaign.party)
    hit = piece(campaign, who)
    after = ended(change_member(campaign, at_home, wounds=3), pieces={hit.name: {"bp": hit.bp - 19}})
    assert (after.member(who).wounds, after.member(at_home).wounds) == (1, 1)


# The firearm designer.


@pytest.mark.parametrize(
    ("gun", "changes", "points"),
    [
        ("Glock 38", {"more_damage": 1, "more_conceal": 1, "less_rounds": 2, "less_accuracy": 1}, 3),
        ("M1911", {"more_accuracy": 1, "more_damage": 1, "less_rounds": 3}, 4),
        ("Ruger SR22", {"less_damage": 3, "more_conceal": 2}, 2),
        ("Walther PPK", {"less_damage": 1, "more_conceal": 2}, 4),
    ],
)
def test_the_designer_makes_the_manuals_guns_at_the_manuals_costs(gun, changes, points):
    draft = filled_in(begun("covert-ops"), "design", **changes)
    assert (designed(draft), points_for(draft)) == (GUNS[gun], points)


def test_a_design_is_paid_for_signed_out_and_carried():
    campaign, who = start(2000)
    campaign = run(campaign, "design", name="Wasp", gains=("Fires bursts",), losses=("One band shorter",))
    campaign = run(campaign, f"outfit:{who}", guns=("Wasp",), armor=())
    gun = piece(campaign, who).gun("Wasp")
    assert (campaign.money, gun.bursts, gun.reach) == (400, True, "Short")
    assert outfitter(campaign, campaign.member(who)).spare == 0


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({}, "Change something"),
        ({"more_rounds": 6}, "5 rounds at most"),
        ({"base": ("Rifle",), "gains": ("One band further",)}, "Long range already"),
        ({"base": ("Shotgun",), "less_conceal": 1}, "too long"),
        ({"name": "Pistol", "more_damage": 1}, "already a weapon"),
        ({"name": "!!", "more_damage": 1}, "needs a letter"),
        ({"more_damage": 3}, "short"),
    ],
)
def test_the_designer_refuses(changes, reason):
    with pytest.raises(Refused, match=reason):
        run(start(2000)[0], "design", **{"name": "Wasp"} | changes)


# Rank benefits, gadgets, strings and backup.


def chase_car(campaign):
    return game(campaign).stages[1].start.ledger.cars[0]


def opposition(campaign):
    return [each for each in game(campaign).start.pieces.values() if each.side == "opposition"]


def bonus(kind):
    return lambda campaign, who: bonus_of(piece(campaign, who), kind)


READINGS = {
    "terminals": bonus("terminals"),
    "sneaking": bonus("sneaking"),
    "locks": bonus("locks"),
    "helpers": lambda campaign, _: len(helpers(campaign)),
    "reloads": lambda campaign, who: piece(campaign, who).reloads,
    "log": lambda campaign, who: piece(campaign, who).scores["log"],
    "handling": lambda campaign, _: chase_car(campaign).handling,
    "bribe": lambda campaign, who: {"": 0, "Extravagant": 20}[piece(campaign, who).lifestyle],
    "turns": lambda campaign, _: game(campaign).setting.turn_limit,
    "stages": lambda campaign, _: len(game(campaign).stages),
    "cars": lambda campaign, _: len(game(campaign).stages[1].start.ledger.cars),
    "guards": lambda campaign, _: sum(each.standing for each in opposition(campaign)),
    "reserves": lambda campaign, _: any(each.id == "late" for each in opposition(campaign)),
    "score": lambda campaign, _: opposition(campaign)[-1].scores["soldier"],
    "heat": lambda campaign, _: campaign.heat,
    "hidden": lambda campaign, _: sum(each.status == "hidden" for each in campaign.villain.lieutenants),
    "free": lambda campaign, _: len(campaign.team),
    "budget": lambda campaign, who: outfitter(campaign, campaign.member(who)).budget,
    "rifle": lambda campaign, who: outfitter(campaign, campaign.member(who)).cost("Rifle"),
}
BY_BENEFIT = {
    "Bodyguard": ("helpers", 1),
    "Command": ("helpers", 3),
    "Computer Guy": ("terminals", 10),
    "Concealed Weapons Permit": ("rifle", -2),
    "False Identity": ("sneaking", 5),
    "Informant": ("locks", 20),
    "Line of Credit": ("budget", 3),
    "Munitions Contract": ("reloads", 1),
    "Personal Trainer": ("log", 5),
    "Personal Transport": ("handling", 10),
    "Provisioning Contract": ("bribe", 20),
    "Universal Transit Pass": ("turns", 2),
}
BY_STRING = {
    "Armed Extraction": ("stages", -1),
    "Criminal Pardon": ("free", 1),
    "Data Grid Manipulation": ("heat", -2),
    "Fly-by": ("score", -5),
    "Forensics Expertise": ("hidden", -1),
    "Jurisdiction Warning": ("cars", -1),
    "Media Outage": ("reserves", -1),
    "Money Magic": ("bribe", 20),
    "No-Fly Zone": ("turns", 4),
    "Quarantine": ("guards", -1),
    "Satellite Access": ("sneaking", 10),
}
BY_GADGET = {
    "Auto Drone": ("sneaking", 10),
    "Keylogger": ("terminals", 10),
    "GPS Wristwatch": ("handling", 5),
    "Infiltration Pack": ("locks", 20),
}


def held_and_hot(**own):
    """With something for every string to do."""
    campaign, who = start(**own)
    at_home = next(member.id for member in campaign.members if member.id not in campaign.party)
    return change_member(campaign, at_home, status="captured")._replace(heat=2), who


@cache
def usual(reading):
    return READINGS[reading](*held_and_hot())


def assert_changes(campaign, who, reading, amount):
    assert READINGS[reading](campaign, who) - usual(reading) == amount


@pytest.mark.parametrize("benefit", BY_BENEFIT)
def test_a_benefit_changes_the_mission(benefit):
    assert len(BENEFITS) == 20
    campaign, who = held_and_hot()
    assert_changes(grant(campaign, campaign.member(who), benefit), who, *BY_BENEFIT[benefit])


@pytest.mark.parametrize("gadget", sorted(GADGETS.keys() - {"Coin Gadget"}))
def test_a_gadget_changes_the_mission(gadget):
    assert_changes(*held_and_hot(gadgets=[gadget]), *BY_GADGET[gadget])


@pytest.mark.parametrize("string", STRINGS)
def test_a_string_has_its_effect_once(string):
    campaign, who = held_and_hot(rank=4, strings={string: 1})
    after = run(campaign, f"assure:{who}:{string}")
    assert_changes(after, who, *BY_STRING[string])
    assert "once a mission" in errand(after, f"pull:{who}:{string}").barred


def test_strings_take_rank_are_assured_at_the_manuals_price_and_come_back_after_a_mission():
    campaign, who = start()
    assert f"string:{who}" not in [each.id for each in errands_of(campaign)]
    campaign = run(change_member(start(rank=3)[0], who, merit=3), f"string:{who}", pick=("Fly-by",))
    assert errand(campaign, f"assure:{who}:Fly-by").price == "5 points"
    assert errand(campaign, f"pull:{who}:Fly-by").price == "16% chance"
    after = ended(run(campaign, f"assure:{who}:Fly-by"))
    assert not errand(after, f"assure:{who}:Fly-by").barred
    assert not scenario_for(after, campaign.offers[0], campaign.party)["rules"].get("opposition_bonus")


def test_a_string_that_is_left_to_the_dice_works_about_as_often_as_it_says():
    campaign, who = start(rank=2, strings={"Money Magic": 3})
    pull = errand(campaign, f"pull:{who}:Money Magic")
    results = [pull.do(campaign._replace(seed=seed), {}) for seed in range(300)]
    assert 145 < sum(bool(each.own.get("arranged")) for each in results) < 190
    assert 0 < sum(each.heat for each in results) < 30


@pytest.mark.parametrize("kind", BACKUP)
def test_backup_serves_until_its_contract_ends(kind):
    campaign, who = start()
    after = run(campaign, f"backup:{kind}")
    count, score = BACKUP[kind].gunmen
    assert [each.scores["soldier"] for each in helpers(after._replace(week=4))] == [score] * count
    assert bonus_of(piece(after, who), "terminals") == (0 if count else 10)
    assert not helpers(after._replace(week=5))


def test_the_black_market_charges_double_once():
    campaign, who = granted("Black Market", rank=2)
    campaign = run(campaign, f"black-market:{who}", item=("Bullet Proof Vest",))
    assert outfitter(campaign, campaign.member(who)).spare == 0
    after = ended(campaign)
    assert outfitter(after, after.member(who)).spare == 6


def test_credit_is_repaid_from_the_next_mission():
    campaign, who = granted("Line of Credit")
    after = ended(run(campaign, f"outfit:{who}", gadgets=("Keylogger",)))
    stores = outfitter(after, after.member(who))
    assert (stores.budget, stores.total(stores.signed_out)) == (6, 3)


def test_a_fence_a_lab_and_an_offshore_account_pay_after_a_win():
    campaign, who = start(0, rank=2, benefits=["Fence", "The Lab", "Offshore Account"], offshore=1)
    campaign = change_member(campaign, who, sheet=campaign.member(who).sheet | {"log": 200})._replace(clock=5)
    guard = opposition(campaign)[0]
    fallen = {guard.name: {"status": "unconscious", "guns": (("Submachine Gun", 1),)}}
    after, plain = (ended(each, pieces=fallen) for each in (campaign, note_member(campaign, who, benefits=[])))
    assert (after.money - plain.money, after.clock - plain.clock) == (225, -1)
    assert run(after, f"offshore:{who}").money - after.money == 4 * 400


def test_a_week_with_mr_smith_or_at_the_safe_house_keeps_him_from_the_mission():
    campaign, who = start(0, benefits=["Mr. Smith", "Safe House"])
    worked, hid = run(campaign, f"smith:{who}"), run(campaign._replace(heat=2), f"safe-house:{who}")
    assert (worked.money, worked.member(who).merit, hid.heat) == (200, 2, 1)
    assert who not in (*worked.party, *hid.party)


def test_choose_one_is_chosen_and_a_second_identity_is_better():
    campaign, who = start(benefits=["False Identity", "Choose One"])
    after = run(campaign, f"benefit:{who}", pick=("False Identity",))
    assert bonus_of(piece(after, who), "sneaking") == 10
    assert f"benefit:{who}" not in [each.id for each in errands_of(after)]


@pytest.mark.parametrize(
    ("own", "status"),
    [
        ({}, "captured"),
        ({"benefits": ["Get Out of Jail Free"]}, "free"),
        ({"gadgets": ["Coin Gadget"]}, "free"),
    ],
)
def test_some_things_get_a_man_out_of_a_cell(own, status):
    campaign, who = start(**own)
    campaign = change_member(campaign, who, sheet=campaign.member(who).sheet | {"log": 0})
    after = ended(campaign, won=False, pieces={campaign.member(who).name: {"status": "surrendered"}})
    assert after.member(who).status == status


def test_a_thief_who_is_cornered_slips_away_and_hands_back_what_he_was_lent():
    campaign, who = start(gadgets=["Auto Drone"])
    campaign = change_member(campaign, who, sheet=campaign.member(who).sheet | {"dex": 200})
    after = ended(campaign, won=False, loud=True, pieces={campaign.member(who).name: {"status": "active"}})
    assert (after.member(who).status, after.member(who).sheet) == ("free", campaign.member(who).sheet)


def test_the_garages_car_makes_the_getaway_and_heat_arms_the_pursuit():
    campaign = run(run(start(40_000)[0], "car:Midsize car"), "fit:Light Armor")
    car = chase_car(campaign)
    assert (campaign.money, car.handling, car.upgrades) == (10_000, 5, ("Light Armor",))
    assert errand(campaign, "car:Muscle car").cost == 40_000
    assert game(campaign._replace(heat=3)).stages[1].start.pieces["pursuing-gunman"].guns


def test_a_kept_team_begins_with_the_manuals_estimate_of_rank_and_keeps_its_kit():
    mav = MAVERICK | {"name": "Mav", "levels": {"pilot": 3}, "weapons": ["rifle"], "armor": "Body Armor"}
    campaign = with_kept_team("covert-ops", members=[mav])
    stores = outfitter(campaign, campaign.member("mav"))
    assert (campaign.member("mav").own["rank"], stores.budget, stores.spare) == (3, 14, 0)
    assert piece(campaign, "mav").dr == 10


def test_a_late_recruit_brings_points_to_spend():
    assert run(start()[0]._replace(week=5), "recruit").members[-1].merit == 12


def test_a_bot_spends_points_and_money():
    campaign, who = start(30_000)
    after = made_ready(change_member(campaign, who, merit=15, missions=1))
    assert after.member(who).own["rank"] == 2
    assert after.member(who).merit < 6
    assert after.own["car"]["fitted"]
