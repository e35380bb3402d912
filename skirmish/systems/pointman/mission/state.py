"""The ledger and the setting, and the questions that every rule asks of them. Field names are stored in saves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from skirmish.engine.questions import Order
from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import Table, World
from skirmish.geometry.paths import Route
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.inches import route_to_touch
from skirmish.rules.mission.state import (
    DOWN,
    THING_RADIUS,
    Memory,
    MissionSetting,
    Sighting,
    Thing,
    touching,
)
from skirmish.rules.updates import recorder
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.kit import GOGGLES
from skirmish.systems.pointman.mission.model import Hazard, HouseRules, PointmanFile, Task
from skirmish.systems.pointman.tables import Genre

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


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(MissionSetting["Job", Agent]):
    campaign: PointmanFile
    rules: HouseRules
    genre: Genre
    team: tuple[Id, ...]
    tasks: Mapping[Id, Task]
    posts: Mapping[Id, Point]
    """Where those who hold their ground start."""
    dark: tuple[Id, ...]
    hazards: tuple[Hazard, ...]

    @property
    def bonus(self) -> int:
        return self.rules.opposition_bonus

    def place_of(self, table: Any, agent: Agent) -> Point:
        return agent.at

    def gone(self, figure: Agent) -> bool:
        return figure.status in DOWN

    def leads(self, figure: Agent) -> bool:
        return figure.id in self.team or figure.side == self.sides[1]


MissionWorld = World[Agent, Ledger]
Job = Table[Setting, Agent, Ledger]
STEPS = Steps[Job]()

record = recorder(Ledger, Ledger._replace)


def ids_in(order: Order) -> tuple[Id, ...]:
    if not order.words:
        raise Refused("Name a target")
    return order.words


def hidden_by_dark(table: Job, watcher: Agent, at: Point) -> bool:
    zones = table.setting.board.zones_at(at) if table.setting.dark else ()
    return GOGGLES not in watcher.dossier.gear and any(zone in table.setting.dark for zone in zones)


def aware(table: Job, agent: Agent) -> bool:
    return not agent.surprised and (table.ledger.alarm or agent.side == table.setting.sides[0])


def strangler_of(table: Job, who: Id) -> Agent | None:
    return next((other for other in table.pieces.values() if other.strangling == who and other.standing), None)


class Unreached(Refused):
    """All that is wrong is that he is not there yet. `way` is the move that would take him there."""

    def __init__(self, reason: str, way: Callable[[], Route]) -> None:
        super().__init__(reason)
        self.way = way


def beside(table: Job, agent: Agent, other: Agent | Thing) -> None:
    """This comes last among an order's checks, since he will walk there if he still can."""
    radius, name = (BASE, other.name) if isinstance(other, Agent) else (THING_RADIUS, f"the {other.name}")
    if not touching(table, agent.at, other.at, radius):
        raise Unreached(
            f"{agent.name} is not beside {name}", partial(route_to_touch, table, agent, other.at, MOVE, radius)
        )
