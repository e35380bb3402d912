"""Choosing a move before the Alarm, by weighing ground gained against the risk of being noticed."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist

import numpy as np

from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import Path, Point
from skirmish.geometry.lattice import Flags, Lattice
from skirmish.geometry.paths import shortest, way_back
from skirmish.geometry.plane import ahead, nearest_on
from skirmish.geometry.segments import Floats, Indices
from skirmish.systems.spy_skirmish.bots.estimates import IDEAS, free_spots
from skirmish.systems.spy_skirmish.guards import mobile_beat, static_beat
from skirmish.systems.spy_skirmish.noticing import EARSHOT, camera_cone, cone_of
from skirmish.systems.spy_skirmish.state import Figure, Spy, lookouts, things
from skirmish.systems.spy_skirmish.tables import QUIET_MOVE, RUN

PATIENCE = 12.0
"""Inches of progress that a certain Alarm is worth, for each turn there is to spare."""


def _watched(lattice: Lattice, eye: Point, facing: float, reach: float, arc: float, shut: int) -> Flags:
    """A cone, with a margin for the width of a base and for the ground between nodes."""
    fx, fy = ahead((0, 0), facing, 1)
    dx, dy = lattice.x - eye[0], lattice.y - eye[1]
    forward, aside = dx * fx + dy * fy, np.abs(dx * fy - dy * fx)
    half = np.radians(min(arc, 359) / 2)
    inside = (aside * np.cos(half) - forward * np.sin(half) < 0.75) & (forward > -0.75 if arc < 180 else True)
    watched: Flags = inside & (dx * dx + dy * dy < (reach + 0.75) ** 2) & lattice.glimpsed(eye, shut)
    return watched


def lasting_dread(table: Spy, lattice: Lattice) -> Floats:
    """Ground that waiting will never clear: what sentries watch, and the beats of Static Guards."""
    dread = np.ones(len(lattice.at))
    for watcher in lookouts(table):
        cone = cone_of(table.setting, watcher)
        if watcher.duty and not watcher.duty.patrol:
            dread += 0.7 * (lattice.apart(watcher.duty.post) < EARSHOT)
        elif cone and cone.style == "glance":
            dread += 12 * _watched(lattice, watcher.at, watcher.facing, cone.reach, cone.arc, table.ledger.doors.shut)
    return dread


def _risks(table: Spy, lattice: Lattice, agent: Figure) -> tuple[Flags, Floats, list[tuple[Flags, Flags, int]]]:
    """Where he would be seen in passing, the risk of stopping at each node, and each Guard's hearing."""
    # Doors within reach are taken to be open, since he may open them on the way.
    near = [n for n, door in enumerate(table.setting.board.plan.doors) if dist(door.at, agent.at) < RUN]
    shut = table.ledger.doors.locked | table.ledger.doors.shut & ~sum(1 << n for n in near)
    seen, safe, hearing = np.zeros(len(lattice.at), dtype=bool), np.ones(len(lattice.at)), []
    for watcher in lookouts(table):
        duty, cone = watcher.duty, cone_of(table.setting, watcher)
        if watcher.id in dict(agent.charmed):
            continue
        if duty:
            bonus = ("softly softly" in agent.abilities) - duty.listening
            hearing.append((lattice.apart(watcher.at) < EARSHOT + 0.1, lattice.glimpsed(watcher.at, shut), bonus))
        if cone is None:
            continue
        seen |= _watched(lattice, watcher.at, watcher.facing, cone.reach, cone.arc, shut)
        if duty and duty.paused < table.turn:
            moves = [(static_beat(table, watcher, duty, m), p) for m, p in (("out", 2), ("left", 1), ("right", 1))]
            for beat, sixths in [(mobile_beat(table, watcher, duty), 6)] if duty.patrol else moves:
                safe *= 1 - _watched(lattice, beat.path[-1], beat.facing, cone.reach, cone.arc, shut) * sixths / 6
    cone = camera_cone(table.setting)
    for camera in things(table, "camera"):
        if not camera.done:
            safe *= ~_watched(lattice, camera.at, camera.facing, cone.reach, cone.arc, shut)
    return seen, safe, hearing


def quiet_moves(table: Spy, lattice: Lattice, agent: Figure, to_go: Floats) -> Iterator[Order]:
    seen, safe, hearing = _risks(table, lattice, agent)
    start, lead_in = lattice.entry(agent.at)
    plain = lattice.graph(table.ledger.doors.locked)
    dread = 1 + 30 * seen + sum((3.0 * heard for heard, _, _ in hearing), np.zeros(len(seen)))
    cost, before = shortest(lattice.weighted(plain, dread), start, 40 * RUN)

    # Sum lengths and gather watchers along every path at once, doubling the stride each pass.
    parent = np.where(before < 0, np.arange(len(before)), before)
    walked = _steps(cost, parent) / dread
    met = np.array([seen, *(heard for heard, _, _ in hearing), *(heard & sight for heard, sight, _ in hearing)])
    met[0, start] = False
    for _ in range(6):
        walked, met, parent = walked + walked[parent], met | met[:, parent], parent[parent]
    walked += lead_in
    quiet = safe * ~met[0]
    for number, (_, _, bonus) in enumerate(hearing, 1):
        bad_faces = 1 + met[number + len(hearing)] + (walked > QUIET_MOVE) - bonus
        quiet = quiet * (1 - met[number] * np.maximum(0, bad_faces) / 6)
    quiet[start] = safe[start] * (1 - seen[start])

    spare = table.setting.turn_limit - table.turn - min(to_go[start], 60) / 10 - 5
    scores = -to_go + 6 * (to_go == 0) - (1 - quiet) * PATIENCE * max(1.0, spare)
    free = free_spots(table, lattice, agent) & (walked <= RUN - 0.1)
    free[start] = True
    scores = np.where(free, scores, -np.inf)
    scores[start] -= 1
    for node in np.argsort(-scores, kind="stable")[:IDEAS].tolist():
        if node == start:
            yield Order(PASS)
        elif scores[node] > -np.inf:
            yield Order("move", ("shut",), _straightened([lattice.point(n) for n in way_back(before, node)]))


def _steps(cost: Floats, parent: Indices) -> Floats:
    """The cost of the last link on the way to each node."""
    reached = np.isfinite(cost)
    finite = np.where(reached, cost, 0)
    return np.where(reached, finite - finite[parent], np.inf)


def _straightened(points: list[Point]) -> Path:
    kept = points[:1]
    for point, following in pairwise(points[1:]):
        if nearest_on((kept[-1], following), point)[0] > 1e-3:
            kept.append(point)
    return (*kept, points[-1])
