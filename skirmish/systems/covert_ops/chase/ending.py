"""Capture, escape and dropping out, and the reactions of a careful player who fears them."""

from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.engine.events import Ended, Noted
from skirmish.engine.odds import Decide, Spread, always_pass
from skirmish.engine.questions import Choose, Order, Rule
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, NONE, TIMEOUT, Table
from skirmish.rules.chases import in_pursuit, quarry_of, vehicle_named, vehicle_of
from skirmish.rules.mission.state import stage_turn
from skirmish.rules.verbs import Plan
from skirmish.systems.covert_ops.chase.book import DEAD_END, SIGHT
from skirmish.systems.covert_ops.chase.state import (
    CLOSING,
    STEPS,
    Car,
    CarStatus,
    Chase,
    ChaseWorld,
    Setting,
    change_car,
    city_of,
    held,
    pilot_check,
    record,
)
from skirmish.systems.covert_ops.checks import Check, contest, when
from skirmish.systems.covert_ops.combat import DODGED, SHOULDERED
from skirmish.systems.covert_ops.people import change

WORTH_A_BONE = 40  # The least score at which a second try is likely enough to pay.
A_HARD_HIT = 16  # With no more BP than this, one hit could be the last.


def harmed(table: Chase, side: str) -> int:
    return sum(car.harmed for car in table.ledger.cars if car.side == side)


def end_chase(table: Chase, result: str, detail: str) -> None:
    """The grade is from the point of view of the side that is played."""
    setting, quarry = table.setting, quarry_of(table)
    if table.result != NONE:
        return
    grade = {TIMEOUT: TIMEOUT, setting.ours: "reckless" if harmed(table, result) else "clean"}.get(result, "loss")
    text = "Out of time"
    if result == setting.pursuers:
        text = f"{change_car(table, quarry.id, status='caught').name} is caught"
    elif result == setting.quarry:
        text = f"{change_car(table, quarry.id, status='escaped').name} gets away"
        for who in quarry.crew:
            if table[who].standing:
                change(table, who, status="escaped")
    record(table, acting="")
    table.finish(result, grade)
    table.emit(Ended(result=result, grade=grade, text=text, detail=detail, at=city_of(table).circles[quarry.circle].at))


def drop_out(table: Chase, which: Id, status: CarStatus, words: str) -> None:
    table.emit(Noted(figure=which, text=f"{change_car(table, which, status=status).name} {words}"))


def review_drivers(table: Chase) -> None:
    """After damage."""
    for car in in_pursuit(table):
        if not table[car.driver].standing:
            drop_out(table, car.id, "stopped", "rolls to a stop")
    if not table[quarry_of(table).driver].standing:
        end_chase(table, table.setting.pursuers, "Its driver is out.")


@STEPS.add("close_in")
def close_in(table: Chase) -> None:
    record(table, phase=CLOSING, acting="")
    table.then(*(capture(car.id) for car in in_pursuit(table) if car.circle == quarry_of(table).circle), count_gaps())


def capture_checks(table: Chase, car: Car) -> tuple[Check, Check]:
    quarry = quarry_of(table)
    cornered = when(held(table, quarry.circle) == DEAD_END, "Dead End", -20)
    stopping, fending = ("cannot get alongside", "cuts in"), ("leaves an opening", "holds the road")
    return (
        pilot_check(table, car, f"tries to stop {quarry.called}", stopping, kind="capture"),
        pilot_check(table, quarry, f"fends off {car.called}", fending, cornered, kind="evade", against=car.id),
    )


@STEPS.add("capture")
def capture(table: Chase, which: Id) -> Rule[None]:
    car = vehicle_named(table, which)
    if (yield from contest(table, *capture_checks(table, car))) > 0:
        end_chase(table, table.setting.pursuers, f"{car.name} forces it off the road.")


@STEPS.add("count_gaps")
def count_gaps(table: Chase) -> None:
    for car in in_pursuit(table):
        if city_of(table).gap(quarry_of(table).circle, car.circle) > SIGHT:
            drop_out(table, car.id, "lost", "is left behind")
    if not in_pursuit(table):
        end_chase(table, table.setting.quarry, "Nobody is left on its tail.")
    elif stage_turn(table) >= table.setting.turn_limit:
        end_chase(table, TIMEOUT, "")
    table.then(NEXT_TURN)


# Reactions.


def react(setting: Setting, view: ChaseWorld, question: Choose[Any], key: int) -> Order:
    """How a careful player answers a hit or a failed check. The careful bot does so, and previews allow for it."""
    table, ideas = Table(setting, view), []
    if question.key == "dodge":
        ideas = [Order(SHOULDERED), Order(DODGED)]
        if table[question.figure].bp <= A_HARD_HIT:
            ideas.insert(0, Order("bone"))
    elif (check := question.plan(Order("reroll"))) and _worth_a_bone(table, check):
        ideas = [Order("reroll")]
    return first_legal(question, ideas)


def _worth_a_bone(table: Chase, check: Check) -> bool:
    """The quarry keeps the last one for the capture contest."""
    car, person = vehicle_of(table, check.figure), table[check.figure]
    contest = car.circle == quarry_of(table).circle and table.ledger.phase == CLOSING
    spare = person.bones > 1 or car.side != table.setting.quarry
    return check.skill == "pilot" and check.target >= WORTH_A_BONE and (contest or spare)


def forecast(table: Chase, plan: Plan, decide: Decide = always_pass) -> Spread:
    """Every way that some steps can go, short of the next turn."""
    return outcomes(table, *plan, decide=decide, until=lambda world: world.has_ended(world.turn))
