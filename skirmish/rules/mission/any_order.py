"""The verb `after`, for a book that lets a side's figures go in any order: `ana after milo` gives Milo the go."""

from collections.abc import Callable
from typing import Any

from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Refused
from skirmish.engine.world import Step, Table
from skirmish.rules.mission.state import CORE, figure_named, record
from skirmish.rules.verbs import Grammar, Plan, Verb, first_word

AFTER = "after"


def _pending_go(table: Table[Any, Any, Any], who: Id) -> Step | None:
    return next((step for step in table.agenda if step.name in ("act", "go") and step.args == (who,)), None)


@CORE.add("give_the_go")
def give_the_go(table: Any, who: Id) -> None:
    if step := _pending_go(table, who):
        table.bring_forward(step)
        record(table, acting=who if table.ledger.acting else "")


def after_verb(has_begun: Callable[[Any], bool]) -> Verb[Any, Any]:
    """It has no button, and no bot uses it. A go that has begun cannot be put off."""

    def accept(table: Table[Any, Any, Any], figure: Any, order: Order) -> Plan:
        friend = figure_named(table, first_word(order, "who is to go first"))
        if friend.side != figure.side or friend.id == figure.id or not friend.standing:
            raise Refused(f"{friend.name} cannot be given the go")
        if not _pending_go(table, friend.id):
            raise Refused(f"{friend.name} has had a go this turn")
        if has_begun(figure):
            raise Refused(f"{figure.name} must finish this go first")
        return (give_the_go(friend.id), give_the_go(figure.id))

    return Verb(Grammar(f"{AFTER} milo", "id"), lambda table, figure: (), accept, free=True)
