"""The Pilot check, with all that a car's state does to it."""

from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id
from skirmish.systems.covert_ops.chase.state import Car, Chase
from skirmish.systems.covert_ops.chase.tables import BOOST
from skirmish.systems.covert_ops.checks import Check, check_of


def pilot_check(
    table: Chase, car: Car, doing: str, words: tuple[str, str], *parts: Modifier, kind: str, against: Id = ""
) -> Check:
    own = (Modifier(BOOST, 10 * (BOOST in car.upgrades)), Modifier("Flat tires", -20 * car.flat))
    return check_of(table[car.driver], "pilot", doing, words, *own, *parts, kind=kind, against=against)
