"""What a rule system offers to the rest of the program.

A `System` is what is known without a file, which is all that the menu and the editor need. Bound to a file and a
board it gives a `Scenario`, which is all that the engine needs. Each other client has a small part of its own.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import Field

from skirmish.engine.events import Event, Overruled
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Row, Scene, Tone
from skirmish.engine.steps import StepRule
from skirmish.engine.values import Fact, Id, Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.board import Board
from skirmish.rules.coaching import Coaching
from skirmish.rules.parameters import Change, Parameter, Span, choices_in, house_rules_in, nudges, sliders_in, widened
from skirmish.rules.rulings import Rulings, as_told
from skirmish.rules.schema import Label, LongText, Model, Problem, Text, Whole, fold
from skirmish.rules.verbs import Grammar

Bot = Callable[[Any, AnyWorld, Choose[Any], int], Order]
"""A pure function of the setting, its side's view, the question, and a key in place of randomness."""
MOST_ASKED = 60
"""A bot who is asked the same question so often in one turn is going round in circles, and passes."""
EXPERT = "expert"
"""The name of the bot who plans. It plays every side of every system, so no system lists it."""


class WrittenPlan(Model):
    """A designer's way for the first side to win, which the lab sets against its own."""

    name: Label
    orders: LongText


class ScenarioFile(Model):
    """The keys that a scenario of any system has. The loader has already taken `map` out."""

    format: Whole
    system: str
    name: Label = ""
    blurb: Label = ""
    briefing: Text = ""
    order: Whole = 1000
    tutorial: bool = False
    players: Annotated[Whole, Field(ge=1, le=2)] = 1
    turn_limit: Annotated[Whole, Field(ge=1, le=1000)] = 20
    par: Annotated[Whole, Field(ge=0, le=1000)] = 0
    plans: Annotated[tuple[WrittenPlan, ...], Field(max_length=50)] = ()
    coach: Coaching = Field(default_factory=Coaching)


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
    look: str = ""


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


class AlarmWords(NamedTuple):
    """What a system calls its `Alerted` events, as in "the Alarm is raised in turn 3" and "40% of Alarms"."""

    first: str = "the Alarm"
    """A game's first such event."""
    comes: str = "is raised"
    plural: str = "Alarms"
    where: str = "Where the Alarm starts"
    """The title of their heat map."""
    avoided: str = "without the Alarm being raised"


class Words(NamedTuple):
    """A system's help pages, and its book's names for things."""

    topics: tuple[Topic, ...] = ()
    turn: str = "turn"
    """A whole round of play."""
    alarm: AlarmWords = AlarmWords()


@dataclass(frozen=True)
class Authoring:
    """How a system's scenarios are written: the model of their files, and what the editor offers."""

    model: type[ScenarioFile]
    stencils: tuple[Stencil, ...] = ()
    """For the lists that have none here, the editor makes its own from the model."""
    starter: Mapping[str, Any] = field(default_factory=dict)
    """What a new scenario holds."""


def facts_of(which: Id, own: Mapping[str, Fact]) -> dict[str, Fact]:
    """A piece's own facts, under the names that a whole game knows them by, such as `ada.health`."""
    return {f"{which}.{name.replace(' ', '_')}": value for name, value in own.items()}


