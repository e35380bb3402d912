"""The careful bot: see to the errand, fight if it is worth it, and stand where ground is gained at the least risk."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import dist, inf

import numpy as np

from skirmish.ai import keys
from skirmish.ai.choosing import careful_bot
from skirmish.ai.cones import Gaze, Pose, gaze, walked_on, watched
from skirmish.ai.goals import Errand, Goals, pressing
from skirmish.ai.ground import InCones, InZone, Near, Ways, in_inches
from skirmish.ai.jams import closing_in, doors_first, going_round, jam_on, stays
from skirmish.ai.positioning import best_few, nearest_few, within_reach
from skirmish.engine.questions import Order
from skirmish.engine.values import Point, Refused
from skirmish.geometry.lattice import Lattice, lattice_of
from skirmish.geometry.plane import BASE, ahead
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules.mission.darkness import by_light, has_darkness
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.inches import locked_to, route_to_touch
from skirmish.rules.mission.patrols import KEEP_OFF, patrol_stop
from skirmish.rules.mission.reacting import poses_ahead
from skirmish.rules.mission.state import Thing, active, foes, standing, things, touching, untouched
from skirmish.rules.mission.stealth import SURELY, Pace, Risk, Stealth, all_round
from skirmish.rules.mission.vigil import search_of
from skirmish.rules.mission.watching import Glimpse, best_glimpse
from skirmish.rules.reactions import react
from skirmish.rules.schema import fold
from .. import book
from ..attacks import Attack
from ..checks import Check, best_check
from ..state import Agent
from .fighting import (
    BLAST,
    DEFENDING,
    HAND,
    SUPPRESSOR,
    attack_on,
    blast_at,
    guns,
    hand_weapons,
    with_the_nearest,
    witnesses,
)
from .hazards import hazards_on
from .sneaking import CAMERA, PASSIVE, guard_cone, guards, perception, sneak_check
from .state import MOVE, Job
from .verbs import tasks
from .verbs.attacks import RATES, thrown_towards

CONSIDERED = 3  # Each enemy considered costs a trace of the line to him.
AHEAD = 7  # The spots of his way that make about one move.
GOOD_SHOT = 0.45  # The share of a kill that is worth taking before he moves.
SURE_KILL = 0.75  # The share at which a silent shot is worth the risk of the Alarm.
MOST_BORROWED = 2  # Of the group's points, on one roll, so that some are left.
AT_A_DOOR = 1.6  # The inches from a door's middle within which he may be touching it.
PATIENCE = 0.4  # The share of the turns after which he stops waiting for a safe way.
LOCK = 8.0  # The inches of detour that are worth making to avoid a lock.
IN_A_CONE = 2.0  # And to avoid one inch in a cone that never moves, since he may sneak past.
IN_A_HAZARD = 8.0  # And one inch in a hazard, which he cannot.
CAUTION = 0.45  # What a hit taken weighs against a hit given. With more, nobody advances.
LURKING = 0.4  # The chance of a hit from an enemy who is just round a corner.
FEAR = 2.5  # The inches that being spotted costs, for each turn that there is to spare.
WHIM = 1.2  # The inches by which chance may sway a choice.
TRIES = 5  # Each spot tried costs a route, to see what cones it crosses.
STANDS = 0.4  # Under fog, the chance that a guard stays as he is, since about half have no patrol.
WALKS_ON = 0.4  # That he walks straight on.
TURNS = 0.2  # That he turns, and happens to face any one place.
FAR_OFF = 200.0  # Further than any walk, in place of infinity.

_VERBS = {rate: verb for verb, rate in RATES.items()}

Idea = tuple[float, Order, Check]
Watcher = tuple[Gaze, Gaze, float]


# What to do.


def ideas_for(table: Job, agent: Agent, key: int) -> Iterator[Order]:
    if agent.poison:
        yield Order("reveal", (tasks.ANTIDOTE,))
    if agent.strangling:
        return
    lattice = lattice_of(table.setting.board)
    errand = JobGoals(table, agent).errand()
    attacks = [] if agent.acted or not table.ledger.alarm else _attacks(table, agent)
    if not agent.acted:
        yield from _work(table, agent, errand)
        yield from _takedowns(table, lattice, agent, errand)
        yield from _orders_for(table, agent, [idea for idea in attacks if idea[0] >= GOOD_SHOT])
        yield from _locks(table, lattice, agent, errand)
    yield from _past_a_blocker(table, lattice, agent, errand)
    if not agent.moved and not (agent.hacking and errand.orders):
        flags = () if table.ledger.alarm else ("shut",)
        yield from (Order("move", flags, (spot,)) for spot in better_spots(table, lattice, agent, errand, key))
    if not table.ledger.alarm and not agent.acted:
        yield from _for_his_keys(table, agent)
    if not table.ledger.alarm and not agent.acted and _time_to_strike(table, lattice, agent, errand):
        yield from _orders_for(table, agent, [idea for idea in _attacks(table, agent) if idea[0] >= GOOD_SHOT])
    if table.ledger.alarm and not agent.acted:
        if not guns(agent) and foes(table, agent):
            yield Order("reveal", (book.PISTOL,))
        yield from _orders_for(table, agent, attacks)


careful = careful_bot({"turn": doors_first(ideas_for)}, otherwise=partial(react, DEFENDING))


def _is_there(lattice: Lattice, agent: Agent, errand: Errand) -> bool:
    return bool(errand.near and errand.spots) and dist(agent.at, lattice.point(errand.spots[0])) <= errand.near


def _past_a_blocker(table: Job, lattice: Lattice, agent: Agent, errand: Errand) -> Iterator[Order]:
    """He goes round anyone who will never step aside. Failing that, he frees a captive, or attacks an enemy."""
    if agent.hacking or _is_there(lattice, agent, errand):
        return
    others = [each for each in standing(table) if each.side != agent.side and (table.ledger.alarm or stays(each))]
    way = ways_to(table, agent, errand).path(agent.at)
    if not (jam := jam_on(table, agent, way, others)):
        return
    hostile = jam.blocker in foes(table, agent)
    if not (hostile and table.ledger.alarm) and (detours := list(going_round(table, agent, jam, MOVE))):
        yield from detours
    elif jam.blocker.captive and agent.side == book.AGENTS:
        yield Order("free", (jam.blocker.id,))
        yield from closing_in(table, agent, jam, MOVE)
        with suppress(Refused):
            yield Order("move", points=route_to_touch(table, agent, jam.blocker.at, MOVE).points[-1:])
    elif hostile and not agent.acted:
        attacks = [idea for idea in _attacks(table, agent) if jam.blocker.id in idea[1].words]
        yield from _orders_for(table, agent, attacks)
        yield from closing_in(table, agent, jam, MOVE)


def _for_his_keys(table: Job, agent: Agent) -> Iterator[Order]:
    """Someone whose key is needed will not give it up, so once he is near, he is attacked."""
    firsts = (keys.before_the_lock(table, agent, goal) for goal in pressing(table, agent.side))
    for goal in firsts if table.setting.has_keys else ():
        if (goal.id, goal.kind) == (keys.FOR_A_KEY, "defeat") and goal.target in table.pieces:
            near = dist(agent.at, table[goal.target].at) <= MOVE + 1
            attacks = [idea for idea in _attacks(table, agent) if goal.target in idea[1].words] if near else []
            yield from _orders_for(table, agent, attacks)


def _time_to_strike(table: Job, lattice: Lattice, agent: Agent, errand: Errand) -> bool:
    """Striking first keeps the initiative, so it is better than being found, or than waiting for ever."""
    late = table.turn > table.setting.turn_limit * PATIENCE
    waiting = late and not (agent.moved or agent.hacking or table.ledger.met)
    return (waiting and not errand.near) or chance_of_being_spotted(table, lattice, agent) > 0.4


def _borrowing(table: Job, agent: Agent, check: Check, most: int = MOST_BORROWED) -> Iterator[Order]:
    """As many of the group's points as make a difference, up to `most`."""
    wanted = min(most, check.need - check.bonus - 1, table.ledger.group[book.ATTRIBUTES.index(check.attribute)])
    if wanted > 0 and not agent.borrowed:
        yield Order("borrow", (str(wanted),))


