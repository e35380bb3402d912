"""Choosing the best known way through one variant of a scenario, as rounds of tasks that any worker can do.

The expert's ways race in games that are made up from his briefing, so that no secret tells him which to take. The
winner then races in real games: against having no plan, where there are secrets, and against a designer's plans. No
race uses the seeds on which the choice is to be measured.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from math import sqrt
from typing import NamedTuple, TypeVar

from skirmish.ai.expert import race
from skirmish.ai.expert.expert import Plan, StageExpert, expert_of, race_of
from skirmish.ai.expert.race import Race, Run
from skirmish.ai.expert.searching import search
from skirmish.ai.expert.ways import IMPROVISED, SHARP, Way
from skirmish.engine.dice import derive
from skirmish.files.scenarios.recipes import Recipe
from skirmish.lab.entrants import Entrant, entrants_of, orders_in
from skirmish.lab.inquiry import Inquiry, Rounds, carry_out, together
from skirmish.lab.work import Built, Job, Played, Task, fault_of, game_of, play_games
from skirmish.play.plans import Strategy
from skirmish.rules.stages import NEXT
from skirmish.rules.system import EXPERT, WrittenPlan

E = TypeVar("E", Way, Strategy)

_CHALLENGE_FROM = 10_000
"""The number of a challenge's first game, so that it shares none with the race before it."""
_CHALLENGE_PART = 12
"""The games of a challenge that are one task."""
_FOR_REAL = race.BUDGET // 2
_A_FALL = 0.07
"""A variant's best way has fallen short if it wins so much less of the same games than the scenario's own did."""


class Effort(NamedTuple):
    """How hard a way is looked for. `search` and `race` are budgets in steps of the rules."""

    search: int
    carried: int
    """The most of each stage's known ways that join a variant's race."""
    newcomers: int | None
    """The most ways that may join those. With None, all do, and the winner is tried in other manners too."""
    race: int
    """For a race that the expert would not run by himself."""
    challenge: int
    """The games in which a winner must clearly beat the way that was carried."""
    if_short: "Effort | None" = None
    """For another try, where the best way falls short. That may be the fault of a hasty search, not of the change."""


