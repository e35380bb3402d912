"""Small positions on an empty table, played with written orders and scripted dice.

Bases are 1" across, so two figures whose centres are 6" apart have 5" between them.
"""

from copy import deepcopy
from pathlib import Path

from skirmish.engine.dice import ScriptedDice
from skirmish.engine.events import Alerted, Noted
from skirmish.files.document import Document
from skirmish.files.orders import parse_orders
from skirmish.files.scenarios import assemble
from skirmish.play.forecast import forecast
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, Orders, seating

STILL = 6
"""The die that keeps a Static Guard where he is."""

NOTHING = 6
"""The Disturbed roll for "It was nothing"."""

_CLOSET = {"points": [[57, 40], [57, 37], [60, 37]]}
_SPARE = {"id": "spare", "rank": "goon", "at": [58.5, 38.5]}
_MAP_KEYS = ("walls", "doors", "windows", "cover", "zones")


def figure(rank, name, x, y, **more):
    return {"id": name, "rank": rank, "at": [x, y], **more}


def agent(x, y, name="vale", **more):
    """Cool 6, Brains 3, Brawn 4."""
    return figure("agent", name, x, y, **more)


def goon(x, y, name="mark", **more):
    """Cool 4, Brains 3, Brawn 2."""
    return figure("goon", name, x, y, **more)


def guard(x, y, name="gate", **more):
    return goon(x, y, name, guard="mobile" if "patrol" in more else "static", **more)


def civilian(x, y, name="cook", **more):
    return figure("civilian", name, x, y, **more)


def thing(name, x, y, **more):
    return {"id": name, "at": [x, y], **more}


def wall(*points):
    return {"points": [list(point) for point in points]}


def cover(kind, *rect):
    return {"kind": kind, "rect": list(rect)}


def zone(name, *rect):
    return {"id": name, "rect": list(rect)}


def partition(state):
    """A wall down the table at x = 20, with a door called vault from y = 9 to 11."""
    door = {"id": "vault", "points": [[20, 9], [20, 11]], "state": state}
    return {"walls": [wall((20, 0), (20, 9)), wall((20, 11), (20, 40))], "doors": [door]}


class Position:
    """A 60" by 40" table. A spare Goon, walled into a corner, keeps the game going when the others fall."""

    def __init__(self, *figures, spare=True, size=(60, 40), **keys):
        plan = {"format": 1, "size": list(size)} | {key: keys.pop(key) for key in _MAP_KEYS if key in keys}
        if spare:
            figures, plan["walls"] = (*figures, _SPARE), [*plan.get("walls", ()), _CLOSET]
        data = {"format": 1, "system": "spy-skirmish", "turn_limit": 20, "figures": list(figures), **keys}
        self.loaded = assemble("test", Document("test", deepcopy(data)), Document("map", deepcopy(plan)), Path())
        self.scenario = self.loaded.scenario
        self._seats = seating(self.scenario, others=ORDERS)

    def _orders(self, turns, before):
        text = "".join(f"turn {number}\n{orders}\n" for number, orders in enumerate((before, *turns)))
        return Orders(parse_orders(text.replace(";", "\n"), self.scenario))

    def play(self, *turns, dice=(), before="", refused=None):
        """Play a turn for each string of orders, after those of set-up.

        Every die must be used, and every order carried out, except one whose refusal holds `refused`.
        """
        match = Match(self.loaded, self._seats, 0, self._orders(turns, before))
        match.dice = ScriptedDice(dice)
        match.play(len(turns))
        game = Played(self.scenario, match.game)
        dropped = [e.detail for e in game.events(Noted) if e.text.startswith("Order dropped")]
        assert [refused in reason for reason in dropped] == [True] if refused else not dropped, dropped
        assert not match.dice.left, f"dice were left over: {game.log}"
        return game

    def odds(self, *turns):
        """The exact chance of each value of each fact."""
        odds = forecast(self.loaded, self._seats, self._orders(turns, ""), len(turns), 0)
        assert (odds.games, odds.unexplored) == (0, 0)
        return odds.facts


class Played:
    """A game so far. Its figures are attributes, and `alarm` is what raised the Alarm, if anything did."""

    def __init__(self, scenario, game):
        self.world, self._game = game.world, game
        self.facts = scenario.facts(game.world)
        self.result, self.grade, self.turn = game.world.result, game.world.grade, game.world.turn
        self.met = game.world.ledger.met
        self.alarm = next((event.cause for event in self.events(Alerted)), None)
        self.log = [event.text for event in game.events() if event.text]

    def __getattr__(self, name):
        return self.world.pieces[name]

    def events(self, kind):
        return [event for event in self._game.events() if isinstance(event, kind)]

    def asked(self, key):
        """Who was asked a kind of question, in order."""
        return [given.figure for entry in self._game.journal for given in entry.answers if given.key.startswith(key)]