def _orders_for(table: Job, agent: Agent, ideas: list[Idea]) -> Iterator[Order]:
    for worth, order, check in ideas:
        yield from _borrowing(table, agent, check, 1) if worth >= GOOD_SHOT else ()
        yield order


def _work(table: Job, agent: Agent, errand: Errand) -> Iterator[Order]:
    if tasks.crashed(agent) and errand.orders:
        yield Order("restart")
    for order in errand.orders:
        thing = next((thing for thing in table.ledger.things if thing.id == order.words[0]), None)
        if thing and thing.kind == "terminal" and touching(table, agent.at, thing.at, 1.0):
            rated = table.setting.tasks[thing.id].rating
            check = tasks.hack_check(table, agent, thing) if rated else tasks.task_check(table, agent, thing)
            yield from _borrowing(table, agent, check, 1) if check else ()
        yield order


def _locks(table: Job, lattice: Lattice, agent: Agent, errand: Errand) -> Iterator[Order]:
    locked, doors = locked_to(table, agent), table.setting.board.plan.doors
    reach = AT_A_DOOR + (MOVE - 1 if table.ledger.alarm and not agent.moved else 0)
    near = [n for n, door in enumerate(doors) if locked >> n & 1 and dist(door.at, agent.at) <= reach]
    if not near or _is_there(lattice, agent, errand):
        return
    route = table.setting.board.paths.along(ways_to(table, agent, errand).path(agent.at)[: AHEAD + 2])
    for number in (number for number in near if route and route.doors >> number & 1):
        door, check = doors[number].id, tasks.lock_check(table, agent, number)
        if table.ledger.alarm and check.chance() < 0.6:
            yield from (Order("reveal", (fold(tasks.CHARGE),)), Order("blow", (door,)))
        if check.chance() < 0.9:
            yield Order("reveal", (tasks.LOCKPICKS,))
        if check.chance() > 0:
            yield Order("pick", (door,))


