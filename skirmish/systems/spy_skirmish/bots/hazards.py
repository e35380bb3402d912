"""What the watchers threaten, as plain values that can key a cache, and as masks over the lattice."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from skirmish.ai.scouting import Gaze, gaze, watched
from skirmish.engine.scene import Cone
from skirmish.engine.values import Point
from skirmish.geometry.lattice import Lattice
from skirmish.geometry.plane import ahead, bearing, samples
from skirmish.rules.mission.patrols import patrol_stop
from skirmish.rules.mission.state import things
from skirmish.systems.spy_skirmish.guards import stride_of
from skirmish.systems.spy_skirmish.noticing import EARSHOT, camera_cone, cone_of
from skirmish.systems.spy_skirmish.state import Figure, Spy, lookouts
from skirmish.systems.spy_skirmish.tables import RUN, TETHER


class Hazards(NamedTuple):
    """Cones now, as they are and with doors opened; cones later this turn, each with its chance; cones next turn;
    and ears, with their bonuses.
    """

    gazes: tuple[tuple[Gaze, Gaze], ...]
    later: tuple[tuple[Gaze, float], ...]
    next_turn: tuple[Gaze, ...]
    ears: tuple[tuple[Point, int, int], ...]


@lru_cache(4096)
def _matters(lattice: Lattice, start: int, locked: int, at: Point, reach: float) -> bool:
    """Whether a watcher is near enough to anywhere that a move from `start` could go."""
    return bool((lattice.walk(lattice.point(start), locked)[lattice.within(at, reach)] <= RUN).any())


@lru_cache(5120)
def _crosses(lattice: Lattice, start: int, locked: int, looking: Gaze) -> bool:
    return bool((lattice.walk(lattice.point(start), locked)[watched(lattice, looking)] <= RUN).any())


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
        stride = stride_of(table, watcher)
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
                stop = gaze(lattice, *patrol_stop(duty.patrol, duty.along, duty.forward, far), cone, doors.shut)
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
