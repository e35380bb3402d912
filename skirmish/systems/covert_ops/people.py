"""A person as a file gives him, and as a game keeps him. Field names here are stored in saves."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from skirmish.engine.values import Id, Point
from skirmish.rules.mission.file import Icon
from skirmish.rules.mission.state import Status
from skirmish.rules.names import called
from skirmish.rules.schema import Label, Model, Name, Whole, one_of, title_of
from skirmish.rules.updates import changer
from skirmish.systems.covert_ops.dossier import ABILITIES, BONES, SKILLS, TALENTS, Dossier, dex_bonus, scores
from skirmish.systems.covert_ops.kit import (
    ALIASES,
    AMMUNITION,
    ARMOR,
    FULL_METAL,
    GRENADES,
    GUNS,
    HAND_WEAPONS,
    LIFESTYLES,
    PISTOLS,
    TRAVELER,
)
from skirmish.systems.covert_ops.maneuvers import AKIMBO, CASTING, MANEUVERS

_ALIASES = {**ALIASES, "martialartist": "martial arts", "traveller": TRAVELER}

Score = Annotated[Whole, Field(ge=0, le=200)]
Skill = Annotated[str, AfterValidator(lambda name: called(name, SKILLS, "skill", _ALIASES))]
WeaponName = Annotated[str, AfterValidator(lambda name: called(name, (*GUNS, *HAND_WEAPONS), "weapon", _ALIASES))]
GrenadeName = Annotated[str, AfterValidator(lambda name: called(name, GRENADES, "grenade", _ALIASES))]
Maneuver = Annotated[str, AfterValidator(lambda name: called(name, MANEUVERS, "maneuver", {}))]
AmmunitionName = Annotated[str, AfterValidator(lambda name: called(name, AMMUNITION, "ammunition", _ALIASES))]
ArmorName = Annotated[str, AfterValidator(lambda name: called(name, ARMOR, "armor", _ALIASES))]
Lifestyle = Annotated[str, AfterValidator(lambda name: called(name, LIFESTYLES, "lifestyle", _ALIASES))]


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
    ammunition: AmmunitionName = FULL_METAL
    armor: ArmorName | None = None
    dr: Annotated[Whole, Field(ge=0, le=100)] | None = None
    init: Annotated[Whole, Field(ge=1, le=4)] | None = None
    mov: Annotated[Whole, Field(ge=0, le=50)] | None = None
    maneuvers: Annotated[tuple[Maneuver, ...], Field(max_length=30)] = ()
    talent: Annotated[str, one_of("talent", TALENTS)] | None = None
    lifestyle: Lifestyle | None = None
    heavier_caliber: bool = False
    reloads: Annotated[Whole, Field(ge=0, le=99)] = 1
    grenades: dict[GrenadeName, Annotated[Whole, Field(ge=0, le=99)]] = Field(default_factory=dict)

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
    status: Status = "active"
    actions: int = 0
    """Taken this turn, dodges included."""
    at: Point = (0.0, 0.0)
    facing: float = 0.0
    heavier_caliber: bool = False
    hand_weapon: str = ""
    grenades: tuple[str, ...] = ()
    reloads: int = 1
    lifestyle: str = ""
    excused: bool = False
    """He has had this mission's use of Well-Maintained Firearm."""
    traced: bool = False
    """He has fired a burst this turn."""
    # The rest matter only in a firefight.
    body: tuple[int, ...] = ()
    """The BP left in each hit location, if those are in use."""
    bound: bool = False
    working: Id = ""
    botched: tuple[Id, ...] = ()
    drop: tuple[Id, str] | None = None
    """Whom he has dead to rights, and with which gun."""
    heard: tuple[str, ...] = ()
    """The kinds of talk that will not work on him again."""
    hesitant: bool = False
    stunned: bool = False
    swayed: bool = False
    quick: bool = False
    # These last one turn.
    moved: bool = False
    ran: bool = False
    aimed: bool = False
    snapped: bool = False
    wild: bool = False
    called: str = ""
    pain: Literal["", "mastered", "overcome"] = ""
    """How this turn's WIL check for a disabled limb went, if he has made one."""

    @property
    def standing(self) -> bool:
        return self.status == "active"

    @property
    def hidden(self) -> bool:
        return False

    @property
    def scores(self) -> dict[str, int]:
        return scores(self.dossier)

    def knows(self, maneuver: str) -> bool:
        return maneuver in self.dossier.maneuvers

    def magazine(self, gun: str) -> int:
        return GUNS[gun].rounds * (2 if gun in PISTOLS and self.knows(AKIMBO) else 1)


change = changer(Person, Person._replace)


_FOR_A_TURN = ("actions", "moved", "ran", "aimed", "traced", "snapped", "wild", "called", "quick", "pain")
_FRESH = {name: Person._field_defaults[name] for name in _FOR_A_TURN}


def refreshed(person: Person) -> Person:
    """Without all that lasts only a turn."""
    return person._replace(**_FRESH)


def armed(person: Person, weapons: Iterable[str], grenades: Mapping[str, int], reloads: int) -> Person:
    weapons = dict.fromkeys(weapons)
    return person._replace(
        guns=tuple((gun, person.magazine(gun)) for gun in weapons if gun in GUNS),
        hand_weapon=next((weapon for weapon in weapons if weapon in HAND_WEAPONS), ""),
        grenades=tuple(kind for kind in GRENADES for _ in range(grenades.get(kind, 0))),
        reloads=reloads + person.knows(CASTING),
    )


def person_of(entry: PersonEntry, side: str) -> Person:
    strength, dex, log, wil = (50 if value is None else value for value in entry.abilities)
    dossier = Dossier(
        (strength, dex, log, wil),
        entry.primary or "",
        entry.secondary or "",
        tuple(sorted(entry.levels.items())),
        entry.score,
        dex_bonus(dex) if entry.damage_bonus is None else entry.damage_bonus,
        tuple((name, value) for name in ("bp", "init", "mov") if (value := getattr(entry, name)) is not None),
        tuple(dict.fromkeys(entry.maneuvers)),
        talent=entry.talent or "",
    )
    person = Person(
        entry.id,
        entry.name or title_of(entry.id),
        side,
        entry.icon or ("user" if dossier.minor else "glasses"),
        dossier,
        max(1, scores(dossier)["bp"]),
        BONES * (not dossier.minor) if entry.bones is None else entry.bones,
        ARMOR.get(entry.armor or "", 0) if entry.dr is None else entry.dr,
        ammunition=entry.ammunition,
        heavier_caliber=entry.heavier_caliber,
        lifestyle=entry.lifestyle or "",
    )
    return armed(person, entry.weapons, entry.grenades, entry.reloads)