def _worth(table: Job, agent: Agent, attack: Attack) -> float:
    """The chance of each hit, times the share of its victim's hit points that it should take."""
    kind, worth = agent.weapon(attack.weapon), 0.0
    for aim in attack.aims:
        victim, spare = table[aim.whom], attack.check.bonus + 6 - aim.need
        by_exploding = max(0, 7 + spare) / 36 if attack.check.explodes else 0
        chance = min(1, (spare + 1) / 6) if spare >= 0 else by_exploding
        usual = kind.usual + min(kind.most, max(spare / 2, spare - 2.5, 1))
        worth += chance * min(1.1, usual / victim.hp) * (1 if victim.side == table.setting.opponent(agent.side) else -3)
    return worth


def _attacks(table: Job, agent: Agent) -> list[Idea]:
    """The best first. The lattice spares tracing lines to those who are plainly hidden."""
    lattice, shut, ideas = lattice_of(table.setting.board), table.ledger.doors.shut, list[Idea]()
    reach = max(2 * BLAST, _longest_shot(agent))
    near = [foe for foe in foes(table, agent) if dist(foe.at, agent.at) < reach]
    if near:
        seen = lattice.seen(agent.at, shut)
        near = [foe for foe in near if seen[lattice.entry(foe.at)[0]] or dist(foe.at, agent.at) < MOVE + 1]

    def consider(order: Order, attack: Attack) -> None:
        ideas.append((_worth(table, agent, attack), order, attack.check))

    for foe in sorted(near, key=lambda foe: dist(foe.at, agent.at))[:CONSIDERED]:
        for gun in guns(agent):
            with suppress(Refused):
                if not agent.weapon(gun).held:
                    consider(Order("shoot", (foe.id, fold(gun))), attack_on(table, agent, gun, book.SINGLE, [foe.id]))
                if (rate := agent.weapon(gun).rate) != book.SINGLE:
                    ids = with_the_nearest(table, agent, gun, rate, (foe.id,))
                    consider(Order(_VERBS[rate], ids), attack_on(table, agent, gun, rate, ids))
        if dist(foe.at, agent.at) <= 1.1 + (0 if agent.moved else MOVE):
            in_hand = (*(each for each in hand_weapons(agent) if each != book.GARROTTE), book.UNARMED)
            weapon = max(in_hand, key=lambda each: agent.weapon(each).most)
            consider(Order("strike", (foe.id, fold(weapon))), attack_on(table, agent, weapon, HAND, [foe.id]))
        if book.GRENADE in agent.weapons and BLAST + BASE < dist(agent.at, foe.at) < 2 * BLAST:
            at = thrown_towards(table, agent, foe)
            consider(Order("throw", (), (at,)), blast_at(table, agent, at))
    return sorted((idea for idea in ideas if idea[0] > 0), key=lambda idea: -idea[0])


