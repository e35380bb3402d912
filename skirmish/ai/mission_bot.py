"""A careful bot for any mission system that has no tactics of its own.

It knows the verbs `move`, `open`, `take` and `use`. Any other order it judges by what the order names: one that
names an enemy is taken for an attack, and one that names a locked door for a way of opening it.
"""

from collections.abc import Container, Iterator
from random import Random
from typing import Any

import numpy as np

from skirmish.ai.choosing import first_legal
from skirmish.ai.goals import Errand, Goals
from skirmish.ai.ground import Ways
from skirmish.ai.positioning import best_few, within_reach
from skirmish.engine.questions import PASS, Choose, Order, PickPath
from skirmish.engine.values import Id, Point
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.mission.inches import locked_to
from skirmish.rules.mission.objectives import required
from skirmish.rules.mission.state import Figure, MissionTable, foes, space_of, things

LOCK = 1_000.0  # It cannot tell how hard a lock is, so any way round is better.
LONGEST_MOVE = 30.0  # How far it tries to go if the question does not say.
BY_A_DOOR = 4.0  # The walk from the last step before a door within which it looks for a place to work from.
TRIES = 3  # The rules may refuse the best spot.


def mission_bot(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
    """Pursues its side's objectives and fights whom it can. Otherwise it tries what the question offers."""
    if question.figure not in view.pieces:
        return first_legal(question, question.candidates())
    table = Table(setting, view)
    return first_legal(question, _Plain(table, table[question.figure]).ideas(question, key))


def _naming(orders: list[Order], ids: Container[Id]) -> list[Order]:
    return [order for order in orders if order.words and order.words[0] in ids]


class _Plain(Goals[MissionTable, Figure]):
    stalking = Errand(near=0, urge=0.12)  # It does not know how far its attacks reach.

    def ideas(self, question: Choose[Any], key: int) -> Iterator[Order]:
        table, offered = self.table, list(question.candidates())
        errand = self._past_locks(self.errand())
        yield from errand.orders
        yield from _naming(offered, {order.words[0] for order in errand.orders})
        if table.ledger.alarm or all(goal.kind != "quiet" for goal in required(table, self.figure.side)):
            yield from _naming(offered, {foe.id for foe in foes(table, self.figure)})
        # Whatever names something might undo its work, as by dropping the prize or shutting the door.
        others = [order for order in offered if not order.words and order.verb != "move"]
        if "move" not in question.verbs:
            yield from others
            return
        if errand.spots and (ways := self._ways(errand)).cost(self.figure.at) > errand.near:
            yield from (Order("move", points=(at,)) for at in self._nearer(ways, question))
            yield from self._opening(ways)
        others.append(Order(PASS))
        yield from Random(key).sample(others, len(others))

    def _ways(self, errand: Errand) -> Ways:
        return self.ground.towards(errand.spots, locked_to(self.table, self.figure), LOCK)

    def _first_lock(self, errand: Errand) -> tuple[Point, int] | None:
        if not errand.spots:
            return None
        return next(self._ways(errand).doors(self.figure.at, locked_to(self.table, self.figure)), None)

    def _past_locks(self, errand: Errand) -> Errand:
        """If a lock bars the way, the errand is to a terminal that opens it, or else to the door."""
        if not (lock := self._first_lock(errand)):
            return errand
        (before, door), table, ground = lock, self.table, self.ground
        name = ground.board.plan.doors[door].id
        for terminal in things(table, "terminal"):
            opens = not terminal.done and name in table.setting.terminals[terminal.id].unlock
            if opens and not self._first_lock(switch := self.operate(terminal)):
                return switch
        near = np.flatnonzero((ground.walk(before, table.ledger.doors.locked) < BY_A_DOOR) & ground.stops).tolist()
        spots = tuple(spot for spot in near if door in space_of(table).doors_at_hand(ground.point(spot)))
        return self.working.to(spots, Order("open", (name,)))

    def _nearer(self, ways: Ways, question: Choose[Any]) -> Iterator[Point]:
        """The best few places within a move, and then each place on the way, the furthest first."""
        paths = (option.pick for option in question.options() if isinstance(option.pick, PickPath))
        far = max((length for pick in paths for length, _ in pick.reach), default=LONGEST_MOVE)
        at = self.figure.at
        free = within_reach(self.table, self.ground, self.figure, far, locked_to(self.table, self.figure))
        best = best_few(np.where(free, -ways.costs, -np.inf), TRIES, above=-ways.cost(at))
        yield from map(self.ground.point, (*best, *(spot for spot in ways.spots(at)[:0:-1] if free[spot])))

    def _opening(self, ways: Ways) -> Iterator[Order]:
        """Someone may be holding a door on the way, and cannot be fought until it is open."""
        for _, door in ways.doors(self.figure.at, self.table.ledger.doors.shut):
            if door in space_of(self.table).doors_at_hand(self.figure.at):
                yield Order("open", (self.ground.board.plan.doors[door].id,))
