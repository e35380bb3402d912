"""The crew's best way to a place, through the locks that it can open and the walls that it can breach."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.segments import Floats
from skirmish.geometry.squares import SIDES, around, centre
from skirmish.rules.mission.state import active
from skirmish.systems.heist.bots.styles import Style
from skirmish.systems.heist.character import rating
from skirmish.systems.heist.kit import C4
from skirmish.systems.heist.locks import METHODS, Lock, locks
from skirmish.systems.heist.movement import barred_doors
from skirmish.systems.heist.noticing import cone_squares
from skirmish.systems.heist.state import Figure, Heist, Setting, board_of
from skirmish.systems.heist.structures import Structure, built_at, material_of
from skirmish.systems.heist.tables import CREW, MATERIALS, NEAR, SECURITY

A_TURN = 6.0
"""Costs are in squares walked, and this is what standing at work for a turn is worth."""
WATCHED_WORK, NOISE, A_TRAP = 25.0, 15.0, 8.0
_DAMAGE = {"Chainsaw": 7.0, "Crowbar": 3.5}
_BLAST_TURNS, _LONGEST = 3, 12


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


@lru_cache(256)
def _regions(board: Board, barred: int) -> list[int]:
    from scipy.sparse.csgraph import connected_components

    return list(connected_components(board.squares.graph(barred), directed=False)[1].tolist())


def region(board: Board, barred: int, at: Point) -> int:
    """Equal for squares that can be walked between."""
    return _regions(board, barred)[board.squares.index(at)]


@lru_cache(2_000)
def _at_hand(board: Board, barred: int, own: int, at: Point, shut: int) -> Path:
    near = (p for p in board.squares.stands_round(at, NEAR) if p != at)
    return tuple(p for p in near if region(board, barred, p) == own and board.in_contact(p, at, shut, NEAR))


def within_earshot(table: Heist, talker: Figure, npc: Figure) -> Path:
    """The squares that he can walk to as things stand, and be handed an NPC's keys on."""
    board, barred = board_of(table), barred_doors(table, talker)
    shut = table.ledger.doors.shut & board.sight.doors_near(npc.at, NEAR + 1)
    return _at_hand(board, barred, region(board, barred, talker.at), npc.at, shut)


def opener(table: Heist, lock: Lock, style: Style) -> Means:
    crew, found = active(table, CREW), [NO_MEANS]
    for figure in crew:
        if lock.id in figure.keys:
            return Means(0.5, "key", figure.id)
        for verb, method in METHODS.items():
            if lock.kind in method.opens and (figure.has(method.tool) or not method.tool):
                chance = max(0.02, passes(rating(figure.character, method.skill, method.purpose).value))
                noise = NOISE * method.turns * (method.noisy and not style.loud)
                found.append(Means(A_TURN * (method.turns - 1 + 1 / chance) + noise, verb, figure.id))
    if style.talks and not table.ledger.alarm:
        talker = max(crew, key=lambda figure: rating(figure.character, "Speech").value)
        chance = passes(rating(talker.character, "Speech").value - 4)
        for npc in active(table, SECURITY) if chance > 0.3 else ():
            if lock.id in npc.keys and npc.suspicion < 2 and within_earshot(table, talker, npc):
                # A crew that will not sneak can hardly work a lock unseen, so it prefers keys.
                found.append(Means(A_TURN * (1 + style.sneaks) / chance, "con", talker.id, npc.id))
    return min(found)


def wrecker(crew: list[Figure], material: str) -> Means:
    found = [NO_MEANS]
    for figure in crew:
        found += [Means(A_TURN * _BLAST_TURNS, "plant", figure.id)] * (figure.has(C4) > 0 and MATERIALS[material] <= 50)
        for tool, damage in _DAMAGE.items():
            turns = MATERIALS[material] / damage / max(0.02, passes(rating(figure.character, "Heavy Tool").value)) + 1
            found += [Means(A_TURN * turns, "breach", figure.id)] * (figure.has(tool) > 0 and turns <= _LONGEST)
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


