"""Capture, escape, and dropping out."""

from skirmish.engine.events import Ended, Noted
from skirmish.engine.questions import Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, NONE, TIMEOUT
from skirmish.rules.mission.state import stage_turn
from skirmish.systems.covert_ops.chase.piloting import pilot_check
from skirmish.systems.covert_ops.chase.state import (
    CLOSING,
    STEPS,
    Car,
    Chase,
    car_named,
    change_car,
    chasing,
    city_of,
    held,
    quarry_of,
    record,
)
from skirmish.systems.covert_ops.chase.tables import DEAD_END, SIGHT
from skirmish.systems.covert_ops.checks import Check, contest
from skirmish.systems.covert_ops.people import change


def harmed(table: Chase, side: str) -> int:
    return sum(car.harmed for car in table.ledger.cars if car.side == side)


def end_chase(table: Chase, result: str, detail: str) -> None:
    """The grade is from the point of view of the side that is played."""
    setting, quarry = table.setting, quarry_of(table)
    if table.result != NONE:
        return
    grade = {TIMEOUT: TIMEOUT, setting.ours: "reckless" if harmed(table, result) else "clean"}.get(result, "loss")
    text = {setting.quarry: f"{quarry.name} gets away", setting.pursuers: f"{quarry.name} is caught"}.get(
        result, "Out of time"
    )
    if result != TIMEOUT:
        change_car(table, quarry.id, status="escaped" if result == setting.quarry else "caught")
    for who in quarry.occupants if result == setting.quarry else ():
        if table[who].standing:
            change(table, who, status="escaped")
    record(table, acting="")
    table.finish(result, grade)
    table.emit(Ended(result=result, grade=grade, text=text, detail=detail, at=city_of(table).circles[quarry.circle].at))


def drop_out(table: Chase, which: Id, status: str, words: str) -> None:
    table.emit(Noted(figure=which, text=f"{change_car(table, which, status=status).name} {words}"))


def review_drivers(table: Chase) -> None:
    """After damage."""
    for car in chasing(table):
        if not table[car.driver].standing:
            drop_out(table, car.id, "stopped", "rolls to a stop")
    if not table[quarry_of(table).driver].standing:
        end_chase(table, table.setting.pursuers, "Its driver is out.")


@STEPS.add("close_in")
def close_in(table: Chase) -> None:
    record(table, phase=CLOSING, acting="")
    table.then(*(capture(car.id) for car in chasing(table) if car.circle == quarry_of(table).circle), count_gaps())


def capture_checks(table: Chase, car: Car) -> tuple[Check, Check]:
    quarry = quarry_of(table)
    cornered = Modifier("Dead End", -20 * (held(table, quarry.circle) == DEAD_END))
    stopping, fending = ("cannot get alongside", "cuts in"), ("leaves an opening", "holds the road")
    return (
        pilot_check(table, car, f"tries to stop {quarry.called}", stopping, kind="capture"),
        pilot_check(table, quarry, f"fends off {car.called}", fending, cornered, kind="evade", against=car.id),
    )


@STEPS.add("capture")
def capture(table: Chase, which: Id) -> Rule[None]:
    car = car_named(table, which)
    if (yield from contest(table, *capture_checks(table, car))) > 0:
        end_chase(table, table.setting.pursuers, f"{car.name} forces it off the road.")


@STEPS.add("count_gaps")
def count_gaps(table: Chase) -> None:
    for car in chasing(table):
        if city_of(table).gap(quarry_of(table).circle, car.circle) > SIGHT:
            drop_out(table, car.id, "lost", "is left behind")
    if not chasing(table):
        end_chase(table, table.setting.quarry, "Nobody is left on its tail.")
    elif stage_turn(table) >= table.setting.file.turn_limit:
        end_chase(table, TIMEOUT, "")
    table.then(NEXT_TURN)
