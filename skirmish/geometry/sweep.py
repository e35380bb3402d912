"""The outline of what an eye sees, by an angular sweep over segments that do not cross.

The directions of the segments' ends divide the view into wedges. All through one wedge the same segment is nearest, or
none is, so the outline follows that segment or the circle of sight.
"""

from math import cos, pi, radians, sin, tau

import numpy as np

from skirmish.engine.values import Path, Point
from skirmish.geometry.segments import Floats, Indices

_WORTH_CULLING = 64
"""With more segments in reach than this, it pays to drop the hidden ones first."""

_BATCH = 48
"""How many of the nearest segments are taken at a time, to hide those behind them."""

_REVERSED = np.array([2, 3, 0, 1])
"""The order of rows that swaps the two ends of each segment."""

_SECTORS = 512
"""The directions in which the depth of a view is noted, to pass over most points at once."""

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
    nearest = _nearest((low + high) / 2 + start, start, ends, dx / cross, dy / cross)
    # Wedges in a row that see the same segment make one run, and each run has a corner at both sides.
    firsts = np.concatenate([[True], nearest[1:] != nearest[:-1]]).nonzero()[0]
    lasts = np.concatenate([firsts[1:], [len(low)]]) - 1
    seen, sides = nearest[firsts], np.array([low[firsts], high[lasts]])
    c, s = np.cos(sides + start), np.sin(sides + start)
    depth: Floats | float = reach
    if len(x1):
        closeness = np.where(seen >= 0, (c * dy[seen] - s * dx[seen]) / cross[seen], 0)
        depth = 1 / np.maximum(1 / reach, closeness)
    corners = list(zip((eye[0] + c * depth).T.ravel().tolist(), (eye[1] + s * depth).T.ravel().tolist(), strict=True))
    # A run that sees no segment follows the circle. The last is filled in first, so that the others stay in place.
    for run in reversed((seen < 0).nonzero()[0].tolist()):
        a, b = sides[:, run].tolist()
        bends = (start + n * _ARC_STEP for n in range(int(a / _ARC_STEP) + 1, int(b / _ARC_STEP - 1e-9) + 1))
        corners[2 * run + 1 : 2 * run + 1] = [(eye[0] + cos(t) * reach, eye[1] + sin(t) * reach) for t in bends]
    return (eye, *corners) if arc < 360 else tuple(corners)


def may_be_within(outline: Floats, x: Floats, y: Floats) -> Indices:
    """Which of some points may be inside the closed outline of a whole circle's sweep. All are relative to the eye.

    It misses none, and passes few others: only those nearer than the outline ever gets in about their direction.
    """
    across, down = outline.T
    turns, far = np.arctan2(down, across) * (_SECTORS / tau), across * across + down * down
    # Each edge covers a run of sectors, with one to spare at each end. One that is end on may seem to turn back a hair.
    firsts = np.floor(turns[:-1]).astype(np.intp) - 1
    counts = ((turns[1:] - turns[:-1] + 0.01) % _SECTORS).astype(np.intp) + 4
    sectors = np.arange(counts.sum()) + (firsts + counts - counts.cumsum()).repeat(counts)
    depth = np.zeros(_SECTORS)
    np.maximum.at(depth, sectors % _SECTORS, np.maximum(far[:-1], far[1:]).repeat(counts))
    # Single precision is several times faster.
    sector = np.floor(np.arctan2(y, x, dtype=np.float32) * (_SECTORS / tau)).astype(np.intp)
    return np.flatnonzero(x * x + y * y <= depth.take(sector) + 0.01)


def _nearest(rays: Floats, start: float, ends: Floats, run_x: Floats, run_y: Floats) -> Indices:
    """The first segment that a ray at each angle meets, or -1.

    `ends` has the angles from `start` of the segments' first ends, then of their last. The runs are scaled so that the
    cross product of one with a ray is one over the distance at which they meet.
    """
    count = len(run_x)
    if not count:
        return np.full(len(rays), -1)
    first, last = ends[:count], ends[count:]
    first = np.where((first > last) & (first - last < 1e-6), last, first)  # Edge on, not all the way round.
    # Each segment is measured only along the rays that meet it, which are few. One may lie across `start`.
    turn = rays[:, None] - start
    meets = (turn >= first) ^ (turn > last) ^ (first > last)
    ray, wall = np.divmod(meets.ravel().nonzero()[0], count)
    closeness = np.zeros((len(rays), count))
    closeness[ray, wall] = np.cos(rays)[ray] * run_y[wall] - np.sin(rays)[ray] * run_x[wall]
    best = closeness.argmax(axis=1)
    return np.where(closeness[np.arange(len(best)), best] > 0, best, -1)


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
    """The segments that may show. They are taken from near to far, dropping those behind what is already taken."""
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
