"""Where in a space a group of furniture might stand, the best place first."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from skirmish.engine.values import Point
from skirmish.generator.places.catalogue import Group
from skirmish.generator.places.draft import Space, Storey
from skirmish.generator.places.grid import (
    EAST,
    NORTH,
    SIDES,
    SOUTH,
    WEST,
    Cell,
    Run,
    blocks_apart,
    bounds_of,
    edge_of,
    largest_box,
    opposite,
    runs_of,
    step,
)

_NUDGES = sorted(((x / 2, y / 2) for x in range(-2, 3) for y in range(-2, 3)), key=lambda p: (abs(p[0]) + abs(p[1]), p))


class Spot(NamedTuple):
    """Where the middle of a group goes, the side that its back is to, and how wide it is made."""

    at: Point
    back: int
    width: float


class Spots:
    """`hung` is the wall that has something on it, or something tall before it."""

    def __init__(self, storey: Storey, space: Space, chance: Random) -> None:
        self.storey, self.space, self.chance = storey, space, chance
        self.box = largest_box(space.cells - set(storey.paths))
        self.panes = {edge for run in storey.windows for edge in run.edges}
        self.fences = {edge for run in storey.fences for edge in run.edges}
        self.hung = set(storey.stairs)

    def layouts(self, group: Group) -> Iterator[list[Spot]]:
        """The ways in which it might stand, the best first. Each is a spot for every copy."""
        width, depth = group.size
        doorways = self.space.doorways
        match group.place:
            case "middle" | "facing":
                yield from self._in_the_middle(group)
            case "flanks":
                yield from self._on_the_flanks(group)
            case "rows":
                yield from self._in_rows(group)
            case "wall" | "border":
                yield from self._along(group)
            case "corner":
                walls = [run for run in self._walls(group) if run.length >= width]
                ends = [(run, end) for run in walls for end in (0, 1) if self._is_corner(run, end)]
                for run, end in self.chance.sample(ends, len(ends)):
                    yield [Spot(run.point(run.length - width / 2 if end else width / 2, depth / 2), run.side, width)]
            case "anywhere":
                yield from self._scattered(group)
            case "door":
                yield [Spot(run.point(run.length / 2, depth / 2), run.side, width) for run in doorways[:1]]
            case "axis" | "end" if doorways:
                run = doorways[0]
                far = self._depth_from(run) / (2 if group.place == "axis" else 1)
                yield [Spot(run.point(run.length / 2, far), run.side, width)]
            case "window":
                outside = [run.reversed() for run in self.storey.windows]
                yield [Spot(run.point(run.length / 2, depth / 2), run.side, run.length) for run in outside]

    def _depth_from(self, run: Run) -> int:
        """How far the space goes on, straight in from a doorway."""
        far = 1
        while run.within(far + 1) <= self.space.cells:
            far += 1
        return far

    def _in_the_middle(self, group: Group) -> Iterator[list[Spot]]:
        box, (width, depth) = self.box, group.size
        backs = [NORTH, EAST] if box.w >= box.h else [EAST, NORTH]
        backs = [(back + self.chance.choice((0, 2))) % 4 for back in backs]
        if group.place == "facing" and self.space.doorways:
            backs = [opposite(run.side) for run in self.space.doorways] + backs
        for back in backs:
            w, h = (depth, width) if back % 2 else (width, depth)
            for dx, dy in _NUDGES:
                if abs(dx) + w / 2 + group.margin <= box.w / 2 and abs(dy) + h / 2 + group.margin <= box.h / 2:
                    yield [Spot((box.middle[0] + dx, box.middle[1] + dy), back, width)]

    def _on_the_flanks(self, group: Group) -> Iterator[list[Spot]]:
        """One towards each end of a long room, with their backs to the ends."""
        box, (width, depth) = self.box, group.size
        (x, y), long = box.middle, max(box.w, box.h)
        for inset in (2.5, 2, 1.5) if min(box.w, box.h) >= width + 2 and long >= 13 else ():
            out = (long - depth) / 2 - inset
            if box.w > box.h:
                yield [Spot((x - out, y), WEST, width), Spot((x + out, y), EAST, width)]
            else:
                yield [Spot((x, y - out), NORTH, width), Spot((x, y + out), SOUTH, width)]

    def _in_rows(self, group: Group) -> Iterator[list[Spot]]:
        """The fullest grid first, and of those the most central. Out of doors, rows run only the long way."""
        box, grids = self.box, []
        backs = (NORTH, EAST) if box.w >= box.h else (EAST, NORTH)
        for back in backs if self.space.built else backs[:1]:
            pitch = [size + group.aisle for size in (group.size[::-1] if back % 2 else group.size)]
            room = [side - 2 * group.margin + group.aisle for side in (box.w, box.h)]
            counts = product(*(range(int(room[k] // pitch[k]), 0, -1) for k in (0, 1)))
            grids += [(count, back, pitch, room) for count in counts if count[0] * count[1] <= group.copies]
        for count, back, pitch, room in sorted(grids, key=lambda grid: -grid[0][0] * grid[0][1]):
            for nudge in _NUDGES[:13]:
                if all(abs(nudge[k]) <= (room[k] - count[k] * pitch[k]) / 2 for k in (0, 1)):
                    first = [box.middle[k] + nudge[k] - (count[k] - 1) / 2 * pitch[k] for k in (0, 1)]
                    ats = product(*([first[k] + n * pitch[k] for n in range(count[k])] for k in (0, 1)))
                    turns = (0, 2) if group.loose else (0,)
                    yield [Spot((x, y), back + self.chance.choice(turns), group.size[0]) for x, y in ats]

    def _walls(self, group: Group) -> list[Run]:
        """The free stretches of wall, or for a `border` group, of the edges that have none."""
        storey = self.storey
        busy = self.hung if group.size[1] < 1 else storey.taken | storey.clear | storey.near_doors

        def wanted(cell: Cell, side: int) -> bool:
            edge, beyond = edge_of(cell, side), storey.owner.get(step(cell, side))
            walled = self.space.built or storey.is_built(step(cell, side)) or edge in self.fences
            if cell in busy or (edge in storey.openings and not (group.low and edge in self.panes)):
                return False
            if group.place == "wall":
                return walled
            # Nothing is set across the line between two lawns, which nobody can see.
            return self.space.built or (not walled and (beyond is None or beyond.floor != self.space.floor))

        return runs_of(self.space.cells, wanted)

    def _is_corner(self, run: Run, end: int) -> bool:
        along = 2 if run.side in (EAST, WEST) else 1
        return step(run.cells[-end], along if end else opposite(along)) not in self.space.cells

    def _along(self, group: Group) -> Iterator[list[Spot]]:
        least, depth = group.size
        walls = [run for run in self._walls(group) if run.length >= least]
        for run in sorted(walls, key=lambda run: -run.length - self.chance.uniform(0, 2)):
            width = max(least, min(group.longest, run.length - 2 * (run.length > least + 2)))
            for copies in range(min(group.copies, int(run.length // width)), 0, -1):
                spare = run.length - copies * width
                start = self.chance.randint(0, int(spare)) if group.loose else spare / 2
                yield [Spot(run.point(start + (n + 0.5) * width, depth / 2), run.side, width) for n in range(copies)]

    def _scattered(self, group: Group) -> Iterator[list[Spot]]:
        """At random, but sooner far from the house than near it."""
        free = sorted(self.space.cells - self.storey.taken - self.storey.clear)
        house = bounds_of(self.storey.rooms[0].cells).middle
        tried = self.chance.sample(free, min(len(free), 40))
        for x, y in sorted(tried, key=lambda cell: -blocks_apart(cell, house) * self.chance.uniform(0.4, 1)):
            at = (x + self.chance.uniform(0.2, 0.8), y + self.chance.uniform(0.2, 0.8))
            yield [Spot(at, self.chance.choice(SIDES), group.size[0])]
