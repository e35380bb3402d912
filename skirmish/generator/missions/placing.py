"""Finding a spot for one thing or figure, where nothing else has been put."""

from typing import NamedTuple

import numpy as np
import shapely

from skirmish.engine.values import Point
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.rooms import FURNITURE, Room, Survey
from skirmish.generator.missions.walks import Mask
from skirmish.geometry.plan import ALL_DOORS
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.state import THING_RADIUS

_TRIES = 8


class Station(NamedTuple):
    """Where a thing lies, and the square from which it is worked."""

    at: Point
    stand: int
    room: Room


class Placer:
    def __init__(self, survey: Survey, lots: Lots) -> None:
        self.survey, self.walks, self._lots = survey, survey.walks, lots
        self.free: Mask = survey.spots & ~survey.walks.busy

    def take(self, square: int, clear: float = 1.5) -> None:
        """Keep everything else so far from a square."""
        self.free &= self.walks.crow([square]) >= clear

    def best(self, among: Mask, worth: Floats, *, luck: float) -> list[int]:
        """Some free squares, the best first."""
        squares = np.flatnonzero(among & self.free).tolist()
        return self._lots.ranked(squares, lambda square: round(float(worth[square]), 3), luck=luck)

    def station(self, room: Room, part: str, far: Floats) -> Station | None:
        """On furniture that suits it if there is any, or else by a wall. It is well into the room, as `far` has it."""
        walks, board = self.walks, self.survey.board
        looks = FURNITURE.get(part, ())
        pieces = [(shapely.Polygon(piece.outline), piece.look) for piece in board.plan.cover]
        found: list[tuple[float, Station]] = []
        for stand in room.spots[self.free[room.spots] & np.isfinite(far[room.spots])].tolist():
            depth = 0.2 * float(far[stand]) - min(3.0, float(self.survey.elbow_room[stand]))
            found.append((depth, Station(walks.points[stand], stand, room)))
            for top in walks.beside(stand):
                square_on = walks.at[top][0] == walks.at[stand][0] or walks.at[top][1] == walks.at[stand][1]
                if board.squares.high[top] and square_on:
                    point = shapely.Point(walks.points[top])
                    look = next((look for shape, look in pieces if shape.contains(point)), "")
                    if look in looks:
                        found.append((depth + 9 - looks.index(look), Station(walks.points[top], stand, room)))
        for _, station in self._lots.ranked(found, lambda each: each[0], luck=1.5)[:_TRIES]:
            stands = board.stands_near(station.at, THING_RADIUS)
            if any(board.sight.clear(station.at, stand, ALL_DOORS) for stand in stands):
                self.take(station.stand, 2)
                return station
        return None
