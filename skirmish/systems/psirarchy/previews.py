"""What an order would cost and risk, worked out by the rules on a view."""

from collections.abc import Iterator
from typing import Any

from skirmish.engine.events import Alerted, Event, Moved
from skirmish.engine.game import Game
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.scene import Ghost, Line, Mark, Preview, Ring, Row, Share, Tone
from skirmish.engine.steps import Rules
from skirmish.engine.values import Refused, counted, in_words, inches, percent, signed
from skirmish.engine.world import Step, Table
from skirmish.geometry.plane import length
from skirmish.rules.verbs import Plan
from skirmish.systems.psirarchy import tables
from skirmish.systems.psirarchy.aiming import AIMING
from skirmish.systems.psirarchy.dial import price_tag
from skirmish.systems.psirarchy.noticing import is_looking
from skirmish.systems.psirarchy.obstacles import place_of
from skirmish.systems.psirarchy.psi import cost_of, dice_in_words, penalties
from skirmish.systems.psirarchy.state import Figure, Op, PsiWorld, Use, has_a_will
from skirmish.systems.psirarchy.stress import chance_to_burn, chance_to_pay, price_of_burning
from skirmish.systems.psirarchy.tables import CELL, POWERS, STATS
from skirmish.systems.psirarchy.watchers import keep_watch


def preview(rules: Rules, view: PsiWorld, question: Choose[Any], order: Order) -> Preview:
    try:
        plan = question.plan(order)
    except Refused as reason:
        return Preview(refusal=str(reason), tag=str(reason))
    table = Table(rules.setting, view)
    if question.key not in ("go", "push") or order.verb == PASS or plan is None:
        return Preview()
    if order.verb in ("psi", "push"):
        return _of_power(table, plan[0])
    return _of_deed(rules, view, table[question.figure], plan)


def _bill(table: Op, user: Figure, use: Use) -> Iterator[Row]:
    power = POWERS[use.power]
    yield Row("To use it, and its steps", f"1 + {sum(use.steps)}")
    if stat := user.stats[STATS.index(power.stat)]:
        yield Row(f"{power.stat.upper()} {signed(stat)}", signed(-stat))
    yield from [Row("A Talent", signed(-1))] * (power.name in user.talents)
    yield from (Row(penalty.reason, signed(-penalty.amount)) for penalty in penalties(table, user))


def _area(table: Op, use: Use) -> Iterator[Mark]:
    if use.at:
        yield Ring(use.at, tables.VIEWED, "goal")
    elif use.target in table.setting.props and use.power != tables.PSYCHOMETRY.word:
        radius = tables.FIRELIGHT if use.power == tables.PYROKINESIS.word else tables.EARSHOT
        yield Ring(place_of(table, use.target), radius, "heard", "Draws watchers")


def _of_power(table: Op, step: Step) -> Preview:
    use, dice = Use(*step.args[: len(Use._fields)]), sum(step.args[len(Use._fields) :])
    user, power = table[use.user], POWERS[use.power]
    cost, marks = cost_of(table, user, power, use.steps), tuple(_area(table, use))
    says, tag = AIMING[power].aim(table, user, use.target, use.at).says, price_tag(cost)
    if not dice:
        short = cost - user.points
        last = (
            Row(f"{short} short: you will be asked to push", strong=True)
            if short > 0
            else Row("Points left", str(-short), True)
        )
        tone: Tone = "attention" if short > 0 else "ours"
        rows = (*_bill(table, user, use), last)
        return Preview(
            str(cost), says, tone, rows=rows, marks=marks, tag=tag + ", with a push" * (short > 0), brief=tag
        )
    works, burns = chance_to_pay(user, dice, cost), chance_to_burn(table, user, dice)
    return Preview(
        percent(burns),
        f"to burn out: {price_of_burning(user)}.",
        "theirs" if burns else "ours",
        (Share("Burns out", burns, "theirs"),),
        (
            Row(
                "Burns out",
                f"{burns.numerator:,} in {burns.denominator:,}"
                if 0 < burns.denominator < 10**6 and burns
                else percent(burns),
            ),
            Row(f"It works, with {dice_in_words(dice)}", in_words(works), strong=True),
            Row(f"It costs {cost}, and {user.name} has", str(user.points)),
            Row("Stress so far", f"{user.stress} of {table.setting.rules.burnout_at}"),
        ),
        marks,
        f"{percent(works)} works · {percent(burns)} burns out",
        brief=percent(works),
    )


def _played(rules: Rules, world: PsiWorld, steps: Plan) -> tuple[PsiWorld, list[Event]]:
    """It stops at any question, such as the pool of someone who arrives."""
    game = Game(rules, world._replace(agenda=steps))
    while game.world.agenda and not game.question:
        game.advance()
    return game.world, list(game.events())


def _of_deed(rules: Rules, view: PsiWorld, figure: Figure, plan: Plan) -> Preview:
    """Only the walk is run of a plan that goes on to a terminal, whose effects are the scenario's secret."""
    after, events = _played(rules, view, tuple(step for step in plan if step.name != "use"))
    path = next((event.path for event in events if isinstance(event, Moved)), ())
    now = [event for event in events if isinstance(event, Alerted)]
    marks: list[Mark] = (
        [Line(path, "barred" if now else "route"), Ghost(path[-1], 0, "barred" if now else "route")] if path else []
    )
    far = inches(length(path)) * bool(path)
    told = [event.text for event in events if event.text and not isinstance(event, Moved | Alerted)]
    if figure.side != CELL or plan[0].name in ("call", "refresh"):
        caption = " ".join(f"{text}." for text in told) + "".join(f" {event.detail}" for event in now)
        return Preview(caption=caption.strip(), marks=tuple(marks), tag=far)
    table = Table(rules.setting, after)
    watchers = [f for f in after.pieces.values() if is_looking(table, f)]
    foreseen = [f.id for f in watchers if f.duty and not has_a_will(table, f)]
    later = [e for e in _played(rules, after, tuple(map(keep_watch, foreseen)))[1] if isinstance(e, Alerted)]
    rows = [Row(event.detail) for event in now] + [Row(f"After they move: {event.detail}") for event in later]
    if unknown := len(watchers) - len(foreseen):
        rows.append(Row(f"The next move of {counted(unknown, 'watcher')} in view is unknown."))
    marks += [Ring(event.at, 0.8, "witness") for event in (*now, *later)]
    if not now and not later:
        caption = "by anyone that the cell knows of." if table.setting.fog else "this turn."
        return Preview("Unseen", caption, "ours", rows=tuple(rows), marks=tuple(marks), tag=far, brief="Unseen")
    count = f"{len(view.ledger.notices) + len(now) + len(later)} of {table.setting.rules.notices}"
    word = "noticed" if now else "noticed after they move"
    tag = " · ".join(filter(None, (far, word)))
    return Preview(
        count,
        f"{word}.",
        "theirs" if now else "attention",
        rows=tuple(rows),
        marks=tuple(marks),
        tag=tag,
        brief="Noticed",
    )
