"""The book's lists, and the house values that put them on a table."""

from typing import NamedTuple

from skirmish.systems.psirarchy.measures import DISTANCE, MASS, PAST, TEMPERATURE, TIME, Measure

CELL, OPPOSITION = SIDES = ("cell", "opposition")
AGENT, WATCHER, STALKER, NULL = ROLES = ("agent", "watcher", "stalker", "null")
TP, ESP, PK = STATS = ("tp", "esp", "pk")

STARTING_TALENTS = MOST_ORDINARY = 3
LAST_BURNOUT = 3
LARGEST_CELL = 6

MOVE = 5.0
ARC = 90.0
HITS = {AGENT: 2, WATCHER: 1, STALKER: 2, NULL: 1}
ROUSED_FOR = 3
"""The turns for which a watcher hunts after he last saw an agent."""
VIEWED = 5.0
"""How far round its point Remote Viewing shows."""
EARSHOT, FIRELIGHT, FIRE_TURNS = 10.0, 15.0, 4
TALENT_REACH = 5.5
HEART_GRAMS, LOCK_GRAMS, WEIGHT_GRAMS = 300, 100, 50_000
CAMERA_DEGREES, FIRE_DEGREES = 100, 250
PROBE_SECONDS = 100


class Power(NamedTuple):
    name: str
    stat: str
    measures: tuple[Measure, ...]
    icon: str
    effect: str

    @property
    def word(self) -> str:
        return self.name.lower().replace(" ", "-")


MIND_SCAN = Power("Mind Scan", TP, (DISTANCE, TIME), "brain", "Keeps someone in view, and shows his next moves.")
MENTAL_PROBE = Power("Mental Probe", TP, (DISTANCE, TIME), "brain-circuit", "Takes a code from someone who knows it.")
NEURO_LOCATION = Power("Neuro-Location", TP, (DISTANCE, TIME), "radar", "Shows a chosen mind while it is in reach.")
MEMORY_EDITING = Power("Memory Editing", TP, (DISTANCE, TIME), "eraser", "Cancels what a watcher has noticed.")
REMOTE_VIEWING = Power("Remote Viewing", ESP, (DISTANCE, TIME), "scan-eye", f"Shows all within {VIEWED:g}″ of a point.")
PRECOGNITION = Power("Precognition", ESP, (TIME,), "telescope", "Shows where every watcher will be.")
PSYCHOMETRY = Power("Psychometry", ESP, (DISTANCE, PAST), "history", "Reads a code from an object’s past.")
DOWSING = Power("Dowsing", ESP, (DISTANCE,), "compass", "Finds the cameras and the goal within reach.")
PSYCHIC_STRENGTH = Power(
    "Psychic Strength", PK, (DISTANCE, MASS, TIME), "dumbbell", "Clears a doorway, rattles an object or deals a hit."
)
PSYCHIC_SHIELD = Power("Psychic Shield", PK, (TIME,), "shield-half", "Stops every hit while it lasts.")
PYROKINESIS = Power("Pyrokinesis", PK, (DISTANCE, TEMPERATURE), "flame", "Burns out a camera, or starts a fire.")
REMOTE_MANIPULATION = Power(
    "Remote Manipulation", PK, (DISTANCE, MASS), "wrench", "Opens a lock or throws a switch, without sight of it."
)

POWERS = {
    power.word: power
    for power in (
        MIND_SCAN, MENTAL_PROBE, NEURO_LOCATION, MEMORY_EDITING,
        REMOTE_VIEWING, PRECOGNITION, PSYCHOMETRY, DOWSING,
        PSYCHIC_STRENGTH, PSYCHIC_SHIELD, PYROKINESIS, REMOTE_MANIPULATION,
    )
}  # fmt: skip
BETTER_LONGER = (MIND_SCAN, NEURO_LOCATION, MEMORY_EDITING, REMOTE_VIEWING, PRECOGNITION, PSYCHIC_SHIELD)
STALKING = (MIND_SCAN, NEURO_LOCATION, REMOTE_VIEWING, PSYCHIC_STRENGTH, PSYCHIC_SHIELD)
"""The powers that are of any use against a cell."""

LOCK, WEIGHT, COMPUTER, CAMERA = "lock", "weight", "computer", "camera"
SIGHTING, WOUND, GETAWAY, REFRESH = "sighting", "wound", "getaway", "refresh"
TAGS = {
    LOCK: "opens a lock",
    WEIGHT: "clears a blocked doorway",
    COMPUTER: "finds a terminal’s code",
    CAMERA: "disables a camera",
    WATCHER: "gets rid of a watcher",
    STALKER: "gets rid of a Stalker",
    NULL: "gets rid of a Null",
    SIGHTING: "hushes up a sighting",
    WOUND: "heals an agent’s hits",
    GETAWAY: "gets an agent away once the work is done",
    REFRESH: "makes a spent Asset ready again",
}
"""What an Asset or an ordinary Talent can overcome."""

ORDINARY = {
    "Assassin": (WATCHER, STALKER, NULL),
    "Diplomat": (WATCHER, NULL),
    "Doctor": (WOUND,),
    "Engineer": (WEIGHT, CAMERA),
    "Hacker": (COMPUTER, CAMERA),
    "Journalist": (WATCHER, SIGHTING),
    "Pilot": (GETAWAY,),
    "Thief": (LOCK,),
}
ASSETS = {
    "Criminal Contact": (LOCK, NULL),
    "Investment Firm": (REFRESH,),
    "Police Informant": (SIGHTING,),
    "Security Agency": (STALKER, NULL),
    "Travel Agency": (GETAWAY,),
}
PSI_TALENTS = tuple(power.name for power in POWERS.values())
TALENTS = (*PSI_TALENTS, *ORDINARY)
