"""Finding a map's rooms from its walls and doors. Its zones, if it has any, give them names and purposes."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import shapely

from skirmish.engine.values import Id, Point
from skirmish.generator.missions.sites import Site
from skirmish.generator.missions.walks import Mask, Walks
from skirmish.geometry.plan import Zone
from skirmish.geometry.plane import bearing, compass
from skirmish.geometry.segments import Floats, Indices, lines_of, segments_of
from skirmish.rules.phrases import at_place, the
from skirmish.rules.tables import Tables

_TABLES = Tables(__file__)
_SORTS, _PURPOSES, HOMES, FURNITURE, _GROUND = (
    _TABLES.read(name, dict[str, tuple[str, ...]]) for name in ("sorts", "purposes", "homes", "furniture", "ground")
)

_WIDE = 1.4
"""Squares this far from every wall are the hearts of rooms. An archway has none, and so parts two rooms."""
_LEAST_SPOTS = 2
_CUPBOARD, _HALL = 12, 70
"""The most spots in a narrow room that is not a passage, and in a wide one that is not a hall."""
_OPEN_SIDE = 6
"""A room with so many squares on the open edge of the sheet is out of doors. With fewer it is only an entrance."""


@dataclass(frozen=True, eq=False)
class Room:
    """A room, or a part of the grounds. `cell` is shared by all that no door parts from it."""

    name: str
    zone: str
    """Empty if the map has no zone for it."""
    sort: str
    squares: Indices
    spots: Indices
    cell: int
    outdoors: bool
    public: bool
    secure: bool

    @property
    def the(self) -> str:
        return in_prose(the(self.name))

    @property
    def inside(self) -> str:
        return in_prose(at_place(self.name))


def in_prose(words: str) -> str:
    """In a sentence "the Dining room" loses its capital, and "the Blue Room" keeps both."""
    return re.sub(r"\bthe ([A-Z][^A-Z]+)$", lambda found: f"the {found[1].lower()}", words)


def sort_of(name: str) -> str:
    """Only a whole name makes an exit, so that a car park is not taken for the car."""
    words = f" {' '.join(re.findall('[a-z]+', name.lower()))} "
    for sort, keys in _SORTS.items():
        if any(words.strip() == key if sort == "exit" else f" {key} " in words for key in keys):
            return sort
    return ""


class Survey:
    """The part of a map that a mission can use, which is the most built-up piece that can be walked as a whole."""

    def __init__(self, site: Site) -> None:
        self.site, self.board = site, site.board
        self.walks = walks = Walks(site.board)
        plan = self.board.plan
        barriers = [*(line.points for line in (*plan.walls, *plan.windows)), *(door.ends for door in plan.doors)]
        self._walls = shapely.STRtree(lines_of(segments_of(barriers)))
        self.elbow_room: Floats = self._walls.query_nearest(
            shapely.points(walks.at), return_distance=True, all_matches=False
        )[1].round(3)
        """How far each square is from a wall."""
        self.used: Mask = self._main_part()
        self.spots: Mask = walks.spots & self.used
        self.edge: Mask = self._open_edge() & self.used
        self.cells = walks.parts(~walks.doorways & ~walks.stairs)
        by_name = (zone.id for zone in plan.zones if sort_of(zone.name) == "exit")
        self.arrivals = site.arrivals or tuple(by_name)
        """The zones that are meant for coming and going."""
        self._room_zones = [zone for zone in plan.zones if zone.name and zone.passable and zone.id not in self.arrivals]
        self.rooms = self._named(self._rooms())
        self.room_at: dict[int, Room] = {square: room for room in self.rooms for square in room.squares.tolist()}
        self.outdoors: Mask = walks.marked(square for square, room in self.room_at.items() if room.outdoors)

    def squares_in(self, zone: Id) -> Mask:
        return np.asarray(shapely.intersects_xy(self.board.zone_shapes[zone], *self.walks.at.T))

    def rooms_on(self, route: Iterable[int]) -> list[Room]:
        return list(dict.fromkeys(self.room_at[square] for square in route if square in self.room_at))

    def doors_round(self, cell: int) -> list[int]:
        """Those that shut off the rooms of a cell."""
        inside = self.cells[self.walks.pairs] == cell
        crossing = inside[:, 0] != inside[:, 1]
        return sorted(door for door, steps in self.walks.steps_through.items() if crossing[steps].any())

    def side_of(self, at: Point) -> str:
        """Which way a place lies from the middle of the buildings on its storey."""
        here = self.used & (self.walks.storey == self.board.storeys.number(at))
        built = self.walks.at[here & (self.elbow_room < _WIDE)] if here.any() else self.walks.at
        x, y = ((built.min(axis=0) + built.max(axis=0)) / 2).tolist() if len(built) else at
        return compass(bearing((x, y), at))

    def _main_part(self) -> Mask:
        # Size alone would choose the solid rock round a tomb.
        walks = self.walks
        parts = walks.parts(np.ones(len(walks.pairs), bool))
        by_walls = np.bincount(parts, walks.spots & (self.elbow_room < _WIDE), walks.count)
        doors = np.bincount(
            [parts[walks.pairs[steps[0], 0]] for steps in walks.steps_through.values()], None, walks.count
        )
        main: Mask = parts == np.argmax(by_walls * (1 + 2 * doors))
        return main

    def _open_edge(self) -> Mask:
        """The squares from which one could walk off the sheet, or off the side of a storey."""
        walks, found = self.walks, np.zeros(self.walks.count, bool)
        for step in np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]):
            beyond = walks.at + step
            off = ((beyond < 0) | (beyond > self.board.plan.size)).any(axis=1)
            rim = np.flatnonzero(off | (self.board.storeys.numbers(beyond) != walks.storey))
            walled = self._walls.query(lines_of(np.stack([walks.at[rim], beyond[rim]], axis=1)), "intersects")[0]
            found[np.delete(rim, walled)] = True
        return found

    def _rooms(self) -> list[Room]:
        left, rooms = self.used.copy(), []
        for zone in reversed(self._room_zones):
            inside = left & self.squares_in(zone.id)
            left &= ~inside
            rooms += [self._room(inside & (self.cells == cell), zone) for cell in np.unique(self.cells[inside])]
        parts = self._split(left)
        rooms += [self._room(left & (parts == part), None) for part in np.unique(parts[left])]
        return [room for room in rooms if len(room.spots) >= _LEAST_SPOTS]

    def _split(self, among: Mask) -> Indices:
        """Some squares, parted at doors and at narrow places."""
        walks = self.walks
        plain = ~walks.doorways & ~walks.stairs & among[walks.pairs].all(axis=1)
        wide = among & (self.elbow_room >= _WIDE)
        parts = np.where(wide, walks.parts(plain & wide[walks.pairs].all(axis=1)), -1)
        growing = deque(np.unique(walks.pairs[plain & wide[walks.pairs[:, 0]] & ~wide[walks.pairs[:, 1]], 0]).tolist())
        while growing:
            square = growing.popleft()
            for other in walks.beside(square):
                if among[other] and parts[other] < 0:
                    parts[other] = parts[square]
                    growing.append(other)
        return np.where(parts < 0, walks.parts(plain), parts)

    def _room(self, inside: Mask, zone: Zone | None) -> Room:
        squares = np.flatnonzero(inside)
        cell = int(self.cells[squares[0]])
        known = self.site.rooms.get(zone.id) if zone else None
        sort = sort_of(zone.name) if zone else ""
        if known:
            sort = next((sort for sort, each in _PURPOSES.items() if known.purpose in each), sort_of(known.purpose))
            outdoors = known.outdoors
        elif zone:
            outdoors = zone.floor in _GROUND["outdoors"] or self.edge[self.cells == cell].sum() >= _OPEN_SIDE
        else:
            outdoors = self.edge[inside].sum() >= _OPEN_SIDE or self._is_a_gap_in_the_grounds(inside, cell)
        public = known.access == "public" if known else outdoors or sort in _GROUND["public"]
        doors = [self.board.plan.doors[door] for door in self.doors_round(cell)]
        secure = known.access == "secure" if known else bool(doors) and all(door.state == "locked" for door in doors)
        name, which = (zone.name, zone.id) if zone else ("", "")
        spots = np.flatnonzero(inside & self.spots)
        return Room(name, which, "" if outdoors else sort, squares, spots, cell, bool(outdoors), bool(public), secure)

    def _is_a_gap_in_the_grounds(self, inside: Mask, cell: int) -> bool:
        """A map that names its rooms leaves only odd bits of ground without a name."""
        return bool((self._room_zones or self.edge[inside].any()) and self.edge[self.cells == cell].sum() >= _OPEN_SIDE)

    def _named(self, rooms: list[Room]) -> list[Room]:
        """A room with no name is called after where it lies."""
        taken = {room.name.lower() for room in rooms}
        for number, room in sorted(enumerate(rooms), key=lambda each: -len(each[1].spots)):
            if room.name:
                continue
            x, y = self.walks.at[room.squares].mean(axis=0).tolist()
            side, narrow = self.side_of((x, y)), self.elbow_room[room.squares].max() < _WIDE
            kinds = ["hall"] * (len(room.spots) > _HALL) + ["room", "chamber", "annexe"]
            if narrow and len(room.spots) > _CUPBOARD:
                kinds = ["passage", "corridor"]
            names = ["grounds"] if room.outdoors else [f"{side} {kind}" for kind in kinds]
            name = next((name for name in names if name not in taken), names[0])
            taken.add(name)
            rooms[number] = replace(room, name=name.capitalize(), sort="passage" if kinds[0] == "passage" else "")
        return rooms
