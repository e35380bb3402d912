"""What an order risks, in words and marks. Every chance comes from running the rules."""

from fractions import Fraction
from functools import cache
from typing import Any

from skirmish.engine.odds import Decide, always_pass, spread
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Ring, Row, Share, Tone
from skirmish.engine.steps import Rules, Running
from skirmish.engine.values import Id, Refused, percent
from skirmish.engine.world import Step, Table
from skirmish.geometry.squares import apart
from skirmish.rules.mission.previews import refused_marks
from skirmish.rules.mission.state import foes, thing_named
from skirmish.rules.verbs import Plan
from skirmish.systems.covert_ops.checks import Check, title
from skirmish.systems.covert_ops.damage import damage_words
from skirmish.systems.covert_ops.firefight.bots import careful
from skirmish.systems.covert_ops.firefight.grenades import blast, blast_field, caught, throw_check
from skirmish.systems.covert_ops.firefight.melee import blow_words
from skirmish.systems.covert_ops.firefight.movement import way_through
from skirmish.systems.covert_ops.firefight.ranges import check_to_hit, chosen_mode
from skirmish.systems.covert_ops.firefight.shooting import bystander
from skirmish.systems.covert_ops.firefight.state import Fight, FightWorld
from skirmish.systems.covert_ops.firefight.talk import INTERROGATE, TALKS, contest_checks
from skirmish.systems.covert_ops.firefight.tasks import task_check, workers
from skirmish.systems.covert_ops.forecasts import Harm, attack_preview, is_hurt, reacting
from skirmish.systems.covert_ops.kit import FRAG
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
    if order.verb == "fire":
        return _held_shot(rules, table, person, plan)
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


def _harms(rules: Rules, table: Fight, plan: Plan, who: Id, side: str) -> tuple[Harm, Harm]:
    """What a plan of `side` does to someone: if he defends himself, and if he takes what comes."""
    view = table.frozen()

    def wounding(world: FightWorld) -> bool:
        return not world.over and world.agenda[0].name == "bullet_wounds"

    def harm_in(world: FightWorld) -> Harm:
        after = world.pieces[who]
        return Harm(Fraction(is_hurt(table[who], after)), Fraction(not after.standing))

    def total(parts: list[tuple[Harm, Fraction]]) -> Harm:
        hurt = sum((harm.hurt * share for harm, share in parts), Fraction(0))
        return Harm(hurt, sum((harm.felled * share for harm, share in parts), Fraction(0)))

    # A bullet's damage has the most forks, and is the same however it came to hit, so it is run only once.
    @cache
    def done_by(step: Step) -> Harm:
        return total([(harm_in(w), share) for w, share in spread(rules, view._replace(agenda=(step,))).worlds])

    def harm(decide: Decide) -> Harm:
        worlds = spread(rules, view._replace(agenda=plan), decide, wounding).worlds
        return total([(done_by(w.agenda[0]) if wounding(w) else harm_in(w), share) for w, share in worlds])

    return harm(reacting(rules.setting, careful, side)), harm(always_pass)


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
    rows += [Row("Before dodges: to hit / be hit", strong=True), *shots] * bool(shots)
    return Preview(tag, caption if mover.standing else "and away", "plain", (), tuple(rows), tuple(marks), tag)


def _attack(rules: Rules, table: Fight, person: Person, plan: Plan) -> Preview:
    _, whom, *gun = plan[0].args
    target, check, mode = table[whom], _started(rules, table, plan).question, Mode(*gun) if gun else None
    assert isinstance(check, Check)
    marks: list[Mark] = [Line((person.at, target.at), "shot")]
    if mode and mode.style == HELD:
        return check.preview(f"to have {target.name} dead to rights")._replace(marks=tuple(marks))
    words = damage_words(person, mode) if mode else blow_words(person)
    damage = Row(f"At {apart(person.at, target.at):g} spaces, less DR {target.dr}", words)
    shown = attack_preview(check, target, damage, *_harms(rules, table, plan, whom, person.side))
    rows = list(shown.rows)
    if mode and (other := bystander(table, person, target)):
        rows.append(Row(f"It hits {other.name} instead", percent(check.chance(lambda r: r.critical and not r.passed))))
        marks.append(Ring(other.at, 0.8, "witness"))
    return shown._replace(rows=tuple(rows), marks=tuple(marks))


def _held_shot(rules: Rules, table: Fight, person: Person, plan: Plan) -> Preview:
    assert person.drop
    target = table[person.drop[0]]
    falls = percent(_harms(rules, table, plan, target.id, person.side)[0].felled)
    return Preview(falls, f"to fell {target.name}", "ours", marks=(Line((person.at, target.at), "shot"),))


def _throw(rules: Rules, table: Fight, person: Person, plan: Plan) -> Preview:
    _, kind, at = plan[0].args
    victims, rows = caught(table, at), throw_check(person).itemised()
    landings = spread(rules, table.frozen()._replace(agenda=plan), until=lambda world: world.agenda != plan)
    reached: dict[Id, Fraction] = {}
    for world, share in landings.worlds:
        for who in (step.args[0] for step in world.agenda):
            reached[who] = reached.get(who, Fraction(0)) + share
    if reached:
        rows.append(Row("With bad throws and dodges", strong=True))
    for who, share in reached.items():
        name = f"{table[who].name}{' (yours)' * (table[who].side == person.side)}"
        harm = _harms(rules, table, (blast(who, kind),), who, person.side)[0]
        if kind == FRAG:
            rows.append(Row(f"{name} falls", percent(share * harm.felled)))
        else:
            rows.append(Row(f"{name} loses a go", percent(share * harm.hurt)))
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
