"""The records that an event is turned into, to be seen and heard."""

from typing import Literal, NamedTuple

from skirmish.engine.events import Rolled
from skirmish.engine.scene import Tone
from skirmish.engine.values import Id, Path, Point
from skirmish.ui.board.drama.motions import Gesture, Walk
from skirmish.ui.sound.noises import Noise

Kind = Literal[
    "flash", "tracer", "bolt", "sparks", "impact", "wound", "dust", "smoke", "grenade", "frag", "gas", "stun", "rubble",
    "mind", "gaze", "ripple", "prize", "tyres", "sweep", "laser", "rope", "fog",
]  # fmt: skip


class Effect(NamedTuple):
    """Something that is drawn on the board. `points` are its place, its way or its outline, as its kind needs."""

    kind: Kind
    points: Path
    seconds: float
    icon: str = ""


class Pop(NamedTuple):
    """A sign that springs up over a figure's head: a "?", a "!", an icon, or a word such as "Oof!"."""

    figure: Id
    at: Point
    sign: str
    tone: Tone
    seconds: float = 0.9


class Callout(NamedTuple):
    """A line of the log, with its dice, beside the figure whom it is about. Each has one at a time.

    It keeps clear of the `act`, such as a line of fire. With no place, it is at the head of the window.
    """

    figure: Id
    at: Point | None
    text: str
    tone: Tone = "plain"
    roll: Rolled | None = None
    act: Path = ()
    seconds: float = 1.5


class Banner(NamedTuple):
    """News across the window. A `grand` one also dims the board."""

    text: str
    detail: str
    icon: str
    tone: Tone
    seconds: float
    grand: bool = False


class Shake(NamedTuple):
    """Of the whole board, by so many inches at first."""

    far: float
    seconds: float = 0.35


class Sound(NamedTuple):
    noise: Noise
    seconds: float = 0.3
    """If it is not begun within this time, as when a player skips, it is not heard at all."""


class Focus(NamedTuple):
    """Places for the camera to bring into view, the most important first.

    One that is `insistent` is followed even if the player has just moved the camera himself.
    """

    points: Path
    seconds: float = 1.0
    insistent: bool = False


class Gesturing(NamedTuple):
    figure: Id
    gesture: Gesture


Cue = Effect | Pop | Callout | Banner | Shake | Sound | Focus
Part = Cue | Gesturing | Walk


class Act(NamedTuple):
    """All that an event becomes. Its `parts` each begin so many seconds in, and may outlast it.

    It holds up the next for its `seconds`. One that `waits` begins only when everybody has finished walking.
    """

    seconds: float = 0.0
    parts: tuple[tuple[float, Part], ...] = ()
    waits: bool = False
