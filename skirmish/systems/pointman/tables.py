"""The book's attributes, skills, talents, genres and stock NPCs."""

from functools import lru_cache
from typing import Any, NamedTuple

AGENTS, OPPOSITION = SIDES = ("agents", "opposition")
CIVILIANS = "civilians"

POINTMAN, HACKER, THIEF = ATTRIBUTES = ("pointman", "hacker", "thief")
LEVELS, HIGHEST_AT_FIRST, SKILLS_AT_FIRST = 10, 6, 3
SKILLED, FAVOUR, SERIOUS_WOUNDS, FATE_BOOST = 2, 2, -3, 2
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
