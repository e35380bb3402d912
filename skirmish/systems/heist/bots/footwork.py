"""Choosing one move along a route: how far to go, and whether to sneak."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from skirmish.engine.questions import Order
from skirmish.engine.values import Path, Point
from skirmish.geometry.squares import apart
from skirmish.rules.mission.squares import as_far_as
from skirmish.rules.mission.state import active, standing
from skirmish.systems.heist.beats import next_round
from skirmish.systems.heist.bots.routes import Route, passes
from skirmish.systems.heist.bots.styles import Style
from skirmish.systems.heist.character import rating
from skirmish.systems.heist.movement import SHUT, allowance, barred_doors, in_the_way
from skirmish.systems.heist.noticing import attentive, disguise, flaunted, watched
from skirmish.systems.heist.state import Figure, Heist, board_of
from skirmish.systems.heist.suspicion import PUSHED
from skirmish.systems.heist.tables import NEAR, SECURITY

_DREAD = (14.0, 40.0, 50.0, 90.0)
"""The squares of progress that one more slip is worth, by the NPC's suspicion."""
_SIDESTEP, _HANG_BACK, _IN_THE_WAY = 3, 2, 20


class Watcher(NamedTuple):
    """An NPC as he is, and as he will be after his next move."""

    npc: Figure
    sees: frozenset[Point]
    then: Point
    will_see: frozenset[Point]

    @property
    def posted(self) -> bool:
        return self.then == self.npc.at and not (self.npc.beat and self.npc.beat.corners[1:])


def watchers(table: Heist, figure: Figure, reach: float) -> list[Watcher]:
    found, sight = [], table.setting.rules.sight or float("inf")
    for npc in active(table, SECURITY) if not table.ledger.alarm else ():
        if attentive(table, npc) and apart(npc.at, figure.at) <= reach + sight + table.setting.rules.patrol_speed:
            path, facing, _ = next_round(table, npc)
            now = watched(table, npc)
            later = (
                watched(table, npc._replace(at=path[-1], facing=facing)) if (path[1:] or facing != npc.facing) else now
            )
            found.append(Watcher(npc, now, path[-1], later))
    return found


def _risk(table: Heist, figure: Figure, near: list[Watcher], path: Path, *, sneaking: bool) -> float:
    restricted, end, total = table.setting.restricted, path[-1], 0.0
    if sneaking:
        fails = 1 - passes(rating(figure.character, "Sneak").value)
        for npc, _, then, _ in near:
            passing = len(path) > 1 and any(apart(npc.at, p) <= NEAR for p in path)
            total += fails * _DREAD[int(npc.suspicion)] * (passing + (then != npc.at and apart(then, end) <= NEAR))
    elif odd := [p for p in path if p in restricted]:
        fails = 1 - passes(rating(figure.character, "Clothing", "", disguise(table, figure, odd[-1])).value)
        for npc, sees, _, will_see in near:
            if dict(npc.convinced).get(figure.id, 0) <= table.turn:
                looks = (len(path) > 1 and not sees.isdisjoint(odd)) + (end in restricted and end in will_see)
                total += fails * _DREAD[int(npc.suspicion)] * looks
    if flaunted(table, figure):
        # Sneaking does not hide it, so only keeping out of sight helps.
        seeing = [w for w in near if w.npc.suspicion < PUSHED and (end in w.will_see or not w.sees.isdisjoint(path))]
        total += _DREAD[PUSHED] * len(seeing)
    asked = (w for w in near if w.npc.suspect == figure.id and apart(w.npc.at, end) <= NEAR and w.npc.suspicion >= 1)
    return total + sum(_DREAD[1] * (1 - passes(rating(figure.character, "Speech").value)) for _ in asked)


def _walkable(table: Heist, figure: Figure, path: Path, far: float) -> Iterator[tuple[Path, float]]:
    """Each start of a path that he could walk, with its cost."""
    squares, barred, cost = board_of(table).squares, barred_doors(table, figure), 0.0
    for n, (a, b) in enumerate(pairwise(path), 2):
        cost += squares.step_cost(a, b)
        if cost > far or not squares.touching(a, b, barred):
            return
        yield path[:n], cost


