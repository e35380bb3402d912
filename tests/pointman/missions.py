"""Small missions on an empty table, and small chases."""

from copy import deepcopy
from pathlib import Path

from skirmish.engine.events import Rolled
from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble, no_map
from skirmish.play.forecast import forecast
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, ORDERS, seating
from tests.positions import Tabletop

TORSO = 3


def agent(name="ann", at=(10, 10), **keys):
    """3/3/4 with a pistol and the skill for it: d6 + 5 to hit, Defense 7, 9 hit points, and no Fate."""
    usual = {"pointman": 3, "hacker": 3, "thief": 4, "skills": ["pistols"], "weapons": ["pistol"], "fate": 0}
    return {"id": name, "side": "agents", "at": list(at), **usual, **keys}


def enemy(name="bob", at=(20, 10), **keys):
    """5/2/3 and unarmed: Defense 8, 11 hit points, and no Fate."""
    usual = {"pointman": 5, "hacker": 2, "thief": 3, "fate": 0}
    return {"id": name, "side": "opposition", "at": list(at), **usual, **keys}


class Mission(Tabletop):
    def odds(self, *turns):
        """An exploding die leaves a remainder."""
        odds = forecast(self.loaded, self.seats, self.orders(turns, ""), len(turns), 0)
        assert not odds.games
        assert odds.unexplored < 1e-6
        return odds.facts

    def asked(self, key="turn", dice=None):
        """A game of people, at its first question, with the view that goes with it."""
        match = Match(self.loaded, dict.fromkeys(self.scenario.sides, HUMAN), 0)
        match.play()
        assert match.waiting.key == key
        return match.waiting, self.scenario.view(match.game.world, match.waiting.seat)

    def preview(self, order, key="turn"):
        question, view = self.asked(key)
        return self.scenario.presenter.preview(view, question, order)


def fight(*figures, **keys):
    """The agents go first, with no roll, and the opposition is surprised until its go."""
    return Mission("pointman", (200, 24), figures, {"ambush": "agents"} | keys)


def duel(*figures, **keys):
    """Initiative is rolled, and nobody is surprised."""
    return Mission("pointman", (200, 24), figures, keys)


def sneak(*figures, **keys):
    return duel(*figures, alarm=False, **keys)


class Chase(Mission):
    def __init__(self, figures, vehicles, **keys):
        people = [{key: value for key, value in figure.items() if key != "at"} for figure in figures]
        data = {"format": 1, "system": "pointman-chase", "figures": people, "vehicles": vehicles, **keys}
        document = Document("test", deepcopy(data))
        self.loaded = assemble("test", document, no_map(document), Path())
        self.scenario = self.loaded.scenario
        self.seats = seating(self.scenario, others=ORDERS)


def totals(game):
    """The "total against number" of each check so far."""
    return [event.detail.partition(".")[0] for event in game.events(Rolled) if " against " in event.detail]
