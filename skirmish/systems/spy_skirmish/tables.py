"""The book's numbers. Those marked as house values are ours, where the book has none."""

from typing import NamedTuple

AGENTS, ANTAGONISTS, CIVILIANS = "agents", "antagonists", "civilians"

WALK, RUN = 15.0, 20.0
QUIET_MOVE = 5.0
HEARING = 5.0
TETHER = 5.0
LONGEST_PATROL = 15.0
DRAG = 5.0
THROW = 10.0
DRIVE, DRIVE_PER_TURN = 40.0, 5.0
CAMERA_ARC = 45.0
CRACKSHOT_RANGE = 8.0
MOST_WEAPONS = 2
JUMPY_BELOW = 4

# House values.
CIVILIAN_SIGHT, CIVILIAN_ARC = 10.0, 90.0
SEATS = ((0.6, -0.5), (0.6, 0.5), (-0.6, -0.5), (-0.6, 0.5))
SHIELD_RANGE, PRESENCE = 2.0, 10.0


class Rank(NamedTuple):
    side: str
    profile: tuple[int, int, int]
    cap: int
    abilities: int
    icon: str


RANKS = {
    "agent": Rank(AGENTS, (6, 3, 4), 10, 3, "glasses"),
    "goon": Rank(ANTAGONISTS, (4, 3, 2), 6, 0, "shield"),
    "henchman": Rank(ANTAGONISTS, (4, 3, 2), 7, 0, "swords"),
    "lieutenant": Rank(ANTAGONISTS, (4, 3, 2), 8, 0, "star"),
    "rogue": Rank(ANTAGONISTS, (6, 3, 4), 10, 2, "venetian-mask"),
    "boss": Rank(ANTAGONISTS, (6, 3, 4), 10, 3, "crown"),
    "civilian": Rank(CIVILIANS, (2, 3, 1), 10, 0, "user"),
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


_GUNS = (
    Weapon("pistol", (2, 4, 5), (4, 6, 8)),
    Weapon("smg", (10, 30, 50), (3, 5, 9)),
    Weapon("rifle", (20, 100, 200), (4, 5, 7)),
    Weapon("mg", (20, 100, 200), (4, 5, 7)),
)
WEAPONS = {
    "silenced " * silenced + "scoped " * scoped + gun.kind: gun._replace(silenced=silenced, scoped=scoped)
    for gun in _GUNS
    for silenced in ((False, True) if gun.kind in ("pistol", "smg") else (False,))
    for scoped in (False, True)
} | {kind: Weapon(kind) for kind in ("cosh", "sword", "knife", "club", "cs gas")}

GRENADES = {"frag": "fragmentation grenade", "gas": "gas grenade", "stun": "stun grenade"}


def kit_name(name: str) -> str:
    """A weapon as the screen spells it."""
    return " ".join(word.upper() if word in ("smg", "mg", "cs") else word for word in name.split())
