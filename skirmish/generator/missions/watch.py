"""Who keeps watch over a layout, and where: patrols that leave gaps, posts that guard something, and cameras."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import inf
from typing import NamedTuple

import numpy as np

from skirmish.engine.values import Path, Point
from skirmish.generator.missions.books import Book
from skirmish.generator.missions.layout import Layout, NoRoom
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.placing import Placer
from skirmish.generator.missions.rooms import HOMES, Room
from skirmish.generator.missions.walks import Mask, Route
from skirmish.geometry.facing import DEPTHS, faces_a_wall
from skirmish.geometry.plan import ALL_DOORS
from skirmish.geometry.plane import ahead, bearing, length, turn_between

_BEARINGS = range(0, 360, 45)
_HEARING = 6.5
"""No guard keeps this near to where the team comes or goes, nor where an open door would show it to him."""
_ROOMY = 40
"""On a map where that leaves fewer spots than this, it is enough that he is behind a shut door."""
_PATROL = (7.0, 13.0)
"""The shortest and longest. One that is shorter than the first is never out of earshot of where it began."""
_SHORTEST_PATROL = 3.0
_TINY = 100
_LEAST_GUARDS = 3
_TRIES = 6
_HALF_A_BEAM = 3
_RESERVES = 3
_RESERVES_FROM = 16.0
"""The walk from the way out at which they appear."""


class Watcher(NamedTuple):
    """`part` is the kind of figure in the book's table. A `door` is one that he has the key to."""

    part: str
    at: Point
    facing: int
    room: Room
    patrol: Path = ()
    door: int | None = None
    still: bool = False
    """He never looks about."""


class Eye(NamedTuple):
    """A camera; or for a book that has none, a `beam` across the way that it would have watched."""

    at: Point
    facing: int
    room: Room
    beam: tuple[Point, Point]


class Watch(NamedTuple):
    """Those who are `needed` are always there. The `guards` and `eyes` come on duty in order, as the pressure rises."""

    needed: tuple[Watcher, ...]
    guards: tuple[Watcher, ...]
    eyes: tuple[Eye, ...]
    reserves: tuple[Watcher, ...]
    relief: Watcher | None
    """One who may come late, and walk the way home."""


