"""The scenario file of Sixties' Spy Skirmish."""

from typing import Annotated

from pydantic import Field

from skirmish.rules.mission.file import Icon, ItemEntry, MissionFile, TerminalEntry, ThingEntry
from skirmish.rules.schema import Bearing, Label, Model, Name, Number, Spot, Whole, one_of
from skirmish.systems.spy_skirmish.tables import (
    ABILITIES,
    GRENADES,
    MOST_WEAPONS,
    RANKS,
    WEAPONS,
)

Stat = Annotated[Whole, Field(ge=1, le=10)]
RankName = Annotated[str, one_of("rank", RANKS)]
WeaponName = Annotated[str, one_of("weapon", WEAPONS)]
Weapons = Annotated[tuple[WeaponName, ...], Field(max_length=MOST_WEAPONS)]
Grenades = dict[Annotated[str, one_of("grenade", GRENADES)], Annotated[Whole, Field(ge=0, le=99)]]


class HouseRules(Model):
    guard_sight: Annotated[Number, Field(ge=0, le=400)] = 0
    guard_arc: Annotated[Number, Field(ge=1, le=360)] = 90
    patrol_speed: Annotated[Number, Field(ge=0, le=20)] = 5
    shooting_order: Annotated[str, one_of("shooting order", ("lowest-cool", "highest-cool"))] = "lowest-cool"
    under_fire: Annotated[str, one_of("reading of under_fire", ("others", "anyone"))] = "others"
    silent_knockouts: bool = True
    civilians_see_far: bool = False
    walls_stop_blast: bool = True
    grenade_radius: Annotated[Number, Field(ge=1, le=100)] = 10
    premeasure: bool = True
    fog: bool = False


class Profile(Model):
    cool: Stat | None = None
    brains: Stat | None = None
    brawn: Stat | None = None
    weapons: Weapons | None = None
    grenades: Grenades | None = None


class FigureEntry(Profile):
    id: Name
    rank: RankName
    at: Spot
    name: Label = ""
    icon: Icon | None = None
    facing: Bearing = 0
    abilities: tuple[Annotated[str, one_of("ability", ABILITIES)], ...] = ()
    female: bool = False
    guard: Annotated[str, one_of("kind of Guard", ("static", "mobile"))] | None = None
    patrol: Annotated[tuple[Spot, ...], Field(max_length=50)] = ()
    holds: bool = False
    captive: bool = False
    hatch: Spot | None = None
    present: bool = True


class FacingEntry(ThingEntry):
    facing: Bearing = 0


class ConsoleEntry(TerminalEntry):
    fragile: bool = False


class Deployment(Model):
    guards: bool = False
    cameras: bool = False
    team: bool = False
    points: Annotated[Whole, Field(ge=3, le=30)] = 13
    zones: tuple[str, ...] = ()
    start: str = ""
    keep_away: Annotated[Number, Field(ge=0, le=400)] = 0


class SpyFile(MissionFile):
    alarm: bool = False
    rules: HouseRules = Field(default_factory=HouseRules)
    deployment: Deployment = Field(default_factory=Deployment)
    ranks: dict[RankName, Profile] = Field(default_factory=dict)
    figures: Annotated[tuple[FigureEntry, ...], Field(min_length=1, max_length=500)]
    cameras: Annotated[tuple[FacingEntry, ...], Field(max_length=500)] = ()
    vehicles: Annotated[tuple[FacingEntry, ...], Field(max_length=500)] = ()
    items: Annotated[tuple[ItemEntry, ...], Field(max_length=500)] = ()
    terminals: Annotated[tuple[ConsoleEntry, ...], Field(max_length=500)] = ()
    containers: Annotated[tuple[ThingEntry, ...], Field(max_length=500)] = ()
