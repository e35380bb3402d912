"""Fighting by looking ahead: the careful order stands, unless rehearsal shows another to be clearly better.

It remembers nothing, so its answer depends on the view, the question and the key alone.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.fights.foresight import Foresight, Grain, Moment
from skirmish.ai.expert.fights.worth import Scales
from skirmish.ai.positioning import nearest_few
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.mission.state import distance, foes, sees, stage_turn

GLANCE = Grain(lines=16, parts=3, middling=True)
BUDGET = 150  # For one question, in steps of the rules.
CLEAR_GAIN = 0.004  # A tenth of a hit or so. It is also what keeps a grenade or the last rounds from being wasted.
BETTER_BY = 0.15  # The share of its own gain by which the careful order must be beaten besides.
WITHIN_REACH = 2.0  # A friend who is so near might be given first aid.
MOST_RETRACED = 40  # The moments of a step that are searched for the one that is being asked.


class Glance:
    """One question's orders, each followed until all that it sets off is over."""

    def __init__(
        self, foresight: Foresight, scales: Scales, view: AnyWorld, question: Choose[Any], moment: Moment | None = None
    ) -> None:
        self.foresight, self.scales, self.view, self.question = foresight, scales, view, question
        self.table, self.activation = Table(foresight.setting, view), foresight.setting.activation
        self._is_a_go = question.key in self.activation.keys
        self._moment = None if self._is_a_go else moment or self._retraced()
        self._idle: float | None = None

    def candidates(self) -> Iterator[Order]:
        """All but the walks, whose worth does not show so soon."""
        question = self.question
        if self._is_a_go:
            if not (verbs := question.verbs.difference(self.activation.walks)):
                return
            figure = self.table[question.figure]
            question = self.activation.question(self.table, figure, key="", prompt="", pass_label="", only=verbs)
        yield from question.candidates()

    def gain(self, order: Order) -> float:
        """Over passing. It is 0 if the order is refused, or cannot be rehearsed."""
        if order.verb == PASS or not (self._is_a_go or self._moment) or self.question.refusal(order):
            return 0.0
        if self._idle is None:
            self._idle = self._worth(Order(PASS))
        return self._worth(order) - self._idle

    def _worth(self, order: Order) -> float:
        if self._moment:
            start = self.foresight.after(self._moment, order)
        else:
            steps = (*(self.question.plan(order) or ()), *self.activation.declared(self.table))
            start = self.foresight.at(self.view._replace(agenda=steps))
        ends = self.foresight.ends([start], self._react, GLANCE)
        return sum(chance * self.scales.worth(end.world) for end, chance in ends.items())

    def _react(self, moment: Moment, question: Choose[Any], whim: int) -> Order | None:
        return None if question.key in self.activation.keys else self.foresight.carefully(moment, question)

    def _retraced(self) -> Moment | None:
        """A view is of the world as the step began, so dice must be found that lead to a question within it.

        Under fog the step itself is left out of the view, and there are none.
        """
        wanted, world = _identity(self.question), self.view._replace(agenda=self.view.agenda[:1])
        if self.foresight.setting.fog:
            return None
        waiting = deque([self.foresight.at(world)])
        for _ in range(MOST_RETRACED):
            if not waiting:
                break
            moment = waiting.popleft()
            question = moment.question
            if moment.world.agenda != world.agenda or question is None:
                continue
            if isinstance(question, Roll):
                waiting += (self.foresight.after(moment, faces) for faces, _ in question.outcomes().values())
            elif _identity(question) == wanted:
                return moment
            else:
                orders = (order for order in (Order(PASS), *question.candidates()) if not question.refusal(order))
                waiting += (self.foresight.after(moment, order) for order in orders)
        return None


def _identity(question: Choose[Any]) -> tuple[object, ...]:
    return question.figure, question.key, question.prompt, question.verbs


def _by_turns(orders: Iterable[Order]) -> list[Order]:
    """One of each verb, and then another of each, so that a budget that runs out has shut out no verb."""
    counts: defaultdict[str, Iterator[int]] = defaultdict(count)
    return sorted(orders, key=lambda order: next(counts[order.verb]))


class Fighter:
    """A bot for either side of any mission."""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing, self.scales = briefing, Scales(briefing)

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        usual = self.briefing.careful[self.briefing.side](setting, view, question, key)
        if not self._is_at_stake(view, question, usual):
            return usual
        foresight = Foresight(self.briefing)
        glance = Glance(foresight, self.scales, view, question)
        gain = glance.gain(usual)
        if usual.verb != PASS and gain <= 0:
            return usual  # It is for something that the scales do not show, such as a lock.
        best, bar = usual, gain * (1 + BETTER_BY) + CLEAR_GAIN
        for order in _by_turns(glance.candidates()):
            if foresight.work > BUDGET:
                break
            if order != usual and (gain := glance.gain(order)) > bar:
                best, bar = order, gain
        return best

    def _is_at_stake(self, view: AnyWorld, question: Choose[Any], usual: Order) -> bool:
        table, figure = Table(self.briefing.setting, view), view.pieces.get(question.figure)
        activation = table.setting.activation
        if figure is None or not stage_turn(table) or usual.verb in activation.walks:
            return False
        if question.key not in activation.keys:
            return True
        if self.briefing.is_first_side and table.setting.fog and self.scales.heat(table) < 1:
            return False  # There is no telling who would see it, so a rehearsal makes any attack look too safe.
        enemies = foes(table, figure)
        if any(foe.id in usual.words for foe in enemies):
            return True
        if self.scales.heat(table) < 1:
            return False
        hurt = (f for f in view.pieces.values() if f.side == figure.side and self.scales.is_hurt(f))
        if any(distance(table, figure.at, friend.at) <= WITHIN_REACH for friend in hurt):
            return True
        return any(sees(table, figure.at, foe.at) for foe in nearest_few(enemies, figure.at))
