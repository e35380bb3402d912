"""The careful bots under fog."""

import pytest

from skirmish.engine.world import Table
from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from skirmish.geometry.lattice import lattice_of
from skirmish.systems.pointman.mission.bots import chance_of_being_spotted
from tests.games import bots, shipped


def foggy(name, seed):
    match = bots(shipped(name, "rules.fog=true"), seed)
    match.play()
    return match.game.world


@pytest.mark.parametrize(("name", "captive"), [("heron-lake", "okoro"), ("room-service", "professor")])
def test_agents_search_for_a_captive_whom_they_have_not_seen(name, captive):
    assert sum(not foggy(name, seed).pieces[captive].captive for seed in range(6)) >= 3


def test_a_pointman_agent_allows_for_a_guard_walking_on():
    def danger(fog):
        figures = [
            {"id": "ada", "side": "agents", "at": [5.5, 5.5]},
            {"id": "guard", "side": "opposition", "npc": "thug", "at": [16.5, 5.5], "facing": 270},
        ]
        rules = {"fog": fog, "guard_sight": 8}
        data = {"format": 1, "system": "pointman", "figures": figures, "alarm": False, "rules": rules}
        scenario = assemble(
            "test", Document("test", data), Document("test", {"format": 1, "size": [24, 12]}), b""
        ).scenario
        table = Table(scenario.setting, scenario.view(scenario.start._replace(turn=1), "agents"))
        return chance_of_being_spotted(table, lattice_of(scenario.board), table["ada"])

    assert danger(fog=True) > danger(fog=False) == 0
