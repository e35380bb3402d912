"""Small firefights on an empty table."""

from skirmish.engine.events import Rolled
from skirmish.engine.questions import Choose
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN
from tests.positions import Tabletop

MAVERICK = {"str": 65, "dex": 71, "log": 70, "wil": 62, "primary": "pilot", "secondary": "academic"}
MAVERICK["levels"] = {"pilot": 1, "academic": 1}


def agent(name="ann", at=(2, 5), **keys):
    """Unless she is given abilities she is a minor NPC, who rolls no initiative and goes first on a tie."""
    rated = {"str", "dex", "log", "wil", "levels", "primary"} & set(keys)
    usual = {"weapons": ["pistol"]} | ({"bones": 0} if rated else {"score": 60})
    return {"id": name, "side": "agents", "at": list(at), **usual, **keys}


def enemy(name="bob", at=(8, 5), **keys):
    return agent(name, at, side="opposition", **keys)


def fight(*figures, **keys):
    return Tabletop("covert-ops", (80, 12), figures, keys)


def d00(*numbers):
    """The faces that read as some rolls."""
    return [digit or 10 for number in numbers for digit in divmod(number, 10)]


def needed(game):
    """The highest passing roll of each check so far."""
    details = (event.detail.partition("Needed ")[2] for event in game.events(Rolled))
    return [int(detail[:2]) for detail in details if detail]


def asked(tabletop, key="turn"):
    """A game of people, at its first question of a kind, with the view that goes with it."""
    match = Match(tabletop.loaded, dict.fromkeys(tabletop.scenario.sides, HUMAN), 0)
    match.play()
    assert isinstance(match.waiting, Choose)
    assert match.waiting.key == key
    return match.waiting, tabletop.scenario.view(match.game.world, match.waiting.seat)
