"""The ledger and the setting, and the questions that every rule asks of them. Field names are stored in saves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import Table, World
from skirmish.geometry.plan import Doors
from skirmish.rules.mission.contest import Contest
from skirmish.rules.mission.darkness import in_darkness
from skirmish.rules.mission.gadgets import Carried, Deployed
from skirmish.rules.mission.state import Drawn, Memory, MissionSetting, Sighting, Thing, space_of
from skirmish.rules.mission.vigil import Vigil
from skirmish.rules.updates import recorder
from ..book import GOGGLES, band_at
from ..state import Agent, TeamSetting, change
from .file import Hazard, HouseRules, Task

MOVE = 5.0
"""Ten yards. A house value."""


class Ledger(NamedTuple):
    doors: Doors
    things: tuple[Thing, ...] = ()
    """A System's `value` is the wounds that it has taken."""
    template: tuple[int, ...] = (0, 0, 0)
    group: tuple[int, ...] = (0, 0, 0)
    alarm: bool = True
    first: str = ""
    interrupted: bool = False
    """Whether the agents were found out this turn, which ends it."""
    order: tuple[Id, ...] = ()
    acting: Id = ""
    ice: tuple[Id, ...] = ()
    """The Systems whose ICE is online."""
    sightings: tuple[Sighting, ...] = ()
    memories: tuple[Memory, ...] = ()
    met: tuple[Id, ...] = ()
    began: int = 0
    sprung: tuple[int, ...] = ()
    due: tuple[tuple[int, int], ...] = ()
    vigil: Vigil | None = None
    gadgets: Carried = ()
    deployed: tuple[Deployed, ...] = ()
    switched: tuple[Id, ...] = ()
    drawn: Drawn = ()
    contest: Contest | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(TeamSetting, MissionSetting["Job", Agent]):
    rules: HouseRules
    ambush: str
    """The side that starts the fight with surprise, if either does."""
    tasks: Mapping[Id, Task]
    posts: Mapping[Id, Point]
    """Where those who hold their ground start."""
    hazards: tuple[Hazard, ...]


MissionWorld = World[Agent, Ledger]
Job = Table[Setting, Agent, Ledger]
STEPS = Steps[Job]()

record = recorder(Ledger, Ledger._replace)


def first_time_this_turn(table: Job, who: Id, what: str) -> bool:
    if what in table[who].lately:
        return False
    change(table, who, lately=(*table[who].lately, what))
    return True


def band_between(table: Job, a: Point, b: Point) -> int:
    return band_at(space_of(table).gap(a, b))


def hidden_by_dark(table: Job, watcher: Agent, at: Point) -> bool:
    return GOGGLES not in watcher.dossier.gear and in_darkness(table, at)


def aware(table: Job, agent: Agent) -> bool:
    return not agent.surprised and (table.ledger.alarm or agent.side == table.setting.sides[0])


def strangler_of(table: Job, who: Id) -> Agent | None:
    return next((other for other in table.pieces.values() if other.strangling == who and other.standing), None)


def refuse_first(*reasons: tuple[object, str]) -> None:
    """Refuse an order in the words of the first reason that holds, if any does."""
    for holds, words in reasons:
        if holds:
            raise Refused(words)
