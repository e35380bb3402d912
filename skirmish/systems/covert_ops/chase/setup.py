"""From a chase file to a setting and the world at its start, checking the chart and the cars."""

from collections.abc import Iterator, Mapping

from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, Table, World
from skirmish.geometry.cities import FAR, IDS, City, generated
from skirmish.rules.flowcharts import city_written, layout_warnings
from skirmish.rules.schema import Checks, Place, Problem, title_of
from skirmish.systems.covert_ops.book import (
    AKIMBO,
    AMMUNITION,
    CASTING,
    DODGING,
    GLASER,
    RAPID_FIRE,
    SHOULDER,
    SIGNATURE,
    SWIFT_LOAD,
    WELL_MAINTAINED,
)
from skirmish.systems.covert_ops.chase.book import DEAD_END, PURSUERS, QUARRY, SIGHT
from skirmish.systems.covert_ops.chase.circles import faces_at, in_view
from skirmish.systems.covert_ops.chase.file import CarEntry, ChaseFile
from skirmish.systems.covert_ops.chase.state import Car, Chase, ChaseWorld, Ledger, Setting
from skirmish.systems.covert_ops.chase.turn import build, lay_out, roll_city
from skirmish.systems.covert_ops.operatives.builder import Recruiting
from skirmish.systems.covert_ops.operatives.training import BACKGROUNDS, QUICK, Wares
from skirmish.systems.covert_ops.people import person_of

SAMPLE = 1
"""The seed of the chart that is shown before one is rolled."""

IN_A_CAR = Wares(
    abilities=("str", "dex", "log"),
    skills=("pilot", "soldier"),
    backgrounds=tuple(name for name in BACKGROUNDS if name != QUICK),
    talents=(DODGING,),
    maneuvers=(CASTING, AKIMBO, RAPID_FIRE, SIGNATURE, SWIFT_LOAD, SHOULDER, WELL_MAINTAINED),
    ammunition=tuple(name for name in AMMUNITION if name != GLASER),  # It spares bystanders, and a chase has no strays.
    grenades=(),
    hand_weapons=(),
    lifestyle=False,
)


class Builder:
    """Reads a chase's file, noting every problem. `seats` renames the sides."""

    def __init__(self, file: ChaseFile, seats: Mapping[str, str]) -> None:
        self.file, self.seats, self.checks = file, seats, Checks()
        self.circles = [circle.id for circle in file.circles] or list(IDS)
        self.ids = (*(entry.id for entry in file.figures), *(car.id for car in file.cars), *self.circles)
        self._seated: dict[Id, Id] = {}

    def build(self) -> tuple[Setting, ChaseWorld]:
        file, checks = self.file, self.checks
        named = [(("circles", n, "id"), circle.id) for n, circle in enumerate(file.circles)]
        named += [(("figures", n, "id"), person.id) for n, person in enumerate(file.figures)]
        named += [(("cars", n, "id"), car.id) for n, car in enumerate(file.cars)]
        checks.distinct([*(((), circle) for circle in IDS if not file.circles), *named])
        checks.unreserved(named, ())
        city = self._city()
        cars = [(entry, self._car(("cars", n), entry, city)) for n, entry in enumerate(file.cars)]
        self._check_sides()
        for number, person in enumerate(file.figures):
            if person.id not in self._seated and not checks.problems:
                advice = "Make him a driver or one of the passengers"
                checks.add(("figures", number), f'"{person.id}" is in no car. {advice}')
        checks.close()
        present = [(entry, car) for entry, car in cars if entry.present]
        present.sort(key=lambda pair: pair[0].side != QUARRY)
        sides = {who: car.side for _, car in present for who in car.crew}
        people = {entry.id: person_of(entry, sides[entry.id]) for entry in file.figures if entry.id in sides}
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
            recruiting=Recruiting(file.build, IN_A_CAR, {entry.id: entry.damage_bonus for entry in file.figures}),
            written=city,
            seeded=generated(file.chart.seed) if not city and file.chart and file.chart.seed else None,
            written_holds=holds,
            prospects={car.id: frozenset(_prospects(city, holds, car, cars)) for car in cars} if city else {},
        )

    def _city(self) -> City | None:
        file = self.file
        if file.circles:
            return city_written(self.checks, file.circles, file.roads)
        if file.roads or file.chart is None:
            advice = "Write [[circles]] and [[roads]], or a [chart] table to have them generated"
            self.checks.add(("circles",), f"there are none. {advice}")
        return None

    def _seat(self, place: Place, name: str, car: Id) -> Id:
        who = self.checks.find(place, name, [entry.id for entry in self.file.figures], "figure")
        if who in self._seated:
            self.checks.add(place, f'"{who}" is in "{self._seated[who]}" already')
        elif who:
            self._seated[who] = car
        return who

    def _car(self, place: Place, entry: CarEntry, city: City | None) -> Car:
        if not entry.driver:
            self.checks.add(place, f'the car "{entry.id}" has no driver. Name one of the figures: driver = "ID"')
        circle = self._start(place, entry, city)
        driver = self._seat((*place, "driver"), entry.driver, entry.id) if entry.driver else ""
        riders = tuple(self._seat((*place, "passengers", n), name, entry.id) for n, name in enumerate(entry.passengers))
        name = entry.name or title_of(entry.id)
        return Car(entry.id, name, self.seats[entry.side], circle, driver, passengers=riders, upgrades=entry.upgrades)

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
        if circle and not city.exits[circle]:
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
    for number, entry in enumerate(file.cars):
        if any(car.id == entry.id and city.gap(quarry.circle, car.circle) > SIGHT for car in start.ledger.cars):
            behind = f"it starts more than {SIGHT} circles behind, and may be lost at once"
            found.append(Problem(("cars", number, "at"), behind))
    return found
