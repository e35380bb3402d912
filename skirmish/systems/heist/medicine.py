"""The kits that heal and wake."""

from collections.abc import Iterator

from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.state import AWAY, figure_named, touching
from skirmish.rules.verbs import Offer, Plan, first_word, placed
from skirmish.systems.heist.checks import attempt, check_of, darkness
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, change, needs, restock
from skirmish.systems.heist.tables import AWAKE, ITEM
from skirmish.systems.heist.wounds import wake

_KITS = {
    "aid": ("First Aid Kit", "First aid", "Light Tool check: restore 1d10 Health, and wake anyone brought to 4."),
    "operate": ("Surgeon’s Kit", "Operate", "Light Tool check: bring the dying or unconscious round, at 4 Health."),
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
        fits = {"operate": patient.status in ("dying", "unconscious"), "rouse": patient.status == "unconscious"}
        if not fits.get(verb, hurting or fits["rouse"]):
            raise Refused(f"That kit can do nothing for {patient.name}")
        if not touching(table, figure.at, patient.at):
            raise Refused(f"{patient.name} is not on the next square")
        return (treat(figure.id, patient.id, tool),)

    return Action(ITEM, offers, accept)


@STEPS.add("treat")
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
