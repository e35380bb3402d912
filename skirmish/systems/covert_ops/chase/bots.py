"""The careful bot, for either side. It knows a circle only once it has been revealed."""

from collections.abc import Iterator

from skirmish.ai.choosing import always, careful_bot
from skirmish.engine.questions import Order
from skirmish.engine.values import Id
from skirmish.rules.chases import quarry_of, rivals, vehicle_named, vehicle_of
from ..book import BANDS, GUNS, through
from ..checks import WORTH_A_TRY
from ..combat import damage_code, modes, shot_check, worth_reloading
from ..people import Person
from . import book
from .state import Car, Chase, bit, city_of, held
from .verbs import STYLES, hindrances, is_past_trying, react, roads, shelter

A_CIRCLE = 4.0
"""What one circle of gap is worth. The other values are in the same units."""
_TO_THE_QUARRY = {
    book.LOST_EM: 100.0,
    book.DEAD_END: -7.0,
    book.HAZARD: -1.5,
    book.INNOCENTS: -0.5,
    book.POTENTIAL: 0.5,
    book.UNKNOWN: -1.0,
}
_TO_A_PURSUER = {book.LOST_EM: -100.0, book.DEAD_END: -9.0, book.HAZARD: -1.0, book.UNKNOWN: -1.0}
WORTH_A_SHOT = 20  # The least score that is worth the ammunition.


def _drive(table: Chase, which: Id, key: int) -> Iterator[Order]:
    if not is_past_trying(table, car := vehicle_named(table, which)):
        yield from _flee(table, car, key) if car.side == table.setting.quarry else _pursue(table, car, key)


def _best(table: Chase, values: dict[Id, float], key: int) -> Id:
    """The key parts equal roads, so that games differ."""
    return max(values, key=lambda circle: (values[circle], key >> city_of(table).index[circle] % 32 * 4 & 15))


def _flee(table: Chase, car: Car, key: int) -> Iterator[Order]:
    city, hunters = city_of(table), [other.circle for other in rivals(table, car)]
    if not hunters:
        return

    def lead(circle: Id) -> float:
        gap = min(city.gap(other, circle) for other in hunters)
        return A_CIRCLE * gap + 0.7 * min(book.SIGHT + 2, *(city.drive(other, circle) for other in hunters))

    def value(circle: Id) -> float:
        kind, out = held(table, circle), city.gap(table.ledger.start, circle)
        hope = _TO_THE_QUARRY[book.LOST_EM] / 20 if kind == book.UNKNOWN and out > book.NO_EARLY_END else 0
        return lead(circle) + _TO_THE_QUARRY.get(kind, 0) + hope + 0.4 * len(city.exits[circle]) + 0.3 * out

    values = {circle: value(circle) for circle in roads(table, car)}
    best, gap = _best(table, values, key), min(city.gap(other, car.circle) for other in hunters)
    if not car.tried and gap == 0:
        yield Order("use", (book.SMOKE,))
    if not car.tried and gap == 1 and all(drop.circle != car.circle for drop in table.ledger.drops):
        yield from (Order("use", (gadget,)) for gadget in (book.SPIKES, book.OIL))
    if values[best] > lead(car.circle) - 1 or gap == 0:
        yield Order("drive", (best,))


def _pursue(table: Chase, car: Car, key: int) -> Iterator[Order]:
    city, prey = city_of(table), quarry_of(table).circle

    def nearness(circle: Id) -> float:
        gap = city.gap(prey, circle)
        return -A_CIRCLE * gap - min(6, city.drive(circle, prey)) - (10 if gap > book.SIGHT else 0)

    def value(circle: Id) -> float:
        kind = book.HAZARD if table.ledger.rigged & bit(table, circle) else held(table, circle)
        return nearness(circle) + (0 if circle == prey else _TO_A_PURSUER.get(kind, 0))

    values = {circle: value(circle) for circle in roads(table, car)}
    if values[best := _best(table, values, key)] > nearness(car.circle) - 0.5:
        yield Order("drive", (best,))


def _shots(table: Chase, person: Person, key: int) -> Iterator[Order]:
    """At the nearest driver whom an average hit would hurt, with the mode that hurts most."""
    own, city = vehicle_of(table, person.id), city_of(table)
    for car in sorted(rivals(table, own), key=lambda car: city.gap(own.circle, car.circle)):
        target, (resistance, hardened) = table[car.driver], shelter(car)
        gap = city.gap(own.circle, car.circle)
        reaching = (mode for mode in modes(person, STYLES) if BANDS.index(GUNS[mode.gun].reach) >= gap)
        for mode in sorted(reaching, key=lambda mode: (-damage_code(person, mode)[0], -mode.rounds)):
            dice, plus = damage_code(person, mode)
            if through(6 * dice + plus, person.ammunition, target.dr + resistance, hardened):
                check = shot_check(person, target, mode, *hindrances(table, person.id, target.id))
                if check.target >= WORTH_A_SHOT:
                    yield Order("shoot", (target.id, mode.word))
    if any(not left for _, left in person.guns) and worth_reloading(person, WORTH_A_TRY):
        yield Order("reload")


careful = careful_bot({"drive": _drive, "shoot": _shots, "block": always("block"), "swerve": always("swerve")}, react)
