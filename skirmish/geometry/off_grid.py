"""What squares need on a map that is drawn off the grid, so that a figure on them can go wherever a base can.

1. Near such walls, the ground that a base can walk on is cut up by the lines between squares and by doorways. Each
   piece is a *patch*. Elsewhere the centres of the squares tell the whole story.
2. A corridor or closet may have no centre with room for a base. A square there gets a *nook*: a place to stand that is
   off its centre.
3. A *passage* is a way over the patches from one square to another, though the line between them may cross a wall.
4. The `Linker` makes steps of the few passages that are needed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import product
from math import ceil, dist
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.engine.values import Point
from skirmish.geometry.footing import Footing
from skirmish.geometry.plan import Plan
from skirmish.geometry.plane import CLEARANCE, SLACK, rounded
from skirmish.geometry.segments import lines_of, segments_of
from skirmish.geometry.storeys import edges_of

Square = tuple[int, int]
"""A column and a row."""

Steps = dict[Square, dict[Square, int]]
"""From each square, the squares one step away, each with the mask of the doors on that step."""

_ON_THE_GRID = 0.011
"""A wall that is this near a line of the grid is on it."""

_AROUND = 2.0
"""The ground is cut into patches this far round whatever is off the grid."""

_HAIR = 1e-7
"""Patches this near each other meet."""

_ELBOW_ROOM = 0.9
"""A nook is at least this far from any other place to stand."""

_AT_HAND = 1.0
"""Ground needs no nook if it is this near a place to stand, with nothing between."""

_MOST_DOORS = 4
"""A step passes no more doorways than this, or one could run the length of a row of doors."""

_DETOUR = 4.0
"""A passage is left out if plain steps lead the same way with a detour of no more than so many squares."""

_LONGEST = 3.5
"""A step that is moved, so as to be seen to go through its gap, spans no more squares than this."""

_END = 0.03
"""A line that passes this near the end of a wall goes round it."""


class Patch(NamedTuple):
    """A piece of walkable ground within one square.

    `doors` is the mask of the doorways that it lies in, and `beside` has the numbers of the patches that it meets.
    """

    square: Square
    shape: BaseGeometry
    middle: Point
    doors: int
    beside: list[int]


def patches_of(plan: Plan, footing: Footing) -> list[Patch]:
    """The patches of a map. One that is drawn wholly on the grid has none."""
    squares = _awkward_squares(plan)
    if not squares:
        return []
    width, height = plan.size
    ground = shapely.box(CLEARANCE, CLEARANCE, width - CLEARANCE, height - CLEARANCE).difference(footing.solid)
    found = [
        (square, shape, doors)
        for square, part in _by_square(ground, squares)
        for shape, doors in _by_doorway(part, footing.doorways)
    ]
    if not found:
        return []
    shapes = np.array([shape for _, shape, _ in found])
    beside = defaultdict(list)
    for one, other in shapely.STRtree(shapes).query(shapes, "dwithin", _HAIR).T.tolist():
        if one != other:
            beside[one].append(other)
    middles = shapely.get_coordinates(shapely.centroid(shapes)).tolist()
    return [
        Patch(square, shape, (x, y), doors, sorted(beside[n]))
        for n, ((square, shape, doors), (x, y)) in enumerate(zip(found, middles, strict=True))
    ]


def _awkward_squares(plan: Plan) -> list[Square]:
    """The squares near a wall, window, door or drop that does not run along the grid."""
    drops = [(*zone.outline, zone.outline[0]) for zone in plan.zones if not zone.passable] + edges_of(plan)
    drawn = segments_of([*(w.points for w in (*plan.walls, *plan.windows)), *(d.ends for d in plan.doors), *drops])
    whole = (np.abs(drawn - drawn.round()) < _ON_THE_GRID).all(axis=(1, 2))
    level = (np.abs(drawn[:, 1] - drawn[:, 0]) < _ON_THE_GRID).any(axis=1)
    awkward = drawn[~(whole & level)]
    if not len(awkward):
        return []
    every = np.indices((ceil(plan.size[0]), ceil(plan.size[1]))).reshape(2, -1).T
    near = shapely.STRtree(lines_of(awkward)).query(shapely.points(every + 0.5), "dwithin", _AROUND)[0]
    return [(x, y) for x, y in every[np.unique(near)].tolist()]


def _by_square(ground: BaseGeometry, squares: list[Square]) -> Iterator[tuple[Square, shapely.Polygon]]:
    """The ground in each square. It is cut by halving, so that no square is cut from the whole of a large map."""
    columns, rows = zip(*squares, strict=True)
    left, top, right, bottom = min(columns), min(rows), max(columns) + 1, max(rows) + 1
    parts = _areas(ground.intersection(shapely.box(left, top, right, bottom)))
    if len(squares) == 1:
        yield from ((squares[0], part) for part in parts)
    elif parts:
        if right - left > bottom - top:
            axis, half = 0, (left + right) // 2
        else:
            axis, half = 1, (top + bottom) // 2
        ground = shapely.MultiPolygon(parts)
        yield from _by_square(ground, [square for square in squares if square[axis] < half])
        yield from _by_square(ground, [square for square in squares if square[axis] >= half])


def _by_doorway(ground: shapely.Polygon, doorways: shapely.STRtree) -> list[tuple[shapely.Polygon, int]]:
    """Some ground cut along the edges of doorways, each piece with the mask of those that it is in."""
    pieces = [(ground, 0)]
    for door in sorted(doorways.query(ground, "intersects").tolist()):
        doorway = doorways.geometries[door]
        inside = [(part, doors | 1 << door) for piece, doors in pieces for part in _areas(piece.intersection(doorway))]
        pieces = inside + [(part, doors) for piece, doors in pieces for part in _areas(piece.difference(doorway))]
    return pieces


def _areas(shape: BaseGeometry) -> list[shapely.Polygon]:
    """The polygons in a shape, without the lines and points that cutting leaves."""
    parts = getattr(shape, "geoms", [shape])
    return [part for part in parts if isinstance(part, shapely.Polygon) and part.area > _HAIR**2]


class Passage(NamedTuple):
    """A way between two squares. `walk` is roughly its length, and `doors` the mask of the doorways on it."""

    walk: float
    start: Square
    end: Square
    doors: int


class Survey(NamedTuple):
    """Every passage, and for some squares the mask of the doorways that their own ground borders."""

    passages: list[Passage]
    doors: dict[Square, int]


def nooks_in(
    patches: list[Patch], footing: Footing, stands: Mapping[Square, Point], vacant: Callable[[Square], bool]
) -> dict[Square, Point]:
    """The nooks that are needed. `stands` are the places that there are already; a `vacant` square can take one."""
    places = []
    for number, patch in enumerate(patches):
        if not patch.doors and vacant(patch.square) and not _served(patches, number, stands):
            room = patch.shape.buffer(-SLACK)
            if footing.hurdles.intersects(room):
                room = room.difference(footing.hurdles).buffer(-SLACK)
            if not room.is_empty:
                middle = (patch.square[0] + 0.5, patch.square[1] + 0.5)
                at = rounded(*shapely.shortest_line(room, shapely.Point(middle)).coords[0])
                places.append((round(dist(at, middle), 1), patch.square, at))
    nooks: dict[Square, Point] = {}
    # Of two squares that share a corridor evenly, the later has it, since a point on their border is in that one.
    for _, (x, y), at in sorted(places, key=lambda place: (place[0], -place[1][0], -place[1][1])):
        block = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        others = (other for square in block if (other := nooks.get(square) or stands.get(square)))
        if (x, y) not in nooks and all(dist(at, other) >= _ELBOW_ROOM for other in others):
            nooks[x, y] = at
    return nooks


def _served(patches: list[Patch], number: int, stands: Mapping[Square, Point]) -> bool:
    """Whether a patch has a place to stand at hand already."""
    reached = {number}
    for _ in range(2):
        reached |= {other for n in reached for other in patches[n].beside if not patches[other].doors}
    near = [stands[square] for n in reached if (square := patches[n].square) in stands]
    return bool(near) and shapely.MultiPoint(near).distance(patches[number].shape) <= _AT_HAND


def survey(patches: list[Patch], places: Mapping[Square, Point], nooks: Mapping[Square, Point]) -> Survey:
    """Every way from one square's ground to another's. `places` are those of the squares outside doorways."""
    homes: dict[Square, list[int]] = {}
    for number, patch in enumerate(patches):
        # A centre has room for a base, so no wall parts it from the rest of its square. One may part a nook.
        if patch.square in places and not patch.doors:
            nook = nooks.get(patch.square)
            if nook is None or shapely.intersects_xy(patch.shape, *nook):
                homes.setdefault(patch.square, []).append(number)
    owners = _owners(patches, homes, places)
    best: dict[tuple[Square, Square, int], float] = {}
    for square, own in homes.items():
        for walk, start, end, doors in _passages_from(patches, owners, square, own, places):
            key = (min(start, end), max(start, end), doors)
            best[key] = min(walk, best.get(key, walk))
    bordered: dict[Square, int] = {}
    for number, (square, _) in owners.items():
        for other in patches[number].beside:
            if patches[other].doors.bit_count() == 1:
                bordered[square] = bordered.get(square, 0) | patches[other].doors
    return Survey(sorted(Passage(round(walk, 3), *key) for key, walk in best.items()), bordered)


def _owners(
    patches: list[Patch], homes: Mapping[Square, list[int]], places: Mapping[Square, Point]
) -> dict[int, tuple[Square, float]]:
    """For each patch outside the doorways, the square that is the shortest walk away, and that walk."""
    owners: dict[int, tuple[Square, float]] = {}
    queue = sorted((0.0, number, square, places[square]) for square, own in homes.items() for number in own)
    while queue:
        walk, number, square, at = heappop(queue)
        if number not in owners:
            owners[number] = (square, walk)
            for other in patches[number].beside:
                if other not in owners and not patches[other].doors:
                    middle = patches[other].middle
                    heappush(queue, (round(walk + dist(at, middle), 6), other, square, middle))
    return owners


def _passages_from(
    patches: list[Patch],
    owners: Mapping[int, tuple[Square, float]],
    square: Square,
    own: list[int],
    places: Mapping[Square, Point],
) -> Iterator[Passage]:
    """The ways from a square's `own` patches, through any doorways, to the ground of other squares."""
    queue = [(0.0, number, 0, places[square]) for number in own]
    tried: dict[int, list[int]] = {}
    while queue:
        walk, number, doors, at = heappop(queue)
        if doors.bit_count() > _MOST_DOORS or any(not fewer & ~doors for fewer in tried.get(number, ())):
            continue
        tried.setdefault(number, []).append(doors)
        for other in patches[number].beside:
            patch, (owner, onward) = patches[other], owners.get(other, (square, 0.0))
            if owner != square:
                yield Passage(walk + dist(at, patch.middle if onward else places[owner]) + onward, square, owner, doors)
            else:
                heappush(queue, (walk + dist(at, patch.middle), other, doors | patch.doors, patch.middle))


