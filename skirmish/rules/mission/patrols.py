"""Patrols: walking to and fro along a line, in inches."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from math import dist
from typing import NamedTuple

from skirmish.engine.values import Id, Path, Point, inches
from skirmish.geometry.board import Board
from skirmish.geometry.plane import (
    BASE,
    CONTACT,
    SLACK,
    ahead,
    bearing,
    length,
    nearest_on,
    part_of,
    point_along,
    stretches_within,
)
from skirmish.rules.mission.state import STANDING, VEHICLE_RADIUS, Figure, MissionTable, standing, things

KEEP_OFF = 2 * BASE + CONTACT + 0.05
"""A scripted figure stops this far from an intruder's centre: just short of contact, which would be a melee."""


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


class Beat(NamedTuple):
    """A scripted move, worked out but not yet made."""

    path: Path
    facing: float
    duty: Duty | None


def patrol_through(board: Board, at: Point, points: Path, longest: float) -> Duty:
    """A Mobile Guard's duty. If he does not stand on the patrol, it begins where he stands."""
    if not points or nearest_on(points, at)[0] > 0.05:
        points = (at, *points)
    route = board.paths.route(points) if all(board.footing.leg(p, p) for p in points) else None
    if route is None:
        raise ValueError("he cannot walk this patrol: a point is in a wall, off the table or cut off")
    far = length(route.points)
    if not 0.5 <= far <= longest + 0.01:
        raise ValueError(f"the patrol is {inches(far)} long, and must be from 0.5″ to {inches(longest)}")
    return Duty(at, 0.0, route.points, round(nearest_on(route.points, at)[1], 6))


def _bases(table: MissionTable, mover: Figure, start: Point, far: float) -> list[tuple[Point, float]]:
    """Where those near enough to matter stand, and how near each a scripted figure may come."""
    found = [
        (other.at, KEEP_OFF if other.side == table.setting.sides[0] else 2 * BASE)
        for other in table.pieces.values()
        if dist(other.at, start) < far + KEEP_OFF and other.id != mover.id and other.status in STANDING
    ]
    return found + [(vehicle.at, VEHICLE_RADIUS + BASE) for vehicle in things(table, "vehicle")]


def _until_blocked(path: Path, bases: list[tuple[Point, float]]) -> float:
    """How far along a path a base gets before it meets another. It may always walk away from one."""
    free = length(path)
    for at, room in bases:
        apart = dist(path[0], at)
        if apart < free + room and nearest_on(path, at)[0] < min(room, apart) - SLACK:
            free = min(free, stretches_within(path, at, room)[0][0])
    return free


def straight_on(table: MissionTable, mover: Figure, start: Point, facing: float, far: float) -> Point:
    """Walk ahead, stopping at walls, shut doors, cover and figures."""
    end: Point = table.setting.board.footing.slide(start, ahead(start, facing, far), table.ledger.doors.shut)
    bases = _bases(table, mover, start, far)
    return point_along((start, end), _until_blocked((start, end), bases))[0] if bases else end


def _recent_strides(board: Board) -> Callable[[Duty, float], tuple[Beat, float]]:
    return lru_cache(4096)(partial(_stride, board))


def _stride(board: Board, duty: Duty, far: float) -> tuple[Beat, float]:
    """Walk `far` along a patrol, reversing at its ends. Also gives what that costs, with cover crossed."""
    whole, along, forward = length(duty.patrol), duty.along, duty.forward
    path: Path = (point_along(duty.patrol, along)[0],)
    while far > 1e-6:
        if (whole - along if forward else along) < 1e-6:
            forward = not forward
        stop = min(whole, along + far) if forward else max(0.0, along - far)
        path += part_of(duty.patrol, along, stop)[1:]
        far, along = far - abs(stop - along), stop
    facing = next((bearing(a, b) for a, b in reversed(list(pairwise(path))) if dist(a, b) > 0.01), 0.0)
    route = board.paths.along(path)
    return Beat(path, facing, duty._replace(along=round(along, 6), forward=forward)), route.cost if route else 0.0


def mobile_beat(table: MissionTable, guard: Figure, duty: Duty, speed: float) -> Beat:
    """He passes through friends and doors, stops short of anyone else, and turns back if he cannot move."""
    board, shut = table.setting.board, table.ledger.doors.shut
    bases = _bases(table, guard, guard.at, speed)
    friends = {other.at for other in standing(table) if other.side == guard.side} if bases else ()
    bare = Duty(duty.post, duty.outward, duty.patrol, duty.along, duty.forward)
    stride = board.cache(_recent_strides)
    whole_way = stride(bare, speed)[0].path
    far = _until_blocked(whole_way, [base for base in bases if base[0] not in friends])
    far = speed if far >= length(whole_way) else far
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
