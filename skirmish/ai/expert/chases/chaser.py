"""The expert in a chase, of either side: it finds its place in the rules, and searches on from there."""

from collections import Counter, deque
from collections.abc import Hashable, Mapping
from functools import cached_property
from math import sqrt
from typing import Any

from skirmish.ai.expert.briefing import Briefing, imagined_dice
from skirmish.ai.expert.chases.search import Search
from skirmish.ai.expert.chases.set_up import Outfitter
from skirmish.ai.expert.chases.tree import Tree, legal_orders
from skirmish.engine.dice import derive
from skirmish.engine.game import Game
from skirmish.engine.questions import PASS, Answer, Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.world import AnyWorld
from skirmish.rules.chases import ChaseSystem, Course, Outlook

LEAST_BUDGET, MOST_BUDGET = 20, 10_000  # In branches, for one decision.
SMALL, LARGE = 180, 1_000  # The sizes of chase that have the most budget and the least.
SHORT = 6  # Turns. A search can hardly see to the end of a longer chase, and so gains less by its work.
SAMPLE_GAMES = 24
UNMET = 3  # For each question that comes up only once in those games, a batch would meet so many more.
LONGEST_SAMPLE = 8_000  # In answers and steps, over all those games.
MOST_REPLAYS = 2_000  # In looking for a question's place in its step.
DOUBT = 0.035  # Over the root of the budget, it is what an order must gain on the careful one, for estimates are rough.
DECISIONS_KEPT = 3_000


def courses_of(briefing: Briefing) -> tuple[Course, ...]:
    """None, unless it is of a chase."""
    system = briefing.system
    return (
        system.outlook.courses(briefing.setting, briefing.start, briefing.side)
        if isinstance(system, ChaseSystem)
        else ()
    )


class Chaser:
    """A bot. What it remembers makes it quicker, and changes no answer."""

    def __init__(self, briefing: Briefing, outlook: Outlook) -> None:
        self.briefing, self.outlook = briefing, outlook
        self._tree = Tree(briefing, outlook)
        self._outfitter = Outfitter(briefing, outlook)
        self._weighed: dict[Hashable, Mapping[Order, float]] = {}

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        if view.turn == 0:
            return self._outfitter.order(view, question)
        usual = self.briefing.careful[self.briefing.side](setting, view, question, key)
        worths = self.weigh(view, question)
        best = max(worths, key=worths.__getitem__, default=usual)
        return usual if best == usual or worths.get(usual, -1) >= worths[best] - DOUBT / sqrt(self.budget) else best

    def weigh(self, view: AnyWorld, question: Choose[Any]) -> Mapping[Order, float]:
        """The chance of winning after each answer, once the chase is on. Empty if they cannot be weighed."""
        world = self._tidy(view)
        key = (world.key(), _look(question))
        if (worths := self._weighed.get(key)) is None:
            if len(self._weighed) >= DECISIONS_KEPT:
                self._weighed = {}
            worths = self._weighed[key] = self._search(world, question)
        return worths

    def _search(self, world: AnyWorld, question: Choose[Any]) -> Mapping[Order, float]:
        answers = self._answers_before(world, question)
        if answers is None:
            return {}
        return Search(self._tree, self._tree.root(world, answers, self.budget), self.budget).worths()

    @cached_property
    def budget(self) -> int:
        """Where the same few questions come up in game after game, each can be given far more thought."""
        met: Counter[Hashable] = Counter()
        steps, length = 0, max(1, self.outlook.span(self.briefing.setting) / SHORT) ** 2
        for key in range(SAMPLE_GAMES):
            game = Game(self.briefing.setting, self.briefing.start)
            while not game.world.over:
                question, steps = game.question, steps + 1
                if isinstance(question, Choose) and question.seat == self.briefing.side and not question.forced:
                    met[self._tidy(game.world).key(), _look(question)] += 1
                if steps > LONGEST_SAMPLE or len(met) * length > LARGE:
                    return LEAST_BUDGET
                self._play_on(game, key)
        size = (len(met) + UNMET * list(met.values()).count(1)) * length
        # It falls steeply, for the searches of a small chase also share most of their positions.
        return max(LEAST_BUDGET, int(MOST_BUDGET * (SMALL / max(SMALL, size)) ** 2))

    def _play_on(self, game: Game, key: int) -> None:
        question = game.question
        if question is None:
            game.advance()
        elif isinstance(question, Roll):
            game.answer(imagined_dice(key, game.world, question, game.times_asked(question)))
        elif question.forced:
            game.answer(Order(PASS))
        else:
            careful = self.briefing.careful[question.seat]
            game.answer(careful(self.briefing.setting, game.world, question, derive(key, len(game.journal))))

    def _tidy(self, view: AnyWorld) -> AnyWorld:
        return self.outlook.tidy(self.briefing.setting, view._replace(prior=None, viewer=""))

    def _answers_before(self, world: AnyWorld, wanted: Choose[Any]) -> tuple[Answer, ...] | None:
        """A view is of the start of a step, so this finds the shortest way from there to such a question."""
        ways: deque[tuple[Answer, ...]] = deque([()])
        for _ in range(MOST_REPLAYS):
            if not ways:
                break
            answers = ways.popleft()
            question = self._tree.replay(world, answers).question
            if isinstance(question, Roll):
                ways += [(*answers, faces) for faces, _ in question.outcomes().values()]
            elif question and _look(question) == _look(wanted):
                return answers
            elif question:
                ways += [(*answers, order) for order in legal_orders(question)]
        return None


def _look(question: Choose[Any]) -> Hashable:
    """All that tells a question from the others that its step could put."""
    return question.key, question.figure, question.prompt