class Scenario(ABC):
    """A scenario file bound to its board and its system's rules."""

    fog: bool = False

    def __init__(
        self, system: "System", file: ScenarioFile, board: Board, *, setting: Any, start: AnyWorld, ids: Iterable[Id]
    ) -> None:
        self.system = system
        self.file = file
        self.board = board
        self.setting = setting
        self.start = start
        self.ids = tuple(ids)
        """Everything that an order can name."""
        self.sides = system.sides
        """The side that the scenario is written for comes first."""

    @property
    def title(self) -> str:
        return self.file.name or self.system.title

    @property
    def stealthy(self) -> bool:
        """Whether it has an Alarm to be raised. In some systems that is for each scenario to say."""
        return self.system.stealthy

    @cached_property
    def steps(self) -> Mapping[str, StepRule]:
        steps: Mapping[str, StepRule] = self.setting.steps
        return steps

    @property
    def stages(self) -> tuple["Scenario", ...]:
        """Every stage that a game may come to, in order."""
        return (self,)

    def at(self, world: AnyWorld) -> "Scenario":
        """The stage that a world is in."""
        return self

    def onward(self, before: AnyWorld, after: AnyWorld, events: list[Event]) -> AnyWorld:
        return after

    @abstractmethod
    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        """The world with all that `side` cannot know taken out."""

    def setting_for(self, view: AnyWorld) -> Any:
        """The setting that goes with a view, which holds none of the secrets that the view leaves out."""
        return self.setting

    def sample(self, view: AnyWorld, key: int) -> AnyWorld:
        """A whole world that looks just like a view to its side. `key` stands in for randomness."""
        return view._replace(viewer="")

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        """As much of an event as `side` would know of."""
        return as_told(event, side) if isinstance(event, Overruled) else event

    def met(self, world: AnyWorld, side: str) -> Iterable[Id]:
        """The defenders on the table of whom `side` knows just now, to be numbered. With no side, all of them."""
        return ()

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        return {"turn": world.turn, "result": world.result, "grade": world.grade}

    def warnings(self) -> list[Problem]:
        """What is allowed but probably not meant, such as a goal that nobody can reach."""
        return []

    def bots(self, side: str) -> Mapping[str, Bot]:
        return self.system.bots(side)

    def kept(self, world: AnyWorld) -> dict[str, Any] | None:
        """The roster as a game leaves it, as the data of its file; None if nobody is left to keep."""
        keep = self.system.carry_over.kept
        return keep(self, world) if keep else None

    @cached_property
    def presenter(self) -> "Presenter":
        return self.system.presenter(self)

    @cached_property
    def commands(self) -> "Commands":
        return self.system.commands(self)

    @cached_property
    def tuning(self) -> "Tuning":
        return self.system.tuning(self)

    @cached_property
    def rulings(self) -> Rulings:
        """Those of this stage alone."""
        return self.system.rulings(self)


class Part:
    """What one client asks of a scenario. A subclass may declare `file` again, as its own model."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.file = scenario.file
        self.board = scenario.board
        self.setting = scenario.setting
        self.start = scenario.start


class Presenter(Part, ABC):
    """What people are shown of a game."""

    @abstractmethod
    def scene(self, view: AnyWorld) -> Scene: ...

    @abstractmethod
    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        """What `order` would risk, worked out by running the rules on a view."""

    @abstractmethod
    def verdict(self, world: AnyWorld) -> Verdict:
        """A finished game's result in words."""

    def revealed(self, world: AnyWorld) -> AnyWorld:
        """The world for a designer's eyes, with what its scene would keep from players showing too."""
        return world

    def endings(self) -> Mapping[str, str]:
        """For each result that an `Ended` event places, what happened there: "the quarry escapes"."""
        return {}


class Commands(Part):
    """How orders are given: in writing, ahead of their question, or once for the whole game."""

    def forms_for(self, figure: Id) -> Mapping[str, Grammar]:
        return self.scenario.system.forms

    def newcomers(self, set_up: Sequence[Order]) -> dict[str, Id]:
        """Those whom some orders of the set-up bring into the game, by the names that the orders give them."""
        return {}

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        """Why a written order found no question to answer in the turn that has just ended."""
        return "The turn ended without a chance to carry it out"

    def questions_ahead(self, world: AnyWorld, side: str) -> list[Choose[Any]]:
        """Questions still to come this turn that a side may answer now, from what it knows now."""
        return []

    def standing_orders(self) -> Mapping[str, str]:
        """Those of every stage."""
        return {key: label for stage in self.scenario.stages for key, label in stage.system.standing_orders.items()}

    def optional_prompts(self) -> Mapping[str, str]:
        """Questions that are asked only on request, each with the side that may switch it on."""
        return {}


