"""The book's numbers and tables: attributes, skills, talents, genres, stock NPCs, ranges and kit."""

from functools import lru_cache
from typing import Any, NamedTuple

from skirmish.engine.values import signed
from skirmish.geometry.plane import CONTACT, SLACK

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


SKILLS = {
    "acrobatics": Skill((THIEF,), "Dodging a blow"),
    "analysis": Skill((HACKER,)),
    "athletics": Skill((POINTMAN,), "Climbing, and chases on foot"),
    "close combat": Skill((POINTMAN, THIEF), "Hand weapons, and parrying with them"),
    "coerce": Skill((POINTMAN,), "Making an enemy falter or give up"),
    "computers": Skill((HACKER,), "Routine work at a terminal, and restarting a computer"),
    "contacts": Skill((HACKER,)),
    "cypher": Skill((HACKER,)),
    "deception": Skill((THIEF,), "Bluffing past a guard, and disguises"),
    "determination": Skill((POINTMAN,), "Standing up to threats"),
    "drive": Skill((POINTMAN,), "Chases in any vehicle"),
    "electronics": Skill((HACKER,)),
    "explosives": Skill((POINTMAN,), "Grenades and the RPG"),
    "forgery": Skill((HACKER,)),
    "hacking": Skill((HACKER,), "Breaking into a System"),
    "indigenous knowledge": Skill((HACKER,)),
    "intimidate": Skill((POINTMAN,), "Making an enemy falter or give up"),
    "knives": Skill((THIEF,), "Knives, held or thrown"),
    "mechanics": Skill((HACKER,)),
    "medical science": Skill((HACKER,), "The team heals 2 more a day between missions"),
    "perception": Skill((THIEF,), "Initiative, spotting a sneak, dodging what is thrown"),
    "pistols": Skill((POINTMAN,), "Pistols"),
    "rifles": Skill((POINTMAN,), "Every two-handed gun, and the Uzi"),
    "science": Skill((HACKER,)),
    "security": Skill((HACKER,), "Locks and cameras"),
    "stash": Skill((THIEF,)),
    "stealth": Skill((THIEF,), "Sneaking past guards and cameras"),
    "streetwise": Skill((THIEF,)),
    "survival": Skill((POINTMAN,)),
    "unarmed combat": Skill((POINTMAN, THIEF), "Bare hands"),
}

BODY_OF_STEEL, CHAMPION, CLEVER_SHOT, DEVILISH_CHARM = "body of steel", "champion", "clever shot", "devilish charm"
DUAL_WIELDING, LOOK_OUT, LUCKY_DEVIL, MASSIVE_ATTACK = "dual wielding", "look out", "lucky devil", "massive attack"
NIMBLE, PRECISE_SHOT, SIXTH_SENSE = "nimble", "precise shot", "sixth sense"
TALENTS = {
    BODY_OF_STEEL: "Every hit on him does 2 less damage.",
    CHAMPION: "+2 to attack and to damage against the enemies of his cause.",
    CLEVER_SHOT: "He may shoot and throw with Hacker.",
    DEVILISH_CHARM: "+3 to Coerce and Deception.",
    DUAL_WIELDING: "With a hand weapon and any other, he parries without losing his action.",
    LOOK_OUT: "On a dodge check he takes a hit that was meant for a friend within 2″.",
    LUCKY_DEVIL: "Once a mission, he rerolls a failed check.",
    MASSIVE_ATTACK: "Once a mission, he adds Pointman to a blow’s damage.",
    NIMBLE: "One dodge a turn does not cost his action.",
    PRECISE_SHOT: "Once a mission, he adds Thief to a shot’s damage.",
    SIXTH_SENSE: "On a 4 or more he is not surprised, and acts first.",
}
STORY_TALENTS = ("craftsman", "leadership", "specialist", "survivalist")
"""These need a game master. A file may give them, and they show on the card."""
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


