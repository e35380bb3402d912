"""What each member of the crew should go and do next."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from math import inf
from typing import NamedTuple

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.squares import DIAGONAL, SIDES
from skirmish.rules.mission.objectives import haul, met, required
from skirmish.rules.mission.state import Thing, active, things
from skirmish.systems.heist.bots.routes import (
    Ground,
    Means,
    door_means,
    ground_of,
    opener,
    region,
    route_to,
    within_earshot,
    wrecker,
)
from skirmish.systems.heist.bots.styles import Style
from skirmish.systems.heist.burden import load
from skirmish.systems.heist.character import rating
from skirmish.systems.heist.locks import locks
from skirmish.systems.heist.state import Figure, Heist, Trap, board_of
from skirmish.systems.heist.structures import structure_at
from skirmish.systems.heist.tables import CREW, TRAPS

_SIDE_OF = {step: side for side, step in SIDES.items()}


class Errand(NamedTuple):
    """Squares to stand on, and the order to give there. It `opens` a mask of doors, or `clears` a trap."""

    who: Id
    places: Path
    order: Order | None = None
    opens: int = 0
    clears: Id = ""


@lru_cache(512)
def beside(board: Board, at: Point, shut: int = -1) -> Path:
    return tuple(p for p in board.squares.stands_round(at, DIAGONAL) if board.squares.touching(p, at, shut))


@lru_cache(64)
def within(board: Board, zone: Id) -> Path:
    return tuple(p for p in board.squares.inside(board.zone_shapes[zone]) if not board.squares.obstacle(p))


def _wanted(table: Heist, ground: Ground) -> list[Thing]:
    """The loot and terminals that the job still needs. For a sum of money, whatever pays best for the trouble."""
    goals = [goal for goal in required(table, CREW) if not met(table, goal)]
    found = [t for t in table.ledger.things if not t.holder and t.id in [g.target for g in goals]]
    short = max((goal.value for goal in goals), default=0) - haul(table, CREW) - sum(t.value for t in found)
    start = table.setting.file.figures[0].at

    def appeal(item: Thing) -> float:
        places = beside(ground.board, item.at)
        return item.value / (20 + item.weight + route_to(ground, places).cost(start)) if places else 0

    for item in sorted((t for t in things(table, "item") if not t.holder and t not in found), key=appeal, reverse=True):
        if short <= 0:
            break
        found, short = [*found, item], short - item.value
    return found


def _by_means(table: Heist, means: Means, places: Path, target: Id, side: str = "") -> Errand:
    if means.verb == "con":
        return Errand(
            means.who, within_earshot(table, table[means.who], table[means.lender]), Order("con", (means.lender,))
        )
    return Errand(means.who, places, Order(means.verb, (side if means.verb in ("plant", "breach") else target,)))


def obstacles(table: Heist, path: Path, means: dict[int, Means]) -> Iterator[Errand]:
    """The locks, walls and traps on a path, in order. A door that a key opens needs its holder to go through it."""
    board, crew = table.setting.board_in(table.ledger), active(table, CREW)
    traps = {p: trap for trap in table.ledger.traps if trap.armed and trap.side != CREW for p in trap.squares}
    barred = table.ledger.doors.locked
    for a, b in pairwise(path):
        side = _SIDE_OF.get((int(b[0]) - int(a[0]), int(b[1]) - int(a[1])), "")
        if door := board.squares.doors_between(a, b) & table.ledger.doors.locked:
            how = means[number := door.bit_length() - 1]
            name = board.plan.doors[number].id
            errand = Errand(how.who, (b,)) if how.verb == "key" else _by_means(table, how, (a,), name, side)
            barred &= ~door
            yield errand._replace(opens=door)
        elif side and not board.squares.touching(a, b, 0) and (wall := structure_at(table, a, side)):
            yield _by_means(table, wrecker(crew, wall.material), (a,), "", side)
        elif (trap := traps.get(b)) and a not in traps and not table.ledger.alarm and not board.squares.obstacle(a):
            yield from islice(
                _disarming(table, trap, a, barred, beside_door=bool(board.squares.doors_between(a, b))), 1
            )


def _disarming(table: Heist, trap: Trap, at: Point, barred: int, *, beside_door: bool) -> Iterator[Errand]:
    """A terminal that switches it off risks no Alarm, so that comes first if it needs no more locks opened."""
    board, crew = board_of(table), active(table, CREW)
    for terminal in things(table, "terminal"):
        places = beside(board, terminal.at) if trap.id in table.setting.terminals[terminal.id].disable else ()
        if places and not terminal.done and region(board, barred, places[0]) == region(board, barred, at):
            hacker = max(crew, key=lambda figure: rating(figure.character, "Hacking").value)
            yield Errand(hacker.id, places, Order("hack", (terminal.id,)), clears=trap.id)
    tool = TRAPS[trap.kind].defused_by
    if (able := [figure for figure in crew if figure.has(tool) or not tool]) and not beside_door:
        best = max(able, key=lambda figure: rating(figure.character, "Trap").value + 2 * figure.has("Toolkit"))
        yield Errand(best.id, (at,), Order("defuse", (trap.id,)), clears=trap.id)


def agenda(table: Heist, style: Style) -> tuple[Ground, list[Errand]]:
    """The crew's errands in the order that they must be done. Loot goes to those who must come anyway."""
    means = door_means(table, style)
    ground, crew, found = ground_of(table, style, means), active(table, CREW), list[Errand]()
    wanted = [thing for thing in _wanted(table, ground) if beside(ground.board, thing.at)]
    if wanted:
        routes = [route_to(ground, beside(ground.board, thing.at)) for thing in wanted]
        leader = min(crew, key=lambda figure: routes[0].cost(figure.at))
        wanted.sort(key=lambda thing: route_to(ground, beside(ground.board, thing.at)).cost(leader.at))
        room = {figure.id: figure.conditions.carry - load(table, figure) for figure in crew}
        for thing in wanted:
            places = beside(ground.board, thing.at)
            route = route_to(ground, places)
            if route.cost(leader.at) == inf:
                continue
            found += [errand for errand in obstacles(table, route.path(leader.at), means) if errand not in found]
            takers = crew
            if not thing.done and (how := opener(table, locks(table)[thing.id], style)).who:
                found += [_by_means(table, how, places, thing.id)] * (how.verb != "key")
                takers = [table[how.who]] if how.verb == "key" else crew
            if thing.kind == "item":
                coming = {errand.who for errand in found}
                taker = min(
                    takers,
                    key=lambda f: 4 * max(0, thing.weight - room[f.id]) + (f.id not in coming) * route.cost(f.at),
                )
                room[taker.id] -= thing.weight
                found.append(Errand(taker.id, places, Order("take", (thing.id,))))
    for goal in required(table, CREW):
        if goal.kind == "reach" and not met(table, goal) and (places := within(ground.board, goal.target)):
            leader = min(crew, key=lambda figure: route_to(ground, places).cost(figure.at))
            found += [*obstacles(table, route_to(ground, places).path(leader.at), means), Errand(leader.id, places)]
    return ground, found


def way_home(table: Heist, figure: Figure, style: Style, ground: Ground) -> list[Errand]:
    exits = [p for goal in required(table, CREW) if goal.kind == "escape" for p in within(ground.board, goal.target)]
    if not exits:
        return []
    path = route_to(ground, tuple(exits)).path(figure.at)
    ahead = obstacles(table, path, door_means(table, style)) if len(path) > 1 else ()
    return [*(errand for errand in ahead if errand.who == figure.id and errand.order), Errand(figure.id, tuple(exits))]
