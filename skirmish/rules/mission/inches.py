"""Moving on foot in inches: finding the way, and taking it."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import pairwise
from math import dist, inf
from typing import Any

from skirmish.engine.events import Moved
from skirmish.engine.values import Id, Path, Point, Refused, RefusedLazily, inches
from skirmish.geometry.board import Board
from skirmish.geometry.obstacles import Obstacle
from skirmish.geometry.paths import Paths, Route
from skirmish.geometry.plan import Doors, doors_in
from skirmish.geometry.plane import (
    BASE,
    SLACK,
    ahead,
    bearing,
    last_heading,
    length,
    nearest_on,
    part_of,
    stretches_within,
)
from skirmish.rules.mission.doors import finds_locked, turn_key
from skirmish.rules.mission.state import (
    STANDING,
    VEHICLE_RADIUS,
    Figure,
    MissionTable,
    Trail,
    change,
    doorway_blocked,
    heading,
    record,
    space_of,
    standing,
    things,
    touching,
)
from skirmish.rules.mission.triggers import spring_entered

BACK_OFF = 0.1
"""A move that is cut short is drawn back by so much at a time, until there is room to stop."""

Router = Callable[[Any, Any, Path, float], Route]
"""Gives a figure's way through some waypoints within an allowance, or refuses."""


def locked_to(table: MissionTable, figure: Figure) -> int:
    return table.setting.barred_doors(table, figure)


def in_the_way(table: MissionTable, figure: Figure) -> tuple[Point, ...]:
    """Figures pass through friends only. A vehicle is a ring of bases, to anyone who is not in it."""
    blocks = table.setting.blocks
    bases = [other.at for other in table.pieces.values() if other.status in STANDING and blocks(other, figure)]
    for car in things(table, "vehicle"):
        if dist(car.at, figure.at) > VEHICLE_RADIUS:
            bases += [ahead(car.at, turn, VEHICLE_RADIUS - BASE) for turn in range(0, 360, 45)]
    return tuple(bases)


def no_room(table: MissionTable, figure: Figure, at: Point) -> str:
    """Why a move cannot end at a point; empty if it can."""
    if obstacle := table.setting.board.footing.obstacle(at, locked_to(table, figure)):
        return "That door is locked" if obstacle is Obstacle.SHUT_DOOR else f"A move cannot end {obstacle}"
    for other in table.pieces.values():
        if dist(other.at, at) < 2 * BASE - 0.02 and other.standing and other.id != figure.id:
            return f"{other.name} is standing there"
    for thing in table.ledger.things:
        if thing.kind == "vehicle" and dist(thing.at, at) < VEHICLE_RADIUS + BASE - 0.02:
            return "A move cannot end on a vehicle"
    return ""


def route_within(table: MissionTable, figure: Figure, waypoints: Path, allowance: float = inf) -> Route:
    """The shortest legal way through some waypoints."""
    board: Board = table.setting.board
    if not waypoints:
        raise Refused("Say where to move")
    if reason := no_room(table, figure, waypoints[-1]):
        raise Refused(reason)
    for waypoint in waypoints[:-1]:
        if board.footing.leg(waypoint, waypoint) is None:
            raise Refused("A waypoint is in a wall or off the table")
    points, enemies = (figure.at, *waypoints), in_the_way(table, figure)
    paths, locked = space_of(table).board.paths, locked_to(table, figure)
    if route := paths.route(points, locked, enemies, allowance + SLACK):
        return route
    raise RefusedLazily(partial(_why_no_route, paths, points, locked, enemies, allowance))


def _why_no_route(paths: Paths, points: Path, locked: int, enemies: Path, allowance: float) -> str:
    route = paths.route(points, locked)
    if route is None:
        return "A locked door is in the way" if paths.route(points) else "There is no way there"
    # One that is already too long is not bent round figures.
    if route.cost <= allowance + SLACK and (route := paths.route(points, locked, enemies)) is None:
        return "Someone blocks the way"
    return f"That is {inches(route.cost)}, and the most is {inches(allowance)}"


