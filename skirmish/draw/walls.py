"""Walls and windows as drawings in inches: their materials, their shadows, and the rubble of their holes."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import groupby
from random import Random
from typing import NamedTuple

import shapely

from skirmish.draw.floors import Drawing
from skirmish.draw.vector import disc, paint, placed, trace
from skirmish.engine.values import Path, Point
from skirmish.geometry.board import Board
from skirmish.geometry.breaches import extent
from skirmish.geometry.plan import Door, Plan, Wall
from skirmish.geometry.plane import ahead, nearest_on

WALL = "#0b0f19"
_RIM = "#8d9ab8"
"""The light on the edges of a wall's top, by which it shows at night."""
RUBBLE_REACH = 1.7
"""Nothing that a hole changes, shadows included, is drawn further than this from its panel."""

_SQUARE = ' stroke-linecap="square" stroke-linejoin="miter" stroke-miterlimit="2"'
_POINTED = 0.25
"""A pointer this near to a wall, in inches, is on it."""


class Build(NamedTuple):
    """A dark band with a coloured core. The stronger the material, the wider the band."""

    width: float
    core: str
    share: float = 0.45


_PLAIN = Build(0.34, "#4a5675", 0.5)
_PANE = Build(0.3, "#bfe6f0", 0.6)
BUILDS = {
    "plywood": Build(0.2, "#c9a66b"),
    "drywall": Build(0.22, "#b9bcc4"),
    "hardwood": Build(0.28, "#7d4f2c"),
    "sheet metal": Build(0.22, "#6f93a3"),
    "marble": Build(0.34, "#d8cfba"),
    "steel": Build(0.36, "#5d708f"),
    "reinforced steel": Build(0.48, "#8496b3", 0.3),
    "glass": Build(0.22, "#bfe6f0", 0.65),
    "bulletproof glass": Build(0.36, "#7fcfc9", 0.55),
}


def spoken(material: str) -> str:
    return material.casefold().replace("-", " ").replace("_", " ")


def _over_a_picture(plan: Plan) -> tuple[Build, Build]:
    """A picture has its own walls, so ours are a line, dark and pale, just wide enough to show on the whole table."""
    width = min(0.2, max(0.09, max(plan.size) / 280))
    return Build(width, "#e8dfc8", 0.35), _PANE._replace(width=width * 1.5)


def _builds(plan: Plan) -> Iterator[tuple[Wall, Build, str]]:
    """Each with its line's ends. The heavier are drawn later, so that a partition stops at an outer wall."""
    plain, pane = _over_a_picture(plan) if plan.image else (_PLAIN, _PANE)
    yield from ((window, BUILDS.get(spoken(window.material), pane), "") for window in plan.windows)
    walls = [(wall, BUILDS.get(spoken(wall.material), plain), _SQUARE) for wall in plan.walls]
    yield from sorted(walls, key=lambda built: built[1])


def wall_drawings(plan: Plan) -> Iterator[Drawing]:
    """Walls of one build are drawn a stroke at a time, so that they merge where they meet."""
    for (build, ends), built in groupby(_builds(plan), key=lambda each: each[1:]):
        walls = [(shapely.LineString(wall.points), wall.points) for wall, _, _ in built]
        strokes = [(WALL, build.width), (build.core, build.width * build.share)]
        if ends and not plan.image:
            strokes.insert(1, (_RIM, build.width * (build.share + 0.24)))
        for colour, width in strokes:
            style = paint("none", 1, colour, width) + ends
            yield from ((line, trace(points, style, closed=False)) for line, points in walls)


def shadow_drawings(plan: Plan) -> Iterator[Drawing]:
    if plan.image:
        return  # A picture has its own shadows.
    for points in (wall.points for wall in plan.walls):
        blur = (
            trace(points, paint("none", 0.11, "#000000", w) + _SQUARE, closed=False) for w in (0.9, 0.72, 0.54, 0.36)
        )
        yield shapely.LineString(points), placed("".join(blur), 0.08, 0.16)


def rubble_drawings(plan: Plan, panels: Path) -> Iterator[Drawing]:
    """The dust and pieces round each hole.

    `plan` is as it was before the holes, so that the pieces are of what stood there.
    """
    for panel in panels:
        chance, hole = Random(str(panel)), extent(panel)
        cut = (build for wall, build, _ in _builds(plan) if hole.intersects(shapely.LineString(wall.points)))
        colour = "#b9773a" if broken_doors(plan.doors, (panel,)) else next(cut, _PLAIN).core
        dust = "".join(disc(*panel, radius, paint("#2a2620", 0.08)) for radius in (0.8, 0.6, 0.4))
        pieces = []
        for number in range(14):
            at, size = ahead(panel, chance.uniform(0, 360), chance.uniform(0.15, 0.85)), 0.18 - number * 0.008
            corners = [ahead(at, n * 90 + chance.uniform(0, 80), size * chance.uniform(0.7, 1.2)) for n in range(4)]
            pieces.append(trace(corners, paint(colour, 1, WALL, 0.03)))
        yield shapely.Point(panel).buffer(1.1, 1), dust + "".join(pieces)


def broken_doors(doors: tuple[Door, ...], panels: Path) -> int:
    """The mask of doors that stand in a hole."""
    holes = shapely.union_all([extent(panel) for panel in panels])
    # A door that only ends at a hole's edge, or a little inside it, still hangs.
    return sum(1 << n for n, door in enumerate(doors) if holes.intersection(shapely.LineString(door.ends)).length > 0.3)


def material_at(board: Board, p: Point) -> str:
    """The wall, window or door at a point, such as "Steel door"; empty if none there has a material."""
    return board.cache(_recent_materials)(p)


def _recent_materials(board: Board) -> Callable[[Point], str]:
    """The point under the pointer is asked about in every frame."""
    return lru_cache(4)(partial(_material_at, board.plan))


def _material_at(plan: Plan, p: Point) -> str:
    parts: list[tuple[Path, str, str]] = [(door.ends, door.material, "door") for door in plan.doors]
    parts += [(window.points, window.material, "window") for window in plan.windows]
    parts += [(wall.points, wall.material, "wall") for wall in plan.walls]
    near = [(nearest_on(points, p)[0], material, kind) for points, material, kind in parts if material]
    away, material, kind = min(near, key=lambda part: part[0], default=(_POINTED, "", ""))
    return f"{spoken(material).capitalize()} {kind}" if away < _POINTED else ""
