"""A game master's rulings: what every system allows, and the base for those that allow more.

A ruling is an `Order` that answers no question. It is made between two steps, and takes a place in the journal.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from skirmish.engine.events import Overruled
from skirmish.engine.questions import Order
from skirmish.engine.scene import Sheet
from skirmish.engine.values import Id, Point, Refused, listed, sentence
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.schema import named
from skirmish.rules.updates import defaults_of, replaced

if TYPE_CHECKING:
    from skirmish.rules.system import Scenario

T = TypeVar("T")
AnyTable = Table[Any, Any, Any]
Handler = Callable[[AnyTable, Order], None]

MASTER = "The game master"
MOVE, WOUND, HEAL, ADD, REMOVE, DOOR, REVEAL, ALARM, FIX, SAY, TELL = (
    "move", "wound", "heal", "add", "remove", "door", "reveal", "alarm", "fix", "say", "tell",
)  # fmt: skip
ALL, ON, OFF = "all", "on", "off"
WELL, BADLY, LOW, HIGH, FAIRLY = "well", "badly", "low", "high", "fairly"
LONGEST_SPEECH = 400
MOST_HARM = 999


class Form(NamedTuple):
    """How many words and points a ruling takes, at the least and the most."""

    example: str
    words: tuple[int, int]
    points: tuple[int, int] = (0, 0)


FORMS = {
    MOVE: Form("move guard 20,13", (1, 1), (1, 2)),
    WOUND: Form("wound guard 2", (1, 2)),
    HEAL: Form("heal guard 2", (1, 2)),
    ADD: Form("add guard 20,13", (1, 1), (1, 2)),
    REMOVE: Form("remove guard", (1, 1)),
    DOOR: Form("door gate locked", (2, 2)),
    REVEAL: Form("reveal agents guard", (1, 2)),
    ALARM: Form("alarm on 20,13", (1, 1), (0, 1)),
    FIX: Form("fix guard badly", (2, 21)),
    SAY: Form("say The lights flicker.", (1, 1)),
    TELL: Form("tell agents You hear a click.", (2, 2)),
}
ANYWHERE = (FIX, SAY, TELL)
"""These leave the world as it is, so they need not wait for a lull in play."""

_COPY = "+"
"""No scenario can have it in an id."""


def copy_id(original: Id, number: int) -> Id:
    return f"{original_of(original)}{_COPY}{number}"


def original_of(who: Id) -> Id:
    """Him of whom the game master made this figure a copy, or else the figure himself."""
    return who.partition(_COPY)[0]


def is_a_copy(who: Id) -> bool:
    return _COPY in who


class SharedWithCopies(dict[Id, T]):
    """A setting's table by id, in which a copy has his original's entry."""

    def __missing__(self, who: Id) -> T:
        if not is_a_copy(who):
            raise KeyError(who)
        return self[original_of(who)]


def meant(word: str, known: Iterable[str], kind: str) -> str:
    try:
        return named(word, known, kind)
    except ValueError as error:
        raise Refused(sentence(str(error)).rstrip(".")) from None


def reset(figure: Any, fields: Iterable[str]) -> Any:
    """With some fields as they start."""
    return replaced(figure, defaults_of(type(figure), *fields))


class Rulings:
    """Any system's game master may fix a roll and speak. A subclass adds to `handlers`.

    A handler either refuses, or changes the table and says what it did by `report`.
    """

    ailments: ClassVar[tuple[str, ...]] = ()
    """The fields of a figure that healing puts back as they start."""

    def __init__(self, scenario: "Scenario") -> None:
        self.scenario = scenario

    @property
    def handlers(self) -> Mapping[str, Handler]:
        return {FIX: self._fix, SAY: self._say, TELL: self._say}

    def is_a_lull(self, world: AnyWorld) -> bool:
        """Whether no act is under way, so that no step still to run counts on the world's staying as it is."""
        return True

    def barred(self, world: AnyWorld, verb: str) -> str:
        """Why no ruling of a kind can be made in a world; empty if one can."""
        if world.over:
            return "The game is over"
        if verb not in self.handlers:
            return f"{self.scenario.title} has no such ruling. It has {listed(self.handlers)}"
        if verb in ANYWHERE or self.is_a_lull(world):
            return ""
        if world.turn == world.ledger.began:
            return "The set-up must be finished first"
        return "An act is under way, and must be finished first"

    def carry_out(self, world: AnyWorld, order: Order, table: AnyTable) -> None:
        """`table` is laid out as `world`, with the ruling in the place of its step."""
        if reason := self.barred(world, order.verb):
            raise Refused(reason)
        example, words, points = FORMS[order.verb]
        if not (words[0] <= len(order.words) <= words[1] and points[0] <= len(order.points) <= points[1]):
            raise Refused(f"Write it like this: {example}")
        self.handlers[order.verb](table, order)

    def laid_bare(self, world: AnyWorld) -> AnyWorld:
        """The world as its game master is shown it."""
        return self.scenario.presenter.revealed(world)

    def place_near(self, world: AnyWorld, at: Point, who: Id = "") -> Point:
        """For a click: the nearest place at which a figure could be put."""
        return at

    def person_at(self, world: AnyWorld, token: Id) -> Id:
        """For a click: whom a token stands for, if it is anyone."""
        return token if token in world.pieces else ""

    def cards_of_people(self, world: AnyWorld) -> list[Sheet]:
        """Each under the id of its person, though a driver's may go by that of his car."""
        sheets = self.scenario.presenter.scene(world).sheets
        return [sheet._replace(id=self.person_at(world, sheet.id)) for sheet in sheets if sheet.look]

    def waiting_off_table(self, world: AnyWorld) -> dict[Id, str]:
        """The names of those whom `add` would bring on."""
        return {}

    # For handlers.

    def report(self, table: AnyTable, order: Order, did: str, *, about: Id = "", to: Iterable[str] | None) -> None:
        """It comes before all that the ruling has led to. The sides that it is not told `to` learn only of a ruling."""
        sides = tuple(sorted(self.scenario.sides if to is None else to))
        table.events.insert(0, Overruled(text=f"{MASTER} {did}", ruling=order.verb, target=about, known_to=sides))

    def figure_in(self, table: AnyTable, order: Order) -> Any:
        return table[meant(order.words[0], table.pieces, "figure")]

    def present_in(self, table: AnyTable, order: Order) -> Any:
        figure = self.figure_in(table, order)
        if figure.status in ("escaped", "reserve"):
            raise Refused(f"{figure.name} is not on the table")
        return figure

    def health_of(self, table: AnyTable, who: Id) -> tuple[float, float]:
        """As his card has it."""
        return next(sheet.health for sheet in self.cards_of_people(table.frozen()) if sheet.id == who)

    def harm_in(self, table: AnyTable, order: Order) -> tuple[Any, int]:
        """Whom a `wound` is for, and how much it takes: one point unless it says, and never more than he has."""
        figure = self.present_in(table, order)
        if not figure.standing:
            raise Refused(f"{figure.name} is out of the fight already")
        return figure, min(_amount(order, 1), max(1, ceil(self.health_of(table, figure.id)[0])))

    def healed_by(self, table: AnyTable, order: Order) -> Any:
        """The figure as a `heal` leaves him: on his feet, and whole unless it says by how much."""
        figure = self.present_in(table, order)
        healed = self.restored(figure, _amount(order, MOST_HARM))
        if healed == figure:
            raise Refused(f"{figure.name} is unhurt")
        return healed

    def restored(self, figure: Any, amount: int) -> Any:
        return reset(self.healed(figure, amount), self.ailments)._replace(status="active")

    # What a book has its say in.

    def wound(self, table: AnyTable, who: Id, amount: int) -> None:
        """Take so much from the health on his card, with all that follows in the book. Nothing saves him from it."""
        raise NotImplementedError

    def healed(self, figure: Any, amount: int) -> Any:
        """With so much more health, up to his best, and enough to stand."""
        return figure

    # The rulings that every system has.

    def _fix(self, table: AnyTable, order: Order) -> None:
        """It does nothing now. The dice look for it in the journal, where no bot or preview does."""
        figure, how = self.figure_in(table, order), order.words[1:]
        if how == (FAIRLY,):
            did = f"leaves {figure.name}’s dice alone"
        elif (how[0] in (WELL, BADLY, LOW, HIGH) and not how[1:]) or all(map(_is_a_number, how)):
            did = f"fixes {figure.name}’s {fix_in_words(how)}"
        else:
            raise Refused(f"Give {WELL}, {BADLY}, {LOW}, {HIGH} or {FAIRLY}, or faces such as 6 or 3 4")
        self.report(table, order, did, about=figure.id, to=())

    def _say(self, table: AnyTable, order: Order) -> None:
        speech, sides = " ".join(order.words[-1].split()), self.scenario.sides
        if not 0 < len(speech) <= LONGEST_SPEECH:
            raise Refused(f"A speech takes 1 to {LONGEST_SPEECH} letters")
        if any(ord(letter) < 32 or 0xD800 <= ord(letter) <= 0xDFFF for letter in speech):
            raise Refused("A speech must be plain text")
        side = meant(order.words[0], sides, "side") if order.verb == TELL else ""
        text = f"{MASTER} tells the {sides[side]}" if side else f"{MASTER} says"
        table.emit(Overruled(text=f"{text}:", detail=speech, ruling=SAY, known_to=(side,) if side else tuple(sides)))


def fix_in_words(how: tuple[str, ...]) -> str:
    if how[0] in (WELL, BADLY):
        return f"next test to go {how[0]}"
    return f"next roll to be the {how[0]}est" if how[0] in (LOW, HIGH) else f"next roll to show {' '.join(how)}"


def _is_a_number(word: str) -> bool:
    return word.isdecimal() and len(word) <= 3


def _amount(order: Order, usual: int) -> int:
    if not order.words[1:]:
        return usual
    word = order.words[1]
    if word == ALL:
        return MOST_HARM
    if not (_is_a_number(word) and int(word)):
        raise Refused(f"Give an amount from 1 to {MOST_HARM}, or “{ALL}”")
    return int(word)


def as_told(event: Overruled, side: str) -> Overruled:
    """As much of a ruling as a side is told."""
    return replace(event, known_to=(side,)) if side in event.known_to else Overruled(text=f"{MASTER} makes a ruling")