def _takedowns(table: Job, lattice: Lattice, agent: Agent, errand: Errand) -> Iterator[Order]:
    """Before the Alarm: a guard who watches the way ahead, if he can be put out with nobody the wiser."""
    near = [guard for guard in guards(table) if dist(guard.at, agent.at) < 14]
    way = ways_to(table, agent, errand).spots(agent.at)[:AHEAD] if near and book.PISTOL in agent.weapons else []
    for guard in near if way else ():
        looking = gaze(lattice, guard.at, guard.facing, guard_cone(table), table.setting.board.doors.shut)
        with suppress(Refused):
            if watched(lattice, looking)[way].any() and not guard.fate and not witnesses(table, agent, (guard.id,)):
                attack = attack_on(table, agent, book.PISTOL, book.SINGLE, [guard.id])
                if _worth(table, agent, attack) >= SURE_KILL:
                    yield Order("reveal", (SUPPRESSOR,))
                    if SUPPRESSOR in agent.revealed:
                        yield from _borrowing(table, agent, attack.check._replace(need=99))
                        yield Order("shoot", (guard.id, book.PISTOL))


# Where to stand.


class JobGoals(Goals[Job, Agent]):
    # A gun does its work from afar, so cover comes first.
    shooting = Errand(near=book.REACHES[book.CLOSE] - 1, urge=0.06)

    def towards(self, goal: Objective) -> Errand | None:
        target = self.table.pieces.get(goal.target)
        if target and target.captive:
            return self.finding.to(self.beside(target.at), Order("free", (target.id,)))
        return super().towards(goal)

    def aptitude(self, figure: Agent, thing: Thing) -> float:
        task, computer = self.table.setting.tasks[thing.id], figure.dossier.computer
        if task.rating:
            return tasks.hack_check(self.table, figure, thing).bonus + computer if computer else -inf
        if task.needs and task.needs not in figure.dossier.gear:
            return -inf
        return check.bonus if (check := tasks.task_check(self.table, figure, thing)) else 0

    def operate(self, thing: Thing) -> Errand:
        """A system's hunters are dealt with before the system."""
        table, errand = self.table, super().operate(thing)
        programs = (each for each in tasks.systems(table) if each != thing and tasks.host_of(table, each) == thing)
        hunters = [program.id for program in programs if tasks.awake(table, program)]
        hacks = (Order("hack", (which,)) for which in (*hunters, thing.id))
        return errand._replace(orders=(*hacks, *errand.orders), vital=bool(table.setting.tasks[thing.id].rating))

    def post(self) -> Point | None:
        return None if self.table.ledger.met else self.table.setting.posts.get(self.figure.id)

    def hunt(self, at: Point) -> Errand:
        armed = any(kind.band and not kind.held for kind in map(self.figure.weapon, self.figure.weapons))
        return (self.shooting if armed else self.hunting).to(self.beside(at))


