"""What a move risks, in words and marks, from the same steps that will play it.

Forking a whole move at once would multiply every Guard's rolls together. Guards who cannot get in
each other's way are independent, so each is run by himself and the fractions are multiplied.
"""

from collections.abc import Iterable
from fractions import Fraction

from skirmish.engine.events import Alerted, Moved, Noted
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import Rehearsal, lowest_or_pass, rehearse
from skirmish.engine.scene import Line, Mark, Peril, Preview, Ring, Row, Style
from skirmish.engine.values import Id, Point, inches, listed, percent, sentence, signed
from skirmish.engine.world import Step
from skirmish.geometry.plane import BASE, length
from skirmish.rules.chances import clusters, either
from skirmish.rules.mission.patrols import KEEP_OFF
from skirmish.rules.mission.previews import (
    Danger,
    alarm_risk,
    endangered,
    exposure,
    extended,
    out_of_fire,
    route_marks,
    tagged,
    what_happens,
    witness_ring,
)
from skirmish.rules.mission.ruses import POUNCE, waiting_for
from skirmish.rules.mission.state import Trail, active, foes
from skirmish.rules.mission.storeys import trail_by
from skirmish.rules.mission.vigil import leader_of, reacting
from skirmish.rules.verbs import Plan
from .book import AGENTS, ANTAGONISTS, DRAG, DRIVE, HEARING, QUIET_MOVE, RUN, WALK
from .combat import aim, chance_to_hit
from .guards import (
    Reaction,
    disturbed_roll,
    exposed,
    glimpse,
    guard_move,
    is_tricked,
    noise,
    stride_of,
    within_earshot,
    witnesses,
)
from .state import Figure, Spy, by_brains


def rehearsed(table: Spy, *steps: Step) -> Rehearsal[Spy]:
    """Some steps carried out, with the watchers' chances to notice them held back."""
    return rehearse(table, *steps, answer=lowest_or_pass, holding=("notice",))


def risk_by_watcher(made: Rehearsal[Spy]) -> dict[Id, Fraction]:
    steps: dict[Id, list[Step]] = {}
    for step in made.held:
        steps.setdefault(step.args[0], []).append(step)
    return {who: alarm_risk(made.table, *own) for who, own in steps.items()}


def _furthest(table: Spy, guard: Figure) -> float:
    """Someone may lie in wait for him, and drag him further than he walks."""
    return stride_of(table, guard) + (POUNCE + 4 * BASE if waiting_for(table, guard) else 0)


def _parties(table: Spy) -> list[list[Figure]]:
    """The Antagonists, grouped so that nobody's move can be changed by anyone in another group."""

    def may_meet(a: Figure, b: Figure) -> bool:
        if leader_of(table, a.id) == b.id or leader_of(table, b.id) == a.id:
            return True
        both_move = (a.duty or a.id in stirred) and (b.duty or b.id in stirred)
        return bool(both_move) and table.setting.space.distance(a.at, b.at) < strides[a.id] + strides[b.id] + KEEP_OFF

    strides = {figure.id: _furthest(table, figure) for figure in active(table, ANTAGONISTS)}
    stirred = {who for who, far in strides.items() if far}
    order = {figure.id: place for place, figure in enumerate(by_brains(active(table, ANTAGONISTS)))}
    return [sorted(party, key=lambda f: order[f.id]) for party in clusters(active(table, ANTAGONISTS), may_meet)]


def party_moves(made: Rehearsal[Spy], party: list[Figure]) -> Plan:
    """The steps in which some Guards notice what they may, and then move."""
    ids = [figure.id for figure in party]
    return (*(step for step in made.held if step.args[0] in ids), *map(guard_move, ids))


def party_of(table: Spy, who: Id) -> list[Figure]:
    return next((p for p in _parties(table) if who in [f.id for f in p]), [])


def risks_after_guards(made: Rehearsal[Spy], now: dict[Id, Fraction]) -> dict[tuple[Id, ...], Fraction]:
    """The chance of the Alarm from each party, once the Guards have moved too and if the other Agents stay put."""
    table, distance = made.table, made.table.setting.space.distance
    agents, sight = active(table, AGENTS), table.setting.rules.guard_sight
    chances: dict[tuple[Id, ...], Fraction] = {}
    for party in _parties(table) if sight else ():
        if any(distance(f.at, agent.at) < sight + stride_of(table, f) + 1 for f in party for agent in agents):
            chances[tuple(figure.id for figure in party)] = alarm_risk(made.table, *party_moves(made, party))
    return chances | {(who,): chance for who, chance in now.items() if not any(who in party for party in chances)}


def after_guards(made: Rehearsal[Spy], now: dict[Id, Fraction]) -> tuple[Fraction, list[Row]]:
    """That chance in all, and rows to say from whom it comes. Under fog their moves are unknown, and add nothing."""
    table, so_far = made.table, either(list(now.values()))
    if so_far == 1 or table.setting.fog:
        return so_far, [Row("After the Guards move", "unknown", True)] if so_far < 1 else []
    risks = risks_after_guards(made, now)
    rows = [
        Row(f"{listed((table[who].name for who in party), 'or')} may come to see", percent(chance))
        for party, chance in risks.items()
        if chance > either([now.get(who, Fraction(0)) for who in party])
    ]
    later = either(list(risks.values()))
    return later, [*rows, Row("After the Guards move", percent(later), True)]


# In words and marks.


