"""The scripted moves of Static and Mobile Guards, and of civilians."""

from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

from skirmish.engine.events import Moved, Noted
from skirmish.engine.questions import Choose, Option, Order, Refused, Roll, Rule, choose, roll
from skirmish.engine.values import Id, Path, Point, inches
from skirmish.geometry.board import Board
from skirmish.geometry.plane import (
    BASE,
    CONTACT,
    SLACK,
    ahead,
    bearing,
    compass,
    length,
    nearest_on,
    part_of,
    point_along,
    stretches_within,
)
from skirmish.systems.common.state import active, change, standing, things
from skirmish.systems.spy_skirmish.fog import observe
from skirmish.systems.spy_skirmish.noticing import EARSHOT, looks, notice, standing_at
from skirmish.systems.spy_skirmish.state import STEPS, Duty, Figure, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, LONGEST_PATROL, TETHER, VEHICLE_RADIUS

KEEP_OFF = 2 * BASE + CONTACT + 0.05
"""A scripted figure stops this far from an Agent's centre: just short of contact, which would be a melee."""

STATIC_MOVES = {1: "out", 2: "out", 3: "left", 4: "right", 5: "still", 6: "still"}
_STATIC_WORDS = {"out": "steps out from his post", "left": "turns left", "right": "turns right"}
HEADINGS = {"north": 0.0, "east": 90.0, "south": 180.0, "west": 270.0}


class Beat(NamedTuple):
    """A scripted move, worked out but not yet made."""

    path: Path
    facing: float
    duty: Duty | None


def patrol_through(board: Board, at: Point, points: Path) -> Duty:
    """A Mobile Guard's duty. If he does not stand on the patrol, it begins where he stands."""
    if not points or nearest_on(points, at)[0] > 0.05:
        points = (at, *points)
    route = board.paths.route(points) if all(board.footing.leg(p, p) for p in points) else None
    if route is None:
        raise ValueError("he cannot walk this patrol: a point is in a wall, off the table or cut off")
    far = length(route.points)
    if not 0.5 <= far <= LONGEST_PATROL + 0.01:
        raise ValueError(f"the patrol is {inches(far)} long, and must be from 0.5″ to {inches(LONGEST_PATROL)}")
    return Duty(at, 0.0, route.points, round(nearest_on(route.points, at)[1], 6))


