"""What a rule system offers to the rest of the program."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from skirmish.engine.events import Event
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Row, Scene, Tone
from skirmish.engine.steps import StepRule
from skirmish.engine.values import Fact, Id, Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.board import Board
from skirmish.rules.schema import Label, Model, Problem, Text, Whole
from skirmish.rules.verbs import Grammar

Bot = Callable[[Any, AnyWorld, Choose[Any], int], Order]
"""A pure function of the setting, its side's view, the question, and a key in place of randomness."""


class ScenarioFile(Model):
    """The keys that a scenario of any system has. The loader has already taken `map` out."""

    format: Whole
    system: str
    name: Label = ""
    blurb: Label = ""
    briefing: Text = ""
    order: Whole = 1000
    players: Annotated[Whole, Field(ge=1, le=2)] = 1
    turn_limit: Annotated[Whole, Field(ge=1, le=1000)] = 20


class Verdict(NamedTuple):
    """`rows` are an account under the heading `account`, such as a robbery's take."""

    title: str
    detail: str
    tone: Tone
    account: str = ""
    rows: tuple[Row, ...] = ()


class Roster(NamedTuple):
    """People who are kept in a file of their own from one scenario to the next.

    A scenario takes them under `key`, as a table in place or a file's name. Kept ones are on the shelf `key`s.
    """

    key: str
    model: type[Model]


class Survivor(NamedTuple):
    """Someone who goes on to the next stage, in no system's terms. His skills are chances in a hundred."""

    id: Id
    name: str
    icon: str
    driving: int
    shooting: int
    health: int
    armed: bool
    piece: object = None
    """His own record, which a later stage by the same book can take as it is."""


class Stencil(NamedTuple):
    """Something that the editor places with a click: an entry of the list `key`.

    `draws` names a key whose points are clicked next. Each of `brings` is a key of the entry, and a list and an
    entry to add there for it to name.
    """

    label: str
    icon: str
    key: str
    entry: Mapping[str, Any]
    draws: str = ""
    brings: tuple[tuple[str, str, Mapping[str, Any]], ...] = ()


class Topic(NamedTuple):
    """A page of the rules shown in the window. A paragraph of the form 'term | meaning' is a table row."""

    title: str
    paragraphs: tuple[str, ...]


class Dial(NamedTuple):
    """A setting that the set-up screen offers: its `--set` key, its value now, and labelled values to pick."""

    key: str
    label: str
    value: Fact
    choices: tuple[tuple[Fact, str], ...]
    by_the_book: Fact | None = None
    also: tuple[str, ...] = ()
    """More keys that are given the same value."""


class Lever(NamedTuple):
    """A number that the lab offers as a slider: its `--set` key, its value now, and its range."""

    key: str
    label: str
    value: float
    least: float
    most: float
    step: float = 1
    unit: str = ""

    def reading(self, value: float) -> str:
        return f"{value:g}{self.unit}"


class Tweak(NamedTuple):
    """One `--set` that a designer might make, with its meaning in words."""

    label: str
    change: str


class AlarmWords(NamedTuple):
    """What a system calls its `Alerted` events, as in "the Alarm is raised in turn 3" and "40% of Alarms"."""

    first: str = "the Alarm"
    """A game's first such event."""
    comes: str = "is raised"
    plural: str = "Alarms"
    where: str = "Where the Alarm starts"
    """The title of their heat map."""