THOROUGH = Effort(search=search.BUDGET, carried=3, newcomers=None, race=3 * race.BUDGET, challenge=48)
_AGAIN = Effort(search=search.BUDGET, carried=4, newcomers=6, race=2 * race.BUDGET, challenge=0)
BRISK = Effort(search=search.BUDGET // 3, carried=2, newcomers=2, race=race.BUDGET // 4, challenge=24, if_short=_AGAIN)
"""For each of many variants. What the scenario's own search found is carried into it, so it has less to find."""
DEPRIVED = BRISK._replace(carried=5, race=race.BUDGET // 2, if_short=None)
"""For a variant that lacks something which the best way uses, so that one of the lesser ways may well win."""


class Choice(NamedTuple):
    """`ways` has the best first. For each stage, `standings` has the expert's ways, and `marks` tells its data.

    The first side has no ways unless it is the expert's, and the second no `opposing` plan.
    """

    ways: tuple[Entrant, ...]
    standings: tuple[tuple[Way, ...], ...]
    marks: tuple[int, ...]
    opposing: Plan | None
    faults: tuple[str, ...] = ()
    wins: tuple[tuple[bool, ...], ...] = ()
    """For each stage, how its best way did in each game of the race."""

    def settled(self, job: Job) -> Job:
        """A job with whatever plans it lacks."""
        strategy = self.ways[0].strategy if self.leads(job) else job.strategy
        return job._replace(strategy=strategy._replace(opposing=self.opposing))

    def leads(self, job: Job) -> bool:
        """Whether a job's first side is to follow the best of these ways."""
        return next(iter(job.seats.values())) == EXPERT and job.strategy.plan is None


class Terms(NamedTuple):
    """All that a choice depends on, besides the scenario. The first side may not use a verb that is `denied`."""

    seats: Mapping[str, str]
    seed: int
    plans: tuple[WrittenPlan, ...] = ()
    effort: Effort = THOROUGH
    denied: str = ""
    carried: Choice | None = None
    best_known: bool = False
    """Whether it is for a verdict, and need not be just what the expert would choose at the table."""


class Planning(Inquiry[Choice]):
    """A choice that is being made. It begins once that of its `base` is made, whose ways it carries."""

    def __init__(self, recipe: Recipe, terms: Terms, base: "Planning | None" = None) -> None:
        super().__init__(recipe, lambda: choosing(self.terms))
        self.base, self._terms = base, terms

    @property
    def terms(self) -> Terms:
        return self._terms._replace(carried=self.base.answer) if self.base else self._terms

    @property
    def unfinished(self) -> "Planning | None":
        """What must be worked on next for this to be made: itself, or one that it waits for."""
        return None if self.over else (self.base and self.base.unfinished) or self


def plan_and_play(terms: Terms, job: Job, numbers: range, built: Built) -> tuple[Choice, list[Played]]:
    """A whole choice and its first games as one task, so that only one worker need learn the variant."""
    choice = carry_out(choosing(terms), built)
    return choice, play_games(choice.settled(job), numbers, built)


def kin_of(strategy: Strategy) -> int:
    """Alike for tasks that follow the same way, which are far quicker for a worker that has done one."""
    return hash((strategy.orders, strategy.plan and _substance(strategy.plan[0])))


def _substance(way: Way) -> Hashable:
    """What is done, in whatever manner."""
    return way.jobs, way.drill, way.line, way.set_up, way.cases


# The rounds.

_FINDING = "Finding ways in"


class _Found(NamedTuple):
    """One side's ways through one stage, the best first, with how that did and any fault that the search met."""

    ways: tuple[Way, ...]
    fault: str = ""
    wins: tuple[bool, ...] = ()


def choosing(terms: Terms) -> Rounds[Choice]:
    (marks,) = yield [Task(_marks, words=_FINDING)]
    first, second = (seat == EXPERT for seat in terms.seats.values())
    ours = [_stage(terms, number, mark) for number, mark in enumerate(marks) if first]
    theirs = [_defence(terms, number, mark) for number, mark in enumerate(marks) if second]
    found = yield from together([*ours, *theirs])
    faults = tuple(each.fault for each in found if each.fault)
    opposing = tuple(each.ways[0] for each in found[len(ours) :]) or None
    if not first:
        return Choice((), (), marks, opposing, faults)
    if terms.best_known:
        found[0] = yield from _against_no_plan(terms, found[: len(ours)], opposing)
    standings = tuple(each.ways for each in found[: len(ours)])
    best = Strategy(tuple(ways[0] for ways in standings), opposing=opposing)
    strategies = yield from _with_written_plans(terms, best)
    (ways,) = yield [Task(partial(_name, terms.plans, strategies, standings), words="Naming the ways")]
    return Choice(ways, standings, marks, opposing, faults, tuple(each.wins for each in found[: len(ours)]))


def _defence(terms: Terms, number: int, mark: int) -> Rounds[_Found]:
    """The second side's way in one stage, which is just as he would choose it at the table."""
    before = terms.carried
    if before and before.opposing and before.marks[number : number + 1] == (mark,):
        return _Found((before.opposing[number],))
    ((way, fault),) = yield [Task(partial(_defend, number), words="Planning the defence")]
    return _Found((way,), fault)


def _stage(terms: Terms, number: int, mark: int) -> Rounds[_Found]:
    before, effort = terms.carried, terms.effort
    if not (before and number < len(before.standings)):
        return (yield from _sought(number, effort, terms.denied, ()))
    known, usual = _without(terms.denied, before.standings[number]), before.wins[number]
    if before.marks[number] == mark and _does_without(before.standings[number][0], terms.denied):
        return _Found(known, wins=usual)
    found = yield from _sought(number, effort, terms.denied, known)
    if effort.if_short and usual:
        best = found.ways[0]
        (runs,) = yield [_heat(number, best, range(len(found.wins), len(usual)))]
        found = found._replace(wins=(*found.wins, *(run.won for run in runs)))
        if sum(usual) - sum(found.wins[: len(usual)]) > _A_FALL * len(usual):
            return (yield from _sought(number, effort.if_short, terms.denied, (best, *known)))
    return found


def _sought(number: int, effort: Effort, denied: str, known: Sequence[Way]) -> Rounds[_Found]:
    """Search a stage for ways, and race them against the best of some that are known."""
    # The next best of the known may be only the best in another manner.
    kinds = list(map(_substance, known))
    carried = [way for place, way in enumerate(known) if kinds[place] not in kinds[:place]][: effort.carried]
    ((found, fault),) = yield [Task(partial(_find, number, effort.search, denied), words=_FINDING)]
    new = [way for way in _without(denied, found) if way not in carried]
    let_in = [way for way in new if way.planned][: effort.newcomers]
    ways = tuple(dict.fromkeys((*carried, *(way for way in new if way in let_in or not way.planned))))
    heat = partial(_heat, number, words=f"Racing {len(ways)} ways in")
    contest = race_of(ways) if effort.newcomers is None else Race(ways, effort.race)
    holder = carried[0] if carried and effort.challenge else None
    standings = yield from raced(contest, heat, holder, effort.challenge)
    runs = contest.runs[standings[0]]
    return _Found(tuple(standings), fault, tuple(runs[game].won for game in range(len(runs))))


def _heat(stage: int, way: Way, games: range, words: str = "Trying the best way in") -> Task:
    return Task(partial(_rehearse, stage, way, games), kin_of(Strategy((way,))), words)


def _without(verb: str, ways: Sequence[Way]) -> tuple[Way, ...]:
    """Those that do not rely on a verb, each forbidden to fall back on it. One is always left."""
    return tuple(way._replace(denied=verb) for way in [way for way in ways if _does_without(way, verb)] or [IMPROVISED])


def _does_without(way: Way, verb: str) -> bool:
    return all(order.verb != verb for order in orders_in(way))


def _against_no_plan(terms: Terms, stages: Sequence[_Found], opposing: Plan | None) -> Rounds[_Found]:
    """The first stage's ways, with careful play first if it clearly does better in real games.

    A way that was timed to made-up patrols may be worse than none among the real ones.
    """
    found, (best, *later) = stages[0], (each.ways[0] for each in stages)
    if not (best.jobs and (yield [Task(_has_secrets, words=_FINDING)])[0]):
        return found
    unplanned = IMPROVISED._replace(set_up=best.set_up, denied=best.denied)
    planned, other = (Strategy((way, *later), opposing=opposing) for way in (best, unplanned))
    heat = partial(real_heat, terms.seats, terms.seed, words="Trying the best way in")
    contest = Race([planned, other], _FOR_REAL, holder=planned)
    if (yield from raced(contest, heat, planned, BRISK.challenge))[0] == planned:
        return found
    return _Found(tuple(dict.fromkeys((unplanned, *found.ways))), found.fault)


def _with_written_plans(terms: Terms, expert: Strategy) -> Rounds[list[Strategy]]:
    """The designer's plans and the expert's own, the best first."""
    texts = [plan.orders for plan in terms.plans if not _has_verb(plan.orders, terms.denied)]
    if not texts:
        return [expert]
    assert expert.plan
    improvised = [(way,) * len(expert.plan) for way in _without(terms.denied, (SHARP, IMPROVISED))]
    entrants = [expert, *(expert._replace(orders=text, bold=bold) for text in texts for bold in (False, True))]
    holder = terms.carried.ways[0].strategy._replace(opposing=expert.opposing) if terms.carried else None
    if holder and holder.plan not in improvised:
        holder = holder._replace(plan=expert.plan)
    if holder and holder.orders in ("", *texts):
        entrants.insert(0, holder if holder.orders else expert)
    heat = partial(real_heat, terms.seats, terms.seed)

    def left_to_improvise(strategy: Strategy) -> list[Strategy]:
        return [strategy._replace(plan=plan) for plan in improvised if strategy.orders]

    contest = Race(entrants, terms.effort.race, left_to_improvise)
    return (yield from raced(contest, heat, entrants[0] if holder else None, terms.effort.challenge))


def real_heat(
    seats: Mapping[str, str], seed: int, strategy: Strategy, games: range, words: str = "Racing written orders"
) -> Task:
    """Its games are none of those that a batch plays from the same seed."""
    work = partial(_play, seats, derive("race", seed), strategy, games)
    return Task(work, kin_of(strategy), words)


def _has_verb(orders: str, verb: str) -> bool:
    return any(verb in line.partition("#")[0].casefold().split()[1:] for line in orders.splitlines())


def raced(
    contest: Race[E], heat: Callable[[E, range], Task], holder: E | None = None, challenge: int = 0
) -> Rounds[list[E]]:
    """A race's standings. The `holder` keeps first place unless the winner clearly beats it in fresh games.

    A short race is often won by luck, and then a change that helps would seem to do harm.
    """
    while heats := contest.heats():
        results: list[list[Run]] = yield [heat(*each) for each in heats]
        for each, runs in zip(heats, results, strict=True):
            contest.record(each, runs)
    standings: list[E] = contest.standings()
    if holder is None or standings[0] == holder:
        return standings
    games = range(_CHALLENGE_FROM, _CHALLENGE_FROM + challenge)
    parts = [games[start : start + _CHALLENGE_PART] for start in range(0, challenge, _CHALLENGE_PART)]
    results = yield [heat(entrant, part) for entrant in (standings[0], holder) for part in parts]
    won = [run.won for runs in results for run in runs]
    gaps = [ours - theirs for ours, theirs in zip(won[:challenge], won[challenge:], strict=True)]
    if sum(gaps) > sqrt(sum(gap**2 for gap in gaps)):
        return standings
    return sorted(standings, key=lambda each: each != holder)


# The tasks.


def _experts(built: Built, side: int = 0) -> tuple[StageExpert, ...]:
    scenario = built.loaded.scenario
    return expert_of(scenario, list(scenario.sides)[side]).stages


def _defend(stage: int, built: Built) -> tuple[Way, str]:
    try:
        return _experts(built, 1)[stage].best_way, ""
    except Exception as error:
        return IMPROVISED, fault_of(error)


def _marks(built: Built) -> tuple[int, ...]:
    """A stage that a variant leaves alone need not be planned again."""
    return tuple(
        derive(repr([each for each in document.data.items() if each[0] not in (NEXT, "map")]), repr(plan.data))
        for document, plan in built.loaded.stages
    )


def _has_secrets(built: Built) -> bool:
    """Whether the first side is not shown all that is on the table as it begins."""
    stage = built.loaded.scenario.stages[0]
    whole, seen = stage.start, _experts(built)[0].briefing.start
    hidden = any(figure.standing and seen.pieces.get(figure.id) != figure for figure in whole.pieces.values())
    return hidden or seen.ledger.things != whole.ledger.things


def _name(
    plans: Sequence[WrittenPlan], strategies: Sequence[Strategy], standings: Sequence[Sequence[Way]], built: Built
) -> tuple[Entrant, ...]:
    briefings = [stage.briefing for stage in _experts(built)]
    return entrants_of(built.loaded.scenario, briefings, plans, strategies, standings)


def _find(stage: int, budget: int, denied: str, built: Built) -> tuple[tuple[Way, ...], str]:
    try:
        expert = _experts(built)[stage]
        if denied:
            expert = StageExpert(expert.briefing._replace(denied=denied))
        return expert.find_ways(budget), ""
    except Exception as error:  # The other ways can still be measured, and the fault is told.
        return (), fault_of(error)


def _rehearse(stage: int, way: Way, games: range, built: Built) -> list[Run]:
    return [_run_or_loss(lambda game: _experts(built)[stage].rehearse(way, [game])[0], game) for game in games]


def _play(seats: Mapping[str, str], seed: int, strategy: Strategy, games: range, built: Built) -> list[Run]:
    job = Job(built.recipe, seats, seed, strategy=strategy)
    return [_run_or_loss(partial(_real_run, built, job), game) for game in games]


def _real_run(built: Built, job: Job, number: int) -> Run:
    game = game_of(job, number, built)
    won = game.world.result == next(iter(job.seats))
    return Run(won, won and game.world.grade == "silent", len(game.journal))


def _run_or_loss(play: Callable[[int], Run], game: int) -> Run:
    try:
        return play(game)
    except Exception:  # A way that was carried from another variant may not fit this one at all.
        return Run(won=False, silent=False, steps=1)
