"""Holes knocked through walls and windows, a square wide.

A panel is whatever parts two squares that lie side by side, and is known by the middle of their common edge.
"""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Path, Point
from skirmish.geometry.plan import Plan, Wall

_SHY = 0.005
"""A hole stops this far short of its squares' other edges, so that the walls along those stay."""


def extent(panel: Point) -> BaseGeometry:
    """The two squares that a panel parts."""
    x, y = panel
    across, down = (1 - _SHY, 0.5 - _SHY) if x == int(x) else (0.5 - _SHY, 1 - _SHY)
    return shapely.box(x - across, y - down, x + across, y + down)


def with_holes(plan: Plan, panels: Path) -> Plan:
    """A map without the walls and windows at some panels."""
    holes = shapely.union_all([extent(panel) for panel in panels])
    return plan._replace(walls=tuple(_cut(plan.walls, holes)), windows=tuple(_cut(plan.windows, holes)))


def _cut(walls: tuple[Wall, ...], holes: BaseGeometry) -> Iterator[Wall]:
    for wall in walls:
        line = shapely.LineString(wall.points)
        if not holes.intersects(line):
            yield wall
            continue
        for part in shapely.get_parts(shapely.line_merge(line.difference(holes))):
            # Two holes side by side leave a sliver of twice `_SHY` between them, give or take rounding.
            if part.length > 3 * _SHY:
                yield wall._replace(points=tuple(map(tuple, part.coords)))
