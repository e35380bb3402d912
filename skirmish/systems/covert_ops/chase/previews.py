"""What an order risks. Every chance comes from running the rules on a view, with no rerolls of one's own."""

from fractions import Fraction
from typing import Any

from skirmish.engine.odds import Decide, Spread, always_pass
from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import outcomes, table_at
from skirmish.engine.scene import Line, Preview, Row, Share
from skirmish.engine.steps import Rules
from skirmish.engine.values import Id, Refused, percent
from skirmish.engine.world import Table
from skirmish.rules.mission.previews import refused
from skirmish.rules.verbs import Plan
from skirmish.systems.covert_ops.chase.bots import careful
from skirmish.systems.covert_ops.chase.driving import drive_check, roads
from skirmish.systems.covert_ops.chase.ending import close_in
from skirmish.systems.covert_ops.chase.gunfire import hindrances, shelter
from skirmish.systems.covert_ops.chase.state import Car, Chase, ChaseWorld, car_named, car_of, city_of, enemies, held
from skirmish.systems.covert_ops.chase.stocking import table_for
from skirmish.systems.covert_ops.chase.tables import CLEAR, KINDS, UNKNOWN
from skirmish.systems.covert_ops.checks import EXTRA_ACTION, Check
from skirmish.systems.covert_ops.damage import damage_words
from skirmish.systems.covert_ops.forecasts import Harm, attack_preview, is_hurt, reacting
from skirmish.systems.covert_ops.kit import BANDS
from skirmish.systems.covert_ops.maneuvers import SWIFT_LOAD
from skirmish.systems.covert_ops.reloading import reload_check
from skirmish.systems.covert_ops.shots import Mode, shot_check


def preview(rules: Rules, view: ChaseWorld, question: Choose[Any], order: Order) -> Preview:
    table: Chase = Table(rules.setting, view)
    try:
        plan = question.plan(order)
    except Refused as reason:
        return refused(reason)
    if isinstance(plan, Check):
        return plan.preview()
    if order.verb == "drive":
        return _road(rules, table, car_named(table, question.figure), order.words[0], plan or ())
    if order.verb == "shoot":
        return _shot(rules, table, plan or ())
    if order.verb == "reload" and not table[question.figure].knows(SWIFT_LOAD):
        return reload_check(table[question.figure]).preview()
    if question.key == "drive" and not plan:
        return _staying(rules, table, question.seat)
    return Preview()


def _outcomes(rules: Rules, table: Chase, plan: Plan, decide: Decide = always_pass) -> Spread:
    return outcomes(table, *plan, decide=decide, until=lambda world: world.has_ended(world.turn), rules=rules)


def _chance_of_sticking(rules: Rules, table: Chase, car: Car, circle: Id, plan: Plan) -> Fraction:
    """What else would come into view has no bearing on it, and so is not rolled for."""
    view, place = table.frozen(), table.ledger.cars.index(car)
    pairs = zip(city_of(table).circles, view.ledger.holds, strict=True)
    holds = tuple(CLEAR if kind == UNKNOWN and other != circle else kind for other, kind in pairs)
    after = _outcomes(rules, table_at(table, view._replace(ledger=view.ledger._replace(holds=holds))), plan)
    return after.chance(lambda world: world.ledger.cars[place].stuck)


def _road(rules: Rules, table: Chase, car: Car, circle: Id, plan: Plan) -> Preview:
    city, check = city_of(table), drive_check(table, car, circle)
    shown = check.preview(f"to reach {city.title(circle)}")
    rows, kind = list(shown.rows), held(table, circle)
    if kind == UNKNOWN:
        faces = table_for(table, circle)
        rows.append(Row("Not yet seen. By the table:", strong=True))
        rows += [
            Row(KINDS[each].title, percent(Fraction(faces.count(each), len(faces)))) for each in dict.fromkeys(faces)
        ]
    else:
        rows.append(Row(f"{KINDS[kind].title}. {KINDS[kind].effect}"))
    if stuck := _chance_of_sticking(rules, table, car, circle, plan[:1]):
        rows.append(Row("Gets there and is stuck", percent(stuck), True))
    if gaps := [city.gap(circle, other.circle) for other in enemies(table, car)]:
        rows.append(Row("The gap from there", str(min(gaps)), True))
    if len(roads(table, car)) > 1:
        table.put(table[car.driver]._replace(actions=table[car.driver].actions + 1))
        rows.append(
            Row(
                f"On a failure, another road at −{-EXTRA_ACTION}", percent(drive_check(table, car, circle).chance(bool))
            )
        )
    return shown._replace(rows=tuple(rows), marks=(Line(city.course(car.circle, circle), "route"),))


def _staying(rules: Rules, table: Chase, side: str) -> Preview:
    after = _outcomes(rules, table, (close_in(),), reacting(rules.setting, careful, side))
    for result, words in ((table.setting.pursuers, "a capture"), (table.setting.quarry, "an escape")):
        if chance := sum((share for world, share in after.worlds if world.result == result), Fraction(0)):
            good = result == table.setting.ours
            bar = (Share(words, chance, "ours" if good else "theirs"),)
            return Preview(percent(chance), f"of {words}, as things stand,", bar[0].tone, bar)
    return Preview()


def _shot(rules: Rules, table: Chase, plan: Plan) -> Preview:
    who, whom, *how = plan[0].args
    person, target, mode, car = table[who], table[whom], Mode(*how), car_of(table, whom)

    def harm(decide: Decide) -> Harm:
        after = _outcomes(rules, table, plan, decide)
        hurt = after.chance(lambda world: is_hurt(target, world.pieces[whom]))
        return Harm(hurt, after.chance(lambda world: not world.pieces[whom].bp))

    band = BANDS[city_of(table).gap(car_of(table, who).circle, car.circle)]
    damage = Row(f"{band} range, less DR {target.dr + shelter(car)[0]}", damage_words(person, mode))
    check = shot_check(person, target, mode, *hindrances(table, who, whom))
    shown = attack_preview(
        check, target, damage, harm(reacting(rules.setting, careful, person.side)), harm(always_pass)
    )
    return shown._replace(marks=(Line((person.at, target.at), "shot"),))
