"""What an order risks, in words and marks. Every chance comes from running the rules."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from skirmish.engine.events import Moved, Noted
from skirmish.engine.questions import Choose, Order, Refused
from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Ring, Row, Share, Style, Tone
from skirmish.engine.steps import Rules
from skirmish.engine.values import Id, Path, Point, counted, in_words, inches, listed, percent, sentence, signed
from skirmish.engine.world import Step, Table
from skirmish.geometry.plane import BASE, gap, length
from skirmish.systems.common.cones import Trail
from skirmish.systems.common.state import DOWN, sees, standing, touching
from skirmish.systems.common.walking import way_to
from skirmish.systems.spy_skirmish.aiming import aim, ranges, to_hit_roll
from skirmish.systems.spy_skirmish.alarm import witnesses
from skirmish.systems.spy_skirmish.grenades import EFFECTS, blast, saving_roll
from skirmish.systems.spy_skirmish.melee import melee_modifiers, melee_pairs, melees
from skirmish.systems.spy_skirmish.noticing import camera_cone, cone_of, exposed, glimpse, noise, within_earshot
from skirmish.systems.spy_skirmish.risk import (
    Made,
    alarmed,
    carry_out,
    either,
    outcomes,
    party_moves,
    party_of,
    risk_after_guards,
    risk_by_watcher,
)
from skirmish.systems.spy_skirmish.shooting import volley
from skirmish.systems.spy_skirmish.state import Figure, Plan, Spy, SpyWorld
from skirmish.systems.spy_skirmish.tables import (
    AGENTS,
    ANTAGONISTS,
    BANDS,
    DRAG,
    DRIVE,
    HEARING,
    RUN,
    THROW,
    WALK,
    kit_name,
)
from skirmish.systems.spy_skirmish.tasks import brains_roll, complete_task
from skirmish.systems.spy_skirmish.vehicles import course

LARGEST_BRAWL = 3
"""Past this many figures a preview shows the charge's own pair, so that it stays quick."""


def preview(rules: Rules, view: SpyWorld, question: Choose[Any], order: Order) -> Preview:
    table = Table(rules.setting, view)
    try:
        plan = question.plan(order)
    except Refused as reason:
        return Preview(refusal=str(reason), tag=str(reason), marks=_refused_marks(table, question.figure, order))
    if question.key == "shoot" and plan:
        if not table.setting.rules.premeasure:
            return Preview("?", "No measuring before you declare", tag="Declare")
        if plan.name in ("fire", "burst"):
            return _shot(rules, view, plan) if plan.name == "fire" else _grenade(table, *plan.args)
    if question.key in ("move", "door", "spellbound"):
        return _movement(rules, view, table[question.figure], order, plan[1] if plan else ())
    if question.key == "post" and plan:
        cone = cone_of(table.setting, table[question.figure]._replace(duty=plan))
        marks: tuple[Mark, ...] = (
            Ghost(plan.post, plan.outward, "route", cone=cone),
            Ring(plan.post, HEARING + BASE, "heard"),
        )
        return Preview(
            marks=(*marks, Line(plan.patrol, "route")), tag=inches(round(length(plan.patrol), 1)) if plan.patrol else ""
        )
    if question.key == "camera" and plan:
        return Preview(marks=(Ghost(plan.at, plan.facing, "shot", cone=camera_cone(table.setting)),))
    return Preview()


def _refused_marks(table: Spy, who: Id, order: Order) -> tuple[Mark, ...]:
    if who not in table.pieces or not order.points:
        return ()
    figure = table[who]
    path = (figure.at, *order.points)
    if order.verb in ("post", "patrol"):
        return (Line(order.points, "barred"), Ghost(order.points[0], 0, "barred"))
    if order.verb == "throw":
        return (Ring(figure.at, THROW + BASE, "band", "Throw 10″"), Line(path, "barred"))
    if order.verb == "drive":
        path = next((course(t, order.points).path for t in table.ledger.things if t.id == figure.riding), path)
    else:
        with suppress(Refused):
            path = way_to(table, figure, order.points).points
    return (Line(path, "barred"), Ghost(path[-1], 0, "barred"))


def _tone(risk: Fraction) -> Tone:
    return "ours" if risk == 0 else "theirs" if risk > Fraction(1, 2) else "attention"


