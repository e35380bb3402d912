"""The book's numbers and tables, and what follows from them alone. What it lacks is marked as a house value."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil, floor
from typing import NamedTuple

from skirmish.engine.rolls import Modifier
from skirmish.rules import names
from skirmish.rules.names import squashed

CREW, SECURITY = "crew", "security"
STATS = ("body", "mind", "sense", "con")
BASE_STAT = 10
HIGHEST_STAT = 20
_POINTS = (0, 1, 3, 6, 10, 15, 21, 29, 37, 46, 56)
"""What a stat costs, by how far it is above the base."""
CAP = 50
"""No condition goes higher."""
CREW_SIZE = (2, 7)
PERK_COUNT = (2, 6)
"""Each of these two is the fewest and the most."""
CHECK = (10, 10)
"""The dice of a check."""
METRES_A_SQUARE = 1.524
HOUR = 3600
DAY = 24 * HOUR
"""In seconds."""

STEP_NAMES = ("Checks", "Free", "Move", "Item", "General", "Attack", "End")
FREE, MOVE, ITEM, GENERAL, ATTACK, END = range(1, len(STEP_NAMES))


def points_for(stat: int) -> int:
    """The whole cost of a stat from 10. A lower one gives points back."""
    return _POINTS[abs(stat - BASE_STAT)] * (1 if stat > BASE_STAT else -1)


class Skill(NamedTuple):
    """Its dice are derived from its `id`, so that they do not depend on what it is called."""

    id: str
    stat: str


SKILLS = {
    "Light Tool": Skill("light-tool", "body"),
    "Heavy Tool": Skill("heavy-tool", "body"),
    "Technology": Skill("technology", "body"),
    "Sneak": Skill("sneak", "body"),
    "Driving": Skill("driving", "body"),
    "Handgun": Skill("handgun", "mind"),
    "SMG": Skill("smg", "mind"),
    "Rifle": Skill("rifle", "mind"),
    "Heavy Weapons": Skill("heavy-weapons", "mind"),
    "Melee": Skill("melee", "mind"),
    "Impromptu": Skill("impromptu", "mind"),
    "Speech": Skill("speech", "sense"),
    "Intimidation": Skill("intimidation", "sense"),
    "Clothing": Skill("clothing", "sense"),
    "Barter": Skill("barter", "con"),
    "Distraction": Skill("distraction", "con"),
    "Trap": Skill("trap", "con"),
    "Hacking": Skill("hacking", "con"),
    "Luck": Skill("luck", "con"),
}


class Perk(NamedTuple):
    """`flat` and `percent` raise the checks in `on`: skills, or purposes such as "lockpicking"."""

    effect: str
    on: tuple[str, ...] = ()
    flat: int = 0
    percent: int = 0


PERKS = {
    "Lockpicker": Perk("+30% to pick a lock.", ("lockpicking",), percent=30),
    "Hot-Wired": Perk("+30% to Driving.", ("Driving",), percent=30),
    "CQC": Perk("+50% melee damage."),
    "Martial Arts": Perk("+100% unarmed damage."),
    "Plastic Surgery": Perk("Slips raise half the suspicion."),
    "Adrenaline": Perk("Rerolls one missed attack every 12 hours."),
    "Saving Grace": Perk("Rerolls one failed Speech, Intimidation or Clothing check a day."),
    "Weapons Training": Perk("+20% damage with one calibre."),
    "I Know a Guy": Perk("30% off on the black market."),
    "Demolition Training": Perk("+20% to pry, drill or breach, and to blast damage.", ("destruction",), percent=20),
    "Veteran": Perk("+2 to two stats."),
    "Daddy’s Money": Perk("30% more starting money."),
    "Big Guy": Perk("+2 Body and +5 to Intimidation.", ("Intimidation",), 5),
    "Small Fry": Perk("+5 Reaction."),
    "Akimbo": Perk("+30% to attack with a weapon, if carrying any two.", ("akimbo",), percent=30),
    "Sharp Dresser": Perk("+5 to Barter and Clothing.", ("Barter", "Clothing"), 5),
    "Bullet Sponge": Perk("+20% Endurance."),
    "Wallflower": Perk("+5 to Sneak and Clothing.", ("Sneak", "Clothing"), 5),
    "Quick Learner": Perk("+10% points from each job."),
    "Card Counting": Perk("+20% to Luck.", ("Luck",), percent=20),
    "Smooth Voice": Perk("+30% to Speech.", ("Speech",), percent=30),
    "Professional Resume": Perk("+20% points from each job."),
    "Cool Head": Perk("No stress from attacking, or while anyone is hostile."),
    "Tech Junkie": Perk("+30% to Hacking and Technology.", ("Hacking", "Technology"), percent=30),
    "Night Owl": Perk("No stress at night."),
    "Pack Rat": Perk("Carries 20% more."),
    "Meditation": Perk("Resting halves stress."),
}
CONFLICTS = (("Big Guy", "Small Fry"),)

WOUNDED_SPEED = ((0.1, 0.2), (0.25, 0.4), (0.5, 0.6), (0.75, 0.8))
"""At or under this share of Health, this share of Speed."""
LADEN_SPEED = ((10, 0.8), (25, 0.6), (50, 0.4), (100, 0.15))
"""Less than this many pounds too much, this share of Speed."""
AWAKE = 4
"""With less Health than this, a figure is unconscious."""

MATERIALS = {
    "air": 0, "plywood": 10, "hardwood": 20, "drywall": 20, "sheet metal": 30, "steel": 50, "glass": 2,
    "bulletproof glass": 25, "marble": 5, "reinforced steel": 80,
}  # fmt: skip
PROOF_AGAINST_SHOT = ("steel", "reinforced steel")


class TrapKind(NamedTuple):
    """`shown_by` is the gear of which one is needed to locate it, and `defused_by` the tool needed to defuse it."""

    die: int
    icon: str
    shown_by: tuple[str, ...] = ()
    defused_by: str = ""
    resets: bool = False
    loud: bool = False


TRAPS = {
    "tripwire": TrapKind(6, "spline"),
    "bear trap": TrapKind(6, "paw-print"),
    "land mine": TrapKind(6, "bomb", defused_by="Defuse Kit", loud=True),
    "pressure plate": TrapKind(6, "square-dot", ("Thermal Goggles",), resets=True),
    "laser tripwire": TrapKind(10, "zap", ("Thermal Goggles", "Smoke"), resets=True),
}

SUSPICION = ("Oblivious", "Asks questions", "Concerned: may call the police", "Very suspicious", "Hostile")
CONCERNED = 2
PUSHED = 3
HOSTILE = 4


class Role(NamedTuple):
    stats: tuple[int, int, int, int]
    icon: str


ROLES = {
    "civilian": Role((10, 10, 10, 10), "user"),
    "employee": Role((12, 15, 12, 10), "briefcase"),
    # House values: the book has no block for these two.
    "guard": Role((11, 11, 10, 10), "shield"),
    "police": Role((12, 12, 11, 10), "siren"),
}
ARMED_ROLES = ("guard", "police")

# All below are house values.


class Stance(NamedTuple):
    speed: float
    sneak: int
    to_be_shot: int


STANCES = {"standing": Stance(1, 0, 0), "crouched": Stance(0.75, 1, -1), "prone": Stance(0.25, 2, -2)}
LOCKS = ("manual", "electronic", "safe")
NEAR = 2
"""Squares within which an NPC notices a sneak, and can be spoken to."""
THREAT = 3  # Squares within which an NPC can be threatened, or hand over his keys.
SHOUT = 6  # Squares within which he can be distracted.
JAMMED = 6  # Squares round a Cell Jammer in which nobody can call.
CONVINCED = 5  # Rounds for which a bluff lasts.
DISTRACTED = 2  # Rounds for which a distraction does.
COWED = 5  # Rounds for which a threat does.
DARK = -4  # What it costs a skill to work, or attack, in the dark.


# Everything that can be carried or worn. Weapons and ammunition are priced by the book; other prices are ours.


class Damage(NamedTuple):
    dice: tuple[int, ...]
    plus: int = 0

    def __str__(self) -> str:
        dice = f"{len(self.dice)}d{self.dice[0]}"
        return f"{dice}+{self.plus}" if self.plus else dice


class Ammo(NamedTuple):
    damage: Damage
    price: float
    ounces: int


ROCKET = "Propelled grenade"
AMMO = {
    "9mm": Ammo(Damage((6,)), 0.33, 3),
    ".38": Ammo(Damage((6,), 3), 0.4, 3),
    ".357": Ammo(Damage((6,), 4), 0.5, 3),
    ".45 ACP": Ammo(Damage((6,), 5), 0.75, 3),
    "5.56": Ammo(Damage((10,)), 0.8, 5),
    "7.62": Ammo(Damage((10,), 2), 1, 7),
    "20 ga.": Ammo(Damage((6, 6)), 1.5, 8),
    "12 ga.": Ammo(Damage((6, 6), 3), 2.5, 10),
    ".70 mm": Ammo(Damage((10, 10), 3), 10, 12),
    # House values: the book names these and gives them no damage.
    ".308": Ammo(Damage((10,), 2), 1, 7),
    ".50 BMG": Ammo(Damage((10, 10)), 5, 10),
    ROCKET: Ammo(Damage((10,) * 4), 50, 24),
}


class Kind(NamedTuple):
    skill: str
    reach: float = float("inf")


KINDS = {
    "pistol": Kind("Handgun", 10), "revolver": Kind("Handgun", 10), "smg": Kind("SMG", 20), "rifle": Kind("Rifle"),
    "shotgun": Kind("Rifle", 10), "sniper": Kind("Rifle"), "lmg": Kind("Heavy Weapons"), "heavy": Kind("Heavy Weapons"),
}  # fmt: skip


BURSTING = ("auto", "3 rd")
"""The rates that fire a burst. The rest fire one shot."""


class Gun(NamedTuple):
    size: str
    pounds: int
    kind: str
    magazine: int
    calibres: tuple[str, ...]
    rates: tuple[str, ...]
    price: int

    @property
    def bursts(self) -> bool:
        return any(rate in BURSTING for rate in self.rates)


GUNS = {
    "Glock 17": Gun("small", 4, "pistol", 13, ("9mm",), ("semi",), 350),
    "P220": Gun("small", 4, "pistol", 15, ("9mm", ".38"), ("semi",), 450),
    "Beretta 92": Gun("small", 5, "pistol", 18, ("9mm",), ("semi",), 600),
    "Colt SAA": Gun("small", 4, "revolver", 6, (".308", ".357"), ("semi",), 400),
    "S&W Model 29": Gun("small", 6, "revolver", 6, (".357", ".45 ACP"), ("semi",), 650),
    "Skorpion": Gun("small", 6, "smg", 15, ("9mm", ".38"), ("auto",), 600),
    "UMP 45": Gun("medium", 7, "smg", 30, (".45 ACP",), ("semi", "auto"), 1000),
    "FN F90": Gun("medium", 8, "rifle", 20, ("5.56",), ("semi", "3 rd"), 1800),
    "Mossberg 500": Gun("large", 6, "shotgun", 5, ("20 ga.", "12 ga."), ("pump",), 750),
    "SPAS-12": Gun("medium", 6, "shotgun", 12, ("20 ga.",), ("pump",), 1500),
    "AA-12": Gun("large", 8, "shotgun", 24, ("20 ga.",), ("auto",), 3500),
    "AR-15": Gun("large", 8, "rifle", 28, (".308", "7.62", ".45 ACP"), ("semi", "auto"), 1500),
    "AK-47": Gun("large", 7, "rifle", 32, ("7.62",), ("semi", "auto"), 1800),
    "VSS Vintorez": Gun("large", 8, "sniper", 15, ("7.62",), ("semi", "auto"), 4000),
    "Marrett M82": Gun("huge", 10, "sniper", 8, (".50 BMG",), ("bolt",), 5500),
    "Stoner 63": Gun("large", 12, "lmg", 150, ("7.62",), ("semi", "auto"), 2500),
    "RPD": Gun("huge", 13, "lmg", 125, ("5.56",), ("semi", "auto"), 3000),
    "M1918 BAR": Gun("huge", 10, "lmg", 100, ("5.56",), ("auto",), 2000),
    "Anti-Tank Rifle": Gun("huge", 15, "heavy", 1, (".70 mm",), ("bolt",), 10000),
    "Panzerfaust": Gun("huge", 20, "heavy", 1, (ROCKET,), ("manual",), 10000),
}
LAWS = (*KINDS, "auto")
"""What a city can restrict."""

STORES = ("General store", "Hardware", "Pharmacy", "Gun store", "Black market")
GENERAL_STORE, HARDWARE, PHARMACY, GUN_STORE, BLACK_MARKET = STORES


class Tool(NamedTuple):
    """One with no `store` is not for sale, and its `effect` says why. One that is `spent` goes when it is used."""

    store: str
    price: int
    pounds: float
    effect: str
    spent: bool = False


C4, FRAG, CLAYMORE = "C4 Charge", "Frag Grenade", "Claymore Mine"
EXPLOSIVES = {
    C4: Tool(BLACK_MARKET, 150, 4, "10d10 to the wall or door it is on, and 4d10 within 2 squares.", True),
    FRAG: Tool(BLACK_MARKET, 50, 3, "Thrown 6 squares: 3d10 within 2.", True),
    CLAYMORE: Tool(BLACK_MARKET, 300, 6, "4d10 in a cone of 4 squares, when detonated.", True),
}
TOOLS = {
    "Crowbar": Tool(HARDWARE, 40, 5, "Pries a manual lock at once, noisily. Hits for 1d6."),
    "Flare": Tool(GENERAL_STORE, 15, 0.5, "Light Tool check: thrown 6 squares, it lights 4 around it all job.", True),
    "Flashlight": Tool(GENERAL_STORE, 30, 1, "No penalty in the dark, but no help from it to sneak."),
    "Toolkit": Tool(HARDWARE, 120, 6, "+2 to defuse a trap and to drill."),
    "Walkie-Talkie": Tool("", 0, 1, "One player runs the crew, so they already share all they know."),
    "Loaded Die": Tool(GENERAL_STORE, 60, 0, "Before the job, one Luck check: win $2,000 or lose $500."),
    "Safe Drill": Tool(HARDWARE, 2500, 22, "Opens a safe or manual lock in 4 turns, noisily."),
    "Lockpick": Tool(BLACK_MARKET, 150, 0.5, "Opens a manual lock in 2 turns."),
    "Rope": Tool(HARDWARE, 20, 2, "Light Tool check: ties up someone cowed or unconscious.", True),
    "First Aid Kit": Tool(PHARMACY, 80, 2, "Restores 1d10 Health, and wakes anyone brought to 4.", True),
    "Surgeon’s Kit": Tool(PHARMACY, 900, 5, "Brings the dying or unconscious round, at 4 Health.", True),
    "Lighter": Tool(GENERAL_STORE, 5, 0, "Halves the penalty in the dark."),
    "Wire": Tool(HARDWARE, 10, 0.5, "Light Tool check: sets a tripwire for the other side.", True),
    "Grappling Hook": Tool(HARDWARE, 150, 4, "Swings up to 4 squares, over drops, furniture and traps."),
    "Code Breaker": Tool(
        BLACK_MARKET, 1800, 3, "Opens an electronic lock in 3 turns, and leaves its user free to move."
    ),
    "Cell Jammer": Tool(BLACK_MARKET, 3000, 4, "Nobody within 6 squares can call the police."),
    "Chainsaw": Tool(HARDWARE, 450, 14, "2d6 to a wall, a door or a person, noisily."),
    "Weapon Accessories": Tool(GUN_STORE, 600, 1, "+1 to shoot."),
    # The book calls for these three and leaves them off its list.
    "Defuse Kit": Tool(BLACK_MARKET, 500, 3, "Needed to defuse a land mine."),
    "Smoke": Tool(GENERAL_STORE, 25, 1, "Shows laser tripwires to one search.", True),
    "Smelling Salts": Tool(PHARMACY, 15, 0, "Wakes the unconscious, with no check.", True),
}
GOODS = TOOLS | EXPLOSIVES


class Garment(NamedTuple):
    """One with no `price` is not for sale, and its `effect` says why."""

    area: str
    price: int
    pounds: float = 0
    armor: int = 0
    perception: int = 0
    con: int = 0
    endurance: int = 0
    sneak: int = 0
    effect: str = ""


AREAS = {"head": "Head", "upper": "Upper body", "lower": "Lower body", "feet": "Feet"}
_DRY = "Nobody swims on this table."
GARMENTS = {
    "Cap": Garment("head", 20, perception=1),
    "Baseball Helmet": Garment("head", 60, 1, 1),
    "Reading Glasses": Garment("head", 25),
    "Sunglasses": Garment("head", 120, perception=1, con=1),
    "Tactical Helmet": Garment("head", 700, 3, 3, endurance=1, sneak=-1),
    "Bulletproof Helmet": Garment("head", 1200, 4, 3, endurance=2, sneak=-1),
    "Scuba Cap": Garment("head", 0, effect=_DRY),
    "Blindfold": Garment("head", 5, perception=-15),
    "Thermal Goggles": Garment("head", 2200, 1, effect="shows pressure plates and lasers"),
    "Night Vision Goggles": Garment("head", 1500, 1, effect="no penalty in the dark"),
    "T-Shirt": Garment("upper", 15),
    "Dress Shirt": Garment("upper", 70, perception=1),
    "Dress Jacket": Garment("upper", 450, 1, 1, 2, 1),
    "Leather Jacket": Garment("upper", 300, 2, 1, con=1),
    "Bulletproof Vest": Garment("upper", 2500, 6, 5, endurance=2, sneak=-2),
    "Ballistics Jacket": Garment("upper", 7000, 14, 10, endurance=5, sneak=-3),
    "Trench Coat": Garment("upper", 200, 2, effect="hides any gun that is not huge"),
    "Tactical Vest": Garment("upper", 150, 2),
    "Scuba Wear": Garment("upper", 0, effect=_DRY),
    "Jeans": Garment("lower", 40),
    "Work Pants": Garment("lower", 50, sneak=1),
    "Professional Pants": Garment("lower", 250, 0, 1, 2),
    "Armored Pants": Garment("lower", 2500, 6, 5, endurance=1, sneak=-1),
    "Skirt": Garment("lower", 45),
    "Sneakers": Garment("feet", 60),
    "Dress Shoes": Garment("feet", 180, perception=1),
    "Hard Slippers": Garment("feet", 90, sneak=2),
    "Combat Boots": Garment("feet", 400, 3, 2, endurance=1),
}


class Style(NamedTuple):
    """`gains` are what a d6 of 4, 5 and 6 gives a style that must be activated. `id` keys that die."""

    id: str
    price: int
    effect: str
    gains: tuple[int, ...] = ()


STYLES = {
    "Lucky": Style("lucky", 1500, "Once a job, a d6 of 4, 5 or 6 adds 1, 2 or 3 to a stat.", (1, 2, 3)),
    "Iconic": Style("iconic", 2000, "An NPC whose suspicion the wearer raises loses a turn."),
    "Bloody": Style("bloody", 500, "Once a job, a d6 of 4 or more adds 5 to Intimidation.", (5, 5, 5)),
    "Scrappy": Style("scrappy", 600, "Resting lowers suspicion 50% faster. Stacks."),
    "Well-Worn": Style("well-worn", 800, "+10% Speed. Stacks."),
    "Hardened": Style("hardened", 1500, "+30% Armor. Stacks."),
    "Timeless": Style("timeless", 1500, "An NPC whom the wearer first hurts loses a turn."),
    "Romantic": Style(
        "romantic", 900, "Once a job, a d6 of 4, 5 or 6 adds 2, 4 or 6 with the other gender.", (2, 4, 6)
    ),
}

ALIASES = {
    "aderanaline": "Adrenaline", "barrettm82": "Marrett M82", "fnp90": "FN F90", "hat": "Cap", "hatcap": "Cap",
    "c4": C4, "frag": FRAG, "claymore": CLAYMORE, "70mmround": ".70 mm", "armouredpant": "Armored Pants",
}  # fmt: skip


def called(name: str, known: Iterable[str], kind: str) -> str:
    return names.called(name, known, kind, ALIASES)


@cache
def style_and_garment(worn: str) -> tuple[str, str]:
    """Something worn is a garment, perhaps with a style in front."""
    style = next((style for style in STYLES if squashed(worn).startswith(squashed(style))), "")
    spelt = r"[\W_]*".join(squashed(style))
    rest = re.sub(rf"(?i)^\W*{spelt}", "", worn) if style else worn
    return style, called(rest, GARMENTS, "garment")


# A character, and the conditions and skills that follow from his stats, perks and clothes.


class Character(NamedTuple):
    """The stats are as bought. `points` are unspent; `stock` marks the book's printed civilian."""

    body: int = 10
    mind: int = 10
    sense: int = 10
    con: int = 10
    perks: tuple[str, ...] = ()
    wears: tuple[str, ...] = ()
    veteran: tuple[str, ...] = STATS[:2]
    trained: str = ""
    female: bool = False
    points: int = 0
    jobs: int = 0
    stock: bool = False
    luck: tuple[str, int] = ("", 0)
    """The stat that a Lucky garment has raised, and by how much."""
    armor_lost: tuple[tuple[str, float], ...] = ()
    """What each garment had lost before this job."""


