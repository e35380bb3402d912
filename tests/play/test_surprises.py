"""Under fog an order that rests on a stale memory ends sensibly, and an earlier stage keeps its secrets."""

import pytest

from skirmish.engine.game import Game
from skirmish.engine.questions import Order
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN
from tests.games import bots, shipped
from tests.positions import Tabletop, wall

FIGURES = {
    "heist": [{"id": "ana", "side": "crew"}, {"id": "bob", "side": "security"}],
    "covert-ops": [{"id": "ana", "side": "agents"}, {"id": "bob", "side": "opposition"}],
    "pointman": [{"id": "ana", "side": "agents"}, {"id": "bob", "side": "opposition"}],
    "psirarchy": [{"id": "ana", "side": "cell"}, {"id": "bob", "side": "opposition"}],
}


@pytest.mark.parametrize("system", FIGURES)
def test_a_move_through_a_door_since_locked_stops_at_the_door(system):
    keys = {
        "rules": {"fog": True},
        "walls": [wall((10, 0), (10, 9)), wall((10, 11), (10, 20)), wall((9, 5), (9, 11)), wall((25, 0), (25, 20))],
        "doors": [{"id": "inner", "points": [[10, 9], [10, 11]], "state": "closed"}],
        "triggers": [{"when": {"event": "start"}, "do": {"lock": ["inner"]}}],
    }
    ana, bob = FIGURES[system]
    position = Tabletop(system, (30, 20), [ana | {"at": [8.5, 10.5]}, bob | {"at": [28.5, 10.5]}], keys)
    scenario = position.scenario
    match = Match(position.loaded, dict.fromkeys(scenario.sides, HUMAN), 1, game=Game(scenario, scenario.start))
    match.play()
    while match.waiting.figure != "ana" or "move" not in match.waiting.verbs:
        match.give(Order("pass"))
        match.play()
    side = match.waiting.seat
    assert not scenario.view(match.game.world, side).ledger.doors.locked
    match.give(Order("move", points=((10.6, 10.4),)))
    match.play()
    world = match.game.world
    assert 9 < world.pieces["ana"].at[0] < 10
    assert world.ledger.doors.locked == scenario.view(world, side).ledger.doors.locked == 1
    assert match.undo_kind != "undo"


def test_a_view_of_a_later_stage_has_only_a_view_of_the_one_before():
    match = bots(shipped("cold-reading"), 0)
    while not match.game.world.prior:
        assert match.tick()
    world, scenario = match.game.world, match.scenario
    assert scenario.view(world, "cell").prior == scenario.view(world.prior, "cell") != world.prior
