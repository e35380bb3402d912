"""What stands between the cell and its goal, who should see to each thing, and where the watchers will be."""

from collections.abc import Iterator
from itertools import chain
from math import dist
from typing import NamedTuple

from skirmish.ai.caching import kept
from skirmish.ai.cones import Pose, walked_on
from skirmish.ai.goals import last_known, pressing
from skirmish.ai.ground import LatticeGround, Spots
from skirmish.ai.lookahead import Forecast
from skirmish.ai.searching import search_spot
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Table, World
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.state import THING_RADIUS, active
from skirmish.systems.psirarchy import book
from skirmish.systems.psirarchy.book import CELL, MASS, MOVE, OPPOSITION, Power
from skirmish.systems.psirarchy.obstacles import door_of, lacks_code, loose, thing_of
from skirmish.systems.psirarchy.powers import cost_of
from skirmish.systems.psirarchy.secrets import turns_foreseen
from skirmish.systems.psirarchy.state import Figure, Ledger, Op, Setting, has_a_will, is_roused
from skirmish.systems.psirarchy.verbs.calling import means_of
from skirmish.systems.psirarchy.watchers import AT_HIS_POST, Eye, beats_ahead, cameras

TOLL = 14.0  # The detour, in inches, that is worth making to avoid a locked door.
MIND_RANGE = 6.0  # Within so many inches, a power costs little for distance.
HORIZON = 5  # The turns ahead that are worth planning for.
_BUSY = 20.0  # The inches that a free agent will walk to spare one who has a job.
_A_MEANS = 2.5  # What calling on an Asset costs, against two points of a power.
_A_POINT_SHORT = 1.5  # And each point that has to be pushed for.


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


def _in_view_of(table: Op, ground: LatticeGround, who: Id) -> Spots:
    """Where a figure can be worked on from, if it is known where he is."""
    at = last_known(table, who)
    return ground.in_view_of(ground.point(ground.spot(at)), MIND_RANGE) if at else ()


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
                yield Job(agent.id, target, nodes, means=means.word, price=_A_MEANS + 2 * (book.NULL in means.tags))


def _for_the_code(table: Op, ground: LatticeGround, code: Id) -> Iterator[Job]:
    for prop in loose(table, "prop"):
        if code in table.setting.codes[prop.id]:
            steps = book.PAST.steps_for(table.setting.props[prop.id].ago)
            yield from _by_power(table, prop.id, ground.beside(prop.at, THING_RADIUS), book.PSYCHOMETRY, steps)
    for who, _ in table.setting.staff:
        if (
            code in table.setting.codes[who]
            and (who not in table.pieces or table[who].standing)
            and (nodes := _in_view_of(table, ground, who))
        ):
            yield from _by_power(table, who, nodes, book.MENTAL_PROBE, 3)


def _for_the_door(table: Op, ground: LatticeGround, door: Id, runner: Figure) -> Iterator[Job]:
    found, barrier = door_of(table, door), table.setting.barriers[door]
    assert found
    nodes = tuple(node for node in ground.lattice.within(found.at, BASE + 0.03).tolist() if node < ground.lattice.spots)
    if not nodes or door in table.ledger.codes:
        yield Job(runner.id, door, nodes or (ground.spot(found.at),))
        return
    power = book.REMOTE_MANIPULATION if barrier.kind == book.LOCK else book.PSYCHIC_STRENGTH
    yield from _by_power(table, door, nodes, power, MASS.steps_for(barrier.grams))
    yield from _by_means(table, door, nodes)
    yield from _for_the_code(table, ground, door)


def _cheapest(ways: Iterator[Job]) -> list[Job]:
    return sorted(ways, key=lambda job: job.price)[:1]


def _nodes_of(table: Op, ground: LatticeGround, goal: Objective) -> Spots:
    if goal.kind in ("reach", "escape"):
        return ground.inside(goal.target)
    if thing := thing_of(table, goal.target):
        return ground.beside(thing.at, THING_RADIUS)
    if room := table.setting.rooms.get(goal.target):
        return (ground.spot(ground.board.stands_in(room)[0]),)
    if goal.kind == "defeat" and not last_known(table, goal.target):
        return (search_spot(table, CELL, MOVE),)
    return _in_view_of(table, ground, goal.target)


def _with_doors(table: Op, ground: LatticeGround, job: Job, seen: frozenset[Id] = frozenset()) -> list[Job]:
    """The job, after whatever it takes to open the first locked door on the way to it."""
    agent = table[job.who]
    for number in _locks_on_the_way(ground, agent.at, job.nodes, table.ledger.doors.locked):
        door = ground.board.plan.doors[number].id
        if door != job.target and door not in seen:
            ways = _cheapest(_for_the_door(table, ground, door, agent))
            return [*(each for way in ways for each in _with_doors(table, ground, way, seen | {door})), job]
    return [job]


