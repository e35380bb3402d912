"""What a careful Pointman agent does about a civilian in the only doorway."""

import pytest

from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from tests.games import bots


def result(width, **civilian):
    gap = [[12, 6 - width / 2], [12, 6 + width / 2]]
    plan = {
        "format": 1,
        "size": [24, 12],
        "zones": [{"id": "vault", "rect": [20, 0, 4, 12]}],
        "walls": [{"points": [[12, 0], gap[0]]}, {"points": [gap[1], [12, 12]]}],
        "doors": [{"id": "gate", "points": gap}],
    }
    figures = [
        {"id": "ada", "side": "agents", "at": [2.5, 2.5], "weapons": ["pistol"]},
        {"id": "clerk", "side": "civilians", "npc": "civilian", **civilian},
    ]
    goal = {"id": "in", "kind": "reach", "target": "vault"}
    data = {"format": 1, "system": "pointman", "figures": figures, "objectives": [goal]}
    match = bots(assemble("test", Document("test", data), Document("test", plan), b""), 1)
    match.play()
    return match.game.world.result


@pytest.mark.parametrize("x", [11.4, 12.6])
def test_he_frees_a_captive_whom_he_cannot_pass(x):
    assert result(1.4, at=[x, 6], captive=True) == "agents"


@pytest.mark.parametrize("x", [11.4, 12.6])
def test_he_squeezes_past_a_bystander_where_there_is_room(x):
    assert result(2.4, at=[x, 5.6]) == "agents"
