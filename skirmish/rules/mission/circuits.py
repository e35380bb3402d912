"""Patrols on squares: going round some corners, or keeping to a post."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from skirmish.engine.scene import Line
from skirmish.engine.values import Path
from skirmish.geometry.facing import glance
from skirmish.geometry.plane import last_heading
from skirmish.geometry.squares import Way
from skirmish.rules.mission.squares import as_far_as, squares_of
from skirmish.rules.mission.state import Figure, MissionTable, space_of


class Circuit(NamedTuple):
    """Where a figure belongs: a post, or the corners of a patrol and the one he is making for."""

    corners: Path
    outward: float
    next: int = 0
    looks_about: bool = False
    """At a corner that is repeated, which is where he pauses."""


def next_leg(table: MissionTable, figure: Figure, circuit: Circuit, far: float) -> tuple[Path, float, int]:
    """His path if he walks so far, his facing after it, and the corner that he then makes for."""
    goal = circuit.corners[circuit.next]
    route = space_of(table).route((figure.at, goal), table.setting.barred_doors(table, figure))
    path = as_far_as(table, figure, Way(route.points, route.cost), far) if route else (figure.at,)
    # He gives up on a corner that he cannot reach, or that someone is standing on.
    done = path[-1] == goal or route is None or route.cost <= far
    facing = last_heading(table.setting.space.marked(path), figure.facing)
    if path[-1] == goal and not circuit.corners[1:]:
        facing = circuit.outward
    elif circuit.looks_about and goal == figure.at:
        has_looked = circuit.corners[circuit.next - 2] == goal
        facing = glance(space_of(table).board, goal, facing, 180 if has_looked else -90)
    return path, facing, (circuit.next + 1) % len(circuit.corners) if done else circuit.next


def with_pauses(circuit: Circuit, pause: int, *, looks_about: bool) -> Circuit:
    """He spends so many turns at each corner of a patrol."""
    if not (pause and circuit.corners[1:]):
        return circuit
    corners = tuple(corner for corner in circuit.corners for _ in range(1 + pause))
    return circuit._replace(corners=corners, next=circuit.next * (1 + pause), looks_about=looks_about)


def circuit_lines(table: MissionTable, circuit: Circuit) -> Iterator[Line]:
    """The way from each corner to the next. With only two corners, there and back are one line."""
    corners = tuple(corner for corner, _ in groupby(circuit.corners))
    for start, end in pairwise((*corners, corners[0]) if corners[2:] else corners):
        if way := squares_of(table).way(start, end, 0):
            yield Line(way.path, "patrol")