def _for_the_goal(table: Op, ground: LatticeGround, goal: Objective, nodes: Spots, busy: set[Id]) -> list[Job]:
    if goal.kind == "defeat":
        return _cheapest(_by_power(table, goal.target, nodes, book.PSYCHIC_STRENGTH, 4))
    ways, first = ground.towards(nodes, table.ledger.doors.locked, TOLL), []
    if goal.kind == "use" and lacks_code(table, goal.target):
        first = _cheapest(chain(_for_the_code(table, ground, goal.target), _by_means(table, goal.target, nodes)))

    readers = [job.who for job in first if job.power == book.PSYCHOMETRY]

    def effort(agent: Figure) -> float:
        locks = len(_locks_on_the_way(ground, agent.at, nodes, table.ledger.doors.locked))
        picking = 4 * locks * cost_of(table, agent, book.REMOTE_MANIPULATION, (2,))
        return ways.cost(agent.at) + picking + _BUSY * (agent.id in busy) - _BUSY / 2 * (agent.id in readers)

    return [*first, Job(min(active(table, CELL), key=effort).id, goal.target, nodes)]


def jobs(table: Op, ground: LatticeGround) -> list[Job]:
    """For every objective that can be met now, in the order in which they are needed."""
    found: list[Job] = []
    for goal in pressing(table, CELL):
        if not (nodes := _nodes_of(table, ground, goal)):
            continue
        if goal.kind == "escape":
            own = [Job(agent.id, "", nodes) for agent in active(table, CELL)]
        else:
            own = _for_the_goal(table, ground, goal, nodes, {job.who for job in found})
        found += [each for job in own for each in _with_doors(table, ground, job)]
    return found


def _poses(table: Op, ground: LatticeGround, watcher: Figure) -> tuple[Pose, ...]:
    """One whose moves are unknown is taken to walk straight on."""
    if watcher.duty is None or has_a_will(table, watcher):
        return ((watcher.at, watcher.facing), walked_on(ground.lattice, watcher.at, watcher.facing, MOVE))
    turns = min(HORIZON, turns_foreseen(table, watcher))
    lure = watcher.lure and (watcher.lure[0], watcher.lure[1] - table.turn + 1)
    timeless = watcher._replace(hidden=False, veiled=False, roused=0, dazed=int(watcher.dazed >= table.turn), lure=lure)
    return _rounds(table.setting, timeless, table.ledger.doors, turns)


@kept(4096)
def _rounds(setting: Setting, watcher: Figure, doors: Doors, turns: int) -> tuple[Pose, ...]:
    """As if he were alone on the table in the first turn, so that the answer serves in any turn of any game."""
    alone = Table(setting, World({watcher.id: watcher}, Ledger(doors), (), 1))
    beats = beats_ahead(alone, watcher, turns)
    return ((watcher.at, watcher.facing), *((beat.path[-1], beat.facing) for beat in beats))


def _stays(table: Op, eye: Eye) -> bool:
    if not isinstance(eye, Figure):
        return True
    posted = eye.duty and not eye.duty.patrol and dist(eye.at, eye.duty.post) <= AT_HIS_POST
    return bool(posted and not has_a_will(table, eye))


def forecast(table: Op, ground: LatticeGround, agent: Figure) -> Forecast:
    """An eye that remembers him has no more harm to do by looking."""
    remembering = [notice.by for notice in table.ledger.notices if notice.of == agent.id]
    every: list[Eye] = [*active(table, OPPOSITION), *cameras(table)]
    fresh = [eye for eye in every if eye.id not in remembering]
    rounds = [_poses(table, ground, eye) for eye in fresh if isinstance(eye, Figure) and not _stays(table, eye)]
    dazed = [(eye.at, eye.facing) for eye in fresh if isinstance(eye, Figure) and eye.dazed >= table.turn]
    turns = range(max((2, *map(len, rounds))))
    return Forecast(
        MOVE,
        table.setting.cone,
        table.ledger.doors,
        tuple((eye.at, eye.facing) for eye in fresh if _stays(table, eye)),
        tuple(tuple(each[turn] for each in rounds if each[turn:] and (turn or each[0] not in dazed)) for turn in turns),
        tuple(eye.at for eye in every if isinstance(eye, Figure) and is_roused(table, eye)),
    )
