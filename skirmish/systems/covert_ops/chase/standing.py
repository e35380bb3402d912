"""How the driving stands between the quarry and each pursuer, read from a table into one of the two models."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from skirmish.engine.scene import FAST, SLOW
from skirmish.engine.values import Id
from skirmish.engine.world import Step
from skirmish.geometry.cities import City
from skirmish.rules.chases import quarry_of
from skirmish.rules.mission.state import stage_turn
from ..checks import EXTRA_ACTION
from . import book, race, trail
from .pursuit import faces_at, table_for
from .race import Chances, Go
from .state import Car, Chase, Onward, bit, city_of, held, pilot_of
from .trail import chance
from .turn import lookouts_in
from .verbs import drive_check, roads

HORIZON = 12  # Turns. Few chases last longer, unless they have a destination.
AN_ENEMY_BONE = 4  # In Pilot. Only our own are counted one by one.
PLENTY = 6  # With fewer circles left that may be a Lost 'em, a car will not keep coming on them.


class _Streets:
    """`goes` are the steps of driving still to come in this turn."""

    def __init__(self, table: Chase, goes: tuple[Step, ...], *, fleeing: bool) -> None:
        self.table, self.goes, self.fleeing = table, goes, fleeing
        self.city, self.quarry = city_of(table), quarry_of(table)
        self.pilot = pilot_of(table, self.quarry)
        self.drops = {(drop.circle, drop.kind) for drop in table.ledger.drops if drop.side == self.quarry.side}

    def _pilot_on(self, car: Car, route: list[Id]) -> int:
        """A pursuer's, allowing for spikes on the way."""
        pilot, ahead = pilot_of(self.table, car), [car.circle, *route] if self._is_entering(car) else route
        if book.TIRE_REPAIR not in car.upgrades and any(self._meets(circle, book.SPIKES) for circle in ahead):
            pilot -= round(20 * (1 - chance(pilot)))
        return pilot

    def _has_a_go(self, car: Car) -> bool:
        return ("take_wheel", (car.id,)) in self.goes or (("drive", (car.id,)) in self.goes and not car.moved)

    def _is_entering(self, car: Car) -> bool:
        return ("enter", (car.id,)) in self.goes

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


class OnATrail(_Streets):
    """Lays the chart out as a trail for each pursuer."""

    def __init__(self, table: Chase, goes: tuple[Step, ...], turns: int, *, fleeing: bool) -> None:
        super().__init__(table, goes, fleeing=fleeing)
        self.turns = turns
        self.to_go, self.hope = _way_out(self.city, table.ledger.holds, table.ledger.start, self.quarry.circle)

    def against(self, car: Car) -> tuple[float, int]:
        """The chance that the quarry evades a pursuer if nobody fires, and its lead once both have moved."""
        quarry, route = self.quarry, list(self._route(car))
        pilot = self._pilot_on(car, route)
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


# A chase to a destination.

TWICE_THE_RISK = 15  # The points of Pilot that make a pursuer about as dangerous as two.
TURNS_A_ROAD = 1.5  # Few races take longer, so no more turns are worked out.
A_POINT = 0.008  # A point off Pilot for one turn is about as bad as this chance of being stuck.
_ENDS_A_ROAD = (book.DEAD_END, book.LOST_EM)


