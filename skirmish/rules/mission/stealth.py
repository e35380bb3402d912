"""What a book tells a planner about being noticed. These are estimates: the rules check every order that is chosen."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point

SURELY = 0.97
"""The chance given to what is certain, so that a planner who has only bad ways can still tell the least bad."""


class Pace(NamedTuple):
    """One way of moving: the verb and words of its order, and how far it goes."""

    verb: str
    words: tuple[str, ...]
    far: float


class Lit(NamedTuple):
    """Ground that is lit: that of one zone, or with none, all that is outside the `unlit` ones."""

    zone: Id
    unlit: tuple[Id, ...]


def light_of(zone: Id) -> Id:
    """What a plan counts among the silenced, once it has darkened a zone."""
    return f"light of {zone}"


class Risk(NamedTuple):
    """Ground on which a watcher may notice a figure, with the chance of the Alarm for each way of doing so."""

    who: Id
    at: Point
    facing: float
    cone: Cone
    passing: float = 0.0
    """For a move that touches it."""
    standing: float = 0.0
    """For being on it while the other side has its turn."""
    working: float = 0.0
    """For doing a job on it."""
    finding: float = 0.0
    """For leaving a body on it."""
    through_walls: bool = False
    only: frozenset[Point] | Id | Lit | None = None
    """The squares, the zone or the lit ground to which it is confined, if it is."""

    @property
    def sources(self) -> tuple[Id, ...]:
        """It is gone once any of these is silenced."""
        return (self.who, light_of(self.only.zone)) if isinstance(self.only, Lit) and self.only.zone else (self.who,)


@lru_cache(256)
def all_round(reach: float) -> Cone:
    return Cone(reach, 360, "watch")


class Stealth:
    """For a book in which nobody keeps watch. Any other overrides `risks`."""

    def risks(self, table: Any, figure: Any, pace: Pace) -> Iterable[Risk]:
        """What could notice a figure who goes at a pace, wherever he is."""
        return ()

    def heat(self, table: Any) -> float:
        """How far the intruders' secrecy is gone, from 0 to 1."""
        return 1.0 if table.ledger.alarm else 0.0
