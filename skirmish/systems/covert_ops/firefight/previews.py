"""What an order risks, in words and marks. Every chance comes from running the rules."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cache
from typing import Any

from skirmish.engine.odds import spread
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Ring, Row, Share, Tone
from skirmish.engine.steps import Rules, Running
from skirmish.engine.values import Id, Refused, counted, percent
from skirmish.engine.world import AnyWorld, Step, Table
from skirmish.geometry.squares import apart
from skirmish.systems.common.offers import Plan
from skirmish.systems.common.previews import refused_marks
from skirmish.systems.common.state import thing_named
from skirmish.systems.covert_ops.checks import Check, title
from skirmish.systems.covert_ops.damage import damage_words
from skirmish.systems.covert_ops.dodging import DODGED
from skirmish.systems.covert_ops.firefight.grenades import blast, blast_field, caught, throw_check
from skirmish.systems.covert_ops.firefight.melee import blow_words
from skirmish.systems.covert_ops.firefight.movement import way_through
from skirmish.systems.covert_ops.firefight.ranges import check_to_hit, chosen_mode
from skirmish.systems.covert_ops.firefight.shooting import bystander
from skirmish.systems.covert_ops.firefight.state import Fight, FightWorld, foes
from skirmish.systems.covert_ops.firefight.talk import INTERROGATE, TALKS, contest_checks
from skirmish.systems.covert_ops.firefight.tasks import task_check, workers
from skirmish.systems.covert_ops.kit import FRAG
from skirmish.systems.covert_ops.locations import VITAL
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.shots import HELD, Mode


def preview(rules: Rules, view: FightWorld, question: Choose[Any], order: Order) -> Preview:
    table: Fight = Table(rules.setting, view)
    try:
        plan = question.plan(order)
    except Refused as reason:
        marks = refused_marks(
            view, question, order, lambda: way_through(table, table[question.figure], order.points).path
        )
        return Preview(refusal=str(reason), tag=str(reason), marks=marks)
    if isinstance(plan, Check):
        return plan.preview()
    if question.key != "turn":
        return Preview("100%", "to dodge, for a bone", "ours") if order.verb == "bone" else Preview()
    person = table[question.figure]
    if not plan:
        return Preview()
    if order.verb == "move":
        return _move(rules, table, person, order, plan)
    if order.verb in ("shoot", "strike"):
        return _attack(rules, table, person, plan)
    if order.verb == "throw":
        return _throw(rules, table, person, plan)
    if order.verb in TALKS:
        return _contest(person, table[order.words[0]], order.verb)
    started = _started(rules, table, plan)
    if order.verb == "work" and started.table[person.id].working:
        return _work(started.table, order.words[0])
    return started.question.preview() if isinstance(started.question, Check) else Preview()


def _started(rules: Rules, table: Fight, plan: Plan) -> Running:
    """A plan, as far as its first question."""
    return Running(rules, table.frozen()._replace(agenda=plan), recording=False)


def _chances_of_falling(rules: Rules, table: Fight, plan: Plan, who: Id) -> tuple[Fraction, Fraction]:
    """If he takes what comes, and if he tries to dodge it. Nobody spends a bone."""
    view = table.frozen()

    def wounding(world: FightWorld) -> bool:
        return not world.over and world.agenda[0].name == "bullet_wounds"

    def fallen(world: FightWorld) -> bool:
        return not world.pieces[who].standing

    # A bullet's damage has the most forks, and is the same however it came to hit, so it is run only once.
    @cache
    def felled_by(step: Step) -> Fraction:
        return spread(rules, view._replace(agenda=(step,))).chance(fallen) if step.args[-1] in VITAL else Fraction(0)

    def chance(order: Order) -> Fraction:
        def decide(world: AnyWorld, question: Choose[Any], note: Hashable) -> tuple[Order, Hashable]:
            return Order(PASS) if question.refusal(order) else order, note

        worlds = spread(rules, view._replace(agenda=plan), decide, wounding).worlds
        return sum((share * (felled_by(w.agenda[0]) if wounding(w) else fallen(w)) for w, share in worlds), Fraction(0))

    return chance(Order(PASS)), chance(Order(DODGED))


def _best_chance(table: Fight, person: Person, target: Person) -> str:
    try:
        return percent(check_to_hit(table, person, target, chosen_mode(table, person, target, "")).chance(bool))
    except Refused:
        return "–"


def _move(rules: Rules, table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    way, after = way_through(table, person, order.points), _started(rules, table, plan).table
    mover = after[person.id]
    marks: list[Mark] = [Line(way.path, "hurry" if mover.ran else "route"), Ghost(mover.at, mover.facing, "route")]
    shots = []
    for foe in foes(after, mover) if mover.standing else ():
        # Whether he shoots this turn or next, an enemy is taken to start his go fresh.
        chances = [_best_chance(after, mover, foe), _best_chance(after, foe._replace(actions=0), mover)]
        if chances != ["–", "–"]:
            shots.append(Row(foe.name, " / ".join(chances)))
            marks.append(Line((foe.at, mover.at), "witness"))
    tag = f"{'Run' if mover.ran else 'Walk'} {way.cost:g}"
    caption = f"and {len(shots)} in the line of fire" if shots else "and out of every line of fire"
    rows = [Row("A run is an action", "−20")] * mover.ran + [Row("He leaves his work")] * bool(person.working)
    rows += [Row("If nobody moves: to hit / be hit", strong=True), *shots] * bool(shots)
    return Preview(tag, caption if mover.standing else "and away", "plain", (), tuple(rows), tuple(marks), tag)


def _attack(rules: Rules, table: Fight, person: Person, plan: Plan) -> Preview:
    _, whom, *gun = plan[0].args
    target, check, mode = table[whom], _started(rules, table, plan).question, Mode(*gun) if gun else None
    assert isinstance(check, Check)
    marks: list[Mark] = [Line((person.at, target.at), "shot")]
    if mode and mode.style == HELD:
        return check.preview(f"to have {target.name} dead to rights")._replace(marks=tuple(marks))
    shown = check.preview(f"to hit {target.name}")
    down, dodging = map(percent, _chances_of_falling(rules, table, plan, whom))
    rows = [
        Row(
            f"Damage, at {apart(person.at, target.at):g} spaces",
            damage_words(person, mode) if mode else blow_words(person),
        ),
        Row(f"{target.bp} BP, DR {target.dr}: he falls", down, True),
        Row("If he tries to dodge", dodging),
        *[Row(f"He has {counted(target.bones, 'bone')}")] * bool(target.bones),
    ]
    if mode and (other := bystander(table, person, target)):
        rows.append(Row(f"It hits {other.name} instead", percent(check.chance(lambda r: r.critical and not r.passed))))
        marks.append(Ring(other.at, 0.8, "witness"))
    return shown._replace(
        rows=(*shown.rows, *rows), marks=tuple(marks), tag=f"{shown.headline} to hit · {down} to fell"
    )


def _throw(rules: Rules, table: Fight, person: Person, plan: Plan) -> Preview:
    _, kind, at = plan[0].args
    victims, rows = caught(table, at), throw_check(person).itemised()
    rows += [Row("If it lands there, and nobody dodges", strong=True)] * bool(victims)
    for victim in victims:
        name = f"{victim.name}{' (yours)' * (victim.side == person.side)}"
        falls = _chances_of_falling(rules, table, (blast(victim.id, kind),), victim.id)[0]
        rows.append(Row(f"{name} falls", percent(falls)) if kind == FRAG else Row(f"{name} loses a go"))
    ours = sum(victim.side == person.side for victim in victims)
    caption = f"in the blast, {ours or 'none'} of them yours" if victims else "in the blast"
    tone: Tone = "theirs" if ours else "attention"
    marks = (Line((person.at, at), "shot"), Area(blast_field(table, at).outline, "blast"))
    return Preview(str(len(victims)), caption, tone, (), tuple(rows), marks, f"{len(victims)} {caption}")


def _contest(person: Person, target: Person, verb: str) -> Preview:
    ours, theirs = contest_checks(person, target, verb)
    passes, resists = ours.chance(bool), theirs.chance(bool)
    tie: Fraction = passes * resists + (1 - passes) * (1 - resists)
    win = passes * (1 - resists)
    if verb == INTERROGATE:
        plain = ours.chance(lambda result: result.passed and not result.critical)
        held = theirs.chance(lambda result: result.passed and not result.critical)
        win, tie = plain * (1 - resists), plain * held + (1 - passes) * (1 - resists)
    rows = (
        *ours.itemised(),
        Row(f"His {title(theirs.skill)} {theirs.target} holds", percent(resists)),
        Row(f"Tie: {TALKS[verb].tie.lower()}", percent(tie)),
    )
    bar, chance = (Share("Win", win, "ours"), Share("Tie", tie, "attention")), percent(win)
    marks = (Line((person.at, target.at), "heard"),)
    return Preview(chance, f"to win. {TALKS[verb].win}", "ours", bar, rows, marks, f"{chance} to win", brief=chance)


def _work(table: Fight, which: Id) -> Preview:
    check, task = task_check(table, which, workers(table, which)), thing_named(table, which, "terminal")
    shown = check.preview("to gain a point each turn")
    rows = (
        Row("Points so far", f"{task.value} of {table.setting.tasks[which].points}"),
        Row("Two points at once", percent(check.chance(lambda result: result.critical and result.passed))),
        Row("Beaten for good", percent(check.chance(lambda result: result.critical and not result.passed))),
    )
    return shown._replace(rows=(*shown.rows, *rows))
