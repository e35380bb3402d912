"""The manual's numbers and tables: dossiers, kit, hit locations and firearm maneuvers."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from skirmish.engine.rolls import Modifier
from skirmish.rules.tables import Tables

TABLES = Tables(__file__)

# Dossiers.

ABILITIES = ("str", "dex", "log", "wil")
SKILLS = TABLES.read("skills", dict[str, str])
TRAINED_ONLY = ("leader", "medic", "technician")
DODGING, INTIMIDATING, RESISTING = TALENTS = ("dodging", "intimidating", "resisting")
BONES = 3
MINOR_BP = 10
MINOR_INITIATIVE = 5
HIGH = 65
"""An ability of this much adds to INIT or MOV."""


def half(value: int) -> int:
    """Halves round up throughout."""
    return (value + 1) // 2


def dex_bonus(dex: int) -> int:
    """+1 damage for each 5, or part of 5, over 60. The formula is ours: the manual shows only +3 for DEX 71."""
    return max(0, ceil((dex - 60) / 5))


class Dossier(NamedTuple):
    """A minor NPC has one `score` for everything. `given` scores stand in place of those that would be worked out."""

    abilities: tuple[int, int, int, int] = (50, 50, 50, 50)
    primary: str = ""
    secondary: str = ""
    levels: tuple[tuple[str, int], ...] = ()
    score: int | None = None
    damage_bonus: int = 0
    given: tuple[tuple[str, int], ...] = ()
    maneuvers: tuple[str, ...] = ()
    backgrounds: tuple[str, ...] = ()
    talent: str = ""

    @property
    def minor(self) -> bool:
        return self.score is not None

    def level(self, skill: str) -> int:
        return dict(self.levels).get(skill, 0)


@lru_cache(2_000)
def scores(dossier: Dossier) -> dict[str, int]:
    """Every ability and skill, with "bp", "init" and "mov"."""
    if dossier.score is not None:
        found = dict.fromkeys((*ABILITIES, *SKILLS), dossier.score) | {"bp": MINOR_BP, "init": 1, "mov": 8}
        return found | dict(dossier.given)
    found, levels = dict(zip(ABILITIES, dossier.abilities, strict=True)), dict(dossier.levels)
    ranks = {dossier.secondary: 10, dossier.primary: 20}
    for skill, ability in SKILLS.items():
        level, rank = levels.get(skill, 0), ranks.get(skill, 0)
        found[skill] = half(found[ability]) + 10 * level + rank if level or skill not in TRAINED_ONLY else 0
    strong, deft, sharp = (found[ability] >= HIGH for ability in ("str", "dex", "log"))
    return found | {"bp": half(found["str"]), "init": 1 + deft + sharp, "mov": 8 + deft + strong} | dict(dossier.given)


# Kit. The manual rates no gun but pistols, and no armour but the vest.

SHORT, MEDIUM, LONG = BANDS = ("Short", "Medium", "Long")


class Gun(NamedTuple):
    """It does `dice` d10s and `plus`, out to the band `reach`."""

    dice: int
    plus: int
    reach: str
    rounds: int
    accuracy: int = 0
    bursts: bool = False
    loaded_with: str = "magazine"
    conceal: int | None = None
    """What it adds to the Thief check that hides it from a search. With None it is too long to hide."""

    @property
    def takes_a_silencer(self) -> bool:
        """A revolver or a shotgun does not."""
        return self.loaded_with == "magazine"


GUNS = TABLES.read("guns", dict[str, Gun])
PISTOLS = frozenset(GUNS) - {"Submachine Gun", "Shotgun", "Rifle"}
BURST_ROUNDS = 5
BURST_BONUS = 10
HEAVIER_CALIBER = 2
"""What it adds to a gun's damage."""

HAND_WEAPONS = ("Club", "Knife")
FRAG, FLASH_BANG = GRENADES = ("Fragmentation", "Flash-Bang")

ALIASES = TABLES.read("aliases", dict[str, str])

FULL_METAL, PIERCING, SOFT_POINT, HOLLOW_POINT, GLASER, TRACER = AMMUNITION = (
    "Full Metal Jacket", "Armor Piercing", "Soft Point", "Hollow Point", "Glaser", "Tracer",
)  # fmt: skip

ARMOR = {"Leather Jacket": 1, "Bardentic Clothes": 3, "Bullet Proof Vest": 5, "Impact Suit": 7, "Body Armor": 10}

