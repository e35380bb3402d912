"""The vehicles, the ledger and the setting. Field names here are stored in saves."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Table, World
from skirmish.rules.updates import recorder
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.chase.model import TrackFile
from skirmish.systems.pointman.chase.track import place_on_track
from skirmish.systems.pointman.kit import MELEE, VEHICLES, Vehicle
from skirmish.systems.pointman.tables import Genre

SEVERE = -2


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
    status: str = "active"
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
        return self.make.maneuver + SEVERE * self.severely_damaged


class Ledger(NamedTuple):
    rides: tuple[Ride, ...]
    """The quarry comes first."""
    template: tuple[int, ...] = (0, 0, 0)
    group: tuple[int, ...] = (0, 0, 0)
    first: str = ""
    phase: str = ""


@dataclass(frozen=True, eq=False)
class Setting:
    campaign: TrackFile
    genre: Genre
    team: tuple[Id, ...]

    @property
    def bonus(self) -> int:
        return self.campaign.rules.opposition_bonus

    def place_of(self, table: Any, agent: Agent) -> Point:
        return spot(table, ride_of(table, agent.id))


TrackWorld = World[Agent, Ledger]
Track = Table[Setting, Agent, Ledger]
STEPS = Steps[Track]()

record = recorder(Ledger, Ledger._replace)


def quarry_of(table: Track) -> Ride:
    return table.ledger.rides[0]


def pursuers(table: Track) -> list[Ride]:
    return [ride for ride in table.ledger.rides[1:] if ride.status == "active"]


def rivals(table: Track, ride: Ride) -> list[Ride]:
    return pursuers(table) if ride.id == quarry_of(table).id else [quarry_of(table)]


def ride_named(table: Track, which: Id) -> Ride:
    return next(ride for ride in table.ledger.rides if ride.id == which)


def ride_of(table: Track, who: Id) -> Ride:
    return next(ride for ride in table.ledger.rides if who in ride.crew)


def aboard(table: Track, ride: Ride) -> list[Agent]:
    """Those on their feet, the driver first."""
    return [table[who] for who in ride.crew if table[who].standing]


def change_ride(table: Track, which: Id, **fields: Any) -> Ride:
    record(table, rides=tuple(ride._replace(**fields) if ride.id == which else ride for ride in table.ledger.rides))
    return ride_named(table, which)


def spot(table: Track, ride: Ride) -> Point:
    """Each pursuer keeps to a lane of its own."""
    lane = [each.id for each in table.ledger.rides].index(ride.id)
    return place_on_track(ride.gap if lane else None, lane - 1, len(table.ledger.rides) - 1)


def personal_band(shooter: Ride, target: Ride) -> int:
    """People are further apart than their vehicles by the smaller Shift, less the difference for the larger one."""
    ours, theirs = shooter.make.shift, target.make.shift
    return max(MELEE, max(shooter.gap, target.gap) + min(ours, theirs) - max(0, ours - theirs))
