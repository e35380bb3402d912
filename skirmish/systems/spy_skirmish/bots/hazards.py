"""What the watchers threaten, as plain values that can key a cache, and as masks over the lattice."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np

from skirmish.engine.scene import Cone
from skirmish.engine.values import Path, Point
from skirmish.geometry.lattice import Flags, Lattice
from skirmish.geometry.plane import ahead, bearing, length, point_along, samples
from skirmish.systems.common.state import things
from skirmish.systems.spy_skirmish.noticing import EARSHOT, camera_cone, cone_of
from skirmish.systems.spy_skirmish.state import Figure, Spy, lookouts
from skirmish.systems.spy_skirmish.tables import RUN, TETHER

MARGIN = 0.7
"""For the width of a base, and for the ground between two nodes."""


class Gaze(NamedTuple):
    at: Point
    facing: float
    cone: Cone
    shut: int


class Hazards(NamedTuple):
    """Cones now, as they are and with doors opened; cones later this turn, each with its chance; cones next turn;
    and ears, with their bonuses.
    """

    gazes: tuple[tuple[Gaze, Gaze], ...]
    later: tuple[tuple[Gaze, float], ...]
    next_turn: tuple[Gaze, ...]
    ears: tuple[tuple[Point, int, int], ...]


@lru_cache(2560)
def gaze(lattice: Lattice, at: Point, facing: float, cone: Cone, shut: int) -> Gaze:
    return Gaze(at, facing, cone, shut & lattice.board.sight.doors_near(at, cone.reach + 1))


@lru_cache(1280)
def watched(lattice: Lattice, looking: Gaze) -> Flags:
    eye, facing, (reach, arc, _), shut = looking
    fx, fy = ahead((0, 0), facing, 1)
    nodes = lattice.within(eye, reach + MARGIN)
    dx, dy = lattice.x[nodes] - eye[0], lattice.y[nodes] - eye[1]
    forward, aside, half = dx * fx + dy * fy, np.abs(dx * fy - dy * fx), np.radians(min(arc, 359) / 2)
    inside = (aside * np.cos(half) - forward * np.sin(half) < MARGIN) & ((forward > -MARGIN) | (arc >= 180))
    mask = np.zeros(len(lattice.at), dtype=bool)
    mask[nodes[inside]] = True
    return mask & lattice.glimpsed(eye, reach + 1, shut)


@lru_cache(4096)
def _matters(lattice: Lattice, start: int, locked: int, at: Point, reach: float) -> bool:
    """Whether a watcher is near enough to anywhere that a move from `start` could go."""
    return bool((lattice.walk(lattice.point(start), locked)[lattice.within(at, reach)] <= RUN).any())


@lru_cache(5120)
def _crosses(lattice: Lattice, start: int, locked: int, looking: Gaze) -> bool:
    return bool((lattice.walk(lattice.point(start), locked)[watched(lattice, looking)] <= RUN).any())


@lru_cache(1024)
def _patrol_stop(patrol: Path, along: float, forward: bool, far: float) -> tuple[Point, float]:
    """Where a patrol takes a Guard if nothing is in his way."""
    whole = length(patrol)
    along = ((along if forward else 2 * whole - along) + far) % (2 * whole) or 2 * whole
    return point_along(patrol, along) if along <= whole + 1e-6 else point_along(patrol[::-1], along - whole)


@lru_cache(512)
def _static_gazes(
    lattice: Lattice, at: Point, facing: float, post: Point, outward: float, cone: Cone
) -> list[tuple[Gaze, float]]:
    """Roughly where a Static Guard's roll may leave him looking: to the nearest node, with every door shut."""
    away = bearing(post, at) if dist(at, post) > 0.01 else outward
    found = []
    for turned, far, sixths in ((away, 2, 2), (facing - 90, 3, 1), (facing + 90, 3, 1)):
        end = ahead(at, turned, far)
        if dist(end, post) > TETHER:
            turned = bearing(end, post)
            end = ahead(end, turned, 2 * (dist(end, post) - TETHER))
        end = lattice.point(lattice.entry(lattice.board.footing.slide(at, end, -1))[0])
        found.append((gaze(lattice, end, round(turned / 10) * 10 % 360, cone, -1), sixths / 6))
    return found


