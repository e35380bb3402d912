"""Damage, armour, unconsciousness and dying, and how wounds and load slow a figure."""

from functools import lru_cache
from math import floor

from skirmish.engine.events import Fell, Hurt, Noted
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import D6
from skirmish.engine.values import Id, counted
from skirmish.rules.dice import total_of
from skirmish.rules.mission.state import Status, active, room_near, sees
from skirmish.rules.mission.things import let_fall
from skirmish.rules.mission.triggers import spring
from skirmish.systems.heist.book.character import Character, conditions, to_half
from skirmish.systems.heist.book.kit import AMMO, GARMENTS, GOODS, GUNS
from skirmish.systems.heist.book.tables import (
    AWAKE,
    HOSTILE,
    LADEN_SPEED,
    METRES_A_SQUARE,
    SECURITY,
    STANCES,
    WOUNDED_SPEED,
)
from skirmish.systems.heist.checks import strain
from skirmish.systems.heist.state import STEPS, Figure, Heist, change
from skirmish.systems.heist.suspicion import suspect

ROUNDS_A_PIP = {"unconscious": 3, "dying": 2}
"""How long each lasts, for each pip of a d6."""


def hurt(table: Heist, who: Id, damage: int, by: Id = "") -> None:
    """Each point of armour soaks two of damage."""
    before = table[who]
    soaked, lost = min(before.armor, damage / 2), max(0.0, damage - 2 * before.armor)
    figure = change(table, who, armor=before.armor - soaked, health=before.health - lost)
    timeless = by and figure.side == SECURITY and "Timeless" in table[by].conditions.styles
    if timeless and by not in figure.hurt_by:
        change(table, who, stunned=True, hurt_by=(*figure.hurt_by, by))
    losses = [f"{amount:g} {what}" for amount, what in ((soaked, "Armor"), (lost, "Health")) if amount]
    table.emit(Hurt(figure=who, at=figure.at, text=f"{figure.name} loses {' and '.join(losses) or 'nothing'}"))
    status = "dying" if figure.health <= 0 else "unconscious" if figure.health < AWAKE else figure.status
    if status != figure.status and figure.status in ("active", "unconscious"):
        fall(table, who, status)


def fall(table: Heist, who: Id, status: Status) -> None:
    was_up = table[who].standing
    figure = change(table, who, status=status, task=None, sneaking=False, stance="standing", stunned=False)
    words = "is dying" if status == "dying" else "falls unconscious"
    side = figure.side if was_up else ""  # So that he counts as one loss, however often he falls.
    table.emit(Fell(figure=who, at=figure.at, status=status, side=side, text=f"{figure.name} {words}"))
    let_fall(table, who)
    for ally in active(table, figure.side) if was_up else ():
        if sees(table, ally.at, figure.at):
            strain(table, ally.id, 2)
    spring(table, "fall", who)
    table.then(count_rounds(who, status))


@STEPS.add("count_rounds")
def count_rounds(table: Heist, who: Id, status: Status) -> Rule[None]:
    figure, each = table[who], ROUNDS_A_PIP[status]
    if figure.status == status:
        key, fate = ("death", "will die") if status == "dying" else ("waking", "will wake")
        prompt, how = f"How long {figure.name} is {status}", f"1d6 × {each}."
        die = total_of(
            D6, key, who, prompt, lambda n: f"{figure.name} {fate} in {counted(n * each, 'round')}", detail=how
        )
        pips = yield from roll(die)
        change(table, who, until=table.turn + pips * each)


def wake(table: Heist, who: Id, health: float) -> None:
    """Someone may be standing over him, and then he gets up beside them."""
    at = room_near(table, table[who].at)
    figure = change(table, who, status="active", until=0, at=at, health=max(table[who].health, health), fatigue=0)
    table.emit(Noted(figure=who, text=f"{figure.name} comes round", detail=f"Health {figure.health:g}."))
    if figure.side == SECURITY:
        suspect(table, who, "", HOSTILE, "A victim come round")


def pass_time(table: Heist) -> None:
    """As a round ends."""
    for figure in table.pieces.values():
        if figure.status == "dying" and figure.until <= table.turn:
            change(table, figure.id, status="dead", until=0)
            table.emit(Fell(figure=figure.id, at=figure.at, status="dead", side="", text=f"{figure.name} dies"))
        elif figure.status == "unconscious" and figure.until <= table.turn:
            wake(table, figure.id, max(AWAKE, to_half(figure.conditions.health * table.setting.rules.wake_health)))


# Load and speed.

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


def slowed_by(table: Heist, figure: Figure) -> dict[str, float]:
    """Each thing that slows him, with the share of his Speed that it leaves."""
    full = figure.conditions.health
    shares = {
        "Wounded": next((share for most, share in WOUNDED_SPEED if figure.health <= most * full), 1.0),
        "Overloaded": laden_share(figure, load(table, figure)),
        figure.stance.title(): STANCES[figure.stance].speed,
    }
    return {reason: share for reason, share in shares.items() if share < 1}


def squares_for(table: Heist, figure: Figure, *, sneaking: bool = False) -> int:
    speed = figure.conditions.speed / (2 if sneaking else 1)
    for share in slowed_by(table, figure).values():
        speed *= share
    return floor(speed * table.setting.rules.turn_seconds / METRES_A_SQUARE + 1e-9)
