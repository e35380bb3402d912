"""The scenario file of Sixties' Spy Skirmish."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.engine.values import inches
from skirmish.rules import homemade
from skirmish.rules.looks import Dressed
from skirmish.rules.mission import file as mission
from skirmish.rules.mission.gadgets import Gadgets
from skirmish.rules.mission.vigil_file import Looping, UneaseRules
from skirmish.rules.parameters import Offered, Says, Slider, Span
from skirmish.rules.schema import Bearing, Entries, Label, Model, Name, Number, Spot, Whole, numbers, one_of
from .book import ABILITIES, AGENTS, ANTAGONISTS, BANDS, CIVILIAN_SIGHT, GRENADES, MOST_WEAPONS, RANKS, WEAPONS

Stat = Annotated[Whole, Field(ge=1, le=10)]
RankName = Annotated[str, one_of("rank", RANKS)]
WeaponName = Annotated[str, homemade.own_or(homemade.WEAPONS, one_of("weapon", WEAPONS))]
Weapons = Annotated[tuple[WeaponName, ...], Field(max_length=MOST_WEAPONS)]
Grenades = dict[Annotated[str, one_of("grenade", GRENADES)], Annotated[Whole, Field(ge=0, le=99)]]


def _lengths(*lengths: int) -> dict[int, str]:
    return {length: inches(length) if length else "None" for length in lengths}


class HouseRules(UneaseRules):
    guard_sight: Annotated[
        mission.Distance,
        Offered("Guards’ cones", _lengths(0, 6, 10, 14), row=2),
        Slider("Guard sight", Span(0, 20, unit="″", nudge=2, row=1)),
        Says(lambda reach: f"Guards’ cones reach {inches(reach)}"),
    ] = 0
    guard_arc: Annotated[
        mission.ConeWidth,
        Offered("Width of a cone", {60: "60°", 90: "90°", 120: "120°"}, row=3),
        Slider("Cone width", Span(30, 180, step=15, unit="°", nudge=30, row=2)),
        Says("Cones are {:g}° wide"),
    ] = 90
    patrol_speed: Annotated[
        mission.PatrolSpeed,
        Offered("Patrol speed", _lengths(3, 5, 8), row=4),
        Slider("Patrol speed", Span(0, 12, unit="″", nudge=2, row=3)),
        Says(lambda speed: f"Patrols walk {inches(speed)} a turn"),
    ] = 5
    shooting_order: Annotated[
        str,
        one_of("shooting order", ("lowest-cool", "highest-cool")),
        Offered("First to shoot", {"lowest-cool": "Lowest Cool", "highest-cool": "Highest Cool"}),
        Says("Highest Cool shoots first"),
    ] = "lowest-cool"
    under_fire: Annotated[
        str,
        one_of("reading of under_fire", ("others", "anyone")),
        Offered("Under fire from", {"others": "Others", "anyone": "Anyone"}),
        Says("A target who fires back counts twice"),
    ] = "others"
    silent_knockouts: Annotated[
        bool, Offered("Knock-outs", {True: "Silent", False: "Loud"}, by_the_book=False), Says("Knock-outs are loud")
    ] = True
    civilians_see_far: Annotated[
        bool,
        Offered("Civilians see", {False: inches(CIVILIAN_SIGHT), True: "Any distance"}, by_the_book=True),
        Says("Civilians see any distance"),
    ] = False
    walls_stop_blast: Annotated[
        bool, Offered("Walls stop a blast", {True: "Yes", False: "No"}), Says("Blasts pass through walls")
    ] = True
    grenade_radius: Annotated[
        Number,
        Field(ge=1, le=100),
        Offered("Grenade radius", _lengths(5, 10)),
        Says(lambda reach: f"Grenades reach {inches(reach)}"),
    ] = 10
    premeasure: Annotated[
        bool,
        Offered("Measure a shot", {True: "Before", False: "After"}, row=5, by_the_book=False),
        Says("No measuring before a shot"),
    ] = True
    fog: mission.Fog = False


Reach = Annotated[Number, Field(gt=0, le=400)]
Score = Annotated[Whole, Field(ge=1, le=20)]


class OwnWeaponEntry(homemade.WeaponEntry):
    like: Annotated[str, one_of("weapon", WEAPONS)]
    ranges: Annotated[tuple[Reach, Reach, Reach], numbers(*BANDS)] | None = None
    scores: Annotated[tuple[Score, Score, Score], numbers(*BANDS)] | None = None
    silenced: bool | None = None
    scoped: bool | None = None
    melee: Annotated[Whole, Field(ge=1, le=5)] | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        is_gun = bool(WEAPONS[self.like].ranges)
        if unfit := [key for key in self.changes if (key == "melee") == is_gun]:
            raise ValueError(f"the {self.like} is {'a' if is_gun else 'no'} gun, so it takes no {unfit[0]}")
        if self.ranges and list(self.ranges) != sorted(self.ranges):
            raise ValueError("its ranges run Short, Medium, Long, so none may be less than the one before")
        return self


Bonus = Annotated[Whole, Field(ge=-5, le=5)]


OwnAbilityEntry = homemade.Modifiers[Bonus]


class Profile(Model):
    cool: Stat | None = None
    brains: Stat | None = None
    brawn: Stat | None = None
    weapons: Weapons | None = None
    grenades: Grenades | None = None


class FigureEntry(Dressed, Looping, Profile):
    id: Name
    rank: RankName
    side: Annotated[str, one_of("side", (AGENTS, ANTAGONISTS))] | None = None
    at: Spot
    name: Label = ""
    icon: mission.Icon | None = None
    facing: Bearing = 0
    abilities: tuple[Annotated[str, homemade.own_or(homemade.ABILITIES, one_of("ability", ABILITIES))], ...] = ()
    female: bool = False
    guard: Annotated[str, one_of("kind of Guard", ("static", "mobile"))] | None = None
    patrol: mission.Patrol = ()
    holds: bool = False
    captive: bool = False
    hatch: Spot | None = None
    gadgets: Gadgets = ()
    keys: mission.Keys = ()
    present: bool = True


class ConsoleEntry(mission.TerminalEntry):
    fragile: bool = False


class Deployment(Model):
    guards: bool = False
    cameras: bool = False
    team: Annotated[bool, Offered("The team", {False: "As written", True: "Build it"})] = False
    points: Annotated[Whole, Field(ge=3, le=30)] = 13
    gadgets: Annotated[Whole, Field(ge=0, le=6)] = 0
    zones: tuple[str, ...] = ()
    start: str = ""
    keep_away: Annotated[Number, Field(ge=0, le=400)] = 0


class SpyFile(mission.MissionFile):
    alarm: bool = False
    rules: HouseRules = Field(default_factory=HouseRules)
    deployment: Deployment = Field(default_factory=Deployment)
    weapons: homemade.Defined[OwnWeaponEntry] = Field(default_factory=dict)
    abilities: homemade.Defined[OwnAbilityEntry] = Field(default_factory=dict)
    ranks: dict[RankName, Profile] = Field(default_factory=dict)
    figures: Annotated[tuple[FigureEntry, ...], Field(min_length=1, max_length=500)]
    cameras: Entries[mission.FacingThing] = ()
    vehicles: Entries[mission.FacingThing] = ()
    items: Entries[mission.ItemEntry] = ()
    terminals: Entries[ConsoleEntry] = ()
    containers: Entries[mission.ThingEntry] = ()
