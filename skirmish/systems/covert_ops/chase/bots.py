"""The careful bot, and the crude styles beside it. Each knows a circle only once it is revealed."""

from collections.abc import Iterator
from functools import lru_cache, partial

from skirmish.ai.choosing import Ideas, always, careful_bot, without
from skirmish.engine.questions import Order
from skirmish.engine.scene import FAST
from skirmish.engine.values import Id
from skirmish.geometry.cities import FAR, City
from skirmish.rules.chases import COAST, PUSH, quarry_of, rivals, vehicle_named, vehicle_of
from ..book import BANDS, through
from ..checks import WORTH_A_TRY, extra_actions
from ..combat import damage_code, modes, shot_check, worth_reloading
from ..people import Person
from . import book
from .race import hazards_in, innocents_in
from .state import Car, Chase, bit, city_of, held, pilot_of
from .trail import chance
from .verbs import STYLES, drive_check, hindrances, is_past_trying, react, road_to, roads, roads_to_push, shelter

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
A_PURSUER = (1.5, 0.4)
"""On the way to a destination: the turns that are worth losing to keep out of a pursuer's circle, and the next."""
A_SWERVE = 50  # The least score at which bystanders are risked, unless an enemy is close.
A_PUSH = 60  # The least score at which a sound car is pushed only to gain ground.
LAST_CHANCES = 3  # Roads. With the quarry so near its destination, a pursuer has no use for a sound car.


def _drive(table: Chase, which: Id, key: int) -> Iterator[Order]:
    car = vehicle_named(table, which)
    if is_past_trying(table, car) or not rivals(table, car):
        return
    if car.side == table.setting.quarry and not car.tried:
        yield from _gadgets(table, car)
    if circle := _road(table, car, roads(table, car), key):
        yield Order("drive", (circle,))


def _road(table: Chase, car: Car, ends: list[Id], key: int) -> Id:
    """The best of some circles to drive to, if it is better than staying put."""
    if car.side != table.setting.quarry:
        return _pursue(table, car, ends, key)
    return _race(table, car, ends, key) if city_of(table).destinations else _flee(table, car, ends, key)


def _gap(table: Chase, car: Car, circle: Id) -> int:
    """From a circle to the car's nearest enemy."""
    return min((city_of(table).gap(other.circle, circle) for other in rivals(table, car)), default=FAR)


def _gadgets(table: Chase, car: Car) -> Iterator[Order]:
    gap = _gap(table, car, car.circle)
    if gap == 0:
        yield Order("use", (book.SMOKE,))
    if gap == 1 and all(drop.circle != car.circle for drop in table.ledger.drops):
        yield from (Order("use", (gadget,)) for gadget in (book.SPIKES, book.OIL))


def _best(table: Chase, values: dict[Id, float], key: int) -> Id:
    """The key parts equal roads, so that games differ."""
    return max(values, key=lambda circle: (values[circle], key >> city_of(table).index[circle] % 32 * 4 & 15))


def _flee(table: Chase, car: Car, ends: list[Id], key: int) -> Id:
    city, hunters = city_of(table), [other.circle for other in rivals(table, car)]

    def lead(circle: Id) -> float:
        gap = min(city.gap(other, circle) for other in hunters)
        return A_CIRCLE * gap + 0.7 * min(book.SIGHT + 2, *(city.drive(other, circle) for other in hunters))

    def value(circle: Id) -> float:
        kind, out = held(table, circle), city.gap(table.ledger.start, circle)
        hope = _TO_THE_QUARRY[book.LOST_EM] / 20 if kind == book.UNKNOWN and out > book.NO_EARLY_END else 0
        return lead(circle) + _TO_THE_QUARRY.get(kind, 0) + hope + 0.4 * len(city.exits[circle]) + 0.3 * out

    values = {circle: value(circle) for circle in ends}
    best = _best(table, values, key)
    return best if values[best] > lead(car.circle) - 1 or car.circle in hunters else ""


def _turns_along(city: City, holds: tuple[str, ...], pilot: int, start: Id, end: Id) -> float:
    """How long a road takes on average, with what is at its end."""
    road, kind = city.kinds[start, end], holds[city.index[end]]
    if kind == book.DEAD_END:
        return FAR
    driving = 1 / chance(pilot + book.ROADS[road].pilot) - (1 if road == FAST else 0)
    return driving + hazards_in(kind, fleeing=True) * (1 / chance(pilot) - 1) + innocents_in(kind) / 2


@lru_cache(64)
def _turns_to_go(city: City, holds: tuple[str, ...], pilot: int) -> dict[Id, float]:
    ways_out = (circle for circle, kind in zip(city.circles, holds, strict=True) if kind == book.LOST_EM)
    return city.costs_to((*city.destinations, *ways_out), partial(_turns_along, city, holds, pilot))


