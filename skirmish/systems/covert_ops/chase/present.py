"""What people are shown of a chase: the chart, each side's goals, previews and the verdict."""

from collections.abc import Iterator, Mapping
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import JUNCTION, Goal, Mark, Meter, Preview, Ring, Row, Scene, Sheet, Token, Tone
from skirmish.engine.values import Id, counted, listed, sentence, signed
from skirmish.engine.world import NONE, TIMEOUT, AnyWorld, Table
from skirmish.geometry.cities import FAR
from skirmish.geometry.plane import ahead
from skirmish.rules import chases
from skirmish.rules.chases import ChasePresenter
from skirmish.rules.mission.showing import State, first_state
from skirmish.rules.mission.state import stage_turn
from skirmish.rules.system import Verdict
from ..book import BANDS, through
from ..checks import Check
from ..combat import damage_code, modes
from ..present import sheet_of
from . import book
from .pursuit import colour_of, faces_at, harmed
from .state import CLOSING, FLEEING, FOLLOWING, SHOOTING, Car, Chase, bit, bystanders_hurt, city_of, held, spot
from .turn import DRIVING, GUNPLAY, PUSHING
from .verbs import ICONS, shelter, staying_put

_PHASES = {FLEEING: "Quarry", FOLLOWING: "Pursuers", SHOOTING: "Shooting", CLOSING: "End"}
_AT_THE_WHEEL = DRIVING | PUSHING


def mission_score(table: Chase) -> int:
    won = book.WINNING_SCORE if table.result == table.setting.ours else 0
    return won - book.AN_INNOCENT * harmed(table, table.setting.ours)


class FlowchartPresenter(ChasePresenter):
    def scene(self, view: AnyWorld) -> Scene:
        table: Chase = Table(self.setting.public, view)
        ledger, limit, city = table.ledger, table.setting.turn_limit, city_of(table)
        return Scene(
            tokens=(*_signs(table), *_flags(table), *(_token(table, car) for car in reversed(ledger.cars))),
            marks=(
                *(Ring(spot(table, car), 1.3, "band", "Smoke") for car in ledger.cars if car.smoking),
                *(Ring(city.circles[end].at, JUNCTION + 0.3, "route") for end in city.destinations),
            ),
            details=tuple(
                (car.id, ring) for car in ledger.cars if car.status == "active" for ring in _in_sight(table, car)
            ),
            sheets=tuple(sheet for car in ledger.cars for sheet in _sheets(table, car)),
            goals=tuple(_goals(table)),
            clock=f"Turn {table.turn} of {ledger.began + limit}" if stage_turn(table) else "Set-up",
            phases=tuple(_PHASES.values()),
            phase=_PHASES.get(ledger.phase, ""),
            meter=_meter(table),
            measuring=False,
            acting=ledger.acting,
            chart=city.chart,
        )

    def preview_of_answer(self, view: AnyWorld, question: Choose[Any], order: Order, plan: Any) -> Preview:
        table: Chase = Table(self.setting.public, view)
        if isinstance(plan, Check):
            return plan.preview()
        if plan is None:
            return staying_put(table, question.seat) if question.key in ("drive", chases.PUSH) else Preview()
        if order.verb in _AT_THE_WHEEL and (of_car := _AT_THE_WHEEL[order.verb].preview):
            return of_car(table, chases.vehicle_named(table, question.figure), order, plan)
        if order.verb in GUNPLAY and (of_person := GUNPLAY[order.verb].preview):
            return of_person(table, table[question.figure], order, plan)
        return Preview()

    def revealed(self, world: AnyWorld) -> AnyWorld:
        """A chart that is still to be drawn has nothing to show, and a chase under way keeps its secrets."""
        rolled = any(step.name == "roll_city" for step in world.agenda)
        if rolled or (world.turn > world.ledger.began and not world.over):
            return world
        return world._replace(ledger=world.ledger._replace(revealed=-1))

    def endings(self) -> Mapping[str, str]:
        return {self.setting.quarry: "the quarry escapes", self.setting.pursuers: "the quarry is caught"}

    def verdict(self, world: AnyWorld) -> Verdict:
        if world.result == TIMEOUT:
            return chases.OUT_OF_TIME
        table: Chase = Table(self.setting, world)
        escaped, won = world.result == self.setting.quarry, world.result == self.setting.ours
        title = chases.chase_title(escaped=escaped, won=won)
        rows = [Row("For winning", str(book.WINNING_SCORE if won else 0))]
        if hurt := harmed(table, self.setting.ours):
            rows.append(Row(f"{counted(hurt, 'innocent')} harmed", f"−{book.AN_INNOCENT * hurt}"))
            if won:
                title += ", at a cost"
        rows.append(Row("In all", str(mission_score(table)).replace("-", "−"), True))
        car = chases.quarry_of(table)
        place = city_of(table).title(car.circle)
        detail = f"{car.name} {'shook off the pursuit' if escaped else 'was stopped'} at {place}."
        if escaped and car.circle in city_of(table).destinations:
            detail = f"{car.name} got through to {place}."
        return Verdict(title, detail, "ours" if won else "theirs", "Mission score", tuple(rows))


