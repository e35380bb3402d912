"""A person as a file gives him, and as a game keeps him. Field names here are stored in saves."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from skirmish.engine.values import Id, Point
from skirmish.systems.common.model import Icon
from skirmish.systems.common.names import called
from skirmish.systems.covert_ops.dossier import ABILITIES, BONES, SKILLS, Dossier, scores
from skirmish.systems.covert_ops.kit import AMMUNITION, ARMOR, FULL_METAL, GUNS
from skirmish.systems.schema import Label, Model, Name, Whole, title_of

_ALIASES = {
    "martialartist": "martial arts", "pistol": "Semi-Auto Pistol", "smg": "Submachine Gun", "vest": "Bullet Proof Vest",
    "glockmodel38": "Glock 38", "semiautorifle": "Rifle", "armourpiercing": "Armor Piercing",
    "jacketedsoftpoint": "Soft Point", "jacketedhollowpoint": "Hollow Point", "glasersafetyslug": "Glaser",
}  # fmt: skip

Score = Annotated[Whole, Field(ge=0, le=200)]
Skill = Annotated[str, AfterValidator(lambda name: called(name, SKILLS, "skill", _ALIASES))]
GunName = Annotated[str, AfterValidator(lambda name: called(name, GUNS, "weapon", _ALIASES))]
AmmunitionName = Annotated[str, AfterValidator(lambda name: called(name, AMMUNITION, "ammunition", _ALIASES))]
ArmorName = Annotated[str, AfterValidator(lambda name: called(name, ARMOR, "armor", _ALIASES))]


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
    damage_bonus: Annotated[Whole, Field(ge=0, le=50)] = 0
    bp: Annotated[Whole, Field(ge=1, le=500)] | None = None
    bones: Annotated[Whole, Field(ge=0, le=20)] | None = None
    weapons: Annotated[tuple[GunName, ...], Field(max_length=20)] = ()
    ammunition: AmmunitionName = FULL_METAL
    armor: ArmorName | None = None
    dr: Annotated[Whole, Field(ge=0, le=100)] | None = None

    @property
    def abilities(self) -> tuple[int | None, ...]:
        return (self.strength, self.dex, self.log, self.wil)

    @model_validator(mode="after")
    def _minor_or_not(self) -> Self:
        rated = [name for name, value in zip(ABILITIES, self.abilities, strict=True) if value is not None]
        rated += [name for name in ("primary", "secondary", "levels") if getattr(self, name)]
        if self.score is not None and rated:
            raise ValueError(f"a minor NPC has one score for everything. Remove score, or {rated[0]}")
        if self.primary and self.primary == self.secondary:
            raise ValueError(f"{self.primary} is both primary and secondary. Choose two skills")
        return self


class Person(NamedTuple):
    id: Id
    name: str
    side: str
    icon: str
    dossier: Dossier
    bp: int
    bones: int
    dr: int = 0
    guns: tuple[tuple[str, int], ...] = ()
    """Each with the rounds in it."""
    ammunition: str = FULL_METAL
    status: Literal["active", "unconscious", "dead", "escaped", "reserve"] = "active"
    actions: int = 0
    """Taken this turn, dodges included."""
    at: Point = (0.0, 0.0)
    facing: float = 0.0

    @property
    def standing(self) -> bool:
        return self.status == "active"

    @property
    def hidden(self) -> bool:
        return False

    @property
    def scores(self) -> dict[str, int]:
        return scores(self.dossier)


def person_of(entry: PersonEntry, side: str) -> Person:
    strength, dex, log, wil = (50 if value is None else value for value in entry.abilities)
    dossier = Dossier(
        (strength, dex, log, wil),
        entry.primary or "",
        entry.secondary or "",
        tuple(sorted(entry.levels.items())),
        entry.score,
        entry.damage_bonus,
        (("bp", entry.bp),) if entry.bp else (),
    )
    return Person(
        entry.id,
        entry.name or title_of(entry.id),
        side,
        entry.icon or ("user" if dossier.minor else "glasses"),
        dossier,
        max(1, scores(dossier)["bp"]),
        BONES * (not dossier.minor) if entry.bones is None else entry.bones,
        ARMOR.get(entry.armor or "", 0) if entry.dr is None else entry.dr,
        tuple((gun, GUNS[gun].rounds) for gun in dict.fromkeys(entry.weapons)),
        entry.ammunition,
    )
