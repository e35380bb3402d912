"""The walls and windows between one square and the next, and panes that can be seen through but not shot through."""

from collections.abc import Sequence
from functools import lru_cache

import shapely

from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.breaches import extent
from skirmish.geometry.segments import line_through, lines_of, prepared
from skirmish.geometry.sight import rays_between


def parts_at(board: Board, panel: Point) -> list[tuple[str, str]]:
    """Each wall and window that runs through a panel: which of the two it is, and its material as the map has it."""
    ground, plan = extent(panel), board.plan
    return [
        (kind, wall.material)
        for kind, walls in (("wall", plan.walls), ("window", plan.windows))
        for wall in walls
        if ground.intersects(shapely.LineString(wall.points))
    ]


class Screens:
    """Some of a board's windows."""

    def __init__(self, board: Board, panes: Sequence[Path]) -> None:
        self._sight, self._panes = board.sight, prepared(shapely.MultiLineString(panes))
        self._parted = lru_cache(4_000)(self._are_between)

    def part(self, a: Point, b: Point, shut: int) -> bool:
        """Whether all the sight between two places is through them."""
        return not self._panes.is_empty and self._parted(a, b, shut)

    def _are_between(self, a: Point, b: Point, shut: int) -> bool:
        """At a pane's edge the line between centres may meet the wall, and all the sight be through the glass."""
        if self._panes.intersects(line_through((a, b))):
            return True
        rays = rays_between(a, b)
        glazed = shapely.intersects(self._panes, lines_of(rays))
        return bool(glazed.any()) and not any(
            self._sight.clear(tuple(start), tuple(end), shut) for start, end in rays[~glazed].tolist()
        )
