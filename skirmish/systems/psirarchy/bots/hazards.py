"""What the watchers threaten in the turns ahead, as plain values that can key a cache."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np

from skirmish.ai.scouting import gaze, watched
from skirmish.engine.scene import Cone
from skirmish.engine.values import Point
from skirmish.engine.world import Table, World
from skirmish.geometry.lattice import Flags, Lattice
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import ahead
from skirmish.rules.mission.state import active
from skirmish.systems.psirarchy.noticing import Eye, cameras
from skirmish.systems.psirarchy.secrets import turns_foreseen
from skirmish.systems.psirarchy.state import Figure, Ledger, Op, Setting, has_a_will, is_roused
from skirmish.systems.psirarchy.tables import MOVE, OPPOSITION
from skirmish.systems.psirarchy.watchers import AT_HIS_POST, beats_ahead

HORIZON = 5

Pose = tuple[Point, float]


class Hazards(NamedTuple):
    """`poses` are where the eyes are now, and then after each of their moves. `fixed` ones never move."""

    cone: Cone
    doors: Doors
    fixed: tuple[Pose, ...]
    poses: tuple[tuple[Pose, ...], ...]
    hunters: tuple[Point, ...]


def _poses(table: Op, lattice: Lattice, watcher: Figure) -> tuple[Pose, ...]:
    """One whose moves are unknown is taken to walk straight on."""
    if watcher.duty is None or has_a_will(table, watcher):
        return ((watcher.at, watcher.facing), (_straight_on(lattice, watcher.at, watcher.facing), watcher.facing))
    turns = min(HORIZON, turns_foreseen(table, watcher))
    lure = watcher.lure and (watcher.lure[0], watcher.lure[1] - table.turn + 1)
    timeless = watcher._replace(hidden=False, veiled=False, roused=0, dazed=int(watcher.dazed >= table.turn), lure=lure)
    return _rounds(table.setting, timeless, table.ledger.doors, turns)


@lru_cache(4096)
def _rounds(setting: Setting, watcher: Figure, doors: Doors, turns: int) -> tuple[Pose, ...]:
    """As if he were alone on the table in the first turn, so that the answer serves in any turn of any game."""
    alone = Table(setting, World({watcher.id: watcher}, Ledger(doors), (), 1))
    beats = beats_ahead(alone, watcher, turns)
    return ((watcher.at, watcher.facing), *((beat.path[-1], beat.facing) for beat in beats))


@lru_cache(1024)
def _straight_on(lattice: Lattice, at: Point, facing: float) -> Point:
    return lattice.board.footing.slide(at, ahead(at, facing, MOVE), -1)


def _stays(table: Op, eye: Eye) -> bool:
    if not isinstance(eye, Figure):
        return True
    posted = eye.duty and not eye.duty.patrol and dist(eye.at, eye.duty.post) <= AT_HIS_POST
    return bool(posted and not has_a_will(table, eye))


def hazards(table: Op, lattice: Lattice, agent: Figure) -> Hazards:
    """An eye that remembers him has no more harm to do by looking."""
    remembering = [notice.by for notice in table.ledger.notices if notice.of == agent.id]
    every: list[Eye] = [*active(table, OPPOSITION), *cameras(table)]
    fresh = [eye for eye in every if eye.id not in remembering]
    rounds = [_poses(table, lattice, eye) for eye in fresh if isinstance(eye, Figure) and not _stays(table, eye)]
    dazed = [(eye.at, eye.facing) for eye in fresh if isinstance(eye, Figure) and eye.dazed >= table.turn]
    turns = range(max((2, *map(len, rounds))))
    return Hazards(
        table.setting.cone,
        table.ledger.doors,
        tuple((eye.at, eye.facing) for eye in fresh if _stays(table, eye)),
        tuple(tuple(each[turn] for each in rounds if each[turn:] and (turn or each[0] not in dazed)) for turn in turns),
        tuple(eye.at for eye in every if isinstance(eye, Figure) and is_roused(table, eye)),
    )


@lru_cache(4096)
def exposed(lattice: Lattice, poses: tuple[Pose, ...], cone: Cone, doors: Doors) -> tuple[Flags, Flags]:
    """Where he would be seen standing, and where passing. He shuts doors behind him, but must open them to pass."""
    standing, passing = np.zeros((2, len(lattice.at)), dtype=bool)
    for at, facing in poses:
        standing |= watched(lattice, gaze(lattice, at, facing, cone, doors.shut))
        passing |= watched(lattice, gaze(lattice, at, facing, cone, doors.locked))
    return standing, standing | passing & lattice.by_door
