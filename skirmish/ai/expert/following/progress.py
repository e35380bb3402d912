"""What is left of a way in some position, and a new plan from there if the dice or a discovery have spoilt it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from skirmish.ai.expert.jobs import TOUCH, Job, gains_in, is_done, undone
from skirmish.ai.expert.practice import put_at
from skirmish.ai.expert.routes.completion import Completion
from skirmish.ai.expert.routes.forecast import Turn
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.routes.schedule import Schedule
from skirmish.ai.expert.routes.values import Course
from skirmish.ai.expert.ways import Way
from skirmish.engine.questions import PASS
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld

PLACES_TRIED = 4  # A job that is refused from so many of its places can no longer be done.
SPOILT = 0.04  # A way that is worth less than this is planned again.
BETTER = 1.5  # The new plan must be worth so many times the old.
MOST_SILENCERS = 3  # The jobs against watchers that are tried in planning again.


class Intent(NamedTuple):
    """The jobs that the team now means to do, and how each figure's next stretch of them should go."""

    jobs: Sequence[Job]
    courses: dict[Id, Course]
    worth: float


class Progress:
    """`asked` is the figure whose go it is."""

    def __init__(self, planner: Planner, way: Way, world: AnyWorld, turn: Turn, asked: Id) -> None:
        self.planner, self.way, self.world, self.turn, self.asked = planner, way, world, turn, asked
        self.practice, self.forecast, self.values = planner.practice, planner.forecast, planner.values
        self.table, self.starts = self.practice.table(world), planner.waypoints(world, turn)
        self._gains = gains_in(self.table, self.practice.side)
        self._possible: dict[Job, bool] = {}

    def intent(self) -> Intent | None:
        """None if there is no way left to win."""
        jobs = self.jobs_left()
        best = None if jobs is None else self._timed(jobs)
        if best and best.worth >= SPOILT:
            return best
        bar = best.worth * BETTER if best else 0.0
        for other in map(self._timed, self._other_plans(jobs)):
            if other.worth > bar:
                best, bar = other, other.worth
        return best

    def _timed(self, jobs: Sequence[Job]) -> Intent:
        courses = list(Schedule(self.values, jobs, self.turn, self.starts, hurried=self.way.hurried).courses())
        return Intent(jobs, dict(reversed(courses)), prod(course.worth for _, course in courses))

    # The way as it was planned.

    def jobs_left(self) -> list[Job] | None:
        """None if they cannot all be done."""
        kept: list[Job] = []
        for job in undone(self.way.jobs, self.table, self.practice.side):
            is_next = not any(job.needs == other or set(job.doers) & set(other.doers) for other in kept)
            if is_next and (self._is_under_way(job) or self._is_across(job)):
                continue
            if self._can_be_done(job, now=is_next and not (job.needs and kept)):
                kept.append(job)
            elif job.is_vital:
                return None
        return kept

    def _is_done(self, job: Job) -> bool:
        return is_done(job, self.table, self._gains)

    def _is_under_way(self, job: Job) -> bool:
        """Whether it has been begun, and with kind dice will be done by the next turn."""
        if not job.gains or self._next_turn is None:
            return False
        table = self.practice.table(self._next_turn)
        return is_done(job, table, gains_in(table, self.practice.side))

    @cached_property
    def _next_turn(self) -> AnyWorld | None:
        return self.forecast.next_go(self.world, self.asked)

    def _is_across(self, job: Job) -> bool:
        """Whether a job is a leap or a climb, and its doer is on the far side already."""
        if not (job.ends_at and job.place):
            return False
        ground = self.planner.terrain.ground
        walk = ground.walk(self.world.pieces[job.doers[0]].at, self.world.ledger.doors.locked)
        return bool(walk[ground.spot(job.ends_at)] < walk[ground.spot(job.place)])

    def _can_be_done(self, job: Job, *, now: bool) -> bool:
        if not set(job.doers) <= set(self.starts):
            return False
        if now and job not in self._possible:
            self._possible[job] = self._is_accepted_somewhere(job) or self._is_in_hand(job)
        return not now or self._possible[job]

    def _is_in_hand(self, job: Job) -> bool:
        """Whether a job that takes turns is refused only because its doer is at it already."""
        if job.turns == 1 or self._next_turn is None:
            return False
        later = self.practice.play(self._next_turn, self.practice.idly, self.world.turn + job.turns)
        table = self.practice.table(later)
        return is_done(job, table, gains_in(table, self.practice.side))

    def _is_accepted_somewhere(self, job: Job) -> bool:
        who, values, terrain = job.doers[0], self.values, self.planner.terrain
        fresh = self.forecast.next_go(self.world, who)
        if job.verb == PASS or fresh is None:
            return True
        go = self.forecast.go(fresh, who, ())
        if (at := values.subject_at(job, go)) is None:
            return not job.subject
        for band in (band for band in job.bands if band.chance):
            places = np.flatnonzero(values.within(job, at, band.reach, go.board, go.shut))
            for place in places[np.argsort(-terrain.apart(at)[places], kind="stable")][:PLACES_TRIED].tolist():
                spot = terrain.point(place)
                spot = values.stand_for(job, at, spot) if band.reach == TOUCH else spot
                if self.practice.forms_of(put_at(fresh, who, spot), who, job.order_for(who, at)):
                    return True
        return False

    # Planning again, with the way's spare jobs.

    def _other_plans(self, left: Sequence[Job] | None) -> Iterator[Sequence[Job]]:
        """The objectives by the shortest route from here, and then that or the old plan with a watcher dealt with."""
        direct = self._direct()
        if direct is not None and direct != left:
            yield direct
        jobs = direct if left is None else left
        if jobs is None or self.practice.heat(self.world) >= 1:
            return
        dealt_with = {who for job in jobs for who in job.silences}
        spare = (job for job in self.way.spares if job.silences - dealt_with and not (job.goal or job.needs))
        nearest = sorted((job for job in spare if self._is_usable(job)), key=self._remoteness)
        for job in nearest[:MOST_SILENCERS]:
            yield (job, *jobs)

    def _remoteness(self, job: Job) -> float:
        go = self.turn.go_of(job.doers[0])
        at = go and self.values.subject_at(job, go)
        return self.planner.terrain.distance(self.world.pieces[job.doers[0]].at, at) if at else np.inf

    def _direct(self) -> list[Job] | None:
        wanted = []
        for job in self.way.jobs:
            if job.goal and not self._is_done(job):
                others = (each for each in self.way.spares if each.goal == job.goal and each.serves_for(job))
                if not (found := next(filter(self._is_usable, (job, *others)), None)):
                    return None
                wanted.append(found)
        completion = Completion(
            self.planner.routes, self.turn, self.starts, openers=self._openers, is_done=self._is_done
        )
        completion.add(wanted)
        return None if completion.unreached else completion.jobs

    def _openers(self, door: Id) -> list[Job]:
        every = dict.fromkeys((*self.way.jobs, *self.way.spares))
        return [job for job in every if door in job.doors and self._is_usable(job)]

    def _is_usable(self, job: Job) -> bool:
        chain = [each for each in job.with_all_it_needs() if not self._is_done(each)]
        return bool(chain) and all(self._can_be_done(each, now=each is chain[0]) for each in chain)
