"""The spots of the lattice that a cone of sight watches."""

from typing import NamedTuple

import numpy as np

from skirmish.ai.caching import kept
from skirmish.engine.scene import Cone
from skirmish.engine.values import Point
from skirmish.geometry.lattice import Flags, Lattice, Nodes
from skirmish.geometry.plane import ahead

MARGIN = 0.7  # For the width of a base, and for the ground between two spots.

Pose = tuple[Point, float]
"""Where an eye is, and which way it faces."""


class Gaze(NamedTuple):
    """A cone in its place. `shut` has only the doors near it, so that one answer serves many positions."""

    at: Point
    facing: float
    cone: Cone
    shut: int


@kept(8192)
def gaze(lattice: Lattice, at: Point, facing: float, cone: Cone, shut: int) -> Gaze:
    return Gaze(at, facing, cone, shut & lattice.board.sight.doors_near(at, cone.reach + 1))


@kept(2048)
def faced(lattice: Lattice, looking: Gaze) -> Nodes:
    """What a cone would watch if there were no walls."""
    eye, facing, (reach, arc, _), _ = looking
    fx, fy = ahead((0, 0), facing, 1)
    nodes = lattice.within(eye, reach + MARGIN)
    dx, dy = lattice.x[nodes] - eye[0], lattice.y[nodes] - eye[1]
    forward, aside, half = dx * fx + dy * fy, np.abs(dx * fy - dy * fx), np.radians(min(arc, 359) / 2)
    inside = (aside * np.cos(half) - forward * np.sin(half) < MARGIN) & ((forward > -MARGIN) | (arc >= 180))
    found: Nodes = nodes[inside]
    return found


@kept(2048)
def watched(lattice: Lattice, looking: Gaze) -> Flags:
    mask = np.zeros(len(lattice.at), dtype=bool)
    mask[faced(lattice, looking)] = True
    return mask & lattice.glimpsed(looking.at, looking.cone.reach + 1, looking.shut)


@kept(1024)
def walked_on(lattice: Lattice, at: Point, facing: float, far: float) -> Pose:
    """Where a watcher whose orders are unknown would be, if he walked straight on."""
    return lattice.board.footing.slide(at, ahead(at, facing, far), -1), facing
