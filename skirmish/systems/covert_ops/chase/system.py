"""Covert Ops chases: from a file or a finished job to a scenario, and the parts that each client is given."""

from collections.abc import Iterator, Mapping

from skirmish.ai.choosing import bots_with
from skirmish.engine.events import Event, Noted, Rolled
from skirmish.engine.questions import Order
from skirmish.engine.scene import STREET
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import NEXT_TURN, AnyWorld, Table, World
from skirmish.geometry.board import Board
from skirmish.geometry.cities import FAR, City
from skirmish.geometry.plan import Plan
from skirmish.rules.chases import ChaseScenario, ChaseSystem, ChaseTuning, Seating, in_pursuit, quarry_of, rider_id
from skirmish.rules.flowcharts import city_written, layout_warnings
from skirmish.rules.help import read_help
from skirmish.rules.parameters import Change, Parameter, Span
from skirmish.rules.schema import Checks, Place, Problem, ids_in, title_of
from skirmish.rules.system import Bot, CarryOver, Commands, GetawayRules, Scenario, Survivor, System, Words, facts_of
from skirmish.rules.tables import read_authoring
from skirmish.rules.verbs import grammar_of
from ..book import (
    GUNS,
    Dossier,
    dex_bonus,
    half,
)
from ..checks import REROLL_FORMS
from ..combat import DODGE_FORMS
from ..operatives import BUILD_FORMS, Recruiting, Wares
from ..people import Person, person_of, refreshed
from ..present import person_facts
from .book import BOOST, CLEAR, DEAD_END, GADGETS, KINDS, PURSUERS, QUARRY, ROADS, SIGHT, TABLES
from .bots import STYLES_OF_PLAY, careful
from .file import CarEntry, ChaseFile
from .outlook import OUTLOOK
from .present import FlowchartPresenter, mission_score
from .pursuit import CIRCLE_FORMS, faces_at, in_view
from .rulings import FlowchartRulings
from .state import (
    Car,
    Chase,
    ChaseWorld,
    Ledger,
    Setting,
    change_car,
    city_from,
    city_of,
    grid_for,
    seat_people,
    without_unseen_circles,
)
from .turn import DRIVING, GUNPLAY, PUSHING, build, lay_out, roll_city

SAMPLE = 1
"""The seed of the chart that is shown before one is rolled."""

IN_A_CAR = TABLES.read("wares", Wares)


