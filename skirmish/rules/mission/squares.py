"""Standing and walking on a board of squares."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import accumulate
from math import inf
from typing import Any

import numpy as np

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.engine.world import AnyWorld
from skirmish.geometry.board import Board
from skirmish.geometry.obstacles import Obstacle
from skirmish.geometry.squares import DIAGONAL, Squares, Way
from skirmish.rules.mission.doors import door_named
from skirmish.rules.mission.setup import TARGETS
from skirmish.rules.mission.state import MissionSetting, MissionTable, standing
from skirmish.rules.schema import Checks, Place, Problem


def squares_of(table: MissionTable) -> Squares:
    squares: Squares = table.setting.board_in(table.ledger).squares
    return squares


def placed_on(board: Board, checks: Checks, place: Place, at: Point, *, standing: bool = True) -> Point:
    """Whatever a file places goes to the middle of its square. Things may lie on furniture."""
    square = board.squares.place(at)
    obstacle = board.squares.obstacle(square)
    if obstacle and (standing or obstacle is not Obstacle.FURNITURE) and checks.on_table(place, at, board.plan.size):
        x, y = board.squares.nearest_stand(at)
        checks.add(place, f"that square is {obstacle}. The nearest free one is [{x:g}, {y:g}].")
    return square


def square_near(board: Board, at: Point, taken: Iterable[Point], shut: int) -> Point:
    """The free square that is the shortest walk from `at`, since the nearest may be behind a wall."""
    squares, taken = board.squares, set(taken)
    costs = squares.spread(at, shut)[0]
    walked = (squares.points[n] for n in np.argsort(costs, kind="stable") if np.isfinite(costs[n]))
    return next((p for p in walked if p not in taken and not squares.obstacle(p)), squares.nearest_stand(at, taken))


def doors_at_hand(table: MissionTable, at: Point) -> list[int]:
    """The doors that can be opened, closed or unlocked from a square."""
    board = table.setting.board_in(table.ledger)
    beside, touched = board.squares.doors_beside(at), board.doors_touched(at)
    return [n for n in range(len(board.plan.doors)) if beside >> n & 1 or n in touched]


def door_at_hand(table: MissionTable, figure: Any, order: Order) -> int:
    if (door := door_named(table, order)) not in doors_at_hand(table, figure.at):
        raise Refused(f"{figure.name} is not touching the {table.setting.board.plan.doors[door].name}")
    return door


def unreachable_on_squares(setting: MissionSetting[Any, Any], world: AnyWorld) -> list[Problem]:
    """Objectives that nobody of their side could walk to, even with every door unlocked."""
    board, found = setting.board, []
    reached = {
        side: _reached_from(board.squares, (figure.at for figure in world.pieces.values() if figure.side == side))
        for side in {goal.side for goal in setting.objectives}
    }
    for number, goal in enumerate(setting.objectives):
        ours, stands = reached[goal.side], _stands_for(board, world, goal.kind, goal.target)
        if stands is not None and ours.isdisjoint(stands):
            found.append(Problem(("objectives", number), f'nobody on its side can walk to "{goal.target}"'))
        elif goal.value:
            loot = [(t.value, _stands_for(board, world, "take", t.id)) for t in world.ledger.things]
            handy = sum(value for value, places in loot if not ours.isdisjoint(places or ()))
            if handy < goal.value <= sum(value for value, _ in loot):
                found.append(Problem(("objectives", number), f"its side can walk to only ${handy:,} of the loot"))
    return found


def _reached_from(squares: Squares, starts: Iterable[Point]) -> set[Point]:
    """The squares that someone could walk to and stop on, with every door unlocked."""
    reached = np.zeros(len(squares.points), bool)
    for start in starts:
        if not reached[squares.index(start)]:
            reached |= np.isfinite(squares.spread(start, 0)[0])
    return {squares.points[n] for n in np.flatnonzero(reached & squares.standable)}


def _stands_for(board: Board, world: AnyWorld, kind: str, target: Id) -> list[Point] | None:
    """The squares from which an objective is met, if it is one that has to be walked to."""
    squares = board.squares
    if TARGETS.get(kind) == "zone":
        return squares.inside(board.zone_shapes[target])
    places = {each.id: each.at for each in (*world.ledger.things, *world.pieces.values())}
    if kind not in ("take", "use", "escort") or target not in places:
        return None
    at = places[target]
    return [p for p in squares.stands_round(at, DIAGONAL) if squares.touching(p, at, 0)]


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
