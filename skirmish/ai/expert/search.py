"""The search for good ways through a mission.

An outline is the jobs that are done for their own sake: the objectives, and whatever else seems to help. Completing it
puts in a job for each lock on its route. Outlines are varied a job at a time, the best first, while the budget lasts.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, islice, permutations
from math import dist, inf, prod
from typing import Any, NamedTuple

import numpy as np

from skirmish.ai.expert.catalogue import Catalogue
from skirmish.ai.expert.completion import LOCK, MOST_DEPTH, Completion
from skirmish.ai.expert.jobs import BOLD, DONE, FELLED, HELD, HOLE, JOINED, OPEN, STEADY, Gain, Job, Way, going_to
from skirmish.ai.expert.planner import Planner
from skirmish.ai.expert.schedule import Schedule
from skirmish.ai.ground import Spots
from skirmish.engine.values import Id, Point
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.state import NOWHERE, THING_RADIUS

BUDGET = 220_000  # In steps of the rules, or their like in other work.
FINDING = 0.35  # The share of it that may go on finding jobs that other jobs make possible.
MOST_VARIED = 20  # The outlines whose variations are tried.
AN_OUTLINE = 40  # The work of completing one, for each of its jobs.
MOST_MEASURED = 6  # The jobs for one purpose that are looked at closely.
MOST_DOERS = 6
MOST_ORDERS = 6  # The orders in which objectives are first tried.
RECKLESS = 0.4  # A job that is less likely than this to be done quietly is no way to deal with a watcher.
OUT_OF_THE_WAY = 14.0  # Nor is one worth dealing with who starts so far from the route.
SILENCERS = 3  # The jobs that are tried against each watcher.
SHORTCUTS = ((1.1, 14), (4.0, 4))  # The gaps across which shortcuts are looked for, and how many places for each.
A_SHORTCUT = 6.0  # The inches that one must save.
FLEETING = 0.85  # How far a job is trusted that gains nothing lasting.
A_JOB = 0.995  # What each job costs, so that none is done for nothing.
WORTH_RACING = 0.12  # The least that a way may be worth, as a share of the best.
A_TWIN = 0.6  # How much less gladly a way is raced for each better one of its kind.
MOST_RACED = 8


class Outline(NamedTuple):
    jobs: tuple[Job, ...]
    avoided: frozenset[Id] = frozenset()
    """The locked doors that it is to do without."""


class Scored(NamedTuple):
    worth: float
    """Below 0 if some of it cannot be reached."""
    outline: Outline
    way: Way
    visits: tuple[tuple[Point, ...], ...] = ()
    """The places on the way to each job of the outline, and then out."""


class Search:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.values, self.terrain = planner, planner.values, planner.terrain
        self.start, self.board = planner.start, planner.briefing.setting.board
        self.turn = planner.forecast.turns(self.start)
        self.starts = planner.waypoints(self.start, self.turn) if self.turn else {}
        self.goals = [goal for goal in self.values.goals if goal.kind in ("take", "use", "reach", "defeat", "escort")]
        self.catalogue = Catalogue(planner.practice, planner.forecast, self.values, self.start, self._shortcuts())
        self.scored: dict[tuple[Job, ...], Scored] = {}
        self._best: dict[frozenset[tuple[str, Hashable]], float] = {}
        self._bar = 0.0
        self._outlines: set[Outline] = set()
        self._goals: dict[Job, Id] = {}
        self._ranked: dict[tuple[Gain, int], list[Job]] = {}

    def entrants(self, budget: int) -> list[Way]:
        """The best of each kind of way, and then the next best, as many as are worth racing."""
        found = self.run(budget)
        kinds: dict[Hashable, list[Scored]] = {}
        for each in found:
            if each.worth >= WORTH_RACING * found[0].worth:
                kinds.setdefault(gist(each.way.jobs), []).append(each)
        ranked = [(each.worth * A_TWIN**place, each) for kind in kinds.values() for place, each in enumerate(kind)]
        ranked.sort(key=lambda pair: -pair[0])
        nerve, spares = BOLD if self.planner.practice.heat(self.start) >= 1 else STEADY, self._spares()
        return [Way(tuple(map(self._as_planned, each.way.jobs)), spares, nerve) for _, each in ranked[:MOST_RACED]]

    def _spares(self) -> tuple[Job, ...]:
        """Each figure's best job for every objective and lock, and the silencers that any good way has used."""
        opens = (job for door in self.board.plan.doors for job in self._gaining((OPEN, door.id)))
        used = (job for each in self.scored.values() if each.worth >= self._bar for job in each.way.jobs)
        best = {(job.doers, job.verb, job.subject): job for job in reversed([*self._goals, *opens, *used])}
        return tuple(map(self._as_planned, reversed(best.values())))

    def run(self, budget: int) -> list[Scored]:
        """All the ways that were tried and might work, the best first."""
        if not self.starts:
            return []
        end = self.planner.work + budget
        self._find_jobs(self.planner.work + FINDING * budget)
        for outline in self._first_outlines():
            self._score(outline)
        varied: set[tuple[Job, ...]] = set()
        while self.planner.work < end and len(varied) < MOST_VARIED and (best := self._next_to_vary(varied)):
            varied.add(best.way.jobs)
            for outline in self._variations(best):
                self._score(outline)
                if self.planner.work >= end:
                    break
        return sorted(
            (each for each in self.scored.values() if each.worth > 0 and not self._is_padded(each)),
            key=lambda each: -each.worth,
        )

    def _next_to_vary(self, varied: set[tuple[Job, ...]]) -> Scored | None:
        """The best that is left, though less gladly the more of its kind have been varied."""
        times: dict[Hashable, int] = {}
        for jobs in varied:
            times[gist(jobs)] = times.get(gist(jobs), 0) + 1
        left = (each for jobs, each in self.scored.items() if jobs not in varied and not self._is_padded(each))
        return max(left, key=lambda each: each.worth * 0.5 ** times.get(gist(each.way.jobs), 0), default=None)

    def _is_padded(self, scored: Scored) -> bool:
        """Whether it is only a better way with more done."""
        whole = gist(scored.way.jobs)
        return any(worth >= scored.worth > 0 and part < whole for part, worth in self._best.items())

    # The jobs.

    def _shortcuts(self) -> dict[Point, Any]:
        """Places where little lies between the two ends of a long walk, with the walk that is left from each spot."""
        ground, terrain, locked = self.terrain.ground, self.terrain, self.start.ledger.doors.locked
        home = tuple(int(terrain.waypoints[start]) for start in self.starts.values())
        exits = [ground.inside(zone) for zone in dict.fromkeys(map(self.values.way_out, self.starts)) if zone]
        sought = [spots for goal in self.goals if (spots := self._spots_of(goal))]
        found: dict[Point, Any] = {}
        for origin, end in [*((home, spots) for spots in sought), *((s, out) for s in sought[-1:] for out in exits)]:
            if not (origin and end):
                continue
            gone, to_go = (ground.towards(spots, locked, 2 * LOCK).costs for spots in (origin, end))
            whole, near = to_go[list(origin)].min(), terrain.waypoints
            for gap, most in SHORTCUTS:
                beyond = np.array([to_go[near[terrain.apart(terrain.point(n)) <= gap]].min() for n in range(len(near))])
                through = gone[near] + beyond + gap
                saves = (through < whole - A_SHORTCUT) & (beyond < to_go[near] - gap - A_SHORTCUT)
                for waypoint in np.flatnonzero(saves)[np.argsort(through[saves], kind="stable")][:most].tolist():
                    found.setdefault(terrain.point(waypoint), to_go)
        return found

    def _spots_of(self, goal: Objective) -> Spots:
        ground = self.terrain.ground
        if goal.kind == "reach":
            return ground.inside(goal.target)
        places = (
            each.at for each in (*self.start.ledger.things, *self.start.pieces.values()) if each.id == goal.target
        )
        at = next(places, NOWHERE)
        return () if at == NOWHERE else ground.beside(at, THING_RADIUS)

    def _find_jobs(self, until: float) -> None:
        catalogue = self.catalogue
        for who in list(self.starts)[:MOST_DOERS]:
            catalogue.survey(who)
        slow = [job for job in catalogue.jobs if job.gained(FELLED) and job.turns > 1]
        for first, second in combinations(slow, 2):
            if first.subject == second.subject and first.doers != second.doers and self.planner.work < until:
                catalogue.together(first, second)
        # One job of each kind stands for the rest, and what an objective still lacks comes before the budget.
        followed: set[Hashable] = set()
        while waiting := [job for job in catalogue.jobs if _kind(job) not in followed and self._may_lead_on(job)]:
            if self.planner.work > until * (1 if all(map(self._jobs_for, self.goals)) else 2):
                break
            job = min(waiting, key=lambda job: (not job.gained(DONE), len(job.with_all_it_needs()), *_rough_rank(job)))
            followed.add(_kind(job))
            catalogue.after(job)

    def _may_lead_on(self, job: Job) -> bool:
        only_opens = bool(job.gains) and all(kind in (OPEN, HOLE) for kind, _ in job.gains)
        return len(job.with_all_it_needs()) < MOST_DEPTH and not (only_opens or job.ends_at or job.gained(HELD))

    def _gaining(self, gain: Gain) -> list[Job]:
        """The jobs that gain something, the likeliest to serve first."""
        key = (gain, len(self.catalogue.jobs))
        if key not in self._ranked:
            found = sorted((job for job in self.catalogue.jobs if gain in job.gains), key=_rough_rank)
            self._ranked[key] = sorted(found[:MOST_MEASURED], key=self._rank)
        return self._ranked[key]

    def _rank(self, job: Job) -> float:
        """Less for one that is surer, quieter and quicker."""
        bands = [self.catalogue.measured(each).bands for each in job.with_all_it_needs()]
        sure = prod(max(_in_the_end(band) for band in each) for each in bands)
        return -sure * 0.93 ** sum(each.turns for each in job.with_all_it_needs())

    def _jobs_for(self, goal: Objective) -> list[list[Job]]:
        """For each thing that an objective needs done, the jobs that would do it."""
        if goal.kind == "reach":
            options = [[going_to(who, goal.target, goal.id) for who in self.starts]]
        elif goal.kind == "escort" and goal.target in self.starts:
            return [[]]
        elif goal.kind == "take" and goal.value:
            options = [self._gaining((HELD, item)) for item in self._loot(goal.value)]
        else:
            kind = {"take": HELD, "use": DONE, "defeat": FELLED, "escort": JOINED}[goal.kind]
            options = [self._gaining((kind, goal.target))]
        if not all(options):
            return []
        self._goals |= {job: goal.id for jobs in options for job in jobs}
        return options

    def _loot(self, value: int) -> Iterator[Id]:
        """The dearest things that can be had, until they come to enough."""
        worth = {thing.id: thing.value for thing in self.start.ledger.things}
        for item in sorted(worth, key=lambda item: -worth[item]):
            if value > 0 and worth[item] and self._gaining((HELD, item)):
                value -= worth[item]
                yield item

    # Outlines.

    def _first_outlines(self) -> Iterator[Outline]:
        """The objectives in a few orders: each done by the best at it, and all done by each figure who can."""
        options = {goal.id: self._jobs_for(goal) for goal in self.goals}
        if not all(options.values()):
            return
        orders = (order for order in permutations(self.goals[:6]) if _in_order(order))
        for order in islice(orders, MOST_ORDERS):
            needed = [jobs for goal in (*order, *self.goals[6:]) for jobs in options[goal.id] if jobs]
            yield Outline(tuple(jobs[0] for jobs in needed))
            for who in self.starts:
                yield Outline(tuple(next((job for job in jobs if job.doers == (who,)), jobs[0]) for jobs in needed))

    def _variations(self, scored: Scored) -> Iterator[Outline]:
        outline = scored.outline
        jobs = outline.jobs

        def with_job(job: Job, place: int) -> Outline:
            return outline._replace(jobs=(*jobs[:place], job, *jobs[place:]))

        used = {door for job in scored.way.jobs for door in job.gained(OPEN)}
        for door in sorted(used):
            yield outline._replace(avoided=outline.avoided | {door})
        for job in self._openers(scored.way.jobs):
            yield from (with_job(job, place) for place in dict.fromkeys((0, len(jobs) if job.ends_at else 0)))
        near = [(*self._nearest_leg(scored, job), job) for job in self._silencers(jobs)]
        for gap, place, job in sorted(near, key=lambda each: each[0]):
            if gap < OUT_OF_THE_WAY or job.subject not in self.start.pieces:
                yield with_job(job, place)
        for place, job in enumerate(jobs):
            others = (*jobs[:place], *jobs[place + 1 :])
            if job not in self._goals:
                yield outline._replace(jobs=others)
            for other in self._alternatives(job):
                yield outline._replace(jobs=(*jobs[:place], other, *jobs[place + 1 :]))
            if place:
                yield outline._replace(jobs=(*jobs[: place - 1], job, jobs[place - 1], *jobs[place + 1 :]))
            if job.gained(FELLED):
                yield from (with_job(each, place + 1) for each in self.catalogue.after(job) if each.puts)

    def _silencers(self, jobs: Sequence[Job]) -> list[Job]:
        """Against each watcher who is not dealt with, the best few jobs that differ in kind."""
        dealt_with = {who for job in jobs for who in job.silences}
        doers = {who for job in jobs for who in job.doers}
        against: dict[Id, dict[Hashable, Job]] = {}
        for job in sorted(self.catalogue.jobs, key=lambda job: (*_rough_rank(job), job.doers[0] not in doers)):
            if -_rough_rank(job)[0] > RECKLESS and not (job.needs and job.needs.silences):
                for who in sorted(job.silences - dealt_with):
                    against.setdefault(who, {}).setdefault((job.verb, job.subject, job.gains), job)
        return list(dict.fromkeys(job for each in against.values() for job in islice(each.values(), SILENCERS)))

    def _openers(self, jobs: Sequence[Job]) -> Iterator[Job]:
        """Jobs that open a way, the best two for each door or wall."""
        gains = dict.fromkeys(
            g for job in self.catalogue.jobs for g in sorted(job.gains, key=repr) if g[0] in (OPEN, HOLE)
        )
        found = [job for gain in gains for job in self._best_of_each_kind(gain)]
        found += [job for job in self.catalogue.jobs if job.ends_at and not job.puts]
        return (job for job in dict.fromkeys(found) if job not in jobs)

    def _best_of_each_kind(self, gain: Gain) -> list[Job]:
        return list({(job.verb, job.subject): job for job in reversed(self._gaining(gain))}.values())[::-1][:3]

    def _alternatives(self, job: Job) -> list[Job]:
        """Other jobs that would do the same."""
        if job.zone:
            return [going_to(who, job.zone, job.goal) for who in self.starts if (who,) != job.doers]
        direct = [gain for gain in job.gains if gain[1] == job.subject] or sorted(job.gains, key=repr)[:1]
        if job in self._goals:
            return [other for other, goal in self._goals.items() if other != job and other.gains & job.gains]
        return [other for gain in direct[:1] for other in self._gaining(gain)[:3] if other != job]

    def _nearest_leg(self, scored: Scored, job: Job) -> tuple[float, int]:
        """How near a way comes to a silencer's victims, and the place in its outline of the first job to come so."""
        places = [
            each.at for each in (*self.start.pieces.values(), *self.start.ledger.things) if each.id in job.silences
        ]
        gaps = [min((dist(a, b) for a in visit for b in places), default=inf) for visit in scored.visits]
        least = min(gaps, default=0.0)
        return least, next((place for place, gap in enumerate(gaps) if gap <= least + 3), 0)

    # Completing and scoring one.

    def _score(self, outline: Outline) -> None:
        if outline in self._outlines or self.turn is None:
            return
        self._outlines.add(outline)
        completion = Completion(
            self.planner.routes,
            self.turn,
            self.starts,
            openers=lambda door: [] if door in outline.avoided else self._gaining((OPEN, door)),
            measured=self._as_planned,
        )
        completion.add(outline.jobs)
        found = tuple(completion.jobs)
        self.terrain.work += AN_OUTLINE * len(found)
        if found in self.scored:
            return
        jobs = tuple(self._as_planned(job) for job in found)
        if completion.unreached:
            self.scored[found] = Scored(-completion.unreached - len(jobs) / 100, outline, Way(found))
            return
        worth, visits = 1.0, list[tuple[int, ...]]()
        for who, course in Schedule(self.values, jobs, self.turn, self.starts, hurried=False).courses():
            worth *= course.worth
            if worth < self._bar and visits:
                break
            if len(visits) <= len(jobs) and who == jobs[min(len(visits), len(jobs) - 1)].doers[0] if jobs else True:
                visits += course.visits
        worth *= prod(A_JOB * (1 if job.gains or job.zone or job.ends_at else FLEETING) for job in jobs)
        legs: list[tuple[Point, ...]] = [()]
        for job, visit in zip((*found, None), visits, strict=False):
            legs[-1] += tuple(map(self.terrain.point, visit))
            if job in outline.jobs:
                legs.append(())
        self.scored[found] = Scored(worth, outline, Way(found), tuple(legs))
        self._bar = max(self._bar, WORTH_RACING * worth)
        self._best[gist(found)] = max(worth, self._best.get(gist(found), 0))

    def _as_planned(self, job: Job) -> Job:
        if job.zone:
            return job
        needs = job.needs and self._as_planned(job.needs)
        return self.catalogue.measured(job)._replace(goal=self._goals.get(job, ""), needs=needs)


def gist(jobs: Iterable[Job]) -> frozenset[tuple[str, Hashable]]:
    """What tells one way from another: what is done to what, whoever does it and in whatever order."""
    return frozenset((job.verb, job.subject or job.place or job.zone) for job in jobs)


def _kind(job: Job) -> Hashable:
    return job.verb, job.subject or job.place, job.gains, job.needs and _kind(job.needs)


def _in_the_end(band: Any) -> float:
    """The chance of a job's being done quietly, if it is tried until it is."""
    tries = 1 - (1 - band.chance) * (1 - band.slip) * 0.9
    return float(band.chance / tries * (1 - 0.9 * band.noise))


def _rough_rank(job: Job) -> tuple[float, ...]:
    chain = job.with_all_it_needs()
    return (-prod(_in_the_end(each.bands[0]) for each in chain) * 0.93 ** sum(each.turns for each in chain),)


def _in_order(goals: Sequence[Objective]) -> bool:
    """Whether no objective comes before one that it must follow."""
    return not any(later.id in goal.after for goal, later in combinations(goals, 2))