class Builder:
    """Reads a chase's file, noting every problem. `seats` renames the sides."""

    def __init__(self, file: ChaseFile, seats: Mapping[str, str]) -> None:
        self.file, self.seats, self.checks = file, seats, Checks()
        self.circles = [circle.id for circle in file.circles] or list(grid_for(file.rules).ids)
        self.ids = (*(entry.id for entry in file.figures), *(car.id for car in file.cars), *self.circles)
        self.seating = Seating(self.checks, (entry.id for entry in file.figures))

    def build(self) -> tuple[Setting, ChaseWorld]:
        file, checks = self.file, self.checks
        named = ids_in(file, "circles", "figures", "cars")
        checks.distinct([*(((), circle) for circle in self.circles if not file.circles), *named])
        checks.unreserved(named, ())
        city = self._city()
        cars = [(entry, self._car(("cars", n), entry, city)) for n, entry in enumerate(file.cars)]
        self._check_sides()
        if not checks.problems and (left_out := self.seating.left_out()):
            place, who = left_out[0]
            checks.add(place, f'"{who}" is in no car. Make him a driver or one of the passengers')
        checks.close()
        present = [(entry, car) for entry, car in cars if entry.present]
        present.sort(key=lambda pair: pair[0].side != QUARRY)
        sides = {who: car.side for _, car in present for who in car.crew}
        people = {entry.id: person_of(entry.id, entry, sides[entry.id]) for entry in file.figures if entry.id in sides}
        driven = tuple(
            car._replace(villains=people[car.driver].dossier.minor if entry.villains is None else entry.villains)
            for entry, car in present
        )
        setting = self._setting(city, driven)
        seed = file.chart and file.chart.seed
        table: Chase = Table(setting, World(people, Ledger(driven, ()), ()))
        lay_out(table, seed or SAMPLE, whole=bool(seed))
        recruits = [p for p in people.values() if p.side == self.seats[file.play] and not p.dossier.minor]
        building = [build(person.id) for person in recruits if file.build.wanted]
        rolling = [] if seed or _is_all_written(table) else [roll_city(False)]
        return setting, table.frozen()._replace(agenda=(*building, *rolling, NEXT_TURN))

    def _setting(self, city: City | None, cars: tuple[Car, ...]) -> Setting:
        file = self.file
        holds = {circle.id: circle.holds for circle in file.circles if circle.holds}
        return Setting(
            quarry=self.seats[QUARRY],
            pursuers=self.seats[PURSUERS],
            ours=self.seats[file.play],
            turn_limit=file.turn_limit,
            reveal=file.rules.chase_reveal,
            rules=file.rules,
            recruiting=Recruiting(file.build, IN_A_CAR, {entry.id: entry.damage_bonus for entry in file.figures}),
            written=city,
            seeded=city_from(file.chart.seed, file.rules) if not city and file.chart and file.chart.seed else None,
            written_holds=holds,
            prospects={car.id: frozenset(_prospects(city, holds, car, cars)) for car in cars} if city else {},
        )

    def _city(self) -> City | None:
        file = self.file
        if file.circles:
            for number, circle in enumerate(file.circles):
                if circle.known and not circle.holds:
                    advice = 'Say what is known to be there, such as: holds = "hazard"'
                    self.checks.add(("circles", number, "known"), f'"{circle.id}" holds nothing yet. {advice}')
            return city_written(self.checks, file.circles, file.roads, routes=file.rules.routes)
        if file.roads or file.chart is None:
            advice = "Write [[circles]] and [[roads]], or a [chart] table to have them generated"
            self.checks.add(("circles",), f"there are none. {advice}")
        return None

    def _car(self, place: Place, entry: CarEntry, city: City | None) -> Car:
        if not entry.driver:
            self.checks.add(place, f'the car "{entry.id}" has no driver. Name one of the figures: driver = "ID"')
        circle, name = self._start(place, entry, city), entry.name or title_of(entry.id)
        crew = self.seating.crew(place, entry.id, entry.driver, entry.passengers) if entry.driver else {}
        driver, *riders = crew.values() or [""]
        return Car(
            entry.id,
            name,
            self.seats[entry.side],
            circle,
            driver,
            tuple(riders),
            entry.upgrades,
            handling=entry.handling,
        )

    def _start(self, place: Place, entry: CarEntry, city: City | None) -> Id:
        """The circle at which a car starts; empty if the chart is still to be generated."""
        if city is None:
            if entry.at:
                self.checks.add((*place, "at"), "a generated chart places the cars itself. Remove this")
            return ""
        if not entry.at:
            self.checks.add(place, f'the car "{entry.id}" is nowhere. Name its circle: at = "{self.circles[0]}"')
            return ""
        circle = self.checks.find((*place, "at"), entry.at, self.circles, "circle")
        if circle in city.destinations and entry.side == QUARRY:
            self.checks.add((*place, "at"), f'"{circle}" is where the quarry is to get to. Start it somewhere else')
        elif circle and not city.exits[circle]:
            why = "every road there is one-way, inwards" if city.neighbours[circle] else "no road leads from it"
            self.checks.add((*place, "at"), f'the car "{entry.id}" is stranded at "{circle}": {why}')
        return circle

    def _check_sides(self) -> None:
        sides = [car.side for car in self.file.cars if car.present]
        if sides.count(QUARRY) != 1:
            self.checks.add(("cars",), f'a chase has one car with side = "quarry", and this has {sides.count(QUARRY)}')
        if PURSUERS not in sides:
            self.checks.add(("cars",), 'nobody is chasing. Give at least one car: side = "pursuers"')


def _is_all_written(table: Chase) -> bool:
    """Whether the file itself gives all that can be seen at the start."""
    cars = table.ledger.cars
    seen = {circle for car in cars for circle in in_view(table, car)} - {car.circle for car in cars}
    return table.setting.written is not None and seen.issubset(table.setting.written_holds)


def _prospects(city: City, holds: Mapping[Id, str], car: Car, cars: tuple[Car, ...]) -> Iterator[str]:
    """All that the circles within a car's drive could turn out to hold."""
    for circle in city.circles:
        if city.drive(car.circle, circle) < FAR and all(other.circle != circle for other in cars):
            yield from [holds[circle]] if circle in holds else faces_at(city, circle, cars[0].circle)


