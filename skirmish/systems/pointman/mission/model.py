"""A mission's file."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from skirmish.rules.mission.file import MissionFile, StoredItem, TerminalEntry, ThingEntry
from skirmish.rules.schema import Bearing, Model, Name, Number, Spot, Whole, named, one_of
from skirmish.systems.pointman.kit import BEST_COMPUTER
from skirmish.systems.pointman.model import Campaign, Character, GearName, Rules, SkillName
from skirmish.systems.pointman.tables import CHALLENGING, CIVILIANS, DIFFICULTIES, ROUTINE, SIDES

FALL, FIRE, SUFFOCATION, MILD_POISON, LETHAL_POISON = HAZARDS = (
    "fall", "fire", "suffocation", "mild poison", "lethal poison",
)  # fmt: skip


def _difficulty(given: Any) -> Any:
    return DIFFICULTIES[named(given, DIFFICULTIES, "difficulty")] if isinstance(given, str) else given


Difficulty = Annotated[Whole, Field(ge=1, le=40), BeforeValidator(_difficulty)]


class HouseRules(Rules):
    dodge_bullets: bool = False
    fog: bool = False
    passive_guards: bool = False
    guard_sight: Annotated[Number, Field(ge=0, le=400)] = 10
    guard_arc: Annotated[Number, Field(ge=1, le=360)] = 90
    locks: Difficulty = CHALLENGING


class FigureEntry(Character):
    id: Name
    side: Annotated[str, one_of("side", (*SIDES, CIVILIANS))]
    at: Spot
    facing: Bearing = 0
    patrol: Annotated[tuple[Spot, ...], Field(max_length=50)] = ()
    holds: bool = False
    captive: bool = False
    present: bool = True


class Task(TerminalEntry):
    """With a `rating` it is a System, or a Program that `guards` one. With no `skill` either, it needs no roll."""

    skill: SkillName | None = None
    difficulty: Difficulty = ROUTINE
    safe: bool = False
    needs: GearName | None = None
    rating: Annotated[Whole, Field(ge=0, le=BEST_COMPUTER)] = 0
    guards: str = ""
    silent: bool = False


class Camera(ThingEntry):
    facing: Bearing = 0


class Hazard(Model):
    zone: str
    kind: Annotated[str, one_of("hazard", HAZARDS)]
    yards: Annotated[Whole, Field(ge=3, le=30)] = 3


class PointmanFile(MissionFile, Campaign):
    alarm: bool = True
    ambush: Annotated[str, one_of("side", SIDES)] | None = None
    rules: HouseRules = Field(default_factory=HouseRules)
    dark: Annotated[tuple[str, ...], Field(max_length=2000)] = ()
    figures: Annotated[tuple[FigureEntry, ...], Field(max_length=500)] = ()
    items: Annotated[tuple[StoredItem, ...], Field(max_length=500)] = ()
    terminals: Annotated[tuple[Task, ...], Field(max_length=500)] = ()
    cameras: Annotated[tuple[Camera, ...], Field(max_length=500)] = ()
    hazards: Annotated[tuple[Hazard, ...], Field(max_length=500)] = ()
