"""Trying steps out on a table, to see what they would do. The table itself is never changed.

Only the steps given are run, whatever the table's own agenda. Its setting must be an `OwnRules`.
"""

from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from skirmish.engine.events import Event
from skirmish.engine.odds import Decide, Spread, always_pass, never, spread
from skirmish.engine.questions import PASS, Answer, Order, Question
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Running
from skirmish.engine.world import AnyWorld, Step, Table

Test = Callable[[AnyWorld], object]


class _Table(Protocol):
    @property
    def setting(self) -> Any: ...
    def frozen(self) -> AnyWorld: ...


T = TypeVar("T", bound=_Table)
E = TypeVar("E", bound=Event)


class Rehearsal(NamedTuple, Generic[T]):
    """One way that some steps can go: the table as they leave it, and what happened on the way."""

    table: T
    events: tuple[Event, ...]
    asked: tuple[Question, ...]
    held: tuple[Step, ...]
    """The steps that came due and were not run."""

    def told(self, kind: type[E]) -> list[E]:
        """The events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]


def stop(question: Question) -> None:
    """Answers nothing, so that a rehearsal ends at its first question."""


def lowest_or_pass(question: Question) -> Answer:
    """Every die shows its lowest face, and every choice is passed."""
    return (question.lowest,) * len(question.dice) if isinstance(question, Roll) else Order(PASS)


def rehearse(
    table: T, *steps: Step, answer: Callable[[Question], Answer | None] = stop, holding: Collection[str] = ()
) -> Rehearsal[T]:
    """Run `steps` and all that follows from them, until a question gets no answer.

    The step that asked it is left undone. Steps whose ids are in `holding` are set aside, not run.
    """
    world = _about_to(table, steps)
    events: list[Event] = []
    asked: list[Question] = []
    held: list[Step] = []
    while world.agenda:
        if world.agenda[0].name in holding:
            held.append(world.agenda[0])
            world = world._replace(agenda=world.agenda[1:])
            continue
        running = Running(table.setting, world, recording=False)
        while question := running.question:
            asked.append(question)
            if (given := answer(question)) is None:
                break
            running.give(given)
        if running.question:
            break
        events += running.table.events
        world = running.table.frozen()
    return Rehearsal(table_at(table, world), tuple(events), tuple(asked), tuple(held))


def begin(table: T, step: Step) -> Rehearsal[T]:
    """Run one step as far as its first question, and hold the steps that it leads to."""
    running = Running(table.setting, _about_to(table, (step,)), recording=False)
    world = running.table.frozen()
    asked = (running.question,) if running.question else ()
    return Rehearsal(table_at(table, world), tuple(running.table.events), asked, world.agenda)


def outcomes(
    table: _Table, *steps: Step, decide: Decide = always_pass, until: Test = never, most_steps: int | None = None
) -> Spread:
    """Every world that `steps` can lead to, with its chance."""
    return spread(table.setting, _about_to(table, steps), decide, until, most_steps)


def chance_that(wanted: Test, table: _Table, *steps: Step, decide: Decide = always_pass) -> Fraction:
    """The chance that `wanted` comes to hold at some point in `steps`."""
    return outcomes(table, *steps, decide=decide, until=wanted).chance(wanted)


def next_is(step_id: str) -> Test:
    """A test of whether a world is about to run a step of this id."""
    return lambda world: not world.over and world.agenda[0].name == step_id


def table_at(table: T, world: AnyWorld) -> T:
    """A table of the same setting, laid out as `world`."""
    return cast("T", Table(table.setting, world))


def _about_to(table: _Table, steps: tuple[Step, ...]) -> AnyWorld:
    return table.frozen()._replace(agenda=steps)
