"""The questions that come outside a figure's go: dodges, bones, bumps and cards."""

from collections.abc import Iterator
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.systems.covert_ops.checks import Check, needed
from skirmish.systems.covert_ops.dodging import DODGED, SHOULDERED
from skirmish.systems.covert_ops.firefight.state import Fight
from skirmish.systems.covert_ops.firefight.tasks import WORK
from skirmish.systems.covert_ops.locations import AREAS, CHEST
from skirmish.systems.covert_ops.people import Person

USUAL_HIT = 18
"""Damage that a bullet may well do. A bone is kept for one that could be the last."""


def reactions(table: Fight, person: Person, question: Choose[Any]) -> Iterator[Order]:
    if question.key == "dodge":
        yield from _resisting(table, person, question)
    elif question.key == "bone":
        check = question.plan(Order("reroll"))
        if check and check.kind == WORK and (check.fumbled or (person.bones > 2 and check.target >= 50)):
            yield Order("reroll")
    elif question.key == "bump":
        # Wounds count only where they pile up, so every hit is steered to the chest if it will go.
        yield Order("bump", (AREAS[CHEST],))
    elif question.key == "drop" and _in_danger(person):
        yield Order("surrender")
    elif question.key == "redraw" and person.bones > 1:
        yield Order("redraw")


def _in_danger(person: Person) -> bool:
    return person.bp <= USUAL_HIT - person.dr


def _resisting(table: Fight, person: Person, question: Choose[Any]) -> Iterator[Order]:
    """A poor dodge is not worth the −20 on what he has still to do, unless the hit would finish him."""
    if _in_danger(person):
        yield Order("bone")
    order, acting = table.ledger.order, table.ledger.acting
    done = person.id in order and acting in order and order.index(person.id) < order.index(acting)
    for verb in (SHOULDERED, DODGED):
        check = None if question.refusal(Order(verb)) else question.plan(Order(verb))
        if isinstance(check, Check) and (done or _in_danger(person) or needed(check.target) >= 30):
            yield Order(verb)
