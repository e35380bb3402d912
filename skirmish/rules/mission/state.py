"""What every mission keeps: figures, a ledger and a setting, and the questions that all rules ask of them.

A system's own records have these fields and more. Their names are stored in saves.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, TypedDict, TypeVar, Unpack, cast

from skirmish.engine.events import Event
from skirmish.engine.looks import Look
from skirmish.engine.questions import Order, Rule
from skirmish.engine.steps import OwnRules, Steps
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.engine.world import AnyWorld, Step, Table
from skirmish.geometry.board import Board
from skirmish.geometry.obstacles import Obstacle
from skirmish.geometry.paths import Route
from skirmish.geometry.plan import Doors, mask_of
from skirmish.geometry.plane import BASE, bearing, between, compass, runs_of
from skirmish.geometry.space import Inches, Space
from skirmish.rules.homemade import OwnAbility, OwnWeapon
from skirmish.rules.mission.file import Battle, Effects, Objective, Trigger, Variation
from skirmish.rules.mission.vigil import Vigilance
from skirmish.rules.phrases import at_place, the, to_place
from skirmish.rules.updates import replaced
from skirmish.rules.verbs import first_word

Status = Literal["active", "blinded", "unconscious", "dying", "dead", "surrendered", "escaped", "reserve"]
Kind = Literal["item", "terminal", "camera", "vehicle", "container", "prop", "door"]

STANDING: tuple[Status, ...] = ("active", "blinded")
DOWN: tuple[Status, ...] = ("unconscious", "dying", "dead", "surrendered")
AWAY: tuple[Status, ...] = ("escaped", "reserve")

UNKNOWN = "?"
"""In a view, the holder of a thing that is not where it was."""

THING_RADIUS = 1.0
"""Items, terminals and hiding places stand on furniture, so they are touched from a little further off."""
VEHICLE_RADIUS = 1.0


NOWHERE = (0.0, 0.0)
"""The place of someone or something whose place is a secret."""

Trail = tuple[tuple[Path, int], ...]
"""A move, cut where doors open or close: each stretch with the mask of doors then shut."""


Pick = tuple[int, ...]
"""Which of a variation's candidates are drawn, by number."""
Drawn = tuple[tuple[Pick, ...], ...]
"""For each variation, the picks that may have been made: one, unless it is a secret. Empty until they are rolled."""


class Thing(NamedTuple):
    """Anything on the table that is not a figure: an item, a terminal, a camera, a trap."""

    id: Id
    kind: Kind
    name: str
    icon: str
    at: Point
    facing: float = 0.0
    holder: Id = ""
    done: bool = False
    """A camera or trap is disabled, a terminal used, or a vehicle driven this turn."""
    value: int = 0
    weight: float = 0.0


class Sighting(NamedTuple):
    """Where `side` last knew a figure to be."""

    side: str
    figure: Id
    at: Point
    turn: int
    name: str


class Memory(NamedTuple):
    """What `side` has found out under fog, beside where figures are."""

    side: str
    doors: Doors = Doors()
    jammed: int = 0
    holes: Path = ()
    """The panels at which it knows a wall or door to have given way."""
    things: tuple[Thing, ...] = ()
    bodies: tuple[tuple[Id, Point, bool], ...] = ()
    """Each of its own fallen, where he lay, and whether he has since been found missing."""
    met: tuple[Id, ...] = ()
    fallen: tuple[tuple[Id, Status, Point], ...] = ()
    """Each enemy that it has seen down, with how and where."""
    drawn: Drawn = ()


class Figure(Protocol):
    """Anyone on the table, as the shared rules know him."""

    @property
    def id(self) -> Id: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def icon(self) -> str: ...
    @property
    def appearance(self) -> Look: ...
    @property
    def at(self) -> Point: ...
    @property
    def facing(self) -> float: ...
    @property
    def status(self) -> Status: ...
    @property
    def standing(self) -> bool: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def keys(self) -> tuple[Id, ...]: ...
    def _replace(
        self, *, at: Point = ..., facing: float = ..., status: Status = ..., keys: tuple[Id, ...] = ...
    ) -> Self: ...


