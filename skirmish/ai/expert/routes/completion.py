"""Making a list of jobs whole: adding all that each needs, and a job for each lock on the route between them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from skirmish.ai.expert.jobs import KEY, OPEN, Job, letting_in
from skirmish.ai.expert.routes.forecast import Go, Turn
from skirmish.ai.expert.routes.values import Effects, Values
from skirmish.ai.ground import Ground, Spots, Ways
from skirmish.engine.values import Id

LOCK = 14.0  # The inches of detour that are worth making to avoid a lock.
MOST_DEPTH = 3  # The longest chain of jobs in which each makes the next possible.
A_ROUTE = 20  # The work of finding one.


class Route(NamedTuple):
    doors: tuple[int, ...]
    """The barred ones that it passes, in order."""
    end: int
    """The spot at which it ends."""


class Routes:
    def __init__(self, values: Values) -> None:
        self.values, self.terrain = values, values.terrain
        self.between = lru_cache(2000)(self._between)
        self._ways = lru_cache(200)(self._find_ways)

    def _between(self, ground: Ground, start: int, ends: Spots, barred: int, shunned: int) -> Route | None:
        """A `shunned` door cannot be passed at all."""
        ways = self._ways(ground, ends, barred, shunned)
        if ways.costs[start] == inf:
            return None
        at = ground.point(start)
        return Route(tuple(door for _, door in ways.doors(at, barred)), ways.spots(at)[-1])

    def _find_ways(self, ground: Ground, ends: Spots, barred: int, shunned: int) -> Ways:
        self.terrain.work += A_ROUTE
        if shunned:
            return self.terrain.towards(ground, ends, barred, shunned, LOCK)
        return ground.towards(ends, barred, LOCK)

    def places_of(self, job: Job, go: Go) -> Spots:
        """The spots from which a job could be done, as things stand. None, if it can be done anywhere."""
        if not (job.subject or job.place or job.zone):
            return ()
        values = self.values
        at = values.subject_at(job, go) or (job.needs and values.subject_at(job.needs, go))
        reach = max((band.reach for band in job.bands if band.chance), default=0.0)
        return tuple(self.terrain.waypoints[values.within(job, at or None, reach, go.board, go.shut)].tolist())


class Completion:
    """`openers` gives the jobs that may open a door, the best first. `measured` gives a job with its reach."""

    def __init__(
        self,
        routes: Routes,
        turn: Turn,
        starts: Mapping[Id, int],
        *,
        openers: Callable[[Id], Sequence[Job]],
        measured: Callable[[Job], Job] = lambda job: job,
        is_done: Callable[[Job], bool] = lambda job: False,
    ) -> None:
        self.routes, self.turn, self.board = routes, turn, routes.values.setting.board
        self._openers, self._measured, self._is_done = openers, measured, is_done
        self._places = {who: int(routes.terrain.waypoints[waypoint]) for who, waypoint in starts.items()}
        self._effects = dict.fromkeys(starts, Effects())
        """Of the jobs so far, for each figure."""
        self.jobs: list[Job] = []
        self.unreached = 0
        """How many of the places that must be come to cannot be."""

    def add(self, wanted: Iterable[Job]) -> None:
        """Some jobs, and then the way out."""
        for job in wanted:
            self._add(job, 0)
        last = self.jobs[-1].doers if self.jobs else ()
        for who in sorted(self._places, key=lambda who: who not in last):
            zone, go = self.routes.values.way_out(who), self.turn.go_of(who)
            if zone and go:
                self._walk(who, go, self._ground(who, go).inside(zone), 0)

    def _ground(self, who: Id, go: Go) -> Ground:
        return self.routes.terrain.ground_on(go.board.breached(self._effects[who].holes))

    def _add(self, wanted: Job, depth: int) -> None:
        for job in wanted.with_all_it_needs():
            if job in self.jobs or self._is_done(job) or self._is_forestalled(job):
                continue
            for who in job.doers:
                if who not in self._places or not (go := self.turn.go_of(who)):
                    self.unreached += 1
                    continue
                if spots := self.routes.places_of(self._measured(job), go):
                    self._walk(who, go, spots, depth)
                if job.ends_at:
                    self._places[who] = self._ground(who, go).spot(job.ends_at)
            self.jobs.append(job)
            self._effects = {who: each.after(job, who, self.board) for who, each in self._effects.items()}

    def _is_forestalled(self, job: Job) -> bool:
        """Whether it would only open doors that an earlier job opens, which would send someone there for nothing."""
        opened = {gain for earlier in self.jobs for gain in earlier.gains if gain[0] in (OPEN, KEY)}
        return bool(job.gains) and job.gains <= opened

    def _walk(self, who: Id, go: Go, spots: Spots, depth: int) -> None:
        doors = self.board.plan.doors
        while spots and depth <= MOST_DEPTH:
            barred = go.barred & ~self._effects[who].opened
            shunned = sum(1 << n for n in range(len(doors)) if barred >> n & 1 and not self._ways_through(n))
            route = self.routes.between(self._ground(who, go), self._places[who], spots, barred, shunned)
            if route is None:
                break
            if not route.doors:
                self._places[who] = route.end
                return
            openers = [job for job in self._ways_through(route.doors[0]) if job not in self.jobs]
            if not openers:
                break
            known = len(self.jobs)
            self._add(openers[0], depth + 1)
            if len(self.jobs) == known:
                break
        self.unreached += 1

    def _ways_through(self, door: int) -> Sequence[Job]:
        """The jobs for a door that bars someone's way. If a friend has its key by then, he is to come and open it."""
        name = self.board.plan.doors[door].id
        for friend, effects in self._effects.items():
            go = self.turn.go_of(friend)
            if go and not (go.barred & ~effects.opened) >> door & 1:
                return [letting_in(friend, name)]
        return self._openers(name)
