"""Opening and closing a door by hand, which is free."""

from skirmish.engine.questions import Order
from skirmish.engine.values import Refused
from skirmish.rules.mission.doors import door_at_hand, door_verbs
from skirmish.rules.verbs import Action, Plan, Verb
from skirmish.systems.spy_skirmish.state import Figure, Spy


def door_in_hand(table: Spy, figure: Figure, order: Order) -> int:
    door = door_at_hand(table, figure, order)
    if figure.riding:
        raise Refused(f"{figure.name} is in a vehicle")
    return door


def _on_foot(verb: Verb[Spy, Figure]) -> Action:
    def accept(table: Spy, figure: Figure, order: Order) -> Plan:
        door_in_hand(table, figure, order)
        return verb.accept(table, figure, order)

    return Action(lambda table, figure: () if figure.riding else verb.offers(table, figure), accept, free=True)  # type: ignore[arg-type, return-value]


OPEN, CLOSE = map(_on_foot, door_verbs())
