"""The figures, the ledger and the setting. Field names are stored in saves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from skirmish.engine.looks import Look
from skirmish.engine.scene import Cone
from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Table, World
from skirmish.geometry.plan import Doors
from skirmish.rules.homemade import OwnAbility
from skirmish.rules.looks import dressed
from skirmish.rules.mission.contest import Contest
from skirmish.rules.mission.gadgets import Carried, Deployed
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.state import Drawn, Memory, MissionSetting, Sighting, Status, Thing
from skirmish.rules.mission.vigil import Vigil
from skirmish.rules.updates import changer, recorder
from .book import AGENT, CELL, PSYCHIC_SHIELD, STALKER, Power
from .file import HouseRules, Prop


class Figure(NamedTuple):
    id: Id
    name: str
    side: str
    role: str
    icon: str
    at: Point
    facing: float = 0.0
    status: Status = "active"
    hidden: bool = False
    """In a view, he is only foreseen, and no order can name him."""
    veiled: bool = False
    """In a view, his points and stress are unknown."""
    hits: int = 1
    """Those that he can still take."""
    stats: tuple[int, int, int] = (0, 0, 0)
    talents: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    """The ordinary Talents used in this mission."""
    points: int = 0
    stress: int = 0
    burnouts: int = 0
    scarred: bool = False
    burnt_out: bool = False
    moved: bool = False
    acted: bool = False
    """He has used this turn's power, or struck."""
    duty: Duty | None = None
    """In the cell's view, only a watcher whose moves are known has one."""
    roused: int = 0
    """The last turn in which he hunts."""
    dazed: int = 0
    lure: tuple[Point, int] | None = None
    """What he has gone to look at, and the last turn in which it holds him."""
    look: str = ""
    keys: tuple[Id, ...] = ()
    own_abilities: tuple[OwnAbility, ...] = ()

    @property
    def appearance(self) -> Look:
        return dressed(self.look, self.id, "psychic" if self.side == CELL else self.role)

    @property
    def standing(self) -> bool:
        return self.status == "active"

    @property
    def psychic(self) -> bool:
        return self.role in (AGENT, STALKER)


class Asset(NamedTuple):
    name: str
    tags: tuple[str, ...]
    spent: bool = False


class Notice(NamedTuple):
    """A watcher or a camera has seen an agent, or a body."""

    by: Id
    of: Id
    turn: int


class Use(NamedTuple):
    """A power as it is dialled. `steps` go with its measures."""

    user: Id
    power: str
    target: Id
    at: Point | None
    steps: tuple[int, ...]


class Lasting(NamedTuple):
    """A power that is still at work. It ends as its side's go begins in the turn `until`."""

    side: str
    use: Use
    until: int


class Ledger(NamedTuple):
    doors: Doors
    things: tuple[Thing, ...] = ()
    began: int = 0
    cell: str = ""
    """The name of a kept cell."""
    members: tuple[tuple[Id, str], ...] = ()
    """The agents and their names, which a Stalker knows to look for."""
    assets: tuple[Asset, ...] = ()
    phase: str = ""
    stalked: bool = False
    """A Stalker is active, which every agent can feel."""
    lasting: tuple[Lasting, ...] = ()
    notices: tuple[Notice, ...] = ()
    alarm: bool = False
    """Some notice stands."""
    found: tuple[Id, ...] = ()
    """The things whose places the cell knows."""
    codes: tuple[Id, ...] = ()
    """The doors and terminals whose codes the cell knows."""
    order: tuple[Id, ...] = ()
    acting: Id = ""
    sightings: tuple[Sighting, ...] = ()
    memories: tuple[Memory, ...] = ()
    met: tuple[Id, ...] = ()
    sprung: tuple[int, ...] = ()
    due: tuple[tuple[int, int], ...] = ()
    vigil: Vigil | None = None
    gadgets: Carried = ()
    deployed: tuple[Deployed, ...] = ()
    switched: tuple[Id, ...] = ()
    drawn: Drawn = ()
    contest: Contest | None = None


class Barrier(NamedTuple):
    """What holds a door while it is locked."""

    kind: str
    name: str
    grams: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(MissionSetting["Op", Figure]):
    rules: HouseRules
    builds: bool
    """Whether the player builds the agents first."""
    cone: Cone
    names: Mapping[Id, str]
    """Of the doors and terminals."""
    barriers: Mapping[Id, Barrier]
    switches: Mapping[Id, float]
    """The terminals that can be thrown from afar, with the grams that it takes."""
    coded: frozenset[Id]
    """The terminals that need their codes first."""
    props: Mapping[Id, Prop]
    codes: Mapping[Id, tuple[Id, ...]]
    """Each figure and prop, with the doors and terminals whose codes can be had from it."""
    tags: Mapping[Id, tuple[str, ...]]
    rooms: Mapping[Id, Id]
    """The named zone that each item and terminal starts in, which is all that the briefing tells of its place."""
    staff: tuple[tuple[Id, str], ...]
    """The minds of the opposition that the cell knows to look for, with their names."""
    prize: Asset | None


PsiWorld = World[Figure, Ledger]
Op = Table[Setting, Figure, Ledger]
STEPS = Steps[Op]()

change = changer(Figure, Figure._replace)
record = recorder(Ledger, Ledger._replace)


def agents(table: Op) -> list[Figure]:
    return [figure for figure in table.pieces.values() if figure.side == CELL]


def at_work(table: Op, side: str, power: Power) -> list[Lasting]:
    return [each for each in table.ledger.lasting if each.side == side and each.use.power == power.word]


def is_roused(table: Op, figure: Figure) -> bool:
    return figure.roused >= max(1, table.turn)


def has_a_will(table: Op, figure: Figure) -> bool:
    """Whether his side chooses what he does, as it does not for a watcher on his rounds."""
    return figure.psychic or is_roused(table, figure) or bool(table.setting.battle)


def is_shielded(table: Op, figure: Figure) -> bool:
    return any(each.use.user == figure.id for each in at_work(table, figure.side, PSYCHIC_SHIELD))
