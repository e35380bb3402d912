"""A round of a chase: the drivers roll, the gaps change, and then everyone shoots."""

from skirmish.engine.events import Ended, TurnBegan
from skirmish.engine.world import NEXT_TURN, TIMEOUT
from skirmish.systems.pointman.agents import change
from skirmish.systems.pointman.chase.acting import take_aim, take_the_wheel
from skirmish.systems.pointman.chase.driving import close_up, drive
from skirmish.systems.pointman.chase.state import STEPS, Ride, Track, change_ride, pursuers, quarry_of, record
from skirmish.systems.pointman.initiative import initiative
from skirmish.systems.pointman.kit import MELEE
from skirmish.systems.pointman.state import forget_the_turn
from skirmish.systems.pointman.tables import AGENTS, OPPOSITION

DRIVING, SHOOTING = PHASES = ("Driving", "Shooting")


def _in_the_chase(table: Track, first: str) -> list[Ride]:
    return sorted((quarry_of(table), *pursuers(table)), key=lambda ride: ride.side != first)


@STEPS.add("turn")
def turn(table: Track) -> None:
    table.turn += 1
    table.emit(TurnBegan(turn=table.turn, text=f"Turn {table.turn}"))
    record(table, phase=DRIVING)
    rides = _in_the_chase(table, OPPOSITION)
    table.then(*(take_the_wheel(ride.id) for ride in rides), *(drive(ride.id) for ride in rides), close_up(), judge())


@STEPS.add("judge")
def judge(table: Track) -> None:
    """Only a roll can bring a pursuer near enough to catch the quarry."""
    if any(ride.gap == MELEE for ride in pursuers(table)):
        _finish(table, escaped=False)
    elif not pursuers(table):
        _finish(table, escaped=True)
    else:
        table.then(*[initiative()] * (not table.ledger.first), open_fire())


@STEPS.add("open_fire")
def open_fire(table: Track) -> None:
    record(table, phase=SHOOTING)
    table.then(*(take_aim(who) for ride in _in_the_chase(table, table.ledger.first) for who in ride.crew), end_turn())


@STEPS.add("end_turn")
def end_turn(table: Track) -> None:
    forget_the_turn(table)
    for ride in table.ledger.rides:
        change_ride(table, ride.id, fired=())
    if quarry_of(table).status == "stopped" or not pursuers(table):
        _finish(table, escaped=quarry_of(table).status != "stopped")
    elif table.turn >= table.setting.campaign.turn_limit:
        table.finish(TIMEOUT, TIMEOUT)
        table.emit(Ended(result=TIMEOUT, grade=TIMEOUT, text="Out of time"))
    table.then(NEXT_TURN)


def _finish(table: Track, *, escaped: bool) -> None:
    quarry = quarry_of(table)
    result = quarry.side if escaped else table.ledger.rides[1].side
    change_ride(table, quarry.id, status="escaped" if escaped else "caught")
    for who in quarry.crew:
        if table[who].standing:
            change(table, who, status="escaped" if escaped else "surrendered")
    grade = ("escaped" if escaped else "caught") if result == AGENTS else "loss"
    table.finish(result, grade)
    table.emit(Ended(result=result, grade=grade, text=f"{quarry.name} {'gets away' if escaped else 'is caught'}"))
