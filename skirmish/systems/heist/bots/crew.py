"""The crew: each goes to his next errand, waits for it to be safe, and does it."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from math import inf
from operator import or_

from skirmish.engine.questions import Order
from skirmish.engine.values import Path
from skirmish.geometry.squares import apart, around
from skirmish.rules.mission.state import active
from skirmish.systems.heist.bots.errands import Errand, agenda, way_home
from skirmish.systems.heist.bots.fighting import attacks, opening
from skirmish.systems.heist.bots.footwork import steps, watchers
from skirmish.systems.heist.bots.routes import Ground, passes, route_to
from skirmish.systems.heist.bots.security import hunt
from skirmish.systems.heist.bots.styles import Style
from skirmish.systems.heist.character import rating
from skirmish.systems.heist.explosives import blasted
from skirmish.systems.heist.locks import METHODS, locks, within_reach
from skirmish.systems.heist.movement import barred_doors
from skirmish.systems.heist.planning import A_DAY
from skirmish.systems.heist.state import Figure, Heist, board_of
from skirmish.systems.heist.suspicion import hearers
from skirmish.systems.heist.tables import CREW, GENERAL, ITEM, MOVE, NEAR, SECURITY, SHOUT
from skirmish.systems.heist.traps import spottable, unaccounted

LIKELY = 0.7
"""A word with an NPC is tried only at these odds or better."""
_TAMPERING = (*METHODS, "take", "defuse")


def _could_find_more(table: Heist, figure: Figure) -> bool:
    return not set(spottable(figure)).isdisjoint(unaccounted(table))


def planning(table: Heist) -> Iterator[Order]:
    """The crew comes with its kit, so all that is left is to case the place."""
    if any(figure.fatigue + A_DAY < figure.conditions.endurance for figure in active(table, CREW)):
        if any(_could_find_more(table, figure) for figure in active(table, CREW)):
            yield Order("case", ("traps",))
        yield Order("case", ("patrols",))


def crew_turn(table: Heist, figure: Figure, style: Style) -> Iterator[Order]:
    if not table.setting.objectives:
        yield from hunt(table, figure)
        return
    if figure.step <= GENERAL:
        if table.ledger.charges:
            yield from _take_cover(table, figure, style)
        elif not figure.task:
            yield from _run_errand(table, figure, style)
        if style.talks and not table.ledger.alarm:
            yield from _talk(table, figure)
        if not table.ledger.alarm and not style.loud:
            yield from _idle(table, figure)
    if table.ledger.alarm and not figure.task:
        yield from attacks(table, figure)


def _run_errand(table: Heist, figure: Figure, style: Style) -> Iterator[Order]:
    ground, errands = agenda(table, style)
    mine = next((n for n, errand in enumerate(errands) if errand.who == figure.id), None)
    if mine is None and errands and style.loud:
        mine, errands = 1, [errands[0], errands[0]._replace(order=None)]
    if mine is None:
        mine, errands = 0, way_home(table, figure, style, ground)
    if not errands or not errands[mine].places:
        return
    errand = errands[mine]
    if figure.step == MOVE:
        yield from _go(table, figure, style, ground, errand, errands[:mine])
    if errand.order and figure.at in errand.places and _safe(table, figure, style, errand.order):
        yield errand.order


def _go(
    table: Heist, figure: Figure, style: Style, ground: Ground, errand: Errand, earlier: list[Errand]
) -> Iterator[Order]:
    """He keeps clear of where others have work to do first, and stays off restricted ground until he is nearly due."""
    taken = {f.at for f in table.pieces.values() if f.standing and f.id != figure.id}
    barred = barred_doors(table, figure) & ~reduce(or_, (other.opens for other in earlier), 0)
    ground = ground._replace(tolls=tuple((door, inf, False) for door, *_ in ground.tolls if barred >> door & 1))
    route = route_to(ground, tuple(p for p in errand.places if p not in taken) or errand.places)
    path, restricted = route.path(figure.at), table.setting.restricted
    stop = _blocks(table, path, earlier)
    if len(stop) > 1 and figure.at not in restricted and not style.loud and not table.ledger.alarm:
        stop += tuple(p for p in path if p in restricted)[:1]
    if route.cost(figure.at) < inf:
        reserved = tuple(other.places[0] for other in earlier if len(other.places) == 1)
        yield from steps(table, figure, route, style, stop, reserved)
        yield from opening(table, path if table.ledger.alarm else ())


def _blocks(table: Heist, path: Path, earlier: list[Errand]) -> Path:
    """The squares of a path before each door or trap that someone else is to deal with."""
    doors = reduce(or_, (other.opens for other in earlier), 0) & table.ledger.doors.locked
    named = {other.clears for other in earlier}
    traps = {p for trap in table.ledger.traps if trap.id in named for p in trap.squares}
    squares = board_of(table).squares
    return tuple(
        a
        for a, b in pairwise(path)
        if (b in traps and a not in traps) or squares.doors_between(a, b) & doors or not squares.touching(a, b, 0)
    )


def _late(table: Heist) -> bool:
    return table.turn > 0.6 * table.setting.turn_limit


def _safe(table: Heist, figure: Figure, style: Style, order: Order) -> bool:
    """Whether nobody would see or hear it. He waits for a patrol to pass, but not for someone who never will."""
    if order.verb not in _TAMPERING or style.loud or table.ledger.alarm or _late(table):
        return True
    lasting = order.verb in METHODS and METHODS[order.verb].stationary
    noisy = hearers(table, figure.at, loud=False) if order.verb in METHODS and METHODS[order.verb].noisy else []
    for watcher in watchers(table, figure, 0):
        npc = watcher.npc
        notices = figure.at in watcher.sees or (lasting and figure.at in watcher.will_see) or npc in noisy
        divertible = (
            style.talks
            and _likely(figure, "Distraction")
            and _at_a_lock(table, figure)
            and apart(npc.at, figure.at) <= SHOUT
        )
        if notices and (not watcher.posted or (divertible and npc not in noisy)):
            return False
    return True


def _likely(figure: Figure, skill: str) -> bool:
    return passes(rating(figure.character, skill).value) >= LIKELY


def _talk(table: Heist, figure: Figure) -> Iterator[Order]:
    npcs = sorted(active(table, SECURITY), key=lambda npc: -npc.suspicion)
    if _likely(figure, "Speech"):
        yield from (
            Order("bluff", (npc.id,)) for npc in npcs if npc.suspicion >= 1 and apart(npc.at, figure.at) <= NEAR
        )
    working = [f.at for f in active(table, CREW) if f.task]
    if _likely(figure, "Distraction") and (working or figure.step == MOVE):
        for watcher in watchers(table, figure, 0):
            held_up = watcher.posted and figure.at in watcher.sees and _at_a_lock(table, figure)
            if held_up or not watcher.sees.isdisjoint(working):
                yield Order("distract", (watcher.npc.id,))


def _at_a_lock(table: Heist, figure: Figure) -> bool:
    return any(within_reach(table, figure.at, lock) for lock in locks(table).values())


def _idle(table: Heist, figure: Figure) -> Iterator[Order]:
    """A turn spent waiting is spent resting. Where casing has left traps in doubt he searches as he goes."""
    if figure.step <= ITEM and not figure.moved and not figure.task:
        doubted = any(npc.suspect == figure.id for npc in active(table, SECURITY))
        if doubted or figure.stress > 3:
            yield Order("rest")
    # Each failed search is stress, so he stops well short of panic.
    calm = figure.stress < figure.conditions.stress / 2
    if calm and figure.at in table.setting.restricted and _could_find_more(table, figure):
        yield Order("locate")


def _take_cover(table: Heist, figure: Figure, style: Style) -> Iterator[Order]:
    danger = {p for charge in table.ledger.charges for p in blasted(table, charge.kind, charge.at, charge.facing)}
    if figure.at in danger and figure.step == MOVE:
        squares = board_of(table).squares
        safe = (p for p in around(figure.at, 5) if p not in danger and not squares.obstacle(p))
        ways = [way for p in safe if (way := squares.way(figure.at, p, table.ledger.doors.locked))]
        yield from (Order("move", (), way.path[-1:]) for way in sorted(ways, key=lambda way: way.cost)[:8])
    passers_by = [f for f in active(table, SECURITY) if not f.hostile and f.beat and f.beat.corners[1:]]
    if all(f.at not in danger for f in (*active(table, CREW), *passers_by)):
        yield Order("detonate")