def set_watch(placer: Placer, book: Book, layout: Layout, lots: Lots) -> Watch:
    """Raises `NoRoom`."""
    posting = _Posting(placer, book, layout, lots)
    needed = tuple(posting.needed())
    # In a room or two, a patrol leaves no gap at all. So there the first guard is one who can be crept past.
    first = posting.daydreamer() if placer.survey.spots.sum() < _TINY else None
    guards = tuple(filter(None, (first, *posting.guards())))
    guards += tuple(filter(None, (posting.daydreamer() for _ in range(len(guards), _LEAST_GUARDS))))
    if not guards and not needed:
        raise NoRoom("wherever a guard stood, he would see the team arrive")
    relief = posting.patrol(layout.way_home[len(layout.way_home) * 2 // 5 :])
    return Watch(needed, guards, tuple(posting.eyes()), tuple(posting.reserves()), relief)


class _Posting:
    def __init__(self, placer: Placer, book: Book, layout: Layout, lots: Lots) -> None:
        self.placer, self.survey, self.walks, self.board = placer, placer.survey, placer.walks, placer.survey.board
        self.book, self.layout, self.lots = book, layout, lots
        walks, ends = self.walks, (layout.team[0], layout.team[-1], layout.exit.square)
        self.off_the_ways = np.minimum(walks.crow([n for way in layout.ways for n in way.route]), 8)
        self.allowed = self._out_of_sight(ends, 0, _HEARING)
        if (self.allowed & self.survey.spots).sum() < _ROOMY:
            self.allowed = self._out_of_sight(ends, ALL_DOORS, 2)
        self.unpatrolled: Mask = self.survey.used.copy()
        self.outside: Mask = np.isfinite(walks.spread([layout.start.square], dict.fromkeys(layout.inner, inf)).far)
        """Where guards keep to, which is outside the target's own doors unless there is hardly anywhere else."""
        if (self.outside & self.allowed & placer.free).sum() < _ROOMY / 4:
            self.outside = self.survey.used
        self.posted: list[int] = []

    def _out_of_sight(self, squares: Sequence[int], shut: int, apart: float) -> Mask:
        seen = np.any([self.walks.in_sight(square, self.book.sight + 1, shut) for square in squares], axis=0)
        return np.asarray(self.survey.used & ~seen & (self.walks.crow(squares) >= apart))

    def needed(self) -> Iterator[Watcher]:
        """Those whom the story is about."""
        layout = self.layout
        if layout.shape in ("capture", "rescue"):
            target = layout.target
            part = "villain" if layout.shape == "capture" else "captive"
            yield Watcher(part, self.walks.points[target.stand], self._absorbed(target.stand), target.room)
        if layout.overheard:
            yield from self._meeting(layout.overheard)
        if (desk := layout.stations.get("keeper")) and self.allowed[desk.stand]:
            self.posted.append(desk.stand)
            yield Watcher("keeper", self.walks.points[desk.stand], self._absorbed(desk.stand), desk.room)

    def _meeting(self, room: Room) -> Iterator[Watcher]:
        """The two face each other, within earshot of the listener's wall."""
        walks, inside = self.walks, self.walks.marked(room.spots)
        hosts = self.placer.best(inside, -np.abs(walks.crow([self.layout.target.stand]) - 3), luck=1)
        for host in hosts[:_TRIES]:
            apart = walks.crow([host])
            if guests := self.placer.best(inside & (apart >= 2), -apart, luck=0.5):
                for part, who, other in (("villain", host, guests[0]), ("visitor", guests[0], host)):
                    self.placer.take(who)
                    facing = round(bearing(walks.points[who], walks.points[other]))
                    yield Watcher(part, walks.points[who], facing % 360, room)
                return
        raise NoRoom("no room has space in it for two people to meet")

    def guards(self) -> Iterator[Watcher | None]:
        """The open way is watched first, since the other has a lock on it.

        Those who stand in the team's way take turns with those who only tempt it aside or come when called.
        """
        layout, stations = self.layout, self.layout.stations
        locked, easy = layout.ways[0], layout.ways[-1]
        yield self.patrol(easy.route[max(0, easy.gate - 3) :], door=layout.outer)
        tempting = self.post(stations["bonus"].stand, "lieutenant") if "bonus" in stations else None
        yield tempting
        yield self.patrol(locked.route[len(locked.route) * 2 // 3 :])
        yield self.post(stations["console"].stand, "post") if "console" in stations else self._at_work()
        yield self.post(self._last_step(easy.route), "post" if tempting else "lieutenant")
        yield self._at_work()
        yield self.patrol(locked.route[max(0, locked.gate - 3) :])
        yield self.post(stations["second"].stand, "post") if "second" in stations else None
        yield self.patrol(easy.route[len(easy.route) * 3 // 4 :])
        yield self.post(easy.route[easy.gate], "post")
        yield self._at_work()
        yield self.post(self._last_step(locked.route), "post")

    def _last_step(self, route: Route) -> int:
        """The last square outside the target's room."""
        room = self.layout.target.room
        return next(
            (n for n in reversed(route) if self.outside[n] and self.survey.room_at.get(n, room) is not room), route[0]
        )

    def patrol(self, stretch: Route, door: int | None = None) -> Watcher | None:
        """It meets a way as early on some stretch of it as may be, and goes off far enough to leave a gap."""
        walks = self.walks
        near = self.allowed & self.outside & self.unpatrolled & (walks.crow(stretch) <= 1.5)
        if not (near & self.placer.free).any():
            return None
        company = np.minimum(walks.crow(self.posted), 8)
        from_first = walks.crow(stretch[:1])
        tolls = dict.fromkeys(self.layout.locked, inf)
        for anchor in self.placer.best(near, company - 0.5 * from_first, luck=2)[:_TRIES]:
            ground = self.allowed & self.unpatrolled & ~self.board.squares.high & (walks.storey == walks.storey[anchor])
            spread = walks.spread([anchor], tolls, np.where(ground, 0, inf))
            away = np.minimum(walks.crow([anchor]), _PATROL[0])
            ends = (spread.far >= _SHORTEST_PATROL) & (spread.far <= _PATROL[1])
            gone = ~walks.in_sight(anchor, self.book.sight) | (self.survey.outdoors & (away >= _PATROL[0]))
            worth = (
                2 * away
                + 0.7 * self.off_the_ways
                + 0.4 * company
                + 4 * gone
                - 1.5 * np.maximum(self.survey.elbow_room - 3, 0)
            )
            for end in self.placer.best(ends, worth, luck=2)[:2]:
                if (points := self._straightened(spread.route(end))) and anchor in self.survey.room_at:
                    return self._patrolling(points, anchor, end, door)
        return None

    def _patrolling(self, points: Path, anchor: int, end: int, door: int | None) -> Watcher:
        for square in (anchor, end):
            self.placer.take(square)
            self.posted.append(square)
        if not (room := self.survey.room_at[anchor]).outdoors:
            self.unpatrolled[room.squares] = False
        points = points[::-1] if self.lots.chance(0.5) else points
        facing = round(bearing(*points[:2])) % 360
        return Watcher("patrol", points[0], facing, room, points, door)

    def _straightened(self, route: Route) -> Path:
        """The corners of a route, each a straight walk from the last; none if it has a step that no base could take."""
        stops = [self.walks.points[n] for n in route if self.survey.spots[n]]
        corners = stops[:1]
        while corners[-1] != stops[-1]:
            later = reversed(stops[stops.index(corners[-1]) + 1 :])
            legs = ((stop, self.board.footing.leg(corners[-1], stop)) for stop in later)
            corner = next((stop for stop, leg in legs if leg and not leg.hurdles), None)
            if corner is None:
                return ()
            corners.append(corner)
        return tuple(corners) if length(tuple(corners)) <= _PATROL[1] + 1 else ()

    def post(self, guarded: int, part: str) -> Watcher | None:
        """He stands aside from the way with what he guards at his shoulder, so he sees it only as he looks about."""
        walks = self.walks
        apart = walks.crow([guarded])
        near = self.allowed & self.outside & walks.in_sight(guarded, 5) & (apart >= 1.9)
        near &= self.survey.cells == self.survey.cells[guarded]  # Not through a window.
        company = np.minimum(walks.crow(self.posted), 4)
        worth = np.minimum(self.off_the_ways, 2) + company - 0.5 * apart - self.survey.elbow_room
        for square in self.placer.best(near, worth, luck=1.5)[:_TRIES]:
            at = walks.points[square]
            towards = bearing(at, walks.points[guarded])
            sideways = [way for way in _BEARINGS if 60 <= abs(turn_between(way, towards)) <= 120]
            facing = max(sideways, key=lambda way: self._view(at, way))
            if self._view(at, facing) and square in self.survey.room_at:
                return self._stand(part, square, facing)
        return None

    def _at_work(self) -> Watcher | None:
        """One of the household, in a room that the plan has no other use for."""
        busy = [station.room for station in self.layout.stations.values()]
        busy += [self.survey.room_at[square] for square in self.posted if square in self.survey.room_at]
        rooms = [room for room in self.survey.rooms if room.sort in HOMES["staff"] and room not in busy]
        for room in self.lots.shuffled(rooms):
            inside = self.walks.marked(room.spots) & self.allowed & self.outside & (self.off_the_ways >= 2)
            if room is not self.layout.overheard and (
                found := self.placer.best(inside, -self.survey.elbow_room, luck=2)
            ):
                return self._stand("staff", found[0], self._absorbed(found[0]))
        return None

    def daydreamer(self) -> Watcher | None:
        """For a map with no better place for a guard. He may be in view of the team, but has his back to it."""
        walks, team = self.walks, self.layout.team
        apart = walks.crow(team)
        among = walks.marked(self.survey.room_at) & (self.allowed | (apart >= _HEARING - 2))
        worth = 3 * self.allowed + np.minimum(self.off_the_ways, 3) + np.minimum(walks.crow(self.posted), 4)
        for square in self.placer.best(among, worth, luck=2)[:_TRIES]:
            at, facing = walks.points[square], self._absorbed(square)
            turned = all(abs(turn_between(facing, bearing(at, walks.points[each]))) > 100 for each in team)
            if self._view(at, facing) and (self.allowed[square] or turned):
                return self._stand("post", square, facing)._replace(still=True)
        return None

    def _stand(self, part: str, square: int, facing: int) -> Watcher:
        self.placer.take(square)
        self.posted.append(square)
        return Watcher(part, self.walks.points[square], facing, self.survey.room_at[square])

    def _view(self, at: Point, facing: float) -> int:
        """How many of the `DEPTHS` he sees to."""
        if faces_a_wall(self.board, at, facing):
            return 0
        return sum(self.board.sight.clear(at, ahead(at, facing, far), ALL_DOORS) for far in DEPTHS)

    def _absorbed(self, square: int) -> int:
        """The facing of someone with other things on his mind: at no wall, and at as little of the plan as may be."""
        walks, at = self.walks, self.walks.points[square]
        works = [each.stand for each in self.layout.stations.values()]
        wanted = walks.marked([*self.layout.tour, *works]) | walks.busy
        seen = [
            walks.points[n] for n in np.flatnonzero(wanted & walks.in_sight(square, self.book.sight)) if n != square
        ]

        def worth(facing: int) -> float:
            watched = sum(abs(turn_between(facing, bearing(at, point))) <= 55 for point in seen)
            return (0, 100, 112, 112)[self._view(at, facing)] - watched

        return self.lots.ranked(_BEARINGS, worth, luck=0.9)[0]

    def eyes(self) -> Iterator[Eye]:
        """Each looks across a way from a corner, and none could ever see the team at its start."""
        walks, layout = self.walks, self.layout
        across_the_map = float(sum(self.board.plan.size))
        hidden = ~np.any([walks.in_sight(end, across_the_map) for end in layout.team], axis=0)
        routes = [way.route for way in layout.ways]
        marks = [(routes[-1], 0.7), (routes[0], 0.55), (routes[0], 0.85), (routes[-1], 0.45)]
        rooms = [layout.overheard]
        for route, share in marks:
            number = int(len(route) * share)
            mark, room = route[number], self.survey.room_at.get(route[number])
            if room is None or room.outdoors or room in rooms or not self.survey.spots[mark]:
                continue
            apart = walks.crow([mark])
            corners = walks.marked(room.spots) & hidden & walks.in_sight(mark, 8) & (apart >= 2.5)
            by_a_wall = corners & (self.survey.elbow_room < 1)
            if found := self.placer.best(by_a_wall, 0.5 * apart - 9 * self.survey.elbow_room, luck=1):
                rooms.append(room)
                self.placer.take(found[0], 1)
                at, point = walks.points[found[0]], walks.points[mark]
                yield Eye(at, round(bearing(at, point)) % 360, room, self._across(route[number - 1], mark, room))

    def _across(self, before: int, mark: int, room: Room) -> tuple[Point, Point]:
        """The ends of a line of a room's spots that crosses a step at right angles."""
        (x, y), (from_x, from_y) = self.walks.points[mark], self.walks.points[before]
        dx, dy = (0, 1) if abs(x - from_x) >= abs(y - from_y) else (1, 0)
        spots = {self.walks.points[n] for n in room.spots.tolist()}

        def end(sign: int) -> Point:
            line = ((x + sign * dx * far, y + sign * dy * far) for far in range(1, _HALF_A_BEAM + 1))
            return [(x, y), *takewhile(spots.__contains__, line)][-1]

        return end(-1), end(1)

    def reserves(self) -> Iterator[Watcher]:
        """They come from the edge of the grounds if there is one, and never between the team and a shut door."""
        walks = self.walks
        far = walks.spread([self.layout.exit.square]).far
        worth = 6 * self.survey.edge + 6 * self.survey.outdoors - np.abs(np.minimum(far, 999) - _RESERVES_FROM)
        known = self.outside & walks.marked(self.survey.room_at)
        for first in self.placer.best(known & (far >= 5), worth, luck=3)[:1]:
            together = known & (self.survey.cells == self.survey.cells[first])
            for _ in range(_RESERVES):
                for square in self.placer.best(together, -walks.crow([first]), luck=0.1)[:1]:
                    self.placer.take(square, 1)
                    at = walks.points[square]
                    facing = max(_BEARINGS, key=lambda way: self._view(at, way))
                    yield Watcher("reserve", at, facing, self.survey.room_at[square])
