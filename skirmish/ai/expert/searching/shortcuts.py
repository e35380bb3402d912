"""Places from which it would pay to get through a wall or over a gap, where the planner looks for a way of doing so."""

from collections.abc import Mapping, Sequence

import numpy as np

from skirmish.ai.expert.fights.worth import spots_of
from skirmish.ai.expert.routes.completion import LOCK
from skirmish.ai.expert.routes.planner import Planner
from skirmish.engine.values import Id, Point
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.file import Objective

GAPS = ((1.1, 14), (4.0, 4))  # The width of a wall and of a leap, each with how many places are kept for it.
A_SAVING = 6.0  # The inches that a shortcut must save.


def shortcuts(planner: Planner, starts: Mapping[Id, int], goals: Sequence[Objective]) -> dict[Point, Floats]:
    """Each comes with the walk that is left from every spot, on the journey that it would shorten."""
    terrain, locked = planner.terrain, planner.start.ledger.doors.locked
    ground, waypoints = terrain.ground, terrain.waypoints
    home = tuple(int(waypoints[start]) for start in starts.values())
    exits = [ground.inside(zone) for zone in dict.fromkeys(map(planner.values.way_out, starts)) if zone]
    table = planner.practice.table(planner.start)
    sought = [spots for goal in goals if goal.kind != "escape" and (spots := spots_of(table, goal))]
    journeys = [*((home, spots) for spots in sought), *((last, out) for last in sought[-1:] for out in exits)]
    found: dict[Point, Floats] = {}
    for origin, end in journeys:
        if not (origin and end):
            continue
        gone, to_go = (ground.towards(spots, locked, 2 * LOCK).costs for spots in (origin, end))
        whole, left = to_go[list(origin)].min(), to_go[waypoints]
        for gap, most in GAPS:
            beyond = np.array([left[terrain.apart(terrain.point(n)) <= gap].min() for n in range(len(waypoints))])
            through = gone[waypoints] + beyond + gap
            saves = (through < whole - A_SAVING) & (beyond < left - gap - A_SAVING)
            for waypoint in np.flatnonzero(saves)[np.argsort(through[saves], kind="stable")][:most].tolist():
                found.setdefault(terrain.point(waypoint), to_go)
    return found
