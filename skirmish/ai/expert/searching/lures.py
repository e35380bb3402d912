"""Jobs that draw a watcher off a route with a noise.

What comes of one is not estimated: the forecast is made again with the noise in it, which is dear. So only a few places
are put forward for each watcher, those that lie furthest from where the route passes him.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from math import dist

import numpy as np

from skirmish.ai.expert.jobs import TOUCH, Band, Diversion, Job
from skirmish.ai.expert.practice import put_at
from skirmish.ai.expert.routes.forecast import STILL
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.searching.trials import can_follow_a_move, try_out
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Path, Point
from skirmish.rules.mission.noises import hearer_of
from skirmish.rules.mission.ruses import lures_of
from skirmish.rules.mission.vigil import Lure

TOO_NEAR = 2.5  # A noise that is made nearer than this to a watcher takes him nowhere.
UNLIKE = 4.0  # Two places for a noise are at least so far apart.
MOST_PLACES = 2  # For each watcher and each way of making a noise.
MOST_TRIED = 40
IN_HAND = 0.5  # A throw is planned so much shorter than it could be, since he may stand a little off his waypoint.
WANDERS = 2.0  # And a noise so much nearer to someone who moves by dice.


class Lures:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.practice, self.terrain = planner, planner.practice, planner.terrain
        self._timing = lru_cache(None)(self._find_timing)

    def watchers(self) -> list[Id]:
        """Those who can be lured."""
        table = self.practice.table(self.planner.start)
        vigilance = table.setting.vigilance
        return [watcher.id for watcher in vigilance.watchers(table)] if vigilance and vigilance.reacts else []

    def against(self, watcher: Id, doers: Sequence[Id], route: Path) -> Iterator[Job]:
        """The best of each kind come first. Each is for the first of some doers who has the means."""
        table, given = self.practice.table(self.planner.start), dict[Hashable, tuple[Id, Lure]]()
        for who in doers:
            for lure in lures_of(table, table[who]):
                if lure.verb != self.practice.briefing.denied:
                    given.setdefault(lure, (who, lure))
        places = [(who, lure, self._places(watcher, who, lure, route)) for who, lure in given.values()]
        for rank in range(MOST_PLACES):
            yield from (self._job(watcher, who, lure, each[rank]) for who, lure, each in places if each[rank:])

    def _places(self, watcher: Id, who: Id, lure: Lure, route: Path) -> list[Point]:
        planner, terrain = self.planner, self.terrain
        table, go = self.practice.table(planner.start), planner.forecast.go(planner.start, who, ())
        at, carries = table[watcher].at, lure.carries - (WANDERS if watcher in planner.forecast.wanderers else 0)
        fits = (terrain.apart(at) > TOO_NEAR) & (terrain.apart(at) <= carries)
        if not lure.reach:
            fits &= terrain.unnoticed(go, STILL, "standing", frozenset()) > 1 / 2
            fits &= terrain.ground.walk(table[who].at, 0)[terrain.waypoints] < np.inf
        passing = [place for place in route if dist(place, at) < 3 * lure.carries] or [table[who].at]
        off_the_route = np.min([terrain.apart(place) for place in passing], axis=0)
        ranked = [n for n in np.argsort(-off_the_route, kind="stable").tolist() if fits[n]]
        found: list[Point] = []
        for place in map(terrain.point, ranked[:MOST_TRIED]):
            if len(found) < MOST_PLACES and all(dist(place, other) >= UNLIKE for other in found):
                self.practice.work += 2
                hearer = hearer_of(table, place, lure.carries)
                if hearer and hearer.id == watcher and self._can_be_made(who, lure, place, watcher):
                    found.append(place)
        return found

    def _can_be_made(self, who: Id, lure: Lure, place: Point, watcher: Id) -> bool:
        """Whether it can be thrown from somewhere that he can come to without passing the watcher."""
        if not lure.reach:
            return True
        planner, terrain = self.planner, self.terrain
        go, start = planner.forecast.go(planner.start, who, ()), planner.start.pieces
        stands = planner.values.within(Job(()), place, lure.reach - IN_HAND, go.board, go.shut)
        stands = stands & (terrain.unnoticed(go, STILL, "standing", frozenset()) > 1 / 2)
        walk = terrain.ground.walk(start[who].at, 0)
        return bool((walk[terrain.waypoints][stands] < walk[terrain.ground.spot(start[watcher].at)]).any())

    def _job(self, watcher: Id, who: Id, lure: Lure, place: Point) -> Job:
        before_move, after_move = self._timing(who, lure)
        return Job(
            orders=((who, Order(lure.verb, lure.words, ((0.0, 0.0),) if lure.reach else ())),),
            place=place,
            bands=(Band(lure.reach - IN_HAND if lure.reach else TOUCH, 1.0),),
            before_move=before_move,
            after_move=after_move,
            diverts=Diversion(watcher, place, lure.carries),
        )

    def _find_timing(self, who: Id, lure: Lure) -> tuple[bool, bool]:
        """Whether he can move after it in the same turn, and whether before."""
        start, practice = self.planner.start, self.practice
        at = start.pieces[who].at
        goes = practice.goes(practice.without_team(start))[0]
        world = put_at(next((before for before, question in goes if question.figure == who), start), who, at)
        order = Order(lure.verb, lure.words, (at,) if lure.reach else ())
        trial = try_out(practice, world, {who: order}, "")
        return trial.at_once is not None, can_follow_a_move(practice, world, who, order)