def steps(table: Heist, figure: Figure, route: Route, style: Style, stop: Path, reserved: Path) -> Iterator[Order]:
    """The best few moves, if any beats standing still. He hangs back from the first `stop`, and off `reserved`."""
    squares, far = board_of(table).squares, allowance(table, figure)
    path = route.path(figure.at)
    path = path[: next((n + 1 for n, p in enumerate(path) if p in stop), len(path))]
    path = path[: max(1, len(path) - _HANG_BACK * bool(stop))]
    yield from _past_a_blocker(table, figure, path)
    near = [] if style.loud else watchers(table, figure, far)
    taken = {f.at for f in standing(table) if f.id != figure.id}
    # Time runs short as the limit nears, and a risk that was too dear becomes worth taking.
    nerve = max(0.15, min(1.0, 2.2 * (1 - table.turn / table.setting.turn_limit) - 0.3))
    creep, floor = allowance(table, figure, sneaking=True) if style.sneaks and near else -1, route.cost(path[-1])

    patrols = [watcher for watcher in near if not watcher.posted]

    def score(way: Path, sneaking: bool, among: list[Watcher] = near) -> float:
        left = abs(route.cost(way[-1]) - floor) + _IN_THE_WAY * (way[-1] in reserved)
        return left + nerve * _risk(table, figure, among, way, sneaking=sneaking) if among else left

    still = score((figure.at,), figure.sneaking)
    ways = list(_walkable(table, figure, path, far))
    if still > abs(route.cost(figure.at) - floor) + 1 or (
        path[1:] and path[-1] in taken and len(ways) == len(path) - 1
    ):
        barred, traps = (
            barred_doors(table, figure),
            {p for trap in table.ledger.traps if trap.armed for p in trap.squares},
        )
        aside = squares.stands_round(figure.at, _SIDESTEP)
        ways += [step for p in aside if (step := squares.way(figure.at, p, barred)) and traps.isdisjoint(step.path)]
    options = [
        (score(way, sneaking) + 0.01 * sneaking, sneaking, way)
        for way, cost in ways
        if way[-1] not in taken and not squares.obstacle(way[-1])
        for sneaking in (False, True)[: 1 + (cost <= creep)]
    ]
    # Waiting is no help against someone who never moves, so if nothing beats standing still, only patrols count.
    better = [option for option in options if option[0] < still]
    waiting = score((figure.at,), figure.sneaking, patrols)
    ranked = sorted(better or (o for o in options if score(o[2], o[1], patrols) < waiting - 0.5))
    # If an enemy turns out to stop the way up, he at least goes as far as he can.
    blocked = set(in_the_way(table, figure))
    unopposed = [option for option in ranked[4:] if blocked.isdisjoint(option[2])] if blocked else []
    for _, sneaking, way in (*ranked[:4], *unopposed[:1]):
        yield Order("sneak" if sneaking else "move", (SHUT,), _corners(way))


def _past_a_blocker(table: Heist, figure: Figure, path: Path) -> Iterator[Order]:
    """With no shot to fire, he goes round an enemy. Fog may hide one behind a door, so there he opens it first."""
    board, blocked = board_of(table), in_the_way(table, figure)
    if table.setting.fog:
        if (
            table.ledger.alarm
            and path[1:]
            and (door := board.squares.doors_between(*path[:2]) & table.ledger.doors.shut)
        ):
            yield Order("open", (board.plan.doors[door.bit_length() - 1].id,))
    elif not set(blocked).isdisjoint(path) and not any(left for _, left in figure.guns):
        way = board.squares.way(figure.at, path[-1], barred_doors(table, figure), blocked)
        if way and (walked := as_far_as(table, figure, way, allowance(table, figure)))[1:]:
            yield Order("move", (SHUT,), _corners(walked))
    # The crew leave the harmless alone, but not one who stands in the only way on.
    for other in (other for other in standing(table) if other.at in path[1:2] and other.at in blocked):
        past = board.squares.way(figure.at, path[-1], barred_doors(table, figure), blocked)
        if not other.guns and (past is None or table.setting.fog):
            yield Order("strike", (other.id,))


def _corners(way: Path) -> Path:
    bends = zip(way, way[1:], way[2:], strict=False)
    return (*(b for a, b, c in bends if (b[0] - a[0], b[1] - a[1]) != (c[0] - b[0], c[1] - b[1])), way[-1])