def walk_preview(table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    """The preview of most of what a figure may do with his move, even if he stays where he is."""
    return ground_preview(table, figure, order, rehearsed(table, *plan))


def ground_preview(table: Spy, figure: Figure, order: Order, made: Rehearsal[Spy]) -> Preview:
    """The ground that he covers, if any, and what he risks there."""
    mover, path = made.table[figure.id], next((event.path for event in made.told(Moved)), ())
    far = length(path) if path and order.verb == "drive" else mover.moved
    tag = _moved(far) if path else ""
    shown = Preview(tag, what_happens(made), "plain", tag=tag)
    if figure.side == AGENTS and not table.ledger.alarm:
        shown = _with_risk(made, figure.id, tag)
    elif path:
        shown = _with_exposure(made.table, mover, shown)
    if not path:
        return shown
    rows = (_reach_row(order.verb, far, length(path)), *(Row(event.text) for event in made.told(Noted)))
    style: Style = "hurry" if far > WALK and order.verb != "drive" else "route"
    shown = shown._replace(rows=(*rows, *shown.rows), marks=(*shown.marks, *route_marks(path, mover.facing, style)))
    return endangered(shown, shown.danger)


def _moved(far: float) -> str:
    """To a tenth, unless that would hide a change of pace."""
    return inches(far if round(far, 1) in (QUIET_MOVE, WALK) else round(far, 1))


def _reach_row(verb: str, far: float, walked: float) -> Row:
    on_foot = ("Walks", WALK) if far <= WALK else ("Runs", RUN)
    pace, most = {"drag": ("Drags", DRAG), "drive": ("Drives", DRIVE)}.get(verb, on_foot)
    over = ", over cover" if far > walked + 1 else ""
    return Row(f"{pace} {_moved(far)}{over}", f"{inches(round(most - far, 1))} left")


def _with_exposure(table: Spy, figure: Figure, shown: Preview) -> Preview:
    """After the Alarm what matters is who could shoot whom from the end of the move."""
    if not table.setting.rules.premeasure:
        return shown._replace(caption="Nothing is measured beforehand")
    others = foes(table, figure) if figure.standing else ()
    shots = exposure(figure, others, lambda shooter, foe: chance_to_hit(table, shooter, aim(table, shooter, foe.id)))
    return shots.onto(shown, out_of_fire(table))


def _with_risk(made: Rehearsal[Spy], who: Id, tag: str) -> Preview:
    table, sure = made.table, not made.table.setting.fog
    if alarms := made.told(Alerted):
        return tagged(extended(Danger().preview(Fraction(1), Fraction(1)), [Row(alarms[0].detail)]), tag)
    risks = risk_by_watcher(made)
    rows: list[Row] = []
    marks: list[Mark] = []
    for step in sorted(made.held, key=lambda step: -risks[step.args[0]]):
        watcher = table[step.args[0]]
        if step.args[1] != who or watcher.id in dict(table[who].charmed):
            continue
        if is_tricked(table, watcher, who, step.args[2]):
            continue
        if reasons := _reasons(table, watcher, table[who], step.args[2], risks[watcher.id]):
            rows += [Row(reasons[0].label, percent(risks[watcher.id]))] if rows else reasons
            heard = watcher.duty and within_earshot(watcher, trail_by(table, watcher.at, step.args[2]))
            marks.append(Ring(watcher.at, HEARING + BASE, "hearing") if heard else witness_ring(watcher.at))
    now, (later, movers) = either(list(risks.values())), after_guards(made, risks)
    return tagged(extended(Danger().preview(now, later, sure=sure or now == 1), (*rows, *movers), marks), tag)


def _reasons(table: Spy, watcher: Figure, agent: Figure, trail: Trail, risk: Fraction) -> list[Row]:
    seen = glimpse(table, watcher, trail)
    if risk == 1:
        return [Row(f"In plain view of {watcher.name}", "Alarm", True)]
    if watcher.duty is None or not (seen or within_earshot(watcher, trail_by(table, watcher.at, trail))):
        return []
    rows = [Row(f"Half seen by {watcher.name}" if seen else f"Within 5″ of {watcher.name}", "d6")]
    rows += [Row(sentence(m.reason), signed(m.amount)) for m in noise(table, watcher, agent)]
    in_sight = seen or exposed(table, watcher, trail)
    rows.append(Row("In sight if he turns") if in_sight else Row("Hidden if he turns", "safe on 2"))
    if reacting(table):
        curious = (Reaction.WHAT_WAS_THAT,) if in_sight else (Reaction.WHAT_WAS_THAT, Reaction.YOU_THERE)
        comes = disturbed_roll(table, watcher, agent).chance(lambda reaction: reaction in curious)
        rows.append(Row("Comes to look next turn", percent(comes)))
    faces = int(risk * 6)
    roll = f"1–{faces}" if faces > 1 else "1" if faces else "none"
    return [*rows, Row("Alarm on a roll of", roll, True, range(1, faces + 1))]


def witnessing(table: Spy, at: Point, but: list[Id]) -> tuple[list[Row], list[Mark]]:
    """Who would see a killing at a place."""
    if table.ledger.alarm:
        return [], []
    found = witnesses(table, at, but)
    marks: list[Mark] = [mark for f in found for mark in (Line((f.at, at), "witness"), witness_ring(f.at))]
    nobody = "Seen by nobody whom you can see" if table.setting.fog else "Nobody would see it or the body"
    return [Row(f"Seen by {listed(f.name for f in found)}" if found else nobody)], marks


def innocent_perils(attacker: Figure, victims: Iterable[Figure]) -> list[Peril]:
    names = [victim.name for victim in victims if victim.rank == "civilian" and attacker.side == AGENTS]
    return [Peril(f"may kill {listed(names, 'or')}, which loses the game")] if names else []


def as_known(table: Spy) -> str:
    """Under fog a chance of the Alarm counts only the watchers in view."""
    return ", from what you know" if table.setting.fog else ""
