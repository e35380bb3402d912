"""A raster of ground that no base can cross, to spare shapely the lines that plainly run through a wall."""

import numpy as np

from skirmish.engine.values import Point
from skirmish.geometry.segments import Floats, Indices

_CELL = 0.2
"""A cell beside one that a wall passes through lies within 0.45" of the wall, which is less than a base's clearance."""

_MOST_MARKS = 200
_SHARES = (np.arange(32, dtype=np.float32)[:, None] + 0.5) / 32


class Sieve:
    """It may let a blocked line through, and never stops a clear one."""

    def __init__(self, walls: Floats, size: Point) -> None:
        run = walls[:, 1] - walls[:, 0]
        counts = np.minimum(np.hypot(*run.T) // _CELL + 2, _MOST_MARKS).astype(int)
        wall = np.repeat(np.arange(len(walls)), counts)
        shares = (np.arange(len(wall)) - (counts.cumsum() - counts)[wall]) / (counts[wall] - 1)
        marks = walls[wall, 0] + run[wall] * shares[:, None]
        x, y = (marks[((marks >= 0) & (marks <= size)).all(axis=1)] / _CELL).astype(int).T + 2
        # The border stays clear, and stands for everywhere off the table.
        self._solid = np.zeros([int(side / _CELL) + 5 for side in size], dtype=bool)
        for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
            self._solid[x + dx, y + dy] = True

    def passing(self, lines: Floats) -> Indices:
        """Which of some segments may be clear."""
        start, end = (lines / _CELL + 2).astype(np.float32).transpose(1, 2, 0)
        x, y = (
            (start[n] + (end[n] - start[n]) * _SHARES).clip(0, side - 1).astype(np.int32)
            for n, side in enumerate(self._solid.shape)
        )
        return np.flatnonzero(~self._solid.take(x * self._solid.shape[1] + y).any(axis=0))
