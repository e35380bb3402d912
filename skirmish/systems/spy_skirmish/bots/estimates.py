"""Rough figures over the whole lattice at once."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import Point
from skirmish.geometry.lattice import Flags, Lattice
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.state import sees, standing
from skirmish.systems.spy_skirmish.aiming import guns, ranges
from skirmish.systems.spy_skirmish.melee import melee_modifiers
from skirmish.systems.spy_skirmish.state import Figure, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS, WEAPONS

IDEAS = 5
"""How many of its best spots a bot tries before it gives up and stands still."""


def chance_of(need: int, cool: int) -> float:
    return min(5, max(0, 7 - (need - cool))) / 6


@lru_cache(512)
def _chances(bands: tuple[tuple[float, int], ...], cool: int) -> Floats:
    """The chance to hit by distance between centres, in half inches."""
    chances = np.zeros(404)
    for reach, need in bands:
        within = slice(0, int(2 * (reach + 1)))
        chances[within] = np.maximum(chances[within], chance_of(need, cool))
    return chances


def hit_chances(lattice: Lattice, shooter: Figure, across: Point, harder: int = 0) -> Floats:
    """His chance of a hit between `across` and each node, whichever end he is at."""
    harder += 2 * bool(shooter.shot_by or shooter.shot_by_before)
    bands = tuple(
        (reach, score + harder - 2 * WEAPONS[gun].scoped)
        for gun in guns(shooter)
        for reach, score in zip(ranges(shooter, gun), WEAPONS[gun].scores, strict=True)
    )
    return _chances_about(lattice, across, bands, shooter.cool)


@lru_cache(768)
def _chances_about(lattice: Lattice, at: Point, bands: tuple[tuple[float, int], ...], cool: int) -> Floats:
    chances: Floats = _chances(bands, cool)[np.minimum(lattice.apart(at) * 2, 403).astype(np.intp)]
    return chances


def brawl_edge(attacker: Figure, defender: Figure) -> int:
    return sum(m.amount for m in melee_modifiers(attacker)) - sum(m.amount for m in melee_modifiers(defender))


def free_spots(table: Spy, lattice: Lattice, figure: Figure) -> Flags:
    """Spots with room for a figure, out of contact with anyone that he would have to fight."""
    free = lattice.standable.copy()
    for other in standing(table):
        if other.id != figure.id and (
            other.side == figure.side or figure.side == AGENTS or sees(table, figure.at, other.at)
        ):
            free[lattice.within(other.at, 1.0 if other.side == figure.side else 1.2)] = False
    return free


def moves_to_best(lattice: Lattice, figure: Figure, scores: Floats) -> Iterator[Order]:
    """Orders to move to the highest-scoring spots, the best first."""
    here = lattice.entry(figure.at)[0]
    for _ in range(IDEAS):
        node = int(scores.argmax())
        if scores[node] == -np.inf:
            return
        yield Order(PASS) if node == here else Order("move", points=(lattice.point(node),))
        scores[node] = -np.inf


def nearest_by_walk(lattice: Lattice, start: Point, places: list[Point]) -> Point:
    walk = lattice.walk(start)
    return min(places, key=lambda place: walk[lattice.entry(place)[0]])