class OnARoute(_Streets):
    """Looks each pursuer's position up in a race.

    A race is slow to work out, so one serves a whole chase. What has changed since its start is allowed for afterwards.
    """

    def __init__(self, table: Chase, goes: tuple[Step, ...], *, fleeing: bool, shuns: str) -> None:
        super().__init__(table, goes, fleeing=fleeing)
        self.shuns, setting, ledger = shuns, table.setting, table.ledger
        self.holds = _lasting(self.city, ledger.holds, ledger.start, every=setting.reveal == "all")
        left = setting.turn_limit - max(1, stage_turn(table)) + 1
        self.turns = min(left, ceil(TURNS_A_ROAD * min(self.city.to_go(ledger.start), len(self.city.circles))) + 2)
        self.drivers = {car.id: self._driver(car) for car in ledger.cars}

    def _driver(self, car: Car) -> race.Driver:
        """As he was at the start."""
        pilot = (
            self.table[car.driver].scores["pilot"] + car.handling + (book.BOOSTED if book.BOOST in car.upgrades else 0)
        )
        return race.Driver(pilot, book.A_LOOKOUT * self._most_lookouts(car), car.villains)

    def _most_lookouts(self, car: Car) -> int:
        return min(book.MOST_LOOKOUTS, len(car.passengers)) if self.table.setting.rules.lookouts else 0

    def against(self, car: Car) -> tuple[float, int]:
        """The chance that the quarry evades a pursuer if nobody fires, and its lead once both have moved."""
        table, quarry, rules, route = self.table, self.quarry, self.table.setting.rules, list(self._route(car))
        ours, theirs = (quarry, car) if self.fleeing else (car, quarry)
        fled, *chasing = self.drivers.values()
        chaser = max(chasing) if self.fleeing else self.drivers[car.id]
        terms = race.Terms(
            self.city, self.holds, fled, chaser, self.fleeing, rules.pushing, rules.bystanders, self.shuns
        )
        model = race.race_on(terms)
        pilot = self._pilot_on(car, route)
        knocks = min(model.knocks, (pilot_of(table, ours) - self.drivers[ours.id].pilot) // race.A_KNOCK)
        self.means = (min(model.bones, table[ours.driver].bones), knocks)
        evades = self._evades(car, pilot, route, *race.goes_of(model, self.turns))
        # By how much the pursuer is better off than the model has him.
        edge = (pilot + self.drivers[car.id].help - chaser.pilot - chaser.help) - (self.pilot - fled.pilot)
        unmodelled = AN_ENEMY_BONE * min(3, table[theirs.driver].bones) + race.A_KNOCK * knocks
        edge += unmodelled if self.fleeing else -unmodelled
        lead = self.city.gap(car.circle, quarry.circle) + self._has_a_go(quarry) - self._has_a_go(car)
        if self.city.to_go(car.circle) <= self.city.to_go(quarry.circle):
            lead = min(lead, 1)  # He has still to be passed, and putting that off does not escape his guns.
        return min(1.0, max(0.0, evades)) ** (2 ** (edge / TWICE_THE_RISK)), lead

    def _evades(self, car: Car, pilot: int, route: list[Id], fleeing: Go, following: Go) -> float:
        quarry, snags = self.quarry, sum(self._surprise(pilot, circle) for circle in route)
        drags = {quarry.id: self._drag(quarry, car), car.id: self._drag(car, quarry) + snags}
        if any(step.args[0] == quarry.id for step in self.goes):
            mover, other, go = quarry, car, fleeing
        else:
            mover, other, go = car, quarry, following
        worth = self._worth(go, mover, other)
        # A drag is counted as a chance of being stuck, in the next go that is still to begin.
        later = go.start if self._has_a_go(mover) else go.end
        here, there = self.city.index[mover.circle], self.city.index[other.circle]
        (usual, held_up), (stuck, _) = later[:, *self.means, here, :, there].tolist()
        worth += float(drags[mover.id] * (stuck - usual) + drags[other.id] * (held_up - usual))
        return worth if mover is quarry else 1 - worth

    def _surprise(self, pilot: int, circle: Id) -> float:
        """How much likelier a circle is to hold a pursuer up than the model has it."""
        expected = race.hazards_in(self.holds[self.city.index[circle]], fleeing=False)
        return self._snag(pilot, circle) - expected * (1 - chance(pilot))

    def _drag(self, car: Car, other: Car) -> float:
        """What smoke, and passengers who are busy shooting, will take from its next go."""
        points = 20 if other.smoking and self._has_a_go(car) and self.city.gap(car.circle, other.circle) <= 1 else 0
        if most := self._most_lookouts(car):
            points += book.A_LOOKOUT * (most - (car.lookouts if self.goes else lookouts_in(self.table, car)))
        return A_POINT * points

    def _at(self, chances: Chances, circle: Id, other: Car) -> float:
        free, stuck = chances[*self.means, self.city.index[circle], :, self.city.index[other.circle]].tolist()
        return float(free + self._held_up(other) * (stuck - free))

    def _held_up(self, car: Car) -> float:
        """To lose one move is less bad than to be stuck."""
        return 1.0 if car.stuck else chance(self.drivers[car.id].pilot) if car.halted else 0.0

    def _worth(self, go: Go, car: Car, other: Car) -> float:
        """To the car whose go it is, from the point that this has come to."""
        free, stuck = (self._at(chances, car.circle, other) for chances in go.end)
        if self._is_entering(car):
            return self._entering(go, car, other, car.circle, car.onward)
        if ("take_wheel", (car.id,)) in self.goes:
            return free if car.halted and not car.stuck else self._at(go.start[int(car.stuck)], car.circle, other)
        if car.stuck or car.halted:
            return free + self._held_up(car) * (stuck - free)
        pilot, actions = pilot_of(self.table, car), self.table[car.driver].actions
        if car.onward == "push" or ("offer_push", (car.id,)) in self.goes:
            onward, actions = go.may_push, actions - 1
        elif not (car.onward or self._has_a_go(car)):
            return free
        elif car.tried:
            return max([free, *self._retries(go, car, other, free)])
        else:
            onward = go.start[0]
        # Whatever else the driver has done on the way takes off the chance of his next road.
        share = chance(pilot + EXTRA_ACTION * actions) / chance(pilot)
        return free + min(1.0, share) * (self._at(onward, car.circle, other) - free)

    def _retries(self, go: Go, car: Car, other: Car, failed: float) -> Iterator[float]:
        for circle in roads(self.table, car):
            kind = self.city.kinds[car.circle, circle]
            if kind != self.shuns:
                onward: Onward = "free" if kind == FAST else "" if kind == SLOW else "push"
                passing = chance(drive_check(self.table, car, circle).target)
                yield failed + passing * (self._entering(go, car, other, circle, onward) - failed)

    def _entering(self, go: Go, car: Car, other: Car, circle: Id, onward: Onward) -> float:
        kind, fleeing = held(self.table, circle), car is self.quarry
        if kind == book.LOST_EM or (fleeing and circle in self.city.destinations):
            return float(fleeing)
        hazards, pilot = race.hazards_in(kind, fleeing=True), self.drivers[car.id].pilot
        if not fleeing:
            hazards = self._snag(pilot, circle) / (1 - chance(pilot))
        innocents = 0.0 if self.table.ledger.scattered & bit(self.table, circle) else race.innocents_in(kind)
        clear, hazard, crowd = (self._at(chances, circle, other) for chances in go.arrivals[onward])
        return clear + hazards * (hazard - clear) + innocents * (crowd - clear)


@lru_cache(256)
def _lasting(city: City, holds: tuple[str, ...], start: Id, *, every: bool) -> tuple[str, ...]:
    """What circles hold, less most of what has come to light on the way."""
    return tuple(
        kind
        if every or circle.known or circle.destination or circle.id == start or kind in _ENDS_A_ROAD
        else book.UNKNOWN
        for circle, kind in zip(city.circles.values(), holds, strict=True)
    )
