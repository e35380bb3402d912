"""The values of a scenario that a player or a designer is invited to change.

Each is declared once, on its field of the file's model, with a mark for each place in which it shows:

    sight: Annotated[
        Number,
        Offered("Guards see", {6: "6″", 10: "10″"}),  # On the set-up screen.
        Slider("Guard sight", Span(0, 20)),  # In the lab.
        Says("Guards see {:g}″"),  # In the list of house rules in force.
    ] = 10
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from skirmish.engine.values import Fact, signed

HOUSE_RULES = "rules."
"""How the key of every house rule begins."""
LAST_ROW = 100
"""The row of whatever names none. Such values keep the order of their fields."""
SWITCH: Mapping[Fact, str] = {False: "Off", True: "On"}

V = TypeVar("V", bound=Fact)
M = TypeVar("M")


class Span(NamedTuple):
    """The range of a slider in the lab."""

    least: float = 0
    most: float = 0
    step: float = 1
    unit: str = ""
    nudge: int = 1
    """How far the lab moves it to see whether it matters. One step may be too little to show."""
    row: int = LAST_ROW

    def reading(self, value: float) -> str:
        return f"{value:g}{self.unit}"


class Parameter(NamedTuple, Generic[V]):
    """One value of a scenario, under its `--set` key, with the `choices` or the `span` that it may be given."""

    key: str
    label: str
    value: V
    choices: tuple[tuple[Fact, str], ...] = ()
    span: Span = Span()
    by_the_book: Fact | None = None
    """Only a house rule has one."""
    also: tuple[str, ...] = ()
    """More keys that are given the same value."""


class Change(NamedTuple):
    """One `--set` that a designer might make, with its meaning in words."""

    label: str
    assignment: str
    helps: bool = False
    """Whether it can only be good for the first side."""


@dataclass(frozen=True, eq=False)
class Offered:
    """Marks a field of a model that the set-up screen offers."""

    label: str
    choices: Mapping[Any, str]
    row: int = LAST_ROW
    """Its place on that screen."""
    reading: Callable[[Any], str] | None = None
    """Words for a number that is none of the choices, where they could not be guessed from those."""
    by_the_book: Fact | None = None
    """What the book says, where that is not the field's default."""


@dataclass(frozen=True, eq=False)
class Slider:
    """Marks a field that the lab offers."""

    label: str
    span: Span


@dataclass(frozen=True, eq=False)
class Says:
    """Marks a house rule with the sentence shown while it is changed: a format for its value, or a function of it."""

    words: str | Callable[[Any], str]


class _Marked(NamedTuple, Generic[M]):
    key: str
    value: Any
    default: Any
    mark: M


def _marked(model: BaseModel, kind: type[M], prefix: str = "") -> Iterator[_Marked[M]]:
    for name, spec in type(model).model_fields.items():
        value = getattr(model, name)
        if isinstance(value, BaseModel):
            yield from _marked(value, kind, f"{prefix}{name}.")
        for mark in spec.metadata:
            if isinstance(mark, kind):
                yield _Marked(prefix + name, value, spec.default, mark)


def choices_in(file: BaseModel) -> Iterator[Parameter[Fact]]:
    """What a file's model offers on the set-up screen. House rules come last."""
    offered = _marked(file, Offered)
    for key, value, default, mark in sorted(offered, key=lambda m: (m.key.startswith(HOUSE_RULES), m.mark.row)):
        choices = tuple(mark.choices.items())
        if mark.reading and value not in mark.choices:
            choices = tuple(sorted([*choices, (value, mark.reading(value))]))
        by_the_book = mark.by_the_book
        if by_the_book is None and key.startswith(HOUSE_RULES):
            by_the_book = default
        yield Parameter(key, mark.label, value, choices, by_the_book=by_the_book)


def sliders_in(file: BaseModel) -> Iterator[Parameter[float]]:
    """What a file's model offers in the lab."""
    for key, value, _, mark in _marked(file, Slider):
        yield Parameter(key, mark.label, value, span=mark.span)


def house_rules_in(file: BaseModel) -> Iterator[str]:
    """A sentence for each house rule that a file has changed."""
    for _, value, default, mark in _marked(file, Says):
        if value != default:
            yield mark.words.format(value) if isinstance(mark.words, str) else mark.words(value)


def widened(slider: Parameter[float]) -> Parameter[float]:
    """With a span that takes in the scenario's own value."""
    span, value = slider.span, slider.value
    return slider._replace(span=span._replace(least=min(span.least, value), most=max(span.most, value)))


def nudges(sliders: Iterable[Parameter[float]]) -> Iterator[Change]:
    """Each slider moved a little either way."""
    for slider in sliders:
        span = slider.span
        for nudge in (-span.nudge, span.nudge):
            value = slider.value + nudge
            if span.least <= value <= span.most:
                yield Change(f"{slider.label} {signed(nudge)}{span.unit}", f"{slider.key}={value:g}")


def stats_of(span: Span, *labels: str) -> Mapping[str, tuple[str, Span]]:
    """For `Tuning.stats`, where all have one span and each key is its label in lower case."""
    return {label.lower(): (label, span) for label in labels}


def removal(name: str, key: str, *, helps: bool = True) -> Change:
    """Leaves out the entry at `key`, such as "cameras.hall"."""
    return Change(f"{name} removed", f"{key}.present=false", helps)
