"""A character, and what the shared rules need of a table. Field names here are stored in saves."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self, TypedDict, Unpack, cast

from skirmish.engine.looks import Look
from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Table
from skirmish.rules.homemade import OwnAbility, OwnWeapon, as_in_the_book, values_of
from skirmish.rules.kit import without
from skirmish.rules.looks import dressed
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.state import STANDING, Status
from skirmish.rules.updates import AnyTableOf, changer, defaults_of
from .book import ARMOR, CHAMPION, CIVILIANS, SKILLS, WEAPONS, Genre, Weapon


class Dossier(NamedTuple):
    """`extra_hp` and `extra_defense` are what he has beyond the formulas, so that those follow his attributes."""

    pointman: int
    hacker: int
    thief: int
    skills: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    causes: tuple[str, ...] = ()
    enemy_of: tuple[str, ...] = ()
    armor: str = ""
    gear: tuple[str, ...] = ()
    computer: int = 0
    extra_hp: int = 0
    extra_defense: int = 0
    advances: int = 0
    missions: int = 0
    major: bool = False
    npc: str = ""
    days_cooling: int = 0
    """The days that have passed towards losing his next point of Exposure."""

    @property
    def hp(self) -> int:
        return max(1, 6 + self.pointman + self.extra_hp)

    @property
    def defense(self) -> int:
        worn = ARMOR[self.armor].bonus if self.armor else 0
        return (self.pointman + self.thief) // 2 + 4 + worn + self.extra_defense

    @property
    def fate(self) -> int:
        return max(1, self.thief)

    @property
    def highest(self) -> int:
        return max(self.pointman, self.hacker, self.thief)

    @property
    def most_exposure(self) -> int:
        return 2 * self.highest

    def level(self, attribute: str) -> int:
        level: int = getattr(self, attribute)
        return level

    def attribute_for(self, skill: str) -> str:
        return max(SKILLS[skill].attributes, key=self.level)

    def knows(self, skill: str) -> bool:
        """A skill is no use with its attribute at 0."""
        return skill in self.skills and self.level(self.attribute_for(skill)) > 0


class Agent(NamedTuple):
    """Anyone at all, on either side or on none."""

    id: Id
    name: str
    side: str
    icon: str
    dossier: Dossier
    hp: int
    fate: int
    weapons: tuple[str, ...]
    exposure: int = 0
    at: Point = (0.0, 0.0)
    facing: float = 0.0
    status: Status = "active"
    hidden: bool = False
    duty: Duty | None = None
    captive: bool = False
    disguised: bool = False
    revealed: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    """The talents and kit that he has used up."""
    fooled: tuple[Id, ...] = ()
    threatened: tuple[Id, ...] = ()
    filmed_by: tuple[Id, ...] = ()
    borrowed: int = 0
    """The group's points that he will add to his next check."""
    forfeited: bool = False
    """Whether he has given up his next action."""
    surprised: bool = False
    poison: str = ""
    strangling: Id = ""
    hacking: Id = ""
    computer_wounds: int = 0
    # The rest last one turn.
    called: str = ""
    moved: bool = False
    acted: bool = False
    lately: tuple[str, ...] = ()
    """What happens only once in a turn, and has."""
    watched_by: tuple[Id, ...] = ()
    hazards_met: tuple[int, ...] = ()
    look: str = ""
    keys: tuple[Id, ...] = ()
    arsenal: tuple[OwnWeapon[Weapon], ...] = ()
    own_abilities: tuple[OwnAbility, ...] = ()

    @property
    def appearance(self) -> Look:
        return dressed(self.look, self.id, self.dossier.npc or self.side, tuple(map(self.like, self.weapons)))

    def weapon(self, name: str) -> Weapon:
        return WEAPONS.get(name) or values_of(self.arsenal, name)

    def like(self, weapon: str) -> str:
        """The book's weapon that it is, or is made from."""
        return as_in_the_book(self.arsenal, weapon)

    @property
    def standing(self) -> bool:
        return self.status in STANDING

    @property
    def seated(self) -> bool:
        """Nobody chooses for a civilian, so he neither reacts nor spends Fate."""
        return self.side != CIVILIANS

    @property
    def seriously_wounded(self) -> bool:
        return 2 * self.hp < self.dossier.hp

    def has(self, talent: str) -> bool:
        return talent in self.dossier.talents

    def may_use(self, talent: str) -> bool:
        return self.has(talent) and talent not in self.used

    def without(self, weapon: str) -> "Agent":
        """With one fewer of a weapon, if he has any."""
        return self._replace(weapons=without(self.weapons, weapon))

    def zeal(self, enemy: "Agent") -> int:
        """A Champion's bonus, once for each of his causes that the other is an enemy of."""
        causes = self.dossier.causes if self.has(CHAMPION) else ()
        return 2 * sum(cause in enemy.dossier.enemy_of for cause in causes)


change = changer(Agent, Agent._replace)


class Campaign(NamedTuple):
    """What the rules need to know of a scenario's terms for the team."""

    genre: Genre
    team: tuple[Id, ...]
    bonus: int
    """To every check of the opposition's."""
    building: bool
    money: int
    """What each agent may spend on kit, if they are being built."""
    abilities: tuple[OwnAbility, ...] = ()
    """The scenario's own, of which they may then choose."""
    needed: tuple[str, ...] = ()
    """The gear that some task needs."""


@dataclass(frozen=True, eq=False, kw_only=True)
class TeamSetting:
    campaign: Campaign

    def place_of(self, table: "Game", agent: Agent) -> Point:
        return agent.at

    def as_known(self, table: "Game", side: str, agent: Agent) -> Agent:
        """Someone as a question to a side may tell of him."""
        return agent


class _TeamFields(TypedDict, total=False):
    template: tuple[int, ...]
    group: tuple[int, ...]
    first: str


class TeamLedger(Protocol):
    """The group `template`, the points left of it as `group`, and `first`, the side that has the initiative."""

    @property
    def template(self) -> tuple[int, ...]: ...
    @property
    def group(self) -> tuple[int, ...]: ...
    def _replace(self, **fields: Unpack[_TeamFields]) -> Self: ...


class Game(AnyTableOf[Agent], Protocol):
    """A mission's table or a chase's, as the shared rules see it. Each has its own step named `fall`."""

    @property
    def setting(self) -> TeamSetting: ...

    @property
    def ledger(self) -> TeamLedger: ...


SHARED = Steps[Game]()

_FRESH = defaults_of(Agent, "called", "moved", "acted", "lately", "watched_by", "hazards_met")


def record(table: Game, **fields: Unpack[_TeamFields]) -> None:
    cast("Table[TeamSetting, Agent, TeamLedger]", table).ledger = table.ledger._replace(**fields)


def use_up(table: Game, who: Id, what: str) -> Agent:
    return change(table, who, used=(*table[who].used, what))


def spend_fate(table: Game, who: Id) -> None:
    change(table, who, fate=table[who].fate - 1)


def forget_the_turn(table: Game) -> None:
    table.pieces = {who: agent._replace(**_FRESH) for who, agent in table.pieces.items()}
