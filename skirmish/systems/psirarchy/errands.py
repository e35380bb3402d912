"""For a bot: what stands between the cell and its goal, and who should see to each thing."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from skirmish.ai import keys
from skirmish.ai.caching import kept
from skirmish.ai.goals import last_known, pressing
from skirmish.ai.ground import LatticeGround, Spots
from skirmish.ai.searching import search_spot
from skirmish.engine.values import Id, Point
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.state import THING_RADIUS, active, untouched
from skirmish.rules.mission.subjects import door_of, thing_of
from . import book
from .book import CELL, MASS, MOVE, Power
from .powers import cost_of, lacks_code
from .state import Figure, Op
from .verbs.mundane import means_of

TOLL = 14.0  # The detour, in inches, that is worth making to avoid a locked door.
MIND_RANGE = 6.0  # Within so many inches, a power costs little for distance.
_BUSY = 20.0  # The inches that a free agent will walk to spare one who has a job.
_A_MEANS = 2.5  # What calling on an Asset costs, against two points of a power.
_A_POINT_SHORT = 1.5  # And each point that has to be pushed for.
_FOR_A_NULL = 2.0  # What it costs besides, if the Asset could have dealt with a Null.


class Job(NamedTuple):
    """Go to one of `nodes`, and deal with `target` by a `power`, a `means` or the hand."""

    who: Id
    target: Id
    nodes: Spots
    power: Power | None = None
    means: str = ""
    price: float = 0.0


@kept(256)
def _locks_on_the_way(ground: LatticeGround, start: Point, goals: Spots, locked: int) -> list[int]:
    return [door for _, door in ground.towards(goals, locked, TOLL).doors(start, locked)]


def in_view_of(table: Op, ground: LatticeGround, who: Id) -> Spots:
    """Where a figure can be worked on from, if it is known where he is."""
    at = last_known(table, who)
    return ground.in_view_of(ground.point(ground.spot(at)), MIND_RANGE) if at else ()


@kept(64)
def nodes_at_door(ground: LatticeGround, door: Door) -> Spots:
    """Those from which it is touched, on either side."""
    return tuple(node for node in ground.lattice.within(door.at, BASE + 0.03).tolist() if node < ground.lattice.spots)


def spots_by(table: Op, ground: LatticeGround, which: Id) -> Spots:
    """Where to go to work on a door, a thing or a mind, as far as is known."""
    if door := door_of(table, which):
        return nodes_at_door(ground, door) or (ground.spot(door.at),)
    if thing := thing_of(table, which):
        return ground.beside(thing.at, THING_RADIUS)
    if room := table.setting.rooms.get(which):
        return (ground.spot(ground.board.stands_in(room)[0]),)
    return in_view_of(table, ground, which)


def _by_power(table: Op, target: Id, nodes: Spots, power: Power, steps: int) -> Iterator[Job]:
    for agent in active(table, CELL):
        cost = cost_of(table, agent, power, (steps,))
        short = max(0, cost - agent.points)
        if short <= table.setting.rules.push_cap:
            yield Job(agent.id, target, nodes, power, price=cost / 2 + short * (_A_POINT_SHORT + agent.stress / 4))


def _by_means(table: Op, target: Id, nodes: Spots) -> Iterator[Job]:
    """An Asset that can deal with a Null is kept for one, if there is another way."""
    for agent in active(table, CELL):
        for means in means_of(table, agent):
            if not means.spent and not set(means.tags).isdisjoint(table.setting.tags[target]):
                price = _A_MEANS + _FOR_A_NULL if book.NULL in means.tags else _A_MEANS
                yield Job(agent.id, target, nodes, means=means.word, price=price)


def for_the_code(table: Op, ground: LatticeGround, code: Id) -> Iterator[Job]:
    for prop in untouched(table, "prop"):
        if code in table.setting.codes[prop.id]:
            steps = book.PAST.steps_for(table.setting.props[prop.id].ago)
            yield from _by_power(table, prop.id, ground.beside(prop.at, THING_RADIUS), book.PSYCHOMETRY, steps)
    for who, _ in table.setting.staff:
        awake = who not in table.pieces or table[who].standing
        if awake and code in table.setting.codes[who] and (nodes := in_view_of(table, ground, who)):
            yield from _by_power(table, who, nodes, book.MENTAL_PROBE, 3)


def for_the_door(table: Op, ground: LatticeGround, door: Id, runner: Figure) -> Iterator[Job]:
    found, barrier = door_of(table, door), table.setting.barriers[door]
    assert found
    nodes = nodes_at_door(ground, found)
    if holders := keys.able_to_open(table, CELL, found):
        yield Job(holders[0], door, nodes or (ground.spot(found.at),))
        return
    if not nodes or door in table.ledger.codes:
        yield Job(runner.id, door, nodes or (ground.spot(found.at),))
        return
    power = book.REMOTE_MANIPULATION if barrier.kind == book.LOCK else book.PSYCHIC_STRENGTH
    if found.pickable or barrier.kind != book.LOCK:
        yield from _by_power(table, door, nodes, power, MASS.steps_for(barrier.grams))
    yield from _by_means(table, door, nodes)
    yield from for_the_code(table, ground, door)


def cheapest(ways: Iterator[Job]) -> list[Job]:
    return sorted(ways, key=lambda job: job.price)[:1]


def nodes_of(table: Op, ground: LatticeGround, goal: Objective) -> Spots:
    if goal.kind in ("reach", "escape"):
        return ground.inside(goal.target)
    if goal.kind in (keys.SEARCH, keys.OPEN, keys.WAIT):
        return keys.spots_of(table, active(table, CELL)[0], goal)
    if goal.kind == "defeat" and not last_known(table, goal.target):
        return (search_spot(table, CELL, MOVE),)
    return spots_by(table, ground, goal.target)


def with_doors(table: Op, ground: LatticeGround, job: Job, seen: frozenset[Id] = frozenset()) -> list[Job]:
    """The job, after whatever it takes to open the first locked door on the way to it."""
    agent = table[job.who]
    for number in _locks_on_the_way(ground, agent.at, job.nodes, table.ledger.doors.locked):
        door = ground.board.plan.doors[number].id
        if door != job.target and door not in seen:
            ways = cheapest(for_the_door(table, ground, door, agent))
            if not ways and (first := keys.stand_in(table, agent, job.nodes)):
                ways = for_the_goal(table, ground, first, nodes_of(table, ground, first), set())
                # Whatever the first job was, there is no getting to it yet.
                return [each for way in ways if way.nodes for each in with_doors(table, ground, way, seen | {door})]
            return [*(each for way in ways for each in with_doors(table, ground, way, seen | {door})), job]
    return [job]


def for_the_goal(table: Op, ground: LatticeGround, goal: Objective, nodes: Spots, busy: set[Id]) -> list[Job]:
    if goal.kind == "defeat":
        return cheapest(_by_power(table, goal.target, nodes, book.PSYCHIC_STRENGTH, 4))
    ways, first = ground.towards(nodes, table.ledger.doors.locked, TOLL), []
    if goal.kind == "use" and lacks_code(table, goal.target):
        first = cheapest(chain(for_the_code(table, ground, goal.target), _by_means(table, goal.target, nodes)))

    readers = [job.who for job in first if job.power == book.PSYCHOMETRY]

    def effort(agent: Figure) -> float:
        locks = len(_locks_on_the_way(ground, agent.at, nodes, table.ledger.doors.locked))
        total = ways.cost(agent.at) + 4 * locks * cost_of(table, agent, book.REMOTE_MANIPULATION, (2,))
        if agent.id in busy:
            total += _BUSY
        return total - _BUSY / 2 if agent.id in readers else total

    return [*first, Job(min(active(table, CELL), key=effort).id, goal.target, nodes)]


def jobs(table: Op, ground: LatticeGround) -> list[Job]:
    """For every objective that can be met now, in the order in which they are needed."""
    found: list[Job] = []
    for goal in pressing(table, CELL):
        if not (nodes := nodes_of(table, ground, goal)):
            continue
        if goal.kind == "escape":
            own = [Job(agent.id, "", nodes) for agent in active(table, CELL)]
        else:
            own = for_the_goal(table, ground, goal, nodes, {job.who for job in found})
        found += [each for job in own for each in with_doors(table, ground, job)]
    return found