def ways_to(table: Job, agent: Agent, errand: Errand) -> Ways:
    ground, shunned = in_inches(table.setting.board), list[tuple[InCones | InZone | Near, float]]()
    if agent.side == book.AGENTS and not table.ledger.alarm:
        fixed = [(guard.at, guard.facing, guard_cone(table)) for guard in guards(table) if not guard.duty]
        fixed += [(camera.at, camera.facing, CAMERA) for camera in things(table, "camera") if not camera.done]
        shunned += [(InCones((gaze(ground.lattice, *eye, ground.board.doors.shut),)), IN_A_CONE) for eye in fixed]
    shunned += [(InZone(hazard.zone), IN_A_HAZARD) for hazard in table.setting.hazards]
    shunned += [(Near(each.at, 1.0), FAR_OFF) for each in active(table, book.CIVILIANS) if not each.captive]
    return ground.towards(errand.spots or (ground.spot(agent.at),), locked_to(table, agent), LOCK, tuple(shunned))


def _odds(bonus: float | Floats, need: float | Floats) -> Floats:
    chance: Floats = np.clip((np.asarray(bonus) + 7 - need) / 6, 0.04, 1)
    return chance


def _next_looks(table: Job, lattice: Lattice, guard: Agent) -> list[tuple[Pose, float, float]]:
    """Where a guard may be after his move, the arc that he may be watching from there, and the chance of each."""
    arc, here = guard_cone(table).arc, (guard.at, guard.facing)
    is_plain = not table.setting.fog or search_of(table, guard.id)
    if is_plain and (poses := poses_ahead(table, guard, guard.duty, MOVE)):
        return [(poses[0], arc, 1.0)]
    if duty := guard.duty:
        return [(patrol_stop(duty.patrol, duty.along, duty.forward, MOVE), arc, 1.0)]
    if not table.setting.fog:
        return [(here, arc, 1.0)]
    # Fog hides whether he has a patrol. He may stand, walk straight on, or turn on the way to face anywhere.
    halfway, onward = (walked_on(lattice, *here, far) for far in (MOVE / 2, MOVE))
    return [(here, arc, STANDS), (onward, arc, WALKS_ON), (halfway, 360, TURNS)]


def _watchers(table: Job, lattice: Lattice, agent: Agent) -> list[Watcher]:
    """Each cone near him, as it is and as it will be, with the chance that it spots him in the open."""
    shut, found = table.ledger.doors.shut, []
    stealth = sneak_check(table, agent, agent.at, Glimpse((-FAR_OFF, 0), True), dark=False).bonus - 1
    for guard in guards(table):
        cone = guard_cone(table)
        if dist(guard.at, agent.at) < cone.reach + 2 * MOVE + 1 and guard.id not in agent.fooled:
            spotted = 1 - float(_odds(stealth, perception(table, guard).bonus + PASSIVE + 1))
            now = gaze(lattice, guard.at, guard.facing, cone, shut)
            for pose, arc, chance in _next_looks(table, lattice, guard):
                found.append((now, gaze(lattice, *pose, cone._replace(arc=arc), shut), chance * spotted))
    for camera in things(table, "camera"):
        if not camera.done and dist(camera.at, agent.at) < CAMERA.reach + MOVE + 1:
            looking = gaze(lattice, camera.at, camera.facing, CAMERA, shut)
            found.append((looking, looking, 1 - float(_odds(stealth, book.CHALLENGING))))
    return found


def _next_steps(table: Job, agent: Agent) -> Iterator[Point]:
    for guard in guards(table):
        if (duty := guard.duty) and dist(guard.at, agent.at) < 2 * MOVE + 2:
            yield from (patrol_stop(duty.patrol, duty.along, duty.forward, far)[0] for far in range(1, int(MOVE) + 1))


