"""Searching under fog for someone who has not been seen.

A bot remembers nothing from one question to the next. So the search is a round of the board with a timetable, which
comes out the same whenever it is worked out. Each stop overlooks ground that no earlier stop did.
"""

from math import ceil

import numpy as np

from skirmish.ai.caching import kept
from skirmish.ai.ground import Ground, Spots, ground_of
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.objectives import required
from skirmish.rules.mission.state import MissionTable, stage_turn

LOOKOUTS = 150  # The spots that are considered for stops. Each costs a field of sight.
PROGRESS = 0.8  # The share of a move that a searcher makes good, what with doors and guards.
A_LOCK = 3  # The turns that a lock takes: to walk up to it, and to try twice.
INDOORS = 10  # How much likelier ground is if it is behind a door.
LOCKED_UP = 10  # And again, if it is behind a lock.


def search_spot(table: MissionTable, side: str, move: float) -> int:
    """Where a side that covers `move` in a turn should look now. It is the same for all, so they keep together."""
    ground = ground_of(table)
    exits = (goal.to or goal.target for goal in required(table, side) if goal.kind in ("escape", "escort"))
    way_out = next((ground.inside(zone) for zone in exits if zone in ground.board.zones), ())
    timetable = _timetable(ground, way_out, PROGRESS * move)
    return timetable[(stage_turn(table) - 1) % len(timetable)]


def _likelihood(ground: Ground, start: int, *, by_way_out: bool) -> Floats:
    """How likely each spot is to hold what is sought. What is guarded is kept indoors, locked up, and far in."""
    at, board = ground.point(start), ground.board
    walks = ground.walk(at)
    odds: Floats = np.where(np.isfinite(walks) & ground.stops, walks if by_way_out else 1.0, 0.0)
    odds[np.isinf(ground.walk(at, (1 << len(board.plan.doors)) - 1))] *= INDOORS
    odds[np.isinf(ground.walk(at, board.doors.locked))] *= LOCKED_UP
    return odds


@kept(8)
def _timetable(ground: Ground, way_out: Spots, pace: float) -> list[int]:
    """The spot to make for in each turn. The next stop is the one that shows the most for the time that it takes."""
    from scipy.sparse import csr_array

    stops = np.flatnonzero(ground.stops)
    spot = way_out[len(way_out) // 2] if way_out else int(stops[len(stops) // 2])
    unseen = _likelihood(ground, spot, by_way_out=bool(way_out))
    lookouts = np.random.default_rng(0).permutation(np.flatnonzero(unseen))[:LOOKOUTS]
    # With every door shut, so that each room is entered.
    sights = np.array([ground.seen(ground.point(each), -1) for each in lookouts]).reshape(-1, len(unseen))
    sparse = csr_array(sights, dtype=float)  # On a large map each lookout sees little of it.
    timetable: list[int] = []
    while (gains := sparse @ unseen).any():
        turns = ground.towards((spot,), ground.board.doors.locked, A_LOCK * pace).costs[lookouts] / pace
        best = int((gains / (turns + 1)).argmax())
        spot = int(lookouts[best])
        timetable.extend(spot for _ in range(max(1, ceil(turns[best]))))
        unseen[sights[best]] = 0
    return timetable or [spot]
