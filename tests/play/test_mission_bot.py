"""The bot that any mission system can use, tried on books that it knows nothing of."""

import pytest

from skirmish.ai.mission_bot import mission_bot
from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from skirmish.play.match import Match

MAP = {
    "format": 1,
    "size": [24, 12],
    "zones": [{"id": "exit", "rect": [0, 0, 3, 3]}],
    "walls": [{"points": [[12, 0], [12, 5]]}, {"points": [[12, 7], [12, 12]]}],
    "doors": [{"id": "gate", "points": [[12, 5], [12, 7]], "state": "locked"}],
}
THEFT = {
    "items": [{"id": "film", "at": [20.5, 9.5]}],
    "objectives": [{"id": "get", "kind": "take", "target": "film"}, {"id": "go", "kind": "escape", "target": "exit"}],
}
SYSTEMS = {
    "pointman": {"pointman": 5, "hacker": 5, "thief": 5, "weapons": ["pistol"]},
    "covert-ops": {"str": 60, "dex": 70, "log": 60, "wil": 55, "primary": "thief", "secondary": "soldier"},
}


def played(monkeypatch, system, figures, **more):
    data = {"format": 1, "system": system, "figures": figures, "turn_limit": 30, **more}
    loaded = assemble("test", Document("test", data), Document("test", MAP), b"")
    monkeypatch.setattr(loaded.scenario, "bots", lambda side: {"careful": mission_bot})
    match = Match(loaded, dict.fromkeys(loaded.scenario.sides, "careful"), 1)
    match.play()
    return match.game.world


def thief(system):
    return {"id": "ada", "side": "agents", "at": [2.5, 9.5], **SYSTEMS[system]}


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_opens_a_lock_takes_the_prize_and_leaves(monkeypatch, system):
    assert played(monkeypatch, system, [thief(system)], **THEFT).result == "agents"


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_goes_to_the_terminal_that_opens_the_door(monkeypatch, system):
    switch = {"id": "switch", "at": [8.5, 1.5], "do": {"unlock": ["gate"]}}
    world = played(monkeypatch, system, [thief(system)], terminals=[switch], **THEFT)
    assert (world.result, [thing.id for thing in world.ledger.things if thing.done]) == ("agents", ["switch"])


def test_it_seeks_out_an_enemy_and_attacks_him(monkeypatch):
    mark = {"id": "mark", "side": "opposition", "npc": "civilian", "holds": True, "at": [20.5, 1.5]}
    goal = {"id": "hit", "kind": "defeat", "target": "mark"}
    assert played(monkeypatch, "pointman", [thief("pointman"), mark], objectives=[goal]).result == "agents"
