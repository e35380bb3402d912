"""The parts of a file that missions, chases and kept teams share."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.engine.values import signed
from skirmish.rules import homemade
from skirmish.rules.looks import Dressed
from skirmish.rules.mission.file import Dollars, Icon, OwnAbilities
from skirmish.rules.names import kind_of
from skirmish.rules.parameters import Offered, Says, Slider, Span
from skirmish.rules.schema import Label, MemberName, Model, Name, Whole, numbers, one_of, or_named
from skirmish.rules.system import ScenarioFile
from . import book

MOST = 99


Level = Annotated[Whole, Field(ge=0, le=20)]
Count = Annotated[Whole, Field(ge=0, le=MOST)]
SkillName = Annotated[str, kind_of("skill", book.SKILLS, book.ALIASES)]
TalentName = Annotated[str, kind_of("talent", (*book.TALENTS, *book.STORY_TALENTS), book.ALIASES)]
WeaponName = Annotated[str, homemade.own_or(homemade.WEAPONS, kind_of("weapon", book.WEAPONS, book.ALIASES))]
GearName = Annotated[str, kind_of("piece of gear", book.GEAR, book.ALIASES)]
Causes = Annotated[tuple[Name, ...], Field(max_length=20)]
_Levels = Annotated[tuple[Level, Level, Level], numbers("Pointman", "Hacker", "Thief")]
Group = Annotated[_Levels, or_named("group template", book.TEMPLATES)]


class Character(Dressed):
    """Whatever is left out is that of the stock `npc`, or else follows from the attributes."""

    name: Label = ""
    icon: Icon | None = None
    npc: Annotated[str, kind_of("stock NPC", book.NPCS, book.ALIASES)] | None = None
    pointman: Level | None = None
    hacker: Level | None = None
    thief: Level | None = None
    skills: Annotated[tuple[SkillName, ...], Field(max_length=MOST)] | None = None
    talents: Annotated[tuple[TalentName, ...], Field(max_length=MOST)] | None = None
    causes: Causes | None = None
    enemy_of: Causes = ()
    weapons: Annotated[tuple[WeaponName, ...], Field(max_length=MOST)] | None = None
    armor: Annotated[str, kind_of("armor", (*book.ARMOR, "none"), book.ALIASES)] | None = None
    gear: Annotated[tuple[GearName, ...], Field(max_length=MOST)] | None = None
    computer: Annotated[Whole, Field(ge=0, le=book.BEST_COMPUTER)] = 0
    hp: Annotated[Whole, Field(ge=1, le=999)] | None = None
    wounds: Annotated[Whole, Field(ge=0, le=998)] = 0
    defense: Count | None = None
    fate: Count | None = None
    exposure: Count = 0
    days_cooling: Annotated[Whole, Field(ge=0, le=36_500)] = 0
    advances: Count = 0
    missions: Count = 0
    major: bool = False


_MODELS = [name for name in book.WEAPONS if name not in (book.UNARMED, book.GARROTTE, *book.THROWN)]
"""The rest have rules of their own."""


class OwnWeaponEntry(homemade.WeaponEntry):
    like: Annotated[str, kind_of("weapon to copy called", _MODELS, book.ALIASES)]
    dice: Annotated[Whole, Field(ge=1, le=6)] | None = None
    plus: Annotated[Whole, Field(ge=-5, le=20)] | None = None
    band: Annotated[str, one_of("range band", book.BANDS[book.CLOSE :])] | None = None
    rate: Annotated[str, one_of("rate of fire", (book.SINGLE, book.SEMI, book.BURST, book.AUTO))] | None = None
    quiet: bool | None = None
    cost: Dollars | None = None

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


class Member(Character):
    name: MemberName
    abilities: OwnAbilities = ()


class TeamFile(homemade.Defining):
    format: Whole = 1
    system: Annotated[str, one_of("system with teams", ("pointman", "pointman-chase"))] = "pointman"
    name: Label = ""
    group: Group | None = None
    weapons: homemade.Defined[OwnWeaponEntry] = Field(default_factory=dict)
    abilities: homemade.Defined[OwnAbilityEntry] = Field(default_factory=dict)
    members: Annotated[tuple[Member, ...], Field(min_length=1, max_length=20)]


class CommonRules(Model):
    opposition_bonus: Annotated[
        Whole,
        Field(ge=-10, le=10),
        Slider("The opposition’s checks", Span(-4, 4, row=1)),
        Says(lambda bonus: f"The opposition’s checks are at {signed(bonus)}"),
    ] = 0


class CampaignFile(ScenarioFile):
    """The keys about the agents as a team."""

    genre: Annotated[
        str, one_of("genre", book.GENRES), Offered("Genre", {name: genre.title for name, genre in book.GENRES.items()})
    ] = "ace"
    group: Group | None = None
    team: TeamFile | None = None
    build: Annotated[bool, Offered("The agents", {False: "As written", True: "Build them"}, row=1)] = False
    requisition: Dollars = 0
    rest_days: Annotated[Whole, Field(ge=0, le=36_500)] = 30
