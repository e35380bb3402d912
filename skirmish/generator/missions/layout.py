"""Laying a mission out on a map: where the team starts, what it comes for, and the locks between."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

import numpy as np

from skirmish.generator.missions.books import Book
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.placing import Placer, Station
from skirmish.generator.missions.rooms import HOMES, Room
from skirmish.generator.missions.walks import Mask, Route
from skirmish.generator.missions.ways import Arrival, Way, arrivals_of, ways_to
from skirmish.geometry.segments import Floats

SECOND_JOBS = {"sabotage": "machine", "hack": "papers", "meeting": "papers", "theft": "records", "bug": "relay"}
"""What else must be done in a mission of each shape, in another room."""
_ODDS = {"console": 0.75, "keeper": 0.8, "key": 1.0, "bonus": 1.0, "spare": 1.0, "fuses": 0.3}
"""How often a mission has each of its lesser parts."""
_LEFT_FOR_GUARDS = 50
"""With fewer free spots than this, a small map goes without them."""
_DEAREST = 18.0
"""No detour counts for more, so that nothing is left out of doors only to save a walk."""
_TEMPTING = 12.0
"""How far out of the way the optional prize is best put."""
_KEPT_SAFE = ("theft", "rescue", "hack", "sabotage")
_ALWAYS_TWO = ("sabotage", "meeting")
_UNNEEDED = ("target", "bonus", "spare")
_LEAST_DEPTH = 6.0
_STARTS_TRIED, _AIMS_TRIED, _ROOMS_TRIED = 3, 7, 4
_MOST_AIMS = 40
"""How many are tried while none has two ways to it."""
_ACROSS_A_ROOM = 25.0
_CRAMPED = 8
_A_TURN = 2.5
"""What a turn of needless walking costs, against how well a room suits its part."""
_LARGEST_LOCKED = 150
"""In spots. A larger part of a building is not shut off whole."""
_MOST_INNER_DOORS = 4
_EARSHOT = 3.0
"""How near to a room one must be, to listen through its wall."""


class NoRoom(Exception):
    """Why a mission cannot be laid out."""


@dataclass(frozen=True)
class Layout:
    """`stations` has a place for each part that there is room for, such as the `target`, `console` and `bonus`.

    The `inner` doors shut off the target, and are `sealed` if they cannot be picked. The `outer` one is on the first
    of the `ways`. Those are all `locked`, and so are the map's own locked doors that the plan does not pass.
    """

    shape: str
    start: Arrival
    team: tuple[int, ...]
    exit: Arrival
    stations: dict[str, Station]
    ways: tuple[Way, ...]
    inner: tuple[int, ...]
    sealed: bool
    outer: int | None
    locked: tuple[int, ...]
    tour: Route
    """A walk that does all that must be done."""
    way_home: Route
    overheard: Room | None
    """Where a meeting is held."""

    @property
    def target(self) -> Station:
        return self.stations["target"]


def lay_out(placer: Placer, book: Book, shape: str, lots: Lots) -> Layout:
    """Raises `NoRoom`."""
    survey = placer.survey
    arrivals = lots.about("arrival").ranked(arrivals_of(survey), lambda each: bool(each.zone), luck=1.5)
    planners = [_Planner(placer, book, shape, start, lots) for start in arrivals[:_STARTS_TRIED]]
    pairs = [(planner, room) for planner in planners for room in survey.rooms]
    likely = lots.about("rooms").ranked(pairs, lambda pair: pair[0].appeal(pair[1]), luck=3)
    aims: list[tuple[_Aim, _Planner]] = []
    for planner, room in likely[:_MOST_AIMS]:
        if aim := planner.aim_at(room):
            aims.append((aim, planner))
        if len(aims) >= _AIMS_TRIED and any(aim.ways > 1 for aim, _ in aims):
            break
    if not aims and shape == "meeting":
        raise NoRoom("a meeting needs two rooms that share a wall, well away from where a team could start")
    if not aims:
        raise NoRoom(f"no room is {_LEAST_DEPTH:g}″ or more from where a team could start")
    best = lots.about("aim").ranked(aims, lambda each: each[0].worth, luck=3)
    for aim, planner in sorted(best, key=lambda each: (each[0].room.outdoors, -each[0].ways)):
        if layout := planner.layout(aim, arrivals):
            return layout
    raise NoRoom("no room has space in it for an objective")


@dataclass(frozen=True)
class _Aim:
    """A room that the mission might be about. For a meeting it is where one listens from, and `among` is the wall."""

    room: Room
    among: Mask
    overheard: Room | None = None
    ways: int = 0
    worth: float = 0


def _suits(room: Room, part: str) -> float:
    homes = HOMES.get(part, ())
    if room.sort in homes:
        return 9 - 1.5 * homes.index(room.sort)
    if room.outdoors:
        return -25
    return -8 if room.sort in ("passage", "washroom") or room.public else -4


class _Planner:
    """Lays a mission out from one start."""

    def __init__(self, placer: Placer, book: Book, shape: str, start: Arrival, lots: Lots) -> None:
        self.placer, self.survey, self.walks = placer, placer.survey, placer.walks
        self.book, self.shape, self.start, self.lots = book, shape, start, lots
        self.far = self.walks.spread([start.square]).far

    def appeal(self, room: Room) -> float:
        """Whether it suits the shape, and is a fit walk away."""
        least, most = self.book.depth
        depth = float(self.far[room.spots].max())
        turns_amiss = max(0, least - depth, depth - most) / self.book.pace
        secure, cramped = room.secure and self.shape in _KEPT_SAFE, len(room.spots) < _CRAMPED
        return _suits(room, self.shape) + 4 * secure - 3 * cramped - _A_TURN * turns_amiss

    def aim_at(self, room: Room) -> _Aim | None:
        """Its ways are worth more if they part before the room's own doors."""
        aim = self._listening_to(room) if self.shape == "meeting" else self._entering(room)
        if aim is None:
            return None
        ways = ways_to(self.survey, self.start.square, self._deepest(aim.among))
        inner = self.survey.doors_round(aim.room.cell)
        apart = sum(way.door is not None and way.door not in inner for way in ways)
        return replace(aim, ways=len(ways), worth=self.appeal(room) + 4 * apart)

    def _deepest(self, among: Mask) -> int:
        return int(np.where(among, self.far, -1).argmax())

    def _entering(self, room: Room) -> _Aim | None:
        among = self.walks.marked(room.spots) & self.placer.free & (self.far >= _LEAST_DEPTH)
        return _Aim(room, among) if among.any() else None

    def _listening_to(self, room: Room) -> _Aim | None:
        survey = self.survey
        near = (self.walks.crow(room.spots) <= _EARSHOT) & (survey.cells != room.cell) & (survey.elbow_room < 1)
        near &= self.placer.free & (self.far >= _LEAST_DEPTH) & ~survey.outdoors
        if room.outdoors or len(room.spots) < _CRAMPED or not near.any():
            return None
        # The way to the wall must not lie through the meeting.
        outside = self.walks.spread([self.start.square], dear=np.where(survey.cells == room.cell, inf, 0)).far
        near &= outside <= self.far
        nexts = [each for each in survey.rooms if near[each.spots].any()]
        if not nexts:
            return None
        beside = max(nexts, key=lambda each: _suits(each, "papers") + 0.2 * float(self.far[each.spots].max()))
        return _Aim(beside, near & self.walks.marked(beside.spots), room)

    def layout(self, aim: _Aim, arrivals: list[Arrival]) -> Layout | None:
        placer, start = self.placer, self.start.square
        target = placer.station(aim.room, self.shape, np.where(aim.among, self.far, inf))
        if target is None:
            return None
        team = self._team()
        # The room was chosen by the ways to its far corner, and must not lose one to where in it the target lies.
        ways = ways_to(self.survey, start, target.stand, leeway=_ACROSS_A_ROOM)
        if len(ways) > 1 and ways[0].door is None:
            ways = ways[::-1]
        inner = self._inner_doors(target.room)
        outer = ways[0].door if len(ways) > 1 and ways[0].door not in inner else None
        stations = {"target": target} | self._stations(target, inner, aim.overheard)
        sealed = bool(inner) and "console" in stations and self.lots.about("sealed").chance(self.book.sealed)
        if not sealed:
            stations.pop("key", None)
        way_out = self._way_out(arrivals, target)
        jobs = [stations[part].stand for part in ("console" if sealed else "", "second") if part in stations]
        stops = (start, *jobs, target.stand, way_out.square)
        legs = [self._walk(a, b, inner if target.stand not in (a, b) else ()) for a, b in pairwise(stops)]
        errands = [self._walk(start, each.stand, inner) for part, each in stations.items() if part not in _UNNEEDED]
        routes = (*legs, *errands, *(way.route for way in ways))
        return Layout(
            self.shape,
            self.start,
            team,
            way_out,
            stations,
            ways,
            inner,
            sealed,
            outer,
            locked=self._locked((*inner, outer), routes),
            tour=tuple(square for leg in legs for square in leg),
            way_home=legs[-1],
            overheard=aim.overheard,
        )

    def _locked(self, own: tuple[int | None, ...], routes: tuple[Route, ...]) -> tuple[int, ...]:
        passed = {door for route in routes for door in self.walks.doors_on(route)}
        doors = enumerate(self.survey.board.plan.doors)
        return tuple(n for n, door in doors if n in own or (door.state == "locked" and n not in passed))

    def _walk(self, start: int, end: int, barred: tuple[int, ...]) -> Route:
        return self.walks.spread([start], dict.fromkeys(barred, 1000.0)).route(end)

    def _team(self) -> tuple[int, ...]:
        """They stand together, with no door between them."""
        together = self.survey.spots & (self.survey.cells == self.survey.cells[self.start.square])
        team: list[int] = []
        for _ in self.book.team:
            left = together & (self.walks.crow(team) >= 1)
            if not left.any():
                raise NoRoom("there is nowhere for the whole team to stand together")
            team.append(int(np.where(left, self.far, inf).argmin()))
        for square in team:
            self.placer.take(square, 2)
        return tuple(team)

    def _inner_doors(self, room: Room) -> tuple[int, ...]:
        cells = self.survey.cells
        doors = self.survey.doors_round(room.cell)
        small = (self.survey.spots & (cells == room.cell)).sum() <= _LARGEST_LOCKED and len(doors) <= _MOST_INNER_DOORS
        # Stairs may lead in as well, and then a lock on the doors would shut nothing off.
        shut_off = not np.isfinite(self.walks.spread([self.start.square], dict.fromkeys(doors, inf)).far[room.spots[0]])
        return tuple(doors) if small and shut_off else ()

    def _stations(self, target: Station, inner: tuple[int, ...], overheard: Room | None) -> dict[str, Station]:
        """Each has a room of its own while there are rooms left, which is not far out of the team's way."""
        far = self.walks.spread([self.start.square], dict.fromkeys(inner, inf)).far
        detour = far + self.walks.spread([target.stand]).far - self.far[target.stand]
        used = [target.room]
        costs = {"second": detour * _A_TURN / self.book.pace, "bonus": 0.2 * np.abs(detour - _TEMPTING)}
        found: dict[str, Station] = {}
        for part in self._parts():
            if part not in costs and self.placer.free.sum() < _LEFT_FOR_GUARDS:
                continue
            home = SECOND_JOBS[self.shape] if part == "second" else part
            for room in self._rooms_for(home, costs.get(part, detour / 4), used, overheard):
                if station := self.placer.station(room, home, np.where(far >= _LEAST_DEPTH, far, inf)):
                    found[part] = station
                    used.append(room)
                    break
        return found

    def _parts(self) -> list[str]:
        """Those that this mission is to have beside its target, in the order in which they choose their rooms."""
        odds = {"second": 1 if self.shape in _ALWAYS_TWO else self.book.two_jobs * (self.shape in SECOND_JOBS)} | _ODDS
        if self.survey.board.plan.time != "night":
            del odds["fuses"]
        parts = [part for part in odds if self.lots.about("has", part).chance(odds[part])]
        # One or the other lets a team past a lock that it has no tool for.
        return parts if "keeper" in parts or "console" in parts else [*parts, "console"]

    def _rooms_for(self, home: str, cost: Floats, used: list[Room], overheard: Room | None) -> list[Room]:
        def worth(room: Room) -> float:
            return _suits(room, home) - min(_DEAREST, float(cost[room.spots].min())) - 9 * used.count(room)

        rooms = [room for room in self.survey.rooms if np.isfinite(cost[room.spots]).any()]
        rooms = [room for room in rooms if not (overheard and room.cell == overheard.cell)]
        return self.lots.about(home).ranked(rooms, worth, luck=2)[:_ROOMS_TRIED]

    def _way_out(self, arrivals: list[Arrival], target: Station) -> Arrival:
        """Often it is not the way in, if that makes the walk little longer."""
        far = self.walks.spread([target.stand]).far
        back = far[self.start.square]
        others = [each for each in arrivals if each != self.start and 0.5 * back <= far[each.square] <= back + 3]
        others = [each for each in others if each.zone or self.survey.outdoors[each.square]]
        lots = self.lots.about("way out")
        way_out = lots.one(others) if others and lots.chance(0.5) else self.start
        self.placer.take(way_out.square, 2.5)
        return way_out
