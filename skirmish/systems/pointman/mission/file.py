"""A mission's file."""

from typing import Annotated

from pydantic import Field

from skirmish.engine.values import inches
from skirmish.rules import homemade
from skirmish.rules.mission import file as mission
from skirmish.rules.mission.gadgets import Gadgets
from skirmish.rules.mission.vigil_file import Looping, UneaseRules
from skirmish.rules.parameters import SWITCH, Offered, Says, Slider, Span
from skirmish.rules.schema import Bearing, Entries, Model, Name, Spot, Whole, one_of, or_named
from ..book import BEST_COMPUTER, CHALLENGING, CIVILIANS, DIFFICULTIES, ROUTINE, SIDES
from ..file import CampaignFile, Character, CommonRules, GearName, OwnAbilityEntry, OwnWeaponEntry, SkillName

FALL, MILD_POISON, LETHAL_POISON = "fall", "mild poison", "lethal poison"
HAZARDS = (FALL, "fire", "suffocation", MILD_POISON, LETHAL_POISON)


Difficulty = Annotated[Whole, Field(ge=1, le=40), or_named("difficulty", DIFFICULTIES)]


class HouseRules(UneaseRules, CommonRules):
    fog: mission.Fog = False
    dodge_bullets: Annotated[bool, Offered("Dodging bullets", SWITCH), Says("Bullets can be dodged")] = False
    passive_guards: Annotated[
        bool,
        Offered("Guards on watch", {False: "Roll", True: "Take 3"}),
        Says("Guards on watch take 3, and do not roll"),
    ] = False
    guard_sight: Annotated[
        mission.Distance,
        Slider("Guard sight", Span(0, 20, unit="″", nudge=2, row=2)),
        Says(lambda reach: f"Guards’ cones reach {inches(reach)}"),
    ] = 10
    guard_arc: Annotated[mission.ConeWidth, Says("Cones are {:g}° wide")] = 90
    locks: Annotated[Difficulty, Slider("Locks", Span(5, 16, nudge=2)), Says("A lock takes a total of {}")] = (
        CHALLENGING
    )


class FigureEntry(Looping, Character):
    id: Name
    side: Annotated[str, one_of("side", (*SIDES, CIVILIANS))]
    at: Spot
    facing: Bearing = 0
    patrol: mission.Patrol = ()
    holds: bool = False
    captive: bool = False
    gadgets: Gadgets = ()
    keys: mission.Keys = ()
    abilities: mission.OwnAbilities = ()
    present: bool = True


class Task(mission.TerminalEntry):
    """With a `rating` it is a System, or a Program that `guards` one. With no `skill` either, it needs no roll."""

    skill: SkillName | None = None
    other_skills: Annotated[tuple[SkillName, ...], Field(max_length=10)] = ()
    difficulty: Difficulty = ROUTINE
    safe: bool = False
    needs: GearName | None = None
    rating: Annotated[Whole, Field(ge=0, le=BEST_COMPUTER)] = 0
    guards: str = ""
    silent: bool = False

    @property
    def skills(self) -> tuple[str, ...]:
        """Any one of them will do."""
        return (self.skill, *self.other_skills) if self.skill else ()


class Hazard(Model):
    zone: str
    kind: Annotated[str, one_of("hazard", HAZARDS)]
    yards: Annotated[Whole, Field(ge=3, le=30)] = 3


class PointmanFile(mission.MissionFile, CampaignFile):
    alarm: bool = True
    ambush: Annotated[str, one_of("side", SIDES)] | None = None
    rules: HouseRules = Field(default_factory=HouseRules)
    weapons: homemade.Defined[OwnWeaponEntry] = Field(default_factory=dict)
    abilities: homemade.Defined[OwnAbilityEntry] = Field(default_factory=dict)
    figures: Entries[FigureEntry] = ()
    items: Entries[mission.StoredItem] = ()
    terminals: Entries[Task] = ()
    cameras: Entries[mission.FacingThing] = ()
    hazards: Entries[Hazard] = ()
