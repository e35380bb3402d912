"""The Antagonists after the Alarm."""

from math import dist

from skirmish.engine.events import Fired
from skirmish.engine.game import Game
from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from skirmish.play.match import Match
from tests.games import moved, shipped


def hunt(agents_at, trouble, turns, seed=1):
    loaded = shipped("villa-volkov", "alarm=true")
    world = loaded.scenario.start
    world = moved(moved(world, "vale", agents_at), "okoro", (agents_at[0] + 1.2, agents_at[1]))
    world = world._replace(ledger=world.ledger._replace(trouble=trouble))
    match = Match(loaded, {"agents": "orders", "antagonists": "careful"}, seed, game=Game(loaded.scenario, world))
    match.play(turns)
    return match.game


def test_they_go_through_doors_to_where_the_trouble_was_and_open_fire():
    game = hunt((9.5, 7.5), (9.5, 7.5), 2)
    assert len({event.figure for event in game.events() if isinstance(event, Fired)}) >= 2
    assert game.world.ledger.doors != game.start.ledger.doors


def test_some_stay_to_guard_the_objective():
    game = hunt((1.0, 28.0), (1.0, 28.0), 2)
    assert any(dist(f.at, (37.75, 3.25)) < 6 for f in game.world.pieces.values() if f.side == "antagonists")


def test_with_no_lead_they_search_until_they_find_agents_who_lie_low():
    assert all(hunt((9.5, 7.5), None, 15, seed).world.result == "antagonists" for seed in range(3))


def test_they_shoot_from_behind_cover():
    table = {"format": 1, "size": [30, 12], "cover": [{"kind": "hard", "rect": [13, 8, 0.6, 3]}]}
    figures = [
        {"id": "vale", "rank": "agent", "at": [3, 6], "weapons": ["smg"]},
        {"id": "gate", "rank": "goon", "at": [20, 4], "weapons": ["rifle"]},
    ]
    scenario = Document("test", {"format": 1, "system": "spy-skirmish", "alarm": True, "figures": figures})
    loaded = assemble("test", scenario, Document("test", table), b"")
    match = Match(loaded, {"agents": "orders", "antagonists": "careful"}, 1)
    match.play(1)
    assert loaded.scenario.board.sight.cover((3, 6), match.game.world.pieces["gate"].at, 0).hard
