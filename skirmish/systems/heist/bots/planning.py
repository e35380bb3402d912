"""The crew's plan: the best way through the locks, walls and traps, and who deals with each, in what order."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from skirmish.ai import keys
from skirmish.ai.caching import kept
from skirmish.ai.goals import unmet
from skirmish.ai.ground import SquareGround, Ways, in_squares
from skirmish.ai.searching import search_spot
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.squares import SIDES, around, centre
from skirmish.rules.mission.gadgets import LASER, gadgets_of
from skirmish.rules.mission.objectives import haul, required
from skirmish.rules.mission.state import Thing, active, keys_held, things
from ..book import C4, CREW, MATERIALS, NEAR, SECURITY, TRAPS, rating
from ..checks import best_at
from ..combat import FISTS, HANDS, load
from ..state import Figure, Heist, Setting, Trap, board_of
from ..structures import Structure, built_at, material_of, structure_at
from ..suspicion import cone_squares
from ..verbs.theft import METHODS, Lock, locks

A_TURN = 6.0  # Costs are in squares walked, and this is what standing at work for a turn is worth.
WATCHED_WORK = 25.0  # What it costs besides to work a lock under a sentry's eye.
NOISE = 15.0  # And each turn of noisy work.
A_TRAP = 8.0  # And each trapped square.
_A_POUND = 4  # And each pound more than a figure can carry.
_DAMAGE = {"Chainsaw": 7.0, "Crowbar": 3.5}  # What each does in a usual turn.
_BLAST_TURNS = 3  # To plant a charge, take cover and set it off.
_LONGEST = 12  # A wall that takes more turns is not worth starting on.


class Style(NamedTuple):
    sneaks: bool = True
    talks: bool = True
    loud: bool = False


CAREFUL = Style()
STYLES = {
    "guile": Style(sneaks=False),
    "stealth": Style(talks=False),
    "force": Style(sneaks=False, talks=False, loud=True),
}


class Means(NamedTuple):
    """How something in the way is dealt with: the verb, who does it, and the NPC whose key it takes, if any."""

    cost: float
    verb: str = ""
    who: Id = ""
    lender: Id = ""


NO_MEANS = Means(inf)


def passes(skill: int) -> float:
    """The chance that 2d10 come under a skill."""
    ways = min(max(skill - 2, 0), 19)
    return ways * (ways + 1) / 200 if ways <= 10 else 1 - (19 - ways) * (20 - ways) / 200


def odds(figure: Figure, skill: str, purpose: str = "") -> float:
    """His chance of passing a check that nothing else helps or hinders."""
    return passes(rating(figure.character, skill, purpose).value)


@kept(2_000)
def _at_hand(board: Board, at: Point, shut: int) -> Path:
    return tuple(p for p in board.squares.stands_round(at, NEAR) if p != at and board.in_contact(p, at, shut, NEAR))


def within_earshot(table: Heist, talker: Figure, npc: Figure) -> Path:
    """The squares that he can walk to as things stand, and be handed an NPC's keys on."""
    board, barred = board_of(table), table.setting.barred_doors(table, talker)
    shut = table.ledger.doors.shut & board.sight.doors_near(npc.at, NEAR + 1)
    return tuple(p for p in _at_hand(board, npc.at, shut) if in_squares(board).joined(p, talker.at, barred))


def opener(table: Heist, lock: Lock, style: Style) -> Means:
    crew, found = active(table, CREW), [NO_MEANS]
    for figure in crew:
        if lock.id in keys_held(table, figure):
            return Means(0.5, "key", figure.id)
        for verb, method in METHODS.items():
            if lock.yields_to(method) and (figure.has(method.tool) or not method.tool):
                chance = max(0.02, odds(figure, method.skill, method.purpose))
                noise = NOISE * method.turns if method.noisy and not style.loud else 0
                found.append(Means(A_TURN * (method.turns - 1 + 1 / chance) + noise, verb, figure.id))
    if style.talks and not table.ledger.alarm:
        talker = best_at(crew, "Speech")
        chance = passes(rating(talker.character, "Speech").value - 4)
        for npc in active(table, SECURITY) if chance > 0.3 else ():
            if lock.id in npc.keys and npc.suspicion < 2 and within_earshot(table, talker, npc):
                # A crew that will not sneak can hardly work a lock unseen, so it prefers keys.
                found.append(Means(A_TURN * (2 if style.sneaks else 1) / chance, "con", talker.id, npc.id))
    if lock.door is not None and found == [NO_MEANS]:
        found += [Means(A_TURN, LASER, figure.id) for figure in crew if LASER in gadgets_of(table, figure.id)]
    return min(found)


