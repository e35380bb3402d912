"""What an order risks, in words and marks. Every chance comes from running the rules."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from skirmish.engine.events import Moved, Noted
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Ghost, Line, Mark, Preview, Ring, Row, Share, Style, Tone
from skirmish.engine.steps import Rules
from skirmish.engine.values import Id, Refused, counted, in_words, inches, percent, sentence, signed
from skirmish.engine.world import Step, Table
from skirmish.geometry.plane import BASE, length
from skirmish.rules.mission.previews import out_of_fire
from skirmish.rules.mission.state import standing
from skirmish.rules.mission.walking import way_to
from skirmish.rules.mission.watching import Trail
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
from skirmish.systems.spy_skirmish.risk import (
    Made,
    alarmed,
    carry_out,
    either,
    outcomes,
    risk_after_guards,
    risk_by_watcher,
)
from skirmish.systems.spy_skirmish.state import Figure, Spy, SpyWorld
from skirmish.systems.spy_skirmish.tables import (
    AGENTS,
    ANTAGONISTS,
    DRAG,
    DRIVE,
    HEARING,
    RUN,
    THROW,
    WALK,
)
from skirmish.systems.spy_skirmish.tasks import brains_roll, complete_task
from skirmish.systems.spy_skirmish.vehicles import course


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
            return shot_preview(rules, view, plan) if plan.name == "fire" else grenade_preview(table, *plan.args)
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
        return charge_preview(rules, made, figure.id, order.words[0], shown)
    if order.verb == "finish" and (steeling := nerve(figure, table[order.words[0]]))[1]:
        caption = "to bring herself to it"
        return Preview(percent(steeling[0]), caption, rows=tuple(steeling[1]), tag=f"{percent(steeling[0])} {caption}")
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
    caption = f"and in range of {counted(len(rows), 'enemy').replace('ys', 'ies')}" if rows else out_of_fire(table)
    heading = [Row("If nobody moves: to hit / be hit", strong=True)] if rows else []
    return shown._replace(caption=caption, rows=(*heading, *rows), marks=tuple(marks))


def _chance_to_hit(table: Spy, shooter: Figure, target: Figure) -> str:
    with suppress(Refused):
        return percent(chance_to_hit(table, shooter, aim(table, shooter, target.id)))
    return "–"


def _alarm_risk(rules: Rules, made: Made, who: Id, tag: str) -> Preview:
    table, joint = Table(rules.setting, made.world), " · " if tag else ""
    caption = f"chance of the Alarm{as_known(table)}"
    if made.alarm:
        certain = (Share("Alarm", Fraction(1), "theirs"),)
        return Preview("100%", caption, "theirs", certain, (Row(made.alarm.detail),), tag=f"{tag}{joint}Alarm!")
    risks = risk_by_watcher(rules, made)
    now = either(list(risks.values()))
    later = now if now == 1 or table.setting.fog else risk_after_guards(rules, made, risks)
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
    if table.setting.fog and now < 1:
        rows.append(Row("After the Guards move", "unknown", True))
        words = f"Alarm {in_words(now)} or more" if now else "no known risk"
        tone, tag = _tone(now) if now else "attention", sentence(f"{tag}{joint}{words}")
        return Preview(percent(now), caption, tone, (Share("Alarm", now, "theirs"),), tuple(rows), tuple(marks), tag)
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


def _task(rules: Rules, made: Made, figure: Figure, verb: str) -> Preview:
    works = brains_roll(figure, verb, "").chance(bool)
    rows = [Row("Needs Brains or less on a d6", f"1–{int(works * 6)}"), Row("No moving, shooting or melee")]
    risk = Fraction(0)
    if not made.world.ledger.alarm:
        risk = outcomes(rules, made.world, complete_task(figure.id)).chance(alarmed)
        later = "unknown" if rules.setting.fog else percent(risk_after_guards(rules, made, {}))
        rows += [
            Row("Alarm from a fumble", percent(risk), True),
            Row("Alarm when the Guards move", later, True),
        ]
    bar = (Share("Done", works, "ours"), Share("Alarm", risk, "theirs"))
    caption = "to open it this turn" if verb == "pick" else "to work it this turn"
    return Preview(percent(works), caption, "ours", bar, tuple(rows), tag=f"{percent(works)} {caption}")
