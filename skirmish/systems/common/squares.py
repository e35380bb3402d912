"""Standing and walking on a board of squares."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import accumulate
from math import inf
from typing import Any

import numpy as np

from skirmish.engine.values import Path, Point, Refused
from skirmish.geometry.board import Board
from skirmish.geometry.squares import Squares, Way, around, centre
from skirmish.systems.common.state import AnyTable, standing
from skirmish.systems.schema import Checks, Place


def squares_of(table: AnyTable) -> Squares:
    squares: Squares = table.setting.board_in(table.ledger).squares
    return squares


def placed_on(board: Board, checks: Checks, place: Place, at: Point, *, standing: bool = True) -> Point:
    """Whatever a file places goes to the middle of its square. Things may lie on furniture."""
    square = centre(at)
    obstacle = board.squares.obstacle(square)
    if obstacle and (standing or obstacle != "on furniture") and checks.on_table(place, at, board.plan.size):
        x, y = board.squares.nearest_stand(at)
        checks.add(place, f"that square is {obstacle}. The nearest free one is [{x:g}, {y:g}].")
    return square


def square_near(board: Board, at: Point, taken: Iterable[Point], shut: int) -> Point:
    """The free square that is the shortest walk from `at`, since the nearest may be behind a wall."""
    squares, taken = board.squares, set(taken)
    costs = squares.spread(at, shut)[0]
    walked = (squares.points[n] for n in np.argsort(costs, kind="stable") if np.isfinite(costs[n]))
    return next((p for p in walked if p not in taken and not squares.obstacle(p)), squares.nearest_stand(at, taken))


def free_square(table: AnyTable, at: Point) -> Point:
    taken, board = [figure.at for figure in standing(table)], table.setting.board_in(table.ledger)
    return square_near(board, at, taken, table.ledger.doors.shut) if at in taken else at


def check_free(table: AnyTable, figure: Any, end: Point) -> None:
    if obstacle := squares_of(table).obstacle(end):
        raise Refused(f"That square is {obstacle}")
    if other := next((f for f in standing(table) if f.at == end and f.id != figure.id), None):
        raise Refused(f"{other.name} is on that square")


def way_by(squares: Squares, start: Point, waypoints: Path, locked: int, blocked: Path, shunned: Path = ()) -> Way:
    path, cost = [start], 0.0
    for point in map(centre, waypoints):
        if (n := squares.index(point)) < 0 or not squares.open[n]:
            raise Refused(f"That square is {squares.obstacle(point)}")
        way = squares.way(path[-1], point, locked, blocked, shunned)
        if way is None:
            locked_out = squares.way(path[-1], point, 0, blocked)
            raise Refused("A locked door bars the way" if locked_out else "There is no way there")
        path, cost = [*path, *way.path[1:]], cost + way.cost
    return Way(tuple(path), cost)


def to_free_square(table: AnyTable, figure: Any, path: Path) -> Path:
    """A path cut back until it ends where he can stop."""
    squares, taken = squares_of(table), {f.at for f in standing(table) if f.id != figure.id}
    while path[1:] and (path[-1] in taken or squares.obstacle(path[-1])):
        path = path[:-1]
    return path


def as_far_as(table: AnyTable, figure: Any, way: Way, far: float) -> Path:
    """The part of a way that he can walk, ending on a free square."""
    costs = accumulate(map(squares_of(table).step_cost, way.path, way.path[1:]))
    return to_free_square(table, figure, way.path[: 1 + sum(cost <= far for cost in costs)])


def _meant(table: AnyTable, figure: Any, way: Callable[[Path], Way], at: Point) -> Point:
    """Pointing at furniture or at someone means a square beside it, for the nearest free one may be behind a wall."""
    board, aim, costs = table.setting.board_in(table.ledger), centre(at), {}
    squares: Squares = board.squares
    taken = {f.at for f in standing(table) if f.id != figure.id}
    if squares.index(aim) >= 0 and (aim in taken or squares.obstacle(aim)):
        for p in around(aim, 1.5):
            if p not in taken and not squares.obstacle(p) and board.in_contact(p, aim, table.ledger.doors.shut, 1.5):
                costs[p] = inf
                with suppress(Refused):
                    costs[p] = way((p,)).cost
    return min(costs, key=costs.__getitem__) if costs else squares.nearest_stand(at, taken)


def snapped(table: AnyTable, figure: Any, way: Callable[[Path], Way], far: float, waypoints: Path) -> Path:
    """Pointing too far means going as far that way as he can."""
    *earlier, last = (*waypoints[:-1], _meant(table, figure, way, waypoints[-1]))
    with suppress(Refused):
        walked = len(way(tuple(earlier)).path)
        if (path := as_far_as(table, figure, way((*earlier, last)), far))[walked:]:
            last = path[-1]
    return (*earlier, last)
