"""The `own` tables of `psirarchy.toml`, and the counters at which errands are run."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import ConfigDict, TypeAdapter, with_config

from skirmish.campaign.preparations import Change, Preparation
from skirmish.campaign.terms import terms_of

GROUNDWORK, CELL = "groundwork", "cell"


class Grade(NamedTuple):
    """An Asset at one worth. `hook` opens the briefing of the mission that wins it."""

    name: str
    tags: tuple[str, ...]
    title: str
    hook: str
    income: int = 0


class Agenda(NamedTuple):
    """`needs` are the lines of Asset that serve it. `met` and `unmet` are for the epilogue of a cell that has won."""

    about: str
    needs: tuple[str, ...]
    met: str
    unmet: str


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Own:
    first_asset: str
    aim: int
    stress: int
    recruit: int
    clinic: int
    hush: int
    assets: dict[str, tuple[Grade, Grade, Grade]]
    agendas: dict[str, Agenda]
    groundwork: dict[str, Preparation]
    traits: dict[str, Change]


OWN = TypeAdapter(Own).validate_python(terms_of("psirarchy").own)
