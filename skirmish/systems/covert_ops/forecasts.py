"""What previews share: the other side's reactions, and an attack's chances once they are allowed for."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any, NamedTuple

from skirmish.engine.odds import Decide
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.scene import Preview, Row, Share
from skirmish.engine.values import counted, percent
from skirmish.engine.world import AnyWorld
from skirmish.rules.system import Bot
from skirmish.systems.covert_ops.checks import Check
from skirmish.systems.covert_ops.people import Person


class Harm(NamedTuple):
    """The chances that someone is hurt (or dazzled) at all, and that he falls."""

    hurt: Fraction
    felled: Fraction


def reacting(setting: Any, bot: Bot, side: str) -> Decide:
    """Everyone dodges as the bot would, and the enemies of `side` spend bones so too. Its own rerolls are left out."""

    def decide(world: AnyWorld, question: Choose[Any], note: Hashable) -> tuple[Order, Hashable]:
        if question.forced or (question.seat == side and question.key != "dodge"):
            return Order(PASS), note
        return bot(setting, world, question, 0), note

    return decide


def is_hurt(before: Person, after: Person) -> bool:
    return (after.bp, after.body, after.stunned) != (before.bp, before.body, before.stunned)


def attack_preview(check: Check, target: Person, damage: Row, harm: Harm, unresisted: Harm) -> Preview:
    wounds, falls = percent(harm.hurt), percent(harm.felled)
    rows = [*(row._replace(strong=False) for row in check.itemised()), damage]
    rows.append(Row(f"He falls, at {target.bp} BP", falls, True))
    if harm != unresisted:
        rows.append(Row("Undodged: hurt / falls", f"{percent(unresisted.hurt)} / {percent(unresisted.felled)}"))
    if target.bones:
        rows.append(Row(f"He has {counted(target.bones, 'bone')}"))
    bar = (Share("Falls", harm.felled, "ours"), Share("Hurt", harm.hurt - harm.felled, "attention"))
    tag = f"{wounds} to wound · {falls} to fell"
    return Preview(wounds, f"to wound {target.name}", "ours", bar, tuple(rows), tag=tag, brief=wounds)
