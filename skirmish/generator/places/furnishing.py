"""Setting groups of furniture down, so that every door and all the free floor can still be walked to."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from skirmish.engine.values import Point
from skirmish.generator.places.catalogue import GROUPS, Group, Part
from skirmish.generator.places.draft import Draft, Space, Storey
from skirmish.generator.places.grid import (
    EAST,
    NORTH,
    SIDES,
    SOUTH,
    WEST,
    Box,
    Cell,
    Run,
    blocks_apart,
    bounds_of,
    edge_of,
    flood,
    islands,
    largest_box,
    opposite,
    runs_of,
    step,
    turned,
)
from skirmish.generator.places.parts import FLAT, is_obstacle, parts_of

_FULL = 0.3
"""A room with cover on this share of its squares gets no more, for there must be room to stand and fight."""
_ELBOW_ROOM = 0.6
"""Between a centrepiece and anything else."""
_AREA_A_FILLER = 45
_RUG_BORDER = 0.69
_PAINTS = ("red", "teal", "blue", "green", "cream", "grey", "black")
_NUDGES = sorted(((x / 2, y / 2) for x in range(-2, 3) for y in range(-2, 3)), key=lambda p: (abs(p[0]) + abs(p[1]), p))


class Spot(NamedTuple):
    """Where the middle of a group goes, the side that its back is to, and how wide it is made."""

    at: Point
    back: int
    width: float


def _under(at: Point, w: float, h: float, slack: float) -> set[Cell]:
    """The cells that a rectangle overlaps by more than `slack`."""
    left, top = floor(at[0] - w / 2 + slack), floor(at[1] - h / 2 + slack)
    return Box(left, top, ceil(at[0] + w / 2 - slack) - left, ceil(at[1] + h / 2 - slack) - top).cells()


def _longest(most: float, fits: Callable[[float], bool]) -> float:
    """In steps of a fifth of an inch. It is 0 if nothing fits."""
    return (bisect_left(range(1, round(most * 5) + 1), True, key=lambda fifths: not fits(fifths / 5))) / 5


def _takes_no_floor(group: Group) -> bool:
    """Whether it hangs on the wall, or is all flat."""
    parts = group.parts + group.pairs
    return group.size[1] < 1 or (bool(parts) and all(part.look in FLAT for part in parts))


class _Furnisher:
    def __init__(self, draft: Draft, storey: Storey, space: Space) -> None:
        self.storey, self.space, self.chance = storey, space, draft.chance
        self.box = largest_box(space.cells - set(storey.paths))
        self.colours = dict(zip(("main", "second"), self.chance.sample(draft.kind.colours, 2), strict=True))
        self.panes = {edge for run in storey.windows for edge in run.edges}
        self.fences = {edge for run in storey.fences for edge in run.edges}
        self.hung = set(storey.stairs)
        strips = [other for other in storey.spaces if not other.built and other.use.passable]
        self.floor = space.cells if space.built else {cell for other in strips for cell in other.cells}
        if not space.built and self.fences:
            # Only its own side of the fence is a way round.
            line = storey.fences[0].cells[0][1]
            self.floor = {cell for cell in self.floor if (cell[1] < line) == (min(space.cells)[1] < line)}

    def furnish(self) -> None:
        use = self.space.use
        for choices in (*use.furniture, *use.filler * (len(self.space.cells - self.storey.clear) // _AREA_A_FILLER)):
            names = choices.split("|")
            self.chance.shuffle(names)
            for name in names:
                if not name or self._add(GROUPS[name]):
                    break

    def _add(self, group: Group) -> bool:
        cells = self.space.cells
        if self.space.built and not _takes_no_floor(group) and len(cells & self.storey.blocked) > _FULL * len(cells):
            return False
        for spots in self._layouts(group):
            fitting = [spot for spot in spots if self._fits(group, spot)]
            # A row with a gap in it would look like a mistake.
            whole = len(fitting) == len(spots) or group.place == "window"
            if whole and sum(self._put(group, spot) for spot in fitting):
                return True
        return bool(group.smaller) and self._add(GROUPS[group.smaller])

    def _layouts(self, group: Group) -> Iterator[list[Spot]]:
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
            copies = min(group.copies, int(run.length // width))
            spare = run.length - copies * width
            start = self.chance.randint(0, int(spare)) if group.loose else spare / 2
            yield [Spot(run.point(start + (n + 0.5) * width, depth / 2), run.side, width) for n in range(copies)]

    def _scattered(self, group: Group) -> Iterator[list[Spot]]:
        """Away from the house, and near to what is there already, so that trees stand in clumps."""
        free = sorted(self.space.cells - self.storey.taken - self.storey.clear)
        house = bounds_of(self.storey.rooms[0].cells).middle
        tried = self.chance.sample(free, min(len(free), 40))
        for x, y in sorted(tried, key=lambda cell: -blocks_apart(cell, house) * self.chance.uniform(0.4, 1)):
            at = (x + self.chance.uniform(0.2, 0.8), y + self.chance.uniform(0.2, 0.8))
            yield [Spot(at, self.chance.choice(SIDES), group.size[0])]

    def _footprint(self, group: Group, spot: Spot, margin: float = 0) -> set[Cell]:
        w, h = (group.size[1], spot.width) if spot.back % 2 else (spot.width, group.size[1])
        return _under(spot.at, w, h, 0.2 - margin)

    def _fits(self, group: Group, spot: Spot) -> bool:
        if group.place == "end":
            return True
        footprint = self._footprint(group, spot)
        if not footprint <= self.space.cells:
            return False
        if _takes_no_floor(group):
            return True
        storey, solid = self.storey, self._solid(parts_of(group, *spot))
        if not solid <= self.space.cells or not solid.isdisjoint(storey.clear) or not solid.isdisjoint(storey.blocked):
            return False
        # A chair may stand by a door, but flowers do not grow on a path.
        on_a_path = not self.space.built and group.place != "door" and not footprint.isdisjoint(storey.clear)
        return footprint.isdisjoint(storey.taken) and not on_a_path

    def _solid(self, parts: list[Part]) -> set[Cell]:
        return {cell for p in parts if is_obstacle(p) for cell in _under((p.x, p.y), p.w, p.h or p.w, 0.02)}

    def _leaves_a_way(self, solid: set[Cell]) -> bool:
        """Whether the free floor that it touches is still all joined, by a short way round."""
        free = self.floor - self.storey.blocked - solid
        near = bounds_of(solid).grown(4).cells() & free
        for lump in islands(solid):
            beside = {step(cell, side) for cell in lump for side in SIDES} & free
            if not beside or not beside <= flood(min(beside), near):
                return False
        return True

    def _put(self, group: Group, spot: Spot) -> bool:
        storey, parts = self.storey, parts_of(group, *spot)
        solid = self._solid(parts)
        if solid and not self._leaves_a_way(solid):
            return False
        storey.blocked |= solid
        if group.place in ("wall", "corner") and not group.low:
            self.hung |= self._footprint(group, spot)
        storey.rugs.update(*(_under((p.x, p.y), p.w, p.h, 0) for p in parts if p.look == "stripe" and p.h))
        if group.place == "end":
            storey.taken.update(*(_under((p.x, p.y), p.w + 1, p.h + 1, 0) for p in parts if p.look == "boat"))
        elif not _takes_no_floor(group):
            storey.taken |= self._footprint(group, spot, _ELBOW_ROOM if group.place in ("middle", "facing") else 0)
        for part in parts:
            colour = self.chance.choice(_PAINTS) if part.colour == "any" else self.colours.get(part.colour, part.colour)
            laid = self._trimmed(part) if part.look == "rug" and group.place != "door" else part
            if laid:
                storey.parts.append(laid._replace(colour=colour))
        for lamp in group.lamps:
            dx, dy = turned((lamp.x, lamp.y), spot.back)
            storey.lamps.append(lamp._replace(x=spot.at[0] + dx, y=spot.at[1] + dy))
        return True

    def _trimmed(self, rug: Part) -> Part | None:
        """Cut down to leave bare floor along the walls and the stairs. None, if it would lie on another."""
        bare, at = self.space.cells - self.storey.stairs, (rug.x, rug.y)
        w = _longest(rug.w, lambda w: _under(at, w, 1, -_RUG_BORDER) <= bare)
        h = _longest(rug.h or rug.w, lambda h: _under(at, w, h, -_RUG_BORDER) <= bare)
        cells = _under(at, w, h, 0.2)
        if min(w, h) < 1.3 or max(w, h) < 3 or not cells.isdisjoint(self.storey.rugs):
            return None
        self.storey.rugs |= cells
        return rug._replace(w=w, h=h) if rug.h else rug._replace(w=min(w, h))


def furnish(draft: Draft) -> None:
    for storey in draft.storeys:
        for space in sorted(storey.spaces, key=lambda space: space.role == "strip"):
            _Furnisher(draft, storey, space).furnish()
