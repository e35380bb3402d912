"""The hunt after the Alarm: fight what is seen, follow what is known, and guard what matters."""

from collections.abc import Iterator
from math import dist

import numpy as np

from skirmish.ai.jams import closing_in, jam_on
from skirmish.engine.questions import Order
from skirmish.engine.values import Point
from skirmish.geometry.lattice import Lattice, lattice_of
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.fog import in_sight
from skirmish.rules.mission.state import active, sees
from skirmish.systems.spy_skirmish.aiming import guns
from skirmish.systems.spy_skirmish.bots.estimates import (
    brawl_edge,
    free_spots,
    hit_chances,
    moves_to_best,
    nearest_by_walk,
)
from skirmish.systems.spy_skirmish.state import Figure, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, RUN, WALK

KEEPERS = 2
"""So many stay by the objective, or make for the exit once it is lost, whatever else is going on."""

KEEPING_DISTANCE = 3.0


def antagonist_move(table: Spy, figure: Figure, key: int) -> Iterator[Order]:
    lattice = lattice_of(table.setting.board)
    # Even with the whole table in view, defenders act only on what their own figures can see.
    leads = [lead for lead in table.ledger.sightings if lead.side == ANTAGONISTS]
    eyes, theirs = active(table, ANTAGONISTS), [f for f in table.pieces.values() if f.side == AGENTS]
    foes = [f for f in theirs if f.standing and in_sight(table, eyes, f.at)]
    in_view = [foe for foe in foes if sees(table, figure.at, foe.at)]
    prize, lost = _prize(table)
    for sleeper in theirs:
        if sleeper.status == "unconscious" and not foes and in_sight(table, eyes, sleeper.at):
            yield Order("finish", (sleeper.id,))
            yield Order("approach", (sleeper.id,))
    if figure.holds and not in_view and not lost:
        return
    for foe in sorted(foes, key=lambda foe: dist(foe.at, figure.at)):
        within_a_run = lattice.walk(foe.at)[lattice.entry(figure.at)[0]] <= RUN + 1
        if within_a_run and (brawl_edge(figure, foe) >= 1 or not guns(figure)):
            yield Order("charge", (foe.id,))

    walk = lattice.walk(figure.at)
    free = free_spots(table, lattice, figure)
    keeping = prize is not None and not in_view and _is_keeper(table, lattice, figure, prize)
    if foes and not keeping:
        scores = _firing_positions(table, lattice, figure, foes, walk)
        scores[~free | (walk > WALK)] = -np.inf
        if scores.max() > 0:
            yield from moves_to_best(lattice, figure, scores)
    places = [lead.at for lead in leads] + [p for p in (table.ledger.trouble,) if p]
    if prize and (keeping or (lost and not places)):
        away = np.abs(lattice.walk(prize) - KEEPING_DISTANCE) + 2 * ~lattice.seen(prize, table.ledger.doors.shut)
    elif places:
        away = lattice.walk(place := nearest_by_walk(lattice, figure.at, places))
        yield from _forcing_a_door(table, figure, place) if not in_view else ()
    else:
        away = lattice.walk(lattice.point(key % lattice.spots))
    # With a foe in view he walks, so that he can still shoot straight.
    scores = np.where(free & (walk <= (WALK if foes or not places else RUN)), -away - 0.05 * walk, -np.inf)
    yield from moves_to_best(lattice, figure, scores)


def _forcing_a_door(table: Spy, figure: Figure, place: Point) -> Iterator[Order]:
    """He cannot see who holds a door against him, but he can tell that someone does."""
    board = table.setting.board
    holding = [f for f in active(table, AGENTS) if dist(f.at, figure.at) < WALK and board.doors_touched(f.at)]
    route = board.paths.route((figure.at, place)) if holding else None
    if route and (jam := jam_on(table, figure, route.points, holding)):
        yield from closing_in(table, figure, jam, WALK)


def _firing_positions(table: Spy, lattice: Lattice, figure: Figure, foes: list[Figure], walk: Floats) -> Floats:
    """Positive where he has a shot: the better for a good chance, for cover, and for not having to move."""
    best = np.full(len(walk), -np.inf)
    for foe in foes:
        chance = hit_chances(lattice, figure, foe.at, foe.running) * lattice.seen(foe.at, table.ledger.doors.shut)
        exposure = hit_chances(lattice, foe, foe.at) * ~lattice.sheltered(lattice.entry(foe.at)[0])
        carries = any(thing.holder == foe.id for thing in table.ledger.things)
        worth = 0.5 + chance * (1.2 if carries else 1) - 0.25 * exposure - 0.004 * np.minimum(walk, RUN)
        best = np.maximum(best, np.where(chance > 0, worth, -np.inf))
    best[lattice.entry(figure.at)[0]] += 0.1
    return best


def _prize(table: Spy) -> tuple[Point | None, bool]:
    """Where the Agents must go next, and whether that is now their way out."""
    places = {thing.id: thing.at for thing in table.ledger.things if not thing.holder}
    for goal in table.setting.objectives:
        if goal.side != AGENTS or goal.optional or goal.id in table.ledger.met:
            continue
        if goal.target in places:
            return places[goal.target], False
        if goal.kind in ("reach", "escape"):
            return next(iter(table.setting.board.stands_in(goal.target)), None), goal.kind == "escape"
        if goal.target in table.pieces and table[goal.target].side != AGENTS:
            return table[goal.target].at, False
    return None, False


def _is_keeper(table: Spy, lattice: Lattice, figure: Figure, prize: Point) -> bool:
    walk, ours = lattice.walk(prize), active(table, ANTAGONISTS)
    nearest = sorted(ours, key=lambda other: walk[lattice.entry(other.at)[0]])
    return figure in nearest[: min(KEEPERS, len(ours) // 2)]
