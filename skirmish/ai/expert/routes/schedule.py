"""Who does what, and when: a way's jobs, shared out as a course for each figure.

Each run of jobs by the same figures is a stretch. Stretches are timed in order, each knowing when the jobs before it
should be done, so figures work at once wherever one job does not hang on another.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from math import ceil, inf
from typing import NamedTuple

from skirmish.ai.expert.jobs import Job, going_to
from skirmish.ai.expert.routes.forecast import Turn
from skirmish.ai.expert.routes.values import Course, Effects, Outlook, Values, turn_after
from skirmish.engine.values import Id
from skirmish.rules.mission.vigil import STROLL

PATIENT = 0.994  # What a turn's delay leaves of a plan's worth.
HURRIED = 0.96  # The same, for someone whom others may be waiting for.
NOISY = 0.3  # A job that is so likely to raise the Alarm waits until all before it are done.
LEEWAY = 2  # A lure may be put off for so many turns. Each needs a forecast of its own, so they are few.
FAR_AWAY = 400.0


def _stretches(jobs: Sequence[Job]) -> Iterator[tuple[tuple[Id, ...], tuple[Job, ...]]]:
    """A lure begins a new one, so that it is known about when it can be made."""
    lures = accumulate(bool(job.diverts) for job in jobs)
    for (doers, _), run in groupby(zip(jobs, lures, strict=True), lambda each: (each[0].doers, int(each[1]))):
        yield doers, tuple(job for job, _ in run)


class _Place(NamedTuple):
    turn: Turn
    waypoint: int


class Schedule:
    def __init__(
        self, values: Values, jobs: Sequence[Job], turn: Turn, starts: Mapping[Id, int], *, hurried: bool
    ) -> None:
        self.values, self.jobs, self.turn, self.hurried = values, jobs, turn, hurried
        self._outset = (turn, starts)
        self._places = {who: _Place(turn, waypoint) for who, waypoint in starts.items()}
        self._timed: list[tuple[Job, int]] = []
        """The jobs of the stretches so far, each with the turn in which it should be done."""
        last_goal = max((number for number, job in enumerate(jobs) if job.goal), default=-1)
        self._vital = frozenset(job for job in jobs[: last_goal + 1] if job.is_vital)
        """Those that stand between the team and its last objective."""

    def courses(self) -> Iterator[tuple[Id, Course]]:
        """Each stretch in order, and last how each figure who is still on the table ends the mission."""
        stretches = list(_stretches(self.jobs))
        for number, (doers, run) in enumerate(stretches):
            is_last = number == len(stretches) - 1
            found = {who: self._course(who, run, is_last=is_last) for who in doers}
            if doers[1:]:
                together = max(course.begun for course in found.values())
                found = {who: self._course(who, run, is_last=is_last, not_before=together) for who in doers}
            yield from found.items()
            finished = [max(turns) for turns in zip(*(c.finished for c in found.values()), strict=False)]
            self._timed += zip(run, finished, strict=False)
            if run[0].diverts and finished:
                self._divert(run[0], finished[0])
            for who, course in found.items():
                if is_last:
                    del self._places[who]
                else:
                    self._places[who] = _Place(turn_after(self.turn, self._timed[-1][1]), course.end)
        for who in self._places:
            yield who, self._course(who, (), is_last=True)

    def with_signs(self) -> "Schedule | None":
        """Once the courses are known: the same jobs, among watchers who find what they leave. None if nobody would."""
        values, (first, starts) = self.values, self._outset
        silenced, is_noticed = frozenset[Id](), False
        for job, finished in sorted(self._timed, key=lambda each: each[1]):
            silenced |= job.silences
            if job.diverts:
                lured = values.after_doing(job, job.doers[0], turn_after(first, finished - 1))
                first = values.forecast.leading_to(first, lured)
            for sign in job.leaves:
                if found := values.traces.foreseen(sign, turn_after(first, finished - 1), silenced):
                    first, is_noticed = values.forecast.leading_to(first, found), True
        # The lures are in that forecast already.
        jobs = [job._replace(diverts=None) for job in self.jobs]
        return Schedule(values, jobs, first, starts, hurried=self.hurried) if is_noticed else None

    def _divert(self, job: Job, number: int) -> None:
        """The rest of the team plans on the watchers as a lure in some turn will leave them."""
        when = turn_after(self.turn, number - 1)
        self.turn = self.values.forecast.leading_to(self.turn, self.values.after_doing(job, job.doers[0], when))
        for who, (turn, waypoint) in self._places.items():
            self._places[who] = _Place(turn_after(self.turn, turn.number - 1), waypoint)

    def _soonest(self, who: Id, job: Job) -> int:
        """The turn in which a figure could first do a job, if he ran there and nothing were in his way."""
        values, (turn, waypoint) = self.values, self._places[who]
        go, terrain = turn.go_of(who), values.terrain
        if go is None:
            return turn.number
        stands = values.within(job, job.place, job.bands[0].reach, go.board, go.shut)
        walks = terrain.ground_on(go.board).walk(terrain.point(waypoint), 0)[terrain.waypoints][stands]
        fastest = max((pace.far for pace in go.paces), default=STROLL)
        return turn.number + ceil(min(walks.min(initial=inf), FAR_AWAY) / fastest)

    def _course(self, who: Id, run: tuple[Job, ...], *, is_last: bool, not_before: int = 0) -> Course:
        values, (turn, waypoint) = self.values, self._places[who]
        patience = HURRIED if self.hurried or not is_last else PATIENT
        parts: list[tuple[Job | None, int, float]] = [(job, max(not_before, self._due(job)), patience) for job in run]
        if is_last and (zone := values.way_out(who)):
            parts.append((going_to(who, zone), self._after(job for job, _ in self._timed if job.goal), patience))
        elif is_last and (goals := [goal for goal in values.goals if goal.kind == "survive"]):
            parts.append((None, max(goal.turns or values.setting.turn_limit for goal in goals) + 1, 1.0))
        leg = None
        for done, part in reversed(list(enumerate(parts))):
            job, due, _ = part
            until = max(due, self._soonest(who, job)) + LEEWAY if job and job.diverts else 0
            leg = values.leg(who, *part, self._outlooks(who, run[:done]), leg, until)
        course = values.course(values.current(leg, turn), turn, waypoint)
        # Hurrying is only a way to choose among moves, and takes nothing from the chance that they work.
        taken = max(course.finished, default=0) + 1 - turn.number
        return course._replace(worth=min(1.0, course.worth * (PATIENT / patience) ** max(0, taken)))

    def _due(self, job: Job) -> int:
        """The first turn in which a job may be done."""
        is_noisy = max(band.noise for band in job.bands) > NOISY
        if job.is_vital and not (is_noisy or job.silences or job.zone):
            return self._after(job.with_all_it_needs())
        return self._after(earlier for earlier, _ in self._timed if earlier.is_vital or job.is_vital or job.needs)

    def _after(self, jobs: Iterable[Job]) -> int:
        wanted = list(jobs)
        return max((finished + 1 for job, finished in self._timed if job in wanted), default=0)

    def _outlooks(self, who: Id, own: tuple[Job, ...]) -> tuple[Outlook, ...]:
        """For a figure who has done some jobs of his stretch: now, and as each job of the others is done."""
        found: list[Outlook] = []
        for turn in sorted({0, *(finished + 1 for _, finished in self._timed)}):
            done = [*(job for job, finished in self._timed if finished < turn), *own]
            effects = Effects()
            for job in done:
                effects = effects.after(job, who, self.values.setting.board)
            outlook = Outlook(turn, effects, self.values.loud(len(self._vital.difference(done))))
            if not found or outlook[1:] != found[-1][1:]:
                found.append(outlook)
        return tuple(found)
