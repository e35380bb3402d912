"""The cars, the ledger and the setting. Field names here are stored in saves."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Table, World
from skirmish.geometry.plane import ahead, rounded
from skirmish.rules.updates import recorder
from skirmish.systems.covert_ops.chase.city import City
from skirmish.systems.covert_ops.chase.generator import generated
from skirmish.systems.covert_ops.chase.model import ChaseFile
from skirmish.systems.covert_ops.people import Person

FLEEING, FOLLOWING, SHOOTING, CLOSING = "Quarry", "Pursuers", "Shooting", "End"
"""The ids of the phases, as saves hold them. The scene has the words that are shown."""
_KERB = 1.1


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
    status: Literal["active", "lost", "stopped", "escaped", "caught"] = "active"
    stuck: bool = False
    halted: bool = False
    flat: bool = False
    harmed: int = 0
    # The rest last one turn.
    tried: tuple[Id, ...] = ()
    moved: bool = False
    smoking: bool = False

    @property
    def called(self) -> str:
        """Its name in the middle of a sentence."""
        return self.name[0].lower() + self.name[1:] if self.name.startswith(("The ", "A ", "An ")) else self.name

    @property
    def occupants(self) -> tuple[Id, ...]:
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


@dataclass(frozen=True, eq=False)
class Setting:
    """`quarry` and `pursuers` are the sides' ids, which in a getaway are those of the job before."""

    file: ChaseFile
    quarry: str
    pursuers: str
    ours: str
    written: City | None


ChaseWorld = World[Person, Ledger]
Chase = Table[Setting, Person, Ledger]
STEPS = Steps[Chase]()

record = recorder(Ledger, Ledger._replace)


def city_of(table: Chase) -> City:
    return table.setting.written or generated(table.ledger.layout)


def car_named(table: Chase, which: Id) -> Car:
    return next(car for car in table.ledger.cars if car.id == which)


def car_of(table: Chase, who: Id) -> Car:
    return next(car for car in table.ledger.cars if who == car.driver or who in car.passengers)


def quarry_of(table: Chase) -> Car:
    return table.ledger.cars[0]


def chasing(table: Chase) -> list[Car]:
    return [car for car in table.ledger.cars[1:] if car.status == "active"]


def enemies(table: Chase, car: Car) -> list[Car]:
    return chasing(table) if car.side == table.setting.quarry else [quarry_of(table)]


def change_car(table: Chase, which: Id, **fields: Any) -> Car:
    car = car_named(table, which)._replace(**fields)
    record(table, cars=tuple(car if other.id == which else other for other in table.ledger.cars))
    return car


def held(table: Chase, circle: Id) -> str:
    return table.ledger.holds[city_of(table).index[circle]]


def bit(table: Chase, circle: Id) -> int:
    return 1 << city_of(table).index[circle]


def spot(table: Chase, car: Car) -> Point:
    """Each car has its own place round a circle, so that none moves aside for another."""
    cars = [other.id for other in table.ledger.cars]
    return rounded(*ahead(city_of(table).circles[car.circle].at, 360 * cars.index(car.id) / len(cars), _KERB))


def seat_people(table: Chase, car: Car) -> None:
    at = spot(table, car)
    for who in car.occupants:
        table.put(table[who]._replace(at=at))
