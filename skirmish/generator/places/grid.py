"""Whole inches. A cell is known by its north-west corner, and a side by its quarter turns clockwise from north."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import shapely

from skirmish.engine.values import Path, Point
from skirmish.geometry.squares import outlines

Cell = tuple[int, int]
Edge = tuple[Cell, Cell]
"""The line between two cells, the lesser first."""

NORTH, EAST, SOUTH, WEST = SIDES = (0, 1, 2, 3)
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def step(cell: Cell, side: int, far: int = 1) -> Cell:
    dx, dy = _STEPS[side]
    return (cell[0] + dx * far, cell[1] + dy * far)


def opposite(side: int) -> int:
    return (side + 2) % 4


def edge_of(cell: Cell, side: int) -> Edge:
    other = step(cell, side)
    return (cell, other) if cell < other else (other, cell)


def turned(p: Point, quarters: int) -> Point:
    """Clockwise about 0,0."""
    x, y = p
    return ((x, y), (-y, x), (-x, -y), (y, -x))[quarters % 4]


def blocks_apart(a: Point, b: Point) -> float:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def middle(self) -> Point:
        return (self.x + self.w / 2, self.y + self.h / 2)

    def cells(self) -> set[Cell]:
        return {(x, y) for x in range(self.x, self.x + self.w) for y in range(self.y, self.y + self.h)}

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)

    def beside(self, side: int, depth: int) -> "Box":
        """The strip that lies along one of its sides, outside it."""
        x, y, w, h = self
        return Box(
            *((x, y - depth, w, depth), (x + w, y, depth, h), (x, y + h, w, depth), (x - depth, y, depth, h))[side]
        )


def bounds_of(cells: Collection[Cell]) -> Box:
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def largest_box(cells: Collection[Cell]) -> Box:
    """The roomiest box within some cells. Breadth counts for more than length."""
    above: dict[Cell, int] = {}
    best, most = Box(0, 0, 0, 0), 0
    for x, y in sorted(cells):
        height = above[x, y] = above.get((x, y - 1), 0) + 1
        width = 1
        while height := min(height, above.get((x - width + 1, y), 0)):
            if (room := width * height * min(width, height)) > most:
                best, most = Box(x - width + 1, y - height + 1, width, height), room
            width += 1
    return best


def flood(start: Cell, cells: Collection[Cell]) -> set[Cell]:
    """Those of some cells that can be walked to from one of them."""
    found, waiting = {start}, [start]
    while waiting:
        x, y = waiting.pop()
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near in cells and near not in found:
                found.add(near)
                waiting.append(near)
    return found


def islands(cells: Iterable[Cell]) -> Iterator[set[Cell]]:
    left = set(cells)
    while left:
        island = flood(min(left), left)
        left -= island
        yield island


def outline_of(cells: Iterable[Cell]) -> Path:
    """The corners round the outside of an island."""
    ring = shapely.normalize(max(map(shapely.Polygon, outlines(sorted(cells))), key=lambda shape: shape.area))
    points = [(x, y) for x, y in shapely.get_coordinates(ring).tolist()[:-1]]
    return tuple(p for before, p, after in corners_of(points) if before[0] != after[0] and before[1] != after[1])


def corners_of(ring: Collection[Point]) -> Iterator[tuple[Point, Point, Point]]:
    """Each point of a ring, between the one before it and the one after."""
    points = list(ring)
    return zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)


class Run(NamedTuple):
    """A straight row of cells, from the north or west, and the line along one `side` of them."""

    cells: tuple[Cell, ...]
    side: int

    @property
    def length(self) -> int:
        return len(self.cells)

    @property
    def edges(self) -> list[Edge]:
        return [edge_of(cell, self.side) for cell in self.cells]

    @property
    def ends(self) -> Path:
        return (self.point(0), self.point(self.length))

    @property
    def middle(self) -> Point:
        return self.point(self.length / 2)

    def point(self, along: float, inward: float = 0) -> Point:
        x, y = self.cells[0]
        across = 1 - inward if self.side in (EAST, SOUTH) else inward
        return (x + across, y + along) if self.side in (EAST, WEST) else (x + along, y + across)

    def part(self, start: int, length: int) -> "Run":
        return Run(self.cells[start : start + length], self.side)

    def reversed(self) -> "Run":
        """The same line, from its other side."""
        return Run(tuple(step(cell, self.side) for cell in self.cells), opposite(self.side))

    def within(self, depth: int) -> set[Cell]:
        """Its own cells, and those behind them."""
        return {step(cell, self.side, -far) for cell in self.cells for far in range(depth)}


def runs_of(cells: Collection[Cell], wanted: Callable[[Cell, int], object] = lambda *_: True) -> list[Run]:
    """The stretches of the border of some cells. Each is `wanted`, with one and the same answer all along it."""
    found = []
    for side in SIDES:
        along = 1 if side in (EAST, WEST) else 0
        border = sorted((c[1 - along], c[along], c) for c in cells if step(c, side) not in cells)
        keyed = [((line, at - n, wanted(cell, side)), cell) for n, (line, at, cell) in enumerate(border)]
        for (_, _, answer), stretch in groupby(keyed, key=lambda each: each[0]):
            if answer:
                found.append(Run(tuple(cell for _, cell in stretch), side))
    return found
