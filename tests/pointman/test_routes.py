"""A chase's house rules, and a mission that has such a chase as its getaway."""

from fractions import Fraction

import pytest

from skirmish.engine.questions import Order
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import read_save, write_save
from skirmish.play.autosaves import saved
from skirmish.play.match import Match
from skirmish.play.seats import seating
from tests.chases import charts
from tests.heist.positions import Position as Job
from tests.heist.positions import crook, robbery
from tests.pointman.missions import Chase, agent, enemy, fight

ALL = {"routes": True, "pushing": True, "bystanders": True, "lookouts": True}


def route(*riders, start="medium", miles=9, **keys):
    """Ann and Bob each roll d6 + 4, and he rolls first."""
    figures = [agent(weapons=[], thief=0), enemy(pointman=3), *riders]
    car = {"id": "car", "driver": "ann", "passengers": [rider["id"] for rider in riders]}
    vehicles = [car, {"id": "tail", "driver": "bob", "start": start}]
    return Chase(figures, vehicles, **{"rules": ALL, "destination": {"miles": miles}} | keys)


@pytest.mark.parametrize(("road", "gap", "miles"), [("fast", "melee", 9), ("slow", "close", 7)])
def test_the_same_bad_roll_ends_it_on_the_highway_and_costs_a_band_in_the_back_streets(road, gap, miles):
    facts = route().play(f"ann road {road}", dice=[6, 1, *[2, 1] * (road == "slow")]).facts
    assert (facts["tail.gap"], facts["miles"]) == (gap, miles)


def test_no_pursuer_is_lost_and_the_last_mile_wins():
    game = route(start="far", miles=5).play("ann road fast", "ann road slow", dice=[1, 6, 2, 1, 3, 3])
    assert (game.result, game.turn, game.facts["tail.gap"]) == ("agents", 2, "far")


def test_a_push_adds_two_once_and_costs_body():
    odds = route().odds("ann road fast; ann push; ann push")
    assert (odds["car.body"], odds["tail.gap"]["close"]) == ({16: odds["car.body"][16]}, pytest.approx(1 / 36))
    assert route(rules={}).play("ann push", dice=[3, 3, 2, 1], refused="house rule").facts["car.body"] == 20


def test_a_bystander_costs_exposure_and_every_later_roll():
    assert route(start="far").odds("ann road market")["car.harmed"][1] == pytest.approx(1 / 3)
    facts = route().play("ann road market", "ann road fast", dice=[3, 3, 2, 2, 1, 5, 3]).facts
    assert (facts["ann.exposure"], facts["tail.gap"]) == (1, "close")
    route(rules={"routes": True}).play("ann road market", dice=[3, 3, 2, 1], refused="fast and slow")


def test_a_passenger_helps_for_as_long_as_he_holds_his_fire():
    chase = route(agent("bo", weapons=["assault rifle"]))
    assert chase.play("ann road fast", "", dice=[3, 3, 2, 1, 6, 3]).facts["tail.gap"] == "medium"
    assert chase.play("ann road fast; bo shoot tail", "", dice=[3, 3, 2, 1, 1, 6, 3]).facts["tail.gap"] == "close"


@pytest.mark.parametrize("road", ["fast", "market", "slow"])
def test_a_road_shows_the_chances_that_the_rules_give(road):
    chase = route(start="close")
    shown, odds = chase.preview(Order("road", (road,)), "road"), chase.odds(f"ann road {road}")
    caught = odds["tail.gap"].get("melee", Fraction(0))
    assert (shown.chance, shown.bar[2].chance) == pytest.approx((1 - caught, caught), abs=1e-5)


# Getaways.


def job(chase=None, thug=2, called="thug", **terms):
    """Won as turn 1 ends. Bo is the better driver, and a thug with a rifle follows."""
    people = [
        {"id": "stand-in", "side": "agents"},
        {"id": called, "side": "opposition", "pointman": thug, "weapons": ["assault rifle"]},
    ]
    vehicles = [{"id": "car", "driver": "stand-in"}, {"id": "tail", "driver": called}]
    own = {"system": "pointman-chase", "figures": people, "vehicles": vehicles, "rules": {"routes": True}}
    own |= {"destination": {"miles": 4}, "turn_limit": 2}
    team = (agent(weapons=[], fate=1, defense=1), agent("bo", (12, 10), skills=["drive"], weapons=[], fate=1, wounds=2))
    goals = [{"id": "last", "kind": "survive", "turns": 1}]
    return fight(*team, enemy(), objectives=goals, next={"when": "win", "scenario": chase or own} | terms)


def members(position, game):
    kept = position.scenario.kept(game.world)
    return kept and {each["name"]: (each.get("wounds", 0), each["fate"]) for each in kept["members"]}


def test_the_agents_come_to_their_own_chase_as_they_are():
    game = job(called="ann").play("", "", dice=[3, 3, 2, 1])
    assert (game.world.ledger.rides[0].crew, game.facts["bo.hp"], game.facts["stage"]) == (("bo", "ann-away"), 7, 2)


def test_what_a_getaway_costs_goes_home_with_the_team():
    position = job()
    shot = [6, 1, 1, 1, 3]
    game = position.play("", "bo boost; thug shoot ann", "", dice=[6, 1, 2, 1, *shot, 1, 3])
    wounds = 9 - game.facts["ann.hp"]
    assert (game.result, game.turn, wounds > 0) == ("agents", 3, True)
    assert members(position, game) == {"Ann": (wounds, 2), "Bo": (2, 1)}


def test_a_team_that_is_caught_in_either_kind_of_getaway_is_not_kept():
    position = job(charts.chase_data(them={"at": "c"}))
    assert members(position, position.play("", "", dice=[*charts.PASS, *charts.FAIL])) is None
    position = job(thug=20)
    game = position.play("", "bo road fast", dice=[3, 3])
    assert (game.result, members(position, game)) == ("opposition", None)


def test_one_save_holds_the_mission_and_its_own_chase(tmp_path):
    loaded = job().loaded
    match = Match(loaded, seating(loaded.scenario, ["agents=careful"]), 2)
    match.play()
    write_save(tmp_path / "game.json", saved(match))
    assert match.game.world.stage == 1
    assert read_save(tmp_path / "game.json").game.journal == match.game.journal


def test_only_a_pointman_mission_has_such_a_getaway_and_the_sides_stay():
    with pytest.raises(BadInput, match="the agents are the agents"):
        job(sides={"agents": "opposition"})
    with pytest.raises(BadInput, match="cannot follow one of HEIST"):
        Job(crook(), next={"scenario": job().loaded.document.data["next"]["scenario"]}, **robbery())
