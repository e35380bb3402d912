"""An outline: the jobs that are done for their own sake, which are the objectives and whatever else seems to help.

Completing one puts in a job for each lock on its route. Here are the first outlines, and the changes worth trying.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, islice, permutations
from math import dist, inf
from typing import NamedTuple

from skirmish.ai.expert.jobs import FELLED, FREES, Job
from skirmish.ai.expert.searching.repertoire import Repertoire, sureness
from skirmish.ai.expert.searching.trials import A_STRIDE
from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.plane import samples
from skirmish.rules.mission.file import Objective

MOST_ORDERED = 6  # The objectives that are put in different orders, and the orders that are first tried.
MOST_HIDING_PLACES = 3
OUT_OF_THE_WAY = 14.0  # A watcher who starts so far from the route is not worth dealing with.
IN_THE_WAY = 8.0  # And only one who starts so near to it is worth luring.
MOST_LURES = 2  # In one outline.
AS_NEAR = 3.0  # Two parts of a route pass a watcher equally, if they differ by less than this.

# The factor by which each kind of change might raise an outline's worth, before any like it has been tried.
ANOTHER_OPENING = 1.5
WITHOUT_A_LOCK = 1.4
A_SILENCER = 1.4
A_LURE = 1.25
TIDYING = 1.3
ANOTHER_MEANS = 1.25
A_SMALL_CHANGE = 1.1
A_LESSER = 0.85  # For each better job against the same watcher, and for dealing with him sooner than need be.


class Outline(NamedTuple):
    jobs: tuple[Job, ...]
    avoided: frozenset[Id] = frozenset()
    """The locked doors that it is to do without."""


class Scored(NamedTuple):
    outline: Outline
    jobs: tuple[Job, ...]
    """Once it is completed."""
    worth: float
    """Below 0 if some of it cannot be reached."""
    visits: tuple[Path, ...] = ()
    """The places on the way to each job of the outline, and then out."""


class Variation(NamedTuple):
    outline: Outline
    change: Hashable
    """The same for the same change to another outline."""
    promise: float


def first_outlines(repertoire: Repertoire) -> Iterator[Outline]:
    """The objectives in a few orders: each done by the best at it, by each other means, and all by one figure."""
    goals = repertoire.goals
    options = {goal.id: repertoire.jobs_for(goal) for goal in goals}
    if not all(options.values()):
        return
    for order in islice(filter(_is_in_order, permutations(goals[:MOST_ORDERED])), MOST_ORDERED):
        needed = [jobs for goal in (*order, *goals[MOST_ORDERED:]) for jobs in options[goal.id] if jobs]
        best = tuple(jobs[0] for jobs in needed)
        yield _outline_of(best)
        for place, jobs in enumerate(needed):
            for job in {job.means: job for job in reversed(jobs)}.values():
                yield _outline_of((*best[:place], job, *best[place + 1 :]))
        for who in repertoire.team:
            yield _outline_of(next((job for job in jobs if job.doers == (who,)), jobs[0]) for jobs in needed)


def _outline_of(goals: Iterable[Job]) -> Outline:
    """A key may be got far from its lock, so that has a place of its own, and other jobs can come between."""
    jobs: list[Job] = []
    for job in goals:
        jobs += [job.needs, job] if job.needs and job.needs.gained(FREES) else [job]
    return Outline(tuple(dict.fromkeys(jobs)))


def _is_in_order(goals: Sequence[Objective]) -> bool:
    """Whether no objective comes before one that it must follow."""
    return not any(later.id in goal.after for goal, later in combinations(goals, 2))


def variations(repertoire: Repertoire, scored: Scored) -> Iterator[Variation]:
    yield from _other_ways_through(repertoire, scored)
    yield from _watchers_dealt_with(repertoire, scored)
    yield from _watchers_lured(repertoire, scored)
    yield from _rearranged(repertoire, scored.outline)
    yield from tidyings(repertoire, scored)


def _with_job(outline: Outline, job: Job, place: int, promise: float) -> Variation:
    jobs = (*outline.jobs[:place], job, *outline.jobs[place:])
    return Variation(outline._replace(jobs=jobs), (job, place > 0), promise)


def _as_sure(other: Job, job: Job) -> float:
    return sureness(other) / max(0.1, sureness(job))


def _other_ways_through(repertoire: Repertoire, scored: Scored) -> Iterator[Variation]:
    outline = scored.outline
    for door in sorted({door for job in scored.jobs for door in job.doors}):
        yield Variation(outline._replace(avoided=outline.avoided | {door}), door, WITHOUT_A_LOCK)
    for job in repertoire.openers():
        if job not in scored.jobs:
            yield _with_job(outline, job, 0, ANOTHER_OPENING * sureness(job))
            if job.ends_at:
                yield _with_job(outline, job, len(outline.jobs), A_SMALL_CHANGE)
    # A lock may be better opened by someone else, who then needs a place in the outline.
    for number, job in enumerate(scored.jobs):
        if job not in outline.jobs and job.doors:
            place = sum(each in outline.jobs for each in scored.jobs[:number])
            for other in repertoire.alternatives(job):
                yield _with_job(outline, other, place, A_SMALL_CHANGE * _as_sure(other, job))


def _watchers_dealt_with(repertoire: Repertoire, scored: Scored) -> Iterator[Variation]:
    """Each is put before the first job on the way to which he is passed most nearly."""
    start, better = repertoire.planner.start, list[frozenset[Id]]()
    # What is neither a figure nor a thing, such as a trap, is known only as a risk.
    known = repertoire.planner.forecast.go(start, repertoire.team[0], ()).places
    known = {**known, **{each.id: each.at for each in (*start.pieces.values(), *start.ledger.things)}}
    for job in repertoire.silencers(scored.outline.jobs):
        places = [known[who] for who in job.silences if who in known]
        gaps = [min((dist(a, b) for a in visit for b in places), default=inf) for visit in scored.visits]
        gap = min(gaps, default=0.0)
        place = next((place for place, each in enumerate(gaps) if each <= gap + AS_NEAR), 0)
        promise = (
            (A_SILENCER - min(gap / OUT_OF_THE_WAY, 1) / 2) * sureness(job) * A_LESSER ** better.count(job.silences)
        )
        better.append(job.silences)
        if gap < OUT_OF_THE_WAY or job.subject not in start.pieces:
            yield _with_job(scored.outline, job, place, promise)
            if place:
                yield _with_job(scored.outline, job, 0, A_LESSER * promise)


def _watchers_lured(repertoire: Repertoire, scored: Scored) -> Iterator[Variation]:
    """Each is drawn off before the first job on the way to which he is passed, by its doer or by someone else."""
    jobs, start = scored.outline.jobs, repertoire.planner.start
    if sum(bool(job.diverts) for job in jobs) >= MOST_LURES or not any(scored.visits):
        return
    dealt_with = {who for job in jobs for who in job.silences}
    for watcher in (who for who in repertoire.lures.watchers() if who not in dealt_with):
        routes = [samples(visit, A_STRIDE) if visit else () for visit in scored.visits]
        gaps = [min((dist(at, start.pieces[watcher].at) for at in route), default=inf) for route in routes]
        lured = {place + 1 for place, job in enumerate(jobs) if job.diverts and job.diverts.whom == watcher}
        passed = (place for place, gap in enumerate(gaps) if gap < IN_THE_WAY and lured.isdisjoint((place, place + 1)))
        if (place := next(passed, None)) is None:
            continue
        doers = (*(jobs[min(place, len(jobs) - 1)].doers if jobs else ()), *repertoire.team)
        for rank, job in enumerate(repertoire.lures.against(watcher, doers, routes[place])):
            promise = (A_LURE - gaps[place] / OUT_OF_THE_WAY / 2) * A_LESSER ** (rank / 2)
            yield _with_job(scored.outline, job, place, promise)


def _rearranged(repertoire: Repertoire, outline: Outline) -> Iterator[Variation]:
    """With a job left out, done by other means, or done sooner."""
    for place, job in enumerate(outline.jobs):
        before, after, is_a_goal = outline.jobs[:place], outline.jobs[place + 1 :], job in repertoire.purposes
        if not is_a_goal:
            yield Variation(outline._replace(jobs=(*before, *after)), ("without", job), 1.0)
        for other in repertoire.alternatives(job):
            # Noise matters less in an objective, after which there may be little left to do.
            promise = max(_as_sure(other, job), other.bands[0].chance if is_a_goal else 0)
            yield Variation(outline._replace(jobs=(*before, other, *after)), (job, other), ANOTHER_MEANS * promise)
        if before:
            swapped = (*before[:-1], job, before[-1], *after)
            yield Variation(outline._replace(jobs=swapped), ("before", job, before[-1]), 1.0)


def tidyings(repertoire: Repertoire, scored: Scored) -> Iterator[Variation]:
    """With a body moved, which would otherwise be found, to each of the few places where it is least likely to be."""
    moved = {job.subject for job in scored.jobs if job.puts}
    for place, job in enumerate(scored.outline.jobs):
        if not job.gained(FELLED) or job.subject in moved or not _finds(repertoire, scored, job.subject):
            continue
        moves = [each for each in repertoire.catalogue.after(job) if each.puts]
        moves.sort(key=lambda each: 0 if each.hides else _finds(repertoire, scored, job.subject, each.puts))
        yield from (_with_job(scored.outline, each, place + 1, TIDYING) for each in moves[:MOST_HIDING_PLACES])


def _finds(repertoire: Repertoire, scored: Scored, who: Id, at: Point | None = None) -> float:
    """How often someone's body would be found in the goes to come: at a place, or with none, wherever he is then."""
    planner, silenced = repertoire.planner, frozenset(who for job in scored.jobs for who in job.silences)
    turn, times = planner.forecast.turns(planner.start), 0.0
    while turn and not turn.is_late:
        for go in turn.goes.values():
            if place := at or go.places.get(who):
                times += 1 - planner.terrain.unfound(go, place, silenced)
        turn = turn.next
    return times