def wrecker(crew: list[Figure], material: str) -> Means:
    found = [NO_MEANS]
    for figure in crew:
        if figure.has(C4) and MATERIALS[material] <= 50:
            found.append(Means(A_TURN * _BLAST_TURNS, "plant", figure.id))
        for tool, damage in _DAMAGE.items():
            turns = MATERIALS[material] / damage / max(0.02, odds(figure, "Heavy Tool")) + 1
            if figure.has(tool) and turns <= _LONGEST:
                found.append(Means(A_TURN * turns, "breach", figure.id))
    return min(found)


def door_means(table: Heist, style: Style) -> dict[int, Means]:
    found, doors = {}, table.setting.board.plan.doors
    for lock in locks(table).values():
        if lock.door is not None:
            found[lock.door] = opener(table, lock, style)
            if style.loud:
                forced = wrecker(active(table, CREW), material_of("door", doors[lock.door].material))
                found[lock.door] = min(found[lock.door], forced)
    return found


@kept(8)
def _panels(board: Board) -> list[tuple[int, int, Structure]]:
    """Every wall or window with room to stand on both sides of it."""
    squares, found = board.squares, []
    for n in np.flatnonzero(squares.standable).tolist():
        at = centre(squares.points[n])
        for dx, dy in SIDES.values():
            m = squares.index(beyond := (at[0] + dx, at[1] + dy))
            walled = m >= 0 and squares.standable[m] and not squares.touching(at, beyond, 0)
            walled = walled and not board.storeys.part(at, beyond)
            if walled and (wall := built_at(board, (at[0] + dx / 2, at[1] + dy / 2))):
                found.append((n, m, wall))
    return found


class Prices(NamedTuple):
    """All that a route depends on. It changes seldom, so routes are kept from turn to turn and game to game."""

    setting: Setting
    ground: SquareGround
    tolls: tuple[tuple[int, float, bool], ...]
    walls: tuple[tuple[str, float], ...]
    posts: tuple[tuple[Point, float], ...]
    traps: Path
    sneaks: bool

    def ways_to(self, goals: Path) -> Ways:
        return _ways(self.ground.board, self, goals)


def prices_of(table: Heist, style: Style, means: dict[int, Means]) -> Prices:
    wary = not style.loud and not table.ledger.alarm
    beats = [npc.beat for npc in active(table, SECURITY) if npc.beat and wary]
    crew = active(table, CREW)
    return Prices(
        setting=table.setting,
        ground=in_squares(board_of(table)),
        tolls=tuple((door, round(m.cost, 0) + 0.5, wary and m.verb in METHODS) for door, m in means.items()),
        walls=tuple((material, round(wrecker(crew, material).cost, 0)) for material in MATERIALS if style.loud),
        posts=tuple((beat.corners[0], beat.outward) for beat in beats if not beat.corners[1:]),
        traps=tuple(p for trap in table.ledger.traps if trap.armed and trap.side != CREW for p in trap.squares),
        sneaks=style.sneaks,
    )


@kept(1_000)
def _ways(board: Board, prices: Prices, goals: Path) -> Ways:
    return prices.ground.ways(_graph(board, prices), tuple(map(board.squares.index, goals)))


@kept(256)
def _graph(board: Board, prices: Prices) -> object:
    setting, squares = prices.setting, board.squares
    risk, seen = np.zeros(len(squares.at)), set[Point]()
    for at, facing in prices.posts:
        seen |= (cone := cone_squares(setting, board, at, facing, board.doors.shut))
        dangers = [*around(at, NEAR), *(() if prices.sneaks else cone)]
        risk[[squares.index(p) for p in dangers if p in setting.restricted]] += 2
    risk[[squares.index(p) for p in prices.traps]] += A_TRAP
    overlooked = {squares.doors_between(p, (p[0] + dx, p[1] + dy)) for p in seen for dx, dy in SIDES.values()}
    tolls = {n: toll + (WATCHED_WORK if work and 1 << n in overlooked else 0) for n, toll, work in prices.tolls}
    pairs, costs = squares.priced(tolls)
    walls = {material: cost for material, cost in prices.walls if cost < inf}
    holes = [(n, m, walls[wall.material]) for n, m, wall in (_panels(board) if walls else ()) if wall.material in walls]
    if holes:
        pairs, costs = np.concatenate([pairs, [h[:2] for h in holes]]), np.concatenate([costs, [h[2] for h in holes]])
    return prices.ground.graph(pairs, costs + risk[pairs[:, 1]])


