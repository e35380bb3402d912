"""The pieces, the ledger and the setting. Field names here are stored in saves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from skirmish.engine.questions import Option, Order, Refused
from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import Step, Table, World
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Doors
from skirmish.systems.spy_skirmish.model import Deployment, Effects, HouseRules, Objective, Trigger
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, CIVILIANS, WALK

Status = Literal["active", "blinded", "unconscious", "dead", "escaped", "reserve"]
STANDING = ("active", "blinded")
DOWN = ("unconscious", "dead")


class Duty(NamedTuple):
    """What makes an Antagonist a Guard. He is Mobile if he has a patrol, and Static if not."""

    post: Point
    outward: float
    patrol: Path = ()
    along: float = 0.0
    forward: bool = True
    paused: int = 0
    """The last turn in which he stands still."""
    listening: bool = False
    heard: tuple[Id, ...] = ()
    """Those he has already made a Disturbed roll for this turn."""


class Figure(NamedTuple):
    id: Id
    name: str
    rank: str
    side: str
    icon: str
    at: Point
    facing: float
    cool: int
    brains: int
    brawn: int
    full_brawn: int
    abilities: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    grenades: tuple[str, ...] = ()
    female: bool = False
    duty: Duty | None = None
    holds: bool = False
    captive: bool = False
    hatch: Point | None = None
    status: Status = "active"
    until: int = 0
    """The turn at whose end he wakes, or can see again."""
    wounded: bool = False
    hidden: bool = False
    riding: Id = ""
    spellbound: int = 0
    """The turn in which a Monologue keeps him from moving."""
    spent: tuple[str, ...] = ()
    charmed: tuple[tuple[Id, float], ...] = ()
    """The Guards under her Sex Appeal, each with the bearing from him on which she came."""
    shot_by_before: tuple[Id, ...] = ()
    # The rest last one turn.
    moved: float = 0.0
    task: tuple[str, Id] | None = None
    charged: Id = ""
    shot_by: tuple[Id, ...] = ()
    nerve: Literal["", "held", "lost"] = ""
    score: int = 0

    @property
    def standing(self) -> bool:
        return self.status in STANDING

    @property
    def running(self) -> bool:
        return self.moved > WALK


class Thing(NamedTuple):
    """A camera, vehicle, item, terminal or container."""

    id: Id
    kind: str
    name: str
    icon: str
    at: Point
    facing: float = 0.0
    holder: Id = ""
    done: bool = False
    """A camera is disabled, a terminal used, or a vehicle driven this turn."""


class Sighting(NamedTuple):
    """Where `side` last knew a figure to be."""

    side: str
    figure: Id
    at: Point
    turn: int
    name: str


class Ledger(NamedTuple):
    doors: Doors
    things: tuple[Thing, ...] = ()
    phase: str = ""
    alarm: bool = False
    roused: bool = False
    """Whether the Alarm was up when this turn began, which frees the Antagonists to move."""
    trouble: Point | None = None
    """Where the Alarm was caused, until an Antagonist has looked there."""
    finders: tuple[tuple[Id, Id], ...] = ()
    declared: tuple[tuple[str, Step], ...] = ()
    """Each side's throws and shots that wait for the others of equal Cool."""
    sightings: tuple[Sighting, ...] = ()
    met: tuple[Id, ...] = ()
    sprung: tuple[int, ...] = ()
    due: tuple[tuple[int, int], ...] = ()
    """Triggers that wait for a turn: the turn, and the trigger."""


@dataclass(frozen=True, eq=False)
class Setting:
    board: Board
    rules: HouseRules
    turn_limit: int
    objectives: tuple[Objective, ...]
    triggers: tuple[Trigger, ...]
    terminals: Mapping[Id, Effects]
    fragile: frozenset[Id]
    deployment: Deployment
    suggested_duties: Mapping[Id, Duty]
    suggested_cameras: tuple[Thing, ...]
    """Under free deployment, the scenario's own Guards and cameras are only suggestions."""


SpyWorld = World[Figure, Ledger]
Spy = Table[Setting, Figure, Ledger]
STEPS = Steps[Spy]()

Plan = tuple[Step, ...]


class Action(NamedTuple):
    """One verb of a question: what to offer for it, and the steps that carry out an order."""

    offer: Callable[[Spy, Figure], list[Option]]
    accept: Callable[[Spy, Figure, Order], Plan]


def change(table: Spy, who: Id, **fields: Any) -> Figure:
    figure = table[who]._replace(**fields)
    table.put(figure)
    return figure


def change_duty(table: Spy, who: Id, **fields: Any) -> None:
    if duty := table[who].duty:
        change(table, who, duty=duty._replace(**fields))


def record(table: Spy, **fields: Any) -> None:
    table.ledger = table.ledger._replace(**fields)


def things(table: Spy, kind: str) -> list[Thing]:
    return [thing for thing in table.ledger.things if thing.kind == kind]


def change_thing(table: Spy, which: Id, **fields: Any) -> None:
    record(table, things=tuple(t._replace(**fields) if t.id == which else t for t in table.ledger.things))


def thing_named(table: Spy, which: Id, kind: str) -> Thing:
    for thing in things(table, kind):
        if thing.id == which:
            return thing
    raise Refused(f"There is no such {kind}")


def figure_named(table: Spy, who: Id) -> Figure:
    """A figure that an order names. One hidden by fog reads the same as one that is not there."""
    figure = table.pieces.get(who)
    if figure is None or figure.status in ("escaped", "reserve") or figure.hidden:
        raise Refused("There is no such figure in sight")
    return figure


def first_word(order: Order, wanted: str) -> str:
    if not order.words:
        raise Refused(f"Name {wanted}")
    return order.words[0]


def standing(table: Spy) -> list[Figure]:
    return [figure for figure in table.pieces.values() if figure.status in STANDING]


def active(table: Spy, side: str) -> list[Figure]:
    return [figure for figure in table.pieces.values() if figure.status == "active" and figure.side == side]


def lookouts(table: Spy) -> list[Figure]:
    """Everyone who could raise the Alarm at what he sees."""
    return [f for f in table.pieces.values() if f.status == "active" and f.side != AGENTS and not f.captive]


def opponent(side: str) -> str:
    return ANTAGONISTS if side == AGENTS else AGENTS


def hostile(a: Figure, b: Figure) -> bool:
    return a.side != b.side and CIVILIANS not in (a.side, b.side)


def sees(table: Spy, a: Point, b: Point) -> bool:
    return table.setting.board.sight.sees(a, b, table.ledger.doors.shut)


def touching(table: Spy, a: Point, b: Point, radius: float = 0.5) -> bool:
    return table.setting.board.in_contact(a, b, table.ledger.doors.shut, radius)


def whereabouts(table: Spy, at: Point) -> str:
    """' in the Study', or nothing where the map names no place."""
    name = table.setting.board.place_name(at)
    return f" in the {name}" if name else ""