class Tuning(Part):
    """What the set-up screen and the lab may change. Most of it is read from the marks on the file's fields."""

    turns = Span(1, 40, nudge=4)
    """The slider of the turn limit."""
    stats: ClassVar[Mapping[str, tuple[str, Span]]] = {}
    """The keys of a figure's entry for which the first side has sliders, each with its label and span."""
    gifts = ""
    """The key of a figure's entry that lists his special abilities."""

    def choices(self) -> tuple[Parameter[Fact], ...]:
        """What the set-up screen offers."""
        return tuple(choices_in(self.file))

    def sliders(self) -> tuple[Parameter[float], ...]:
        """What the lab offers."""
        idle = set(self.idle_sliders())
        found = [*self.piece_sliders(), *(slider for slider in sliders_in(self.file) if slider.key not in idle)]
        found.sort(key=lambda slider: slider.span.row)
        label = f"{self.scenario.system.words.turn.capitalize()} limit"
        found.append(Parameter("turn_limit", label, self.file.turn_limit, span=self.turns))
        return tuple(map(widened, found))

    def house_rules(self) -> tuple[str, ...]:
        """Those in force, in words."""
        return tuple(house_rules_in(self.file))

    def changes(self) -> tuple[Change, ...]:
        """The single changes that the lab ranks, the likeliest to matter first."""
        return (*nudges(self.sliders()), *self.piece_changes())

    def own_sliders(self) -> dict[str, tuple[Parameter[float], ...]]:
        """Those for each figure of the first side, by his name."""
        found = {}
        for key, piece, entry in self._own_entries():
            # What his entry leaves to the rules is read from the piece that they made of it.
            given: dict[str, Any] = {stat: getattr(piece, stat, "") for stat in self.stats}
            given |= {stat: entry[stat] for stat in self.stats if entry.get(stat) is not None}
            found[piece.name] = tuple(
                widened(Parameter(f"{key}.{stat}", label, given[stat], span=span))
                for stat, (label, span) in self.stats.items()
                if isinstance(given[stat], int)
            )
        return {name: sliders for name, sliders in found.items() if sliders}

    def denials(self) -> Iterator[Change]:
        """Each special ability of the first side's, taken away."""
        for key, piece, entry in self._own_entries():
            gifts = entry.get(self.gifts) or ()
            for gift in gifts:
                others = json.dumps([other for other in gifts if other != gift], ensure_ascii=False)
                yield Change(f"{piece.name} without {gift}", f"{key}.{self.gifts}={others}")

    def _own_entries(self) -> Iterator[tuple[str, Any, dict[str, Any]]]:
        """For each figure of the first side: the `--set` key of his entry, his piece, and what the entry says."""
        side, roster = next(iter(self.scenario.sides)), self.scenario.system.carry_over.roster
        entries = [("figures", entry) for entry in getattr(self.file, "figures", ())]
        if roster and (kept := getattr(self.file, roster.key)):
            entries += [(f"{roster.key}.members", entry) for entry in kept.members]
        ours = [piece for piece in self.start.pieces.values() if getattr(piece, "side", "") == side]
        for listed_in, entry in entries:
            called = getattr(entry, "id", "") or entry.name
            for piece in (piece for piece in ours if fold(called) in (fold(piece.id), fold(piece.name))):
                yield f"{listed_in}.{called}", piece, entry.model_dump(by_alias=True)

    def handicap(self, side: str, level: int) -> list[str]:
        """The `--set`s that make the game easier (-1) or harder (+1) for a side."""
        if not level:
            return []
        first = next(iter(self.scenario.sides))
        return self.harder(level if side == first else -level)

    def movable(self) -> tuple[Id, ...]:
        """The pieces that may be dragged about in the lab."""
        return ()

    def moved(self, piece: Id, to: Point) -> list[str]:
        """The `--set`s that start one of the `movable` pieces at or near another place."""
        return []

    # What follows is for a system to fill in.

    def idle_sliders(self) -> Iterable[str]:
        """The keys of the model's sliders that would change nothing in this scenario."""
        return ()

    def piece_sliders(self) -> Iterable[Parameter[float]]:
        """Sliders for this scenario's own figures and things."""
        return ()

    def piece_changes(self) -> Iterable[Change]:
        """Changes to this scenario's own figures and things."""
        return ()

    def harder(self, level: int) -> list[str]:
        """The `--set`s that make the game so many levels harder for the first side."""
        return []


