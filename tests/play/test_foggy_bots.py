"""The careful bots under fog."""

import pytest

from tests.games import bots, shipped


def foggy(name, seed):
    match = bots(shipped(name, "rules.fog=true"), seed)
    match.play()
    return match.game.world


@pytest.mark.parametrize(("name", "captive"), [("heron-lake", "okoro"), ("room-service", "professor")])
def test_agents_search_for_a_captive_whom_they_have_not_seen(name, captive):
    assert sum(not foggy(name, seed).pieces[captive].captive for seed in range(4)) >= 2