def _movement(rules: Rules, view: SpyWorld, figure: Figure, order: Order, plan: Plan) -> Preview:
    made = carry_out(rules, view, plan or (Step("arrive", (figure.id,)),))
    table = Table(rules.setting, made.world)
    moved = next((event for event in made.events if isinstance(event, Moved)), None)
    far = 0.0 if moved is None else length(moved.path) if order.verb == "drive" else table[figure.id].moved
    marks: list[Mark] = []
    rows = [Row(event.text) for event in made.events if isinstance(event, Noted) and moved]
    if moved:
        style: Style = "hurry" if far > WALK and order.verb != "drive" else "route"
        marks += [Line(moved.path, style), Ghost(moved.path[-1], table[figure.id].facing, style)]
        rows.insert(0, _reach_row(order.verb, far, length(moved.path)))
    tag = inches(far) if moved else ""
    shown = Preview(tag or "0″", "The Alarm is already up", "plain", tag=tag)
    if figure.side == AGENTS and not view.ledger.alarm:
        shown = _alarm_risk(rules, made, figure.id, tag)
    elif moved:
        shown = _exposure(table, table[figure.id], shown)
    shown = shown._replace(rows=(*rows, *shown.rows), marks=(*shown.marks, *marks))
    if order.verb == "charge":
        return _charge(rules, made, figure.id, order.words[0], shown)
    if order.verb in ("pick", "use"):
        return _task(rules, made, figure, order.verb)
    return shown


def _reach_row(verb: str, far: float, walked: float) -> Row:
    most = {"drag": DRAG, "drive": DRIVE}.get(verb, WALK if far <= WALK else RUN)
    pace = {"drag": "Drags", "drive": "Drives"}.get(verb, "Walks" if far <= WALK else "Runs")
    over = ", over cover" if far > walked + 1 else ""
    return Row(f"{pace} {inches(far)}{over}", f"{inches(round(most - far, 1))} left")


def _exposure(table: Spy, figure: Figure, shown: Preview) -> Preview:
    """After the Alarm what matters is who could shoot whom from the end of the move."""
    rows, marks = [], []
    for foe in standing(table):
        if foe.side in (AGENTS, ANTAGONISTS) and foe.side != figure.side and figure.standing:
            chances = [_chance_to_hit(table, *pair) for pair in ((figure, foe), (foe, figure))]
            if chances != ["–", "–"]:
                rows.append(Row(foe.name, " / ".join(chances)))
                marks.append(Line((foe.at, figure.at), "witness"))
    if not table.setting.rules.premeasure:
        return shown._replace(caption="Nothing is measured beforehand")
    caption = (
        f"and in range of {counted(len(rows), 'enemy').replace('ys', 'ies')}"
        if rows
        else "and out of every line of fire"
    )
    heading = [Row("If nobody moves: to hit / be hit", strong=True)] if rows else []
    return shown._replace(caption=caption, rows=(*heading, *rows), marks=tuple(marks))


def _chance_to_hit(table: Spy, shooter: Figure, target: Figure) -> str:
    with suppress(Refused):
        shot = aim(table, shooter, target.id)
        return percent(to_hit_roll(shooter, target.id, target.name, shot.need, "").chance(bool))
    return "–"


def _alarm_risk(rules: Rules, made: Made, who: Id, tag: str) -> Preview:
    table, joint = Table(rules.setting, made.world), " · " if tag else ""
    caption = "chance of the Alarm" + (", from what you know" if table.setting.rules.fog else "")
    if made.alarm:
        certain = (Share("Alarm", Fraction(1), "theirs"),)
        return Preview("100%", caption, "theirs", certain, (Row(made.alarm.detail),), tag=f"{tag}{joint}Alarm!")
    risks = risk_by_watcher(rules, made)
    now = either(list(risks.values()))
    later = now if now == 1 else risk_after_guards(rules, made, risks)
    rows: list[Row] = []
    marks: list[Mark] = []
    for step in sorted(made.notices, key=lambda step: -risks[step.args[0]]):
        watcher = table[step.args[0]]
        if step.args[1] != who or watcher.id in dict(table[who].charmed):
            continue
        if reasons := _reasons(table, watcher, table[who], step.args[2], risks[watcher.id]):
            rows += [Row(reasons[0].label, percent(risks[watcher.id]))] if rows else reasons
            heard = watcher.duty and within_earshot(watcher, step.args[2])
            marks.append(Ring(watcher.at, HEARING + BASE, "heard") if heard else Ring(watcher.at, 0.8, "witness"))
    rows.append(Row("After the Guards move", percent(later), True))
    bar = (Share("Alarm", now, "theirs"), Share("After the Guards move", later - now, "attention"))
    words = "Alarm!" if now == 1 else f"Alarm {in_words(now)}" if now else "safe"
    then = f" · then {percent(later)}" if later != now else ""
    return Preview(
        percent(now), caption, _tone(now), bar, tuple(rows), tuple(marks), sentence(f"{tag}{joint}{words}{then}")
    )


