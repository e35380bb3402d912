"""Timing a walk on the lattice from one goal to the next, among eyes whose moves are foreseen.

Costs are in turns, and are worked backwards from the last turn that is foreseen. Unlike in `lookahead`, a goal need
only be touched, so he will dart in if he can get out again.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.ai.caching import kept
from skirmish.ai.cones import Pose, gaze
from skirmish.ai.ground import ELBOW_ROOM, InCones, LatticeGround, Spots
from skirmish.ai.lookahead import LOCK, NO_WAY, TRIES, Forecast, every_move, exposed_to, moves_from
from skirmish.ai.positioning import best_few
from skirmish.engine.values import Path, Point
from skirmish.geometry.plan import Doors
from skirmish.geometry.segments import Indices

PACE = 0.8  # The share of his move that he is expected to make good in a turn that is not foreseen.
SEEN = 3.0  # The detour worth making to save one inch in a cone that never moves.
SOONER = 0.02  # The share of the way still to go that each turn counts, so that he waits near his goal.
STILLNESS = 0.01  # A move must gain so many turns to be worth making.
A_DARE = 0.5  # And so many, for one that only seems to be seen to be worth putting to the rules.
_LAST_STEPS = 6

Turns = NDArray[np.float32]
"""An entry for each spot."""


class Leg(NamedTuple):
    """A walk to one of some spots, with the doors that will still be locked by then."""

    goals: Spots
    locked: int
    leaves: bool = False
    """Whether he is off the table as he arrives."""


class Timing(NamedTuple):
    """`places` are the best few that beat standing still. `dares` are better still, if the way there proves unseen."""

    turns: float
    places: Path
    dares: Path


class _Eyes(NamedTuple):
    """How many would see him at each spot, standing or passing."""

    standing: NDArray[np.uint8]
    passing: NDArray[np.uint8]


def _eyes_in(ground: LatticeGround, forecast: Forecast, turn: int, locked: int) -> _Eyes:
    poses, doors = (*forecast.fixed, *forecast.poses[turn]), Doors(forecast.doors.shut, locked)
    return _count(ground, forecast._replace(doors=doors, fixed=poses, poses=(), hunters=()))


@kept(4096)
def _count(ground: LatticeGround, forecast: Forecast) -> _Eyes:
    standing, passing = np.zeros((2, len(ground.stops)), np.uint8)
    for pose in forecast.fixed:
        stood, passed = exposed_to(ground, pose, forecast.cone, forecast.doors, forecast.gloom)
        standing += stood
        passing += passed
    return _Eyes(standing, passing)


@kept(256)
def _guess(ground: LatticeGround, leg: Leg, fixed: tuple[Pose, ...], forecast: Forecast) -> Turns:
    gazes = tuple(gaze(ground.lattice, *pose, forecast.cone, leg.locked) for pose in fixed)
    inches = ground.towards(leg.goals, leg.locked, LOCK, ((InCones(gazes), SEEN),)).costs
    return (np.minimum(inches, NO_WAY) / (PACE * forecast.move)).astype(np.float32)


@kept(128)
def _last_moves(ground: LatticeGround, leg: Leg, move: float) -> Indices:
    """A column for each spot within a move of a goal: that spot, the way, and last the goal.

    The spread of moves that serves elsewhere would often miss so small a mark.
    """
    ways = ground.towards(leg.goals, leg.locked, LOCK)
    rows = [np.flatnonzero(ways.costs <= move)]
    for _ in range(_LAST_STEPS):
        onward = ways.onward[rows[-1]]
        rows.append(np.where(onward < 0, rows[-1], onward))
    return np.stack(rows)


@kept(1024)
def _costs(ground: LatticeGround, legs: tuple[Leg, ...], forecast: Forecast, fear: float) -> Turns:
    """What it would cost, from then on, to end this turn's move at each spot."""
    last, nothing = len(forecast.poses) - 1, np.zeros(len(ground.stops), np.float32)
    bare = Forecast(forecast.move, forecast.cone, Doors(0, 0), ())
    onward, ending = [nothing] * (last + 1), nothing
    for leg in reversed(legs):
        goals, arrivals = list(leg.goals), _last_moves(ground, leg, forecast.move)
        ends, near, far = every_move(ground, forecast.move, leg.locked)
        guess = _guess(ground, leg, forecast.fixed, bare)
        starts = [guess + onward[last][goals].min()]
        for turn in range(last, 0, -1):
            standing = _eyes_in(ground, forecast, turn, leg.locked).standing
            ending = starts[-1] + np.float32(SOONER) * guess
            ending[goals] = np.minimum(ending[goals], onward[turn][goals])
            ending += 1 + np.float32(fear) * standing
            if leg.leaves:
                ending[goals] = 1
            if turn == 1:
                break
            passing = _eyes_in(ground, forecast, turn - 1, leg.locked).passing
            seen = np.maximum(np.maximum(passing.take(ends), passing.take(near)), passing.take(far))
            seen[0] = 0
            start = (ending.take(ends) + np.float32(fear) * seen).min(axis=0)
            arriving = ending[arrivals[-1]] + np.float32(fear) * passing[arrivals].max(axis=0)
            start[arrivals[0]] = np.minimum(start[arrivals[0]], arriving)
            starts.append(start)
        onward = [nothing, *reversed(starts)]
    return ending


def timed(
    ground: LatticeGround, at: Point, legs: tuple[Leg, ...], forecast: Forecast, fear: float, taken: Path
) -> Timing:
    """This turn's move. `fear` is the turns that it is worth to pass one eye unseen, or to stand unseen by it."""
    ways = moves_from(ground, at, forecast.move, forecast.doors.locked)
    spots, seen = ways[0], _eyes_in(ground, forecast, 0, forecast.doors.locked).passing[ways].max(axis=0)
    seen[0] = 0
    costs = _costs(ground, legs, forecast._replace(hunters=()), fear)[spots].astype(float)
    costs[0] -= STILLNESS
    for other in taken:
        costs[1:][ground.lattice.apart(other)[spots[1:]] < ELBOW_ROOM] = np.inf
    wary = costs + fear * seen
    places = tuple(ground.point(spots[n]) for n in best_few(-wary, TRIES, above=-wary[0]))
    dares = tuple(ground.point(spots[n]) for n in best_few(-costs, 1, above=A_DARE - wary.min()))
    return Timing(float(wary.min()), places, dares)
