"""A getaway's wounds go back to those who are kept."""

import pytest

from tests.chases.charts import PASS, chase_data
from tests.heist.positions import Position as Job
from tests.heist.positions import crook, npc, robbery
from tests.pointman.missions import agent, enemy, fight


@pytest.mark.parametrize(("bonus", "faces", "wounds"), [(0, (1, 1), 2), (5, (10, 10), 8)])
def test_a_pointman_passenger_keeps_his_wounds_even_if_they_put_him_out(bonus, faces, wounds):
    chase = chase_data(holds={"d": "lost em"}, cop={"weapons": ["pistol"], "damage_bonus": bonus})
    team = (agent(skills=["drive"], weapons=[]), agent("bo", (12, 10), weapons=[]))
    goals = [{"id": "last", "kind": "survive", "turns": 1}]
    job = fight(*team, enemy(), objectives=goals, next={"when": "win", "scenario": chase})
    game = job.play("", "cop shoot bo", "us drive d", dice=[*PASS, *faces, *PASS])
    assert game.result == "agents"
    assert [member.get("wounds", 0) for member in job.scenario.kept(game.world)["members"]] == [0, wounds]


@pytest.mark.parametrize(("lasting", "before", "wounds"), [(True, 0, 4), (True, 3, 4), (False, 0, 0)])
def test_a_heist_crew_takes_home_its_new_wounds_under_the_house_rule(lasting, before, wounds):
    chase = chase_data(holds={"d": "lost em"}, cop={"weapons": ["pistol"], "damage_bonus": 0})
    terms = {"rules": {"lasting_wounds": lasting}, "next": {"when": "win", "scenario": chase}}
    job = Job(crook(wounds=before), npc(30), **terms, **robbery())
    assert job.scenario.start.pieces["ada"].health == 17.5 - before
    game = job.play("ada take gem", "ada move 1.5,5.5", "cop shoot ada", "us drive d", dice=[*PASS, 1, 1, *PASS])
    assert game.result == "crew"
    assert game.facts["ada.health"] == 17.5 - before - 4  # He is hurt either way, and the rule says only if it lasts.
    assert job.scenario.kept(game.world)["members"][0].get("wounds", 0) == wounds