def _bases(table: Spy, mover: Figure, start: Point, far: float) -> list[tuple[Point, float]]:
    """Where those near enough to matter stand, and how near each a scripted figure may come."""
    found = [
        (other.at, KEEP_OFF if other.side == AGENTS else 2 * BASE)
        for other in standing(table)
        if dist(other.at, start) < far + KEEP_OFF and other.id != mover.id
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


def straight_on(table: Spy, mover: Figure, start: Point, facing: float, far: float) -> Point:
    """Walk ahead, stopping at walls, shut doors, cover and figures."""
    end = table.setting.board.footing.slide(start, ahead(start, facing, far), table.ledger.doors.shut)
    bases = _bases(table, mover, start, far)
    return point_along((start, end), _until_blocked((start, end), bases))[0] if bases else end


def static_beat(table: Spy, guard: Figure, duty: Duty, move: str) -> Beat:
    if move == "still":
        return Beat((guard.at,), guard.facing, duty)
    if move == "out":
        facing, far = duty.outward if dist(guard.at, duty.post) < 0.01 else bearing(duty.post, guard.at), 2.0
    else:
        facing, far = (guard.facing + (90 if move == "right" else -90)) % 360, 3.0
    allowed = stretches_within((guard.at, ahead(guard.at, facing, far)), duty.post, TETHER)
    first = allowed[0][1] if allowed and allowed[0][0] < 0.2 else 0.0
    turning_point = straight_on(table, guard, guard.at, facing, first)
    if far - first <= SLACK or dist(guard.at, turning_point) < first - 2 * SLACK:
        return Beat((guard.at, turning_point), facing, duty)
    facing = bearing(turning_point, duty.post)
    return Beat((guard.at, turning_point, straight_on(table, guard, turning_point, facing, far - first)), facing, duty)


@lru_cache(4096)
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


def mobile_beat(table: Spy, guard: Figure, duty: Duty) -> Beat:
    """He passes through friends and doors, stops short of anyone else, and turns back if he cannot move."""
    board, speed, shut = table.setting.board, table.setting.rules.patrol_speed, table.ledger.doors.shut
    bases = _bases(table, guard, guard.at, speed)
    friends = {other.at for other in standing(table) if other.side == guard.side}
    bare = Duty(duty.post, duty.outward, duty.patrol, duty.along, duty.forward)
    whole_way = _stride(board, bare, speed)[0].path
    far = _until_blocked(whole_way, [base for base in bases if base[0] not in friends])
    far = speed if far >= length(whole_way) else far
    while far > 0.05:
        beat, cost = _stride(board, bare, far)
        end = beat.path[-1]
        free = not board.footing.obstacle(end, shut) and all(dist(end, at) >= room - SLACK for at, room in bases)
        if free and cost <= speed + 0.01 and beat.duty:
            return beat._replace(duty=duty._replace(along=beat.duty.along, forward=beat.duty.forward))
        far -= 0.1
    if not speed:
        return Beat((guard.at,), guard.facing, duty)
    return Beat((guard.at,), (guard.facing + 180) % 360, duty._replace(forward=not duty.forward))


def _meet_charmers(table: Spy, who: Id, path: Path) -> None:
    """Where a charmed Guard walks up to her, that is the side of him on which she must stay."""
    for agent in active(table, AGENTS):
        if who in dict(agent.charmed):
            for start, _ in stretches_within(path, agent.at, EARSHOT):
                if start > 0:
                    came = bearing(point_along(path, start)[0], agent.at)
                    change(table, agent.id, charmed=tuple((dict(agent.charmed) | {who: came}).items()))


def _make(table: Spy, who: Id, beat: Beat, text: str = "") -> None:
    _meet_charmers(table, who, beat.path)
    change(table, who, at=beat.path[-1], facing=beat.facing, duty=beat.duty, moved=round(length(beat.path), 3))
    if far := length(beat.path):
        detail = f"{inches(round(far, 1))}, now facing {compass(beat.facing)}." if text else ""
        table.emit(Moved(figure=who, path=beat.path, text=text, detail=detail))
    elif text:
        table.emit(Noted(figure=who, text=f"{table[who].name} finds his way blocked"))
    observe(table, who, beat.path)


@STEPS.add
def guard_move(table: Spy, who: Id) -> Rule[None]:
    """A Guard makes his move. Then he, or a sentry who never moves, looks before him."""
    guard = table[who]
    if guard.status != "active":
        return
    duty = guard.duty
    if duty and duty.paused < table.turn:
        if duty.patrol:
            _make(table, who, mobile_beat(table, guard, duty), f"{guard.name} walks his patrol")
        else:
            move = yield from roll(
                Roll(
                    key="static guard",
                    figure=who,
                    prompt=f"{guard.name} moves about his post",
                    read=lambda total, _: STATIC_MOVES[total],
                    tell=lambda move: (f"{guard.name} {_STATIC_WORDS.get(move, 'stands still')}", ""),
                )
            )
            _make(table, who, static_beat(table, guard, duty, move))
    table.then(*looks(table, table[who]))


@STEPS.add
def wander(table: Spy, who: Id) -> Rule[None]:
    """One die for a civilian's distance, and one for his direction."""
    civilian = table[who]
    if civilian.status != "active" or civilian.captive or civilian.side == AGENTS:
        return
    ways = (*HEADINGS, AGENTS, ANTAGONISTS)
    far, way = yield from roll(
        Roll(
            key="wander",
            figure=who,
            prompt=f"{civilian.name} wanders: distance, then direction",
            dice=(6, 6),
            read=lambda _, faces: (faces[0], ways[faces[1] - 1]),
            tell=lambda move: (
                f"{civilian.name} wanders {move[0]}″" + (f" {move[1]}" if move[1] in HEADINGS else ""),
                "" if move[1] in HEADINGS else f"The {move[1].title()} choose which way.",
            ),
        )
    )
    if way not in HEADINGS:
        way = (yield from choose(_steering(civilian, way, far))) or "north"
    facing = HEADINGS[way]
    _make(table, who, Beat((civilian.at, straight_on(table, civilian, civilian.at, facing, far)), facing, None))
    if not table.ledger.alarm:
        table.then(*(notice(who, agent.id, standing_at(table, agent.at)) for agent in active(table, AGENTS)))


def _steering(civilian: Figure, side: str, far: int) -> Choose[str]:
    def accept(order: Order) -> str:
        if not order.words or order.words[0] not in HEADINGS:
            raise Refused("Name north, east, south or west")
        return order.words[0]

    arrows = dict(zip(HEADINGS, ("arrow-up", "arrow-right", "arrow-down", "arrow-left"), strict=True))
    return Choose(
        key="steer",
        seat=side,
        figure=civilian.id,
        prompt=f"{civilian.name} wanders {far}″: which way?",
        verbs=frozenset({"go"}),
        options=lambda: tuple(Option("go", way.title(), arrows[way], words=(way,)) for way in HEADINGS),
        accept=accept,
        pass_label="North",
    )
