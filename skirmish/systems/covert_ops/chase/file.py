"""The chase file."""

from typing import Annotated

from pydantic import Field

from skirmish.rules.chases import DrivingRules
from skirmish.rules.flowcharts import CircleEntry, CircleName, RoadEntry
from skirmish.rules.names import kind_of
from skirmish.rules.parameters import Offered, Says
from skirmish.rules.schema import Label, Model, Name, Whole, one_of
from skirmish.rules.system import ScenarioFile
from ..file import Building, PersonEntry
from .book import HOLDS, PURSUERS, QUARRY, TABLES, UPGRADES

_ALIASES = TABLES.read("aliases", dict[str, str])


Side = Annotated[str, one_of("side", (QUARRY, PURSUERS))]
Holds = Annotated[str, kind_of("kind of circle", HOLDS, _ALIASES)]
Upgrade = Annotated[str, kind_of("upgrade", UPGRADES, _ALIASES)]


class StockedCircle(CircleEntry):
    holds: Holds | None = None


class CarEntry(Model):
    id: Name
    name: Label = ""
    side: Side
    at: CircleName = ""
    driver: str = ""
    passengers: Annotated[tuple[str, ...], Field(max_length=12)] = ()
    upgrades: Annotated[tuple[Upgrade, ...], Field(max_length=30)] = ()
    handling: Annotated[Whole, Field(ge=-50, le=50)] = 0
    villains: bool | None = None
    present: bool = True


class Generated(Model):
    """With no `seed`, one is rolled for each game."""

    seed: Annotated[Whole, Field(ge=1, le=10**9)] | None = None


_REVEALS = {"entry": "On entry", "sight": "Within 2", "all": "From the start"}


class HouseRules(DrivingRules):
    chase_reveal: Annotated[
        str,
        one_of("time to reveal a circle", _REVEALS),
        Offered("Circles are shown", _REVEALS),
        Says(lambda when: f"Circles are shown {_REVEALS[when].lower()}"),
    ] = "entry"


class ChaseFile(ScenarioFile):
    play: Side = QUARRY
    rules: HouseRules = Field(default_factory=HouseRules)
    chart: Generated | None = None
    build: Building = Field(default_factory=Building)
    figures: Annotated[tuple[PersonEntry, ...], Field(min_length=1, max_length=500)]
    circles: Annotated[tuple[StockedCircle, ...], Field(max_length=200)] = ()
    roads: Annotated[tuple[RoadEntry, ...], Field(max_length=600)] = ()
    cars: Annotated[tuple[CarEntry, ...], Field(min_length=1, max_length=12)]
