"""The search for good ways through a mission: outlines are varied a job at a time, the most hopeful change first.

Ways that meet the objectives by the same verbs are a family. What a fight or a noise will cost is little known until it
is played, so each family has its share of the search, and its entrant in the race.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from math import prod

from skirmish.ai.expert.jobs import FREES, Job
from skirmish.ai.expert.routes.completion import Completion
from skirmish.ai.expert.routes.forecast import Turn
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.routes.schedule import Schedule
from skirmish.ai.expert.searching.outlines import Outline, Scored, Variation, first_outlines, tidyings, variations
from skirmish.ai.expert.searching.repertoire import Repertoire
from skirmish.ai.expert.ways import BOLD, STEADY, Way
from skirmish.engine.values import Id, Path
from skirmish.rules.mission.state import NOWHERE

BUDGET = 180_000  # In steps of the rules, or their like in other work.
PHASES = ((0.05, 0.6), (0.2, 1.0))
"""The share of it that may go on finding further jobs, and then the share that is spent when varying outlines stops."""
AN_OUTLINE = 40  # The work of completing one, for each of its jobs.
MOST_OUTLINES = 250
POOR = 0.15  # Only while the best way is worth less than this is it better to find more jobs than to vary it.
FAIR = 0.5  # And only below this is a way kept in mind that leaves a body to be found.
VARIED_AGAIN = 4  # The outlines that are varied afresh once more jobs have been found.
MOST_GAIN = 1.8  # A change that raised a worth by more has mended something, and may not do so much again.
FLEETING = 0.85  # How far a job is trusted that gains nothing lasting.
A_LURE = 0.95  # And a lure, since it adds to Unease and may be spoilt by a die.
ON_LURES = 0.3  # The most of the budget that goes on outlines with a lure, each of which needs forecasts of its own.
RESTLESS = 1.5  # What the budget is multiplied by where Unease keeps any turn from being like another.
PROMISING = 0.5  # An outline with this share of the best's worth is scored again, with the signs that it leaves.
A_JOB = 0.995  # What each job costs, so that none is done for nothing.
UNWALKED = 1e-12  # About the standing of an outline with a place that cannot be reached.
KINSHIP = 0.15  # The power to which a family's shortfall from the best of all counts against its members.
WORTH_VARYING = 0.12  # The least standing of an outline that is varied.
WORTH_RACING = 0.3  # And of one that is raced.
A_COUSIN = 0.9  # How much less gladly a way is raced for each better one of its family, of its verbs, or of its gist.
A_TWIN = 0.8  # And how much less again for each of its gist, since only the race can tell what unlike ways are worth.
MOST_RACED = 6
ELSEWHERE = 0.3  # The further share of the budget for a way by other doors, if none would be raced.


def find_ways(planner: Planner, budget: int) -> list[Way]:
    """Those that are worth racing, the likeliest first."""
    turn = planner.forecast.turns(planner.start)
    starts = planner.waypoints(planner.start, turn) if turn else {}
    if turn is None or not starts or seeks_the_unseen(planner):
        return []
    begun, vigilance = planner.work, planner.briefing.setting.vigilance
    if vigilance and vigilance.rise:
        budget = round(budget * RESTLESS)
    search = _Search(Repertoire(planner, starts), turn, starts, for_lures=ON_LURES * budget)
    for finding, varying in PHASES:
        search.widen(planner.work + finding * budget, last_chance=begun + budget)
        search.vary(begun + varying * budget)
    ways = search.entrants()
    if other := search.by_other_doors(ways, ELSEWHERE * budget):
        return [*ways[: MOST_RACED - 1], other]
    return ways


def seeks_the_unseen(planner: Planner) -> bool:
    """Whether fog hides where an objective is, so that no route to it could be found."""
    unplaced = {thing.id for thing in planner.start.ledger.things if thing.at == NOWHERE}
    return any(goal.kind in ("take", "use") and goal.target in unplaced for goal in planner.values.goals)


class _Search:
    def __init__(
        self, repertoire: Repertoire, turn: Turn, starts: dict[Id, int], for_lures: float, shunned: Id = ""
    ) -> None:
        self.repertoire, self.planner, self.turn, self.starts = repertoire, repertoire.planner, turn, starts
        self._shunned = shunned
        """A door that none of its ways may unlock."""
        self._for_lures = for_lures
        """The work that is left for them."""
        self._outlines: set[Outline] = set()
        self._scored: dict[tuple[Job, ...], Scored] = {}
        self._untried: list[tuple[Scored, Variation]] = []
        """Each with the way that it is hoped to better."""
        self._gains: dict[Hashable, list[float]] = {}
        """For each change, the factors by which it has raised the worth of outlines."""
        self._best_of_family: dict[Hashable, float] = {}
        self._best_of_gist: dict[frozenset[Hashable], float] = {}

    def widen(self, until: float, last_chance: float) -> None:
        """Find more jobs if they are wanted, and start afresh with them."""
        repertoire, known = self.repertoire, len(self.repertoire.catalogue.jobs)
        if self._best_worth() < POOR or not self._untried:
            repertoire.find_more(until, last_chance)
        if not self._scored or len(repertoire.catalogue.jobs) > known:
            best = sorted(self._scored.values(), key=lambda each: -each.worth)[:VARIED_AGAIN]
            self._untried = [(each, variation) for each in best for variation in variations(repertoire, each)]
            for outline in first_outlines(repertoire):
                self._try(outline, None)

    def vary(self, until: float) -> None:
        while self._untried and self.planner.work < until and len(self._outlines) < MOST_OUTLINES:
            hopes = [self._hope(variation) * self._standing(parent) for parent, variation in self._untried]
            parent, variation = self._untried.pop(hopes.index(max(hopes)))
            if max(hopes) < WORTH_VARYING and self._best_worth():
                self._untried = []
            elif (scored := self._try(variation.outline, parent)) and parent.worth > 0:
                gain = min(MOST_GAIN, max(0.0, scored.worth) / parent.worth)
                self._gains.setdefault(variation.change, []).append(gain)

    def by_other_doors(self, ways: list[Way], budget: float) -> Way | None:
        """The best way without a door that all of these unlock.

        Another route is often poor until a watcher on it is dealt with, so no one change to a good way finds it.
        """
        until = self.planner.work + budget
        doors = [[door for job in way.jobs for door in sorted(job.doors)] for way in ways]
        for door in reversed(doors[0] if ways else []):
            if all(door in each for each in doors) and self.planner.work < until:
                search = _Search(self.repertoire, self.turn, self.starts, ON_LURES * budget, shunned=door)
                for outline in first_outlines(self.repertoire):
                    search._try(outline, None)
                if search._best_worth():
                    search.vary(until)
                    return next(iter(search.entrants()), None)
        return None

    def _hope(self, variation: Variation) -> float:
        """What a change did for other outlines is the best guess at what it will do for this one."""
        gains = self._gains.get(variation.change)
        return (max(gains) + sum(gains) + variation.promise) / (len(gains) + 2) if gains else variation.promise

    def _try(self, outline: Outline, parent: Scored | None) -> Scored | None:
        """Score an outline, and if it comes to a new way, think of its variations. None if it was tried before."""
        lures = any(job.diverts for job in outline.jobs)
        # Where lures have paid, the search goes on with them.
        if outline in self._outlines or (lures and self._for_lures <= 0 and not self._best_has_a_lure()):
            return None
        self._outlines.add(outline)
        if any(_is_a_second_key(job, outline) for job in outline.jobs):
            return None
        completion = self._completed(outline)
        jobs = tuple(completion.jobs)
        if any(self._shunned in job.doors for job in jobs):
            return None
        if jobs in self._scored:
            return self._scored[jobs]
        if completion.unreached:
            scored = Scored(outline, jobs, -completion.unreached - len(jobs) / 100)
        else:
            before = self.planner.work
            scored = self._score(outline, jobs)
            self._for_lures -= self.planner.work - before if lures else 0
        self._scored[jobs] = scored
        if scored.worth > 0:
            family, same = self._family(outline), gist(jobs)
            # Another family's way with more done is no measure of this one's own.
            if not self._is_padded(scored):
                self._best_of_family[family] = max(scored.worth, self._best_of_family.get(family, 0))
            self._best_of_gist[same] = max(scored.worth, self._best_of_gist.get(same, 0))
        if not self._best_worth() or (scored.worth >= self._bar(outline) and not self._is_padded(scored)):
            self._untried += ((scored, each) for each in variations(self.repertoire, scored))
        elif parent and scored.worth > 0 and self._best_worth() < FAIR:
            self._untried += ((parent, each) for each in tidyings(self.repertoire, scored))
        return scored

    def _completed(self, outline: Outline) -> Completion:
        def openers(door: Id) -> list[Job]:
            jobs = [] if door in outline.avoided or door == self._shunned else self.repertoire.opening(door)
            return [job for job in jobs if not _is_a_second_key(job, outline)]

        routes, planned = self.planner.routes, self.repertoire.planned
        completion = Completion(routes, self.turn, self.starts, openers=openers, measured=planned)
        completion.add(outline.jobs)
        self.planner.terrain.work += AN_OUTLINE * len(completion.jobs)
        return completion

    def _score(self, outline: Outline, found: tuple[Job, ...]) -> Scored:
        planner, jobs = self.planner, tuple(map(self.repertoire.planned, found))
        worth = trust = prod(A_JOB * _trust_in(job) for job in jobs)
        schedule = Schedule(planner.values, jobs, self.turn, self.starts, hurried=False)
        visits: list[tuple[int, ...]] = []
        for who, course in schedule.courses():
            worth *= course.worth
            if worth < self._bar(outline) and visits:
                break
            # Where several act together, the way there is taken to be the first's.
            if len(visits) <= len(jobs) and (not jobs or who == jobs[min(len(visits), len(jobs) - 1)].doers[0]):
                visits += course.visits
        if worth > PROMISING * self._best_worth() and (again := schedule.with_signs()):
            worth = min(worth, trust * prod(course.worth for _, course in again.courses()))
        legs: list[Path] = [()]
        for job, visit in zip((*found, None), visits, strict=False):
            legs[-1] += tuple(map(planner.terrain.point, visit))
            if job in outline.jobs:
                legs.append(())
        return Scored(outline, found, worth, tuple(legs))

    # How one way stands among the rest.

    def _family(self, outline: Outline) -> Hashable:
        return frozenset(job.means for job in outline.jobs if job in self.repertoire.purposes)

    def _best_worth(self) -> float:
        return max(self._best_of_family.values(), default=0.0)

    def _best_has_a_lure(self) -> bool:
        return any(job.diverts for job in max(self._scored.values(), key=lambda each: each.worth).jobs)

    def _bar(self, outline: Outline) -> float:
        return WORTH_VARYING * self._best_of_family.get(self._family(outline), 0.0)

    def _standing(self, scored: Scored) -> float:
        """Its worth as a share of the best, and mostly of the best in its family."""
        if scored.worth <= 0:
            return UNWALKED / (1 - scored.worth)
        kin = max(scored.worth, self._best_of_family.get(self._family(scored.outline), 0.0))
        return float(scored.worth / kin * (kin / self._best_worth()) ** KINSHIP)

    def _is_padded(self, scored: Scored) -> bool:
        """Whether it is only a better way with more done."""
        whole = gist(scored.jobs)
        return any(worth >= scored.worth and part < whole for part, worth in self._best_of_gist.items())

    def entrants(self) -> list[Way]:
        good = [each for each in self._scored.values() if each.worth > 0 and each.worth >= self._bar(each.outline)]
        ranked, met = list[tuple[float, Scored]](), Counter[Hashable]()
        for each in sorted((each for each in good if not self._is_padded(each)), key=lambda each: -each.worth):
            kinds = (self._family(each.outline), tuple(sorted(job.verb for job in each.jobs)), gist(each.jobs))
            likeness = A_COUSIN ** sum(met[kind] for kind in kinds) * A_TWIN ** met[kinds[-1]]
            ranked.append((self._standing(each) * likeness, each))
            met.update(kinds)
        ranked.sort(key=lambda pair: -pair[0])
        nerve = BOLD if self.planner.forecast.begins_under_fire else STEADY
        spares = self._spares(good)
        chosen = [each for rank, each in ranked if rank >= WORTH_RACING][:MOST_RACED]
        return [Way(tuple(map(self.repertoire.planned, each.jobs)), spares, nerve) for each in chosen]

    def _spares(self, good: Iterable[Scored]) -> tuple[Job, ...]:
        """Each figure's best job for every objective and lock, and all that any good way has used."""
        repertoire, doors = self.repertoire, self.planner.briefing.setting.board.plan.doors
        opens = (job for door in doors for job in repertoire.opening(door.id))
        best: dict[Hashable, Job] = {}
        for job in (*repertoire.purposes, *opens, *(job for each in good for job in each.jobs)):
            best.setdefault((job.doers, job.verb, job.subject), job)
        return tuple(map(repertoire.planned, best.values()))


def _is_a_second_key(job: Job, outline: Outline) -> bool:
    """Whether it frees a thing that an outline opens by other means, which it would make pointless."""
    return any(other.subject in job.gained(FREES) and other.needs not in (None, job) for other in outline.jobs)


def _trust_in(job: Job) -> float:
    if job.diverts:
        return A_LURE
    return 1 if job.gains or job.zone or job.ends_at else FLEETING


def gist(jobs: Iterable[Job]) -> frozenset[Hashable]:
    """What tells one way from another: what is done to what, whoever does it and in whatever order."""
    return frozenset((job.verb, job.subject or job.place or job.zone) for job in jobs)
