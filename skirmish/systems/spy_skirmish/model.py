"""The scenario file of Sixties' Spy Skirmish."""

from typing import Annotated

from pydantic import Field

from skirmish.systems.base import ScenarioFile
from skirmish.systems.schema import Bearing, Label, Model, Name, Number, Spot, Text, Whole, one_of
from skirmish.systems.spy_skirmish.tables import (
    ABILITIES,
    AGENTS,
    ANTAGONISTS,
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
Turns = Annotated[Whole, Field(ge=0, le=1000)]

ICONS = ("glasses", "key-round", "martini", "venetian-mask", "star", "crown", "shield", "swords", "user", "atom")
ITEM_ICONS = ("briefcase", "film", "gem", "file-text", "key-round", "atom")
OBJECTIVES = ("take", "use", "reach", "defeat", "protect", "escort", "escape", "survive", "quiet")
CONDITIONS = ("start", "alarm", "objective", "enter", "fall", "unlock")


class HouseRules(Model):
    guard_sight: Annotated[Number, Field(ge=0, le=400)] = 0
    guard_arc: Annotated[Number, Field(ge=1, le=360)] = 90
    patrol_speed: Annotated[Number, Field(ge=0, le=20)] = 5
    shooting_order: Annotated[str, one_of("shooting order", ("lowest-cool", "highest-cool"))] = "lowest-cool"
    under_fire: Annotated[str, one_of("reading of under_fire", ("others", "anyone"))] = "others"
    silent_knockouts: bool = True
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
    icon: Annotated[str, one_of("icon", ICONS)] | None = None
    facing: Bearing = 0
    abilities: tuple[Annotated[str, one_of("ability", ABILITIES)], ...] = ()
    female: bool = False
    guard: Annotated[str, one_of("kind of Guard", ("static", "mobile"))] | None = None
    patrol: Annotated[tuple[Spot, ...], Field(max_length=50)] = ()
    holds: bool = False
    captive: bool = False
    hatch: Spot | None = None
    present: bool = True


class Effects(Model):
    say: Text = ""
    alarm: bool = False
    arrive: tuple[str, ...] = ()
    unlock: tuple[str, ...] = ()
    lock: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()


class ThingEntry(Model):
    id: Name
    at: Spot
    name: Label = ""
    present: bool = True


class ItemEntry(ThingEntry):
    icon: Annotated[str, one_of("icon", ITEM_ICONS)] = "briefcase"


class FacingEntry(ThingEntry):
    facing: Bearing = 0


class TerminalEntry(ThingEntry):
    fragile: bool = False
    do: Effects = Field(default_factory=Effects)


class Objective(Model):
    id: Name
    side: Annotated[str, one_of("side", (AGENTS, ANTAGONISTS))] = AGENTS
    kind: Annotated[str, one_of("kind of objective", OBJECTIVES)]
    target: str = ""
    to: str = ""
    turns: Turns = 0
    after: tuple[str, ...] = ()
    optional: bool = False
    text: Label = ""


class Condition(Model):
    event: Annotated[str, one_of("event", CONDITIONS)]
    target: str = ""
    delay: Turns = 0


class Trigger(Model):
    id: Name | None = None
    when: Condition
    do: Effects
    present: bool = True


class Deployment(Model):
    guards: bool = False
    cameras: bool = False
    team: bool = False
    points: Annotated[Whole, Field(ge=3, le=30)] = 13
    zones: tuple[str, ...] = ()
    start: str = ""
    keep_away: Annotated[Number, Field(ge=0, le=400)] = 0


class SpyFile(ScenarioFile):
    alarm: bool = False
    rules: HouseRules = Field(default_factory=HouseRules)
    deployment: Deployment = Field(default_factory=Deployment)
    ranks: dict[RankName, Profile] = Field(default_factory=dict)
    figures: Annotated[tuple[FigureEntry, ...], Field(min_length=1, max_length=500)]
    cameras: Annotated[tuple[FacingEntry, ...], Field(max_length=500)] = ()
    vehicles: Annotated[tuple[FacingEntry, ...], Field(max_length=500)] = ()
    items: Annotated[tuple[ItemEntry, ...], Field(max_length=500)] = ()
    terminals: Annotated[tuple[TerminalEntry, ...], Field(max_length=500)] = ()
    containers: Annotated[tuple[ThingEntry, ...], Field(max_length=500)] = ()
    objectives: Annotated[tuple[Objective, ...], Field(max_length=100)] = ()
    triggers: Annotated[tuple[Trigger, ...], Field(max_length=500)] = ()
