"""Moving on foot: finding the way, and taking it."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from math import dist, inf

from skirmish.engine.events import Moved, Noted
from skirmish.engine.questions import Refused
from skirmish.engine.values import Id, Path, Point, inches
from skirmish.geometry.paths import Route
from skirmish.geometry.plane import (
    BASE,
    SLACK,
    ahead,
    bearing,
    compass,
    length,
    nearest_on,
    part_of,
    stretches_within,
)
from skirmish.systems.common.objectives import review_objectives, try_to_escape
from skirmish.systems.common.state import Thing, change, change_thing, record, standing, things
from skirmish.systems.common.triggers import spring
from skirmish.systems.spy_skirmish.abilities import smitten
from skirmish.systems.spy_skirmish.fog import observe
from skirmish.systems.spy_skirmish.noticing import EARSHOT, Trail, film, notices
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, touching
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, RUN, THING_RADIUS, VEHICLE_RADIUS, WALK


def locked_to(table: Spy, figure: Figure) -> int:
    """Antagonists have keys."""
    return 0 if figure.side == ANTAGONISTS else table.ledger.doors.locked


def in_the_way(table: Spy, figure: Figure) -> tuple[Point, ...]:
    """Figures pass through friends only."""
    return tuple(other.at for other in standing(table) if other.side != figure.side)


def no_room(table: Spy, figure: Figure, at: Point) -> str:
    """Why a move cannot end at a point; empty if it can."""
    if obstacle := table.setting.board.footing.obstacle(at, locked_to(table, figure)):
        return "That door is locked" if obstacle == "in a shut doorway" else f"A move cannot end {obstacle}"
    for other in table.pieces.values():
        if dist(other.at, at) < 2 * BASE - 0.02 and other.standing and other.id != figure.id:
            return f"{other.name} is standing there"
    if any(dist(car.at, at) < VEHICLE_RADIUS + BASE - 0.02 for car in things(table, "vehicle")):
        return "A move cannot end on a vehicle"
    return ""


def way_to(table: Spy, figure: Figure, waypoints: Path, longest: float = inf) -> Route:
    """The shortest legal way through some waypoints. One already past `longest` is not bent round figures."""
    board = table.setting.board
    if not waypoints:
        raise Refused("Say where to move")
    if reason := no_room(table, figure, waypoints[-1]):
        raise Refused(reason)
    if any(board.footing.leg(p, p) is None for p in waypoints[:-1]):
        raise Refused("A waypoint is in a wall or off the table")
    points, enemies = (figure.at, *waypoints), in_the_way(table, figure)
    route = board.paths.route(points, locked_to(table, figure))
    if route and route.cost <= longest + SLACK:
        route = board.paths.route(points, locked_to(table, figure), enemies)
    if route is None:
        if enemies and board.paths.route(points, locked_to(table, figure)):
            raise Refused("Someone blocks the way")
        raise Refused("A locked door is in the way" if board.paths.route(points) else "There is no way there")
    return route


def route_to(table: Spy, figure: Figure, waypoints: Path, allowance: float = RUN) -> Route:
    route = way_to(table, figure, waypoints, allowance)
    if route.cost > allowance + SLACK:
        raise Refused(f"That is {inches(route.cost)}, and the most is {inches(allowance)}")
    for who, approach in figure.charmed:
        if who in table.pieces and table[who].standing and _passes(route.points, table[who].at, approach):
            raise Refused(f"{table[who].name} will not let her past")
    # Contact is a melee, so no other kind of move may spare her the roll against Debonair.
    for other in standing(table) if figure.female else ():
        if smitten(figure, other) and other.id != figure.charged and touching(table, route.points[-1], other.at):
            raise Refused(f"To reach {other.name} she must charge him")
    return route


def _approaches(path: Path, guard: Point, approach: float) -> list[tuple[Path, float]]:
    """Each stretch of a path within a Guard's hearing, with the bearing from him on which she came that near."""
    stretches = [(start, part_of(path, start, end)) for start, end in stretches_within(path, guard, EARSHOT)]
    return [(stretch, bearing(guard, stretch[0]) if start > 0 else approach) for start, stretch in stretches]


