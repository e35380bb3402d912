"""Damage, armour, unconsciousness and dying."""

from skirmish.engine.events import Fell, Hurt, Noted
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, counted
from skirmish.rules.mission.state import Status, active, room_near, sees
from skirmish.rules.mission.things import let_fall
from skirmish.rules.mission.triggers import spring
from skirmish.systems.heist.character import to_half
from skirmish.systems.heist.checks import strain
from skirmish.systems.heist.state import STEPS, Heist, change
from skirmish.systems.heist.suspicion import suspect
from skirmish.systems.heist.tables import AWAKE, HOSTILE, SECURITY

ROUNDS_A_PIP = {"unconscious": 3, "dying": 2}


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
    table.emit(Fell(figure=who, at=figure.at, status=status, side=figure.side * was_up, text=f"{figure.name} {words}"))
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
        fate = "will die" if status == "dying" else "will wake"
        rounds = yield from roll(
            Roll(
                key="death" if status == "dying" else "waking",
                figure=who,
                prompt=f"How long {figure.name} is {status}",
                read=lambda total, _: total * each,
                tell=lambda rounds: (f"{figure.name} {fate} in {counted(rounds, 'round')}", f"1d6 × {each}."),
            )
        )
        change(table, who, until=table.turn + rounds)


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