@lru_cache(8)
def _panels(board: Board) -> list[tuple[int, int, Structure]]:
    """Every wall or window with room to stand on both sides of it."""
    squares, found = board.squares, []
    for n in np.flatnonzero(squares.standable).tolist():
        at = centre(squares.points[n])
        for dx, dy in SIDES.values():
            m = squares.index(beyond := (at[0] + dx, at[1] + dy))
            walled = m >= 0 and squares.standable[m] and not squares.touching(at, beyond, 0)
            if walled and (wall := built_at(board, (at[0] + dx / 2, at[1] + dy / 2))):
                found.append((n, m, wall))
    return found


class Ground(NamedTuple):
    """All that a route depends on. It changes seldom, so routes are kept from turn to turn and game to game."""

    setting: Setting
    board: Board
    tolls: tuple[tuple[int, float, bool], ...]
    walls: tuple[tuple[str, float], ...]
    posts: tuple[tuple[Point, float], ...]
    traps: Path
    sneaks: bool


def ground_of(table: Heist, style: Style, means: dict[int, Means]) -> Ground:
    wary = not style.loud and not table.ledger.alarm
    beats = [npc.beat for npc in active(table, SECURITY) if npc.beat and wary]
    crew = active(table, CREW)
    return Ground(
        table.setting,
        board_of(table),
        tuple((door, round(m.cost, 0) + 0.5, wary and m.verb in METHODS) for door, m in means.items()),
        tuple((material, round(wrecker(crew, material).cost, 0)) for material in MATERIALS if style.loud),
        tuple((beat.corners[0], beat.outward) for beat in beats if not beat.corners[1:]),
        tuple(p for trap in table.ledger.traps if trap.armed and trap.side != CREW for p in trap.squares),
        style.sneaks,
    )


@lru_cache(256)
def _graph(ground: Ground) -> object:
    """Reversed, so that one search from a goal serves every start."""
    from scipy.sparse import csr_array

    setting, board = ground.setting, ground.board
    squares = board.squares
    risk, seen = np.zeros(len(squares.at)), set[Point]()
    for at, facing in ground.posts:
        seen |= (cone := cone_squares(setting, board, at, facing, board.doors.shut))
        dangers = [*around(at, NEAR), *(() if ground.sneaks else cone)]
        risk[[squares.index(p) for p in dangers if p in setting.restricted]] += 2
    risk[[squares.index(p) for p in ground.traps]] += A_TRAP
    watched = {
        door for p in seen for dx, dy in SIDES.values() for door in [squares.doors_between(p, (p[0] + dx, p[1] + dy))]
    }
    pairs, costs = squares.priced(
        {n: toll + WATCHED_WORK * (work and 1 << n in watched) for n, toll, work in ground.tolls}
    )
    prices = dict(ground.walls)
    holes = (
        [(n, m, prices[wall.material]) for n, m, wall in _panels(board) if prices[wall.material] < inf]
        if prices
        else []
    )
    if holes:
        pairs, costs = np.concatenate([pairs, [h[:2] for h in holes]]), np.concatenate([costs, [h[2] for h in holes]])
    return csr_array((costs + risk[pairs[:, 1]], (pairs[:, 1], pairs[:, 0])), shape=(len(risk),) * 2)


class Route(NamedTuple):
    """What it costs to reach a goal from each square, and the square to step to next."""

    board: Board
    costs: Floats
    onward: np.ndarray

    def cost(self, at: Point) -> float:
        return float(self.costs[self.board.squares.index(at)])

    def path(self, start: Point) -> Path:
        squares = self.board.squares
        nodes = [squares.index(start)]
        while self.onward[nodes[-1]] >= 0:
            nodes.append(int(self.onward[nodes[-1]]))
        return tuple(squares.points[n] for n in nodes)


@lru_cache(1_000)
def route_to(ground: Ground, goals: Path) -> Route:
    from scipy.sparse.csgraph import dijkstra

    indices = [ground.board.squares.index(goal) for goal in goals]
    costs, onward, _ = dijkstra(_graph(ground), indices=indices, min_only=True, return_predecessors=True)  # type: ignore[call-overload]
    return Route(ground.board, costs, onward)
