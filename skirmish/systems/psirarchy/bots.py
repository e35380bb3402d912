"""The careful bot.

The cell mends what has gone wrong, does the job in hand, looks ahead, and keeps out of sight.
Roused watchers give chase, and a Stalker seeks out a mind and hunts it down.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import dist

import numpy as np

from skirmish.ai import lookahead
from skirmish.ai.battles import advancing
from skirmish.ai.caching import kept
from skirmish.ai.choosing import careful_bot
from skirmish.ai.goals import Goals, carriers, leads_of, ways_out
from skirmish.ai.ground import LatticeGround, Spots, in_inches
from skirmish.ai.jams import closing_in, doors_first, going_round, held_door, jam_on, stays
from skirmish.ai.lookahead import Forecast, distances_to, exposed, moves_from, unseen_moves
from skirmish.ai.positioning import best_few
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.state import active, foes, stage_turn, untouched
from skirmish.rules.mission.subjects import door_of, gap_to, subject_of
from skirmish.rules.mission.watching import in_cone
from skirmish.rules.schema import fold
from . import book
from .book import CELL, MOVE, OPPOSITION, Power
from .errands import Job, jobs
from .powers import cost_of, foes_in_view
from .rounds import HORIZON, forecast
from .state import Figure, Op, agents, at_work, is_roused, is_shielded
from .stress import push_roll
from .verbs.mundane import means_of
from .verbs.psi import price_of
from .watchers import Eye, eyes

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


def calls(table: Op, agent: Figure, target: Id, tags: tuple[str, ...]) -> Iterator[Order]:
    for means in sorted(means_of(table, agent), key=lambda means: not means.asset):
        if not set(means.tags).isdisjoint(tags):
            yield Order("refresh", (means.word,)) if means.spent else Order("call", (target, means.word))


def is_watched(table: Op, who: Id) -> bool:
    cone = table.setting.cone
    return who in table.pieces and any(in_cone(table, eye.at, eye.facing, cone, table[who].at) for eye in eyes(table))


def _mending(table: Op, agent: Figure) -> Iterator[Order]:
    notices, most = table.ledger.notices, table.setting.rules.notices
    in_view = foes_in_view(table, CELL)
    for foe in in_view:
        deadly = is_roused(table, foe) and dist(foe.at, agent.at) < 2 * MOVE and agent.hits == 1
        if deadly or foe.role in (book.NULL, book.STALKER):
            yield from calls(table, agent, foe.id, table.setting.tags[foe.id])
    for notice in reversed(notices):
        if len(notices) >= most:
            # A camera that still has him in its eye would only catch him again.
            yield from using(table, agent, book.PYROKINESIS, notice.by, worth=1.5)
            yield from calls(table, agent, notice.of, (book.SIGHTING,))
        points, worth = (6, 1.5) if len(notices) >= most - 1 else (3, 0.5)
        yield from using(table, agent, book.MEMORY_EDITING, notice.by, most=points, worth=worth)
    if notices and len(notices) == most - 1 and not is_watched(table, notices[-1].of):
        yield from islice(calls(table, agent, notices[-1].of, (book.SIGHTING,)), 1)
    for other in agents(table):
        if not other.standing:
            yield from calls(table, agent, other.id, (book.WOUND,))
    for foe in in_view:
        if (is_roused(table, foe) or foe.role == book.STALKER) and dist(foe.at, agent.at) < MOVE + 1.5:
            yield from using(table, agent, book.PSYCHIC_STRENGTH, foe.id, most=3, worth=0.6)
            if not is_shielded(table, agent):
                yield from using(table, agent, book.PSYCHIC_SHIELD, "time=100", most=2, worth=0.6)


def urgency(table: Op) -> float:
    """A burn-out is a smaller price as the turns run out."""
    return 1.0 + 4 * stage_turn(table) // table.setting.turn_limit


def doing(table: Op, agent: Figure, job: Job) -> Iterator[Order]:
    subject = subject_of(table, job.target)
    if subject is None:
        return
    gap = gap_to(table, agent, subject)
    if job.means:
        yield Order("call", (job.target, job.means))
    elif job.power:
        # The nearer he is the less it costs, so he pays for distance only with points that he will not miss.
        if gap <= book.REACH[2 if isinstance(subject, Figure) else 0]:
            yield from using(table, agent, job.power, job.target, worth=urgency(table))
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
        standing, passing = exposed(ground, (pose,), fixed.cone, fixed.doors, fixed.gloom)
        if passing[ground.lattice.within(agent.at, MOVE)].any():
            without_it = distances_to(ground, goals, locked, fixed.without(pose))[start]
            if standing[list(goals)].all() or distances_to(ground, goals, locked, fixed)[start] > without_it + MOVE:
                yield eye


def _clearing(table: Op, agent: Figure, eye: Eye) -> Iterator[Order]:
    power = book.PSYCHIC_STRENGTH if isinstance(eye, Figure) else book.PYROKINESIS
    yield from using(table, agent, power, eye.id, most=3)
    yield from calls(table, agent, eye.id, table.setting.tags[eye.id])


def past_a_blocker(table: Op, ground: LatticeGround, agent: Figure, goals: Spots) -> Iterator[Order]:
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


def where_to(table: Op, ground: LatticeGround, agent: Figure, job: Job | None) -> Spots:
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
        yield from doing(table, agent, job)
    if not agent.acted:
        yield from _looking(table, agent, job)
    if agent.moved:
        return
    goals, dangers = where_to(table, ground, agent, job), forecast(table, ground, agent)
    for eye in list(_in_the_way(table, ground, agent, goals, dangers.only_fixed())) if job else ():
        yield from _clearing(table, agent, eye)
        if len(table.ledger.notices) < table.setting.rules.notices - 1:  # Failing that, he takes the notice.
            dangers = dangers.without((eye.at, eye.facing))
    yield from past_a_blocker(table, ground, agent, goals)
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


# A battle, in which both sides give the same orders.


def _threat(figure: Figure, apart: Floats) -> Floats:
    """Only a psychic who has yet to act has anything to gain by where he stands, since a blow brings its own move."""
    return 0.5 * (apart <= book.REACH[2] + 1) * (figure.psychic and not figure.acted)


def battle_ideas(table: Op, figure: Figure, key: int) -> Iterator[Order]:
    errand, laden = Goals[Op, Figure](table, figure).errand(), carriers(table)
    enemies = sorted(foes(table, figure), key=lambda foe: (foe.id not in laden, foe.hits, dist(foe.at, figure.at)))
    near = [foe for foe in enemies if dist(foe.at, figure.at) <= MOVE + 2]
    yield from errand.orders
    if not figure.moved and (errand.vital or figure.id in laden):
        yield from advancing(table, figure, errand, MOVE, _threat, key)
    yield from (Order("strike", (foe.id,)) for foe in near)
    if not figure.moved:
        yield from advancing(table, figure, errand, MOVE, _threat, key)
    if figure.psychic:
        for foe in enemies:
            yield from using(table, figure, book.PSYCHIC_STRENGTH, foe.id, worth=1.0)
        if not is_shielded(table, figure):
            yield from using(table, figure, book.PSYCHIC_SHIELD, "time=100", most=2)


def _go(table: Op, figure: Figure, key: int) -> Iterator[Order]:
    """A push is decided on before a power is ordered, so the question of one never comes."""
    if table.setting.battle:
        return battle_ideas(table, figure, key)
    return agent_ideas(table, figure) if figure.side == CELL else hunter_ideas(table, figure, key)


careful = careful_bot({"go": doors_first(_go), "advance": growth})