GENRES = {
    "ace": Genre("ACE", "ace", concealment=True, exposure=True),
    "ronin": Genre("Ronin", "ronin", concealment=True, exposure=False),
    "lone wolf": Genre("Lone Wolf", "", concealment=True, exposure=False, advances=4),
    "miranda rights": Genre("Miranda Rights", "law enforcement", concealment=False, exposure=False),
}

_JACKET = "bulletproof jacket"
NPCS: dict[str, dict[str, Any]] = {
    "young hacker": {
        POINTMAN: 2, HACKER: 5, THIEF: 3, "hp": 8, "defense": 6, "fate": 2, "icon": "glasses",
        "skills": ("computers", "electronics", "hacking"), "talents": (LUCKY_DEVIL,), "gear": ("memory wipe",),
    },
    "thug": {
        POINTMAN: 5, HACKER: 2, THIEF: 3, "hp": 11, "defense": 10, "fate": 0, "icon": "shield",
        "skills": ("intimidate", "pistols", "rifles"), "armor": _JACKET, "weapons": ("pistol",),
    },
    "civilian": {POINTMAN: 2, HACKER: 1, THIEF: 2, "hp": 8, "defense": 6, "fate": 0, "icon": "user"},
    "special forces": {
        POINTMAN: 6, HACKER: 3, THIEF: 2, "hp": 16, "defense": 10, "fate": 2, "icon": "swords",
        "skills": ("close combat", "determination", "explosives", "pistols", "rifles"),
        "talents": (CHAMPION, "leadership", MASSIVE_ATTACK), "causes": ("patriotism",),
        "armor": _JACKET, "weapons": ("assault rifle",),
    },
    "jewel thief": {
        POINTMAN: 3, HACKER: 4, THIEF: 6, "hp": 9, "defense": 8, "fate": 4, "icon": "venetian-mask",
        "skills": ("acrobatics", "cypher", "security", "stash"), "talents": (NIMBLE, PRECISE_SHOT),
        "gear": ("climbing gear",), "weapons": ("pistol",),
    },
}  # fmt: skip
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
    band: int
    cost: int
    rate: str = SINGLE
    held: bool = False
    halved: bool = False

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
WEAPONS = {
    UNARMED: Weapon(("unarmed combat",), 1, 0, MELEE, 0, held=True, halved=True),
    KNIFE: Weapon(("close combat", "knives"), 1, -1, CLOSE, 50, held=True),
    GARROTTE: Weapon(("close combat",), 1, 0, MELEE, 100, held=True),
    "brass knuckles": Weapon(("close combat",), 1, 0, MELEE, 75, held=True),
    "police baton": Weapon(("close combat",), 1, 2, MELEE, 100, held=True),
    PISTOL: Weapon(("pistols",), 2, 0, MEDIUM, 500, SEMI),
    "assault rifle": Weapon(("rifles",), 3, 0, LONG, 1000, BURST),
    MACHINE_GUN: Weapon(("rifles",), 3, 3, MEDIUM, 1250, BURST),
    RPG: Weapon(("explosives",), 5, 0, LONG, 3000),
    SHOTGUN: Weapon(("rifles",), 2, 3, CLOSE, 600),
    GRENADE: Weapon(("explosives",), 4, 0, CLOSE, 100),
    "sniper rifle": Weapon(("rifles",), 3, 0, FAR, 3000),
    "uzi": Weapon(("rifles",), 3, 1, MEDIUM, 750, AUTO),
}
THROWN = (KNIFE, GRENADE)
GUNNERY = (MACHINE_GUN, RPG)
ALIASES = {
    "knife": KNIFE, "garrote": GARROTTE, "knuckle": "brass knuckles", "baton": "police baton", "hmg": MACHINE_GUN,
    "rifle": "assault rifle", "fist": UNARMED, "jacket": "bulletproof jacket", "bulletproofvest": "bulletproof jacket",
    "hiddenarmouredsuit": "hidden-armored suit", "computermemorywipe": "memory wipe", "awarenes": "perception",
    "closecombatweapon": "close combat", "medical": "medical science", "typicalcivilian": "civilian",
    "truck": "suv", "trucksuv": "suv", "helicopter": "standard helicopter", "dualwield": "dual wielding",
}  # fmt: skip


