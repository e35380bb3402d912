"""A mission's file."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.engine.values import inches
from skirmish.rules import homemade
from skirmish.rules.mission import file as mission
from skirmish.rules.mission.gadgets import Gadgets
from skirmish.rules.mission.vigil_file import Looping, UneaseRules
from skirmish.rules.names import kind_of
from skirmish.rules.parameters import SWITCH, Offered, Says, Slider, Span
from skirmish.rules.schema import Bearing, Entries, Model, Name, Spot, Whole, one_of, or_named
from .. import book
from ..book import BEST_COMPUTER, CHALLENGING, CIVILIANS, DIFFICULTIES, ROUTINE, SIDES
from ..file import CampaignFile, Character, CommonRules, GearName, SkillName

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


_MODELS = [name for name in book.WEAPONS if name not in (book.UNARMED, book.GARROTTE, *book.THROWN)]
"""The rest have rules of their own."""


class OwnWeaponEntry(homemade.WeaponEntry):
    like: Annotated[str, kind_of("weapon to copy called", _MODELS, book.ALIASES)]
    dice: Annotated[Whole, Field(ge=1, le=6)] | None = None
    plus: Annotated[Whole, Field(ge=-5, le=20)] | None = None
    band: Annotated[str, one_of("range band", book.BANDS[book.CLOSE :])] | None = None
    rate: Annotated[str, one_of("rate of fire", (book.SINGLE, book.SEMI, book.BURST, book.AUTO))] | None = None
    quiet: bool | None = None
    cost: mission.Dollars | None = None

    def weapon(self) -> book.Weapon:
        changes = self.changes
        if self.band:
            changes["band"] = book.BANDS.index(self.band)
        return book.WEAPONS[self.like]._replace(**changes)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        unfit = [key for key in self.changes if key in ("band", "rate", "quiet")]
        if unfit and book.WEAPONS[self.like].held:
            raise ValueError(f"the {self.like} is no gun, so it takes no {unfit[0]}")
        return self


Bonus = Annotated[Whole, Field(ge=-10, le=10)]


OwnAbilityEntry = homemade.Modifiers[Bonus]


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
    difficulty: Difficulty = ROUTINE
    safe: bool = False
    needs: GearName | None = None
    rating: Annotated[Whole, Field(ge=0, le=BEST_COMPUTER)] = 0
    guards: str = ""
    silent: bool = False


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
