"""Standing and walking on a board of squares."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise, takewhile
from math import inf

from skirmish.engine.events import Moved
from skirmish.engine.questions import PickPath
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.geometry.plane import last_heading
from skirmish.geometry.space import Grid
from skirmish.geometry.squares import DIAGONAL, Squares, Way
from skirmish.rules.mission.doors import finds_locked, set_door, turn_key
from skirmish.rules.mission.state import Figure, MissionTable, change, space_of, standing
from skirmish.rules.mission.triggers import spring_entered


def squares_of(table: MissionTable) -> Squares:
    squares: Squares = table.setting.board_in(table.ledger).squares
    return squares


def check_free(table: MissionTable, figure: Figure, end: Point) -> None:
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


def to_free_square(table: MissionTable, figure: Figure, path: Path) -> Path:
    """A path cut back until it ends where he can stop."""
    squares, taken = squares_of(table), {f.at for f in standing(table) if f.id != figure.id}
    while path[1:] and (path[-1] in taken or squares.obstacle(path[-1])):
        path = path[:-1]
    return path


def as_far_as(table: MissionTable, figure: Figure, way: Way, far: float) -> Path:
    """The part of a way that he can walk, ending on a free square."""
    costs = accumulate(map(squares_of(table).step_cost, way.path, way.path[1:]))
    return to_free_square(table, figure, way.path[: 1 + sum(cost <= far for cost in costs)])


def _meant(table: MissionTable, figure: Figure, way: Callable[[Path], Way], at: Point) -> Point:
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


def snapped(table: MissionTable, figure: Figure, way: Callable[[Path], Way], far: float, waypoints: Path) -> Path:
    """Pointing too far means going as far that way as he can."""
    *earlier, last = (*waypoints[:-1], _meant(table, figure, way, waypoints[-1]))
    with suppress(Refused):
        walked = len(way(tuple(earlier)).path)
        if (path := as_far_as(table, figure, way((*earlier, last)), far))[walked:]:
            last = path[-1]
    return (*earlier, last)


def squares_until_locked(table: MissionTable, figure: Figure, path: Path, locked: int) -> Path:
    """A walk on squares, as far as the first of the `locked` doors."""
    squares = table.setting.board_in(table.ledger).squares
    for steps, (a, b) in enumerate(pairwise(path if table.setting.fog and locked else ()), 1):
        if barred := squares.doors_between(a, b) & locked:
            finds_locked(table, figure, barred.bit_length() - 1)
            return path[:steps]
    return path


def taken_by_foes(table: MissionTable, figure: Figure) -> Path:
    """The squares that a figure cannot pass through."""
    return tuple(other.at for other in table.pieces.values() if other.standing and table.setting.blocks(other, figure))


def way_through(table: MissionTable, figure: Figure, waypoints: Path) -> Way:
    """The shortest legal way through some squares."""
    locked, shunned = table.setting.barred_doors(table, figure), table.setting.shunned(table, figure)
    return way_by(squares_of(table), figure.at, waypoints, locked, taken_by_foes(table, figure), shunned)


def way_to_stop(table: MissionTable, figure: Figure, waypoints: Path) -> Way:
    """That of an order to move, which must end on a free square."""
    if not waypoints:
        raise Refused("Name a square")
    way = way_through(table, figure, waypoints)
    check_free(table, figure, way.path[-1])
    return way


def reachable(table: MissionTable, figure: Figure, far: float) -> list[Point]:
    grid = Grid(space_of(table).board)
    return grid.reach(figure.at, far, table.setting.barred_doors(table, figure), taken_by_foes(table, figure))


def squares_pick(
    table: MissionTable, figure: Figure, reach: tuple[tuple[float, str], ...], flags: tuple[tuple[str, str], ...] = ()
) -> PickPath:
    """The pointing of a move. `reach` gives each pace and its name, the fastest last."""
    return PickPath(
        figure.at, partial(snapped, table, figure, partial(way_through, table, figure), reach[-1][0]), reach, flags
    )


def still_open(table: MissionTable, figure: Figure, path: Path) -> Path:
    """As much of a path as can be walked, now that it meets the table as it really is."""
    path = squares_until_locked(table, figure, path, table.setting.barred_doors(table, figure))
    taken = taken_by_foes(table, figure)
    return path[:1] + tuple(takewhile(lambda square: square not in taken, path[1:]))


def pass_doors(table: MissionTable, figure: Figure, path: Path, *, shut: bool) -> None:
    """The shut doors on a path are left unlocked, and open unless he shuts them behind him."""
    squares = squares_of(table)
    for a, b in pairwise(path if table.ledger.doors.shut else ()):
        passed = squares.doors_between(a, b) & table.ledger.doors.shut
        for door in (number for number in range(passed.bit_length()) if passed >> number & 1):
            state = "closed" if shut else "open"
            if table.ledger.doors.state(door) == "locked":
                turn_key(table, figure, door, state)
            else:
                set_door(table, door, state, figure.id)


def step_along(table: MissionTable, who: Id, path: Path, text: str) -> None:
    """Put a figure at the end of a path of two squares or more."""
    path = table.setting.space.marked(path)
    change(table, who, at=path[-1], facing=last_heading(path, table[who].facing))
    table.emit(Moved(figure=who, path=path, text=text))
    spring_entered(table, who, path)