def _reasons(table: Spy, watcher: Figure, agent: Figure, trail: Trail, risk: Fraction) -> list[Row]:
    seen = glimpse(table, watcher, trail)
    if risk == 1:
        return [Row(f"In plain view of {watcher.name}", "Alarm", True)]
    if watcher.duty is None or not (seen or within_earshot(watcher, trail)):
        return []
    rows = [Row(f"Half seen by {watcher.name}" if seen else f"Within 5″ of {watcher.name}", "d6")]
    rows += [Row(sentence(m.reason), signed(m.amount)) for m in noise(table, watcher, agent)]
    rows.append(
        Row("In sight if he turns")
        if seen or exposed(table, watcher, trail)
        else Row("Hidden if he turns", "safe on 2")
    )
    faces = int(risk * 6)
    return [*rows, Row("Alarm on a roll of", f"1–{faces}" if faces > 1 else "1" if faces else "none", True)]


def _witnessing(table: Spy, at: Point, but: list[Id]) -> tuple[list[Row], list[Mark]]:
    if table.ledger.alarm:
        return [], []
    found = witnesses(table, at, but)
    marks: list[Mark] = [mark for f in found for mark in (Line((f.at, at), "witness"), Ring(f.at, 0.8, "witness"))]
    return [Row(f"Seen by {listed(f.name for f in found)}" if found else "Nobody would see it or the body")], marks


def _charge(rules: Rules, made: Made, who: Id, foe: Id, approach: Preview) -> Preview:
    table = Table(rules.setting, made.world)
    attacker, target = table[who], table[foe]
    pairs = tuple(pair for pair in melee_pairs(table) if who in pair or foe in pair)
    rows = []
    if len(set(sum(pairs, ()))) > LARGEST_BRAWL:
        pairs = tuple(pair for pair in pairs if who in pair and foe in pair)
        rows.append(Row("These two alone; others join in"))
    fight = outcomes(rules, made.world, *melees(pairs))
    down = fight.chance(lambda w: w.pieces[foe].status in DOWN)
    killed = fight.chance(lambda w: w.pieces[foe].status == "dead")
    hurt = fight.chance(lambda w: w.pieces[who].status in DOWN or w.pieces[who].brawn < attacker.brawn)
    for fighter in (attacker, target):
        modifiers = melee_modifiers(fighter)
        rows.append(
            Row(
                f"{fighter.name}: {', '.join(m.reason for m in modifiers)}",
                f"d6{signed(sum(m.amount for m in modifiers))}",
            )
        )
    rows += [
        Row("Killed / knocked out", f"{percent(killed)} / {percent(down - killed)}"),
        Row(f"{attacker.name} is hurt", percent(hurt)),
    ]
    if target.duty and not table.ledger.roused:
        moves = party_moves(rules, made, party_of(rules, made, foe), to_the_end=True)
        stays = moves.chance(lambda w: touching(table, w.pieces[foe].at, attacker.at))
        rows.append(Row("He stays to be fought", percent(stays), stays < 1))
    elif table.ledger.roused and (-target.brains, target.side != AGENTS) > (-attacker.brains, attacker.side != AGENTS):
        rows.append(Row("He moves later, and may walk away"))
    seen, marks = _witnessing(table, target.at, [foe])
    tag = f"{percent(down)} to put down"
    if not table.ledger.alarm:
        noisy = fight.chance(alarmed)
        rows += [
            *seen,
            Row("Alarm on the way", approach.headline, True),
            Row("Alarm from the fight", percent(noisy), True),
        ]
        tag += f" · Alarm {approach.headline}, then {percent(noisy)}"
    bar = (Share("Killed", killed, "ours"), Share("Knocked out", down - killed, "attention"))
    return Preview(
        percent(down), f"to put {target.name} down", "ours", bar, tuple(rows), (*approach.marks, *marks), tag
    )