def _tone(table: Chase, car: Car) -> Tone:
    return "plain" if car.status in ("lost", "stopped") else "ours" if car.side == table.setting.ours else "theirs"


def _state(car: Car) -> State:
    return first_state(
        (car.status != "active", "", {"lost": "Left behind"}.get(car.status, car.status.title())),
        (car.stuck, "triangle-alert", "Stuck: its next move is a Pilot check to get free"),
        (car.halted, "pause", "Stopped: it loses its next move"),
        (car.smoking, "wind", "In smoke"),
        (car.flat, "circle-x", "Flat tires: −20 to Pilot"),
    )


def _knocks(table: Chase, car: Car) -> Iterator[str]:
    if car.damage:
        yield f"Damaged: {signed(book.DAMAGED * car.damage)} to Pilot"
    if hurt := bystanders_hurt(table, car):
        yield f"Shaken: {signed(book.SHAKEN * hurt)} to Pilot"


def _flags(table: Chase) -> Iterator[Token]:
    city = city_of(table)
    for circle in (city.circles[end] for end in city.destinations):
        at, note = ahead(circle.at, 50, JUNCTION + 0.3), "The quarry is away as soon as it gets here."
        yield Token(f"flag {circle.id}", at, 0, "Destination", "flag", "ours", "sign", note=note)


def _token(table: Chase, car: Car) -> Token:
    return Token(car.id, spot(table, car), car.facing, car.name, "car", _tone(table, car), "car", _state(car).badge)


def _sheets(table: Chase, car: Car) -> Iterator[Sheet]:
    """A car's card is its driver's."""
    state = " · ".join(filter(None, (_state(car).words, *_knocks(table, car))))
    driver = sheet_of(table[car.driver], _tone(table, car), ("pilot", "soldier", "dex"), state)
    upgrades = [upgrade for upgrade in car.upgrades if upgrade not in book.ARMOR]
    if armor := shelter(car)[0]:
        upgrades.insert(0, f"Car DR {armor}")
    if car.handling:
        upgrades.append(f"Handling {signed(car.handling)}")
    traits = " · ".join((f"Driving {car.called}", driver.traits, *upgrades))
    out = car.status in ("lost", "stopped") or (driver.out and car.status != "escaped")
    yield driver._replace(id=car.id, icon="car", traits=traits, out=out)
    for who in car.passengers:
        rider = sheet_of(table[who], _tone(table, car), ("soldier", "dex"))
        yield rider._replace(traits=f"In {car.called} · {rider.traits}")


def _signs(table: Chase) -> Iterator[Token]:
    ledger, city = table.ledger, city_of(table)
    for circle in city.circles.values():
        kind, mask = held(table, circle.id), bit(table, circle.id)
        if kind != book.UNKNOWN and not circle.destination and (ledger.revealed & mask or table.result != NONE):
            title, icon, effect, _, tone = book.KINDS[kind]
            if kind == book.POTENTIAL and ledger.rigged & mask:
                title, icon, effect = "Blocked", book.KINDS[book.HAZARD].icon, "A Hazard, for the pursuers only."
            elif kind == book.POTENTIAL and ledger.fumbled & mask:
                title, icon, effect = "Clear", book.KINDS[book.CLEAR].icon, "The chance to block it has gone."
            elif ledger.scattered & mask:
                title, icon, effect = "Clear", book.KINDS[book.CLEAR].icon, "The road is empty now."
            note, at = f"{colour_of(table, circle.id, kind)} {effect}", ahead(circle.at, 50, JUNCTION + 0.3)
            yield Token(f"sign {circle.id}", at, 0, title, icon, tone, "sign", note=note)
    for n, drop in enumerate(ledger.drops):
        at = ahead(city.circles[drop.circle].at, 310 if drop.kind == book.OIL else 270, JUNCTION + 0.3)
        yield Token(f"drop {n}", at, 0, drop.kind, ICONS[drop.kind], "attention", "thing", note=book.GADGETS[drop.kind])


