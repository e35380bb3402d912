"""Patrols: walking to and fro along a line, or round a loop, in inches."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import dist, inf
from typing import NamedTuple

from skirmish.engine.values import Id, Path, Point, inches
from skirmish.geometry.board import Board
from skirmish.geometry.facing import glance, open_facing
from skirmish.geometry.plan import ALL_DOORS
from skirmish.geometry.plane import (
    BASE,
    CONTACT,
    SLACK,
    ahead,
    bearing,
    legs_of,
    length,
    nearest_on,
    part_of,
    point_along,
    runs_of,
    stretches_within,
    takes_stairs,
)
from skirmish.rules.mission.state import STANDING, VEHICLE_RADIUS, Figure, MissionTable, standing, things
from skirmish.rules.mission.vigil import LENGTHEN, in_force, reacting

KEEP_OFF = 2 * BASE + CONTACT + 0.05
"""A scripted figure stops this far from an intruder's centre: just short of contact, which would be a melee."""
AT_A_HALT = 0.06
LENGTHENING = 4.0
"""How much further an uneasy patrol goes at each end, if there is room."""
CLEARANCE = 0.5
"""And how far it then stays from whatever stopped it."""


class Duty(NamedTuple):
    """What makes a defender a Guard. He is Mobile if he has a patrol, and Static if not."""

    post: Point
    outward: float
    patrol: Path = ()
    along: float = 0.0
    forward: bool = True
    paused: int = 0
    """The last turn in which he stands still."""
    listening: bool = False
    heard: tuple[Id, ...] = ()
    """Those he has already made a Disturbed roll for this turn."""
    veiled: bool = False
    """In the enemy's view under fog, which has neither his post nor his patrol."""
    loop: bool = False
    """His patrol ends where it begins, and he goes on round."""
    halts: tuple[float, ...] = ()
    """How far along his patrol each place is at which he stops."""
    pause: int = 0
    """The turns that he spends at each."""
    looks_about: bool = False
    waiting: int = 0
    """Those that are left of the present halt."""
    lengthened: bool = False


class Beat(NamedTuple):
    """A scripted move, worked out but not yet made."""

    path: Path
    facing: float
    duty: Duty | None


def patrol_through(board: Board, at: Point, points: Path, longest: float, *, loop: bool = False) -> Duty:
    """A Mobile Guard's duty. If he does not stand on the patrol, it begins where he stands."""
    if not points or nearest_on((*points, points[0]) if loop else points, at)[0] > 0.05:
        points = (at, *points)
    if loop and points[-1] != points[0]:
        points = (*points, points[0])
    route = board.paths.route(points) if all(board.footing.leg(p, p) for p in points) else None
    if route is None:
        raise ValueError("he cannot walk this patrol: a point is in a wall, off the table or cut off")
    far = length(route.points)
    if not 0.5 <= far <= longest + 0.01:
        raise ValueError(f"the patrol is {inches(far)} long, and must be from 0.5″ to {inches(longest)}")
    return Duty(at, 0.0, route.points, round(nearest_on(route.points, at)[1], 6), loop=loop)


def with_halts(duty: Duty, points: Path, pause: int, *, looks_about: bool) -> Duty:
    """He stops for `pause` turns at both ends of his patrol, and wherever else it passes one of some points."""
    if not pause:
        return duty
    alongs = (0.0, length(duty.patrol), *(nearest_on(duty.patrol, point)[1] for point in points))
    halts = tuple(sorted({round(along, 6) for along in alongs}))
    return duty._replace(halts=halts, pause=pause, looks_about=looks_about)


