"""The cars, the ledger and the setting, and the questions that every rule asks of them.

Field names here are stored in saves.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, Self

from skirmish.engine.rolls import Modifier
from skirmish.engine.steps import OwnRules, Steps
from skirmish.engine.values import Id, Point
from skirmish.engine.world import NONE, Table, World
from skirmish.geometry.cities import TWENTY, City, Grid, generated
from skirmish.geometry.routes import GRID, with_routes
from skirmish.rules.chases import DrivingRules, vehicle_changer
from skirmish.rules.updates import recorder
from ..checks import Check, check_of
from ..operatives import Recruiting
from ..people import Person
from .book import BOOST, BOOSTED, DAMAGED, FLAT, SHAKEN, UNKNOWN

FLEEING, FOLLOWING, SHOOTING, CLOSING = "Quarry", "Pursuers", "Shooting", "End"
"""The ids of the phases, as saves hold them. The scene has the words that are shown."""

CarStatus = Literal["active", "lost", "stopped", "escaped", "caught"]
Onward = Literal["", "free", "push"]
"""How a car that has just moved may go further: at no cost after a fast road, or by being pushed."""


class Car(NamedTuple):
    id: Id
    name: str
    side: str
    circle: Id
    driver: Id
    passengers: tuple[Id, ...] = ()
    upgrades: tuple[str, ...] = ()
    villains: bool = False
    facing: float = 90.0
    came_from: Id = ""
    status: CarStatus = "active"
    stuck: bool = False
    halted: bool = False
    flat: bool = False
    harmed: int = 0
    # The rest last one turn.
    tried: tuple[Id, ...] = ()
    moved: bool = False
    smoking: bool = False
    # Only the house rules use these.
    handling: int = 0
    damage: int = 0
    """The pushes that have failed."""
    onward: Onward = ""
    lookouts: int = 0
    """The passengers who held their fire last turn."""

    @property
    def called(self) -> str:
        """Its name in the middle of a sentence."""
        return self.name[0].lower() + self.name[1:] if self.name.startswith(("The ", "A ", "An ")) else self.name

    @property
    def crew(self) -> tuple[Id, ...]:
        return (self.driver, *self.passengers)


class Drop(NamedTuple):
    """Oil or spikes, which wait for the other side."""

    circle: Id
    kind: str
    side: str


class Ledger(NamedTuple):
    cars: tuple[Car, ...]
    holds: tuple[str, ...]
    """Circle by circle."""
    layout: int = 0
    """The seed of a generated chart."""
    revealed: int = 0
    fumbled: int = 0
    rigged: int = 0
    """These three are masks of circles: those known, and the Potential Hazards tried in vain and with success."""
    drops: tuple[Drop, ...] = ()
    start: Id = ""
    began: int = 0
    """The turns played in an earlier stage."""
    phase: str = ""
    acting: Id = ""
    scattered: int = 0
    """The mask of the Innocents who have got out of the road."""

    @property
    def vehicles(self) -> tuple[Car, ...]:
        return self.cars


STEPS = Steps["Chase"]()


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(OwnRules):
    own_steps = (STEPS,)

    quarry: str
    pursuers: str
    """These are the sides' ids, which in a getaway are those of the job before."""
    ours: str
    turn_limit: int
    reveal: str
    """The house rule for when a circle is shown."""
    rules: DrivingRules
    recruiting: Recruiting
    written: City | None
    """The chart, unless it is generated."""
    seeded: City | None
    """The chart that the file's seed generates. That seed also stocks it, so no view may hold the number."""
    written_holds: Mapping[Id, str]
    prospects: Mapping[Id, frozenset[str]]
    """On a written chart, what each car might come across, though not where. The goals tell players as much."""

    @cached_property
    def public(self) -> Self:
        """What bots, previews and the table are given in place of this."""
        return replace(self, written_holds={})


ChaseWorld = World[Person, Ledger]
Chase = Table[Setting, Person, Ledger]

record = recorder(Ledger, Ledger._replace)
change_car = vehicle_changer(Car, Car._replace)


def grid_for(rules: DrivingRules) -> Grid:
    return GRID if rules.routes else TWENTY


def city_from(seed: int, rules: DrivingRules) -> City:
    return with_routes(seed) if rules.routes else generated(seed)


def city_of(table: Chase) -> City:
    return table.setting.written or table.setting.seeded or city_from(table.ledger.layout, table.setting.rules)


def bystanders_hurt(table: Chase, car: Car) -> int:
    """Those who tell on its driver."""
    return car.harmed if table.setting.rules.bystanders else 0


def held(table: Chase, circle: Id) -> str:
    return table.ledger.holds[city_of(table).index[circle]]


def bit(table: Chase, circle: Id) -> int:
    return 1 << city_of(table).index[circle]


def spot(table: Chase, car: Car) -> Point:
    """Each car has its own place round a circle, so that none moves aside for another."""
    cars = [other.id for other in table.ledger.cars]
    return city_of(table).kerb(car.circle, cars.index(car.id), len(cars))


def seat_people(table: Chase, car: Car) -> None:
    at = spot(table, car)
    for who in car.crew:
        table.put(table[who]._replace(at=at))


def _condition(table: Chase, car: Car) -> Iterator[Modifier]:
    """What counts on every Pilot check that its driver makes."""
    if BOOST in car.upgrades:
        yield Modifier(BOOST, BOOSTED)
    if car.handling:
        yield Modifier("Handling", car.handling)
    if car.flat:
        yield Modifier("Flat tires", FLAT)
    if car.damage:
        yield Modifier("Damaged", DAMAGED * car.damage)
    if hurt := bystanders_hurt(table, car):
        yield Modifier("Shaken", SHAKEN * hurt)


def pilot_of(table: Chase, car: Car) -> int:
    return table[car.driver].scores["pilot"] + sum(part.amount for part in _condition(table, car))


def pilot_check(
    table: Chase, car: Car, doing: str, words: tuple[str, str], *parts: Modifier, kind: str, against: Id = ""
) -> Check:
    own = _condition(table, car)
    return check_of(table[car.driver], "pilot", doing, words, *own, *parts, kind=kind, against=against)


@lru_cache(64)
def masked(holds: tuple[str, ...], revealed: int) -> tuple[str, ...]:
    return tuple(kind if revealed >> n & 1 else UNKNOWN for n, kind in enumerate(holds))


def known(table: Chase) -> Chase:
    """The table as both sides know it. Neither has a secret from the other."""
    return Table(table.setting.public, without_unseen_circles(table.setting, table.frozen()))


def without_unseen_circles(setting: Setting, world: ChaseWorld) -> ChaseWorld:
    ledger = world.ledger
    if world.result != NONE:
        return world
    layout = 0 if setting.seeded else ledger.layout
    return world._replace(ledger=ledger._replace(holds=masked(ledger.holds, ledger.revealed), layout=layout))