class Conditions(NamedTuple):
    stats: dict[str, int]
    strength: float
    speed: float
    endurance: float
    intelligence: float
    reaction: float
    perception: float
    health: float
    stress: float
    armor: float
    carry: float
    garments: tuple[str, ...]
    styles: tuple[str, ...]


def to_half(value: float) -> float:
    """Ties go up."""
    return floor(value * 2 + 0.5 + 1e-9) / 2


def _capped(value: float) -> float:
    return max(0.0, min(CAP, to_half(value)))


def _hardness(styles: tuple[str, ...]) -> float:
    return 1 + 0.3 * styles.count("Hardened")


@lru_cache(4_000)
def conditions(who: Character) -> Conditions:
    perks, dressed = who.perks, [style_and_garment(worn) for worn in who.wears]
    styles, clothes = tuple(style for style, _ in dressed if style), [GARMENTS[garment] for _, garment in dressed]
    stats = {stat: getattr(who, stat) + (2 if "Veteran" in perks and stat in who.veteran else 0) for stat in STATS}
    if "Big Guy" in perks:
        stats["body"] += 2
    stats["con"] += sum(garment.con for garment in clothes)
    if who.luck[0]:
        stats[who.luck[0]] += who.luck[1]
    body, mind, sense, con = stats.values()
    # The printed civilian has 10 in everything, which is what plain averages would give.
    speed, endurance, reaction, perception = (
        (body, (body + mind) / 2, (mind + body) / 2, (con + sense) / 2)
        if who.stock
        else (body * 2 / 3 + 3, body + mind / 2, mind + body / 2, con + sense / 2)
    )
    endurance = _capped((endurance + sum(g.endurance for g in clothes)) * (1.2 if "Bullet Sponge" in perks else 1))
    strength = _capped(body * 3 + sense)
    return Conditions(
        stats=stats,
        strength=strength,
        speed=_capped(speed * (1 + 0.1 * styles.count("Well-Worn"))),
        endurance=endurance,
        intelligence=_capped(mind * 2),
        reaction=_capped(reaction + (5 if "Small Fry" in perks else 0)),
        perception=_capped(perception + sum(garment.perception for garment in clothes)),
        health=to_half((body + endurance) / 2 if who.stock else body + endurance / 2),
        stress=(mind + sense) / (2 if who.stock else 1),
        armor=floor(sum(garment.armor for garment in clothes) * _hardness(styles) + 0.5 + 1e-9),
        carry=strength * (1.2 if "Pack Rat" in perks else 1),
        garments=tuple(garment for _, garment in dressed),
        styles=styles,
    )


