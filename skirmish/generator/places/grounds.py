"""What lies round the building: strips of garden, street or water, an outbuilding, and a jetty or a cable car."""

from itertools import zip_longest

from skirmish.engine.values import Path, Point
from skirmish.generator.places.catalogue import PURPOSES
from skirmish.generator.places.draft import Draft, Entry, Misfit, Patch, Space
from skirmish.generator.places.grid import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Box,
    Run,
    bounds_of,
    flood,
    islands,
    largest_box,
    opposite,
    outline_of,
    runs_of,
    step,
)

_OUTBUILDING = (6, 5)
_LARGEST = (1500, 1280)
"""The square inches of the ground floor, alone and with other storeys. The expert's planning grows with them."""


def _fill_between(draft: Draft, strips: dict[int, Space]) -> None:
    """The bays and gaps of the building go to the strip that they open onto."""
    ground = draft.ground
    left = bounds_of([cell for room in ground.rooms for cell in room.cells]).cells() - set(ground.owner)
    hall = next(room for room in ground.rooms if room.role == "hall")
    for bay in list(islands(left)) if draft.site.nooks else ():
        if min(largest_box(bay)[2:]) >= 5 and not any(step(cell, SOUTH) in bay for cell in hall.cells):
            draft.appoint(ground.add(Space(bay, "strip")), draft.chance.choice(draft.site.nooks))
            left -= bay
    for side in (SOUTH, NORTH, EAST, WEST):
        strip = strips[side]
        while more := {step(cell, opposite(side)) for cell in strip.cells} & left:
            strip.cells |= more
            left -= more
    for strip in strips.values():
        strip.cells = flood(min(strip.cells), strip.cells | left)
        left -= strip.cells
        ground.owner.update(dict.fromkeys(sorted(strip.cells), strip))
    if left:
        raise Misfit


def _add_outbuilding(draft: Draft, strip: Space) -> None:
    """Where a strip has a corner to spare, an inch from its edge and clear of the house."""
    ground, chance = draft.ground, draft.chance
    whole, land = bounds_of(strip.cells), set(ground.owner)
    house = {cell for room in ground.rooms for cell in room.cells}
    boxes = [
        Box(x, y, w, h)
        for w, h in (_OUTBUILDING, _OUTBUILDING[::-1])
        for x in (whole.x + 1, whole.x + whole.w - w - 1)
        for y in (whole.y, whole.y + whole.h - h)
    ]
    boxes = [b for b in boxes if b.cells() <= strip.cells and b.grown(1).cells() <= land]
    if boxes := [box for box in boxes if house.isdisjoint(box.grown(2).cells())]:
        shed = ground.add(Space(chance.choice(boxes).cells(), "room"))
        draft.appoint(shed, chance.choice(draft.site.outbuildings))


def _coast(bank: Run, offsets: list[float], depth: int, landing: range, reach: int) -> Path:
    """The outline of water or a drop, whose near edge wanders by `offsets` and goes round a landing."""
    edge: list[Point] = []
    for along, offset in enumerate(offsets):
        if along not in landing:
            edge.append((along, offset))
        if along == landing.start:
            edge += [(along, offset), (along, reach), (landing[-1], reach), (landing[-1], offsets[landing[-1]])]
    # A straight quay needs no corner at every inch, and nor does a curve.
    edge = [p for p in edge if p[0] in (0, bank.length) or p[0] in landing or (any(offsets) and p[0] % 2 == 0)]
    return tuple(bank.point(*p) for p in [*edge, (bank.length, depth), (0, depth)])


def _wandering(draft: Draft, length: int) -> list[float]:
    """Smooth hills from 0 to 2 inches."""
    span = draft.chance.randint(6, 9)
    heights = [draft.chance.uniform(0, 0.9) + 1.1 * (n % 2) for n in range(length // span + 2)]
    shares = [(along // span, along % span / span) for along in range(length + 1)]
    return [heights[n] + (heights[n + 1] - heights[n]) * t * t * (3 - 2 * t) for n, t in shares]


def _add_water(draft: Draft, strip: Space, side: int) -> None:
    """Or a drop, which is the same to a figure."""
    ground, use, box = draft.ground, strip.use, bounds_of(strip.cells)
    bank = next(run for run in runs_of(strip.cells) if run.side == opposite(side))
    depth = box.w if side in (EAST, WEST) else box.h
    offsets = _wandering(draft, bank.length) if use.shore else [0.0] * (bank.length + 1)
    width, reach = PURPOSES[use.landing].width, depth - 1
    start = draft.chance.choice(
        (*range(4, bank.length // 3), *range(2 * bank.length // 3 - width, bank.length - 4 - width))
    )
    for number, floor in enumerate(use.shore):
        wobbles, inland = _wandering(draft, bank.length), 0.8 * (len(use.shore) - number)
        band = [offset - inland - wobble / 4 for offset, wobble in zip(offsets, wobbles, strict=True)]
        ground.patches.append(Patch(_coast(bank, band, depth, range(-1, -1), 0), floor))
    strip.outline = _coast(bank, offsets, depth, range(start, start + width + 1), reach)
    root = bank.part(start, width)
    landing = draft.appoint(ground.add(Space(root.within(reach), "apron")), use.landing)
    landing.outline = outline_of(landing.cells | root.reversed().within(1))
    landing.doorways.append(root)
    ground.clear |= landing.cells | root.reversed().within(2)
    assert landing.use.arrival
    draft.entries.append(Entry(bounds_of(landing.cells - root.within(reach - 3)), *landing.use.arrival))


def _strips(draft: Draft, wide: int) -> list[tuple[int, str, Box]]:
    """The side, purpose and box of each, ring by ring from the building outwards."""
    site, chance, storeyed = draft.site, draft.chance, len(draft.storeys) > 1
    whole, strips = bounds_of(draft.ground.owner), []
    for ring in zip_longest(site.wide, site.narrow, site.back, site.front):
        for side, choices in zip((wide, opposite(wide), NORTH, SOUTH), ring, strict=True):
            if choices:
                purpose = chance.choice(choices.split("|"))
                least, most = PURPOSES[purpose].depth
                box = whole.beside(side, least if storeyed else chance.randint(least, most))
                strips.append((side, purpose, box))
                across, down = (box.w, 0) if side in (EAST, WEST) else (0, box.h)
                whole = Box(min(whole.x, box.x), min(whole.y, box.y), whole.w + across, whole.h + down)
    if whole.w * whole.h > _LARGEST[storeyed]:
        raise Misfit
    return strips


def lay_grounds(draft: Draft) -> None:
    ground, site, chance = draft.ground, draft.site, draft.chance
    wide = chance.choice((EAST, WEST))
    inner: dict[int, Space] = {}
    for side, purpose, box in _strips(draft, wide):
        strip = draft.appoint(ground.add(Space(box.cells(), "strip")), purpose)
        inner.setdefault(side, strip)
        if not strip.use.passable:
            _add_water(draft, strip, side)
    _fill_between(draft, inner)
    if site.outbuildings and chance.random() < 0.7:
        _add_outbuilding(draft, inner[wide])
    for strip in ground.spaces:
        if strip.role == "strip" and not strip.outline:
            if flood(min(strip.cells), strip.cells) != strip.cells:
                raise Misfit
            strip.outline = outline_of(strip.cells)
