"""The book's lists and measures, and the house values that put them on a table."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from skirmish.engine.values import Refused, listed, sentence
from skirmish.geometry.plane import CONTACT, SLACK
from skirmish.rules.schema import or_named
from skirmish.rules.tables import Tables

TABLES = Tables(__file__)

CELL, OPPOSITION = SIDES = ("cell", "opposition")
AGENT, WATCHER, STALKER, NULL = ROLES = ("agent", "watcher", "stalker", "null")
TP, ESP, PK = STATS = ("tp", "esp", "pk")

STARTING_TALENTS = 3
MOST_ORDINARY = 3  # Of one agent's Talents.
LAST_BURNOUT = 3  # The one that is the end of an agent.
DIE = 3  # Its faces are 0, 1 and 2.
BEST_FACE = 2

# House values. Lengths are in inches.
LARGEST_CELL = 6
MOVE = 5.0
ARC = 90.0  # Of a watcher's or a camera's sight.
HITS = {AGENT: 2, WATCHER: 1, STALKER: 2, NULL: 1}
ROUSED_FOR = 3  # The turns for which a watcher hunts after he last saw an agent.
VIEWED = 5.0  # How far round its point Remote Viewing shows.
EARSHOT = 10.0  # From how far a rattled object draws watchers.
FIRELIGHT = 15.0  # And a fire.
FIRE_TURNS = 4
TALENT_REACH = 5.5  # Of an ordinary Talent: the book's 10 m.
HEART_GRAMS = 300  # What Psychic Strength must move to deal a hit.
LOCK_GRAMS = 100
WEIGHT_GRAMS = 50_000  # Of whatever blocks a doorway.
CAMERA_DEGREES = 100  # The heat that burns one out.
FIRE_DEGREES = 250
PROBE_SECONDS = 100  # The time that it takes to draw a code from a mind.


class Measure(NamedTuple):
    """What a power is measured in. Each step is ten times the last, and costs a point.

    `base` is in `unit`s, as orders and files give it. `labels` name its steps.
    """

    name: str
    base: float
    unit: str
    labels: tuple[str, ...]

    def amount(self, steps: int) -> float:
        return float(self.base * 10**steps)

    def steps_for(self, amount: float) -> int:
        """An amount is rounded up to the next step."""
        for steps in range(len(self.labels)):
            if amount <= self.amount(steps) * (1 + 1e-9):
                return steps
        raise Refused(f"The most {self.name} is {self.labels[-1]}")


DISTANCE = Measure("distance", 0.1, "metres", ("10 cm", "1 m", "10 m", "100 m", "1 km"))
TIME = Measure("time", 10, "seconds", ("10 s", "100 s", "1,000 s"))
PAST = Measure("time", 10, "seconds", (*TIME.labels, "3 hours", "28 hours"))
MASS = Measure("mass", 10, "grams", ("10 g", "100 g", "1 kg", "10 kg", "100 kg", "1 t"))
TEMPERATURE = Measure("temperature", 10, "degrees", ("10°", "100°", "1,000°"))
_MEASURES = {"distance": DISTANCE, "time": TIME, "past": PAST, "mass": MASS, "temperature": TEMPERATURE}

REACH = (CONTACT, 0.5, 5.5, 55.0, 550.0)
"""The steps of distance on the table, in inches from the edge of a base."""

SECONDS_A_TURN = 10


def steps_to_reach(gap: float) -> int:
    return next((steps for steps, far in enumerate(REACH) if gap <= far + SLACK), len(REACH) - 1)


def turns_of(steps: int) -> int:
    return round(TIME.amount(steps) / SECONDS_A_TURN)


def dice_in_words(dice: int) -> str:
    return "1 die" if dice == 1 else f"{dice} dice"


class Power(NamedTuple):
    name: str
    stat: str
    measures: tuple[Annotated[Measure, or_named("measure", _MEASURES)], ...]
    icon: str
    effect: str

    @property
    def word(self) -> str:
        return self.name.lower().replace(" ", "-")


POWERS = {power.word: power for power in TABLES.read("powers", list[Power])}
TELEPATHY, PERCEPTION, PSYCHOKINESIS = ([power for power in POWERS.values() if power.stat == stat] for stat in STATS)
MIND_SCAN, MENTAL_PROBE, NEURO_LOCATION, MEMORY_EDITING = TELEPATHY
REMOTE_VIEWING, PRECOGNITION, PSYCHOMETRY, DOWSING = PERCEPTION
PSYCHIC_STRENGTH, PSYCHIC_SHIELD, PYROKINESIS, REMOTE_MANIPULATION = PSYCHOKINESIS
BETTER_LONGER = (MIND_SCAN, NEURO_LOCATION, MEMORY_EDITING, REMOTE_VIEWING, PRECOGNITION, PSYCHIC_SHIELD)
STALKING = (MIND_SCAN, NEURO_LOCATION, REMOTE_VIEWING, PSYCHIC_STRENGTH, PSYCHIC_SHIELD)
"""The powers that are of any use against a cell."""

LOCK, WEIGHT, COMPUTER, CAMERA = "lock", "weight", "computer", "camera"
SIGHTING, WOUND, GETAWAY, REFRESH = "sighting", "wound", "getaway", "refresh"
TAGS = TABLES.read("tags", dict[str, str])
"""What an Asset or an ordinary Talent can overcome."""

ORDINARY = TABLES.read("ordinary-talents", dict[str, tuple[str, ...]])
ASSETS = TABLES.read("assets", dict[str, tuple[str, ...]])
PSI_TALENTS = tuple(power.name for power in POWERS.values())
TALENTS = (*PSI_TALENTS, *ORDINARY)


def uses_of(tags: Iterable[str]) -> str:
    return sentence(listed((TAGS[tag] for tag in tags), "or"))
