"""A verb: one kind of order, with its grammar, buttons, legality, steps, preview and a bot's candidates."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial
from math import isfinite
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, TypeVarTuple

from skirmish.engine.questions import (
    Choose,
    Option,
    Order,
    Pick,
    PickPoint,
    PickTarget,
    Rule,
    Target,
    choose,
    plain_orders,
)
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import Step

T = TypeVar("T")
F = TypeVar("F")
Args = TypeVarTuple("Args")


class Grammar:
    """How an order is written: an example, which begins with its verb; the kinds of its words; and how many points.

    A kind is "id", "name" (any one word), "entries" (a form's `key=value`s),
    "ids" (one or more), "kit" (the rest of the line, as one name), or the words allowed joined by "|".
    One that ends in "?" may be left out. `points` are the fewest and the most.
    """

    def __init__(self, example: str, *words: str, points: tuple[int, int] = (0, 0)) -> None:
        self.verb = example.split()[0]
        self.example, self.words, self.points = example, words, points

    def like(self, example: str) -> "Grammar":
        """That of another verb, which is written in the same way."""
        return Grammar(example, *self.words, points=self.points)


def by_word(*grammars: Grammar) -> dict[str, Grammar]:
    return {grammar.verb: grammar for grammar in grammars}


class Offer(NamedTuple):
    """One button. With `targets` it is shown only if one can be picked, unless `none` gives a reason to grey it."""

    label: str
    icon: str
    hint: str
    targets: Iterable[tuple[Id, Point]] | None = None
    words: tuple[str, ...] = ()
    pick: Pick = None
    none: str = ""
    radius: float = 0
    """How far from a target a click still counts, if it is larger than a figure."""


Plan = tuple[Step, ...]


@dataclass(frozen=True)
class Verb(Generic[T, F]):
    """All that there is to one kind of order. Each function takes the table as the figure's side knows it."""

    grammar: Grammar
    offers: Callable[[T, F], Iterable[Offer | Option]]
    """An `Option` is shown as it is, for a button that has a dial."""
    accept: Callable[[T, F, Order], Plan]
    """The only check of legality. It changes nothing, and refuses or gives the steps that carry the order out."""
    _: KW_ONLY
    preview: Callable[[T, F, Order, Plan], Preview] | None = None
    candidates: Callable[[T, F], Iterable[Order]] | None = None
    """The orders that a bot should consider. Left out, they are those that are offered and need no point."""
    free: bool = False
    """Whether it is outside the book's count of actions."""
    rash: bool = False
    """Whether it must always be chosen by its button, so that a stray click on the board never gives it."""
    rank: int = 0
    """Where a book fixes the order of a turn's parts, the part that it belongs to."""

    @cached_property
    def word(self) -> str:
        return self.grammar.verb


class _Placed(Protocol):
    @property
    def id(self) -> Id: ...
    @property
    def at(self) -> Point: ...


class _Named(Protocol):
    @property
    def id(self) -> Id: ...


P = TypeVar("P", bound=_Named)


def placed(pieces: Iterable[_Placed]) -> list[tuple[Id, Point]]:
    return [(piece.id, piece.at) for piece in pieces]


def refusal(check: Callable[[*Args], object], *args: *Args) -> str:
    """The reason for which `check(*args)` refuses; empty if it does not."""
    try:
        check(*args)
    except Refused as reason:
        return str(reason)
    return ""


def simple_verb(
    grammar: Grammar,
    button: Offer,
    accept: Callable[[T, F, Order], Plan],
    *,
    targets: Callable[[T, F], Iterable[_Placed]] | None = None,
    aims: Callable[[T, F], Iterable[Point]] | None = None,
    preview: Callable[[T, F, Order, Plan], Preview] | None = None,
    free: bool = False,
    rank: int = 0,
) -> Verb[T, F]:
    """A verb with one button, whose words never change.

    With `targets` the order names one of them. If not one will do, a button that has a reason for `none` is greyed, and
    where the table has none at all, it is left out. With `aims` the order gives a point, and those are the ones that a
    bot should consider. With neither it is the bare verb, whose button shows when `accept` would take it.
    """

    def offers(table: T, figure: F) -> Iterator[Offer]:
        if aims:
            yield button._replace(pick=PickPoint())
        elif targets is None:
            if not refusal(accept, table, figure, Order(grammar.verb)):
                yield button
        elif found := placed(targets(table, figure)):
            yield button._replace(targets=found)

    def at_each_aim(table: T, figure: F) -> Iterator[Order]:
        return (Order(grammar.verb, points=(at,)) for at in (aims(table, figure) if aims else ()))

    return Verb(grammar, offers, accept, preview=preview, candidates=aims and at_each_aim, free=free, rank=rank)


def needing(check: Callable[[T, F], object], verb: Verb[T, F]) -> Verb[T, F]:
    """A verb that is only for those whom `check` does not refuse. Nobody else has a button for it, or a candidate."""

    def accept(table: T, figure: F, order: Order) -> Plan:
        check(table, figure)
        return verb.accept(table, figure, order)

    def if_able(listing: Callable[[T, F], Iterable[Any]]) -> Callable[[T, F], Iterable[Any]]:
        return lambda table, figure: () if refusal(check, table, figure) else listing(table, figure)

    candidates = verb.candidates and if_able(verb.candidates)
    return replace(verb, offers=if_able(verb.offers), accept=accept, candidates=candidates)


def grammar_of(verbs: Mapping[str, Verb[Any, Any]]) -> dict[str, Grammar]:
    return {word: verb.grammar for word, verb in verbs.items()}


def offered(
    verb: str, offer: Offer, accept: Callable[[Order], object], barred: str = "", *, rash: bool = False
) -> Iterator[Option]:
    """Each target is tried against the rules, so that what is offered is what is accepted."""
    option = Option(verb, offer.label, offer.icon, offer.hint, offer.pick, offer.words, barred, rash)
    if offer.targets is None:
        if not barred or offer.pick is not None:
            yield option
        return

    targets = tuple(
        Target(which, at, barred or refusal(accept, Order(verb, (which, *offer.words))), offer.radius)
        for which, at in offer.targets
    )
    usable = any(not target.barred for target in targets)
    if usable or offer.none:
        yield option._replace(pick=PickTarget(targets), barred="" if usable else barred or offer.none)


def options_of(
    table: T,
    figure: F,
    verb: Verb[T, F],
    accept: Callable[[Order], object] | None = None,
    barred: str = "",
    *,
    rash: bool = False,
) -> Iterator[Option]:
    """A verb's buttons. Targets are tried against `accept`, or with none, against the verb's own."""
    for offer in verb.offers(table, figure):
        if isinstance(offer, Option):
            yield offer
        else:
            yield from offered(verb.word, offer, accept or partial(verb.accept, table, figure), barred, rash=rash)


class Actor(Protocol):
    """Whoever is asked for an order, such as a figure or a vehicle."""

    @property
    def id(self) -> Id: ...
    @property
    def side(self) -> str: ...


class Asked(NamedTuple):
    """An `Actor` that is no piece of that side, as when the side itself is asked."""

    id: Id
    side: str


def candidates_of(table: T, figure: F, verb: Verb[T, F]) -> Iterable[Order]:
    return verb.candidates(table, figure) if verb.candidates else plain_orders(options_of(table, figure, verb))


def ask(
    actor: Actor,
    prompt: str,
    *options: Option,
    accept: Callable[[Order], T],
    otherwise: str,
    key: str = "",
    verbs: Iterable[str] = (),
    forced: bool = False,
    weighty: bool = False,
) -> Rule[T | None]:
    """Put a question whose few answers are known, such as a reaction. Gives what `accept` does, or None for a pass.

    `otherwise` labels the pass. The key is the verb of the first option, unless one is given. `verbs` may have no
    option just now, and then `accept` refuses them with a reason.
    """
    return choose(
        Choose(
            key=key or options[0].verb,
            seat=actor.side,
            figure=actor.id,
            prompt=prompt,
            verbs=frozenset((*verbs, *(option.verb for option in options))),
            options=lambda: options,
            accept=accept,
            pass_label=otherwise,
            forced=forced,
            weighty=weighty,
        )
    )


def first_word(order: Order, wanted: str) -> str:
    if not order.words:
        raise Refused(f"Name {wanted}")
    return order.words[0]


def one_named(pieces: Iterable[P], which: Id, otherwise: str) -> P:
    """The one of some pieces that has an id. If none has, the order is refused in the words `otherwise`."""
    for piece in pieces:
        if piece.id == which:
            return piece
    raise Refused(otherwise)


def first_point(order: Order, wanted: str) -> Point:
    if not order.points:
        raise Refused(f"Name {wanted}")
    return order.points[0]


def plain_number(key: str, written: str) -> float:
    """The value of an order's `key=value`, which may not be negative."""
    try:
        amount = float(written)
    except ValueError:
        amount = -1
    if not isfinite(amount) or amount < 0:
        raise Refused(f"Give {key} as a plain number, such as {key}=10")
    return amount
