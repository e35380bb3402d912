"""A person as a game keeps him. Field names here are stored in saves."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeVar

from skirmish.engine.looks import Look
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Table
from skirmish.rules.homemade import OwnAbility, OwnWeapon, as_in_the_book, values_of
from skirmish.rules.looks import dressed
from skirmish.rules.mission.circuits import Circuit
from skirmish.rules.mission.state import Status
from skirmish.rules.schema import title_of
from skirmish.rules.updates import changer, defaults_of
from . import book
from .file import Character


class Person(NamedTuple):
    id: Id
    name: str
    side: str
    icon: str
    dossier: book.Dossier
    bp: int
    bones: int
    dr: int = 0
    guns: tuple[tuple[str, int], ...] = ()
    """Each with the rounds in it."""
    ammunition: str = book.FULL_METAL
    status: Status = "active"
    actions: int = 0
    """Taken this turn, dodges included."""
    at: Point = (0.0, 0.0)
    facing: float = 0.0
    heavier_caliber: bool = False
    hand_weapon: str = ""
    grenades: tuple[str, ...] = ()
    reloads: int = 1
    lifestyle: str = ""
    excused: bool = False
    """He has had this mission's use of Well-Maintained Firearm."""
    traced: bool = False
    """He has fired a burst this turn."""
    # The rest matter only in a firefight.
    body: tuple[int, ...] = ()
    """The BP left in each hit location, if those are in use."""
    bound: bool = False
    working: Id = ""
    botched: tuple[Id, ...] = ()
    drop: tuple[Id, str] | None = None
    """Whom he has dead to rights, and with which gun."""
    heard: tuple[str, ...] = ()
    """The kinds of talk that will not work on him again."""
    hesitant: bool = False
    stunned: bool = False
    swayed: bool = False
    quick: bool = False
    # These last one turn.
    moved: bool = False
    ran: bool = False
    aimed: bool = False
    snapped: bool = False
    wild: bool = False
    called: str = ""
    pain: Literal["", "mastered", "overcome"] = ""
    """How this turn's WIL check for a disabled limb went, if he has made one."""
    look: str = ""
    # These matter only before the Alarm.
    silencer: bool = False
    concealed: bool = False
    beat: Circuit | None = None
    startled: bool = False
    """He has been attacked, and will shout as his go comes."""
    searched: tuple[Id, ...] = ()
    looked_at: tuple[Id, ...] = ()
    """Those at whom he has had this turn's look."""
    keys: tuple[Id, ...] = ()
    arsenal: tuple[OwnWeapon[book.Gun], ...] = ()
    own_abilities: tuple[OwnAbility, ...] = ()

    @property
    def appearance(self) -> Look:
        like = "thug" if self.dossier.minor else "agent"
        shown = () if self.concealed else (*map(self.like, dict(self.guns)), self.hand_weapon)
        return dressed(self.look, self.id, like, shown)

    @property
    def standing(self) -> bool:
        return self.status == "active"

    @property
    def hidden(self) -> bool:
        return False

    @property
    def scores(self) -> dict[str, int]:
        return book.scores(self.dossier)

    def knows(self, maneuver: str) -> bool:
        return maneuver in self.dossier.maneuvers

    def gun(self, name: str) -> book.Gun:
        return book.GUNS.get(name) or values_of(self.arsenal, name)

    def like(self, weapon: str) -> str:
        """The book's weapon that it is, or is made from."""
        return as_in_the_book(self.arsenal, weapon)

    def magazine(self, gun: str) -> int:
        return self.gun(gun).rounds * (2 if self.knows(book.AKIMBO) and self.like(gun) in book.PISTOLS else 1)


S = TypeVar("S")
L = TypeVar("L")
People = Table[S, Person, L]
"""The table of either game, to a rule that touches only its people."""

change = changer(Person, Person._replace)


_FRESH = defaults_of(
    Person, "actions", "moved", "ran", "aimed", "traced", "snapped", "wild", "called", "quick", "pain", "looked_at"
)


def refreshed(person: Person) -> Person:
    """Without all that lasts only a turn."""
    return person._replace(**_FRESH)


def armed(person: Person, weapons: Iterable[str], grenades: Mapping[str, int], reloads: int) -> Person:
    weapons = dict.fromkeys(weapons)
    return person._replace(
        guns=tuple((gun, person.magazine(gun)) for gun in weapons if person.like(gun) in book.GUNS),
        hand_weapon=next((weapon for weapon in weapons if weapon in book.HAND_WEAPONS), ""),
        grenades=tuple(kind for kind in book.GRENADES for _ in range(grenades.get(kind, 0))),
        reloads=reloads + 1 if person.knows(book.CASTING) else reloads,
    )


def person_of(who: Id, entry: Character, side: str, arsenal: tuple[OwnWeapon[book.Gun], ...] = ()) -> Person:
    strength, dex, log, wil = (50 if value is None else value for value in entry.ability_scores)
    dossier = book.Dossier(
        (strength, dex, log, wil),
        entry.primary or "",
        entry.secondary or "",
        tuple(sorted(entry.levels.items())),
        entry.score,
        book.dex_bonus(dex) if entry.damage_bonus is None else entry.damage_bonus,
        tuple((name, value) for name in ("bp", "init", "mov") if (value := getattr(entry, name)) is not None),
        tuple(dict.fromkeys(entry.maneuvers)),
        talent=entry.talent or "",
    )
    usual_bones = 0 if dossier.minor else book.BONES
    person = Person(
        who,
        entry.name or title_of(who),
        side,
        entry.icon or ("user" if dossier.minor else "glasses"),
        dossier,
        max(1, book.scores(dossier)["bp"]),
        usual_bones if entry.bones is None else entry.bones,
        book.ARMOR.get(entry.armor or "", 0) if entry.dr is None else entry.dr,
        ammunition=entry.ammunition,
        heavier_caliber=entry.heavier_caliber,
        lifestyle=entry.lifestyle or "",
        look=entry.dress,
        arsenal=arsenal,
    )
    return armed(person, entry.weapons, entry.grenades, entry.reloads)
