"""The vehicles, the ledger, the setting and the track. Field names here are stored in saves."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, TypedDict, Unpack, cast

from skirmish.engine.scene import Chart, Junction, Road
from skirmish.engine.steps import OwnRules, Steps
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import Table, World
from skirmish.geometry.plane import ahead, bearing
from skirmish.rules.chases import vehicle_named, vehicle_of
from skirmish.rules.updates import recorder
from skirmish.systems.pointman.book import BANDS, FAR, MELEE, VEHICLES, Vehicle
from skirmish.systems.pointman.state import SHARED, Agent, Game, TeamSetting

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

    @property
    def vehicles(self) -> tuple[Ride, ...]:
        return self.rides


STEPS = Steps["Track"]()


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(TeamSetting, OwnRules):
    own_steps = (SHARED, STEPS)

    turn_limit: int

    def place_of(self, table: Game, agent: Agent) -> Point:
        track = cast("Track", table)
        return spot(track, vehicle_of(track, agent.id))


TrackWorld = World[Agent, Ledger]
Track = Table[Setting, Agent, Ledger]

record = recorder(Ledger, Ledger._replace)


def aboard(table: Track, ride: Ride) -> list[Agent]:
    """Those on their feet, the driver first."""
    return [table[who] for who in ride.crew if table[who].standing]


class _RideFields(TypedDict, total=False):
    body: int
    gap: int
    status: RideStatus
    shielded: bool
    rolled: int | None
    boost: int
    fired: tuple[str, ...]


def change_ride(table: Track, which: Id, **fields: Unpack[_RideFields]) -> Ride:
    record(table, rides=tuple(ride._replace(**fields) if ride.id == which else ride for ride in table.ledger.rides))
    return vehicle_named(table, which)


def spot(table: Track, ride: Ride) -> Point:
    """Each pursuer keeps to a lane of its own."""
    lane = [each.id for each in table.ledger.rides].index(ride.id)
    return place_on_track(ride.gap if lane else None, lane - 1, len(table.ledger.rides) - 1)


def personal_band(shooter: Ride, target: Ride) -> int:
    """People are further apart than their vehicles by the smaller Shift, less the difference for the larger one."""
    ours, theirs = shooter.make.shift, target.make.shift
    return max(MELEE, max(shooter.gap, target.gap) + min(ours, theirs) - max(0, ours - theirs))


# The track of range bands, laid out as a road through a city.

LOST = FAR + 1
_QUARRY: Point = (29.0, 16.0)
_STOPS: Path = ((22.5, 16.0), (15.0, 16.0), (7.5, 13.0), (10.5, 5.5), (19.5, 5.0), (29.0, 5.0))
"""Where a pursuer is at each band, and then where it is lost."""
_LANE = 1.0
_LENGTH = 1.7  # From one row of pursuers to the next.

CHART = Chart(
    (35.0, 21.0),
    (
        Junction(_QUARRY, "", "The quarry"),
        *(Junction(at, "", name) for at, name in zip(_STOPS, (*BANDS, "Lost"), strict=True)),
    ),
    tuple(Road((behind, before), one_way=True) for before, behind in pairwise((_QUARRY, *_STOPS))),
)


def heading(band: int | None) -> float:
    """None is the quarry's own place."""
    return 90.0 if band is None else bearing(_STOPS[band], (_QUARRY, *_STOPS)[band])


def place_on_track(band: int | None, lane: int = 0, lanes: int = 1) -> Point:
    if band is None:
        return _QUARRY
    across = min(3, lanes)
    row, column = divmod(lane, across)
    abreast = ahead(_STOPS[band], heading(band) + 90, _LANE * (column - (across - 1) / 2))
    front = 0.5 if lanes > across else 0.0
    return ahead(abreast, heading(band), _LENGTH * (front - row))


def way_between(start: int, end: int, lane: int, lanes: int) -> Path:
    step = 1 if end > start else -1
    return tuple(place_on_track(band, lane, lanes) for band in range(start, end + step, step))
