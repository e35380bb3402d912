"""Standing and walking on a board of squares."""

from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from math import inf
from typing import Any

from skirmish.engine.questions import Order
from skirmish.engine.values import Path, Point, Refused
from skirmish.geometry.squares import DIAGONAL, Squares, Way
from skirmish.rules.mission.doors import door_named
from skirmish.rules.mission.state import MissionTable, standing


def squares_of(table: MissionTable) -> Squares:
    squares: Squares = table.setting.board_in(table.ledger).squares
    return squares


def doors_at_hand(table: MissionTable, at: Point) -> list[int]:
    """The doors that can be opened, closed or unlocked from a square."""
    board = table.setting.board_in(table.ledger)
    beside, touched = board.squares.doors_beside(at), board.doors_touched(at)
    return [n for n in range(len(board.plan.doors)) if beside >> n & 1 or n in touched]


def door_at_hand(table: MissionTable, figure: Any, order: Order) -> int:
    if (door := door_named(table, order)) not in doors_at_hand(table, figure.at):
        raise Refused(f"{figure.name} is not touching the {table.setting.board.plan.doors[door].name}")
    return door


def check_free(table: MissionTable, figure: Any, end: Point) -> None:
    if obstacle := squares_of(table).obstacle(end):
        raise Refused(f"That square is {obstacle}")
    if other := next((f for f in standing(table) if f.at == end and f.id != figure.id), None):
        raise Refused(f"{other.name} is on that square")


def way_by(squares: Squares, start: Point, waypoints: Path, locked: int, blocked: Path, shunned: Path = ()) -> Way:
    path, cost = [start], 0.0
    for point in map(squares.place, waypoints):
        if (n := squares.index(point)) < 0 or not squares.open[n]:
            raise Refused(f"That square is {squares.obstacle(point)}")
        way = squares.way(path[-1], point, locked, blocked, shunned)
        if way is None:
            locked_out = squares.way(path[-1], point, 0, blocked)
            raise Refused("A locked door bars the way" if locked_out else "There is no way there")
        path, cost = [*path, *way.path[1:]], cost + way.cost
    return Way(tuple(path), cost)


def to_free_square(table: MissionTable, figure: Any, path: Path) -> Path:
    """A path cut back until it ends where he can stop."""
    squares, taken = squares_of(table), {f.at for f in standing(table) if f.id != figure.id}
    while path[1:] and (path[-1] in taken or squares.obstacle(path[-1])):
        path = path[:-1]
    return path


def as_far_as(table: MissionTable, figure: Any, way: Way, far: float) -> Path:
    """The part of a way that he can walk, ending on a free square."""
    costs = accumulate(map(squares_of(table).step_cost, way.path, way.path[1:]))
    return to_free_square(table, figure, way.path[: 1 + sum(cost <= far for cost in costs)])


def _meant(table: MissionTable, figure: Any, way: Callable[[Path], Way], at: Point) -> Point:
    """Pointing at furniture or at someone means a square beside it, for the nearest free one may be behind a wall."""
    board, squares = table.setting.board_in(table.ledger), squares_of(table)
    aim, costs = squares.place(at), {}
    taken = {f.at for f in standing(table) if f.id != figure.id}
    if squares.index(aim) >= 0 and (aim in taken or squares.obstacle(aim)):
        for p in squares.stands_round(aim, DIAGONAL):
            if p not in taken and board.in_contact(p, aim, table.ledger.doors.shut, 1.5):
                costs[p] = inf
                with suppress(Refused):
                    costs[p] = way((p,)).cost
    return min(costs, key=costs.__getitem__) if costs else squares.nearest_stand(at, taken)


def snapped(table: MissionTable, figure: Any, way: Callable[[Path], Way], far: float, waypoints: Path) -> Path:
    """Pointing too far means going as far that way as he can."""
    *earlier, last = (*waypoints[:-1], _meant(table, figure, way, waypoints[-1]))
    with suppress(Refused):
        walked = len(way(tuple(earlier)).path)
        if (path := as_far_as(table, figure, way((*earlier, last)), far))[walked:]:
            last = path[-1]
    return (*earlier, last)
