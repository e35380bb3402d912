"""The ways to the doors: drives, terraces and yards, paths, the gate, and where a team arrives."""

from heapq import heappop, heappush

import shapely

from skirmish.engine.values import Path, Point
from skirmish.generator.places.catalogue import PURPOSES, Glow, Part
from skirmish.generator.places.draft import Door, Draft, Entry, Misfit, Patch, Space, Storey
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
    corners_of,
    outline_of,
    runs_of,
    step,
)
from skirmish.geometry.plane import between

_LANE = 4
_LONGEST_PATH = 20
"""A door that is further than this from any paving has no path, which would only go round the whole house."""
_BEND = 4
"""How many inches a path goes out of its way to save a bend."""


def _lawn(ground: Storey, *, front: bool = False) -> set[Cell]:
    """The open ground that has no floor of its own. What leads to the front door may cross a pavement too."""
    strips = [space for space in ground.spaces if space.role == "strip"]
    return {cell for strip in strips if not strip.floor or (front and strip.use.lane) for cell in strip.cells}


def _rounded(outline: Path, ground: Storey, radius: float) -> Path:
    """With a curve at each corner that stands out in the open."""
    points: list[Point] = []
    for before, corner, after in corners_of(outline):
        round_it = Box(int(corner[0]) - 1, int(corner[1]) - 1, 2, 2).cells()
        if any(cell not in ground.owner or ground.is_built(cell) for cell in round_it):
            points.append(corner)
            continue
        start, end = (between(corner, far, min(0.5, radius / blocks_apart(corner, far))) for far in (before, after))
        points += [between(between(start, corner, n / 5), between(corner, end, n / 5), n / 5) for n in range(6)]
    return tuple(dict.fromkeys((round(x, 2), round(y, 2)) for x, y in points))


def _add_apron(draft: Draft, door: Door, purpose: str) -> Space | None:
    """As large as there is room for. Only at the front must it be centred on its door."""
    ground, use, outside = draft.ground, PURPOSES[purpose], door.run.reversed()
    lawn, along = _lawn(ground, front=door.use == "front"), SOUTH if outside.side in (EAST, WEST) else EAST
    deepest = draft.chance.randint(*use.depth)
    if use.lane:
        # A drive has grass beyond it.
        lawn = {cell for cell in lawn if step(cell, SOUTH) in ground.owner}

    def reach(offset: int) -> int:
        start = step(outside.cells[0], along, offset)
        return next((far for far in range(deepest) if step(start, door.run.side, far) not in lawn), deepest)

    reaches = {offset: reach(offset) for offset in range(-use.width, use.width + 2)}
    spans = [range(-before, 2 + after) for before in range(use.width) for after in range(use.width - 1 - before)]
    spans = [span for span in spans if door.use != "front" or span.start == 2 - span.stop]
    span = max(spans, key=lambda s: (len(s) * min(reaches[n] for n in s) ** 2, -abs(s.start + s.stop - 2)))
    depth = min(reaches[n] for n in span)
    if depth < 2 or (door.use != "front" and (len(span) < 5 or depth < 3)):
        return None
    cells = Run(tuple(step(outside.cells[0], along, n) for n in span), outside.side).within(depth)
    apron = draft.appoint(ground.add(Space(cells, "apron", doorways=[outside])), purpose)
    apron.outline = outline_of(cells)
    return apron


def _add_lane(draft: Draft, apron: Space) -> Run:
    """From the front door's apron to the road: straight ahead, or if there is none, off to one side. Gives its end."""
    ground, box, lawn = draft.ground, bounds_of(apron.cells), _lawn(draft.ground, front=True)
    x = int(box.middle[0]) - _LANE // 2
    starts = [Run(tuple((x + n, box.y + box.h - 2) for n in range(_LANE)), SOUTH)]
    if apron.use.arrival and len(draft.site.front) == 1 and box.h >= _LANE:
        aside = tuple((x, box.y + box.h - _LANE + n) for n in range(_LANE - 1))
        starts = [Run(aside, side) for side in draft.chance.sample((EAST, WEST), 2)] + starts
    for end in starts:
        cells = set(end.cells)
        while set(end.reversed().cells) <= lawn | apron.cells:
            end = Run(end.reversed().cells, end.side)
            cells.update(end.cells)
        if end.side == SOUTH or ground.owner.keys().isdisjoint(end.reversed().cells):
            break
    if apron.use.lane:
        apron.outline = _rounded(outline_of(cells | apron.cells), ground, 3)
        # Nothing is parked on the corners that were rounded off.
        drive = shapely.Polygon(apron.outline)
        ground.taken |= {(x, y) for x, y in apron.cells if not shapely.intersects_xy(drive, x + 0.5, y + 0.5)}
    elif cells - apron.cells:
        ground.patches.append(Patch(outline_of(cells - apron.cells), apron.floor))
    ground.paths.update(dict.fromkeys(sorted(cells - apron.cells), apron.floor))
    # Only the middle of the apron may have a fountain, and nothing stands in the mouth of the lane.
    ground.clear |= {cell for cell in cells if cell not in apron.cells or abs(cell[0] - x) > _LANE}
    if apron.use.arrival and len(draft.site.front) == 1 and end.side != SOUTH:
        draft.entries.append(Entry(bounds_of(end.within(4)), *apron.use.arrival))
    return end


