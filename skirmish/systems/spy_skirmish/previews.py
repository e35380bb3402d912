"""What an order risks, in words and marks. Every chance comes from running the rules."""

from fractions import Fraction
from functools import partial
from typing import Any

from skirmish.engine.events import Alerted, Moved, Noted
from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import Rehearsal
from skirmish.engine.scene import Ghost, Line, Mark, Preview, Ring, Row, Share, Style
from skirmish.engine.steps import Rules
from skirmish.engine.values import Id, Refused, in_words, inches, percent, sentence, signed
from skirmish.engine.world import Step, Table
from skirmish.geometry.plane import BASE, length
from skirmish.rules.mission.inches import way_to
from skirmish.rules.mission.previews import (
    VerbPreview,
    alarm_risk,
    barred_marks,
    exposure,
    out_of_fire,
    refused,
    risk_tone,
    route_marks,
    witness_ring,
)
from skirmish.rules.mission.state import Trail, foes
from skirmish.rules.verbs import Plan
from skirmish.systems.spy_skirmish.aiming import aim
from skirmish.systems.spy_skirmish.attack_previews import (
    as_known,
    chance_to_hit,
    charge_preview,
    grenade_preview,
    nerve,
    shot_preview,
)
from skirmish.systems.spy_skirmish.noticing import camera_cone, cone_of, exposed, glimpse, noise, within_earshot
from skirmish.systems.spy_skirmish.risk import carry_out, either, risk_after_guards, risk_by_watcher
from skirmish.systems.spy_skirmish.state import Figure, Spy, SpyWorld
from skirmish.systems.spy_skirmish.tables import AGENTS, DRAG, DRIVE, HEARING, RUN, THROW, WALK
from skirmish.systems.spy_skirmish.tasks import brains_roll, complete_task
from skirmish.systems.spy_skirmish.vehicles import course


def preview(rules: Rules, view: SpyWorld, question: Choose[Any], order: Order) -> Preview:
    table = Table(rules.setting, view)
    try:
        plan = question.plan(order)
    except Refused as reason:
        return refused(reason, _refused_marks(table, question.figure, order))
    if question.key == "shoot" and plan:
        if not table.setting.rules.premeasure:
            return Preview("?", "No measuring before you declare", tag="Declare")
        if order.verb in PREVIEWS:
            return PREVIEWS[order.verb](table, table[question.figure], order, (plan,))
    if question.key in ("move", "door", "spellbound"):
        steps = plan[1] if plan else ()
        staying = (Step("arrive", (question.figure,)),)
        return PREVIEWS.get(order.verb, _move)(table, table[question.figure], order, steps or staying)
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
    if order.verb in ("post", "patrol"):
        return (Line(order.points, "barred"), Ghost(order.points[0], 0, "barred"))
    if order.verb == "throw":
        return (Ring(figure.at, THROW + BASE, "band", "Throw 10″"), Line((figure.at, *order.points), "barred"))
    if order.verb != "drive":
        return barred_marks(figure, order, lambda: way_to(table, figure, order.points).points)
    vehicle = next((thing for thing in table.ledger.things if thing.id == figure.riding), None)
    return route_marks(course(vehicle, order.points).path, 0, "barred") if vehicle else barred_marks(figure, order)


