"""What a system shows of a view. The window draws these and knows nothing else about the rules."""

from fractions import Fraction
from typing import Literal, NamedTuple

from skirmish.engine.looks import Look, Mood, Pose
from skirmish.engine.values import Id, Path, Point

Tone = Literal["ours", "theirs", "chief", "neutral", "attention", "plain"]
"""The first side is "ours" and the second "theirs", whoever is looking, so that colours never swap."""

Style = Literal[
    "watch", "glance", "camera", "next", "hearing", "heard", "patrol", "goal", "route", "hurry", "barred",
    "shot", "band", "blast", "witness", "restricted", "dark", "risky", "ruinous", "fire", "lit", "viewed",
    "later", "smoke",
]  # fmt: skip
"""A way is "risky" if it may be noticed, and "ruinous" if it will be. A line of "fire" starts at someone who could
shoot along it. A "lit" area is taken out of the "dark" ones, and a ring that is "viewed" out of the fog.
The legs of a walk that are for turns to come are "later"."""


class Cone(NamedTuple):
    """What a piece watches. It is painted with the same polygon that the rules test."""

    reach: float
    arc: float
    style: Style


class Token(NamedTuple):
    id: Id
    at: Point
    facing: float
    name: str
    icon: str
    tone: Tone
    shape: Literal["figure", "body", "memory", "thing", "vehicle", "car", "sign"] = "figure"
    badge: str = ""
    cone: Cone | None = None
    note: str = ""
    gauge: tuple[int, int] | None = None
    """A level and its most, shown round the piece's base."""
    look: Look | None = None
    """Only a person has one."""
    pose: Pose = "standing"
    mood: Mood = ""
    number: int = 0
    """What the log calls him by, if he has one. It is given by the viewpoint, and by no system."""
    stride: int = 0
    """In a walk, 1 or -1 for the foot that is forward."""


class Area(NamedTuple):
    points: Path
    style: Style
    label: str = ""


class Line(NamedTuple):
    points: Path
    style: Style


class Ring(NamedTuple):
    at: Point
    radius: float
    style: Style
    label: str = ""


class Ghost(NamedTuple):
    """Where a piece will or may stand, and what it would watch from there."""

    at: Point
    facing: float
    style: Style
    label: str = ""
    cone: Cone | None = None


Mark = Area | Line | Ring | Ghost


class Sheet(NamedTuple):
    """A figure's card. Each of `bars` is a label, a value and its most."""

    id: Id
    side: str
    name: str
    icon: str
    tone: Tone
    health: tuple[float, float]
    stats: tuple[tuple[str, str], ...]
    traits: str
    kit: str
    state: str
    out: bool
    bars: tuple[tuple[str, float, float], ...] = ()
    look: Look | None = None
    """A vehicle has none."""


class Goal(NamedTuple):
    side: str
    text: str
    state: Literal["open", "met", "failed"]
    target: Id = ""
    """The token or zone to make for, while this is a goal that can be worked at."""


class Meter(NamedTuple):
    label: str
    detail: str
    icon: str
    tone: Tone


class Track(NamedTuple):
    """Something that rises by steps, each with its name and what it means. `level` of them are in force."""

    label: str
    steps: tuple[tuple[str, str], ...]
    level: int
    gathered: int
    needed: int
    """Towards the next step."""
    coming: str


class Junction(NamedTuple):
    at: Point
    label: str
    name: str = ""


FAST, STREET, SLOW = ROAD_KINDS = ("fast", "street", "slow")


class Road(NamedTuple):
    """It runs from one junction's centre to another's. Where two cross, the one that is `over` bridges the other."""

    points: Path
    one_way: bool = False
    over: bool = False
    kind: str = STREET


class Chart(NamedTuple):
    """A graph that is played on in place of a map, and is drawn as a city at night."""

    size: Point
    junctions: tuple[Junction, ...]
    roads: tuple[Road, ...]
    rolling: bool = False
    """Whether its junctions are only distances behind a leader, so a car that keeps its place is still driving."""


JUNCTION = 1.7
"""The radius of a junction, in inches."""


class Fog(NamedTuple):
    """A side that knows only what it sees, and the places from which it is looking."""

    side: str
    eyes: Path


class Scene(NamedTuple):
    """`marks` always show; `details` show for the piece that is pointed at or chosen."""

    tokens: tuple[Token, ...] = ()
    marks: tuple[Mark, ...] = ()
    details: tuple[tuple[Id, Mark], ...] = ()
    shut: int = 0
    locked: int = 0
    sheets: tuple[Sheet, ...] = ()
    goals: tuple[Goal, ...] = ()
    clock: str = ""
    phases: tuple[str, ...] = ()
    phase: str = ""
    meter: Meter | None = None
    track: Track | None = None
    measuring: bool = True
    squares: bool = False
    breaches: Path = ()
    """The panels at which the board has holes."""
    order: tuple[Id, ...] = ()
    """Where figures take turns, those of this round, first to last."""
    acting: Id = ""
    chart: Chart | None = None
    """If there is one, it is the board, whatever map the scenario began on."""
    alarm: bool = False
    """Whether secrecy has been lost, by the Alarm or the book's nearest thing. The lamps turn red."""
    time: str = ""
    """Night or day, if the scenario does not leave that to its map."""
    fog: Fog | None = None
    dark_sight: float = 0.0
    """If the book cuts cones short on dark ground, how far they reach there."""
    ajar: tuple[tuple[int, float], ...] = ()
    """Doors in mid-swing: the number of each, and how far open it is, from 0 to 1. Light and sight go by `shut`."""


class Row(NamedTuple):
    label: str
    value: str = ""
    strong: bool = False
    faces: range = range(0)
    """If it tells what one d6 must show, those faces."""


class Share(NamedTuple):
    label: str
    chance: Fraction
    tone: Tone


NEAR_CERTAIN = Fraction(3, 4)
ANY_CHANCE = Fraction(0)


class Peril(NamedTuple):
    """Something bad that an order may bring about. `does` goes on from "This", as "raises the Alarm" does.

    The order is a ruinous one if its `chance` reaches `ruinous_from`. With None, it is never more than a risk.
    """

    does: str
    chance: Fraction = Fraction(1)
    ruinous_from: Fraction | None = NEAR_CERTAIN


class Preview(NamedTuple):
    """What an order risks, before it is given. `tag` follows the pointer; `brief` labels a target.

    `chance` and `perils` are for judging it by, and are not drawn. The first is that of success, if it can fail.
    """

    headline: str = ""
    caption: str = ""
    tone: Tone = "attention"
    bar: tuple[Share, ...] = ()
    rows: tuple[Row, ...] = ()
    marks: tuple[Mark, ...] = ()
    tag: str = ""
    refusal: str = ""
    brief: str = ""
    danger: Fraction | None = None
    """The chance of being noticed in carrying it out, while there is secrecy to lose."""
    chance: Fraction | None = None
    perils: tuple[Peril, ...] = ()
