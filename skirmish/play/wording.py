"""An order in a player's words, from the buttons and names that he would use to give it."""

from typing import Any

from skirmish.engine.questions import PASS, Choose, Option, Order, PickPath, PickTarget, Target
from skirmish.engine.values import Id, sentence
from skirmish.engine.world import AnyWorld
from skirmish.rules.schema import title_of
from skirmish.rules.system import Scenario


def option_for(question: Choose[Any], order: Order) -> Option | None:
    """The button that comes nearest to giving an order."""

    def likeness(option: Option) -> tuple[bool, bool, int]:
        return set(option.words) <= set(order.words), _target(option, order) is not None, len(option.words)

    return max((option for option in question.options() if option.verb == order.verb), key=likeness, default=None)


def target_of(question: Choose[Any], order: Order) -> Target | None:
    option = option_for(question, order)
    return _target(option, order) if option else None


def _target(option: Option, order: Order) -> Target | None:
    targets = option.pick.targets if isinstance(option.pick, PickTarget) else ()
    return next((target for target in targets if target.id in order.words), None)


def _ticked(question: Choose[Any], order: Order) -> list[str]:
    """The boxes that a player would tick to give the same order. The board does not show them."""
    paths = (option.pick for option in question.options() if isinstance(option.pick, PickPath))
    labels = dict(flag for path in paths for flag in path.flags)
    return [labels[word].lower() for word in order.words if word in labels]


def order_in_words(scenario: Scenario, view: AnyWorld, question: Choose[Any], order: Order) -> str:
    """Such as "Shoot: Gallery Guard". Its points are left for the board to show."""
    if order.verb == PASS:
        return question.pass_label
    option = option_for(question, order)
    label = option.label if option else sentence(order.verb)
    target = _target(option, order) if option else None
    details = [_name(scenario, view, target.id)] if target else []
    if option and option.dial:
        details += [f"{knob.label.lower()} {knob.notches[knob.at].label.lower()}" for knob in option.dial(order).knobs]
    elif not (target or order.points):
        told = option.words if option else ()
        details += [_entry(scenario, view, word) for word in order.words if word not in told]
    else:
        details += _ticked(question, order)
    return f"{label}: {', '.join(details)}" if details else label


def order_with_odds(scenario: Scenario, view: AnyWorld, question: Choose[Any], order: Order) -> str:
    odds = scenario.presenter.preview(view, question, order).tag
    return " · ".join(filter(None, (order_in_words(scenario, view, question, order), odds)))


def who_is_asked(scenario: Scenario, view: AnyWorld, question: Choose[Any]) -> str:
    return scenario.sides.get(question.figure) or _name(scenario, view, question.figure)


def _entry(scenario: Scenario, view: AnyWorld, word: str) -> str:
    key, _, value = word.partition("=")
    return f"{_name(scenario, view, key)} {value.replace('-', ' ')}".strip()


def _name(scenario: Scenario, view: AnyWorld, which: Id) -> str:
    stage = scenario.at(view)
    scene = stage.presenter.scene(view)
    names = {door.id: door.name for door in stage.board.plan.doors}
    names |= {token.id: token.name for token in scene.tokens} | {sheet.id: sheet.name for sheet in scene.sheets}
    return names.get(which) or title_of(which)
