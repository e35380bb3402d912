"""The parts of a scenario file that every system played on a map has: things, objectives and triggers."""

from typing import Annotated

from pydantic import Field

from skirmish.rules import homemade
from skirmish.rules.parameters import SWITCH, Offered, Says
from skirmish.rules.schema import Bearing, Entries, Label, Model, Name, Number, Spot, Text, Whole, one_of
from skirmish.rules.system import ScenarioFile

ALWAYS = 100

Turns = Annotated[Whole, Field(ge=0, le=1000)]
Dollars = Annotated[Whole, Field(ge=0, le=10**9)]
Distance = Annotated[Number, Field(ge=0, le=400)]
ConeWidth = Annotated[Number, Field(ge=1, le=360)]
PatrolSpeed = Annotated[Number, Field(ge=0, le=20)]
Patrol = Annotated[tuple[Spot, ...], Field(max_length=50)]
Keys = Annotated[tuple[str, ...], Field(max_length=2000)]
OwnAbilities = Annotated[
    tuple[Annotated[str, homemade.own_or(homemade.ABILITIES, one_of("ability", ()))], ...], Field(max_length=50)
]
"""For a book that has no list of that name."""
Fog = Annotated[bool, Offered("Fog of war", SWITCH, row=1), Says("Fog: you see only what your figures see")]

ICONS = ("glasses", "key-round", "martini", "venetian-mask", "star", "crown", "shield", "swords", "user", "atom")
ITEM_ICONS = ("briefcase", "film", "gem", "file-text", "key-round", "atom", "banknote", "crown", "image")
OBJECTIVES = ("take", "use", "reach", "defeat", "protect", "escort", "escape", "survive", "quiet", "hold", "deliver")
CONDITIONS = ("start", "turn", "alarm", "objective", "enter", "fall", "unlock")
VARIATIONS = ("posts", "key", "place", "doors", "exit")
MOST_CANDIDATES = 20

TimeOfDay = Annotated[str, one_of("time", ("day", "night"))]
Icon = Annotated[str, one_of("icon", ICONS)]


class Effects(Model):
    say: Text = ""
    alarm: bool = False
    arrive: tuple[str, ...] = ()
    unlock: tuple[str, ...] = ()
    lock: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    darken: tuple[str, ...] = ()
    light: tuple[str, ...] = ()


class ThingEntry(Model):
    id: Name
    at: Spot
    name: Label = ""
    present: bool = True


class FacingThing(ThingEntry):
    """A camera or a vehicle."""

    facing: Bearing = 0


class ItemEntry(ThingEntry):
    icon: Annotated[str, one_of("icon", ITEM_ICONS)] = "briefcase"
    keys: Keys = ()


class StoredItem(ItemEntry):
    """It may be `inside` a terminal, such as a safe, until that is dealt with."""

    inside: str = ""


class TerminalEntry(ThingEntry):
    do: Effects = Field(default_factory=Effects)


class Objective(Model):
    """With no `side` it is the first side's. A `take` with a `value` and no target wants that much of any loot."""

    id: Name
    side: str = ""
    kind: Annotated[str, one_of("kind of objective", OBJECTIVES)]
    target: str = ""
    to: str = ""
    turns: Turns = 0
    value: Dollars = 0
    after: tuple[str, ...] = ()
    optional: bool = False
    text: Label = ""


class Condition(Model):
    event: Annotated[str, one_of("event", CONDITIONS)]
    target: str = ""
    turn: Turns = 0
    delay: Turns = 0
    chance: Annotated[Whole, Field(ge=1, le=ALWAYS)] = ALWAYS
    """In a hundred. It is rolled for once, after any delay."""
    passing: bool | None = None
    """Whether passing through is enough to `enter` a zone. Left out, it is as the system has it."""


class Trigger(Model):
    id: Name | None = None
    when: Condition
    do: Effects
    present: bool = True


class Variation(Model):
    """Something that the dice settle as a game begins: `count` are drawn from `among`, or one from `places`."""

    id: Name
    kind: Annotated[str, one_of("kind of variation", VARIATIONS)]
    target: str = ""
    among: Annotated[tuple[str, ...], Field(max_length=MOST_CANDIDATES)] = ()
    places: Annotated[tuple[Spot, ...], Field(max_length=MOST_CANDIDATES)] = ()
    count: Annotated[Whole, Field(ge=1, le=MOST_CANDIDATES)] = 1
    present: bool = True


Games = Annotated[Whole, Field(ge=0, le=10_000)]


class Battle(Model):
    """Both sides fight openly, on equal terms. `deploy` gives each side the zone in which it places its figures.

    `wins` and `draws` are the score of the earlier games of a series, by the side that each player has now.
    """

    deploy: dict[str, str] = Field(default_factory=dict)
    wins: dict[str, Games] = Field(default_factory=dict)
    draws: Games = 0


class MissionFile(homemade.Defining, ScenarioFile):
    time: TimeOfDay | None = None
    battle: Battle | None = None
    dark: Annotated[tuple[str, ...], Field(max_length=2000)] = ()
    objectives: Annotated[tuple[Objective, ...], Field(max_length=100)] = ()
    triggers: Entries[Trigger] = ()
    variations: Annotated[tuple[Variation, ...], Field(max_length=MOST_CANDIDATES)] = ()
