"""A line: the orders of one game that went well, each with the position in which it was given.

It is followed by giving the order of whichever of those positions is most like the present one. So what has failed is
tried again, and a patrol is waited for until it is where it was.
"""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission.moving import MOVE_GRAMMAR
from skirmish.rules.system import Bot

Trait = tuple[Id, str, Hashable]
"""One fact of a position: whose it is, with none for the ledger's, and a field with its value or one of its entries."""

UNTELLING = frozenset({"facing", "sightings", "memories", "order", "acting", "moved"})
WEIGHTY = frozenset({"status", "things", "doors", "met", "alarm"})
WEIGHT = 5.0  # A difference in one of those counts as so many others.
OWN_PLACE = 2.0  # And one in where the figure himself stands.
A_TURN = 0.2


class Move(NamedTuple):
    figure: Id
    key: str
    """Of the question."""
    turn: int
    traits: frozenset[Trait]
    order: Order


Line = tuple[Move, ...]


def is_a_deed(order: Order) -> bool:
    """Whether it is more than moving or waiting."""
    return order.verb not in (PASS, MOVE_GRAMMAR.verb)


def traits_of(world: AnyWorld, start: AnyWorld) -> frozenset[Trait]:
    """Those that the start lacks."""
    found = list(_changes("", world.ledger, start.ledger))
    for who, figure in world.pieces.items():
        found += _changes(who, figure, start.pieces.get(who))
    return frozenset(found)


def _changes(owner: Id, record: Any, first: Any) -> Iterator[Trait]:
    if record is first:
        return
    for field, value, was in zip(record._fields, record, first or (None,) * len(record), strict=True):
        if value is was or value == was or field in UNTELLING:
            continue
        if field == "at":
            yield owner, field, (round(value[0] - 0.25), round(value[1] - 0.25))
        elif type(value) is tuple and (gained := [entry for entry in value if entry not in (was or ())]):
            yield from ((owner, field, entry) for entry in gained)
        else:
            yield owner, field, value


class Follower:
    """A bot that follows a line, and leaves to an `improviser` any question of a kind that the line did not meet."""

    def __init__(self, line: Line, start: AnyWorld, improviser: Bot) -> None:
        self._start, self._improviser = start, improviser
        self._moves: dict[tuple[Id, str], list[Move]] = {}
        for move in line:
            self._moves.setdefault((move.figure, move.key), []).append(move)
        self._is_quiet = not any(("", "alarm", True) in move.traits for move in line) and not start.ledger.alarm

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        moves = self._moves.get((question.figure, question.key))
        if not moves or (self._is_quiet and view.ledger.alarm):
            return self._improviser(setting, view, question, key)
        traits, turn = traits_of(view, self._start), view.turn - int(view.ledger.began)
        ranked = sorted(moves, key=lambda move: _unlikeness(move, traits) + A_TURN * abs(turn - move.turn))
        found = next((move.order for move in ranked if not question.refusal(move.order)), None)
        return found or self._improviser(setting, view, question, key)

    def is_astray(self, view: AnyWorld, question: Choose[Any]) -> bool:
        """Whether a position differs in something weighty from all those of the line."""
        traits = traits_of(view, self._start)
        moves = self._moves.get((question.figure, question.key), ())
        return all(any(field in WEIGHTY for _, field, _ in traits ^ move.traits) for move in moves)


def _unlikeness(move: Move, traits: frozenset[Trait]) -> float:
    weights = (
        WEIGHT if field in WEIGHTY else OWN_PLACE if (owner, field) == (move.figure, "at") else 1.0
        for owner, field, _ in traits ^ move.traits
    )
    return sum(weights)
