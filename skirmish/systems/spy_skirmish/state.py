"""The pieces, the ledger and the setting. Field names here are stored in saves."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from skirmish.engine.looks import Look
from skirmish.engine.scene import Cone
from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Step, Table, World
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import SLACK
from skirmish.rules.homemade import OwnAbility, OwnWeapon, as_in_the_book, values_of
from skirmish.rules.looks import dressed
from skirmish.rules.mission.contest import Contest
from skirmish.rules.mission.gadgets import Carried, Deployed, is_blinded
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.state import DOWN, STANDING, Drawn, Memory, MissionSetting, Sighting, Status, Thing
from skirmish.rules.mission.vigil import Vigil
from skirmish.rules.updates import changer, recorder
from .book import AGENTS, CIVILIANS, RANKS, WALK, WEAPONS, Weapon
from .file import Deployment, HouseRules

LIVING: tuple[Status, ...] = (*STANDING, "unconscious")
"""Those on the table who can still be harmed."""


class Figure(NamedTuple):
    id: Id
    name: str
    rank: str
    side: str
    icon: str
    at: Point
    facing: float
    cool: int
    brains: int
    brawn: int
    full_brawn: int
    abilities: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    grenades: tuple[str, ...] = ()
    female: bool = False
    duty: Duty | None = None
    holds: bool = False
    captive: bool = False
    hatch: Point | None = None
    status: Status = "active"
    until: int = 0
    """The turn at whose end he wakes, or can see again."""
    wounded: bool = False
    hidden: bool = False
    riding: Id = ""
    spellbound: int = 0
    """The turn in which a Monologue keeps him from moving."""
    spent: tuple[str, ...] = ()
    charmed: tuple[tuple[Id, float], ...] = ()
    """The Guards under her Sex Appeal, each with the bearing from him on which she came."""
    shot_by_before: tuple[Id, ...] = ()
    # The rest last one turn.
    moved: float = 0.0
    task: tuple[str, Id] | None = None
    charged: Id = ""
    shot_by: tuple[Id, ...] = ()
    nerve: Literal["", "held", "lost"] = ""
    score: int = 0
    look: str = ""
    pounced: bool = False
    """He has sprung from lying in wait, this turn."""
    keys: tuple[Id, ...] = ()
    arsenal: tuple[OwnWeapon[Weapon], ...] = ()
    own_abilities: tuple[OwnAbility, ...] = ()

    @property
    def appearance(self) -> Look:
        weapons = (as_in_the_book(self.arsenal, weapon) for weapon in self.weapons)
        return dressed(self.look, self.id, self.rank, tuple(weapons), female=self.female)

    def weapon(self, name: str) -> Weapon:
        return WEAPONS.get(name) or values_of(self.arsenal, name)

    @property
    def standing(self) -> bool:
        return self.status in STANDING

    @property
    def running(self) -> bool:
        return self.moved > WALK

    @property
    def hits_left(self) -> int:
        """How many more hits will kill him."""
        hits = RANKS[self.rank].hits
        if not hits:
            return self.brawn
        return hits - 1 if self.wounded else hits


class Phase:
    """The ids of a turn's phases. They are stored in saves, so they never change; the scene has their names."""

    AGENTS, GUARDS, EVERYONE = "Agents move", "Guards move", "Everyone moves"
    SHOOTING, MELEE, END = "Shooting", "Melee", "End"


class Ledger(NamedTuple):
    doors: Doors
    things: tuple[Thing, ...] = ()
    phase: str = ""
    alarm: bool = False
    roused: bool = False
    """Whether the Alarm was up when this turn began, which frees the Antagonists to move."""
    trouble: Point | None = None
    """Where the Alarm was caused, until an Antagonist has looked there."""
    finders: tuple[tuple[Id, Id], ...] = ()
    declared: tuple[tuple[str, Step], ...] = ()
    """Each side's throws and shots that wait for the others of equal Cool."""
    order: tuple[Id, ...] = ()
    acting: Id = ""
    sightings: tuple[Sighting, ...] = ()
    memories: tuple[Memory, ...] = ()
    met: tuple[Id, ...] = ()
    began: int = 0
    sprung: tuple[int, ...] = ()
    due: tuple[tuple[int, int], ...] = ()
    """Triggers that wait for a turn: the turn, and the trigger."""
    vigil: Vigil | None = None
    gadgets: Carried = ()
    deployed: tuple[Deployed, ...] = ()
    switched: tuple[Id, ...] = ()
    drawn: Drawn = ()
    contest: Contest | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(MissionSetting["Spy", Figure]):
    rules: HouseRules
    fragile: frozenset[Id]
    deployment: Deployment
    suggested_duties: Mapping[Id, Duty]
    suggested_cameras: tuple[Thing, ...]
    """Under free deployment, the scenario's own Guards and cameras are only suggestions."""

    @cached_property
    def guard_cone(self) -> Cone:
        return Cone(self.rules.guard_sight, self.rules.guard_arc, "watch")

    @cached_property
    def sentry_cone(self) -> Cone:
        return self.guard_cone._replace(style="glance")

    def blast_radius(self, kind: str) -> float:
        return self.rules.grenade_radius / 2 if kind == "stun" else self.rules.grenade_radius


SpyWorld = World[Figure, Ledger]
Spy = Table[Setting, Figure, Ledger]
STEPS = Steps[Spy]()

change = changer(Figure, Figure._replace)
record = recorder(Ledger, Ledger._replace)


def lookouts(table: Spy) -> list[Figure]:
    """Everyone who could raise the Alarm at what he sees."""
    found = [f for f in table.pieces.values() if f.status == "active" and f.side != AGENTS and not f.captive]
    return [f for f in found if not is_blinded(table, f.id)] if table.setting.has_gadgets else found


def hostile(a: Figure, b: Figure) -> bool:
    return a.side != b.side and CIVILIANS not in (a.side, b.side)


def bodies(table: Spy) -> list[Figure]:
    return [figure for figure in table.pieces.values() if figure.status in DOWN and not figure.hidden]


def by_brains(figures: list[Figure], lead: str = AGENTS) -> list[Figure]:
    """Highest first. Ties go to the side with the `lead`, and then by the order of the scenario."""
    return sorted(figures, key=lambda figure: (-figure.brains, figure.side != lead))


def within(table: Spy, a: Figure, b: Figure, reach: float) -> bool:
    return table.setting.space.gap(a.at, b.at) <= reach + SLACK
