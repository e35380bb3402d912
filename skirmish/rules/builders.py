"""Putting forms and orders to a player outside play, as builders, shops and advancement do."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from skirmish.engine.forms import LOOK, Draft, Dressing, Field, PickForm, Review
from skirmish.engine.questions import Choose, Option, Order, Rule, choose
from skirmish.engine.scene import Preview
from skirmish.engine.values import Refused
from skirmish.rules.looks import Wearer
from skirmish.rules.verbs import Actor, Grammar, Plan, ask, refusal

T = TypeVar("T")
R = TypeVar("R")
W = TypeVar("W", bound=Wearer)

LONGEST_NAME = 24
"""As much as fits on a figure's card."""

_BLANK = PickForm((), {}, lambda _: Review("", ()))


def fill_in(actor: Actor, prompt: str, option: Option, otherwise: str, *, weighty: bool = False) -> Rule[Draft | None]:
    """Ask for the form that `option` picks to be filled in. Gives the draft, or None for the pass, `otherwise`."""
    return ask(actor, prompt, option, accept=partial(draft_of, option), otherwise=otherwise, weighty=weighty)


def plain_choices(names: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """For a field whose choices need no explaining."""
    return tuple((name, "") for name in names)


def draft_of(option: Option, order: Order) -> Draft:
    """The option's form as an order fills it in. An option with no form gives an empty draft."""
    if option.barred:
        raise Refused(option.barred)
    form = option.pick if isinstance(option.pick, PickForm) else _BLANK
    return form.filled(order.words)


def name_field(name: str, page: str) -> Field:
    """Where a character is named. A longer name that a file gave him may stay."""
    return Field("name", "Name", max(LONGEST_NAME, len(name)), least=1, page=page, text=True)


def look_in(draft: Draft, figure: Wearer) -> str:
    """The look that was chosen for someone on a form, or else the one that he had."""
    return str(draft.get(LOOK, figure.look))


def dressing(figure: W, built: Callable[[W, Draft], W]) -> Dressing:
    """What lets a builder's form change a look. `built` gives him as a draft would leave him, with its `look_in`."""
    return Dressing(figure.name, figure.look, lambda draft: built(figure, draft).appearance)


def choice_form(key: str, label: str, choices: Iterable[tuple[str, str]], summary: str, chosen: str = "") -> PickForm:
    """A form on which one thing is picked, and any will do. It opens on the first, unless another is `chosen`."""
    choices = tuple(choices)
    draft = {key: (chosen,) if chosen else tuple(name for name, _ in choices[:1])}
    return PickForm((Field(key, label, 1, 1, choices),), draft, lambda _: Review(summary, ()))


@dataclass(frozen=True)
class SideOrder(Generic[T, R]):
    """One kind of order that a whole side gives, such as to hire or to haggle, as a `Verb` is one of a figure's."""

    grammar: Grammar
    offers: Callable[[T], Iterable[Option]]
    accept: Callable[[T, Order], R]
    preview: Callable[[T, Order, Plan], Preview] | None = None


def ask_side(
    table: T, side: str, orders: Mapping[str, SideOrder[T, R]], key: str, prompt: str, otherwise: str
) -> Rule[R | None]:
    """Offer a side some orders, by their words. `table` must be as it knows it."""
    question = Choose(
        key=key,
        seat=side,
        figure=side,
        prompt=prompt,
        verbs=frozenset(orders),
        options=lambda: tuple(option for each in orders.values() for option in each.offers(table)),
        accept=lambda order: orders[order.verb].accept(table, order),
        pass_label=otherwise,
    )
    return choose(question)


def tried(table: T, option: Option, accept: Callable[[T, Order], object]) -> Option:
    """An option, greyed if it would be refused as it stands."""
    return option._replace(barred=refusal(accept, table, Order(option.verb, option.words)))
