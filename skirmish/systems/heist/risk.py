"""What an order may lead to, found by running the steps that will play it."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, NamedTuple

from skirmish.engine.events import Event
from skirmish.engine.odds import Spread, TooManyWorlds, spread
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Rules, Running
from skirmish.engine.values import Id
from skirmish.rules.verbs import Plan
from skirmish.systems.heist.checks import Check
from skirmish.systems.heist.state import HeistWorld
from skirmish.systems.heist.turn import act, end_round, pre_turn

MOST_STEPS = 400
"""Past this a preview leaves a figure out, sooner than keep the pointer waiting."""


class Rehearsal(NamedTuple):
    """A plan in which every check that can be passed is."""

    world: HeistWorld
    events: tuple[Event, ...]
    checks: tuple[Check, ...]


def rehearse(rules: Rules, view: HeistWorld, plan: Plan) -> Rehearsal:
    world, events, checks = view._replace(agenda=plan), [], []
    while world.agenda:
        running = Running(rules, world, recording=False)
        while question := running.question:
            if isinstance(question, Check):
                checks.append(question)
            running.give((1,) * len(question.dice) if isinstance(question, Roll) else Order(PASS))
        world = running.table.frozen()
        events += running.table.events
    return Rehearsal(world, tuple(events), tuple(checks))


def _rerolling(world: HeistWorld, question: Choose[Any], note: Hashable) -> tuple[Order, Hashable]:
    """Every reroll is taken, as the bots take them, and everything else is passed."""
    return Order("reroll" if question.key == "reroll" else PASS), note


def outcomes(
    rules: Rules, view: HeistWorld, plan: Plan, until: Callable[[HeistWorld], object] = lambda _: False
) -> Spread:
    return spread(rules, view._replace(agenda=plan), _rerolling, until)


def _chance(
    rules: Rules, view: HeistWorld, plan: Plan, wanted: Callable[[HeistWorld], bool], who: Id = ""
) -> Fraction | None:
    """Play stops when `who` is next to act."""
    stop = pre_turn(who)
    try:
        worlds = spread(
            rules,
            view._replace(agenda=plan),
            _rerolling,
            until=lambda w: wanted(w) or w.agenda[0] == stop,
            most_steps=MOST_STEPS,
        )
    except TooManyWorlds:
        return None
    return worlds.chance(wanted)


class Risk(NamedTuple):
    """The chances that anyone grows more suspicious, at once and before the figure's next turn, and of the Alarm."""

    now: Fraction | None
    later: Fraction | None
    alarm: Fraction | None


def risk_of(rules: Rules, view: HeistWorld, who: Id, plan: Plan) -> Risk:
    """`later` takes it that he does no more, that the rest of the crew wait, and that NPCs keep to their routines."""
    before, order = view.pieces, view.ledger.order

    def worse(world: HeistWorld) -> bool:
        return world.ledger.alarm or any(f.suspicion > before[f.id].suspicion for f in world.pieces.values())

    rest = (act(who), *map(pre_turn, order[order.index(who) + 1 :] if who in order else ()), end_round())
    now = _chance(rules, view, plan, worse)
    alarm = _chance(rules, view, plan, lambda world: world.ledger.alarm) if now else now
    return Risk(now, now if now == 1 else _chance(rules, view, (*plan, *rest), worse, who), alarm)
