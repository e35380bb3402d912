"""The ledger and the setting, and the questions that every rule asks of them. Field names are stored in saves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Table, World
from skirmish.geometry.plan import Doors
from skirmish.rules.mission.contest import Contest
from skirmish.rules.mission.gadgets import Carried, Deployed
from skirmish.rules.mission.state import Drawn, Memory, MissionSetting, Sighting, Thing
from skirmish.rules.mission.vigil import Vigil
from skirmish.rules.updates import recorder
from ..operatives import Recruiting
from ..people import Person, change
from .file import HouseRules


class Ledger(NamedTuple):
    doors: Doors
    things: tuple[Thing, ...] = ()
    """A task's `value` is the success points that it has so far."""
    jammed: int = 0
    """The mask of doors whose locks are ruined."""
    learned: tuple[tuple[str, Id], ...] = ()
    """Each side, with a task whose secret a captive has given up to it."""
    deck: tuple[int, ...] = ()
    hand: tuple[int, ...] = ()
    initiatives: tuple[tuple[Id, int], ...] = ()
    order: tuple[Id, ...] = ()
    acting: Id = ""
    alarm: bool = True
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


class Task(NamedTuple):
    """What a terminal takes. With no `points` it only has to be used."""

    skill: str
    modifier: int
    points: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(MissionSetting["Fight", Person]):
    rules: HouseRules
    recruiting: Recruiting
    tasks: Mapping[Id, Task]
    secrets: Mapping[Id, tuple[Id, ...]]
    """The tasks that each figure could tell of."""
    posts: Mapping[Id, Point]
    """Where those who hold their ground start."""
    opens_quietly: bool
    public_zones: tuple[Id, ...]
    public: frozenset[Point]
    """The squares on which someone who shows no weapon draws no notice. Checkpoints are among them."""
    checkpoints: Mapping[Id, frozenset[Point]]
    """For each guard who keeps one, the squares on which he searches people."""
    checkpoint_zones: tuple[Id, ...]

    @cached_property
    def private(self) -> frozenset[Point]:
        return frozenset(self.board.squares.points) - self.public


FightWorld = World[Person, Ledger]
Fight = Table[Setting, Person, Ledger]
STEPS = Steps[Fight]()

record = recorder(Ledger, Ledger._replace)


def turn_on(table: Fight, who: Id, targets: Iterable[Id]) -> None:
    """An attack on anyone else loses the drop on the man whom he has dead to rights."""
    drop = table[who].drop
    if drop and any(target != drop[0] for target in targets):
        change(table, who, drop=None)