def _move(table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    return _approach(table, figure, order, carry_out(table, *plan))


def _charge(table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    made = carry_out(table, *plan)
    return charge_preview(made, figure.id, order.words[0], _approach(table, figure, order, made))


def _finish(table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    dares, rows = nerve(figure, table[order.words[0]])
    if not rows:
        return _move(table, figure, order, plan)
    caption = "to bring herself to it"
    return Preview(percent(dares), caption, rows=tuple(rows), tag=f"{percent(dares)} {caption}")


def _approach(table: Spy, figure: Figure, order: Order, made: Rehearsal[Spy]) -> Preview:
    """The ground that he covers, if any, and what he risks there."""
    mover, path = made.table[figure.id], next((event.path for event in made.told(Moved)), ())
    far = length(path) if path and order.verb == "drive" else mover.moved
    tag = inches(far) if path else ""
    shown = Preview(tag or "0″", "The Alarm is already up", "plain", tag=tag)
    if figure.side == AGENTS and not table.ledger.alarm:
        shown = _with_risk(made, figure.id, tag)
    elif path:
        shown = _with_exposure(made.table, mover, shown)
    if not path:
        return shown
    rows = (_reach_row(order.verb, far, length(path)), *(Row(event.text) for event in made.told(Noted)))
    style: Style = "hurry" if far > WALK and order.verb != "drive" else "route"
    return shown._replace(rows=(*rows, *shown.rows), marks=(*shown.marks, *route_marks(path, mover.facing, style)))


def _reach_row(verb: str, far: float, walked: float) -> Row:
    most = {"drag": DRAG, "drive": DRIVE}.get(verb, WALK if far <= WALK else RUN)
    pace = {"drag": "Drags", "drive": "Drives"}.get(verb, "Walks" if far <= WALK else "Runs")
    over = ", over cover" if far > walked + 1 else ""
    return Row(f"{pace} {inches(far)}{over}", f"{inches(round(most - far, 1))} left")


def _with_exposure(table: Spy, figure: Figure, shown: Preview) -> Preview:
    """After the Alarm what matters is who could shoot whom from the end of the move."""
    if not table.setting.rules.premeasure:
        return shown._replace(caption="Nothing is measured beforehand")
    shots = exposure(figure, foes(table, figure) if figure.standing else (), partial(_chance_to_hit, table))
    enemies = f"{len(shots.rows)} enemies" if shots.rows[1:] else "1 enemy"
    caption = f"and in range of {enemies}" if shots.rows else out_of_fire(table)
    return shown._replace(caption=caption, rows=shots.headed(), marks=shots.marks)


def _chance_to_hit(table: Spy, shooter: Figure, target: Figure) -> Fraction | None:
    try:
        return chance_to_hit(table, shooter, aim(table, shooter, target.id))
    except Refused:
        return None


def _with_risk(made: Rehearsal[Spy], who: Id, tag: str) -> Preview:
    table, joint = made.table, " · " if tag else ""
    caption = f"chance of the Alarm{as_known(table)}"
    if alarms := made.told(Alerted):
        certain = (Share("Alarm", Fraction(1), "theirs"),)
        return Preview("100%", caption, "theirs", certain, (Row(alarms[0].detail),), tag=f"{tag}{joint}Alarm!")
    risks = risk_by_watcher(made)
    now = either(list(risks.values()))
    later = now if now == 1 or table.setting.fog else risk_after_guards(made, risks)
    rows: list[Row] = []
    marks: list[Mark] = []
    for step in sorted(made.held, key=lambda step: -risks[step.args[0]]):
        watcher = table[step.args[0]]
        if step.args[1] != who or watcher.id in dict(table[who].charmed):
            continue
        if reasons := _reasons(table, watcher, table[who], step.args[2], risks[watcher.id]):
            rows += [Row(reasons[0].label, percent(risks[watcher.id]))] if rows else reasons
            heard = watcher.duty and within_earshot(watcher, step.args[2])
            marks.append(Ring(watcher.at, HEARING + BASE, "heard") if heard else witness_ring(watcher.at))
    if table.setting.fog and now < 1:
        rows.append(Row("After the Guards move", "unknown", True))
        words = f"Alarm {in_words(now)} or more" if now else "no known risk"
        tone, tag = risk_tone(now) if now else "attention", sentence(f"{tag}{joint}{words}")
        return Preview(percent(now), caption, tone, (Share("Alarm", now, "theirs"),), tuple(rows), tuple(marks), tag)
    rows.append(Row("After the Guards move", percent(later), True))
    bar = (Share("Alarm", now, "theirs"), Share("After the Guards move", later - now, "attention"))
    words = "Alarm!" if now == 1 else f"Alarm {in_words(now)}" if now else "safe"
    then = f" · then {percent(later)}" if later != now else ""
    return Preview(
        percent(now), caption, risk_tone(now), bar, tuple(rows), tuple(marks), sentence(f"{tag}{joint}{words}{then}")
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


def _task(table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    made, verb = carry_out(table, *plan), order.verb
    works = brains_roll(figure, verb, "").chance(bool)
    rows = [Row("Needs Brains or less on a d6", f"1–{int(works * 6)}"), Row("No moving, shooting or melee")]
    risk = Fraction(0)
    if not made.table.ledger.alarm:
        risk = alarm_risk(made.table, complete_task(figure.id))
        later = "unknown" if table.setting.fog else percent(risk_after_guards(made, {}))
        rows += [
            Row("Alarm from a fumble", percent(risk), True),
            Row("Alarm when the Guards move", later, True),
        ]
    bar = (Share("Done", works, "ours"), Share("Alarm", risk, "theirs"))
    caption = "to open it this turn" if verb == "pick" else "to work it this turn"
    return Preview(percent(works), caption, "ours", bar, tuple(rows), tag=f"{percent(works)} {caption}")


PREVIEWS: dict[str, VerbPreview[Spy, Figure]] = {
    "move": _move,
    "charge": _charge,
    "finish": _finish,
    "pick": _task,
    "use": _task,
    "shoot": shot_preview,
    "throw": grenade_preview,
}
