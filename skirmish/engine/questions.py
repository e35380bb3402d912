"""What a rule asks for: a roll of dice, or a seat's choice."""

from collections.abc import Callable, Generator, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import quote, unquote

from skirmish.engine.events import Rolled
from skirmish.engine.scene import Mark, Row
from skirmish.engine.values import Faces, Id, Path, Point, signed

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

D6 = (6,)
PASS = "pass"


class Refused(Exception):
    """An answer that the rules do not allow. The message is the reason, fit to show a player."""


class Modifier(NamedTuple):
    reason: str
    amount: int

    def __str__(self) -> str:
        return f"{self.reason} {signed(self.amount)}"


@dataclass(slots=True, kw_only=True)
class Roll(Generic[H]):
    """Dice, and how their faces are read. The rule is given the reading, never the faces.

    `read` takes the sum of the faces and modifiers, then the bare faces. `tell` words a reading for
    the log. `good` says whether a reading favours `side`, so that the debrief can weigh their luck.
    `summed` promises that `read` looks only at the sum, which makes a handful of dice cheap to fork.
    `pooled` promises that the dice are alike and their order does not count, which does nearly as much.
    `percentile` dice are shown as tens and ones, with a 10 as 0. Faces count up from `lowest`.
    """

    key: str
    figure: Id
    prompt: str
    dice: tuple[int, ...] = D6
    modifiers: tuple[Modifier, ...] = ()
    read: Callable[[int, Faces], H]
    tell: Callable[[H], tuple[str, str]]
    side: str = ""
    good: Callable[[H], bool] = bool
    summed: bool = False
    pooled: bool = False
    percentile: bool = False
    lowest: int = 1

    def faces(self, sides: int) -> range:
        return range(self.lowest, self.lowest + sides)

    def reading(self, faces: Faces) -> H:
        if len(faces) != len(self.dice):
            raise Refused(f"This roll takes {len(self.dice)} dice, not {len(faces)}")
        for face, sides in zip(faces, self.dice, strict=True):
            if face not in self.faces(sides):
                odd = f" numbered from {self.lowest}" * (self.lowest != 1)
                raise Refused(f"A d{sides}{odd} cannot show {face}")
        return self.read(sum(faces) + sum(m.amount for m in self.modifiers), faces)

    def outcomes(self) -> dict[H, tuple[Faces, int]]:
        """Each distinct reading, with one throw that gives it and the number of equally likely throws that do."""
        bonus = sum(m.amount for m in self.modifiers)
        found: dict[H, tuple[Faces, int]] = {}
        throws = _pools(self.dice, self.lowest) if self.pooled else _throws(self.dice, self.summed, self.lowest)
        for faces, ways in throws:
            reading = self.read(sum(faces) + bonus, faces)
            example, before = found.get(reading, (faces, 0))
            found[reading] = (example, before + ways)
        return found

    def chance(self, wanted: Callable[[H], bool]) -> Fraction:
        return Fraction(sum(ways for reading, (_, ways) in self.outcomes().items() if wanted(reading)), prod(self.dice))

    def record(self, faces: Faces, reading: H) -> Rolled:
        text, meaning = self.tell(reading)
        sums = f"Roll: {', '.join(map(str, self.modifiers))}." if self.modifiers else ""
        return Rolled(
            figure=self.figure,
            text=text,
            detail=f"{meaning} {sums}".strip(),
            faces=faces,
            dice=self.dice,
            side=self.side,
            chance=float(self.chance(self.good)) if self.side else 0.0,
            good=bool(self.side) and self.good(reading),
            percentile=self.percentile,
            lowest=self.lowest,
        )


