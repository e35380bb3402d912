"""What the defenders have on their minds between calm and the Alarm. These are house rules.

A system takes part with a `vigil` in its ledger and a `Vigilance` in its setting. Both are None in a scenario that
names none of these rules. Field names are stored in saves.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point

Cause = Literal["noise", "door", "dark", "prize", "colleague"]
Stage = Literal["going", "searching", "staring", "returning"]

LENGTHEN, TURN, PAIR, HOLD, ALARM = "patrols lengthen", "sentries turn", "guards pair up", "posts hold", "alarm"
"""What a step of Unease may bring."""

STROLL = 5.0
"""How far a watcher walks in a turn, where his book does not say."""


class Post(NamedTuple):
    """Where a defender stood as the first turn began."""

    who: Id
    at: Point
    facing: float


class Search(NamedTuple):
    """A watcher has been drawn from his round to look at a place. One who will not leave his post is `staring`."""

    who: Id
    at: Point
    cause: Cause
    stage: Stage
    home: Point
    outward: float
    """How he faced at `home`."""
    looks: int = 0
    """The turns of searching or staring that he has left."""
    subject: Id = ""
    """The door, zone, item or figure that it is about."""


class Lurk(NamedTuple):
    """What an intruder is doing for as long as he stays `at` a place."""

    who: Id
    at: Point
    hiding: bool = False
    quarry: Id = ""
    """For whom he lies in wait."""
    peephole: Point | None = None
    """The place beyond a door from which he sees."""


class Vigil(NamedTuple):
    # How things stood as the first turn began.
    posts: tuple[Post, ...] = ()
    prizes: tuple[tuple[Id, Point], ...] = ()
    shut: int = 0
    dark: tuple[Id, ...] = ()
    # What has happened since.
    noticed: tuple[tuple[Cause, Id], ...] = ()
    noises: tuple[Point, ...] = ()
    searches: tuple[Search, ...] = ()
    pairs: tuple[tuple[Id, Id], ...] = ()
    """Each Guard who has left his round, with the one whom he follows."""
    unease: int = 0
    level: int = 0
    """The steps of Unease that are in force. It catches up with `unease` only as a turn begins."""
    lurks: tuple[Lurk, ...] = ()
    tossed: tuple[Id, ...] = ()
    """An entry for each thing that someone has thrown."""
    noisy: tuple[Id, ...] = ()
    """Those who have knocked or tossed in this turn."""


class Lure(NamedTuple):
    """For a planner: an order that makes a noise. With a `reach` it takes a point, and with none it is made at hand."""

    verb: str
    words: tuple[str, ...]
    reach: float
    carries: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Vigilance(ABC):
    """A scenario's terms for these rules, and the hooks by which a book has its say in them."""

    reacts: bool = False
    tosses: int = 0
    rise: int = 0
    """The Unease that makes a step. With 0 there is no track."""
    steps: tuple[str, ...] = ()
    sweepers: frozenset[Id] = frozenset()
    """Those who look about them at their posts from the start."""

    @abstractmethod
    def watchers(self, table: Any) -> list[Any]:
        """Those who keep watch just now with no orders from their side, in the order in which they move."""

    @abstractmethod
    def cone(self, table: Any, watcher: Any) -> Cone | None: ...

    def is_calm(self, table: Any) -> bool:
        return not table.ledger.alarm

    def pace(self, table: Any, watcher: Any) -> float:
        """How far he walks in a turn when he is off his round."""
        return STROLL

    def holds(self, table: Any, watcher: Any) -> bool:
        """Whether nothing will draw him from where he stands."""
        return False

    def patrols(self, watcher: Any) -> bool:
        return bool(watcher.duty and watcher.duty.patrol)

    def is_sentry(self, watcher: Any) -> bool:
        """Whether he stands still until something turns him."""
        return not self.patrols(watcher)

    def shows_rounds(self, seen: Any) -> bool:
        """Whether a view under fog has a watcher's round in it."""
        return False

    def unsettle(self, table: Any, who: Id, cause: Cause, at: Point) -> None:
        """A watcher has found something amiss. This is for a book that keeps its own measure of suspicion."""
        return


def vigil_of(table: Any) -> Vigil | None:
    """None before the first turn, too."""
    vigil: Vigil | None = table.ledger.vigil if table.setting.vigilance else None
    return vigil


def keep(table: Any, vigil: Vigil) -> None:
    table.ledger = table.ledger._replace(vigil=vigil)


def in_force(table: Any, step: str) -> bool:
    vigil = vigil_of(table)
    return vigil is not None and step in table.setting.vigilance.steps[: vigil.level]


def reacting(table: Any) -> bool:
    """Whether the house rule is on by which Guards go to look."""
    return bool(table.setting.vigilance and table.setting.vigilance.reacts)


def search_of(table: Any, who: Id) -> Search | None:
    vigil = vigil_of(table)
    return next((search for search in vigil.searches if search.who == who), None) if vigil else None


def put_search(table: Any, who: Id, search: Search | None) -> None:
    if vigil := vigil_of(table):
        others = [each for each in vigil.searches if each.who != who]
        keep(table, vigil._replace(searches=tuple(sorted([*others, search] if search else others))))


def leader_of(table: Any, who: Id) -> Id:
    """The one whom a Guard follows, if they have paired up."""
    vigil = vigil_of(table)
    return next((leader for follower, leader in vigil.pairs if follower == who), "") if vigil else ""


def lurk_of(table: Any, figure: Any) -> Lurk:
    """A figure who has moved since is doing none of it."""
    vigil = vigil_of(table)
    lurks = vigil.lurks if vigil and figure.status == "active" else ()
    return next((each for each in lurks if each[:2] == (figure.id, figure.at)), None) or Lurk(figure.id, figure.at)


def put_lurk(table: Any, lurk: Lurk) -> None:
    if vigil := vigil_of(table):
        others = (each for each in vigil.lurks if each.who != lurk.who)
        keep(table, vigil._replace(lurks=tuple(sorted((*others, lurk), key=lambda each: each.who))))


def as_intruders_know(vigil: Vigil, seen: Iterable[Any], with_rounds: Collection[Id]) -> Vigil:
    """Under fog they see where a watcher is making for, but not where he will go back to. The track is no secret."""
    figures = {figure.id: figure for figure in seen}
    searches = []
    for search in vigil.searches:
        figure = figures.get(search.who)
        if search.who in with_rounds:
            searches.append(search)
        elif figure and search.stage != "returning":
            searches.append(search._replace(home=figure.at, outward=figure.facing, subject=""))
    return vigil._replace(
        posts=tuple(post for post in vigil.posts if post.who in with_rounds),
        noticed=(),
        searches=tuple(searches),
        pairs=tuple(pair for pair in vigil.pairs if all(who in figures for who in pair)),
    )


def as_defenders_know(vigil: Vigil) -> Vigil:
    return vigil._replace(noises=(), lurks=(), tossed=(), noisy=())
