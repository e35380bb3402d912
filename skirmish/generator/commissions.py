"""What someone asks of the generator, and what tells one of its missions from another."""

from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.files.document import Data
from skirmish.generator.difficulties import USUAL, Claim

DRAFT_SEEDS = 2**20
NOTCHES = 40
"""The steps in which the pressure is turned, from none to all."""
RISKS = range(0, 101, 5)
"""The chances in a hundred that a mission's deed may have of raising the Alarm."""

Notes = dict[tuple[object, ...], Any]
"""The plans and games so far, as plain data. With them, another process can go on from where one was stopped."""


class Commission(NamedTuple):
    """The same one always gives the same mission. With no `map`, a place of some `kind` is made."""

    system: str
    seed: int
    difficulty: str = USUAL
    kind: str | None = None
    map: Data | Path | None = None
    team: Path | None = None
    measured: bool = True


class Ticket(NamedTuple):
    """All that it takes to draft a mission again, given any map and team. `claim` is None if it was not measured."""

    system: str
    kind: str | None
    seed: int
    notch: int
    risk: int = 0
    claim: Claim | None = None


class Progress(NamedTuple):
    """What is being done, a guess at the share of the work that is behind, and what has been found so far."""

    words: str = "Drawing up the place"
    done: float = 0.0
    found: tuple[str, ...] = ()


def seed_of_day(day: date) -> int:
    """It reads as the date, so that `--seed` gives any other day's mission."""
    return int(f"{day:%Y%m%d}")
