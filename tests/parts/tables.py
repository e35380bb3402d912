"""One small table in every system: someone to sneak in, someone to stop him, and a cell with the deeds in it."""

import pytest

from skirmish.play.match import Match
from skirmish.play.seats import seating
from tests.positions import Tabletop, wall, zone

SPY, HEIST, COVERT_OPS, POINTMAN, PSIRARCHY = SYSTEMS = ("spy-skirmish", "heist", "covert-ops", "pointman", "psirarchy")
every_system = pytest.mark.parametrize("system", SYSTEMS)

_HEROES = {
    SPY: {"rank": "agent", "brains": 5, "weapons": ["silenced pistol"]},
    HEIST: {"side": "crew", "body": 14, "mind": 17, "sense": 17, "con": 17, "tools": ["Lockpick"]},
    COVERT_OPS: {"side": "agents", "score": 90, "weapons": ["Rifle"]},
    POINTMAN: {"side": "agents", "pointman": 6, "hacker": 6, "thief": 6, "fate": 0, "weapons": ["pistol"]},
    PSIRARCHY: {"side": "cell", "pk": 3},
}
_GUARDS = {
    SPY: {"rank": "goon", "brawn": 1},
    HEIST: {"role": "guard", "body": 2, "mind": 4},
    COVERT_OPS: {"side": "opposition", "score": 0, "bp": 1},
    POINTMAN: {"side": "opposition", "hp": 1, "defense": 2, "fate": 0},
    PSIRARCHY: {"side": "opposition"},
}
_USUAL = {POINTMAN: {"alarm": False}, PSIRARCHY: {"rules": {"fog": False}}}


def hero(system, x=2.5, y=3.5, **more):
    return {"id": "vale", "at": [x, y], **_HEROES[system], **more}


def guard(system, x=5.5, y=8.5, name="jailer", **more):
    return {"id": name, "at": [x, y], "facing": 180, **_GUARDS[system], **more}


def cell(**door):
    """The keys of a table that has one. Its door is locked, and cannot be picked."""
    return {
        "walls": [wall((9, 2), (9, 1), (13, 1), (13, 6), (9, 6), (9, 4))],
        "doors": [{"id": "cell", "points": [[9, 2], [9, 4]], "state": "locked", "pickable": False, **door}],
        "zones": [zone("inside", 9, 1, 4, 5)],
        "items": [{"id": "deeds", "at": [11.5, 3.5]}],
        "objectives": [{"id": "rob", "kind": "take", "target": "deeds"}],
    }


def table(system, *figures, **keys):
    usual = _USUAL.get(system, {})
    rules = usual.get("rules", {}) | keys.pop("rules", {})
    return Tabletop(system, (16, 12), figures, usual | keys | {"rules": rules})


def wins(tabletop, bot, games):
    """How many of some seeded games a bot wins as the first side."""
    side, won = next(iter(tabletop.scenario.sides)), 0
    for seed in range(games):
        match = Match(tabletop.loaded, seating(tabletop.scenario, [f"{side}={bot}"]), seed)
        match.play()
        won += match.game.world.result == side
    return won


def played(tabletop, *turns, seed=0):
    """As `Tabletop.play`, with seeded dice. Gives the match."""
    match = Match(tabletop.loaded, tabletop.seats, seed, tabletop.orders(turns, ""))
    match.play(len(turns))
    return match


def log_of(match):
    return [f"{event.text} {event.detail}".strip() for event in match.game.events() if event.text]


def scene_of(tabletop, world=None):
    """As the first side sees it."""
    scenario = tabletop.scenario
    return scenario.presenter.scene(scenario.view(world or scenario.start, next(iter(scenario.sides))))
