"""What the verbs share, above all the risk of suspicion that a preview adds.

Every chance comes from running the steps that will play the order.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from skirmish.engine.events import Suspected
from skirmish.engine.odds import Spread, TooManyWorlds
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.scene import Peril, Preview, Row
from skirmish.engine.values import Id, Refused, listed, percent
from skirmish.engine.world import Step
from skirmish.rules.mission import previews
from skirmish.rules.mission.activation import act
from skirmish.rules.mission.state import touching
from skirmish.rules.verbs import Grammar, Plan, Verb, needing
from ..book import CREW
from ..checks import first_check_preview, passing, rerolling
from ..state import Figure, Heist, HeistWorld, needs

MOST_STEPS = 400
"""Past this a preview leaves a figure out, sooner than keep the pointer waiting."""

HeistVerb = Verb[Heist, Figure]


def aimed(word: str) -> Grammar:
    """The grammar of an order that names one square."""
    return Grammar(f"{word} 10.5,5.5", points=(1, 1))


def with_tool(tool: str, verb: HeistVerb) -> HeistVerb:
    return needing(lambda table, figure: needs(figure, tool), verb)


def check_beside(table: Heist, figure: Figure, other: Figure) -> None:
    if not touching(table, figure.at, other.at):
        raise Refused(f"{other.name} is not on the next square")


# The risk of suspicion.


def is_covert(table: Heist, figure: Figure) -> bool:
    return figure.side == CREW and not table.ledger.alarm and bool(table.setting.objectives)


SUSPICION = previews.Danger("suspicion", "that suspicion rises", "raises suspicion", "by next turn")


def _spread(table: Heist, plan: Plan, wanted: Callable[[HeistWorld], object], stop: Step | None = None) -> Spread:
    def decided(world: HeistWorld) -> bool:
        return bool(wanted(world)) or world.agenda[0] == stop

    return outcomes(table, *plan, decide=rerolling, until=decided, most_steps=MOST_STEPS)


def _doubters(table: Heist, world: HeistWorld) -> list[str]:
    """Those who have grown more suspicious."""
    return [npc.name for npc in world.pieces.values() if npc.suspicion > table[npc.id].suspicion]


def _is_worse(table: Heist, world: HeistWorld) -> bool:
    return world.ledger.alarm or bool(_doubters(table, world))


def _by_next_turn(table: Heist, who: Id, plan: Plan, now: Fraction) -> tuple[Fraction, list[Row]]:
    """It takes it that he does no more, that the rest of the crew wait, and that NPCs keep to their routines."""
    # The turn is made of the verbs, so its steps can be named here only by their ids.
    order, worse = table.ledger.order, partial(_is_worse, table)
    waiting = order[order.index(who) + 1 :] if who in order else ()
    rest = (act(who), *(Step("pre_turn", (other,)) for other in waiting), Step("end_round", ()))
    try:
        after = _spread(table, (*plan, *rest), worse, Step("pre_turn", (who,)))
    except TooManyWorlds:
        return now, []
    later = after.chance(worse)
    names = dict.fromkeys(name for world, _ in after.worlds for name in _doubters(table, world))
    rows = [Row(f"{listed(names, 'or')} may notice the crew")] if names and later > now else []
    return later, [*rows, Row("Suspicion by next turn", percent(later), True)]


def with_risk(table: Heist, figure: Figure, plan: Plan, shown: Preview, *, trapped: bool = False) -> Preview:
    """Adds the risk of suspicion. It is never called safe where a trap or anything else hidden could make it worse."""
    if not is_covert(table, figure):
        return shown
    worse = partial(_is_worse, table)
    try:
        now = _spread(table, plan, worse).chance(worse)
        alarm = _spread(table, plan, previews.alarmed).chance(previews.alarmed) if now else now
    except TooManyWorlds:
        return shown
    later, coming = _by_next_turn(table, figure.id, plan, now) if now < 1 else (now, [])
    sure = passing(table, *plan).told(Suspected)
    rows = [Row(f"{table[e.figure].name}: {e.detail.partition('.')[0].lower()}", f"to {e.level}") for e in sure]
    if shown.headline and now:
        rows.append(Row("Suspicion rises" if sure else "A failure raises suspicion", percent(now), True))
    if alarm:
        rows.append(Row("The Alarm", percent(alarm), True))
    risk = SUSPICION.preview(now, later, sure=not (trapped or table.setting.fog) and table.ledger.cased)
    words = f"Alarm {percent(alarm)}" if alarm else risk.tag if later or not (shown.headline or shown.brief) else ""
    if not shown.headline:
        brief = words if alarm else risk.brief if later else shown.brief or words
        shown = risk._replace(rows=shown.rows, marks=shown.marks, tag=shown.tag, brief=brief, perils=shown.perils)
    marks = (previews.witness_ring(table[event.figure].at) for event in sure)
    shown = previews.extended(shown, (*rows, *coming), marks, (Peril(previews.RAISES_THE_ALARM, alarm), *risk.perils))
    return previews.tagged(previews.endangered(shown, now)._replace(tag=words), shown.tag)


def deed_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    """Of a verb that has no preview of its own: its first check, and the risk."""
    return with_risk(table, figure, plan, first_check_preview(passing(table, *plan)))
