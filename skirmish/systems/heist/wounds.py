"""Damage, armour, unconsciousness, dying and the kits that undo them."""

from collections.abc import Iterator

from skirmish.engine.events import Fell, Hurt, Noted
from skirmish.engine.questions import Order, Refused, Roll, Rule, roll
from skirmish.engine.values import Id, counted
from skirmish.systems.common.objectives import let_fall
from skirmish.systems.common.offers import Offer
from skirmish.systems.common.squares import free_square
from skirmish.systems.common.state import AWAY, active, change, figure_named, first_word, sees
from skirmish.systems.common.triggers import spring
from skirmish.systems.heist.character import to_half
from skirmish.systems.heist.checks import attempt, check_of, darkness, strain
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, Plan, needs, placed, restock, touching
from skirmish.systems.heist.suspicion import suspect
from skirmish.systems.heist.tables import AWAKE, HOSTILE, ITEM, SECURITY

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


def fall(table: Heist, who: Id, status: str) -> None:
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


@STEPS.add
def count_rounds(table: Heist, who: Id, status: str) -> Rule[None]:
    figure, each = table[who], ROUNDS_A_PIP[status]
    if figure.status == status:
        fate = "will die" if status == "dying" else "will wake"
        rounds = yield from roll(
            Roll(
                key=status,
                figure=who,
                prompt=f"How long {figure.name} is {status}",
                read=lambda total, _: total * each,
                tell=lambda rounds: (f"{figure.name} {fate} in {counted(rounds, 'round')}", f"1d6 × {each}."),
            )
        )
        change(table, who, until=table.turn + rounds)


def wake(table: Heist, who: Id, health: float) -> None:
    """Someone may be standing over him, and then he gets up beside them."""
    at = free_square(table, table[who].at)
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


_KITS = {
    "aid": ("First Aid Kit", "First aid", "Light Tool check: restore 1d10 Health, and wake the unconscious."),
    "operate": ("Surgeon’s Kit", "Operate", "Light Tool check: bring the dying back to 4 Health."),
    "rouse": ("Smelling Salts", "Salts", "Wake someone unconscious."),
}


def _kit_action(verb: str) -> Action:
    tool, label, hint = _KITS[verb]

    def offers(table: Heist, figure: Figure) -> Iterator[Offer]:
        if figure.has(tool):
            friends = [f for f in table.pieces.values() if f.side == figure.side and f.status not in AWAY]
            too_late = verb != "operate" and any(f.status == "dying" for f in friends)
            yield Offer(label, "heart-pulse", hint, placed(friends), none="The dying need a Surgeon’s Kit" * too_late)

    def accept(table: Heist, figure: Figure, order: Order) -> Plan:
        needs(figure, tool)
        patient = figure_named(table, first_word(order, "a patient"))
        hurting = patient.status == "active" and patient.health < patient.conditions.health
        fits = {"operate": patient.status == "dying", "rouse": patient.status == "unconscious"}
        if not fits.get(verb, hurting or fits["rouse"]):
            raise Refused(f"That kit can do nothing for {patient.name}")
        if not touching(table, figure.at, patient.at):
            raise Refused(f"{patient.name} is not on the next square")
        return (treat(figure.id, patient.id, tool),)

    return Action(ITEM, offers, accept)


@STEPS.add
def treat(table: Heist, who: Id, patient: Id, tool: str) -> Rule[None]:
    figure, name = table[who], table[patient].name
    restock(table, who, tool, -1)
    if tool != "Smelling Salts":
        words, dark = (f"fails to help {name}", f"patches up {name}"), darkness(table, figure, figure.at)
        if not (yield from attempt(table, check_of(table, figure, "Light Tool", f"treats {name}", words, dark))):
            return
    if tool == "First Aid Kit":
        healed = yield from roll(
            Roll(
                key="first aid",
                figure=who,
                prompt=f"The Health that {name} regains",
                dice=(10,),
                read=lambda total, _: total,
                tell=lambda total: (f"{name} regains up to {total} Health", ""),
            )
        )
        change(table, patient, health=min(table[patient].conditions.health, table[patient].health + healed))
        if table[patient].health < AWAKE:
            return
    if not table[patient].standing:
        wake(table, patient, AWAKE)


ACTIONS = {verb: _kit_action(verb) for verb in _KITS}
