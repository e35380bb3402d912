"""The vehicles, the ledger, the setting and the track. Field names here are stored in saves."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, cast

from skirmish.engine.scene import SLOW, Chart, Junction, Road
from skirmish.engine.steps import OwnRules, Steps
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Table, World
from skirmish.geometry.processions import Procession
from skirmish.rules.chases import DrivingRules, vehicle_changer, vehicle_of
from skirmish.rules.updates import recorder
from ..book import BANDS, FAR, MELEE, VEHICLES, Vehicle
from ..state import SHARED, Agent, Game, TeamSetting
from .file import Destination
from .roads import ROADS, Way, roads_open

SEVERE = -2  # To the Maneuver of a vehicle at half its Body.
VEHICLE_DEFENSE = 7  # Before its Maneuver.

RideStatus = Literal["active", "lost", "stopped", "caught", "escaped"]


class Ride(NamedTuple):
    """A vehicle, or someone on foot. `crew` are those aboard, and the first of them on his feet drives."""

    id: Id
    name: str
    side: str
    kind: str
    crew: tuple[Id, ...]
    body: int
    speed: int
    mounts: tuple[str, ...] = ()
    gap: int = MELEE
    """A pursuer's band from the quarry."""
    status: RideStatus = "active"
    shielded: bool = False
    # The rest last one turn.
    rolled: int | None = None
    boost: int = 0
    fired: tuple[str, ...] = ()
    # Only the house rules use these.
    pushed: bool = False
    gunners: tuple[Id, ...] = ()
    """Those who have fired since it last rolled, and so are no lookouts."""
    harmed: int = 0

    @property
    def make(self) -> Vehicle:
        return VEHICLES[self.kind]

    @property
    def severely_damaged(self) -> bool:
        return 0 < 2 * self.body <= self.make.body

    @property
    def maneuver(self) -> int:
        return self.make.maneuver + (SEVERE if self.severely_damaged else 0)

    @property
    def defense(self) -> int:
        return VEHICLE_DEFENSE + self.maneuver


class Ledger(NamedTuple):
    rides: tuple[Ride, ...]
    """The quarry comes first."""
    template: tuple[int, ...] = (0, 0, 0)
    group: tuple[int, ...] = (0, 0, 0)
    first: str = ""
    phase: str = ""
    began: int = 0
    """The turns played in an earlier stage."""
    miles: int = 0
    """Those that the quarry has still to go."""
    road: str = SLOW

    @property
    def vehicles(self) -> tuple[Ride, ...]:
        return self.rides


STEPS = Steps["Track"]()


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(TeamSetting, OwnRules):
    own_steps = (SHARED, STEPS)

    turn_limit: int
    rules: DrivingRules
    destination: Destination

    def place_of(self, table: Game, agent: Agent) -> Point:
        track = cast("Track", table)
        return spot(track, vehicle_of(track, agent.id))


TrackWorld = World[Agent, Ledger]
Track = Table[Setting, Agent, Ledger]

record = recorder(Ledger, Ledger._replace)
change_ride = vehicle_changer(Ride, Ride._replace)


def aboard(table: Track, ride: Ride) -> list[Agent]:
    """Those on their feet, the driver first."""
    return [table[who] for who in ride.crew if table[who].standing]


def road_of(table: Track) -> Way | None:
    """The one that the quarry has chosen, if the chase has routes."""
    return ROADS[table.ledger.road] if table.setting.rules.routes else None


def spot(table: Track, ride: Ride) -> Point:
    """Each pursuer keeps to a lane of its own."""
    lane = [each.id for each in table.ledger.rides].index(ride.id)
    return TRACK.place(ride.gap if lane else None, lane - 1, len(table.ledger.rides) - 1)


def personal_band(shooter: Ride, target: Ride) -> int:
    """People are further apart than their vehicles by the smaller Shift, less the difference for the larger one."""
    ours, theirs = shooter.make.shift, target.make.shift
    return max(MELEE, max(shooter.gap, target.gap) + min(ours, theirs) - max(0, ours - theirs))


# The track of range bands, laid out as a road through a city.

LOST = FAR + 1

_STOPS = ((22.5, 16.0), (15.0, 16.0), (7.5, 13.0), (10.5, 5.5), (19.5, 5.0), (29.0, 5.0))
"""Where a pursuer is at each band, and then where it is lost."""
TRACK = Procession(head=(29.0, 16.0), stops=_STOPS)
CHART = TRACK.chart((35.0, 21.0), "The quarry", (*BANDS, "Lost"))
FORKS = dict(zip(ROADS, ((38.5, 9.5), (40.0, 16.0), (38.5, 22.5)), strict=True))
"""Where each road that the quarry may take leads."""


@cache
def chart_with_forks(*, bystanders: bool) -> Chart:
    """Nobody is lost on a route, so the last stop is left out."""
    roads = roads_open(bystanders=bystanders)
    ends = (Junction(FORKS[word], "", f"{road.title}, {road.miles} miles") for word, road in roads.items())
    forks = (Road((TRACK.head, FORKS[word]), kind=road.drawn_as) for word, road in roads.items())
    return CHART._replace(
        size=(45.0, 27.0), junctions=(*CHART.junctions[:-1], *ends), roads=(*CHART.roads[:-1], *forks)
    )


def chart_of(rules: DrivingRules) -> Chart:
    return chart_with_forks(bystanders=rules.bystanders) if rules.routes else CHART