def _race(table: Chase, car: Car, ends: list[Id], key: int) -> Id:
    """By the quickest way to a destination, with a little given to keep clear of the pursuers."""
    city, holds, pilot = city_of(table), table.ledger.holds, pilot_of(table, car)
    to_go = _turns_to_go(city, holds, pilot)
    if car.circle not in to_go:
        return _flee(table, car, ends, key)

    def left(circle: Id) -> float:
        gap = _gap(table, car, circle)
        return to_go.get(circle, FAR) + (A_PURSUER[gap] if gap < len(A_PURSUER) and to_go.get(circle) else 0)

    values = {end: -round(left(end) + _turns_along(city, holds, pilot, car.circle, end), 1) for end in ends}
    best, has_a_choice = _best(table, values, key), car.tried or car.moved
    return "" if has_a_choice and left(best) >= left(car.circle) else best


def _pursue(table: Chase, car: Car, ends: list[Id], key: int) -> Id:
    city, prey = city_of(table), quarry_of(table).circle

    def nearness(circle: Id) -> float:
        gap = city.gap(prey, circle)
        if city.destinations and city.drive(circle, prey) < FAR:
            return -A_CIRCLE * city.drive(circle, prey)  # He cannot be lost, so to keep in sight is worth nothing.
        cut_off = FAR if city.destinations else 0
        return -A_CIRCLE * gap - min(6, city.drive(circle, prey)) - (10 if gap > book.SIGHT else 0) - cut_off

    def value(circle: Id) -> float:
        kind = book.HAZARD if table.ledger.rigged & bit(table, circle) else held(table, circle)
        road = book.ROADS[road_to(table, car, circle)].pilot / 100
        return nearness(circle) + road + (0 if circle == prey else _TO_A_PURSUER.get(kind, 0))

    values = {circle: value(circle) for circle in ends}
    best = _best(table, values, key)
    return best if values[best] > nearness(car.circle) - 0.5 else ""


def _always_push(table: Chase, which: Id, key: int) -> Iterator[Order]:
    car = vehicle_named(table, which)
    if rivals(table, car) and (circle := _road(table, car, roads_to_push(table, car), key)):
        yield Order(PUSH, (circle,))


def _push(table: Chase, which: Id, key: int) -> Iterator[Order]:
    """To get clear or get home, at good odds until the car is damaged, or for a pursuer's last chances."""
    car, city, quarry = vehicle_named(table, which), city_of(table), quarry_of(table)
    for order in _always_push(table, which, key):
        circle = order.words[0]
        target = drive_check(table, car, circle).target
        if car.side == quarry.side:
            gap, is_sound = _gap(table, car, car.circle), not car.damage and target >= A_PUSH
            pays = gap == 0 or circle in city.destinations or (is_sound and gap <= book.SIGHT)
        elif city.destinations:
            pays = city.to_go(quarry.circle) <= LAST_CHANCES
        else:
            pays = _gap(table, car, car.circle) > book.SIGHT
        if pays and target >= WORTH_A_TRY:
            yield order


def _swerve(table: Chase, which: Id, key: int) -> Iterator[Order]:
    car = vehicle_named(table, which)
    score = pilot_of(table, car) + extra_actions(table[car.driver]).amount
    if not table.setting.rules.bystanders or score >= A_SWERVE or _gap(table, car, car.circle) <= 1:
        yield Order("swerve")


def _shots(table: Chase, person: Person, key: int) -> Iterator[Order]:
    """At the nearest driver whom an average hit would hurt, with the mode that hurts most."""
    own, city = vehicle_of(table, person.id), city_of(table)
    for car in sorted(rivals(table, own), key=lambda car: city.gap(own.circle, car.circle)):
        target, (resistance, hardened) = table[car.driver], shelter(car)
        gap = city.gap(own.circle, car.circle)
        reaching = (mode for mode in modes(person, STYLES) if BANDS.index(person.gun(mode.gun).reach) >= gap)
        for mode in sorted(reaching, key=lambda mode: (-damage_code(person, mode)[0], -mode.rounds)):
            dice, plus = damage_code(person, mode)
            if through(6 * dice + plus, person.ammunition, target.dr + resistance, hardened):
                check = shot_check(person, target, mode, *hindrances(table, person.id, target.id))
                if check.target >= WORTH_A_SHOT:
                    yield Order("shoot", (target.id, mode.word))
    if any(not left for _, left in person.guns) and worth_reloading(person, WORTH_A_TRY):
        yield Order("reload")


_IDEAS: dict[str, Ideas] = {"drive": _drive, PUSH: _push, "shoot": _shots, "block": always("block"), "swerve": _swerve}
careful = careful_bot(_IDEAS, react)
STYLES_OF_PLAY = {PUSH: careful_bot(_IDEAS | {PUSH: _always_push}, react), COAST: without(PUSH, careful)}
