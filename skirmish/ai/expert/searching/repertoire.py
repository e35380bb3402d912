"""Choosing among the jobs of a catalogue: which meet an objective, open a way, or deal with a watcher."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, islice
from math import prod

from skirmish.ai.expert.jobs import DONE, FELLED, FREES, HELD, HOLE, JOINED, KEY, OPEN, Band, Gain, Job, going_to
from skirmish.ai.expert.routes.completion import MOST_DEPTH
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.searching.catalogue import Catalogue
from skirmish.ai.expert.searching.lures import Lures
from skirmish.ai.expert.searching.shortcuts import shortcuts
from skirmish.engine.values import Id
from skirmish.rules.mission.file import Objective

GAINS = {"take": HELD, "use": DONE, "defeat": FELLED, "escort": JOINED}
"""What each kind of objective asks for."""
MOST_DOERS = 6
MOST_MEASURED = 6  # The jobs for one purpose that are looked at closely.
MOST_OF_A_KIND = 3  # And those that are tried in ways.
RECKLESS = 0.4  # A job that is less likely than this to be done quietly is no way to deal with a watcher.
A_TURN = 0.93  # What each turn that a job takes leaves of its rank.
RETRIED = 0.9  # The chance that there is time to try again.
RUINOUS = 0.9  # What the Alarm takes from a job's rank.


class Repertoire:
    """Its jobs are as they were found. `planned` gives one with all that a way needs to know of it."""

    def __init__(self, planner: Planner, starts: dict[Id, int]) -> None:
        self.planner, self.team = planner, list(starts)
        self.goals = [goal for goal in planner.values.goals if goal.kind in (*GAINS, "reach")]
        places = shortcuts(planner, starts, self.goals)
        self.catalogue = Catalogue(planner.practice, planner.forecast, planner.values, planner.start, places)
        self.lures = Lures(planner)
        self.purposes: dict[Job, Id] = {}
        """For each job that has been put forward for an objective, which."""
        self._aims: dict[Job, Gain] = {}
        self._ranked: dict[tuple[Gain, int], list[Job]] = {}
        self._followed: set[Hashable] = set()
        for who in self.team[:MOST_DOERS]:
            self.catalogue.survey(who)

    def planned(self, job: Job) -> Job:
        if job.zone or job.diverts or job.lets_in:
            return job
        needs = job.needs and self.planned(job.needs)
        return self.catalogue.measured(job)._replace(
            goal=self.purposes.get(job, ""), aim=self._aims.get(job), needs=needs
        )

    def find_more(self, until: float, last_chance: float) -> None:
        """Jobs that are done together, and those that other jobs make possible, until so much work has been done.

        While an objective still lacks a job, the limit is `last_chance`.
        """
        catalogue, followed = self.catalogue, self._followed
        slow = [job for job in catalogue.jobs if job.gained(FELLED) and job.turns > 1 and not job.doers[1:]]
        for first, second in combinations(slow, 2):
            fit = first.subject == second.subject and first.doers != second.doers
            if fit and (first, second) not in followed and self.planner.work < until:
                followed.add((first, second))
                catalogue.together(first, second)
        # One job of each kind stands for the rest.
        while waiting := [job for job in catalogue.jobs if _kind(job) not in followed and _may_lead_on(job)]:
            if self.planner.work > (until if all(map(self.jobs_for, self.goals)) else last_chance):
                break
            job = min(waiting, key=_unlikeliness_to_lead_on)
            followed.add(_kind(job))
            catalogue.after(job)

    def gaining(self, gain: Gain) -> list[Job]:
        """The jobs that gain something, the likeliest to serve first."""
        key = (gain, len(self.catalogue.jobs))
        if key not in self._ranked:
            found = sorted((job for job in self.catalogue.jobs if gain in job.gains), key=_at_a_glance, reverse=True)
            surest = sorted(found, key=lambda job: -job.bands[0].chance)[:2]
            shortlist = dict.fromkeys((*found[:MOST_MEASURED], *surest))
            self._ranked[key] = sorted(shortlist, key=self._once_measured, reverse=True)
        return self._ranked[key]

    def opening(self, door: Id) -> list[Job]:
        """The jobs that get their doers through a door, by its key or otherwise."""
        return list(dict.fromkeys((*self.gaining((KEY, door)), *self.gaining((OPEN, door)))))

    def _once_measured(self, job: Job) -> float:
        sure = prod(max(map(_in_the_end, self.catalogue.measured(each).bands)) for each in job.with_all_it_needs())
        return sure * _speed(job)

    def jobs_for(self, goal: Objective) -> list[list[Job]]:
        """For each thing that an objective needs done, the jobs that would do it. Nothing, if it cannot be met."""
        if goal.kind == "reach":
            options = [[going_to(who, goal.target, goal.id) for who in self.team]]
        elif goal.kind == "escort" and goal.target in self.team:
            return [[]]
        elif goal.kind == "take" and goal.value:
            options = [self.gaining((HELD, item)) for item in self._loot(goal.value)]
        else:
            gain = (GAINS[goal.kind], goal.target)
            options = [self.gaining(gain)]
            self._aims |= dict.fromkeys(options[0], gain)
        if not all(options):
            return []
        self.purposes |= {job: goal.id for jobs in options for job in jobs}
        return options

    def _loot(self, value: int) -> Iterator[Id]:
        """The dearest things that can be had, until they come to enough."""
        worth = {thing.id: thing.value for thing in self.planner.start.ledger.things}
        for item in sorted(worth, key=lambda item: -worth[item]):
            if value > 0 and worth[item] and self.gaining((HELD, item)):
                value -= worth[item]
                yield item

    def silencers(self, jobs: Sequence[Job]) -> list[Job]:
        """Against each watcher whom some jobs do not deal with, the best few others that differ in kind or doer."""
        dealt_with = {who for job in jobs for who in job.silences}
        doers = {who for job in jobs for who in job.doers}
        against: dict[Id, dict[Hashable, Job]] = {}
        for job in sorted(self.catalogue.jobs, key=lambda job: (-_at_a_glance(job), job.doers[0] not in doers)):
            if _at_a_glance(job) > RECKLESS and not (job.needs and job.needs.silences):
                for who in sorted(job.silences - dealt_with):
                    against.setdefault(who, {}).setdefault((job.verb, job.subject, job.gains, job.doers), job)
        return list(dict.fromkeys(job for each in against.values() for job in islice(each.values(), MOST_OF_A_KIND)))

    def openers(self) -> list[Job]:
        """The best few that differ in kind for each door or wall, and every leap or climb."""
        every, found = self.catalogue.jobs, list[Job]()
        for gain in dict.fromkeys(gain for job in every for gain in sorted(job.gains, key=repr)):
            kinds: dict[Hashable, Job] = {}
            for job in self.gaining(gain) if gain[0] in (OPEN, KEY, HOLE) else ():
                kinds.setdefault((job.verb, job.subject), job)
            found += islice(kinds.values(), MOST_OF_A_KIND)
        return list(dict.fromkeys((*found, *(job for job in every if job.ends_at and not job.puts))))

    def alternatives(self, job: Job) -> list[Job]:
        """Other jobs that would do the same."""
        if job.zone:
            return [going_to(who, job.zone, job.goal) for who in self.team if (who,) != job.doers]
        if job in self.purposes:
            return [other for other in self.purposes if other != job and other.gains & job.gains]
        gains = sorted([gain for gain in job.gains if gain[1] == job.subject] or job.gains, key=repr)
        return [other for other in self.gaining(gains[0])[:MOST_OF_A_KIND] if other != job] if gains else []


def sureness(job: Job) -> float:
    """Roughly, the chance that it and all that it needs are done quietly."""
    return prod(_in_the_end(each.bands[0]) for each in job.with_all_it_needs())


def _at_a_glance(job: Job) -> float:
    """More for one that is surer, quieter and quicker."""
    return sureness(job) * _speed(job)


def _speed(job: Job) -> float:
    return A_TURN ** sum(each.turns for each in job.with_all_it_needs())


def _in_the_end(band: Band) -> float:
    """The chance of a job's being done quietly, if it is tried until it is."""
    again = (1 - band.chance) * (1 - band.slip) * RETRIED
    return band.chance / (1 - again) * (1 - RUINOUS * band.noise)


def _kind(job: Job) -> Hashable:
    """A key serves only whoever gets it, so there one figure cannot stand for the rest."""
    holders = job.doers if job.gained(FREES) else ()
    return job.verb, job.subject or job.place, job.gains, holders, job.needs and _kind(job.needs)


def _may_lead_on(job: Job) -> bool:
    only_opens = bool(job.gains) and all(kind in (OPEN, KEY, HOLE) for kind, _ in job.gains)
    only_takes = job.gained(HELD) and not job.gained(FREES)
    return len(job.with_all_it_needs()) < MOST_DEPTH and not (only_opens or only_takes or job.ends_at)


def _unlikeliness_to_lead_on(job: Job) -> tuple[bool, int, float]:
    """What unlocks a thing, or gets its key, is followed up first."""
    return not (job.gained(DONE) or job.gained(FREES)), len(job.with_all_it_needs()), -_at_a_glance(job)
