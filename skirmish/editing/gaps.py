"""Gaps that let sight through but no figure: joining them, or noting in the map that they are meant."""

from math import dist

from skirmish.editing.shapes import LINES, Finder, point_in, written
from skirmish.editing.tree import MAP, appended, entries, get, put
from skirmish.engine.values import Point
from skirmish.files.document import Data
from skirmish.geometry.board import NARROWEST_WAY
from skirmish.geometry.segments import SAME_GAP, cracks, is_among, middle_of, segments_of

IGNORED = (MAP, "ignored_gaps")
_PASSES = 4
"""Joining one gap can bring out the next behind it, so all are looked for again, up to so many times."""


def ignored_in(tree: Data) -> list[Point]:
    return [p for p in map(point_in, entries(tree, IGNORED)) if p]


def _open_gaps(tree: Data, finder: Finder, near: Point | None) -> dict[Point, tuple[Point, Point]]:
    """By its middle, each gap's loose end and where that would meet a wall. Two ends that face make one gap.

    They are found afresh, since the problems that are listed lag behind the draft.
    """
    lines = (shape.points for key in LINES for shape in finder.shapes(tree, (MAP, key))[0])
    found = {middle_of(*ends): ends for ends in cracks(segments_of(lines), NARROWEST_WAY)}
    ignored = ignored_in(tree)
    return {
        middle: ends
        for middle, ends in sorted(found.items())
        if not is_among(middle, ignored) and (near is None or dist(middle, near) <= SAME_GAP)
    }


def with_gaps_ignored(tree: Data, finder: Finder, at: Point | None = None) -> Data:
    """The gap at a place, or else all of them."""
    for middle in _open_gaps(tree, finder, at):
        tree = appended(tree, IGNORED, written(middle))[0]
    return tree


def with_gaps_joined(tree: Data, finder: Finder, at: Point | None = None) -> Data:
    """The gap at a place, or else all that are not ignored."""
    for _ in range(_PASSES):
        if not (gaps := _open_gaps(tree, finder, at)):
            break
        walls = finder.shapes(tree, (MAP, "walls"))[0]
        owners = {end: int(wall.place[-1]) for wall in walls for end in (wall.points[0], wall.points[-1])}
        for end, to in gaps.values():
            tree = _bridged(tree, end, to, owners.get(end, owners.get(to)))
    return tree


def _bridged(tree: Data, end: Point, to: Point, wall: int | None) -> Data:
    """Nothing drawn is moved. A wall that ends at the gap is carried across it, and otherwise a short one is added."""
    if wall is not None:
        place = (MAP, "walls", wall, "points")
        points = get(tree, place)
        for here, there in ((end, to), (to, end)):
            if point_in(points[-1]) == here:
                return dict(put(tree, place, [*points, written(there)]))
            if point_in(points[0]) == here:
                return dict(put(tree, place, [written(there), *points]))
    return appended(tree, (MAP, "walls"), {"points": [written(end), written(to)]})[0]
