"""What circles hold and what cars carry. The manual prices the upgrades; their effects, but for armour, are ours."""

from typing import NamedTuple

from skirmish.engine.scene import FAST, SLOW, STREET, Tone
from skirmish.rules.tables import Tables

TABLES = Tables(__file__)

QUARRY, PURSUERS = "quarry", "pursuers"
SIGHT = 2
"""Circles. A pursuer further behind than this is lost."""

CLEAR, DEAD_END, POTENTIAL, HAZARD, INNOCENTS, LOST_EM = HOLDS = (
    "clear", "dead end", "potential hazard", "hazard", "innocents", "lost em",
)  # fmt: skip
UNKNOWN = "?"
"""A circle that is not stocked yet, or in a view one that has not been seen."""
STOCKING = (DEAD_END, *[POTENTIAL] * 3, *[HAZARD] * 3, *[INNOCENTS] * 2, LOST_EM)
"""By the face of a d10."""
ON_A_ROUTE = (CLEAR, *STOCKING[1:-1], CLEAR)
"""The same, where the quarry has a destination. No one roll ends such a chase."""
NO_EARLY_END = 3
"""No Lost 'em is stocked within this many roads of the quarry's start."""


class Kind(NamedTuple):
    title: str
    icon: str
    effect: str
    colour: tuple[str, ...]
    tone: Tone = "neutral"


KINDS = TABLES.read("circles", dict[str, Kind])

ARMOR = {"Light Armor": 10, "Medium Armor": 20, "Heavy Armor": 30}
OIL, SMOKE, SPIKES = "Oil Slick", "Smoke Screen", "Spikestrip"
BOOST, TIRE_REPAIR, SENSORS, HARDENED = "Performance Boost", "Auto Tire Repair", "Sensor Suite", "Hardened"
BOOSTED, FLAT = 10, -20
"""What a Performance Boost adds to Pilot, and what flat tires do."""
GADGETS = TABLES.read("gadgets", dict[str, str])
UPGRADES = (*ARMOR, *GADGETS, BOOST, TIRE_REPAIR, SENSORS, HARDENED)

WINNING_SCORE = 100
AN_INNOCENT = 25
"""What each one who is harmed takes off the mission score."""

# The numbers of our house rules. Each is added to Pilot.


class RoadKind(NamedTuple):
    title: str
    pilot: int
    effect: str


ROADS = {kind: TABLES.read("roads", dict[str, RoadKind])[kind] for kind in (FAST, STREET, SLOW)}
RADIO = 10
"""For a pursuer who is out of sight of a quarry that has a destination."""
DAMAGED, SHAKEN = -5, -10
"""For each push that has failed, and for each bystander hurt."""
MOST_DAMAGE = 3
"""A car with so much cannot be pushed again."""
A_LOOKOUT, MOST_LOOKOUTS = 5, 3

MOST_ACTIONS = 4
"""Past this many the checks could only pass on the 6% that always does, and a gun would be emptied every turn."""
