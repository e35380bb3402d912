"""An operation's file, and a cell's."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from skirmish.engine.values import counted, inches
from skirmish.rules import homemade, schema
from skirmish.rules.looks import Dressed
from skirmish.rules.mission.file import (
    ICONS,
    FacingThing,
    ItemEntry,
    Keys,
    MissionFile,
    OwnAbilities,
    Patrol,
    TerminalEntry,
    ThingEntry,
)
from skirmish.rules.mission.gadgets import Gadgets
from skirmish.rules.mission.vigil_file import Looping, UneaseRules
from skirmish.rules.parameters import SWITCH, Offered, Says, Slider, Span
from skirmish.rules.schema import Bearing, Entries, Label, MemberName, Model, Name, Number, Spot, Whole
from . import book
from .book import MASS


def _by_name(asset: Any) -> Any:
    return {"name": asset} if isinstance(asset, str) else asset


Icon = Annotated[str, schema.one_of("icon", (*ICONS, "brain", "telescope", "dumbbell", "radar", "circle-off"))]
Stat = Annotated[Whole, Field(ge=-5, le=5)]
Grams = Annotated[Number, Field(gt=0, le=MASS.amount(len(MASS.labels) - 1))]
Tags = Annotated[tuple[Annotated[str, schema.one_of("tag", book.TAGS)], ...], AfterValidator(schema.once_each)]
Codes = Annotated[tuple[str, ...], Field(max_length=100)]


class HouseRules(UneaseRules):
    burnout_at: Annotated[
        Whole,
        Field(ge=1, le=20),
        Offered("Burn out at", {5: "5 stress", 6: "6 stress"}),
        Slider("Stress that burns out", Span(3, 9)),
        Says("An agent burns out at {} stress"),
    ] = 6
    push_cap: Annotated[
        Whole,
        Field(ge=0, le=20),
        Offered("The largest push", {6: "6 dice", 20: "20 dice"}, row=2, reading=book.dice_in_words),
        Slider("The largest push", Span(0, 10, nudge=3, row=4)),
        Says(lambda dice: f"A push is {book.dice_in_words(dice)} at most"),
    ] = 20
    fog: Annotated[bool, Offered("Fog of war", SWITCH, row=1), Says("No fog: every watcher and his next move show")] = (
        True
    )
    pool_dice: Annotated[
        Whole,
        Field(ge=1, le=10),
        Slider("Dice in a pool", Span(1, 8, row=1)),
        Says(lambda dice: f"A pool is {book.dice_in_words(dice)}"),
    ] = 4
    notices: Annotated[
        Whole,
        Field(ge=1, le=20),
        Slider("Notices that expose the cell", Span(1, 6, row=2)),
        Says(lambda times: f"Being noticed {'once' if times == 1 else counted(times, 'time')} fails the operation"),
    ] = 3
    watcher_sight: Annotated[
        Number,
        Field(ge=1, le=100),
        Slider("Watchers’ sight", Span(4, 20, unit="″", nudge=2, row=3)),
        Says(lambda reach: f"Watchers and cameras see {inches(reach)}"),
    ] = 10


class AssetEntry(Model):
    """One of the book's needs no `tags`."""

    name: Label
    tags: Tags = ()

    @model_validator(mode="after")
    def _is_of_use(self) -> Self:
        if not self.name:
            raise ValueError('give the Asset a name, such as "Safe House"')
        if not self.tags and schema.fold(self.name) not in map(schema.fold, book.ASSETS):
            fix = schema.suggestion(self.name, book.ASSETS)
            raise ValueError(f'there is no Asset "{self.name}". {fix} One of your own needs tags, such as ["lock"].')
        return self


Asset = Annotated[AssetEntry, BeforeValidator(_by_name)]
Assets = Annotated[tuple[Asset, ...], Field(max_length=50)]


class Psychic(Dressed):
    """The stats are as they were assigned. `scarred` is the lasting penalty of a second burn-out."""

    icon: Icon | None = None
    tp: Stat = 0
    esp: Stat = 0
    pk: Stat = 0
    talents: Annotated[
        tuple[Annotated[str, schema.one_of("Talent", book.TALENTS)], ...], AfterValidator(schema.once_each)
    ] = ()
    burnouts: Annotated[Whole, Field(ge=0, lt=book.LAST_BURNOUT)] = 0
    scarred: bool = False
    stress: Annotated[Whole, Field(ge=0, le=19)] = 0


Bonus = Annotated[Whole, Field(ge=-3, le=3)]


class OwnAbilityEntry(homemade.AbilityEntry):
    tp: Bonus = 0
    esp: Bonus = 0
    pk: Bonus = 0


class Member(Psychic):
    name: MemberName
    id: Name | None = None
    abilities: OwnAbilities = ()


class CellFile(homemade.Defining):
    format: Whole = 1
    system: Annotated[str, schema.one_of("system with cells", ("psirarchy",))] = "psirarchy"
    name: Label = ""
    assets: Assets = ()
    abilities: homemade.Defined[OwnAbilityEntry] = Field(default_factory=dict)
    members: Annotated[tuple[Member, ...], Field(min_length=1, max_length=book.LARGEST_CELL)]


class FigureEntry(Looping, Psychic):
    id: Name
    name: Label = ""
    side: Annotated[str, schema.one_of("side", book.SIDES)]
    role: Annotated[str, schema.one_of("role", book.ROLES)] | None = None
    at: Spot
    facing: Bearing = 0
    patrol: Patrol = ()
    knows: Codes = ()
    keys: Keys = ()
    abilities: OwnAbilities = ()
    tags: Tags | None = None
    gadgets: Gadgets = ()
    present: bool = True


class CameraEntry(FacingThing):
    tags: Tags | None = None


class Terminal(TerminalEntry):
    """One with `grams` is a switch, which can be thrown from afar. A `coded` one needs its code first."""

    coded: bool = False
    grams: Grams | None = None
    tags: Tags | None = None


class Prop(ThingEntry):
    """An object to rattle or burn. It `recalls` the codes that were used beside it, `ago` seconds since."""

    grams: Grams = 100
    recalls: Codes = ()
    ago: Annotated[Number, Field(gt=0, le=book.PAST.amount(len(book.PAST.labels) - 1))] = 100


class Obstacle(Model):
    """What holds a door fast."""

    id: Name
    door: str
    kind: Annotated[str, schema.one_of("kind of obstacle", (book.LOCK, book.WEIGHT))] = book.LOCK
    name: Label = ""
    grams: Grams | None = None
    tags: Tags | None = None
    present: bool = True


class OperationFile(MissionFile):
    rules: HouseRules = Field(default_factory=HouseRules)
    build: Annotated[bool, Offered("The agents", {False: "Ready", True: "Build"})] = False
    cell: CellFile | None = None
    assets: Assets = ()
    prize: Asset | None = None
    abilities: homemade.Defined[OwnAbilityEntry] = Field(default_factory=dict)
    figures: Entries[FigureEntry] = ()
    cameras: Entries[CameraEntry] = ()
    items: Entries[ItemEntry] = ()
    terminals: Entries[Terminal] = ()
    props: Entries[Prop] = ()
    obstacles: Entries[Obstacle] = ()
