"""Pointman between missions. Each purchase is followed into the game that comes after it."""

import pytest

from skirmish.campaign.aftermath import finish
from skirmish.campaign.auto import made_ready
from skirmish.campaign.changes import change_member, change_sheet, with_offer
from skirmish.campaign.choices import lie_low, set_out
from skirmish.campaign.garage import Car, car_of, park
from skirmish.engine.values import Refused
from skirmish.generator.missions.books import book_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.templates import filled
from tests.campaign.errands import errand, game, helpers, piece, run, with_kept_team
from tests.campaign.staging import begun, ended

pytestmark = pytest.mark.usefixtures("undrafted")


def start(money=200_000, **sheet):
    """A campaign whose chosen mission has a getaway, and the first of its party, who is a 5/1/4."""
    campaign = begun("pointman")._replace(money=money)
    offer, who = campaign.offer(campaign.chosen), campaign.party[0]
    chase = filled(book_of("pointman").getaway, {"say": "Go.", "title": "Away"}, 0.5, Lots())
    campaign = with_offer(campaign, offer._replace(scenario=offer.scenario | {"next": chase}))
    return change_sheet(campaign, who, **sheet), who


def after_he(campaign, who, *, won=True, loud=False, **changes):
    return ended(campaign, won=won, loud=loud, pieces={campaign.member(who).name: changes})


@pytest.mark.parametrize(
    ("gain", "hp", "knows"), [("pointman", 12, False), ("take 3", 14, False), ("explosives", 11, True)]
)
def test_an_advancement_is_taken_at_home(gain, hp, knows):
    campaign, who = start()
    with pytest.raises(Refused, match="takes 2 merit"):
        run(campaign, f"advance:{who}")
    agent = piece(run(change_member(campaign, who, merit=2), f"advance:{who}", gain=(gain,)), who)
    assert (agent.hp, agent.dossier.knows("explosives"), agent.dossier.advances) == (hp, knows, 0)


def test_a_talent_takes_a_trainer_and_a_week():
    campaign, who = start(2000)
    after = run(change_member(campaign, who, merit=2), f"talent:{who}", gain=("champion",))
    assert (after.money, who in after.party) == (0, False)
    back = change_member(after, who, away=0)._replace(party=(who,))
    guard = next(each for each in game(back).start.pieces.values() if each.side == "opposition")
    assert piece(back, who).zeal(guard) == 2


def test_wounds_last_and_medical_science_heals_them_sooner():
    campaign, who = start()
    assert piece(change_member(campaign, who, wounds=2), who).hp == 8
    hurt = after_he(campaign, who, hp=3)
    treated = after_he(change_sheet(campaign, who, skills=["medical science"]), who, hp=3)
    assert (hurt.member(who).wounds, treated.member(who).wounds) == (2, 1)


def test_noise_adds_exposure_and_at_its_most_he_is_disavowed():
    campaign, who = start(exposure=7)
    assert after_he(campaign, who, loud=True, exposure=8).member(who).sheet["exposure"] == 9
    gone = after_he(campaign, who, loud=True, exposure=9).member(who)
    assert (gone.status, gone.fate) == ("left", "Disavowed in week 1")


def test_a_prisoner_is_not_disavowed_while_he_might_be_rescued():
    campaign, who = start(exposure=1)
    held = after_he(campaign, who, won=False, status="surrendered", exposure=10).member(who)
    assert (held.status, held.sheet["exposure"]) == ("captured", 3)


@pytest.mark.parametrize(("talents", "cost", "exposure"), [([], 1500, 3), (["survivalist"], 0, 1)])
def test_a_holiday_lowers_exposure_and_restores_fate(talents, cost, exposure):
    campaign, who = start(1500, exposure=5, fate=0, talents=talents)
    after = run(campaign, f"holiday:{who}")
    sheet = after.member(who).sheet
    assert (1500 - after.money, sheet["exposure"], sheet["fate"], who in after.party) == (cost, exposure, 4, False)


