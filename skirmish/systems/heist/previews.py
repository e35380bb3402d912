"""What an order risks, in words and marks. Every chance comes from running the rules."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import prod
from typing import Any, NamedTuple

from skirmish.engine.events import Moved, Suspected
from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import Rehearsal, chance_that, outcomes, table_at
from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Row, Share
from skirmish.engine.steps import Rules
from skirmish.engine.values import Path, Point, Refused, counted, listed, percent, signed
from skirmish.engine.world import Step, Table
from skirmish.geometry.squares import outlines
from skirmish.rules.mission.previews import (
    VerbPreview,
    blast_preview,
    chance_preview,
    exposure,
    extended,
    name_for,
    refused,
    refused_marks,
    risk_tone,
    witness_ring,
)
from skirmish.rules.mission.state import foes, standing
from skirmish.rules.verbs import Plan
from skirmish.systems.heist.attacks import attack_check
from skirmish.systems.heist.burden import load, squares_for
from skirmish.systems.heist.checks import Check, damage_words
from skirmish.systems.heist.explosives import blasted, charges_of, cut
from skirmish.systems.heist.kit import FRAG, ROCKET
from skirmish.systems.heist.locks import METHODS, holds_to, lock_check, locks
from skirmish.systems.heist.movement import allowance, in_squares, way_through
from skirmish.systems.heist.risk import checks_in, passing, rerolling, risk_of
from skirmish.systems.heist.state import Figure, Heist, HeistWorld, change
from skirmish.systems.heist.structures import in_line_of_fire, strength_left, structure_at, structures_round
from skirmish.systems.heist.suspicion import hearers, onlookers
from skirmish.systems.heist.tables import CREW, FREE, TRAPS
from skirmish.systems.heist.traps import blind_spots, unaccounted
from skirmish.systems.heist.weapons import Mode, damage_of, gun_modes, in_range, shots_of

_BLASTING = ("throw", "detonate", "attack", "explode")


def preview(rules: Rules, view: HeistWorld, question: Choose[Any], order: Order) -> Preview:
    table: Heist = Table(rules.setting, view)
    try:
        chosen = question.plan(order)
    except Refused as reason:

        def way() -> Path:
            return way_through(table, table[question.figure], order.points).path

        return refused(reason, refused_marks(table, question, order, way, ("move", "sneak")))
    if isinstance(chosen, Check):
        return _checked(chosen)
    if question.key == "plan" and chosen and not isinstance(chosen, Figure):
        check = checks_in(passing(table, *chosen))[0]
        return _search(table[check.figure], check) if order.words[:1] == ("traps",) else _checked(check)
    if question.key != "turn":
        return Preview()
    step, plan = chosen or (FREE, ())
    if step != FREE:
        change(table, question.figure, step=step + 1)
    figure = table[question.figure]
    otherwise = _work if figure.task and not plan else _deed
    return PREVIEWS.get(order.verb, otherwise)(table, figure, order, plan)


def itemised(check: Check) -> list[Row]:
    rated = check.rating
    rows = [Row(rated.skill, str(rated.base)), *(Row(m.reason, signed(m.amount)) for m in rated.flat)]
    rows += [Row(m.reason, f"{signed(m.amount)}%") for m in rated.percent]
    return [*rows, Row(f"Under {check.under} on 2d10", percent(check.chance(bool)), True)]


def _rerolls(*checks: Check) -> list[Row]:
    return [Row(f"{perk} rerolls one failure") for perk in dict.fromkeys(check.reroll for check in checks) if perk]


def _checked(check: Check, caption: str = "", tries: int = 1) -> Preview:
    caption_or_skill = caption or f"to pass the {check.rating.skill} check"
    shown = chance_preview(check.passes(tries), caption_or_skill, (*itemised(check), *_rerolls(check)), bar="Pass")
    return shown if caption else shown._replace(tag=shown.headline)


def _search(figure: Figure, check: Check) -> Preview:
    blind = (Row(f"No {kind} shows without {gear}") for kind, gear in blind_spots(figure).items())
    return extended(_checked(check), blind)


def _first_check(made: Rehearsal[Heist]) -> Preview:
    checks = checks_in(made)
    return _checked(checks[0]) if checks else Preview()


def _deed(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made = passing(table, *plan)
    return _with_risk(table, figure, plan, made, _first_check(made))


def _swing(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made, traps = passing(table, *plan), _hidden_traps(table, figure)
    return _with_risk(table, figure, plan, made, extended(_first_check(made), traps), trapped=bool(traps))


def _locate(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made = passing(table, *plan)
    return _with_risk(table, figure, plan, made, _search(figure, checks_in(made)[0]))


def _hidden_traps(table: Heist, figure: Figure) -> list[Row]:
    if figure.side != CREW or not (kinds := unaccounted(table)):
        return []
    which = "trap" if len(kinds) == len(TRAPS) else listed(kinds, "or")
    return [Row(f"A hidden {which} is not counted")]


def _move(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made, traps = passing(table, *plan), _hidden_traps(table, figure)
    shown = extended(_route(table, figure, order, made), traps)
    if _is_covert(table, figure):
        return _with_risk(table, figure, plan, made, shown, trapped=bool(traps))
    return _with_exposure(made.table, made.table[figure.id], shown)


def _route(table: Heist, figure: Figure, order: Order, made: Rehearsal[Heist]) -> Preview:
    """The way that he goes, and the checks on it."""
    sneaking, way, checks = order.verb == "sneak", way_through(table, figure, order.points), checks_in(made)
    left = allowance(table, figure, sneaking=sneaking) - way.cost
    end = next((event.path[-1] for event in made.told(Moved)), figure.at)
    marks: list[Mark] = [Line(way.path, "route"), Ghost(end, made.table[figure.id].facing, "route")]
    rows = [Row(f"{'Sneaks' if sneaking else 'Walks'} {in_squares(way.cost)}", f"{left:g} left")]
    for check in checks:
        why = "Crosses a trap"
        if npc := table.pieces.get(check.against):
            why = f"{'Near' if check.rating.skill == 'Sneak' else 'Seen by'} {npc.name}"
            marks.append(witness_ring(npc.at))
        rows.append(Row(f"{why}: {check.rating.skill} {check.rating.value}", f"{percent(check.chance(bool))} to pass"))
    # A skill that nothing modifies would only repeat the row above.
    if len(checks) == 1 and (parts := itemised(checks[0])[:-1])[1:]:
        rows += parts
    rows += _rerolls(*checks)
    clear = prod(check.chance(bool) for check in checks if check.rating.skill == "Trap")
    danger = f"trap {percent(Fraction(1 - clear))}" if clear < 1 else ""
    tag = " · ".join(filter(None, (f"{way.cost:g} sq", danger)))
    return Preview(rows=tuple(rows), marks=tuple(marks), tag=tag, brief=danger)


def _work(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made = passing(table, *plan)
    return _with_risk(table, figure, plan, made, _task(table, made.table[figure.id]))


def _task(table: Heist, figure: Figure) -> Preview:
    task = figure.task
    if not task or not holds_to(table, figure, task):
        return Preview()
    when = "this turn" if task.left == 1 else f"after {counted(task.left, 'turn')}"
    shown = _checked(lock_check(table, figure, task.verb, locks(table)[task.target]), f"to succeed {when}")
    heard = hearers(table, figure.at, loud=False) if METHODS[task.verb].noisy else []
    rows = [Row("A failure is tried again each turn")]
    if heard:
        rows.append(Row(f"Heard by {listed(npc.name for npc in heard)}"))
    return extended(shown, rows, (witness_ring(npc.at) for npc in heard))


def _take(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made = passing(table, *plan)
    before, squares = squares_for(table, figure), squares_for(made.table, figure)
    rows = (
        Row("Load", f"{load(made.table, figure):.1f} of {figure.conditions.carry:g} lb"),
        Row("Squares a turn", f"{squares}, from {before}", strong=squares < before),
    )
    return _with_risk(table, figure, plan, made, Preview(rows=rows, tag=f"then {counted(squares, 'square')} a turn"))


def _breach(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made, wall = passing(table, *plan), structure_at(table, figure.at, order.words[0])
    assert wall
    blows = [step for step in plan if step == plan[0]]
    rows = (
        Row(f"{plan[0].args[2]}: {damage_words(*damage_of(figure, Mode(*plan[0].args[2:])))}"),
        Row(f"The {wall.name} can take", str(strength_left(table, wall))),
        Row("It gives way now", percent(_chance_to_breach(table, *blows)), True),
    )
    shown = _checked(checks_in(made)[0], f"to damage the {wall.name}", len(blows))
    return _with_risk(table, figure, plan, made, extended(shown, rows))


def _chance_to_breach(table: Heist, *steps: Step) -> Fraction:
    def gone(world: HeistWorld) -> bool:
        return (world.ledger.breaches, world.ledger.broken) != (table.ledger.breaches, table.ledger.broken)

    return chance_that(gone, table, *steps, decide=rerolling)


def _is_covert(table: Heist, figure: Figure) -> bool:
    return figure.side == CREW and not table.ledger.alarm and bool(table.setting.objectives)


def _with_risk(
    table: Heist, figure: Figure, plan: Plan, made: Rehearsal[Heist], shown: Preview, *, trapped: bool = False
) -> Preview:
    """Adds the risk of suspicion. It is never called safe where a trap or anything else hidden could make it worse."""
    if not _is_covert(table, figure):
        return shown
    now, later, alarm = risk_of(table, figure.id, plan)
    if now is None:
        return shown
    unknown = trapped or table.setting.fog or not table.ledger.cased
    quiet = "no known risk" if unknown else "safe"
    sure = made.told(Suspected)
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
    if shown.headline:
        return shown
    bar = (Share("At once", now, "theirs"), Share("By next turn", (later or now) - now, "attention"))
    caption = "that suspicion rises (as far as you know)" if unknown else "that suspicion rises"
    return shown._replace(
        headline=percent(now), caption=caption, tone=risk_tone(now), bar=bar, brief=words or shown.brief or quiet
    )


def _best_chance(table: Heist, shooter: Figure, target: Figure) -> Fraction | None:
    mode = next((mode for mode in gun_modes(shooter) if in_range(shooter, target, mode)), None)
    if mode is None or not (shooter.side == CREW or shooter.hostile):
        return None
    return attack_check(table, shooter, target, mode).passes(max(1, shots_of(shooter, mode)))


def _with_exposure(table: Heist, figure: Figure, shown: Preview) -> Preview:
    """Once there is shooting, what matters is who could hit whom from the end of the move."""
    enemies = foes(table, figure) if figure.standing else []
    threats = (foe for foe in enemies if foe.role != "civilian" and in_line_of_fire(table, figure.at, foe.at))
    shots = exposure(figure, threats, partial(_best_chance, table))
    caption = shots.caption("and in no known line of fire" if table.setting.fog else "and out of every line of fire")
    shown = shown._replace(headline=shown.tag, caption=caption, tone="plain", brief="")
    return extended(shown, shots.headed(), shots.marks)


def _shoot(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    if plan[0].args[3] == ROCKET:
        return _launched(table, figure, plan[0], _Burst(ROCKET, table[plan[0].args[1]].at))
    return _attack(table, figure, order, plan)


def _attack(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    *shots, aftermath = plan
    _, whom, *mode = shots[0].args
    target = table[whom]

    def felled(world: HeistWorld) -> bool:
        return world.pieces[whom].status != target.status

    def fate(world: HeistWorld) -> tuple[bool, bool]:
        """All that the dice decide of who can call the police."""
        return felled(world), world.pieces[whom].stunned

    after = outcomes(table, *shots, decide=rerolling, until=felled)
    caption, damage = f"to hit {target.name}", "Damage"
    if len(shots) > 1:
        caption, damage = f"{caption} at least once", f"Damage, each of {len(shots)} shots"
    down, shown = percent(after.chance(felled)), _checked(checks_in(passing(table, *plan))[0], caption, len(shots))
    rows = [
        Row(damage, damage_words(*damage_of(figure, Mode(*mode)))),
        Row(f"Health {target.health:g}, Armor {target.armor:g}: falls", down, True),
    ]
    marks: list[Mark] = [Line((figure.at, target.at), "shot")]
    tag = f"{shown.headline} to hit · {down} to fell"
    if not table.ledger.alarm:
        examples = {fate(world): table_at(table, world) for world, _ in after.worlds}
        loud = {case: passing(example, aftermath).table.ledger.alarm for case, example in examples.items()}
        alarm = after.chance(lambda world: loud[fate(world)])
        if seen := [npc for npc in onlookers(table, figure.at, target.at) if npc.id not in (figure.id, whom)]:
            rows.append(Row(f"Seen by {listed(npc.name for npc in seen)}"))
            marks += [witness_ring(npc.at) for npc in seen]
        rows.append(Row("The Alarm, as far as you know" if table.setting.fog else "The Alarm", percent(alarm), True))
        if alarm:
            tag += f" · Alarm {percent(alarm)}"
    return extended(shown, rows, marks)._replace(tag=tag)


class _Burst(NamedTuple):
    kind: str
    at: Point
    facing: float = 0


def _throw(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    return _launched(table, figure, plan[0], _Burst(FRAG, plan[0].args[1]))


def _launched(table: Heist, figure: Figure, step: Step, burst: _Burst) -> Preview:
    aim = _first_check(passing(table, step))
    shown = _blast(table, figure, step, [burst])
    return shown._replace(rows=(*aim.rows, *shown.rows))


def _detonate(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    charges, walls = charges_of(table, figure), []
    for charge in charges:
        for side, wall in structures_round(table, charge.at).items():
            if wall.panel == charge.panel:
                opens = _chance_to_breach(table, cut(figure.id, charge.at, side))
                walls.append(Row(f"The {wall.name} gives way", percent(opens), True))
    return _blast(table, figure, plan[0], [_Burst(each.kind, each.at, each.facing) for each in charges], walls)


def _blast(table: Heist, figure: Figure, step: Step, bursts: list[_Burst], walls: Iterable[Row] = ()) -> Preview:
    """Who falls is worked out only for a single burst, since several would multiply each other's dice."""
    squares = {square for burst in bursts for square in blasted(table, *burst)}
    caught = [victim for victim in standing(table) if victim.at in squares]
    if len(bursts) == 1:
        rows = list(_falls(table, figure.side, step, caught))
    else:
        rows = [Row(f"{name_for(victim, figure.side)} is caught") for victim in caught]
    rows += walls
    heard = {npc.id for _, at, _ in bursts for npc in (*hearers(table, at, loud=True), *onlookers(table, at))}
    if heard and not table.ledger.alarm:
        rows.append(Row(f"{counted(len(heard), 'NPC')} would see or hear it"))
    return blast_preview(figure.side, caught, rows, (Area(edge, "blast") for edge in outlines(squares)))


def _falls(table: Heist, side: str, step: Step, caught: list[Figure]) -> Iterator[Row]:
    after = outcomes(table, step, decide=rerolling, until=lambda world: world.agenda[0].name not in _BLASTING)
    for victim in standing(table):
        falls = sum(chance for world, chance in after.worlds if not world.pieces[victim.id].standing)
        if falls or victim in caught:
            yield Row(f"{name_for(victim, side)} falls", percent(falls), strong=victim.side == side)


PREVIEWS: dict[str, VerbPreview[Heist, Figure]] = {
    "move": _move,
    "sneak": _move,
    "swing": _swing,
    "shoot": _shoot,
    "strike": _attack,
    "throw": _throw,
    "detonate": _detonate,
    "breach": _breach,
    "take": _take,
    "locate": _locate,
    **dict.fromkeys(METHODS, _work),
}
