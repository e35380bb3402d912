"""Each of the crew goes to his next errand, waits for it to be safe, and does it.

Guards walk up to whoever they suspect, and once hostile hunt by what they have seen.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from math import inf
from operator import or_
from typing import NamedTuple

import numpy as np

from skirmish.ai import goals
from skirmish.ai.battles import advancing
from skirmish.ai.caching import kept
from skirmish.ai.choosing import always, bots_with, careful_bot
from skirmish.ai.goals import Goals, leads_of, ways_out
from skirmish.ai.ground import Ways, in_squares
from skirmish.ai.jams import door_ahead
from skirmish.ai.positioning import corners
from skirmish.engine.questions import Order
from skirmish.engine.values import Path, Point
from skirmish.geometry.segments import Floats
from skirmish.geometry.squares import DIAGONAL, apart, around
from skirmish.rules.mission.moving import SHUT
from skirmish.rules.mission.squares import as_far_as, taken_by_foes
from skirmish.rules.mission.state import active, foes, sees, standing
from skirmish.rules.mission.stealth import SURELY, Pace, Risk, Stealth, all_round
from skirmish.rules.system import Bot
from .. import book
from ..book import AMMO, CREW, END, GENERAL, ITEM, KINDS, MOVE, NEAR, PUSHED, SECURITY, rating
from ..combat import gun_modes, in_range, loaded, reloadable
from ..planning import A_DAY
from ..state import Figure, Heist, Setting, board_of
from ..structures import in_line_of_fire
from ..suspicion import CLOTHING, SNEAK, Notice, attentive, cone_of, disguise, flaunted, hearers, notice_check, watched
from ..verbs.attacks import blasted
from ..verbs.moving import allowance, next_round
from ..verbs.people import TALKS
from ..verbs.theft import METHODS, at_the_lock, locks
from ..verbs.traps import spottable, threats, unaccounted
from .planning import CAREFUL, STYLES, Errand, Prices, Style, agenda, odds, passes, way_home

_DREAD = (14.0, 40.0, 50.0, 90.0)  # The squares of progress that one more slip is worth, by the NPC's suspicion.
_SIDESTEP = 3  # The squares that he will go off his way to dodge a look.
_HANG_BACK = 2  # The squares of room that he leaves for whoever has work to do first.
_IN_THE_WAY = 20  # The squares that it is worth to keep off a place that another needs.
STEADY = 8  # Below this skill, three shots at −2 hit less often than one.
EVEN_SHOT = 0.5  # The usual chance of a hit.
CLOSE_ENOUGH = 6  # Squares from a lead at which a gunman who can see it stops.
A_ROOM = 4  # The rounds that a searcher gives to each room.
LIKELY = 0.7  # A word with an NPC is tried only at these odds or better.
_TAMPERING = (*METHODS, "take", "defuse")


class Watcher(NamedTuple):
    """An NPC as he is, and as he will be after his next move."""

    npc: Figure
    sees: frozenset[Point]
    then: Point
    will_see: frozenset[Point]

    @property
    def posted(self) -> bool:
        return self.then == self.npc.at and not (self.npc.beat and self.npc.beat.corners[1:])


def bot_of(style: Style) -> Bot:
    def turn(table: Heist, figure: Figure, key: int) -> Iterator[Order]:
        if figure.step < END and table.setting.battle:
            yield from battle_turn(table, figure, key)
        elif figure.step < END:
            yield from crew_turn(table, figure, style) if figure.side == CREW else security_turn(table, figure)

    return careful_bot({"turn": turn, "plan": casing, "reroll": always("reroll")})


def watchers(table: Heist, figure: Figure, reach: float) -> list[Watcher]:
    found, sight = [], table.setting.rules.sight or float("inf")
    for npc in active(table, SECURITY) if not table.ledger.alarm else ():
        if attentive(table, npc) and apart(npc.at, figure.at) <= reach + sight + table.setting.rules.patrol_speed:
            path, facing, _ = next_round(table, npc)
            now = watched(table, npc)
            stirs = path[1:] or facing != npc.facing
            later = watched(table, npc._replace(at=path[-1], facing=facing)) if stirs else now
            found.append(Watcher(npc, now, path[-1], later))
    return found


def _risk(table: Heist, figure: Figure, near: list[Watcher], path: Path, *, sneaking: bool) -> float:
    restricted, end, total = table.setting.restricted, path[-1], 0.0
    if sneaking:
        fails = 1 - odds(figure, "Sneak")
        for npc, _, then, _ in near:
            passing = len(path) > 1 and any(apart(npc.at, p) <= NEAR for p in path)
            passed = then != npc.at and apart(then, end) <= NEAR
            total += fails * _DREAD[int(npc.suspicion)] * [passing, passed].count(True)
    elif odd := [p for p in path if p in restricted]:
        fails = 1 - passes(rating(figure.character, "Clothing", "", disguise(table, figure, odd[-1])).value)
        for npc, in_view, _, will_see in near:
            if dict(npc.convinced).get(figure.id, 0) <= table.turn:
                looks = (len(path) > 1 and not in_view.isdisjoint(odd), end in restricted and end in will_see)
                total += fails * _DREAD[int(npc.suspicion)] * looks.count(True)
    if flaunted(table, figure):
        # Sneaking does not hide it, so only keeping out of sight helps.
        seeing = [w for w in near if w.npc.suspicion < PUSHED and (end in w.will_see or not w.sees.isdisjoint(path))]
        total += _DREAD[PUSHED] * len(seeing)
    asked = (w for w in near if w.npc.suspect == figure.id and apart(w.npc.at, end) <= NEAR and w.npc.suspicion >= 1)
    return total + sum(_DREAD[1] * (1 - odds(figure, "Speech")) for _ in asked)


def _walkable(table: Heist, figure: Figure, path: Path, far: float) -> Iterator[tuple[Path, float]]:
    """Each start of a path that he could walk, with its cost."""
    squares, barred, cost = board_of(table).squares, table.setting.barred_doors(table, figure), 0.0
    for n, (a, b) in enumerate(pairwise(path), 2):
        cost += squares.step_cost(a, b)
        if cost > far or not squares.is_a_step(a, b, barred):
            return
        yield path[:n], cost


def steps(table: Heist, figure: Figure, route: Ways, style: Style, stop: Path, reserved: Path) -> Iterator[Order]:
    """The best few moves, if any beats standing still. He hangs back from the first `stop`, and off `reserved`."""
    squares, far = board_of(table).squares, allowance(table, figure)
    path = route.path(figure.at)
    path = path[: next((n + 1 for n, p in enumerate(path) if p in stop), len(path))]
    path = path[: max(1, len(path) - (_HANG_BACK if stop else 0))]
    yield from _past_a_blocker(table, figure, path)
    near = [] if style.loud else watchers(table, figure, far)
    taken = {f.at for f in standing(table) if f.id != figure.id}
    # Time runs short as the limit nears, and a risk that was too dear becomes worth taking.
    nerve = max(0.15, min(1.0, 2.2 * (1 - table.turn / table.setting.turn_limit) - 0.3))
    creep, floor = allowance(table, figure, sneaking=True) if style.sneaks and near else -1, route.cost(path[-1])

    patrols = [watcher for watcher in near if not watcher.posted]

    def score(way: Path, sneaking: bool, among: list[Watcher] = near) -> float:
        left = abs(route.cost(way[-1]) - floor) + (_IN_THE_WAY if way[-1] in reserved else 0)
        return left + nerve * _risk(table, figure, among, way, sneaking=sneaking) if among else left

    still = score((figure.at,), figure.sneaking)
    ways = list(_walkable(table, figure, path, far))
    crowded_out = path[1:] and path[-1] in taken and len(ways) == len(path) - 1
    if crowded_out or still > abs(route.cost(figure.at) - floor) + 1:
        barred = table.setting.barred_doors(table, figure)
        traps = {p for trap in table.ledger.traps if trap.armed for p in trap.squares}
        aside = squares.stands_round(figure.at, _SIDESTEP)
        ways += [step for p in aside if (step := squares.way(figure.at, p, barred)) and traps.isdisjoint(step.path)]
    options = [
        (score(way, sneaking) + (0.01 if sneaking else 0), sneaking, way)
        for way, cost in ways
        if way[-1] not in taken and not squares.obstacle(way[-1])
        for sneaking in ((False, True) if cost <= creep else (False,))
    ]
    # Waiting is no help against someone who never moves, so if nothing beats standing still, only patrols count.
    better = [option for option in options if option[0] < still]
    waiting = score((figure.at,), figure.sneaking, patrols)
    ranked = sorted(better or (o for o in options if score(o[2], o[1], patrols) < waiting - 0.5))
    # If an enemy turns out to stop the way up, he at least goes as far as he can.
    blocked = set(taken_by_foes(table, figure))
    unopposed = [option for option in ranked[4:] if blocked.isdisjoint(option[2])] if blocked else []
    for _, sneaking, way in (*ranked[:4], *unopposed[:1]):
        yield Order("sneak" if sneaking else "move", (SHUT,), corners(way))


def _past_a_blocker(table: Heist, figure: Figure, path: Path) -> Iterator[Order]:
    """With no shot to fire, he goes round an enemy. Fog may hide one behind a door, so there he opens it first."""
    board, blocked = board_of(table), taken_by_foes(table, figure)
    if table.setting.fog:
        if table.ledger.alarm:
            yield from door_ahead(table, path)
    elif not set(blocked).isdisjoint(path) and not shots_left(figure):
        way = board.squares.way(figure.at, path[-1], table.setting.barred_doors(table, figure), blocked)
        if way and (walked := as_far_as(table, figure, way, allowance(table, figure)))[1:]:
            yield Order("move", (SHUT,), corners(walked))
    # The crew leave the harmless alone, but not one who stands in the only way on.
    for other in (other for other in standing(table) if other.at in path[1:2] and other.at in blocked):
        past = board.squares.way(figure.at, path[-1], table.setting.barred_doors(table, figure), blocked)
        if not other.guns and (past is None or table.setting.fog):
            yield Order("strike", (other.id,))


def worth_fighting(table: Heist, figure: Figure) -> list[Figure]:
    """The crew leave alone whoever is harmless, unless it is a plain fight."""
    plain = figure.side != CREW or not table.setting.objectives or table.setting.battle
    return [f for f in foes(table, figure) if not f.tied and (plain or (f.hostile and f.guns))]


def _is_steady(figure: Figure, gun: str) -> bool:
    return rating(figure.character, KINDS[figure.gun(gun).kind].skill).value >= STEADY


def shots(table: Heist, figure: Figure) -> list[Order]:
    """The nearest to falling first, each with the weapon that does most."""
    modes = [mode for mode in gun_modes(figure) if mode.calibre != book.ROCKET and loaded(figure, mode)]
    modes = [m for m in modes if m.is_usual(figure) or _is_steady(figure, m.weapon)]
    modes.sort(
        key=lambda mode: (not mode.burst, -sum(AMMO[mode.calibre].damage.dice) - 2 * AMMO[mode.calibre].damage.plus)
    )
    found = []
    for foe in sorted(worth_fighting(table, figure), key=lambda f: f.health + 2 * f.armor) if modes else ():
        mode = next((mode for mode in modes if in_range(table, figure, foe, mode)), None)
        if mode and in_line_of_fire(table, figure.at, foe.at):
            found.append(Order("shoot", (foe.id, mode.word)))
    return found


def attacks(table: Heist, figure: Figure) -> Iterator[Order]:
    fire = shots(table, figure)
    if fire and figure.step <= GENERAL and not figure.moved:
        yield Order("aim")
    yield from fire
    if figure.step <= ITEM and any(not left and gun in reloadable(figure) for gun, left in figure.guns):
        yield Order("reload")
    yield from (Order("strike", (foe.id,)) for foe in worth_fighting(table, figure) if apart(foe.at, figure.at) < 2)


class BattleGoals(Goals[Heist, Figure]):
    move = 12.0  # A usual speed.
    shooting = goals.Errand(near=3, urge=0.04)  # A gun does its work from afar, so cover comes first.

    def hunt(self, at: Point) -> goals.Errand:
        return (self.shooting if shots_left(self.figure) else self.hunting).to(self.beside(at))


def _threat(figure: Figure, apart: Floats) -> Floats:
    guns = (figure.gun(name) for name, left in figure.guns if left)
    reach = max((gun.reach or KINDS[gun.kind].reach for gun in guns), default=DIAGONAL)
    return np.where(apart <= reach, EVEN_SHOT, 0.0)


def battle_turn(table: Heist, figure: Figure, key: int) -> Iterator[Order]:
    errand = BattleGoals(table, figure).errand()
    yield from errand.orders
    if figure.step == MOVE:
        yield from advancing(table, figure, errand, allowance(table, figure), _threat, key)
    yield from attacks(table, figure)


def security_turn(table: Heist, npc: Figure) -> Iterator[Order]:
    if npc.hostile or not table.setting.objectives:
        if npc.guns or npc.role not in ("civilian", "employee"):
            yield from hunt(table, npc)
    elif npc.role in book.ARMED_ROLES and npc.suspicion >= 1 and npc.step == MOVE:
        suspect, sight = table.pieces.get(npc.suspect), table.setting.rules.sight or float("inf")
        if suspect and suspect.standing and apart(npc.at, suspect.at) <= sight and sees(table, npc.at, suspect.at):
            yield from _towards(table, npc, [suspect.at], NEAR)


def hunt(table: Heist, figure: Figure) -> Iterator[Order]:
    if figure.step == MOVE and not shots(table, figure):
        yield from _towards(table, figure, _leads(table, figure), CLOSE_ENOUGH if shots_left(figure) else 1)
    yield from attacks(table, figure)


def shots_left(figure: Figure) -> bool:
    return any(left for _, left in figure.guns)


def _leads(table: Heist, figure: Figure) -> list[Point]:
    """Where the crew were last seen, and then the trouble. With neither, some hold the way out and the rest search."""
    if not table.setting.objectives:
        return sorted((foe.at for foe in worth_fighting(table, figure)), key=lambda at: apart(at, figure.at))
    ledger, board = table.ledger, table.setting.board
    seen = sorted(leads_of(table, SECURITY), key=lambda at: apart(at, figure.at))
    rank = [npc.id for npc in table.pieces.values() if npc.side == figure.side].index(figure.id)
    rooms = table.setting.restricted_zones if rank % 3 else ()
    sweep = [rooms[(rank + table.turn // A_ROOM + n) % len(rooms)] for n in range(min(3, len(rooms)))]
    exits = ways_out(table, CREW)
    zones = map(in_squares(board).squares_inside, (*sweep, *exits))
    middles = (places[len(places) // 2] for places in zones if places)
    return [*seen[:2], *filter(None, [ledger.trouble]), *middles]


def _towards(table: Heist, figure: Figure, places: list[Point], near: float) -> Iterator[Order]:
    """To the first place that he has a way to. If a foe is there, he stops once it is `near` and in sight."""
    squares, barred = board_of(table).squares, table.setting.barred_doors(table, figure)
    for place in (place for place in places if place != figure.at):
        # Measured from the place, which many share, so that the search is made once for them all.
        if way := squares.way(squares.nearest_stand(place) if squares.obstacle(place) else place, figure.at, barred):
            onward = way.path[::-1]
            path = as_far_as(table, figure, way._replace(path=onward), allowance(table, figure))
            there = (n for n, p in enumerate(path) if apart(p, place) <= near and in_line_of_fire(table, p, place))
            stop = len(path) - 1
            if any(foe.at == place for foe in worth_fighting(table, figure)):
                stop = next(there, stop)
            yield from (Order("move", (), (end,)) for end in path[stop:0:-1][:6])
            yield from door_ahead(table, onward)
            return


def _could_find_more(table: Heist, figure: Figure) -> bool:
    return not set(spottable(figure)).isdisjoint(unaccounted(table))


def casing(table: Heist, side: str, key: int) -> Iterator[Order]:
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
    prices, errands = agenda(table, style)
    mine = next((n for n, errand in enumerate(errands) if errand.who == figure.id), None)
    if mine is None and errands and style.loud:
        mine, errands = 1, [errands[0], errands[0]._replace(order=None)]
    if mine is None:
        mine, errands = 0, way_home(table, figure, style, prices)
    if not errands or not errands[mine].places:
        return
    errand = errands[mine]
    if figure.step == MOVE:
        yield from _go(table, figure, style, prices, errand, errands[:mine])
    if errand.order and figure.at in errand.places and _safe(table, figure, style, errand.order):
        yield errand.order


def _go(
    table: Heist, figure: Figure, style: Style, prices: Prices, errand: Errand, earlier: list[Errand]
) -> Iterator[Order]:
    """He keeps clear of where others have work to do first, and stays off restricted ground until he is nearly due."""
    taken = {f.at for f in table.pieces.values() if f.standing and f.id != figure.id}
    barred = table.setting.barred_doors(table, figure) & ~reduce(or_, (other.opens for other in earlier), 0)
    prices = prices._replace(tolls=tuple((door, inf, False) for door, *_ in prices.tolls if barred >> door & 1))
    route = prices.ways_to(tuple(p for p in errand.places if p not in taken) or errand.places)
    path, restricted = route.path(figure.at), table.setting.restricted
    stop = _blocks(table, path, earlier)
    if len(stop) > 1 and figure.at not in restricted and not style.loud and not table.ledger.alarm:
        stop += tuple(p for p in path if p in restricted)[:1]
    if route.cost(figure.at) < inf:
        reserved = tuple(other.places[0] for other in earlier if len(other.places) == 1)
        yield from steps(table, figure, route, style, stop, reserved)
        yield from door_ahead(table, path if table.ledger.alarm else ())


def _blocks(table: Heist, path: Path, earlier: list[Errand]) -> Path:
    """The squares of a path before each door or trap that someone else is to deal with."""
    doors = reduce(or_, (other.opens for other in earlier), 0) & table.ledger.doors.locked
    named = {other.clears for other in earlier}
    traps = {p for trap in table.ledger.traps if trap.id in named for p in trap.squares}
    squares = board_of(table).squares
    return tuple(
        a
        for a, b in pairwise(path)
        if (b in traps and a not in traps) or squares.doors_between(a, b) & doors or not squares.is_a_step(a, b, 0)
    )


def _late(table: Heist) -> bool:
    return table.turn > 0.6 * table.setting.turn_limit


def _safe(table: Heist, figure: Figure, style: Style, order: Order) -> bool:
    """Whether nobody would see or hear it. He waits for a patrol to pass, but not for someone who never will."""
    if order.verb not in _TAMPERING or style.loud or table.ledger.alarm or _late(table):
        return True
    lasting = order.verb in METHODS and METHODS[order.verb].stationary
    noisy = hearers(table, figure.at, loud=False) if order.verb in METHODS and METHODS[order.verb].noisy else []
    diverts = style.talks and _likely(figure, "Distraction") and _at_a_lock(table, figure)
    for watcher in watchers(table, figure, 0):
        npc = watcher.npc
        notices = figure.at in watcher.sees or (lasting and figure.at in watcher.will_see) or npc in noisy
        divertible = diverts and apart(npc.at, figure.at) <= TALKS["distract"].reach
        if notices and (not watcher.posted or (divertible and npc not in noisy)):
            return False
    return True


def _likely(figure: Figure, skill: str) -> bool:
    return odds(figure, skill) >= LIKELY


def _talk(table: Heist, figure: Figure) -> Iterator[Order]:
    npcs = sorted(active(table, SECURITY), key=lambda npc: -npc.suspicion)
    if _likely(figure, "Speech"):
        near = (npc for npc in npcs if apart(npc.at, figure.at) <= NEAR)
        yield from (Order("bluff", (npc.id,)) for npc in near if npc.suspicion >= 1)
    working = [f.at for f in active(table, CREW) if f.task]
    if _likely(figure, "Distraction") and (working or figure.step == MOVE):
        for watcher in watchers(table, figure, 0):
            held_up = watcher.posted and figure.at in watcher.sees and _at_a_lock(table, figure)
            if held_up or not watcher.sees.isdisjoint(working):
                yield Order("distract", (watcher.npc.id,))


def _at_a_lock(table: Heist, figure: Figure) -> bool:
    return any(at_the_lock(table, figure.at, lock) for lock in locks(table).values())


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


BOTS = bots_with(bot_of(CAREFUL), {CREW: {name: bot_of(style) for name, style in STYLES.items()}})


# Suspicion and known traps, as the expert weighs them.


A_SLIP = 0.33  # The share of the Alarm that one level of suspicion is taken to be.
A_GUN_SEEN = 2 * A_SLIP
A_TRAP = 0.4
NEARLY = 0.9  # The most that suspicion adds up to while nobody has called the police.


class HeistStealth(Stealth):
    def risks(self, table: Heist, figure: Figure, pace: Pace) -> Iterator[Risk]:
        everywhere = all_round(sum(table.setting.board.plan.size))
        for trap in threats(table, figure):
            if trap.located:
                squares = frozenset(trap.squares)
                yield Risk(trap.id, trap.squares[0], 0, everywhere, passing=A_TRAP, through_walls=True, only=squares)
        cone, gun = cone_of(table.setting), A_GUN_SEEN if flaunted(table, figure) else 0.0
        for npc in active(table, SECURITY):
            if not attentive(table, npc):
                continue
            yield Risk(npc.id, npc.at, npc.facing, cone, passing=gun, standing=gun, working=A_SLIP, finding=SURELY)
            if pace.verb == "sneak":
                heard = _slip(table, figure, Notice(npc.id, SNEAK, npc.at))
                standing = heard if npc.beat and npc.beat.corners[1:] else 0.0
                yield Risk(npc.id, npc.at, 0, all_round(NEAR), passing=heard, standing=standing, through_walls=True)
            elif dict(npc.convinced).get(figure.id, 0) < table.turn:
                for squares in _restricted_by_dress(table.setting):
                    doubted = _slip(table, figure, Notice(npc.id, CLOTHING, next(iter(squares))))
                    yield Risk(npc.id, npc.at, npc.facing, cone, passing=doubted, standing=doubted, only=squares)

    def heat(self, table: Heist) -> float:
        if table.ledger.alarm:
            return 1.0
        return min(NEARLY, A_SLIP * sum(npc.suspicion for npc in active(table, SECURITY)))


def _slip(table: Heist, figure: Figure, notice: Notice) -> float:
    check, known = notice_check(table, figure, notice), _slips(table.setting)
    if check.under not in known:
        known[check.under] = A_SLIP * float(1 - check.chance(bool))
    return known[check.under]


@kept(1)
def _slips(setting: Setting) -> dict[int, float]:
    """By the number to be rolled under."""
    return {}


@kept(1)
def _restricted_by_dress(setting: Setting) -> list[frozenset[Point]]:
    dresses = dict.fromkeys(setting.restricted.values())
    return [frozenset(at for at, worn in setting.restricted.items() if worn == dress) for dress in dresses]