def _lengthened(board: Board, duty: Duty) -> Duty:
    """Straight on from each end, as far as a wall, a door or cover allows. A loop has no ends."""
    if duty.loop or duty.patrol[0] == duty.patrol[-1]:
        return duty._replace(lengthened=True)

    def beyond(before: Point, end: Point) -> Path:
        if before == end:  # He comes to it by stairs.
            return ()
        way = bearing(before, end)
        room = dist(end, board.footing.slide(end, ahead(end, way, LENGTHENING + CLEARANCE), ALL_DOORS)) - CLEARANCE
        return (ahead(end, way, room),) if room > CLEARANCE else ()

    old, whole = duty.patrol, length(duty.patrol)
    first, last = beyond(point_along(old, 0.1)[0], old[0]), beyond(point_along(old, whole - 0.1)[0], old[-1])
    patrol, gained = (*first, *old, *last), length((*first, old[0]))
    halts = (0.0, *(halt + gained for halt in duty.halts[1:-1]), length(patrol)) if duty.halts else ()
    return duty._replace(patrol=patrol, along=round(duty.along + gained, 6), halts=halts, lengthened=True)


def _bases(table: MissionTable, mover: Figure, start: Point, far: float) -> list[tuple[Point, float]]:
    """Where those near enough to matter stand, and how near each a scripted figure may come."""
    storeys = table.setting.board.storeys
    apart: Callable[[Point, Point], float] = storeys.least_walk if storeys.ends else dist
    found = [
        (other.at, KEEP_OFF if other.side == table.setting.sides[0] else 2 * BASE)
        for other in table.pieces.values()
        if apart(other.at, start) < far + KEEP_OFF and other.id != mover.id and other.status in STANDING
    ]
    return found + [(vehicle.at, VEHICLE_RADIUS + BASE) for vehicle in things(table, "vehicle")]


def _until_blocked(path: Path, bases: list[tuple[Point, float]]) -> float:
    """How far along a path a base gets before it meets another. It may always walk away from one."""
    free = length(path)
    for at, room in bases:
        apart = dist(path[0], at)
        if (apart < free + room or takes_stairs(path)) and nearest_on(path, at)[0] < min(room, apart) - SLACK:
            free = min(free, stretches_within(path, at, room)[0][0])
    return free


def straight_on(table: MissionTable, mover: Figure, start: Point, facing: float, far: float) -> Point:
    """Walk ahead, stopping at walls, shut doors, cover and figures."""
    end: Point = table.setting.board.footing.slide(start, ahead(start, facing, far), table.ledger.doors.shut)
    bases = _bases(table, mover, start, far)
    return point_along((start, end), _until_blocked((start, end), bases))[0] if bases else end


def walk_along(table: MissionTable, mover: Figure, way: Path, far: float) -> Path:
    """As much of a way as a scripted figure walks. He passes through friends and doors, and stops short of others."""
    board, shut = table.setting.board, table.ledger.doors.shut
    bases = _bases(table, mover, mover.at, far)
    friends = {other.at for other in standing(table) if other.side == mover.side}
    far = min(far, _until_blocked(part_of(way, 0, far), [base for base in bases if base[0] not in friends]))
    while far > 0.02:
        path = way if far >= length(way) - SLACK else part_of(way, 0, far)
        is_free = all(dist(path[-1], at) >= room - SLACK for at, room in bases)
        if is_free and not board.footing.obstacle(path[-1], shut):
            return path
        far -= 0.1
    return (mover.at,)


def _recent_strides(board: Board) -> Callable[[Duty, float], tuple[Beat, float]]:
    return lru_cache(4096)(partial(_stride, board))


def _stride(board: Board, duty: Duty, far: float) -> tuple[Beat, float]:
    """Walk `far` along a patrol, reversing at its ends. Also gives what that costs, with cover crossed."""
    whole, along, forward = length(duty.patrol), duty.along, duty.forward
    path: Path = (point_along(duty.patrol, along)[0],)
    while far > 1e-6:
        if (whole - along if forward else along) < 1e-6:
            if duty.loop:
                along = 0.0 if forward else whole
            else:
                forward = not forward
        stop = min(whole, along + far) if forward else max(0.0, along - far)
        path += part_of(duty.patrol, along, stop)[1:]
        far, along = far - abs(stop - along), stop
    walked = [(a, b) for a, b, far, is_flight in legs_of(path) if far > 0.01 and not is_flight]
    facing = bearing(*walked[-1]) if walked else 0.0
    if takes_stairs(duty.patrol):
        # One who could not get to the far end of a flight has not begun it.
        along = min(along, max(start + length(run) for start, run in runs_of(duty.patrol) if start < along + SLACK))
    route = board.paths.along(path)
    return Beat(path, facing, duty._replace(along=round(along, 6), forward=forward)), route.cost if route else 0.0


