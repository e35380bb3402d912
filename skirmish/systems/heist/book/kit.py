"""Everything that can be carried or worn. Weapons and ammunition are priced by the book; other prices are ours."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from skirmish.rules import names
from skirmish.rules.names import squashed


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
