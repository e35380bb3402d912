"""A character, and the conditions and skills that follow from his stats, perks and clothes."""

from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from skirmish.engine.rolls import Modifier
from skirmish.systems.heist.book.kit import GARMENTS, style_and_garment
from skirmish.systems.heist.book.tables import CAP, PERKS, SKILLS, STATS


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
