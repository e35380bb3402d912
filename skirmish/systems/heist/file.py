"""The job file and the crew file."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from skirmish.engine.values import counted
from skirmish.rules import homemade, schema
from skirmish.rules.looks import Dressed
from skirmish.rules.mission import file as mission
from skirmish.rules.mission.gadgets import Gadgets
from skirmish.rules.mission.vigil_file import ReactingRules, Watchful
from skirmish.rules.names import kind_of
from skirmish.rules.parameters import Offered, Says, Slider, Span
from skirmish.rules.schema import Bearing, Entries, Label, MemberName, Model, Name, Number, Spot, Whole
from . import book
from .book import CREW, SECURITY

MOST_EARNED = 10_000
"""Of points, and of jobs."""
MOST_MEMBERS = 100
"""On a crew's books, counting those who stay at home."""
MOST_WEAPONS = 50
MOST_TOOLS = 200
MOST_ROUNDS = 9999


def _one_for_each_area(wears: tuple[str, ...]) -> tuple[str, ...]:
    areas = [book.GARMENTS[book.style_and_garment(worn)[1]].area for worn in wears]
    for area, label in book.AREAS.items():
        if areas.count(area) > 1:
            raise ValueError(f"two things are worn on the {label.lower()}. Keep one")
    return wears


def _two_stats(stats: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(stats)) != 2 or len(stats) != 2:
        raise ValueError('name two different stats, such as ["body", "mind"]')
    return stats


Stat = Annotated[Whole, Field(ge=0, le=book.HIGHEST_STAT)]
Calibre = Annotated[str, kind_of("ammunition", book.AMMO, book.ALIASES)]
Rounds = Annotated[Whole, Field(ge=0, le=MOST_ROUNDS)]
PerkName = Annotated[str, kind_of("perk", book.PERKS, book.ALIASES)]
Worn = Annotated[str, AfterValidator(lambda name: " ".join(book.style_and_garment(name)).strip())]
GarmentName = Annotated[str, kind_of("garment", book.GARMENTS, book.ALIASES)]
ToolName = Annotated[str, kind_of("tool", book.GOODS, book.ALIASES)]
_BOOK_WEAPON = kind_of("weapon", [*book.GUNS, *book.EXPLOSIVES, "Chainsaw", "Crowbar"], book.ALIASES)
WeaponName = Annotated[str, homemade.own_or(homemade.WEAPONS, _BOOK_WEAPON, homemade.titled)]
Lock = Annotated[str, schema.one_of("kind of lock", book.LOCKS)]


def _earshot_in_words(squares: float) -> str:
    if not squares:
        return "Nobody hears gunfire, blasts or tools"
    return f"Gunfire carries {squares:g} squares, and tools {squares / 3:.3g}"


class HouseRules(ReactingRules):
    turn_seconds: Annotated[Number, Field(ge=0.5, le=300), Says("A turn is {:g} seconds")] = 2
    roll_equal_succeeds: Annotated[
        bool,
        Offered("A roll equal to the skill", {False: "Fails", True: "Passes"}),
        Says("A roll equal to the skill passes"),
    ] = False
    wake_health: Annotated[
        Number,
        Field(ge=0, le=1),
        Offered("Health on waking", {0.9: "90%", 0.25: "25%"}),
        Says("The unconscious wake at {:.0%} Health"),
    ] = 0.9
    sight: Annotated[
        mission.Distance,
        Offered("Squares that NPCs see", {6: "6", 8: "8", 12: "12", 0: "All"}, row=2),
        Slider("NPC sight", Span(1, 20, unit=" sq", nudge=2, row=1)),
        Says("NPCs see {:g} squares"),
    ] = 0
    arc: Annotated[
        mission.ConeWidth,
        Offered("Width of their view", {90: "90°", 120: "120°", 360: "All round"}, row=3),
        Slider("Width of view", Span(30, 360, step=15, unit="°", nudge=30, row=2)),
        Says("Their view is {:g}° wide"),
    ] = 360
    earshot: Annotated[
        mission.Distance,
        Offered("Gunfire carries", {0: "None", 12: "12", 18: "18", 24: "24"}, row=4),
        Says(_earshot_in_words),
    ] = 18
    patrol_speed: Annotated[
        mission.PatrolSpeed,
        Slider("Patrol speed", Span(0, 12, unit=" sq", nudge=2, row=3)),
        Says(lambda speed: f"Patrols walk {counted(int(speed), 'square')} a round"),
    ] = 4
    lasting_wounds: Annotated[
        bool,
        Offered("Wounds go home", {False: "No", True: "Yes"}),
        Says("A kept crew takes its wounds to the next job"),
    ] = False
    fog: mission.Fog = False