def hazards(table: Spy, lattice: Lattice, agent: Figure) -> Hazards:
    doors, start = table.ledger.doors, lattice.entry(agent.at)[0]
    # He may open any door within his reach on the way.
    ajar = doors.locked | doors.shut & ~lattice.board.sight.doors_near(agent.at, RUN)
    gazes, later, next_turn, ears = [], [], [], []
    for watcher in lookouts(table):
        duty, cone = watcher.duty, cone_of(table.setting, watcher)
        stride = 0.0 if duty is None else table.setting.rules.patrol_speed if duty.patrol else 3.0
        reach = max(EARSHOT if duty else 0, cone.reach + stride if cone else 0)
        if watcher.id in dict(agent.charmed) or not _matters(lattice, start, doors.locked, watcher.at, reach + 1):
            continue
        if duty and _matters(lattice, start, doors.locked, watcher.at, EARSHOT + 0.2):
            bonus = ("softly softly" in agent.abilities) - duty.listening
            ears.append((watcher.at, bonus, ajar & lattice.board.sight.doors_near(watcher.at, EARSHOT + 1)))
        if cone is None:
            continue
        now, opened = (gaze(lattice, watcher.at, watcher.facing, cone, shut) for shut in (doors.shut, ajar))
        gazes.append((now, opened))
        if duty and duty.patrol:
            first = max(duty.paused + 1, table.turn)
            for turn in range(first, table.turn + 2):
                far = (turn - first + 1) * table.setting.rules.patrol_speed
                stop = gaze(lattice, *_patrol_stop(duty.patrol, duty.along, duty.forward, far), cone, doors.shut)
                later += [(stop, 1.0)] * (turn == table.turn)
                next_turn += [stop] * (turn > table.turn)
        elif duty and duty.paused < table.turn and dist(watcher.at, agent.at) < RUN + cone.reach:
            later += _static_gazes(lattice, watcher.at, watcher.facing, duty.post, duty.outward, cone)
        elif watcher.rank == "civilian":
            later.append((gaze(lattice, watcher.at, 0, cone._replace(arc=360), doors.shut), 0.3))
    cone = camera_cone(table.setting)
    later += [(gaze(lattice, c.at, c.facing, cone, doors.shut), 1.0) for c in things(table, "camera") if not c.done]
    # What cannot touch this move is left out, so that positions which differ only there share their answers.
    return Hazards(
        tuple(pair for pair in gazes if _crosses(lattice, start, doors.locked, pair[1])),
        tuple(entry for entry in later if _crosses(lattice, start, doors.locked, entry[0])),
        tuple(looking for looking in next_turn if _crosses(lattice, start, doors.locked, looking)),
        tuple(ears),
    )


class Fixtures(NamedTuple):
    """What waiting will never clear: sentries' cones, and the ground that each Guard keeps returning to."""

    gazes: tuple[tuple[Gaze, float], ...] = ()
    beats: tuple[Point, ...] = ()


def fixtures(table: Spy, lattice: Lattice) -> Fixtures:
    gazes, beats = [], list[Point]()
    for watcher in lookouts(table):
        if watcher.duty:
            beats += samples(watcher.duty.patrol, 5.0) if watcher.duty.patrol else [watcher.duty.post] * 2
        elif (cone := cone_of(table.setting, watcher)) and cone.style == "glance":
            # A Goon's cone can be put out with one silenced shot. Anyone else's has to be walked round.
            looking = gaze(lattice, watcher.at, watcher.facing, cone, table.setting.board.doors.shut)
            gazes.append((looking, 3.0 if watcher.rank == "goon" else 20.0))
    return Fixtures(tuple(gazes), tuple(beats))