class LedgerFields(TypedDict, total=False):
    doors: Doors
    things: tuple[Thing, ...]
    alarm: bool
    sightings: tuple[Sighting, ...]
    memories: tuple[Memory, ...]
    met: tuple[Id, ...]
    sprung: tuple[int, ...]
    due: tuple[tuple[int, int], ...]
    order: tuple[Id, ...]
    acting: Id
    switched: tuple[Id, ...]
    drawn: Drawn


class Ledger(Protocol):
    """All that changes in play, besides the figures."""

    @property
    def doors(self) -> Doors: ...
    @property
    def things(self) -> tuple[Thing, ...]: ...
    @property
    def alarm(self) -> bool: ...
    @property
    def sightings(self) -> tuple[Sighting, ...]: ...
    @property
    def memories(self) -> tuple[Memory, ...]: ...
    @property
    def met(self) -> tuple[Id, ...]:
        """The objectives that have been met."""

    @property
    def sprung(self) -> tuple[int, ...]:
        """The triggers that have been set off, by number."""

    @property
    def due(self) -> tuple[tuple[int, int], ...]:
        """The triggers that wait for a turn: the turn, and the trigger."""

    @property
    def began(self) -> int:
        """The turns played in earlier stages."""

    @property
    def order(self) -> tuple[Id, ...]:
        """Where figures take turns, those of this round, first to last."""

    @property
    def acting(self) -> Id: ...
    @property
    def switched(self) -> tuple[Id, ...]:
        """The zones whose lights are not as they began."""

    @property
    def drawn(self) -> Drawn: ...
    def _replace(self, **fields: Unpack[LedgerFields]) -> Self: ...


class FigureFields(TypedDict, total=False):
    at: Point
    facing: float
    status: Status
    keys: tuple[Id, ...]


class ThingFields(TypedDict, total=False):
    at: Point
    facing: float
    holder: Id
    done: bool
    value: int


F = TypeVar("F", bound=Figure)
F_co = TypeVar("F_co", bound=Figure, covariant=True)
T = TypeVar("T")


class TableOf(Protocol[F_co]):
    """Any system's table, as the shared rules see it. They change it by `change` and `record`."""

    turn: int
    result: str

    @property
    def setting(self) -> "MissionSetting[Any, Any]": ...
    @property
    def pieces(self) -> Mapping[Id, F_co]: ...
    @property
    def ledger(self) -> Ledger: ...
    def __getitem__(self, piece: Id) -> F_co: ...
    def emit(self, event: Event) -> None: ...

    def note(self, figure: Id, text: str, detail: str = "") -> None: ...

    def then(self, *steps: Step) -> None: ...
    def finish(self, result: str, grade: str) -> None: ...
    def frozen(self) -> AnyWorld: ...


MissionTable = TableOf[Figure]


CORE = Steps[MissionTable]()
"""The steps that every mission has."""