@cache
def _pools(dice: tuple[int, ...], lowest: int) -> tuple[tuple[Faces, int], ...]:
    shown = range(lowest, lowest + dice[0])
    return tuple(
        (faces, factorial(len(dice)) // prod(factorial(faces.count(face)) for face in shown))
        for faces in combinations_with_replacement(shown, len(dice))
    )


@cache
def _throws(dice: tuple[int, ...], summed: bool, lowest: int) -> tuple[tuple[Faces, int], ...]:
    if not summed or not dice:
        return tuple((faces, 1) for faces in product(*(range(lowest, lowest + sides) for sides in dice)))
    sums: dict[int, tuple[Faces, int]] = {}
    for (faces, ways), face in product(_throws(dice[:-1], summed, lowest), range(lowest, lowest + dice[-1])):
        example, before = sums.get(total := sum(faces) + face, ((*faces, face), 0))
        sums[total] = (example, before + ways)
    return tuple(sums.values())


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

    `snap` moves the last of some waypoints to the nearest place where the move could end. Rules that do not
    move in inches draw their own reach: `frontiers` gives labelled curves, the furthest last.
    """

    start: Point | None
    snap: Callable[[Path], Path]
    reach: tuple[tuple[float, str], ...] = ()
    flags: tuple[tuple[str, str], ...] = ()
    locked: int = 0
    frontiers: Callable[[], list[tuple[str, list[Path]]]] | None = None


class Field(NamedTuple):
    """One entry of a form: a number from `least` to `most`, up to `most` of `choices`, or `most` letters of text.

    A choice is its name and its effect. `note` and `price` stand beside a number, which changes by `step`.
    """

    key: str
    label: str
    most: int
    least: int = 0
    choices: tuple[tuple[str, str], ...] = ()
    page: str = ""
    note: str = ""
    price: str = ""
    step: int = 1
    text: bool = False


Entry = int | str | tuple[str, ...]
Draft = Mapping[str, Entry]


class Review(NamedTuple):
    """`rows` are the values that follow from a draft, shown beside it as it changes."""

    summary: str
    problems: tuple[str, ...]
    rows: tuple[Row, ...] = ()


class PickForm(NamedTuple):
    """Fields to fill in, as in a builder. The draft travels in the order's words, as `key=value`."""

    fields: tuple[Field, ...]
    draft: Draft
    review: Callable[[Draft], Review]

    def words(self, draft: Draft) -> tuple[str, ...]:
        """Only what differs from the form as it was offered."""
        return tuple(f"{key}={_written(value)}" for key, value in draft.items() if value != self.draft[key])

    def filled(self, words: tuple[str, ...]) -> Draft:
        """The draft that `words` describe, if the form allows it."""
        draft = dict(self.draft)
        fields = {field.key: field for field in self.fields}
        for word in words:
            key, _, value = word.partition("=")
            if (key := _meant(key, fields)) not in fields:
                raise Refused(f"There is nothing called {key} to fill in")
            draft[key] = _entry(fields[key], value)
        if problems := self.review(draft).problems:
            raise Refused(problems[0])
        return draft


def _meant(written: str, known: Mapping[str, object]) -> str:
    """The one of `known` that is `written` but for its punctuation, or else `written`."""
    if written in known:
        return written
    return next((name for name in known if [*filter(str.isalnum, name)] == [*filter(str.isalnum, written)]), written)


def _written(value: Entry) -> str:
    if isinstance(value, tuple):
        return "+".join(value)
    # Capitals are escaped too, since written orders are read without regard to case.
    return "".join(f"%{ord(c):02x}" if "A" <= c <= "Z" else quote(c, safe="") for c in str(value))


def _entry(field: Field, value: str) -> Entry:
    if field.text:
        text = " ".join(unquote(value).split())
        if not field.least <= len(text) <= field.most or not text.isprintable():
            raise Refused(f"{field.label} takes {field.least} to {field.most} letters")
        return text
    if not field.choices:
        if not value.isdecimal() or len(value) > 9 or not field.least <= int(value) <= field.most:
            raise Refused(f"{field.label} runs from {field.least} to {field.most}")
        return int(value)
    known = {name.replace(" ", "-").casefold(): name for name, _ in field.choices}
    picked = list(dict.fromkeys(_meant(name.replace(" ", "-").casefold(), known) for name in value.split("+") if name))
    if not field.least <= len(picked) <= field.most or not set(picked) <= set(known):
        many = f"{field.least} to {field.most}" if field.least else f"up to {field.most}"
        raise Refused(f"{field.label}: choose {many if field.least < field.most else field.most} of {', '.join(known)}")
    return tuple(known[name] for name in picked)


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


@dataclass(slots=True, kw_only=True)
class Choose(Generic[T]):
    """A decision for one seat. `accept` is the only check of legality: it returns a plan or refuses.

    `options` is a function because listing them can need a path to every enemy, which bots skip.
    A `forced` question is passed for people and bots. It is still put to written orders, so that one
    which cannot be carried out is refused with its reason. A question that is nearly always passed
    names an `optional` prompt, and is put to a person only if that prompt is switched on. A `routine`
    one is a figure's whole turn, which a person may have passed for him from round to round. A `weighty` one
    is asked even of someone who has passed the rest of his turn. Where the rules fix an order of play, `sequence`
    ranks the verbs, and written orders are taken in that order.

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
