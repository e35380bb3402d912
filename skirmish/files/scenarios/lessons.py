"""Reading the orders and conditions of a scenario's coach."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from skirmish.engine.values import Fact
from skirmish.files.scenarios.orders import Written, lines_of
from skirmish.rules.coaching import Cue
from skirmish.rules.schema import Place, Problem, Unknown, fold, named
from skirmish.rules.system import Scenario

BUTTON = "{button}"
"""In a cue's words, it stands for the label of the button that gives his order."""
IN, IS, CAN = "in", "is", "can"
COMPARISONS: Mapping[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt,
}  # fmt: skip
_FORMS = 'write one such as "turn >= 2", "gate.state = open", "vale in yard", "vale is running" or "not can shoot"'


class Condition(NamedTuple):
    """`test` is one of the `COMPARISONS` of a fact, `IN` a zone or `IS` in a state of a figure, or `CAN` of a verb."""

    subject: str
    test: str
    value: str | float = ""
    wanted: bool = True


def comparable(fact: Fact) -> str | float:
    """A fact or the text of one, as conditions compare them."""
    if re.fullmatch(r"-?\d{1,12}(\.\d*)?(e-?\d\d?)?", text := str(fact).strip()):
        return float(text)
    return fold(text)


def condition_of(text: str, stage: Scenario) -> Condition:
    """Raises `ValueError`, which is `Unknown` if it only names something that the scenario lacks."""
    negated, rest = re.findall(r"(?i)^(not )?(.*)", text)[0]
    if found := re.fullmatch(rf"(.+?) ?({'|'.join(COMPARISONS)}) ?([^=<>!]+)", rest):
        facts = stage.facts(stage.start)
        fact, test, value = named(found[1], facts, "fact"), found[2], comparable(found[3])
        if test not in ("=", "!=") and not isinstance(value, float):
            raise ValueError(f'{test} compares numbers, and "{found[3]}" is not one')
        return Condition(fact, test, value, not negated)
    if found := re.fullmatch(r"(?i)can (\S+)", rest):
        return Condition(named(found[1], stage.system.forms, "order"), CAN, wanted=not negated)
    if found := re.fullmatch(r"(?i)(.+?) is (.+)", rest):
        return Condition(named(found[1], stage.ids, "figure"), IS, fold(found[2]), not negated)
    if found := re.fullmatch(r"(?i)(.+) in (.+)", rest):
        zone = named(found[2], stage.board.zones, "zone")
        return Condition(named(found[1], stage.start.pieces, "figure"), IN, zone, not negated)
    raise ValueError(f'"{text}" is not a condition: {_FORMS}')


def order_of(cue: Cue, stage: Scenario) -> Written | None:
    """None if it has none, or names something that the scenario has since lost."""
    return next((each for each in lines_of(cue.order, stage) if isinstance(each, Written)), None)


def _condition_problems(place: Place, texts: Sequence[str], stage: Scenario) -> Iterator[tuple[Problem, bool]]:
    for number, text in enumerate(texts):
        try:
            condition_of(text, stage)
        except ValueError as error:
            yield Problem((*place, number), str(error)), isinstance(error, Unknown)


def _cue_problems(place: Place, cue: Cue, stage: Scenario) -> Iterator[tuple[Problem, bool]]:
    yield from _condition_problems((*place, "when"), cue.when, stage)
    lines = list(lines_of(cue.order, stage))
    yield from (
        (Problem((*place, "order"), each.reason), each.unknown) for each in lines if not isinstance(each, Written)
    )
    if cue.order and not lines:
        yield Problem((*place, "order"), "an order is a figure and what he does, such as: vale move 10,4"), False
    if BUTTON in cue.say and not cue.order:
        yield Problem((*place, "say"), f"{BUTTON} names the button of an order, and this cue has none"), False


def _problems(stage: Scenario) -> Iterator[tuple[Problem, bool]]:
    """Each with whether it only names something that the scenario lacks."""
    coach = stage.file.coach
    for number, lesson in enumerate(coach.lessons):
        place = ("coach", "lessons", number)
        if not lesson.until and number < len(coach.lessons) - 1:
            yield Problem(place, 'it would never end. Say when it does, such as: until = ["turn >= 2"]'), False
        yield from _condition_problems((*place, "until"), lesson.until, stage)
        for count, cue in enumerate(lesson.cues):
            yield from _cue_problems((*place, "cues", count), cue, stage)
    for number, aside in enumerate(coach.asides):
        yield from _cue_problems(place := ("coach", "asides", number), aside, stage)
        if not (aside.when or aside.order):
            yield Problem(place, 'it would hide every lesson. Give it a condition, such as: when = ["turn = 1"]'), False


def coach_problems(stage: Scenario, *, changed: bool) -> list[Problem]:
    """A scenario that is `changed` may lack what its coach names, and he then leaves that out."""
    return [problem for problem, unknown in _problems(stage) if not (changed and unknown)]
