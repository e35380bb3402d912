"""What an order may lead to, found by running the steps that will play it."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, NamedTuple

from skirmish.engine.odds import TooManyWorlds
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rehearsal import Rehearsal, lowest_or_pass, outcomes, rehearse
from skirmish.engine.values import Id
from skirmish.engine.world import Step
from skirmish.rules.mission.previews import alarmed
from skirmish.rules.verbs import Plan
from skirmish.systems.heist.checks import Check
from skirmish.systems.heist.state import Heist, HeistWorld
from skirmish.systems.heist.turn import act, end_round, pre_turn

MOST_STEPS = 400
"""Past this a preview leaves a figure out, sooner than keep the pointer waiting."""


def passing(table: Heist, *steps: Step) -> Rehearsal[Heist]:
    """A rehearsal in which every check that can be passed is."""
    return rehearse(table, *steps, answer=lowest_or_pass)


def checks_in(made: Rehearsal[Heist]) -> list[Check]:
    return [question for question in made.asked if isinstance(question, Check)]


def rerolling(world: HeistWorld, question: Choose[Any], note: Hashable) -> tuple[Order, Hashable]:
    """Every reroll is taken, as the bots take them, and everything else is passed."""
    return Order("reroll" if question.key == "reroll" else PASS), note


def _chance(table: Heist, plan: Plan, wanted: Callable[[HeistWorld], bool], who: Id = "") -> Fraction | None:
    """Play stops when `who` is next to act."""
    stop = pre_turn(who)

    def decided(world: HeistWorld) -> bool:
        return wanted(world) or world.agenda[0] == stop

    try:
        return outcomes(table, *plan, decide=rerolling, until=decided, most_steps=MOST_STEPS).chance(wanted)
    except TooManyWorlds:
        return None


class Risk(NamedTuple):
    """The chances that anyone grows more suspicious, at once and before the figure's next turn, and of the Alarm."""

    now: Fraction | None
    later: Fraction | None
    alarm: Fraction | None


def risk_of(table: Heist, who: Id, plan: Plan) -> Risk:
    """`later` takes it that he does no more, that the rest of the crew wait, and that NPCs keep to their routines."""
    before, order = table.pieces, table.ledger.order

    def worse(world: HeistWorld) -> bool:
        return world.ledger.alarm or any(f.suspicion > before[f.id].suspicion for f in world.pieces.values())

    rest = (act(who), *map(pre_turn, order[order.index(who) + 1 :] if who in order else ()), end_round())
    now = _chance(table, plan, worse)
    alarm = _chance(table, plan, alarmed) if now else now
    return Risk(now, now if now == 1 else _chance(table, (*plan, *rest), worse, who), alarm)