def _task(rules: Rules, made: Made, figure: Figure, verb: str) -> Preview:
    works = brains_roll(figure, verb, "").chance(bool)
    rows = [Row("Needs Brains or less on a d6", f"1–{int(works * 6)}"), Row("No moving, shooting or melee")]
    risk = Fraction(0)
    if not made.world.ledger.alarm:
        risk = outcomes(rules, made.world, complete_task(figure.id)).chance(alarmed)
        later = risk_after_guards(rules, made, {})
        rows += [
            Row("Alarm from a fumble", percent(risk), True),
            Row("Alarm when the Guards move", percent(later), True),
        ]
    bar = (Share("Done", works, "ours"), Share("Alarm", risk, "theirs"))
    caption = "to open it this turn" if verb == "pick" else "to work it this turn"
    return Preview(percent(works), caption, "ours", bar, tuple(rows), tag=f"{percent(works)} {caption}")


def _shot(rules: Rules, view: SpyWorld, step: Step) -> Preview:
    table = Table(rules.setting, view)
    who, which, weapon, need, _ = step.args
    shooter = table[who]
    shot = aim(table, shooter, which, weapon)
    hits = to_hit_roll(shooter, which, shot.name, need, "").chance(bool)
    rows = [Row(f"{sentence(kit_name(weapon))}, {shot.band} ({inches(gap(shooter.at, shot.at))})", str(shot.score))]
    rows += [Row(sentence(m.reason), signed(m.amount)) for m in shot.modifiers]
    face = max(2, need - shooter.cool)
    rows.append(Row(f"Needs {need}, less Cool {shooter.cool}", f"{face}+ on a d6" if face <= 6 else "impossible", True))
    rows += [Row("A 1 always misses")] * (need - shooter.cool < 2)
    marks: list[Mark] = [
        Ring(shooter.at, reach + BASE, "band", band) for band, reach in zip(BANDS, ranges(shooter, weapon), strict=True)
    ]
    marks.append(Line((shooter.at, shot.at), "shot"))
    warning = ""
    # Shots that friends have already declared land together with this one.
    others = [
        d for d in view.ledger.declared if d[1].name == "fire" and (not view.ledger.alarm or d[1].args[1] == which)
    ]
    ledger = view.ledger._replace(declared=(*others, (shooter.side, step)))
    after = outcomes(rules, view._replace(ledger=ledger), volley())
    if which in table.pieces:
        dies = after.chance(lambda w: w.pieces[which].status == "dead")
        rows.append(Row("Dies, with the others’ shots" if others else "Dies of it", percent(dies)))
        seen, lines = _witnessing(table, shot.at, [which])
        rows, marks = rows + seen, marks + lines
    if not view.ledger.alarm:
        thrown = any(declared.name == "burst" for _, declared in view.ledger.declared)
        risk = Fraction(1) if thrown else after.chance(alarmed)
        rows.append(Row("Chance of the Alarm", percent(risk), True))
        warning = " · Alarm!" if risk == 1 else f" · Alarm {in_words(risk)}"
    chance, bar = percent(hits), (Share("Hit", hits, "ours"),)
    shown = Preview(chance, f"to hit {shot.name}", "ours", bar, tuple(rows), tuple(marks))
    return shown._replace(tag=f"{chance} to hit{warning}", brief=chance + warning)


def _grenade(table: Spy, who: Id, kind: str, path: Path) -> Preview:
    thrower = table[who]
    area, caught = blast(table, kind, path[-1])
    rows = [Row(f"Each {EFFECTS[kind]}", strong=True)] if caught else []
    marks: list[Mark] = [Area(area, "blast"), Line(path, "shot"), Ghost(path[-1], 0, "shot")]
    for victim in caught:
        ours = victim.side == thrower.side
        rows.append(Row(victim.name + " (yours)" * ours, percent(1 - saving_roll(victim, kind).chance(bool)), ours))
        marks.append(Ring(victim.at, 0.8, "witness"))
    innocents = [f for f in caught if f.rank == "civilian" and sees(table, thrower.at, f.at)]
    if innocents and kind == "frag" and thrower.side == AGENTS:
        rows.append(Row("A civilian’s death loses the game", strong=True))
    if not table.ledger.alarm:
        rows.append(Row("Chance of the Alarm", "100%", True))
    friends = sum(victim.side == thrower.side for victim in caught)
    caption = f"in the blast, {friends or 'none'} of them yours" if caught else "in the blast"
    tone: Tone = "theirs" if friends else "attention"
    return Preview(str(len(caught)), caption, tone, (), tuple(rows), tuple(marks), f"{len(caught)} {caption}")
