"""Opening and closing a door by hand, which is free."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.doors import door_touched, swing_door, swing_options, swung_state
from skirmish.rules.mission.state import active
from skirmish.rules.mission.watching import standing_at
from skirmish.rules.verbs import Action, Offer, Plan
from skirmish.systems.spy_skirmish.fog import observe
from skirmish.systems.spy_skirmish.noticing import notices
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS


def door_in_hand(table: Spy, figure: Figure, order: Order) -> int:
    door = door_touched(table, figure, order)
    if figure.riding:
        raise Refused(f"{figure.name} is in a vehicle")
    return door


def _accept(table: Spy, figure: Figure, order: Order) -> Plan:
    door_in_hand(table, figure, order)
    return (swing(figure.id, order.words[0], swung_state(table, figure, order)),)


def _offers(verb: str, table: Spy, figure: Figure) -> Iterator[Offer]:
    for option in () if figure.riding else swing_options(table, figure, verb):
        yield Offer(option.label, option.icon, option.hint, words=option.words)


OPEN, CLOSE = (Action(partial(_offers, verb), _accept, free=True) for verb in ("open", "close"))


@STEPS.add("swing")
def swing(table: Spy, who: Id, which: Id, state: str) -> None:
    swing_door(table, who, table.setting.board.door_index[which], state)
    observe(table)
    if state == "open":
        for agent in active(table, AGENTS):
            table.then(*notices(table, agent, standing_at(table, agent.at)))
