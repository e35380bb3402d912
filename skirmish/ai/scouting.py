"""For bots that search the lattice: the ground that a cone watches, and the places from which a thing is touched."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from skirmish.engine.scene import Cone
from skirmish.engine.values import Point
from skirmish.geometry.lattice import Flags, Lattice
from skirmish.geometry.plane import BASE, CONTACT, ahead

MARGIN = 0.7
"""For the width of a base, and for the ground between two nodes."""


class Gaze(NamedTuple):
    at: Point
    facing: float
    cone: Cone
    shut: int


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


@lru_cache(1024)
def nodes_touching(lattice: Lattice, at: Point, radius: float) -> tuple[int, ...]:
    near = [n for n in lattice.within(at, radius + BASE + CONTACT).tolist() if n < lattice.spots]
    return tuple(n for n in near if lattice.board.in_contact(lattice.point(n), at, 0, radius)) or (
        lattice.entry(at)[0],
    )
