"""The visibility polygon, by an angular sweep over segments that do not cross."""

from math import cos, radians, sin, tau

import numpy as np

from skirmish.engine.values import Path, Point
from skirmish.geometry.segments import Floats, Indices

_BINS = 128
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
    turns = (np.arctan2(np.concatenate([y1, y2]), np.concatenate([x1, x2])) - start) % tau
    turns = np.sort(np.concatenate([turns[turns < span], [0.0, span]]))
    # A sliver between two ends that should coincide is rounding, not a gap to see through.
    wide = turns[1:] - turns[:-1] > 1e-9
    low, high = turns[:-1][wide], turns[1:][wide]
    cross, dx, dy = x1 * y2 - y1 * x2, x2 - x1, y2 - y1
    nearest = np.full(len(low), -1)
    if len(x1):
        middle = (low + high) / 2 + start
        ux, uy = np.cos(middle)[:, None], np.sin(middle)[:, None]
        before, after = ux * y1 - uy * x1, ux * y2 - uy * x2
        closeness = (after - before) * ((before <= 0) & (after >= 0)) / cross
        nearest = np.where(closeness.max(axis=1) > 0, closeness.argmax(axis=1), -1)
    firsts = np.flatnonzero(np.concatenate([[True], nearest[1:] != nearest[:-1]]))
    lasts = np.concatenate([firsts[1:], [len(low)]]) - 1
    lines = list(zip(cross.tolist(), dx.tolist(), dy.tolist(), strict=True))
    outline = [eye] if arc < 360 else []
    for wall, a, b in zip(nearest[firsts].tolist(), low[firsts].tolist(), high[lasts].tolist(), strict=True):
        steps = range(int(a / _ARC_STEP) + 1, int(b / _ARC_STEP - 1e-9) + 1) if wall < 0 else ()
        for turn in (a, *(n * _ARC_STEP for n in steps), b):
            c, s = cos(start + turn), sin(start + turn)
            depth = reach
            if wall >= 0 and (slope := c * lines[wall][2] - s * lines[wall][1]) > 0:
                depth = min(reach, lines[wall][0] / slope)
            outline.append((eye[0] + c * depth, eye[1] + s * depth))
    return tuple(outline)


def _candidates(walls: Floats, eye: Point, reach: float) -> Floats:
    """The segments that may be seen, relative to the eye and each running clockwise about it."""
    walls = walls - np.array([*eye, *eye])[:, None]
    x1, y1, x2, y2 = walls
    dx, dy, cross = x2 - x1, y2 - y1, x1 * y2 - y1 * x2
    share = np.minimum(np.maximum(-(x1 * dx + y1 * dy) / (dx * dx + dy * dy + 1e-300), 0), 1)
    near = (x1 + share * dx) ** 2 + (y1 + share * dy) ** 2
    keep = np.flatnonzero((near < reach * reach) & (np.abs(cross) > 1e-12))
    if len(keep) > _WORTH_CULLING:
        keep = keep[_in_front(walls.take(keep, axis=1), near[keep])]
    walls = walls.take(keep, axis=1)
    clockwise: Floats = np.where(cross[keep] > 0, walls, walls[[2, 3, 0, 1]])
    return clockwise


def _in_front(walls: Floats, near: Floats) -> Indices:
    """Drops segments that a coarse depth buffer shows to be wholly behind the nearest few."""
    # Single precision is several times faster here, and the margins below cover its error.
    small = walls.astype(np.float32)
    turns = np.arctan2(small[1::2], small[0::2]) * np.float32(_BINS / tau) + np.float32(_BINS / 2)
    low, high = np.minimum(*turns), np.maximum(*turns)
    wraps = high - low > _BINS / 2
    low, high = np.where(wraps, high, low), np.where(wraps, low + _BINS, high)

    front = np.argpartition(near, _WORTH_CULLING // 2)[: _WORTH_CULLING // 2]
    x1, y1, x2, y2 = walls.take(front, axis=1)
    far = np.maximum(x1 * x1 + y1 * y1, x2 * x2 + y2 * y2)[:, None]
    bins = np.arange(2 * _BINS, dtype=np.float32)
    spans = (bins >= low[front, None] + 1e-3) & (bins <= high[front, None] - 1.001)
    spans &= (high[front] - low[front] < _BINS / 2 - 0.01)[:, None]
    depth = np.where(spans, far, np.inf).min(axis=0).reshape(2, _BINS).min(axis=0)

    # For each segment, the deepest bin that it touches: reduceat over (first, last) pairs.
    edges = np.stack([low + (_BINS - 1e-3), high + (_BINS + 1.001)], axis=1).astype(np.intp)
    close = np.flatnonzero(near <= depth.max())
    order = close[np.argsort(edges[close, 0])]
    deepest = np.maximum.reduceat(np.tile(depth, 4), edges[order].ravel())[::2]
    kept: Indices = order[(near[order] <= deepest) | (high[order] - low[order] >= _BINS / 2 - 0.01)]
    return kept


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
