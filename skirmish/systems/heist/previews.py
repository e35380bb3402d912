"""What an order risks, in words and marks. Every chance comes from running the rules."""

from fractions import Fraction
from math import prod
from typing import Any

from skirmish.engine.events import Moved, Suspected
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Ring, Row, Share, Tone
from skirmish.engine.steps import Rules
from skirmish.engine.values import Refused, counted, listed, percent, signed
from skirmish.engine.world import Table
from skirmish.geometry.squares import outlines
from skirmish.rules.mission.previews import refused_marks
from skirmish.rules.mission.state import foes
from skirmish.rules.verbs import Plan
from skirmish.systems.heist.attacks import attack_check
from skirmish.systems.heist.burden import load, squares_for
from skirmish.systems.heist.checks import Check, damage_words
from skirmish.systems.heist.explosives import blasted, charges_of, cut
from skirmish.systems.heist.kit import FRAG, ROCKET
from skirmish.systems.heist.locks import METHODS, holds_to, lock_check, locks
from skirmish.systems.heist.movement import allowance, in_squares, way_through
from skirmish.systems.heist.risk import Rehearsal, outcomes, rehearse, risk_of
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
        marks = refused_marks(
            view,
            question,
            order,
            lambda: way_through(table, table[question.figure], order.points).path,
            ("move", "sneak"),
        )
        return Preview(refusal=str(reason), tag=str(reason), marks=marks)
    if isinstance(chosen, Check):
        return _checked(chosen)
    if question.key == "plan" and chosen and not isinstance(chosen, Figure):
        check = rehearse(rules, view, chosen).checks[0]
        return _search(table[check.figure], check) if order.words[:1] == ("traps",) else _checked(check)
    if question.key != "turn":
        return Preview()
    step, plan = chosen or (FREE, ())
    if step != FREE:
        change(table, question.figure, step=step + 1)
    return _turn(rules, table, table[question.figure], order, plan)