S = TypeVar("S", bound=Scenario)


@dataclass(frozen=True, kw_only=True)
class GetawayRules(Generic[S]):
    """How a chase follows a job."""

    seated: Callable[[S, Mapping[str, str]], S]
    """The chase, with the job's name for each of its sides."""
    begin: Callable[[S, tuple[Survivor, ...], AnyWorld], AnyWorld]
    """Its first world, from the survivors and the job's last."""
    wounds: Callable[[S, AnyWorld, tuple[Survivor, ...]], dict[Id, int]] = lambda *_: {}
    """How much of his `health` each survivor has lost in it."""
    only_after: str = ""
    """The one system that it can follow, if it takes that system's people as they are."""
    brought_home: Callable[[S, AnyWorld, tuple[Survivor, ...], AnyWorld], AnyWorld] | None = None
    """Then, from a world of the chase and the job's last, the job's last with those people as they now are."""


@dataclass(frozen=True, kw_only=True)
class CarryOver(Generic[S]):
    """What outlasts a game, and what may follow one. Whatever a system cannot do is None."""

    roster: Roster | None = None
    kept: Callable[[S, AnyWorld], dict[str, Any] | None] | None = None
    """The data of the roster's file, as a game leaves it."""
    survivors: Callable[[S, AnyWorld], tuple[Survivor, ...]] | None = None
    """Those of the first side who leave a finished game on their feet, for a getaway."""
    wounded: Callable[[AnyWorld, Id, int], AnyWorld] | None = None
    """A finished game, with a survivor who has since lost so much `health`. It matters where wounds are kept."""
    caught: str = "unconscious"
    """The status that takes someone off the roster, for those who do not get away."""
    sequel: Callable[[S, AnyWorld], AnyWorld] | None = None
    """A stage's first world, from the last of an earlier stage by the same system."""
    getaway: GetawayRules[S] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class System:
    """A rule system: its rules, and a part for each client."""

    id: str
    title: str
    sides: Mapping[str, str]
    """Each side's id and its name for the screen."""
    records: tuple[type, type]
    """The types of a piece and of the ledger, which a save is read back into."""
    scenario: Callable[[Any, Any, Board], Scenario]
    """Called with the system, a file of its model, and a board."""
    forms: Mapping[str, Grammar]
    bots: Callable[[str], Mapping[str, Bot]]
    """The bots that can play a side. Every side has `careful` and `random`."""
    authoring: Authoring
    presenter: type[Presenter]
    commands: type[Commands] = Commands
    tuning: type[Tuning] = Tuning
    rulings: type[Rulings] = Rulings
    carry_over: CarryOver[Any] = field(default_factory=CarryOver)
    words: Words = field(default_factory=Words)
    standing_orders: Mapping[str, str] = field(default_factory=dict)
    """Questions that a player may leave to a bot, to save handovers: each key, with its label."""
    stealthy: bool = False
    """Whether it has an Alarm, and ground that is watched until then."""
    suspicious: bool = False
    """Whether its games have `Suspected` events, for the lab to map."""

    @property
    def mapped(self) -> bool:
        """False if it is played on a chart of its own, and its files name no map."""
        return False

    @property
    def squared(self) -> bool:
        """Whether its pieces stand on squares."""
        return False

    def bind(self, file: ScenarioFile, board: Board) -> Scenario:
        """Raises `Invalid` if the file and the board do not fit together."""
        return self.scenario(self, file, board)
