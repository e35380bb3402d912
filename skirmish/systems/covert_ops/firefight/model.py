"""A firefight's file."""

from typing import Annotated

from pydantic import Field

from skirmish.rules.mission.file import MissionFile, StoredItem, TerminalEntry
from skirmish.rules.schema import Bearing, Model, Spot, Whole, one_of
from skirmish.systems.covert_ops.operatives.building import Building
from skirmish.systems.covert_ops.people import PersonEntry, Skill

AGENTS, OPPOSITION = SIDES = ("agents", "opposition")

Shift = Annotated[Whole, Field(ge=-100, le=100)]


class HouseRules(Model):
    hit_locations: bool = False
    initiative_cards: bool = False
    fog: bool = False
    opposition_bonus: Shift = 0


class FigureEntry(PersonEntry):
    side: Annotated[str, one_of("side", SIDES)]
    at: Spot
    facing: Bearing = 0
    holds: bool = False
    knows: Annotated[tuple[str, ...], Field(max_length=100)] = ()
    present: bool = True


class Task(TerminalEntry):
    """An extended action, or with no `points` something that only has to be used."""

    skill: Skill = "thief"
    modifier: Shift = 0
    points: Annotated[Whole, Field(ge=0, le=20)] = 0


class FirefightFile(MissionFile):
    rules: HouseRules = Field(default_factory=HouseRules)
    build: Building = Field(default_factory=Building)
    dark: Annotated[tuple[str, ...], Field(max_length=2000)] = ()
    figures: Annotated[tuple[FigureEntry, ...], Field(max_length=500)] = ()
    items: Annotated[tuple[StoredItem, ...], Field(max_length=500)] = ()
    terminals: Annotated[tuple[Task, ...], Field(max_length=500)] = ()