class Scenario(ABC):
    """A scenario file bound to its board and its system's rules."""

    system: ClassVar[str]
    system_title: ClassVar[str]
    sides: ClassVar[Mapping[str, str]]
    """Each side's id and its name for the screen."""
    model: ClassVar[type[ScenarioFile]]
    forms: ClassVar[Mapping[str, Grammar]]
    topics: ClassVar[tuple[Topic, ...]]
    records: ClassVar[tuple[type, type]]
    """The types of a piece and of the ledger, which a save is read back into."""
    standing_orders: ClassVar[Mapping[str, str]] = {}
    """Questions that a player may leave to a bot, to save handovers: each key, with its label."""
    roster: ClassVar[Roster | None] = None
    suspicious: ClassVar[bool] = False
    """Whether its games have `Suspected` events, for the lab to map."""
    stencils: ClassVar[tuple[Stencil, ...]] = ()
    """For the lists that have none here, the editor makes its own from the model."""
    starter: ClassVar[Mapping[str, Any]] = {}
    """What a new scenario holds."""
    stealthy: ClassVar[bool] = True
    """Whether it has an Alarm, and ground that is watched until then."""
    alarm_words: ClassVar[AlarmWords] = AlarmWords()
    turn_word: ClassVar[str] = "turn"
    """What its book calls a whole round of play."""
    squared: ClassVar[bool] = False
    """Whether its pieces stand on squares."""
    mapped: ClassVar[bool] = True
    """False if it is played on a chart of its own, and its files name no map."""

    steps: Mapping[str, StepRule]
    setting: Any
    start: AnyWorld
    ids: tuple[Id, ...]
    """Everything that an order can name."""
    house_rules: tuple[str, ...]
    """The house rules in force, in words."""
    optional_prompts: Mapping[str, str] = {}
    """Each with the side that may switch it on."""
    fog: bool = False
    endings: Mapping[str, str] = {}
    """For each result that an `Ended` event places, what happened there: "the quarry escapes"."""

    def __init__(self, file: ScenarioFile, board: Board) -> None:
        """Raises `Invalid` if the file and the board do not fit together."""
        self.file = file
        self.board = board

    @abstractmethod
    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        """The world with all that `side` cannot know taken out."""

    @abstractmethod
    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        """As much of an event as `side` would know of."""

    @abstractmethod
    def facts(self, world: AnyWorld) -> dict[str, Fact]: ...

    @abstractmethod
    def scene(self, view: AnyWorld) -> Scene: ...

    @abstractmethod
    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        """What `order` would risk, worked out by running the rules on a view."""

    @abstractmethod
    def verdict(self, world: AnyWorld) -> Verdict:
        """A finished game's result in words."""

    @abstractmethod
    def bots(self, side: str) -> Mapping[str, Bot]:
        """The bots that can play a side. Every side has `careful` and `random`."""

    @abstractmethod
    def dials(self) -> tuple[Dial, ...]: ...

    @abstractmethod
    def handicap(self, side: str, level: int) -> list[str]:
        """The `--set`s that make the game easier (-1) or harder (+1) for a side."""

    @property
    def title(self) -> str:
        return self.file.name or self.system_title

    @property
    def stages(self) -> tuple["Scenario", ...]:
        """Every stage that a game may come to, in order."""
        return (self,)

    def at(self, world: AnyWorld) -> "Scenario":
        """The stage that a world is in."""
        return self

    def onward(self, before: AnyWorld, after: AnyWorld, events: list[Event]) -> AnyWorld:
        return after

    def continuing(self, earlier: "Scenario") -> Callable[[AnyWorld], AnyWorld] | None:
        """Make this the next stage of the same mission, with the same sides, if it can follow `earlier`.

        Gives the way to make its first world from the last of `earlier`, with `turn` as the turns already played.
        """
        return None

    def survivors(self, world: AnyWorld) -> tuple[Survivor, ...]:
        """Those of the first side who leave a finished game on their feet."""
        return ()

    def following(self, seats: Mapping[str, str]) -> Callable[[tuple[Survivor, ...], int], AnyWorld] | None:
        """Make this a getaway, if it can be one. `seats` gives the earlier stage's name for each of its sides.

        Gives the way to make its first world, from the survivors and the turns already played.
        """
        return None

    def wounds_of(self, world: AnyWorld, survivors: tuple[Survivor, ...]) -> dict[Id, int]:
        """How much of his `health` each of those who began this getaway has lost in it."""
        return {}

    def wounded(self, world: AnyWorld, who: Id, lost: int) -> AnyWorld:
        """A finished game, with a survivor who has since lost so much `health`. It matters where wounds are kept."""
        return world

    def forms_for(self, figure: Id) -> Mapping[str, Grammar]:
        return self.forms

    def revealed(self, world: AnyWorld) -> AnyWorld:
        """The world for a designer's eyes, with what its scene would keep from players showing too."""
        return world

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        """Why a written order found no question to answer in the turn that has just ended."""
        return "The turn ended without a chance to carry it out"

    def questions_ahead(self, world: AnyWorld, side: str) -> list[Choose[Any]]:
        """Questions still to come this turn that a side may answer now, from what it knows now."""
        return []

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        """The roster as a game leaves it, as the data of its file; None if nobody is left to keep."""
        return None

    def levers(self) -> tuple[Lever, ...]:
        """The lab's sliders."""
        return ()

    def tweaks(self) -> tuple[Tweak, ...]:
        """The single changes that the lab ranks, the likeliest to matter first."""
        return ()

    def movable(self) -> tuple[Id, ...]:
        """The pieces that may be dragged about in the lab."""
        return ()

    def moved(self, piece: Id, to: Point) -> list[str]:
        """The `--set`s that start one of the `movable` pieces at or near another place."""
        return []

    @abstractmethod
    def warnings(self) -> list[Problem]:
        """What is allowed but probably not meant, such as a goal that nobody can reach."""
