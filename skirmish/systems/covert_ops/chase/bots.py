"""The careful bot, for either side. It knows a circle only once it has been revealed."""

from collections.abc import Iterable, Iterator
from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.values import Id
from skirmish.engine.world import Table
from skirmish.systems.covert_ops.chase.driving import is_past_trying, roads
from skirmish.systems.covert_ops.chase.gunfire import STYLES, hindrances, shelter
from skirmish.systems.covert_ops.chase.state import (
    CLOSING,
    Car,
    Chase,
    ChaseWorld,
    Setting,
    bit,
    car_named,
    car_of,
    city_of,
    enemies,
    held,
    quarry_of,
)
from skirmish.systems.covert_ops.chase.tables import (
    DEAD_END,
    HAZARD,
    INNOCENTS,
    LOST_EM,
    NO_EARLY_END,
    OIL,
    POTENTIAL,
    SIGHT,
    SMOKE,
    SPIKES,
    UNKNOWN,
)
from skirmish.systems.covert_ops.checks import WORTH_A_TRY, Check
from skirmish.systems.covert_ops.damage import damage_code
from skirmish.systems.covert_ops.kit import BANDS, GUNS, through
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.reloading import worth_reloading
from skirmish.systems.covert_ops.shots import modes, shot_check

A_CIRCLE = 4.0
"""What one circle of gap is worth. The other values are in the same units."""
_TO_THE_QUARRY = {LOST_EM: 100.0, DEAD_END: -7.0, HAZARD: -1.5, INNOCENTS: -0.5, POTENTIAL: 0.5, UNKNOWN: -1.0}
_TO_A_PURSUER = {LOST_EM: -100.0, DEAD_END: -9.0, HAZARD: -1.0, UNKNOWN: -1.0}
WORTH_A_SHOT = 20  # The least score that is worth the ammunition.
WORTH_A_BONE = 40  # The least score at which a second try is likely enough to pay.
A_HARD_HIT = 16  # With no more BP than this, one hit could be the last.


def careful(setting: Setting, view: ChaseWorld, question: Choose[Any], key: int) -> Order:
    table: Chase = Table(setting, view)
    ideas: Iterable[Order] = () if question.key == "build" else [Order(question.key)]
    if question.key == "drive":
        car = car_named(table, question.figure)
        if is_past_trying(table, car):
            return Order(PASS)
        ideas = _flee(table, car, key) if car.side == setting.quarry else _pursue(table, car, key)
    elif question.key == "shoot":
        ideas = _shots(table, table[question.figure])
    elif question.key == "dodge":
        ideas = [Order("shoulder"), Order("dodge")]
        if table[question.figure].bp <= A_HARD_HIT:
            ideas = [Order("bone"), *ideas]
    elif question.key == "bone":
        check = question.plan(Order("reroll"))
        ideas = [Order("reroll")] if check and _worth_a_bone(table, check) else ()
    return first_legal(question, ideas)


def _best(table: Chase, values: dict[Id, float], key: int) -> Id:
    """The key parts equal roads, so that games differ."""
    return max(values, key=lambda circle: (values[circle], key >> city_of(table).index[circle] % 32 * 4 & 15))


def _flee(table: Chase, car: Car, key: int) -> Iterator[Order]:
    city, hunters = city_of(table), [other.circle for other in enemies(table, car)]
    if not hunters:
        return

    def lead(circle: Id) -> float:
        gap = min(city.gap(other, circle) for other in hunters)
        return A_CIRCLE * gap + 0.7 * min(SIGHT + 2, *(city.drive(other, circle) for other in hunters))

    def value(circle: Id) -> float:
        kind, out = held(table, circle), city.gap(table.ledger.start, circle)
        hope = _TO_THE_QUARRY[LOST_EM] / 20 * (kind == UNKNOWN and out > NO_EARLY_END)
        return lead(circle) + _TO_THE_QUARRY.get(kind, 0) + hope + 0.4 * len(city.exits[circle]) + 0.3 * out

    values = {circle: value(circle) for circle in roads(table, car)}
    best, gap = _best(table, values, key), min(city.gap(other, car.circle) for other in hunters)
    if not car.tried:
        littered = any(drop.circle == car.circle for drop in table.ledger.drops)
        yield from (
            Order("use", (gadget,)) for gadget in (SPIKES, OIL) if gadget in car.upgrades and gap == 1 and not littered
        )
        if SMOKE in car.upgrades and gap == 0:
            yield Order("use", (SMOKE,))
    if values[best] > lead(car.circle) - 1 or gap == 0:
        yield Order("drive", (best,))


def _pursue(table: Chase, car: Car, key: int) -> Iterator[Order]:
    city, prey = city_of(table), quarry_of(table).circle

    def nearness(circle: Id) -> float:
        gap = city.gap(prey, circle)
        return -A_CIRCLE * gap - min(6, city.drive(circle, prey)) - 10 * (gap > SIGHT)

    def value(circle: Id) -> float:
        kind = HAZARD if table.ledger.rigged & bit(table, circle) else held(table, circle)
        return nearness(circle) + (0 if circle == prey else _TO_A_PURSUER.get(kind, 0))

    values = {circle: value(circle) for circle in roads(table, car)}
    if values[best := _best(table, values, key)] > nearness(car.circle) - 0.5:
        yield Order("drive", (best,))


def _shots(table: Chase, person: Person) -> Iterator[Order]:
    """At the nearest driver whom an average hit would hurt, with the mode that hurts most."""
    own, city = car_of(table, person.id), city_of(table)
    for car in sorted(enemies(table, own), key=lambda car: city.gap(own.circle, car.circle)):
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


def _worth_a_bone(table: Chase, check: Check) -> bool:
    """The quarry keeps the last one for the capture contest."""
    car, person = car_of(table, check.figure), table[check.figure]
    contest = car.circle == quarry_of(table).circle and table.ledger.phase == CLOSING
    spare = person.bones > 1 or car.side != table.setting.quarry
    return check.skill == "pilot" and check.target >= WORTH_A_BONE and (contest or spare)
