"""What differs from book to book: a table of its figures, things and locks in `books`, and its `words`."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from skirmish.files.document import Data

SYSTEMS = ("spy-skirmish", "heist", "covert-ops", "pointman", "psirarchy")
_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Book:
    """Each `Data` is a template for `templates.filled`. A part that a book has no template for is left out."""

    shapes: dict[str, float]
    """Those that its rules can play, and how often each is drawn."""
    depth: tuple[float, float]
    """The shortest and longest walk that is wanted to the objective."""
    sight: float
    """The furthest that a guard sees."""
    pace: float
    """How far the team gets in a turn, allowing for waiting."""
    spare_turns: list[int]
    guards: list[int]
    eyes: list[int]
    reserves: list[int]
    """Those four run from the least pressure to the most."""
    sealed: float
    two_jobs: float
    """How often the last doors cannot be picked, and how often there is a second objective."""
    twists: list[str]
    scenario: Data
    team: list[Data]
    figures: dict[str, Data]
    things: dict[str, Data]
    locks: dict[str, Data] = field(default_factory=dict)
    hushed: list[str] = field(default_factory=list)
    """The shapes that the Alarm fails."""
    ease: dict[str, float] = field(default_factory=dict)
    """The share of the pressure that is taken off a shape that is hard in itself."""
    trespass: Data = field(default_factory=dict)
    """What it says of the rooms where the public may not go."""
    reinforced: Data = field(default_factory=dict)
    """When the reserves arrive, unless the book's own rules bring them."""
    getaway: Data = field(default_factory=dict)
    without: dict[str, dict[str, Data]] = field(default_factory=dict)
    """Other `things` and `locks`, for a kept team in which nobody has some tool or key."""


class Second(NamedTuple):
    """A second objective: what it is about, its words on the screen, and its `line` in the briefing."""

    thing: str
    goal: str
    line: str


class Premise(NamedTuple):
    """A reason for a mission. It names the `thing` that it is about, or gives the `look` of the person."""

    shape: str
    titles: list[str]
    blurb: str
    hook: str
    goal: str
    thing: str = ""
    icon: str = "briefcase"
    look: str = "civilian"
    second: Second | None = None


class Words(NamedTuple):
    """A book's own are laid over those of `common.toml`."""

    premises: list[Premise]
    seconds: dict[str, list[Second]]
    """For each shape, those that suit any premise which has none of its own."""
    lists: dict[str, list[str]]
    """Names and sentences to draw from."""
    staff: dict[str, list[str]]
    """For each sort of room, who works there and the stock look that he has."""
    bonuses: dict[str, str]
    """Optional prizes, with their icons."""


def _read(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / folder / f"{name}.toml").read_text("utf-8"))


@cache
def book_of(system: str) -> Book:
    table = _read("books", system)
    if "getaway" in table:
        table["getaway"].setdefault("scenario", _read("books", "common")["chase"])
    return TypeAdapter(Book).validate_python(table)


@cache
def words_of(system: str) -> Words:
    common, own = _read("words", "common"), _read("words", system)
    shared = {key: common[key] | own.get(key, {}) for key in ("lists", "staff")}
    return TypeAdapter(Words).validate_python(own | shared)
