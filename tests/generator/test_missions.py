import pytest

from skirmish.api import play
from skirmish.generator.missions import SYSTEMS, draft_mission


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_mission_in_a_generated_place_has_no_warning_and_can_be_played(system):
    loaded = draft_mission(system, 9).load()
    assert loaded.warnings() == []
    assert play(loaded, seed=1, turns=2).facts["turn"] == 2
