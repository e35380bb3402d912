"""The visibility polygon, by an angular sweep over segments that do not cross."""

from math import cos, pi, radians, sin, tau

import numpy as np

from skirmish.engine.values import Path, Point
from skirmish.geometry.segments import Floats, Indices

_BATCH = 48
_REVERSED = np.array([2, 3, 0, 1])
_WORTH_CULLING = 64
_ARC_STEP = radians(2)
"""At 10" a chord of this angle is 0.0015" short of the arc."""


def columns(segments: Floats) -> Floats:
    """Segments as the four rows x1, y1, x2, y2 that `sweep` takes."""
    return np.ascontiguousarray(segments.reshape(-1, 4).T)


def sweep(walls: Floats, eye: Point, facing: float, arc: float, reach: float) -> Path:
    """The outline of what `eye` sees within `reach`, over `arc` degrees about `facing`."""
    start, span = radians(facing - 90 - arc / 2), radians(arc)
    x1, y1, x2, y2 = _clipped(_candidates(walls, eye, reach), reach)
    ends = (np.arctan2(np.concatenate([y1, y2]), np.concatenate([x1, x2])) - start) % tau
    turns = np.sort(np.concatenate([ends[ends < span], [0.0, span]]))
    # A sliver between two ends that should coincide is rounding, not a gap to see through.
    wide = turns[1:] - turns[:-1] > 1e-9
    low, high = turns[:-1][wide], turns[1:][wide]
    cross, dx, dy = x1 * y2 - y1 * x2, x2 - x1, y2 - y1
    nearest = np.full(len(low), -1)
    if len(x1):
        middle = (low + high) / 2 + start
        # Each segment is measured only along the rays that meet it, which are few.
        first, last = ends[: len(x1)], ends[len(x1) :]
        first = np.where((first > last) & (first - last < 1e-6), last, first)  # Edge on, not all the way round.
        within = middle[:, None] - start
        ray, wall_met = np.divmod(((within >= first) ^ (within > last) ^ (first > last)).ravel().nonzero()[0], len(x1))
        closeness = np.zeros((len(low), len(x1)))
        closeness[ray, wall_met] = (
            np.cos(middle)[ray] * (dy / cross)[wall_met] - np.sin(middle)[ray] * (dx / cross)[wall_met]
        )
        best = closeness.argmax(axis=1)
        nearest = np.where(closeness[np.arange(len(best)), best] > 0, best, -1)
    firsts = np.concatenate([[True], nearest[1:] != nearest[:-1]]).nonzero()[0]
    lasts = np.concatenate([firsts[1:], [len(low)]]) - 1
    seen, sides = nearest[firsts], np.array([low[firsts], high[lasts]])
    c, s = np.cos(sides + start), np.sin(sides + start)
    depth: Floats | float = reach
    if len(x1):
        depth = 1 / np.maximum(1 / reach, (c * dy[seen] - s * dx[seen]) / cross[seen] * (seen >= 0))
    corners = list(zip((eye[0] + c * depth).T.ravel().tolist(), (eye[1] + s * depth).T.ravel().tolist(), strict=True))
    for run in (seen < 0).nonzero()[0].tolist()[::-1]:
        a, b = sides[:, run].tolist()
        bends = (start + n * _ARC_STEP for n in range(int(a / _ARC_STEP) + 1, int(b / _ARC_STEP - 1e-9) + 1))
        corners[2 * run + 1 : 2 * run + 1] = [(eye[0] + cos(t) * reach, eye[1] + sin(t) * reach) for t in bends]
    return (eye, *corners) if arc < 360 else tuple(corners)


def _candidates(walls: Floats, eye: Point, reach: float) -> Floats:
    """The segments that may be seen, relative to the eye and each running clockwise about it."""
    walls = walls - np.array([*eye, *eye])[:, None]
    x1, y1, x2, y2 = walls
    dx, dy, cross = x2 - x1, y2 - y1, x1 * y2 - y1 * x2
    share = np.minimum(np.maximum(-(x1 * dx + y1 * dy) / (dx * dx + dy * dy + 1e-300), 0), 1)
    near = (x1 + share * dx) ** 2 + (y1 + share * dy) ** 2
    keep = ((near < reach * reach) & (np.abs(cross) > 1e-12)).nonzero()[0]
    if len(keep) > _WORTH_CULLING:
        keep = keep[_in_front(walls.take(keep, axis=1), near[keep])]
    walls = walls.take(keep, axis=1)
    clockwise: Floats = np.where(cross[keep] > 0, walls, walls.take(_REVERSED, axis=0))
    return clockwise


def _in_front(walls: Floats, near: Floats) -> Indices:
    """Takes segments from near to far, a batch at a time, dropping those behind what is already taken."""
    # Single precision is several times faster, and ends that are shared still get equal angles.
    turns = np.arctan2(walls[1::2].astype(np.float32), walls[0::2].astype(np.float32))
    low, high = np.minimum(*turns), np.maximum(*turns)
    square = walls * walls
    far = np.maximum(square[0] + square[1], square[2] + square[3])
    # One seen almost end to end could be on either side, so it neither hides nor is hidden.
    awkward = high - low > pi - 0.01
    wraps = high - low > pi + 0.01
    low, high = np.where(wraps, high, low), np.where(wraps, np.add(low, tau), high)
    unsure = awkward ^ wraps
    waiting, taken = (~unsure).nonzero()[0], [unsure.nonzero()[0]]
    screens: list[tuple[float, float]] = []
    depth = 0.0
    while len(waiting) > _BATCH:
        waiting = waiting[near[waiting].argpartition(_BATCH)]
        front, waiting = waiting[:_BATCH], waiting[_BATCH:]
        taken.append(front)
        depth = max(depth, far[front].max())
        screens = _merged(screens, list(zip(low[front].tolist(), high[front].tolist(), strict=True)))
        starts, ends = np.array([(-9.0, -9.0), *screens], dtype=np.float32).T.copy()
        shows = high[waiting] > ends.take(starts.searchsorted(low[waiting], "right") - 1)
        waiting = waiting.compress(shows | (near[waiting] <= depth))
    return np.concatenate([*taken, waiting])


def _merged(screens: list[tuple[float, float]], more: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Runs of angle, each also a turn earlier or later where that overlaps the range in use."""
    spans = sorted(screens + more + [(-4.0, high - tau) for _, high in more if high > pi])
    runs, (start, end) = [], spans[0]
    for low, high in spans:
        if low > end + 1e-6:
            runs.append((start, end))
            start, end = low, high
        elif high > end:
            end = high
    if runs and runs[0][0] < -pi < pi < end:
        end = max(end, runs[0][1] + tau)
    return [*runs, (start, end)]


def _clipped(walls: Floats, reach: float) -> Floats:
    """Segments cut to the circle of sight, so that the outline turns exactly where one leaves it."""
    x1, y1, x2, y2 = walls
    if not len(x1) or (walls * walls).max() * 2 < reach * reach:
        return walls
    dx, dy = x2 - x1, y2 - y1
    a, b = dx * dx + dy * dy, x1 * dx + y1 * dy
    root = np.sqrt(np.maximum(0, b * b - a * (x1 * x1 + y1 * y1 - reach * reach)))
    enter, leave = np.maximum(0, (-b - root) / a), np.maximum(0, 1 - (-b + root) / a)
    cut = np.array([x1 + enter * dx, y1 + enter * dy, x2 - leave * dx, y2 - leave * dy])
    return cut[:, cut[0] * cut[3] - cut[1] * cut[2] > 1e-12]
