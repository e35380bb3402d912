"""The buttons of a figure's turn."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from skirmish.engine.questions import Option, Order, Pick, PickTarget, Target
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import Step


class Offer(NamedTuple):
    """One button. With `targets` it is shown only if one can be picked, unless `none` gives a reason to grey it."""

    label: str
    icon: str
    hint: str
    targets: Iterable[tuple[Id, Point]] | None = None
    words: tuple[str, ...] = ()
    pick: Pick = None
    none: str = ""


Plan = tuple[Step, ...]


class Action(NamedTuple):
    """One verb of a go: what to offer, and the steps that carry out an order. A `free` one is not counted."""

    offers: Callable[[Any, Any], Iterable[Offer]]
    accept: Callable[[Any, Any, Order], Plan]
    free: bool = False


def placed(pieces: Iterable[Any]) -> list[tuple[Id, Point]]:
    return [(piece.id, piece.at) for piece in pieces]


def offered(
    verb: str, offer: Offer, accept: Callable[[Order], object], barred: str = "", *, rash: bool = False
) -> Iterator[Option]:
    """Each target is tried against the rules, so that what is offered is what is accepted."""
    option = Option(verb, offer.label, offer.icon, offer.hint, offer.pick, offer.words, barred, rash)
    if offer.targets is None:
        yield from [option] * (not barred or offer.pick is not None)
        return

    def refusal(which: str) -> str:
        try:
            accept(Order(verb, (which, *offer.words)))
        except Refused as reason:
            return str(reason)
        return ""

    targets = tuple(Target(which, at, barred or refusal(which)) for which, at in offer.targets)
    usable = any(not target.barred for target in targets)
    if usable or offer.none:
        yield option._replace(pick=PickTarget(targets), barred="" if usable else barred or offer.none)


def first_word(order: Order, wanted: str) -> str:
    if not order.words:
        raise Refused(f"Name {wanted}")
    return order.words[0]


class Grammar(NamedTuple):
    """How an order is written: its words by kind, how many points, and an example for errors.

    A kind is "id", "name" (any one word), "entries" (a form's `key=value`s),
    "ids" (one or more), "kit" (the rest of the line, as one name), or the words allowed joined by "|".
    One that ends in "?" may be left out.
    """

    words: tuple[str, ...]
    points: tuple[int, int]
    example: str