def _in_sight(table: Chase, car: Car) -> Iterator[Mark]:
    city = city_of(table)
    for circle in city.circles.values():
        if (gap := city.gap(car.circle, circle.id)) <= book.SIGHT:
            yield Ring(circle.at, JUNCTION + 0.15, "band", BANDS[gap])


def _meter(table: Chase) -> Meter:
    gaps = [city_of(table).gap(chases.quarry_of(table).circle, car.circle) for car in chases.in_pursuit(table)]
    if not gaps:
        return chases.IN_THE_CLEAR
    gap, fleeing = min(gaps), table.setting.ours == table.setting.quarry
    tone: Tone = "attention" if gap == 1 else "ours" if (gap > 1) == fleeing else "theirs"
    band = BANDS[gap] if gap <= book.SIGHT else "Out of sight"
    to_go = city_of(table).to_go(chases.quarry_of(table).circle)
    more = f"{counted(to_go, 'road')} to go" if to_go < FAR else counted(len(gaps), "pursuer")
    return Meter(f"Gap {gap}", f"{band} · {more}", "car", tone)


# Goals: only those that can come about on this chart, as far as anyone can know.


def _goals(table: Chase) -> Iterator[Goal]:
    setting = table.setting
    for side, text in ((setting.quarry, _to_flee(table)), (setting.pursuers, _to_catch(table))):
        yield chases.chase_goal(side, text, table.result)
        careful = (car for car in table.ledger.cars if car.side == side and not car.villains)
        if harmed(table, side):
            yield Goal(side, "Bonus: harm no innocents", "failed")
        elif any(_might_hold(table, at, book.INNOCENTS, car) for car in careful for at in _within_a_drive(table, car)):
            yield Goal(side, "Bonus: harm no innocents", "met" if table.result == side else "open")


def _to_flee(table: Chase) -> str:
    city, (quarry, *pursuers), ways = city_of(table), table.ledger.cars, []
    ahead = _within_a_drive(table, quarry)
    if city.destinations:
        ways.append(f"reach {_destinations(table)}")
    elif any(book.SIGHT < city.gap(here, there) < FAR for here in ahead for there in city.circles):
        ways.append(f"end a turn more than {book.SIGHT} circles from every pursuer")
    exits = [circle for circle in ahead if _might_hold(table, circle, book.LOST_EM, quarry)]
    if seen := [circle for circle in exits if table.ledger.revealed & bit(table, circle)]:
        nearest = min(seen, key=lambda circle: city.drive(quarry.circle, circle))
        ways.append(f"reach the Lost ’em at {city.title(nearest)}")
    elif exits:
        ways.append("find a Lost ’em, if the city has one")
    if not ways and all(_can_hurt_driver(table, quarry, car) for car in pursuers):
        ways.append("put every pursuer’s driver out")
    return sentence(", or ".join(ways) or "keep from being caught until time runs out")


def _destinations(table: Chase) -> str:
    return listed(map(city_of(table).title, city_of(table).destinations), "or")


def _to_catch(table: Chase) -> str:
    before = f" before it reaches {_destinations(table)}" if city_of(table).destinations else ""
    text = f"Stop {chases.quarry_of(table).called}{before}: win a Pilot contest in its circle"
    armed = any(_can_hurt_driver(table, car, chases.quarry_of(table)) for car in chases.in_pursuit(table))
    return f"{text}, or put its driver out" if armed else text


def _can_hurt_driver(table: Chase, car: Car, other: Car) -> bool:
    """Whether the best shot that anyone in one car has left could get through to the driver of another."""
    resistance, hardened = shelter(other)
    for person in (table[who] for who in car.crew if table[who].bp):
        for mode in modes(person):
            dice, plus = damage_code(person, mode)
            loaded = person.reloads or dict(person.guns)[mode.gun] >= mode.rounds
            if loaded and through(10 * dice + plus, person.ammunition, table[other.driver].dr + resistance, hardened):
                return True
    return False


def _might_hold(table: Chase, circle: Id, kind: str, car: Car) -> bool:
    if table.ledger.revealed & bit(table, circle):
        return held(table, circle) == kind
    if table.setting.written:
        return kind in table.setting.prospects[car.id]
    return kind in faces_at(city_of(table), circle, table.ledger.start)


def _within_a_drive(table: Chase, car: Car) -> list[Id]:
    """The circles that a car might yet come to. A Dead End sends it back, even against an arrow."""
    city = city_of(table)
    starts = [car.circle]
    if car.came_from and held(table, car.circle) == book.DEAD_END:
        starts.append(car.came_from)
    return [circle for circle in city.circles if any(city.drive(start, circle) < FAR for start in starts)]
