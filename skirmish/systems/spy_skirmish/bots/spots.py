"""Where to stand once there is no more hiding.

Spots are ranked without regard to who is on them, so that one ranking serves in many games.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from math import dist, inf
from typing import NamedTuple, SupportsInt

import numpy as np

from skirmish.ai.caching import kept
from skirmish.ai.goals import carriers
from skirmish.ai.positioning import best_few, nearest_few
from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import Point
from skirmish.geometry.lattice import Lattice, Nodes
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules import homemade
from skirmish.rules.mission.state import STANDING, active, sees
from .. import book
from ..book import AGENTS, ANTAGONISTS
from ..combat import ranges_with
from ..state import Figure, Spy
from .planning import IDEAS

KEEPING_DISTANCE = 3.0  # The inches from what he guards at which a keeper stands.
_BESIDE_A_FRIEND = 1.0  # Between centres.
BESIDE_A_FOE = 1.2  # Any nearer, and they would have to fight.

Aims = tuple[tuple[float, float], ...]
"""Each of someone's range bands, with his chance of a hit in it. The longest is last."""


class _Mark(NamedTuple):
    """An enemy, with the chances of hitting him and of being hit by him."""

    at: Point
    ours: Aims
    theirs: Aims
    weight: float


def chance_of(need: int, cool: int) -> float:
    return min(5, max(0, 7 - (need - cool))) / 6


def _aims(shooter: Figure, harder: int = 0) -> Aims:
    if shooter.shot_by or shooter.shot_by_before:
        harder += book.SITUATIONS["under_fire"].amount
    harder -= homemade.bonus_of(shooter, homemade.SHOOTING)
    return _aims_with(tuple(map(shooter.weapon, shooter.weapons)), shooter.abilities, shooter.cool, harder)


@lru_cache(1024)
def _aims_with(weapons: tuple[book.Weapon, ...], abilities: tuple[str, ...], cool: int, harder: int) -> Aims:
    aims = []
    for gun in weapons:
        scope = book.SITUATIONS["scope"].amount if gun.scoped else 0
        for reach, score in zip(ranges_with(gun, abilities), gun.scores, strict=True):
            aims.append((reach, chance_of(score + harder + scope, cool)))
    return tuple(sorted(aims))


def _chances(lattice: Lattice, at: Point, aims: Aims, nodes: Indices) -> Floats:
    """Of a hit between a point and each of some nodes. Ranges are counted between centres, in half inches."""
    halves, chances = (lattice.apart_from(at, nodes) * 2).astype(np.intp), np.zeros(len(nodes))
    for reach, chance in aims:
        chances = np.maximum(chances, chance * (halves < int(2 * (reach + 1))))
    return chances


def threat(figure: Figure, apart: Floats) -> Floats:
    """The chance that he hits, at each of some distances between centres."""
    chances = np.zeros(len(apart))
    for reach, chance in _aims(figure):
        chances = np.maximum(chances, chance * (apart <= reach + 1))
    return chances


@kept(4096)
def _shots(lattice: Lattice, at: Point, aims: Aims, shut: int) -> tuple[Indices, Floats]:
    """The nodes that have a shot to or from a point, and the chance of each."""
    nodes = lattice.in_view(at, shut, _furthest(aims)).astype(np.intp)
    chances = _chances(lattice, at, aims, nodes)
    return nodes[chances > 0], chances[chances > 0]


def _furthest(aims: Aims) -> float:
    """How far a shot could pass, from centre to centre."""
    return aims[-1][0] + 1 if aims else -inf


def _reachable(lattice: Lattice, at: Point, locked: int, far: float) -> tuple[Indices, Floats]:
    """The spots within a move, and the walk to each."""
    nodes, walk = lattice.within_walk(at, locked, far)
    count = nodes.searchsorted(lattice.spots)
    return nodes[:count].astype(np.intp), walk[:count]


def _ranked(nodes: Indices, scores: Floats) -> Nodes:
    """The best first, and of equals the earlier. Those that are worth minus infinity are left out."""
    order = (-scores).argsort(kind="stable")[: np.count_nonzero(scores > -inf)]
    return nodes[order].astype(np.int32)


@kept(4096)
def _filled(lattice: Lattice, at: Point, radius: float) -> frozenset[int]:
    return frozenset(lattice.within(at, radius).tolist())


def _has_room(table: Spy, lattice: Lattice, figure: Figure, node: int) -> bool:
    """Whether a spot is free, and out of contact with anyone that he knows he would have to fight."""
    spot = lattice.point(node)
    for other in table.pieces.values():
        if dist(other.at, spot) < 2 and other.status in STANDING and other.id != figure.id:
            known = figure.side in (other.side, AGENTS) or sees(table, figure.at, other.at)
            room = _BESIDE_A_FRIEND if other.side == figure.side else BESIDE_A_FOE
            if known and node in _filled(lattice, other.at, room):
                return False
    return True


