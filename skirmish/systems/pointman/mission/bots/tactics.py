"""A figure's go: see to the errand, fight if it is worth it, and find a better place to stand."""

from collections.abc import Iterator
from contextlib import suppress
from math import dist
from typing import Any

from skirmish.ai.cones import gaze, watched
from skirmish.ai.goals import Errand
from skirmish.ai.jams import closing_in, going_round, jam_on, stays
from skirmish.engine.questions import Choose, Order
from skirmish.engine.values import Refused
from skirmish.geometry.lattice import Lattice, lattice_of
from skirmish.geometry.plane import BASE, between
from skirmish.rules.mission.inches import locked_to, route_to_touch
from skirmish.rules.mission.state import foes, standing, touching
from skirmish.rules.schema import fold
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.attacks import Attack
from skirmish.systems.pointman.checks import Check
from skirmish.systems.pointman.kit import GARROTTE, GRENADE, PISTOL, SINGLE, UNARMED, WEAPONS
from skirmish.systems.pointman.mission.aiming import BLAST, HAND, attack_on, blast_at
from skirmish.systems.pointman.mission.bots.moving import JobGoals, better_spots, chance_of_being_spotted, ways_to
from skirmish.systems.pointman.mission.concealed import ANTIDOTE, CHARGE, LOCKPICKS, SUPPRESSOR
from skirmish.systems.pointman.mission.defending import SHIELD
from skirmish.systems.pointman.mission.fighting import RATES, guns, hand_weapons, with_the_nearest
from skirmish.systems.pointman.mission.firing import witnesses
from skirmish.systems.pointman.mission.hacking import crashed, hack_check
from skirmish.systems.pointman.mission.sneaking import guard_cone, guards
from skirmish.systems.pointman.mission.state import MOVE, Job
from skirmish.systems.pointman.mission.tasks import lock_check, task_check
from skirmish.systems.pointman.tables import AGENTS, ATTRIBUTES

CONSIDERED = 3  # Each enemy considered costs a trace of the line to him.
AHEAD = 7  # The spots of his way that make about one move.
GOOD_SHOT = 0.45  # The share of a kill that is worth taking before he moves.
SURE_KILL = 0.75  # The share at which a silent shot is worth the risk of the Alarm.
MOST_BORROWED = 2  # Of the group's points, on one roll, so that some are left.
PATIENCE = 0.4  # The share of the turns after which he stops waiting for a safe way.
WORTH_AN_ACTION = 0.3  # The least chance for which a defence is worth his next action.


_VERBS = {rate: verb for verb, rate in RATES.items()}

Idea = tuple[float, Order, Check]


def ideas_for(table: Job, agent: Agent, key: int) -> Iterator[Order]:
    if agent.poison:
        yield Order("reveal", (ANTIDOTE,))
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
    if not table.ledger.alarm and not agent.acted and _time_to_strike(table, lattice, agent, errand):
        yield from _orders_for(table, agent, [idea for idea in _attacks(table, agent) if idea[0] >= GOOD_SHOT])
    if table.ledger.alarm and not agent.acted:
        if not guns(agent) and foes(table, agent):
            yield Order("reveal", (PISTOL,))
        yield from _orders_for(table, agent, attacks)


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
    elif jam.blocker.captive and agent.side == AGENTS:
        yield Order("free", (jam.blocker.id,))
        yield from closing_in(table, agent, jam, MOVE)
        with suppress(Refused):
            yield Order("move", points=route_to_touch(table, agent, jam.blocker.at, MOVE).points[-1:])
    elif hostile and not agent.acted:
        attacks = [idea for idea in _attacks(table, agent) if jam.blocker.id in idea[1].words]
        yield from _orders_for(table, agent, attacks)
        yield from closing_in(table, agent, jam, MOVE)


def _time_to_strike(table: Job, lattice: Lattice, agent: Agent, errand: Errand) -> bool:
    """Striking first keeps the initiative, so it is better than being found, or than waiting for ever."""
    waiting = (
        not (agent.moved or agent.hacking or table.ledger.met) and table.turn > table.setting.turn_limit * PATIENCE
    )
    return (waiting and not errand.near) or chance_of_being_spotted(table, lattice, agent) > 0.4


def _borrowing(table: Job, agent: Agent, check: Check, most: int = MOST_BORROWED) -> Iterator[Order]:
    """As many of the group's points as make a difference, up to `most`."""
    wanted = min(most, check.need - check.bonus - 1, table.ledger.group[ATTRIBUTES.index(check.attribute)])
    if wanted > 0 and not agent.borrowed:
        yield Order("borrow", (str(wanted),))


def _orders_for(table: Job, agent: Agent, ideas: list[Idea]) -> Iterator[Order]:
    for worth, order, check in ideas:
        yield from _borrowing(table, agent, check, 1) if worth >= GOOD_SHOT else ()
        yield order


def _work(table: Job, agent: Agent, errand: Errand) -> Iterator[Order]:
    if crashed(agent) and errand.orders:
        yield Order("restart")
    for order in errand.orders:
        thing = next((thing for thing in table.ledger.things if thing.id == order.words[0]), None)
        if thing and thing.kind == "terminal" and touching(table, agent.at, thing.at, 1.0):
            rated = table.setting.tasks[thing.id].rating
            check = hack_check(table, agent, thing) if rated else task_check(table, agent, thing)
            yield from _borrowing(table, agent, check, 1) if check else ()
        yield order