def _turn(rules: Rules, table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    view = table.frozen()
    if order.verb in ("throw", "detonate") or (order.verb == "shoot" and plan[0].args[3] == ROCKET):
        return _blast(rules, table, figure, plan)
    made = rehearse(rules, view, plan)
    if order.verb in ("shoot", "strike"):
        return _attack(rules, table, made.checks[0], plan)
    if order.verb in ("move", "sneak"):
        shown = _move(table, figure, order, made)
    elif order.verb in METHODS or (figure.task and not plan):
        shown = _work(table, made.world.pieces[figure.id])
    elif order.verb == "breach":
        shown = _breach(rules, table, figure, order.words[0], made.checks[0], plan)
    elif order.verb == "take":
        shown = _weighed(table, figure, made)
    elif order.verb == "locate":
        shown = _search(figure, made.checks[0])
    else:
        shown = _checked(made.checks[0]) if made.checks else Preview()
    unknown = rules.setting.fog or not view.ledger.cased
    if order.verb in ("move", "sneak", "swing") and figure.side == CREW and (kinds := unaccounted(table)):
        unknown = True
        which = "trap" if len(kinds) == len(TRAPS) else listed(kinds, "or")
        shown = shown._replace(rows=(*shown.rows, Row(f"A hidden {which} is not counted")))
    if figure.side == CREW and not view.ledger.alarm and table.setting.objectives:
        return _with_risk(rules, view, figure, plan, made, shown, unknown=unknown)
    return _with_exposure(Table(rules.setting, made.world), figure, shown) if order.verb in ("move", "sneak") else shown


def itemised(check: Check) -> list[Row]:
    rated = check.rating
    rows = [Row(rated.skill, str(rated.base)), *(Row(m.reason, signed(m.amount)) for m in rated.flat)]
    rows += [Row(m.reason, f"{signed(m.amount)}%") for m in rated.percent]
    return [*rows, Row(f"Under {check.under} on 2d10", percent(check.chance(bool)), True)]


def _rerolls(*checks: Check) -> list[Row]:
    return [Row(f"{perk} rerolls one failure") for perk in dict.fromkeys(check.reroll for check in checks) if perk]


def _checked(check: Check, caption: str = "", tries: int = 1) -> Preview:
    passes = check.passes(tries)
    tag = f"{percent(passes)} {caption}".strip()
    caption = caption or f"to pass the {check.rating.skill} check"
    bar, chance = (Share("Pass", passes, "ours"),), percent(passes)
    return Preview(chance, caption, "ours", bar, (*itemised(check), *_rerolls(check)), tag=tag, brief=chance)


def _search(figure: Figure, check: Check) -> Preview:
    shown = _checked(check)
    blind = (Row(f"No {kind} shows without {gear}") for kind, gear in blind_spots(figure).items())
    return shown._replace(rows=(*shown.rows, *blind))


def _move(table: Heist, figure: Figure, order: Order, made: Rehearsal) -> Preview:
    sneaking, way = order.verb == "sneak", way_through(table, figure, order.points)
    left = allowance(table, figure, sneaking=sneaking) - way.cost
    end = next((event.path[-1] for event in made.events if isinstance(event, Moved)), figure.at)
    marks: list[Mark] = [Line(way.path, "route"), Ghost(end, made.world.pieces[figure.id].facing, "route")]
    rows = [Row(f"{'Sneaks' if sneaking else 'Walks'} {in_squares(way.cost)}", f"{left:g} left")]
    for check in made.checks:
        npc = table.pieces.get(check.against)
        why = f"{'Near' if check.rating.skill == 'Sneak' else 'Seen by'} {npc.name}" if npc else "Crosses a trap"
        rows.append(Row(f"{why}: {check.rating.skill} {check.rating.value}", f"{percent(check.chance(bool))} to pass"))
        marks += [Ring(npc.at, 0.8, "witness")] if npc else []
    # A skill that nothing modifies would only repeat the row above.
    if len(made.checks) == 1 and (parts := itemised(made.checks[0])[:-1])[1:]:
        rows += parts
    rows += _rerolls(*made.checks)
    clear = prod(check.chance(bool) for check in made.checks if check.rating.skill == "Trap")
    danger = f"trap {percent(Fraction(1 - clear))}" * (clear < 1)
    tag = " · ".join(filter(None, (f"{way.cost:g} sq", danger)))
    return Preview(rows=tuple(rows), marks=tuple(marks), tag=tag, brief=danger)


def _work(table: Heist, figure: Figure) -> Preview:
    task = figure.task
    lock = task and holds_to(table, figure, task)
    if not task or not lock:
        return Preview()
    method = METHODS[task.verb]
    when = "this turn" if task.left == 1 else f"after {counted(task.left, 'turn')}"
    shown = _checked(lock_check(table, figure, task.verb, locks(table)[task.target]), f"to succeed {when}")
    heard = hearers(table, figure.at, loud=False) if method.noisy else []
    rows = [
        Row("A failure is tried again each turn"),
        *[Row(f"Heard by {listed(f.name for f in heard)}")] * bool(heard),
    ]
    return shown._replace(rows=(*shown.rows, *rows), marks=tuple(Ring(f.at, 0.8, "witness") for f in heard))


def _weighed(table: Heist, figure: Figure, made: Rehearsal) -> Preview:
    after: Heist = Table(table.setting, made.world)
    pounds, squares = load(after, figure), squares_for(after, figure)
    rows = (
        Row("Load", f"{pounds:.1f} of {figure.conditions.carry:g} lb"),
        Row("Squares a turn", f"{squares}, from {squares_for(table, figure)}", squares < squares_for(table, figure)),
    )
    return Preview(rows=rows, tag=f"then {counted(squares, 'square')} a turn")


def _breach(rules: Rules, table: Heist, figure: Figure, side: str, check: Check, plan: Plan) -> Preview:
    wall = structure_at(table, figure.at, side)
    assert wall
    blows = tuple(step for step in plan if step == plan[0])
    opens = outcomes(rules, table.frozen(), blows, until=lambda w: _gone(table, w)).chance(lambda w: _gone(table, w))
    rows = (
        Row(f"{plan[0].args[2]}: {damage_words(*damage_of(figure, Mode(*plan[0].args[2:])))}"),
        Row(f"The {wall.name} can take", str(strength_left(table, wall))),
        Row("It gives way now", percent(opens), True),
    )
    shown = _checked(check, f"to damage the {wall.name}", len(blows))
    return shown._replace(rows=(*shown.rows, *rows))


def _gone(table: Heist, world: HeistWorld) -> bool:
    return (world.ledger.breaches, world.ledger.broken) != (table.ledger.breaches, table.ledger.broken)


def _with_risk(
    rules: Rules, view: HeistWorld, figure: Figure, plan: Plan, made: Rehearsal, shown: Preview, *, unknown: bool
) -> Preview:
    """`unknown` says that something hidden from the crew could make it worse. Then it is never called safe."""
    quiet = "no known risk" if unknown else "safe"
    now, later, alarm = risk_of(rules, view, figure.id, plan)
    sure = [event for event in made.events if isinstance(event, Suspected)]
    rows = [Row(f"{view.pieces[e.figure].name}: {e.detail.partition('.')[0].lower()}", f"to {e.level}") for e in sure]
    marks = (*shown.marks, *(Ring(view.pieces[event.figure].at, 0.8, "witness") for event in sure))
    if now is None:
        return shown
    rows += [Row("Suspicion rises", percent(now), True)] * bool(shown.headline and now)
    rows += [Row("The Alarm", percent(alarm), True)] if alarm else []
    rows += [Row("Suspicion by next turn", percent(later), True)] if later is not None else []
    words = f"Alarm {percent(alarm)}" if alarm else f"suspicion {percent(now)}" if now else ""
    then = f"then {'suspicion ' * (not words)}{percent(later)}" if later and later != now else ""
    verdict = words or ("" if shown.headline or shown.brief else quiet)
    tag = " · ".join(filter(None, (shown.tag, verdict, then)))
    shown = shown._replace(rows=(*shown.rows, *rows), marks=marks, tag=tag)
    if shown.headline:
        return shown
    tone: Tone = "ours" if now == 0 else "theirs" if now > Fraction(1, 2) else "attention"
    bar = (Share("At once", now, "theirs"), Share("By next turn", (later or now) - now, "attention"))
    caption = "that suspicion rises (as far as you know)" if unknown else "that suspicion rises"
    return shown._replace(
        headline=percent(now), caption=caption, tone=tone, bar=bar, brief=words or shown.brief or quiet
    )


def _best_chance(table: Heist, shooter: Figure, target: Figure) -> str:
    modes = [
        m for m in gun_modes(shooter) if in_range(shooter, target, m) and (shooter.side == CREW or shooter.hostile)
    ]
    if not modes:
        return "–"
    return percent(attack_check(table, shooter, target, modes[0]).passes(max(1, shots_of(shooter, modes[0]))))


def _with_exposure(table: Heist, mover: Figure, shown: Preview) -> Preview:
    """Once there is shooting, what matters is who could hit whom from the end of the move."""
    figure, rows, marks = table[mover.id], [], []
    for foe in foes(table, figure) if figure.standing else ():
        chances = [_best_chance(table, *pair) for pair in ((figure, foe), (foe, figure))]
        if chances != ["–", "–"] and foe.role != "civilian" and in_line_of_fire(table, figure.at, foe.at):
            rows.append(Row(foe.name, " / ".join(chances)))
            marks.append(Line((foe.at, figure.at), "witness"))
    clear = "and in no known line of fire" if table.setting.fog else "and out of every line of fire"
    caption = f"and {len(rows)} in the line of fire" if rows else clear
    heading = [Row("If nobody moves: to hit / be hit", strong=True)] * bool(rows)
    return Preview(shown.tag, caption, "plain", (), (*shown.rows, *heading, *rows), (*shown.marks, *marks), shown.tag)


def _attack(rules: Rules, table: Heist, check: Check, plan: Plan) -> Preview:
    who, whom, *mode = plan[0].args
    figure, target, view = table[who], table[whom], table.frozen()

    def felled(world: HeistWorld) -> bool:
        return world.pieces[whom].status != target.status

    def aftermath(world: HeistWorld) -> tuple[bool, bool]:
        """All that the dice decide of who can call the police."""
        return felled(world), world.pieces[whom].stunned

    after = outcomes(rules, view, plan[:-1], until=felled)
    shots = len(plan) - 1
    caption = f"to hit {target.name}" if shots == 1 else f"to hit {target.name} at least once"
    down, shown = after.chance(felled), _checked(check, caption, shots)
    rows = [
        Row(
            f"Damage{f', each of {len(plan) - 1} shots' * (len(plan) > 2)}",
            damage_words(*damage_of(figure, Mode(*mode))),
        )
    ]
    rows += [Row(f"Health {target.health:g}, Armor {target.armor:g}: falls", percent(down), True)]
    marks: list[Mark] = [Line((figure.at, target.at), "shot")]
    warning = ""
    if not view.ledger.alarm:
        examples = {aftermath(world): world for world, _ in after.worlds}
        loud = {case: rehearse(rules, world, plan[-1:]).world.ledger.alarm for case, world in examples.items()}
        alarm = after.chance(lambda world: loud[aftermath(world)])
        seen = [npc for npc in onlookers(table, figure.at, target.at) if npc.id not in (who, whom)]
        rows += [Row(f"Seen by {listed(f.name for f in seen)}")] * bool(seen)
        rows.append(Row("The Alarm, as far as you know" if table.setting.fog else "The Alarm", percent(alarm), True))
        marks += [Ring(npc.at, 0.8, "witness") for npc in seen]
        warning = f" · Alarm {percent(alarm)}" * bool(alarm)
    tag = f"{shown.headline} to hit · {percent(down)} to fell{warning}"
    return shown._replace(rows=(*shown.rows, *rows), marks=tuple(marks), tag=tag)


def _blast(rules: Rules, table: Heist, figure: Figure, plan: Plan) -> Preview:
    view, (name, args) = table.frozen(), plan[0]
    if name == "detonate":
        bursts = [(charge.kind, charge.at, charge.facing) for charge in charges_of(table, figure)]
    else:
        bursts = [(FRAG, args[1], 0) if name == "throw" else (ROCKET, table[args[1]].at, 0)]
    squares = {square for burst in bursts for square in blasted(table, *burst)}
    caught = [f for f in table.pieces.values() if f.at in squares and f.standing]
    rows: list[Row] = []
    if len(bursts) == 1:
        after = outcomes(rules, view, plan[:1], until=lambda world: world.agenda[0].name not in _BLASTING)
        for f in table.pieces.values():
            falls = sum(chance for world, chance in after.worlds if not world.pieces[f.id].standing)
            if f.standing and (falls or f in caught):
                rows.append(
                    Row(f"{f.name}{' (yours)' * (f.side == figure.side)} falls", percent(falls), f.side == figure.side)
                )
    else:
        rows += [Row(f"{f.name}{' (yours)' * (f.side == figure.side)} is caught") for f in caught]
    for charge in charges_of(table, figure) if name == "detonate" else ():
        for side, wall in structures_round(table, charge.at).items():
            if wall.panel == charge.panel:
                opens = outcomes(rules, view, (cut(figure.id, charge.at, side),)).chance(lambda w: _gone(table, w))
                rows.append(Row(f"The {wall.name} gives way", percent(opens), True))
    heard = {npc.id for _, at, _ in bursts for npc in (*hearers(table, at, loud=True), *onlookers(table, at))}
    rows += [Row(f"{counted(len(heard), 'NPC')} would see or hear it")] * bool(heard and not view.ledger.alarm)
    friends = sum(f.side == figure.side for f in caught)
    caption = f"in the blast, {friends or 'none'} of them yours" if caught else "in the blast"
    aim: list[Row] = []
    if name != "detonate":
        aim += _checked(rehearse(rules, view, plan[:1]).checks[0]).rows
    marks = tuple(Area(edge, "blast") for edge in outlines(squares))
    tone: Tone = "theirs" if friends else "attention"
    return Preview(str(len(caught)), caption, tone, (), (*aim, *rows), marks, f"{len(caught)} {caption}")
