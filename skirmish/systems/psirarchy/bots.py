"""The careful bot.

The cell mends what has gone wrong, does the job in hand, looks ahead, and keeps out of sight.
Roused watchers give chase, and a Stalker seeks out a mind and hunts it down.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from math import dist
from typing import NamedTuple

import numpy as np

from skirmish.ai import keys, lookahead
from skirmish.ai.caching import kept
from skirmish.ai.choosing import careful_bot
from skirmish.ai.cones import Pose, walked_on
from skirmish.ai.goals import last_known, leads_of, pressing, ways_out
from skirmish.ai.ground import LatticeGround, Spots, in_inches
from skirmish.ai.jams import closing_in, doors_first, going_round, held_door, jam_on, stays
from skirmish.ai.lookahead import Forecast, distances_to, exposed, moves_from, unseen_moves
from skirmish.ai.positioning import best_few
from skirmish.ai.searching import search_spot
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import Table, World
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.reacting import reaction_of
from skirmish.rules.mission.state import THING_RADIUS, active, stage_turn, untouched
from skirmish.rules.mission.subjects import door_of, gap_to, subject_of, thing_of
from skirmish.rules.mission.watching import in_cone
from skirmish.rules.schema import fold
from . import book
from .book import CELL, MASS, MOVE, OPPOSITION, Power
from .powers import cost_of, foes_in_view, lacks_code
from .state import Figure, Ledger, Op, Setting, agents, at_work, has_a_will, is_roused, is_shielded
from .stress import push_roll
from .verbs.mundane import means_of
from .verbs.psi import price_of
from .watchers import AT_HIS_POST, Eye, beats_ahead, cameras, eyes, turns_foreseen

TOLL = 14.0  # The detour, in inches, that is worth making to avoid a locked door.
MIND_RANGE = 6.0  # Within so many inches, a power costs little for distance.
HORIZON = 5  # The turns ahead that are worth planning for.
_BUSY = 20.0  # The inches that a free agent will walk to spare one who has a job.
_A_MEANS = 2.5  # What calling on an Asset costs, against two points of a power.
_A_POINT_SHORT = 1.5  # And each point that has to be pushed for.
_FOR_A_NULL = 2.0  # What it costs besides, if the Asset could have dealt with a Null.
MOST_DICE = 8  # More are never worth the stress.
_STRESS = 0.12  # What a stress weighs against a power that works.
_BURNING = 2.5  # And a burn-out.
_FEAR = 40.0  # The inches of progress that one notice must buy.
_LAST_FEAR = 200.0  # The same, for the notice that would end the mission.
_HASTE = 8.0  # The same, with no turn to spare.
_DOWSING_TURN = 2  # The first goes on Precognition.
_LURKING = 4.0  # An idle agent waits within so many inches of the way out.
_A_STEP = 1.5  # From further off, an order to use or take is not worth trying.
_TRIES = 6  # The rules refuse many spots near a hunter's quarry.


# What stands between the cell and its goal, and who should see to each thing.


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
                price = _A_MEANS + _FOR_A_NULL if book.NULL in means.tags else _A_MEANS
                yield Job(agent.id, target, nodes, means=means.word, price=price)


def _for_the_code(table: Op, ground: LatticeGround, code: Id) -> Iterator[Job]:
    for prop in untouched(table, "prop"):
        if code in table.setting.codes[prop.id]:
            steps = book.PAST.steps_for(table.setting.props[prop.id].ago)
            yield from _by_power(table, prop.id, ground.beside(prop.at, THING_RADIUS), book.PSYCHOMETRY, steps)
    for who, _ in table.setting.staff:
        awake = who not in table.pieces or table[who].standing
        if awake and code in table.setting.codes[who] and (nodes := _in_view_of(table, ground, who)):
            yield from _by_power(table, who, nodes, book.MENTAL_PROBE, 3)


def _for_the_door(table: Op, ground: LatticeGround, door: Id, runner: Figure) -> Iterator[Job]:
    found, barrier = door_of(table, door), table.setting.barriers[door]
    assert found
    nodes = tuple(node for node in ground.lattice.within(found.at, BASE + 0.03).tolist() if node < ground.lattice.spots)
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
    yield from _for_the_code(table, ground, door)


def _cheapest(ways: Iterator[Job]) -> list[Job]:
    return sorted(ways, key=lambda job: job.price)[:1]


def _nodes_of(table: Op, ground: LatticeGround, goal: Objective) -> Spots:
    if goal.kind in ("reach", "escape"):
        return ground.inside(goal.target)
    if goal.kind in (keys.SEARCH, keys.OPEN, keys.WAIT):
        return keys.spots_of(table, active(table, CELL)[0], goal)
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
            if not ways and (first := keys.stand_in(table, agent, job.nodes)):
                ways = _for_the_goal(table, ground, first, _nodes_of(table, ground, first), set())
                # Whatever the first job was, there is no getting to it yet.
                return [each for way in ways if way.nodes for each in _with_doors(table, ground, way, seen | {door})]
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
        total = ways.cost(agent.at) + 4 * locks * cost_of(table, agent, book.REMOTE_MANIPULATION, (2,))
        if agent.id in busy:
            total += _BUSY
        return total - _BUSY / 2 if agent.id in readers else total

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


# Where the watchers will be.


def _poses(table: Op, ground: LatticeGround, watcher: Figure) -> tuple[Pose, ...]:
    """One whose moves are unknown is taken to walk straight on."""
    if watcher.duty is None or has_a_will(table, watcher):
        return ((watcher.at, watcher.facing), walked_on(ground.lattice, watcher.at, watcher.facing, MOVE))
    turns = min(HORIZON, turns_foreseen(table, watcher))
    if table.setting.vigilance:
        beats = beats_ahead(table, watcher, turns)
        return ((watcher.at, watcher.facing), *((beat.path[-1], beat.facing) for beat in beats))
    lure = watcher.lure and (watcher.lure[0], watcher.lure[1] - table.turn + 1)
    timeless = watcher._replace(hidden=False, veiled=False, roused=0, dazed=int(watcher.dazed >= table.turn), lure=lure)
    return _rounds(ground, table.setting, timeless, table.ledger.doors, turns)


@kept(4096)
def _rounds(ground: LatticeGround, setting: Setting, watcher: Figure, doors: Doors, turns: int) -> tuple[Pose, ...]:
    """As if he were alone on the table in the first turn, so that the answer serves in any turn of any game.

    The ground keeps the answers. The setting is handed to the seats of later games, who are not to have this patrol.
    """
    alone = Table(setting, World({watcher.id: watcher}, Ledger(doors), (), 1))
    beats = beats_ahead(alone, watcher, turns)
    return ((watcher.at, watcher.facing), *((beat.path[-1], beat.facing) for beat in beats))


def _stays(table: Op, eye: Eye) -> bool:
    if not isinstance(eye, Figure):
        return True
    posted = eye.duty and not eye.duty.patrol and dist(eye.at, eye.duty.post) <= AT_HIS_POST
    return bool(posted and not has_a_will(table, eye) and not reaction_of(table, eye))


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


# The agents' orders.


@lru_cache(1024)
def _best_push(short: int, room: int, cap: int, worth: float) -> int:
    """`room` is the stress that can be taken without burning out."""

    def value(dice: int) -> float:
        roll = push_roll(Figure("", "", "", "", "", (0, 0)), dice, short)
        works, burns = roll.chance(roll.good), roll.chance(lambda push: push.stress > room)
        return worth * works - _BURNING * burns - _STRESS * dice / 3

    best = max(range(1, min(cap, MOST_DICE) + 1), key=value, default=0)
    return best if best and value(best) > 0 else 0


def using(table: Op, user: Figure, power: Power, *words: Id, most: int = 99, worth: float = 0.0) -> Iterator[Order]:
    """The order, if it costs no more than `most`. One that he cannot afford is pushed for, if it is `worth` that."""
    order = Order("psi", (power.word, *words))
    if user.acted or cost_of(table, user, power, ()) > most:
        return
    try:
        cost = price_of(table, user, order)
    except Refused:
        return
    rules, short = table.setting.rules, cost - user.points
    if cost <= most and short <= 0:
        yield order
    elif cost <= most and (dice := _best_push(short, rules.burnout_at - 1 - user.stress, rules.push_cap, worth)):
        yield order._replace(words=(*order.words, f"push={dice}"))


def growth(table: Op, agent: Figure, key: int) -> Iterator[Order]:
    yield Order("recover")
    powers = sorted(book.POWERS.values(), key=lambda power: -agent.stats[book.STATS.index(power.stat)])
    yield from (Order("awaken", (f"talent={power.word}",)) for power in powers if power.name not in agent.talents)
    yield from (Order("train", (f"talent={fold(name)}",)) for name in book.ORDINARY)


def _calls(table: Op, agent: Figure, target: Id, tags: tuple[str, ...]) -> Iterator[Order]:
    for means in sorted(means_of(table, agent), key=lambda means: not means.asset):
        if not set(means.tags).isdisjoint(tags):
            yield Order("refresh", (means.word,)) if means.spent else Order("call", (target, means.word))


def _is_watched(table: Op, who: Id) -> bool:
    cone = table.setting.cone
    return who in table.pieces and any(in_cone(table, eye.at, eye.facing, cone, table[who].at) for eye in eyes(table))


def _mending(table: Op, agent: Figure) -> Iterator[Order]:
    notices, most = table.ledger.notices, table.setting.rules.notices
    foes = foes_in_view(table, CELL)
    for foe in foes:
        deadly = is_roused(table, foe) and dist(foe.at, agent.at) < 2 * MOVE and agent.hits == 1
        if deadly or foe.role in (book.NULL, book.STALKER):
            yield from _calls(table, agent, foe.id, table.setting.tags[foe.id])
    for notice in reversed(notices):
        if len(notices) >= most:
            # A camera that still has him in its eye would only catch him again.
            yield from using(table, agent, book.PYROKINESIS, notice.by, worth=1.5)
            yield from _calls(table, agent, notice.of, (book.SIGHTING,))
        points, worth = (6, 1.5) if len(notices) >= most - 1 else (3, 0.5)
        yield from using(table, agent, book.MEMORY_EDITING, notice.by, most=points, worth=worth)
    if notices and len(notices) == most - 1 and not _is_watched(table, notices[-1].of):
        yield from islice(_calls(table, agent, notices[-1].of, (book.SIGHTING,)), 1)
    for other in agents(table):
        if not other.standing:
            yield from _calls(table, agent, other.id, (book.WOUND,))
    for foe in foes:
        if (is_roused(table, foe) or foe.role == book.STALKER) and dist(foe.at, agent.at) < MOVE + 1.5:
            yield from using(table, agent, book.PSYCHIC_STRENGTH, foe.id, most=3, worth=0.6)
            if not is_shielded(table, agent):
                yield from using(table, agent, book.PSYCHIC_SHIELD, "time=100", most=2, worth=0.6)


def _urgency(table: Op) -> float:
    """A burn-out is a smaller price as the turns run out."""
    return 1.0 + 4 * stage_turn(table) // table.setting.turn_limit


def _doing(table: Op, agent: Figure, job: Job) -> Iterator[Order]:
    subject = subject_of(table, job.target)
    if subject is None:
        return
    gap = gap_to(table, agent, subject)
    if job.means:
        yield Order("call", (job.target, job.means))
    elif job.power:
        # The nearer he is the less it costs, so he pays for distance only with points that he will not miss.
        if gap <= book.REACH[2 if isinstance(subject, Figure) else 0]:
            yield from using(table, agent, job.power, job.target, worth=_urgency(table))
        else:
            yield from using(table, agent, job.power, job.target, most=agent.points - 1)
    elif gap <= _A_STEP:
        yield from (Order(verb, (job.target, "shut")) for verb in ("use", "take", "search"))
        yield Order("open", (job.target,))


def _in_the_way(table: Op, ground: LatticeGround, agent: Figure, goals: Spots, fixed: Forecast) -> Iterator[Eye]:
    """The cameras and sentries close by under which every way on lies."""
    start, locked = ground.spot(agent.at), fixed.doors.locked
    for eye in eyes(table):
        if (pose := (eye.at, eye.facing)) not in fixed.fixed:
            continue
        standing, passing = exposed(ground, (pose,), fixed.cone, fixed.doors)
        if passing[ground.lattice.within(agent.at, MOVE)].any():
            without_it = distances_to(ground, goals, locked, fixed.without(pose))[start]
            if standing[list(goals)].all() or distances_to(ground, goals, locked, fixed)[start] > without_it + MOVE:
                yield eye


def _clearing(table: Op, agent: Figure, eye: Eye) -> Iterator[Order]:
    power = book.PSYCHIC_STRENGTH if isinstance(eye, Figure) else book.PYROKINESIS
    yield from using(table, agent, power, eye.id, most=3)
    yield from _calls(table, agent, eye.id, table.setting.tags[eye.id])


def _past_a_blocker(table: Op, ground: LatticeGround, agent: Figure, goals: Spots) -> Iterator[Order]:
    """He goes round a sentry who stands in his way. Failing that, he has to deal with him."""
    sentries = [each for each in foes_in_view(table, CELL) if stays(each)]
    way = ground.towards(goals, table.ledger.doors.locked, lookahead.LOCK).path(agent.at) if goals else ()
    if jam := jam_on(table, agent, way, sentries):
        yield from going_round(table, agent, jam, MOVE)
        yield from _clearing(table, agent, jam.blocker)
        yield from closing_in(table, agent, jam, MOVE)
        yield Order("strike", (jam.blocker.id,))


def _looking(table: Op, agent: Figure, job: Job | None) -> Iterator[Order]:
    if all(each.until <= table.turn + HORIZON - 2 for each in at_work(table, CELL, book.PRECOGNITION)):
        yield from using(table, agent, book.PRECOGNITION, "time=100", most=1, worth=0.5)
    if job is None and stage_turn(table) == _DOWSING_TURN and table.setting.fog:
        yield from using(table, agent, book.DOWSING, "distance=100", most=3, worth=0.6)
    for switch in untouched(table, "terminal"):
        if table.setting.terminals[switch.id].disable:
            yield from using(table, agent, book.REMOTE_MANIPULATION, switch.id, most=min(2, agent.points - 2))
    unfound = (goal.target for goal in table.setting.objectives if goal.target in table.setting.rooms)
    for thing in unfound:
        if thing not in table.ledger.found and table.setting.rooms[thing] in table.setting.board.zones_at(agent.at):
            yield from using(table, agent, book.DOWSING, most=agent.points - 2)


@kept(32)
def _beside(ground: LatticeGround, zone: Id) -> Spots:
    """Just outside a way out, where an agent can wait without leaving by it."""
    inside = ground.inside(zone)
    distances = distances_to(ground, inside, 0) if inside else np.zeros(0)
    return tuple(np.flatnonzero((distances > 0.9) & (distances < _LURKING)).tolist())


def _goals(table: Op, ground: LatticeGround, agent: Figure, job: Job | None) -> Spots:
    """Those with nothing to do stay on the table to the last, since their powers reach across it."""
    exits = ways_out(table, CELL)
    if job and (job.target or not exits):
        return job.nodes
    if job:
        distances = distances_to(ground, job.nodes, table.ledger.doors.locked)
        behind = max(distances[ground.spot(other.at)] for other in active(table, CELL))
        own, last_chance = distances[ground.spot(agent.at)], stage_turn(table) >= table.setting.turn_limit - 1
        if behind <= MOVE or last_chance or own > 2 * MOVE or own == behind:
            return job.nodes
    return _beside(ground, exits[0]) if exits else ()


def _fear(table: Op, ground: LatticeGround, agent: Figure, job: Job | None) -> float:
    """He grows bolder as the turns run out, but never takes the notice that would end it."""
    if len(table.ledger.notices) >= table.setting.rules.notices - 1:
        return _LAST_FEAR
    if job is None:
        return _FEAR
    to_go = distances_to(ground, job.nodes, 0)[ground.spot(agent.at)]
    left = table.setting.turn_limit - stage_turn(table)
    spare = (left / 2 if job.target else left) - to_go / MOVE
    return _FEAR if spare > 1 else _HASTE


def agent_ideas(table: Op, agent: Figure) -> Iterator[Order]:
    if table.ledger.alarm or any(f.role in (book.NULL, book.STALKER) and f.standing for f in table.pieces.values()):
        yield from _mending(table, agent)
    ground = in_inches(table.setting.board)
    every = jobs(table, ground)
    job = next((job for job in every if job.who == agent.id), None)
    if job and not at_work(table, CELL, book.PRECOGNITION):
        # What he can do from afar can wait a turn, but the whole cell would walk blind in it.
        yield from using(table, agent, book.PRECOGNITION, "time=100", most=1)
    if job:
        yield from _doing(table, agent, job)
    if not agent.acted:
        yield from _looking(table, agent, job)
    if agent.moved:
        return
    goals, dangers = _goals(table, ground, agent, job), forecast(table, ground, agent)
    for eye in list(_in_the_way(table, ground, agent, goals, dangers.only_fixed())) if job else ():
        yield from _clearing(table, agent, eye)
        if len(table.ledger.notices) < table.setting.rules.notices - 1:  # Failing that, he takes the notice.
            dangers = dangers.without((eye.at, eye.facing))
    yield from _past_a_blocker(table, ground, agent, goals)
    taken = tuple(f.at for f in table.pieces.values() if f.standing and 0 < dist(f.at, agent.at) < MOVE + 1)
    # Whoever waits for a door must leave room at it for the one who is to open it.
    own = {each.target for each in every if each.who == agent.id}
    doorways = (each for each in every if each.target not in own and door_of(table, each.target))
    needed = tuple(ground.point(node) for each in doorways for node in each.nodes)
    if any(dist(agent.at, spot) < 1 for spot in needed):
        aside = np.setdiff1d(ground.lattice.within(agent.at, MOVE), ground.lattice.within(agent.at, MOVE / 2))
        goals = tuple(aside.tolist())
    places = unseen_moves(ground, agent.at, goals, dangers, _fear(table, ground, agent, job), taken + needed)
    yield from (Order("move", ("shut",), (place,)) for place in places)


# The opposition's orders.


def _chasing(table: Op, hunter: Figure, quarry: Point) -> Iterator[Order]:
    yield from held_door(table, hunter, quarry, active(table, CELL), MOVE)
    ground = in_inches(table.setting.board)
    spots = moves_from(ground, hunter.at, MOVE, 0)[0]
    to_go = ground.walk(quarry)[spots]
    to_go[ground.lattice.apart(quarry)[spots] < 1] = np.inf
    yield from (Order("move", (), (ground.point(spots[n]),)) for n in best_few(-to_go, _TRIES, above=-to_go[0]))


def hunter_ideas(table: Op, hunter: Figure, key: int) -> Iterator[Order]:
    """A Stalker keeps to his rounds until he has found a mind or seen a face."""
    cell = sorted(active(table, CELL), key=lambda agent: dist(agent.at, hunter.at))
    sought = [each.use.target for each in at_work(table, OPPOSITION, book.NEURO_LOCATION)]
    if not is_roused(table, hunter):
        cell = [agent for agent in cell if agent.id in sought]
    for agent in (agent for agent in cell if not is_shielded(table, agent)):
        yield Order("strike", (agent.id,))
        if hunter.psychic:
            yield from using(table, hunter, book.PSYCHIC_STRENGTH, agent.id)
    if hunter.psychic and not sought and (minds := table.ledger.members):
        yield from using(table, hunter, book.NEURO_LOCATION, minds[key % len(minds)][0], "distance=100", "time=100")
    leads = leads_of(table, OPPOSITION) if is_roused(table, hunter) else []
    places = [agent.at for agent in cell] or sorted(leads, key=lambda at: dist(at, hunter.at))
    if places and not hunter.moved:
        yield from _chasing(table, hunter, places[0])


def _go(table: Op, figure: Figure, key: int) -> Iterator[Order]:
    """A push is decided on before a power is ordered, so the question of one never comes."""
    return agent_ideas(table, figure) if figure.side == CELL else hunter_ideas(table, figure, key)


careful = careful_bot({"go": doors_first(_go), "advance": growth})
