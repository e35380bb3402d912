"""The book's numbers and tables. Lengths are in inches. House values are ours, where the book has none."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.rolls import Modifier
from skirmish.rules.tables import Tables

TABLES = Tables(__file__)

AGENTS, ANTAGONISTS, CIVILIANS = "agents", "antagonists", "civilians"

WALK = 15.0
RUN = 20.0
QUIET_MOVE = 5.0  # A longer move is easier to hear.
HEARING = 5.0
TETHER = 5.0  # How far a Static Guard strays from his post.
STEP_OUT = 2.0  # A Static Guard's move away from his post.
STEP_ASIDE = 3.0  # And his move after turning left or right.
LONGEST_PATROL = 15.0
DRAG = 5.0
THROW = 10.0
DRIVE = 40.0
DRIVE_PER_TURN = 5.0  # A vehicle earns a turn of 90° for each such length.
CAMERA_ARC = 45.0
MOST_CAMERAS = 4
CRACKSHOT_RANGE = 8.0
MOST_WEAPONS = 2
JUMPY_BELOW = 4  # An Agent with less Cool may fire at someone who is out of range.
OOF = 4  # A melee won by so much is a knock-out.
ARGH = 7  # And by so much, a kill.

# House values.
CIVILIAN_SIGHT = 10.0
CIVILIAN_ARC = 90.0
SEATS = ((0.6, -0.5), (0.6, 0.5), (-0.6, -0.5), (-0.6, 0.5))  # Forward and right of a vehicle's centre.
SHIELD_RANGE = 2.0  # How near a Goon must be to serve as a Human Shield.
SURPRISE = 2  # What lying in wait adds in the melee that follows.
PRESENCE = 10.0  # The reach of Monologue, Paranoid and Knows the Playbook.

STATS = ("cool", "brains", "brawn")


class Rank(NamedTuple):
    """`profile` gives the usual `STATS`. So many `hits` kill; with none given, each hit costs a point of Brawn."""

    side: str
    profile: tuple[int, int, int]
    cap: int
    abilities: int
    icon: str
    hits: int = 0


RANKS = TABLES.read("ranks", dict[str, Rank])


class Ability(NamedTuple):
    ranks: tuple[str, ...]
    effect: str


ABILITIES = TABLES.read("abilities", dict[str, Ability])

BANDS = ("Short", "Medium", "Long")


class Weapon(NamedTuple):
    """`ranges` and `scores` run Short, Medium, Long. A melee weapon has neither, and adds `melee` instead."""

    kind: str
    ranges: tuple[float, ...] = ()
    scores: tuple[int, ...] = ()
    silenced: bool = False
    scoped: bool = False
    melee: int = 1


def _guns() -> Iterator[tuple[str, Weapon]]:
    """Any gun may have a scope, and the two smallest a silencer."""
    for gun in TABLES.read("guns", dict[str, Weapon]).values():
        yield gun.kind, gun
        yield f"scoped {gun.kind}", gun._replace(scoped=True)
        if gun.kind in ("pistol", "smg"):
            yield f"silenced {gun.kind}", gun._replace(silenced=True)
            yield f"silenced scoped {gun.kind}", gun._replace(silenced=True, scoped=True)


WEAPONS = dict(_guns()) | {kind: Weapon(kind) for kind in ("cosh", "sword", "knife", "club", "cs gas")}

SITUATIONS = TABLES.read("situations", dict[str, Modifier])
"""They are added to the score needed, so a plus is bad for the shooter. Their ids are stored in saves."""

GRENADES = {"frag": "fragmentation grenade", "gas": "gas grenade", "stun": "stun grenade"}
EFFECTS = {"frag": "takes a hit", "gas": "sleeps for d6 turns", "stun": "is blinded for d3 turns"}


def kit_name(name: str) -> str:
    """A weapon as the screen spells it."""
    return " ".join(word.upper() if word in ("smg", "mg", "cs") else word for word in name.split())