def route_to_touch(
    table: MissionTable,
    figure: Figure,
    at: Point,
    allowance: float,
    radius: float = BASE,
    via: Path = (),
    router: Router = route_within,
) -> Route:
    """The shortest legal move that ends in contact with a disc."""
    start = via[-1] if via else figure.at
    if not via and not no_room(table, figure, start) and touching(table, start, at, radius):
        return Route((start,), 0.0, 0)
    if table.setting.board.storeys.least_walk(figure.at, at) - radius - BASE > allowance + SLACK:
        raise Refused(f"That is over {inches(allowance)} away")
    turns = [bearing(at, start), *range(0, 360, 30)]
    spots = [ahead(at, turn, radius + BASE) for turn in turns]
    return best_route(table, figure, spots, lambda p: touching(table, p, at, radius), allowance, via, router)


def best_route(
    table: MissionTable,
    figure: Figure,
    spots: Iterable[Point],
    suits: Callable[[Point], bool],
    allowance: float,
    via: Path = (),
    router: Router = route_within,
) -> Route:
    start = via[-1] if via else figure.at
    least = partial(table.setting.board.storeys.least_walk, start)
    best, refused = None, Refused("There is no room to stand there")
    for spot in sorted(spots, key=least):
        if best and least(spot) >= best.cost - 0.3:
            break
        if not no_room(table, figure, spot) and suits(spot):
            try:
                route = router(table, figure, (*via, spot), best.cost if best else allowance)
            except Refused as refusal:
                refused = refusal.with_traceback(None)  # Which would lead back here, in a cycle.
            else:
                best = route
    if best is None:
        raise RefusedLazily(partial(str, refused))
    return best


def route_to_door(table: MissionTable, figure: Figure, number: int, allowance: float, via: Path = ()) -> Route:
    """The shortest legal move that ends touching a door, from either side."""
    board = table.setting.board
    door = board.plan.doors[number]
    if board.storeys.least_walk(figure.at, door.at) > allowance + dist(*door.ends):
        raise Refused(f"The {door.name} is over {inches(allowance)} away")
    along = bearing(*door.ends)
    middles = [ahead(door.at, along, offset) for offset in (0, -0.4, 0.4)]
    spots = [ahead(middle, along + side, BASE + 0.03) for middle in middles for side in (90, -90)]
    return best_route(table, figure, spots, lambda at: number in board.doors_touched(at), allowance, via)


def snapped(table: MissionTable, figure: Figure, waypoints: Path, allowance: float) -> Path:
    """Waypoints whose last is moved off walls, doors and figures, and drawn back to within reach."""
    footing, shut = table.setting.board.footing, table.ledger.doors.shut
    others = tuple(other.at for other in standing(table) if other.id != figure.id)
    waypoints = (*waypoints[:-1], footing.nearest_stand(waypoints[-1], shut, others))
    try:
        route = route_within(table, figure, waypoints)
    except Refused:
        return waypoints
    fixed = space_of(table).route((figure.at, *waypoints[:-1]), locked_to(table, figure))
    far = min(length(route.points), allowance)
    while route.cost > allowance and fixed and far > length(fixed.points):
        shorter = table.setting.board.paths.along(part_of(route.points, 0, far - 0.005))
        if shorter and shorter.cost <= allowance and not no_room(table, figure, shorter.points[-1]):
            return (*waypoints[:-1], shorter.points[-1])
        far -= 0.25
    return waypoints


def _until_met(table: MissionTable, figure: Figure, path: Path) -> Path:
    """Under fog a move may meet someone unseen. It stops at contact, or short of that if there is no room."""
    met = [at for at in in_the_way(table, figure) if nearest_on(path, at)[0] < min(0.97, dist(path[0], at) - SLACK)]
    if not met:
        return path
    far = min(stretches_within(path, at, 2 * BASE)[0][0] for at in met)
    while far > 0 and no_room(table, figure, part_of(path, 0, far)[-1]):
        far -= 0.1
    table.note(figure.id, f"{figure.name} runs into someone")
    return part_of(path, 0, max(0.0, far))


def until_locked(table: MissionTable, figure: Figure, path: Path, locked: int) -> Path:
    """A walk in inches, as far as the first of the `locked` doors."""
    board = table.setting.board
    route = board.paths.along(path) if table.setting.fog and locked else None
    barred = route.doors & locked if route else 0
    if not barred:
        return path
    doors = (number for number in range(barred.bit_length()) if barred >> number & 1)
    far, door = min((board.footing.doorway_stretch(path, number)[0], number) for number in doors)
    finds_locked(table, figure, door)
    far -= BACK_OFF / 4
    while far > 0 and _is_taken(table, figure, part_of(path, 0, far), locked):
        far -= BACK_OFF
    return part_of(path, 0, max(0.0, far))


