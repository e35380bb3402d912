"""What a bot does when someone stands in a doorway or corridor that it must pass."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import dist
from typing import Any, NamedTuple

from skirmish.ai.choosing import Ideas
from skirmish.engine.questions import Order
from skirmish.engine.values import Path, Point, Refused
from skirmish.geometry.plane import BASE, CLEARANCE, length, nearest_on, point_along
from skirmish.geometry.segments import beside_path
from skirmish.rules.mission.inches import in_the_way, locked_to, route_to_door
from skirmish.rules.mission.state import Figure, MissionTable

_PASSING = BASE + CLEARANCE  # Nearer than this to a way, a figure stands on it.
_MANY_TESTS = 250  # With more pairs of a figure and a leg than this, it pays to sift the figures all at once.
_CLEAR_OF = 2.0  # The way round him is measured between points so far before and after him.
_SIDESTEP = 4.0  # He is no hindrance if going round adds no more than so many inches.


class Jam(NamedTuple):
    """`lead_up` is how far along the `way` the blocker stands."""

    blocker: Any
    way: Path
    lead_up: float


def stays(figure: Any) -> bool:
    """Whether there is no use in waiting for someone to walk on, as far as can be told."""
    return not (figure.duty and figure.duty.patrol)


def jam_on(table: MissionTable, figure: Any, way: Path, others: Iterable[Any]) -> Jam | None:
    """The first of some figures who stops a way up, or who stands at its end behind a shut door."""
    board, way = table.setting.board, (figure.at, *way)
    way = board.storeys.marked(way)
    xs, ys = zip(*way, strict=True)
    left, top, right, bottom = min(xs) - _PASSING, min(ys) - _PASSING, max(xs) + _PASSING, max(ys) + _PASSING
    close = [other for other in others if left < other.at[0] < right and top < other.at[1] < bottom]
    if len(close) * len(way) > _MANY_TESTS:
        close = [close[n] for n in beside_path(way, tuple(other.at for other in close), _PASSING)]
    measured = [(nearest_on(way, other.at), other) for other in close]
    met = sorted([(along, other) for (near, along), other in measured if near < _PASSING], key=lambda each: each[0])
    for along, other in met:
        before, after = (point_along(way, max(0.0, along + far))[0] for far in (-_CLEAR_OF, _CLEAR_OF))
        if dist(after, other.at) < 2 * BASE:
            stopped = bool(_doors_before(table, before, other))
        else:
            stopped = not board.paths.gets_round(before, after, other.at, 2 * _CLEAR_OF + _SIDESTEP)
        if stopped:
            return Jam(other, way, along)
    return None


def going_round(table: MissionTable, figure: Any, jam: Jam, allowance: float) -> Iterator[Order]:
    """Moves along another way, if there is one. Under fog he would lose sight of an enemy, and only come back."""
    if table.setting.fog and jam.blocker.side in table.setting.sides:
        return
    ends = (figure.at, jam.way[-1])
    if route := table.setting.board.paths.route(ends, locked_to(table, figure), in_the_way(table, figure)):
        yield from _moves_along(route.points, min(allowance, length(route.points)))


def closing_in(table: MissionTable, figure: Any, jam: Jam, allowance: float) -> Iterator[Order]:
    """Open the door that hides the blocker, or else walk up to it or to him."""
    before = point_along(jam.way, max(0.0, jam.lead_up - _CLEAR_OF))[0]
    doors = _doors_before(table, before, jam.blocker)
    for door in doors:
        yield Order("open", (table.setting.board.plan.doors[door].id,))
        with suppress(Refused):
            if (route := route_to_door(table, figure, door, allowance)).cost:
                yield Order("move", points=route.points[-1:])
    if doors or jam.lead_up > _CLEAR_OF:
        yield from _moves_along(jam.way, min(allowance, jam.lead_up - 2 * BASE))


def held_door(
    table: MissionTable, figure: Figure, goal: Point, holders: list[Any], allowance: float
) -> Iterator[Order]:
    """He cannot see who holds a door against him, but he can tell that someone does."""
    board = table.setting.board
    holders = [each for each in holders if board.doors_touched(each.at)]
    route = board.paths.route((figure.at, goal)) if holders else None
    if route and (jam := jam_on(table, figure, route.points, holders)):
        yield from closing_in(table, figure, jam, allowance)


def door_ahead(table: MissionTable, path: Path) -> Iterator[Order]:
    """On squares, open the door of his next step. Two who block each other there would otherwise wait for ever."""
    board = table.setting.board_in(table.ledger)
    if path[1:] and (door := board.squares.doors_between(*path[:2]) & table.ledger.doors.shut):
        yield Order("open", (board.plan.doors[door.bit_length() - 1].id,))


def doors_first(ideas: Ideas) -> Ideas:
    """Under fog he opens a door that he stands at before he walks through, for someone unseen may be holding it."""

    def opening(table: MissionTable, figure: Figure, key: int) -> Iterator[Order]:
        board, shut = table.setting.board, table.ledger.doors.shut
        at_hand = [n for n in board.doors_touched(figure.at) if shut >> n & 1] if table.setting.fog else []
        for order in ideas(table, figure, key):
            if at_hand and order.verb == "move":
                route = board.paths.route((figure.at, *order.points), locked_to(table, figure))
                yield from (Order("open", (board.plan.doors[n].id,)) for n in at_hand if route and route.doors >> n & 1)
            yield order

    return opening


def _doors_before(table: MissionTable, at: Point, other: Any) -> list[int]:
    """The shut doors close to someone that hide him from a point."""
    sight = table.setting.board.sight
    near = table.ledger.doors.shut & sight.doors_near(other.at, _CLEAR_OF)
    return [door for door in range(near.bit_length()) if near >> door & 1 and not sight.clear(at, other.at, 1 << door)]


def _moves_along(way: Path, far: float) -> Iterator[Order]:
    """The longest first, since the rules may refuse some."""
    for short in range(min(8, int(2 * far))):
        yield Order("move", points=(point_along(way, far - 0.01 - short / 2)[0],))
