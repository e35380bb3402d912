"""The book's numbers and tables: attributes, skills, talents, genres, stock NPCs, ranges and kit."""

from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from skirmish.engine.values import signed
from skirmish.geometry.plane import CONTACT, SLACK
from skirmish.rules.schema import or_named
from skirmish.rules.tables import Tables

TABLES = Tables(__file__)

AGENTS, OPPOSITION = SIDES = ("agents", "opposition")
CIVILIANS = "civilians"

POINTMAN, HACKER, THIEF = ATTRIBUTES = ("pointman", "hacker", "thief")
LEVELS = 10  # To share among a new agent's attributes, or a group template's.
HIGHEST_AT_FIRST = 6
SKILLS_AT_FIRST = 3
SKILLED = 2  # What a skill adds to a check.
FAVOUR = 2  # What circumstances add to one, or take off it.
SERIOUS_WOUNDS = -3
FATE_BOOST = 2
EASY, ROUTINE, CHALLENGING, HARD, EXTREME = 5, 7, 9, 11, 16
DIFFICULTIES = {"easy": EASY, "routine": ROUTINE, "challenging": CHALLENGING, "hard": HARD, "extreme": EXTREME}
LOCATIONS = {1: "head", 2: "torso", 3: "torso", 4: "torso", 5: "arms", 6: "legs"}
CALLED_SHOT = -4


class Skill(NamedTuple):
    """With two attributes, the higher counts. One with no `use` matters only where a scenario's task names it."""

    attributes: tuple[str, ...]
    use: str = ""


SKILLS = TABLES.read("skills", dict[str, Skill])

BODY_OF_STEEL, CHAMPION, CLEVER_SHOT, DEVILISH_CHARM = "body of steel", "champion", "clever shot", "devilish charm"
DUAL_WIELDING, LOOK_OUT, LUCKY_DEVIL, MASSIVE_ATTACK = "dual wielding", "look out", "lucky devil", "massive attack"
NIMBLE, PRECISE_SHOT, SIXTH_SENSE = "nimble", "precise shot", "sixth sense"
TALENTS = TABLES.read("talents", dict[str, str])
CRAFTSMAN, LEADERSHIP, SPECIALIST, SURVIVALIST = STORY_TALENTS = (
    "craftsman",
    "leadership",
    "specialist",
    "survivalist",
)
"""These have an effect only in a campaign. A file may give them, and they show on the card."""
CAUSES = ("patriotism", "justice", "freedom", "revenge")
"""Those that the builder offers. A file may name any."""

TEMPLATES = {"ronin": (3, 3, 4), "hackers": (1, 8, 1), "law enforcement": (5, 3, 2), "ace": (4, 3, 3)}


class Genre(NamedTuple):
    """`template` is its usual group template, and is empty where it has none."""

    title: str
    template: str
    concealment: bool
    exposure: bool
    advances: int = 0


GENRES = TABLES.read("genres", dict[str, Genre])

NPCS = TABLES.read("npcs", dict[str, dict[str, Any]])
"""As printed, though several break the formulas for hit points, Defense and Fate."""


@lru_cache(256)
def title(name: str) -> str:
    """A skill, talent or piece of kit as the screen spells it."""
    words = (w.upper() if w in ("rpg", "suv", "ace") else w if w == "of" else w.capitalize() for w in name.split())
    return " ".join(words)


MELEE, CLOSE, MEDIUM, LONG, FAR = range(5)
BANDS = ("Melee", "Close", "Medium", "Long", "Far")
REACHES = (CONTACT, 5.0, 15.0, 50.0, 150.0)
"""Where each band ends, in inches of two yards. House values."""
MONEY = 3000
NO_COVER, LIGHT_COVER, MEDIUM_COVER, HEAVY_COVER = range(4)
COVERS = (("", 0), ("Light cover", 2), ("Medium cover", 4), ("Heavy cover", 6))

SINGLE, SEMI, BURST, AUTO = "single", "semi", "burst", "auto"
SPLITS = {SEMI: (2, -2), BURST: (3, -3)}
"""The most targets that a rate of fire takes, and its penalty against them all."""
SPRAY_STEP = -2


def band_at(gap: float) -> int:
    """Past Far it is one more than Far."""
    return sum(gap > reach + SLACK for reach in REACHES)


def band_name(band: int) -> str:
    return BANDS[band] if band <= FAR else "Beyond Far"


class Weapon(NamedTuple):
    """Of two skills the better counts. A `held` one is used in melee, and thrown if its `band` is longer."""

    skills: tuple[str, ...]
    dice: int
    plus: int
    band: Annotated[int, or_named("band", {name: band for band, name in enumerate(BANDS)})]
    cost: int
    rate: str = SINGLE
    held: bool = False
    halved: bool = False
    quiet: bool = False

    @property
    def most(self) -> int:
        """Its damage when no die explodes, which is also the most that a margin adds."""
        return (3 if self.halved else 6) * self.dice + self.plus

    @property
    def usual(self) -> float:
        """Its average damage before the margin. A die that explodes comes to 4.2."""
        return 4.2 * self.dice / (2 if self.halved else 1) + self.plus

    @property
    def code(self) -> str:
        return f"{self.dice}d6{'/2' if self.halved else ''}{signed(self.plus) if self.plus else ''}"


UNARMED, KNIFE, GARROTTE, PISTOL = "unarmed", "combat knife", "garrotte", "pistol"
SHOTGUN, GRENADE, RPG, MACHINE_GUN = "shotgun", "grenade", "rpg", "heavy machine gun"
WEAPONS = TABLES.read("weapons", dict[str, Weapon])
THROWN = (KNIFE, GRENADE)
GUNNERY = (MACHINE_GUN, RPG)
ALIASES = TABLES.read("aliases", dict[str, str])


class Armor(NamedTuple):
    bonus: int
    cost: int


ARMOR = TABLES.read("armor", dict[str, Armor])


FOR_TASKS = "Of use where a scenario’s task needs it."


class Gear(NamedTuple):
    cost: int
    effect: str = FOR_TASKS


SAFE_CRACKER, CLIMBING_GEAR, ADVANCED_COMPUTER = "safe cracker", "climbing gear", "advanced hacking computer"
GOGGLES, DISGUISE_KIT, GRAPNEL_BELT, JETPACK = "night-vision goggles", "disguise kit", "grapnel belt", "jetpack"
GEAR = TABLES.read("gear", dict[str, Gear])
BEST_COMPUTER = 5  # The highest Rating. A house value.
COMPUTER_COST = 400  # For each point of Rating. A house value.

SPEEDS = {"feet": 0, "hooves": 2, "wheels": 4, "wings": 6}


class Vehicle(NamedTuple):
    """The faster of two adds the difference between their `speed`s to a chase roll."""

    armor: int
    body: int
    maneuver: int
    shift: int
    cost: int
    icon: str = "car"
    speed: Annotated[int, or_named("speed", SPEEDS)] = SPEEDS["wheels"]


FOOT, MOTORCYCLE = "on foot", "motorcycle"
VEHICLES = TABLES.read("vehicles", dict[str, Vehicle])
"""The last two have no Body, and cannot be shot at apart from their riders."""