def mobile_beat(table: MissionTable, guard: Figure, duty: Duty, speed: float) -> Beat:
    """His next move along his patrol, or a turn of one of its halts."""
    if not (table.setting.vigilance or duty.halts):
        return _walk_on(table, guard, duty, speed, speed)
    board = table.setting.board
    if in_force(table, LENGTHEN) and not duty.lengthened:
        duty = _lengthened(board, duty)
    if duty.waiting:
        return Beat((guard.at,), _while_halted(board, guard, duty), duty._replace(waiting=duty.waiting - 1))
    beat = _walk_on(table, guard, duty, speed, min(speed, _to_next_halt(duty)))
    if beat.duty and length(beat.path) and any(abs(beat.duty.along - halt) < AT_A_HALT for halt in duty.halts):
        beat = beat._replace(duty=beat.duty._replace(waiting=duty.pause))
    return beat._replace(facing=open_facing(board, beat.path[-1], beat.facing)) if reacting(table) else beat


def _to_next_halt(duty: Duty) -> float:
    """Both ends are halts, so there is always one before he turns back or comes round."""
    whole, sign = length(duty.patrol), 1 if duty.forward else -1
    if not duty.halts:
        return inf
    if ahead_of_him := [far for halt in duty.halts if (far := sign * (halt - duty.along)) > AT_A_HALT]:
        return min(ahead_of_him)
    start = whole - duty.along if duty.loop else duty.along
    return min(far for halt in duty.halts if (far := abs(halt - start)) > AT_A_HALT)


def _while_halted(board: Board, guard: Figure, duty: Duty) -> float:
    """Someone who looks about does so to the left and the right of the way that he came."""
    if not duty.looks_about:
        return guard.facing
    came = point_along(duty.patrol, duty.along + (-0.05 if duty.forward else 0.05))[1] + (0 if duty.forward else 180)
    return glance(board, guard.at, came, 90 if (duty.pause - duty.waiting) % 2 else -90)


def _walk_on(table: MissionTable, guard: Figure, duty: Duty, speed: float, most: float) -> Beat:
    """He passes through friends and doors, stops short of anyone else, and turns back if he cannot move."""
    board, shut = table.setting.board, table.ledger.doors.shut
    bases = _bases(table, guard, guard.at, speed)
    friends = {other.at for other in standing(table) if other.side == guard.side} if bases else ()
    bare = Duty(duty.post, duty.outward, duty.patrol, duty.along, duty.forward, loop=duty.loop)
    stride = board.cache(_recent_strides)
    whole_way = stride(bare, most)[0].path
    far = _until_blocked(whole_way, [base for base in bases if base[0] not in friends])
    far = most if far >= length(whole_way) else far
    while far > 0.05:
        beat, cost = stride(bare, far)
        end = beat.path[-1]
        free = not board.footing.obstacle(end, shut) and all(dist(end, at) >= room - SLACK for at, room in bases)
        if free and cost <= speed + 0.01 and beat.duty:
            if duty == bare:
                return beat
            return beat._replace(duty=duty._replace(along=beat.duty.along, forward=beat.duty.forward))
        far -= 0.1
    if not speed:
        return Beat((guard.at,), guard.facing, duty)
    return Beat((guard.at,), (guard.facing + 180) % 360, duty._replace(forward=not duty.forward))


@lru_cache(2_000)
def patrol_stop(patrol: Path, along: float, forward: bool, far: float) -> tuple[Point, float]:
    """Where a patrol takes a Guard if nothing is in his way."""
    whole = length(patrol)
    along = ((along if forward else 2 * whole - along) + far) % (2 * whole) or 2 * whole
    return point_along(patrol, along) if along <= whole + 1e-6 else point_along(patrol[::-1], along - whole)
