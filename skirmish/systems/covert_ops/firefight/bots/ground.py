"""Estimates of sight and cover between one square and all the others, which is too many to trace exactly."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.engine.values import Point
from skirmish.geometry.board import Board

LONGEST_SHOT = 60
REMEMBERED = 4_000_000
"""Squares in all the outlooks that are kept for one board."""


class Outlook(NamedTuple):
    """From one square, of each other: how far, whether in sight, whether it has cover, and whether this has from it."""

    spaces: NDArray[np.float32]
    seen: NDArray[np.bool_]
    covered: NDArray[np.bool_]
    covering: NDArray[np.bool_]


class Ground:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.outlook = lru_cache(max(16, REMEMBERED // len(board.squares.points)))(self._outlook)

    def _outlook(self, eye: Point, shut: int) -> Outlook:
        squares = self._board.squares
        offsets = np.floor(squares.at) - np.floor(eye)
        sizes = np.abs(offsets)
        longer = sizes.max(axis=1)
        field = self._board.sight.field(eye, 0, 360, LONGEST_SHOT, shut)
        # Only the low cover on the next square along the line is counted, which is the kind that matters most.
        steps = (np.rint(offsets / np.maximum(longer, 1)[:, None]) @ (1, squares.columns)).astype(np.intp)
        return Outlook(
            (longer + sizes.min(axis=1) / 2).astype(np.float32),
            shapely.contains_xy(field.shape, squares.at[:, 0], squares.at[:, 1]),
            squares.high[np.arange(len(steps)) - steps] & (longer > 2),
            squares.high[squares.index(eye) + steps] & (longer > 2),
        )


@lru_cache(2)
def ground_of(board: Board) -> Ground:
    return Ground(board)
