"""The careful bot, and the outlook that the expert has on a chase. Each knows a circle only once it is revealed."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

from skirmish.ai.chase_odds import TURNS_OF_FIRE, evading_all, shot_down
from skirmish.ai.choosing import always, careful_bot
from skirmish.engine.questions import Order
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id
from skirmish.engine.world import Step, Table, World
from skirmish.geometry.cities import IDS, City
from skirmish.rules.chases import Outlook, in_pursuit, quarry_of, rivals, vehicle_named, vehicle_of
from skirmish.rules.mission.state import stage_turn
from ..book import BANDS, GUNS, through
from ..checks import EXTRA_ACTION, WORTH_A_TRY, Check, Result
from ..combat import damage_code, gun_parts, modes, shot_check, worth_reloading
from ..people import Person
from . import book, trail
from .pursuit import faces_at, table_for
from .state import Car, Chase, ChaseWorld, Ledger, Setting, bit, city_of, held, pilot_check
from .trail import chance
from .verbs import STYLES, drive_check, hindrances, is_past_trying, react, roads, shelter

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


# What the expert's search may ignore, and its guess at how things stand.


HORIZON = 12  # Turns. Few chases last longer.
A_GADGET = 1.15  # What one that is still to be used multiplies a side's odds by.
A_BONE = 4  # In BP, for it may turn a hit aside.
AN_ENEMY_BONE = 4  # In Pilot. Only our own are counted one by one.
UNDODGED = 0.75  # The share of hits that land.
A_SPARE_ROUND = 0.5  # Beside one that is loaded.
PLENTY = 6  # With fewer circles left that may be a Lost 'em, a car will not keep coming on them.
DRIVING = frozenset({"take_wheel", "drive", "enter"})
_PLAIN = ("drive", "capture", "evade", "oil", "spikes", "block", "swerve", "dodge", "reload")
NO_CRITICALS = frozenset({*product(_PLAIN, (True, False)), ("hazard", True), ("shot", False)})
"""The kinds of check, and whether passed, in which a critical roll is like any other."""


def _gist(roll: Roll[Any], reading: Hashable) -> Hashable:
    if not (isinstance(roll, Check) and isinstance(reading, Result)) or roll.excusable:
        return reading
    return reading.passed if (roll.kind, reading.passed) in NO_CRITICALS else reading


def _tidy(setting: Setting, world: ChaseWorld) -> ChaseWorld:
    table: Chase = Table(setting, world)
    driving = [step.args[0] for step in world.agenda if step.name == "drive"]
    cars = []
    for car in world.ledger.cars:
        way_back = car.came_from if held(table, car.circle) in (book.DEAD_END, book.UNKNOWN) else ""
        tried, moved = (tuple(sorted(car.tried)), car.moved) if car.id in driving else ((), False)
        if (car.facing, car.harmed, car.came_from, car.tried, car.moved) != (0, 0, way_back, tried, moved):
            car = car._replace(facing=0, harmed=0, came_from=way_back, tried=tried, moved=moved)
        cars.append(car)
    pieces, armed = dict(world.pieces), any(each.guns for each in world.pieces.values())
    for car in cars:
        for who in car.crew:
            actions = pieces[who].actions if armed or car.id in driving else 0
            if (pieces[who].at, pieces[who].actions) != ((0, 0), actions):
                pieces[who] = pieces[who]._replace(at=(0, 0), actions=actions)
    ledger = world.ledger._replace(cars=tuple(cars), began=0, phase="", acting="")
    return world._replace(pieces=pieces, ledger=ledger, turn=stage_turn(table))


def _worth(setting: Setting, world: ChaseWorld, side: str) -> float:
    """Each pursuer is set against the quarry alone, and the guns are allowed for afterwards."""
    table: Chase = Table(setting, world)
    quarry, pursuers, turn = quarry_of(table), in_pursuit(table), stage_turn(table)
    fleeing, turns = side == quarry.side, min(HORIZON, setting.turn_limit - max(1, turn) + 1)
    agenda = world.agenda if turn else (*(Step("take_wheel", (c.id,)) for c in world.ledger.cars), Step("draw_guns"))
    goes = tuple(step for step in agenda if step.name in DRIVING)
    at_the_wheel = [table[car.driver] for car in (quarry, *pursuers)]
    drivers = tuple(each._replace(bp=1, guns=(), actions=each.actions if goes else 0) for each in at_the_wheel)
    chances, danger = [], 0.0
    duels = _driving(setting, world.ledger, drivers, goes, turns=turns, fleeing=fleeing)
    for car, (evades, lead) in zip(pursuers, duels, strict=True):
        danger += _fire(table, car, quarry, agenda, turns, lead=lead)
        # Were the quarry's fire to go by the lead too, either side would see gain in losing ground.
        answer = _fire(table, quarry, car, agenda, turns, lead=1) / len(pursuers)
        chances.append(evades + (1 - evades) * shot_down(answer, _health(table[car.driver])))
    away = evading_all(chances) * (1 - shot_down(danger, _health(table[quarry.driver])))
    edge = A_GADGET ** (_gadgets(quarry) - sum(map(_gadgets, pursuers)) / 2) if turns > 1 else 1.0
    away = away * edge / (away * edge + 1 - away)
    return away if fleeing else 1 - away


def _gadgets(car: Car) -> int:
    return sum(upgrade in book.GADGETS for upgrade in car.upgrades)


# Driving.


@lru_cache(2048)
def _driving(
    setting: Setting, ledger: Ledger, drivers: tuple[Person, ...], goes: tuple[Step, ...], *, turns: int, fleeing: bool
) -> list[tuple[float, int]]:
    """It is given only what driving depends on, so that one answer serves a whole exchange of fire."""
    table: Chase = Table(setting, World({driver.id: driver for driver in drivers}, ledger, ()))
    return list(map(_Streets(table, goes, turns, fleeing).against, in_pursuit(table)))


class _Streets:
    """Lays the chart out as a trail for each pursuer. `goes` are the steps of driving still to come in this turn."""

    def __init__(self, table: Chase, goes: tuple[Step, ...], turns: int, fleeing: bool) -> None:
        self.table, self.goes, self.turns, self.fleeing = table, goes, turns, fleeing
        self.city, self.quarry = city_of(table), quarry_of(table)
        self.pilot = self._pilot(self.quarry)
        self.to_go, self.hope = _way_out(self.city, table.ledger.holds, table.ledger.start, self.quarry.circle)
        self.drops = {(drop.circle, drop.kind) for drop in table.ledger.drops if drop.side == self.quarry.side}

    def against(self, car: Car) -> tuple[float, int]:
        """The chance that the quarry evades a pursuer if nobody fires, and its lead once both have moved."""
        quarry, route, pilot = self.quarry, list(self._route(car)), self._pilot(car)
        ahead = [car.circle, *route] if self._is_entering(car) else route
        if book.TIRE_REPAIR not in car.upgrades and any(self._meets(circle, book.SPIKES) for circle in ahead):
            pilot -= round(20 * (1 - chance(pilot)))
        ours, theirs = (self.table[each.driver].bones for each in ((quarry, car) if self.fleeing else (car, quarry)))
        luck = AN_ENEMY_BONE * min(3, theirs)
        duel = trail.Duel(self.pilot + luck * (not self.fleeing), pilot + luck * self.fleeing, self.hope, self.fleeing)
        ways = self._ways(car, route)
        now = trail.Trail(
            snags=tuple(self._snag(pilot, circle) for circle in route),
            quarry_stuck=chance(duel.quarry) if quarry.stuck else float(quarry.halted),
            pursuer_stuck=chance(duel.pursuer) if car.stuck else float(car.halted),
            ways=min(3, sum(ways.values())),
            to_go=self.to_go,
            turns=self.turns,
            quarry_pace=self._pace(quarry, ways),
            pursuer_pace=self._pace(car, dict.fromkeys(route[:1], 1.0)),
        )
        lead = len(route) + self._has_a_go(quarry) - self._has_a_go(car)
        return self._odds(car, duel, now)[min(trail.MOST_BONES, ours)], lead

    def _odds(self, car: Car, duel: trail.Duel, now: trail.Trail) -> trail.Odds:
        """From the phase that the turn has come to."""
        if self._has_a_go(self.quarry):
            return trail.fleeing(duel, now)
        if self._is_entering(self.quarry):
            holds = self._holds(self.quarry.circle)
            return trail.arriving(duel, now, *(holds.get(k, 0.0) for k in (book.LOST_EM, book.DEAD_END, book.HAZARD)))
        if self._has_a_go(car):
            return trail.following(duel, now)
        if self._is_entering(car):
            lost, snag = self._holds(car.circle).get(book.LOST_EM, 0.0), self._snag(duel.pursuer, car.circle)
            return trail.mixed(lost, trail.surely(1.0), trail.snagged(duel, now, snag))
        return trail.closing(duel, now)

    def _pilot(self, car: Car) -> int:
        return pilot_check(self.table, car, "", ("", ""), kind="").target

    def _has_a_go(self, car: Car) -> bool:
        return ("take_wheel", (car.id,)) in self.goes or (("drive", (car.id,)) in self.goes and not car.moved)

    def _is_entering(self, car: Car) -> bool:
        return ("enter", (car.id,)) in self.goes

    def _ways(self, car: Car, route: list[Id]) -> dict[Id, float]:
        """The quarry's roads, but for the pursuer's own. One that leads no further from him counts half."""
        gap, ways = self.city.gap(car.circle, self.quarry.circle), {}
        for circle in roads(self.table, self.quarry._replace(tried=())):
            if circle not in (car.circle, *route) and held(self.table, circle) != book.DEAD_END:
                ways[circle] = 1.0 if self.city.gap(car.circle, circle) > gap else 0.5
        return ways

    def _pace(self, car: Car, ways: dict[Id, float]) -> float | None:
        if not self._has_a_go(car) or not (car.tried or any(each.smoking for each in self.table.ledger.cars)):
            return None
        tries = sum(share for circle, share in ways.items() if circle not in car.tried)
        return trail.one_of(drive_check(self.table, car, car.circle).target, tries)

    def _route(self, car: Car) -> Iterator[Id]:
        """The circles from it to the quarry. One-way roads that are against it add one at most."""
        city, here, goal = self.city, car.circle, self.quarry.circle
        gap = city.gap(here, goal)
        longer = gap < book.SIGHT or self._has_a_go(car)
        for _ in range(min(gap + longer, city.drive(here, goal), book.SIGHT + 2)):
            here = min(city.exits[here] or [here], key=lambda circle: city.drive(circle, goal))
            yield here

    def _holds(self, circle: Id) -> dict[str, float]:
        kind = held(self.table, circle)
        return _shares(table_for(self.table, circle) if kind == book.UNKNOWN else (kind,))

    def _meets(self, circle: Id, gadget: str) -> bool:
        """Whatever is left on the road catches only the first to come."""
        met = (circle, gadget) in self.drops
        self.drops.discard((circle, gadget))
        return met

    def _snag(self, pilot: int, circle: Id) -> float:
        table, quarry, holds = self.table, self.quarry, self._holds(circle)
        hazard = 1.0 if table.ledger.rigged & bit(table, circle) else holds.get(book.HAZARD, 0.0)
        if circle == quarry.circle and self._is_entering(quarry) and not table.ledger.fumbled & bit(table, circle):
            blocks = chance(self.pilot + EXTRA_ACTION * table[quarry.driver].actions)
            hazard = min(1.0, hazard + blocks * holds.get(book.POTENTIAL, 0.0))
        through_oil = chance(pilot - 20) if self._meets(circle, book.OIL) else 1.0
        return round(1 - (1 - hazard * (1 - chance(pilot))) * through_oil, 2)


@lru_cache(64)
def _shares(faces: tuple[str, ...]) -> dict[str, float]:
    return {kind: faces.count(kind) / len(faces) for kind in faces}


@lru_cache(1024)
def _way_out(city: City, holds: tuple[str, ...], start: Id, circle: Id) -> tuple[int, float]:
    """The roads to the best circle that is or may be a Lost 'em, and the chance of one in each from there on."""
    sure, possible = [HORIZON], [HORIZON]
    for other, kind in zip(city.circles, holds, strict=True):
        if other != circle and kind == book.LOST_EM:
            sure.append(city.drive(circle, other))
        elif other != circle and kind == book.UNKNOWN and book.LOST_EM in faces_at(city, other, start):
            possible.append(city.drive(circle, other))
    if min(sure) < HORIZON:
        return min(sure), 1.0
    if min(possible) < HORIZON:
        return min(possible), _shares(book.STOCKING)[book.LOST_EM] / (1 if len(possible) > PLENTY else 2)
    return 1, 0.0


