"""Range bands, weapons, armor, gear and vehicles."""

from typing import NamedTuple

from skirmish.engine.values import signed
from skirmish.geometry.plane import CONTACT, SLACK

MELEE, CLOSE, MEDIUM, LONG, FAR = range(5)
BANDS = ("Melee", "Close", "Medium", "Long", "Far")
REACHES = (CONTACT, 5.0, 15.0, 50.0, 150.0)
"""Where each band ends, in inches of two yards. House values."""
MONEY = 3000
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
        return 6 * self.dice // (1 + self.halved) + self.plus

    @property
    def code(self) -> str:
        return f"{self.dice}d6{'/2' * self.halved}{signed(self.plus) * bool(self.plus)}"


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
BEST_COMPUTER, COMPUTER_COST = 5, 400
"""The highest Rating, and the price of each point of it. House values."""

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
