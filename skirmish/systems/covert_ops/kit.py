"""Guns, ammunition, armour and lifestyles. The manual rates no gun but pistols, and no armour but the vest."""

from typing import NamedTuple

from skirmish.systems.covert_ops.dossier import half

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


GUNS = {
    "Semi-Auto Pistol": Gun(2, 2, MEDIUM, 10),
    "Glock 38": Gun(2, 3, MEDIUM, 8, -5),
    "M1911": Gun(2, 3, MEDIUM, 7, 5),
    "Ruger SR22": Gun(2, -1, MEDIUM, 10),
    "SIG Sauer 250C": Gun(2, 2, MEDIUM, 10),
    "S&W .357 Magnum": Gun(2, 3, MEDIUM, 6, loaded_with="cartridges"),
    "Walther PPK": Gun(2, 1, MEDIUM, 10),
    "Revolver": Gun(2, 3, MEDIUM, 6, loaded_with="cartridges"),
    "Submachine Gun": Gun(2, 2, MEDIUM, 30, bursts=True),
    "Shotgun": Gun(3, 2, SHORT, 6, loaded_with="shells"),
    "Rifle": Gun(3, 0, LONG, 10),
}
PISTOLS = frozenset(GUNS) - {"Submachine Gun", "Shotgun", "Rifle"}
BURST_ROUNDS, BURST_BONUS = 5, 10
HEAVIER_CALIBER = 2

HAND_WEAPONS = ("Club", "Knife")
FRAG, FLASH_BANG = GRENADES = ("Fragmentation", "Flash-Bang")

ALIASES = {
    "pistol": "Semi-Auto Pistol", "smg": "Submachine Gun", "vest": "Bullet Proof Vest", "glockmodel38": "Glock 38",
    "semiautorifle": "Rifle", "armourpiercing": "Armor Piercing", "bodyarmour": "Body Armor",
    "jacketedsoftpoint": "Soft Point", "jacketedhollowpoint": "Hollow Point", "glasersafetyslug": "Glaser",
    "frag": FRAG, "flash": FLASH_BANG,
}  # fmt: skip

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
