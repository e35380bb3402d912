"""What the systems played on a map keep alike, and the ways to read and change it.

A figure has at least `id`, `name`, `side`, `at`, `status`, `standing` and `hidden`. A ledger has at least `doors`,
`things`, `alarm`, `sightings`, `memories`, `met`, `sprung` and `due`. Field names here are stored in saves.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.engine.world import Table
from skirmish.geometry.board import Board
from skirmish.geometry.obstacles import Obstacle
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import BASE
from skirmish.systems.common.model import Effects, Objective, Trigger

STANDING = ("active", "blinded")
DOWN = ("unconscious", "dying", "dead", "surrendered")
AWAY = ("escaped", "reserve")
UNKNOWN = "?"
"""In a view, the holder of a thing that is not where it was."""

THING_RADIUS = 1.0
"""Items, terminals and hiding places stand on furniture, so they are touched from a little further off."""
VEHICLE_RADIUS = 1.0


class Actor(Protocol):
    @property
    def id(self) -> Id: ...
    @property
    def side(self) -> str: ...
    @property
    def status(self) -> str: ...
    @property
    def hidden(self) -> bool: ...
    def _replace(self) -> Self: ...


F = TypeVar("F", bound=Actor)
AnyTable = Table[Any, Any, Any]


class Thing(NamedTuple):
    """Anything on the table that is not a figure: an item, a terminal, a camera, a trap."""

    id: Id
    kind: str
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


@dataclass(frozen=True, eq=False)
class Mission:
    """The part of a setting that objectives, triggers and fog need."""

    board: Board
    sides: tuple[str, str]
    turn_limit: int
    fog: bool
    objectives: tuple[Objective, ...]
    triggers: tuple[Trigger, ...]
    terminals: Mapping[Id, Effects]

    def opponent(self, side: str) -> str:
        return self.sides[side == self.sides[0]]

    def leads(self, figure: Any) -> bool:
        """Whether a figure's getting away counts as his side's, as a freed captive's does not."""
        return True

    def gone(self, figure: Any) -> bool:
        """Whether a figure is down for good."""
        return bool(figure.status == "dead")

    def outwardly(self, figure: Any) -> Any:
        """As much of a figure as the other side learns by seeing him under fog. His patrol is no part of that."""
        return figure._replace(duty=None) if getattr(figure, "duty", None) else figure

    def board_in(self, ledger: Any) -> Board:
        """The board as play has left it."""
        return self.board


def change(table: Table[Any, F, Any], who: Id, **fields: Any) -> F:
    figure = table[who]._replace(**fields)
    table.put(figure)
    return figure


def record(table: AnyTable, **fields: Any) -> None:
    table.ledger = table.ledger._replace(**fields)


def stage_turn(table: AnyTable) -> int:
    """The turn as this stage counts it, 0 being its set-up. A ledger's `began` is the turns played in earlier ones."""
    began: int = getattr(table.ledger, "began", 0)
    return table.turn - began


def things(table: AnyTable, kind: str) -> list[Thing]:
    return [thing for thing in table.ledger.things if thing.kind == kind]


def carried(table: AnyTable, who: Id) -> list[Thing]:
    return [thing for thing in table.ledger.things if thing.holder == who]


def change_thing(table: AnyTable, which: Id, **fields: Any) -> None:
    record(table, things=tuple(t._replace(**fields) if t.id == which else t for t in table.ledger.things))


def thing_named(table: AnyTable, which: Id, kind: str) -> Thing:
    for thing in things(table, kind):
        if thing.id == which:
            return thing
    raise Refused(f"There is no such {kind}")


def shut_in(table: AnyTable, item: Thing) -> Thing | None:
    """The unfinished task that keeps an item locked away, where a setting has `inside`."""
    which = table.setting.inside.get(item.id)
    return next((task for task in table.ledger.things if task.id == which and not task.done), None)


def loose_item(table: AnyTable, order: Order) -> Thing:
    """One that an order names, and that is there for the taking."""
    item = thing_named(table, first_word(order, "an item"), "item")
    if item.holder:
        raise Refused(f"Someone has the {item.name}")
    if task := shut_in(table, item):
        raise Refused(f"The {item.name} is in the {task.name}")
    return item


def figure_named(table: Table[Any, F, Any], who: Id) -> F:
    """A figure that an order names. One hidden by fog reads the same as one that is not there."""
    figure = table.pieces.get(who)
    if figure is None or figure.status in AWAY or figure.hidden:
        raise Refused("There is no such figure in sight")
    return figure


def first_word(order: Order, wanted: str) -> str:
    if not order.words:
        raise Refused(f"Name {wanted}")
    return order.words[0]


def standing(table: Table[Any, F, Any]) -> list[F]:
    return [figure for figure in table.pieces.values() if figure.status in STANDING]


def active(table: Table[Any, F, Any], side: str) -> list[F]:
    return [figure for figure in table.pieces.values() if figure.status == "active" and figure.side == side]


def sees(table: AnyTable, a: Point, b: Point) -> bool:
    board: Board = table.setting.board_in(table.ledger)
    return board.sight.sees(a, b, table.ledger.doors.shut)


def touching(table: AnyTable, a: Point, b: Point, radius: float = BASE) -> bool:
    """Whether a base touches a disc, on a board measured in inches."""
    board: Board = table.setting.board
    return board.in_contact(a, b, table.ledger.doors.shut, radius)


def whereabouts(table: AnyTable, at: Point) -> str:
    """' in the Study', or nothing where the map names no place."""
    name = table.setting.board.place_name(at)
    return f" in the {name}" if name else ""


def doorway_blocked(table: AnyTable, door: int, stands: Iterable[Point]) -> bool:
    footing = table.setting.board.footing
    return any(footing.obstacle(at, 1 << door) is Obstacle.SHUT_DOOR for at in stands)
