"""The scenario's own copy of its map, with the locks and zones that the mission needs."""

import re
from copy import deepcopy

import numpy as np
import shapely

from skirmish.engine.values import Id
from skirmish.files.document import Data
from skirmish.generator.missions.layout import Layout
from skirmish.generator.missions.rooms import Room, Survey, in_prose
from skirmish.geometry.segments import Floats, Indices
from skirmish.rules.phrases import the
from skirmish.rules.rosters import unused_id

_WIDEST = 4


def outline_of(places: Floats) -> shapely.Polygon:
    """Round the largest piece of the squares that some places are in."""
    x, y = np.floor(places).T
    whole = max(shapely.get_parts(shapely.union_all(shapely.box(x, y, x + 1, y + 1))), key=lambda part: part.area)
    ring = shapely.normalize(shapely.normalize(shapely.get_exterior_ring(whole)).simplify(0))
    return shapely.Polygon(ring.coords)


def shape_of(outline: shapely.Polygon) -> Data:
    """As a zone's entry gives it."""
    left, top, right, bottom = (round(side) for side in outline.bounds)
    if outline.area == (right - left) * (bottom - top):
        return {"rect": [left, top, right - left, bottom - top]}
    return {"polygon": [[round(x), round(y)] for x, y in outline.exterior.coords[:-1]]}


class MapCopy:
    def __init__(self, survey: Survey, layout: Layout) -> None:
        self.survey, self.plan = survey, survey.board.plan
        self.data = {key: deepcopy(value) for key, value in survey.site.map.items() if key != "format"}
        self._added: dict[Room, Id] = {}
        self._zone_ids = [zone.id for zone in self.plan.zones]
        self._door_names = [door.name for door in self.plan.doors]
        for number, (door, entry) in enumerate(zip(self.plan.doors, self.data.get("doors", ()), strict=True)):
            # The keys to the map's own locks are in no story, so those can all be picked.
            entry.pop("pickable", None)
            if number in layout.locked:
                entry["state"] = "locked"
            elif door.state == "locked":
                entry["state"] = "closed"
            if layout.sealed and number in layout.inner:
                entry["pickable"] = False

    def door_id(self, door: int) -> Id:
        return self.plan.doors[door].id

    def the_door(self, door: int) -> str:
        """One that has only a number is given a name, after the side that it is on."""
        entry, at = self.data["doors"][door], self.plan.doors[door].at
        if not entry.get("name") and re.fullmatch(r"door-?\d*", self.door_id(door)):
            side = self.survey.side_of(at)
            names = (f"{side} door", f"other {side} door", f"third {side} door")
            entry["name"] = self._door_names[door] = next((n for n in names if n not in self._door_names), names[0])
        return in_prose(the(self._door_names[door]))

    def zone_of(self, room: Room) -> Id:
        if room.zone:
            return room.zone
        if room not in self._added:
            self._added[room] = self.add_zone(room.name, room.squares)
        return self._added[room]

    def zone_round(self, name: str, square: int, room: int = 1) -> Id:
        """A new one, of a square and those beside it. It grows until it has `room` for so many figures."""
        walks, squares = self.survey.walks, [square]
        for _ in range(_WIDEST):
            squares = list(dict.fromkeys(other for each in squares for other in (each, *walks.beside(each))))
            if self.survey.spots[squares].sum() >= room:
                break
        return self.add_zone(name, np.array(squares))

    def add_zone(self, name: str, squares: Indices) -> Id:
        shape = shape_of(outline_of(self.survey.walks.at[squares]))
        self._zone_ids.append(which := unused_id(name.lower().replace(" ", "-"), self._zone_ids, first=2))
        self.data["zones"] = [*self.data.get("zones", ()), {"id": which, "name": name, **shape}]
        return which