def _is_taken(table: MissionTable, figure: Figure, path: Path, locked: int) -> bool:
    others = (f.at for f in table.pieces.values() if f.standing and f.id != figure.id)
    return bool(table.setting.board.footing.obstacle(path[-1], locked)) or any(
        length((at, path[-1])) < 0.98 for at in others
    )


def until_shut(table: MissionTable, path: Path) -> Path:
    """A throw, as far as the first shut door."""
    if not table.setting.fog:
        return path
    sight, shut, far = table.setting.board.sight, table.ledger.doors.shut, length(path)
    while far > 0 and not all(sight.clear(a, b, shut) for a, b in pairwise(path)):
        far -= BACK_OFF
        path = part_of(path, 0, max(0.0, far))
    return path


def _is_held_open(table: MissionTable, mover: Figure, number: int, end: Point) -> bool:
    """Whether anyone is in a doorway, once a move has come to its end."""
    door = table.setting.board.plan.doors[number]
    middle, near = door.at, dist(*door.ends) / 2 + 2 * BASE
    others = [f.at for f in table.pieces.values() if dist(f.at, middle) < near and f.standing and f.id != mover.id]
    return doorway_blocked(table, number, [end, *others])


def _through_doors(table: MissionTable, figure: Figure, route: Route, shut_behind: bool) -> Trail:
    """Open the doors that a move passes, and say which were shut along each stretch of it."""
    board, found = table.setting.board, table.ledger.doors
    if not route.doors:
        return ((route.points, found.shut),)
    shutting = route.doors if shut_behind else route.doors & found.locked
    for door in doors_in(shutting, shutting.bit_length()):
        if _is_held_open(table, figure, door, route.points[-1]):
            shutting &= ~(1 << door)
    doors, trail = board.cache(_recent_passages)(route, found, shutting, shut_behind)
    record(table, doors=doors)
    return trail


def _recent_passages(board: Board) -> Callable[[Route, Doors, int, bool], tuple[Doors, Trail]]:
    return lru_cache(4_000)(partial(_passage, board))


def _passage(board: Board, route: Route, found: Doors, shutting: int, shut_behind: bool) -> tuple[Doors, Trail]:
    """The doors as a move leaves them, and its trail. `shutting` is the mask of those that he shuts after him."""
    whole, changes = length(route.points), []
    for door in doors_in(route.doors, route.doors.bit_length()):
        state = found.state(door)
        if state != "open" or shut_behind:
            enters, leaves = board.footing.doorway_stretch(route.points, door)
            changes.append((enters, door, "open"))
            if shutting >> door & 1:
                changes.append((max(leaves, enters + 1e-6), door, "locked" if state == "locked" else "closed"))
    doors, trail = found, []
    for (start, *_), (end, door, state) in pairwise([(0.0, -1, ""), *sorted(changes), (whole, -1, "")]):
        if end > start:
            trail.append((part_of(route.points, start, end), doors.shut))
        doors = doors.with_state(door, state) if state else doors
    return doors, tuple(trail) or ((route.points, doors.shut),)


def stride(
    table: MissionTable, who: Id, path: Path, verb: Callable[[float], str], *, shut: bool
) -> tuple[Route, Trail]:
    """Make a move that was accepted, shutting doors behind if asked. `verb` words it from its length."""
    figure, board = table[who], table.setting.board
    if table.setting.fog:
        path = until_locked(table, figure, _until_met(table, figure, path), locked_to(table, figure))
    route = board.paths.along(path) or Route(path, round(length(path), 3), 0)
    if not route.cost:
        return route, ()
    # The defenders lock up behind them. An intruder leaves the way clear for his friends.
    if figure.side != table.setting.sides[1] and (locked := route.doors & table.ledger.doors.locked):
        for door in doors_in(locked, locked.bit_length()):
            turn_key(table, figure, door, "closed")
    trail = _through_doors(table, figure, route, shut)
    facing = last_heading(path, figure.facing)
    change(table, who, at=path[-1], facing=facing)
    doing, how_far = verb(route.cost), f"{inches(round(route.cost, 1) or route.cost)} {heading(table, path)}"
    # A verb that has an object, as in "charges the Guard", leaves the distance to the detail.
    text, detail = (doing, f"{how_far}.") if " " in doing else (f"{doing} {how_far}", "")
    table.emit(Moved(figure=who, path=path, text=f"{figure.name} {text}", detail=detail))
    spring_entered(table, who, path)
    return route, trail
