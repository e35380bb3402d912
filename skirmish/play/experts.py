"""The experts of one game in the window, as opponents, advisers and reviewers. Nothing here waits for them.

One process does what is slow, which is planning and reviewing. Another answers questions, so that those never queue
behind a plan.
"""

from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from skirmish.ai.caching import kept
from skirmish.ai.expert.advice import Advice
from skirmish.ai.expert.expert import Plan
from skirmish.ai.expert.ways import IMPROVISED
from skirmish.engine.game import Game
from skirmish.engine.questions import Choose, Order
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.recipes import Recipe
from skirmish.play.match import Match
from skirmish.play.mind import Mind, Ways
from skirmish.play.moments import Moment
from skirmish.play.review import Played, Review
from skirmish.play.seats import HUMAN
from skirmish.play.thinker import Thinker, Thought
from skirmish.rules.system import EXPERT, Scenario

Task = tuple[str, int]
"""A side, and the stage that it needs a plan for."""


class Consultation(NamedTuple):
    """Advice that has been asked for. It is `early` if the expert was still planning."""

    thinker: Thinker
    thought: Thought[Advice]
    early: bool

    @property
    def advice(self) -> Advice | None:
        """None until it has come."""
        self.thinker.listen()
        return self.thought.result


@kept(1)
def _plans_for(scenario: Scenario) -> dict[Task, Ways]:
    """Those that are finished. They last as long as the scenario, so that playing it again needs no planning."""
    return {}


class Experts:
    def __init__(self, loaded: Loaded) -> None:
        self._scenario, recipe = loaded.scenario, Recipe.of(loaded)
        self._planner, self._answerer = Thinker(recipe), Thinker(recipe, urgent=True)
        self._plans = _plans_for(loaded.scenario)
        self._planning: dict[Task, tuple[Thought[Ways], Thought[Ways]]] = {}
        """The first way that is found, and then the best."""
        self._warm: dict[Task, Ways] = {}
        self._ordering: tuple[Choose[Any], Thought[Order]] | None = None
        self._reviews: dict[str, Reviewing] = {}

    def close(self) -> None:
        self._planner.close()
        self._answerer.close()

    # Planning.

    def prepare(self, match: Match) -> None:
        """Start on every plan that the rest of a game may want. An expert's own come before those for advice."""
        sides = [side for seat in (EXPERT, HUMAN) for side in match.seats if match.seats[side] == seat]
        for stage in range(match.game.world.stage, len(self._scenario.stages)):
            for side in sides:
                self._plan((side, stage))
                self._warm_up((side, stage))

    def _plan(self, task: Task) -> None:
        if task not in self._plans and task not in self._planning:
            self._planning[task] = (self._planner.ask(Mind.first_way, *task), self._planner.ask(Mind.best_ways, *task))

    def _ways(self, task: Task) -> Ways:
        """The best so far."""
        if task in self._plans:
            return self._plans[task]
        self._plan(task)
        return self._planning[task][0].result or (IMPROVISED,)

    def _warm_up(self, task: Task) -> None:
        if self._warm.get(task) != (ways := self._ways(task)):
            self._warm[task] = ways
            self._answerer.ask(Mind.warm_up, *task, ways)

    def listen(self) -> None:
        """Take in what has been thought since the last frame."""
        self._planner.listen()
        self._answerer.listen()
        for task, (_, best) in list(self._planning.items()):
            if best.result:
                self._plans[task] = best.result
                del self._planning[task]
            if task in self._warm:
                self._warm_up(task)

    def planning_fault(self) -> str:
        return next((best.fault for _, best in self._planning.values() if best.fault), "")

    def try_again(self) -> None:
        """Forget what went wrong, so that it is asked afresh."""
        self._planning = {task: thoughts for task, thoughts in self._planning.items() if not thoughts[1].fault}
        self._ordering, self._reviews = None, {}

    # As an opponent.

    def order(self, match: Match, question: Choose[Any]) -> Order | None:
        """An expert's answer to the question that a match is at. None until he has one."""
        if self._ordering and self._ordering[0] is question:
            return self._ordering[1].result
        game = match.game
        if not (plan := self._plan_of(match, question.seat)):
            self._plan((question.seat, game.world.stage))
            return None
        moment, asked = Moment.of(game, question), game.times_asked(question)
        self._ordering = (question, self._answerer.ask(Mind.order, moment, match.seats, match.seed, asked, plan=plan))
        return None

    def _plan_of(self, match: Match, side: str) -> Plan | None:
        """The one that the match gives a side, or else its own if that is ready, which serves for this stage alone."""
        given = match.plan if side == next(iter(self._scenario.sides)) else match.opposing_plan
        ways = self._plans.get((side, stage := match.game.world.stage))
        return given or (ways and ways[:1] * (stage + 1)) or None

    def is_planning(self, match: Match, question: Choose[Any]) -> bool:
        """Whether an expert's answer must wait for his plan."""
        return self._plan_of(match, question.seat) is None

    def ordering_fault(self, match: Match, question: Choose[Any]) -> str:
        if self.is_planning(match, question):
            return self.planning_fault()
        return self._ordering[1].fault if self._ordering and self._ordering[0] is question else ""

    # As an adviser.

    def consult(self, game: Game, question: Choose[Any]) -> Consultation:
        self.listen()  # The table does not while a form is open.
        task = (question.seat, game.world.stage)
        thought = self._answerer.ask(Mind.advice, Moment.of(game, question), self._ways(task))
        return Consultation(self._answerer, thought, early=task not in self._plans)

    # As a reviewer.

    def review(self, match: Match, side: str) -> "Reviewing":
        """Take a finished game's review a little further, and give it as it stands."""
        self.listen()
        if side not in self._reviews or self._reviews[side].ending is not match.game.world:
            self._reviews[side] = Reviewing(self._planner, match, side)
        reviewing = self._reviews[side]
        sides = [each for each, seat in match.seats.items() if each == side or seat == EXPERT]
        stages = range(len(self._scenario.stages))
        for task in product(sides, stages):
            self._plan(task)
        if all(task in self._plans for task in product(sides, stages)):
            reviewing.go_on({each: tuple(self._plans[each, stage] for stage in stages) for each in sides})
        else:
            reviewing.fault = self.planning_fault()
        return reviewing


class Reviewing:
    """One side's review of one game. Until the plans are made, there is none."""

    def __init__(self, thinker: Thinker, match: Match, side: str) -> None:
        self._thinker, self._match, self.side, self.ending = thinker, match, side, match.game.world
        self.review: Review | None = None
        self.fault = ""
        self._thought: Thought[Any] | None = None

    def go_on(self, ways: Mapping[str, tuple[Ways, ...]]) -> None:
        thought = self._thought
        if thought and not thought.done:
            return
        if thought and thought.fault:
            self.fault = thought.fault
        elif thought and thought.result:
            self.review = thought.result
            if not thought.result.finished:
                self._thought = self._thinker.ask(Mind.review_further, self.side)
        else:
            self._thought = self._thinker.ask(Mind.begin_review, Played.of(self._match, self.side, ways))
