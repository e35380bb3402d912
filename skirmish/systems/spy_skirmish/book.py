"""The book's numbers and tables. Lengths are in inches. House values are ours, where the book has none."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.rolls import Modifier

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


RANKS = {
    "agent": Rank(AGENTS, (6, 3, 4), 10, 3, "glasses"),
    "goon": Rank(ANTAGONISTS, (4, 3, 2), 6, 0, "shield", hits=1),
    "henchman": Rank(ANTAGONISTS, (4, 3, 2), 7, 0, "swords", hits=2),
    "lieutenant": Rank(ANTAGONISTS, (4, 3, 2), 8, 0, "star"),
    "rogue": Rank(ANTAGONISTS, (6, 3, 4), 10, 2, "venetian-mask"),
    "boss": Rank(ANTAGONISTS, (6, 3, 4), 10, 3, "crown"),
    "civilian": Rank(CIVILIANS, (2, 3, 1), 10, 0, "user", hits=1),
}


class Ability(NamedTuple):
    ranks: tuple[str, ...]
    effect: str


_TRAINED = ("agent", "rogue", "boss")
ABILITIES = {
    "crackshot": Ability(_TRAINED, "Pistols reach 8″, as Long range."),
    "sex appeal": Ability(_TRAINED, "A Guard she charms ignores her, but will not let her past."),
    "softly softly": Ability(_TRAINED, "Guards add 1 to their Disturbed rolls."),
    "debonair": Ability(_TRAINED, "A female Lieutenant must roll her Cool or less to attack him."),
    "ruthless": Ability(_TRAINED, "Adds 1 in melee."),
    "human shield": Ability(("boss",), "On a 4 or more, a hit falls on a Goon within 2″."),
    "monologue": Ability(("boss",), "Once, Agents in sight within 10″ pass Cool on 2d6 or lose a move."),
    "escape hatch": Ability(("boss",), "Once, after a hit, he vanishes to his hatch."),
    "paranoid": Ability(("boss",), "Guards within 10″ take −1 on Disturbed rolls."),
    "quick draw": Ability(("rogue",), "Shoots before everyone else."),
    "knows the playbook": Ability(("rogue",), "Softly Softly fails within 10″."),
}

BANDS = ("Short", "Medium", "Long")


class Weapon(NamedTuple):
    """`ranges` and `scores` run Short, Medium, Long. A melee weapon has neither."""

    kind: str
    ranges: tuple[float, ...] = ()
    scores: tuple[int, ...] = ()
    silenced: bool = False
    scoped: bool = False


def _guns() -> Iterator[tuple[str, Weapon]]:
    """Any gun may have a scope, and the two smallest a silencer."""
    for gun in _GUNS:
        yield gun.kind, gun
        yield f"scoped {gun.kind}", gun._replace(scoped=True)
        if gun.kind in ("pistol", "smg"):
            yield f"silenced {gun.kind}", gun._replace(silenced=True)
            yield f"silenced scoped {gun.kind}", gun._replace(silenced=True, scoped=True)


_GUNS = (
    Weapon("pistol", (2, 4, 5), (4, 6, 8)),
    Weapon("smg", (10, 30, 50), (3, 5, 9)),
    Weapon("rifle", (20, 100, 200), (4, 5, 7)),
    Weapon("mg", (20, 100, 200), (4, 5, 7)),
)
WEAPONS = dict(_guns()) | {kind: Weapon(kind) for kind in ("cosh", "sword", "knife", "club", "cs gas")}

SITUATIONS = {
    "hard_cover": Modifier("hard cover", +2),
    "soft_cover": Modifier("soft cover", +1),
    "target_running": Modifier("target running", +1),
    "firing_back": Modifier("target is firing back", +2),
    "scope": Modifier("scope", -2),
    "running": Modifier("running", +1),
    "still": Modifier("stood still", -1),
    "under_fire": Modifier("under fire", +2),
}
"""They are added to the score needed, so a plus is bad for the shooter. Their ids are stored in saves."""

GRENADES = {"frag": "fragmentation grenade", "gas": "gas grenade", "stun": "stun grenade"}
EFFECTS = {"frag": "takes a hit", "gas": "sleeps for d6 turns", "stun": "is blinded for d3 turns"}


def kit_name(name: str) -> str:
    """A weapon as the screen spells it."""
    return " ".join(word.upper() if word in ("smg", "mg", "cs") else word for word in name.split())
