"""What a figure carries, and how far his wounds, load and stance let him go."""

from functools import lru_cache
from math import floor

from skirmish.systems.heist.character import Character, conditions
from skirmish.systems.heist.kit import AMMO, GARMENTS, GOODS, GUNS
from skirmish.systems.heist.state import Figure, Heist
from skirmish.systems.heist.tables import LADEN_SPEED, METRES_A_SQUARE, STANCES, WOUNDED_SPEED

Counts = tuple[tuple[str, int], ...]


@lru_cache(4_000)
def kit_weight(character: Character, guns: Counts, stock: Counts) -> float:
    """In pounds."""
    worn = sum(GARMENTS[garment].pounds for garment in conditions(character).garments)
    goods = sum(count * (AMMO[name].ounces / 16 if name in AMMO else GOODS[name].pounds) for name, count in stock)
    return worn + goods + sum(GUNS[name].pounds for name, _ in guns)


def load(table: Heist, figure: Figure) -> float:
    loot = sum(thing.weight for thing in table.ledger.things if thing.holder == figure.id)
    return kit_weight(figure.character, figure.guns, figure.stock) + loot


def laden_share(figure: Figure, pounds: float) -> float:
    excess = pounds - figure.conditions.carry
    return 1.0 if excess <= 0 else next((share for under, share in LADEN_SPEED if excess < under), 0.0)


def slowed_by(table: Heist, figure: Figure, pounds: float | None = None) -> dict[str, float]:
    """Each thing that slows him, with the share of his Speed that it leaves."""
    full = figure.conditions.health
    shares = {
        "Wounded": next((share for most, share in WOUNDED_SPEED if figure.health <= most * full), 1.0),
        "Overloaded": laden_share(figure, load(table, figure) if pounds is None else pounds),
        figure.stance.title(): STANCES[figure.stance].speed,
    }
    return {reason: share for reason, share in shares.items() if share < 1}


def squares_for(table: Heist, figure: Figure, *, sneaking: bool = False, pounds: float | None = None) -> int:
    speed = figure.conditions.speed / (1 + sneaking)
    for share in slowed_by(table, figure, pounds).values():
        speed *= share
    return floor(speed * table.setting.rules.turn_seconds / METRES_A_SQUARE + 1e-9)