def test_a_death_can_be_faked_once():
    campaign, who = start(exposure=9)
    after = lie_low(run(campaign, f"death:{who}"))
    assert (after.member(who).sheet.get("exposure", 0), after.member(who).available) == (0, False)
    assert "second time" in errand(change_sheet(after, who, exposure=3), f"death:{who}").barred


def test_what_is_bought_is_kept_and_what_is_requisitioned_goes_back():
    campaign, who = start(800)
    campaign = run(campaign, f"buy:{who}", gear=("disguise kit",))
    campaign = run(campaign, f"requisition:{who}", gear=("safe cracker",))
    assert (campaign.money, piece(campaign, who).dossier.gear) == (0, ("disguise kit", "safe cracker"))
    with pytest.raises(Refused, match="too much"):
        run(campaign, f"requisition:{campaign.party[1]}", weapons=("grenade",))
    after = ended(campaign)
    assert after.member(who).sheet["gear"] == ["disguise kit"]
    assert errand(after, f"requisition:{who}").price == "Free, up to $3,000"


def test_a_craftsman_halves_prices_and_makes_a_grenade_for_each_mission():
    campaign, who = start(375, talents=["craftsman"])
    after = run(campaign, f"buy:{campaign.party[1]}", weapons=("uzi",))
    assert (after.money, piece(after, who).weapons.count("grenade")) == (0, 1)
    assert "grenade" not in ended(after).member(who).sheet["weapons"]


def test_a_leader_has_troops_and_a_specialist_may_be_brought():
    campaign, who = start(talents=["leadership", "specialist"])
    assert [each.name for each in helpers(campaign)] == ["The sergeant", "The corporal"]
    own = helpers(run(campaign, f"specialist:{who}", kind=("Hacker",)))[0].dossier
    assert (own.pointman + own.hacker + own.thief, own.skills) == (6, ("hacking", "security"))


def test_the_group_template_may_be_changed():
    assert game(run(start()[0], "template", pointman=1, hacker=8, thief=1)).start.ledger.group == (1, 8, 1)


def test_the_teams_vehicle_makes_the_getaway_with_its_guns_and_its_dents():
    campaign = run(run(start(22_500)[0], "car:Sports Car"), "mount:heavy machine gun")
    assert (campaign.money, errand(campaign, "mount:rpg").barred) == (0, "There is no room for it")
    dented = park(campaign, car_of(campaign)._replace(damage=8))
    ride = game(dented).stages[1].start.ledger.rides[0]
    assert (ride.kind, ride.mounts, ride.maneuver) == ("sports car", ("heavy machine gun",), 0)
    assert car_of(run(dented._replace(money=1600), "repair")).damage == 0


@pytest.mark.parametrize(("result", "car"), [("agents", Car("Jeep", (), 5)), ("opposition", None)])
def test_a_getaway_damages_the_vehicle_or_loses_it(result, car):
    campaign = set_out(run(start()[0], "car:Jeep"))
    scenario = game(campaign)
    job = scenario.start._replace(agenda=(), result="agents", grade="loud")
    chase = scenario.joins[0].begin(job)
    ours, *theirs = chase.ledger.rides
    ledger = chase.ledger._replace(rides=(ours._replace(body=20), *theirs))
    last = chase._replace(
        prior=job, ledger=ledger, agenda=(), result=result, grade="loss" if car is None else "escaped"
    )
    assert car_of(finish(campaign, scenario, last)) == car


def test_a_kept_team_brings_its_advancements_and_exposure():
    eve = {"name": "Eve", "pointman": 2, "hacker": 5, "thief": 3, "advances": 2, "exposure": 4, "wounds": 3}
    campaign = with_kept_team("pointman", group="hackers", members=[eve])
    agent = piece(campaign, "eve")
    assert (campaign.member("eve").merit, agent.exposure, agent.hp, agent.dossier.advances) == (5, 4, 8, 0)
    assert game(campaign).start.ledger.group == (1, 8, 1)


def test_a_bot_advances_and_does_something_about_exposure():
    campaign, who = start(9000, exposure=9)
    after = made_ready(change_member(campaign, who, merit=2)).member(who)
    assert (after.advances, after.sheet.get("exposure", 0)) == (1, 0)
