"""Figures who walk on by themselves: to a place, or after a leader. Each step is an ordinary order.

A march goes by its side's view alone, and stops as soon as its owner might want to think again.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import dist

from skirmish.engine.questions import PASS, Option, Order, PickPath
from skirmish.engine.scene import Peril
from skirmish.engine.values import Id, Path, Point, counted
from skirmish.geometry.plane import length, point_along
from skirmish.play.journeys import ARRIVED, Journey, journey_after, way_to
from skirmish.play.judging import Asked, ruin_in, warning_of

BEHIND = (1.3, 2.4)
"""The places behind a leader that a follower tries, along his way there."""
NEAR_ENOUGH = 2.0
IN_THE_GROUP, NEARER = 6.0, 1.0
"""A follower who is this close behind moves only if he gains so much, since friends may have the nearer places."""
DETOUR = 4.0
"""A way that has grown longer by more than this is another way, which nobody has agreed to."""
_BLOCKED = "The way is blocked"


class Halt(Exception):
    """A march cannot go on. The message says why, to its owner."""


@dataclass
class March:
    """It has a `journey` or a `leader`. `turn` is the last in which he has had his move."""

    side: str
    name: str
    journey: Journey | None = None
    leader: Id = ""
    turn: int = -1
    borne: dict[str, Fraction] = field(default_factory=dict)
    """The perils of his last leg."""


class Marches:
    def __init__(self) -> None:
        self.of: dict[Id, March] = {}
        self._last_walks: dict[Id, Order] = {}
        """Whoever walks on or follows keeps to its pace, and shuts doors as it did."""
        self._accepted: tuple[int, dict[str, Fraction]] = (-1, {})
        """A turn, and the perils of the last order that a person gave in it."""

    def label(self, who: Id, names: dict[Id, str]) -> str:
        march = self.of[who]
        if march.journey:
            return f"{march.name} walks on: {counted(len(march.journey.legs), 'turn')}"
        return f"{march.name} follows {names.get(march.leader, 'the leader')}"

    def stop(self, who: Id) -> None:
        self.of.pop(who, None)

    def follow(self, asked: Asked, is_his: Callable[[Id], bool]) -> None:
        """Those of his friends whom the same person plays are to follow the figure who is asked."""
        question = asked.question
        self.stop(question.figure)
        for who in filter(is_his, filter(asked.is_friend, asked.view.pieces)):
            self.of[who] = March(question.seat, asked.view.pieces[who].name, leader=question.figure)

    def given(self, asked: Asked, order: Order, journey: Journey | None) -> None:
        """A person has given an order himself, perhaps as the first leg of a journey."""
        who, turn = asked.question.figure, asked.view.turn
        if order.points and any(option.verb == order.verb for option in asked.walks):
            self._last_walks[who] = order
        if journey or self.of:
            self._accepted = (turn, _perils(asked, order))
        if journey:
            name = asked.view.pieces[who].name
            self.of[who] = March(asked.question.seat, name, journey, turn=turn, borne=self._accepted[1])

    def next_leg(self, asked: Asked) -> Order:
        """For a figure on the march who has yet to move this turn. Raises `Halt`."""
        who = asked.question.figure
        march = self.of[who]
        if not asked.walks:
            raise Halt("There is no walking just now")
        order = self._walk_on(asked, march, march.journey) if march.journey else self._keep_up(asked, march)
        march.turn, march.borne = asked.view.turn, _perils(asked, order)
        if order.points:
            self._last_walks[who] = order
        if not march.journey and not march.leader:
            self.stop(who)
        return order

    def _walk_on(self, asked: Asked, march: March, journey: Journey) -> Order:
        last = self._last_walks[asked.question.figure]
        option = _like(asked, last)
        if option is None or asked.origin is None or dist(asked.origin, last.points[-1]) > ARRIVED:
            raise Halt("The last move was cut short")
        way = way_to(asked, journey.goal)
        order = _towards(option, last, (journey.goal,))
        if not way or length(way) > journey.length + DETOUR or not _gets_on(asked, order):
            raise Halt(_BLOCKED)
        if reason := self._objection(asked, march, order):
            raise Halt(reason)
        march.journey = journey_after(asked, option, order, journey.goal)
        return order

    def _keep_up(self, asked: Asked, march: March) -> Order:
        leader = asked.view.pieces.get(march.leader)
        if leader is None or not (leader.standing or leader.status == "escaped"):
            raise Halt("There is nobody to follow")
        way = way_to(asked, self._heading_of(march.leader, asked.view.turn) or leader.at)
        if not way:
            raise Halt(_BLOCKED)
        orders = [order for order in self._ways_after(asked, march, way) if _gets_on(asked, order)]
        if leader.standing and length(way) <= IN_THE_GROUP:
            left = asked.stage.board.storeys.least_walk
            nearer = [order for order in orders if left(order.points[-1], way[-1]) < length(way) - NEARER]
            orders = nearer if nearer and length(way) > NEAR_ENOUGH else [Order(PASS)]
        if not orders:
            raise Halt(_BLOCKED if leader.standing else f"{leader.name} has gone")
        if order := next((order for order in orders if not self._objection(asked, march, order)), None):
            return order
        raise Halt(self._objection(asked, march, orders[0]))

    def _heading_of(self, leader: Id, turn: int) -> Point | None:
        """Where a leader is about to be, if he is on a journey and has yet to move."""
        march = self.of.get(leader)
        return march.journey.legs[0][-1] if march and march.journey and march.turn != turn else None

    def _ways_after(self, asked: Asked, march: March, way: Path) -> Iterator[Order]:
        """The straight way, and then the leader's own. If he has left the table, it is to where he left it."""
        led = self._last_walks.get(march.leader)
        option = (led and _like(asked, led)) or asked.walks[0]
        gaps = BEHIND if asked.view.pieces[march.leader].standing else (0.0,)
        aims = [point_along(way, max(0.0, length(way) - gap))[0] for gap in gaps]
        for via in dict.fromkeys(((), led.points[:-1] if led else ())):
            yield from (_towards(option, led, (*via, aim)) for aim in aims)

    def _objection(self, asked: Asked, march: March, order: Order) -> str:
        """Why an order should not be given unasked; empty if it may be."""
        shown = asked.preview(order)
        worse = (peril for peril in shown.perils if peril.chance > self._tolerated(asked, march, peril))
        reason = ruin_in(shown) or next(map(warning_of, worse), "")
        doing = "standing still" if order.verb == PASS else "the next move"
        return reason.replace("This", doing.capitalize(), 1).replace("that this", f"that {doing}", 1)

    def _tolerated(self, asked: Asked, march: March, peril: Peril) -> Fraction:
        """A lesser peril may go on as it was. A grave one must be none of his making, and agreed to this turn."""
        none = Fraction(0)
        if peril.ruinous_from is None:
            return march.borne.get(peril.does, none)
        turn, accepted = self._accepted
        if turn != asked.view.turn or peril.does not in accepted:
            return none
        return min(accepted[peril.does], _perils(asked, Order(PASS)).get(peril.does, none))


def _perils(asked: Asked, order: Order) -> dict[str, Fraction]:
    return {peril.does: peril.chance for peril in asked.preview(order).perils}


def _like(asked: Asked, order: Order) -> Option | None:
    """His way of walking that an order was given in."""
    return next((each for each in asked.walks if each.verb == order.verb and set(each.words) <= set(order.words)), None)


def _towards(option: Option, like: Order | None, waypoints: Path) -> Order:
    """As far as he gets, with the same boxes ticked as another order had."""
    assert isinstance(option.pick, PickPath)
    ticked = (word for word, _ in option.pick.flags if like and word in like.words)
    return Order(option.verb, (*option.words, *ticked), option.pick.snap(waypoints))


def _gets_on(asked: Asked, order: Order) -> bool:
    return asked.origin is not None and dist(asked.origin, order.points[-1]) >= ARRIVED and asked.question.allows(order)