def span(a: Square, b: Square) -> float:
    """The cost of a step: a diagonal is a square and a half."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return max(dx, dy) + min(dx, dy) / 2


class Linker:
    """Chooses which passages become steps between squares.

    `plain` gives the steps between centres. `barriers` are the walls, windows and impassable ground.
    """

    def __init__(
        self,
        plain: Callable[[Square], dict[Square, int]],
        places: Mapping[Square, Point],
        barriers: shapely.STRtree,
        doors: shapely.STRtree,
    ) -> None:
        self._plain, self._places, self._barriers, self._doors = plain, places, barriers, doors
        self._added: Steps = {}

    def steps(self, passages: list[Passage]) -> Steps:
        """The fewest steps that serve: those with fewer doors first, and those that look right on the board."""
        missing = [p for p in passages if not self._near(p.start, p.end, p.doors)]
        wanted = [(p, self._clear(p.start, p.end, p.doors)) for p in missing]
        wanted.sort(key=lambda each: (each[0].doors.bit_count(), not each[1], span(each[0].start, each[0].end)))
        for (_, a, b, doors), clear in wanted:
            # A door that two rows of squares share is passed from both.
            straight = clear and (a[0] == b[0] or a[1] == b[1]) and not self._near(a, b, doors, 0)
            if straight or not self._near(a, b, doors):
                ends = [(a, b)] if clear else [*self._clear_lines(a, b, doors), (a, b)]
                if unused := next(((p, q) for p, q in ends if q not in self._from(p)), None):
                    for start, end in (unused, unused[::-1]):
                        self._added.setdefault(start, {})[end] = doors
        return self._added

    def _from(self, square: Square) -> dict[Square, int]:
        """The steps that there are from a square so far."""
        return self._plain(square) | self._added.get(square, {})

    def _near(self, start: Square, end: Square, doors: int, detour: float = _DETOUR) -> bool:
        """Whether there is a short way already, that needs no other doors."""
        queue, done, most = [(0.0, 0.0, start)], set(), span(start, end) + detour
        while queue:
            _, cost, square = heappop(queue)
            if square == end:
                return True
            if square not in done:
                done.add(square)
                for other, needed in self._from(square).items():
                    further = cost + span(square, other)
                    if not needed & ~doors and (least := further + span(other, end)) <= most:
                        heappush(queue, (least, further, other))
        return False

    def _clear(self, a: Square, b: Square, doors: int) -> bool:
        """Whether the line between two squares crosses no wall, and no door but those given."""
        line = shapely.LineString([self._places[a], self._places[b]])
        if any(not doors >> door & 1 for door in self._doors.query(line, "intersects").tolist()):
            return False
        sides = (line, line.offset_curve(_END), line.offset_curve(-_END))
        return any(not len(self._barriers.query(side, "intersects")) for side in sides)

    def _clear_lines(self, a: Square, b: Square, doors: int) -> Iterator[tuple[Square, Square]]:
        """Steps from beside one square to beside the other that are seen to go through the gap, the shortest first."""
        pairs = product([a, *self._fringe(a)], [b, *self._fringe(b)])
        ranked = sorted(pairs, key=lambda pair: (span(*pair), dist(pair[0], a) + dist(pair[1], b), pair))
        return ((p, q) for p, q in ranked if 0 < span(p, q) <= _LONGEST and self._clear(p, q, doors))

    def _fringe(self, square: Square) -> Iterator[Square]:
        """The neighbours of a square that do not stand in the open, and so may have a door on one side."""
        for other, needed in self._from(square).items():
            open_sides = sum(span(other, beyond) == 1 for beyond in self._from(other))
            if not needed and other in self._places and span(square, other) < 2 and open_sides < 4:
                yield other
