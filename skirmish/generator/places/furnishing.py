"""Setting groups of furniture down, so that every door and all the free floor can still be walked to."""

from collections.abc import Iterator
from math import ceil, floor
from typing import NamedTuple

from skirmish.engine.values import Point
from skirmish.generator.places.catalogue import GROUPS, Group, Part
from skirmish.generator.places.draft import Draft, Space, Storey
from skirmish.generator.places.grid import (
    EAST,
    NORTH,
    SIDES,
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

_FULL = 0.42
"""A room with this share of its floor under groups gets no more but what hangs on its walls."""
_RUG_BORDER = 0.9
_PAINTS = ("red", "teal", "blue", "green", "cream", "grey", "black", "gold")
_NUDGES = sorted(((x / 2, y / 2) for x in range(-4, 5) for y in range(-4, 5)), key=lambda p: (abs(p[0]) + abs(p[1]), p))


class Spot(NamedTuple):
    """Where the middle of a group goes, the side that its back is to, and how wide it is made."""

    at: Point
    back: int
    width: float


def _under(at: Point, w: float, h: float, slack: float) -> set[Cell]:
    """The cells that a rectangle overlaps by more than `slack`."""
    left, top = floor(at[0] - w / 2 + slack), floor(at[1] - h / 2 + slack)
    return Box(left, top, ceil(at[0] + w / 2 - slack) - left, ceil(at[1] + h / 2 - slack) - top).cells()


class _Furnisher:
    def __init__(self, draft: Draft, storey: Storey, space: Space) -> None:
        self.storey, self.space, self.chance = storey, space, draft.chance
        self.box = largest_box(space.cells - set(storey.paths))
        self.colours = dict(zip(("main", "second"), self.chance.sample(draft.kind.colours, 2), strict=True))
        self.panes = {edge for run in storey.windows for edge in run.edges}
        self.fences = {edge for run in storey.fences for edge in run.edges}
        self.hung: set[Cell] = set()
        self.rugs: set[Cell] = set()
        strips = [other for other in storey.spaces if not other.built and other.use.passable]
        self.floor = space.cells if space.built else {cell for other in strips for cell in other.cells}
        if not space.built and self.fences:
            # Only its own side of the fence is a way round.
            line = storey.fences[0].cells[0][1]
            self.floor = {cell for cell in self.floor if (cell[1] < line) == (min(space.cells)[1] < line)}

    def furnish(self) -> None:
        for choices in self.space.use.furniture:
            names = choices.split("|")
            self.chance.shuffle(names)
            for name in names:
                if not name or self._add(GROUPS[name]):
                    break

    def _add(self, group: Group) -> bool:
        cells = self.space.cells
        if self.space.built and group.size[1] >= 1 and len(cells & self.storey.taken) > _FULL * len(cells):
            return False
        for spots in self._layouts(group):
            # A row may lose a copy to a door, but with half of them gone it is no row.
            fitting = [spot for spot in spots if self._fits(group, spot)]
            enough = 2 * len(fitting) > len(spots) or group.place in ("door", "window")
            if enough and sum(self._put(group, spot) for spot in fitting):
                return True
        return bool(group.smaller) and self._add(GROUPS[group.smaller])

    def _layouts(self, group: Group) -> Iterator[list[Spot]]:
        """The ways in which it might stand, the best first. Each is a spot for every copy."""
        width, depth = group.size
        doorways = self.space.doorways
        match group.place:
            case "middle" | "facing":
                yield from self._in_the_middle(group)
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
            case "end":
                yield [Spot(run.point(run.length / 2, self._depth_from(run)), run.side, width) for run in doorways[:1]]
            case "window":
                outside = [run.reversed() for run in self.storey.windows]
                yield [Spot(run.point(run.length / 2, depth / 2), run.side, run.length) for run in outside]

    def _depth_from(self, run: Run) -> int:
        return self.box.w if run.side in (EAST, WEST) else self.box.h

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

    def _in_rows(self, group: Group) -> Iterator[list[Spot]]:
        box, layouts = self.box, []
        for back in (NORTH, EAST) if box.w >= box.h else (EAST, NORTH):
            sizes = group.size[::-1] if back % 2 else group.size
            pitch = [size + group.aisle for size in sizes]
            counts = [
                int((room - 2 * group.margin + group.aisle) // each) for room, each in zip(box[2:], pitch, strict=True)
            ]
            while counts[0] * counts[1] > group.copies:
                counts[counts[1] > counts[0]] -= 1
            xs, ys = ([box.middle[k] + (n - (counts[k] - 1) / 2) * pitch[k] for n in range(counts[k])] for k in (0, 1))
            layouts.append([Spot((x, y), back, group.size[0]) for x in xs for y in ys])
        yield from sorted(layouts, key=len, reverse=True)

    def _walls(self, group: Group) -> list[Run]:
        """The free stretches of wall, or for a `border` group, of the edges that have none."""
        storey = self.storey
        busy = self.hung if group.size[1] < 1 else storey.taken | storey.clear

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

    def _footprint(self, group: Group, spot: Spot) -> set[Cell]:
        w, h = (group.size[1], spot.width) if spot.back % 2 else (spot.width, group.size[1])
        return _under(spot.at, w, h, 0.2)

    def _fits(self, group: Group, spot: Spot) -> bool:
        if group.place == "end":
            return True
        footprint = self._footprint(group, spot)
        if not footprint <= self.space.cells:
            return False
        parts = parts_of(group, *spot)
        if group.size[1] < 1 or all(part.look in FLAT for part in parts):
            return group.place != "window" or footprint.isdisjoint(self.storey.clear)
        solid = self._solid(parts)
        if not footprint.isdisjoint(self.storey.taken) or not solid.isdisjoint(self.storey.clear):
            return False
        # A chair may stand near a door, but flowers do not grow on a path.
        return solid <= self.floor and (
            self.space.built or group.place == "door" or footprint.isdisjoint(self.storey.clear)
        )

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
        footprint = self._footprint(group, spot)
        if group.place == "wall" and not group.low:
            self.hung |= footprint
        if group.size[1] >= 1 and group.place != "end" and not all(part.look in FLAT for part in parts):
            storey.taken |= footprint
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
        box = self.box
        w = min(rug.w, box.w - 2 * _RUG_BORDER - 2 * abs(rug.x - box.middle[0]))
        h = min(rug.h or rug.w, box.h - 2 * _RUG_BORDER - 2 * abs(rug.y - box.middle[1]))
        while min(w, h) >= 1.2 and not (cells := _under((rug.x, rug.y), w, h, 0.2)).isdisjoint(self.storey.stairs):
            w, h = (w - 1, h) if w > h else (w, h - 1)
        if min(w, h) < 1.2 or not cells.isdisjoint(self.rugs):
            return None
        self.rugs |= cells
        return rug._replace(w=w, h=h) if rug.h else rug._replace(w=min(w, h))


def furnish(draft: Draft) -> None:
    for storey in draft.storeys:
        for space in sorted(storey.spaces, key=lambda space: space.role == "strip"):
            _Furnisher(draft, storey, space).furnish()
