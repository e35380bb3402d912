"""A weapon that is not the book's goes on with its owner into the chase."""

import pytest

from skirmish.engine.events import Fired
from skirmish.generator.missions.books import book_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.templates import filled
from tests.games import bots
from tests.positions import Tabletop


@pytest.mark.parametrize(
    ("system", "sting", "skill"),
    [
        ("covert-ops", {"like": "pistol", "reach": "Long"}, {"dex": 70}),
        ("pointman", {"like": "pistol", "band": "far"}, {"pointman": 4}),
    ],
)
def test_it_is_fired_there(system, sting, skill):
    getaway = filled(book_of(system).getaway, {"seed": 1, "say": "Go.", "title": "Away"}, 0.5, Lots())
    figures = [{"id": f"a{y}", "side": "agents", "at": [2, y], "weapons": ["sting"], **skill} for y in (2, 4)]
    figures.append({"id": "bob", "side": "opposition", "at": [198, 2]})
    keys = {"weapons": {"sting": sting}, "objectives": [{"id": "last", "kind": "survive", "turns": 1}]}
    match = bots(Tabletop(system, (200, 6), figures, keys | {"next": getaway | {"when": "win"}}).loaded, 1)
    match.play()
    assert match.game.world.stage == 1
    assert any(isinstance(event, Fired) and event.figure in ("a2", "a4") for event in match.game.events())
