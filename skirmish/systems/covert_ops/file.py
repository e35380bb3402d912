"""What the files of both games have: people, and the `[build]` table that says how operatives are made."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from skirmish.rules.mission.file import Icon
from skirmish.rules.names import called
from skirmish.rules.parameters import Tunable
from skirmish.rules.schema import Label, Model, Name, Whole, one_of
from skirmish.systems.covert_ops import book

_ALIASES = {**book.ALIASES, "martialartist": "martial arts", "traveller": book.TRAVELER}

Score = Annotated[Whole, Field(ge=0, le=200)]
Skill = Annotated[str, AfterValidator(lambda name: called(name, book.SKILLS, "skill", _ALIASES))]
WeaponName = Annotated[
    str, AfterValidator(lambda name: called(name, (*book.GUNS, *book.HAND_WEAPONS), "weapon", _ALIASES))
]
GrenadeName = Annotated[str, AfterValidator(lambda name: called(name, book.GRENADES, "grenade", _ALIASES))]
Maneuver = Annotated[str, AfterValidator(lambda name: called(name, book.MANEUVERS, "maneuver", {}))]
AmmunitionName = Annotated[str, AfterValidator(lambda name: called(name, book.AMMUNITION, "ammunition", _ALIASES))]
ArmorName = Annotated[str, AfterValidator(lambda name: called(name, book.ARMOR, "armor", _ALIASES))]
Lifestyle = Annotated[str, AfterValidator(lambda name: called(name, book.LIFESTYLES, "lifestyle", _ALIASES))]


class PersonEntry(Model):
    id: Name
    name: Label = ""
    icon: Icon | None = None
    strength: Annotated[Score | None, Field(alias="str")] = None
    dex: Score | None = None
    log: Score | None = None
    wil: Score | None = None
    primary: Skill | None = None
    secondary: Skill | None = None
    levels: dict[Skill, Annotated[Whole, Field(ge=0, le=6)]] = Field(default_factory=dict)
    score: Score | None = None
    damage_bonus: Annotated[Whole, Field(ge=0, le=50)] | None = None
    bp: Annotated[Whole, Field(ge=1, le=500)] | None = None
    bones: Annotated[Whole, Field(ge=0, le=20)] | None = None
    weapons: Annotated[tuple[WeaponName, ...], Field(max_length=20)] = ()
    ammunition: AmmunitionName = book.FULL_METAL
    armor: ArmorName | None = None
    dr: Annotated[Whole, Field(ge=0, le=100)] | None = None
    init: Annotated[Whole, Field(ge=1, le=4)] | None = None
    mov: Annotated[Whole, Field(ge=0, le=50)] | None = None
    maneuvers: Annotated[tuple[Maneuver, ...], Field(max_length=30)] = ()
    talent: Annotated[str, one_of("talent", book.TALENTS)] | None = None
    lifestyle: Lifestyle | None = None
    heavier_caliber: bool = False
    reloads: Annotated[Whole, Field(ge=0, le=99)] = 1
    grenades: dict[GrenadeName, Annotated[Whole, Field(ge=0, le=99)]] = Field(default_factory=dict)

    @property
    def abilities(self) -> tuple[int | None, ...]:
        return (self.strength, self.dex, self.log, self.wil)

    @model_validator(mode="after")
    def _minor_or_not(self) -> Self:
        rated = [name for name, value in zip(book.ABILITIES, self.abilities, strict=True) if value is not None]
        rated += [name for name in ("primary", "secondary", "levels") if getattr(self, name)]
        if self.score is not None and rated:
            raise ValueError(f"a minor NPC has one score for everything. Remove score, or {rated[0]}")
        if self.primary and self.primary == self.secondary:
            raise ValueError(f"{self.primary} is both primary and secondary. Choose two skills")
        return self


WRITTEN, ROLLED, PRIORITIZED, FIXED = "written", "rolled", "prioritized", "fixed"
ALLOWANCE, MONEY = "allowance", "money"


def _method(name: str) -> str:
    return called(name, (WRITTEN, ROLLED, PRIORITIZED, FIXED), "way of finding abilities", {"prioritised": PRIORITIZED})


class Building(Model):
    abilities: Annotated[
        str,
        AfterValidator(_method),
        Tunable("Operatives", {WRITTEN: "Ready", ROLLED: "Roll", PRIORITIZED: "Prioritize", FIXED: "Fixed"}),
    ] = WRITTEN
    kit: Annotated[
        str,
        one_of("way of paying for kit", (ALLOWANCE, MONEY)),
        Tunable("Their kit is bought with", {ALLOWANCE: "Allowance", MONEY: "Money"}),
    ] = ALLOWANCE
    allowance: Annotated[Whole, Field(ge=0, le=99)] = 6
    levels: Annotated[Whole, Field(ge=1, le=60)] = 1

    @property
    def wanted(self) -> bool:
        return self.abilities != WRITTEN
