"""The expert of one side of a scenario: it finds ways through each stage, races them, and follows the best."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from skirmish.ai.caching import kept
from skirmish.ai.choosing import without
from skirmish.ai.expert import cases
from skirmish.ai.expert.briefing import Briefing, briefings_of, scheming_in
from skirmish.ai.expert.chases.chaser import Chaser, courses_of
from skirmish.ai.expert.fights import defence, drilling
from skirmish.ai.expert.fights.drills import Drilled
from skirmish.ai.expert.fights.fighting import Fighter
from skirmish.ai.expert.following.player import Player
from skirmish.ai.expert.lines import Follower
from skirmish.ai.expert.race import BUDGET as RACE_BUDGET
from skirmish.ai.expert.race import Race, Run
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.routes.terrain import TooLarge
from skirmish.ai.expert.schemes import schemed_ways
from skirmish.ai.expert.searching import search
from skirmish.ai.expert.searching.branching import find_lines
from skirmish.ai.expert.set_up import outfitting
from skirmish.ai.expert.set_up.set_ups import Outfitted, rehearse_set_up
from skirmish.ai.expert.ways import BOLD, IMPROVISED, SHARP, SMALL, TIMID, Case, Drill, SetUp, Way
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import AnyWorld
from skirmish.rules.chases import ChaseSystem
from skirmish.rules.system import Bot, Scenario

Plan = tuple[Way, ...]
"""A way for each stage. It is plain data, and may be followed in any variant of the scenario that it was made for."""

SET_UPS_KEPT = 3
REFITTING = 0.2  # The share of the budget that goes on finding ways again, with a new set-up.
LEAST_SHARE = 0.25  # Of the budget, for one case of a mission that varies.
PLAYERS_KEPT = 12
EXPLORING = 0.5  # The work that may go on lines, beside that on ways.
SCHEMES_BUDGET = RACE_BUDGET // 4  # For their race, in which only a great difference is to be trusted.
A_GLANCE = range(-24, 0)  # Games that no race plays. A way that wins them all is good enough.


class StageExpert:
    """For one stage. All that it gives depends on its briefing alone, whatever it has been asked before."""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing
        self._bots = lru_cache(PLAYERS_KEPT)(self._bot)
        self._equipped = lru_cache(SET_UPS_KEPT)(self._expert_after)
        self.in_case = lru_cache(2 * cases.MOST_CASES)(self._expert_in)
        self._latest: tuple[Way, Bot] | None = None

    @cached_property
    def planner(self) -> Planner | None:
        """None where no way is planned: in a chase or a battle, for a defender, or in a mission that is too large."""
        return self._new_planner()

    def _new_planner(self) -> Planner | None:
        if not (self.briefing.system.mapped and self.briefing.is_first_side) or self.briefing.setting.battle:
            return None
        try:
            return Planner(self.briefing)
        except TooLarge:
            return None

    def find_ways(self, budget: int = search.BUDGET) -> tuple[Way, ...]:
        """The ways that are worth racing, the likeliest first."""
        if not self.briefing.system.mapped:
            ways = [IMPROVISED]
        elif self.briefing.setting.battle:
            # No plan outlasts the other side's deployment, so he only looks ahead as he fights.
            ways = [SHARP]
        elif schemed := schemed_ways(self.briefing):
            ways = [*schemed, IMPROVISED]
        elif cases.is_varied(self.briefing):
            ways = [self._case_by_case(budget), IMPROVISED]
        elif self.briefing.is_first_side:
            ways = self._ways_in(budget)
        else:
            ways = [*(Way((), drill=drill, sharp=True) for drill in self._defences(budget)), SHARP]
        return tuple(dict.fromkeys(ways))

    def _expert_in(self, case: Case) -> "StageExpert":
        return StageExpert(cases.briefing_for(self.briefing, case))

    def _case_by_case(self, budget: int) -> Way:
        """The cases share the work, though none has so little that it could not find a way."""
        every, found = cases.cases_of(self.briefing), []
        share = max(1 / len(every), LEAST_SHARE)
        for case in every:
            expert = self._expert_in(case)
            race = Race(expert.find_ways(round(share * budget)), round(share * RACE_BUDGET), holder=IMPROVISED)
            found.append((case, expert.run(race).standings()[0]))
        return Way((), cases=tuple(found))

    def _ways_in(self, budget: int) -> list[Way]:
        """Each slower kind of search is made only while what has been found can still be bettered."""
        outfitter = outfitting.outfitter_of(self.briefing, budget / search.BUDGET)
        if outfitter and outfitter.is_long and (set_up := outfitter.sure_set_up()):
            return [*self._ways_after(set_up, budget), IMPROVISED]
        # Work is counted as it is done, so the search needs a planner that remembers nothing yet.
        self.planner = planner = self._new_planner()
        found = search.find_ways(planner, budget) if planner else []
        # Where he can see how to sneak by, looking ahead in fights is tried only later, as a variation on the winner.
        can_sneak = found and found[0].nerve != BOLD and not self.briefing.setting.fog
        unplanned = [IMPROVISED] if can_sneak else [SHARP, IMPROVISED]
        first, rest = found[:1], [*found[1:], *unplanned]
        has_unseen = not self.briefing.setting.cast.keys() <= self.briefing.start.pieces.keys()
        if planner and has_unseen and search.seeks_the_unseen(planner):
            # With both the prize and its guards made up, a search order by order would only fit itself to guesses.
            return unplanned
        is_small = planner and len(planner.start.pieces) <= SMALL
        if is_small and self._always_wins((*first, *rest)[0]):
            return [*first, *rest]
        if drill := drilling.find_drill(self.briefing, budget / search.BUDGET * drilling.BUDGET):
            first.append(Way((), drill=drill))
        if planner and is_small and not (drill and self._always_wins(first[-1])):
            first += (Way((), line=line) for line in find_lines(planner, round(budget * EXPLORING)))
        if outfitter and not outfitter.is_long and (best := outfitter.best_way([*first, *rest], StageExpert)):
            return [best, *self._ways_after(best.set_up, int(REFITTING * budget)), *first, *rest]
        return [*first, *rest]

    def _always_wins(self, way: Way) -> bool:
        return all(self.rehearse(way, [game])[0].won for game in A_GLANCE)

    def _ways_after(self, set_up: SetUp, budget: int) -> list[Way]:
        return [way._replace(set_up=set_up) for way in self.equipped(set_up).find_ways(budget=budget)]

    def equipped(self, set_up: SetUp) -> "StageExpert":
        """The expert who plays on from the end of a set-up."""
        return self._equipped(set_up) if set_up else self

    def _expert_after(self, set_up: SetUp) -> "StageExpert":
        return StageExpert(rehearse_set_up(self.briefing, set_up).briefing)

    def _defences(self, budget: int) -> list[Drill]:
        """Deployments, if he has watchers to post. Or else a drill for the fight, if it is a small one."""
        if (defender := defence.Defence(self.briefing)).postings:
            attacker = StageExpert(defender.attackers_briefing())
            ways = [way for way in attacker.find_ways(budget=defence.SEARCH_BUDGET) if way.jobs or way == IMPROVISED]
            return defender.deployments(defender.routes(attacker.briefing, [attacker.bot(way) for way in ways]))
        drill = drilling.find_drill(self.briefing, budget / search.BUDGET * drilling.BUDGET)
        return [drill] if drill else []

    def rehearse(self, way: Way, games: Iterable[int]) -> list[Run]:
        """Follow a way against careful play, in games that are made up to fit the briefing."""
        return [self.briefing.run(self.bot(way), key) for key in games]

    @cached_property
    def entrants(self) -> tuple[Way, ...]:
        return self.find_ways()

    @cached_property
    def race(self) -> Race[Way]:
        """That of his own ways, run to its end."""
        race = race_of(self.entrants) if self.briefing.is_first_side else Race(self.entrants, defence.RACE_BUDGET)
        return self.run(race)

    def run(self, race: Race[Way]) -> Race[Way]:
        while heats := race.heats():
            for heat in heats:
                race.record(heat, self.rehearse(*heat))
        return race

    @cached_property
    def best_way(self) -> Way:
        return self.race.standings()[0]

    def bot(self, way: Way) -> Bot:
        # A way is slow to hash, and the same one is wanted question after question.
        if self._latest is None or self._latest[0] is not way:
            self._latest = (way, self._bots(way))
        return self._latest[1]

    def _bot(self, way: Way) -> Bot:
        if way.denied:
            return without(way.denied, self._bot(way._replace(denied="")))
        if way.cases and cases.is_varied(self.briefing):
            return cases.CaseByCase(way, lambda case, each: self.in_case(case).bot(each))
        if way.cases:
            return self.bot(way.cases[0][1])
        if way.set_up:
            return Outfitted(self.briefing, way.set_up, self.equipped(way.set_up).bot(way._replace(set_up=())))
        if isinstance(system := self.briefing.system, ChaseSystem):
            outlooks = {course.name: course.outlook for course in courses_of(self.briefing)}
            return Chaser(self.briefing, outlooks.get(way.course, system.outlook))
        if way.scheme and (scheming := scheming_in(system, self.briefing.setting)):
            return scheming.bot(way.scheme)
        improviser = self.briefing.careful[self.briefing.side]
        if way.sharp and self.briefing.system.mapped:
            improviser = Fighter(self.briefing)
        if way.drill:
            return Drilled(self.briefing, way.drill, improviser)
        if way.line:
            return Follower(way.line, self.briefing.start, improviser)
        return Player(self.planner, way, improviser) if way.planned and not way.scheme and self.planner else improviser


def race_of(ways: Sequence[Way]) -> Race[Way]:
    if ways[0].scheme:
        # Made-up games lack the hidden dangers, among which careful play does worse than it seems to.
        return Race(ways, SCHEMES_BUDGET, holder=ways[0])
    # Careful play is sound, and is no less so with a set-up that has been chosen for it.
    holder = next((way for way in ways if way._replace(set_up=()) == IMPROVISED), IMPROVISED)
    # A chase has but one way, and no manners.
    return Race(ways, variations=_manners if ways[1:] else None, holder=holder)


def _manners(way: Way) -> Iterator[Way]:
    """The same jobs, done in another spirit."""
    if way.cases:
        return
    yield way._replace(sharp=not way.sharp)
    if way.planned and not (way.drill or way.line):
        yield way._replace(nerve=TIMID if way.nerve == BOLD else BOLD)
        yield way._replace(hurried=not way.hurried)


class Expert:
    """A bot. With no `plan` it makes its own for each stage, when it is first asked anything in it."""

    def __init__(self, stages: Sequence[StageExpert], plan: Plan | None = None) -> None:
        self.stages, self.plan = tuple(stages), plan

    def following(self, plan: Plan | None) -> "Expert":
        return Expert(self.stages, plan)

    def way_in(self, stage: int) -> Way:
        return self.plan[stage] if self.plan and stage < len(self.plan) else self.stages[stage].best_way

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        return self.stages[view.stage].bot(self.way_in(view.stage))(setting, view, question, key)

    def settled(self, setting: Any, view: AnyWorld, question: Choose[Any]) -> Order | None:
        """His order, if it is sure to be the same with any key."""
        bot = self.stages[view.stage].bot(self.way_in(view.stage))
        return bot.settled(setting, view, question) if isinstance(bot, Player) else None


@kept(2)
def expert_of(scenario: Scenario, side: str) -> Expert:
    """It lasts as long as the scenario, of which it is given only the briefings."""
    return Expert([StageExpert(briefing) for briefing in briefings_of(scenario, side)])