_DICE = re.compile(r"([1-6]?)d(4|6|8|10|12|20)(?:\+(\d\d?))?")


def _damage_code(code: str) -> str:
    if not _DICE.fullmatch(plain := "".join(code.lower().split())):
        raise ValueError('write up to six dice of 4, 6, 8, 10, 12 or 20 sides, such as "2d6" or "1d10+2"')
    return plain


class OwnWeaponEntry(homemade.WeaponEntry):
    like: Annotated[str, kind_of("gun", book.GUNS, book.ALIASES)]
    damage: Annotated[Label, AfterValidator(_damage_code)] | None = None
    accuracy: Annotated[Whole, Field(ge=-10, le=10)] | None = None
    reach: Annotated[Number, Field(ge=1, le=400)] | None = None
    magazine: Annotated[Whole, Field(ge=1, le=500)] | None = None
    calibres: Annotated[tuple[Calibre, ...], Field(min_length=1), AfterValidator(schema.once_each)] | None = None
    size: Annotated[str, schema.one_of("size", ("small", "medium", "large", "huge"))] | None = None
    pounds: Annotated[Whole, Field(ge=0, le=1000)] | None = None
    price: mission.Dollars | None = None

    def gun(self) -> book.Gun:
        changes = self.changes
        if dice := _DICE.fullmatch(self.damage or ""):
            changes["damage"] = book.Damage((int(dice[2]),) * int(dice[1] or 1), int(dice[3] or 0))
        return book.GUNS[self.like]._replace(**changes)

    @model_validator(mode="after")
    def _fires_bullets(self) -> Self:
        if self.damage and book.ROCKET in self.gun().calibres:
            raise ValueError("a rocket's blast is the book's, so it takes no damage")
        return self


Bonus = Annotated[Whole, Field(ge=-10, le=10)]


OwnAbilityEntry = homemade.Modifiers[Bonus]


class Profile(Model):
    body: Stat | None = None
    mind: Stat | None = None
    sense: Stat | None = None
    con: Stat | None = None
    perks: tuple[PerkName, ...] | None = None
    wears: Annotated[tuple[Worn, ...], AfterValidator(_one_for_each_area)] | None = None
    weapons: Annotated[tuple[WeaponName, ...], Field(max_length=MOST_WEAPONS)] | None = None
    tools: Annotated[tuple[ToolName, ...], Field(max_length=MOST_TOOLS)] | None = None
    ammo: Annotated[dict[Calibre, Rounds], BeforeValidator(schema.dotted_keys)] | None = None

    @model_validator(mode="after")
    def _perks_agree(self) -> Self:
        for pair in book.CONFLICTS:
            if set(pair) <= set(self.perks or ()):
                raise ValueError(f"the perks {pair[0]} and {pair[1]} cannot be combined. Keep one")
        return self


