"""What circles hold and what cars carry. The manual prices the upgrades; their effects, but for armour, are ours."""

from typing import NamedTuple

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
NO_EARLY_END = 3
"""No Lost 'em is stocked within this many roads of the quarry's start."""


class Kind(NamedTuple):
    title: str
    icon: str
    effect: str
    colour: tuple[str, ...]


KINDS = {
    CLEAR: Kind("Clear", "check", "Nothing is in the way.", ("Green lights, and an empty street.",)),
    DEAD_END: Kind(
        "Dead End", "octagon-x", "The only way out is the way in. A quarry cornered here is at −20 against capture.",
        ("The street ends in a wall of scaffolding.", "Black water, where the map promised a bridge.",
         "A hearse has broken down across both lanes.", "Bollards, and beyond them only steps."),
    ),
    POTENTIAL: Kind(
        "Potential Hazard", "package", "With a Pilot check the quarry can make it a Hazard for the pursuers.",
        ("Beer kegs stand three high on a dray.", "A painter’s ladder leans out over the kerb.",
         "One rope holds a stack of drainpipes.", "A fire hydrant stands just on the apex."),
    ),
    HAZARD: Kind(
        "Hazard", "triangle-alert", "Every car takes a Pilot check, and is stuck until it passes one.",
        ("Two trams are closing on one gap.", "Wet cobbles, and a bend like a fish hook.",
         "The road is up, but for one plank.", "A furniture van is reversing, slowly."),
    ),
    INNOCENTS: Kind(
        "Innocents", "users", "Stop and lose a move, or take a Pilot check to miss them.",
        ("A wedding spills out of a restaurant.", "The cinema is turning out.",
         "A night nurse wheels a pram off the kerb.", "A brass band is walking home, still playing."),
    ),
    LOST_EM: Kind(
        "Lost ’em", "cloud-fog", "A quarry who enters is away. A pursuer who enters is out of the chase.",
        ("Five hundred taxis leave the stadium at once.", "River fog, as thick as felt.",
         "Six exits from one roundabout, and no lamps.", "The night shift pours out of the car works."),
    ),
}  # fmt: skip

ARMOR = {"Light Armor": 10, "Medium Armor": 20, "Heavy Armor": 30}
OIL, SMOKE, SPIKES = "Oil Slick", "Smoke Screen", "Spikestrip"
BOOST, TIRE_REPAIR, SENSORS, HARDENED = "Performance Boost", "Auto Tire Repair", "Sensor Suite", "Hardened"
GADGETS = {
    OIL: "Left on this circle. The next enemy to enter takes a Pilot check at −20, and is stuck if he fails.",
    SMOKE: "For the rest of this turn, enemies within a circle drive at −20, and shots to or from this car are at −40.",
    SPIKES: "Left on this circle. The next enemy to enter takes a Pilot check, or drives at −20 from then on.",
}
UPGRADES = (*ARMOR, *GADGETS, BOOST, TIRE_REPAIR, SENSORS, HARDENED)

WINNING_SCORE = 100
AN_INNOCENT = 25
"""What each one who is harmed takes off the mission score."""

MOST_ACTIONS = 4
"""Past this many the checks could only pass on the 6% that always does, and a gun would be emptied every turn."""
