"""Small positions on an empty table, played with written orders and scripted dice, in any system."""

from copy import deepcopy
from pathlib import Path

from skirmish.engine.dice import ScriptedDice
from skirmish.engine.events import Alerted, Noted
from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from skirmish.files.scenarios.orders import parse_orders
from skirmish.play.forecast import forecast
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, Orders, seating

_MAP_KEYS = ("walls", "doors", "windows", "cover", "zones", "storeys", "stairs")


def wall(*points, **more):
    return {"points": [list(point) for point in points], **more}


def cover(kind, *rect):
    return {"kind": kind, "rect": list(rect)}


def zone(name, *rect, **more):
    return {"id": name, "rect": list(rect), **more}


class Tabletop:
    """`keys` are those of a scenario, and the lists of its map."""

    def __init__(self, system, size, figures, keys):
        plan = {"format": 1, "size": list(size)} | {key: keys.pop(key) for key in _MAP_KEYS if key in keys}
        data = {"format": 1, "system": system, "turn_limit": 20, "figures": list(figures), **keys}
        self.loaded = assemble("test", Document("test", deepcopy(data)), Document("map", deepcopy(plan)), Path())
        self.scenario = self.loaded.scenario
        self.seats = seating(self.scenario, others=ORDERS)

    def orders(self, turns, before):
        text = "".join(f"turn {number}\n{orders}\n" for number, orders in enumerate((before, *turns)))
        return Orders(parse_orders(text.replace(";", "\n"), self.scenario))

    def play(self, *turns, dice=(), before="", refused=None):
        """Play a turn for each string of orders, after those of set-up.

        Every die must be used, and every order carried out, except one whose refusal holds `refused`.
        """
        match = Match(self.loaded, self.seats, 0, self.orders(turns, before))
        match.dice = ScriptedDice(dice)
        match.play(len(turns))
        game = Played(self.scenario, match.game)
        dropped = [e.detail for e in game.events(Noted) if e.text.startswith("Order dropped")]
        assert [refused in reason for reason in dropped] == [True] if refused else not dropped, dropped
        assert not match.dice.left, f"dice were left over: {game.log}"
        return game

    def odds(self, *turns):
        """The exact chance of each value of each fact."""
        odds = forecast(self.loaded, self.seats, self.orders(turns, ""), len(turns), 0)
        assert (odds.games, odds.unexplored) == (0, 0)
        return odds.facts


class Played:
    """A game so far. Its figures are attributes, and `alarm` is what raised the Alarm, if anything did."""

    def __init__(self, scenario, game):
        self.world, self._game = game.world, game
        self.facts = scenario.facts(game.world)
        self.result, self.grade, self.turn = game.world.result, game.world.grade, game.world.turn
        self.alarm = next((event.cause for event in self.events(Alerted)), None)
        self.log = [event.text for event in game.events() if event.text]

    @property
    def met(self):
        return self.world.ledger.met

    def __getattr__(self, name):
        return self.world.pieces[name]

    def events(self, kind):
        return [event for event in self._game.events() if isinstance(event, kind)]

    def asked(self, key):
        """Who was asked a kind of question, in order."""
        return [given.figure for entry in self._game.journal for given in entry.answers if given.key.startswith(key)]