def chance_of_being_spotted(table: Job, lattice: Lattice, agent: Agent) -> float:
    """If he stays where he is."""
    here = lattice.entry(agent.at)[0]
    risks = (spotted for _, later, spotted in _watchers(table, lattice, agent) if watched(lattice, later)[here])
    return max(risks, default=0)


def _longest_shot(*figures: Agent) -> float:
    """From centre to centre, with any weapon that they have, and a little to spare."""
    return max((book.REACHES[each.weapon(gun).band] for each in figures for gun in each.weapons), default=0) + 3 * BASE


def _best_gun(table: Job, agent: Agent) -> tuple[int, float]:
    """His bonus with it, and its reach."""
    kinds = [agent.weapon(gun) for gun in guns(agent) if not agent.weapon(gun).held]
    return max(((best_check(table, agent, k.skills).bonus, book.REACHES[k.band] + 1) for k in kinds), default=(0, 0.0))


def _under_fire(table: Job, lattice: Lattice, agent: Agent, nodes: Indices, caution: float) -> Floats:
    """His best shot from each node, if he still has one to take, less the shots that he invites."""
    (bonus, reach), shut = _best_gun(table, agent), table.ledger.doors.shut
    best, danger = np.zeros(len(nodes)), np.zeros(len(nodes))
    for foe in nearest_few(foes(table, agent), agent.at):
        far = dist(foe.at, agent.at)
        if far >= max(3 * MOVE, _longest_shot(agent, foe) + 2 * MOVE):
            continue
        seen = lattice.seen(foe.at, shut)[nodes]
        if far < 3 * MOVE:
            # He may step round a corner, or through a door, before he shoots.
            danger += LURKING * (~seen & (lattice.walk(foe.at, limit=2 * MOVE)[nodes] < 2 * MOVE))
        if not seen.any():
            continue
        apart, (theirs, their_reach) = lattice.apart_from(foe.at, nodes), _best_gun(table, foe)
        best = np.maximum(best, _odds(bonus, foe.dossier.defense + 1) * (seen & (apart <= reach)))
        sheltered = lattice.sheltered(lattice.entry(foe.at)[0])[nodes]
        need = agent.dossier.defense + np.where(sheltered, book.COVERS[book.MEDIUM_COVER][1], 0.0)
        danger += _odds(theirs, need) * (seen & (apart <= their_reach + MOVE / 2))
    worth: Floats = best * (0.3 if agent.acted else 1) - caution * danger
    return worth


def better_spots(table: Job, lattice: Lattice, agent: Agent, errand: Errand, key: int) -> list[Point]:
    """The best few that are better than standing still."""
    here = lattice.entry(agent.at)[0]
    free = within_reach(table, in_inches(lattice.board), agent, MOVE, locked_to(table, agent))
    for hazard in table.setting.hazards:
        free[list(lattice.inside(hazard.zone))] = False
    free[here] = True
    nodes = np.flatnonzero(free)
    away = np.nan_to_num(ways_to(table, agent, errand).costs[nodes], posinf=FAR_OFF)
    arrival = 0 if errand.near else away == 0
    worth = errand.urge * (arrival - np.maximum(0, away - errand.near))
    worth[nodes == here] += WHIM * errand.urge
    # Or every game would be the same until its first die, and a scenario would be judged on one approach.
    worth += WHIM * errand.urge * np.random.default_rng(key).random(len(nodes))
    watchers = [] if table.ledger.alarm else _watchers(table, lattice, agent)
    # The less time there is to spare, the more risk is worth running.
    spare = table.setting.turn_limit - table.turn - 2 * away.min() / MOVE - 4
    fear = errand.urge * FEAR * min(8.0, max(1.0, spare))
    for now, later, spotted in watchers:
        worth -= fear * spotted * (watched(lattice, later)[nodes] | (watched(lattice, now)[nodes] & (nodes != here)))
    # A guard who finds someone in his way stops, and is looking straight at him.
    for step in _next_steps(table, agent):
        worth -= fear / 2 * (lattice.apart(step)[nodes] < KEEP_OFF)
    if table.ledger.alarm:
        leisure = min(1.0, max(0.1, (spare + 4) / 8)) if agent.side == book.AGENTS or table.setting.battle else 1.0
        worth += _under_fire(table, lattice, agent, nodes, CAUTION * leisure * (4 if errand.vital else 1))
    staying, found = worth[nodes == here][0], []
    for n in best_few(worth.round(6), TRIES if watchers else 3):
        if worth[n] > staying and nodes[n] != here:
            spot, loss = lattice.point(nodes[n]), _on_the_way(table, lattice, agent, nodes[n], watchers, fear=fear)
            found.append((worth[n] - loss, spot))
    return [spot for value, spot in sorted(found, key=lambda pair: -pair[0]) if value > staying]