class Person(Dressed, Profile):
    name: Label = ""
    icon: mission.Icon | None = None
    female: bool = False
    veteran: Annotated[tuple[Annotated[str, schema.one_of("stat", book.STATS)], ...], AfterValidator(_two_stats)] = (
        book.STATS[:2]
    )
    trained: Calibre | None = None
    points: Annotated[Whole, Field(ge=0, le=MOST_EARNED)] = 0
    jobs: Annotated[Whole, Field(ge=0, le=MOST_EARNED)] = 0
    wounds: Annotated[Number, Field(ge=0, le=100)] = 0
    armor_lost: dict[GarmentName, Annotated[Number, Field(ge=0, le=100)]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _losses_are_worn(self) -> Self:
        worn = [book.style_and_garment(garment)[1] for garment in self.wears or ()]
        for garment in self.armor_lost:
            if garment not in worn:
                raise ValueError(
                    f"armor_lost names the {garment}, which is not in wears. Add it there, or leave it out"
                )
        return self


class Member(Person):
    name: MemberName
    id: Name | None = None
    abilities: mission.OwnAbilities = ()


class CrewFile(homemade.Defining):
    format: Whole = 1
    system: Annotated[str, schema.one_of("system with crews", ("heist",))] = "heist"
    name: Label = ""
    money: mission.Dollars = 0
    weapons: homemade.Defined[OwnWeaponEntry] = Field(default_factory=dict)
    abilities: homemade.Defined[OwnAbilityEntry] = Field(default_factory=dict)
    members: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MOST_MEMBERS)]


class FigureEntry(Watchful, Person):
    id: Name
    side: Annotated[str, schema.one_of("side", (CREW, SECURITY))] = SECURITY
    role: Annotated[str, schema.one_of("role", book.ROLES)] | None = None
    at: Spot
    facing: Bearing = 0
    patrol: mission.Patrol = ()
    keys: mission.Keys = ()
    abilities: mission.OwnAbilities = ()
    suspicion: Annotated[Whole, Field(ge=0, le=4)] = 0
    gadgets: Gadgets = ()
    present: bool = True


class LootEntry(mission.ItemEntry):
    value: mission.Dollars = 0
    weight: Annotated[Number, Field(ge=0, le=1000)] = 0
    lock: Lock | None = None


class MachineEntry(mission.TerminalEntry):
    """One with a `value` is a cash machine."""

    value: mission.Dollars = 0


class TrapEntry(Model):
    id: Name
    kind: Annotated[str, schema.one_of("trap", book.TRAPS)]
    at: Spot
    to: Spot | None = None
    name: Label = ""
    alarm: bool = False
    located: bool = False
    present: bool = True


class Restricted(Model):
    zones: Annotated[tuple[str, ...], Field(min_length=1)]
    dress: tuple[GarmentName, ...] = ()


class City(Model):
    name: Label = ""
    restricted: tuple[Annotated[str, schema.one_of("kind of weapon", book.LAWS)], ...] = ()


class Planning(Model):
    """`points` are what a new character has to spend. The crew `knows` some things without casing the place."""

    crew: Annotated[bool, Offered("Characters", {False: "As written", True: "Build them"})] = False
    market: Annotated[bool, Offered("Shopping", {False: "Skip", True: "Shop"})] = False
    days: Annotated[Whole, Field(ge=0, le=30)] = 0
    points: Annotated[Whole, Field(ge=0, le=1000)] = 0
    knows: Annotated[
        tuple[Annotated[str, schema.one_of("thing to know", ("patrols", "traps"))], ...],
        AfterValidator(schema.once_each),
    ] = ()


class HeistFile(mission.MissionFile):
    night: bool = False
    police_delay: Annotated[mission.Turns, Slider("Police delay", Span(1, 15, nudge=2))] = 5
    points: Annotated[Whole, Field(ge=0, le=1000)] = 10
    rules: HouseRules = Field(default_factory=HouseRules)
    city: City = Field(default_factory=City)
    plan: Planning = Field(default_factory=Planning)
    crew: CrewFile | None = None
    roles: dict[Annotated[str, schema.one_of("role", book.ROLES)], Profile] = Field(default_factory=dict)
    restricted: Annotated[tuple[Restricted, ...], Field(max_length=100)] = ()
    weapons: homemade.Defined[OwnWeaponEntry] = Field(default_factory=dict)
    abilities: homemade.Defined[OwnAbilityEntry] = Field(default_factory=dict)
    locks: dict[str, Lock] = Field(default_factory=dict)
    figures: Annotated[tuple[FigureEntry, ...], Field(min_length=1, max_length=500)]
    items: Entries[LootEntry] = ()
    terminals: Entries[MachineEntry] = ()
    traps: Entries[TrapEntry] = ()
