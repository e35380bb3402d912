"""A character: what is written of him, and how he stands now. Field names here are stored in saves."""

from typing import Any, NamedTuple

from skirmish.engine.values import Id, Point
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.state import STANDING, Status
from skirmish.rules.updates import changer
from skirmish.systems.pointman.kit import ARMOR, UNARMED
from skirmish.systems.pointman.model import MOST, Character
from skirmish.systems.pointman.tables import AGENTS, ATTRIBUTES, CHAMPION, CIVILIANS, NPCS, SKILLS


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

    def zeal(self, enemy: "Agent") -> int:
        """A Champion's bonus, once for each of his causes that the other is an enemy of."""
        causes = self.dossier.causes if self.has(CHAMPION) else ()
        return 2 * sum(cause in enemy.dossier.enemy_of for cause in causes)


change = changer(Agent, Agent._replace)


def agent_of(who: Id, name: str, side: str, given: Character) -> Agent:
    """With no attributes at all he is a typical civilian in those."""
    stock = NPCS.get(given.npc or "", {})

    def told(key: str, otherwise: Any = None) -> Any:
        own = getattr(given, key)
        return own if own is not None else stock.get(key, otherwise)

    pointman, hacker, thief = (told(attribute, NPCS["civilian"][attribute]) for attribute in ATTRIBUTES)
    dossier = Dossier(
        pointman,
        hacker,
        thief,
        tuple(dict.fromkeys(told("skills", ()))),
        tuple(dict.fromkeys(told("talents", ()))),
        tuple(dict.fromkeys(told("causes", ()) if given.causes or CHAMPION in told("talents", ()) else ())),
        given.enemy_of,
        told("armor", "").removesuffix("none"),
        tuple(dict.fromkeys(told("gear", ()))),
        given.computer,
        advances=given.advances,
        missions=given.missions,
        major=given.major,
        npc=given.npc or "",
        days_cooling=given.days_cooling,
    )
    printed = Dossier(*(stock.get(key, 0) for key in ATTRIBUTES))._replace(armor=stock.get("armor", ""))
    extra_hp, extra_defense = (
        getattr(given, key) - getattr(dossier, key)
        if getattr(given, key) is not None
        else stock.get(key, getattr(printed, key)) - getattr(printed, key)
        for key in ("hp", "defense")
    )
    dossier = dossier._replace(extra_hp=extra_hp, extra_defense=extra_defense)
    weapons = tuple(weapon for weapon in told("weapons", ()) if weapon != UNARMED)
    icon = told("icon", "glasses" if side == AGENTS else "user")
    hp = max(1, dossier.hp - given.wounds)
    return Agent(who, name, side, icon, dossier, hp, told("fate", dossier.fate), weapons, given.exposure)


def member_data(agent: Agent) -> dict[str, Any]:
    """What a team's file says of him. Whatever follows from the rest is left out."""
    own = agent.dossier
    data = {"name": agent.name, "icon": agent.icon} | {attribute: own.level(attribute) for attribute in ATTRIBUTES}
    more = {
        "skills": list(own.skills),
        "talents": list(own.talents),
        "causes": list(own.causes),
        "enemy_of": list(own.enemy_of),
        "weapons": list(agent.weapons),
        "armor": own.armor,
        "gear": list(own.gear),
        "computer": own.computer,
        "hp": own.extra_hp and min(999, own.hp),
        "wounds": own.hp - agent.hp,
        "defense": own.extra_defense and min(MOST, max(0, own.defense)),
        "exposure": min(MOST, agent.exposure),
        "days_cooling": own.days_cooling,
        "advances": min(MOST, own.advances),
        "missions": min(MOST, own.missions),
    }
    return data | {key: value for key, value in more.items() if value} | {"fate": agent.fate}
