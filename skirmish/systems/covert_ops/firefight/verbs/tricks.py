"""The core's ruses and gadgets, as a firefight counts them."""

from dataclasses import replace

from skirmish.engine.questions import Order
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Path
from skirmish.rules.mission.gadget_verbs import cross_by_line, gadget_verbs
from skirmish.rules.mission.ruses import PEEK_VERB, lure_verbs
from skirmish.rules.verbs import Plan, Verb
from ...checks import count_action
from ...people import Person, change
from ..state import STEPS, Fight
from ..stealth import risk_preview


def _risk(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    return risk_preview(table, person, plan)


@STEPS.add("spend_an_action")
def spend_an_action(table: Fight, who: Id) -> None:
    count_action(table, who)


def _as_an_action(verb: Verb[Fight, Person]) -> Verb[Fight, Person]:
    return replace(verb, accept=lambda table, who, order: (*verb.accept(table, who, order), spend_an_action(who.id)))


@STEPS.add("swing_across")
def swing_across(table: Fight, who: Id, path: Path) -> None:
    change(table, who, moved=True, aimed=False, working="")
    cross_by_line(table, who, path)


TRICKS = (*map(_as_an_action, lure_verbs(_risk, "It is an action.")), PEEK_VERB, *gadget_verbs(_risk))
"""Each has the risk in its preview already."""