TRAVELER = "Traveler’s"
LIFESTYLES = {TRAVELER: 10, "Extravagant": 20}
"""What each adds to a bribe."""


AMMUNITION_DAMAGE = {PIERCING: -2, HOLLOW_POINT: 3}
"""What a kind of round adds to a gun's damage code, whatever it hits."""


def through(damage: int, ammunition: str, resistance: int, hardened: int = 0, *, halvings: int = 0) -> int:
    """The BP that a bullet takes. The ammunition is part of the damage, which is then halved, and DR comes off last.

    Armour-piercing rounds ignore all but the `hardened` part of the DR.
    """
    damage += AMMUNITION_DAMAGE.get(ammunition, 0)
    if ammunition == PIERCING:
        resistance = hardened
    elif ammunition == SOFT_POINT and resistance:
        resistance *= 2
    elif ammunition == SOFT_POINT:
        damage += 2
    elif ammunition == HOLLOW_POINT and resistance:
        halvings += 1
    elif ammunition == GLASER and resistance:
        damage -= 1
    for _ in range(halvings):
        damage = half(damage)
    return max(0, damage - resistance)


# The nine hit locations.

AREAS = ("head", "chest", "abdomen", "right arm", "left arm", "right hand", "left hand", "right leg", "left leg")
HEAD, CHEST, ABDOMEN, RIGHT_ARM, LEFT_ARM, RIGHT_HAND, LEFT_HAND, RIGHT_LEG, LEFT_LEG = range(9)
VITAL, LEGS = (HEAD, CHEST, ABDOMEN), (RIGHT_LEG, LEFT_LEG)
WOUNDED = -10
"""On a check that uses a part with half its BP or less."""

_HANDS = (RIGHT_HAND, LEFT_HAND)
_USED_BY = {
    "soldier": (RIGHT_ARM, RIGHT_HAND), "martial arts": (CHEST, RIGHT_ARM, LEFT_ARM),
    "dex": (ABDOMEN, *LEGS), "thief": _HANDS, "technician": _HANDS, "medic": _HANDS, "pilot": _HANDS,
}  # fmt: skip

Body = tuple[int, ...]
"""The BP left in each location, in the order of `AREAS`."""


def area_at(ones: int) -> int:
    """The chest has two digits."""
    return ones - 1 if ones > 1 else ones


def within_bump(ones: int, level: int) -> list[int]:
    return sorted({area_at(digit) for digit in range(max(0, ones - level), min(9, ones + level) + 1)})


def called_shot(area: int) -> Modifier:
    return Modifier(f"Called shot: {AREAS[area]}", -20 if area in (CHEST, ABDOMEN) else -40)


def vitality(body: Body) -> int:
    """He is out when any vital area is, so the weakest stands for his BP."""
    return min(body[area] for area in VITAL)


def adjusted(body: Body, area: int, amount: int) -> Body:
    return (*body[:area], max(0, body[area] + amount), *body[area + 1 :])


def hampered(body: Body, full: int, skill: str) -> list[Modifier]:
    """Any check that is not made with the body is made with the head."""
    used = _USED_BY.get(skill, (HEAD,)) if body else ()
    return [Modifier(f"Wounded {AREAS[area]}", WOUNDED) for area in used if 2 * body[area] <= full]


# The firearm maneuvers that have an effect at the table.

MASTER_KEY, CASTING, DEAD_TO_RIGHTS, EXTENDED_RANGE = "9mm Master Key", "Casting", "Dead-to-Rights", "Extended Range"
FROM_MELEE, INTO_MELEE, ON_THE_RUN, AKIMBO = "Fire from Melee", "Fire into Melee", "Fire-on-the-run", "Guns Akimbo"
POINT_BLANK, QUICK_DRAW, RAPID_FIRE, IN_THE_DARK = "Point Blank Shot", "Quick Draw", "Rapid-fire", "Shot in the Dark"
SIGNATURE, SNAP_SHOT, SWIFT_LOAD, SHOULDER = "Signature Weapon", "Snap Shot", "Swift Load", "Take it in the Shoulder"
TRICK_SHOT, WELL_MAINTAINED = "Trick Shot", "Well-Maintained Firearm"

MANEUVERS = TABLES.read("maneuvers", dict[str, str])


def maneuvers_allowed(level: int, *, primary: bool, secondary: bool) -> int:
    """By an operative's level in Soldier, and its rank among his skills."""
    return 2 * level if primary else level if secondary else level // 2
