"""A firefight's file."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.engine.values import signed
from skirmish.rules import homemade
from skirmish.rules.mission.file import (
    ConeWidth,
    Distance,
    Fog,
    Keys,
    MissionFile,
    OwnAbilities,
    Patrol,
    PatrolSpeed,
    StoredItem,
    TerminalEntry,
)
from skirmish.rules.mission.gadgets import Gadgets
from skirmish.rules.mission.vigil_file import UneaseRules, Watchful
from skirmish.rules.names import kind_of
from skirmish.rules.parameters import SWITCH, Offered, Says, Slider, Span
from skirmish.rules.schema import Bearing, Entries, Label, MemberName, Spot, Whole, one_of
from ..book import ALIASES, BANDS, GUNS
from ..file import Building, Character, PersonEntry, Skill

AGENTS, OPPOSITION = SIDES = ("agents", "opposition")

MOST_MEMBERS = 20

Shift = Annotated[Whole, Field(ge=-100, le=100)]


class HouseRules(UneaseRules):
    fog: Fog = False
    hit_locations: Annotated[
        bool, Offered("Hit locations", SWITCH), Says("Hit locations: nine parts, each with full BP")
    ] = False
    initiative_cards: Annotated[
        bool, Offered("Initiative", {False: "Dice", True: "Cards"}), Says("Initiative by cards, with Wild and Skip")
    ] = False
    opposition_bonus: Annotated[
        Shift,
        Slider("Minor NPCs’ scores", Span(-30, 30, step=5, nudge=5, row=1)),
        Says(lambda bonus: f"The opposition’s minor NPCs are at {signed(bonus)}"),
    ] = 0
    guard_sight: Annotated[
        Distance, Slider("Guard sight", Span(0, 20, nudge=2, row=2)), Says("Guards’ cones reach {:g} spaces")
    ] = 8
    guard_arc: Annotated[ConeWidth, Says("Cones are {:g}° wide")] = 90
    patrol_speed: Annotated[PatrolSpeed, Says("Patrols walk {:g} spaces a turn")] = 5


class OwnWeaponEntry(homemade.WeaponEntry):
    like: Annotated[str, kind_of("gun", GUNS, ALIASES)]
    dice: Annotated[Whole, Field(ge=1, le=6)] | None = None
    plus: Annotated[Whole, Field(ge=-20, le=50)] | None = None
    reach: Annotated[str, one_of("range band", BANDS)] | None = None
    rounds: Annotated[Whole, Field(ge=1, le=500)] | None = None
    accuracy: Annotated[Whole, Field(ge=-50, le=50)] | None = None
    bursts: bool | None = None
    conceal: Annotated[Whole, Field(ge=-50, le=50)] | None = None


Bonus = Annotated[Whole, Field(ge=-50, le=50)]


OwnAbilityEntry = homemade.Modifiers[Bonus]


class FigureEntry(Watchful, PersonEntry):
    side: Annotated[str, one_of("side", SIDES)]
    at: Spot
    facing: Bearing = 0
    holds: bool = False
    patrol: Patrol = ()
    checkpoint: str = ""
    silencer: bool = False
    knows: Annotated[tuple[str, ...], Field(max_length=100)] = ()
    gadgets: Gadgets = ()
    keys: Keys = ()
    abilities: OwnAbilities = ()
    present: bool = True


class TaskEntry(TerminalEntry):
    """An extended action, or with no `points` something that only has to be used."""

    skill: Skill = "thief"
    modifier: Shift = 0
    points: Annotated[Whole, Field(ge=0, le=20)] = 0


class Member(Character):
    name: MemberName
    silencer: bool = False
    wounds: Annotated[Whole, Field(ge=0, le=499)] = 0
    abilities: OwnAbilities = ()

    @model_validator(mode="after")
    def _is_an_operative(self) -> Self:
        if self.score is not None:
            raise ValueError("a score makes a minor NPC, and a team holds only operatives. Give him abilities")
        return self


class TeamFile(homemade.Defining):
    format: Whole = 1
    system: Annotated[str, one_of("system with such teams", ("covert-ops",))] = "covert-ops"
    name: Label = ""
    weapons: homemade.Defined[OwnWeaponEntry] = Field(default_factory=dict)
    abilities: homemade.Defined[OwnAbilityEntry] = Field(default_factory=dict)
    members: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MOST_MEMBERS)]


class FirefightFile(MissionFile):
    alarm: bool = True
    public: Annotated[tuple[str, ...], Field(max_length=2000)] = ()
    rules: HouseRules = Field(default_factory=HouseRules)
    team: TeamFile | None = None
    build: Building = Field(default_factory=Building)
    weapons: homemade.Defined[OwnWeaponEntry] = Field(default_factory=dict)
    abilities: homemade.Defined[OwnAbilityEntry] = Field(default_factory=dict)
    figures: Entries[FigureEntry] = ()
    items: Entries[StoredItem] = ()
    terminals: Entries[TaskEntry] = ()
