"""The core's gadgets. An Agent uses one before he moves, except the grapple line, which is his move."""

from dataclasses import replace

from skirmish.engine.questions import Order
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id
from skirmish.rules.mission.gadget_verbs import gadget_verbs, put_to_sleep
from skirmish.rules.mission.gadgets import DART, GRAPPLE
from skirmish.rules.mission.previews import extended
from skirmish.rules.verbs import Plan, needing
from ..guards import check_witnesses
from ..risk import walk_preview, witnessing
from ..state import STEPS, Figure, Spy, change
from .moving import check_on_foot


@STEPS.add("fall_asleep")
def fall_asleep(table: Spy, who: Id, whom: Id) -> None:
    change(table, whom, task=None, riding="", until=table.ledger.began + table.setting.turn_limit + 1)
    put_to_sleep(table, who, whom)
    check_witnesses(table, [(who, whom)])


def _risk(table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    shown = walk_preview(table, figure, order, plan)
    if order.verb != DART:
        return shown
    return extended(shown, *witnessing(table, table[order.words[0]].at, [order.words[0]]))


GADGET_VERBS = tuple(needing(check_on_foot, replace(verb, free=verb.word != GRAPPLE)) for verb in gadget_verbs(_risk))
