"""The figures, the ledger and the setting. Field names here are stored in saves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from skirmish.engine.looks import Look
from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.engine.world import Table, World
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Doors
from skirmish.rules.homemade import OwnAbility, OwnWeapon, values_of
from skirmish.rules.kit import count_of, stocked
from skirmish.rules.looks import dressed
from skirmish.rules.mission.circuits import Circuit
from skirmish.rules.mission.contest import Contest
from skirmish.rules.mission.gadgets import Carried, Deployed
from skirmish.rules.mission.state import Drawn, Memory, MissionSetting, Sighting, Status, Thing
from skirmish.rules.mission.vigil import Vigil
from skirmish.rules.updates import changer, recorder
from .book import CREW, GUNS, HOSTILE, MOVE, SECURITY, Character, Conditions, Gun, conditions
from .file import HouseRules, Planning


class Task(NamedTuple):
    """An item that takes several turns: the order that began it, and the turns still to go."""

    verb: str
    target: Id
    left: int


class Figure(NamedTuple):
    id: Id
    name: str
    side: str
    role: str
    icon: str
    at: Point
    facing: float
    character: Character
    health: float
    armor: float
    guns: tuple[tuple[str, int], ...] = ()
    """Each with the shots left before it must be reloaded."""
    stock: tuple[tuple[str, int], ...] = ()
    """Tools, explosives and every round that he has, loaded or not."""
    keys: tuple[Id, ...] = ()
    status: Status = "active"
    until: int = 0
    """The round at whose end he wakes or dies."""
    stress: float = 0
    fatigue: float = 0
    stance: str = "standing"
    sneaking: bool = False
    drawn: str = ""
    task: Task | None = None
    spent: tuple[str, ...] = ()
    """Styles used this job, and perks that have yet to come back."""
    boosts: tuple[tuple[str, int], ...] = ()
    stunned: bool = False
    tied: bool = False
    hurt_by: tuple[Id, ...] = ()
    # An NPC's.
    beat: Circuit | None = None
    suspicion: float = 0
    suspect: Id = ""
    convinced: tuple[tuple[Id, int], ...] = ()
    distracted: int = 0
    cowed: int = 0
    """These three give the last round in which they hold."""
    # The rest last one round.
    raised: bool = False
    checked: tuple[Id, ...] = ()
    step: int = MOVE
    """The first of the turn's steps that is still open to him."""
    moved: bool = False
    aimed: bool = False
    shifted: bool = False
    """No rule reads it. Saves hold it."""
    rates: tuple[tuple[str, bool], ...] = ()
    """Each gun that he has fired, and whether it is set for bursts."""
    look: str = ""
    arsenal: tuple[OwnWeapon[Gun], ...] = ()
    own_abilities: tuple[OwnAbility, ...] = ()

    @property
    def appearance(self) -> Look:
        """A gun is out of sight until it is drawn."""
        drawn = (self.gun(self.drawn).kind,) if self.drawn else ()
        return dressed(self.look, self.id, self.role or self.side, drawn, female=self.character.female)

    @property
    def standing(self) -> bool:
        return self.status == "active"

    @property
    def hidden(self) -> bool:
        return False

    @property
    def conditions(self) -> Conditions:
        return conditions(self.character)

    @property
    def hostile(self) -> bool:
        return self.suspicion >= HOSTILE

    def gun(self, name: str) -> Gun:
        return GUNS.get(name) or values_of(self.arsenal, name)

    def is_gun(self, name: str) -> bool:
        return name in GUNS or any(own.name == name for own in self.arsenal)

    def has(self, name: str) -> int:
        return count_of(self.stock, name)


class Trap(NamedTuple):
    """It never catches the `side` that set it."""

    id: Id
    kind: str
    name: str
    squares: Path
    side: str = SECURITY
    alarm: bool = False
    located: bool = False
    armed: bool = True
    wired: tuple[Id, ...] = ()
    """The terminals that switch it off. Only a view has them, for a setting that named traps would betray them."""

    @property
    def at(self) -> Point:
        """Where it is shown, and so where it is clicked."""
        return self.squares[len(self.squares) // 2]


class Charge(NamedTuple):
    """An explosive that waits to be detonated. C4 is on a `panel`."""

    kind: str
    side: str
    owner: Id
    at: Point
    facing: float = 0
    panel: Point | None = None


class Ledger(NamedTuple):
    doors: Doors
    things: tuple[Thing, ...] = ()
    traps: tuple[Trap, ...] = ()
    charges: tuple[Charge, ...] = ()
    flares: Path = ()
    damage: tuple[tuple[Point, int], ...] = ()
    breaches: Path = ()
    broken: Path = ()
    """The panels at which doors have been destroyed."""
    alarm: bool = False
    police: int = 0
    """The round in which they arrive, once they are called."""
    trouble: Point | None = None
    order: tuple[Id, ...] = ()
    acting: Id = ""
    money: int = 0
    prices: tuple[tuple[str, int], ...] = ()
    """Each market that has been haggled with, and its prices in per cent."""
    gambled: bool = False
    days: int = 0
    cased: bool = True
    """Whether the crew knows the patrols."""
    ditched: bool = False
    sightings: tuple[Sighting, ...] = ()
    memories: tuple[Memory, ...] = ()
    met: tuple[Id, ...] = ()
    began: int = 0
    sprung: tuple[int, ...] = ()
    due: tuple[tuple[int, int], ...] = ()
    ruled_out: tuple[str, ...] = ()
    """The kinds of trap of which casing has located every one."""
    vigil: Vigil | None = None
    gadgets: Carried = ()
    deployed: tuple[Deployed, ...] = ()
    switched: tuple[Id, ...] = ()
    drawn: Drawn = ()
    contest: Contest | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(MissionSetting["Heist", Figure]):
    """What the rules need of a job's file. The file itself is full of secrets, so it is not here."""

    rules: HouseRules
    plan: Planning
    night: bool
    police_delay: int
    laws: tuple[str, ...]
    """The kinds of gun that the city restricts."""
    locks: Mapping[Id, str]
    restricted: Mapping[Point, tuple[str, ...]]
    """Each restricted square, with the garments that pass there."""
    restricted_zones: tuple[Id, ...]
    police: tuple[Id, ...]
    recruits: tuple[Id, ...]
    """Ids for characters who are yet to be hired."""
    awaited: frozenset[Id]
    """Those of the crew whom a trigger or terminal will bring on."""
    members: tuple[Id, ...] = ()
    """Those who came from a kept crew."""

    def board_in(self, ledger: Ledger) -> Board:
        return self.board.breached(ledger.breaches)


HeistWorld = World[Figure, Ledger]
Heist = Table[Setting, Figure, Ledger]
STEPS = Steps[Heist]()

change = changer(Figure, Figure._replace)
record = recorder(Ledger, Ledger._replace)


def board_of(table: Heist) -> Board:
    return table.setting.board_in(table.ledger)


def police_came(figures: Iterable[Figure]) -> bool:
    return any(figure.role == "police" and figure.status != "reserve" for figure in figures)


def restock(table: Heist, who: Id, name: str, amount: int) -> None:
    figure = table[who]
    change(table, who, stock=stocked({**dict(figure.stock), name: figure.has(name) + amount}))


def needs(figure: Figure, tool: str) -> None:
    if not figure.has(tool):
        raise Refused(f"{figure.name} has no {tool}")


def acts_freely(table: Heist, figure: Figure) -> bool:
    """Whether he leaves doors open and picks things up, as the crew do. In a battle security does too."""
    return figure.side == CREW or bool(table.setting.battle)
