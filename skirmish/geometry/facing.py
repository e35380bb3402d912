"""Which way there is something to look at."""

from collections.abc import Callable
from functools import lru_cache, partial

from skirmish.engine.values import Point
from skirmish.geometry.board import Board
from skirmish.geometry.plane import ahead

DEPTHS = (2.0, 4.0, 7.0)
"""How far a view is tried. Someone who cannot see as far as the first is staring at a wall."""
_TURNS = (90, -90, 45, -45, 180, 135, -135)
"""Of views that are equally deep, the earlier is taken."""


def _depth(board: Board, at: Point, facing: float) -> int:
    """Doors count as open, since a door is worth watching."""
    width, height = board.plan.size
    ends = (ahead(at, facing, far) for far in DEPTHS)
    return sum(0 <= x <= width and 0 <= y <= height and board.sight.clear(at, (x, y), 0) for x, y in ends)


def faces_a_wall(board: Board, at: Point, facing: float) -> bool:
    """Or the edge of the table."""
    return not _depth(board, at, facing)


def open_facing(board: Board, at: Point, facing: float) -> float:
    """The same facing unless it is at a wall, and then the one with the longest view."""
    return board.cache(_recent_facings)(at, facing)


def _recent_facings(board: Board) -> Callable[[Point, float], float]:
    return lru_cache(4_000)(partial(_open_facing, board))


def _open_facing(board: Board, at: Point, facing: float) -> float:
    if not faces_a_wall(board, at, facing):
        return facing
    return max((facing, *((facing + turn) % 360 for turn in _TURNS)), key=partial(_depth, board, at))


def glance(board: Board, at: Point, facing: float, turn: float) -> float:
    """A look to one side. If there is a wall there it is to the other, and between two walls it is behind him."""
    ways = ((facing + each) % 360 for each in (turn, -turn, 180))
    return next((way for way in ways if not faces_a_wall(board, at, way)), facing)