# Guns.


def _health(person: Person) -> int:
    return person.bp + A_BONE * person.bones


def _fire(table: Chase, car: Car, other: Car, agenda: tuple[Step, ...], turns: int, *, lead: int) -> float:
    """The damage that a car's guns may yet do to another's driver."""
    total = 0.0
    for who in car.crew:
        if (person := table[who]).guns and person.standing and lead <= book.SIGHT:
            driving, (resistance, hardened) = int(who == car.driver), shelter(other)
            waiting = ("draw_guns", ()) in agenda or ("gunplay", (who,)) in agenda
            # Smoke is as bad as two actions.
            done = max(person.actions, driving) + 2 * (car.smoking or other.smoking) if waiting else book.MOST_ACTIONS
            goes = (done, *(driving,) * min(turns - 1, TURNS_OF_FIRE))
            hits, each = _hits(person, goes, max(1, lead), (table[other.driver].dr + resistance, hardened))
            total += hits * min(each, _health(table[other.driver]))
    return total


@lru_cache(4096)
def _hits(person: Person, goes: tuple[int, ...], gap: int, armor: tuple[int, int]) -> tuple[float, float]:
    """How many his best gun lands, and their damage. `goes` has the actions taken before he fires, turn by turn."""
    found = []
    for mode in modes(person, STYLES):
        dice, plus = damage_code(person, mode)
        spread = round(3.5 * dice**0.5)  # Three throws that are so far apart stand for them all.
        hurts = sum(through(11 * dice // 2 + plus + luck, person.ammunition, *armor) for luck in (-spread, 0, spread))
        target = person.scores["soldier"] + sum(part.amount for part in gun_parts(person, mode))
        hits = [chance(target + EXTRA_ACTION * n) for done in goes for n in range(done, book.MOST_ACTIONS)]
        rounds = dict(person.guns)[mode.gun] + A_SPARE_ROUND * person.reloads * person.magazine(mode.gun)
        landed = sum(hit * min(1, max(0, rounds / mode.rounds - n)) for n, hit in enumerate(sorted(hits, reverse=True)))
        beyond = max(0, gap - BANDS.index(GUNS[mode.gun].reach))
        found.append((UNDODGED * landed / 2**beyond, hurts / 3))
    return max(found, key=prod)


def _span(setting: Setting) -> int:
    return min(setting.turn_limit, len(setting.written.circles if setting.written else IDS))


RESTS = DRIVING | {"draw_guns", "gunplay", "close_in"}
OUTLOOK = Outlook(rests=RESTS, worth=_worth, tidy=_tidy, gist=_gist, span=_span)
