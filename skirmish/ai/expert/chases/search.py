"""Expectimax over a chase's tree, as far ahead as a budget allows."""

from collections import defaultdict
from math import ceil, sqrt

from skirmish.ai.expert.chases.tree import Position, Tree, thinned
from skirmish.engine.questions import Order

FINENESS = 0.6  # Over the root of the budget, it is the chance that each throw of a wide roll stands for.
FEWEST_THROWS = 3
NEGLIGIBLE = 0.5  # A line that is less likely than this share of a throw is not followed past its next rest.
BRANCHING = 4  # About the least that it costs to take a position on to its next rests.
AN_ESTIMATE = 2  # The work of one, in branches.
MOST_WORK = 10_000  # For the decision in hand, which is looked into whatever the budget.

Weights = defaultdict[Position, float]
Followed = dict[Position, list[tuple[Position, float]]]


class OutOfWork(Exception):
    """The branches allowed have all been followed."""


class Search:
    """Work is counted in branches, whether or not the tree remembers them.

    A position's weight is the chance of coming to it, were we to steer for it.
    """

    def __init__(self, tree: Tree, root: Position, budget: int) -> None:
        self.tree, self.root, self.budget = tree, root, budget
        self._grain = FINENESS / sqrt(budget)
        self._work = 0
        self._weights: Weights = defaultdict(float)
        self._resting: Weights = defaultdict(float)
        self._followed: Followed = {}

    def worths(self) -> dict[Order, float]:
        """The chance of winning after each answer to the root's question. Empty if there are too many to weigh."""
        if not self._advance(defaultdict(float, {self.root: 1.0}), MOST_WORK):
            return {}
        while (behind := self._furthest_behind()) and self._work + BRANCHING * len(behind) <= self.budget:
            if not self._advance(behind, self.budget):
                break
        worths = self._back_up()
        return {
            answer: worths[self.tree.follow(self.root, answer)]
            for answer, _ in self.root.branches
            if isinstance(answer, Order)
        }

    def _furthest_behind(self) -> Weights:
        """Letting these catch up keeps every line equally long, and lets them merge with those ahead."""
        likely = [each for each, weight in self._resting.items() if weight >= NEGLIGIBLE * self._grain]
        return _take_the_last(self._resting, likely) if likely else defaultdict(float)

    def _advance(self, waiting: Weights, most: int) -> bool:
        """Take some positions on to their next rests. Unless all get there, none counts."""
        followed: Followed = {}
        try:
            while waiting:
                for position, weight in _take_the_last(waiting, list(waiting)).items():
                    self._visit(position, weight, waiting, followed, most)
        except OutOfWork:
            return False
        self._followed |= followed
        return True

    def _visit(self, start: Position, weight: float, waiting: Weights, followed: Followed, most: int) -> None:
        """Follow one step to each of its ends."""
        in_step = [(start, weight)]
        while in_step:
            position, weight = in_step.pop()
            followed[position] = children = self._children(position, weight)
            self._work += len(children)
            if self._work + AN_ESTIMATE * len(self._resting) > most:
                raise OutOfWork
            for child, chance in children:
                if child.answers:
                    in_step.append((child, weight * chance))
                elif not child.resting or self._asks_again(position, child, followed):
                    waiting[child] += weight * chance
                elif not child.world.over:
                    self._resting[child] += weight * chance

    def _asks_again(self, position: Position, child: Position, followed: Followed) -> bool:
        """An order that is free, such as to ready a gadget, is weighed with whatever is to be done next."""
        agenda = self.root.world.agenda
        first = not (self._followed or self.tree.foresees_spending) and child not in followed
        return first and position.ours and position.world.agenda == agenda == child.world.agenda

    def _children(self, position: Position, weight: float) -> list[tuple[Position, float]]:
        branches = self.tree.branches(position)
        self._weights[position] = weight = min(1.0, self._weights[position] + weight)
        if not position.ours:
            throws = weight / self._grain
            branches = thinned(branches, max(FEWEST_THROWS, ceil(throws)) if throws >= NEGLIGIBLE else 1)
        return [(self.tree.follow(position, answer), chance) for answer, chance in branches]

    def _back_up(self) -> dict[Position, float]:
        """With a stack, since a line may be longer than Python's own. One that comes round again wins nothing."""
        worths: dict[Position, float] = {}
        stack = [(self.root, False)]
        while stack:
            position, ready = stack.pop()
            children = self._followed.get(position)
            if children is None:
                worths[position] = self.tree.worth(position)
            elif ready:
                shares = [chance * worths[child] for child, chance in children]
                worths[position] = max(shares) if position.ours else sum(shares)
            elif position not in worths:
                worths[position] = 0.0
                stack += [(position, True), *((child, False) for child, _ in children)]
        return worths


def _take_the_last(weights: Weights, among: list[Position]) -> Weights:
    """Take out those of some positions that have got least far."""
    least = min(position.progress for position in among)
    return defaultdict(float, {position: weights.pop(position) for position in among if position.progress == least})