class Goes(Protocol):
    """How a figure takes his go; see `Activation`."""

    def take(self, table: Any, who: Id) -> Rule[None]: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class MissionSetting(OwnRules, ABC, Generic[T, F]):
    """What no step changes: the board, the scenario's terms, and the hooks by which a book has its say.

    `T` is the system's table, and `F` its figure.
    """

    core_steps = CORE
    activation: ClassVar[Goes]
    measure: ClassVar[type[Space]] = Inches
    for_good: ClassVar[tuple[Status, ...]] = ("dead",)
    """The ways of being down from which nobody gets up."""
    open_steps: ClassVar[frozenset[str]] = frozenset({"turn", "act", "judge", "vary"})
    """The steps that make up the order of play. Under fog, only these stay on a view's agenda."""
    dark_sight: ClassVar[float] = 0.0
    """How far a watcher sees into the dark. With 0, darkness does only what the book itself says."""
    staff_have_keys: ClassVar[bool] = True
    """Whether the defenders pass every lock that could be picked, without being given its key."""
    rolls_initiative: ClassVar[bool] = False
    """Whether the book has a fair roll for which side goes first, so that a battle needs none of its own."""

    board: Board
    sides: tuple[str, str]
    """The intruders, and the defenders."""
    turn_limit: int
    time: str = ""
    fog: bool
    objectives: tuple[Objective, ...]
    triggers: tuple[Trigger, ...]
    terminals: Mapping[Id, Effects]
    inside: Mapping[Id, Id] = field(default_factory=dict)
    """Each item that is locked away, with the terminal that frees it."""
    arsenal: tuple[OwnWeapon[Any], ...] = ()
    abilities: tuple[OwnAbility, ...] = ()
    """These two are the scenario's own."""
    variations: tuple[Variation, ...] = ()
    dark: tuple[Id, ...] = ()
    """The zones that are unlit at the start."""
    has_switches: bool = False
    """Whether anything darkens or lights a zone."""
    has_keys: bool = False
    """Whether any figure or item has one. Most scenarios have none, and need not look."""
    item_keys: Mapping[Id, tuple[Id, ...]] = field(default_factory=dict)
    """Each item that serves its bearer as a key, with what it opens."""
    cast: Mapping[Id, F] = field(default_factory=dict)
    """Everyone in the scenario, as he starts. Who the enemy are is no secret; where they are may be."""
    vigilance: Vigilance | None = None
    """For a scenario whose Guards react. Its system's ledger then has a `vigil`."""
    has_gadgets: bool = False
    """Whether anyone may have one. Its system's ledger then has `gadgets` and `deployed`."""
    battle: Battle | None = None
    """For a scenario in which both sides fight openly. Its system's ledger then has a `contest`."""
    viewer: str = ""
    """The side from which its secrets have been taken, if they have."""

    # The board and the sides.

    @cached_property
    def space(self) -> Space:
        """Of the board as it starts. `space_of` gives it as play has left it."""
        return self.measure(self.board)

    def board_in(self, ledger: Any) -> Board:
        """The board as play has left it."""
        return self.board

    def opponent(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first

    def leads(self, figure: F) -> bool:
        """Whether a figure's getting away counts as his side's, as a freed captive's does not."""
        return True

    def gone(self, figure: F) -> bool:
        """Whether a figure is down for good."""
        return figure.status in self.for_good

    def hits_left(self, figure: F) -> float:
        """For a bot: about how many ordinary hits would put a figure down, counting those that he can buy off."""
        return 1.0

    # Moving.

    def barred_doors(self, table: MissionTable, figure: F) -> int:
        """The mask of doors that are locked to a figure."""
        locked = table.ledger.doors.locked
        if self.staff_have_keys and figure.side == self.sides[1]:
            locked &= self.unpickable
        return locked & ~self.door_mask(keys_held(table, figure)) if locked and self.has_keys else locked

    def door_mask(self, ids: Iterable[Id]) -> int:
        """That of the doors among some ids."""
        return mask_of(self.board.door_index[each] for each in ids if each in self.board.door_index)

    @cached_property
    def unpickable(self) -> int:
        """The mask of doors that only a key, a terminal or force opens."""
        return self.board.plan.unpickable

    def blocks(self, other: F, mover: F) -> bool:
        """Whether someone on his feet stops a figure from passing."""
        return other.side != mover.side

    def shunned(self, table: T, figure: F) -> Path:
        """The squares that a figure walks round if he can."""
        return ()

    def is_broken(self, table: T, door: int) -> bool:
        """Whether a door is past closing or locking."""
        return False

    def moved(self, table: T, who: Id, route: Route) -> None:
        """A figure has spent his move, though perhaps on going nowhere."""

    def watch(self, table: T, who: Id, trail: Trail) -> None:
        """Give the watchers their chance to notice a figure along a trail."""

    def is_unwary(self, table: MissionTable) -> bool:
        """Whether the defenders can still be tricked."""
        return not table.ledger.alarm

    def stopped(self, table: T, who: Id) -> None:
        """A figure has ended a move on his feet. Objectives are looked at next."""

    def door_swung(self, table: T, state: str) -> None:
        """A door was opened or closed by hand. One that opens may show the intruders where they stand."""
        mission = cast("TableOf[F]", table)
        for intruder in active(mission, self.sides[0]) if state == "open" else ():
            self.watch(table, intruder.id, standing_at(mission, intruder.at))

    # What triggers and terminals do.

    @abstractmethod
    def set_off_alarm(self, table: T, who: Id, at: Point) -> None:
        """The effect `alarm`. `who` used the terminal, if it was one."""

    def switch_off(self, table: T, names: tuple[Id, ...], who: Id) -> None:
        """The effect `disable`."""
        mission = cast("MissionTable", table)
        for camera in names:
            change_thing(mission, camera, done=True)
        mission.note("", "The cameras go dark" if len(names) > 1 else "A camera goes dark")

    def after_effects(self, table: T, arrivals: list[Id]) -> None:
        """A trigger or terminal has done its work, and brought these figures on."""

    # Secrets.

    def trackers(self, table: T) -> tuple[str, ...]:
        """The sides that keep track of where they last saw the enemy."""
        return self.sides if self.fog else ()

    def after_looking(self, table: T) -> None:
        """The trackers have looked about them."""

    def holes(self, ledger: Any) -> Path:
        """The panels at which walls and doors have given way."""
        return ()

    def jammed(self, ledger: Any) -> int:
        """The mask of doors whose locks are ruined."""
        return 0

    def shown_by(self, table: T, thing: Thing) -> Iterable[F | Thing]:
        """What must be in sight for a thing to be seen: any one of these."""
        return (thing,)

    def senses(self, table: T, side: str, figure: F) -> bool:
        """Whether a side would know of a figure where he is by other means than sight. No sample hides him there."""
        return False

    def outwardly(self, figure: F) -> F:
        """As much of a figure as the other side learns by seeing him under fog. His patrol is no part of that."""
        return figure

    def as_remembered(self, body: F, at: Point, *, missing: bool) -> F:
        """One of a side's own fallen, where it last saw him."""
        return body._replace(at=at)

    def conceal(self, table: T, side: str, view: AnyWorld) -> AnyWorld:
        """Take the book's own secrets out of a side's view. Fog has already taken what is out of sight."""
        return view

    def known_agenda(self, world: AnyWorld, view: AnyWorld) -> tuple[Step, ...]:
        """Under fog: the order of play, for those who are in view."""
        steps = (step for step in world.agenda if step.name in self.open_steps)
        return tuple(step for step in steps if all(who in view.pieces for who in step.args))

    def imagine(self, table: T, side: str, chance: Random) -> None:
        """Fill in the book's own secrets, in a world that is being made up to fit a view. Everyone has his place."""

    def without_secrets(self, side: str) -> Self:
        """A copy that holds only what a side is told before the game. A book with more to hide adds to this."""
        if not self.fog:
            return replace(self, viewer=side, cast={})
        others = (self.outwardly(figure) for figure in self.cast.values() if figure.side != side)
        unplaced = {figure.id: self.outwardly(figure._replace(at=NOWHERE, facing=0.0)) for figure in others}
        # What a terminal does to doors, cameras and lights is told on the table. The rest is a surprise.
        surprises = {"say": "", "alarm": False, "arrive": ()}
        terminals = {which: does.model_copy(update=surprises) for which, does in self.terminals.items()}
        return replace(self, viewer=side, cast=unplaced, triggers=(), terminals=terminals)

    def known_to(self, side: str) -> Self:
        """What that side's bot, previews and table are given in place of this. With no side, it is this."""
        if side in ("", self.viewer):
            return self
        if side not in self._copies:
            self._copies[side] = self.without_secrets(side)
        return self._copies[side]

    @cached_property
    def _copies(self) -> dict[str, Self]:
        return {}

    @cached_property
    def last_views(self) -> dict[str, tuple[AnyWorld, AnyWorld]]:
        """For each side, the last world that it was shown, and its view. A question and its bot want the same."""
        return {}


def change(table: TableOf[F], who: Id, **fields: Unpack[FigureFields]) -> F:
    figure: F = replaced(table[who], fields)
    cast("Table[Any, F, Any]", table).put(figure)
    return figure


def record(table: MissionTable, **fields: Unpack[LedgerFields]) -> None:
    whole = cast("Table[Any, Any, Any]", table)
    whole.ledger = replaced(whole.ledger, fields)


def change_thing(table: MissionTable, which: Id, **fields: Unpack[ThingFields]) -> None:
    record(table, things=tuple(t._replace(**fields) if t.id == which else t for t in table.ledger.things))


def space_of(table: MissionTable) -> Space:
    setting = table.setting
    board = setting.board_in(table.ledger)
    return setting.space if board is setting.board else setting.measure(board)


def things(table: MissionTable, kind: Kind) -> list[Thing]:
    return [thing for thing in table.ledger.things if thing.kind == kind]


def untouched(table: MissionTable, *kinds: str) -> list[Thing]:
    """The things of some kinds that nobody has taken, used or switched off."""
    return [thing for thing in table.ledger.things if thing.kind in kinds and not thing.holder and not thing.done]


def carried(table: MissionTable, who: Id) -> list[Thing]:
    return [thing for thing in table.ledger.things if thing.holder == who]


def keys_held(table: MissionTable, figure: Figure) -> tuple[Id, ...]:
    """His own, and those of the items that he carries."""
    item_keys = table.setting.item_keys
    items = carried(table, figure.id) if item_keys else ()
    return (*figure.keys, *(key for item in items for key in item_keys.get(item.id, ())))


def thing_named(table: MissionTable, which: Id, kind: Kind) -> Thing:
    for thing in table.ledger.things:
        if thing.id == which and thing.kind == kind:
            return thing
    raise Refused(f"There is no such {kind}")


def shut_in(table: MissionTable, item: Thing) -> Thing | None:
    """The unfinished task that keeps an item locked away."""
    which = table.setting.inside.get(item.id)
    return next((task for task in table.ledger.things if task.id == which and not task.done), None)


def loose_item(table: MissionTable, order: Order) -> Thing:
    """One that an order names, and that is there for the taking."""
    item = thing_named(table, first_word(order, "an item"), "item")
    if item.holder:
        raise Refused(f"Someone has the {item.name}")
    if task := shut_in(table, item):
        raise Refused(f"The {item.name} is in the {task.name}")
    return item


def figure_named(table: TableOf[F], who: Id) -> F:
    """A figure that an order names. One hidden by fog reads the same as one that is not there."""
    figure = table.pieces.get(who)
    if figure is None or figure.status in AWAY or figure.hidden:
        raise Refused("There is no such figure in sight")
    return figure


def foe_named(table: TableOf[F], figure: F, who: Id) -> F:
    """A figure that an order names as its target."""
    foe = figure_named(table, who)
    if foe.side == figure.side or foe.side not in table.setting.sides:
        raise Refused(f"{foe.name} is no enemy")
    if not foe.standing:
        raise Refused(f"{foe.name} is out of the fight")
    return foe


def target_of(table: TableOf[F], figure: F, order: Order) -> F:
    """The enemy whom an order's first word names."""
    return foe_named(table, figure, first_word(order, "a target"))


def standing(table: TableOf[F]) -> list[F]:
    return [figure for figure in table.pieces.values() if figure.status in STANDING]


def active(table: TableOf[F], side: str) -> list[F]:
    return [figure for figure in table.pieces.values() if figure.status == "active" and figure.side == side]


def foes(table: TableOf[F], figure: F) -> list[F]:
    """The other side's figures who are on their feet."""
    side = table.setting.opponent(figure.side)
    return [other for other in table.pieces.values() if other.side == side and other.status in STANDING]


def friends(table: TableOf[F], figure: F) -> list[F]:
    """The others of his side who are on their feet."""
    return [other for other in standing(table) if other.side == figure.side and other.id != figure.id]


def distance(table: MissionTable, a: Point, b: Point) -> float:
    """From centre to centre, in inches or in squares, as the book measures."""
    return table.setting.space.distance(a, b)


def sees(table: MissionTable, a: Point, b: Point) -> bool:
    return table.setting.board_in(table.ledger).sight.sees(a, b, table.ledger.doors.shut)


def is_clear(table: MissionTable, a: Point, b: Point) -> bool:
    """Whether no wall or shut door crosses the line between two points."""
    return a == b or table.setting.board_in(table.ledger).sight.clear(a, b, table.ledger.doors.shut)


def area_round(table: MissionTable, at: Point, radius: float) -> Path:
    """The outline of all that is in sight of a point and within a radius, as a blast covers."""
    outline: Path = (
        table.setting.board_in(table.ledger).sight.field(at, 0, 360, radius, table.ledger.doors.shut).outline
    )
    return outline


def has_sight(table: MissionTable, figure: Figure, at: Point) -> bool:
    """Of a door or a thing. It may be part of a wall, so the look stops just short of it."""
    apart = distance(table, figure.at, at)
    return apart <= BASE or is_clear(table, figure.at, between(at, figure.at, 0.1 / apart))


def touching(table: MissionTable, a: Point, b: Point, radius: float = BASE) -> bool:
    """Whether a figure at `a` can lay hands on something of that radius at `b`."""
    return space_of(table).touching(a, b, table.ledger.doors.shut, radius)


def standing_at(table: MissionTable, at: Point) -> Trail:
    return (((at,), table.ledger.doors.shut),)


def room_near(table: MissionTable, at: Point) -> Point:
    """Where a figure who appears at a place stands, if someone is there already."""
    taken = tuple(figure.at for figure in standing(table))
    return space_of(table).free_near(at, table.ledger.doors.shut, taken)


def whereabouts(table: MissionTable, at: Point) -> str:
    """' in the Study', or nothing where the map names no place."""
    name = table.setting.board.place_name(at)
    return f" {at_place(name)}" if name else ""


def heading(table: MissionTable, path: Path) -> str:
    """Where a move goes: 'to the Study', or 'north' if it ends in the place that it began in, or in none."""
    start, end = map(table.setting.board.place_name, (path[0], path[-1]))
    storeys = table.setting.board.storeys
    if storeys.ends and (runs := runs_of(table.setting.space.marked(path)))[1:]:
        stairs = storeys.end_nearest(runs[0][1][-1]).stairs
        taking = f"{storeys.way_word(path[0], path[-1])} {the(stairs.name)}"
        return f"{taking} {to_place(end)}" if end else taking
    return to_place(end) if end and end != start else compass(bearing(path[0], path[-1]))


def doorway_blocked(table: MissionTable, door: int, stands: Iterable[Point]) -> bool:
    footing = table.setting.board.footing
    return any(footing.obstacle(at, 1 << door) is Obstacle.SHUT_DOOR for at in stands)


class _Staged(Protocol):
    @property
    def began(self) -> int: ...


class _Counting(Protocol):
    turn: int

    @property
    def ledger(self) -> _Staged: ...


def stage_turn(table: _Counting) -> int:
    """The turn as this stage counts it, 0 being its set-up."""
    return table.turn - table.ledger.began
