"""What the verbs share, above all the risk of suspicion that a preview adds.

Every chance comes from running the steps that will play the order.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from skirmish.engine.events import Suspected
from skirmish.engine.odds import TooManyWorlds
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.scene import Preview, Row, Share
from skirmish.engine.values import Id, Refused, percent
from skirmish.engine.world import Step
from skirmish.rules.mission.activation import act
from skirmish.rules.mission.previews import alarmed, endangered, extended, risk_tone, witness_ring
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


def _chance(
    table: Heist, plan: Plan, wanted: Callable[[HeistWorld], bool], stop: Step | None = None
) -> Fraction | None:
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

    # The turn is made of the verbs, so its steps can be named here only by their ids.
    waiting = order[order.index(who) + 1 :] if who in order else ()
    rest = (act(who), *(Step("pre_turn", (other,)) for other in waiting), Step("end_round", ()))
    now = _chance(table, plan, worse)
    alarm = _chance(table, plan, alarmed) if now else now
    return Risk(now, now if now == 1 else _chance(table, (*plan, *rest), worse, Step("pre_turn", (who,))), alarm)


def with_risk(table: Heist, figure: Figure, plan: Plan, shown: Preview, *, trapped: bool = False) -> Preview:
    """Adds the risk of suspicion. It is never called safe where a trap or anything else hidden could make it worse."""
    if not is_covert(table, figure):
        return shown
    now, later, alarm = risk_of(table, figure.id, plan)
    if now is None:
        return shown
    unknown = trapped or table.setting.fog or not table.ledger.cased
    quiet = "no known risk" if unknown else "safe"
    sure = passing(table, *plan).told(Suspected)
    rows = [Row(f"{table[e.figure].name}: {e.detail.partition('.')[0].lower()}", f"to {e.level}") for e in sure]
    if shown.headline and now:
        rows.append(Row("Suspicion rises", percent(now), True))
    if alarm:
        rows.append(Row("The Alarm", percent(alarm), True))
    if later is not None:
        rows.append(Row("Suspicion by next turn", percent(later), True))
    words = f"Alarm {percent(alarm)}" if alarm else f"suspicion {percent(now)}" if now else ""
    then = f"{'then' if words else 'then suspicion'} {percent(later)}" if later and later != now else ""
    verdict = words or ("" if shown.headline or shown.brief else quiet)
    tag = " · ".join(filter(None, (shown.tag, verdict, then)))
    shown = extended(shown, rows, (witness_ring(table[event.figure].at) for event in sure))._replace(tag=tag)
    shown = endangered(shown, now)
    if shown.headline:
        return shown
    bar = (Share("At once", now, "theirs"), Share("By next turn", (later or now) - now, "attention"))
    caption = "that suspicion rises (as far as you know)" if unknown else "that suspicion rises"
    return shown._replace(
        headline=percent(now), caption=caption, tone=risk_tone(now), bar=bar, brief=words or shown.brief or quiet
    )


def deed_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    """Of a verb that has no preview of its own: its first check, and the risk."""
    return with_risk(table, figure, plan, first_check_preview(passing(table, *plan)))