def chart_warnings(file: ChaseFile, setting: Setting, start: ChaseWorld) -> list[Problem]:
    city, quarry = setting.written, start.ledger.cars[0]
    if city is None:
        return []
    dead_ends = [circle for circle, kind in setting.written_holds.items() if kind == DEAD_END]
    found = list(layout_warnings(city, quarry.circle, dead_ends))
    routed = any(road.kind != STREET for road in file.roads) or any(c.destination or c.known for c in file.circles)
    if routed and "routes" not in file.rules.model_fields_set:
        unused = "kinds of road, destinations and known circles count only with: rules.routes = true"
        found.append(Problem(("roads",), unused))
    for number, entry in enumerate(() if city.destinations else file.cars):
        if any(car.id == entry.id and city.gap(quarry.circle, car.circle) > SIGHT for car in start.ledger.cars):
            behind = f"it starts more than {SIGHT} circles behind, and may be lost at once"
            found.append(Problem(("cars", number, "at"), behind))
    return found


# A chase that follows a job: those who got out take over a car.

SIDEARM = "Semi-Auto Pistol"
"""The gun of an armed survivor from another book."""
SURVIVORS_BONES = 1


def _rider(survivor: Survivor, who: Id, side: str) -> Person:
    """An operative comes as he is. Anyone else has the DEX that lies between his two skills."""
    if isinstance(survivor.piece, Person):
        return refreshed(survivor.piece)._replace(id=who, side=side, status="active", body=())
    dex = half(survivor.driving + survivor.shooting)
    given = (("bp", survivor.health), ("pilot", survivor.driving), ("soldier", survivor.shooting))
    dossier = Dossier((50, dex, 50, 50), damage_bonus=dex_bonus(dex), given=given)
    guns = ((SIDEARM, GUNS[SIDEARM].rounds),) if survivor.armed else ()
    person = Person(who, survivor.name, side, survivor.icon, dossier, survivor.health, SURVIVORS_BONES, guns=guns)
    return person._replace(look=survivor.look)


def wounds(chase: Scenario, world: ChaseWorld, survivors: tuple[Survivor, ...]) -> dict[Id, int]:
    riders = {each: world.pieces[rider_id(chase.start, chase.setting.ours, each)] for each in survivors}
    return {each.id: each.health - rider.bp for each, rider in riders.items() if rider.bp < each.health}


def first_world(chase: Scenario, survivors: tuple[Survivor, ...], end: AnyWorld) -> ChaseWorld:
    """They take over the first car of their side, and the best driver drives."""
    start: ChaseWorld = chase.start
    side, turn = chase.setting.ours, end.turn
    car = next(car for car in start.ledger.cars if car.side == side)
    people = {who: person for who, person in start.pieces.items() if who not in car.crew}
    riders = {}
    for each in sorted(survivors, key=lambda survivor: -survivor.driving):
        who = rider_id(start, side, each)
        riders[who] = _rider(each, who, side)
    driver, *passengers = riders
    table: Chase = Table(chase.setting, World(riders | people, start.ledger._replace(began=turn), (), turn))
    seat_people(table, change_car(table, car.id, driver=driver, passengers=tuple(passengers), villains=False))
    unbuilt = {build(who) for who in start.pieces}
    return table.frozen()._replace(agenda=tuple(step for step in start.agenda if step not in unbuilt))


# The parts that each client is given.

_CIRCLES = {kind.title: kind.effect for name, kind in KINDS.items() if name != CLEAR}
_ROADS = {road.title: road.effect for kind, road in ROADS.items() if kind != STREET}


