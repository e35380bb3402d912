"""A book's numbers and words: its table in `books`, laid over `common.toml`, which explains the keys."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import ConfigDict, TypeAdapter, with_config

from skirmish.campaign.state import Effect, Plot
from skirmish.files.document import Data
from skirmish.generator.missions.books import Premise

FOLDER = Path(__file__).with_name("books")
T = TypeVar("T")


class Counter(NamedTuple):
    """A place where errands are run, such as a shop."""

    title: str
    icon: str
    blurb: str = ""


class Item(NamedTuple):
    """Something that a campaign has in `stock`. Each takes `eases` off the finale's pressure."""

    name: str
    about: str = ""
    icon: str = "package"
    eases: float = 0


class Trait(NamedTuple):
    """What a lieutenant does for the villain. `presses` is added to the pressure of each offer while he is at large."""

    does: str
    ends: str
    presses: float = 0


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Kind:
    """A sort of offer."""

    icon: str
    weight: float = 1
    """How often it is drawn. With none, it never is."""
    needs: Literal["", "hidden", "known", "captive", "heat", "clock", "room", "lack"] = ""
    """A lieutenant who is hidden or known, or a captive, for it to be about; some heat; some hours gone on the clock;
    room in the team; or a lack of the stock that is its prize."""
    pay: float = 0
    """Its prize has so many times the book's `fee`."""
    prize: Effect = field(default_factory=Effect)
    price: Effect = field(default_factory=Effect)
    weeks: tuple[int, ...] = (1, 2)
    """How long it stays on offer: one of these."""
    presses: float = 0
    places: tuple[str, ...] = ()
    """The kinds of place where it may be. With none, it is anywhere that the finale is not."""
    shapes: tuple[str, ...] = ()
    premises: tuple[Premise, ...] = ()
    """Its own stories. With none it takes one of the generator's, of one of `shapes`."""
    own: Data = field(default_factory=dict)
    """What each such offer's `own` begins as."""


class Pressure(NamedTuple):
    """What goes into the generator's dial for an offer."""

    start: float
    week: float
    heat: float
    step: float
    luck: float
    most: float


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Terms:
    currency: str
    money: int
    fee: int
    party: tuple[int, int]
    team: tuple[int, int, int]
    advance: tuple[int, ...]
    merit: dict[str, int]
    catching_up: int
    getaways: float
    seats: int
    pressure: Pressure
    words: dict[str, str]
    lines: dict[str, list[str]]
    plots: tuple[Plot, ...]
    traits: dict[str, Trait]
    kinds: dict[str, Kind]
    stock: dict[str, Item]
    counters: dict[str, Counter] = field(default_factory=dict)
    recruits: tuple[Data, ...] = ()
    own: Data = field(default_factory=dict)
    """Tables for the book's own hooks."""

    def table(self, name: str, kind: type[T]) -> T:
        """One of its `own`, checked against a type."""
        return TypeAdapter(kind).validate_python(self.own[name])

    def cash(self, amount: int) -> str:
        return ("−" if amount < 0 else "") + self.currency.format(abs(amount))


def _laid_over(common: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Tables are joined, and anything else is replaced. `false` takes a table away, and `{}` empties it."""
    joined = dict(common)
    for key, value in own.items():
        if not isinstance(common.get(key), dict) or value == {}:
            joined[key] = value
        elif value is False:
            del joined[key]
        else:
            joined[key] = _laid_over(common[key], value)
    return joined


@cache
def terms_of(system: str) -> Terms:
    names = ("common", system.replace("-", "_"))
    common, own = (tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8")) for name in names)
    return TypeAdapter(Terms).validate_python(_laid_over(common, own))