_TO_GET_A_KEY = {
    "use": ("hack", "Hacking"),
    "take": ("take", "Sneak"),
    keys.SEARCH: ("frisk", "Sneak"),
    "defeat": ("intimidate", "Intimidation"),
}
"""For each kind of stand-in, the verb, and the skill by which its doer is chosen."""
_SIDE_OF = {step: side for side, step in SIDES.items()}


SEARCHING_PACE = 5.0  # In squares a round, for whoever has a key and has not been seen.


class Errand(NamedTuple):
    """Squares to stand on, and the order to give there. It `opens` a mask of doors, or `clears` a trap."""

    who: Id
    places: Path
    order: Order | None = None
    opens: int = 0
    clears: Id = ""


def _exits(table: Heist, prices: Prices) -> Path:
    zones = (goal.target for goal in required(table, CREW) if goal.kind == "escape")
    return tuple(p for zone in zones for p in prices.ground.squares_inside(zone))


def _wanted(table: Heist, prices: Prices) -> list[Thing]:
    """The loot and terminals that the job still needs. For a sum of money, whatever pays best for the trouble."""
    goals = unmet(table, CREW)
    found = [t for t in table.ledger.things if not t.holder and t.id in [g.target for g in goals]]
    short = max((goal.value for goal in goals), default=0) - haul(table, CREW) - sum(t.value for t in found)
    # From the way out, which does not move, so that they do not change their minds as they walk.
    exits = _exits(table, prices)
    start = exits[len(exits) // 2] if exits else active(table, CREW)[0].at

    def appeal(item: Thing) -> float:
        places = prices.ground.squares_beside(item.at)
        return item.value / (20 + item.weight + prices.ways_to(places).cost(start)) if places else 0

    for item in sorted((t for t in things(table, "item") if not t.holder and t not in found), key=appeal, reverse=True):
        if short <= 0:
            break
        found, short = [*found, item], short - item.value
    return found


def _by_means(table: Heist, means: Means, places: Path, target: Id, side: str = "") -> Errand:
    if means.verb == "con":
        places = within_earshot(table, table[means.who], table[means.lender])
        return Errand(means.who, places, Order("con", (means.lender,)))
    return Errand(means.who, places, Order(means.verb, (side if means.verb in ("plant", "breach") else target,)))


def obstacles(table: Heist, path: Path, means: dict[int, Means]) -> Iterator[Errand]:
    """The locks, walls and traps on a path, in order. A door that a key opens needs its holder to go through it."""
    board, crew = board_of(table), active(table, CREW)
    traps = {p: trap for trap in table.ledger.traps if trap.armed and trap.side != CREW for p in trap.squares}
    barred = table.ledger.doors.locked
    for a, b in pairwise(path):
        side = _SIDE_OF.get((int(b[0]) - int(a[0]), int(b[1]) - int(a[1])), "")
        if door := board.squares.doors_between(a, b) & table.ledger.doors.locked:
            how = means[number := door.bit_length() - 1]
            name = board.plan.doors[number].id
            errand = Errand(how.who, (b,)) if how.verb == "key" else _by_means(table, how, (a,), name, side)
            barred &= ~door
            yield errand._replace(opens=door)
        elif side and not board.squares.is_a_step(a, b, 0) and (wall := structure_at(table, a, side)):
            yield _by_means(table, wrecker(crew, wall.material), (a,), "", side)
        elif (trap := traps.get(b)) and a not in traps and not table.ledger.alarm and not board.squares.obstacle(a):
            beside_door = bool(board.squares.doors_between(a, b))
            yield from islice(_disarming(table, trap, a, barred, beside_door=beside_door), 1)


def _disarming(table: Heist, trap: Trap, at: Point, barred: int, *, beside_door: bool) -> Iterator[Errand]:
    """A terminal that switches it off risks no Alarm, so that comes first if it needs no more locks opened."""
    board, crew = board_of(table), active(table, CREW)
    for terminal in things(table, "terminal"):
        if terminal.done or terminal.id not in trap.wired:
            continue
        places = in_squares(board).squares_beside(terminal.at)
        if places and in_squares(board).joined(places[0], at, barred):
            hacker = best_at(crew, "Hacking")
            yield Errand(hacker.id, places, Order("hack", (terminal.id,)), clears=trap.id)
    tool = TRAPS[trap.kind].defused_by
    if (able := [figure for figure in crew if figure.has(tool) or not tool]) and not beside_door:
        best = max(able, key=lambda figure: rating(figure.character, "Trap").value + 2 * figure.has("Toolkit"))
        yield Errand(best.id, (at,), Order("defuse", (trap.id,)), clears=trap.id)


def _for_a_key(table: Heist, prices: Prices, means: dict[int, Means], wanted: list[Thing]) -> list[Errand]:
    """Where only a door that cannot be picked leads to something that is needed, the errands that will open it."""
    crew, ground = active(table, CREW), prices.ground
    rooms = (goal.target for goal in unmet(table, CREW) if goal.kind in ("reach", "escape"))
    for places in (*(ground.squares_beside(thing.at) for thing in wanted), *map(ground.squares_inside, rooms)):
        if not places or prices.ways_to(places).cost(crew[0].at) < inf:
            continue
        first = keys.stand_in(table, crew[0], tuple(map(ground.spot, places)))
        if first and first.kind not in (keys.OPEN, keys.WAIT) and (at := keys.place_of(table, first.target)):
            verb, skill = _TO_GET_A_KEY[first.kind]
            npc = table.pieces.get(first.target)
            if verb == "intimidate" and npc and npc.hostile:
                verb, skill = "strike", HANDS[FISTS].skill
            doer, beside = best_at(crew, skill), ground.squares_beside(at)
            ahead = obstacles(table, prices.ways_to(beside).path(doer.at), means)
            return [*ahead, Errand(doer.id, beside, Order(verb, (first.target,)))]
        if first and first.kind == "defeat":
            lookout = (ground.point(search_spot(table, CREW, SEARCHING_PACE)),)
            return [Errand(figure.id, lookout) for figure in crew]
    return []


def agenda(table: Heist, style: Style) -> tuple[Prices, list[Errand]]:
    """The crew's errands in the order that they must be done. Loot goes to those who must come anyway."""
    means = door_means(table, style)
    prices, crew, found = prices_of(table, style, means), active(table, CREW), list[Errand]()
    wanted = [thing for thing in _wanted(table, prices) if prices.ground.squares_beside(thing.at)]
    if table.setting.unpickable & table.ledger.doors.locked and (first := _for_a_key(table, prices, means, wanted)):
        return prices, first
    if wanted:
        routes = [prices.ways_to(prices.ground.squares_beside(thing.at)) for thing in wanted]
        leader = min(crew, key=lambda figure: routes[0].cost(figure.at))
        wanted.sort(key=lambda thing: prices.ways_to(prices.ground.squares_beside(thing.at)).cost(leader.at))
        room = {figure.id: figure.conditions.carry - load(table, figure) for figure in crew}
        for thing in wanted:
            places = prices.ground.squares_beside(thing.at)
            route = prices.ways_to(places)
            if route.cost(leader.at) == inf:
                continue
            found += [errand for errand in obstacles(table, route.path(leader.at), means) if errand not in found]
            takers = crew
            if not thing.done and (how := opener(table, locks(table)[thing.id], style)).who:
                if how.verb == "key":
                    takers = [table[how.who]]
                else:
                    found.append(_by_means(table, how, places, thing.id))
            if thing.kind == "item":
                coming = {errand.who for errand in found}
                detour = {f.id: 0 if f.id in coming else route.cost(f.at) for f in takers}
                taker = min(takers, key=lambda f: _A_POUND * max(0, thing.weight - room[f.id]) + detour[f.id])
                room[taker.id] -= thing.weight
                found.append(Errand(taker.id, places, Order("take", (thing.id,))))
    for goal in unmet(table, CREW):
        if goal.kind == "reach" and (places := prices.ground.squares_inside(goal.target)):
            leader = min(crew, key=lambda figure: prices.ways_to(places).cost(figure.at))
            found += [*obstacles(table, prices.ways_to(places).path(leader.at), means), Errand(leader.id, places)]
    return prices, found


def way_home(table: Heist, figure: Figure, style: Style, prices: Prices) -> list[Errand]:
    exits = _exits(table, prices)
    if not exits:
        return []
    path = prices.ways_to(exits).path(figure.at)
    ahead = obstacles(table, path, door_means(table, style)) if len(path) > 1 else ()
    return [*(errand for errand in ahead if errand.who == figure.id and errand.order), Errand(figure.id, exits)]
