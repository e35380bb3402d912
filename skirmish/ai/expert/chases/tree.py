"""The positions of a chase and the branches between them, worked out on the real rules as they are wanted.

A position depends only on its world and answers, so what a tree remembers saves time and changes no search.
"""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import accumulate, groupby
from math import prod
from typing import Any, NamedTuple

from skirmish.ai.expert.briefing import Briefing
from skirmish.engine.dice import derive
from skirmish.engine.questions import PASS, Answer, Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Running
from skirmish.engine.world import TIMEOUT, AnyWorld
from skirmish.rules.chases import Outlook

KEPT = 2_000  # Positions, besides those of two whole searches. More would only slow the garbage collector.
A_TIMEOUT = 0.01  # It is no win, but it is better than letting the other side have one.
ENEMY_KEYS = (derive("enemy"), ~derive("enemy"))  # Opposite in every bit, so that they part a tie in opposite ways.


class Branch(NamedTuple):
    """`chance` is 1 for each of our own choices. A step that asks nothing has one branch, with no answer."""

    answer: Answer | None
    chance: float


class Position:
    """A world, and the answers given so far in its first step."""

    __slots__ = ("after", "answers", "branches", "ours", "progress", "resting", "running", "world", "worth")

    def __init__(self, world: AnyWorld, answers: tuple[Answer, ...] = (), running: Running | None = None) -> None:
        self.world, self.answers = world, answers
        self.running = running
        """The step as far as it has got, until a branch uses it up."""
        self.progress = (world.turn, -len(world.agenda))
        """The least is the furthest behind."""
        self.resting = False
        """Whether a search may stop here."""
        self.ours = False
        self.branches: Sequence[Branch] = ()
        self.after: dict[Answer | None, Position] = {}
        self.worth: float | None = None


class Tree:
    """For one side, against an enemy who plays as the careful bot does."""

    def __init__(self, briefing: Briefing, outlook: Outlook) -> None:
        self.briefing, self.outlook = briefing, outlook
        self._between_steps: dict[Hashable, Position] = {}
        self._made = 0
        self.foresees_spending = outlook.foresees_spending(briefing.setting)

    def root(self, world: AnyWorld, answers: tuple[Answer, ...], budget: int) -> Position:
        """Where a search begins. Only here is anything forgotten, so that within a search equal worlds merge."""
        if self._made > KEPT + 2 * budget:
            self._between_steps, self._made = {}, 0
        return Position(world, answers) if answers else self._reached(world)

    def replay(self, world: AnyWorld, answers: Sequence[Answer]) -> Running:
        running = _unforced(Running(self.briefing.setting, world, recording=False))
        for answer in answers:
            running.give(answer)
            _unforced(running)
        return running

    def branches(self, position: Position) -> Sequence[Branch]:
        if not position.branches:
            running = position.running or self.replay(position.world, position.answers)
            question = running.question
            position.ours = isinstance(question, Choose) and question.seat == self.briefing.side
            position.branches, position.running = self._branches(position, question), running
        return position.branches

    def follow(self, position: Position, answer: Answer | None) -> Position:
        if answer not in position.after:
            running, position.running = position.running, None
            running = running or self.replay(position.world, position.answers)
            if answer is not None:
                running.give(answer)
            if answer is not None and _unforced(running).question:
                position.after[answer] = Position(position.world, (*position.answers, answer), running)
            else:
                position.after[answer] = self._reached(running.table.frozen())
            self._made += 1
        return position.after[answer]

    def worth(self, position: Position) -> float:
        """Of one that is resting, without looking ahead."""
        if position.worth is None:
            world, side = position.world, self.briefing.side
            if world.over:
                position.worth = A_TIMEOUT if world.result == TIMEOUT else float(world.result == side)
            else:
                position.worth = self.outlook.worth(self.briefing.setting, world, side)
        return position.worth

    def _reached(self, world: AnyWorld) -> Position:
        """The next position at which something is asked, or a search may stop."""
        setting, running = self.briefing.setting, None
        while not (resting := world.over or world.agenda[0].name in self.outlook.rests):
            running = self.replay(world, ())
            if running.question:
                break
            world = running.table.frozen()
        tidy = world if world.over else self.outlook.tidy(setting, world)
        key = world.result if world.over else tidy.key()
        if (position := self._between_steps.get(key)) is None:
            position = self._between_steps[key] = Position(tidy, (), running if not resting and tidy == world else None)
            position.resting = resting
        return position

    def _branches(self, position: Position, question: Roll[Any] | Choose[Any] | None) -> list[Branch]:
        if question is None:
            return [Branch(None, 1.0)]
        if isinstance(question, Roll):
            return self._throws(question)
        if position.ours:
            allows = partial(self.outlook.allows, self.briefing.setting, position.world, question)
            return [Branch(order, 1.0) for order in legal_orders(question) if allows(order)]
        enemy = self.briefing.careful[question.seat]
        orders = dict.fromkeys(enemy(self.briefing.setting, position.world, question, key) for key in ENEMY_KEYS)
        return [Branch(order, 1 / len(orders)) for order in orders]

    def _throws(self, roll: Roll[Any]) -> list[Branch]:
        """One for each reading that matters, the lowest first."""
        found: dict[Hashable, Branch] = {}
        throws = prod(roll.dice)
        for reading, (faces, ways) in sorted(roll.outcomes().items(), key=lambda outcome: sum(outcome[1][0])):
            gist = self.outlook.gist(roll, reading)
            example, chance = found.get(gist, (faces, 0.0))
            found[gist] = Branch(example, chance + ways / throws)
        return list(found.values())


def _unforced(running: Running) -> Running:
    while isinstance(running.question, Choose) and running.question.forced:
        running.give(Order(PASS))
    return running


def legal_orders(question: Choose[Any]) -> list[Order]:
    return [Order(PASS), *(order for order in dict.fromkeys(question.candidates()) if question.allows(order))]


def thinned(throws: Sequence[Branch], most: int) -> Sequence[Branch]:
    """Neighbouring throws are taken together in about equal shares, and the middle one of each stands for it."""
    if len(throws) <= most:
        return throws
    totals = accumulate(throw.chance for throw in throws)
    placed = [(total - throw.chance / 2, throw) for total, throw in zip(totals, throws, strict=True)]
    found, below = [], 0.0
    for _, each in groupby(placed, key=lambda pair: int(pair[0] * most)):
        group = list(each)
        share = sum(throw.chance for _, throw in group)
        middle = next(throw for place, throw in group if place + throw.chance / 2 >= below + share / 2)
        found.append(Branch(middle.answer, share))
        below += share
    return found
