"""Finding room for a battle on any map: where each side deploys, and what they fight over."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from scipy.spatial import KDTree

from skirmish.engine.values import Path, Point
from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.mapping import outline_of, shape_of
from skirmish.generator.missions.rooms import Survey
from skirmish.generator.missions.sites import Site
from skirmish.generator.missions.walks import Mask, Walks
from skirmish.geometry.plan import ALL_DOORS
from skirmish.geometry.segments import Floats

_CAMP, _GOAL = 3, 2
"""How many squares each kind of zone reaches from its middle."""
_ROOMY = 0.55
"""A zone's middle has at least this share of the room that the roomiest square has."""
_STARTS = 24
"""The places that are tried for the first side."""
_LEAST_SPOTS = 4
_IN_SIGHT = 25.0
_OTHER_STOREY = 15.0
_INDOORS = 14.0
_ROOM = 12.0
_OFF_CENTRE = 0.4
"""Those five weigh a pair of zones, against each inch by which the walk between them is too long or short."""


class Patch(NamedTuple):
    """A zone's `shape` as a map has it, its `squares`, and where figures can stand in it, from the middle out."""

    shape: Data
    squares: list[int]
    places: Path


class Field(NamedTuple):
    """`apart` is the walk between the middles of the `camps`."""

    camps: tuple[Patch, Patch]
    apart: float


class Grounds:
    """The part of a map that can be fought over."""

    def __init__(self, site: Site) -> None:
        self.site = site
        if site.board.plan.walls:
            survey = Survey(site)
            self.walks, self.spots, self._indoors = survey.walks, survey.spots, survey.used & ~survey.outdoors
        else:
            self.walks = Walks(site.board)
            parts = self.walks.parts(np.ones(len(self.walks.pairs), bool))
            self.spots = self.walks.spots & (parts == np.argmax(np.bincount(parts, self.walks.spots)))
            self._indoors = self.spots
        if self.spots.sum() < 2 * _LEAST_SPOTS:
            raise self.no_room("a figure can walk to hardly any of it. Check its scale and its doors")
        self._room = self._roominess()

    def no_room(self, cause: str) -> BadInput:
        return BadInput(f"{self.site.source}: there is no room for this skirmish, since {cause}.")

    def _roominess(self) -> Floats:
        """For each square, how many spots are near it with no door between, as a share of the most."""
        walks, room = self.walks, np.zeros(self.walks.count)
        cells = walks.parts(~walks.doorways & ~walks.stairs)
        for cell in np.unique(cells[self.spots]):
            own = np.flatnonzero(self.spots & (cells == cell))
            room[own] = KDTree(walks.at[own]).query_ball_point(walks.at[own], _CAMP + 0.1, np.inf, return_length=True)
        room[walks.busy] = 0
        share: Floats = room / max(1, room.max())
        return share

    def patch(self, middle: int, reach: int, free: Mask) -> Patch:
        """The `free` squares round one that are in its sight, and can be walked to without passing a door."""
        walks, squares = self.walks, [middle]
        near = free & (np.abs(walks.at - walks.at[middle]).max(axis=1) <= reach + 0.1)
        near &= shapely.contains_xy(
            self.site.board.sight.field(walks.points[middle], 0, 360, 2 * reach, ALL_DOORS).shape, *walks.at.T
        )
        for square in squares:
            squares += [other for other in walks.beside(square) if near[other] and other not in squares]
        outline = outline_of(walks.at[squares])
        inside = [n for n in squares if shapely.contains_xy(outline, *walks.points[n])]
        # Figures start a square apart for as long as there is room, so that each is easy to click.
        spots = sorted(
            (n for n in inside if self.spots[n]), key=lambda n: (walks.at[n] - walks.at[middle]).round().sum() % 2
        )
        places: list[Point] = []
        for at in (walks.points[n] for n in spots):
            if all(np.hypot(at[0] - x, at[1] - y) >= 1 for x, y in places):
                places.append(at)
        return Patch(shape_of(outline), inside, tuple(places))

    def field_between(self, first: int, second: int) -> Field:
        """With a camp round each of two squares. Each keeps to its own half, so that the two never touch."""
        lead = self.walks.crow([first]) - self.walks.crow([second])
        camps = (self.patch(first, _CAMP, lead < -2.9), self.patch(second, _CAMP, lead > 2.9))
        return Field(camps, float(self.walks.spread([first]).far[second]))

    def field(self, apart: float, figures: int, lots: Lots) -> Field:
        """With camps about so far `apart` that each have room for so many figures."""
        for _, first, second in sorted(self._pairs(apart, lots), reverse=True):
            field = self.field_between(first, second)
            if min(len(camp.places) for camp in field.camps) >= figures:
                return field
        raise self.no_room(f"it lacks two places, well apart, that each hold {figures} figures. Try smaller forces")

    def _pairs(self, apart: float, lots: Lots) -> Iterator[tuple[float, int, int]]:
        """Some pairs of squares, with their worth. The best lie to each side of the buildings, and out of sight."""
        walks, roomy = self.walks, np.flatnonzero(self._room >= _ROOMY)
        built = self._indoors if self._indoors.any() else self.spots
        for first in lots.shuffled(roomy.tolist())[:_STARTS]:
            spread, crow = walks.spread([first]), walks.crow([first])[roomy]
            same_storey = walks.storey == walks.storey[first]
            heart = walks.at[built & same_storey if (built & same_storey).any() else built].mean(axis=0)
            worth = -np.abs(spread.far[roomy] - apart) - np.maximum(0, 0.7 * apart - crow)
            worth -= _OFF_CENTRE * np.hypot(*((walks.at[roomy] + walks.at[first]) / 2 - heart).T)
            worth -= _IN_SIGHT * walks.in_sight(first, 2 * apart, self.site.board.doors.shut)[roomy]
            worth -= _OTHER_STOREY * ~same_storey[roomy]
            worth += _ROOM * (self._room[roomy] + self._room[first])
            worth[crow <= 2 * _CAMP] = -np.inf
            if np.isfinite(worth[best := int(worth.argmax())]):
                indoors = built[list(spread.route(second := int(roomy[best])))].mean()
                yield round(float(worth[best] + _INDOORS * indoors), 3), first, second

    def goal(self, field: Field, shares: tuple[float, float]) -> Patch:
        """What is fought over. Its walk from each camp is about its share of the walk between the two."""
        ours, theirs = (self.walks.spread(camp.squares).far for camp in field.camps)
        between = ours[field.camps[1].squares].min()
        free = self.walks.crow([square for camp in field.camps for square in camp.squares]) > 1.5
        among = np.flatnonzero(free & (self._room > 0))
        if not len(among):
            raise self.no_room("there is no ground between the two sides to fight over")
        first, second = ours[among] - shares[0] * between, theirs[among] - shares[1] * between
        # It matters more that neither side is favoured than that it lies on the straight way between them.
        worth = 10 * self._room[among] - 2 * np.abs(first - second) - np.abs(first + second) / 2
        return self.patch(int(among[worth.round(3).argmax()]), _GOAL, free)
