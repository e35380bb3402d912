"""The book's numbers and tables, and what follows from them alone. What it lacks is marked as a house value."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil, floor
from typing import NamedTuple

from skirmish.engine.rolls import Modifier
from skirmish.rules import names
from skirmish.rules.names import squashed
from skirmish.rules.tables import Tables

TABLES = Tables(__file__)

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


SKILLS = TABLES.read("skills", dict[str, Skill])


class Perk(NamedTuple):
    """`flat` and `percent` raise the checks in `on`: skills, or purposes such as "lockpicking"."""

    effect: str
    on: tuple[str, ...] = ()
    flat: int = 0
    percent: int = 0


PERKS = TABLES.read("perks", dict[str, Perk])
CONFLICTS = (("Big Guy", "Small Fry"),)

WOUNDED_SPEED = ((0.1, 0.2), (0.25, 0.4), (0.5, 0.6), (0.75, 0.8))
"""At or under this share of Health, this share of Speed."""
LADEN_SPEED = ((10, 0.8), (25, 0.6), (50, 0.4), (100, 0.15))
"""Less than this many pounds too much, this share of Speed."""
AWAKE = 4
"""With less Health than this, a figure is unconscious."""

MATERIALS = TABLES.read("materials", dict[str, int])
PROOF_AGAINST_SHOT = ("steel", "reinforced steel")


class TrapKind(NamedTuple):
    """`shown_by` is the gear of which one is needed to locate it, and `defused_by` the tool needed to defuse it."""

    die: int
    icon: str
    shown_by: tuple[str, ...] = ()
    defused_by: str = ""
    resets: bool = False
    loud: bool = False


TRAPS = TABLES.read("traps", dict[str, TrapKind])

SUSPICION = ("Oblivious", "Asks questions", "Concerned: may call the police", "Very suspicious", "Hostile")
CONCERNED = 2
PUSHED = 3
HOSTILE = 4


class Role(NamedTuple):
    stats: tuple[int, int, int, int]
    icon: str


ROLES = TABLES.read("roles", dict[str, Role])
ARMED_ROLES = ("guard", "police")

# House values, down to the kit.


class Stance(NamedTuple):
    speed: float
    sneak: int
    to_be_shot: int


STANCES = {"standing": Stance(1, 0, 0), "crouched": Stance(0.75, 1, -1), "prone": Stance(0.25, 2, -2)}
LOCKS = ("manual", "electronic", "safe")
NEAR = 2
"""Squares within which an NPC notices a sneak, and asks questions."""
JAMMED = 6  # Squares round a Cell Jammer in which nobody can call.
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
AMMO = TABLES.read("ammo", dict[str, Ammo])


class Kind(NamedTuple):
    skill: str
    reach: float = float("inf")


KINDS = TABLES.read("kinds-of-gun", dict[str, Kind])


BURSTING = ("auto", "3 rd")
"""The rates that fire a burst. The rest fire one shot."""


class Gun(NamedTuple):
    """The last three are for a scenario's own. With no `reach` or `damage`, it has that of its kind and its rounds."""

    size: str
    pounds: int
    kind: str
    magazine: int
    calibres: tuple[str, ...]
    rates: tuple[str, ...]
    price: int
    reach: float = 0
    damage: Damage | None = None
    accuracy: int = 0

    @property
    def bursts(self) -> bool:
        return any(rate in BURSTING for rate in self.rates)


GUNS = TABLES.read("guns", dict[str, Gun])
LAWS = (*KINDS, "auto")
"""What a city can restrict."""

GENERAL_STORE, GUN_STORE, BLACK_MARKET = "General store", "Gun store", "Black market"
STORES = (GENERAL_STORE, "Hardware", "Pharmacy", GUN_STORE, BLACK_MARKET)


class Tool(NamedTuple):
    """One with no `store` is not for sale, and its `effect` says why. One that is `spent` goes when it is used."""

    store: str
    price: int
    pounds: int | float
    effect: str
    spent: bool = False


C4, FRAG, CLAYMORE = "C4 Charge", "Frag Grenade", "Claymore Mine"
EXPLOSIVES = TABLES.read("explosives", dict[str, Tool])
TOOLS = TABLES.read("tools", dict[str, Tool])
GOODS = TOOLS | EXPLOSIVES


class Garment(NamedTuple):
    """One with no `price` is not for sale, and its `effect` says why."""

    area: str
    price: int
    pounds: int | float = 0
    armor: int = 0
    perception: int = 0
    con: int = 0
    endurance: int = 0
    sneak: int = 0
    effect: str = ""


AREAS = {"head": "Head", "upper": "Upper body", "lower": "Lower body", "feet": "Feet"}
GARMENTS = TABLES.read("garments", dict[str, Garment])


class Style(NamedTuple):
    """`gains` are what a d6 of 4, 5 and 6 gives a style that must be activated. `id` keys that die."""

    id: str
    price: int
    effect: str
    gains: tuple[int, ...] = ()


STYLES = TABLES.read("styles", dict[str, Style])

ALIASES = TABLES.read("aliases", dict[str, str])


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
    wounds: float = 0
    """The Health that he lacked as this job began."""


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


def stat_bonuses(who: Character, stat: str) -> list[Modifier]:
    """What makes a stat differ from the number that was paid for."""
    worn = (style_and_garment(each)[1] for each in who.wears if stat == "con")
    bonuses = (
        Modifier("Veteran", 2 if "Veteran" in who.perks and stat in who.veteran else 0),
        Modifier("Big Guy", 2 if "Big Guy" in who.perks and stat == "body" else 0),
        *(Modifier(garment, GARMENTS[garment].con) for garment in worn),
        Modifier("luck", who.luck[1] if who.luck[0] == stat else 0),
    )
    return [bonus for bonus in bonuses if bonus.amount]


@lru_cache(4_000)
def conditions(who: Character) -> Conditions:
    perks, dressed = who.perks, [style_and_garment(worn) for worn in who.wears]
    styles, clothes = tuple(style for style, _ in dressed if style), [GARMENTS[garment] for _, garment in dressed]
    stats = {stat: getattr(who, stat) + sum(bonus.amount for bonus in stat_bonuses(who, stat)) for stat in STATS}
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
