"""The search for good ways through a mission.

An outline is the jobs that are done for their own sake: the objectives, and whatever else seems to help. Completing it
puts in a job for each lock on its route. Outlines are varied a job at a time, the best first, while the budget lasts.
"""

from collections import Counter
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

BUDGET = 180_000  # In steps of the rules, or their like in other work.
PHASES = ((0.05, 0.6), (0.2, 1.0))
"""The share of it that may go on finding further jobs, and then the share that is spent when varying outlines stops."""
GOOD_ENOUGH = 0.15  # With a way of such worth, time is better spent on varying it than on finding more jobs.
VARIED_AGAIN = 4  # The outlines that are varied afresh once more jobs have been found.
MOST_OUTLINES = 250
MOST_GAIN = 1.8  # A change that raised a worth by more has mended something, and may not do so much again.
UNWALKED = 1e-12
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
KINSHIP = 0.15  # The power to which a family's shortfall from the best of all counts against its members.
WORTH_VARYING = 0.12  # The least standing of an outline that is varied.
WORTH_RACING = 0.3  # And of one that is raced.
A_COUSIN = 0.88  # How much less gladly a way is raced for each better one in its family.
A_TWIN = 0.75  # And besides, for each of its very kind.
MOST_RACED = 6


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


class Variation(NamedTuple):
    parent: Scored
    outline: Outline
    change: Hashable
    promise: float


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
        self._families: dict[Hashable, float] = {}
        """The best worth in each."""
        self._outlines: set[Outline] = set()
        self._untried: list[Variation] = []
        self._gains: dict[Hashable, list[float]] = {}
        """For each change, the factors by which it has raised the worth of outlines."""
        self._followed: set[Hashable] = set()
        self._goals: dict[Job, Id] = {}
        self._aims: dict[Job, Gain] = {}
        self._ranked: dict[tuple[Gain, int], list[Job]] = {}

    def entrants(self, budget: int) -> list[Way]:
        """The best of each family, and then the next best of different kinds, as many as are worth racing."""
        ranked: list[tuple[float, Scored]] = []
        met = Counter[Hashable]()
        for each in self.run(budget):
            family, kind = self._family(each), gist(each.way.jobs)
            rank = self._standing(each) * A_COUSIN ** met[family] * A_TWIN ** met[kind]
            met.update((family, kind))
            if each.worth >= self._bar(each) and rank >= WORTH_RACING:
                ranked.append((rank, each))
        ranked.sort(key=lambda pair: -pair[0])
        nerve, spares = BOLD if self.planner.practice.heat(self.start) >= 1 else STEADY, self._spares()
        return [
            Way(tuple(map(self._as_planned, each.way.jobs)), spares, nerve, worth=each.worth)
            for _, each in ranked[:MOST_RACED]
        ]

    def _family(self, scored: Scored) -> Hashable:
        """How it meets the objectives. What a fight or a noise costs is little known, so each family has its say."""
        return frozenset(job.verb for job in scored.outline.jobs if job in self._goals)

    def _standing(self, scored: Scored) -> float:
        """Its worth as a share of the best, and mostly of the best in its family."""
        kin = self._families.get(self._family(scored), 0.0)
        if scored.worth <= 0:
            # One that cannot be walked at all is behind any that can, and more so the further it falls short.
            return UNWALKED / (1 - scored.worth)
        return float(scored.worth / kin * (kin / self._best_worth()) ** KINSHIP)

    def _bar(self, scored: Scored) -> float:
        return WORTH_VARYING * self._families.get(self._family(scored), 0.0)

    def _spares(self) -> tuple[Job, ...]:
        """Each figure's best job for every objective and lock, and the silencers that any good way has used."""
        opens = (job for door in self.board.plan.doors for job in self._gaining((OPEN, door.id)))
        used = (job for each in self.scored.values() if each.worth >= self._bar(each) for job in each.way.jobs)
        best = {(job.doers, job.verb, job.subject): job for job in reversed([*self._goals, *opens, *used])}
        return tuple(map(self._as_planned, reversed(best.values())))

    def run(self, budget: int) -> list[Scored]:
        """All the ways that were tried and might work, the best first."""
        if not self.starts:
            return []
        start = self.planner.work
        for who in list(self.starts)[:MOST_DOERS]:
            self.catalogue.survey(who)
        for finding, varying in PHASES:
            known = len(self.catalogue.jobs)
            if finding == PHASES[0][0] or self._best_worth() < GOOD_ENOUGH or not self._untried:
                self._find_jobs(self.planner.work + finding * budget, last_chance=start + budget)
            if not self.scored or len(self.catalogue.jobs) > known:
                self._untried = []
                for each in sorted(self.scored.values(), key=lambda each: -each.worth)[:VARIED_AGAIN]:
                    self._untried += self._variations(each)
                for outline in self._first_outlines():
                    self._try(outline)
            self._vary(start + varying * budget)
        found = (each for each in self.scored.values() if each.worth > 0 and not self._is_padded(each))
        return sorted(found, key=lambda each: -each.worth)

    def _best_worth(self) -> float:
        return max(self._families.values(), default=0.0)

    def _vary(self, until: float) -> None:
        """What a change did for one outline is the best guess at what it will do for another."""
        while self._untried and self.planner.work < until and len(self._outlines) < MOST_OUTLINES:
            hopes = [self._hope(each) for each in self._untried]
            chosen = self._untried.pop(hopes.index(max(hopes)))
            if max(hopes) < WORTH_VARYING and self._families:
                self._untried = []
            elif (scored := self._try(chosen.outline)) and chosen.parent.worth > 0:
                gain = min(MOST_GAIN, max(0.0, scored.worth) / chosen.parent.worth)
                self._gains.setdefault(chosen.change, []).append(gain)

    def _hope(self, variation: Variation) -> float:
        gains = self._gains.get(variation.change)
        gain = (max(gains) + sum(gains) + variation.promise) / (len(gains) + 2) if gains else variation.promise
        return gain * self._standing(variation.parent)

    def _try(self, outline: Outline) -> Scored | None:
        """Score an outline, and if it is a new way, think of its variations."""
        known = len(self.scored)
        scored = self._score(outline)
        is_new = scored and len(self.scored) > known
        if (
            scored
            and is_new
            and (scored.worth >= self._bar(scored) or not self._families)
            and not self._is_padded(scored)
        ):
            self._untried += self._variations(scored)
        return scored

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

    def _find_jobs(self, until: float, last_chance: float) -> None:
        """Those that are done together, and those that other jobs make possible."""
        catalogue, followed = self.catalogue, self._followed
        slow = [job for job in catalogue.jobs if job.gained(FELLED) and job.turns > 1]
        for first, second in combinations(slow, 2):
            pair = (first, second)
            is_new = (
                first.subject == second.subject and not set(first.doers) & set(second.doers) and pair not in followed
            )
            if is_new and len(first.doers + second.doers) == 2 and self.planner.work < until:
                followed.add(pair)
                catalogue.together(first, second)
        # One job of each kind stands for the rest, and what an objective still lacks comes before the budget.
        while waiting := [job for job in catalogue.jobs if _kind(job) not in followed and self._may_lead_on(job)]:
            if self.planner.work > (until if all(map(self._jobs_for, self.goals)) else last_chance):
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
            surest = sorted(found, key=lambda job: -job.bands[0].chance)[:2]
            self._ranked[key] = sorted(dict.fromkeys((*found[:MOST_MEASURED], *surest)), key=self._rank)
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
            gain = ({"take": HELD, "use": DONE, "defeat": FELLED, "escort": JOINED}[goal.kind], goal.target)
            options = [self._gaining(gain)]
            self._aims |= dict.fromkeys(options[0], gain)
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
            for place, jobs in enumerate(needed):
                for job in {job.verb: job for job in reversed(jobs)}.values():
                    yield Outline(tuple(job if n == place else each[0] for n, each in enumerate(needed)))
            for who in self.starts:
                yield Outline(tuple(next((job for job in jobs if job.doers == (who,)), jobs[0]) for jobs in needed))

    def _variations(self, scored: Scored) -> Iterator[Variation]:
        """The promise of each is the factor by which it might raise the worth, before any like it has been tried."""
        outline = scored.outline
        jobs = outline.jobs

        def changed(change: Hashable, promise: float, *new: Job) -> Variation:
            return Variation(scored, outline._replace(jobs=new), change, promise)

        def with_job(job: Job, place: int, promise: float) -> Variation:
            return changed((job, place > 0), promise, *jobs[:place], job, *jobs[place:])

        for door in sorted({door for job in scored.way.jobs for door in job.gained(OPEN)}):
            yield Variation(scored, outline._replace(avoided=outline.avoided | {door}), door, 1.4)
        for job in self._openers(scored.way.jobs):
            yield with_job(job, 0, 1.5 * _sureness(job))
            if job.ends_at:
                yield with_job(job, len(jobs), 1.1)
        against: dict[frozenset[Id], int] = {}
        for job in self._silencers(jobs):
            against[job.silences] = rank = against.get(job.silences, -1) + 1
            gap, place = self._nearest_leg(scored, job)
            if gap < OUT_OF_THE_WAY or job.subject not in self.start.pieces:
                promise = (1.4 - min(gap / OUT_OF_THE_WAY, 1) / 2) * _sureness(job) * 0.85**rank
                yield with_job(job, place, promise)
                if place:
                    yield with_job(job, 0, 0.8 * promise)
        for place, job in enumerate(jobs):
            before, after = jobs[:place], jobs[place + 1 :]
            if job not in self._goals:
                yield changed(("without", job), 1.0, *before, *after)
            for other in self._alternatives(job):
                # Noise matters less in an objective, after which there may be little left to do.
                ratio = _sureness(other) / max(0.1, _sureness(job))
                promise = 1.25 * (max(ratio, other.bands[0].chance) if job in self._goals else ratio)
                yield changed((job, other), promise, *before, other, *after)
            if place:
                yield changed(("before", job, before[-1]), 1.0, *before[:-1], job, before[-1], *after)
            if job.gained(FELLED) and self._is_found(scored, job):
                yield from (with_job(each, place + 1, 1.3) for each in self.catalogue.after(job) if each.puts)
        # A lock may be better opened by someone else, who then needs a place in the outline.
        for job in scored.way.jobs:
            if job not in jobs and job.gained(OPEN):
                for other in self._alternatives(job):
                    place = sum(each in jobs for each in scored.way.jobs[: scored.way.jobs.index(job)])
                    yield with_job(other, place, 1.1 * _sureness(other) / max(0.1, _sureness(job)))

    def _is_found(self, scored: Scored, job: Job) -> bool:
        """Whether the body that a job leaves where its subject now stands could come to be found."""
        turn, silenced = self.turn, frozenset(who for each in scored.way.jobs for who in each.silences)
        while turn and not turn.is_late:
            for go in turn.goes.values():
                if job.subject in go.places and self.terrain.unfound(go, go.places[job.subject], silenced) < 1:
                    return True
            turn = turn.next
        return False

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

    def _score(self, outline: Outline) -> Scored | None:
        if outline in self._outlines or self.turn is None:
            return None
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
            return self.scored[found]
        jobs = tuple(self._as_planned(job) for job in found)
        if completion.unreached:
            self.scored[found] = Scored(-completion.unreached - len(jobs) / 100, outline, Way(found))
            return self.scored[found]
        worth, visits, bar = 1.0, list[tuple[int, ...]](), self._bar(Scored(0, outline, Way(found)))
        for who, course in Schedule(self.values, jobs, self.turn, self.starts, hurried=False).courses():
            worth *= course.worth
            if worth < bar and visits:
                break
            if len(visits) <= len(jobs) and who == jobs[min(len(visits), len(jobs) - 1)].doers[0] if jobs else True:
                visits += course.visits
        worth *= prod(A_JOB * (1 if job.gains or job.zone or job.ends_at else FLEETING) for job in jobs)
        legs: list[tuple[Point, ...]] = [()]
        for job, visit in zip((*found, None), visits, strict=False):
            legs[-1] += tuple(map(self.terrain.point, visit))
            if job in outline.jobs:
                legs.append(())
        self.scored[found] = scored = Scored(worth, outline, Way(found), tuple(legs))
        if worth > self._families.get(self._family(scored), 0):
            self._families[self._family(scored)] = worth
        self._best[gist(found)] = max(worth, self._best.get(gist(found), 0))
        return self.scored[found]

    def _as_planned(self, job: Job) -> Job:
        if job.zone:
            return job
        needs = job.needs and self._as_planned(job.needs)
        aim = self._aims.get(job)
        return self.catalogue.measured(job)._replace(goal=self._goals.get(job, ""), aim=aim, needs=needs)


def gist(jobs: Iterable[Job]) -> frozenset[tuple[str, Hashable]]:
    """What tells one way from another: what is done to what, whoever does it and in whatever order."""
    return frozenset((job.verb, job.subject or job.place or job.zone) for job in jobs)


def _kind(job: Job) -> Hashable:
    return job.verb, job.subject or job.place, job.gains, job.needs and _kind(job.needs)


def _in_the_end(band: Any) -> float:
    """The chance of a job's being done quietly, if it is tried until it is."""
    tries = 1 - (1 - band.chance) * (1 - band.slip) * 0.9
    return float(band.chance / tries * (1 - 0.9 * band.noise))


def _sureness(job: Job) -> float:
    """Roughly, the chance that it and all that it needs are done quietly."""
    return prod(_in_the_end(each.bands[0]) for each in job.with_all_it_needs())


def _rough_rank(job: Job) -> tuple[float, ...]:
    return (-_sureness(job) * 0.93 ** sum(each.turns for each in job.with_all_it_needs()),)


def _in_order(goals: Sequence[Objective]) -> bool:
    """Whether no objective comes before one that it must follow."""
    return not any(later.id in goal.after for goal, later in combinations(goals, 2))
