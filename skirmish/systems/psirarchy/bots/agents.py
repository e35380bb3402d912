"""The careful cell: mend what has gone wrong, do the job in hand, look ahead, and keep out of sight."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import dist

import numpy as np

from skirmish.ai.jams import closing_in, going_round, jam_on, stays
from skirmish.engine.questions import Order
from skirmish.engine.values import Id
from skirmish.geometry.lattice import Lattice, lattice_of
from skirmish.rules.mission.state import active, stage_turn
from skirmish.rules.mission.watching import in_cone
from skirmish.rules.schema import fold
from skirmish.systems.psirarchy import tables
from skirmish.systems.psirarchy.aiming import gap_to
from skirmish.systems.psirarchy.bots.footwork import best_moves, distances_to, only_fixed, way_ahead
from skirmish.systems.psirarchy.bots.hazards import HORIZON, Hazards, exposed, hazards
from skirmish.systems.psirarchy.bots.jobs import Job, jobs
from skirmish.systems.psirarchy.bots.spending import using
from skirmish.systems.psirarchy.calling import means_of
from skirmish.systems.psirarchy.hits import is_shielded
from skirmish.systems.psirarchy.measures import REACH
from skirmish.systems.psirarchy.noticing import Eye, eyes
from skirmish.systems.psirarchy.obstacles import door_of, loose, thing_of
from skirmish.systems.psirarchy.state import Figure, Op, agents, at_work, is_roused
from skirmish.systems.psirarchy.tables import CELL, MOVE, NULL, OPPOSITION, STALKER

_FEAR, _LAST_FEAR, _HASTE = 40.0, 200.0, 8.0
_DOWSING_TURN = 2
"""The first goes on Precognition."""
_LURKING, _A_STEP = 4.0, 1.5


def growth(agent: Figure) -> Iterator[Order]:
    yield Order("recover")
    powers = sorted(tables.POWERS.values(), key=lambda power: -agent.stats[tables.STATS.index(power.stat)])
    yield from (Order("awaken", (f"talent={power.word}",)) for power in powers if power.name not in agent.talents)
    yield from (Order("train", (f"talent={fold(name)}",)) for name in tables.ORDINARY)


def _calls(table: Op, agent: Figure, target: Id, tags: tuple[str, ...]) -> Iterator[Order]:
    for means in sorted(means_of(table, agent), key=lambda means: not means.asset):
        if not set(means.tags).isdisjoint(tags):
            yield from [Order("refresh", (means.word,))] if means.spent else [Order("call", (target, means.word))]


def _is_watched(table: Op, who: Id) -> bool:
    cone = table.setting.cone
    return who in table.pieces and any(in_cone(table, eye.at, eye.facing, cone, table[who].at) for eye in eyes(table))


def _mending(table: Op, agent: Figure) -> Iterator[Order]:
    notices, most = table.ledger.notices, table.setting.rules.notices
    foes = [foe for foe in active(table, OPPOSITION) if not foe.hidden]
    for foe in foes:
        if foe.role in (NULL, STALKER) or (
            is_roused(table, foe) and dist(foe.at, agent.at) < 2 * MOVE and agent.hits == 1
        ):
            yield from _calls(table, agent, foe.id, table.setting.tags[foe.id])
    for notice in reversed(notices):
        if len(notices) >= most:
            # A camera that still has him in its eye would only catch him again.
            yield from using(table, agent, tables.PYROKINESIS, notice.by, worth=1.5)
            yield from _calls(table, agent, notice.of, (tables.SIGHTING,))
        dire = len(notices) >= most - 1
        yield from using(
            table, agent, tables.MEMORY_EDITING, notice.by, most=6 if dire else 3, worth=1.5 if dire else 0.5
        )
    if notices and len(notices) == most - 1 and not _is_watched(table, notices[-1].of):
        yield from islice(_calls(table, agent, notices[-1].of, (tables.SIGHTING,)), 1)
    for other in agents(table):
        yield from _calls(table, agent, other.id, (tables.WOUND,)) if not other.standing else ()
    for foe in foes:
        if (is_roused(table, foe) or foe.role == STALKER) and dist(foe.at, agent.at) < MOVE + 1.5:
            yield from using(table, agent, tables.PSYCHIC_STRENGTH, foe.id, most=3, worth=0.6)
            if not is_shielded(table, agent):
                yield from using(table, agent, tables.PSYCHIC_SHIELD, "time=100", most=2, worth=0.6)


def _urgency(table: Op) -> float:
    """A burn-out is a smaller price as the turns run out."""
    return 1.0 + 4 * stage_turn(table) // table.setting.turn_limit


def _doing(table: Op, agent: Figure, job: Job) -> Iterator[Order]:
    subject = table.pieces.get(job.target) or thing_of(table, job.target) or door_of(table, job.target)
    if subject is None:
        return
    gap = gap_to(agent, subject)
    if job.means:
        yield Order("call", (job.target, job.means))
    elif job.power:
        # The nearer he is the less it costs, so he pays for distance only with points that he will not miss.
        there = gap <= REACH[2 if isinstance(subject, Figure) else 0]
        yield from using(
            table, agent, job.power, job.target, most=99 if there else agent.points - 1, worth=there * _urgency(table)
        )
    elif gap <= _A_STEP:
        yield from (Order(verb, (job.target, "shut")) for verb in ("use", "take"))


def _in_the_way(table: Op, lattice: Lattice, agent: Figure, goals: tuple[int, ...], fixed: Hazards) -> Iterator[Eye]:
    """The cameras and sentries close by under which every way on lies."""
    start, locked = lattice.entry(agent.at)[0], fixed.doors.locked
    for eye in eyes(table) if fixed.fixed else ():
        pose = (eye.at, eye.facing)
        if (
            pose in fixed.fixed
            and exposed(lattice, (pose,), fixed.cone, fixed.doors)[1][lattice.within(agent.at, MOVE)].any()
        ):
            without = fixed._replace(fixed=tuple(each for each in fixed.fixed if each != pose))
            longer, shorter = (distances_to(lattice, goals, locked, each)[start] for each in (fixed, without))
            if longer > shorter + MOVE:
                yield eye


def _clearing(table: Op, agent: Figure, eye: Eye) -> Iterator[Order]:
    power = tables.PSYCHIC_STRENGTH if isinstance(eye, Figure) else tables.PYROKINESIS
    yield from using(table, agent, power, eye.id, most=3)
    yield from _calls(table, agent, eye.id, table.setting.tags[eye.id])


def _past_a_blocker(table: Op, lattice: Lattice, agent: Figure, goals: tuple[int, ...]) -> Iterator[Order]:
    """He goes round a sentry who stands in his way. Failing that, he has to deal with him."""
    sentries = [each for each in active(table, OPPOSITION) if stays(each) and not each.hidden]
    if jam := jam_on(table, agent, way_ahead(lattice, agent.at, goals, table.ledger.doors.locked), sentries):
        yield from going_round(table, agent, jam, MOVE)
        yield from _clearing(table, agent, jam.blocker)
        yield from closing_in(table, agent, jam, MOVE)
        yield Order("strike", (jam.blocker.id,))


def _looking(table: Op, agent: Figure, job: Job | None) -> Iterator[Order]:
    if all(each.until <= table.turn + HORIZON - 2 for each in at_work(table, CELL, tables.PRECOGNITION)):
        yield from using(table, agent, tables.PRECOGNITION, "time=100", most=1, worth=0.5)
    if job is None and stage_turn(table) == _DOWSING_TURN and table.setting.fog:
        yield from using(table, agent, tables.DOWSING, "distance=100", most=3, worth=0.6)
    for switch in loose(table, "terminal"):
        if table.setting.terminals[switch.id].disable:
            yield from using(table, agent, tables.REMOTE_MANIPULATION, switch.id, most=min(2, agent.points - 2))
    unfound = (goal.target for goal in table.setting.objectives if goal.target in table.setting.rooms)
    for thing in unfound:
        if thing not in table.ledger.found and table.setting.rooms[thing] in table.setting.board.zones_at(agent.at):
            yield from using(table, agent, tables.DOWSING, most=agent.points - 2)


@lru_cache(32)
def _beside(lattice: Lattice, zone: Id) -> tuple[int, ...]:
    """Just outside a way out, where an agent can wait without leaving by it."""
    inside = lattice.inside(zone)
    distances = distances_to(lattice, inside, 0) if inside else np.zeros(0)
    return tuple(np.flatnonzero((distances > 0.9) & (distances < _LURKING)).tolist())


def _goals(table: Op, lattice: Lattice, agent: Figure, job: Job | None) -> tuple[int, ...]:
    """Those with nothing to do stay on the table to the last, since their powers reach across it."""
    exits = [goal.target for goal in table.setting.objectives if (goal.kind, goal.side) == ("escape", CELL)]
    if job and (job.target or not exits):
        return job.nodes
    if job:
        distances = distances_to(lattice, job.nodes, table.ledger.doors.locked)
        behind = max(distances[lattice.entry(other.at)[0]] for other in active(table, CELL))
        if (
            behind <= MOVE
            or stage_turn(table) >= table.setting.turn_limit - 1
            or distances[lattice.entry(agent.at)[0]] > 2 * MOVE
        ):
            return job.nodes
        if distances[lattice.entry(agent.at)[0]] == behind:
            return job.nodes
    return _beside(lattice, exits[0]) if exits else ()


def _fear(table: Op, lattice: Lattice, agent: Figure, job: Job | None) -> float:
    """He grows bolder as the turns run out, but never takes the notice that would end it."""
    if len(table.ledger.notices) >= table.setting.rules.notices - 1:
        return _LAST_FEAR
    if job is None:
        return _FEAR
    to_go = distances_to(lattice, job.nodes, 0)[lattice.entry(agent.at)[0]]
    left = table.setting.turn_limit - stage_turn(table)
    spare = (left / 2 if job.target else left) - to_go / MOVE
    return _FEAR if spare > 1 else _HASTE


def agent_ideas(table: Op, agent: Figure) -> Iterator[Order]:
    if table.ledger.alarm or any(f.role in (NULL, STALKER) and f.standing for f in table.pieces.values()):
        yield from _mending(table, agent)
    lattice = lattice_of(table.setting.board)
    every = jobs(table, lattice)
    job = next((job for job in every if job.who == agent.id), None)
    if job:
        yield from _doing(table, agent, job)
    if not agent.acted:
        yield from _looking(table, agent, job)
    if agent.moved:
        return
    goals, dangers = _goals(table, lattice, agent, job), hazards(table, lattice, agent)
    for eye in list(_in_the_way(table, lattice, agent, goals, only_fixed(dangers))) if job else ():
        yield from _clearing(table, agent, eye)
        if len(table.ledger.notices) < table.setting.rules.notices - 1:  # Failing that, he takes the notice.
            dangers = dangers._replace(fixed=tuple(each for each in dangers.fixed if each != (eye.at, eye.facing)))
    yield from _past_a_blocker(table, lattice, agent, goals)
    taken = tuple(f.at for f in table.pieces.values() if f.standing and 0 < dist(f.at, agent.at) < MOVE + 1)
    # Whoever waits for a door must leave room at it for the one who is to open it.
    own = {each.target for each in every if each.who == agent.id}
    doorways = (each for each in every if each.target not in own and door_of(table, each.target))
    needed = tuple(lattice.point(node) for each in doorways for node in each.nodes)
    if any(dist(agent.at, spot) < 1 for spot in needed):
        goals = tuple(np.setdiff1d(lattice.within(agent.at, MOVE), lattice.within(agent.at, MOVE / 2)).tolist())
    yield from best_moves(lattice, agent.at, goals, dangers, _fear(table, lattice, agent, job), taken + needed)
