"""Standing, crouching and lying prone."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order
from skirmish.engine.values import Id
from skirmish.rules.verbs import Offer, Plan
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, change
from skirmish.systems.heist.tables import FREE, STANCES

_POSES = {
    "stand": ("standing", "Stand", "person-standing"),
    "crouch": ("crouched", "Crouch", "chevron-down"),
    "prone": ("prone", "Go prone", "chevrons-down"),
}


def _stance_offers(verb: str, table: Heist, figure: Figure) -> Iterator[Offer]:
    name, label, icon = _POSES[verb]
    speed, sneak, shot = STANCES[name]
    hint = f"{speed:.0%} Speed, +{sneak} to Sneak, −{-shot} to be shot. It looks odd, even on public ground."
    # Prone is reached by way of crouching, to keep the buttons few.
    if name != figure.stance and (verb != "prone" or figure.stance == "crouched"):
        yield Offer(label, icon, hint if sneak else "Full Speed.")


def _accept_stance(table: Heist, figure: Figure, order: Order) -> Plan:
    return (shift(figure.id, _POSES[order.verb][0]),)


@STEPS.add("shift")
def shift(table: Heist, who: Id, stance: str) -> None:
    table.emit(Noted(figure=who, text=f"{change(table, who, stance=stance).name} is now {stance}"))


ACTIONS = {verb: Action(FREE, partial(_stance_offers, verb), _accept_stance) for verb in _POSES}
