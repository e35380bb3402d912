"""What an order risks, in words and marks. Every chance comes from running the rules."""

from fractions import Fraction
from functools import cache
from typing import Any

from skirmish.engine.odds import Decide, always_pass
from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import begin, next_is, outcomes
from skirmish.engine.scene import Area, Ghost, Line, Mark, Preview, Row, Share
from skirmish.engine.steps import Rules
from skirmish.engine.values import Id, Refused, percent
from skirmish.engine.world import Step, Table
from skirmish.geometry.squares import apart
from skirmish.rules.mission.previews import (
    VerbPreview,
    blast_preview,
    exposure,
    extended,
    name_for,
    refused,
    refused_marks,
    witness_ring,
)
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
            table, question, order, lambda: way_through(table, table[question.figure], order.points).path
        )
        return refused(reason, marks)
    if isinstance(plan, Check):
        return plan.preview()
    if question.key != "turn":
        return Preview("100%", "to dodge, for a bone", "ours") if order.verb == "bone" else Preview()
    if not plan:
        return Preview()
    return PREVIEWS.get(order.verb, _first_check)(table, table[question.figure], order, plan)


def _check_for(table: Fight, plan: Plan) -> Check | None:
    """The check that a plan begins with, if it does."""
    return next((asked for asked in begin(table, plan[0]).asked if isinstance(asked, Check)), None)


def _first_check(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    check = _check_for(table, plan)
    return check.preview() if check else Preview()


def _harms(table: Fight, plan: Plan, who: Id, side: str) -> tuple[Harm, Harm]:
    """What a plan of `side` does to someone: if he defends himself, and if he takes what comes."""
    wounding = next_is("bullet_wounds")

    def harm_in(world: FightWorld) -> Harm:
        after = world.pieces[who]
        return Harm(Fraction(is_hurt(table[who], after)), Fraction(not after.standing))

    def total(parts: list[tuple[Harm, Fraction]]) -> Harm:
        hurt = sum((harm.hurt * share for harm, share in parts), Fraction(0))
        return Harm(hurt, sum((harm.felled * share for harm, share in parts), Fraction(0)))

    # A bullet's damage has the most forks, and is the same however it came to hit, so it is run only once.
    @cache
    def done_by(step: Step) -> Harm:
        return total([(harm_in(w), share) for w, share in outcomes(table, step).worlds])

    def harm(decide: Decide) -> Harm:
        worlds = outcomes(table, *plan, decide=decide, until=wounding).worlds
        return total([(done_by(w.agenda[0]) if wounding(w) else harm_in(w), share) for w, share in worlds])

    return harm(reacting(table.setting, careful, side)), harm(always_pass)


def _best_chance(table: Fight, person: Person, target: Person) -> Fraction | None:
    try:
        return check_to_hit(table, person, target, chosen_mode(table, person, target, "")).chance(bool)
    except Refused:
        return None


def _move(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    way, after = way_through(table, person, order.points), begin(table, plan[0]).table
    mover = after[person.id]

    def chance(shooter: Person, target: Person) -> Fraction | None:
        # Whether he shoots this turn or next, an enemy is taken to start his go fresh.
        return _best_chance(after, shooter if shooter is mover else shooter._replace(actions=0), target)

    shots = exposure(mover, foes(after, mover) if mover.standing else (), chance)
    rows = [Row("A run is an action", "−20")] if mover.ran else []
    if person.working:
        rows.append(Row("He leaves his work"))
    marks = (Line(way.path, "hurry" if mover.ran else "route"), Ghost(mover.at, mover.facing, "route"), *shots.marks)
    tag = f"{'Run' if mover.ran else 'Walk'} {way.cost:g}"
    caption = shots.caption("and out of every line of fire") if mover.standing else "and away"
    return Preview(tag, caption, "plain", (), (*rows, *shots.headed("Before dodges")), marks, tag)


def _attack(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    _, whom, *gun = plan[0].args
    target, check, mode = table[whom], _check_for(table, plan), Mode(*gun) if gun else None
    assert check
    marks: list[Mark] = [Line((person.at, target.at), "shot")]
    if mode and mode.style == HELD:
        return check.preview(f"to have {target.name} dead to rights")._replace(marks=tuple(marks))
    words = damage_words(person, mode) if mode else blow_words(person)
    damage = Row(f"At {apart(person.at, target.at):g} spaces, less DR {target.dr}", words)
    shown = attack_preview(check, target, damage, *_harms(table, plan, whom, person.side))
    rows = list(shown.rows)
    if mode and (other := bystander(table, person, target)):
        rows.append(Row(f"It hits {other.name} instead", percent(check.chance(lambda r: r.critical and not r.passed))))
        marks.append(witness_ring(other.at))
    return shown._replace(rows=tuple(rows), marks=tuple(marks))


def _held_shot(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    assert person.drop
    target = table[person.drop[0]]
    falls = percent(_harms(table, plan, target.id, person.side)[0].felled)
    return Preview(falls, f"to fell {target.name}", "ours", marks=(Line((person.at, target.at), "shot"),))


def _throw(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    _, kind, at = plan[0].args
    victims, rows = caught(table, at), throw_check(person).itemised()
    landings = outcomes(table, *plan, until=lambda world: world.agenda != plan)
    reached: dict[Id, Fraction] = {}
    for world, share in landings.worlds:
        for who in (step.args[0] for step in world.agenda):
            reached[who] = reached.get(who, Fraction(0)) + share
    if reached:
        rows.append(Row("With bad throws and dodges", strong=True))
    for who, share in reached.items():
        name = name_for(table[who], person.side)
        harm = _harms(table, (blast(who, kind),), who, person.side)[0]
        if kind == FRAG:
            rows.append(Row(f"{name} falls", percent(share * harm.felled)))
        else:
            rows.append(Row(f"{name} loses a go", percent(share * harm.hurt)))
    marks = (Line((person.at, at), "shot"), Area(blast_field(table, at).outline, "blast"))
    return blast_preview(person.side, victims, rows, marks)


def _talk(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    target, verb = table[order.words[0]], order.verb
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


def _work(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    after, which = begin(table, plan[0]).table, order.words[0]
    if not after[person.id].working:
        return _first_check(table, person, order, plan)
    check, task = task_check(after, which, workers(after, which)), thing_named(after, which, "terminal")
    shown = check.preview("to gain a point each turn")
    rows = (
        Row("Points so far", f"{task.value} of {table.setting.tasks[which].points}"),
        Row("Two points at once", percent(check.chance(lambda result: result.critical and result.passed))),
        Row("Beaten for good", percent(check.chance(lambda result: result.critical and not result.passed))),
    )
    return extended(shown, rows)


PREVIEWS: dict[str, VerbPreview[Fight, Person]] = {
    "move": _move,
    "shoot": _attack,
    "strike": _attack,
    "fire": _held_shot,
    "throw": _throw,
    "work": _work,
    **dict.fromkeys(TALKS, _talk),
}