class FlowchartChase(ChaseScenario):
    file: ChaseFile

    def __init__(self, system: System, file: ChaseFile, board: Board, seats: Mapping[str, str] | None = None) -> None:
        """`seats` gives a getaway the job's name for each side, with the side that it is written for first."""
        seats = seats or {side: side for side in (file.play, *system.sides)}
        builder = Builder(file, seats)
        setting, start = builder.build()
        chart = Board(Plan(city_of(Table(setting, start)).size, file.name))
        super().__init__(system, file, chart, setting=setting, start=start, ids=builder.ids)
        self.sides = {seat: system.sides[side] for side, seat in seats.items()}

    def bots(self, side: str) -> Mapping[str, Bot]:
        """In a getaway the sides have other names. Both have the same bots."""
        return super().bots(QUARRY)

    def seated(self, seats: Mapping[str, str]) -> "FlowchartChase":
        file = self.file.model_copy(update={"play": next(iter(seats))})
        return FlowchartChase(self.system, file, self.board, seats)

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return without_unseen_circles(self.setting, world)._replace(viewer=side)

    def setting_for(self, view: AnyWorld) -> Setting:
        setting: Setting = self.setting
        return setting.public if view.viewer else setting

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        """The dice of a step that stocks the whole city would be the key to it."""
        if isinstance(event, Rolled) and before.agenda[:1] == (roll_city(),):
            return Noted(text=event.text)
        return super().witnessed(before, after, event, side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        table: Chase = Table(self.setting, world)
        facts = super().facts(world) | {"score": mission_score(table), "pursuers": len(in_pursuit(table))}
        for car in world.ledger.cars:
            own = {"circle": car.circle, "status": car.status, "stuck": car.stuck, "halted": car.halted}
            if self.setting.rules.pushing:
                own["damage"] = car.damage
            own |= {"harmed": car.harmed, "gap": city_of(table).gap(quarry_of(table).circle, car.circle)}
            facts |= facts_of(car.id, own)
        for person in world.pieces.values():
            facts |= person_facts(person)
        return facts

    def warnings(self) -> list[Problem]:
        return chart_warnings(self.file, self.setting, self.start)


class ChaseCommands(Commands):
    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        if order.verb == "shoot":
            return "Nobody was within the range of a gun of his"
        if order.verb == "drive":
            return "Only a car drives, and not while it is stuck, stopped or out of the chase"
        if order.verb == "push":
            return "With rules.pushing, a car can be pushed once it has driven along a street and is not held up"
        return super().excuse(world, figure, order)


class FlowchartTuning(ChaseTuning):
    def _rating(self, who: Id) -> Parameter[float]:
        """What a driver's Pilot comes from."""
        driver = self.start.pieces[who]
        key, label = ("score", "score") if driver.dossier.minor else ("dex", "DEX")
        span = Span(20, 100, step=5, nudge=10)
        return Parameter(f"figures.{who}.{key}", f"{driver.name}: {label}", driver.scores["dex"], span=span)

    def piece_sliders(self) -> Iterator[Parameter[float]]:
        for car in self.start.ledger.cars:
            driver = self.start.pieces[car.driver]
            yield self._rating(driver.id)
            if not driver.dossier.minor:
                yield Parameter(f"figures.{driver.id}.bones", f"{driver.name}: bones", driver.bones, span=Span(0, 6))

    def piece_changes(self) -> Iterator[Change]:
        for car in self.start.ledger.cars:
            yield from self.without_pursuer(car, "cars")
            fleeing = car.side == self.setting.quarry
            for upgrade in dict.fromkeys((*car.upgrades, BOOST, *(GADGETS if fleeing else ()))):
                fitted = upgrade in car.upgrades
                after = ", ".join(f'"{u}"' for u in (*car.upgrades, upgrade) if u != upgrade or not fitted)
                label = f"{car.name} {'without' if fitted else 'with'} {upgrade}"
                yield Change(label, f"cars.{car.id}.upgrades=[{after}]")

    def handicap(self, side: str, level: int) -> list[str]:
        """Each level against a side is +10 to the other side's Pilot scores. An operative's is half his DEX."""
        changes = []
        for car in self.start.ledger.cars:
            if level and car.side != side:
                rating = self._rating(car.driver)
                step = 10 if self.start.pieces[car.driver].dossier.minor else 20
                changes.append(f"{rating.key}={min(200, max(0, rating.value + step * level))}")
        return changes


SYSTEM = ChaseSystem(
    id="covert-ops-chase",
    title="Covert Ops chase",
    sides={QUARRY: "Quarry", PURSUERS: "Pursuers"},
    records=(Person, Ledger),
    scenario=FlowchartChase,
    forms=grammar_of(DRIVING | PUSHING | GUNPLAY) | CIRCLE_FORMS | DODGE_FORMS | REROLL_FORMS | BUILD_FORMS,
    bots=bots_with(careful, dict.fromkeys((QUARRY, PURSUERS), STYLES_OF_PLAY)),
    authoring=read_authoring(ChaseFile, __file__),
    outlook=OUTLOOK,
    presenter=FlowchartPresenter,
    commands=ChaseCommands,
    tuning=FlowchartTuning,
    rulings=FlowchartRulings,
    carry_over=CarryOver(getaway=GetawayRules(seated=FlowchartChase.seated, begin=first_world, wounds=wounds)),
    words=Words(read_help(__file__, circles=_CIRCLES, roads=_ROADS, gadgets=GADGETS)),
)