def _locks(table: Job, lattice: Lattice, agent: Agent, errand: Errand) -> Iterator[Order]:
    locked, doors = locked_to(table, agent), table.setting.board.plan.doors
    reach = 1.6 + (MOVE - 1) * (table.ledger.alarm and not agent.moved)
    near = [n for n, door in enumerate(doors) if locked >> n & 1 and dist(door.at, agent.at) <= reach]
    if not near or _is_there(lattice, agent, errand):
        return
    route = table.setting.board.paths.along(ways_to(table, agent, errand).path(agent.at)[: AHEAD + 2])
    for number in (number for number in near if route and route.doors >> number & 1):
        door, check = doors[number].id, lock_check(table, agent, number)
        if table.ledger.alarm and check.chance() < 0.6:
            yield from (Order("reveal", (fold(CHARGE),)), Order("blow", (door,)))
        if check.chance() < 0.9:
            yield Order("reveal", (LOCKPICKS,))
        if check.chance() > 0:
            yield Order("pick", (door,))


def _worth(table: Job, agent: Agent, attack: Attack) -> float:
    """The chance of each hit, times the share of its victim's hit points that it should take."""
    kind, worth = WEAPONS[attack.weapon], 0.0
    for aim in attack.aims:
        victim, spare = table[aim.whom], attack.check.bonus + 6 - aim.need
        chance = min(1, (spare + 1) / 6) if spare >= 0 else attack.check.explodes * max(0, 7 + spare) / 36
        usual = 4.2 * kind.dice / (1 + kind.halved) + kind.plus + min(kind.most, max(spare / 2, spare - 2.5, 1))
        worth += chance * min(1.1, usual / victim.hp) * (1 if victim.side == table.setting.opponent(agent.side) else -3)
    return worth


def _attacks(table: Job, agent: Agent) -> list[Idea]:
    """The best first. The lattice spares tracing lines to those who are plainly hidden."""
    lattice, shut, ideas = lattice_of(table.setting.board), table.ledger.doors.shut, list[Idea]()
    seen = lattice.seen(agent.at, shut)
    near = (foe for foe in foes(table, agent) if seen[lattice.entry(foe.at)[0]] or dist(foe.at, agent.at) < MOVE + 1)

    def consider(order: Order, attack: Attack) -> None:
        ideas.append((_worth(table, agent, attack), order, attack.check))

    for foe in sorted(near, key=lambda foe: dist(foe.at, agent.at))[:CONSIDERED]:
        for gun in guns(agent):
            with suppress(Refused):
                if not WEAPONS[gun].held:
                    consider(Order("shoot", (foe.id, fold(gun))), attack_on(table, agent, gun, SINGLE, [foe.id]))
                if (rate := WEAPONS[gun].rate) != SINGLE:
                    ids = with_the_nearest(table, agent, gun, rate, (foe.id,))
                    consider(Order(_VERBS[rate], ids), attack_on(table, agent, gun, rate, ids))
        if dist(foe.at, agent.at) <= 1.1 + MOVE * (not agent.moved):
            weapon = max((*(w for w in hand_weapons(agent) if w != GARROTTE), UNARMED), key=lambda w: WEAPONS[w].most)
            consider(Order("strike", (foe.id, fold(weapon))), attack_on(table, agent, weapon, HAND, [foe.id]))
        if GRENADE in agent.weapons and BLAST + BASE < (far := dist(agent.at, foe.at)) < 2 * BLAST:
            at = between(agent.at, foe.at, (BLAST + BASE - 0.001) / far)
            consider(Order("throw", (), (at,)), blast_at(table, agent, at))
    return sorted((idea for idea in ideas if idea[0] > 0), key=lambda idea: -idea[0])


def _takedowns(table: Job, lattice: Lattice, agent: Agent, errand: Errand) -> Iterator[Order]:
    """Before the Alarm: a guard who watches the way ahead, if he can be put out with nobody the wiser."""
    near = [guard for guard in guards(table) if dist(guard.at, agent.at) < 14]
    way = ways_to(table, agent, errand).spots(agent.at)[:AHEAD] if near and PISTOL in agent.weapons else []
    for guard in near if way else ():
        looking = gaze(lattice, guard.at, guard.facing, guard_cone(table), table.setting.board.doors.shut)
        with suppress(Refused):
            if watched(lattice, looking)[way].any() and not guard.fate and not witnesses(table, agent, (guard.id,)):
                attack = attack_on(table, agent, PISTOL, SINGLE, [guard.id])
                if _worth(table, agent, attack) >= SURE_KILL:
                    yield Order("reveal", (SUPPRESSOR,))
                    if SUPPRESSOR in agent.revealed:
                        yield from _borrowing(table, agent, attack.check._replace(need=99))
                        yield Order("shoot", (guard.id, PISTOL))


def defences(agent: Agent, question: Choose[Any]) -> Iterator[Order]:
    ways = sorted(
        (question.accept(Order(verb)) for verb in sorted(question.verbs)), key=lambda way: -way.check.chance()
    )
    for way in ways:
        if (way.free or way.check.chance() >= WORTH_AN_ACTION) and (way.verb != SHIELD or agent.hp == agent.dossier.hp):
            yield Order(way.verb)