def _on_the_way(
    table: Job, lattice: Lattice, agent: Agent, node: int, watchers: list[Watcher], *, fear: float
) -> float:
    """What a move loses by the cones and hazards that it crosses but does not end in."""
    if not watchers and not table.setting.hazards:
        return 0.0
    board = table.setting.board
    route = board.paths.route((agent.at, lattice.point(node)), locked_to(table, agent))
    if route is None:
        return FAR_OFF
    trail = ((route.points, table.ledger.doors.shut & ~route.doors),)
    crossed = (
        spotted
        for now, later, spotted in watchers
        if not (watched(lattice, now)[node] or watched(lattice, later)[node])
        if best_glimpse(board.sight, now.at, now.facing, now.cone, trail)
    )
    return fear * sum(crossed) + len(hazards_on(table, route.points))


# Guards, cameras and hazards, as the expert weighs them.


EVEN_ODDS = 0.45  # Of being seen, where the two have the same bonus.
EACH_POINT = 0.13  # What a point of advantage takes off that.
LEAST = 0.03
A_HAZARD = 0.5  # It is taken to be as bad as such a chance of the Alarm.


class PointmanStealth(Stealth):
    def risks(self, table: Job, figure: Agent, pace: Pace) -> Iterator[Risk]:
        everywhere = all_round(sum(table.setting.board.plan.size))
        for hazard in table.setting.hazards:
            zone = hazard.zone
            yield Risk(zone, (0, 0), 0, everywhere, passing=A_HAZARD, standing=A_HAZARD, through_walls=True, only=zone)
        if table.ledger.alarm:
            return
        cone = guard_cone(table)
        in_the_open = Glimpse(ahead(figure.at, 0, cone.reach / 2), in_the_open=True)
        sneaks = sneak_check(table, figure, figure.at, in_the_open, dark=False).bonus
        for guard in guards(table):
            seen = 0.0 if guard.id in figure.fooled else _seen(sneaks - perception(table, guard).bonus)
            yield Risk(guard.id, guard.at, guard.facing, cone, finding=SURELY)
            risk = Risk(guard.id, guard.at, guard.facing, cone, passing=seen, standing=seen)
            if seen and has_darkness(table) and book.GOGGLES not in guard.dossier.gear:
                dimly = _seen(sneaks + book.FAVOUR - perception(table, guard).bonus)
                more = 1 - (1 - seen) / (1 - dimly)
                lit, dim = (risk._replace(passing=chance, standing=chance) for chance in (more, dimly))
                yield from by_light(table, lit, dim)
            elif seen:
                yield risk
        filmed = _seen(sneaks + PASSIVE - book.CHALLENGING)
        for camera in untouched(table, "camera"):
            yield Risk(camera.id, camera.at, camera.facing, CAMERA, passing=filmed, standing=filmed)


def _seen(advantage: int) -> float:
    return min(SURELY, max(LEAST, EVEN_ODDS - EACH_POINT * advantage))
