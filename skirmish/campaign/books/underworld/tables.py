"""The `own` tables of `heist.toml`, and the counters at which errands are run."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import ConfigDict, TypeAdapter, with_config

from skirmish.campaign.preparations import Change, Preparation
from skirmish.campaign.terms import terms_of
from skirmish.files.document import Data

MARKET, BLACK_MARKET, FENCE, CREW = "market", "black-market", "fence", "crew"


class Fence(NamedTuple):
    """In per cent of what loot is worth: what he pays when it is hot, more for each week, and when it is cold."""

    hot: int
    weekly: int
    cold: int
    squeezed: int
    """What a lieutenant who leans on the fences takes off."""
    raid: int
    """The chance each week, for each point of heat, that the police find what is unsold."""


class Work(NamedTuple):
    """A week's work for someone who stays behind, settled by one check."""

    skill: str
    pay: int
    done: str
    failed: str
    standing: int = 0
    needs: str = ""
    rounds: int = 0
    """It takes a gun, and uses up so many rounds."""
    wounds: int = 0
    heat: int = 0
    loses: int = 0
    """Those three come of a failure."""
    share: bool = False
    """He gets only 2d10 per cent of the pay."""


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Own:
    stake: int
    most_stake: int
    cut: int
    points: int
    days: int
    wound: float
    fame: int
    advance: int
    bonus: tuple[int, ...]
    doctor: int
    lawyer: int
    bail: int
    fence: Fence
    intel: dict[str, Preparation]
    traits: dict[str, Change]
    work: dict[str, Work]
    hires: tuple[Data, ...]
    wishes: tuple[Data, ...]


OWN = TypeAdapter(Own).validate_python(terms_of("heist").own)
