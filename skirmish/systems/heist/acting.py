"""The one question of a figure's turn. It offers every step that is still open, and an answer closes those before."""

from collections.abc import Iterator
from functools import partial

from skirmish.engine.questions import Choose, Option, Order
from skirmish.engine.values import Refused
from skirmish.rules.mission.views import known
from skirmish.rules.verbs import Offer, Plan, offered
from skirmish.systems.heist import (
    attacks,
    breaching,
    doors,
    explosives,
    locks,
    loot,
    medicine,
    movement,
    resting,
    stances,
    styles,
    talk,
    traps,
)
from skirmish.systems.heist.state import Action, Figure, Heist
from skirmish.systems.heist.tables import ATTACK, FREE, ITEM, SECURITY, STEP_NAMES

STEER = "Steer the guards who suspect nothing"

_ALL = (movement, locks, loot, traps, talk, medicine, attacks, breaching, explosives, resting, doors, stances, styles)
# The order of the buttons, which is also the order in which a click finds the obvious thing to do.
ACTIONS: dict[str, Action] = dict(
    sorted(
        (item for module in _ALL for item in module.ACTIONS.items()),
        key=lambda item: item[1].step if item[1].step != FREE else len(STEP_NAMES),
    )
)
_VERBS = frozenset(ACTIONS)
_SEQUENCE = {verb: action.step for verb, action in ACTIONS.items() if action.step != FREE}


def _barred(table: Heist, figure: Figure, action: Action) -> str:
    if action.step == FREE:
        return ""
    if action.step < figure.step:
        return f"The {STEP_NAMES[action.step]} step of this turn is over"
    if figure.task and action.step in (ITEM, ATTACK):
        return f"{figure.name} is busy {locks.METHODS[figure.task.verb].doing}"
    # With no objectives it is a plain fight, and nobody needs a reason.
    if action.step >= ITEM and figure.side == SECURITY and not figure.hostile and table.setting.objectives:
        return f"{figure.name} is not hostile yet"
    return ""


def turn_question(table: Heist, figure: Figure) -> Choose[tuple[int, Plan]]:
    def accept(order: Order) -> tuple[int, Plan]:
        action = ACTIONS[order.verb]
        if reason := _barred(table, figure, action):
            raise Refused(reason)
        return action.step, action.accept(known(table, figure.side), figure, order)

    def options() -> tuple[Option, ...]:
        seen = known(table, figure.side)
        return tuple(
            option
            for verb, action in ACTIONS.items()
            for offer in action.offers(seen, figure)
            for option in _option(seen, figure, verb, offer)
        )

    calm = figure.side == SECURITY and not figure.suspicion and bool(table.setting.objectives)
    return Choose(
        key="turn",
        seat=figure.side,
        figure=figure.id,
        prompt=f"{figure.name}’s turn",
        verbs=_VERBS,
        options=options,
        accept=accept,
        pass_label="Keep at it" if figure.task else "Carry on" if figure.beat and not figure.hostile else "End turn",
        forced=(figure.side == SECURITY and figure.role == "civilian" and not figure.hostile)
        or (calm and figure.role != "guard"),
        optional=STEER * calm,
        routine=True,
        sequence=_SEQUENCE,
    )


def _option(table: Heist, figure: Figure, verb: str, offer: Offer) -> Iterator[Option]:
    action = ACTIONS[verb]
    barred = _barred(table, figure, action)
    quiet = figure.side != SECURITY and bool(table.setting.objectives) and not table.ledger.alarm
    rash = verb == "breach" or (quiet and (action.step == ATTACK or verb in talk.TALKS))
    return offered(verb, offer, partial(action.accept, table, figure), barred, rash=rash)
