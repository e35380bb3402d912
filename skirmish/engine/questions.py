"""What a rule asks for: a roll of dice, or a seat's choice."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from skirmish.engine.forms import PickForm
from skirmish.engine.rolls import H, Roll
from skirmish.engine.scene import Mark
from skirmish.engine.values import Faces, Id, Path, Point, Refused

T = TypeVar("T")

PASS = "pass"


class Order(NamedTuple):
    """A seat's answer, whether clicked, written in a file or chosen by a bot."""

    verb: str
    words: tuple[str, ...] = ()
    points: Path = ()

    def __str__(self) -> str:
        return " ".join((self.verb, *self.words, *(f"{x:g},{y:g}" for x, y in self.points)))


class Target(NamedTuple):
    """Something to click. `barred` is the reason why it cannot be picked, if there is one."""

    id: Id
    at: Point
    barred: str = ""
    radius: float = 0
    """How far from `at` a click still counts, if it is larger than a figure."""


class PickTarget(NamedTuple):
    targets: tuple[Target, ...]


class PickPoint(NamedTuple):
    """One point, or with `facing` a point and then another to look at."""

    facing: bool = False


class PickPath(NamedTuple):
    """Waypoints from `start`. `reach` names the lengths worth drawing; each flag is a word and its label.

    `snap` moves the last of some waypoints to the nearest place where the move could end.
    """

    start: Point | None
    snap: Callable[[Path], Path]
    reach: tuple[tuple[float, str], ...] = ()
    flags: tuple[tuple[str, str], ...] = ()


Pick = PickTarget | PickPoint | PickPath | PickForm | None


class Notch(NamedTuple):
    """One position of a knob, which adds `word` to the order. It is `dear` if its `price` is more than can be paid."""

    word: str
    label: str
    price: str = ""
    dear: bool = False


class Knob(NamedTuple):
    """`at` is the notch that the order comes to, whether or not it was chosen."""

    label: str
    notches: tuple[Notch, ...]
    at: int
    note: str = ""


class Dialling(NamedTuple):
    """The knobs of an option as an order sets them, and what they would reach on the board."""

    knobs: tuple[Knob, ...] = ()
    marks: tuple[Mark, ...] = ()


class Option(NamedTuple):
    """One kind of answer. The order is `verb`, whatever is picked, and then `words`.

    A `rash` one must be chosen by its button, so that a stray click on the board never gives it. One with a `dial`
    has knobs to set first; the dial is given the order so far, which may still lack what is to be picked.
    Where passing would be a disaster, one is `advised`, and takes its place on the main button and the Enter key.
    """

    verb: str
    label: str
    icon: str
    hint: str = ""
    pick: Pick = None
    words: tuple[str, ...] = ()
    barred: str = ""
    rash: bool = False
    dial: Callable[[Order], Dialling] | None = None
    advised: bool = False


def plain_orders(options: Iterable[Option]) -> Iterator[Order]:
    """Every order that some options allow, but for those that need a point or a form."""
    for option in options:
        if option.barred:
            continue
        if option.pick is None:
            yield Order(option.verb, option.words)
        elif isinstance(option.pick, PickTarget):
            yield from (Order(option.verb, (t.id, *option.words)) for t in option.pick.targets if not t.barred)


@dataclass(slots=True, kw_only=True)
class Choose(Generic[T]):
    """A decision for one seat. `accept` is the only check of legality: it returns a plan or refuses.

    `options` is a function because listing them can need a path to every enemy, which bots skip.
    A `forced` question is passed for people and bots. It is still put to written orders, so that one
    which cannot be carried out is refused with its reason. A question that is nearly always passed
    names an `optional` prompt, and is put to a person only if that prompt is switched on. A `routine`
    one is a figure's whole turn, which a person may have passed for him from round to round. A `weighty` one
    costs something to pass, so it is always asked, and Enter never passes it. Where the rules fix an order of play,
    `sequence` ranks the verbs, and written orders are taken in that order. One left out is taken where written.

    Nor is a person asked one that is `idle`, with nothing left worth stopping for. That may be slow to work out.
    """

    key: str
    seat: str
    figure: Id
    prompt: str
    verbs: frozenset[str]
    options: Callable[[], tuple[Option, ...]]
    accept: Callable[[Order], T]
    pass_label: str = "Pass"
    forced: bool = False
    idle: Callable[[], bool] = bool
    optional: str = ""
    routine: bool = False
    weighty: bool = False
    sequence: Mapping[str, int] | None = None
    suggest: Callable[[], Iterable[Order]] | None = None
    """What `candidates` gives, if the options alone would not tell a bot enough."""
    _accepted: tuple[Order, T] | None = None

    def plan(self, order: Order) -> T | None:
        if order.verb == PASS:
            return None
        if order.verb not in self.verbs:
            raise Refused(f"This is not the moment to {order.verb}")
        # An order is usually tried before it is given, and need not be worked out twice.
        if self._accepted is None or self._accepted[0] != order:
            self._accepted = (order, self.accept(order))
        return self._accepted[1]

    @property
    def accepted(self) -> Order:
        """The order whose plan was last worked out. Once the question is answered, that is the answer."""
        assert self._accepted is not None
        return self._accepted[0]

    def candidates(self) -> Iterable[Order]:
        """The orders that a bot should consider, besides passing. Some may still be refused."""
        return self.suggest() if self.suggest else plain_orders(self.options())

    def allows(self, order: Order) -> bool:
        try:
            self.plan(order)
        except Refused:
            return False
        return True

    def refusal(self, order: Order) -> str:
        """Why `order` would be refused; empty if it would not."""
        try:
            self.plan(order)
        except Refused as reason:
            return str(reason)
        return ""


Question = Roll[Any] | Choose[Any]
Answer = Faces | Order
Rule = Generator[Question, Any, T]


def roll(question: Roll[H]) -> Rule[H]:
    reading: H = yield question
    return reading


def choose(question: Choose[T]) -> Rule[T | None]:
    """The accepted plan, or None for a pass."""
    plan: T | None = yield question
    return plan


def offer(verb: str, label: str, icon: str, hint: str, targets: list[Target], none: str) -> Option:
    """An option to pick one of `targets`, greyed with the reason `none` if not one can be picked."""
    usable = any(not target.barred for target in targets)
    return Option(verb, label, icon, hint, PickTarget(tuple(targets)), barred="" if usable else none)
