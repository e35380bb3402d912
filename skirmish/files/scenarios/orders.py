"""The orders file: what each figure tries to do in each turn."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import Id, Point
from skirmish.files.diagnostics import unit_advice
from skirmish.files.errors import BadInput
from skirmish.files.text import read_text
from skirmish.geometry.plane import rounded
from skirmish.rules.schema import Problem, Unknown, fold, named, title_of
from skirmish.rules.system import Scenario, WrittenPlan
from skirmish.rules.verbs import Grammar

MOST_ERRORS = 40
"""How many bad lines are told at once."""
NO_ORDERS = "it has no orders. An order is a line such as: vale move 10,4"


class Written(NamedTuple):
    """An order, with its line in the file."""

    line: int
    turn: int
    figure: Id
    order: Order


class BadLine(NamedTuple):
    """`unknown` is whether it only names something that the scenario does not have."""

    line: int
    reason: str
    unknown: bool


def read_orders(path: Path, scenario: Scenario) -> tuple[Written, ...]:
    return parse_orders(_text_of(path), scenario, str(path))


def read_plan(path: Path, scenario: Scenario) -> WrittenPlan:
    """An orders file as a plan, which is named after it."""
    return plan_of(title_of("".join(filter(str.isprintable, path.stem))), _text_of(path), scenario, str(path))


def plan_of(name: str, text: str, scenario: Scenario, source: str = "orders") -> WrittenPlan:
    if not parse_orders(text, scenario, source):
        raise BadInput(f"{source}: {NO_ORDERS}")
    return WrittenPlan.model_construct(name=name, orders=text)


def _text_of(path: Path) -> str:
    text = read_text(path)
    if re.search(r'^[ \t]*(format[ \t]*=|\{"format")', text, re.MULTILINE):
        raise BadInput(f"{path}: this is a scenario, map or save, not orders. An order is a line such as: vale pass")
    return text


def parse_orders(text: str, scenario: Scenario, source: str = "orders") -> tuple[Written, ...]:
    """The orders in some text. Those before the first `turn` line are for turn 1."""
    found, errors = [], []
    for each in lines_of(text, scenario):
        if isinstance(each, Written):
            found.append(each)
        else:
            errors.append(f"{source}, line {each.line}: {each.reason}")
            if len(errors) == MOST_ERRORS:
                break
    if errors:
        raise BadInput(*errors)
    return tuple(found)


def lines_of(text: str, scenario: Scenario) -> Iterator[Written | BadLine]:
    """Each line that gives an order, or fails to."""
    turn, ids = 1, {name: name for name in scenario.ids}
    set_up: list[Order] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        words = "".join(part.strip() for part in re.split("([,=+])", line.partition("#")[0])).split()
        try:
            if not "".join(words).isprintable():
                hidden = next(c for c in "".join(words) if not c.isprintable())
                raise ValueError(f"it holds an invisible character, U+{ord(hidden):04X}. Type the line again.")
            if words and fold(words[0]) == "turn":
                turn = _turn_number(words)
            elif words:
                yield (written := Written(number, turn, *_order(words, scenario, ids)))
                if not turn:
                    set_up.append(written.order)
                    ids |= {name: who for name, who in scenario.commands.newcomers(set_up).items() if name not in ids}
        except ValueError as error:
            yield BadLine(number, str(error), isinstance(error, Unknown))


def plan_problems(scenario: Scenario, *, changed: bool) -> Iterator[Problem]:
    """What is wrong with the orders of a scenario's own plans. One that is `changed` may lack what they name."""
    for number, plan in enumerate(scenario.file.plans):
        place, lines = ("plans", number, "orders"), list(lines_of(plan.orders, scenario))
        if not lines:
            yield Problem(place, NO_ORDERS)
        for each in lines:
            if isinstance(each, BadLine) and not (changed and each.unknown):
                said = plan.orders.split("\n")[each.line - 1].strip()[:60]
                yield Problem(place, f"in line {each.line} of the orders, “{said}”: {each.reason}")