class Armor(NamedTuple):
    bonus: int
    cost: int


ARMOR = {
    "bulletproof jacket": Armor(1, 500),
    "hidden-armored suit": Armor(2, 750),
    "heavy tactical gear": Armor(3, 1000),
}


class Gear(NamedTuple):
    cost: int
    effect: str = "Of use where a scenario’s task needs it."


SAFE_CRACKER, CLIMBING_GEAR, ADVANCED_COMPUTER = "safe cracker", "climbing gear", "advanced hacking computer"
GOGGLES, DISGUISE_KIT, GRAPNEL_BELT, JETPACK = "night-vision goggles", "disguise kit", "grapnel belt", "jetpack"
GEAR = {
    CLIMBING_GEAR: Gear(200, "+3 to climb where others would fall."),
    DISGUISE_KIT: Gear(800, "+4 to start a mission in disguise, and so gain no Exposure."),
    "camera glasses": Gear(1000),
    "explosives detector": Gear(1200),
    GRAPNEL_BELT: Gear(1500, "He never falls."),
    "memory wipe": Gear(1600),
    SAFE_CRACKER: Gear(2000, "+2 to open a safe."),
    "poison ring": Gear(2000),
    GOGGLES: Gear(4000, "Darkness hides nobody from him."),
    ADVANCED_COMPUTER: Gear(10_000, "+3 to hack."),
    JETPACK: Gear(12_000, "He never falls."),
}
BEST_COMPUTER = 5  # The highest Rating. A house value.
COMPUTER_COST = 400  # For each point of Rating. A house value.

ON_FOOT, HORSE, WHEELS, WINGS = 0, 2, 4, 6


class Vehicle(NamedTuple):
    """The faster of two adds the difference between their `speed`s to a chase roll."""

    armor: int
    body: int
    maneuver: int
    shift: int
    cost: int
    icon: str = "car"
    speed: int = WHEELS


FOOT, MOTORCYCLE = "on foot", "motorcycle"
VEHICLES = {
    MOTORCYCLE: Vehicle(1, 10, 2, 1, 1000, "bike"),
    "sedan": Vehicle(2, 20, 1, 1, 15_000),
    "sports car": Vehicle(2, 15, 2, 1, 20_000),
    "suv": Vehicle(2, 25, 0, 1, 15_000),
    "heavy truck": Vehicle(5, 35, 0, 1, 20_000, "truck"),
    "jeep": Vehicle(5, 25, 1, 1, 17_500),
    "limo": Vehicle(5, 30, -1, 1, 45_000),
    "armored car": Vehicle(10, 10, 0, 1, 100_000, "truck"),
    "tank": Vehicle(12, 40, -3, 1, 2_500_000, "shield"),
    "standard helicopter": Vehicle(5, 25, 1, 1, 120_000, "helicopter", WINGS),
    "assault chopper": Vehicle(10, 30, 1, 1, 1_750_000, "helicopter", WINGS),
    "speedboat": Vehicle(2, 2, 1, 1, 17_500, "ship"),
    "cargo ship": Vehicle(20, 20, -2, 2, 4_000_000, "ship"),
    "private plane": Vehicle(10, 10, 0, 1, 370_000, "plane", WINGS),
    "gunboat": Vehicle(0, 25, 2, 2, 25_000, "ship"),
    "assault boat": Vehicle(10, 60, -2, 2, 250_000, "ship"),
    FOOT: Vehicle(0, 0, 0, 0, 0, "footprints", ON_FOOT),
    "horse": Vehicle(0, 0, 0, 0, 0, "paw-print", HORSE),
}
"""The last two have no Body, and cannot be shot at apart from their riders."""
