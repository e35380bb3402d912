"""The one question of a figure's go, which is put again after each thing that he does."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.questions import Choose, Option, Order
from skirmish.engine.values import Refused, counted, signed
from skirmish.rules.mission.views import known
from skirmish.rules.verbs import Action, Plan, offered
from skirmish.systems.covert_ops.checks import extra_actions
from skirmish.systems.covert_ops.firefight import (
    doors,
    drop,
    grenades,
    hits,
    melee,
    movement,
    readying,
    shooting,
    talk,
    tasks,
    wounds,
)
from skirmish.systems.covert_ops.firefight.state import MOST_ACTIONS, Fight
from skirmish.systems.covert_ops.people import Person

WAIT = "wait"

# The order of the buttons, which is also the order in which a click finds the obvious thing to do.
_MODULES = (movement, shooting, drop, readying, melee, grenades, hits, tasks, doors, talk, wounds)
ACTIONS: dict[str, Action] = {verb: action for module in _MODULES for verb, action in module.ACTIONS.items()}
_VERBS = frozenset({*ACTIONS, WAIT})


def _barred(person: Person, action: Action) -> str:
    spent = person.actions >= MOST_ACTIONS and not action.free
    return f"{person.name} has no time for more than {MOST_ACTIONS} actions" * spent


def turn_question(table: Fight, person: Person) -> Choose[Plan]:
    """The plan of `WAIT` is empty."""

    def accept(order: Order) -> Plan:
        if order.verb == WAIT:
            if not person.wild:
                raise Refused("Only someone who holds the Wild, and has not begun, can wait")
            return ()
        if reason := _barred(person, ACTIONS[order.verb]):
            raise Refused(reason)
        return ACTIONS[order.verb].accept(known(table, person.side), person, order)

    def options() -> Iterator[Option]:
        seen = known(table, person.side)
        for verb, action in ACTIONS.items():
            for offer in action.offers(seen, person):
                yield from offered(verb, offer, partial(action.accept, seen, person), _barred(person, action))
        if person.wild:
            yield Option(WAIT, "Wait", "hourglass", "He holds the Wild: let the next figure go first.")

    penalty = f": {signed(extra_actions(person).amount)} after {counted(person.actions, 'action')}"
    return Choose(
        key="turn",
        seat=person.side,
        figure=person.id,
        prompt=f"{person.name}’s go{penalty * bool(person.actions)}",
        verbs=_VERBS,
        options=lambda: tuple(options()),
        accept=accept,
        pass_label="Keep at it" if person.working else "End go",
        routine=True,
    )
