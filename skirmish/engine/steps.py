"""Naming rules as steps, and running one step to its next question."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, Protocol, Self, TypeVar, cast

from skirmish.engine.events import Event
from skirmish.engine.questions import Answer, Order, Question, Rule
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Refused, packed
from skirmish.engine.world import NEXT_STAGE, AnyWorld, Step, Table

A = ParamSpec("A")
T = TypeVar("T")

StepRule = Callable[..., Rule[None] | None]


class Steps(dict[str, StepRule], Generic[T]):
    """A system's steps, by the ids that saves know them by."""

    def add(self, step_id: str) -> Callable[[Callable[Concatenate[T, A], Rule[None] | None]], Callable[A, Step]]:
        """Decorate a rule, leaving a function that makes its `Step`. The id is stored in saves, so it never changes."""

        def register(rule: Callable[Concatenate[T, A], Rule[None] | None]) -> Callable[A, Step]:
            if step_id in self:
                raise ValueError(f"two steps have the id {step_id}")
            self[step_id] = rule
            return cast("Callable[A, Step]", lambda *args: packed(Step, (step_id, args)))

        return register


class Rules(Protocol):
    """All that the engine needs of a scenario."""

    @property
    def setting(self) -> Any: ...

    @property
    def steps(self) -> Mapping[str, StepRule]: ...

    def at(self, world: AnyWorld) -> "Rules":
        """The rules of the stage that a world is in."""

    def onward(self, before: AnyWorld, after: AnyWorld, events: list[Event]) -> AnyWorld:
        """What follows a step that leaves the agenda empty. That is the end, unless there is another stage."""


class OwnRules:
    """The base of a setting that is all that the engine needs to run its rules, so that its steps can be rehearsed."""

    core_steps: ClassVar[Mapping[str, StepRule]] = {}
    own_steps: ClassVar[tuple[Mapping[str, StepRule], ...]] = ()
    """A system's own step takes the place of one of the core's that has the same id."""

    @cached_property
    def steps(self) -> Mapping[str, StepRule]:
        return {step_id: rule for steps in (self.core_steps, *self.own_steps) for step_id, rule in steps.items()}

    @property
    def setting(self) -> Self:
        return self

    def at(self, world: AnyWorld) -> Self:
        return self

    def onward(self, before: AnyWorld, after: AnyWorld, events: list[Event]) -> AnyWorld:
        return after


class Running:
    """The first step of a world's agenda, part-way through. `question` is None once it is done."""

    __slots__ = ("_before", "_recording", "_rule", "_rules", "question", "table")

    def __init__(self, rules: Rules, world: AnyWorld, *, recording: bool = True) -> None:
        (name, args), stage = world.agenda[0], rules.at(world)
        self.table = Table(stage.setting, world)
        self._rules, self._before, self._recording = rules, world, recording
        self._rule = None if name == NEXT_STAGE.name else stage.steps[name](self.table, *args)
        self.question: Question | None = next(self._rule, None) if self._rule else None

    def finished(self) -> AnyWorld:
        """The world that the step leaves."""
        after = self.table.frozen()
        return after if after.agenda else self._rules.onward(self._before, after, self.table.events)

    def give(self, answer: Answer) -> None:
        """Answer the question. A refusal is raised before the rule hears of it, so it changes nothing."""
        question = self.question
        if question is None or self._rule is None:
            raise Refused("Nothing is being asked")
        if isinstance(question, Roll):
            if isinstance(answer, Order):
                raise Refused("Dice are to be rolled first")
            value = question.reading(answer)
            if self._recording:
                self.table.emit(question.record(answer, value))
        elif isinstance(answer, Order):
            value = question.plan(answer)
        else:
            raise Refused("A choice is to be made first")
        try:
            self.question = self._rule.send(value)
        except StopIteration:
            self.question = None
