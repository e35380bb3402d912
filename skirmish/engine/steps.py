"""Naming rules as steps, and running one step to its next question."""

from collections.abc import Callable, Mapping
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast

from skirmish.engine.questions import Answer, Order, Question, Refused, Roll, Rule
from skirmish.engine.world import AnyWorld, Step, Table

A = ParamSpec("A")
T = TypeVar("T")

StepRule = Callable[..., Rule[None] | None]


class Steps(dict[str, StepRule], Generic[T]):
    """A system's steps by name. Decorating a rule with `add` leaves a function that makes its `Step`."""

    def add(self, rule: Callable[Concatenate[T, A], Rule[None] | None]) -> Callable[A, Step]:
        name = rule.__name__
        if name in self:
            raise ValueError(f"two steps are named {name}")
        self[name] = rule
        return cast("Callable[A, Step]", lambda *args: Step(name, args))


class Rules(Protocol):
    """All that the engine needs of a scenario."""

    @property
    def setting(self) -> Any: ...

    @property
    def steps(self) -> Mapping[str, StepRule]: ...


class Running:
    """The first step of a world's agenda, part-way through. `question` is None once it is done."""

    __slots__ = ("_recording", "_rule", "question", "table")

    def __init__(self, rules: Rules, world: AnyWorld, *, recording: bool = True) -> None:
        name, args = world.agenda[0]
        self.table = Table(rules.setting, world)
        self._recording = recording
        self._rule = rules.steps[name](self.table, *args)
        self.question: Question | None = next(self._rule, None) if self._rule else None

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
