"""A getaway's wounds go back to those who are kept."""

import pytest

from tests.chases.charts import PASS, chase_data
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
