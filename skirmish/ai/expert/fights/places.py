"""The few moves that are worth rehearsing in a fight."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from skirmish.ai.expert.practice import AnyTable, Practice
from skirmish.ai.ground import ground_of
from skirmish.ai.positioning import within_reach
from skirmish.engine.questions import Choose, Order
from skirmish.engine.values import Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.state import AWAY, Figure, distance, foes

MOST_FOES = 3  # Those whose sight and fire tell one kind of place from another.
SAFEST, BOLDEST = 6, 2  # How many are taken from each end of those kinds.
MOST_LANDMARKS = 6
MOST_SPREAD = 8
NO_WAY = 100.0  # In place of an infinite walk, which cannot be compared.
RESTLESSNESS = 0.01  # The cost of an inch walked, so that of two equal places the nearer wins.


def places_for(
    practice: Practice, world: AnyWorld, question: Choose[Any], to_go: Floats
) -> tuple[list[Order], list[Order]]:
    """Moves to places that differ in the fire that they would draw, the safest first, and then some others.

    Of each kind he takes the best for `to_go` and the furthest from the enemy. The others are next to something, or
    only far apart.
    """
    if not practice.is_our_go(question):
        return [], []
    table = practice.table(world)
    figure, ground = table[question.figure], ground_of(table)
    barred = table.setting.barred_doors(table, figure)
    enemies = sorted(foes(table, figure), key=lambda foe: distance(table, figure.at, foe.at))[:MOST_FOES]
    kinds: dict[Order, float] = {}
    others: list[Order] = []
    for pace in practice.paces(world, question):
        spots = np.flatnonzero(within_reach(table, ground, figure, pace.far, barred))
        if not len(spots):
            continue
        moves = [Order(pace.verb, points=(ground.point(spot),)) for spot in spots.tolist()]
        at, exposure = np.array([move.points[0] for move in moves]), _exposure(table, enemies)[spots]
        ahead = np.minimum(to_go[spots], NO_WAY) + RESTLESSNESS * ground.walk(figure.at, barred, pace.far)[spots]
        away = np.min([_apart(at, foe.at) for foe in enemies], axis=0) if enemies else -ahead
        for kind in np.unique(exposure, axis=0):
            alike = np.flatnonzero((exposure == kind).all(axis=1))
            kinds |= {moves[alike[costs[alike].argmin()]]: float(kind.sum()) for costs in (ahead, -away)}
        beside = (int(_apart(at, landmark).argmin()) for landmark in _landmarks(table, figure))
        others += [moves[n] for n in (int(ahead.argmin()), *beside, *_spread_out(at))]
    ranked = sorted(kinds, key=kinds.__getitem__)
    ranked = list(dict.fromkeys((*ranked[:SAFEST], *ranked[-BOLDEST:])))
    return ranked, [move for move in others if move not in ranked]


def _exposure(table: AnyTable, enemies: list[Figure]) -> Floats:
    """For each spot and enemy: 1 if it is in his sight, or a half with cover."""
    ground, shut = ground_of(table), table.ledger.doors.shut
    columns = [ground.seen(foe.at, shut) * (1 - ground.sheltered(foe.at, shut) / 2) for foe in enemies]
    return np.array(columns or [np.zeros(len(ground.stops))]).T


def _landmarks(table: AnyTable, figure: Figure) -> list[Point]:
    """The places of the nearest figures, things and doors."""
    figures = (other for other in table.pieces.values() if other.id != figure.id and other.status not in AWAY)
    places = (each.at for each in (*figures, *table.ledger.things, *table.setting.board.plan.doors))
    return sorted(places, key=lambda place: distance(table, figure.at, place))[:MOST_LANDMARKS]


def _apart(points: Floats, place: Any) -> Floats:
    gaps: Floats = np.hypot(*(points - place).T)
    return gaps


def _spread_out(points: Floats) -> Iterator[int]:
    """Each is the furthest from those before it."""
    gaps = _apart(points, points.mean(axis=0))
    for _ in range(MOST_SPREAD):
        furthest = int(gaps.argmax())
        yield furthest
        gaps = np.minimum(gaps, _apart(points, points[furthest]))