def _passes(path: Path, guard: Point, approach: float) -> bool:
    """Whether a path crosses, within his hearing, the line through a Guard that is square to her approach."""
    for stretch, came in _approaches(path, guard, approach):
        dx, dy = ahead((0, 0), came, 1)
        sides = [(x - guard[0]) * dx + (y - guard[1]) * dy for x, y in stretch]
        if min(sides) < 0 <= max(sides):
            return True
    return False


def _charmed_after(table: Spy, figure: Figure, path: Path) -> tuple[tuple[Id, float], ...]:
    """A fresh approach replaces the last, or she could charm from one side and stroll by from another."""
    charmed = dict(figure.charmed)
    for who, approach in figure.charmed:
        if who in table.pieces:
            for _, came in _approaches(path, table[who].at, approach):
                charmed[who] = came
    return tuple(charmed.items())


def route_to_touch(table: Spy, figure: Figure, at: Point, radius: float = BASE, via: Path = ()) -> Route:
    """The shortest legal move that ends in contact with a disc."""
    start = via[-1] if via else figure.at
    if not via and not figure.riding and touching(table, start, at, radius):
        return Route((start,), 0.0, 0)
    if dist(figure.at, at) - radius - BASE > RUN + SLACK:
        raise Refused(f"That is over {inches(RUN)} away")
    turns = [bearing(at, start), *range(0, 360, 30)]
    spots = [ahead(at, turn, radius + BASE) for turn in turns]
    return best_route(table, figure, spots, lambda p: touching(table, p, at, radius), via)


def best_route(
    table: Spy, figure: Figure, spots: Iterable[Point], suits: Callable[[Point], bool], via: Path = ()
) -> Route:
    start = via[-1] if via else figure.at
    best, reason = None, "There is no room to stand there"
    for spot in sorted(spots, key=lambda p: dist(start, p)):
        if best and dist(start, spot) >= best.cost - 0.3:
            break
        if not no_room(table, figure, spot) and suits(spot):
            try:
                route = route_to(table, figure, (*via, spot), best.cost if best else RUN)
            except Refused as refusal:
                reason = str(refusal)
            else:
                best = route
    if best is None:
        raise Refused(reason)
    return best


def snapped(table: Spy, figure: Figure, waypoints: Path, allowance: float = RUN) -> Path:
    """Waypoints whose last is moved off walls, doors and figures, and drawn back to within reach."""
    footing, shut = table.setting.board.footing, table.ledger.doors.shut
    others = tuple(other.at for other in standing(table) if other.id != figure.id)
    waypoints = (*waypoints[:-1], footing.nearest_stand(waypoints[-1], shut, others))
    try:
        route = way_to(table, figure, waypoints)
    except Refused:
        return waypoints
    fixed = table.setting.board.paths.route((figure.at, *waypoints[:-1]), locked_to(table, figure))
    far = min(length(route.points), allowance)
    while route.cost > allowance and fixed and far > length(fixed.points):
        shorter = table.setting.board.paths.along(part_of(route.points, 0, far - 0.005))
        if shorter and shorter.cost <= allowance and not no_room(table, figure, shorter.points[-1]):
            return (*waypoints[:-1], shorter.points[-1])
        far -= 0.25
    return waypoints


def _until_met(table: Spy, figure: Figure, path: Path) -> Path:
    """Under fog a move may meet someone unseen. It stops at contact, or short of that if there is no room."""
    met = [at for at in in_the_way(table, figure) if nearest_on(path, at)[0] < min(0.97, dist(path[0], at) - SLACK)]
    if not met:
        return path
    far = min(stretches_within(path, at, 2 * BASE)[0][0] for at in met)
    while far > 0 and no_room(table, figure, part_of(path, 0, far)[-1]):
        far -= 0.1
    table.emit(Noted(figure=figure.id, text=f"{figure.name} runs into someone"))
    return part_of(path, 0, max(0.0, far))


