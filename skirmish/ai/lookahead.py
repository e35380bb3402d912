"""Choosing a move on the lattice by ground gained against being seen, as many turns ahead as can be foreseen."""

from typing import NamedTuple

import numpy as np

from skirmish.ai.caching import kept
from skirmish.ai.cones import Pose, gaze, watched
from skirmish.ai.ground import InCones, LatticeGround, Spots
from skirmish.ai.positioning import best_few
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.lattice import Flags
from skirmish.geometry.paths import shortest
from skirmish.geometry.plan import Doors
from skirmish.geometry.segments import Floats, Indices

TRIES = 3  # The rules may refuse the best spot.
LOCK = 70.0  # The detour worth making to avoid a lock that nobody has opened yet.
SEEN = 12.0  # The detour worth making to save one inch in a cone that never moves.
ARRIVAL = 2.0  # The inches that standing on the goal is worth besides.
STILLNESS = 0.2  # A move must gain so many inches to be worth making.
HUNTED = 6.0  # The inches that it is worth to stay out of a hunter's reach.
HUNTERS_ARM = 1.2  # How much further than his move a hunter reaches.
DELAY = 0.25  # The share of the way still to go that each turn counts, so that of two safe plans the sooner wins.
NO_WAY = 1e4  # In place of infinity, which cannot be added to and compared.
_DEEPEST = 6  # The spots on the way of one move.
_WIDEST = 32  # The moves from each spot that are considered in later turns.


class Gloom(NamedTuple):
    """The zones that are unlit, and how far anyone sees into them."""

    zones: tuple[Id, ...] = ()
    sight: float = 0.0


class Forecast(NamedTuple):
    """`poses` are where the eyes are now, and then after each of their moves. `fixed` ones never move."""

    move: float
    cone: Cone
    doors: Doors
    fixed: tuple[Pose, ...]
    poses: tuple[tuple[Pose, ...], ...] = ()
    hunters: Path = ()
    gloom: Gloom = Gloom()

    def only_fixed(self) -> "Forecast":
        """With every door open that can be."""
        return Forecast(self.move, self.cone, Doors(self.doors.locked, self.doors.locked), self.fixed, gloom=self.gloom)

    def without(self, pose: Pose) -> "Forecast":
        return self._replace(fixed=tuple(each for each in self.fixed if each != pose))


@kept(8192)
def exposed_to(ground: LatticeGround, pose: Pose, cone: Cone, doors: Doors, gloom: Gloom) -> tuple[Flags, Flags]:
    """Where he would be seen standing, and where passing. He shuts doors behind him, but must open them to pass."""
    standing, passing = (_in_sight(ground, pose, cone, shut, gloom) for shut in (doors.shut, doors.locked))
    return standing, standing | passing & ground.lattice.by_door


def _in_sight(ground: LatticeGround, pose: Pose, cone: Cone, shut: int, gloom: Gloom) -> Flags:
    lattice = ground.lattice
    seen = watched(lattice, gaze(lattice, *pose, cone, shut))
    if not gloom.zones:
        return seen
    near = watched(lattice, gaze(lattice, *pose, cone._replace(reach=min(cone.reach, gloom.sight)), shut))
    return np.where(_unlit(ground, gloom.zones), near, seen)


@kept(16)
def _unlit(ground: LatticeGround, zones: tuple[Id, ...]) -> Flags:
    return np.isin(np.arange(len(ground.stops)), [spot for zone in zones for spot in ground.inside(zone)])


@kept(4096)
def exposed(
    ground: LatticeGround, poses: tuple[Pose, ...], cone: Cone, doors: Doors, gloom: Gloom
) -> tuple[Flags, Flags]:
    """The same, by any of several eyes."""
    standing, passing = np.zeros((2, len(ground.stops)), dtype=bool)
    for pose in poses:
        stood, passed = exposed_to(ground, pose, cone, doors, gloom)
        standing |= stood
        passing |= passed
    return standing, passing


