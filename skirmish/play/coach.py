"""What a scenario's coach says next.

He remembers nothing: his card follows from the side's view and its question alone. So he needs no place in a save, and
is never left behind by an undo, or by a player who goes his own way.
"""

from collections.abc import Iterable
from functools import cached_property
from math import dist
from typing import Any, NamedTuple

from skirmish.engine.questions import PASS, Choose, Option, Order, PickPath
from skirmish.engine.values import Id, Point
from skirmish.engine.world import AnyWorld
from skirmish.files.scenarios.lessons import (
    BUTTON,
    CAN,
    COMPARISONS,
    IN,
    IS,
    Condition,
    comparable,
    condition_of,
    order_of,
)
from skirmish.play.wording import option_for, target_of
from skirmish.rules.coaching import Cue
from skirmish.rules.schema import Unknown, fold
from skirmish.rules.system import Scenario

THERE_ALREADY = 0.4
"""A figure who would move fewer inches than this is not told to."""
_NOTHING_TO_DO = f"That is all for now. Press {BUTTON} to go on."
_OFF_THE_PLAN = f"Nothing that I had planned fits just now. Ask for “Advice”, or press {BUTTON} to wait."


class Card(NamedTuple):
    """`lesson` counts from 0. With no `option`, an `order` is given by passing; `at` is where it is aimed."""

    title: str
    say: str
    lesson: int
    lessons: int
    order: Order | None = None
    option: Option | None = None
    at: Point | None = None

    @property
    def names_a_button(self) -> bool:
        return BUTTON in self.say

    def words(self, labels: Iterable[str]) -> str:
        """`labels` are the window's for the button, and before it for any list that it is in."""
        return self.say.replace(BUTTON, ", then ".join(f"“{label}”" for label in labels))


class _Moment:
    """A question, with the view on which it is put."""

    def __init__(self, stage: Scenario, view: AnyWorld, question: Choose[Any]) -> None:
        self.stage, self.view, self.question = stage, view, question
        self._facts = stage.facts(view)

    @cached_property
    def _states(self) -> dict[Id, str]:
        return {sheet.id: fold(sheet.state) for sheet in self.stage.presenter.scene(self.view).sheets}

    def holds(self, conditions: Iterable[str]) -> bool:
        try:
            parsed = [condition_of(text, self.stage) for text in conditions]
        except Unknown:
            return False
        return all(self._is_so(each) == each.wanted for each in parsed)

    def _is_so(self, condition: Condition) -> bool:
        """Nothing is so of someone whom the side cannot see."""
        subject, test, value, _ = condition
        if test == CAN:
            return any(option.verb == subject and not option.barred for option in self.question.options())
        if test == IN:
            return subject in self.view.pieces and value in self.stage.board.zones_at(self.view.pieces[subject].at)
        if test == IS:
            return str(value) in self._states.get(subject, "")
        if subject not in self._facts:
            return False
        fact = comparable(self._facts[subject])
        return COMPARISONS[test](fact, value) if type(fact) is type(value) else test == "!="

    def possible(self, cue: Cue) -> Order | None:
        """A cue's order, if it can be given now. A move that is too long is cut short, as a click there would be."""
        written, question = order_of(cue, self.stage), self.question
        if written is None or written.figure != question.figure:
            return None
        order, option = written.order, option_for(question, written.order)
        if option and isinstance(option.pick, PickPath) and order.points:
            order = order._replace(points=option.pick.snap(order.points))
            if option.pick.start and dist(option.pick.start, order.points[-1]) < THERE_ALREADY:
                return None
        return order if question.allows(order) else None

    def card(self, heading: Card, cue: Cue) -> Card | None:
        if not self.holds(cue.when):
            return None
        if not cue.order:
            return heading
        if (order := self.possible(cue)) is None:
            return None
        target = target_of(self.question, order)
        at = target.at if target else order.points[-1] if order.points else None
        return heading._replace(order=order, option=option_for(self.question, order), at=at)


def card_for(scenario: Scenario, view: AnyWorld, question: Choose[Any]) -> Card | None:
    """None if the stage has no coach, or he has nothing to say. He coaches only the first side."""
    stage = scenario.at(view)
    coach = stage.file.coach
    if not (coach.lessons or coach.asides) or question.seat != next(iter(scenario.sides)):
        return None
    moment, lessons = _Moment(stage, view, question), coach.lessons
    # Whoever has done a later lesson has no need of the earlier ones, however he came by it.
    done = max((n for n, lesson in enumerate(lessons, 1) if lesson.until and moment.holds(lesson.until)), default=0)
    lesson = lessons[done] if done < len(lessons) else None
    heading = Card(lesson.title if lesson else "", _NOTHING_TO_DO, done, len(lessons))
    for cue in (*coach.asides, *(lesson.cues if lesson else ())):
        if card := moment.card(heading._replace(title=cue.title or heading.title, say=cue.say), cue):
            return card
    if any(isinstance(option.pick, PickPath) and not option.barred for option in question.options()):
        heading = heading._replace(say=_OFF_THE_PLAN)
    advised = next((option for option in question.options() if option.advised), None)
    order = Order(advised.verb, advised.words) if advised else Order(PASS)
    return heading._replace(order=order, option=advised) if lesson and view.turn else None