def _through_doors(table: Spy, figure: Figure, route: Route, shut_behind: bool) -> Trail:
    """Open the doors that a move passes, and say which were shut along each stretch of it."""
    board, found = table.setting.board, table.ledger.doors
    if not route.doors:
        return ((route.points, found.shut),)
    whole, changes = length(route.points), []
    for door in range(route.doors.bit_length()):
        state = found.state(door)
        if route.doors >> door & 1 and (state != "open" or shut_behind):
            enters, leaves = board.footing.doorway_stretch(route.points, door)
            changes.append((enters, door, "open"))
            stands = [route.points[-1], *(f.at for f in standing(table) if f.id != figure.id)]
            if (shut_behind or state == "locked") and not doorway_blocked(table, door, stands):
                changes.append((max(leaves, enters + 1e-6), door, "locked" if state == "locked" else "closed"))
    doors, trail = found, []
    for (start, *_), (end, door, state) in pairwise([(0.0, -1, ""), *sorted(changes), (whole, -1, "")]):
        if end > start:
            trail.append((part_of(route.points, start, end), doors.shut))
        doors = doors.with_state(door, state) if state else doors
    record(table, doors=doors)
    return tuple(trail) or ((route.points, doors.shut),)


def doorway_blocked(table: Spy, door: int, stands: Iterable[Point]) -> bool:
    footing = table.setting.board.footing
    return any(footing.obstacle(at, 1 << door) == "in a shut doorway" for at in stands)


@STEPS.add
def walk(table: Spy, who: Id, path: Path, shut_behind: bool, verb: str) -> None:
    """The whole move is made first; then each watcher on the way gets his chance to notice it."""
    figure, board = table[who], table.setting.board
    if table.setting.rules.fog:
        path = _until_met(table, figure, path)
    route = board.paths.along(path) or Route(path, round(length(path), 3), 0)
    if route.cost:
        trail = _through_doors(table, figure, route, shut_behind)
        facing = next(bearing(a, b) for a, b in reversed(list(pairwise(path))) if a != b)
        moved, charmed = max(route.cost, figure.moved), _charmed_after(table, figure, path)
        figure = change(table, who, at=path[-1], facing=facing, moved=moved, riding="", charmed=charmed)
        place = board.place_name(figure.at)
        where = f"to the {place}" if place and place != board.place_name(path[0]) else compass(facing)
        text = f"{figure.name} {verb or ('runs' if route.cost > WALK else 'moves')}"
        table.emit(Moved(figure=who, path=path, text=text, detail=f"{inches(route.cost)} {where}."))
        observe(table, who, path)
        table.then(*notices(table, figure, trail))


@STEPS.add
def arrive(table: Spy, who: Id) -> None:
    """What comes of ending a move somewhere, or of staying there."""
    figure = table[who]
    if figure.side == AGENTS:
        for zone in table.setting.board.zones_at(figure.at):
            spring(table, "enter", zone)
        for other in list(standing(table)):
            if other.captive and touching(table, figure.at, other.at):
                change(table, other.id, captive=False, side=AGENTS)
                detail = "From next turn they move with the Agents, and can be seen and heard."
                table.emit(Noted(figure=who, text=f"{figure.name} frees {other.name}", detail=detail))
    for item in wanted_items(table, figure):
        if touching(table, figure.at, item.at, THING_RADIUS):
            change_thing(table, item.id, holder=who)
            table.emit(Noted(figure=who, text=f"{figure.name} takes the {item.name}"))
    review_objectives(table)
    table.then(film(who), leave(who))


def wanted_items(table: Spy, figure: Figure) -> list[Thing]:
    """Loose items that a figure would pick up. Antagonists leave alone what they are not sent to fetch."""
    sought = [goal.target for goal in table.setting.objectives if (goal.kind, goal.side) == ("take", figure.side)]
    return [i for i in things(table, "item") if not i.holder and (figure.side == AGENTS or i.id in sought)]


@STEPS.add
def leave(table: Spy, who: Id) -> None:
    try_to_escape(table, who)
