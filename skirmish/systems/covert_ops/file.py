"""What the files of both games have: people, and the `[build]` table that says how operatives are made."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.rules import homemade
from skirmish.rules.looks import Dressed
from skirmish.rules.mission.file import Icon
from skirmish.rules.names import kind_of
from skirmish.rules.parameters import Offered
from skirmish.rules.schema import Label, Model, Name, Whole, one_of
from . import book

_ALIASES = {**book.ALIASES, "martialartist": "martial arts", "traveller": book.TRAVELER}

Score = Annotated[Whole, Field(ge=0, le=200)]
Skill = Annotated[str, kind_of("skill", book.SKILLS, _ALIASES)]
_BOOK_WEAPON = kind_of("weapon", (*book.GUNS, *book.HAND_WEAPONS), _ALIASES)
WeaponName = Annotated[str, homemade.own_or(homemade.WEAPONS, _BOOK_WEAPON, homemade.titled)]
GrenadeName = Annotated[str, kind_of("grenade", book.GRENADES, _ALIASES)]
Maneuver = Annotated[str, kind_of("maneuver", book.MANEUVERS, {})]
AmmunitionName = Annotated[str, kind_of("ammunition", book.AMMUNITION, _ALIASES)]
ArmorName = Annotated[str, kind_of("armor", book.ARMOR, _ALIASES)]
Lifestyle = Annotated[str, kind_of("lifestyle", book.LIFESTYLES, _ALIASES)]


class Character(Dressed):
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
    def ability_scores(self) -> tuple[int | None, ...]:
        return (self.strength, self.dex, self.log, self.wil)

    @model_validator(mode="after")
    def _minor_or_not(self) -> Self:
        rated = [name for name, value in zip(book.ABILITIES, self.ability_scores, strict=True) if value is not None]
        rated += [name for name in ("primary", "secondary", "levels") if getattr(self, name)]
        if self.score is not None and rated:
            raise ValueError(f"a minor NPC has one score for everything. Remove score, or {rated[0]}")
        if self.primary and self.primary == self.secondary:
            raise ValueError(f"{self.primary} is both primary and secondary. Choose two skills")
        return self


class _Identified(Model):
    id: Name


class PersonEntry(Character, _Identified):
    pass


WRITTEN, ROLLED, PRIORITIZED, FIXED = "written", "rolled", "prioritized", "fixed"
ALLOWANCE, MONEY = "allowance", "money"


_METHODS = kind_of("way of finding abilities", (WRITTEN, ROLLED, PRIORITIZED, FIXED), {"prioritised": PRIORITIZED})


class Building(Model):
    abilities: Annotated[
        str,
        _METHODS,
        Offered("Operatives", {WRITTEN: "Ready", ROLLED: "Roll", PRIORITIZED: "Prioritize", FIXED: "Fixed"}),
    ] = WRITTEN
    kit: Annotated[
        str,
        one_of("way of paying for kit", (ALLOWANCE, MONEY)),
        Offered("Their kit is bought with", {ALLOWANCE: "Allowance", MONEY: "Money"}),
    ] = ALLOWANCE
    allowance: Annotated[Whole, Field(ge=0, le=99)] = 6
    levels: Annotated[Whole, Field(ge=1, le=60)] = 1

    @property
    def wanted(self) -> bool:
        return self.abilities != WRITTEN
