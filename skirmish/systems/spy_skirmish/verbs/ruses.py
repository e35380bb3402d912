"""The core's ruses, as this book prices them. A noise or a peek costs none of the move."""

from dataclasses import replace
from fractions import Fraction

from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.scene import Peril, Preview, Ring, Row, Share
from skirmish.engine.values import inches, percent, signed
from skirmish.engine.world import Step
from skirmish.geometry.plane import BASE
from skirmish.rules.mission import ruses
from skirmish.rules.mission.moving import move_pick
from skirmish.rules.mission.previews import RAISES_THE_ALARM, alarmed, chance_preview, extended
from skirmish.rules.mission.state import DOWN
from skirmish.rules.verbs import Plan, needing
from ..book import SURPRISE
from ..combat import nerve, refuse_if_smitten
from ..risk import party_moves, party_of, rehearsed, walk_preview
from ..state import Figure, Spy
from .moving import MOVE, arrive, check_on_foot


def _ambush_steps(table: Spy, figure: Figure, quarry: Figure) -> Plan:
    refuse_if_smitten(figure, quarry)
    return (arrive(figure.id),)


def _ambush_preview(table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    """Of this turn. He goes on waiting for as long as he stands still."""
    made, quarry = rehearsed(table, *plan), table[order.words[0]]
    ring, waiting = Ring(figure.at, ruses.POUNCE + BASE, "band"), walk_preview(table, figure, order, plan)
    if table.setting.fog:
        return extended(waiting, [Row(f"{quarry.name} comes near", "unknown", True)], [ring])
    # The order of play is made of the verbs, so its steps can be named here only by their ids.
    ends = outcomes(made.table, *party_moves(made, party_of(made.table, quarry.id)), Step("melee_phase"))
    dares, rows = nerve(figure, quarry)
    springs = dares * ends.chance(lambda world: world.pieces[figure.id].pounced)
    if not springs:
        return extended(waiting, [Row(f"{quarry.name} will not come near this turn", strong=True)], [ring])
    down = dares * ends.chance(lambda world: world.pieces[quarry.id].status in DOWN)
    noisy: Fraction = dares * ends.chance(alarmed)
    rows = [*rows, Row(f"{quarry.name} comes near", percent(springs)), Row("Surprise", signed(SURPRISE))]
    rows.append(Row("Alarm from him or the fight", percent(noisy), True))
    shown = chance_preview(down, f"to put {quarry.name} down this turn", rows, (Share("Put down", down, "ours"),))
    shown = shown._replace(tag=f"{percent(down)} to put down · Alarm {percent(noisy)}")
    return extended(shown, marks=[ring], perils=[Peril(RAISES_THE_ALARM, noisy)])


_WAITING = f"Stand still. If he comes within {inches(ruses.POUNCE)}, he is dragged into a melee, at {signed(SURPRISE)}."
RUSES = tuple(
    needing(check_on_foot, verb)
    for verb in (
        *ruses.lure_verbs(walk_preview, "It costs no movement.", free=True),
        replace(ruses.PEEK_VERB, preview=walk_preview),
        ruses.hide_verb(MOVE, move_pick),
        ruses.ambush_verb(_WAITING, _ambush_steps, _ambush_preview),
    )
)
