"""Small past-tense records of what happened. They feed the log, the animation and the debrief.

Their fields are stored in saves. An event without `text` stays out of the log.
"""

from dataclasses import dataclass
from typing import ClassVar

from skirmish.engine.values import Faces, Id, Path, Point


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    icon: ClassVar[str] = "info"
    figure: Id = ""
    text: str = ""
    detail: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnBegan(Event):
    turn: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Rolled(Event):
    """`chance` is how likely the roll was to go the way of `side`, and `good` whether it did."""

    faces: Faces
    dice: tuple[int, ...]
    side: str = ""
    chance: float = 0.0
    good: bool = False
    percentile: bool = False
    lowest: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Moved(Event):
    icon: ClassVar[str] = "footprints"
    path: Path


@dataclass(frozen=True, slots=True, kw_only=True)
class Fired(Event):
    icon: ClassVar[str] = "crosshair"
    target: Id
    start: Point
    end: Point
    hit: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Fought(Event):
    icon: ClassVar[str] = "swords"
    other: Id
    at: Point


@dataclass(frozen=True, slots=True, kw_only=True)
class Burst(Event):
    icon: ClassVar[str] = "bomb"
    kind: str
    path: Path
    area: Path


@dataclass(frozen=True, slots=True, kw_only=True)
class Hurt(Event):
    icon: ClassVar[str] = "heart-crack"
    at: Point


@dataclass(frozen=True, slots=True, kw_only=True)
class Fell(Event):
    icon: ClassVar[str] = "skull"
    at: Point
    status: str
    side: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Alerted(Event):
    """The defenders were roused. `cause` is a short phrase, alike for all events of one kind."""

    icon: ClassVar[str] = "siren"
    at: Point
    cause: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Suspected(Event):
    """A defender grew more suspicious of someone who stood `at` a place."""

    icon: ClassVar[str] = "eye"
    at: Point
    level: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Breached(Event):
    """A wall, window or door gave way."""

    icon: ClassVar[str] = "hammer"
    at: Point


@dataclass(frozen=True, slots=True, kw_only=True)
class Noted(Event):
    """A plain line of the log. The kinds below are ones that rules may want to react to."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DoorChanged(Noted):
    """A door was opened, closed, locked or unlocked."""

    door: Id
    state: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Taken(Noted):
    """A figure picked up an item."""

    item: Id


@dataclass(frozen=True, slots=True, kw_only=True)
class Dropped(Noted):
    """A figure let go of an item."""

    item: Id


@dataclass(frozen=True, slots=True, kw_only=True)
class Used(Noted):
    """A terminal was dealt with."""

    terminal: Id


@dataclass(frozen=True, slots=True, kw_only=True)
class Sounded(Event):
    """Someone made a noise on purpose. `path` goes from him to where a toss lands, or is only the place of a knock."""

    icon: ClassVar[str] = "volume-2"
    path: Path


@dataclass(frozen=True, slots=True, kw_only=True)
class GadgetUsed(Event):
    """`path` goes from its user to where it works, or is only that place."""

    icon: ClassVar[str] = "sparkles"
    gadget: str
    path: Path
    area: Path = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Arrived(Noted):
    """A figure came on from reserve."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Escaped(Noted):
    """A figure left the table."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Achieved(Event):
    icon: ClassVar[str] = "circle-check"


@dataclass(frozen=True, slots=True, kw_only=True)
class Told(Event):
    """The scenario speaks to the players."""

    icon: ClassVar[str] = "radio"


@dataclass(frozen=True, slots=True, kw_only=True)
class Thought(Event):
    """It happened in a figure's mind, so there was nothing for others to see."""

    icon: ClassVar[str] = "brain"


@dataclass(frozen=True, slots=True, kw_only=True)
class Overruled(Event):
    """A game master's ruling, of the kind `ruling`. A side that it is not `known_to` learns only of a ruling."""

    icon: ClassVar[str] = "crown"
    ruling: str = ""
    target: Id = ""
    known_to: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Ended(Event):
    icon: ClassVar[str] = "flag"
    result: str
    grade: str
    at: Point | None = None
    """Where it was decided, if that was in one place."""


KINDS: dict[str, type[Event]] = {
    "TurnBegan": TurnBegan,
    "Rolled": Rolled,
    "Moved": Moved,
    "Fired": Fired,
    "Fought": Fought,
    "Burst": Burst,
    "Hurt": Hurt,
    "Fell": Fell,
    "Alerted": Alerted,
    "Suspected": Suspected,
    "Breached": Breached,
    "DoorChanged": DoorChanged,
    "Taken": Taken,
    "Dropped": Dropped,
    "Used": Used,
    "Sounded": Sounded,
    "GadgetUsed": GadgetUsed,
    "Arrived": Arrived,
    "Escaped": Escaped,
    "Achieved": Achieved,
    "Told": Told,
    "Noted": Noted,
    "Thought": Thought,
    "Overruled": Overruled,
    "Ended": Ended,
}
"""Each kind of event, by the id that saves know it by."""
