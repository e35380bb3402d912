"""Setting groups of furniture down, so that every door and all the free floor can still be walked to."""

from bisect import bisect_left
from collections.abc import Callable
from math import ceil, floor

from skirmish.engine.values import Point
from skirmish.generator.places.catalogue import GROUPS, Group, Part
from skirmish.generator.places.draft import Draft, Space, Storey
from skirmish.generator.places.grid import (
    SIDES,
    Box,
    Cell,
    bounds_of,
    flood,
    islands,
    step,
    turned,
)
from skirmish.generator.places.parts import FLAT, is_obstacle, parts_of
from skirmish.generator.places.spots import Spot, Spots

_FULL = 0.3
"""A room with cover on this share of its squares gets no more, for there must be room to stand and fight."""
_ELBOW_ROOM = 0.6
"""Between a centrepiece and anything else."""
_AREA_A_FILLER = 45
_RUG_BORDER = 0.69
_PAINTS = ("red", "teal", "blue", "green", "cream", "grey", "black")


def _under(at: Point, w: float, h: float, slack: float) -> set[Cell]:
    """The cells that a rectangle overlaps by more than `slack`."""
    left, top = floor(at[0] - w / 2 + slack), floor(at[1] - h / 2 + slack)
    return Box(left, top, ceil(at[0] + w / 2 - slack) - left, ceil(at[1] + h / 2 - slack) - top).cells()


def _longest(most: float, fits: Callable[[float], bool]) -> float:
    """In steps of a fifth of an inch. It is 0 if nothing fits."""
    return bisect_left(range(1, round(most * 5) + 1), True, key=lambda fifths: not fits(fifths / 5)) / 5


def _takes_no_floor(group: Group) -> bool:
    """Whether it hangs on the wall, or is all flat."""
    parts = group.parts + group.pairs
    return group.size[1] < 1 or (bool(parts) and all(part.look in FLAT for part in parts))


class _Furnisher:
    def __init__(self, draft: Draft, storey: Storey, space: Space) -> None:
        self.storey, self.space, self.chance = storey, space, draft.chance
        self.colours = dict(zip(("main", "second"), self.chance.sample(draft.kind.colours, 2), strict=True))
        self.spots = Spots(storey, space, draft.chance)
        strips = [other for other in storey.spaces if not other.built and other.use.passable]
        self.floor = space.cells if space.built else {cell for other in strips for cell in other.cells}
        if not space.built and storey.fences:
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
        for spots in self.spots.layouts(group):
            fitting = [spot for spot in spots if self._fits(group, spot)]
            # A row with a gap in it would look like a mistake.
            whole = len(fitting) == len(spots) or group.place == "window"
            if whole and sum(self._put(group, spot) for spot in fitting):
                return True
        return bool(group.smaller) and self._add(GROUPS[group.smaller])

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
            self.spots.hung |= self._footprint(group, spot)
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
