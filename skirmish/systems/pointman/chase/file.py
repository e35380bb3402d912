"""A chase's file."""

from typing import Annotated

from pydantic import Field

from skirmish.rules.chases import DrivingRules
from skirmish.rules.names import kind_of
from skirmish.rules.parameters import Slider, Span
from skirmish.rules.schema import Entries, Label, Model, Name, Whole, one_of
from ..book import AGENTS, ALIASES, BANDS, SIDES, VEHICLES
from ..file import CampaignFile, Character, CommonRules, WeaponName

Side = Annotated[str, one_of("side", SIDES)]
Band = Annotated[str, one_of("range band", (band.lower() for band in BANDS))]


class RiderEntry(Character):
    id: Name
    side: Side


class VehicleEntry(Model):
    """A pursuer begins at the band `start`, between the vehicles, or else `apart`, between the people."""

    id: Name
    name: Label = ""
    kind: Annotated[str, kind_of("vehicle", VEHICLES, ALIASES)] = "sedan"
    driver: str
    passengers: Annotated[tuple[str, ...], Field(max_length=20)] = ()
    mounts: Annotated[tuple[WeaponName, ...], Field(max_length=4)] = ()
    damage: Annotated[Whole, Field(ge=0, le=99)] = 0
    speed: Annotated[Whole, Field(ge=0, le=12)] | None = None
    start: Band | None = None
    apart: Band | None = None
    present: bool = True


class TrackRules(DrivingRules, CommonRules):
    pass


class Destination(Model):
    """Where the quarry is going, if the chase has routes."""

    name: Label = "the safe house"
    miles: Annotated[Whole, Field(ge=1, le=100), Slider("Miles to go", Span(6, 60, nudge=3))] = 24


class TrackFile(CampaignFile):
    quarry: Side = AGENTS
    rules: TrackRules = Field(default_factory=TrackRules)
    destination: Destination = Field(default_factory=Destination)
    figures: Entries[RiderEntry] = ()
    vehicles: Annotated[tuple[VehicleEntry, ...], Field(max_length=7)] = ()
