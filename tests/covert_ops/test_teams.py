"""Keeping a team of operatives from one firefight to the next."""

import pytest

from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.rosters import keep_roster, kept_rosters
from tests.covert_ops.fights import MAVERICK, agent, enemy, fight
from tests.games import scenarios_of, shipped

MAV = MAVERICK | {"name": "Mav", "weapons": ["M1911"], "armor": "vest"}


def ended(scenario, result, **statuses):
    pieces = {who: each._replace(status=statuses.get(who, each.status)) for who, each in scenario.start.pieces.items()}
    return scenario.start._replace(pieces=pieces, result=result, agenda=())


def names(kept):
    return [member["name"] for member in kept["members"]]


def test_a_member_takes_an_operatives_place_and_not_a_minor_npcs():
    figures = (agent("porter", (2, 2)), agent("ann", (4, 4), dex=50), enemy())
    porter, ann, _ = fight(*figures, team={"members": [MAV | {"wounds": 8}]}).scenario.start.pieces.values()
    assert porter.name == "Porter"
    assert (ann.name, ann.at, ann.bp, ann.dr, ann.scores["pilot"]) == ("Mav", (4.5, 4.5), 25, 5, 66)


@pytest.mark.parametrize(("result", "kept"), [("agents", ["Ann", "Al"]), ("opposition", ["Al"]), ("timeout", ["Al"])])
def test_only_a_team_that_wins_carries_its_fallen_out(result, kept):
    scenario = fight(agent(dex=50), agent("al", (3, 3), dex=50), enemy()).scenario
    assert names(scenario.kept(ended(scenario, result, ann="unconscious"))) == kept


def test_whoever_had_no_place_is_kept_with_the_gun_that_he_brought():
    own = {"sting": {"like": "pistol", "accuracy": 10, "conceal": 5}}
    team = {"weapons": own, "members": [MAV, MAV | {"name": "Kit", "weapons": ["sting"]}]}
    scenario = fight(agent(dex=50), enemy(), team=team).scenario
    kept = scenario.kept(ended(scenario, "agents"))
    assert (names(kept), kept["members"][1]["weapons"]) == (["Mav", "Kit"], ["Sting"])
    assert kept["weapons"] == {"sting": {"like": "Semi-Auto Pistol", "accuracy": 10, "conceal": 5}}


@pytest.mark.parametrize("name", scenarios_of("covert-ops"))
def test_a_kept_team_comes_back_as_it_was(name):
    scenario = shipped(name).scenario
    path, _ = keep_roster(scenario.system, scenario.kept(ended(scenario, "agents")), "Regulars")
    assert [kept.error for kept in kept_rosters(scenario.system)] == [""]
    assert not kept_rosters(shipped("ring-road").scenario.system)
    for who, person in load_scenario(name, [f"team={path}"]).scenario.start.pieces.items():
        was = scenario.start.pieces[who]
        assert (person.dossier, person.guns, person.dr, person.bp) == (was.dossier, was.guns, was.dr, was.bp)
        assert (person.grenades, person.silencer, person.appearance) == (was.grenades, was.silencer, was.appearance)


@pytest.mark.parametrize(
    ("ready", "member", "told"),
    [
        ({"dex": 50}, MAV | {"wounds": 33}, "only 33 BP"),
        ({}, MAV, "no place"),
        ({"dex": 50}, {"name": "Al", "score": 5}, "score"),
    ],
)
def test_a_team_that_cannot_play_is_refused(ready, member, told):
    with pytest.raises(BadInput, match=told):
        _ = fight(agent(**ready), enemy(), team={"members": [member]}).scenario
