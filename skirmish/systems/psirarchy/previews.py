"""What an order would cost and risk, worked out by the rules on a view."""

from collections.abc import Iterator
from typing import Any

from skirmish.engine.events import Alerted, Moved
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rehearsal import rehearse
from skirmish.engine.scene import Mark, Preview, Ring, Row, Share
from skirmish.engine.steps import Rules
from skirmish.engine.values import Refused, counted, in_words, inches, percent, signed
from skirmish.engine.world import Table
from skirmish.geometry.plane import length
from skirmish.rules.mission.previews import VerbPreview, extended, refused, route_marks, witness_ring
from skirmish.rules.verbs import Plan
from skirmish.systems.psirarchy import tables
from skirmish.systems.psirarchy.aiming import AIMING
from skirmish.systems.psirarchy.dial import price_tag
from skirmish.systems.psirarchy.measures import dice_in_words
from skirmish.systems.psirarchy.noticing import is_looking
from skirmish.systems.psirarchy.obstacles import place_of
from skirmish.systems.psirarchy.psi import cost_of, penalties
from skirmish.systems.psirarchy.state import Figure, Op, PsiWorld, Use, has_a_will
from skirmish.systems.psirarchy.stress import chance_to_burn, chance_to_pay, price_of_burning
from skirmish.systems.psirarchy.tables import CELL, POWERS, STATS
from skirmish.systems.psirarchy.watchers import keep_watch


def preview(rules: Rules, view: PsiWorld, question: Choose[Any], order: Order) -> Preview:
    try:
        plan = question.plan(order)
    except Refused as reason:
        return refused(reason)
    table = Table(rules.setting, view)
    if question.key not in ("go", "push") or order.verb == PASS or plan is None:
        return Preview()
    return PREVIEWS.get(order.verb, _deed)(table, table[question.figure], order, plan)


def _bill(table: Op, user: Figure, use: Use) -> Iterator[Row]:
    power = POWERS[use.power]
    yield Row("To use it, and its steps", f"1 + {sum(use.steps)}")
    if stat := user.stats[STATS.index(power.stat)]:
        yield Row(f"{power.stat.upper()} {signed(stat)}", signed(-stat))
    if power.name in user.talents:
        yield Row("A Talent", signed(-1))
    yield from (Row(penalty.reason, signed(-penalty.amount)) for penalty in penalties(table, user))


def _area(table: Op, use: Use) -> Iterator[Mark]:
    if use.at:
        yield Ring(use.at, tables.VIEWED, "goal")
    elif use.target in table.setting.props and use.power != tables.PSYCHOMETRY.word:
        radius = tables.FIRELIGHT if use.power == tables.PYROKINESIS.word else tables.EARSHOT
        yield Ring(place_of(table, use.target), radius, "heard", "Draws watchers")


def _power(table: Op, figure: Figure, order: Order, plan: Plan) -> Preview:
    args, fields = plan[0].args, len(Use._fields)
    use, dice = Use(*args[:fields]), sum(args[fields:])
    user = table[use.user]
    cost = cost_of(table, user, POWERS[use.power], use.steps)
    shown = _pushed(table, user, cost, dice) if dice else _priced(table, user, use, cost)
    return extended(shown, marks=_area(table, use))


def _priced(table: Op, user: Figure, use: Use, cost: int) -> Preview:
    says = AIMING[POWERS[use.power]].aim(table, user, use.target, use.at).says
    tag, short = price_tag(cost), cost - user.points
    shown = Preview(str(cost), says, "ours", rows=tuple(_bill(table, user, use)), tag=tag, brief=tag)
    if short <= 0:
        return extended(shown, [Row("Points left", str(-short), strong=True)])
    shown = shown._replace(tone="attention", tag=f"{tag}, with a push")
    return extended(shown, [Row(f"{short} short: you will be asked to push", strong=True)])


def _pushed(table: Op, user: Figure, cost: int, dice: int) -> Preview:
    works, burns = chance_to_pay(user, dice, cost), chance_to_burn(table, user, dice)
    readable = burns and burns.denominator < 10**6
    return Preview(
        percent(burns),
        f"to burn out: {price_of_burning(user)}.",
        "theirs" if burns else "ours",
        bar=(Share("Burns out", burns, "theirs"),),
        rows=(
            Row("Burns out", f"{burns.numerator:,} in {burns.denominator:,}" if readable else percent(burns)),
            Row(f"It works, with {dice_in_words(dice)}", in_words(works), strong=True),
            Row(f"It costs {cost}, and {user.name} has", str(user.points)),
            Row("Stress so far", f"{user.stress} of {table.setting.rules.burnout_at}"),
        ),
        tag=f"{percent(works)} works · {percent(burns)} burns out",
        brief=percent(works),
    )


def _deed(table: Op, figure: Figure, order: Order, plan: Plan) -> Preview:
    """Only the walk is run of a plan that goes on to a terminal, whose effects are the scenario's secret."""
    made = rehearse(table, *(step for step in plan if step.name != "use"))
    now, shown = made.told(Alerted), Preview()
    if walks := made.told(Moved):
        path = walks[0].path
        shown = Preview(marks=route_marks(path, 0, "barred" if now else "route"), tag=inches(length(path)))
    if figure.side == CELL and plan[0].name not in ("call", "refresh"):
        return _with_notices(table, made.table, now, shown)
    told = [f"{event.text}." for event in made.events if event.text and not isinstance(event, Moved | Alerted)]
    return shown._replace(caption=" ".join((*told, *(event.detail for event in now))).strip())


def _with_notices(table: Op, after: Op, now: list[Alerted], shown: Preview) -> Preview:
    """Who notices an agent at once, and who will when the watchers have moved."""
    watchers = [figure for figure in after.pieces.values() if is_looking(after, figure)]
    foreseen = [watcher.id for watcher in watchers if watcher.duty and not has_a_will(after, watcher)]
    later = rehearse(after, *map(keep_watch, foreseen)).told(Alerted)
    rows = [Row(event.detail) for event in now] + [Row(f"After they move: {event.detail}") for event in later]
    if unknown := len(watchers) - len(foreseen):
        rows.append(Row(f"The next move of {counted(unknown, 'watcher')} in view is unknown."))
    shown = extended(shown, rows, (witness_ring(event.at) for event in (*now, *later)))
    if not now and not later:
        caption = "by anyone that the cell knows of." if table.setting.fog else "this turn."
        return shown._replace(headline="Unseen", caption=caption, tone="ours", brief="Unseen")
    word = "noticed" if now else "noticed after they move"
    return shown._replace(
        headline=f"{len(table.ledger.notices) + len(now) + len(later)} of {table.setting.rules.notices}",
        caption=f"{word}.",
        tone="theirs" if now else "attention",
        tag=" · ".join(filter(None, (shown.tag, word))),
        brief="Noticed",
    )


PREVIEWS: dict[str, VerbPreview[Op, Figure]] = {"psi": _power, "push": _power}