@kept(256)
def distances_to(ground: LatticeGround, goals: Spots, locked: int, fixed: Forecast | None = None) -> Floats:
    """With `fixed`, the long way round the cones that never move."""
    if not goals:
        return np.zeros(len(ground.stops))
    gazes = tuple(gaze(ground.lattice, *pose, fixed.cone, locked) for pose in fixed.fixed) if fixed else ()
    return np.minimum(ground.towards(goals, locked, LOCK, ((InCones(gazes), SEEN),)).costs, NO_WAY)


def moves_from(ground: LatticeGround, at: Point, far: float, locked: int) -> Indices:
    """A column for staying, then one for each spot within a move, the furthest first: the spot, and the way back."""
    start, lead_in = ground.lattice.entry(at)
    return _moves(ground, start, max(0.0, far - lead_in), locked)


@kept(8192)
def _moves(ground: LatticeGround, start: int, far: float, locked: int) -> Indices:
    cost, before = shortest(ground.lattice.graph(locked), start, far)
    spots = np.flatnonzero((cost < np.inf) & (cost > 0) & ground.stops)
    rows = [np.concatenate([[start], spots[np.argsort(-cost[spots], kind="stable")]])]
    for _ in range(_DEEPEST):
        previous = before[rows[-1]]
        rows.append(np.where(previous < 0, start, previous))
    return np.stack(rows).astype(np.int32)


@kept(12)
def every_move(ground: LatticeGround, move: float, locked: int) -> tuple[Indices, Indices, Indices]:
    """For later turns, a spread of the moves from every spot: where each ends, and two spots on its way."""
    ends, near, far = np.tile(np.arange(len(ground.stops)), (3, _WIDEST, 1))
    for start in np.flatnonzero(ground.stops).tolist():
        ways = _moves(ground, start, move, locked)
        ways = ways[:, ((ways.shape[1] - 1) * np.linspace(0, 1, _WIDEST) ** 1.3).round().astype(np.intp)]
        ways[:, 0] = start
        ends[:, start], far[:, start], near[:, start] = ways[:3]
    return ends, near, far


def _exposed_in(ground: LatticeGround, forecast: Forecast, turn: int) -> tuple[Flags, Flags]:
    return exposed(ground, (*forecast.fixed, *forecast.poses[turn]), forecast.cone, forecast.doors, forecast.gloom)


@kept(1024)
def _prospects(ground: LatticeGround, goals: Spots, forecast: Forecast, fear: float) -> Floats:
    """What it would cost, from then on, to end this turn's move at each spot."""
    to_go = distances_to(ground, goals, forecast.doors.locked, forecast.only_fixed())
    to_go = (to_go - ARRIVAL * (to_go == 0)).astype(np.float32)
    ends, near, far = every_move(ground, forecast.move, forecast.doors.locked)
    cost: Floats = to_go
    for turn in range(len(forecast.poses) - 1, 0, -1):
        standing, passing = _exposed_in(ground, forecast, turn)
        if turn < len(forecast.poses) - 1:
            seen = passing.take(ends) | passing.take(near) | passing.take(far)
            seen[0] = False
            cost = (cost.take(ends) + seen * np.float32(fear)).min(axis=0) + DELAY * to_go
        cost = cost + standing * np.float32(fear)
    return cost


@kept(8192)
def unseen_moves(ground: LatticeGround, at: Point, goals: Spots, forecast: Forecast, fear: float, taken: Path) -> Path:
    """The best few places that beat standing still. `fear` is the inches of progress that being seen must buy."""
    ways = moves_from(ground, at, forecast.move, forecast.doors.locked)
    spots, seen = ways[0], np.logical_or.reduce(_exposed_in(ground, forecast, 0)[1][ways])
    seen[0] = False
    costs = _prospects(ground, goals, forecast._replace(hunters=()), fear)[spots] + fear * seen
    costs[0] -= STILLNESS
    for hunter in forecast.hunters:
        costs += HUNTED * (ground.lattice.apart(hunter)[spots] < forecast.move + HUNTERS_ARM)
    for other in taken:
        costs[1:][ground.lattice.apart(other)[spots[1:]] < 1.0] = np.inf
    return tuple(ground.point(spots[n]) for n in best_few(-costs, TRIES, above=-costs[0]))
