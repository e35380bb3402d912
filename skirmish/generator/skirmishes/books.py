"""The tables of quick skirmishes: each book's troops and their points, and the kinds of fight."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from skirmish.files.document import Data

_FOLDER = Path(__file__).parent
POINTS = _FOLDER / "points.toml"


@dataclass(frozen=True)
class Troop:
    """A kind of figure, who can fight for either side. `entry` is his part of a scenario."""

    about: str
    entry: Data


@dataclass(frozen=True)
class Book:
    apart: float
    """The walk that is wanted between the two sides' zones."""
    pace: float
    """How far a figure gets in a turn."""
    turns: int
    """Those that are allowed for fighting, beyond that walk."""
    troops: dict[str, Troop]
    ready: dict[str, list[str]]
    """Each ready-made force, with the mix of troops that it keeps to at any size."""
    envoy: Data
    points: dict[str, int]
    slope: float
    """How fast the log of a force's odds of winning grows with the log of its points."""
    games: int
    """Those from which the points and the slope were fitted."""
    scenario: Data = field(default_factory=dict)
    prize: Data = field(default_factory=dict)


@dataclass(frozen=True)
class Fight:
    title: str
    icon: str
    about: str
    spot: tuple[float, float] | None = None
    objectives: list[Data] = field(default_factory=list)
    prize: bool = False
    envoy: bool = False


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


FIGHTS = TypeAdapter(dict[str, Fight]).validate_python(_read(_FOLDER / "fights.toml"))
USUAL_FIGHT = "hold-the-ground"


@cache
def book_of(system: str) -> Book:
    return TypeAdapter(Book).validate_python(_read(_FOLDER / "books" / f"{system}.toml") | _read(POINTS)[system])