def armor_of(who: Character, garment: str) -> int:
    """The most that one garment can lose."""
    return ceil(GARMENTS[garment].armor * _hardness(conditions(who).styles) - 1e-9)


def armor_left(who: Character) -> float:
    """What he starts a job with."""
    lost = sum(min(points, armor_of(who, garment)) for garment, points in who.armor_lost)
    return max(0, conditions(who).armor - lost)


def losses(who: Character, armor: float) -> dict[str, float]:
    """What each garment has lost once he is down to `armor`. The stoutest takes the damage first."""
    lost, fresh = dict(who.armor_lost), armor_left(who) - armor
    for garment in sorted(conditions(who).garments, key=lambda name: -GARMENTS[name].armor):
        taken = min(fresh, armor_of(who, garment) - lost.get(garment, 0))
        if taken > 0:
            lost[garment] = lost.get(garment, 0) + taken
            fresh -= taken
    return lost


class Rating(NamedTuple):
    """A skill as it stands for one check. Flat amounts are added, and then the percentages applied together."""

    skill: str
    base: int
    flat: tuple[Modifier, ...]
    percent: tuple[Modifier, ...]
    value: int

    def __str__(self) -> str:
        parts = (f"{self.skill} {self.base}", *map(str, self.flat), *(f"{part}%" for part in self.percent))
        return ", ".join(parts)


@lru_cache(8_000)
def rating(who: Character, skill: str, purpose: str = "", extra: tuple[Modifier, ...] = ()) -> Rating:
    """`purpose` may be several, with spaces between."""
    state, uses = conditions(who), {skill, *purpose.split()}
    perks = [(name, PERKS[name]) for name in who.perks if uses.intersection(PERKS[name].on)]
    clothes = [Modifier(name, GARMENTS[name].sneak) for name in state.garments if skill == "Sneak"]
    flat = tuple(m for m in (*(Modifier(name, perk.flat) for name, perk in perks), *clothes, *extra) if m.amount)
    percent = tuple(Modifier(name, perk.percent) for name, perk in perks if perk.percent)
    base = state.stats[SKILLS[skill].stat]
    value = (base + sum(m.amount for m in flat)) * (100 + sum(m.amount for m in percent)) // 100
    return Rating(skill, base, flat, percent, value)
