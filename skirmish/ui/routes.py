"""Routes: where the window can go, as plain records. `router` makes a screen of each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The menu must open without the lab and the editor being imported.
    from collections.abc import Callable
    from pathlib import Path

    from skirmish.campaign.file import CampaignFile
    from skirmish.editing.draft import Draft
    from skirmish.editing.recovery import Claim
    from skirmish.engine.values import Point
    from skirmish.files.saves.file import Save
    from skirmish.files.saves.party import Party
    from skirmish.files.scenarios.loading import Loaded
    from skirmish.lab.session import LabSession
    from skirmish.play.experts import Experts
    from skirmish.play.match import Match
    from skirmish.play.session import Session


@dataclass(frozen=True)
class ToMenu:
    """`watch` is a save to go on to, after asking whether its game may be spoilt."""

    watch: Save | None = None


@dataclass(frozen=True)
class ToInstall:
    """A dialog, which takes in a pack over whatever screen is shown."""

    path: Path


@dataclass(frozen=True)
class ToNewMission:
    """With a `system` that has no missions, another is chosen."""

    system: str = ""


@dataclass(frozen=True)
class ToCampaigns:
    """To start one, or go on with one. With a `system` that has none, another is chosen."""

    system: str = ""


@dataclass(frozen=True)
class ToCampaign:
    file: CampaignFile


@dataclass(frozen=True)
class ToQuickSkirmish:
    """With a `system` that has no map, another is chosen."""

    system: str = ""


@dataclass(frozen=True)
class ToBriefing:
    loaded: Loaded
    seats: dict[str, str] | None = None
    seed: int | None = None
    party: Party | None = None


@dataclass(frozen=True)
class Engagement:
    """What makes a game a campaign's mission: what it wins or costs there, and how it is saved there."""

    campaign: str
    prize: tuple[str, ...]
    price: tuple[str, ...]
    keep: Callable[[Save], Path]
    call_off: Callable[[], object]


@dataclass(frozen=True)
class ToSortie:
    """The briefing of a campaign's mission. Nothing is settled until it calls `set_out`."""

    loaded: Loaded
    engagement: Engagement
    set_out: Callable[[], Match]


@dataclass(frozen=True)
class ToTable:
    """`notice` is shown first, as a message. If it is `advised`, the first question comes with the expert's advice."""

    match: Match
    notice: str = ""
    advised: bool = False
    engagement: Engagement | None = None
    overruling: bool = False
    """Whether it opens in the game master's seat."""


@dataclass(frozen=True)
class ToMaster:
    """It is pushed over the table of its session. On leaving, `back` is given how many steps are still as they were."""

    session: Session
    back: Callable[[int], object]


@dataclass(frozen=True)
class ToDebrief:
    """It is pushed over the table of its match, whose `experts` it borrows."""

    match: Match
    experts: Experts | None = None
    engagement: Engagement | None = None


@dataclass(frozen=True)
class ToReplay:
    save: Save


@dataclass(frozen=True)
class ToLab:
    session: LabSession


@dataclass(frozen=True)
class ToNewLab:
    """`changes` are the briefing's, and are the first things tried."""

    loaded: Loaded
    changes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ToLabReplay:
    """The lab's game `number`, which may have made its mark within `reach` of a point at `step`.

    It is pushed over the lab.
    """

    save: Save
    number: int
    step: int = 0
    stage: int = 0
    at: Point | None = None
    reach: float = 0


@dataclass(frozen=True)
class ToEditor:
    """From outside the editor, so that any unsaved work from before is offered. With no draft, the table is empty."""

    draft: Draft | None = None


@dataclass(frozen=True)
class ToNewScenario:
    system: str


@dataclass(frozen=True)
class ToEditFile:
    path: str


@dataclass(frozen=True)
class ToDraft:
    """From one of the editor's drafts to another. `claim` is on the file that it was recovered from."""

    draft: Draft
    claim: Claim | None = None


Route = (
    ToMenu
    | ToInstall
    | ToNewMission
    | ToQuickSkirmish
    | ToCampaigns
    | ToCampaign
    | ToBriefing
    | ToSortie
    | ToTable
    | ToMaster
    | ToDebrief
    | ToReplay
    | ToLab
    | ToNewLab
    | ToLabReplay
    | ToEditor
    | ToNewScenario
    | ToEditFile
    | ToDraft
)