def parse_point(text: str) -> Point:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        advice = unit_advice(text) or "Write X,Y with decimal points, such as 10.5,4"
        raise ValueError(f'"{text}" is not a point. {advice}') from None
    if not (isfinite(x) and isfinite(y) and max(abs(x), abs(y)) < 1e6):
        raise ValueError(f'"{text}" is not a point on any table')
    return rounded(x, y)


def _turn_number(words: list[str]) -> int:
    number = re.fullmatch(r"(\d{1,4})(\.0*)?:?", " ".join(words[1:]))
    if not number or int(number[1]) > 1000:
        raise ValueError("a turn begins with its number alone, up to 1000, such as: turn 2")
    return int(number[1])


def _refuse_unit(text: str) -> None:
    if advice := unit_advice(text):
        raise ValueError(advice)


def _take_id(words: list[str], ids: Mapping[str, Id], kind: str) -> Id:
    return ids[_take_one(words, list(ids), kind)]


def _take_one(words: list[str], known: Sequence[str], kind: str) -> str:
    """Take one of some `known` names off the front of `words`.

    A name may be written with spaces, so the longest run of words that is one counts.
    """
    ids = {fold(name) for name in known}
    count = next((n for n in range(min(5, len(words)), 1, -1) if fold(" ".join(words[:n])) in ids), 1)
    name = named(" ".join(words[:count]), known, kind)
    del words[:count]
    return name


def _order(words: list[str], scenario: Scenario, ids: Mapping[str, Id]) -> tuple[Id, Order]:
    """`ids` are by the names that may be written for them."""
    figure = _take_id(words, ids, "figure")
    forms = {**scenario.commands.forms_for(figure), PASS: Grammar(PASS)}
    if not words:
        raise ValueError(f"say what {figure} does, such as: {figure} {next(iter(forms.values())).example}")
    verb = named(words.pop(0), forms, "order")
    try:
        return figure, _filled(verb, forms[verb], words, figure, ids)
    except Unknown:
        raise
    except ValueError as error:
        # Only once it has failed, since ids and kit such as "9mm" may look like a number with a unit.
        raise ValueError(unit_advice(" ".join(words)) or error) from None


def _filled(verb: str, form: Grammar, words: list[str], figure: Id, ids: Mapping[str, Id]) -> Order:
    """An order, with its verb's slots filled from the words after it."""
    points = tuple(parse_point(word) for word in words if "," in word)
    words = [word for word in words if "," not in word]
    taken: list[str] = []
    for slot in form.words:
        kind = slot.removesuffix("?")
        if not words:
            if slot == kind:
                raise ValueError(f"this is incomplete. Write it like: {figure} {form.example}")
        elif slot == "id?" and "=" in words[0]:
            continue
        elif kind == "id":
            taken.append(_take_id(words, ids, "figure, door or thing"))
        elif kind == "ids":
            while words:
                taken.append(_take_id(words, ids, "place"))
        elif kind == "kit":
            taken, words = [*taken, fold(" ".join(words))], []
        elif kind == "entries":
            # A value with letters in it may be the name of some kit.
            values = [word.partition("=")[2] for word in words]
            _refuse_unit(" ".join(value for value in values if not any(map(str.isalpha, value))))
            taken, words = [*taken, *map(str.casefold, words)], []
        elif kind == "name":
            _refuse_unit(words[0])
            taken.append(fold(words.pop(0)))
        elif slot == kind or fold(words[0]) in kind.split("|"):
            taken.append(_take_one(words, kind.split("|"), "choice"))
    if words or not form.points[0] <= len(points) <= form.points[1]:
        fault = f'"{words[0]}" does not belong here' if words else "it has the wrong number of points"
        raise ValueError(f"{fault}. Write it like: {figure} {form.example}")
    return Order(verb, tuple(taken), points)