def _add_fence(draft: Draft, road: Space, lane: Run) -> None:
    """Along the road, with a gateway for the lane and a locked wicket well away from it."""
    ground, gateway = draft.ground, set(lane.reversed().cells)

    def wanted(cell: Cell, side: int) -> bool:
        return side == NORTH and cell not in gateway and ground.owner[step(cell, side)].use.passable

    stretches = runs_of(road.cells, wanted)
    longest = max(stretches, key=lambda run: run.length)
    wicket = max(
        longest.part(2, 2), longest.part(longest.length - 4, 2), key=lambda r: blocks_apart(r.middle, lane.middle)
    )
    ground.fences += stretches
    for x, y in lane.ends:
        ground.parts.append(Part("statue", x, y, 0.7, 0.7))
        ground.lamps.append(Glow(x, y, 5, brightness=5))
    ground.openings.update(wicket.edges)
    ground.doors.append(Door(wicket, road, "locked", "wicket"))
    ground.clear |= wicket.within(2) | wicket.reversed().within(2) | lane.within(2) | lane.reversed().within(2)


def _square(corner: Cell) -> set[Cell]:
    return Box(corner[0], corner[1], 2, 2).cells()


def _add_path(draft: Draft, start: Run, paved: set[Cell]) -> set[Cell]:
    """Two inches wide, from a doorway to what is already paved, with few bends and a bed's width from the house."""
    ground = draft.ground
    lawn = _lawn(ground)
    walkable = lawn | paved | {c for space in ground.spaces if space.role == "apron" for c in space.cells}
    house = {cell for room in ground.rooms for cell in room.cells}
    by_house = {step(cell, side) for cell in house for side in SIDES}
    before_it = ground.owner[start.cells[0]]
    # It may leave a terrace or a yard by any side.
    starts = [*(before_it.cells if before_it.role == "apron" else ()), min(start.within(2))]
    starts = [at for at in starts if _square(at) <= before_it.cells | start.within(2)]
    seen, waiting = set(), sorted((0, at, -1, tuple[Cell, ...]()) for at in starts)
    while waiting:
        cost, at, heading, before = heappop(waiting)
        square = _square(at)
        if (at, heading) in seen or len(before) > _LONGEST_PATH or not square <= walkable:
            continue
        seen.add((at, heading))
        if square <= paved and not before:
            break
        if square <= paved:
            cells = {cell for corner in (*before, at) for cell in _square(corner)}
            ground.patches.append(Patch(_rounded(outline_of(cells), ground, 1), draft.site.path, under=True))
            laid = {cell for cell in cells if cell in lawn}
            ground.paths = dict.fromkeys(sorted(laid), draft.site.path) | ground.paths
            ground.clear |= laid
            return cells
        cost += 1 + len(square & by_house)
        for side in SIDES:
            heappush(waiting, (cost + _BEND * (side != heading), step(at, side), side, (*before, at)))
    return set()


def _add_entry(draft: Draft, strip: Space) -> None:
    """At the table's edge, and as far as it can be from the others."""
    ground, free = draft.ground, strip.cells - (draft.ground.clear - set(draft.ground.paths))
    edges = runs_of(strip.cells, lambda cell, side: step(cell, side) not in ground.owner)
    parts = [run.part(start, 4) for run in edges for start in range(run.length - 3)]
    boxes = [bounds_of(part.within(3)) for part in parts if part.within(3) <= free]
    others = [entry.box.middle for entry in draft.entries] or [draft.front_door.run.middle]
    boxes = [box for box in boxes if all(blocks_apart(box.middle, other) >= 12 for other in others)]
    if boxes and strip.use.arrival:
        box = max(boxes, key=lambda b: min(blocks_apart(b.middle, p) for p in others) + draft.chance.uniform(0, 6))
        draft.entries.append(Entry(box, *strip.use.arrival))


def lay_approaches(draft: Draft) -> None:
    ground, site = draft.ground, draft.site
    outer = [door for door in ground.doors if door.use]
    landings = [space.doorways[0].reversed() for space in ground.spaces if space.role == "apron"]
    aprons = [_add_apron(draft, door, site.aprons[door.use]) for door in outer if door.use in site.aprons]
    if (front := aprons[0]) is None:
        raise Misfit
    lane = _add_lane(draft, front)
    for road in ground.spaces:
        if road.use.fence:
            _add_fence(draft, road, lane)
    hard = [space for space in ground.spaces if space.role == "strip" and space.floor and space.use.passable]
    paved = front.cells.union(ground.paths, *(space.cells for space in hard if not space.use.fence))
    for start in [*(door.run.reversed() for door in outer[1:]), *landings] if site.path else ():
        paved |= _add_path(draft, start, paved)
    for strip in reversed(ground.spaces):
        named = [entry.name for entry in draft.entries]
        if strip.role == "strip" and strip.use.arrival and strip.use.arrival[0] not in named and len(named) < 3:
            _add_entry(draft, strip)
    if len(draft.entries) < 2:
        raise Misfit
    for entry in draft.entries:
        ground.clear |= entry.box.cells()