def moves_to_best(table: Spy, lattice: Lattice, figure: Figure, ranked: Iterable[SupportsInt]) -> Iterator[Order]:
    """Orders to move to the first few of some spots that have room for him."""
    here = lattice.entry(figure.at)[0]
    free = (node for node in map(int, ranked) if _has_room(table, lattice, figure, node))
    for node in islice(free, IDEAS):
        yield Order(PASS) if node == here else Order("move", points=(lattice.point(node),))


# The Agents.


def headlong(lattice: Lattice, at: Point, locked: int, far: float, to_go: Floats) -> Nodes:
    nodes, _ = _reachable(lattice, at, locked, far)
    return _ranked(nodes, -to_go[nodes])


def under_fire(table: Spy, lattice: Lattice, figure: Figure, to_go: Floats) -> Iterator[int]:
    """Ground gained, against the shots that he invites and the best that he gets."""
    doors, ours = table.ledger.doors, _aims(figure)
    danger, shot, furthest = np.zeros(len(to_go)), np.zeros(len(to_go)), _furthest(ours)
    for foe in nearest_few(active(table, ANTAGONISTS), figure.at):
        apart = dist(foe.at, figure.at)
        # One who has yet to move can come to wherever he likes within a walk.
        if table.ledger.roused and foe.brains <= figure.brains:
            if apart <= book.RUN + book.WALK + 3:
                danger[_threatened(lattice, foe.at)] += 0.4
        elif apart - book.RUN <= _furthest(theirs := _aims(foe)):
            nodes, chances = _shots(lattice, foe.at, theirs, doors.shut)
            danger[nodes] += chances
        if apart - book.RUN <= furthest:
            nodes, chances = _shots(lattice, foe.at, ours, doors.shut)
            shot[nodes] = np.maximum(shot[nodes], chances)
    nodes, _ = _reachable(lattice, figure.at, doors.locked, book.RUN)
    friend = next((f for f in active(table, AGENTS) if f.id != figure.id), None)
    alone = np.minimum(lattice.walk(friend.at, limit=book.RUN)[nodes], book.RUN) if friend else 0
    left = to_go[nodes]
    scores = -left - 4 * danger[nodes] + 2 * shot[nodes] - 0.1 * alone + 30 * (left == 0)
    # This ranking is not kept, so only as much of it is made as is used.
    return map(nodes.item, best_few(scores, len(scores)))


@kept(1024)
def _threatened(lattice: Lattice, at: Point) -> Indices:
    nodes, walk = lattice.within_walk(at, 0, book.WALK + 3)
    return nodes[walk < book.WALK + 3].astype(np.intp)


# The Antagonists.


def firing_positions(table: Spy, lattice: Lattice, figure: Figure, spotted: list[Figure]) -> Nodes:
    """Where he has a shot: the better for a good chance, for cover, and for not having to move."""
    laden, furthest, marks = carriers(table), _furthest(_aims(figure)), []
    for foe in nearest_few(spotted, figure.at):
        if dist(foe.at, figure.at) - book.WALK <= furthest:
            marks.append(_Mark(foe.at, _aims(figure, foe.running), _aims(foe), 1.2 if foe.id in laden else 1))
    return _firing_positions(lattice, figure.at, tuple(marks), table.ledger.doors.shut)


@kept(8192)
def _firing_positions(lattice: Lattice, at: Point, marks: tuple[_Mark, ...], shut: int) -> Nodes:
    best = np.full(len(lattice.at), -inf)
    for mark in marks:
        nodes, worth = _worth_of_shooting(lattice, mark, shut)
        best[nodes] = np.maximum(best[nodes], worth)
    nodes, walk = _reachable(lattice, at, 0, book.WALK)
    scores = best[nodes] - 0.004 * walk
    scores[nodes == lattice.entry(at)[0]] += 0.1
    return _ranked(nodes, scores)


@kept(2048)
def _worth_of_shooting(lattice: Lattice, mark: _Mark, shut: int) -> tuple[Indices, Floats]:
    nodes, chances = _shots(lattice, mark.at, mark.ours, shut)
    exposure = _chances(lattice, mark.at, mark.theirs, nodes) * ~lattice.sheltered(lattice.entry(mark.at)[0])[nodes]
    return nodes, 0.5 + chances * mark.weight - 0.25 * exposure


@kept(4096)
def nearing(lattice: Lattice, at: Point, far: float, place: Point) -> Nodes:
    """The spots within a move, by how near they are to a place."""
    nodes, walk = _reachable(lattice, at, 0, far)
    return _ranked(nodes, -lattice.walk(place)[nodes] - 0.05 * walk)


@kept(1024)
def keeping(lattice: Lattice, at: Point, far: float, prize: Point, shut: int) -> Nodes:
    """The spots within a move, by how well they guard a place."""
    nodes, walk = _reachable(lattice, at, 0, far)
    away = np.abs(lattice.walk(prize)[nodes] - KEEPING_DISTANCE) + 2 * ~lattice.seen(prize, shut)[nodes]
    return _ranked(nodes, -away - 0.05 * walk)
