"""What squares need besides their centres, so that a figure on them can go wherever a base can.

A nook is a place to stand off the centre of a square, in a corridor or closet that has no centre with room for a base.
A passage is a step between two squares by a way that a base can walk, though the line between their centres is not one.
"""

from collections.abc import Callable, Iterator, Mapping
from heapq import heappop, heappush
from math import dist
from typing import NamedTuple

import shapely

from skirmish.engine.values import Point
from skirmish.geometry.footing import Footing
from skirmish.geometry.patches import Patch, Square
from skirmish.geometry.plane import SLACK, rounded

_ELBOW_ROOM = 0.9
_AT_HAND = 1.0
"""Ground needs no nook if it is this near a place to stand, with nothing between."""

_MOST_DOORS = 4
"""A step passes no more doorways than this, or one could run the length of a row of doors."""


class Passage(NamedTuple):
    """`walk` is roughly the length of the base's way, and `doors` the mask of the doorways on it."""

    walk: float
    start: Square
    end: Square
    doors: int


class Survey(NamedTuple):
    """`doors` has, for some squares, the mask of the doorways that their own ground borders."""

    passages: list[Passage]
    doors: dict[Square, int]


def nooks_in(
    patches: list[Patch], footing: Footing, stands: Mapping[Square, Point], vacant: Callable[[Square], bool]
) -> dict[Square, Point]:
    """`stands` are the places that there are already, and `vacant` says which squares could take a nook."""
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
