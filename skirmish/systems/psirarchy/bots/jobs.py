"""What stands between the cell and its goal, and which agent should see to each thing."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from skirmish.ai.scouting import nodes_touching
from skirmish.engine.values import Id, Point
from skirmish.geometry.lattice import Lattice
from skirmish.geometry.plane import BASE
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.objectives import met, ready, required
from skirmish.rules.mission.state import THING_RADIUS, active
from skirmish.systems.psirarchy import tables
from skirmish.systems.psirarchy.calling import means_of
from skirmish.systems.psirarchy.measures import MASS, PAST
from skirmish.systems.psirarchy.obstacles import door_of, lacks_code, loose, thing_of
from skirmish.systems.psirarchy.psi import cost_of
from skirmish.systems.psirarchy.state import Figure, Op
from skirmish.systems.psirarchy.tables import CELL, LOCK, NULL, Power

TOLL = 14.0
"""The detour, in inches, that is worth making to avoid a locked door."""
_BUSY = 20.0
_A_MEANS, _A_POINT_SHORT = 2.5, 1.5


class Job(NamedTuple):
    """Go to one of `nodes`, and deal with `target` by a `power`, a `means` or the hand."""

    who: Id
    target: Id
    nodes: tuple[int, ...]
    power: Power | None = None
    means: str = ""
    price: float = 0.0


@lru_cache(256)
def _doors_on_the_way(lattice: Lattice, start: int, goals: tuple[int, ...], locked: int) -> tuple[int, ...]:
    distances, following = _ways_to(lattice, goals, locked)
    doors, node = [], start
    while np.isfinite(distances[node]) and (onward := int(following[node])) >= 0:
        leg = lattice.board.footing.leg(lattice.point(node), lattice.point(onward))
        doors += [door for door in range(locked.bit_length()) if leg and (leg.doors & locked) >> door & 1]
        node = onward
    return tuple(dict.fromkeys(doors))


@lru_cache(64)
def _ways_to(lattice: Lattice, goals: tuple[int, ...], locked: int) -> tuple[Floats, Indices]:
    return lattice.towards(goals, locked, TOLL, np.ones(len(lattice.at)))


@lru_cache(256)
def _near(lattice: Lattice, at: Point, far: float) -> tuple[int, ...]:
    """The spots that are near a place and see it."""
    nodes = lattice.within(at, far)
    return tuple(nodes[(lattice.standable & lattice.seen(at, -1))[nodes]].tolist()) or (lattice.entry(at)[0],)


def _by_power(table: Op, target: Id, nodes: tuple[int, ...], power: Power, steps: int) -> Iterator[Job]:
    for agent in active(table, CELL):
        cost = cost_of(table, agent, power, (steps,))
        short = max(0, cost - agent.points)
        if short <= table.setting.rules.push_cap:
            yield Job(agent.id, target, nodes, power, price=cost / 2 + short * (_A_POINT_SHORT + agent.stress / 4))


def _by_means(table: Op, target: Id, nodes: tuple[int, ...]) -> Iterator[Job]:
    """An Asset that can deal with a Null is kept for one, if there is another way."""
    for agent in active(table, CELL):
        for means in means_of(table, agent):
            if not means.spent and not set(means.tags).isdisjoint(table.setting.tags[target]):
                yield Job(agent.id, target, nodes, means=means.word, price=_A_MEANS + 2 * (NULL in means.tags))


def _for_the_code(table: Op, lattice: Lattice, code: Id) -> Iterator[Job]:
    for prop in loose(table, "prop"):
        if code in table.setting.codes[prop.id]:
            steps = PAST.steps_for(table.setting.props[prop.id].ago)
            yield from _by_power(
                table, prop.id, nodes_touching(lattice, prop.at, THING_RADIUS), tables.PSYCHOMETRY, steps
            )
    places = {lead.figure: lead.at for lead in table.ledger.sightings} | {f.id: f.at for f in table.pieces.values()}
    for who, _ in table.setting.staff:
        if code in table.setting.codes[who] and who in places and (who not in table.pieces or table[who].standing):
            nodes = _near(lattice, lattice.point(lattice.entry(places[who])[0]), 6.0)
            yield from _by_power(table, who, nodes, tables.MENTAL_PROBE, 3)


def _for_the_door(table: Op, lattice: Lattice, door: Id, runner: Figure) -> Iterator[Job]:
    found, barrier = door_of(table, door), table.setting.barriers[door]
    assert found
    nodes = tuple(node for node in lattice.within(found.at, BASE + 0.03).tolist() if node < lattice.spots)
    if not nodes or door in table.ledger.codes:
        yield Job(runner.id, door, nodes or (lattice.entry(found.at)[0],))
        return
    power = tables.REMOTE_MANIPULATION if barrier.kind == LOCK else tables.PSYCHIC_STRENGTH
    yield from _by_power(table, door, nodes, power, MASS.steps_for(barrier.grams))
    yield from _by_means(table, door, nodes)
    yield from _for_the_code(table, lattice, door)


def _cheapest(ways: Iterator[Job]) -> list[Job]:
    return sorted(ways, key=lambda job: job.price)[:1]


def _nodes_of(table: Op, lattice: Lattice, goal: Objective) -> tuple[int, ...]:
    if goal.kind in ("reach", "escape"):
        return lattice.inside(goal.target)
    if thing := thing_of(table, goal.target):
        return nodes_touching(lattice, thing.at, THING_RADIUS)
    if room := table.setting.rooms.get(goal.target):
        return (lattice.entry(lattice.board.stands_in(room)[0])[0],)
    places = {lead.figure: lead.at for lead in table.ledger.sightings} | {f.id: f.at for f in table.pieces.values()}
    return _near(lattice, lattice.point(lattice.entry(places[goal.target])[0]), 6.0) if goal.target in places else ()


def _with_doors(table: Op, lattice: Lattice, job: Job, seen: frozenset[Id] = frozenset()) -> list[Job]:
    """The job, after whatever it takes to open the first locked door on the way to it."""
    agent = table[job.who]
    for number in _doors_on_the_way(lattice, lattice.entry(agent.at)[0], job.nodes, table.ledger.doors.locked):
        door = lattice.board.plan.doors[number].id
        if door != job.target and door not in seen:
            ways = _cheapest(_for_the_door(table, lattice, door, agent))
            return [*(each for way in ways for each in _with_doors(table, lattice, way, seen | {door})), job]
    return [job]


def _for_the_goal(table: Op, lattice: Lattice, goal: Objective, nodes: tuple[int, ...], busy: set[Id]) -> list[Job]:
    if goal.kind == "defeat":
        return _cheapest(_by_power(table, goal.target, nodes, tables.PSYCHIC_STRENGTH, 4))
    distances, first = _ways_to(lattice, nodes, table.ledger.doors.locked)[0], []
    if goal.kind == "use" and lacks_code(table, goal.target):
        first = _cheapest(chain(_for_the_code(table, lattice, goal.target), _by_means(table, goal.target, nodes)))

    readers = [job.who for job in first if job.power == tables.PSYCHOMETRY]

    def effort(agent: Figure) -> float:
        start = lattice.entry(agent.at)[0]
        locks = len(_doors_on_the_way(lattice, start, nodes, table.ledger.doors.locked))
        picking = 4 * locks * cost_of(table, agent, tables.REMOTE_MANIPULATION, (2,))
        return float(distances[start] + picking + _BUSY * (agent.id in busy) - _BUSY / 2 * (agent.id in readers))

    return [*first, Job(min(active(table, CELL), key=effort).id, goal.target, nodes)]


def jobs(table: Op, lattice: Lattice) -> list[Job]:
    """For every objective that can be met now, in the order in which they are needed."""
    found: list[Job] = []
    for goal in required(table, CELL):
        if met(table, goal) or not ready(table, goal) or not (nodes := _nodes_of(table, lattice, goal)):
            continue
        if goal.kind == "escape":
            own = [Job(agent.id, "", nodes) for agent in active(table, CELL)]
        else:
            own = _for_the_goal(table, lattice, goal, nodes, {job.who for job in found})
        found += [each for job in own for each in _with_doors(table, lattice, job)]
    return found
