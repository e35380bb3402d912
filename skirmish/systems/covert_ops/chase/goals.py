"""Each side's goals: only those that can come about on this chart, as far as anyone can know."""

from collections.abc import Iterator

from skirmish.engine.scene import Goal
from skirmish.engine.world import NONE
from skirmish.systems.covert_ops.chase.city import FAR
from skirmish.systems.covert_ops.chase.ending import harmed
from skirmish.systems.covert_ops.chase.gunfire import shelter
from skirmish.systems.covert_ops.chase.state import Car, Chase, bit, city_of, quarry_of
from skirmish.systems.covert_ops.chase.stocking import might_hold, within_a_drive
from skirmish.systems.covert_ops.chase.tables import INNOCENTS, LOST_EM, SIGHT
from skirmish.systems.covert_ops.damage import damage_code
from skirmish.systems.covert_ops.kit import through
from skirmish.systems.covert_ops.shots import modes


def goals(table: Chase) -> Iterator[Goal]:
    setting = table.setting
    for side, text in ((setting.quarry, _to_flee(table)), (setting.pursuers, _to_catch(table))):
        yield Goal(side, text, "open" if table.result == NONE else "met" if table.result == side else "failed")
        if harmed(table, side):
            yield Goal(side, "Bonus: harm no innocents", "failed")
        elif any(_may_meet_innocents(table, car) for car in table.ledger.cars if car.side == side):
            yield Goal(side, "Bonus: harm no innocents", "met" if table.result == side else "open")


def _may_meet_innocents(table: Chase, car: Car) -> bool:
    return not car.villains and any(might_hold(table, circle, INNOCENTS) for circle in within_a_drive(table, car))


def _to_flee(table: Chase) -> str:
    city, (quarry, *pursuers), ways = city_of(table), table.ledger.cars, []
    ahead = within_a_drive(table, quarry)
    if any(SIGHT < city.gap(here, there) < FAR for here in ahead for there in city.circles):
        ways.append(f"end a turn more than {SIGHT} circles from every pursuer")
    exits = [circle for circle in ahead if might_hold(table, circle, LOST_EM)]
    if seen := [circle for circle in exits if table.ledger.revealed & bit(table, circle)]:
        nearest = min(seen, key=lambda circle: city.drive(quarry.circle, circle))
        ways.append(f"reach the Lost ’em at {city.title(nearest)}")
    elif exits:
        ways.append("find a Lost ’em, if the city has one")
    if not ways and all(_can_hurt_driver(table, quarry, car) for car in pursuers):
        ways.append("put every pursuer’s driver out")
    text = ", or ".join(ways) or "keep from being caught until time runs out"
    return text[0].upper() + text[1:]


def _to_catch(table: Chase) -> str:
    quarry, *pursuers = table.ledger.cars
    text = f"Stop {quarry_of(table).called}: win a Pilot contest in its circle"
    armed = any(_can_hurt_driver(table, car, quarry) for car in pursuers if car.status == "active")
    return f"{text}, or put its driver out" if armed else text


def _can_hurt_driver(table: Chase, car: Car, other: Car) -> bool:
    """Whether the best shot that anyone in one car has left could get through to the driver of another."""
    resistance, hardened = shelter(other)
    for person in (table[who] for who in car.occupants if table[who].bp):
        for mode in modes(person):
            dice, plus = damage_code(person, mode)
            loaded = person.reloads or dict(person.guns)[mode.gun] >= mode.rounds
            if loaded and through(10 * dice + plus, person.ammunition, table[other.driver].dr + resistance, hardened):
                return True
    return False
